//! Solving many boards, to find those that make a good game.

mod board;
mod connected;
mod rules;
mod selection;
mod start;

use std::io::BufRead;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ponghauki_formats::{Fault, layout};
use ponghauki_rules::{Position, Variant};
use ponghauki_solver::{Counts, PositionIndex, SolveError, SolveOptions, Stopped, Table, Value};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::reached::{Reached, is_trap};
use crate::scan::{full_boards, scan};
pub use board::Board;
pub use rules::Survey;
pub use selection::{Measure, Selection};

/// A board of so few positions is solved by one thread, beside others. Larger ones take turns, so
/// that each has all the threads and the whole memory budget.
const SMALL_BOARD: u128 = 1 << 20;

/// What the survey holds for each board besides its points, with spare capacity.
const BYTES_PER_BOARD: usize = 256;

/// Why a survey has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SurveyError {
    /// A line is no board.
    #[error(transparent)]
    Input(#[from] Fault),
    /// The stones do not fit on a board.
    #[error("{}{stones} stones a side do not fit on {points} points; use fewer stones", at(*line))]
    TooManyStones {
        /// The line of the board, if it was read.
        line: Option<usize>,
        /// The stones of each side.
        stones: usize,
        /// The points of the board.
        points: usize,
    },
    /// A board, or the list of all of them, is too large.
    #[error("{}too much to survey", at(*line))]
    TooLarge {
        /// The line of the board, if it was read.
        line: Option<usize>,
        /// What it would need.
        source: SolveError,
    },
    /// The stones of unequal sides do not fit on a board.
    #[error("{}{} and {} stones do not fit on {points} points; use fewer stones", at(*line), stones[0], stones[1])]
    TooManyUnequalStones {
        /// The line of the board, if it was read.
        line: Option<usize>,
        /// The stones of x and o.
        stones: [usize; 2],
        /// The points of the board.
        points: usize,
    },
    /// The budget has ended the work.
    #[error(transparent)]
    Stopped(Stopped),
}

impl SurveyError {
    fn of(line: Option<usize>, source: SolveError) -> Self {
        match source {
            SolveError::Stopped(why) => Self::Stopped(why),
            source => Self::TooLarge { line, source },
        }
    }
}

fn at(line: Option<usize>) -> String {
    line.map_or(String::new(), |line| format!("line {line}: "))
}

/// A solved board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The board.
    pub board: Board,
    /// The stones of x and o.
    pub stones: [usize; 2],
    /// The values of its positions with all stones on the board.
    pub positions: Counts,
    /// The values of those that play can reach: from the empty board if the stones are placed, and
    /// otherwise from any arrangement of all stones.
    pub reachable: Counts,
    /// The drawn ones among those that offer a losing move, if they were counted.
    pub traps: Option<u64>,
    /// The value of the empty board, if the stones are placed.
    pub start: Option<Value>,
}

impl Survey {
    /// Solves `boards` on the current rayon pool. The findings keep their order.
    ///
    /// # Errors
    /// If the stones do not fit on a board, or the memory budget is too small for one.
    pub fn solve(
        &self,
        boards: impl IntoIterator<Item = Board>,
        options: &SolveOptions,
    ) -> Result<Vec<Finding>, SurveyError> {
        self.solve_lines(boards.into_iter().map(|board| Ok((None, board))), options)
    }

    /// As [`Survey::solve`], for a graph6 stream. All of it is checked before any is solved.
    ///
    /// # Errors
    /// Also if a line is no board. Every error names its line.
    pub fn solve_graph6(
        &self,
        source: impl BufRead,
        options: &SolveOptions,
    ) -> Result<Vec<Finding>, SurveyError> {
        let boards = Board::read_all(source).map(|read| read.map(|(line, it)| (Some(line), it)));
        self.solve_lines(boards, options)
    }

    /// A game to play on `board` with the fewest stones of this survey, laid out with few crossings.
    /// Threefold repetition is a draw.
    ///
    /// Unless the stones are placed, it starts from a drawn position if there is one, and otherwise
    /// from one that takes longest to decide. Of those it takes one from which play reaches the most.
    ///
    /// # Errors
    /// As [`Survey::solve`].
    pub fn game_on(&self, board: &Board, options: &SolveOptions) -> Result<Variant, SurveyError> {
        let mut rules = self.rules_on(board, self.stones_on(board, None)?[0]);
        if !self.place {
            let start =
                start::fairest(&rules, options).map_err(|why| SurveyError::of(None, why))?;
            let started = rules.with_start(&rules.position_text(start).to_string());
            rules = started.expect("the position is one of these rules");
        }
        Ok(layout::rearrange(&rules).with_repetitions(3))
    }

    /// As [`Survey::game_on`], with the board and the stones of `finding`.
    ///
    /// # Errors
    /// As [`Survey::solve`].
    pub fn game_of(
        &self,
        finding: &Finding,
        options: &SolveOptions,
    ) -> Result<Variant, SurveyError> {
        let [x, o] = finding.stones;
        self.stones(x..=x, Some(o..=o)).game_on(&finding.board, options)
    }

    fn solve_lines(
        &self,
        boards: impl Iterator<Item = Result<(Option<usize>, Board), Fault>>,
        options: &SolveOptions,
    ) -> Result<Vec<Finding>, SurveyError> {
        let (mut jobs, mut bytes, mut sizes) = (Vec::new(), 0, FxHashMap::default());
        for read in boards {
            let (line, board) = read?;
            for stones in self.stones_on(&board, line)? {
                // The positions do not depend on the edges.
                let count = || PositionIndex::count(&self.rules_on(&board, stones));
                let size = *sizes.entry((board.points(), stones)).or_insert_with(count);
                let too_large = |why| SurveyError::of(line, why);
                if size > SMALL_BOARD {
                    let needed = Table::memory_needed(&self.rules_on(&board, stones));
                    options.afford(size, needed).map_err(too_large)?;
                }
                bytes += (BYTES_PER_BOARD + 2 * size_of_val(&board.neighbours[..])) as u128;
                options.afford(jobs.len() as u128 * size, bytes).map_err(too_large)?;
                jobs.push(Job {
                    line,
                    board: board.clone(),
                    stones,
                    is_small: size <= SMALL_BOARD,
                });
            }
        }

        let (done, quiet) = (AtomicU64::new(0), options.progress(&|_| ()));
        let solve = |job: &Job| {
            let finding = self.finding(job, &quiet);
            options.report(done.fetch_add(1, Relaxed) + 1, jobs.len() as u64);
            finding.map_err(|why| SurveyError::of(job.line, why))
        };
        let mut findings = Vec::with_capacity(jobs.len());
        for run in jobs.chunk_by(|a, b| a.is_small && b.is_small) {
            findings.append(&mut run.par_iter().map(solve).collect::<Result<_, _>>()?);
        }
        Ok(findings)
    }

    fn finding(&self, job: &Job, options: &SolveOptions) -> Result<Finding, SolveError> {
        let rules = self.rules_on(&job.board, job.stones);
        let table = Table::solve_with(&rules, options)?;
        let reached = if self.place {
            Some(Reached::new(&table, options)?)
        } else {
            let from_any = || Reached::from_roots(&rules, full_boards(&rules), options);
            rules.has_captures().then(from_any).transpose()?
        };
        let positions = table.counts();
        let reachable = reached.as_ref().map_or(Ok(positions), |it| it.counts(&table, options))?;
        let mut traps = 0;
        match &reached {
            _ if !self.traps || reachable.draw == 0 || reachable.win == 0 => {}
            Some(reached) => traps = reached.traps(&table, options)?,
            None => {
                // Where the sides are alike, each position with x to move stands for two.
                let weights = if rules.sides_are_alike() { [2, 0] } else { [1, 1] };
                let look = |position: Position| {
                    let weight = weights[position.turn()];
                    Ok((weight > 0 && is_trap(&table, position)?).then_some(weight))
                };
                scan(&rules, options, look, |count| traps += count)?;
            }
        }
        let start = self.place.then(|| table.value(rules.start())).transpose()?;
        let (board, stones) = (job.board.clone(), job.stones);
        Ok(Finding {
            board,
            stones,
            positions,
            reachable,
            traps: self.traps.then_some(traps),
            start,
        })
    }
}

struct Job {
    line: Option<usize>,
    board: Board,
    stones: [usize; 2],
    is_small: bool,
}
