//! The tables of the standings, as text.

use std::io::{self, Write};

use ponghauki_formats::grouped;
use ponghauki_formats::phrase::elo;
use ponghauki_formats::text::printable;
use ponghauki_standings::{Ranked, Standings, Submitted, Timing};

use crate::output::{columns, or_dash, percent};

/// Marks a player that may be no stronger than the next.
pub const CLOSE: &str = "≈";
/// A wider cross table fits no screen.
const MOST_CROSSED: usize = 50;

fn heads(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

pub fn write_ratings(out: &mut dyn Write, title: &str, players: &[Ranked]) -> io::Result<()> {
    let mut rows =
        vec![heads(&["#", title, "Games", "Won", "Drawn", "Lost", "Score", "Rating", "95%"])];
    for Ranked { standing, rank, tally, rating, rating_interval, apart_from_next, .. } in players {
        let mut row = vec![rank.to_string(), printable(&standing.name)];
        row.extend([tally.games(), tally.wins, tally.draws, tally.losses].map(grouped));
        if tally.games() > 0 {
            let reach = format!("±{:.1}", rating_interval[1] - rating);
            row.extend([percent(tally.score(), 1), elo(*rating), reach]);
            row.extend((!apart_from_next).then(|| CLOSE.to_owned()));
        }
        rows.push(row);
    }
    write!(out, "{}", columns(&rows, 2))
}

pub fn write_cross_table(
    out: &mut dyn Write,
    standings: &Standings,
    players: &[Ranked],
) -> io::Result<()> {
    if !(3..=MOST_CROSSED).contains(&players.len()) {
        return Ok(());
    }
    let names = || players.iter().map(|player| &player.standing.name);
    let mut rows = vec![heads(&["#", "Points against"])];
    rows[0].extend((1..=players.len()).map(|place| place.to_string()));
    for (place, name) in (1..).zip(names()) {
        let cells = names().map(|other| match standings.between(name, other) {
            tally if tally.games() == 0 => "-".to_owned(),
            tally => tally.points().to_string(),
        });
        rows.push([format!("{place}"), printable(name)].into_iter().chain(cells).collect());
    }
    write!(out, "\n{}", columns(&rows, 2))
}

pub fn write_accuracy(out: &mut dyn Write, players: &[Ranked]) -> io::Result<()> {
    let mut judged: Vec<_> =
        players.iter().filter_map(|it| Some((it, it.standing.accuracy?))).collect();
    if judged.is_empty() {
        return Ok(());
    }
    judged.sort_by(|(_, a), (_, b)| a.order(*b));
    let mut rows =
        vec![heads(&["#", "By accuracy", "Blunders", "Chances", "Rate", "95%", "Wins missed"])];
    rows.extend((1..).zip(judged).map(|(place, (player, accuracy))| {
        let interval = player.blunder_interval.map(|ends| ends.map(|end| percent(end, 1)));
        vec![
            format!("{place}"),
            printable(&player.standing.name),
            grouped(accuracy.blunders),
            grouped(accuracy.chances),
            or_dash(accuracy.blunder_rate().map(|rate| percent(rate, 1))),
            or_dash(interval.map(|ends| ends.join(" to "))),
            grouped(accuracy.wins_missed),
        ]
    }));
    write!(out, "\n{}", columns(&rows, 2))
}

/// A row for each program that was timed or is a submission.
pub fn write_programs<'a>(
    out: &mut dyn Write,
    players: impl Iterator<Item = (&'a str, Option<&'a Submitted>, Timing)>,
) -> io::Result<()> {
    let players: Vec<_> = players.filter(|it| it.1.is_some() || !it.2.is_empty()).collect();
    if players.is_empty() {
        return Ok(());
    }
    let has_files = players.iter().any(|it| it.1.is_some());
    let left = if has_files { &["Program", "File"][..] } else { &["Program"] };
    let mut rows = vec![heads(&[left, &Timing::HEADINGS].concat())];
    for (name, submitted, timing) in players {
        let file = has_files.then(|| printable(&or_dash(submitted)));
        rows.push([printable(name)].into_iter().chain(file).chain(timing.cells()).collect());
    }
    write!(out, "\n{}", columns(&rows, left.len()))
}
