//! One moment of a game, with all that a page needs to show it and to offer its moves.

use ponghauki_formats::GameResult;
use ponghauki_formats::phrase::{self, Voice};
use ponghauki_rules::{Game, Move, Outcome, Reason, Side, Variant};
use ponghauki_solver::{Judge, Judgement, Value};
use serde::Serialize;

use crate::refusal::Answer;

#[derive(Serialize)]
pub struct Pair<T> {
    x: T,
    o: T,
}

impl<T> Pair<T> {
    pub fn from_fn(of: impl Fn(Side) -> T) -> Self {
        Self { x: of(Side::X), o: of(Side::O) }
    }
}

#[derive(Serialize)]
pub struct Worth {
    value: &'static str,
    plies: Option<u32>,
}

impl From<Value> for Worth {
    fn from(value: Value) -> Self {
        Self { value: value.name(), plies: value.plies() }
    }
}

#[derive(Serialize)]
pub struct Step {
    #[serde(rename = "move")]
    text: String,
    from: Option<String>,
    to: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    captured: Option<String>,
    #[serde(flatten)]
    worth: Option<Worth>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
}

impl Step {
    pub fn new(variant: &Variant, step: Move, value: Option<Value>) -> Self {
        let name = |point| variant.point_name(point).to_owned();
        Self {
            text: variant.move_text(step).to_string(),
            from: step.from().map(name),
            to: step.target().map(name),
            captured: step.captured().map(name),
            worth: value.map(Worth::from),
            label: value.map(|value| phrase::worth(value.sign(), value.plies())),
        }
    }
}

#[derive(Serialize)]
pub struct Verdict {
    played: Worth,
    best: Step,
    blunder: bool,
    loses: bool,
    proven: bool,
}

impl Verdict {
    pub fn new(variant: &Variant, judgement: Judgement) -> Self {
        Self {
            played: judgement.played.into(),
            best: Step::new(variant, judgement.best_move, Some(judgement.best)),
            blunder: judgement.is_blunder(),
            loses: judgement.loses(),
            proven: judgement.proven,
        }
    }
}

#[derive(Serialize)]
pub struct Ending {
    result: GameResult,
    winner: Option<&'static str>,
    reason: &'static str,
    /// The side that has a line or a goal, is blocked, has too few stones or has resigned.
    side: Option<&'static str>,
}

impl Ending {
    fn new(winner: Option<Side>, reason: &'static str, side: Option<Side>) -> Self {
        let result = GameResult::of_winner(winner);
        Self { result, winner: winner.map(Side::name), reason, side: side.map(Side::name) }
    }

    fn of(outcome: Outcome) -> Self {
        let side = match outcome.reason {
            Reason::Line(side) | Reason::Goal(side) => Some(side),
            Reason::Blocked(side) | Reason::Captured(side) => Some(side),
            _ => None,
        };
        Self::new(outcome.winner, outcome.reason.name(), side)
    }
}

#[derive(Serialize)]
pub struct Frame {
    position: String,
    turn: &'static str,
    plies: u32,
    occurrences: u32,
    hand: Pair<usize>,
    lost: Pair<usize>,
    last: Option<Step>,
    legal: Vec<Step>,
    outcome: Option<Ending>,
    ending: Option<String>,
    /// The trapped stones, or the line or goal that is held.
    deciding: Vec<String>,
}

impl Frame {
    pub fn of(game: &Game) -> Self {
        Self::offering(game, game.moves().map(|step| (step, None)))
    }

    /// With the values of its moves, and whether they are proven.
    pub fn judged(game: &Game, judge: &mut Judge) -> Answer<(Self, bool)> {
        let mut moves = Vec::new();
        let proven = judge.moves(game, &mut moves)?;
        let legal = moves.into_iter().map(|(step, value)| (step, Some(value)));
        Ok((Self::offering(game, legal), proven))
    }

    pub fn offering(game: &Game, legal: impl IntoIterator<Item = (Move, Option<Value>)>) -> Self {
        let (variant, position) = (game.variant(), game.position());
        let deciding = phrase::deciding_points(variant, position);
        Self {
            position: variant.position_text(position).to_string(),
            turn: position.turn().name(),
            plies: position.plies(),
            occurrences: game.occurrences(position),
            hand: Pair::from_fn(|side| variant.hand(position, side)),
            lost: Pair::from_fn(|side| position.lost(side)),
            last: game.played().last().map(|&last| Step::new(variant, last, None)),
            legal: legal.into_iter().map(|(step, value)| Step::new(variant, step, value)).collect(),
            outcome: game.outcome().map(Ending::of),
            ending: game.outcome().map(|outcome| Voice::Page.outcome(outcome) + "."),
            deciding: deciding.iter().map(|point| variant.point_name(point).to_owned()).collect(),
        }
    }

    pub fn resigned(game: &Game, loser: Side) -> Self {
        let outcome = Some(Ending::new(Some(!loser), "resigned", Some(loser)));
        let ending = Some(Voice::Page.resignation(loser) + ".");
        Self { outcome, ending, ..Self::offering(game, []) }
    }
}

pub fn move_texts(game: &Game) -> Vec<String> {
    game.played().iter().map(|&step| game.variant().move_text(step).to_string()).collect()
}
