//! `survey`: many boards solved and ranked.

mod report;
mod values;

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ponghauki_formats::{Fault, text, variant};
use ponghauki_lab::{Board, Edit, Finding, Measure, Selection, Survey};
use ponghauki_rules::Variant;

use crate::flags::Common;
use crate::output;
use report::Report;
use values::SortKey;

const NO_BOARDS: &str = "there are no boards; add --points N, or give some in graph6, one a line";

/// Solve every connected board of some sizes, or any boards in graph6, and rank them
#[derive(clap::Args)]
#[command(after_help = "\
--where and --sort know points, edges, stones, x_stones, o_stones, total, win, loss, draw,
longest_win (0 for none), traps and, under --place, start.
The rule flags are --misere, --may-pass, --blocked, --jump, --capture, --fewest and --place.

Examples:
  ponghauki survey --points 5 --stones 2
  ponghauki survey --points 6-7 --stones 2-3 --where 'draw > 0' --sort longest-win,edges:asc --top 3 --show
  geng -c -d2 8 | ponghauki survey --stones 3 --sort traps --top 10 --out boards")]
pub struct Args {
    /// Boards in graph6, one a line [default: standard input]
    #[arg(conflicts_with = "points")]
    file: Option<PathBuf>,

    /// Take every connected board of N points, up to isomorphism; N is 1 to 9, or a range such as 6-7
    #[arg(long, value_name = "N", value_parser = values::range)]
    points: Option<RangeInclusive<usize>>,

    /// The stones of each side, or a range such as 2-3
    #[arg(long, value_name = "K", value_parser = values::range)]
    stones: RangeInclusive<usize>,

    /// Give o these stones instead, or each of a range
    #[arg(long, value_name = "K", value_parser = values::range)]
    o_stones: Option<RangeInclusive<usize>>,

    /// List only the boards of which this is true, such as 'draw / total > 0.5 && traps > 0'
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    condition: Option<String>,

    /// Put the highest first, or with KEY:asc the lowest; further keys break ties [default: the order of the input]
    #[arg(long, value_name = "KEY,…", value_delimiter = ',', value_parser = values::sort_key)]
    sort: Vec<SortKey>,

    /// Turn the direction of every key
    #[arg(long, requires = "sort")]
    reverse: bool,

    /// List only the first N boards
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// Also count the drawn positions that offer a losing move
    #[arg(long)]
    traps: bool,

    /// Draw the listed boards, each with a fair start
    #[arg(long)]
    show: bool,

    /// Save the listed boards in this new or empty folder, as variant files 1.json, 2.json…
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        let selection = self.selection()?;
        let survey = self.survey(common, &selection)?;
        if let Some(folder) = &self.out {
            let is_taken = fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some());
            ensure!(!is_taken, "{} holds files already; name a new folder", folder.display());
        }
        let findings = self.solve(common, &survey)?;
        ensure!(!findings.is_empty(), NO_BOARDS);
        let mut report = Report::over(&findings);
        report.boards = selection.apply(findings).context("--where")?;
        report.totals.matching = self.condition.as_ref().map(|_| report.boards.len());
        report.boards.truncate(self.top.unwrap_or(usize::MAX));

        let to_set_up = report.boards.iter().filter(|_| self.show || self.out.is_some());
        let set_up =
            |finding| common.with_solver("Setting up", |options| survey.game_of(finding, options));
        let games = to_set_up.map(set_up).collect::<Result<Vec<_>, _>>()?;
        if let Some(folder) = &self.out {
            save(&games, folder)?;
        }
        if common.json {
            return Ok(output::print_json(&report)?);
        }
        Ok(output::print(|out| report.describe(out, if self.show { &games } else { &[] }))?)
    }

    fn selection(&self) -> Result<Selection> {
        let kept =
            self.condition.as_deref().map(Selection::matching).transpose().context("--where")?;
        Ok(self.sort.iter().fold(kept.unwrap_or_default(), |selection, key| {
            match key.is_ascending == self.reverse {
                true => selection.then_highest(key.measure),
                false => selection.then_lowest(key.measure),
            }
        }))
    }

    fn survey(&self, common: &Common, selection: &Selection) -> Result<Survey> {
        let edits = common.rules.edits();
        let has = |edit| edits.contains(&edit);
        ensure!(
            has(Edit::Place) || !selection.reads(Measure::Start),
            "a board has a start only if its stones are placed; add --place"
        );
        ensure!(
            !has(Edit::Jump) || !has(Edit::Capture),
            "--jump and --capture cannot both hold; keep one of the two flags"
        );
        let plain = Survey::new(0).stones(self.stones.clone(), self.o_stones.clone());
        let edited =
            edits.iter().try_fold(plain, Survey::edit).filter(|_| common.rules.variant.is_none());
        let survey = edited.context(
            "a survey solves endless play on boards of its own; keep no rule flag but --misere, \
             --may-pass, --blocked, --jump, --capture, --fewest and --place",
        )?;
        Ok(survey.traps(self.traps || selection.reads(Measure::Traps)))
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

fn save(games: &[Variant], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|why| Fault::from(why).in_file(folder))?;
    for (number, game) in (1..).zip(games) {
        let path = folder.join(format!("{number}.json"));
        File::create_new(&path)
            .and_then(|mut file| file.write_all(variant::to_file(game).as_bytes()))
            .map_err(|why| Fault::from(why).in_file(&path))?;
    }
    Ok(())
}
