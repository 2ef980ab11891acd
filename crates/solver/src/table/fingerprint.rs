//! Which rules a table's values hold for.

use ponghauki_rules::{Blocked, Jumping, PointSet, Side, Variant};
use xxhash_rust::xxh3::xxh3_64;

/// A hash of everything that the stored values depend on.
pub(super) fn fingerprint(variant: &Variant) -> u64 {
    fingerprint_with(variant, variant)
}

/// Whether a table of `solved` has the values of all positions of `wanted`.
pub(super) fn covers(solved: &Variant, wanted: &Variant) -> bool {
    let has_stones = |side| {
        let [own, other] = [solved, wanted].map(|rules| rules.hand(rules.start(), side));
        own >= other && solved.stone_count(side) == wanted.stone_count(side)
    };
    Side::BOTH.into_iter().all(has_stones)
        && fingerprint_with(wanted, solved) == fingerprint(solved)
}

/// The fingerprint that `variant` would have with the numbers of stones of `stones`.
fn fingerprint_with(variant: &Variant, stones: &Variant) -> u64 {
    let points = variant.points();
    let mut words = vec![points.len() as u64, variant.is_misere().into(), variant.guarded().bits()];
    for side in Side::BOTH {
        let (least, most) = stones.placed_range(side).into_inner();
        words.extend([least as u64, most as u64]);
    }
    words.extend(points.iter().map(|point| variant.neighbours(point).bits()));
    words.extend(variant.lines().iter().map(|line| line.bits()));

    let blocked = Blocked::ALL.iter().position(|&known| known == variant.blocked());
    let mut further = vec![blocked.unwrap_or(0) as u64, variant.may_pass().into()];
    Side::BOTH.into_iter().for_each(|side| add_side(&mut further, variant, side));
    if further.iter().any(|&word| word != 0) {
        // No line is empty, so the zero cannot be taken for one.
        words.push(0);
        words.extend(Side::BOTH.map(|side| stones.hand(stones.start(), side) as u64));
        words.extend(further);
    }
    xxh3_64(&words.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>())
}

/// Adds the rules that are a side's own. They are all zero if it has none.
fn add_side(words: &mut Vec<u64>, variant: &Variant, side: Side) {
    let jumping = Jumping::ALL.iter().position(|&known| Some(known) == variant.jumping(side));
    let (goals, jumps) = (variant.goals(side), variant.jumps_of(side));
    let counts =
        [variant.fewest(side), jumping.map_or(0, |known| known + 1), goals.len(), jumps.len()];
    words.extend(counts.map(|count| count as u64));
    let arrows = |from| (variant.slide_targets(side, from) - variant.neighbours(from)).bits();
    words.extend(variant.points().iter().map(arrows));
    words.extend(goals.iter().map(|goal| goal.bits()));
    let mut jumps: Vec<_> = jumps.iter().map(|jump| [jump.from, jump.over, jump.to]).collect();
    jumps.sort_unstable();
    words.extend(jumps.into_iter().flatten().map(|point| PointSet::from(point).bits()));
}
