//! What `match` adds to the standings: the pairings, the test and the state of the run.

use std::io::{self, Write};

use ponghauki_arena::{Results, Tournament};
use ponghauki_formats::counted;
use ponghauki_formats::phrase::elo;
use ponghauki_formats::text::printable;
use ponghauki_standings::{Hypothesis, Pairing, RECORDS_FILE, Sprt};
use serde::Serialize;

use super::Summary;
use crate::output::percent;

#[derive(Serialize)]
pub struct MatchSummary<'a> {
    variant: String,
    seed: u64,
    scheduled: u64,
    complete: bool,
    #[serde(flatten)]
    pub summary: Summary<'a>,
    pairings: &'a [Pairing],
    sprt: Option<Test>,
    #[serde(skip)]
    tournament: &'a Tournament,
}

#[derive(Serialize)]
struct Test {
    #[serde(flatten)]
    sprt: Sprt,
    llr: f64,
    bounds: [f64; 2],
    accepted: Option<Hypothesis>,
    stalled: bool,
}

impl<'a> MatchSummary<'a> {
    pub fn of(tournament: &'a Tournament, results: &'a Results) -> Self {
        Self {
            variant: Tournament::playable(&tournament.variant).name().to_owned(),
            seed: results.seed,
            scheduled: results.scheduled,
            complete: results.is_complete(),
            summary: Summary::of(&results.standings, results.submissions.clone()),
            pairings: &results.pairings,
            sprt: tournament.sprt.map(|sprt| Test {
                sprt,
                llr: results.pairings.first().map_or(0.0, |only| only.llr(sprt)),
                bounds: sprt.bounds(),
                accepted: results.accepted,
                stalled: results.stalled,
            }),
            tournament,
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let games = counted(self.summary.games, "game");
        let games = if self.complete { games } else { format!("unfinished after {games}") };
        writeln!(out, "{}: {games}, seed {}.\n", printable(&self.variant), self.seed)?;
        self.summary.write_ranking(out)?;
        if let [only] = self.pairings {
            self.write_duel(out, only)?;
        }
        self.summary.write_details(out)?;
        if let Some(folder) = &self.tournament.out {
            let records = folder.join(RECORDS_FILE);
            writeln!(out, "\nRecords: {}", printable(&records.to_string_lossy()))?;
        }
        Ok(())
    }

    fn write_duel(&self, out: &mut dyn Write, pairing: &Pairing) -> io::Result<()> {
        let ([name, other], pairs) =
            (pairing.players.each_ref().map(|it| printable(it)), pairing.pentanomial);
        if pairs.pairs() == 0 {
            return Ok(());
        }
        let (rating, distinct) = (pairing.rating, counted(pairing.distinct_games, "distinct game"));
        let ([low, high], lead) = (rating.elo_interval.map(elo), elo(rating.elo));
        // No number of games gives certainty, though the arithmetic may round to it.
        let los = percent(rating.los.clamp(f64::EPSILON, 1.0 - f64::EPSILON), 1);
        writeln!(
            out,
            "\n{name} against {other}: Elo {lead} ({low} to {high}), LOS {los}, {distinct}."
        )?;
        let counts = pairs.0.map(|count| count.to_string()).join(", ");
        writeln!(out, "Pairs in which {name} scored 0, ½, 1, 1½ and 2: {counts}.")?;
        if let singles @ 1.. = pairing.tally.games() - 2 * pairs.pairs() {
            let test = if self.sprt.is_some() { ", but not in the SPRT" } else { "" };
            let singles = counted(singles, "game");
            writeln!(out, "In no pair: {singles}, counted in the Elo and the ratings{test}.")?;
        }
        if rating.all_alike {
            writeln!(out, "All pairs ended alike, so the Elo counts one more of unknown result.")?;
        }
        let Some(Test { sprt, llr, bounds: [lower, upper], accepted, stalled }) = self.sprt else {
            return Ok(());
        };
        let [elo0, elo1] = sprt.elos();
        let leads = |by, not| format!("{name} leads by {by} rather than {not}");
        let verdict = match accepted {
            Some(Hypothesis::H0) => format!("H0 accepted: {}", leads(elo0, elo1)),
            Some(Hypothesis::H1) => format!("H1 accepted: {}", leads(elo1, elo0)),
            None if stalled => {
                format!("ended by repeats, with no answer between {elo0} and {elo1}")
            }
            None => format!("no answer yet between {elo0} and {elo1}"),
        };
        writeln!(out, "SPRT: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict} normalized Elo.")
    }
}
