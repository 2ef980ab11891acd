//! A move in words and as arrows, and a lost game to step through.

use maud::{Markup, html};
use ponghauki_formats::counted;
use ponghauki_formats::phrase::{self, Voice};
use ponghauki_formats::text::printable;
use ponghauki_rules::{Position, Side, Variant};
use ponghauki_solver::Value;

use super::Report;
use super::boards::Boards;
use super::dossier::{Loss, Source, Step};
use crate::board::{Board, Ink};
use crate::standings;

pub const SCRIPT: &str = include_str!("../../scripts/replay.js");
pub const LEGEND: &str = "A dashed mark is the mistake, and a green one a better move.";

impl Step {
    pub fn arrows(&self, board: &Board) -> Markup {
        match self.blunder {
            Some(judged) => {
                html! { (board.arrow(judged.best_move, Ink::Win)) (board.arrow(self.played, Ink::Loss)) }
            }
            None => board.arrow(self.played, Ink::Text),
        }
    }

    /// `Red plays a3b2.`, and for a blunder what it gave up.
    pub fn words(&self, variant: &Variant) -> String {
        let (mover, played) =
            (Voice::Page.side(self.before.turn()), variant.move_text(self.played));
        let Some(judged) = self.blunder else { return format!("{mover} plays {played}.") };
        let worth = |value: Value| phrase::worth(value.sign(), value.plies());
        let (better, [is, was]) =
            (variant.move_text(judged.best_move), [judged.played, judged.best].map(worth));
        format!("{mover} plays {played}, a {is}, where {better} was a {was}.")
    }
}

impl Report {
    /// `game 7`, with its run if there are several.
    pub(super) fn cite(&self, Source { run, number, .. }: Source) -> String {
        match &self.runs[..] {
            [_] => format!("game {number}"),
            runs => format!("game {number} of {}", printable(&runs[run])),
        }
    }

    /// It opens on the move that lost the game. Without a script, the moves are a list below.
    pub(super) fn replay(&self, loss: &Loss, boards: &mut Boards) -> Markup {
        let (place, voice) = (loss.source.variant, Voice::Page);
        let variant = &self.variants[place];
        let mut frames: Vec<(Position, String, String)> = Vec::new();
        for step in &loss.steps {
            let words =
                format!("{}. {}", step.before.after(step.played).plies(), step.words(variant));
            frames.push((step.before, boards.marks(place, |board| step.arrows(board)), words));
        }
        let decisive = phrase::deciding_points(variant, loss.end);
        let marks = boards.marks(place, |board| board.rings(decisive, Ink::Text));
        let last = voice.shape(variant, loss.end).unwrap_or_else(|| printable(&loss.ending));
        frames.push((loss.end, marks, format!("The end: {last}.")));

        // After an earlier mistake the winner let the game go again, so the last one counts.
        let lost_it =
            |it: &Step| it.before.turn() == loss.side && it.blunder.is_some_and(|it| it.loses());
        let first = loss.steps.iter().rposition(lost_it).unwrap_or(loss.steps.len());
        let stones = |position: Position| -> String {
            variant
                .points()
                .iter()
                .map(|point| position.stone_at(point).map_or(".", Side::name))
                .collect()
        };
        html! {
            article.card.replay data-board=(Boards::id(place)) {
                h3 { "As " (voice.side(loss.side)) " against " (standings::name(&loss.opponent)) }
                (boards.picture(place, frames[first].0, &frames[first].1))
                div.controls hidden {
                    button value="-1" aria-label="Back" { "←" }
                    input type="range" max=(loss.steps.len()) value=(first) aria-label="Move" autocomplete="off";
                    button value="1" aria-label="Forward" { "→" }
                }
                output {}
                ol tabindex="0" {
                    @for (position, marks, words) in &frames {
                        li data-stones=(stones(*position)) data-marks=(marks) {
                            (words) @for stock in voice.stones_off_board(variant, *position) { " (" (stock) ")" }
                        }
                    }
                }
                p.note {
                    (printable(&loss.ending)) ", in " (self.cite(loss.source))
                    @if loss.times > 1 { " and " (counted(loss.times - 1, "other")) " just like it" } "."
                    @if loss.skipped > 0 { " The first " (counted(loss.skipped as u64, "move")) " are left out." }
                    @if !loss.detail.is_empty() { " " samp { (printable(&loss.detail)) } }
                }
            }
        }
    }
}
