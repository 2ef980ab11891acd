//! The players in order, with their ratings and what those rest on.

use std::cmp::Ordering;

use serde::{Serialize, Serializer};

use super::meeting::{Meeting, Outcomes};
use super::{Note, Standing, Standings};
use crate::rating::{Edge, Fit, Sample, Z_95};
use crate::{Rating, Tally};

/// Half the interval of a player whose strength no game says anything about.
const UNKNOWN: f64 = 1_000.0;

/// The players in order, and what a reader must know to weigh that order.
#[derive(Clone, Debug)]
pub struct Ranking<'a> {
    /// The best first.
    pub players: Vec<Ranked<'a>>,
    /// The caveats.
    pub notes: Vec<Note>,
}

/// A player's place in a [`Ranking`].
#[derive(Clone, Debug)]
pub struct Ranked<'a> {
    /// All of its games.
    pub standing: &'a Standing,
    /// Its place, from 1. Players that are level in rating and accuracy share one.
    pub rank: usize,
    /// Its results in the games that this ranking counts.
    pub tally: Tally,
    /// Its Elo rating, on a scale on which the players average 0.
    pub rating: f64,
    /// The 95% interval of that.
    pub rating_interval: [f64; 2],
    /// Whether its lead over the next player is sure at 95%. It is true of the last.
    pub apart_from_next: bool,
    /// Its lead over the opponents that it met, in all of its games.
    pub lead: Rating,
    /// The 95% interval of its blunder rate.
    pub blunder_interval: Option<[f64; 2]>,
}

impl Standings {
    /// Ranks the players by ratings that are fitted to all games at once. Accuracy breaks ties.
    ///
    /// A barred player comes last. All its games count as lost, so that it makes no difference who
    /// met it before the bar.
    pub fn ranking(&self) -> Ranking<'_> {
        self.rank(false)
    }

    /// The ranking by the games that were played out, or `None` if all were.
    pub fn ranking_without_forfeits(&self) -> Option<Ranking<'_>> {
        (!self.incidents.is_empty()).then(|| self.rank(true))
    }

    fn rank(&self, without_forfeits: bool) -> Ranking<'_> {
        let mut tallies = self.tallies();
        if without_forfeits {
            tallies.fill(Tally::default());
            for meeting @ Meeting { players: [first, second], .. } in &self.meetings {
                tallies[*first].merge(meeting.played_out().tally);
                tallies[*second].merge(meeting.played_out().tally.reversed());
            }
        }
        // A bar makes only forfeits.
        let is_barred = |standing: &Standing| standing.barred_games > 0 && !without_forfeits;
        let barred: Vec<bool> = self.players.iter().map(is_barred).collect();
        let edges = self.meetings.iter().filter_map(|meeting| {
            let outcomes = if without_forfeits { meeting.played_out() } else { &meeting.outcomes };
            edge(meeting, outcomes, &barred)
        });
        let fit = Fit::new(self.players.len(), edges.collect());
        let effects: Vec<f64> = (0..tallies.len()).map(|it| self.design_effect(it)).collect();
        // Who met a barred player before the bar had other chances to blunder than the rest.
        let is_accuracy_fair = !barred.contains(&true);
        let by_strength = |&a: &usize, &b: &usize| {
            let class = |player: usize| (barred[player], tallies[player].games() == 0);
            let strength = |player| match &fit {
                Some(fit) => fit.rating(player),
                None => tallies[player].score(),
            };
            class(a).cmp(&class(b)).then(strength(b).total_cmp(&strength(a)))
        };
        let accuracy = |&player: &usize| {
            self.players[player].accuracy.filter(|_| is_accuracy_fair).unwrap_or_default()
        };
        let by_merit =
            |a: &usize, b: &usize| by_strength(a, b).then(accuracy(a).order(accuracy(b)));
        let mut order: Vec<usize> = (0..tallies.len()).collect();
        order
            .sort_by(|a, b| by_merit(a, b).then(self.players[*a].name.cmp(&self.players[*b].name)));

        let mut rank = 0;
        let place = |(place, &player): (usize, &usize)| {
            if place == 0 || by_merit(&order[place - 1], &player) != Ordering::Equal {
                rank = place + 1;
            }
            let rating = fit.as_ref().map_or(0.0, |fit| fit.rating(player));
            let variance = fit.as_ref().and_then(|fit| fit.variance(player));
            let reach =
                variance.map_or(UNKNOWN, |it| thousandths(half_width(it * effects[player])));
            let is_apart_from = |&next: &usize| {
                let effect = f64::midpoint(effects[player], effects[next]);
                let lead = fit.as_ref().and_then(|fit| fit.lead(player, next));
                lead.is_some_and(|(lead, variance)| lead > half_width(variance * effect))
            };
            let standing = &self.players[player];
            Ranked {
                standing,
                rank,
                tally: tallies[player],
                rating,
                rating_interval: [rating - reach, rating + reach].map(thousandths),
                apart_from_next: order.get(place + 1).is_none_or(is_apart_from),
                lead: self.lead(player),
                blunder_interval: standing.accuracy.and_then(|accuracy| {
                    standing.blunder_moments.interval(accuracy, self.weight_of(player))
                }),
            }
        };
        let players = order.iter().enumerate().map(place).collect();

        let level = order.chunk_by(|a, b| by_strength(a, b).is_eq());
        let parted = level.filter(|it| by_merit(&it[0], &it[it.len() - 1]).is_ne()).flatten();
        let notes = self.notes(fit.as_ref(), &tallies, &barred, &Vec::from_iter(parted.copied()));
        Ranking { players, notes }
    }

    /// What each of a player's games counts for, on average.
    fn weight_of(&self, player: usize) -> f64 {
        let (mut games, mut worth) = (0.0, 0.0);
        for meeting in self.meetings_of(player) {
            games += meeting.outcomes.tally.games() as f64;
            worth += meeting.outcomes.tally.games() as f64 * meeting.repeats.weight();
        }
        worth / games
    }
}

/// What these outcomes of a meeting tell the fit, if anything.
fn edge(meeting: &Meeting, outcomes: &Outcomes, barred: &[bool]) -> Option<Edge> {
    let games = outcomes.tally.games() as f64;
    let one_game = |singles| Sample { singles, ..Sample::default() };
    let sample = match meeting.players.map(|player| barred[player]) {
        [false, false] if games > 0.0 && meeting.players[0] != meeting.players[1] => {
            outcomes.sample(meeting.repeats.weight().max(1.0 / games))
        }
        [true, false] => one_game([1.0, 0.0, 0.0]),
        [false, true] => one_game([0.0, 0.0, 1.0]),
        _ => return None,
    };
    Some(Edge::new(meeting.players, sample))
}

fn half_width(variance: f64) -> f64 {
    Z_95 * variance.sqrt()
}

/// Without the last digits, which depend on the order of the sums.
fn thousandths(elo: f64) -> f64 {
    (elo * 1e3).round() / 1e3
}

impl Serialize for Ranked<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Judged {
            blunder_rate: Option<f64>,
            blunder_interval: Option<[f64; 2]>,
        }
        #[derive(Serialize)]
        struct Row {
            #[serde(flatten)]
            standing: Standing,
            points: f64,
            rank: usize,
            rating: f64,
            rating_interval: [f64; 2],
            apart_from_next: bool,
            #[serde(flatten)]
            judged: Option<Judged>,
            #[serde(flatten)]
            lead: Rating,
        }
        let &Self { rank, tally, rating, rating_interval, apart_from_next, lead, .. } = self;
        let judged = self.standing.accuracy.map(|accuracy| Judged {
            blunder_rate: accuracy.blunder_rate(),
            blunder_interval: self.blunder_interval,
        });
        let (standing, points) = (Standing { tally, ..self.standing.clone() }, tally.points());
        Row { standing, points, rank, rating, rating_interval, apart_from_next, judged, lead }
            .serialize(serializer)
    }
}
