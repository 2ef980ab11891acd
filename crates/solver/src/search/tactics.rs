//! The evaluation for rules with more than plain slides.
//!
//! Every term follows from the rules alone: points on many edges and lines or near a goal, mobility,
//! the danger of a block, stones lost, mills, and how little each line or goal still needs.

use ponghauki_rules::{Blocked, Jumping, Point, PointSet, Position, Side, Variant};

use super::evaluation::{Appraisal, CONNECTION, Evaluation, MOBILITY, Node, sign_of_mobility};
use super::scores::NEARLY_WON;

/// For each stone that has been captured.
const STONE: i32 = 600;
/// For a side with no move. With `n` moves it is one part in `n + 1` of this.
const BLOCK: i32 = 300;
/// For each slide between a stone and the nearest point of a goal.
const GOAL_DISTANCE: i32 = 30;
/// A point on very many lines must not outweigh all else.
const MOST_LINES: usize = 16;

/// For a mill that is closed, or that one move can close. The search finds what a mill is worth, and
/// on Six Men's Morris larger values made it blunder more.
const MILL: i32 = 60;
/// The moves that a flying side counts as having. Its many real ones would make losing a stone pay.
const FLIGHT: i32 = 6;

/// For a line or goal that lacks nothing. Each two units of effort that it needs halve this.
const SET: i32 = 1000;
/// The effort for a missing point that a stone from the hand or from outside the set can take,
const READY: usize = 2;
/// that only a stone of the set can take,
const REARRANGED: usize = 3;
/// or that no stone is next to;
const DISTANT: usize = 4;
/// and the further effort if an enemy stone stands there.
const HELD: usize = 2;

pub(super) struct Tactics<'a> {
    variant: &'a Variant,
    /// For each side, the lines and goals that it has stones enough for.
    sets: [Vec<PointSet>; 2],
    /// For each side, the worth of a stone on each point.
    points: [[i32; Point::LIMIT]; 2],
    /// For each side and point, the points from which it slides there, or jumps and takes nothing.
    entrances: [[PointSet; Point::LIMIT]; 2],
}

/// How one side stands, whoever is to move.
struct Standing {
    worth: i32,
    /// The points on which its next move would win.
    wins: PointSet,
    may_capture: bool,
}

impl<'a> Tactics<'a> {
    pub fn new(variant: &'a Variant) -> Self {
        let sets = Side::BOTH.map(|side| {
            let all = variant.lines().iter().chain(variant.goals(side)).copied();
            all.filter(|set| set.len() <= variant.stone_count(side)).collect()
        });
        let entrances = Side::BOTH.map(|side| {
            let mut all = [PointSet::EMPTY; Point::LIMIT];
            variant
                .points()
                .iter()
                .for_each(|to| all[to.index()] = variant.slide_sources(side, to));
            if variant.jumping(side) == Some(Jumping::Over) {
                variant.jumps_of(side).iter().for_each(|it| all[it.to.index()] |= it.from.into());
            }
            all
        });
        Self {
            variant,
            sets,
            points: Side::BOTH.map(|side| point_values(variant, side)),
            entrances,
        }
    }

    #[inline]
    fn of_side(&self, position: Position, side: Side) -> Standing {
        let (variant, own) = (self.variant, position.stones(side));
        let hand = variant.hand(position, side);
        let flies = hand == 0 && own.len() <= variant.flying(side);
        let (slides, jumps) = self.slides_and_jumps(position, side);
        let moves = if flies { (slides + jumps).max(FLIGHT) } else { slides + jumps };
        let mut freedom = i32::from(MOBILITY) * moves;
        if matches!(variant.blocked(), Blocked::Loses | Blocked::Wins) && !variant.may_pass() {
            freedom -= BLOCK / (1 + moves + hand as i32);
        }
        let mut worth = own.iter().map(|stone| self.points[side][stone.index()]).sum::<i32>()
            + i32::from(sign_of_mobility(variant)) * freedom
            - STONE * position.lost(side) as i32;
        let mut may_capture = jumps > 0 && variant.jumping(side) == Some(Jumping::Capture);
        let goes_anywhere = hand > 0 || flies;
        for &mill in variant.mills() {
            let missing = mill - own;
            if has_several(missing) || !(missing & position.occupied()).is_empty() {
                continue;
            }
            let can_close = |gap: Point| {
                goes_anywhere || !mill.contains_all(self.entrances[side][gap.index()] & own)
            };
            let is_ready = missing.iter().any(can_close);
            may_capture |= is_ready;
            worth += if is_ready || missing.is_empty() { MILL } else { 0 };
        }
        let mut wins = PointSet::EMPTY;
        for &set in &self.sets[side] {
            // A lone stone's part in a long line is in the worth of its point.
            if has_several(set & own) || !has_several(set - own) {
                let has_spare = !set.contains_all(own);
                let effort =
                    self.effort(position, side, hand + usize::from(flies && has_spare), set);
                worth =
                    worth.saturating_add([SET, SET * 7 / 10][effort % 2] >> (effort / 2).min(16));
                wins |= if effort == READY { set - own } else { PointSet::EMPTY };
            }
        }
        Standing { worth, wins, may_capture }
    }

    /// The slides and jumps that the stones of `side` have, whatever the turn, hand and guards.
    #[inline]
    fn slides_and_jumps(&self, position: Position, side: Side) -> (i32, i32) {
        let (variant, own) = (self.variant, position.stones(side));
        let gaps = variant.points() - position.occupied();
        let slides = own.iter().map(|stone| (variant.slide_targets(side, stone) & gaps).len());
        let jumpable = match variant.jumping(side) {
            Some(Jumping::Over) => position.occupied(),
            _ => position.stones(!side),
        };
        let jumps = variant.jumps_of(side).iter().filter(|jump| {
            own.contains(jump.from) & jumpable.contains(jump.over) & gaps.contains(jump.to)
        });
        (slides.sum::<usize>() as i32, jumps.count() as i32)
    }

    /// How far `side` is from holding all of `set`.
    #[inline]
    fn effort(&self, position: Position, side: Side, hand: usize, set: PointSet) -> usize {
        let (own, enemy) = (position.stones(side), position.stones(!side));
        let for_point = |(earlier, point)| {
            let near = self.variant.slide_sources(side, point) & own;
            let effort = match near.is_empty() {
                _ if earlier < hand || !set.contains_all(near) => READY,
                false => REARRANGED,
                true => DISTANT,
            };
            effort + if enemy.contains(point) { HELD } else { 0 }
        };
        (set - own).iter().enumerate().map(for_point).sum()
    }
}

impl Evaluation for Tactics<'_> {
    const IS_INCREMENTAL: bool = false;

    fn appraise(&self, Node { position, .. }: Node) -> Appraisal {
        let own = self.of_side(position, position.turn());
        let other = self.of_side(position, !position.turn());
        let lead = own.worth.saturating_sub(other.worth).clamp(1 - NEARLY_WON, NEARLY_WON - 1);
        let (estimate, threats) = match self.variant.is_misere() {
            true => (-lead, PointSet::EMPTY),
            false => (if own.wins.is_empty() { lead } else { NEARLY_WON }, other.wins),
        };
        Appraisal { estimate, threats, may_capture: own.may_capture }
    }
}

#[inline]
fn has_several(points: PointSet) -> bool {
    points.bits() & points.bits().wrapping_sub(1) != 0
}

fn point_values(variant: &Variant, side: Side) -> [i32; Point::LIMIT] {
    let mut values = [0; Point::LIMIT];
    for point in variant.points() {
        let lines = variant.lines().iter().filter(|line| line.contains(point)).take(MOST_LINES);
        let connections = variant.neighbours(point).len() + lines.count();
        values[point.index()] = i32::from(CONNECTION) * connections as i32;
    }
    // Each widening ring around the goals adds to all points within it.
    let mut within: PointSet = variant.goals(side).iter().copied().flatten().collect();
    loop {
        within.iter().for_each(|point| values[point.index()] += GOAL_DISTANCE);
        let wider = within.iter().fold(within, |all, to| all | variant.slide_sources(side, to));
        if std::mem::replace(&mut within, wider) == wider {
            return values;
        }
    }
}
