//! `exam`: the same positions for every bot, marked by the table.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ponghauki_arena::{Control, Exam, Supervisor};
use ponghauki_formats::counted;
use ponghauki_formats::text::printable;
use ponghauki_standings::{ExamPaper, ExamResults, Question};

use super::players::PlayerFlags;
use super::scoreboard::Scoreboard;
use super::summary::write_programs;
use super::{MoveLimits, warn};
use crate::commands::Verdict;
use crate::flags::Common;
use crate::output::{self, percent};

/// Ask every bot for its move in the same positions, and mark the answers by the table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki exam --engine \"python3 bot.py\" --engine level:medium
  ponghauki exam --submissions class --variant teeko --positions 200 --movetime 100 --out exam-2
  ponghauki exam --submissions late.zip --same-as exam-2 --out exam-2-late")]
pub struct Args {
    #[command(flatten)]
    players: PlayerFlags,

    /// How many positions, each with a wrong move
    #[arg(long, value_name = "N", default_value_t = 100)]
    positions: usize,

    /// Fix the positions; whoever knows the seed can work out the answers [default: drawn at random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Ask the questions of the exam in this folder, under its rules and limits
    #[arg(long, value_name = "DIR", conflicts_with_all = ["seed", "positions"])]
    same_as: Option<PathBuf>,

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
        let supervisor = Supervisor::install(&exam.budget)?;
        let scoreboard = Scoreboard::new("Asking", None);
        let results = exam.run(&|event| scoreboard.show(event));
        drop(scoreboard);
        let (signal, results) = (supervisor.finish(), results?);
        let printed = common.print(|| &results, |out| describe(out, &results));
        if signal.is_some() {
            warn("the exam was interrupted, so it shows only finished papers and nothing is saved");
        }
        Verdict::after(signal, printed)
    }

    fn exam(&self, common: &Common) -> Result<Exam> {
        let earlier =
            self.same_as.as_deref().map(ExamResults::read).transpose().context("--same-as")?;
        let (mut variant, limits) =
            (common.rules.variant()?, earlier.as_ref().and_then(|it| it.limits));
        if let Some(earlier) = &earlier {
            let agrees = !common.rules.are_given() || variant.plays_like(&earlier.variant);
            ensure!(agrees, "--same-as sets the rules; leave out the rule flags");
            variant = earlier.variant.clone();
        }
        let control = limits.map_or_else(|| self.limits.control(), Control::from);
        ensure!(self.limits.agree_with(control), "--same-as sets the limits; leave them out");
        let hidden = [&self.out, &self.table, &self.same_as].map(Option::as_deref);
        let entrants = self.players.entrants(&hidden, limits.and_then(|it| it.caps))?;
        ensure!(
            !entrants.is_empty(),
            "an exam needs a player; name one with --engine, --submissions or a tournament file"
        );
        let mut exam =
            Exam::new(&variant, common.table(&variant, self.table.as_deref())?, entrants);
        exam.seed = self.seed.or(earlier.as_ref().map(|it| it.seed)).unwrap_or(exam.seed);
        (exam.positions, exam.questions) = (self.positions, earlier.map(|it| it.questions));
        (exam.control, exam.concurrency, exam.out) = (control, self.concurrency, self.out.clone());
        // A program that is slow to start gains no mark by being waited for.
        let startup_timeout = self.limits.deadlines.startup_timeout;
        exam.control.startup_timeout = startup_timeout.unwrap_or(control.startup_timeout);
        Ok(exam)
    }
}

fn describe(out: &mut dyn Write, results: &ExamResults) -> io::Result<()> {
    let ExamResults { variant, seed, questions, players, .. } = results;
    let asked = counted(questions.len() as u64, "position");
    writeln!(out, "{}: {asked}, seed {seed}.\n", printable(variant.name()))?;
    let bands: BTreeSet<u32> = questions.iter().map(Question::band).collect();
    let mut heads = ["Player", "Correct", "Share", "95%", "By depth:"].map(str::to_owned).to_vec();
    let onwards = |band| if band == Question::DEEPEST_BAND { "+" } else { "" };
    heads.extend(bands.iter().map(|&band| format!("{band}{}", onwards(band))));
    let row = |paper: &ExamPaper| {
        let (name, correct) = (printable(&paper.name), paper.correct().to_string());
        let interval = paper.mark_interval().map(|end| percent(end, 0)).join(" to ");
        let mut cells = vec![name, correct, percent(paper.mark(), 0), interval, String::new()];
        cells.extend(bands.iter().map(|&band| {
            let inside = questions.iter().zip(&paper.answers).filter(|it| it.0.band() == band);
            format!("{}/{}", inside.clone().filter(|it| it.1.correct).count(), inside.count())
        }));
        cells
    };
    let mut ranked: Vec<_> = players.iter().collect();
    ranked.sort_by_key(|paper| std::cmp::Reverse(paper.correct()));
    let rows: Vec<_> = [heads].into_iter().chain(ranked.iter().copied().map(row)).collect();
    write!(out, "{}", output::columns(&rows, 1))?;
    write_programs(out, ranked.iter().map(|it| (&*it.name, it.submitted.as_ref(), it.timing())))?;
    writeln!(out, "\nRandom moves would get {:.1} right on average.", results.correct_by_chance())?;
    for paper in players {
        for (words, first) in paper.forfeits() {
            let line = format!("{} {words} The first time: {}", paper.name, first.detail);
            writeln!(out, "{}", printable(&line))?;
        }
    }
    Ok(())
}
