//! A rule of thumb that is exactly right, found in the solved game.

use std::fmt;

use ponghauki_formats::phrase;
use ponghauki_rules::{Point, PointSet, Position, Reason, Variant};
use ponghauki_solver::Value;
use rustc_hash::FxHashSet;

use crate::graph::{Link, Node, PositionGraph};
use crate::scan::subsets;

/// A rule with more to it than this is no help to a person.
const MOST_DANGERS: usize = 4;
const MOST_POINTS: usize = 4;

/// A rule of the form "never end your move holding these points". From a drawn position, every move
/// that breaks it loses and every other move keeps the draw. It displays as two sentences.
///
/// ```
/// use ponghauki_lab::{PositionGraph, SafetyRule, Scope};
/// use ponghauki_rules::Variant;
/// use ponghauki_solver::{SolveOptions, Table};
///
/// let table = Table::solve(&Variant::classic())?;
/// let graph = PositionGraph::new(&table, Scope::All, &SolveOptions::default())?;
/// let rule = SafetyRule::find(&graph).unwrap();
/// assert!(rule.to_string().starts_with("Never end your move holding the left side (a3 and a1)"));
/// # Ok::<(), ponghauki_solver::SolveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SafetyRule {
    variant: Variant,
    /// Each with the point that the opponent then steps off to win at once, if always the same.
    dangers: Vec<(PointSet, Option<Point>)>,
    blocks_at_once: bool,
}

impl SafetyRule {
    /// The rule for the graph's positions. `None` if no move there gives up a draw, or if no rule
    /// of up to four sets of up to four points tells those moves from the others.
    pub fn find(graph: &PositionGraph) -> Option<Self> {
        let (variant, nodes) = (graph.variant(), graph.nodes());
        let drawn = nodes.iter().filter(|node| node.value == Value::Draw);
        let entered = drawn.flat_map(|node| &node.links).map(|link| &nodes[link.target]);
        let (safe, lost): (Vec<&Node>, Vec<&Node>) =
            entered.partition(|it| it.value == Value::Draw);
        let safe: FxHashSet<PointSet> = safe.iter().map(|node| node.position.waiter()).collect();

        let mut sets: Vec<PointSet> = Vec::new();
        for held in lost.iter().map(|node| node.position.waiter()) {
            if !sets.iter().any(|&set| held.contains_all(set)) {
                let is_fatal = |&set: &PointSet| !safe.iter().any(|it| it.contains_all(set));
                let mut smallest_first = (1..=MOST_POINTS).flat_map(|size| subsets(held, size));
                let may_succeed = sets.len() < MOST_DANGERS && is_fatal(&held);
                sets.push(may_succeed.then(|| smallest_first.find(is_fatal))??);
            }
        }
        sets.sort_unstable();

        let danger = |held| {
            let mut replies = lost.iter().filter(|node| node.position.waiter().contains_all(held));
            let opens = |node: &&Node| win_at_once(node).and_then(|link| link.played.from());
            let first = replies.next().and_then(opens);
            (held, first.filter(|_| replies.all(|node| opens(node) == first)))
        };
        let blocks = |link: &Link| {
            let outcome = variant.decision(nodes[link.target].position.with_plies(1));
            outcome.is_some_and(|outcome| matches!(outcome.reason, Reason::Blocked(_)))
        };
        (!sets.is_empty()).then(|| Self {
            variant: variant.clone(),
            dangers: sets.into_iter().map(danger).collect(),
            blocks_at_once: lost.iter().all(|node| win_at_once(node).is_some_and(blocks)),
        })
    }

    /// The sets of points that a player must not hold all of after a move; never none.
    pub fn dangers(&self) -> impl Iterator<Item = PointSet> {
        self.dangers.iter().map(|&(held, _)| held)
    }

    /// The danger, if any, that the side that has just moved is in.
    pub fn broken_in(&self, position: Position) -> Option<PointSet> {
        self.dangers().find(|&held| position.waiter().contains_all(held))
    }
}

impl fmt::Display for SafetyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&phrase::safety_rule(&self.variant, &self.dangers, self.blocks_at_once))
    }
}

fn win_at_once(node: &Node) -> Option<&Link> {
    node.links.first().filter(|link| link.value == Value::Win(1))
}
