//! One rating for each player from all games at once: the maximum likelihood of the logistic
//! model, with a draw as half a win.
//!
//! The model's own variance is far too large where most games are drawn, and too small where two
//! games of a pair hang together. So the intervals come from the sandwich estimator, which measures
//! how much the results of each pairing really vary.

use super::cholesky::Cholesky;
use super::edge::{ELO_PER_LOGIT, Edge};

/// The work grows with the cube of the players.
pub(crate) const MOST_RATED: usize = 1_500;

/// Ratings in Elo. Those of each group of players that games connect average 0.
pub(crate) struct Fit {
    edges: Vec<Edge>,
    /// For each player, the first player of its group.
    group: Vec<usize>,
    /// The groups, each in the place of its first player.
    members: Vec<Vec<usize>>,
    strengths: Vec<f64>,
    /// The inverse of the information matrix.
    inverse: Vec<Vec<f64>>,
    /// The players of each edge and the variance of its points. It is read twice for each player,
    /// so it is kept small enough for the cache.
    variances: Vec<([u16; 2], f64)>,
}

impl Fit {
    /// `None` if there are too many players.
    pub fn new(players: usize, mut edges: Vec<Edge>) -> Option<Self> {
        if players > MOST_RATED {
            return None;
        }
        let mut opponents = vec![0.0; players];
        edges.iter().flat_map(|edge| edge.players).for_each(|player| opponents[player] += 1.0);
        // An edge's share of what is granted to each player once.
        let share = |edge: &Edge| edge.players.map(|it| 0.5 / opponents[it]).iter().sum::<f64>();
        let group = components(players, &edges, |_| [true; 2]);
        let tier = components(players, &edges, |it| [it.points > 0.0, it.points < it.games]);
        for edge in edges.iter_mut().filter(|it| tier[it.players[0]] != tier[it.players[1]]) {
            edge.add_draw(share(edge));
        }
        let mut members = vec![Vec::new(); players];
        (0..players).for_each(|player| members[group[player]].push(player));
        let (strengths, inverse, variances) = (vec![0.0; players], Vec::new(), Vec::new());
        let mut fit = Self { edges, group, members, strengths, inverse, variances };
        let information = fit.maximize();
        let unit = |player| (0..players).map(|other| f64::from(other == player)).collect();
        fit.inverse = (0..players).map(|player| information.solve(unit(player))).collect();
        let entry =
            |it: &Edge| (it.players.map(|player| player as u16), fit.variance_of(it, share(it)));
        fit.variances = fit.edges.iter().map(entry).collect();
        Some(fit)
    }

    /// Newton's method, with steps halved until they gain. Returns the last information matrix.
    fn maximize(&mut self) -> Cholesky {
        let likelihood = |edges: &[Edge], strengths: &[f64]| -> f64 {
            edges.iter().map(|edge| edge.log_likelihood(strengths)).sum()
        };
        for _ in 0..100 {
            let (gradient, information) = self.derivatives();
            let (step, before) =
                (information.solve(gradient), likelihood(&self.edges, &self.strengths));
            if step.iter().all(|change| change.abs() < 1e-9) {
                return information;
            }
            let tries = (0..30).map(|halvings| -> Vec<f64> {
                let length = 0.5_f64.powi(halvings);
                self.strengths.iter().zip(&step).map(|(at, step)| at + length * step).collect()
            });
            // Near the top, the gain is lost in the rounding of the sum.
            let least = before - 1e-10 * before.abs();
            let Some(next) = { tries }.find(|it| likelihood(&self.edges, it) >= least) else {
                break;
            };
            self.strengths = next;
        }
        self.derivatives().1
    }

    fn derivatives(&self) -> (Vec<f64>, Cholesky) {
        // The games fix only differences. These terms hold the average of each group where it is.
        let anchor = |player: usize| {
            let (group, size) = (self.group[player], self.members[self.group[player]].len() as f64);
            self.group[..=player].iter().map(|&other| f64::from(other == group) / size).collect()
        };
        let mut rows: Vec<Vec<f64>> = (0..self.group.len()).map(anchor).collect();
        let mut gradient = vec![0.0; rows.len()];
        for edge @ Edge { players: [a, b], .. } in &self.edges {
            let (score, information) = edge.expectation(&self.strengths);
            gradient[*a] += edge.points - edge.games * score;
            gradient[*b] -= edge.points - edge.games * score;
            rows[*a][*a] += information;
            rows[*b][*b] += information;
            rows[*a.max(b)][*a.min(b)] -= information;
        }
        (gradient, Cholesky::new(rows))
    }

    fn variance_of(&self, edge: &Edge, share: f64) -> f64 {
        let (_, information) = edge.expectation(&self.strengths);
        let [first, second] = edge.players.map(|player| edge.difference(&self.inverse[player]));
        edge.variance(&self.strengths, information / edge.units * (first - second), share)
    }

    /// The variance of the sum of ratings whose product with the inverse is `influence`.
    fn propagate(&self, influence: &[f64]) -> f64 {
        let term = |&([a, b], variance): &([u16; 2], f64)| {
            variance * (influence[usize::from(a)] - influence[usize::from(b)]).powi(2)
        };
        self.variances.iter().map(term).sum::<f64>() * ELO_PER_LOGIT * ELO_PER_LOGIT
    }

    /// To a thousandth, so that equal results give equal ratings.
    pub fn rating(&self, player: usize) -> f64 {
        (self.strengths[player] * ELO_PER_LOGIT * 1e3).round() / 1e3 + 0.0
    }

    pub fn is_rated(&self, player: usize) -> bool {
        self.members[self.group[player]].len() > 1
    }

    pub fn variance(&self, player: usize) -> Option<f64> {
        self.is_rated(player).then(|| self.propagate(&self.inverse[player]))
    }

    /// The lead of `player` and its variance, if games connect the two.
    pub fn lead(&self, player: usize, other: usize) -> Option<(f64, f64)> {
        let rows = self.inverse[player].iter().zip(&self.inverse[other]);
        (self.group[player] == self.group[other]).then(|| {
            let influence: Vec<f64> = rows.map(|(own, others)| own - others).collect();
            (self.rating(player) - self.rating(other), self.propagate(&influence))
        })
    }

    /// The groups of two players or more that games connect.
    pub fn groups(&self) -> impl Iterator<Item = &[usize]> {
        self.members.iter().map(Vec::as_slice).filter(|group| group.len() > 1)
    }

    /// The pairs of players whose gap the games set no limit to.
    pub fn one_sided(&self) -> impl Iterator<Item = [usize; 2]> {
        self.edges.iter().filter(|edge| edge.is_one_sided).map(|edge| edge.players)
    }
}

/// For each player, the first one of its strongly connected component, by Warshall's closure.
/// `leads` says whether an edge leads from its first player to its second, and whether back.
fn components(players: usize, edges: &[Edge], leads: impl Fn(&Edge) -> [bool; 2]) -> Vec<usize> {
    let mut reaches = vec![vec![false; players]; players];
    for edge @ Edge { players: [a, b], .. } in edges {
        [reaches[*a][*b], reaches[*b][*a]] = leads(edge);
    }
    for via in 0..players {
        let onward = reaches[via].clone();
        for row in reaches.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(known, more)| *known |= more);
        }
    }
    let first = |a: usize| (0..a).find(|&b| reaches[a][b] && reaches[b][a]).unwrap_or(a);
    (0..players).map(first).collect()
}
