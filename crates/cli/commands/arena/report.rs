//! `report`: runs and exams as a folder of pages and a spreadsheet.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ponghauki_arena::Runs;
use ponghauki_formats::counted;
use ponghauki_formats::text::printable;
use ponghauki_render::{Report, Roster};
use ponghauki_standings::{EXAM_FILE, ExamPaper, ExamResults, RECORDS_FILE, join_sittings};
use serde::Serialize;
use serde_json::json;

use super::judging::judge_games;
use super::summary::Summary;
use super::warn;
use crate::flags::Common;
use crate::output;

/// Turn runs and exams into web pages and a spreadsheet
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki report round-1 --out report
  ponghauki report round-1 round-2 exam-1 --roster grades.csv --out report
  ponghauki report shard-* --out report

The folder needs no server: open its index.html. A player's page can be handed out alone.")]
pub struct Args {
    /// The folders that `match --out` and `exam --out` wrote, or their games.jsonl and exam.json
    #[arg(value_name = "RUN", required = true)]
    inputs: Vec<PathBuf>,

    /// The folder to write [default: only print the standings]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Write gradebook.csv too: this file's rows, as your course platform exports them, with the marks
    #[arg(long, value_name = "FILE", requires = "out")]
    roster: Option<PathBuf>,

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
    pub fn run(self, common: &Common) -> Result<()> {
        let mut report = Report::default();
        self.check_folder(common)?;
        report.roster = self.roster.as_deref().map(Roster::read).transpose().context("--roster")?;
        let (exams, mut warnings) = join_sittings(self.sittings()?);
        exams.into_iter().for_each(|(name, results)| report.add_exam(&name, results));
        warnings.iter().for_each(|warning| warn(warning));
        let has_games =
            |path: &&PathBuf| exam_file(path).is_none() || path.join(RECORDS_FILE).exists();
        let runs = Runs::open(&self.inputs.iter().filter(has_games).cloned().collect::<Vec<_>>())?;
        let (standings, of_runs) = match runs.names() {
            [] => Default::default(),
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
        warnings.extend(of_runs);
        warnings.iter().for_each(|warning| report.add_warning(warning));
        runs.submissions().for_each(|(name, submitted)| report.add_submission(name, submitted));
        // These name students, so they stand on no page that is handed out.
        let private = report.private_warnings()?;
        private.iter().for_each(|warning| warn(warning));
        warnings.extend(private);

        let mut files = Vec::new();
        if let Some(folder) = &self.out {
            fs::create_dir_all(folder).with_context(|| format!("--out {}", folder.display()))?;
            report.write(&standings, |name, bytes| {
                let path = folder.join(name);
                if name.ends_with(".html") {
                    common.check_out(Some(&path), Report::PAGE)?;
                }
                files.push(name.to_owned());
                output::save(&path, |out| Ok(out.write_all(bytes)?))
            })?;
        }
        let submissions = runs.submissions().map(|(name, it)| (name.to_owned(), it.clone()));
        let summary = Summary::of(&standings, submissions.collect());
        if common.json {
            let out = self.out.map(|folder| folder.display().to_string());
            let exams = report.exams().map(marks).collect();
            let answer = Answer { summary, exams, warnings: &warnings, out, files };
            return Ok(output::print_json(&answer)?);
        }
        Ok(output::print(|out| {
            if standings.games() > 0 {
                writeln!(out, "{}.\n", counted(standings.games(), "game"))?;
                summary.write(out)?;
                writeln!(out)?;
            }
            for (name, results) in report.exams() {
                let papers = counted(results.players.len() as u64, "paper");
                writeln!(out, "Exam {}: {papers}.", printable(name))?;
            }
            let Some(folder) = &self.out else {
                return writeln!(out, "For the pages and the spreadsheet, give --out DIR.");
            };
            let pages = files.iter().filter(|it| it.starts_with("player")).count() as u64;
            let gradebook =
                self.roster.map_or(String::new(), |_| format!(", {}", Report::GRADEBOOK));
            let index = printable(&folder.join(Report::INDEX).to_string_lossy());
            let (sheet, pages) = (Report::SPREADSHEET, counted(pages, "player page"));
            writeln!(out, "Wrote {index}, {sheet}{gradebook} and {pages}.")
        })?)
    }

    /// Each is named as it was given.
    fn sittings(&self) -> Result<Vec<(String, ExamResults)>> {
        let (mut seen, mut sittings) = (Vec::new(), Vec::new());
        for (path, file) in self.inputs.iter().filter_map(|path| Some((path, exam_file(path)?))) {
            let (name, real) =
                (path.components().as_path().display().to_string(), file.canonicalize()?);
            ensure!(!seen.contains(&real), "{name} is given twice; name it once");
            seen.push(real);
            sittings.push((name, ExamResults::read(&file)?));
        }
        Ok(sittings)
    }

    /// People work on in a spreadsheet, so one is replaced only while it is as a report left it.
    fn check_folder(&self, common: &Common) -> Result<()> {
        let Some(folder) = self.out.as_ref().filter(|it| it.exists()) else { return Ok(()) };
        ensure!(folder.is_dir(), "--out {}: this is a file; name a folder", folder.display());
        common.check_out(Some(&folder.join(Report::INDEX)), Report::INDEX_PAGE)?;
        let index = fs::read_to_string(folder.join(Report::INDEX)).unwrap_or_default();
        for name in
            [Report::SPREADSHEET].into_iter().chain(self.roster.as_ref().map(|_| Report::GRADEBOOK))
        {
            let sheet = fs::read(folder.join(name)).unwrap_or_default();
            ensure!(
                common.force || sheet.is_empty() || Report::has_written(&index, &sheet),
                "--out {}: its {name} is not as a report left it, and your changes would be lost; \
                 name another folder, or add --force",
                folder.display()
            );
        }
        Ok(())
    }
}

fn marks((name, results): (&str, &ExamResults)) -> serde_json::Value {
    let mark = |it: &ExamPaper| json!({"name": it.name, "asked": it.asked(), "correct": it.correct(), "interval": it.mark_interval()});
    json!({"name": name, "players": results.players.iter().map(mark).collect::<Vec<_>>()})
}

/// The results of an exam, if `path` is such a file or its folder.
fn exam_file(path: &Path) -> Option<PathBuf> {
    let file = if path.ends_with(EXAM_FILE) { path.to_owned() } else { path.join(EXAM_FILE) };
    file.is_file().then_some(file)
}
