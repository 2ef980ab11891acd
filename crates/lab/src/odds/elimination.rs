//! Solving a small chain outright, however slowly its games end.
//!
//! This is Gaussian elimination in the form of Grassmann, Taksar and Heyman: the chance of leaving
//! a state is summed, never taken from 1, so nothing cancels even where an end is very unlikely.

use ponghauki_rules::Side;

use super::chances::Odds;
use super::players::Players;

/// Won by x, won by o, drawn, and never ending.
const ENDS: usize = 4;

pub(super) enum State {
    /// With this winner.
    Over(Option<Side>),
    /// From here these players can never come to an end.
    Endless,
    /// The states that can follow, each with its chance.
    Open(Vec<(usize, f64)>),
}

/// The odds without their endings. `None` if the start is no open state, or this would take too
/// much work or memory.
pub(super) fn solve(states: &[State], players: &mut Players) -> Option<Odds> {
    let State::Open(_) = states[0] else { return None };
    let mut rows = rows(states, players)?;
    // Row i is left with the chances of the ends and of the states before i. Its later columns
    // keep the share of each later row that it has taken in.
    for last in (0..rows.len()).rev() {
        let (earlier, [row, ..]) = rows.split_at_mut(last) else { continue };
        players.multiply((last as u64).pow(2) * 3 / 16).ok()?;
        let (kept, column) = (&row[..ENDS + last], ENDS + last);
        let leaving: f64 = kept.iter().sum();
        for other in earlier.iter_mut().filter(|other| other[column] > 0.0) {
            other[column] /= leaving;
            let share = other[column];
            other.iter_mut().zip(kept).for_each(|(chance, step)| *chance += share * step);
        }
        row[column] = leaving;
    }

    let mut decided = Vec::with_capacity(rows.len());
    for (place, row) in rows.iter().enumerate() {
        let later_on: f64 = row[ENDS..].iter().zip(&decided).map(|(step, it)| step * it).sum();
        decided.push((row[0] + row[1] + later_on) / row[ENDS + place]);
    }
    // Each visit to a state adds a ply to the games that go on to be decided.
    let mut plies = decided;
    for (place, row) in rows.iter().enumerate().rev() {
        let taken_in = row[ENDS..].iter().zip(&plies).skip(place + 1);
        plies[place] += taken_in.map(|(share, plies)| share * plies).sum::<f64>();
    }
    let [x, o, drawn, unfinished] = [0, 1, 2, 3].map(|end| rows[0][end] / rows[0][ENDS]);
    let plies = plies[0] / rows[0][ENDS];
    plies.is_finite().then(|| Odds::from_totals([x, o], drawn, unfinished, plies))
}

/// For each open state, the chance of each end and of each open state on the next ply.
fn rows(states: &[State], players: &mut Players) -> Option<Vec<Vec<f64>>> {
    let mut open = Vec::new();
    let column = |state| match state {
        &State::Over(winner) => winner.map_or(2, Side::index),
        State::Endless => 3,
        State::Open(steps) => {
            open.push(steps);
            ENDS + open.len() - 1
        }
    };
    let columns: Vec<usize> = states.iter().map(column).collect();
    // Rows are added to each other several numbers at a time, and many are passed over.
    let products = (open.len() as u64).saturating_pow(3) / 16;
    players.afford(open.len().checked_mul((ENDS + open.len()) * size_of::<f64>())?).ok()?;
    players.can_multiply(products).then_some(())?;
    let row = |steps: &&Vec<(usize, f64)>| {
        let mut row = vec![0.0; ENDS + open.len()];
        steps.iter().for_each(|&(next, chance)| row[columns[next]] += chance);
        row
    };
    Some(open.iter().map(row).collect())
}
