//! What the engine says about itself and its game.

use std::io;

use ponghauki_formats::{GameResult, diagram, layout, variant};
use ponghauki_rules::{Side, Variant};
use serde_json::{Value, json};

use super::session::{Bot, Session};
use super::{Dialect, Query, Reply};
use crate::{EngineOption, NAME};

impl Session<'_> {
    pub fn greet(&mut self, dialect: Dialect) -> io::Result<()> {
        self.dialect = dialect;
        let (name, author) = match &self.bot {
            Some(bot) => (bot.name.clone(), "unknown"),
            None => (NAME.to_owned(), "the ponghauki authors"),
        };
        self.say(Reply::Name(&name))?;
        self.say(Reply::Author(author))?;
        for EngineOption { name, default, kind } in self.engine.options() {
            if self.bot.is_none() || Bot::offers(name) {
                self.say(Reply::Option { name, default: &default, kind })?;
            }
        }
        self.say(Reply::Greeted(dialect))
    }

    pub fn answer(&mut self, query: Query) -> io::Result<()> {
        let game = self.engine.game();
        let (variant, outcome) = (game.variant(), game.outcome());
        let answer = match query {
            Query::P1Turn => (game.position().turn() == Side::X).to_string(),
            Query::GameOver => (outcome.is_some() || self.position_was_refused).to_string(),
            Query::Result => {
                let outcome = outcome.filter(|_| !self.position_was_refused);
                outcome.map_or("none", |end| GameResult::of_winner(end.winner).name()).to_owned()
            }
            Query::Moves if outcome.is_some() => "none".to_owned(),
            Query::Moves => self
                .dialect
                .spell(&variant.moves_text(&self.engine.sorted_moves()).to_string())
                .into(),
            Query::Fen => variant.position_text(game.position()).to_string(),
            Query::Rules => rules_json(variant)?,
        };
        self.say(Reply::Response(&answer))
    }

    pub fn draw(&mut self) -> io::Result<()> {
        let (game, moves) = (self.engine.game(), self.engine.sorted_moves());
        let (variant, position) = (game.variant(), game.position());
        writeln!(self.out, "{}", diagram::draw(variant, position))?;
        writeln!(self.out, "Position: {}", variant.position_text(position))?;
        writeln!(self.out, "Status: {}", diagram::status(game))?;
        if moves.is_empty() {
            Ok(())
        } else {
            writeln!(self.out, "Moves: {}", variant.moves_text(&moves))
        }
    }
}

fn rules_json(rules: &Variant) -> io::Result<String> {
    let arranged = layout::arrange(rules);
    let place = |point| {
        let [x, y] = arranged.coordinates(point);
        json!({"name": rules.point_name(point), "x": x, "y": y})
    };
    let points: Value = rules.points().iter().map(place).collect();
    let file: Value = serde_json::from_str(&variant::to_line(rules))?;
    let line = json!({"variant": file, "points": points}).to_string();
    // JSON lets DEL and the C1 controls stand as they are, and a terminal would obey them.
    let escape = |letter: char| match letter.is_control() {
        true => format!("\\u{:04x}", u32::from(letter)),
        false => letter.to_string(),
    };
    Ok(line.chars().map(escape).collect())
}
