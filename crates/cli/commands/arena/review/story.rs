//! One game and its turning points, as text and as JSON.

use std::io::{self, Write};

use ponghauki_formats::phrase::Voice;
use ponghauki_formats::record::Record;
use ponghauki_formats::text::printable;
use ponghauki_lab::json::ValueJson;
use ponghauki_rules::Side;
use ponghauki_solver::Judgement;
use ponghauki_standings::Review;
use serde_json::{Value, json};

use crate::output::{self, or_dash};

pub struct Story<'a> {
    /// Where there are several.
    pub run: Option<&'a str>,
    pub number: u64,
    pub record: &'a Record,
    /// `None` where there is no table.
    pub review: Option<&'a Review>,
}

impl Story<'_> {
    /// The players' blunders, each with its index among the moves.
    fn blunders(&self) -> impl Iterator<Item = (usize, Judgement)> {
        self.review.into_iter().flat_map(|it| &it.blunders).copied()
    }

    fn first_losing_ply(&self) -> Option<usize> {
        self.review?.first_losing_ply()
    }

    fn side(&self, index: usize) -> Side {
        self.record.game.positions()[index].turn()
    }

    fn played(&self, index: usize) -> String {
        let game = &self.record.game;
        game.variant().move_text(game.played()[index]).to_string()
    }

    fn position(&self, index: usize) -> String {
        let game = &self.record.game;
        game.variant().position_text(game.positions()[index]).to_string()
    }

    fn best(&self, judged: Judgement) -> String {
        self.record.game.variant().move_text(judged.best_move).to_string()
    }

    pub fn to_json(&self) -> Value {
        let blunder = |(index, judged): (usize, Judgement)| {
            json!({
                "ply": index + 1,
                "side": self.side(index).name(),
                "position": self.position(index),
                "move": self.played(index),
                "played": ValueJson::from(judged.played),
                "best_move": self.best(judged),
                "best": ValueJson::from(judged.best),
            })
        };
        let record = self.record;
        json!({
            "run": self.run,
            "game": self.number,
            "x": record.players[0],
            "o": record.players[1],
            "result": record.result,
            "reason": record.reason,
            "plies": record.game.played().len(),
            "first_losing_ply": self.first_losing_ply(),
            "blunders": self.review.map(|_| self.blunders().map(blunder).collect::<Value>()),
        })
    }

    fn write_headline(&self, out: &mut dyn Write) -> io::Result<()> {
        let ([x, o], plies) = (&self.record.players, self.record.game.played().len());
        let (number, ending) = (self.number, Voice::Terminal.detailed_ending(self.record));
        let length = if plies == 1 { "1 ply".to_owned() } else { format!("{plies} plies") };
        let run = self.run.map_or(String::new(), |run| format!(" of {run}"));
        let headline = format!("Game {number}{run}: {x} (x) - {o} (o), {length}, {ending}");
        writeln!(out, "{}", printable(&headline))
    }

    fn verdict(&self, index: usize, judged: Judgement) -> String {
        let harm = match (judged.misses_win(), judged.loses()) {
            (true, true) => "turns a win into a loss",
            (true, false) => "misses a win",
            (false, _) => "loses",
        };
        let mark =
            if self.first_losing_ply() == Some(index + 1) { " (first losing move)" } else { "" };
        format!("{harm}{mark}; {} is a {}", self.best(judged), judged.best)
    }

    /// A line for the game, and one for each blunder.
    pub fn write_briefly(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_headline(out)?;
        self.blunders().try_for_each(|(index, judged)| {
            let (side, played) = (output::stone(self.side(index)), self.played(index));
            writeln!(out, "  ply {}: {side} {played} {}", index + 1, self.verdict(index, judged))
        })
    }

    /// Every move, and the board before each blunder.
    pub fn write_in_full(
        &self,
        out: &mut dyn Write,
        values: Option<&[Judgement]>,
    ) -> io::Result<()> {
        let (game, book) = (&self.record.game, self.record.book_plies);
        self.write_headline(out)?;
        let has_info = !self.record.move_info.is_empty();
        let heads = ["Ply", "Position", "Move", "Value", "Time", "Score", "Depth"];
        let heads = &heads[..if has_info { 7 } else { 4 }];
        let mut rows = vec![heads.iter().map(|&head| head.to_owned()).collect()];
        for index in 0..game.played().len() {
            let judged = values.map(|all| all[index]);
            let remark = match judged {
                _ if index < book => "book".to_owned(),
                Some(judged) if !judged.proven => "not proven".to_owned(),
                Some(judged) if judged.is_blunder() => self.verdict(index, judged),
                _ => String::new(),
            };
            let value = or_dash(judged.map(|judged| judged.played));
            let mut row =
                vec![(index + 1).to_string(), self.position(index), self.played(index), value];
            if let Some(info) = self.record.move_info.get(index) {
                let time = info.time.map(|time| format!("{:.1} ms", time.as_secs_f64() * 1e3));
                row.extend([or_dash(time), or_dash(info.score), or_dash(info.depth)]);
            }
            row.push(remark);
            rows.push(row);
        }
        write!(out, "\n{}", output::columns(&rows, heads.len() + 1))?;
        let board = |index: usize| output::board(game.variant(), game.positions()[index]);
        for (index, judged) in self.blunders() {
            let (side, played) = (output::stone(self.side(index)), self.played(index));
            let verdict = self.verdict(index, judged);
            write!(out, "\nAt ply {}, {side} {played} {verdict}:\n\n{}", index + 1, board(index))?;
        }
        write!(out, "\nThe end:\n\n{}", board(game.played().len()))
    }
}
