//! Reading the games of a PGN, as far as a book needs them.

use std::io::BufRead;

use super::games::{Collector, WrittenGame};
use crate::Fault;
use crate::lines::Lines;
use crate::record::MAX_RECORD_BYTES;

/// Far beyond any opening, and a bound on the memory.
const MOST_MOVES: usize = 100_000;
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

struct Reader<'a> {
    collector: &'a mut Collector,
    game: WrittenGame,
    has_movetext: bool,
    /// The comment in braces that is open, as far as it has been read.
    comment: Option<String>,
    /// How many variations in brackets are open.
    depth: usize,
}

pub(super) fn read(source: impl BufRead, collector: &mut Collector) -> Result<(), Fault> {
    let mut lines = Lines::new(source, MAX_RECORD_BYTES);
    let game = WrittenGame::default();
    let mut reader = Reader { collector, game, has_movetext: false, comment: None, depth: 0 };
    while !reader.collector.is_full() {
        let number = lines.number() + 1;
        let Some(text) = lines.next_line().map_err(|why| Fault::on_line(number, why))? else {
            break;
        };
        text.split('\r').try_for_each(|line| reader.line(line.trim(), number))?;
    }
    if reader.comment.is_some() || reader.depth > 0 {
        return Err(Fault::on_line(
            reader.game.line,
            "a { or ( of this game is never closed; close it",
        ));
    }
    reader.end_game()
}

impl Reader<'_> {
    fn line(&mut self, line: &str, number: usize) -> Result<(), Fault> {
        if let Some(tag) = line.strip_prefix('[').filter(|_| self.comment.is_none()) {
            self.end_game()?;
            let mut parts = tag.split('"').map(str::trim);
            if parts.next().is_some_and(|name| name.eq_ignore_ascii_case("FEN")) {
                self.game.position = parts.next().map(str::to_owned);
            }
            return Ok(());
        }
        let mut rest = if line.starts_with('%') { "" } else { line };
        while !rest.is_empty() {
            let marks: &[char] =
                if self.comment.is_some() { &['}'] } else { &['{', '(', ')', ';'] };
            let (text, after) = rest.split_at(rest.find(marks).unwrap_or(rest.len()));
            match &mut self.comment {
                Some(comment) => {
                    comment.extend(text.chars().take(8_usize.saturating_sub(comment.len())))
                }
                None if self.depth > 0 => {}
                None => text.split_whitespace().try_for_each(|word| self.word(word, number))?,
            }
            match after.chars().next() {
                Some('{') => self.comment = Some(String::new()),
                Some('}') if self.comment.take().is_some_and(|text| text.trim() == "book") => {
                    self.game.book_plies = self.game.moves.len();
                }
                Some('}') => {}
                Some('(') => self.depth += 1,
                Some(')') => self.depth = self.depth.saturating_sub(1),
                _ => break,
            }
            rest = &after[1..];
        }
        Ok(())
    }

    fn word(&mut self, word: &str, number: usize) -> Result<(), Fault> {
        if !std::mem::replace(&mut self.has_movetext, true) {
            self.game.line = number;
        }
        // Without a move number before it, or a mark after it.
        let text = word.rsplit('.').next().unwrap_or(word).trim_end_matches(['!', '?']);
        if !text.is_empty() && !text.starts_with('$') && self.game.moves.len() < MOST_MOVES {
            self.game.moves.push(text.to_owned());
        }
        // Between points that are numbered, 0-1 may be a move. It is the result if nothing follows.
        if RESULTS.contains(&text) && self.collector.variant().parse_move(text).is_err() {
            self.end_game()?;
        }
        Ok(())
    }

    fn end_game(&mut self) -> Result<(), Fault> {
        if !std::mem::take(&mut self.has_movetext) {
            return Ok(());
        }
        let mut game = std::mem::take(&mut self.game);
        let result = game.moves.pop_if(|last| RESULTS.contains(&last.as_str()));
        game.is_finished = result.is_some_and(|result| result != "*");
        self.collector.add(&game)
    }
}
