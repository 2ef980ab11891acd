//! The rules as the manual words them, on the names of a draft and with no care for speed.

use std::collections::BTreeMap;

use ponghauki_rules::{
    Blocked, Chains, Draft, Jumping, MillsProtect, MustCapture, Position, Side, Variant,
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    stones: BTreeMap<String, Side>,
    hands: [usize; 2],
    turn: Side,
}

/// One way to write a legal move, and the state after it.
#[derive(Clone, Debug)]
pub struct Way {
    /// The point left and each point landed on: one for a placement, and none for a pass.
    pub path: Vec<String>,
    pub removed: Option<String>,
    pub after: State,
}

impl Way {
    pub fn text(&self, variant: &Variant) -> String {
        let [dash, cross] = if variant.has_square_names() { ["", "x"] } else { ["-", ":"] };
        let removal = self.removed.as_ref().map(|point| format!("{cross}{point}"));
        let path = if self.path.is_empty() { "pass".to_owned() } else { self.path.join(dash) };
        path + &removal.unwrap_or_default()
    }

    /// Two ways are one move where this is equal.
    pub fn effect(&self) -> (Option<&String>, Option<&String>, &State) {
        (self.path.first(), self.path.last(), &self.after)
    }
}

fn joined(draft: &Draft, a: &String, b: &String) -> bool {
    draft.edges.iter().any(|[c, d]| (c, d) == (a, b) || (d, c) == (a, b))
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

    fn points_of(&self, side: Side) -> Vec<String> {
        self.stones.iter().filter(|it| *it.1 == side).map(|it| it.0.clone()).collect()
    }

    fn gaps<'a>(&'a self, draft: &'a Draft) -> impl Iterator<Item = &'a String> {
        draft.points.iter().map(|point| &point.name).filter(|it| !self.stones.contains_key(*it))
    }

    fn holds(&self, side: Side, set: &[String]) -> bool {
        set.iter().all(|point| self.stones.get(point) == Some(&side))
    }

    fn is_in_mill(&self, draft: &Draft, point: &String) -> bool {
        draft.mills.iter().any(|mill| mill.contains(point) && self.holds(self.stones[point], mill))
    }

    /// Why `side` has won, if it has.
    fn victory(&self, draft: &Draft, side: Side) -> Option<&'static str> {
        let left = self.points_of(!side).len() + self.hands[!side];
        let causes = [
            ("line", draft.lines.iter().any(|line| self.holds(side, line))),
            ("goal", draft.goals[side].iter().any(|goal| self.holds(side, goal))),
            ("captured", left < draft.fewest[!side]),
        ];
        causes.into_iter().find(|&(_, holds)| holds).map(|(reason, _)| reason)
    }

    fn has_slide(&self, draft: &Draft, from: &String, to: &String) -> bool {
        joined(draft, from, to) || draft.arrows[self.turn].contains(&[from.clone(), to.clone()])
    }

    /// The stone that the mover can now jump on the way from `from` to the gap `to`.
    fn jumped<'a>(&self, draft: &'a Draft, from: &String, to: &String) -> Option<&'a String> {
        let [_, over, _] =
            draft.jumps.iter().find(|[a, _, b]| (a, b) == (from, to) || (b, a) == (from, to))?;
        let owner = *self.stones.get(over)?;
        let may_jump = draft.jumping[self.turn]? == Jumping::Over || owner != self.turn;
        (may_jump && !self.has_slide(draft, from, to)).then_some(over)
    }

    fn moved(&self, from: &String, to: &str) -> Self {
        let mut next = self.clone();
        next.stones.remove(from);
        next.stones.insert(to.to_owned(), self.turn);
        next
    }

    /// The slides, flights and jumps that take nothing.
    fn steps(&self, draft: &Draft, from: &String) -> Vec<Way> {
        let flies = self.points_of(self.turn).len() <= draft.flying[self.turn];
        let beside_enemy = self.points_of(!self.turn).iter().any(|it| joined(draft, from, it));
        let can_go = |to: &&String| match self.jumped(draft, from, to) {
            Some(_) => draft.jumping[self.turn] == Some(Jumping::Over),
            None => {
                (flies || self.has_slide(draft, from, to))
                    && (beside_enemy || !draft.guarded.contains(to))
            }
        };
        let way = |to: &String| Way {
            path: vec![from.clone(), to.clone()],
            removed: None,
            after: self.moved(from, to),
        };
        self.gaps(draft).filter(can_go).map(way).collect()
    }

    /// Every way to finish a move of captures that has come along `path` to this state.
    fn captures(&self, draft: &Draft, path: &[String]) -> Vec<Way> {
        let (from, mut ways) = (&path[path.len() - 1], Vec::new());
        for to in self.gaps(draft).filter(|_| draft.jumping[self.turn] == Some(Jumping::Capture)) {
            let Some(victim) = self.jumped(draft, from, to) else { continue };
            let (mut after, path) =
                (self.moved(from, to), [path, std::slice::from_ref(to)].concat());
            after.stones.remove(victim);
            let longer =
                if draft.chains == Chains::Never { vec![] } else { after.captures(draft, &path) };
            if longer.is_empty() || draft.chains == Chains::May {
                ways.push(Way { path, removed: None, after });
            }
            ways.extend(longer);
        }
        ways
    }
}

/// The move with each removal that it allows, or as it is.
fn with_removals(draft: &Draft, way: Way) -> Vec<Way> {
    let (state, enemies) = (&way.after, way.after.points_of(!way.after.turn));
    let all_in_mills = enemies.iter().all(|point| state.is_in_mill(draft, point));
    let may_remove = |point: &&String| match draft.mills_protect {
        MillsProtect::Never => true,
        MillsProtect::Always => !state.is_in_mill(draft, point),
        MillsProtect::UnlessAll => all_in_mills || !state.is_in_mill(draft, point),
    };
    let removing = |point: &String| {
        let mut way = Way { removed: Some(point.clone()), ..way.clone() };
        way.after.stones.remove(point);
        way
    };
    let closes = state.is_in_mill(draft, &way.path[way.path.len() - 1]);
    let ways: Vec<_> = enemies.iter().filter(|_| closes).filter(may_remove).map(removing).collect();
    if ways.is_empty() { vec![way] } else { ways }
}

/// Every way to write a legal move.
pub fn ways(variant: &Variant, position: Position) -> Vec<Way> {
    let (draft, state) = (&variant.to_draft(), State::of(variant, position));
    if Side::BOTH.iter().any(|&side| state.victory(draft, side).is_some()) {
        return Vec::new();
    }
    let (mut quiet, mut captures) = (Vec::new(), Vec::new());
    for to in state.gaps(draft).filter(|_| state.hands[state.turn] > 0) {
        let mut after = state.moved(to, to);
        after.hands[state.turn] -= 1;
        quiet.push(Way { path: vec![to.clone()], removed: None, after });
    }
    for from in state.points_of(state.turn).into_iter().filter(|_| state.hands[state.turn] == 0) {
        quiet.extend(state.steps(draft, &from));
        captures.extend(state.captures(draft, &[from]));
    }
    let pass = Way { path: Vec::new(), removed: None, after: state.clone() };
    let mut others: Vec<_> = quiet.into_iter().flat_map(|way| with_removals(draft, way)).collect();
    others.extend(draft.may_pass.then(|| pass.clone()));
    if position.plies() == 0 && position == variant.start() {
        let is_allowed = |way: &Way| {
            let mut ends = Way { removed: None, ..way.clone() };
            if let [first, _, .., last] = &way.path[..] {
                ends.path = vec![first.clone(), last.clone()];
            }
            !draft.banned_first_moves.contains(&ends.text(variant))
        };
        others.retain(is_allowed);
        captures.retain(is_allowed);
    }
    let longest = captures.iter().map(|way| way.path.len()).max();
    captures
        .retain(|way| draft.must_capture != MustCapture::Most || Some(way.path.len()) == longest);
    others.retain(|_| draft.must_capture == MustCapture::Never || captures.is_empty());
    let mut ways = [others, captures].concat();
    if ways.is_empty() && draft.blocked == Blocked::Passes {
        ways.push(pass);
    }
    ways.iter_mut().for_each(|way| way.after.turn = !state.turn);
    ways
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
    if ways(variant, position).is_empty() {
        let winner = match draft.blocked {
            Blocked::Loses => won(!state.turn),
            Blocked::Wins => won(state.turn),
            Blocked::Draws | Blocked::Passes => None,
        };
        Some((winner, "blocked"))
    } else if (1..=position.plies()).contains(&draft.max_plies) {
        Some((None, "max-plies"))
    } else {
        (1..=stood as u32).contains(&draft.repetitions).then_some((None, "repetition"))
    }
}
