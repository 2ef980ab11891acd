//! The welcome, the prompt, the board and the status line.

use std::io;

use ponghauki_formats::diagram;
use ponghauki_formats::text::printable;
use ponghauki_rules::{Blocked, Move, Position, Variant};
use textwrap::{Options, WordSplitter};

use super::{Console, VOICE, help};

const COLUMNS: usize = 79;

impl Console<'_> {
    pub(super) fn welcome(&mut self) -> io::Result<()> {
        let (variant, stone) = (self.engine.game().variant(), self.stone);
        let players = match self.engine_side {
            Some(side) => {
                let (you, other, level) = (stone(!side), stone(side), self.engine.level());
                match &self.program {
                    Some((name, _)) => format!("you are {you}, and {name} plays {other}"),
                    None => format!("you are {you}, and the engine plays {other} at level {level}"),
                }
            }
            None => "two players".to_owned(),
        };
        writeln!(self.out, "Playing {}: {players}.", printable(variant.name()))?;
        writeln!(self.out, "{}", rules(variant))?;
        if let Some(&first) = self.engine.sorted_moves().first() {
            writeln!(self.out, "Type a move like {}, or help.", variant.move_text(first))?;
        }
        help::on_shared_names(variant).map_or(Ok(()), |note| writeln!(self.out, "{note}"))
    }

    pub(super) fn prompt(&mut self) -> io::Result<()> {
        let mover = if self.is_over() { String::new() } else { (self.stone)(self.turn()) };
        write!(self.out, "{mover}> ")?;
        self.out.flush()
    }

    pub(super) fn status(&self) -> String {
        let game = self.engine.game();
        match self.resigned {
            Some(loser) => VOICE.resignation(loser),
            None if self.is_over() => diagram::status(game),
            None => {
                let must_pass = game.moves().all(Move::is_pass);
                let mut parts = vec![diagram::status(game)];
                parts.extend(must_pass.then(|| "the only move is pass".to_owned()));
                parts.extend(VOICE.nearness_of_draw(game));
                parts.join("; ")
            }
        }
    }

    pub(super) fn draw(&mut self, position: Position) -> io::Result<()> {
        let board = diagram::draw_with(self.engine.game().variant(), position, self.stone);
        writeln!(self.out, "\n{board}")
    }

    pub(super) fn show(&mut self) -> io::Result<()> {
        self.draw(self.engine.game().position())?;
        writeln!(self.out, "{}.", self.status())
    }
}

/// How to move and how to win. The status line tells of the draw rules that count down.
pub(super) fn rules(variant: &Variant) -> String {
    let [moving, winning, drawing] = VOICE.rules(variant);
    let drawing = Some(drawing).filter(|_| variant.blocked() == Blocked::Draws);
    // The plain move and the aim come first, and the special moves and limits after them.
    let (plain, special) = moving.split_at(moving.find(". ").map_or(moving.len(), |end| end + 1));
    let text = format!("{plain} {winning}{special} {}", drawing.unwrap_or_default());
    let text = text.trim_end();
    // Longer rules read best with a line for each sentence.
    if text.len() <= COLUMNS { text.to_owned() } else { wrapped(&text.replace(". ", ".\n")) }
}

/// A dash joins the points of a move or a line, so no line ends at one.
pub(super) fn wrapped(text: &str) -> String {
    textwrap::fill(text, Options::new(COLUMNS).word_splitter(WordSplitter::NoHyphenation))
}
