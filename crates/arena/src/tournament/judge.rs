//! Judging finished games, as [`Table::review`](ponghauki_solver::Table::review) does, but only
//! where a player had a choice. Most moves of Pong Hau K'i are forced.

use ponghauki_formats::record::Record;
use ponghauki_rules::{Game, Move, Position};
use ponghauki_solver::{Judgement, Table, TableError, Value};
use rustc_hash::FxHashMap;

use super::plan::Plan;
use crate::Accuracy;
use crate::standings::Entry;

/// About a megabyte, and room for all of the classic game.
const MOST_KNOWN: usize = 1 << 13;

/// Keeps its memory from game to game.
pub(super) struct Judge<'a> {
    table: Option<&'a Table>,
    replay: Game,
    values: Vec<(Move, Value)>,
    known: FxHashMap<(Position, Move), Option<Judgement>>,
}

impl<'a> Judge<'a> {
    pub fn new(plan: &Plan<'a>) -> Self {
        let (table, replay) = (plan.settings.table.as_ref(), Game::new(&plan.variant));
        Self { table, replay, values: Vec::new(), known: FxHashMap::default() }
    }

    /// Sums up a game, and marks its first losing move if there is a table.
    pub fn summarize(&mut self, record: &mut Record) -> Result<Entry, TableError> {
        record.first_losing_ply = None;
        let accuracy = self.table.map(|table| self.judge(table, record)).transpose()?;
        Ok(Entry::new(record, accuracy))
    }

    fn judge(&mut self, table: &Table, record: &mut Record) -> Result<[Accuracy; 2], TableError> {
        let (game, mut sides) = (&record.game, [Accuracy::default(); 2]);
        let has_history = game.variant().repetitions().is_some();
        self.replay.restart(game.positions()[0]);
        for (ply, (&position, &played)) in (1..).zip(game.positions().iter().zip(game.played())) {
            let judged = match has_history {
                true => self.judge_next(table, played)?,
                false => self.recall(table, position, played)?,
            };
            if let Some(judged) = judged.filter(|_| ply > record.book_plies) {
                sides[position.turn().index()].count(judged);
                record.first_losing_ply = record.first_losing_ply.or(judged.loses().then_some(ply));
            }
        }
        Ok(sides)
    }

    /// Plays a move in the replay, and judges it unless it is forced.
    fn judge_next(&mut self, table: &Table, played: Move) -> Result<Option<Judgement>, TableError> {
        self.values.clear();
        if forced_move(&self.replay).is_none() {
            table.judge(&self.replay, &mut self.values)?;
        }
        self.replay.play(played).expect("the record is of a game under these rules");
        Ok(Judgement::among(&self.values, played))
    }

    /// Without a repetition rule a judgement depends on the position and the move alone.
    #[inline]
    fn recall(
        &mut self,
        table: &Table,
        position: Position,
        played: Move,
    ) -> Result<Option<Judgement>, TableError> {
        if let Some(&known) = self.known.get(&(position, played)) {
            return Ok(known);
        }
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        self.replay.restart(position);
        let judged = self.judge_next(table, played)?;
        self.known.insert((position, played), judged);
        Ok(judged)
    }
}

/// The only legal move, if there is just one.
#[inline]
pub(super) fn forced_move(game: &Game) -> Option<Move> {
    let mut moves = game.moves();
    moves.next().filter(|_| moves.next().is_none())
}
