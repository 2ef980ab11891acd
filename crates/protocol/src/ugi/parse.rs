//! Reading a request. As UCI asks, a word that is not understood can be skipped.

use ponghauki_rules::excerpt;

use super::{
    Dialect, EMPTY, Go, ParseError, Query, Request, first_word, move_in_notation, split_at_word,
};

/// The commands that are looked for behind an unknown word. Ours for people are left out, since
/// `postion startpos moves d` must neither move nor draw.
const STANDARD: &str =
    "ugi uci isready setoption uginewgame ucinewgame position go stop ponderhit query debug quit";

impl<'a> Request<'a> {
    /// Reads one line. Keywords ignore case, and words that are not understood go to `skipped`.
    ///
    /// ```
    /// use ponghauki_protocol::ugi::Request;
    ///
    /// let mut skipped = Vec::new();
    /// assert_eq!(Request::parse("joho isready now", &mut skipped), Ok(Request::IsReady));
    /// assert_eq!(skipped.len(), 2);
    /// ```
    ///
    /// # Errors
    /// If no request is left.
    pub fn parse(line: &'a str, skipped: &mut Vec<ParseError>) -> Result<Self, ParseError> {
        let (word, rest) = first_word(line);
        let (argument, more) = first_word(rest);
        let is = |keyword: &str| argument.eq_ignore_ascii_case(keyword);
        let expected =
            |form: &str| ParseError::new(format!("expected `{form}`, not {}", excerpt(line)));
        let (request, extra) = match word.to_ascii_lowercase().as_str() {
            "position" => {
                let form = "position startpos|fen POSITION [moves MOVE...]";
                let fault = || ParseError { is_of_position: true, ..expected(form) };
                (Self::parse_position(rest).ok_or_else(fault)?, "")
            }
            "setoption" => {
                let form = "setoption name NAME value VALUE";
                (Self::parse_option(rest).ok_or_else(|| expected(form))?, "")
            }
            "query" => {
                let query = Query::ALL.into_iter().find(|query| is(query.name()));
                let form = || format!("query {}", Query::ALL.map(Query::name).join("|"));
                (Self::Query(query.ok_or_else(|| expected(&form()))?), more)
            }
            "go" if is("perft") => return Self::parse(rest, skipped),
            "go" => (Self::Go(Go::parse(rest, skipped)), ""),
            "moves" => (Self::Moves(rest), ""),
            "perft" => (Self::Perft(argument.parse().map_err(|_| expected("perft DEPTH"))?), more),
            "debug" if is("on") || is("off") => (Self::Debug(is("on")), more),
            "debug" => return Err(expected("debug on|off")),
            "ugi" => (Self::Greet(Dialect::Ugi), rest),
            "uci" => (Self::Greet(Dialect::Uci), rest),
            "uginewgame" => (Self::NewGame(Dialect::Ugi), rest),
            "ucinewgame" => (Self::NewGame(Dialect::Uci), rest),
            "isready" => (Self::IsReady, rest),
            "stop" => (Self::Stop, rest),
            "ponderhit" => (Self::PonderHit, rest),
            "d" => (Self::Draw, rest),
            "help" => (Self::Help, rest),
            "quit" => (Self::Quit, rest),
            _ => return Self::parse_behind_unknown(line, skipped),
        };
        if !extra.is_empty() {
            let message = format!("{} does not know {}", word.to_ascii_lowercase(), excerpt(extra));
            skipped.push(ParseError::new(message));
        }
        Ok(request)
    }

    fn parse_behind_unknown(
        line: &'a str,
        skipped: &mut Vec<ParseError>,
    ) -> Result<Self, ParseError> {
        let unknown = |words| {
            ParseError::new(format!("unknown command {}; `help` lists them", excerpt(words)))
        };
        let is_in =
            |list: &str, word: &str| list.split(' ').any(|it| it.eq_ignore_ascii_case(word));
        let mut rest = line.trim();
        // Behind these two stand moves and names, which may be any word.
        while !rest.is_empty() && !is_in("moves name", first_word(rest).0) {
            if is_in(STANDARD, first_word(rest).0) {
                skipped.push(unknown(line.trim().strip_suffix(rest).unwrap_or(line).trim_end()));
                return Self::parse(rest, skipped);
            }
            rest = first_word(rest).1;
        }
        Err(unknown(first_word(line).0))
    }

    fn parse_position(text: &'a str) -> Option<Self> {
        let (start, moves) = split_at_word(text, "moves").unwrap_or((text, ""));
        let (kind, fen) = first_word(start);
        let is_start = |text: &str| text.eq_ignore_ascii_case("startpos");
        if !is_start(start) && (!kind.eq_ignore_ascii_case("fen") || fen.is_empty()) {
            return None;
        }
        // Cute Games puts `fen` before any line of its openings file, even `startpos`.
        Some(Self::Position {
            fen: Some(fen).filter(|fen| !fen.is_empty() && !is_start(fen)),
            moves,
        })
    }

    fn parse_option(text: &'a str) -> Option<Self> {
        let ("", text) = split_at_word(text, "name")? else { return None };
        let (name, value) = split_at_word(text, "value").unwrap_or((text, ""));
        let value = if value == EMPTY { "" } else { value };
        (!name.is_empty()).then_some(Self::SetOption { name, value })
    }
}

/// The moves of a list. An opening that has moves of its own makes Cute Games repeat the keyword.
pub(super) fn listed_moves(list: &str) -> impl Iterator<Item = &str> {
    list.split_ascii_whitespace()
        .filter(|word| !word.eq_ignore_ascii_case("moves"))
        .map(move_in_notation)
}
