//! Judging recorded games. Only choices are judged: most moves of Pong Hau K'i are forced.

use std::collections::hash_map::Entry;

use ponghauki_formats::record::Record;
use ponghauki_rules::{Game, Move, Position, Side, Variant};
use ponghauki_solver::{Judge, Judgement, TableError};
use rustc_hash::FxHashMap;

use crate::Accuracy;

/// About a megabyte, and room for all of the classic game.
const MOST_KNOWN: usize = 1 << 13;
/// Each judge holds a table.
const MOST_JUDGES: usize = 4;

/// What the table says of the players' own moves in one game. Book moves do not count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// Of x and of o. An illegal move is a blunder here, although no record holds it as a move.
    pub accuracy: [Accuracy; 2],
    /// The moves that are proven to give up a win or a draw, each with its index among the moves.
    pub blunders: Vec<(usize, Judgement)>,
}

impl Review {
    /// Which of the moves, from 1, first turned its player's position into a lost one.
    pub fn first_losing_ply(&self) -> Option<usize> {
        self.blunders.iter().find(|(_, judged)| judged.loses()).map(|(index, _)| index + 1)
    }

    /// The judgement of the move with this index, if that is a blunder.
    pub fn blunder(&self, index: usize) -> Option<Judgement> {
        self.blunders.binary_search_by_key(&index, |it| it.0).ok().map(|at| self.blunders[at].1)
    }

    #[inline]
    fn count(&mut self, index: usize, side: Side, judged: &Judgement) {
        self.accuracy[side].count(*judged);
        if judged.proven && judged.is_blunder() {
            self.blunders.push((index, *judged));
        }
    }
}

/// Judges the games of one set of rules, and keeps its memory from game to game.
#[derive(Debug)]
pub struct RecordJudge {
    judge: Judge,
    /// Without a repetition rule a judgement depends on the position and the move alone.
    known: FxHashMap<(Position, Move), Option<Judgement>>,
    review: Review,
}

impl RecordJudge {
    /// Works with the table and under the budget of `judge`.
    pub fn new(judge: Judge) -> Self {
        Self { judge, known: FxHashMap::default(), review: Review::default() }
    }

    /// Judges the players' choices in a game.
    ///
    /// # Errors
    /// If the table fails, or is for other rules.
    pub fn review(&mut self, record: &Record) -> Result<&Review, TableError> {
        let (game, variant) = (&record.game, record.game.variant());
        let mut history =
            variant.repetitions().map(|_| Game::from_position(variant, game.positions()[0]));
        self.review.accuracy = Default::default();
        self.review.blunders.clear();
        for (index, (&position, &played)) in game.positions().iter().zip(game.played()).enumerate()
        {
            if index >= record.book_plies && variant.moves(position).nth(1).is_some() {
                if self.known.len() == MOST_KNOWN {
                    self.known.clear();
                }
                let judged = match &history {
                    Some(so_far) => &self.judge.judgement(so_far, played)?,
                    None => match self.known.entry((position, played)) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(new) => {
                            let game = Game::from_position(variant, position);
                            new.insert(self.judge.judgement(&game, played)?)
                        }
                    },
                };
                judged.iter().for_each(|it| self.review.count(index, position.turn(), it));
            }
            if let Some(so_far) = &mut history {
                so_far.play(played).expect("these moves have been played before");
            }
        }
        if let Some(loser) = record.forfeiter().filter(|_| record.reason == "illegal-move") {
            self.review.accuracy[loser].count_illegal_move();
        }
        Ok(&self.review)
    }

    /// The value of every move, forced or from a book, for showing a game move by move.
    ///
    /// # Errors
    /// As [`RecordJudge::review`].
    pub fn every_move(&mut self, game: &Game) -> Result<Vec<Judgement>, TableError> {
        self.judge.review(game)
    }
}

/// A judge for each of the last few sets of rules that records were played under.
#[derive(Debug, Default)]
pub struct Judges(Vec<(Variant, Option<RecordJudge>)>);

impl Judges {
    /// The judge of `rules`. Where they are new, `appoint` gives one, or `None` for want of a table.
    ///
    /// # Errors
    /// Those of `appoint`.
    pub fn of<E>(
        &mut self,
        rules: &Variant,
        appoint: impl FnOnce() -> Result<Option<Judge>, E>,
    ) -> Result<Option<&mut RecordJudge>, E> {
        let known = self.0.iter().position(|(known, _)| known.plays_like(rules));
        if known.is_none() {
            self.0.truncate(MOST_JUDGES - 1);
            self.0.insert(0, (rules.clone(), appoint()?.map(RecordJudge::new)));
        }
        Ok(self.0[known.unwrap_or(0)].1.as_mut())
    }
}

#[cfg(test)]
mod tests {
    use ponghauki_solver::Value;

    use super::*;
    use crate::{Note, Standings};

    #[test]
    fn a_judgement_that_is_not_proven_is_not_counted() {
        let game = Game::new(&Variant::classic());
        let moves: Vec<_> = game.moves().zip([Value::Loss(2), Value::Draw]).collect();
        let (mut review, mut blunder) =
            (Review::default(), Judgement::among(&moves, moves[0].0).unwrap());
        review.count(1, Side::O, &blunder);
        blunder.proven = false;
        review.count(2, Side::X, &blunder);
        assert_eq!(review.accuracy.map(|it| (it.blunders, it.unproven)), [(0, 1), (1, 0)]);
        assert_eq!((review.blunders.len(), review.first_losing_ply()), (1, Some(2)));
        let mut standings = Standings::default();
        standings.add(&Record::new(["Ada".into(), "Bo".into()], game), Some(&review));
        let note =
            "The accuracy leaves out 1 move whose value under the repetition rule was not proven.";
        assert!(standings.ranking().notes.contains(&Note::Other(note.to_owned())));
    }
}
