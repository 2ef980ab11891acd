//! The rules that a survey plays on each board.

use std::ops::RangeInclusive;

use ponghauki_formats::geometry::plane::pairs;
use ponghauki_rules::{Edit, Side, Switch, Variant};

use super::board::Board;

/// The rules under which boards are solved. Unless they are edited, the stones slide and a side that
/// cannot move loses.
///
/// ```
/// use ponghauki_lab::{Board, Survey};
/// use ponghauki_solver::SolveOptions;
///
/// let boards = Board::all_connected(5).unwrap();
/// let findings = Survey::new(2..=2, None).solve(boards, &SolveOptions::default())?;
/// assert_eq!(findings.iter().filter(|finding| finding.positions.draw == 0).count(), 9);
/// # Ok::<(), ponghauki_lab::SurveyError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Survey {
    stones: RangeInclusive<usize>,
    o_stones: Option<RangeInclusive<usize>>,
    settings: Vec<(Switch, Option<Side>, u32)>,
    pub(super) place: bool,
    /// Whether to count [`Finding::traps`](super::Finding::traps), which takes longer than solving.
    pub traps: bool,
}

impl Survey {
    /// Solves each board with each of these numbers of stones that fits on it. With `o_stones`, the
    /// first are x's alone, and each is tried against each of o's.
    pub fn new(stones: RangeInclusive<usize>, o_stones: Option<RangeInclusive<usize>>) -> Self {
        Self { stones, o_stones, settings: Vec::new(), place: false, traps: false }
    }

    /// Changes a rule of play. `None` if the edit needs a board, a start or a game's history.
    ///
    /// A bare board has no straight lines, so a stone jumps between any two points that have exactly
    /// one neighbour in common and no edge.
    pub fn edit(mut self, edit: &Edit) -> Option<Self> {
        match edit.setting() {
            Some((Switch::Hand | Switch::MaxPlies | Switch::Repetitions, ..)) => return None,
            Some(setting) => self.settings.push(setting),
            None if *edit == Edit::Place => self.place = true,
            None => return None,
        }
        Some(self)
    }

    /// The fewest points on which some of its stones fit.
    pub fn fewest_points(&self) -> usize {
        self.fewest_stones().into_iter().fold(0, usize::saturating_add)
    }

    fn fewest_stones(&self) -> [usize; 2] {
        [&self.stones, self.o_stones.as_ref().unwrap_or(&self.stones)].map(|range| *range.start())
    }

    /// The stones of x and o that fit on a board; never none.
    pub(super) fn stones_on(&self, board: &Board) -> Result<Vec<[usize; 2]>, String> {
        let points = board.points();
        let each = |range: &RangeInclusive<usize>| *range.start()..=points.min(*range.end());
        let against = |x| self.o_stones.as_ref().map_or(x..=x, each).map(move |o| [x, o]);
        let fitting: Vec<_> =
            each(&self.stones).flat_map(against).filter(|[x, o]| x + o <= points).collect();
        if fitting.is_empty() {
            let [x, o] = self.fewest_stones();
            return Err(format!(
                "{x} and {o} stones do not fit on {points} points; use fewer stones"
            ));
        }
        Ok(fitting)
    }

    pub(super) fn rules_on(&self, board: &Board, stones: [usize; 2]) -> Result<Variant, String> {
        let mut draft = board.to_draft();
        self.settings.iter().for_each(|&(switch, side, value)| switch.set(&mut draft, side, value));
        let name = |point: usize| draft.points[point].name.clone();
        if self.place {
            draft.hand = stones;
        } else {
            draft.start = Side::BOTH.map(|side| {
                (0..stones[side]).map(|it| name(side.index() * stones[0] + it)).collect()
            });
        }
        if draft.jumping != [None; 2] {
            let jump = |[a, b]: [usize; 2]| {
                let between = board.neighbours[a] & board.neighbours[b];
                let is_jump = between.is_power_of_two() && board.neighbours[a] >> b & 1 == 0;
                is_jump.then(|| [a, between.trailing_zeros() as usize, b].map(name))
            };
            draft.jumps = pairs(board.points()).filter_map(jump).collect();
        }
        draft.build().map_err(|why| format!("these rules do not fit the board: {why}"))
    }
}
