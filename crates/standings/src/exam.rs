//! What came of an exam: its questions, and everybody's answers.

mod file;
mod limits;
mod question;

use std::collections::BTreeMap;
use std::time::Duration;

use ponghauki_formats::{counted, phrase};
use ponghauki_rules::{Game, Move, Variant};

use crate::rating::wilson_interval;
use crate::{Submitted, Timing};
pub use file::EXAM_FILE;
pub use limits::ExamLimits;
pub use question::Question;

/// The questions of an exam, and everybody's answers.
#[derive(Clone, Debug)]
pub struct ExamResults {
    /// The rules.
    pub variant: Variant,
    /// The seed that chose the questions.
    pub seed: u64,
    /// When it ended, in UTC, like `2024-02-29T13:05:09.250Z`. Release 0.1.0 did not record that.
    pub sat_at: Option<String>,
    /// The limits that it was sat under. Release 0.1.0 did not record those either.
    pub limits: Option<ExamLimits>,
    /// The questions, in the order in which they were asked.
    pub questions: Vec<Question>,
    /// The finished papers, in the order in which the players were given.
    pub players: Vec<ExamPaper>,
}

/// One player's answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExamPaper {
    /// The player.
    pub name: String,
    /// One for each question.
    pub answers: Vec<ExamAnswer>,
    /// Which work it is, if the player is a submission.
    pub submitted: Option<Submitted>,
    /// The milliseconds of processor time that it used, where that was measured.
    pub processor_time: Option<u64>,
}

/// One answer, or why there was none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExamAnswer {
    /// The move, if a legal one came in time.
    pub chosen: Option<Move>,
    /// Whether it is one of the right moves.
    pub correct: bool,
    /// Why there is no move: the word of a forfeit in a game, such as `time`.
    pub reason: Option<String>,
    /// What was seen then; otherwise empty.
    pub detail: String,
    /// What the program last wrote to its standard error, if it crashed.
    pub stderr: String,
    /// How long a program took over its move.
    pub time: Option<Duration>,
}

impl ExamResults {
    /// How many answers a player gets right, on average, by choosing any legal move.
    pub fn correct_by_chance(&self) -> f64 {
        let legal = |it: &Question| Game::from_position(&self.variant, it.position).moves().count();
        self.questions.iter().map(|it| it.right.len() as f64 / legal(it).max(1) as f64).sum()
    }
}

impl ExamPaper {
    /// The number of questions.
    pub fn asked(&self) -> usize {
        self.answers.len()
    }

    /// The number of right answers.
    pub fn correct(&self) -> usize {
        self.answers.iter().filter(|answer| answer.correct).count()
    }

    /// The share of right answers.
    pub fn mark(&self) -> f64 {
        self.correct() as f64 / self.asked().max(1) as f64
    }

    /// The 95% interval of the mark that it would get over all questions like these.
    pub fn mark_interval(&self) -> [f64; 2] {
        wilson_interval(self.mark(), self.asked().max(1) as f64)
    }

    /// How long it took.
    pub fn timing(&self) -> Timing {
        let mut timing = Timing::default();
        timing.add(self.answers.iter().filter_map(|it| it.time), self.processor_time);
        timing
    }

    /// For each reason that it gave no move: what follows its name, such as `crashed in 3
    /// positions.`, and the first such answer.
    pub fn forfeits(&self) -> Vec<(String, &ExamAnswer)> {
        let mut kinds = BTreeMap::new();
        for (reason, answer) in self.answers.iter().filter_map(|it| Some((it.reason.as_ref()?, it)))
        {
            kinds.entry(reason).or_insert((0, answer)).0 += 1;
        }
        let words = |(reason, (count, first)): (&String, _)| {
            (format!("{} in {}.", phrase::forfeit(reason), counted(count, "position")), first)
        };
        kinds.into_iter().map(words).collect()
    }
}

impl ExamAnswer {
    /// A legal move.
    pub fn of_move(chosen: Move, question: &Question) -> Self {
        Self { chosen: Some(chosen), correct: question.right.contains(&chosen), ..Self::default() }
    }
}

/// Makes one exam of the named sittings that had the same questions and limits. It has the name of
/// the earliest, and each player's latest paper. The warnings tell of sittings that are not joined,
/// or whose order is not known.
pub fn join_sittings(
    mut sittings: Vec<(String, ExamResults)>,
) -> (Vec<(String, ExamResults)>, Vec<String>) {
    sittings.sort_by(|(_, a), (_, b)| a.sat_at.cmp(&b.sat_at));
    let (mut exams, mut warnings) = (Vec::<(String, ExamResults)>::new(), Vec::new());
    for (name, later) in sittings {
        let is_alike = |it: &ExamResults| {
            it.variant.plays_like(&later.variant) && it.questions == later.questions
        };
        let change = |it: &ExamResults| later.limits?.change_from(it.limits?);
        let Some((first, exam)) =
            exams.iter_mut().find(|(_, it)| is_alike(it) && change(it).is_none())
        else {
            warnings.extend(exams.iter().filter(|(_, it)| is_alike(it)).find_map(|(other, it)| {
                Some(format!("{name} is kept apart from {other}, since {}", change(it)?))
            }));
            exams.push((name, later));
            continue;
        };
        let papers = exam.players.len();
        exam.players.retain(|paper| later.players.iter().all(|it| it.name != paper.name));
        if later.sat_at.is_none() && exam.players.len() < papers {
            warnings
                .push(format!("{first} and {name} have no dates, so the one given last counts"));
        }
        exam.limits = exam.limits.or(later.limits);
        exam.players.extend(later.players);
    }
    (exams, warnings)
}
