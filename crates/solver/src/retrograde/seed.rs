//! The first state of a region: each position's number of moves, and the games that are over.
//!
//! Within a block the waiter's stones are fixed, so each move and line is a test of a few of the
//! mover's points. A vector for each point says which positions hold it, and the tests run on
//! whole vectors.

use ponghauki_rules::Blocked;

use crate::blocks::Region;
use crate::contents::cell::{Coding, MOVER_HAS_WON, ONE_MOVE, load, store};
use crate::cpu::Cpu;
use crate::expansion::Expansion;
use crate::layers::MoveKind;
use crate::steps::{Pairs, Steps};
use crate::subsets::{bits_of, low_bits, successor};
use crate::{SolveError, SolveOptions};

const LANES: usize = 64;
/// The vectors for this many positions of a block stay in the first-level cache.
const WINDOW: usize = 8 * LANES;

/// A number for each of some positions; or all bits set for true.
type Vector = [u16; LANES];

/// Fills the `cells` of `region`. Returns how many positions the mover has won before its move,
/// symmetric images included.
pub(super) fn seed(
    expansion: &Expansion,
    region: &Region,
    coding: Coding,
    cells: &mut [u8],
    options: &SolveOptions,
) -> Result<u64, SolveError> {
    let (blocks, rules) = (&expansion.blocks, LayerRules::new(expansion, region.layer, coding));
    let layer = blocks.layer(region.layer);
    let (keys, ranking) = (&layer.keys.list[region.blocks.clone()], layer.ranking);
    let (mut tests, mut holds, mut already_won) = (Tests::default(), Vec::new(), 0);
    let (mut stones, slots) = (low_bits(ranking.size), ranking.width.max(1));
    for first in (0..ranking.count).step_by(WINDOW) {
        let length = WINDOW.min(ranking.count - first);
        holds.clear();
        holds.resize(length.div_ceil(LANES) * slots, [0; LANES]);
        for place in 0..length {
            let vectors = &mut holds[place / LANES * slots..];
            bits_of(stones).for_each(|slot| vectors[slot][place % LANES] = u16::MAX);
            stones = successor(stones);
        }
        blocks.cpu.run(
            #[inline(always)]
            |cpu| {
                let block_cells = cells.chunks_exact_mut(ranking.count * coding.bytes);
                for (number, (key, cells)) in keys.iter().zip(block_cells).enumerate() {
                    if number % 64 == 0 {
                        options.spend((length * 64.min(keys.len()) / 16) as u64)?;
                    }
                    let cells = &mut cells[first * coding.bytes..][..length * coding.bytes];
                    let ended = rules.ending(key.points);
                    if ended.is_none() {
                        tests.list(cpu, &rules, blocks.board() ^ key.points, key.points);
                    }
                    for (cells, holds) in
                        cells.chunks_mut(LANES * coding.bytes).zip(holds.chunks(slots))
                    {
                        let values = match ended {
                            Some(cell) => [cell; LANES],
                            None => tests.run(&rules, holds),
                        };
                        let won = match coding.bytes {
                            1 => write::<1>(cells, &values, rules.mover_can_have_won),
                            _ => write::<2>(cells, &values, rules.mover_can_have_won),
                        };
                        already_won += won * u64::from(key.images);
                    }
                }
                Ok::<_, SolveError>(())
            },
        )?;
    }
    Ok(already_won)
}

/// Stores `values`, and with `counting` returns how many are [`MOVER_HAS_WON`].
#[inline(always)]
fn write<const BYTES: usize>(cells: &mut [u8], values: &Vector, counting: bool) -> u64 {
    let (cells, mut won) = (cells.as_chunks_mut::<BYTES>().0, 0_u8);
    for (cell, &value) in cells.iter_mut().zip(values) {
        *cell = store(value);
    }
    if counting {
        for &cell in &*cells {
            won += u8::from(load(cell) == MOVER_HAS_WON);
        }
    }
    won.into()
}

/// The rules as they act on one layer.
struct LayerRules<'a> {
    mover: &'a Steps,
    waiter: &'a Steps,
    stones: usize,
    placing: bool,
    /// Placements and a free pass, which every position has.
    constant_moves: u16,
    /// Whether the mover, and the waiter, has too few stones.
    beaten: [bool; 2],
    mover_can_have_won: bool,
    captures_end_the_game: bool,
    misere: bool,
    /// The cells of a game that is over, of one that a capture ends, and of a blocked mover.
    ended: u16,
    ending_next: u16,
    blocked: u16,
}

impl<'a> LayerRules<'a> {
    fn new(expansion: &'a Expansion, number: usize, coding: Coding) -> Self {
        let (variant, layers) = (&expansion.variant, &expansion.blocks.layout.layers);
        let layer = layers.list()[number];
        let beaten = [(layer.turn, layer.mover), (!layer.turn, layer.waiter)]
            .map(|(side, material)| material.placed + material.hand < variant.fewest(side));
        let (mover, placing) = (expansion.steps(layer.turn), layer.mover.hand > 0);
        let placements = if placing { layers.points() - layer.stones() } else { 0 };
        let [ended, ending_next] = coding.first_distances();
        Self {
            mover,
            waiter: expansion.steps(!layer.turn),
            stones: layer.mover.placed,
            placing,
            constant_moves: placements as u16 + u16::from(variant.may_pass()),
            beaten,
            mover_can_have_won: beaten[1] || !mover.lines.is_empty(),
            captures_end_the_game: layers.after(layer, MoveKind::Capture).is_none(),
            misere: coding.misere,
            ended,
            ending_next,
            // A forced pass is one move, and a draw is a move that is never found to lose.
            blocked: if variant.blocked() == Blocked::Loses { ended } else { ONE_MOVE },
        }
    }

    /// The cell of all positions with these stones of the waiter, if the game is over in all.
    #[inline(always)]
    fn ending(&self, waiter: u64) -> Option<u16> {
        if self.beaten[0] || self.waiter.has_line(waiter) {
            return Some(self.ended);
        }
        self.beaten[1].then_some(MOVER_HAS_WON)
    }
}

/// The moves and lines of one block. A *slot* is a point's number among those free of the waiter.
#[derive(Default)]
struct Tests {
    /// A move if the mover holds exactly one of two slots.
    edges: Vec<[u8; 2]>,
    /// A move if the mover holds the first slot and the last, and not the second. Captures follow
    /// in a list of their own.
    steps: [Vec<[u8; 3]>; 2],
    lines: Vec<u64>,
}

impl Tests {
    #[inline(always)]
    fn list(&mut self, cpu: Cpu, rules: &LayerRules, room: u64, waiter: u64) {
        self.lines.clear();
        for &line in &rules.mover.lines {
            if line & waiter == 0 && line.count_ones() as usize <= rules.stones {
                self.lines.push(cpu.squeeze(line, room));
            }
        }
        self.edges.clear();
        for (kind, all) in [&rules.mover.slides, &rules.mover.captures].into_iter().enumerate() {
            self.steps[kind].clear();
            for pairs in if rules.placing { &[] } else { &all[..] } {
                self.list_pairs(cpu, pairs, kind, room, waiter);
            }
        }
    }

    #[inline(always)]
    fn list_pairs(&mut self, cpu: Cpu, pairs: &Pairs, kind: usize, room: u64, waiter: u64) {
        let clear = pairs.clear_of(waiter);
        for pair in bits_of(clear & !pairs.conditional) {
            self.edges.push(two_slots(cpu.squeeze(pairs.ends[pair], room)));
        }
        for pair in bits_of(clear & pairs.conditional) {
            let [low, high] = two_slots(cpu.squeeze(pairs.ends[pair], room));
            for (condition, [from, to]) in
                pairs.conditions[pair].iter().zip([[low, high], [high, low]])
            {
                if condition.other & waiter != 0 || condition.own == u64::MAX {
                    self.steps[kind].push([from, to, from]);
                } else if condition.own != 0 {
                    let jumped = cpu.squeeze(condition.own, room).trailing_zeros();
                    self.steps[kind].push([from, to, jumped as u8]);
                }
            }
        }
    }

    /// The cells of the positions in which the mover `holds` these slots.
    #[inline(always)]
    fn run(&self, rules: &LayerRules, holds: &[Vector]) -> Vector {
        let mut cells = [rules.constant_moves; LANES];
        for &[a, b] in &self.edges {
            let (a, b) = (&holds[usize::from(a)], &holds[usize::from(b)]);
            for lane in 0..LANES {
                cells[lane] = cells[lane].wrapping_sub(a[lane] ^ b[lane]);
            }
        }
        count_steps(&mut cells, &self.steps[0], holds);
        if !rules.captures_end_the_game {
            count_steps(&mut cells, &self.steps[1], holds);
        }
        if rules.captures_end_the_game && !self.steps[1].is_empty() {
            let mut captures = [0; LANES];
            count_steps(&mut captures, &self.steps[1], holds);
            for lane in 0..LANES {
                // Under misère such a capture loses, so it is played only if nothing else can be.
                let captures = (captures[lane] > 0) & (!rules.misere | (cells[lane] == 0));
                cells[lane] = if captures { rules.ending_next } else { cells[lane] };
            }
        }
        for cell in &mut cells {
            *cell = if *cell == 0 { rules.blocked } else { *cell };
        }
        for &line in &self.lines {
            let mut held = [u16::MAX; LANES];
            for slot in bits_of(line) {
                let holds = &holds[slot];
                for lane in 0..LANES {
                    held[lane] &= holds[lane];
                }
            }
            for lane in 0..LANES {
                cells[lane] = cells[lane] & !held[lane] | MOVER_HAS_WON & held[lane];
            }
        }
        cells
    }
}

#[inline(always)]
fn two_slots(pair: u64) -> [u8; 2] {
    [pair.trailing_zeros() as u8, (pair & pair.wrapping_sub(1)).trailing_zeros() as u8]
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
