//! Solving many boards, to find those that make a good game.

mod board;
mod connected;
mod error;
mod rules;
mod start;

use std::io::BufRead;

use ponghauki_formats::{Fault, layout};
use ponghauki_rules::{Position, Variant};
use ponghauki_solver::{Counts, PositionIndex, SolveError, SolveOptions, Table, Value};
use rustc_hash::FxHashMap;

use crate::batch::{answer_each, is_small};
use crate::error::LabError;
use crate::measure::{Measure, result_of};
use crate::reached::{Reached, is_trap};
use crate::scan::{full_boards, scan};
use crate::selection::{Selected, Selection};
pub use board::Board;
pub use error::SurveyError;
pub use rules::Survey;

/// What the survey holds for each board besides its points, with spare capacity.
const BYTES_PER_BOARD: usize = 256;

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

impl Finding {
    /// The findings that `selection` keeps, in its order.
    ///
    /// # Errors
    /// If it reads a figure that they lack, or its condition cannot be computed for one.
    pub fn select(findings: Vec<Self>, selection: &Selection) -> Result<Selected<Self>, LabError> {
        selection.apply(findings, true, &SolveOptions::default(), |it, (): &mut (), measure, _| {
            let figure = match measure {
                Measure::Points => Some(it.board.points() as u64),
                Measure::Edges => Some(it.board.edges().count() as u64),
                Measure::Stones(side) => Some(it.stones[side] as u64),
                Measure::Traps => it.traps,
                Measure::Start => it.start.map(result_of),
                _ => measure.among(it.reachable),
            };
            figure.ok_or_else(|| LabError::Unmeasured {
                figure: measure.name(),
                rules: it.board.to_string(),
            })
        })
    }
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

    /// A game to play with the board and stones of `finding`, laid out with few crossings.
    /// Threefold repetition is a draw.
    ///
    /// Unless the stones are placed, it starts from a drawn position if there is one, and otherwise
    /// from one that takes longest to decide. Of those it takes one from which play reaches the most.
    ///
    /// # Errors
    /// As [`Survey::solve`].
    pub fn game_of(
        &self,
        finding: &Finding,
        options: &SolveOptions,
    ) -> Result<Variant, SurveyError> {
        let mut rules = self.rules_on(&finding.board, finding.stones).map_err(Fault::new)?;
        if !self.place {
            let start =
                start::fairest(&rules, options).map_err(|why| SurveyError::of(None, why))?;
            let started = rules.with_start(&rules.position_text(start).to_string());
            rules = started.expect("the position is one of these rules");
        }
        Ok(layout::rearrange(&rules).with_repetitions(3))
    }

    fn solve_lines(
        &self,
        boards: impl Iterator<Item = Result<(Option<usize>, Board), Fault>>,
        options: &SolveOptions,
    ) -> Result<Vec<Finding>, SurveyError> {
        let (mut jobs, mut bytes, mut sizes) = (Vec::new(), 0, FxHashMap::default());
        for read in boards {
            let (line, board) = read?;
            let misfit = |why| SurveyError::misfit(line, why);
            let too_large = |why| SurveyError::of(line, why);
            for stones in self.stones_on(&board).map_err(misfit)? {
                // The positions do not depend on the edges.
                let (size, is_small) = match sizes.get(&(board.points(), stones)) {
                    Some(&known) => known,
                    None => {
                        let rules = self.rules_on(&board, stones).map_err(misfit)?;
                        let size = PositionIndex::count(&rules);
                        options.afford(size, Table::memory_needed(&rules)).map_err(too_large)?;
                        *sizes.entry((board.points(), stones)).or_insert((size, is_small(&rules)))
                    }
                };
                bytes += (BYTES_PER_BOARD + 2 * size_of_val(&board.neighbours[..])) as u128;
                options.afford(jobs.len() as u128 * size, bytes).map_err(too_large)?;
                jobs.push(Job { line, board: board.clone(), stones, is_small });
            }
        }
        let solve = |(): &mut (), job: &Job, options: &SolveOptions| {
            let rules = self.rules_on(&job.board, job.stones);
            let rules = rules.map_err(|why| SurveyError::misfit(job.line, why))?;
            self.finding(job, rules, options).map_err(|why| SurveyError::of(job.line, why))
        };
        answer_each(&jobs, |job| job.is_small, options, || (), solve)
    }

    fn finding(
        &self,
        job: &Job,
        rules: Variant,
        options: &SolveOptions,
    ) -> Result<Finding, SolveError> {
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
        let (board, stones, traps) = (job.board.clone(), job.stones, self.traps.then_some(traps));
        Ok(Finding { board, stones, positions, reachable, traps, start })
    }
}

struct Job {
    line: Option<usize>,
    board: Board,
    stones: [usize; 2],
    is_small: bool,
}
