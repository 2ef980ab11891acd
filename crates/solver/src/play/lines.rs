//! Scores and expected play to show beside a choice.

use std::cmp::Reverse;

use ponghauki_rules::Game;

use crate::{Choice, Limits, Line, Player, Score, Source, TableError};

/// The longest line that is taken from a table.
const LONGEST: usize = 64;
/// Some milliseconds, for a line that is only shown.
const STEPS_FOR_SHOW: u64 = 50_000;

impl Player {
    /// The lines to show for a `choice` that it has just made under `limits`; never none.
    ///
    /// One line is that of the chosen move. For more, set [`Limits::multi_pv`]: the best come
    /// first, and the chosen move first among its equals. A move that was made by chance is scored
    /// by the table, or else by a search of one ply.
    ///
    /// # Errors
    /// As [`Player::choose`].
    pub fn lines(
        &mut self,
        game: &Game,
        limits: &Limits,
        choice: &Choice,
    ) -> Result<Vec<Line>, TableError> {
        let (chosen, wanted) = (choice.chosen, limits.multi_pv.max(1));
        let is_shown = |next| if wanted == 1 { next == chosen } else { limits.allows(next) };
        let report = match (&choice.source, &mut self.judge) {
            (Source::Search(report), _) => Some(report.clone()),
            (_, Some(judge)) => {
                judge.set_budget(self.budget.with_work(STEPS_FOR_SHOW));
                let mut moves = Vec::new();
                let proven = judge.moves(game, &mut moves)?;
                moves.retain(|&(next, _)| is_shown(next));
                moves.sort_by_key(|&(next, value)| (Reverse(value), next != chosen));
                let line = |(next, value)| {
                    let moves = judge.best_line(game, next, LONGEST)?;
                    Ok(Line { score: Score::of_table(value, proven), moves })
                };
                return moves.into_iter().take(wanted).map(line).collect();
            }
            (_, None) => {
                let only_moves = game.moves().filter(|&next| is_shown(next)).collect();
                let glance = Limits { only_moves, multi_pv: wanted, ..Limits::to_depth(1) };
                self.search.run(game, &glance, &mut ()).map(Into::into)
            }
        };
        let Some(report) = report else { return Ok(Vec::new()) };
        let mut lines = report.lines.clone();
        if report.best_moves.contains(&chosen) {
            let own =
                lines.iter().position(|line| line.moves[0] == chosen).map(|at| lines.remove(at));
            lines.insert(0, own.unwrap_or(Line { score: report.score(), moves: vec![chosen] }));
            lines.truncate(wanted);
        }
        Ok(lines)
    }
}
