//! `exam.json`: the results of an exam as JSON.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use ponghauki_formats::{Fault, FileError, json, text, variant};
use ponghauki_rules::{Game, Move, Position, Variant, excerpt};
use ponghauki_solver::Value;
use serde::{Deserialize, Serialize, Serializer, ser};

use super::{ExamAnswer, ExamLimits, ExamPaper, ExamResults, Question};
use crate::{Submitted, Timing};

/// The name of the results in an exam's folder.
pub const EXAM_FILE: &str = "exam.json";
const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 1 << 30;

#[derive(Deserialize)]
struct Version {
    format: u32,
}

#[derive(Deserialize, Serialize)]
struct Document {
    format: u32,
    variant: serde_json::Value,
    seed: u64,
    sat_at: Option<String>,
    limits: Option<ExamLimits>,
    questions: Vec<QuestionText>,
    players: Vec<PaperText>,
}

#[derive(Deserialize, Serialize)]
struct QuestionText {
    position: String,
    value: String,
    plies: Option<u32>,
    right: Vec<String>,
    depth: u32,
}

/// A reader counts and marks the answers anew, so that nothing in the results can disagree.
#[derive(Deserialize, Serialize)]
struct PaperText {
    name: String,
    asked: usize,
    correct: usize,
    #[serde(skip_deserializing)]
    interval: [f64; 2],
    #[serde(skip_deserializing, skip_serializing_if = "Timing::is_empty")]
    time: Timing,
    #[serde(skip_serializing_if = "Option::is_none")]
    processor_time: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    submitted: Option<Submitted>,
    answers: Vec<AnswerText>,
}

#[derive(Deserialize, Serialize)]
struct AnswerText {
    #[serde(rename = "move")]
    chosen: Option<String>,
    correct: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    detail: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    stderr: String,
    /// In milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<f64>,
}

/// As the contents of [`EXAM_FILE`].
impl Serialize for ExamResults {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let move_text = |&chosen: &Move| self.variant.move_text(chosen).to_string();
        let question = |it: &Question| QuestionText {
            position: self.variant.position_text(it.position).to_string(),
            value: it.value.name().to_owned(),
            plies: it.value.plies(),
            right: it.right.iter().map(move_text).collect(),
            depth: it.depth,
        };
        let answer = |it: &ExamAnswer| AnswerText {
            chosen: it.chosen.as_ref().map(move_text),
            correct: it.correct,
            reason: it.reason.clone(),
            detail: it.detail.clone(),
            stderr: it.stderr.clone(),
            time: it.time.map(|time| time.as_micros() as f64 / 1e3),
        };
        let paper = |it: &ExamPaper| PaperText {
            name: it.name.clone(),
            asked: it.asked(),
            correct: it.correct(),
            interval: it.mark_interval(),
            time: it.timing(),
            processor_time: it.processor_time,
            submitted: it.submitted.clone(),
            answers: it.answers.iter().map(answer).collect(),
        };
        let document = Document {
            format: FORMAT,
            variant: variant::to_line(&self.variant).parse().map_err(ser::Error::custom)?,
            seed: self.seed,
            sat_at: self.sat_at.clone(),
            limits: self.limits,
            questions: self.questions.iter().map(question).collect(),
            players: self.players.iter().map(paper).collect(),
        };
        document.serialize(serializer)
    }
}

impl ExamResults {
    /// Reads an [`EXAM_FILE`], or that of a folder.
    ///
    /// # Errors
    /// If the file cannot be read, is larger than 1 GiB, or holds no exam.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let path = &if path.is_dir() { path.join(EXAM_FILE) } else { path.to_owned() };
        let mut all = String::new();
        let read = text::open(path)?.take(MOST_BYTES).read_to_string(&mut all);
        read.map_err(Fault::from).and_then(|_| parse(&all)).map_err(|fault| fault.in_file(path))
    }
}

fn parse(text: &str) -> Result<ExamResults, Fault> {
    if json::parse::<Version>(text)?.format > FORMAT {
        return Err(json::fault_at(text, "format", None, "it needs a newer ponghauki; upgrade it"));
    }
    let document: Document = json::parse(text)?;
    let variant = variant::parse(&document.variant.to_string(), "exam")
        .map_err(|why| json::fault_at(text, "variant", None, why.message))?;
    let mut questions = Vec::new();
    for (item, question) in document.questions.iter().enumerate() {
        let read = question.read(&variant);
        questions.push(read.map_err(|why| json::fault_at(text, "questions", Some(item), why))?);
    }
    let mut players = Vec::new();
    for (item, paper) in document.players.into_iter().enumerate() {
        let read = paper.read(&variant, &questions);
        players.push(read.map_err(|why| json::fault_at(text, "players", Some(item), why))?);
    }
    let Document { seed, sat_at, limits, .. } = document;
    Ok(ExamResults { variant, seed, sat_at, limits, questions, players })
}

impl QuestionText {
    fn read(&self, variant: &Variant) -> Result<Question, String> {
        let position = variant.parse_position(&self.position).map_err(|why| why.to_string())?;
        let value = match (self.value.as_str(), self.plies) {
            ("win", Some(plies)) => Value::Win(plies),
            ("draw", None) => Value::Draw,
            (other, _) => {
                return Err(format!("{} is no win with plies, nor a draw", excerpt(other)));
            }
        };
        let right = self.right.iter().map(|text| legal_move(variant, position, text));
        Ok(Question { position, value, right: right.collect::<Result<_, _>>()?, depth: self.depth })
    }
}

impl PaperText {
    fn read(self, variant: &Variant, questions: &[Question]) -> Result<ExamPaper, String> {
        let (answered, asked) = (self.answers.len(), questions.len());
        if answered != asked {
            return Err(format!("it has {answered} answers to {asked} questions"));
        }
        let answer = |(it, question): (AnswerText, &Question)| match (it.chosen, it.reason) {
            (Some(text), _) => Ok(ExamAnswer {
                time: it.time.map(|millis| Duration::from_micros((millis * 1e3).round() as u64)),
                ..ExamAnswer::of_move(legal_move(variant, question.position, &text)?, question)
            }),
            (None, None) => Err("an answer has neither a move nor a reason".to_owned()),
            (None, reason) => {
                let (detail, stderr) = (it.detail, it.stderr);
                Ok(ExamAnswer { reason, detail, stderr, ..ExamAnswer::default() })
            }
        };
        let Self { name, answers, submitted, processor_time, .. } = self;
        let answers = answers.into_iter().zip(questions).map(answer).collect::<Result<_, _>>()?;
        Ok(ExamPaper { name, answers, submitted, processor_time })
    }
}

fn legal_move(variant: &Variant, position: Position, text: &str) -> Result<Move, String> {
    Game::from_position(variant, position).play_text(text).map_err(|why| why.to_string())
}
