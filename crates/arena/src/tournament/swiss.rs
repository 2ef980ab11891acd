//! Swiss pairing: neighbours in the standings meet, unless they have met before.

use ponghauki_standings::Tally;

use crate::seed::scramble;

/// Bounds the search for a round with no rematch.
const MOST_TRIES: u32 = 100_000;

/// As many as a round robin has.
pub(super) fn most_rounds(players: usize) -> usize {
    players - 1 + players % 2
}

pub(super) fn usual_rounds(players: usize) -> usize {
    (players.next_power_of_two().ilog2() as usize + 2).min(most_rounds(players))
}

/// The pairings of the next round. `seed` orders equal scores and deals the sides.
pub(super) fn pair(
    tallies: &[Tally],
    seed: u64,
    have_met: &dyn Fn([usize; 2]) -> bool,
) -> Vec<[usize; 2]> {
    let lot = |player: usize| scramble(seed.wrapping_add(player as u64));
    let mut order: Vec<usize> = (0..tallies.len()).collect();
    // By the score for each game, so that sitting out a round neither gains nor costs.
    order.sort_by(|&a, &b| {
        tallies[b].score().total_cmp(&tallies[a].score()).then(lot(a).cmp(&lot(b)))
    });
    if order.len() % 2 == 1 {
        // The last in the order of those that have played most.
        let bye = (0..order.len()).max_by_key(|&place| tallies[order[place]].games());
        order.remove(bye.unwrap_or_default());
    }
    if !avoid_rematches(&mut order, have_met, &mut { MOST_TRIES }) {
        for first in (0..order.len()).step_by(2) {
            let (player, rest) = (order[first], &mut order[first + 1..]);
            let new = rest.iter().position(|&other| !have_met([player, other]));
            rest[..=new.unwrap_or(0)].rotate_right(1);
        }
    }
    let with_sides =
        |&[a, b]: &[usize; 2]| if (lot(a) ^ lot(b)) & 1 == 0 { [a, b] } else { [b, a] };
    order.as_chunks().0.iter().map(with_sides).collect()
}

/// Moves players up, each as little as it can, until each two in a row have not met. If that fails,
/// the order is as it was.
fn avoid_rematches(
    order: &mut [usize],
    have_met: &dyn Fn([usize; 2]) -> bool,
    tries: &mut u32,
) -> bool {
    let [player, rest @ ..] = order else { return true };
    for place in 0..rest.len() {
        if *tries > 0 && !have_met([*player, rest[place]]) {
            *tries -= 1;
            rest[..=place].rotate_right(1);
            if avoid_rematches(&mut rest[1..], have_met, tries) {
                return true;
            }
            rest[..=place].rotate_left(1);
        }
    }
    false
}
