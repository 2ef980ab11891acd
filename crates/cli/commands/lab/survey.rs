//! `survey`: many boards solved and ranked.

mod report;

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ponghauki_formats::text;
use ponghauki_lab::{Board, Finding, Measure, Selection, Survey};
use ponghauki_rules::Edit;

use super::selection::SelectionFlags;
use crate::flags::Common;
use report::Report;

const NO_BOARDS: &str = "there are no boards; add --points N, or give some in graph6, one a line";

/// Solve every connected board of some sizes, or any boards in graph6, and rank them
#[derive(clap::Args)]
#[command(after_help = "\
--where and --sort know points, edges, stones, x_stones, o_stones, reachable (or total), win, loss,
draw, longest_win (0 for none), traps and, under --place, start.
The rule flags are those that name no point and end no long game, such as --misere, --capture and --place.

Examples:
  ponghauki survey --points 5 --stones 2
  ponghauki survey --points 6-7 --stones 2-3 --where 'draw > 0' --sort longest-win,edges:asc --top 3 --show
  geng -c -d2 8 | ponghauki survey --stones 3 --sort traps --top 10 --out boards")]
pub struct Args {
    /// Boards in graph6, one a line [default: standard input]
    #[arg(conflicts_with = "points")]
    file: Option<PathBuf>,

    /// Take every connected board of N points, up to isomorphism; N is 1 to 9, or a range such as 6-7
    #[arg(long, value_name = "N", value_parser = range)]
    points: Option<RangeInclusive<usize>>,

    /// The stones of each side, or a range such as 2-3
    #[arg(long, value_name = "K", value_parser = range)]
    stones: RangeInclusive<usize>,

    /// Give o these stones instead, or each of a range
    #[arg(long, value_name = "K", value_parser = range)]
    o_stones: Option<RangeInclusive<usize>>,

    /// Also count the drawn positions that offer a losing move
    #[arg(long)]
    traps: bool,

    /// Draw the listed boards, each with a fair start
    #[arg(long)]
    show: bool,

    #[command(flatten)]
    selection: SelectionFlags,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        let selection = self.selection.apply_to(Selection::of_boards(), common)?;
        let survey = self.survey(common, &selection)?;
        let findings = self.solve(common, &survey)?;
        ensure!(!findings.is_empty(), NO_BOARDS);
        let mut report = Report::over(&findings);
        let selected = Finding::select(findings, &selection).context("--where")?;
        report.totals.matching = self.selection.condition.as_ref().map(|_| selected.matching);
        report.boards = selected.listed;

        let to_set_up = report.boards.iter().filter(|_| self.show || self.selection.out.is_some());
        let set_up =
            |finding| common.with_solver("Setting up", |options| survey.game_of(finding, options));
        let games = to_set_up.map(set_up).collect::<Result<Vec<_>, _>>()?;
        self.selection.save(&games)?;
        let drawn = if self.show { &games[..] } else { &[] };
        Ok(common.print(|| &report, |out| report.describe(out, drawn))?)
    }

    fn survey(&self, common: &Common, selection: &Selection) -> Result<Survey> {
        const OWN_BOARDS: &str = "a survey solves endless play on boards of its own; leave out";
        ensure!(common.rules.variant.is_none(), "{OWN_BOARDS} --variant");
        let edits = common.rules.edits();
        ensure!(
            edits.contains(&Edit::Place) || !selection.reads(Measure::Start),
            "a board has a start only if its stones are placed; add --place"
        );
        let mut survey = Survey::new(self.stones.clone(), self.o_stones.clone());
        for edit in &edits {
            if let Some(other) = edits.iter().find(|other| edit.contradicts(other)) {
                bail!("{edit} and {other} cannot both hold; keep one of the two flags");
            }
            survey = survey.edit(edit).with_context(|| format!("{OWN_BOARDS} {edit}"))?;
        }
        survey.traps = self.traps || selection.reads(Measure::Traps);
        Ok(survey)
    }

    fn solve(&self, common: &Common, survey: &Survey) -> Result<Vec<Finding>> {
        common.with_solver("Solving", |options| match (&self.points, &self.file) {
            (Some(points), _) => {
                let (least, most) = (*points.start(), *points.end());
                ensure!(
                    least > 0 && most <= Board::MOST_GENERATED,
                    "--points takes 1 to {}; give larger boards as graph6, such as from geng",
                    Board::MOST_GENERATED
                );
                let sizes = survey.fewest_points().clamp(least, most)..=most;
                Ok(survey.solve(sizes.filter_map(Board::all_connected).flatten(), options)?)
            }
            (None, Some(path)) if path != Path::new("-") => {
                let findings = survey.solve_graph6(text::open(path)?, options);
                findings.with_context(|| path.display().to_string())
            }
            _ => {
                let stdin = io::stdin().lock();
                ensure!(!stdin.is_terminal(), NO_BOARDS);
                survey.solve_graph6(text::decode(stdin), options).context("standard input")
            }
        })
    }
}

/// Reads `6`, `6-7` or `6..7`, both ends included.
fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) =
        ["..=", "..", "-"].iter().find_map(|dash| text.split_once(dash)).unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("write a number, or the least and the most with a dash between, such as 2-3"),
    }
}
