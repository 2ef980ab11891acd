//! The positions that play reaches, a ply at a time.

use std::ops::Range;

use ponghauki_rules::{Move, Position, Variant};
use ponghauki_solver::{Graph, Reachable, SolveError, SolveOptions, Stopped};

use crate::reached::as_listed;

/// The positions and moves after which listing them is given up: a second or two.
const MOST_STEPS: u64 = 6_000_000;

pub(super) enum Walk {
    Marked(Box<Reachable>),
    /// For a game whose arrangements are too many to mark, but of which play reaches few.
    Listed {
        graph: Box<Graph<Position, Move>>,
        variant: Variant,
        newest: Range<usize>,
        ply: u32,
    },
}

impl Walk {
    pub fn begin(variant: &Variant, options: &SolveOptions) -> Result<Self, SolveError> {
        let too_large = match Reachable::begin(variant, options) {
            Err(why @ (SolveError::OverBudget { .. } | SolveError::Uncountable { .. })) => why,
            marks => return Ok(Self::Marked(marks?.into())),
        };
        let (mut graph, budget) =
            (Box::new(Graph::new()), options.current_budget().with_work(MOST_STEPS));
        graph.add(as_listed(variant, variant.start()));
        while let Some(&position) = graph.next_open() {
            let is_drawn_return =
                position.plies() > 0 && variant.repetitions().is_some_and(|it| it <= 2);
            let moves = variant.moves(position).take_while(|_| !is_drawn_return);
            let moves = moves.map(|next| (next, as_listed(variant, position.after(next))));
            match graph.expand(None, moves, &options.budget(&budget)) {
                Err(SolveError::Outgrown { .. } | SolveError::Stopped(Stopped::OutOfWork)) => {
                    return Err(too_large);
                }
                expanded => expanded?,
            }
        }
        Ok(Self::Listed {
            graph,
            variant: variant.clone(),
            newest: 0..1,
            ply: variant.start().plies(),
        })
    }

    /// Whether the next ply reaches anything new.
    pub fn advance(&mut self, options: &SolveOptions) -> Result<bool, SolveError> {
        match self {
            Self::Marked(marks) => marks.advance(options),
            Self::Listed { graph, newest, ply, .. } => {
                // The nodes are numbered breadth first.
                let last = newest.clone().flat_map(|node| graph.children(node)).max().unwrap_or(0);
                (*newest, *ply) = (newest.end..newest.end.max(last + 1), ply.saturating_add(1));
                Ok(newest.start < newest.end)
            }
        }
    }

    /// The positions that the latest ply has reached first, with their plies.
    pub fn newest(&self) -> Box<dyn Iterator<Item = Position> + '_> {
        match self {
            Self::Marked(marks) => Box::new(marks.newest()),
            Self::Listed { graph, newest, ply, .. } => {
                Box::new(graph.states()[newest.clone()].iter().map(|it| it.with_plies(*ply)))
            }
        }
    }

    /// A shortest game to one of the newest positions.
    pub fn shortest_game(&self, position: Position) -> Option<Vec<Move>> {
        match self {
            Self::Marked(marks) => marks.shortest_game(position),
            Self::Listed { graph, variant, .. } => {
                Some(graph.path(graph.node(&as_listed(variant, position))?))
            }
        }
    }
}
