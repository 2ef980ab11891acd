//! What the engine expects of a move, for any protocol's thinking output.

use std::time::Duration;

use ponghauki_rules::Move;
use ponghauki_solver::{Choice, Limits, Line, Report, Score, Source, Value};

use super::Engine;

/// One line of thinking output.
pub(crate) struct Analysis {
    pub depth: u32,
    pub score: Score,
    pub nodes: u64,
    /// Only a search has one.
    pub time: Option<Duration>,
    pub pv: Vec<Move>,
}

impl Analysis {
    pub fn of_search(report: &Report, lines: &[Line]) -> Vec<Self> {
        let Report { depth, nodes, elapsed, .. } = *report;
        let time = Some(elapsed);
        let analysis =
            |line: &Line| Self { depth, score: line.score, nodes, time, pv: line.moves.clone() };
        lines.iter().map(analysis).collect()
    }
}

impl Engine {
    /// The line of the chosen move, or with [`Limits::multi_pv`] those of the best moves.
    pub(crate) fn analyses(&mut self, limits: &Limits, choice: &Choice) -> Vec<Analysis> {
        let nodes = self.game.moves().count() as u64;
        let looked_up = |score, pv| {
            let decided = if let Score::Exact(value) = score { value.plies() } else { None };
            Analysis { depth: decided.unwrap_or(1), score, nodes, time: None, pv }
        };
        // These two are nearly every move of a match, and get no second look.
        let alone = |score| looked_up(score, vec![choice.chosen]);
        match (&choice.source, limits.multi_pv) {
            (Source::Table(draw @ Score::Exact(Value::Draw)), ..=1) => return vec![alone(*draw)],
            (Source::Chance, ..=1) => {
                return vec![Analysis { depth: 0, ..alone(Score::Estimate(0)) }];
            }
            _ => {}
        }
        let lines = self.player.lines(&self.game, limits, choice).unwrap_or_default();
        match &choice.source {
            Source::Search(report) => Analysis::of_search(report, &lines),
            _ => lines.into_iter().map(|line| looked_up(line.score, line.moves)).collect(),
        }
    }
}
