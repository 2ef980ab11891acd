//! What a player has worked out before, since a small game asks the same questions for ever.
//!
//! A question holds all that its answer depends on, so play never depends on what is remembered.

use ponghauki_rules::{Game, Move, Position, Variant};
use rustc_hash::FxHashMap;

use crate::judge::drawing_repeats;
use crate::{Limits, Report, Source};

/// Some 10 MB. A full memo starts again.
const MOST_ANSWERS: usize = 1 << 15;

/// All that a level's favourites depend on, besides the rules and the time.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Question {
    position: Position,
    /// The positions that would draw by repetition, hashed.
    history: u64,
    /// 0 for a look-up in the table.
    depth: u32,
    nodes: u64,
    lines: usize,
    /// On a clock, an only move is made without thought.
    hurried: bool,
}

impl Question {
    /// For a look-up. `None` under a repetition rule, where it would rarely be asked again.
    #[inline]
    pub fn for_table(game: &Game) -> Option<Self> {
        game.variant().repetitions().is_none().then(|| Self::about(game))
    }

    /// For a search to `depth`.
    #[inline]
    pub fn for_search(game: &Game, limits: &Limits, depth: u32) -> Self {
        let plies_left = game.variant().plies_left(game.position());
        Self {
            history: drawing_repeats(game).map(Position::hash_key).fold(0, u64::wrapping_add),
            depth: depth.min(plies_left.unwrap_or(u32::MAX)),
            nodes: limits.nodes.unwrap_or(u64::MAX),
            lines: limits.multi_pv,
            hurried: limits.clock.is_some() && game.moves().count() == 1,
            ..Self::about(game)
        }
    }

    #[inline]
    fn about(game: &Game) -> Self {
        let (position, is_capped) = (game.position(), game.variant().max_plies().is_some());
        // Without a cap, the plies matter only to the ban on first moves.
        let position =
            if is_capped { position } else { position.with_plies(position.plies().min(1)) };
        Self { position, history: 0, depth: 0, nodes: 0, lines: 0, hurried: false }
    }

    /// Whether more time would have changed nothing.
    fn is_answered_by(&self, report: &Report) -> bool {
        self.hurried
            || report.depth >= self.depth
            || report.nodes >= self.nodes
            || report.is_settled()
    }
}

/// The moves that a level likes best, and why.
#[derive(Clone, Debug)]
pub(super) struct Answer {
    pub favourites: Vec<Move>,
    pub source: Source,
}

#[derive(Debug, Default)]
pub(super) struct Memo {
    rules: Option<Variant>,
    places: FxHashMap<Question, usize>,
    answers: Vec<Answer>,
}

impl Memo {
    /// The place of the answer, if it is known. Other rules than before empty the memo.
    #[inline]
    pub fn find(&mut self, rules: &Variant, question: &Question) -> Option<usize> {
        if !self.rules.as_ref().is_some_and(|known| known.plays_like(rules)) {
            self.clear();
            self.rules = Some(rules.clone());
        }
        self.places.get(question).copied()
    }

    #[inline]
    pub fn answer(&self, place: usize) -> &Answer {
        &self.answers[place]
    }

    /// Keeps the answer to a question that [`Memo::find`] did not know, unless time cut it short.
    pub fn keep(&mut self, question: Question, answer: &Answer) {
        if matches!(&answer.source, Source::Search(report) if !question.is_answered_by(report)) {
            return;
        }
        if self.answers.len() >= MOST_ANSWERS {
            self.clear();
        }
        self.places.insert(question, self.answers.len());
        self.answers.push(answer.clone());
    }

    pub fn clear(&mut self) {
        self.places.clear();
        self.answers.clear();
    }
}
