//! The rules of any variant: how to move, to win and to draw.

use ponghauki_rules::{Blocked, Jumping, Side, Variant};

use super::{Voice, points, sets};
use crate::geometry::links;
use crate::{counted, listed};

impl Voice {
    /// The rules in three parts of whole sentences: how to move, how to win and how to draw.
    pub fn rules(self, variant: &Variant) -> [String; 3] {
        [self.moving(variant).join(" "), self.winning(variant).join(" "), self.drawing(variant)]
    }

    fn moving(self, variant: &Variant) -> Vec<String> {
        let links = links(variant);
        let slides = links.iter().any(|link| !link.is_for_jumps_only());
        let hands = Side::BOTH.map(|side| variant.hand(variant.start(), side));
        let mut rules = vec![match (hands.map(|hand| hand > 0), slides) {
            ([false, false], _) => "Slide a stone along a line to an empty point.".to_owned(),
            ([true, true], true) => {
                "Place your stones, then slide one along a line to an empty point.".to_owned()
            }
            ([true, true], false) => "Place your stones on empty points, one each turn.".to_owned(),
            ([x_places, _], _) => {
                let side = if x_places { Side::X } else { Side::O };
                let (placer, stones) = (self.side(side), counted(hands[side] as u64, "stone"));
                format!(
                    "Slide a stone along a line to an empty point; {placer} first places {stones}."
                )
            }
        }];
        match hands {
            [0, _] | [_, 0] => {}
            [x, o] if x == o => rules.push(format!("Each side has {x} to place.")),
            [x, o] => {
                let [first, second] = Side::BOTH.map(|side| self.side(side));
                rules.push(format!("{first} has {x} to place, and {second} {o}."));
            }
        }
        rules.extend(self.arrows(variant));
        rules.extend(self.jumping(variant));
        if !variant.guarded().is_empty() {
            let guarded = points(variant, variant.guarded(), "or");
            rules.push(format!("Only a stone next to an enemy stone may slide to {guarded}."));
        }
        if !variant.banned_first_moves().is_empty() {
            let banned =
                variant.banned_first_moves().iter().map(|&banned| variant.move_text(banned));
            rules.push(format!("The first move may not be {}.", listed(banned, "or")));
        }
        if variant.may_pass() {
            rules.push("You may pass instead.".to_owned());
        } else if variant.blocked() == Blocked::Passes {
            rules.push("Whoever cannot move passes.".to_owned());
        }
        rules
    }

    /// The drawing shows which lines these are.
    fn arrows(self, variant: &Variant) -> Vec<String> {
        let links = links(variant);
        let binds = |side| links.iter().flat_map(|link| link.one_ways()).any(|way| way.0 == side);
        let bound: Vec<Side> = Side::BOTH.into_iter().filter(|&side| binds(Some(side))).collect();
        let is_owned = links.iter().any(|link| link.owner().is_some());
        let mut rules = Vec::new();
        if self == Self::Terminal {
            let is_limited = binds(None) || !bound.is_empty() || is_owned;
            rules
                .extend(is_limited.then(|| "The lines listed below the board have limits.".into()));
            return rules;
        }
        rules.extend(binds(None).then(|| "A line with a plain arrow is one-way.".to_owned()));
        rules.extend(bound.iter().map(|&side| {
            let name = self.side(side);
            format!("{name} may not move against a {} arrow.", name.to_lowercase())
        }));
        rules.extend(is_owned.then(|| "A dashed line is only for the side of its colour.".into()));
        rules
    }

    fn jumping(self, variant: &Variant) -> Vec<String> {
        let jumping = |side| variant.jumping(side).filter(|_| !variant.jumps_of(side).is_empty());
        let sentence = |who: &str, jumping| {
            let (over, fate) = match jumping {
                Jumping::Capture => ("an enemy stone", ", which captures it"),
                _ => ("any stone", ""),
            };
            format!("{who} may also jump over {over} to an empty point behind it{fate}.")
        };
        let mut rules: Vec<String> = match Side::BOTH.map(jumping) {
            [None, None] => return Vec::new(),
            [Some(x), Some(o)] if x == o => vec![sentence("You", x)],
            _ => (Side::BOTH.iter())
                .filter_map(|&side| Some(sentence(self.side(side), jumping(side)?)))
                .collect(),
        };
        rules.extend(sets::unusual_jumps(variant).map(|jumps| format!("The jumps are {jumps}.")));
        rules
    }

    fn winning(self, variant: &Variant) -> Vec<String> {
        let [wins, loses] = if variant.is_misere() { ["loses", "wins"] } else { ["wins", "loses"] };
        let mut rules = Vec::new();
        if !variant.lines().is_empty() {
            rules.push(match self {
                Self::Terminal => {
                    format!(
                        "Whoever holds one of these {wins}: {}.",
                        sets::all(variant, variant.lines())
                    )
                }
                Self::Page => format!("Whoever holds {} {wins}.", sets::lines(variant)),
            });
        }
        for side in Side::BOTH {
            let (name, goals) = (self.side(side), variant.goals(side));
            if !goals.is_empty() {
                rules.push(format!("{name} {wins} by holding {}.", sets::any(variant, goals)));
            }
            if let fewest @ 1.. = variant.fewest(side) {
                let left = match fewest {
                    1 => "no stone".to_owned(),
                    _ => format!("fewer than {fewest} stones"),
                };
                rules.push(format!("{name} {loses} with {left} left."));
            }
        }
        // One who may pass is never without a move.
        let blocked = Some(variant.blocked()).filter(|_| !variant.may_pass());
        rules.extend(
            (blocked == Some(Blocked::Loses)).then(|| format!("Whoever cannot move {loses}.")),
        );
        if rules.is_empty() {
            rules.push("Nobody can win.".to_owned());
        } else if variant.is_misere() && self == Self::Page {
            rules.insert(0, "Misère: winning and losing are swapped.".to_owned());
        }
        rules
    }

    fn drawing(self, variant: &Variant) -> String {
        let is_blocked_draw = variant.blocked() == Blocked::Draws && !variant.may_pass();
        let rules = [
            is_blocked_draw.then(|| "when a side cannot move".to_owned()),
            variant.max_plies().map(|plies| format!("after {} in all", self.plies(plies))),
            variant.repetitions().map(|times| {
                format!("when a position has stood {}", counted(times.into(), "time"))
            }),
        ];
        match rules.into_iter().flatten().collect::<Vec<_>>().join(", or ") {
            rules if rules.is_empty() => "There is no draw rule.".to_owned(),
            rules => format!("The game is drawn {rules}."),
        }
    }
}
