//! The games of a PGN in its import format (section 8 of the standard), as far as a book needs them.

use std::collections::HashSet;
use std::io::BufRead;

use super::games::{Collector, WrittenGame};
use super::tokens::{NEVER_CLOSED, Token, Tokens};
use crate::Fault;

/// Far beyond any game, and a bound on the memory.
const MOST_MOVES: usize = 100_000;
const MOST_TAGS: usize = 100;
const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "1/2", "½"];
const BAD_TAG: &str = r#"this tag cannot be read; write it like [FEN "xo.ox x 0"]"#;

struct Reader<'a, R> {
    tokens: Tokens<R>,
    collector: &'a mut Collector,
    game: WrittenGame,
    tags: HashSet<String>,
    has_movetext: bool,
}

pub(super) fn read(source: impl BufRead, collector: &mut Collector) -> Result<(), Fault> {
    let (tokens, game, tags) = (Tokens::new(source), WrittenGame::default(), HashSet::new());
    let mut reader = Reader { tokens, collector, game, tags, has_movetext: false };
    let mut next = reader.tokens.next()?;
    while let Some((token, line)) = next.filter(|_| !reader.collector.is_full()) {
        match token {
            Token::Mark('[') => reader.tag(line)?,
            Token::Mark('(') => reader.skip_variation(line)?,
            Token::Mark('*') => reader.end_game(false)?,
            Token::Mark('.') => {}
            Token::EndOfBook => reader.game.book_plies = reader.game.moves.len(),
            Token::Symbol(symbol) => {
                next = reader.tokens.next()?;
                reader.symbol(symbol, line, next.as_ref().map(|(token, _)| token))?;
                continue;
            }
            Token::Mark(mark) => {
                return Err(Fault::on_line(line, format!("this {mark} closes nothing; remove it")));
            }
            Token::Text(_) => return Err(Fault::on_line(line, BAD_TAG)),
        }
        next = reader.tokens.next()?;
    }
    if reader.has_movetext || !reader.tags.is_empty() { reader.end_game(false) } else { Ok(()) }
}

impl<R: BufRead> Reader<'_, R> {
    fn tag(&mut self, line: usize) -> Result<(), Fault> {
        let mut next = || Ok::<_, Fault>(self.tokens.next()?.map(|(token, _)| token));
        let (Some(Token::Symbol(name)), Some(Token::Text(value)), Some(Token::Mark(']'))) =
            (next()?, next()?, next()?)
        else {
            return Err(Fault::on_line(line, BAD_TAG));
        };
        let name = name.to_ascii_uppercase();
        // The game before may lack its result, or be tags alone.
        if self.has_movetext || self.tags.contains(&name) {
            self.end_game(false)?;
        }
        if name == "FEN" {
            let position = self.collector.variant().parse_position(&value);
            position.map_err(|why| Fault::on_line(line, why))?;
            self.game.position = Some(value);
        }
        self.tags.extend((self.tags.len() < MOST_TAGS).then_some(name));
        Ok(())
    }

    fn skip_variation(&mut self, line: usize) -> Result<(), Fault> {
        let mut depth = 1_usize;
        while depth > 0 {
            match self.tokens.next()? {
                Some((Token::Mark('('), _)) => depth += 1,
                Some((Token::Mark(')'), _)) => depth -= 1,
                None | Some((Token::Mark('['), _)) => {
                    return Err(Fault::on_line(line, NEVER_CLOSED));
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// Where points are numbered, `3` and `1-0` may be moves, and what follows them decides.
    fn symbol(&mut self, symbol: String, line: usize, next: Option<&Token>) -> Result<(), Fault> {
        if !std::mem::replace(&mut self.has_movetext, true) {
            self.game.line = line;
        }
        let variant = self.collector.variant();
        let names_points = symbol.split('-').all(|name| variant.point(name).is_some());
        if RESULTS.contains(&symbol.as_str())
            && (!names_points || matches!(next, None | Some(Token::Mark('['))))
        {
            return self.end_game(true);
        }
        let may_place = names_points && variant.has_hands() && next != Some(&Token::Mark('.'));
        let is_move = may_place || !symbol.bytes().all(|byte| byte.is_ascii_digit());
        if is_move && self.game.moves.len() < MOST_MOVES {
            self.game.moves.push(symbol);
        }
        Ok(())
    }

    fn end_game(&mut self, is_finished: bool) -> Result<(), Fault> {
        self.tags.clear();
        self.has_movetext = false;
        self.collector.add(&WrittenGame { is_finished, ..std::mem::take(&mut self.game) })
    }
}
