//! Openings from the beginnings of recorded games.

use std::collections::HashSet;
use std::io::BufRead;

use ponghauki_rules::{Game, Variant};

use super::opening::{Opening, set_up};
use crate::Fault;
use crate::record::Records;

/// What is taken of a whole game that began with no opening of its own.
const USUAL_PLIES: usize = 8;
const MOST_OPENINGS: usize = 50_000;

/// A game as a file gives it, in text, since the file may have other rules than the book is for.
#[derive(Default)]
pub(super) struct WrittenGame {
    pub line: usize,
    /// Unless it is the start.
    pub position: Option<String>,
    pub moves: Vec<String>,
    pub book_plies: usize,
    /// Whether the game was played to an end, as opposed to being written down as an opening.
    pub is_finished: bool,
}

/// The different openings of the games so far.
pub(super) struct Collector {
    game: Game,
    plies: Option<usize>,
    known: HashSet<Opening>,
    pub openings: Vec<Opening>,
}

impl Collector {
    pub fn new(variant: &Variant, plies: Option<usize>) -> Self {
        Self { game: Game::new(variant), plies, known: HashSet::new(), openings: Vec::new() }
    }

    pub fn variant(&self) -> &Variant {
        self.game.variant()
    }

    pub fn is_full(&self) -> bool {
        self.openings.len() >= MOST_OPENINGS
    }

    pub fn add(&mut self, written: &WrittenGame) -> Result<(), Fault> {
        let plies = self.plies.unwrap_or(match written {
            WrittenGame { is_finished: false, .. } => written.moves.len(),
            WrittenGame { position: None, book_plies: 0, .. } => USUAL_PLIES,
            _ => written.book_plies,
        });
        set_up(&mut self.game, written.position.as_deref(), written.moves.iter().take(plies))
            .map_err(|why| Fault::on_line(written.line, why))?;
        if self.game.outcome().is_some() {
            // Without the move that lost as well, so that both players have something to do.
            self.game.undo();
            self.game.undo();
        }
        if self.game.outcome().is_none() && self.known.insert(Opening::of(&self.game)) {
            self.openings.push(Opening::of(&self.game));
        }
        Ok(())
    }

    pub fn add_records(&mut self, source: impl BufRead) -> Result<(), Fault> {
        let mut records = Records::new(source, self.variant());
        while let Some(record) = records.next().filter(|_| !self.is_full()).transpose()? {
            let (rules, first) = (record.game.variant(), record.game.positions()[0]);
            let moves = record.game.played().iter().map(|&it| rules.move_text(it).to_string());
            let is_start = first == rules.start() && first == self.variant().start();
            self.add(&WrittenGame {
                line: records.line(),
                position: (!is_start).then(|| rules.position_text(first).to_string()),
                moves: moves.collect(),
                book_plies: record.book_plies,
                is_finished: record.reason != "unfinished",
            })?;
        }
        Ok(())
    }
}
