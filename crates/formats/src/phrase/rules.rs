//! The rules of any variant: how to move, to win and to draw.

use ponghauki_rules::{Blocked, Chains, Jumping, MillsProtect, MustCapture, Side, Switch, Variant};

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
        rules.extend(self.flying(variant));
        rules.extend(self.jumping(variant));
        rules.extend(capturing(variant).map(str::to_owned));
        rules.extend(mills(variant));
        if !variant.guarded().is_empty() {
            let guarded = points(variant, variant.guarded(), "or");
            let flies = Side::BOTH.iter().any(|&side| variant.flying(side) > 0);
            let verb = if flies { "slide or fly" } else { "slide" };
            rules.push(format!("Only a stone next to an enemy stone may {verb} to {guarded}."));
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

    fn flying(self, variant: &Variant) -> Vec<String> {
        let sentence = |who: &str, stones: usize| {
            let left = counted(stones as u64, "stone");
            (stones > 0)
                .then(|| format!("With at most {left} left, {who} may move to any empty point."))
        };
        match Side::BOTH.map(|side| variant.flying(side)) {
            [x, o] if x == o => sentence("you", x).into_iter().collect(),
            most => Side::BOTH.iter().filter_map(|&it| sentence(self.side(it), most[it])).collect(),
        }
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
                Self::Page => {
                    format!("Whoever holds {} {wins}.", sets::shapes(variant, variant.lines()))
                }
            });
        }
        let too_few = |fewest| match fewest {
            1 => "no stone".to_owned(),
            _ => format!("fewer than {fewest} stones"),
        };
        let is_fewest_shared = variant.fewest(Side::X) == variant.fewest(Side::O);
        if let (fewest @ 1.., true) = (variant.fewest(Side::X), is_fewest_shared) {
            rules.push(format!("Whoever has {} left {loses}.", too_few(fewest)));
        }
        for side in Side::BOTH {
            let (name, goals) = (self.side(side), variant.goals(side));
            if !goals.is_empty() {
                rules.push(format!("{name} {wins} by holding {}.", sets::any(variant, goals)));
            }
            if let (fewest @ 1.., false) = (variant.fewest(side), is_fewest_shared) {
                rules.push(format!("{name} {loses} with {} left.", too_few(fewest)));
            }
        }
        match variant.blocked() {
            // One who may pass is never without a move.
            _ if variant.may_pass() => {}
            Blocked::Loses => rules.push(format!("Whoever cannot move {loses}.")),
            Blocked::Wins => rules.push(format!("Whoever cannot move {wins}.")),
            Blocked::Draws | Blocked::Passes => {}
        }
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

fn capturing(variant: &Variant) -> impl Iterator<Item = &'static str> {
    let chains = match variant.chains() {
        Chains::Never => None,
        Chains::May => Some("After a capture, the same stone may capture again."),
        Chains::Must => Some("After a capture, the same stone must capture again while it can."),
    };
    let duty = match variant.must_capture() {
        MustCapture::Never => None,
        MustCapture::Any => Some("Whoever can capture by a jump must."),
        MustCapture::Most => {
            Some("Whoever can capture by a jump must take as many stones as possible.")
        }
    };
    let has_captures = Switch::Chains.applies_to(variant);
    chains.into_iter().chain(duty).filter(move |_| has_captures)
}

fn mills(variant: &Variant) -> Option<String> {
    let which = match variant.mills_protect() {
        _ if variant.mills().is_empty() => return None,
        MillsProtect::UnlessAll => "an enemy stone, from a mill only if all are in mills",
        MillsProtect::Always => "an enemy stone that is in no mill",
        MillsProtect::Never => "any enemy stone",
    };
    let but = if Switch::Chains.applies_to(variant) { " without a capture" } else { "" };
    let mill = sets::shapes(variant, variant.mills());
    Some(format!("A mill is {mill}. When you close one{but}, remove {which}."))
}
