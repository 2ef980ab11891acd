//! Why a move cannot be played.

use std::fmt;

use crate::{Chains, Game, Jumping, Move, MoveError, MoveErrorKind as Kind, Point, WrittenMove};

type Cause = (Kind, String);

impl Game {
    #[cold]
    pub(crate) fn refusal(&self, refused: &WrittenMove) -> MoveError {
        let (kind, why) = self.why_illegal(refused);
        let text = fmt::from_fn(|f| self.variant().write_move(refused, f));
        MoveError::new(kind, &format!("{text} is illegal"), &why)
    }

    fn why_illegal(&self, refused: &WrittenMove) -> Cause {
        let (variant, position, side) = (self.variant(), self.position(), self.position().turn());
        if let Some(outcome) = self.outcome() {
            return (Kind::GameOver, format!("the game is over ({outcome})"));
        }
        let banned = (Kind::Banned, "it is banned as the first move".to_owned());
        let Some(to) = refused.via.first().copied().or(refused.to) else {
            let why = match variant.can_pass() {
                _ if variant.may_pass() => return self.why_must_capture(None).unwrap_or(banned),
                true => format!("{side} may pass only when it has no move"),
                false => "these rules allow no pass".to_owned(),
            };
            return (Kind::CannotPass, why);
        };
        let placing = variant.hand(position, side) > 0;
        match refused.from {
            None if !placing => {
                (Kind::EmptyHand, format!("{side} has no stone to place and must slide one"))
            }
            Some(_) if placing => {
                (Kind::MustPlace, format!("{side} has a stone in hand and must place it"))
            }
            Some(from) if !position.mover().contains(from) => {
                let from = variant.point_name(from);
                (Kind::NoStone, format!("{side} is to move and has no stone on {from}"))
            }
            _ if !(variant.points() - position.occupied()).contains(to) => {
                (Kind::Occupied, format!("{} is not empty", variant.point_name(to)))
            }
            from => (from.and_then(|from| self.why_no_way(from, to)))
                .or_else(|| self.why_wrong_chain(refused))
                .or_else(|| self.why_must_capture(self.follow_chain(refused).ok()))
                .or_else(|| self.why_wrong_removal(refused, to))
                .unwrap_or(banned),
        }
    }

    /// Why the landings of a move whose first step is possible are not those of a whole chain.
    fn why_wrong_chain(&self, refused: &WrittenMove) -> Option<Cause> {
        let variant = self.variant();
        match self.follow_chain(refused) {
            _ if !refused.via.is_empty() && variant.chains() == Chains::Never => {
                Some((Kind::CannotContinue, "these rules allow no chain of jumps".to_owned()))
            }
            Err(ends) if !refused.via.is_empty() => {
                let [a, b] = ends.or(refused.from.map(|from| [from, refused.via[0]]))?;
                let [a, b] = [a, b].map(|end| variant.point_name(end));
                Some((Kind::CannotContinue, format!("no capturing jump leads from {a} to {b}")))
            }
            Ok(chain) if variant.chains() == Chains::Must && refused.from.is_some() => {
                let mut landings = Vec::new();
                let name = |next: Move| variant.point_name(next.ends().1);
                variant.turn(self.position()).each_next_jump(chain, |it| landings.push(name(it)));
                let why = format!("the chain must go on to {}", landings.join(" or "));
                (!landings.is_empty()).then_some((Kind::MustContinue, why))
            }
            _ => None,
        }
    }

    /// Why the mover must take more than `chain` does.
    fn why_must_capture(&self, chain: Option<Move>) -> Option<Cause> {
        let (variant, mut captures) = (self.variant(), Vec::new());
        variant.turn(self.position()).jump_captures(&mut captures).then_some(())?;
        let least = *captures.iter().min_by_key(|capture| capture.taken().len())?;
        let (side, example) = (self.position().turn(), variant.move_text(least));
        let why = match chain.map(|chain| chain.taken().len()) {
            None | Some(0) => format!("{side} must capture, as {example} does"),
            Some(taken) if taken < least.taken().len() => {
                format!("{side} must take the most stones, as {example} does")
            }
            Some(_) => return None,
        };
        Some((Kind::MustCapture, why))
    }

    /// Why a move whose way to `to` is possible names the wrong stone to remove, or none.
    fn why_wrong_removal(&self, refused: &WrittenMove, to: Point) -> Option<Cause> {
        let (variant, position) = (self.variant(), self.position());
        let is_alike = |legal: &Move| (legal.from(), legal.target()) == (refused.from, Some(to));
        let legal = self.moves().filter(is_alike).min();
        let (Some(legal), Some(_)) = (legal, legal.and_then(Move::removed)) else {
            let why = "it closes no mill that may remove a stone".to_owned();
            return refused.removed.map(|_| (Kind::CannotRemove, why));
        };
        let choices = variant.names_of(variant.removable(position.waiter())).join(" ");
        let Some(victim) = refused.removed else {
            let example = variant.move_text(legal);
            let why = format!("it closes a mill and must remove one of {choices}, as in {example}");
            return Some((Kind::MustRemove, why));
        };
        let fault = match position.waiter().contains(victim) {
            true => "is safe in a mill",
            false => "holds no enemy stone",
        };
        let why = format!("{} {fault}; remove one of {choices}", variant.point_name(victim));
        Some((Kind::CannotRemove, why))
    }

    /// Why the mover's stone on `from` cannot reach the gap `to`, if it cannot.
    fn why_no_way(&self, from: Point, to: Point) -> Option<Cause> {
        let (variant, position, side) = (self.variant(), self.position(), self.position().turn());
        let (a, b) = (variant.point_name(from), variant.point_name(to));
        let jump = variant.rules().jump(side, from, to);
        let jumpable = variant.rules().jumpable(side, position.mover(), position.waiter());
        if jump.is_some_and(|jump| jumpable.contains(jump.over)) {
            return None;
        }
        let flies = position.mover().len() <= variant.flying(side);
        if flies || variant.slide_targets(side, from).contains(to) {
            let why = format!("only a stone next to an enemy stone may slide to {b}");
            return variant
                .rules()
                .is_guarded(position.waiter(), from, to)
                .then_some((Kind::Guarded, why));
        }
        if let Some(jump) = jump {
            let captures = variant.jumping(side) == Some(Jumping::Capture);
            let stone = if captures { "enemy stone" } else { "stone" };
            let why = format!("there is no {stone} on {} to jump", variant.point_name(jump.over));
            return Some((Kind::NothingToJump, why));
        }
        let why = if variant.slide_targets(side, to).contains(from) {
            format!("{side} may go from {b} to {a} only")
        } else if (variant.slide_targets(!side, from)).contains(to) {
            format!("only {} may go from {a} to {b}", !side)
        } else {
            format!("no line joins {a} and {b}")
        };
        Some((Kind::NotJoined, why))
    }
}
