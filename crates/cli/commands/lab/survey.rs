//! `survey`: many boards solved and ranked.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ponghauki_formats::{Fault, text, variant};
use ponghauki_formats::{counted, grouped};
use ponghauki_lab::{Board, Finding, Survey};
use ponghauki_rules::Edit;
use serde::Serialize;
use serde_json::json;

use super::or_dash;
use crate::flags::Common;
use crate::output::{self, counts_json};

const NO_BOARDS: &str = "there are no boards; add --points N, or give some in graph6, one a line";

/// Solve every connected board of some size, or any boards in graph6, and rank them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki survey --points 5 --stones 2
  ponghauki survey --points 7 --stones 3 --sort traps --top 5 --out boards
  geng -c -d2 8 | ponghauki survey --stones 3 --sort longest-win --top 10")]
pub struct Args {
    /// Boards in graph6, one a line [default: standard input]
    #[arg(conflicts_with = "points")]
    file: Option<PathBuf>,

    /// Take every connected board of N points, up to isomorphism; N is 1 to 9
    #[arg(long, value_name = "N")]
    points: Option<usize>,

    /// The stones of each side
    #[arg(long, value_name = "K")]
    stones: usize,

    /// Put the highest first; further keys break ties [default: the order of the input]
    #[arg(long, value_name = "KEY,…", value_delimiter = ',', ignore_case = true)]
    sort: Vec<Key>,

    /// Put the lowest first instead
    #[arg(long, requires = "sort")]
    reverse: bool,

    /// List only the first N boards
    #[arg(long, value_name = "N")]
    top: Option<usize>,

    /// Also count the drawn positions that offer a losing move
    #[arg(long)]
    traps: bool,

    /// Save the listed boards in this new or empty folder, as variant files 1.json, 2.json…
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Key {
    Edges,
    Win,
    Loss,
    Draw,
    LongestWin,
    Traps,
}

impl Key {
    fn of(self, Finding { board, positions, traps, .. }: &Finding) -> Option<u64> {
        match self {
            Self::Edges => Some(board.edges().count() as u64),
            Self::Win => Some(positions.win),
            Self::Loss => Some(positions.loss),
            Self::Draw => Some(positions.draw),
            Self::LongestWin => positions.longest_win.map(u64::from),
            Self::Traps => *traps,
        }
    }
}

/// Over all boards, listed or not.
#[derive(Serialize)]
struct Totals {
    boards: usize,
    all_drawn: usize,
    never_drawn: usize,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        let traps = self.traps || self.sort.contains(&Key::Traps);
        let survey = Survey::new(self.stones).misere(is_misere(common)?).traps(traps);
        if let Some(folder) = &self.out {
            let is_taken = fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some());
            ensure!(!is_taken, "{} holds files already; name a new folder", folder.display());
        }
        let mut findings = self.solve(common, &survey)?;
        ensure!(!findings.is_empty(), NO_BOARDS);
        let count = |test: fn(&&Finding) -> bool| findings.iter().filter(test).count();
        let totals = Totals {
            boards: findings.len(),
            all_drawn: count(|it| it.positions.draw == it.positions.total()),
            never_drawn: count(|it| it.positions.draw == 0),
        };
        let keys = |it: &Finding| self.sort.iter().map(|key| key.of(it)).collect::<Vec<_>>();
        match self.reverse {
            true => findings.sort_by_cached_key(keys),
            false => findings.sort_by_cached_key(|finding| Reverse(keys(finding))),
        }
        findings.truncate(self.top.unwrap_or(usize::MAX));
        if let Some(folder) = &self.out {
            save(common, &survey, &findings, folder)?;
        }
        if common.json {
            let report = Report { stones: self.stones, totals, boards: &findings };
            return Ok(output::print_json(&report)?);
        }
        Ok(output::print(|out| self.describe(out, &findings, &totals, traps))?)
    }

    fn solve(&self, common: &Common, survey: &Survey) -> Result<Vec<Finding>> {
        common.with_solver("Solving", |options| match (self.points, &self.file) {
            (Some(points), _) => {
                let boards = Board::all_connected(points).with_context(|| {
                    format!(
                        "--points takes 1 to {}; give larger boards as graph6, such as from geng",
                        Board::MOST_GENERATED
                    )
                })?;
                Ok(survey.solve(boards, options)?)
            }
            (None, Some(path)) if path != Path::new("-") => {
                let findings = survey.solve_graph6(text::open(path)?, options);
                findings.with_context(|| path.display().to_string())
            }
            _ => {
                let stdin = io::stdin().lock();
                ensure!(!stdin.is_terminal(), NO_BOARDS);
                survey.solve_graph6(text::decode(stdin)?, options).context("standard input")
            }
        })
    }

    fn describe(
        &self,
        out: &mut dyn Write,
        findings: &[Finding],
        totals: &Totals,
        traps: bool,
    ) -> io::Result<()> {
        let heads = ["Board (graph6)", "Edges", "Won", "Lost", "Drawn", "Longest win", "Traps"];
        let mut rows = vec![heads[..6 + usize::from(traps)].iter().map(|&it| it.into()).collect()];
        rows.extend(findings.iter().map(|finding| -> Vec<String> {
            let keys = [Key::Edges, Key::Win, Key::Loss, Key::Draw, Key::LongestWin];
            let figures = keys.into_iter().chain(traps.then_some(Key::Traps));
            let figures = figures.map(|key| or_dash(key.of(finding).map(grouped)));
            [finding.board.to_string()].into_iter().chain(figures).collect()
        }));
        let [all, never] = [totals.all_drawn, totals.never_drawn].map(|it| grouped(it as u64));
        let [boards, stones] = [(totals.boards, "board"), (self.stones, "stone")]
            .map(|(count, noun)| counted(count as u64, noun));
        writeln!(out, "{}", output::columns(&rows, 1))?;
        writeln!(out, "{boards} with {stones} a side: {all} all drawn, {never} with no draw.")
    }
}

/// A survey makes its own boards and has no start, so it takes no other rule flag.
fn is_misere(common: &Common) -> Result<bool> {
    let edits = common.rules.edits();
    ensure!(
        common.rules.variant.is_none() && edits.iter().all(|edit| *edit == Edit::Misere),
        "a survey solves endless play on boards of its own; keep no rule flag but --misere"
    );
    Ok(!edits.is_empty())
}

fn save(common: &Common, survey: &Survey, findings: &[Finding], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|why| Fault::from(why).in_file(folder))?;
    for (number, finding) in (1..).zip(findings) {
        let game =
            common.with_solver("Saving", |options| survey.game_on(&finding.board, options))?;
        let path = folder.join(format!("{number}.json"));
        File::create_new(&path)
            .and_then(|mut file| file.write_all(variant::to_file(&game).as_bytes()))
            .map_err(|why| Fault::from(why).in_file(&path))?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Report<'a> {
    stones: usize,
    totals: Totals,
    #[serde(serialize_with = "one_at_a_time")]
    boards: &'a [Finding],
}

/// A tree of all boards' JSON would take many times the memory of the survey.
fn one_at_a_time<S: serde::Serializer>(findings: &[Finding], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(findings.iter().map(|Finding { board, positions, traps, .. }| {
        json!({
            "graph6": board.to_string(),
            "points": board.points(),
            "edges": board.edges().count(),
            "positions": counts_json(*positions),
            "longest_win": positions.longest_win,
            "traps": traps,
        })
    }))
}
