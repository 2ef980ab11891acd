//! Judging finished games, as [`Judge::review`] does, but only where a player had a choice. Most
//! moves of Pong Hau K'i are forced.

use ponghauki_formats::record::Record;
use ponghauki_rules::{Game, Move, Position};
use ponghauki_solver::{Judge, Judgement, TableError};
use rustc_hash::FxHashMap;

use super::plan::Plan;
use crate::Accuracy;
use crate::standings::Entry;

/// About a megabyte, and room for all of the classic game.
const MOST_KNOWN: usize = 1 << 13;

/// Keeps its memory from game to game.
pub(super) struct GameJudge {
    judge: Option<Judge>,
    replay: Game,
    known: FxHashMap<(Position, Move), Option<Judgement>>,
}

impl GameJudge {
    pub fn new(plan: &Plan) -> Self {
        let mut judge = plan.settings.table.as_ref().map(Judge::new);
        judge.iter_mut().for_each(|judge| judge.set_budget(plan.budget()));
        Self { judge, replay: Game::new(&plan.variant), known: FxHashMap::default() }
    }

    /// Sums up a game, and marks its first losing move if there is a table.
    pub fn summarize(&mut self, record: &mut Record) -> Result<Entry, TableError> {
        record.first_losing_ply = None;
        let accuracy = self.judge.is_some().then(|| self.judge_all(record)).transpose()?;
        Ok(Entry::new(record, accuracy))
    }

    fn judge_all(&mut self, record: &mut Record) -> Result<[Accuracy; 2], TableError> {
        let (game, mut sides) = (&record.game, [Accuracy::default(); 2]);
        let has_history = game.variant().repetitions().is_some();
        self.replay.restart(game.positions()[0]);
        for (ply, (&position, &played)) in (1..).zip(game.positions().iter().zip(game.played())) {
            let judged = match has_history {
                true => self.judge_next(played)?,
                // Finding that a move is forced is quicker than recalling it.
                false if game.variant().moves(position).nth(1).is_none() => None,
                false => self.recall(position, played)?,
            };
            if let Some(judged) = judged.filter(|_| ply > record.book_plies) {
                sides[position.turn()].count(judged);
                let loses = judged.proven && judged.loses();
                record.first_losing_ply = record.first_losing_ply.or(loses.then_some(ply));
            }
        }
        Ok(sides)
    }

    /// Plays a move in the replay, and judges it unless it is forced.
    fn judge_next(&mut self, played: Move) -> Result<Option<Judgement>, TableError> {
        let judged = match &mut self.judge {
            Some(judge) if forced_move(&self.replay).is_none() => {
                judge.judgement(&self.replay, played)?
            }
            _ => None,
        };
        self.replay.play(played).expect("the record is of a game under these rules");
        Ok(judged)
    }

    /// Without a repetition rule a judgement depends on the position and the move alone.
    #[inline]
    fn recall(
        &mut self,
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
        let judged = self.judge_next(played)?;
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
