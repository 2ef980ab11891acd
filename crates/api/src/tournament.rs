//! A file of game records, judged.

use ponghauki_formats::phrase::Voice;
use ponghauki_formats::record::{MoveInfo, Records};
use ponghauki_formats::{GameResult, text};
use ponghauki_render::{presentation, standings_html};
use ponghauki_rules::Variant;
use ponghauki_solver::Budget;
use ponghauki_standings::{Judges, RunCheck, Standings};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use crate::{Answer, Api, Kind, Pair, limits, reference};

#[derive(Serialize, TS)]
pub struct Tournament {
    variants: Vec<String>,
    titles: Vec<String>,
    #[ts(type = "{ name: string }[]")]
    standings: Value,
    standings_html: String,
    warnings: Vec<String>,
    games: Vec<RecordedGame>,
}

#[derive(Serialize, TS)]
pub struct RecordedGame {
    number: u64,
    x: String,
    o: String,
    /// A place in the tournament's variants.
    variant: usize,
    position: String,
    moves: String,
    /// For each move, what the record says of how it was found.
    move_notes: Vec<String>,
    book_plies: usize,
    #[ts(type = r#""p1win" | "p2win" | "draw""#)]
    result: GameResult,
    lost: Pair<bool>,
    reason: String,
    ending: String,
    detail: String,
    blunders_by: Option<Pair<u64>>,
}

fn note(info: &MoveInfo) -> String {
    let parts = [
        info.time.map(|time| format!("took {:.3} s", time.as_secs_f64())),
        info.score.map(|score| format!("own score {score}")),
        info.depth.map(|depth| format!("depth {depth}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub fn judge(api: &Api, bytes: &[u8], budget: &Budget) -> Answer<Tournament> {
    let (mut judges, mut variants) = (Judges::default(), Vec::<Variant>::new());
    let (mut standings, mut games) = (Standings::default(), Vec::new());
    let mut check = RunCheck::default();
    for record in Records::new(text::decode(bytes), &api.home) {
        let record = record?;
        if !check.admit(&record) {
            continue;
        }
        let variant = record.game.variant();
        let number = variants.iter().position(|known| known.plays_like(variant));
        let number = number.unwrap_or(variants.len());
        if number == variants.len() {
            variants.push(variant.clone());
        }
        let is_short = record.game.played().len() <= limits::GAME_PLIES as usize;
        let judge = judges.of(variant, || api.judge(variant, budget))?.filter(|_| is_short);
        let review = judge.map(|judge| judge.review(&record)).transpose()?;
        if budget.check().is_err() || variants.len() > limits::SOLVED_VARIANTS {
            let message = "these games are too much work to judge here; use `ponghauki review`";
            return Err(Kind::TooLarge.because(message));
        }
        standings.add(&record, review);
        let lost = Pair::from_fn(|side| {
            record.is_double_forfeit() || record.result.winner() == Some(!side)
        });
        let (ending, [x, o]) = (Voice::Page.ending(&record) + ".", record.players);
        games.push(RecordedGame {
            number: record.number.unwrap_or(standings.games()),
            x,
            o,
            variant: number,
            position: variant.position_text(record.game.positions()[0]).to_string(),
            moves: variant.moves_text(record.game.played()).to_string(),
            move_notes: record.move_info.iter().map(note).collect(),
            book_plies: record.book_plies,
            result: record.result,
            lost,
            reason: record.reason,
            ending,
            detail: record.detail,
            blunders_by: review.map(|it| Pair::from_fn(|side| it.accuracy[side].blunders)),
        });
    }
    if games.is_empty() {
        return Err(Kind::BadInput.because("the file holds no games; choose a games.jsonl"));
    }
    Ok(Tournament {
        variants: variants.iter().map(reference).collect(),
        titles: variants.iter().map(presentation::title).collect(),
        standings: serde_json::to_value(standings.ranking().players)?,
        standings_html: standings_html(&standings),
        warnings: check.warnings("The file"),
        games,
    })
}
