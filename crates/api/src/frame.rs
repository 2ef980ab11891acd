//! One moment of a game, with all that a page needs to show it and to offer its moves.

use ponghauki_formats::GameResult;
use ponghauki_formats::phrase::{self, Voice};
use ponghauki_lab::json::ValueJson;
use ponghauki_rules::{Game, Move, Reason, Side, Variant};
use ponghauki_solver::{Judge, Value};
use serde::Serialize;
use ts_rs::TS;

use crate::Answer;
use crate::step::Step;

/// One for each side.
#[derive(Serialize, TS)]
pub struct Pair<T> {
    x: T,
    o: T,
}

impl<T> Pair<T> {
    /// Asks `of` for each.
    pub fn from_fn(of: impl Fn(Side) -> T) -> Self {
        Self { x: of(Side::X), o: of(Side::O) }
    }
}

#[derive(Serialize, TS)]
pub struct Judgement {
    played: ValueJson,
    best: Step,
    blunder: bool,
    loses: bool,
    proven: bool,
}

impl Judgement {
    pub fn new(variant: &Variant, judgement: ponghauki_solver::Judgement) -> Self {
        Self {
            played: judgement.played.into(),
            best: Step::new(variant, judgement.best_move, Some(judgement.best)),
            blunder: judgement.is_blunder(),
            loses: judgement.loses(),
            proven: judgement.proven,
        }
    }
}

#[derive(Serialize, TS)]
pub struct Outcome {
    #[ts(type = "string")]
    result: GameResult,
    #[ts(type = "Side | null")]
    winner: Option<&'static str>,
    reason: &'static str,
    /// The side that has a line or a goal, is blocked, has too few stones or has resigned.
    side: Option<&'static str>,
}

impl Outcome {
    fn new(winner: Option<Side>, reason: &'static str, side: Option<Side>) -> Self {
        let result = GameResult::of_winner(winner);
        Self { result, winner: winner.map(Side::name), reason, side: side.map(Side::name) }
    }

    fn of(outcome: ponghauki_rules::Outcome) -> Self {
        let side = match outcome.reason {
            Reason::Line(side) | Reason::Goal(side) => Some(side),
            Reason::Blocked(side) | Reason::Captured(side) => Some(side),
            _ => None,
        };
        Self::new(outcome.winner, outcome.reason.name(), side)
    }
}

/// One moment of a game.
#[derive(Serialize, TS)]
pub struct Frame {
    position: String,
    #[ts(type = "Side")]
    turn: &'static str,
    plies: u32,
    occurrences: u32,
    hand: Pair<usize>,
    lost: Pair<usize>,
    last: Option<Step>,
    legal: Vec<Step>,
    outcome: Option<Outcome>,
    ending: Option<String>,
    /// The trapped stones, or the line or goal that is held.
    deciding: Vec<String>,
}

impl Frame {
    /// With its legal moves.
    pub fn of(game: &Game) -> Self {
        Self::offering(game, game.moves().map(|step| (step, None)))
    }

    /// With the values of its moves, and whether they are proven.
    pub(crate) fn judged(game: &Game, judge: &mut Judge) -> Answer<(Self, bool)> {
        let mut moves = Vec::new();
        let proven = judge.moves(game, &mut moves)?;
        let legal = moves.into_iter().map(|(step, value)| (step, Some(value)));
        Ok((Self::offering(game, legal), proven))
    }

    pub(crate) fn offering(
        game: &Game,
        legal: impl IntoIterator<Item = (Move, Option<Value>)>,
    ) -> Self {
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
            legal: legal
                .into_iter()
                .map(|(step, value)| Step::offered(game, step, value))
                .collect(),
            outcome: game.outcome().map(Outcome::of),
            ending: Voice::Page.result(game).map(|result| result + "."),
            deciding: deciding.iter().map(|point| variant.point_name(point).to_owned()).collect(),
        }
    }

    /// After `loser` has resigned.
    pub fn resigned(game: &Game, loser: Side) -> Self {
        let outcome = Some(Outcome::new(Some(!loser), "resigned", Some(loser)));
        let ending = Some(Voice::Page.resignation(loser) + ".");
        Self { outcome, ending, ..Self::offering(game, []) }
    }
}

/// The moves so far, as they are written.
pub fn move_texts(game: &Game) -> Vec<String> {
    game.played().iter().map(|&step| game.variant().move_text(step).to_string()).collect()
}
