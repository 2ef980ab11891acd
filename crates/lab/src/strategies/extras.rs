//! Random arrows, goals, jumps, mills and switches for a [blueprint](super::blueprint).

use ponghauki_rules::{Draft, Jumping, Side, Switch};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{sides, sides_or_both, sometimes};

/// The switches that are one word for both sides, and how often each is not at its default.
const WORDED: [(Switch, f64); 5] = [
    (Switch::Blocked, 0.45),
    (Switch::MayPass, 0.2),
    (Switch::MillsProtect, 0.5),
    (Switch::Chains, 0.6),
    (Switch::MustCapture, 0.4),
];

#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    arrows: Vec<(Option<Side>, [Index; 2])>,
    goals: Vec<(Side, Vec<Index>)>,
    jumping: [Option<Jumping>; 2],
    jumps: Vec<[Index; 3]>,
    /// For each side, how many stones it can lose before the one that loses the game.
    spare: [Option<usize>; 2],
    mills: Vec<Vec<Index>>,
    flying: [usize; 2],
    /// A value for each of [`WORDED`].
    words: [u32; WORDED.len()],
}

pub(super) fn extras() -> impl Strategy<Value = Extras> {
    let arrows = sometimes(0.35, vec((sides_or_both(), any::<[Index; 2]>()), 1..=5));
    let goals = sometimes(0.3, vec((sides(), vec(any::<Index>(), 1..=3)), 1..=3));
    let ways =
        select(&[None, Some(Jumping::Over), Some(Jumping::Capture), Some(Jumping::Capture)][..]);
    let jumps = sometimes(0.6, (pairs(ways), vec(any::<[Index; 3]>(), 1..=16)));
    let spare = sometimes(0.35, pairs(proptest::option::weighted(0.8, 0..=2_usize)));
    let mills = sometimes(0.35, vec(vec(any::<Index>(), 2..=3), 1..=4));
    let flying = sometimes(0.25, pairs(0..=3_usize));
    let words = WORDED.map(|(switch, chance)| {
        sometimes(chance, 1..switch.words().unwrap_or_default().len() as u32)
    });
    (arrows, goals, jumps, spare, mills, flying, words).prop_map(
        |(arrows, goals, (jumping, jumps), spare, mills, flying, words)| Extras {
            arrows,
            goals,
            jumping,
            jumps,
            spare,
            mills,
            flying,
            words,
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
        draft.mills = self.mills.iter().map(|mill| distinct(&names, mill)).collect();
        (draft.jumping, draft.flying) = (self.jumping, self.flying);
        WORDED.iter().zip(self.words).for_each(|((switch, _), word)| switch.set(draft, None, word));
    }
}

/// A different name for each pick, as far as there are names.
pub(super) fn distinct(names: &[String], picks: &[Index]) -> Vec<String> {
    let mut left = names.to_vec();
    picks.iter().take(names.len()).map(|pick| left.remove(pick.index(left.len()))).collect()
}
