//! Why a move wins or loses, and positions to practise on.

use ponghauki_formats::phrase::Voice;
use ponghauki_lab::{PositionGraph, SafetyRule, Scope};
use ponghauki_rules::{Game, Move};
use ponghauki_solver::{Budget, Judge, SolveOptions, Table, Value};
use serde::Serialize;
use ts_rs::TS;

use crate::api::Subject;
use crate::frame::Judgement;
use crate::game::GameRequest;
use crate::lesson::{self, Task};
use crate::step::Step;
use crate::{Answer, Api, Frame, Kind, limits};

/// The longest forced win that is followed to its end.
const LONGEST_WIN: usize = 512;

#[derive(Serialize, TS)]
pub struct Explanation {
    after: Frame,
    judgement: Option<Judgement>,
    #[serde(flatten)]
    consequence: Consequence,
    rule: Option<String>,
    alternative: Option<Alternative>,
}

/// The win that a move missed, or else the quickest loss that it avoided.
#[derive(Serialize, TS)]
pub struct Alternative {
    step: Step,
    #[serde(flatten)]
    consequence: Consequence,
}

impl Alternative {
    fn of(before: &Game, played: Value, judge: &mut Judge) -> Answer<Option<Self>> {
        let mut moves = Vec::new();
        let is_proven = judge.moves(before, &mut moves)?;
        let missed =
            moves.iter().max_by_key(|it| it.1).filter(|it| it.1.sign() > played.sign().max(0));
        let avoided =
            moves.iter().min_by_key(|it| it.1).filter(|it| it.1.sign() < played.sign().min(0));
        let Some(&(step, value)) = missed.or(avoided).filter(|_| is_proven) else {
            return Ok(None);
        };
        let consequence = Consequence::of(before, step, judge)?;
        Ok(Some(Self { step: Step::new(before.variant(), step, Some(value)), consequence }))
    }
}

/// Where best play leads after a move, if it leads to a win.
#[derive(Default, Serialize, TS)]
struct Consequence {
    line: Vec<Step>,
    forced_win: Option<String>,
    end: Option<Frame>,
    shape: Option<String>,
}

impl Consequence {
    fn of(before: &Game, played: Move, judge: &mut Judge) -> Answer<Self> {
        let (variant, mut game) = (before.variant(), before.clone());
        let line = judge.best_line(&game, played, LONGEST_WIN)?;
        line.iter().try_for_each(|&next| game.play(next).map(drop))?;
        let Some(winner) = game.outcome().and_then(|end| end.winner) else {
            return Ok(Self::default());
        };
        let replies = &line[1..];
        let forced_win = Voice::Page.forced_win(variant, winner, replies.len() as u32, replies);
        Ok(Self {
            line: replies.iter().map(|&next| Step::new(variant, next, None)).collect(),
            forced_win: (!replies.is_empty()).then(|| forced_win + "."),
            shape: Voice::Page.shape(variant, game.position()).map(|shape| shape + "."),
            end: Some(Frame::offering(&game, [])),
        })
    }
}

/// Explains the last move of a game.
pub fn explain(api: &Api, request: GameRequest, budget: &Budget) -> Answer<Explanation> {
    let game = request.game_to_review(api)?;
    let (variant, mut before) = (game.variant(), game.clone());
    let no_move = || Kind::BadInput.because("give the moves up to the one to explain");
    let played = before.undo().ok_or_else(no_move)?;
    let after = Frame::offering(&game, []);
    let Some(mut judge) = api.judge_of(&game, budget)? else {
        let consequence = Consequence::default();
        return Ok(Explanation {
            after,
            judgement: None,
            consequence,
            rule: None,
            alternative: None,
        });
    };
    judge.set_budget(budget.with_work(limits::REVIEW_STEPS));
    let judgement = judge.judgement(&before, played)?;
    let loses = judgement.is_some_and(|judgement| judgement.loses());
    let rule = loses.then(|| safety_rule(judge.table(), api.options(budget))).flatten();
    let broken = rule.filter(|rule| rule.broken_in(game.position()).is_some());
    Ok(Explanation {
        after,
        judgement: judgement.map(|judgement| Judgement::new(variant, judgement)),
        consequence: Consequence::of(&before, played, &mut judge)?,
        alternative: judgement
            .map(|it| Alternative::of(&before, it.played, &mut judge))
            .transpose()?
            .flatten(),
        rule: broken.map(|rule| rule.to_string()),
    })
}

#[derive(Serialize, TS)]
pub struct Lesson {
    exercises: Vec<Exercise>,
    rule: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Exercise {
    task: Task,
    frame: Frame,
}

pub fn lesson(api: &Api, subject: Subject, budget: &Budget) -> Answer<Lesson> {
    let variant = api.variant(&subject.variant)?;
    let mut judge = Judge::new(&api.small_table(&variant, budget)?);
    judge.set_budget(budget.with_work(limits::REVIEW_STEPS));
    let mut exercises = Vec::new();
    for (task, game) in lesson::exercises(&mut judge, &api.options(budget))? {
        exercises.push(Exercise { task, frame: Frame::judged(&game, &mut judge)?.0 });
    }
    let rule = safety_rule(judge.table(), api.options(budget)).map(|rule| rule.to_string());
    Ok(Lesson { exercises, rule })
}

/// A game too large for its graph has no rule short enough to remember, either.
fn safety_rule(table: &Table, options: SolveOptions) -> Option<SafetyRule> {
    let options = options.memory(limits::RULE_MEMORY);
    SafetyRule::find(&PositionGraph::new(table, Scope::Reachable, &options).ok()?)
}
