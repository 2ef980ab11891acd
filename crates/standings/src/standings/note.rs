//! What a reader must know to weigh a ranking.

use std::fmt;

use ponghauki_formats::{counted, grouped, listed};
use serde::Serialize;

use super::Standings;
use crate::Tally;
use crate::rating::{Fit, MOST_RATED};

const MOST_NAMED: usize = 5;

/// A caveat of a [`Ranking`](crate::Ranking), in a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Note {
    /// Some pairings played the same games again and again.
    Repeated(String),
    /// A player hung at start-up so often that it was no longer started.
    Barred(String),
    /// One that no other settings would have avoided.
    Other(String),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Repeated(text) | Self::Barred(text) | Self::Other(text)) = self;
        f.write_str(text)
    }
}

impl Standings {
    /// `parted` are the players that have the rating of a neighbour, and that accuracy has ranked.
    pub(super) fn notes(
        &self,
        fit: Option<&Fit>,
        tallies: &[Tally],
        barred: &[bool],
        parted: &[usize],
    ) -> Vec<Note> {
        let everybody = || 0..self.players.len();
        let those = |is_one: &dyn Fn(usize) -> bool| {
            self.names(&Vec::from_iter(everybody().filter(|&it| !barred[it] && is_one(it))))
        };
        let mut notes: Vec<Note> = self.repeated().into_iter().collect();
        for player in everybody().filter(|&it| barred[it]).map(|it| &self.players[it]) {
            let (name, games) = (&player.name, counted(player.barred_games, "game"));
            notes.push(Note::Barred(format!(
                "{name} was barred for hanging at start-up, and forfeited {games} unplayed. It \
                 ranks last, and the ratings take all of its games as lost."
            )));
        }
        let mut note = |text: &str| notes.push(Note::Other(text.to_owned()));
        if everybody().any(|it| self.swiss_effect(it) > 1.0) {
            note("Swiss pairing stretches the gaps between ratings, so the intervals are widened.");
        }
        if let Some(fit) = fit {
            if fit.one_sided().any(|players| !players.into_iter().any(|it| barred[it])) {
                let clauses = [(1.0, "won"), (0.0, "lost")].map(|(score, did)| {
                    let names = those(&|it| fit.is_rated(it) && tallies[it].score() == score)?;
                    Some(format!("{names} {did} every game"))
                });
                let cause = clauses.into_iter().flatten().reduce(|a, b| format!("{a}, and {b}"));
                let cause = cause.as_deref().unwrap_or("Some players took every point from others");
                note(&format!(
                    "{cause}. That sets no limit to the gap, so the ratings add one draw."
                ));
            }
            let groups = fit.groups().filter_map(|it| Some(format!("({})", self.names(it)?)));
            if let groups @ [_, _, ..] = &groups.collect::<Vec<_>>()[..] {
                note(&format!(
                    "The groups {} never met. Each averages 0, so ratings and ranks compare \
                     players only within a group.",
                    some_of(groups)
                ));
            }
            if let Some(names) = those(&|player| !fit.is_rated(player)) {
                note(&format!("No game tells the strength of {names}; the rating 0 stands in."));
            }
        } else {
            let most = counted(MOST_RATED as u64, "player");
            note(&format!("More than {most} are ranked by their score, and not rated."));
        }
        if tallies.iter().any(|it| it.draws > 0) && tallies.iter().all(|it| it.draws == it.games())
        {
            note("Every game was drawn, so the ratings are equal.");
        }
        let unproven = self.players.iter().filter_map(|it| Some(it.accuracy?.unproven)).sum();
        if unproven > 0 {
            note(&format!(
                "The accuracy leaves out {} whose value under the repetition rule was not proven.",
                counted(unproven, "move")
            ));
        }
        if (1..self.games).contains(&self.unjudged_games) {
            let games = counted(self.unjudged_games, "game");
            note(&format!("The accuracy leaves out {games} that no table judged."));
        }
        if let Some(names) = self.names(parted) {
            note(&format!(
                "Equal ratings are ranked by blunder rate, and then by wins missed. That decides \
                 the ranks of {names}."
            ));
        }
        notes
    }

    fn repeated(&self) -> Option<Note> {
        let (mut pairings, mut games, mut worth) = (0, 0, 0.0);
        for meeting in &self.meetings {
            let (count, weight) = (meeting.outcomes.tally.games(), meeting.repeats.weight());
            // Other openings would not help a player that only ever forfeits.
            let is_walkover = meeting.played_out().tally.games() == 0
                && [0.0, 1.0].contains(&meeting.outcomes.tally.score());
            if meeting.repeats.are_notable() && !is_walkover {
                (pairings, games, worth) =
                    (pairings + 1, games + count, worth + count as f64 * weight);
            }
        }
        let (some, all) = (counted(pairings, "pairing"), counted(games, "game"));
        let worth = grouped(worth.round() as u64);
        let text =
            format!("In {some} the players repeat the same games, so {all} count as {worth}.");
        (pairings > 0).then_some(Note::Repeated(text))
    }

    /// Some of the names of these players, unless there are none.
    fn names(&self, players: &[usize]) -> Option<String> {
        let names: Vec<_> = players.iter().map(|&it| self.players[it].name.clone()).collect();
        (!names.is_empty()).then(|| some_of(&names))
    }
}

fn some_of(names: &[String]) -> String {
    let more = names.len().saturating_sub(MOST_NAMED) as u64;
    let rest = (more > 0).then(|| counted(more, "other"));
    listed(names.iter().take(MOST_NAMED).chain(&rest), "and")
}
