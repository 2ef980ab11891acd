//! `report`: runs and exams as a folder of pages and a spreadsheet.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ponghauki_arena::Runs;
use ponghauki_formats::counted;
use ponghauki_formats::text::printable;
use ponghauki_render::Report;
use ponghauki_standings::{EXAM_FILE, ExamPaper, ExamResults, RECORDS_FILE, Standings};
use serde::Serialize;
use serde_json::json;

use super::judging::judge_games;
use super::summary::Summary;
use crate::commands::Verdict;
use crate::flags::Common;
use crate::output;

/// Turn runs and exams into web pages and a spreadsheet
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki report round-1 --out report
  ponghauki report round-1 round-2 exam-1 --out report
  ponghauki report shard-* --out report

The folder needs no server: open its index.html. A player's page can be handed out alone.")]
pub struct Args {
    /// The folders that `match --out` and `exam --out` wrote, or their games.jsonl and exam.json
    #[arg(value_name = "RUN", required = true)]
    inputs: Vec<PathBuf>,

    /// The folder to write [default: only print the standings]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Judge by a file that `solve --out` wrote instead of solving
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    exams: Vec<serde_json::Value>,
    warnings: &'a [String],
    out: Option<String>,
    files: Vec<String>,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        self.out.as_deref().map(check_folder).transpose()?;
        let mut report = Report::default();
        self.add_exams(&mut report)?;
        let has_games =
            |path: &&PathBuf| exam_file(path).is_none() || path.join(RECORDS_FILE).exists();
        let runs = Runs::open(&self.inputs.iter().filter(has_games).cloned().collect::<Vec<_>>())?;
        runs.warnings().iter().for_each(|warning| report.add_warning(warning));
        let standings = match runs.names() {
            [] => Standings::default(),
            names => judge_games(
                &runs,
                self.table.as_deref(),
                common,
                |_| true,
                |game, review, _| {
                    report.add_game(&names[game.run], game.number, &game.record, review);
                    Ok(())
                },
            )?,
        };

        let mut files = Vec::new();
        if let Some(folder) = &self.out {
            fs::create_dir_all(folder).with_context(|| format!("--out {}", folder.display()))?;
            report.write(&standings, |name, text| {
                files.push(name.to_owned());
                output::save(&folder.join(name), |out| Ok(out.write_all(text.as_bytes())?))
            })?;
        }
        let summary = Summary::of(&standings);
        if common.json {
            let out = self.out.map(|folder| folder.display().to_string());
            let exams = report.exams().map(marks).collect();
            output::print_json(&Answer { summary, exams, warnings: runs.warnings(), out, files })?;
            return Ok(Verdict::Done);
        }
        let last = self.out.map_or(
            "For the pages and the spreadsheet, give --out DIR.".to_owned(),
            |folder| {
                let pages = counted(files.len() as u64 - 2, "player page");
                format!(
                    "Wrote {}, {} and {pages}.",
                    folder.join(Report::INDEX).display(),
                    Report::GRADEBOOK
                )
            },
        );
        output::print(|out| {
            if standings.games() > 0 {
                writeln!(out, "{}.\n", counted(standings.games(), "game"))?;
                summary.write(out)?;
                writeln!(out)?;
            }
            for (name, results) in report.exams() {
                let papers = counted(results.players.len() as u64, "paper");
                writeln!(out, "Exam {}: {papers}.", printable(name))?;
            }
            writeln!(out, "{}", printable(&last))
        })?;
        Ok(Verdict::Done)
    }

    /// Each is named as it was given.
    fn add_exams(&self, report: &mut Report) -> Result<()> {
        let mut seen = Vec::new();
        for (path, file) in self.inputs.iter().filter_map(|path| Some((path, exam_file(path)?))) {
            let (name, real) =
                (path.components().as_path().display().to_string(), file.canonicalize()?);
            ensure!(!seen.contains(&real), "{name} is given twice; name it once");
            seen.push(real);
            report.add_exam(&name, ExamResults::read(&file)?);
        }
        Ok(())
    }
}

fn marks((name, results): (&str, &ExamResults)) -> serde_json::Value {
    let mark =
        |it: &ExamPaper| json!({"name": it.name, "asked": it.asked(), "correct": it.correct()});
    json!({"name": name, "players": results.players.iter().map(mark).collect::<Vec<_>>()})
}

/// The results of an exam, if `path` is such a file or its folder.
fn exam_file(path: &Path) -> Option<PathBuf> {
    let file = if path.ends_with(EXAM_FILE) { path.to_owned() } else { path.join(EXAM_FILE) };
    file.is_file().then_some(file)
}

/// Only an earlier report's files may be replaced.
fn check_folder(folder: &Path) -> Result<()> {
    let flag = format!("--out {}", folder.display());
    ensure!(!folder.is_file(), "{flag}: this is a file; name a folder");
    let is_report =
        fs::read_to_string(folder.join(Report::INDEX)).is_ok_and(|page| Report::is_index(&page));
    for name in [Report::INDEX, Report::GRADEBOOK] {
        ensure!(
            is_report || !folder.join(name).exists(),
            "{flag}: its {name} is not from a report and would be lost; name another folder"
        );
    }
    Ok(())
}
