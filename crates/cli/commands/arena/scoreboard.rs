//! How a running match or exam stands: beside a bar on a terminal, and otherwise as a line now and then.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use ponghauki_arena::Event;
use ponghauki_formats::grouped;
use ponghauki_formats::phrase::elo;
use ponghauki_formats::text::printable;
use ponghauki_standings::{Pairing, Sprt, Tally};

use super::warn;
use crate::progress::Bar;

/// Lines come this far apart, and further as the run grows old, so that a log stays short.
const SHORTEST_GAP: Duration = Duration::from_secs(5);

pub struct Scoreboard {
    bar: Bar,
    sprt: Option<Sprt>,
    started: Instant,
    /// The age of the run at which the next line is due.
    next_line: Mutex<Duration>,
}

impl Scoreboard {
    pub fn new(doing: &'static str, sprt: Option<Sprt>) -> Self {
        Self { bar: Bar::new(doing), sprt, started: Instant::now(), next_line: SHORTEST_GAP.into() }
    }

    pub fn show(&self, event: Event) {
        match event {
            Event::Warning(text) => warn(text),
            // Nobody knows how long a test will take.
            Event::Progress { done, total } if self.sprt.is_none() => self.bar.show(done, total),
            Event::Score(pairing) => self.show_score(pairing),
            _ => {}
        }
    }

    fn show_score(&self, pairing @ Pairing { players: [name, other], rating, .. }: &Pairing) {
        let Tally { wins, draws, losses } = pairing.tally;
        let [wins, draws, losses] = [wins, draws, losses].map(grouped);
        let ([low, high], lead) = (rating.elo_interval.map(elo), elo(rating.elo));
        let test = self.sprt.map_or(String::new(), |sprt| {
            let ([lower, upper], llr) = (sprt.bounds(), pairing.llr(sprt));
            format!(", LLR {llr:.2} ({lower:.2}, {upper:.2})")
        });
        let line = printable(&format!(
            "+{wins} ={draws} -{losses}, Elo {lead} ({low} to {high}){test}: {name} against {other}"
        ));
        let (age, mut next_line) =
            (self.started.elapsed(), self.next_line.lock().unwrap_or_else(PoisonError::into_inner));
        if io::stderr().is_terminal() {
            self.bar.note(line);
        } else if age >= *next_line {
            *next_line = age + SHORTEST_GAP.max(age / 10);
            writeln!(io::stderr(), "Score {line}").ok();
        }
    }
}
