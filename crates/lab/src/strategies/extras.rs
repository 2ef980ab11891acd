//! Random arrows, goals, jumps, captures and passes for a [blueprint](super::blueprint).

use ponghauki_rules::{Blocked, Draft, Jumping, Side};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{sides, sides_or_both, sometimes};

#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    arrows: Vec<(Option<Side>, [Index; 2])>,
    goals: Vec<(Side, Vec<Index>)>,
    jumping: [Option<Jumping>; 2],
    jumps: Vec<[Index; 3]>,
    /// For each side, how many stones it can lose before the one that loses the game.
    spare: [Option<usize>; 2],
    blocked: Blocked,
    may_pass: bool,
}

pub(super) fn extras() -> impl Strategy<Value = Extras> {
    let arrows = sometimes(0.35, vec((sides_or_both(), any::<[Index; 2]>()), 1..=5));
    let goals = sometimes(0.3, vec((sides(), vec(any::<Index>(), 1..=3)), 1..=3));
    let ways =
        select(&[None, Some(Jumping::Over), Some(Jumping::Capture), Some(Jumping::Capture)][..]);
    let jumps = sometimes(0.6, (pairs(ways), vec(any::<[Index; 3]>(), 1..=10)));
    let spare = sometimes(0.35, pairs(proptest::option::weighted(0.8, 0..=2_usize)));
    let blocked = sometimes(0.4, select(&[Blocked::Draws, Blocked::Passes][..]));
    (arrows, goals, jumps, spare, blocked, weighted(0.2)).prop_map(
        |(arrows, goals, (jumping, jumps), spare, blocked, may_pass)| Extras {
            arrows,
            goals,
            jumping,
            jumps,
            spare,
            blocked,
            may_pass,
        },
    )
}

/// Often the same for both sides, since only then can a solver fold the colours.
fn pairs<S: Strategy<Value: Clone> + Clone>(values: S) -> impl Strategy<Value = [S::Value; 2]> {
    (values.clone(), values, weighted(0.5))
        .prop_map(|(x, o, differ)| [x.clone(), if differ { o } else { x }])
}

impl Extras {
    /// The draft has its points and stones already.
    pub fn add_to(&self, draft: &mut Draft) {
        let names: Vec<String> = draft.points.iter().map(|point| point.name.clone()).collect();
        for (only, ends) in &self.arrows {
            for side in Side::BOTH.into_iter().filter(|&side| only.is_none_or(|it| it == side)) {
                draft.arrows[side].extend(<[_; 2]>::try_from(distinct(&names, ends)));
            }
        }
        for (side, points) in &self.goals {
            draft.goals[*side].push(distinct(&names, points));
        }
        for picks in &self.jumps {
            if let Ok([a, over, b]) = <[_; 3]>::try_from(distinct(&names, picks))
                && !draft.jumps.iter().any(|[c, _, d]| [c, d] == [&a, &b] || [d, c] == [&a, &b])
            {
                draft.jumps.push([a, over, b]);
            }
        }
        for side in Side::BOTH {
            let stones = draft.start[side].len() + draft.hand[side];
            draft.fewest[side] = self.spare[side].map_or(0, |spare| stones.saturating_sub(spare));
        }
        (draft.jumping, draft.blocked, draft.may_pass) =
            (self.jumping, self.blocked, self.may_pass);
    }
}

/// A different name for each pick, as far as there are names.
pub(super) fn distinct(names: &[String], picks: &[Index]) -> Vec<String> {
    let mut left = names.to_vec();
    picks.iter().take(names.len()).map(|pick| left.remove(pick.index(left.len()))).collect()
}
