//! The rules as they act on one block, where they are tests of the points that the mover holds.
//!
//! A *slot* is a point's number among those that the key leaves open. Where the mover does not hold
//! a slot, there is a gap if the key is the waiter's stones, and the waiter if it is all stones.

use ponghauki_rules::Blocked;

use crate::contents::cell::{Coding, MOVER_HAS_WON, ONE_MOVE};
use crate::contents::layout::KeyedBy;
use crate::cpu::Cpu;
use crate::expansion::Expansion;
use crate::layers::{Layer, MoveKind};
use crate::steps::{Condition, Direction, Pairs, Steps};
use crate::subsets::bits_of;

pub(super) const LANES: usize = 64;

/// A number for each of some positions; or all bits set for true.
pub(super) type Vector = [u16; LANES];

pub(super) struct LayerRules<'a> {
    layer: Layer,
    keyed_by: KeyedBy,
    board: u64,
    mover: &'a Steps,
    waiter: &'a Steps,
    /// Placements and a free pass, which every position has.
    constant_moves: u16,
    /// Whether the mover, and the waiter, has too few stones.
    beaten: [bool; 2],
    pub mover_can_have_won: bool,
    captures_end_the_game: bool,
    misere: bool,
    /// The cells of a game that is over, of one that a capture ends, and of a blocked mover.
    ended: u16,
    ending_next: u16,
    blocked: u16,
}

impl<'a> LayerRules<'a> {
    pub fn new(expansion: &'a Expansion, number: usize, coding: Coding) -> Self {
        let (variant, layout) = (&expansion.variant, &expansion.blocks.layout);
        let layer = layout.layers.list()[number];
        let beaten = [(layer.turn, layer.mover), (!layer.turn, layer.waiter)]
            .map(|(side, material)| material.placed + material.hand < variant.fewest(side));
        let placements =
            if layer.mover.hand > 0 { layout.layers.points() - layer.stones() } else { 0 };
        let (mover, [ended, ending_next]) = (expansion.steps(layer.turn), coding.first_distances());
        Self {
            layer,
            keyed_by: layout.keyed_by,
            board: expansion.blocks.board(),
            mover,
            waiter: expansion.steps(!layer.turn),
            constant_moves: placements as u16 + u16::from(variant.may_pass()),
            beaten,
            mover_can_have_won: beaten[1] || !mover.lines.is_empty(),
            captures_end_the_game: layout.layers.after(layer, MoveKind::Capture).is_none(),
            misere: coding.misere,
            ended,
            ending_next,
            // A forced pass is one move, and a draw is like a move that is never found to lose.
            blocked: if variant.blocked() == Blocked::Loses { ended } else { ONE_MOVE },
        }
    }
}

#[derive(Default)]
pub(super) struct BlockRules {
    /// A move if the mover holds exactly one of two slots.
    edges: Vec<[u8; 2]>,
    /// A move if the mover holds the first slot and the last, and not the second.
    steps: Vec<[u8; 3]>,
    captures: Vec<[u8; 3]>,
    /// A move if the mover holds the slot, and not all of the set.
    guarded: Vec<(u8, u64)>,
    /// The mover's, and the waiter's.
    lines: [Vec<u64>; 2],
}

impl BlockRules {
    /// Takes up the block of `key`. Returns the cell of all its positions if the game is over in all.
    #[inline(always)]
    pub fn list(&mut self, cpu: Cpu, rules: &LayerRules, key: u64) -> Option<u16> {
        let is_crowded = rules.keyed_by == KeyedBy::Occupied;
        if rules.beaten[0] || !is_crowded && rules.waiter.has_line(key) {
            return Some(rules.ended);
        }
        let room = if is_crowded { key } else { rules.board ^ key };
        let sides = [(rules.mover, rules.layer.mover), (rules.waiter, rules.layer.waiter)];
        for (lines, (steps, material)) in
            self.lines.iter_mut().zip(sides).take(1 + usize::from(is_crowded))
        {
            lines.clear();
            for &line in &steps.lines {
                if line & !room == 0 && line.count_ones() as usize <= material.placed {
                    lines.push(cpu.squeeze(line, room));
                }
            }
        }
        if rules.beaten[1] {
            // As if the mover had a line of no points.
            self.lines[0].push(0);
        }
        self.edges.clear();
        self.steps.clear();
        self.captures.clear();
        self.guarded.clear();
        match rules.layer.mover.hand {
            0 if is_crowded => self.list_among_stones(cpu, rules.mover, key),
            0 => {
                for pairs in &rules.mover.slides {
                    list_beside_waiter(cpu, pairs, room, key, &mut self.edges, &mut self.steps);
                }
                for pairs in &rules.mover.captures {
                    list_beside_waiter(cpu, pairs, room, key, &mut self.edges, &mut self.captures);
                }
            }
            _ => {}
        }
        None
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
        for step in steps.captures_from(occupied, Direction::Forward) {
            let from = slot(cpu, step.stone, occupied);
            self.captures.push([from, slot(cpu, step.taken, occupied), from]);
        }
    }

    /// The cells of the positions in which the mover `holds` these slots.
    #[inline(always)]
    pub fn run(&self, rules: &LayerRules, holds: &[Vector]) -> Vector {
        let mut cells = [rules.constant_moves; LANES];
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
        if !rules.captures_end_the_game {
            count_steps(&mut cells, &self.captures, holds);
        } else if !self.captures.is_empty() {
            let mut captures = [0; LANES];
            count_steps(&mut captures, &self.captures, holds);
            for lane in 0..LANES {
                // Under misère such a capture loses, so it is played only if nothing else can be.
                let captures = (captures[lane] > 0) & (!rules.misere | (cells[lane] == 0));
                cells[lane] = if captures { rules.ending_next } else { cells[lane] };
            }
        }
        for cell in &mut cells {
            *cell = if *cell == 0 { rules.blocked } else { *cell };
        }
        // The waiter's lines come last, since they count first.
        for (side, (flip, cell)) in
            [(0, MOVER_HAS_WON), (u16::MAX, rules.ended)].into_iter().enumerate()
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
            if condition.other & waiter != 0 || condition == Condition::ALWAYS {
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
