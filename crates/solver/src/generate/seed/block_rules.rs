//! The rules as they act on one block, where they are tests of the points that the mover holds.
//!
//! A *slot* is a point's number among those that the key leaves open. Where the mover does not hold
//! a slot, there is a gap if the key is the waiter's stones, and the waiter if it is all stones.

use super::seeder::Seeder;
use crate::bits::cpu::Cpu;
use crate::bits::subsets::bits_of;
use crate::generate::steps::{Condition, Direction, Pairs, Steps, has_line};
use crate::index::shape::KeyedBy;
use crate::store::cell::{DRAW, MOVER_HAS_WON};

pub(super) const LANES: usize = 64;

/// A number for each of some positions; or all bits set for true.
pub(super) type Vector = [u16; LANES];

#[derive(Default)]
pub(super) struct BlockRules {
    /// A move if the mover holds exactly one of two slots.
    edges: Vec<[u8; 2]>,
    /// A move if the mover holds the first slot and the last, and not the second.
    steps: Vec<[u8; 3]>,
    /// A move if the mover holds the slot, and not all of the set.
    guarded: Vec<(u8, u64)>,
    /// The mover's, and the waiter's.
    lines: [Vec<u64>; 2],
}

impl BlockRules {
    /// Takes up the block of `key`. Returns whether the game goes on in some of its positions.
    #[inline(always)]
    pub fn list(&mut self, cpu: Cpu, Seeder { blocks, steps, .. }: &Seeder, key: u64) -> bool {
        let (shape, is_crowded) = (&blocks.shape, blocks.shape.keyed_by == KeyedBy::Occupied);
        if !is_crowded && has_line(&steps.lines[1], key) {
            return false;
        }
        let (room, placed) =
            (shape.room(key), [shape.layer.mover.placed, shape.layer.waiter.placed]);
        for (side, lines) in self.lines.iter_mut().enumerate().take(1 + usize::from(is_crowded)) {
            lines.clear();
            for &line in &steps.lines[side] {
                if line & !room == 0 && line.count_ones() as usize <= placed[side] {
                    lines.push(cpu.squeeze(line, room));
                }
            }
        }
        self.edges.clear();
        self.steps.clear();
        self.guarded.clear();
        if is_crowded {
            self.list_among_stones(cpu, steps, key);
        } else {
            for pairs in &steps.slides {
                list_beside_waiter(cpu, pairs, room, key, &mut self.edges, &mut self.steps);
            }
        }
        true
    }

    #[inline(always)]
    fn list_among_stones(&mut self, cpu: Cpu, steps: &Steps, occupied: u64) {
        let nowhere = occupied.count_ones() as u8;
        for step in steps.slides_from(occupied, Direction::Forward) {
            let from = slot(cpu, step.stone, occupied);
            match step.needs_one_of {
                Some(points) => self.guarded.push((from, cpu.squeeze(points, occupied))),
                None => self.edges.push([from, nowhere]),
            }
        }
    }

    /// The cells of the positions in which the mover `holds` these slots.
    #[inline(always)]
    pub fn run(&self, Seeder { variant, coding, .. }: &Seeder, holds: &[Vector]) -> Vector {
        let mut cells = [DRAW + u16::from(variant.may_pass()); LANES];
        for &[a, b] in &self.edges {
            let (a, b) = (&holds[usize::from(a)], &holds[usize::from(b)]);
            for lane in 0..LANES {
                cells[lane] = cells[lane].wrapping_sub(a[lane] ^ b[lane]);
            }
        }
        for &(from, near) in &self.guarded {
            let (from, unopposed) = (&holds[usize::from(from)], holds_all(near, holds, 0));
            for lane in 0..LANES {
                cells[lane] = cells[lane].wrapping_sub(from[lane] & !unopposed[lane]);
            }
        }
        count_steps(&mut cells, &self.steps, holds);
        let blocked = coding.blocked(variant.blocked());
        for cell in &mut cells {
            *cell = if *cell == DRAW { blocked } else { *cell };
        }
        // The waiter's lines come last, since they count first.
        for (side, (flip, cell)) in
            [(0, MOVER_HAS_WON), (u16::MAX, coding.ended())].into_iter().enumerate()
        {
            for &line in &self.lines[side] {
                let held = holds_all(line, holds, flip);
                for lane in 0..LANES {
                    cells[lane] = cells[lane] & !held[lane] | cell & held[lane];
                }
            }
        }
        cells
    }
}

#[inline(always)]
fn list_beside_waiter(
    cpu: Cpu,
    pairs: &Pairs,
    room: u64,
    waiter: u64,
    edges: &mut Vec<[u8; 2]>,
    steps: &mut Vec<[u8; 3]>,
) {
    for pair in bits_of(pairs.clear_of(waiter)) {
        let ends = cpu.squeeze(pairs.ends[pair], room);
        let [low, high] =
            [ends.trailing_zeros() as u8, (ends & ends.wrapping_sub(1)).trailing_zeros() as u8];
        if pairs.conditional >> pair & 1 == 0 {
            edges.push([low, high]);
            continue;
        }
        for (&condition, [from, to]) in
            pairs.conditions[pair].iter().zip([[low, high], [high, low]])
        {
            if condition.other & waiter != 0 || condition.own == Condition::ALWAYS.own {
                steps.push([from, to, from]);
            } else if condition.own != 0 {
                steps.push([from, to, slot(cpu, condition.own, room)]);
            }
        }
    }
}

#[inline(always)]
fn slot(cpu: Cpu, point: u64, room: u64) -> u8 {
    cpu.squeeze(point, room).trailing_zeros() as u8
}

/// Whether the mover holds all `slots`; or, with all bits of `flip` set, none of them.
#[inline(always)]
fn holds_all(slots: u64, holds: &[Vector], flip: u16) -> Vector {
    let mut all = [u16::MAX; LANES];
    for slot in bits_of(slots) {
        let holds = &holds[slot];
        for lane in 0..LANES {
            all[lane] &= holds[lane] ^ flip;
        }
    }
    all
}

#[inline(always)]
fn count_steps(moves: &mut Vector, steps: &[[u8; 3]], holds: &[Vector]) {
    for &[from, to, jumped] in steps {
        let (from, to) = (&holds[usize::from(from)], &holds[usize::from(to)]);
        let jumped = &holds[usize::from(jumped)];
        for lane in 0..LANES {
            moves[lane] = moves[lane].wrapping_sub(from[lane] & !to[lane] & jumped[lane]);
        }
    }
}
