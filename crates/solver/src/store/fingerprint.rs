//! Which rules a table's values hold for.

use ponghauki_rules::{Blocked, Jumping, PointSet, Rules, Side, SideRules, Variant};
use xxhash_rust::xxh3::xxh3_64;

/// A hash of everything that the stored values depend on.
pub(crate) fn fingerprint(variant: &Variant) -> u64 {
    fingerprint_with(variant, variant)
}

/// Whether a table of `solved` has the values of all positions of `wanted`.
pub(crate) fn covers(solved: &Variant, wanted: &Variant) -> bool {
    let has_stones = |side| {
        let [own, other] = [solved, wanted].map(|rules| rules.hand(rules.start(), side));
        own >= other && solved.stone_count(side) == wanted.stone_count(side)
    };
    Side::BOTH.into_iter().all(has_stones)
        && fingerprint_with(wanted, solved) == fingerprint(solved)
}

/// The fingerprint that `variant` would have with the numbers of stones of `stones`.
///
/// Words for a rule are added only where it is on, so that stored tables keep theirs.
fn fingerprint_with(variant: &Variant, stones: &Variant) -> u64 {
    let Rules {
        points,
        neighbours,
        sides,
        lines,
        mills,
        mills_protect,
        chains,
        must_capture,
        guarded,
        blocked,
        may_pass,
        misere,
        // They count as far as a side makes them.
        jumps: _,
        // A table holds endless play from any start.
        start: _,
        banned_first_moves: _,
        max_plies: _,
        repetitions: _,
        derived: _,
    } = variant.rules();
    let bits = |sets: &[PointSet]| sets.iter().map(|set| set.bits()).collect::<Vec<_>>();
    let mut words = vec![points.len() as u64, (*misere).into(), guarded.bits()];
    for side in Side::BOTH {
        let (least, most) = stones.placed_range(side).into_inner();
        words.extend([least as u64, most as u64]);
    }
    words.extend(bits(&neighbours[..points.len()]));
    words.extend(bits(lines));

    let blocked = match blocked {
        Blocked::Loses => 0,
        Blocked::Draws => 1,
        Blocked::Passes => 2,
        Blocked::Wins => 3,
    };
    let (mut further, mut captures) = (vec![blocked, (*may_pass).into()], Vec::new());
    for side in Side::BOTH {
        let SideRules { stones: _, arrows, jumping, flying, goals, fewest } = &sides[side];
        let jumping = match jumping {
            None => 0,
            Some(Jumping::Over) => 1,
            Some(Jumping::Capture) => 2,
        };
        let mut jumps: Vec<_> =
            variant.jumps_of(side).iter().map(|it| [it.from, it.over, it.to]).collect();
        jumps.sort_unstable();
        further.extend([*fewest, jumping, goals.len(), jumps.len()].map(|count| count as u64));
        let heads =
            |from| arrows.iter().filter(|arrow| arrow.0 == from).map(|arrow| arrow.1).collect();
        further.extend(points.iter().map(heads).map(PointSet::bits));
        further.extend(bits(goals));
        further.extend(jumps.into_iter().flatten().map(|point| PointSet::from(point).bits()));
        captures.push(*flying as u64);
    }
    captures.extend([*chains as u64, *must_capture as u64, *mills_protect as u64]);
    captures.extend(bits(mills));
    if captures.iter().any(|&word| word != 0) {
        further.extend(captures);
    }
    if further.iter().any(|&word| word != 0) {
        // No line is empty, so the zero cannot be taken for one.
        words.push(0);
        words.extend(Side::BOTH.map(|side| stones.hand(stones.start(), side) as u64));
        words.extend(further);
    }
    xxh3_64(&words.into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>())
}
