//! What a report keeps of one player's games.

use std::collections::{HashMap, HashSet};

use ponghauki_formats::phrase::Voice;
use ponghauki_formats::record::Record;
use ponghauki_rules::{Move, Position, Side};
use ponghauki_solver::Judgement;
use ponghauki_standings::{Review, Submitted};

/// Once this many different mistakes are known, only they are counted further.
pub const MOST_MISTAKES: usize = 4096;
/// The different lost games that are kept.
const MOST_LOSSES: usize = 24;
/// Of a longer game, only the end is kept.
const MOST_PLIES: usize = 400;

/// Where a game is found: its run and rules by their place in the report, and its number.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub run: usize,
    pub number: u64,
    pub variant: usize,
}

#[derive(Debug, Default)]
pub struct Dossier {
    /// By the rules, the position on ply 0 and the move.
    pub mistakes: HashMap<(usize, Position, Move), Mistake>,
    pub losses: Vec<Loss>,
    /// The lost games, kept or not, in which the player made a move.
    pub played_losses: u64,
    /// The games for which there was no table.
    pub unjudged: u64,
    /// The work behind each of its papers and runs.
    pub submitted: Vec<Submitted>,
}

/// A blunder, as it was first made.
#[derive(Debug)]
pub struct Mistake {
    pub source: Source,
    pub step: Step,
    pub times: u64,
}

/// A move of a game.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub before: Position,
    pub played: Move,
    /// Only if the move is proven to be a blunder, and was its player's own choice.
    pub blunder: Option<Judgement>,
}

/// A lost game, as it was first played.
#[derive(Debug)]
pub struct Loss {
    pub source: Source,
    pub side: Side,
    pub opponent: String,
    pub steps: Vec<Step>,
    /// The moves before `steps`.
    pub skipped: usize,
    pub end: Position,
    pub ending: String,
    pub detail: String,
    pub times: u64,
}

impl Dossier {
    /// The different pieces of work that its results come from.
    pub fn submissions(&self) -> Vec<&Submitted> {
        let mut seen = HashSet::new();
        self.submitted.iter().filter(|it| seen.insert(&it.sha256)).collect()
    }

    pub fn add(&mut self, source: Source, side: Side, record: &Record, review: Option<&Review>) {
        let (game, plies) = (&record.game, record.game.played().len());
        let step = |ply: usize| {
            let blunder = review.and_then(|it| it.blunder(ply));
            Step { before: game.positions()[ply], played: game.played()[ply], blunder }
        };
        let own = || (record.book_plies..plies).map(step).filter(|it| it.before.turn() == side);
        self.unjudged += u64::from(review.is_none());
        for step in own().filter(|step| step.blunder.is_some()) {
            let key = (source.variant, step.before.with_plies(0), step.played);
            if self.mistakes.len() < MOST_MISTAKES || self.mistakes.contains_key(&key) {
                self.mistakes.entry(key).or_insert(Mistake { source, step, times: 0 }).times += 1;
            }
        }

        // A bot that never started has nothing to step through.
        let has_played =
            own().next().is_some() || game.outcome().is_some() || record.reason == "illegal-move";
        if record.result.winner() != Some(!side) || !has_played {
            return;
        }
        self.played_losses += 1;
        let (skipped, ending) = (plies.saturating_sub(MOST_PLIES), Voice::Page.ending(record));
        let opponent = &record.players[!side];
        let is_same = |loss: &&mut Loss| {
            (loss.source.variant, loss.end, &loss.ending, &loss.opponent)
                == (source.variant, game.position(), &ending, opponent)
                && loss.steps.iter().map(|step| &step.played).eq(&game.played()[skipped..])
        };
        if let Some(loss) = self.losses.iter_mut().find(is_same) {
            loss.times += 1;
            return;
        }
        if self.make_room(opponent) {
            self.losses.push(Loss {
                source,
                side,
                opponent: opponent.clone(),
                steps: (skipped..plies).map(step).collect(),
                skipped,
                end: game.position(),
                ending,
                detail: record.detail.clone(),
                times: 1,
            });
        }
    }

    /// Returns whether a loss to `opponent` is to be kept. It displaces one to an opponent that has
    /// more than its share, so that the first pairing of a schedule does not fill the page.
    fn make_room(&mut self, opponent: &str) -> bool {
        if self.losses.len() < MOST_LOSSES {
            return true;
        }
        let share = |name: &str| self.losses.iter().filter(|loss| loss.opponent == name).count();
        let shares = self.losses.iter().map(|loss| share(&loss.opponent)).enumerate();
        let largest = shares.max_by_key(|it| it.1).filter(|it| it.1 > share(opponent) + 1);
        largest.map(|(place, _)| self.losses.remove(place)).is_some()
    }
}
