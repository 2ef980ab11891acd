//! Why a move cannot be played.

use crate::{Game, Jumping, Move, MoveError, MoveErrorKind as Kind, Point};

impl Game {
    #[cold]
    pub(crate) fn refusal(&self, refused: Move) -> MoveError {
        let (kind, why) = self.why_illegal(refused);
        MoveError::new(kind, &format!("{} is illegal", self.variant().move_text(refused)), &why)
    }

    fn why_illegal(&self, refused: Move) -> (Kind, String) {
        let (variant, position, side) = (self.variant(), self.position(), self.position().turn());
        if let Some(outcome) = self.outcome() {
            return (Kind::GameOver, format!("the game is over ({outcome})"));
        }
        let banned = (Kind::Banned, "it is banned as the first move".to_owned());
        let Some(to) = refused.target() else {
            let why = match variant.can_pass() {
                _ if variant.may_pass() => return banned,
                true => format!("{side} may pass only when it has no move"),
                false => "these rules allow no pass".to_owned(),
            };
            return (Kind::CannotPass, why);
        };
        let placing = variant.hand(position, side) > 0;
        match refused.from() {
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
            from => from.and_then(|from| self.why_no_way(from, to)).unwrap_or(banned),
        }
    }

    /// Why the mover's stone on `from` cannot reach the gap `to`, if it cannot.
    fn why_no_way(&self, from: Point, to: Point) -> Option<(Kind, String)> {
        let (variant, position, side) = (self.variant(), self.position(), self.position().turn());
        let (a, b) = (variant.point_name(from), variant.point_name(to));
        if variant.slide_targets(side, from).contains(to) {
            let why = format!("only a stone next to an enemy stone may slide to {b}");
            return variant
                .rules()
                .is_guarded(position.waiter(), from, to)
                .then_some((Kind::Guarded, why));
        }
        if let Some(jump) = variant.rules().jump(side, from, to) {
            let captures = variant.jumping(side) == Some(Jumping::Capture);
            let stone = if captures { "enemy stone" } else { "stone" };
            let why = format!("there is no {stone} on {} to jump", variant.point_name(jump.over));
            let is_open = variant
                .rules()
                .jumpable(side, position.mover(), position.waiter())
                .contains(jump.over);
            return (!is_open).then_some((Kind::NothingToJump, why));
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
