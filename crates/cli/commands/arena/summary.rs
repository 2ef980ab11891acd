//! Standings, as text and as JSON. Every command that adds up games shows them through this.

mod results;
mod tables;

use std::collections::BTreeMap;
use std::io::{self, Write};

use ponghauki_formats::text::printable;
use ponghauki_standings::{Incident, Note, Ranked, Standings, Submitted};
use serde::Serialize;

use super::warn;
pub use results::MatchSummary;
pub use tables::write_programs;

#[derive(Serialize)]
pub struct Summary<'a> {
    games: u64,
    standings: Vec<Ranked<'a>>,
    standings_without_forfeits: Option<Vec<Ranked<'a>>>,
    notes: Vec<Note>,
    incidents: &'a [Incident],
    submissions: BTreeMap<String, Submitted>,
    #[serde(skip)]
    source: &'a Standings,
}

impl<'a> Summary<'a> {
    pub fn of(standings: &'a Standings, submissions: BTreeMap<String, Submitted>) -> Self {
        let (ranking, played_out) =
            rayon::join(|| standings.ranking(), || standings.ranking_without_forfeits());
        Self {
            games: standings.games(),
            standings: ranking.players,
            standings_without_forfeits: played_out.map(|ranking| ranking.players),
            notes: ranking.notes,
            incidents: standings.incidents(),
            submissions,
            source: standings,
        }
    }

    /// Says which flag would have made the games better evidence.
    pub fn warn(&self) {
        let has_advice = |note: &&Note| !advice(note).is_empty();
        self.notes.iter().filter(has_advice).for_each(|note| warn(&advised(note)));
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_ranking(out)?;
        self.write_details(out)
    }

    fn write_ranking(&self, out: &mut dyn Write) -> io::Result<()> {
        tables::write_ratings(out, "Player", &self.standings)?;
        if self.standings.iter().any(|player| !player.apart_from_next) {
            writeln!(out, "{} The games cannot tell this player from the next.", tables::CLOSE)?;
        }
        self.notes.iter().try_for_each(|note| writeln!(out, "{}", printable(&advised(note))))
    }

    fn write_details(&self, out: &mut dyn Write) -> io::Result<()> {
        tables::write_cross_table(out, self.source, &self.standings)?;
        tables::write_accuracy(out, &self.standings)?;
        let players = self.standings.iter().map(|it| it.standing);
        let programs =
            players.map(|it| (&*it.name, self.submissions.get(&it.name), it.time.clone()));
        write_programs(out, programs)?;
        let Some(played_out) = &self.standings_without_forfeits else {
            return writeln!(out, "\nForfeits: none.");
        };
        writeln!(out, "\nForfeits:")?;
        for Ranked { standing, .. } in &self.standings {
            for forfeits in self.source.forfeits(standing) {
                let example =
                    forfeits.example.map(|it| format!(" In game {}: {}", it.game, it.detail));
                let line =
                    format!("{} {}{}", standing.name, forfeits.words, example.unwrap_or_default());
                writeln!(out, "  {}", printable(&line))?;
            }
        }
        if played_out.iter().any(|player| player.tally.games() > 0) {
            writeln!(out)?;
            tables::write_ratings(out, "Without forfeits", played_out)?;
        }
        Ok(())
    }
}

fn advised(note: &Note) -> String {
    format!("{note}{}", advice(note))
}

/// The flag that helps, which the library knows nothing of.
fn advice(note: &Note) -> &'static str {
    match note {
        Note::Repeated(_) => {
            " More games need more openings: see --openings, such as drawn or random:8."
        }
        Note::Barred(_) => " If it is only slow to start, raise --startup-timeout.",
        Note::Other(_) => "",
    }
}
