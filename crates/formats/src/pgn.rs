//! Game records as PGN, in which x is White.

use std::io::{self, Write};

use ponghauki_rules::Side;

use crate::GameResult;
use crate::phrase::Voice;
use crate::record::{NO_START, Record};
use crate::text::printable;

const WIDTH: usize = 79;
/// The annotation that readers show as `??`.
const BLUNDER: &str = "$4";

/// Writes one game and the blank line after it. The first losing move is marked as a blunder.
///
/// # Errors
/// If `out` fails.
pub fn write(mut out: impl Write, record: &Record) -> io::Result<()> {
    let result = match record.result {
        GameResult::P1Win => "1-0",
        GameResult::P2Win => "0-1",
        GameResult::Draw if record.is_double_forfeit() => "*",
        GameResult::Draw => "1/2-1/2",
    };
    write_tags(&mut out, record, result)?;
    let (game, mut text) = (&record.game, Paragraph::default());
    let skipped = usize::from(game.positions()[0].turn() == Side::O);
    let mut follows_a_move = false;
    for (index, &played) in game.played().iter().enumerate() {
        let number = (index + skipped) / 2 + 1;
        if (index + skipped) % 2 == 0 {
            text.push(format_args!("{number}."))?;
        } else if !follows_a_move {
            text.push(format_args!("{number}..."))?;
        }
        text.push(game.variant().move_text(played))?;
        let blunder = (record.first_losing_ply == Some(index + 1)).then_some(BLUNDER);
        let book = (record.book_plies == index + 1).then_some("{book}");
        blunder.into_iter().chain(book).try_for_each(|remark| text.push(remark))?;
        follows_a_move = blunder.or(book).is_none();
    }
    // A brace would end the comment, and a line that begins with % or [ has a meaning of its own.
    let ending = printable(&Voice::Terminal.detailed_ending(record))
        .replace(['{', '['], "(")
        .replace(['}', ']'], ")");
    let comment = format!("{{{}}}", ending.replace(" %", "%"));
    comment.split(' ').chain([result]).try_for_each(|word| text.push(word))?;
    out.write_all(&text.bytes)?;
    out.write_all(b"\n\n")
}

fn write_tags(out: &mut impl Write, record: &Record, result: &str) -> io::Result<()> {
    let (variant, first) = (record.game.variant(), record.game.positions()[0]);
    let mut tag = |name: &str, value: &str| {
        let value = printable(value).replace('\\', "\\\\").replace('"', "\\\"");
        writeln!(out, "[{name} \"{value}\"]")
    };
    tag("Event", "ponghauki match")?;
    tag("Site", "?")?;
    tag("Date", &record.date.as_deref().unwrap_or("????-??-??").replace('-', "."))?;
    tag("Round", &record.number.map_or("?".to_owned(), |number| number.to_string()))?;
    tag("White", &record.players[0])?;
    tag("Black", &record.players[1])?;
    tag("Result", result)?;
    tag("Variant", variant.name())?;
    if first != variant.start() {
        tag("SetUp", "1")?;
        tag("FEN", &variant.position_text(first).to_string())?;
    }
    match &record.time_controls {
        Some([x, o]) if x == o => tag("TimeControl", x)?,
        Some([x, o]) => tag("WhiteTimeControl", x).and(tag("BlackTimeControl", o))?,
        None => {}
    }
    tag("PlyCount", &record.game.played().len().to_string())?;
    let termination = match record.reason.as_str() {
        _ if record.game.outcome().is_some() => "normal",
        "time" => "time forfeit",
        "crash" | "hang" | NO_START => "abandoned",
        _ if record.forfeiter().is_some() => "rules infraction",
        _ => "adjudication",
    };
    tag("Termination", termination)?;
    writeln!(out)
}

/// Words, broken into lines.
#[derive(Default)]
struct Paragraph {
    bytes: Vec<u8>,
    line_start: usize,
}

impl Paragraph {
    fn push(&mut self, word: impl std::fmt::Display) -> io::Result<()> {
        let gap = self.bytes.len();
        if gap > 0 {
            self.bytes.push(b' ');
        }
        write!(self.bytes, "{word}")?;
        if gap > 0 && self.bytes.len() - self.line_start > WIDTH {
            (self.bytes[gap], self.line_start) = (b'\n', gap + 1);
        }
        Ok(())
    }
}
