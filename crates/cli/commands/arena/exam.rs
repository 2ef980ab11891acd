//! `exam`: the same positions for every bot, marked by the table.

use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ponghauki_arena::{Event, Exam, Supervisor};
use ponghauki_formats::counted;
use ponghauki_formats::text::printable;
use ponghauki_standings::{EXAM_FILE, ExamPaper, ExamResults, Question};

use super::players::PlayerFlags;
use super::{MoveLimits, exit_on, warn};
use crate::commands::Verdict;
use crate::flags::Common;
use crate::output::{self, percent};
use crate::progress::Bar;

/// Ask every bot for its move in the same positions, and mark the answers by the table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki exam --engine \"python3 bot.py\" --engine level:medium
  ponghauki exam --submissions class --variant teeko --positions 200 --movetime 100 --out exam-2")]
pub struct Args {
    #[command(flatten)]
    players: PlayerFlags,

    /// How many positions, each with a wrong move
    #[arg(long, value_name = "N", default_value_t = 100)]
    positions: usize,

    /// Choose other positions; the same seed and number give the same ones
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Players at once
    #[arg(long, value_name = "N", default_value = "1")]
    concurrency: NonZeroUsize,

    /// Mark by a file that `solve --out` wrote instead of solving
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,

    /// Write exam.json to this folder, for `report`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten, next_help_heading = "Limits")]
    limits: MoveLimits,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<Verdict> {
        let exam = self.exam(common)?;
        let (supervisor, bar) = (Supervisor::install(&exam.budget)?, Bar::new("Asking"));
        let results = exam.run(&|event| match event {
            Event::Warning(text) => warn(text),
            Event::Progress { done, total } => bar.show(done, total),
            _ => {}
        });
        drop((bar, exam));
        let (signal, results) = (supervisor.finish(), results?);
        let printed = if common.json {
            output::print_json(&results)
        } else {
            output::print(|out| describe(out, &results))
        };
        if signal.is_some() {
            warn("the exam was interrupted, so it shows only finished papers and nothing is saved");
        }
        exit_on(signal);
        if let Some(folder) = &self.out {
            output::save(&folder.join(EXAM_FILE), |out| {
                serde_json::to_writer(&mut *out, &results)?;
                Ok(writeln!(out)?)
            })?;
        }
        printed?;
        Ok(Verdict::Done)
    }

    fn exam(&self, common: &Common) -> Result<Exam> {
        let (variant, out, table) =
            (common.rules.variant()?, self.out.as_deref(), self.table.as_deref());
        let entrants = self.players.entrants(&[out, table])?;
        ensure!(
            !entrants.is_empty(),
            "an exam needs a player; name one with --engine, --submissions or a tournament file"
        );
        if let Some(folder) = out {
            let flag = format!("--out {}", folder.display());
            ensure!(!folder.is_file(), "{flag}: this is a file; name a folder");
            ensure!(
                !folder.join(EXAM_FILE).exists(),
                "{flag}: it holds an earlier exam; name another folder"
            );
            fs::create_dir_all(folder).context(flag)?;
        }
        let mut exam = Exam::new(&variant, common.table(&variant, table)?, entrants);
        (exam.positions, exam.seed, exam.concurrency) =
            (self.positions, self.seed, self.concurrency);
        exam.control = self.limits.control();
        Ok(exam)
    }
}

fn describe(out: &mut dyn Write, results: &ExamResults) -> io::Result<()> {
    let ExamResults { variant, seed, questions, players, .. } = results;
    let asked = counted(questions.len() as u64, "position");
    writeln!(out, "{}: {asked}, seed {seed}.\n", printable(variant.name()))?;
    let mut bands: Vec<_> = questions.iter().map(Question::depth_band).collect();
    bands.sort_by_key(|band| *band.end());
    bands.dedup();
    let mut heads = ["Player", "Correct", "Share", "By depth:"].map(str::to_owned).to_vec();
    heads.extend(bands.iter().map(|band| match (band.start(), band.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    }));
    let row = |paper: &ExamPaper| {
        let share = percent(paper.correct() as f64 / paper.asked().max(1) as f64, 0);
        let mut cells =
            vec![printable(&paper.name), paper.correct().to_string(), share, String::new()];
        cells.extend(bands.iter().map(|band| {
            let inside =
                questions.iter().zip(&paper.answers).filter(|it| band.contains(&it.0.depth));
            format!("{}/{}", inside.clone().filter(|it| it.1.correct).count(), inside.count())
        }));
        cells
    };
    let mut ranked: Vec<_> = players.iter().collect();
    ranked.sort_by_key(|paper| std::cmp::Reverse(paper.correct()));
    let rows: Vec<_> = [heads].into_iter().chain(ranked.into_iter().map(row)).collect();
    write!(out, "{}", output::columns(&rows, 1))?;
    writeln!(out, "\nRandom moves would get {:.1} right on average.", results.correct_by_chance())?;
    for ExamPaper { name, answers, .. } in players {
        let mut missing = answers.iter().filter_map(|it| Some((it.reason.as_ref()?, &it.detail)));
        if let Some((reason, detail)) = missing.next() {
            let count = counted(1 + missing.count() as u64, "position");
            let line =
                format!("{name} gave no move in {count}; the first time ({reason}): {detail}");
            writeln!(out, "{}", printable(&line))?;
        }
    }
    Ok(())
}
