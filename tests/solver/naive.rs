//! Solvers that are too simple to share a fault with the real one.

use std::collections::{HashMap, HashSet, VecDeque};

use ponghauki_rules::{Game, PointSet, Position, Side, Variant};
use ponghauki_solver::Value;

/// Every position, on ply 1 so that no first move is banned.
pub fn positions(variant: &Variant) -> Vec<Position> {
    let subsets = |side| {
        let sets = (0..=variant.points().bits()).map(PointSet::from_bits);
        sets.filter(|set| variant.placed_range(side).contains(&set.len())).collect::<Vec<_>>()
    };
    let [xs, os] = Side::BOTH.map(subsets);
    let pairs = xs.iter().flat_map(|&x| os.iter().map(move |&o| [x, o]));
    let disjoint = pairs.filter(|&[x, o]| (x & o).is_empty());
    let [x_hand, o_hand] = Side::BOTH.map(|side| variant.hand(variant.start(), side));
    let hands = (0..=x_hand).flat_map(|x| (0..=o_hand).map(move |o| [x, o]));
    let material = disjoint.flat_map(|stones| hands.clone().map(move |hands| (stones, hands)));
    let either_side = material.flat_map(|(stones, hands)| {
        Side::BOTH.map(|turn| variant.position_with_hands(stones, hands, turn))
    });
    either_side.flatten().map(|position| position.with_plies(1)).collect()
}

pub fn is_full(variant: &Variant, position: Position) -> bool {
    Side::BOTH.iter().all(|&side| position.stones(side).len() == variant.stone_count(side))
}

/// The value of `position`, given those of its children.
pub fn from_children(
    variant: &Variant,
    position: Position,
    child: impl Fn(Position) -> Value,
) -> Value {
    let moves =
        variant.moves(position).map(|next| child(position.after(next).with_plies(1)).of_move());
    moves
        .max()
        .unwrap_or_else(|| Value::of_outcome(variant.decision(position).unwrap(), position.turn()))
}

/// Looks one ply further at every position until nothing changes.
pub fn solve(variant: &Variant) -> HashMap<Position, Value> {
    let mut values: HashMap<_, _> =
        positions(variant).into_iter().map(|position| (position, Value::Draw)).collect();
    loop {
        let open = values.iter().filter(|&(_, &value)| value == Value::Draw);
        let deeper = open.map(|(&position, _)| {
            (position, from_children(variant, position, |child| values[&child]))
        });
        let decided: Vec<_> = deeper.filter(|&(_, value)| value != Value::Draw).collect();
        if decided.is_empty() {
            return values;
        }
        values.extend(decided);
    }
}

/// The fewest moves, but at least one, that lead from the start to each position.
pub fn distances(variant: &Variant) -> HashMap<Position, u32> {
    let (mut distances, mut queue) = (HashMap::new(), VecDeque::from([(variant.start(), 0)]));
    while let Some((position, distance)) = queue.pop_front() {
        for child in variant.moves(position).map(|next| position.after(next).with_plies(1)) {
            distances.entry(child).or_insert_with(|| {
                queue.push_back((child, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

pub fn reachable(variant: &Variant) -> HashSet<Position> {
    distances(variant).into_keys().chain([variant.start().with_plies(1)]).collect()
}

/// Plays out every line of `depth` plies under the draw rules. What is open by then is a draw.
pub fn minimax(game: &mut Game, depth: u32) -> Value {
    if let Some(outcome) = game.outcome() {
        return Value::of_outcome(outcome, game.position().turn());
    }
    let moves: Vec<_> = game.moves().filter(|_| depth > 0).collect();
    let values = moves.into_iter().map(|next| {
        game.play(next).unwrap();
        let value = minimax(game, depth - 1).of_move();
        game.undo();
        value
    });
    values.max().unwrap_or(Value::Draw)
}
