//! The tokens of PGN, as in sections 5 to 7 of its standard.

use std::io::{BufRead, Read};

use crate::Fault;
use crate::lines::LineError;
use crate::record::MAX_RECORD_BYTES;

/// Each of these is a token by itself.
const MARKS: [char; 7] = ['[', ']', '(', ')', '}', '.', '*'];
/// These end a symbol too.
const OTHER_ENDS: [char; 9] = ['{', ';', '"', '$', '!', '?', '…', '<', '>'];
pub const NEVER_CLOSED: &str = "a { or ( of this game is never closed; close it";

#[derive(Debug, PartialEq)]
pub enum Token {
    /// One of [`MARKS`].
    Mark(char),
    /// A string, without its quotes.
    Text(String),
    /// A tag's name, a move, its number or a result.
    Symbol(String),
    /// The comment `{book}`. All other comments and annotations are passed over.
    EndOfBook,
}

pub struct Tokens<R> {
    source: R,
    /// The line being read, and how many of its bytes are done.
    text: String,
    done: usize,
    line: usize,
}

impl<R: BufRead> Tokens<R> {
    pub fn new(source: R) -> Self {
        Self { source, text: String::new(), done: 0, line: 0 }
    }

    /// The next token and its line.
    pub fn next(&mut self) -> Result<Option<(Token, usize)>, Fault> {
        while self.done < self.text.len() || self.next_line()? {
            let (rest, line) = (&self.text[self.done..], self.line);
            let first = rest.chars().next().unwrap_or_default();
            let up_to = |is_end: fn(char) -> bool| {
                rest.char_indices().skip(1).find(|it| is_end(it.1)).map_or(rest.len(), |it| it.0)
            };
            let (token, length) = match first {
                '{' => (self.comment_is_book()?.then_some(Token::EndOfBook), 0),
                '%' if self.done == 0 => (None, rest.len()),
                ';' => (None, rest.len()),
                '$' => (None, up_to(|letter| !letter.is_ascii_digit())),
                '"' => {
                    let unclosed = || Fault::on_line(line, "a quote is never closed; close it");
                    let (text, length) = string(rest).ok_or_else(unclosed)?;
                    (Some(Token::Text(text)), length)
                }
                '…' => (Some(Token::Mark('.')), first.len_utf8()),
                _ if MARKS.contains(&first) => (Some(Token::Mark(first)), 1),
                _ if ends_symbol(first) => (None, first.len_utf8()),
                _ => {
                    let length = up_to(ends_symbol);
                    (symbol(&rest[..length]), length)
                }
            };
            self.done += length;
            if let Some(token) = token {
                return Ok(Some((token, line)));
            }
        }
        Ok(None)
    }

    /// Reads to the end of a comment in braces, which may lie on a later line.
    fn comment_is_book(&mut self) -> Result<bool, Fault> {
        let line = self.line;
        while !self.text[self.done..].contains('}') {
            // Otherwise the next game's comment would close it, and that game be lost.
            if !self.next_line()? || self.text.starts_with("[Event \"") {
                return Err(Fault::on_line(line, NEVER_CLOSED));
            }
        }
        let comment = self.text[self.done..].split('}').next().unwrap_or_default();
        self.done += comment.len() + 1;
        Ok(comment.trim_start_matches('{').trim() == "book")
    }

    /// The standard's encoding is Latin-1, and most programs write UTF-8. What is no UTF-8 is
    /// replaced, which does no harm in names and comments.
    fn next_line(&mut self) -> Result<bool, Fault> {
        let mut bytes = Vec::new();
        let mut source = self.source.by_ref().take(MAX_RECORD_BYTES as u64).bytes();
        while !matches!(bytes.last(), Some(b'\n' | b'\r')) {
            let Some(byte) = source.next().transpose()? else { break };
            bytes.push(byte);
        }
        self.line += usize::from(!(self.text.ends_with('\r') && bytes == b"\n"));
        if bytes.len() == MAX_RECORD_BYTES {
            return Err(Fault::on_line(self.line, LineError::TooLong(MAX_RECORD_BYTES)));
        }
        (self.text, self.done) = (String::from_utf8_lossy(&bytes).into_owned(), 0);
        Ok(!bytes.is_empty())
    }
}

fn ends_symbol(letter: char) -> bool {
    letter.is_whitespace() || MARKS.contains(&letter) || OTHER_ENDS.contains(&letter)
}

/// The word without the signs of evaluation around it, such as `±`, `+-` and `=`, if any is left.
fn symbol(word: &str) -> Option<Token> {
    let bare = word.trim_matches(|letter: char| !letter.is_alphanumeric() && letter != '_');
    // Chess programs write a pass so.
    let bare = if word == "--" { "pass" } else { bare };
    (!bare.is_empty()).then(|| Token::Symbol(bare.to_owned()))
}

/// The string that `text` begins with, and the bytes that it takes.
fn string(text: &str) -> Option<(String, usize)> {
    let (mut content, mut letters) = (String::new(), text.char_indices().skip(1));
    loop {
        match letters.next()? {
            (end, '"') => return Some((content, end + 1)),
            (_, '\\') => content.push(letters.next()?.1),
            (_, letter) => content.push(letter),
        }
    }
}
