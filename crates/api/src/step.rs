//! A move, with the points that a person presses for it.

use ponghauki_formats::phrase;
use ponghauki_lab::json::ValueJson;
use ponghauki_rules::{Game, Jump, Move, Variant, WrittenMove};
use ponghauki_solver::Value;
use serde::Serialize;
use ts_rs::TS;

/// The jumps that are tried in looking for the other ways of one chain.
const MOST_TRIED: usize = 200;

#[derive(Serialize, TS)]
pub struct Step {
    #[serde(rename = "move")]
    text: String,
    from: Option<String>,
    to: Option<String>,
    #[serde(flatten)]
    way: Way,
    /// The stone that is taken, where there is just one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    captured: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_ways: Vec<Way>,
    #[serde(flatten)]
    #[ts(skip)]
    worth: Option<ValueJson>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    label: Option<String>,
}

/// The points to press and the stones taken, each in order.
#[derive(PartialEq, Serialize, TS)]
pub struct Way {
    touches: Vec<String>,
    taken: Vec<String>,
}

impl Way {
    fn new(variant: &Variant, written: &WrittenMove, jumps: &[Jump]) -> Self {
        let name = |point| variant.point_name(point).to_owned();
        let taken = jumps.iter().map(|jump| jump.over).chain(written.removed);
        Self { touches: written.points().map(name).collect(), taken: taken.map(name).collect() }
    }
}

impl Step {
    pub fn new(variant: &Variant, step: Move, value: Option<Value>) -> Self {
        let name = |point| variant.point_name(point).to_owned();
        let way = Way::new(variant, &variant.written(step), &variant.capturing_jumps(step));
        Self {
            text: variant.move_text(step).to_string(),
            from: step.from().map(name),
            to: step.target().map(name),
            captured: way.taken.first().filter(|_| way.taken.len() == 1).cloned(),
            way,
            other_ways: Vec::new(),
            worth: value.map(Into::into),
            label: value.map(|value| phrase::worth(value.sign(), value.plies())),
        }
    }

    /// A legal move of `game`. A chain round a loop is one move either way, so both are offered.
    pub fn offered(game: &Game, chain: Move, value: Option<Value>) -> Self {
        let (variant, victims) = (game.variant(), chain.taken());
        let mut step = Self::new(variant, chain, value);
        let mut begun: Vec<Vec<Jump>> = vec![Vec::new(); usize::from(victims.len() > 1)];
        for _ in 0..MOST_TRIED {
            let Some(jumps) = begun.pop() else { break };
            let at = jumps.last().map(|jump| jump.to).or(chain.from());
            let is_next = |next: &&Jump| {
                let is_left = jumps.iter().all(|jump| jump.over != next.over);
                Some(next.from) == at && victims.contains(next.over) && is_left
            };
            let next = variant.jumps_of(game.position().turn()).iter().filter(is_next);
            begun.extend(next.map(|&next| [&jumps[..], &[next]].concat()));
            if jumps.len() == victims.len() {
                let via = jumps[1..].iter().map(|jump| jump.from).collect();
                let written = WrittenMove { from: chain.from(), via, to: at, removed: None };
                let way = Way::new(variant, &written, &jumps);
                if at == chain.target() && way != step.way && game.resolve(&written).is_ok() {
                    step.other_ways.push(way);
                }
            }
        }
        step
    }
}
