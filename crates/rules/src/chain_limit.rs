//! A bound on the chains of one stone, so that no position floods its list of moves.

use std::collections::BTreeSet;

use crate::{Chains, Jumping, Point, PointSet, Rules, Side, VariantError, VariantErrorKind};

/// The most chains that one stone may be able to begin.
const MOST_CHAINS: usize = 100_000;

pub(crate) fn check(rules: &Rules) -> Result<(), VariantError> {
    let chains = |&side: &Side| {
        rules.chains != Chains::Never && rules.sides[side].jumping == Some(Jumping::Capture)
    };
    let floods = |side| rules.points.iter().any(|from| could_flood(rules, side, from));
    if !Side::BOTH.into_iter().filter(chains).any(floods) {
        return Ok(());
    }
    let message = format!(
        "one stone could have over {MOST_CHAINS} chains of captures; use fewer jumps or stones"
    );
    Err(VariantError::new(VariantErrorKind::TooManyChains, message).at("chains", None))
}

fn could_flood(rules: &Rules, side: Side, from: Point) -> bool {
    let (victims, jumps) = (rules.sides[!side].stones, |at| rules.jumps_from(side, at));
    let landings = (0..rules.points.len()).fold(PointSet::from(from), |known, _| {
        known | known.iter().flat_map(jumps).map(|jump| jump.to).collect()
    });
    // A chain is its last point and its victims.
    if (landings.len() as u128) << victims <= MOST_CHAINS as u128 {
        return false;
    }
    // Otherwise, count them as if an enemy stood wherever one is of use.
    let (mut chains, mut count) = (BTreeSet::from([(from, PointSet::EMPTY)]), 0);
    for _ in 0..victims {
        for (at, taken) in std::mem::take(&mut chains) {
            let open = jumps(at).iter().filter(|jump| !taken.contains(jump.over));
            chains.extend(open.map(|jump| (jump.to, taken | jump.over.into())));
            if count + chains.len() > MOST_CHAINS {
                return true;
            }
        }
        count += chains.len();
    }
    false
}
