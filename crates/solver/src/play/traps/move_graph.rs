//! All positions of a small variant with the moves between them, and what each promises a trapper.

use ponghauki_rules::{Position, Variant};

use crate::{Budget, Graph, PositionIndex, SolveOptions, Table, Value};

/// With these bounds a graph is built in some milliseconds.
const MOST_POSITIONS: u64 = 40_000;
const MOST_MOVES: usize = 200_000;

/// The worth of a win one ply later. It is so near 1 that it only orders equal chances, and it
/// keeps a trapper who has all the time in the world from putting the trap off for ever.
pub(super) const DISCOUNT: f64 = 1.0 - 1e-9;

/// For each side, its chance to win if it lays traps while the other side moves at random.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WinChances {
    pub mover: f64,
    pub waiter: f64,
}

impl WinChances {
    /// A trapper never enters a lost position, which a chance below zero sees to.
    const WON: Self = Self { mover: 1.0, waiter: -1.0 };
    const LOST: Self = Self { mover: -1.0, waiter: 1.0 };
    pub const DRAWN: Self = Self { mover: 0.0, waiter: 0.0 };

    pub fn of(value: Value) -> Self {
        match value {
            Value::Win(_) => Self::WON,
            Value::Draw => Self::DRAWN,
            Value::Loss(_) => Self::LOST,
        }
    }

    /// The chances of a position from those of its children, of which it must have some.
    #[inline]
    pub fn before(children: impl Iterator<Item = Self>, discount: f64) -> Self {
        let (mut best, mut sum, mut count) = (-1.0_f64, 0.0, 0.0);
        for child in children {
            if child.mover < 0.0 {
                return Self::WON;
            }
            best = if child.waiter > best { child.waiter } else { best };
            (sum, count) = (sum + child.mover, count + 1.0);
        }
        if best < 0.0 {
            return Self::LOST;
        }
        Self { mover: discount * best, waiter: discount * sum / count }
    }
}

/// No first move is banned.
#[derive(Debug)]
pub(super) struct MoveGraph {
    graph: Graph<Position, ()>,
    pub values: Vec<Value>,
    pub keys: Vec<u64>,
}

impl MoveGraph {
    /// `None` if the variant is too large, the table fails or the budget stops.
    pub fn new(table: &Table, rules: &Variant, budget: &Budget) -> Option<Self> {
        let index = PositionIndex::new(rules).ok().filter(|it| it.size() <= MOST_POSITIONS)?;
        let (mut graph, mut values) = (Graph::new(), Vec::new());
        let options = SolveOptions::default().budget(budget);
        index.positions().for_each(|position| _ = graph.add(position.with_plies(1)));
        while let Some(&position) = graph.next_open() {
            let value = table.entry(position).ok()?;
            let children = rules.moves(position).map(|next| position.after(next).with_plies(1));
            // No draw rule can spoil a win in one ply once it is the winner's turn.
            let is_lost = |&child: &Position| matches!(table.entry(child), Ok(Value::Loss(0)));
            let win = (value == Value::Win(1)).then(|| children.clone().find(is_lost)).flatten();
            let kept = children.filter(|&child| win.is_none_or(|win| child == win));
            graph.expand(None, kept.map(|child| ((), child)), &options).ok()?;
            values.push(value);
            if graph.move_count() > MOST_MOVES {
                return None;
            }
        }
        let keys = graph.states().iter().map(|position| position.hash_key()).collect();
        Some(Self { graph, values, keys })
    }

    #[inline]
    pub fn number(&self, position: Position) -> Option<usize> {
        self.graph.node(&position.with_plies(1))
    }

    /// None where the game is over, and only the winning one where a move wins at once.
    #[inline]
    pub fn children(&self, number: usize) -> impl ExactSizeIterator<Item = usize> {
        self.graph.children(number)
    }

    /// The chances of a position from which no further move may be made.
    #[inline]
    pub fn final_chances(&self, number: usize) -> WinChances {
        WinChances::of(self.values[number].within(Some(0)))
    }
}
