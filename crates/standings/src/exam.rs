//! What came of an exam: its questions, and everybody's answers.

mod file;
mod question;

use ponghauki_rules::{Game, Move, Variant};

pub use file::EXAM_FILE;
pub use question::Question;

/// The questions of an exam, and everybody's answers.
#[derive(Clone, Debug)]
pub struct ExamResults {
    /// The rules.
    pub variant: Variant,
    /// The seed that chose the questions.
    pub seed: u64,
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
}

/// One answer, or why there was none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExamAnswer {
    /// The move, if a legal one came in time.
    pub chosen: Option<Move>,
    /// Whether it is one of the right moves.
    pub correct: bool,
    /// Why there is no move: the word of a forfeit in a game, such as `time`.
    pub reason: Option<String>,
    /// What was seen then; otherwise empty.
    pub detail: String,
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
}

impl ExamAnswer {
    /// A legal move.
    pub fn of_move(chosen: Move, question: &Question) -> Self {
        let correct = question.right.contains(&chosen);
        Self { chosen: Some(chosen), correct, reason: None, detail: String::new() }
    }

    /// No move, for a reason such as `time`.
    pub fn of_forfeit(reason: &str, detail: &str) -> Self {
        Self { chosen: None, correct: false, reason: Some(reason.into()), detail: detail.into() }
    }
}
