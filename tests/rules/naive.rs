//! The rules as the manual words them, on the names of a draft and with no care for speed.

use std::collections::BTreeMap;

use ponghauki_rules::{Blocked, Draft, Jumping, Position, Side, Variant};

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    stones: BTreeMap<String, Side>,
    hands: [usize; 2],
    turn: Side,
}

impl State {
    pub fn of(variant: &Variant, position: Position) -> Self {
        let stone = |point| Some((variant.point_name(point).to_owned(), position.stone_at(point)?));
        Self {
            stones: variant.points().iter().filter_map(stone).collect(),
            hands: Side::BOTH.map(|side| variant.hand(position, side)),
            turn: position.turn(),
        }
    }

    fn holds(&self, side: Side, sets: &[Vec<String>]) -> bool {
        sets.iter().any(|set| set.iter().all(|point| self.stones.get(point) == Some(&side)))
    }

    /// Why `side` has won, if it has.
    fn victory(&self, draft: &Draft, side: Side) -> Option<&'static str> {
        let left = self.stones.values().filter(|&&stone| stone != side).count() + self.hands[!side];
        let causes = [
            ("line", self.holds(side, &draft.lines)),
            ("goal", self.holds(side, &draft.goals[side])),
            ("captured", left < draft.fewest[!side]),
        ];
        causes.into_iter().find(|&(_, holds)| holds).map(|(reason, _)| reason)
    }

    /// The state after the mover's stone on `from` has gone to the gap `to`, if it can.
    fn step(&self, draft: &Draft, from: &String, to: &String) -> Option<Self> {
        let joined = |a: &String, b: &String| {
            draft.edges.iter().any(|[c, d]| (c, d) == (a, b) || (d, c) == (a, b))
        };
        let mut next = self.clone();
        next.stones.remove(from).filter(|&side| side == self.turn)?;
        next.stones.insert(to.clone(), self.turn);
        if joined(from, to) || draft.arrows[self.turn].contains(&[from.clone(), to.clone()]) {
            let beside_enemy =
                self.stones.iter().any(|(point, &side)| side != self.turn && joined(from, point));
            return (beside_enemy || !draft.guarded.contains(to)).then_some(next);
        }
        let [_, over, _] =
            draft.jumps.iter().find(|[a, _, b]| (a, b) == (from, to) || (b, a) == (from, to))?;
        let jumped = *self.stones.get(over)?;
        if draft.jumping[self.turn]? == Jumping::Capture {
            next.stones.remove(over).filter(|_| jumped != self.turn)?;
        }
        Some(next)
    }
}

/// Each legal move as text with the state that it leads to, by the point reached and then left.
pub fn moves(variant: &Variant, position: Position) -> Vec<(String, State)> {
    let (draft, state) = (variant.to_draft(), State::of(variant, position));
    let names = || draft.points.iter().map(|point| &point.name);
    let dash = if variant.has_square_names() { "" } else { "-" };
    let mut moves = Vec::new();
    if Side::BOTH.iter().any(|&side| state.victory(&draft, side).is_some()) {
        return moves;
    }
    for to in names().filter(|&to| !state.stones.contains_key(to)) {
        if state.hands[state.turn] > 0 {
            let mut next = state.clone();
            next.stones.insert(to.clone(), state.turn);
            next.hands[state.turn] -= 1;
            moves.push((to.clone(), next));
        } else {
            let step = |from| Some((format!("{from}{dash}{to}"), state.step(&draft, from, to)?));
            moves.extend(names().filter_map(step));
        }
    }
    moves.extend(draft.may_pass.then(|| ("pass".to_owned(), state.clone())));
    if position.plies() == 0 && position == variant.start() {
        moves.retain(|(text, _)| !draft.banned_first_moves.contains(text));
    }
    if moves.is_empty() && draft.blocked == Blocked::Passes {
        moves.push(("pass".to_owned(), state.clone()));
    }
    moves.iter_mut().for_each(|(_, next)| next.turn = !state.turn);
    moves
}

/// The winner and the reason, if a game that went through `positions` is over.
pub fn end(variant: &Variant, positions: &[Position]) -> Option<(Option<Side>, &'static str)> {
    let (draft, position) = (variant.to_draft(), *positions.last()?);
    let state = State::of(variant, position);
    let won = |side: Side| Some(if draft.misere { !side } else { side });
    for side in [!state.turn, state.turn] {
        if let Some(reason) = state.victory(&draft, side) {
            return Some((won(side), reason));
        }
    }
    let stood = positions.iter().filter(|&&earlier| State::of(variant, earlier) == state).count();
    if moves(variant, position).is_empty() {
        Some((won(!state.turn).filter(|_| draft.blocked == Blocked::Loses), "blocked"))
    } else if (1..=position.plies()).contains(&draft.max_plies) {
        Some((None, "max-plies"))
    } else {
        (1..=stood as u32).contains(&draft.repetitions).then_some((None, "repetition"))
    }
}
