//! What a reader must know to weigh a ranking.

use std::fmt;

use ponghauki_formats::{counted, grouped, listed};
use serde::{Serialize, Serializer};

use super::Standings;
use crate::Tally;
use crate::rating::{Fit, MOST_RATED};

const MOST_NAMED: usize = 5;

/// A caveat of a [`Ranking`](crate::Ranking). It displays and serializes as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Some pairings played the same games again and again.
    Repeated {
        /// How many pairings.
        pairings: u64,
        /// Their games.
        games: u64,
        /// How many games those count as.
        worth: u64,
    },
    /// A player hung at start-up so often that it was no longer started.
    Barred {
        /// The player.
        name: String,
        /// The games that it forfeited so.
        games: u64,
    },
    /// Some players took every point from the others, which no finite rating explains.
    OneSided {
        /// The players that won every game.
        won_all: Vec<String>,
        /// The players that lost every game.
        lost_all: Vec<String>,
    },
    /// Players were paired by their results, and not all have met.
    Swiss,
    /// Every game was drawn.
    AllDrawn,
    /// No chain of games links these groups of players.
    NeverMet(Vec<Vec<String>>),
    /// These players have no game that says anything of their strength.
    Unrated(Vec<String>),
    /// There are too many players to rate.
    TooManyPlayers,
    /// The values of this many moves could not be proven.
    Unproven(u64),
    /// There was a table for some games, but not for this many.
    Unjudged(u64),
    /// These players have the rating of a neighbour, and their accuracy has ranked them.
    TieBreak(Vec<String>),
}

impl Standings {
    pub(super) fn notes(&self, fit: Option<&Fit>, tallies: &[Tally], barred: &[bool]) -> Vec<Note> {
        let name = |player: usize| self.players[player].name.clone();
        let everybody = || 0..self.players.len();
        let named = |is_one: &dyn Fn(usize) -> bool| -> Vec<String> {
            everybody().filter(|&it| !barred[it] && is_one(it)).map(name).collect()
        };
        let mut notes: Vec<Note> = self.repeated().into_iter().collect();
        notes.extend(everybody().filter(|&player| barred[player]).map(|player| Note::Barred {
            name: name(player),
            games: self.players[player].barred_games,
        }));
        notes.extend(everybody().any(|it| self.swiss_effect(it) > 1.0).then_some(Note::Swiss));
        if let Some(fit) = fit {
            if fit.one_sided().any(|players| !players.into_iter().any(|it| barred[it])) {
                let scored = |score| named(&|it| fit.is_rated(it) && tallies[it].score() == score);
                notes.push(Note::OneSided { won_all: scored(1.0), lost_all: scored(0.0) });
            }
            let groups: Vec<Vec<String>> =
                fit.groups().map(|group| group.iter().copied().map(name).collect()).collect();
            notes.extend((groups.len() > 1).then_some(Note::NeverMet(groups)));
            let unrated = named(&|player| !fit.is_rated(player));
            notes.extend((!unrated.is_empty()).then_some(Note::Unrated(unrated)));
        } else {
            notes.push(Note::TooManyPlayers);
        }
        if tallies.iter().any(|it| it.draws > 0) && tallies.iter().all(|it| it.draws == it.games())
        {
            notes.push(Note::AllDrawn);
        }
        let unproven = self.players.iter().filter_map(|it| Some(it.accuracy?.unproven)).sum();
        notes.extend((unproven > 0).then_some(Note::Unproven(unproven)));
        let is_mixed = (1..self.games).contains(&self.unjudged_games);
        notes.extend(is_mixed.then_some(Note::Unjudged(self.unjudged_games)));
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
        (pairings > 0).then_some(Note::Repeated { pairings, games, worth: worth.round() as u64 })
    }
}

fn some_of(names: &[String]) -> String {
    let more = names.len().saturating_sub(MOST_NAMED) as u64;
    let rest = (more > 0).then(|| counted(more, "other"));
    listed(names.iter().take(MOST_NAMED).chain(&rest), "and")
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repeated { pairings, games, worth } => write!(
                f,
                "In {} the players repeat the same games, so {} count as {}.",
                counted(*pairings, "pairing"),
                counted(*games, "game"),
                grouped(*worth)
            ),
            Self::Barred { name, games } => write!(
                f,
                "{name} was barred for hanging at start-up, and forfeited {} unplayed. It ranks \
                 last, and the ratings take all of its games as lost.",
                counted(*games, "game")
            ),
            Self::OneSided { won_all, lost_all } => {
                let clauses = [(won_all, "won"), (lost_all, "lost")].into_iter();
                let clauses = clauses.filter(|(names, _)| !names.is_empty());
                let clauses =
                    clauses.map(|(names, did)| format!("{} {did} every game", some_of(names)));
                let cause = match clauses.collect::<Vec<_>>() {
                    none if none.is_empty() => "Some players took every point from others".into(),
                    clauses => clauses.join(", and "),
                };
                write!(f, "{cause}. That sets no limit to the gap, so the ratings add one draw.")
            }
            Self::Swiss => f.write_str(
                "Swiss pairing stretches the gaps between ratings, so the intervals are widened.",
            ),
            Self::AllDrawn => f.write_str("Every game was drawn, so the ratings are equal."),
            Self::NeverMet(groups) => {
                let each: Vec<_> = groups.iter().map(|it| format!("({})", some_of(it))).collect();
                write!(
                    f,
                    "The groups {} never met. Each averages 0, so ratings and ranks compare \
                     players only within a group.",
                    some_of(&each)
                )
            }
            Self::Unrated(names) => {
                write!(
                    f,
                    "No game tells the strength of {}; the rating 0 stands in.",
                    some_of(names)
                )
            }
            Self::TooManyPlayers => write!(
                f,
                "More than {} are ranked by their score, and not rated.",
                counted(MOST_RATED as u64, "player")
            ),
            Self::Unjudged(games) => {
                write!(
                    f,
                    "The accuracy leaves out {} that no table judged.",
                    counted(*games, "game")
                )
            }
            Self::TieBreak(names) => write!(
                f,
                "Equal ratings are ranked by blunder rate, and then by wins missed. That decides \
                 the ranks of {}.",
                some_of(names)
            ),
            Self::Unproven(moves) => write!(
                f,
                "The accuracy leaves out {} whose value under the repetition rule was not proven.",
                counted(*moves, "move")
            ),
        }
    }
}

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
