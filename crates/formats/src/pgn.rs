//! Game records as PGN, in which x is White.

use std::fmt::{Display, Write as _};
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
    let (game, mut text, mut line_start) = (&record.game, String::new(), 0);
    // Each word ends in a space, which the next may turn into the end of the line.
    let mut push = |word: &dyn Display| {
        let start = text.len();
        _ = write!(text, "{word} ");
        if start > 0 && text.len() - 1 - line_start > WIDTH {
            text.replace_range(start - 1..start, "\n");
            line_start = start;
        }
    };
    let skipped = usize::from(game.positions()[0].turn() == Side::O);
    let mut follows_a_move = false;
    for (index, &played) in game.played().iter().enumerate() {
        let number = (index + skipped) / 2 + 1;
        if (index + skipped) % 2 == 0 {
            push(&format_args!("{number}."));
        } else if !follows_a_move {
            push(&format_args!("{number}..."));
        }
        push(&game.variant().move_text(played));
        let blunder = (record.first_losing_ply == Some(index + 1)).then_some(BLUNDER);
        let book = (record.book_plies == index + 1).then_some("{book}");
        blunder.iter().chain(&book).for_each(|remark| push(remark));
        follows_a_move = blunder.or(book).is_none();
    }
    // A brace would end the comment, and a line that begins with % or [ has a meaning of its own.
    let ending = printable(&Voice::Terminal.detailed_ending(record))
        .replace(['{', '['], "(")
        .replace(['}', ']'], ")");
    let comment = format!("{{{}}}", ending.replace(" %", "%"));
    comment.split(' ').chain([result]).for_each(|word| push(&word));
    writeln!(out, "{}\n", text.trim_end())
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
