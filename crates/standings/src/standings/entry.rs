//! What the standings need to know of a game.

use std::hash::BuildHasher;
use std::time::Duration;

use ponghauki_formats::record::Record;
use ponghauki_rules::Side;
use rustc_hash::FxBuildHasher;

use crate::{Accuracy, Review};

/// A game without its players and its moves.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) number: Option<u64>,
    pub(super) is_swiss: bool,
    /// Of x and of o.
    pub(super) half_points: [u8; 2],
    pub(super) forfeit: Option<Box<Forfeit>>,
    pub(super) accuracy: Option<[Accuracy; 2]>,
    pub(super) times: Option<Box<[Times; 2]>>,
    /// A hash of the position in which the players took over, however the book got there.
    pub(super) opening: u64,
    /// A hash of the first position and the book moves.
    pub(super) book: u64,
    /// A hash of the players' own moves and the result.
    pub(super) course: u64,
}

/// One side's time for each move, and its milliseconds of processor time.
type Times = (Vec<Duration>, Option<u64>);

#[derive(Clone, Debug)]
pub(super) struct Forfeit {
    pub reason: String,
    /// What each side may be told: a player's page does not show another's faults.
    pub details: [String; 2],
    pub stderr: [String; 2],
    pub barred: [bool; 2],
}

impl Entry {
    /// Sums up a game, with its review if there is a table.
    pub fn new(record: &Record, review: Option<&Review>) -> Self {
        let (game, winner) = (&record.game, record.result.winner());
        let half_points = match winner {
            Some(winner) => Side::BOTH.map(|side| 2 * u8::from(side == winner)),
            None => [u8::from(!record.is_double_forfeit()); 2],
        };
        let is_forfeit = record.forfeiter().is_some() || record.is_double_forfeit();
        let (book, own) = game.played().split_at(record.book_plies.min(game.played().len()));
        let times = |side: Side| {
            let own =
                game.positions().iter().zip(&record.move_info).filter(|it| it.0.turn() == side);
            (own.filter_map(|it| it.1.time).collect(), record.processor_times[side])
        };
        let is_timed = record.move_info.iter().any(|it| it.time.is_some());
        Self {
            times: is_timed.then(|| Box::new(Side::BOTH.map(times))),
            number: record.number,
            is_swiss: record.swiss_round.is_some(),
            half_points,
            forfeit: is_forfeit.then(|| {
                let shared = || Side::BOTH.map(|_| record.detail.clone());
                let details = record.details.clone().unwrap_or_else(shared);
                let (reason, stderr) =
                    (record.reason.clone(), record.stderr.clone().unwrap_or_default());
                Box::new(Forfeit { reason, details, stderr, barred: record.barred })
            }),
            accuracy: review.map(|it| it.accuracy),
            opening: FxBuildHasher.hash_one(game.positions()[book.len()]),
            book: FxBuildHasher.hash_one((game.positions()[0], book)),
            course: FxBuildHasher.hash_one((own, half_points)),
        }
    }

    /// Whether nobody scored.
    pub(super) fn is_void(&self) -> bool {
        self.half_points == [0; 2]
    }
}
