//! Seeding a layer that has exits: moves that lead to finished stages.
//!
//! A move that takes nothing leaves the waiter's stones, which are the key, as they are. So each
//! block first looks up a *row*: the child for every way in which the mover's stones can stand
//! after a move. A second row holds the best removal for those that have a mill.

use ponghauki_rules::{Move, PointSet, Turn};

use super::child::{Child, DRAWING, Merit, NO_MOVE, Requests, level};
use super::seeder::Seeder;
use crate::SolveError;
use crate::bits::cpu::Cpu;
use crate::bits::ranking::{Ranker, Ranking};
use crate::bits::subsets::{bits_of, low_bits};
use crate::generate::schedule::Schedule;
use crate::generate::steps::{Direction, has_line};
use crate::store::cell::{DRAW, MOVER_HAS_WON, store_all};

/// So many positions of a block pass through each loop together.
const BATCH: usize = 512;

/// The work on one region.
struct Job<'a> {
    seeder: &'a Seeder<'a>,
    /// By the number of stones taken.
    exits: &'a [Option<Child<'a>>],
    /// Ranks the mover's stones after a move.
    after: &'a Ranking,
    has_cycles: bool,
    /// The row of moves that take nothing, and then that of removals.
    rows: Vec<Merit>,
    requests: Vec<Requests>,
    captures: Vec<Move>,
    schedule: Schedule,
    /// For each position of a batch: the mover's slots, its quiet moves, and its best exit.
    slots: Vec<u64>,
    quiet: Vec<u16>,
    best: Vec<Merit>,
}

impl Seeder<'_> {
    /// Fills the `cells`, and returns the schedule of each region. Without cycles the cells are final.
    pub fn seed_by_position(
        &self,
        cells: &mut [u8],
        exits: &[Option<Child>],
        after: &Ranking,
        has_cycles: bool,
    ) -> Result<Vec<Schedule>, SolveError> {
        let (blocks, bytes) = (self.blocks, self.coding.bytes);
        let regions = blocks.regions().zip(blocks.split(cells, bytes));
        self.options.each(blocks.shape.is_large(), regions, |(keys, cells)| {
            let (count, batch) =
                (blocks.ranking.count, BATCH.min(blocks.ranking.count.max(after.count)));
            let (rows, captures, schedule) = Default::default();
            let requests = exits.iter().map(|_| Requests::default()).collect();
            let (slots, quiet, best) = (vec![0; batch], vec![0; batch], vec![0; batch]);
            let mut job = Job {
                seeder: self,
                exits,
                after,
                has_cycles,
                rows,
                requests,
                captures,
                schedule,
                slots,
                quiet,
                best,
            };
            for (number, (key, cells)) in
                keys.iter().zip(cells.chunks_mut(count * bytes)).enumerate()
            {
                job.seed_block(key.points, cells, number * count)?;
            }
            self.meter.advance(keys.len() * count);
            job.schedule.shrink();
            Ok(job.schedule)
        })
    }
}

impl Job<'_> {
    /// Fills the `cells` of the block of `waiter`, which begins at `first` in its region.
    fn seed_block(
        &mut self,
        waiter: u64,
        cells: &mut [u8],
        first: usize,
    ) -> Result<(), SolveError> {
        let Seeder { variant, blocks, steps, coding, options, .. } = *self.seeder;
        let (layer, beaten) = (blocks.shape.layer, blocks.shape.layer.beaten(variant));
        let has_ended = beaten[0] || has_line(&steps.lines[1], waiter);
        if has_ended || beaten[1] {
            let cell = if has_ended { coding.ended() } else { MOVER_HAS_WON };
            store_all(cells, coding.bytes, std::iter::repeat(cell));
            return Ok(());
        }
        let mover = blocks.cpu.spread(low_bits(layer.mover.placed), waiter);
        let turn =
            variant.turn(layer.position(variant, mover, waiter).expect("a position of its layer"));
        self.fill_rows(turn, waiter)?;
        for (start, cells) in (0..).step_by(BATCH).zip(cells.chunks_mut(BATCH * coding.bytes)) {
            let count = cells.len() / coding.bytes;
            options.spend(count as u64)?;
            blocks.cpu.run(
                #[inline(always)]
                |cpu| {
                    blocks.ranking.unrank_all(start..start + count, &mut self.slots);
                    match self.after.ranker() {
                        ranker @ Ranker::Halves { .. } => {
                            self.try_moves(cpu, ranker, turn, waiter, count)
                        }
                        ranker => self.try_moves(cpu, ranker, turn, waiter, count),
                    }
                    for (child, requests) in self.exits.iter().zip(&mut self.requests) {
                        child.iter().for_each(|child| child.answer(requests, &mut self.best));
                    }
                    self.write(cpu, waiter, cells, first + start);
                },
            );
        }
        Ok(())
    }

    fn fill_rows(&mut self, turn: Turn, waiter: u64) -> Result<(), SolveError> {
        let (&Seeder { variant, blocks, options, .. }, after) = (self.seeder, self.after);
        let [plain, removing] = [0, 1].map(|taken| self.exits.get(taken).and_then(Option::as_ref));
        let removing = removing.filter(|_| !turn.removable().is_empty());
        if plain.is_none() && removing.is_none() {
            return Ok(());
        }
        self.rows.clear();
        self.rows.resize(after.count * (1 + usize::from(removing.is_some())), NO_MOVE);
        for start in (0..after.count).step_by(BATCH) {
            let stones = &mut self.slots[..BATCH.min(after.count - start)];
            options.spend(stones.len() as u64 / 2)?;
            blocks.cpu.run(
                #[inline(always)]
                |cpu| {
                    after.unrank_all(start..after.count, stones);
                    stones.iter_mut().for_each(|stones| *stones = cpu.spread(*stones, waiter));
                    let requests = &mut self.requests[0];
                    if let Some(child) = plain {
                        requests.list.extend(
                            stones.iter().enumerate().map(|(rank, &it)| (waiter, it, start + rank)),
                        );
                        child.answer(requests, &mut self.rows);
                    }
                    let Some(child) = removing else { return };
                    let (mut ranks, mut count) = ([0; BATCH], 0);
                    for (rank, &it) in stones.iter().enumerate() {
                        ranks[count % BATCH] = rank;
                        count += usize::from(!variant.in_mills(PointSet::from_bits(it)).is_empty());
                    }
                    for victim in bits_of(turn.removable().bits()) {
                        let request = |&rank: &usize| {
                            (waiter ^ 1 << victim, stones[rank], after.count + start + rank)
                        };
                        requests.list.extend(ranks[..count].iter().map(request));
                        child.answer(requests, &mut self.rows);
                    }
                },
            );
        }
        Ok(())
    }

    /// Counts the quiet moves of each position, finds its best exit in the rows, and asks for its
    /// captures by jumps.
    #[inline(always)]
    fn try_moves(&mut self, cpu: Cpu, ranker: Ranker, turn: Turn, waiter: u64, count: usize) {
        let Seeder { variant, blocks, steps, .. } = *self.seeder;
        let (room, rows, removals) = (blocks.shape.room(waiter), &self.rows[..], self.after.count);
        let (has_cycles, is_placing) = (self.has_cycles, blocks.shape.layer.mover.hand > 0);
        let (may_pass, passes) = (variant.may_pass(), variant.can_pass());
        let outcomes = self.quiet[..count].iter_mut().zip(&mut self.best);
        for (place, (&slots, (counted, found))) in self.slots.iter().zip(outcomes).enumerate() {
            let mover = cpu.spread(slots, waiter);
            let turn = turn.with_mover(PointSet::from_bits(mover));
            let (mut quiet, mut best) = (u32::from(may_pass), NO_MOVE);
            // A macro, since a closure could be compiled without the processor's features.
            macro_rules! try_exit {
                ($row:expr, $changed:expr) => {
                    best = best.max(rows[$row + ranker.rank(slots ^ $changed)])
                };
            }
            if is_placing {
                let closing = cpu.squeeze(turn.closing_gaps().bits(), room);
                for slot in bits_of(cpu.squeeze(turn.placements().bits(), room)) {
                    try_exit!((closing >> slot & 1) as usize * removals, 1 << slot);
                }
                (*counted, *found) = (quiet as u16, best);
                continue;
            }
            let is_forced = turn.jump_captures(&mut self.captures);
            for capture in &self.captures {
                let child =
                    (waiter ^ capture.taken().bits(), mover ^ capture.changed().bits(), place);
                self.requests[capture.taken().len()].list.push(child);
            }
            if is_forced {
                (*counted, *found) = (0, NO_MOVE);
                continue;
            }
            let closing = turn.closing_gaps();
            for pairs in &steps.slides {
                let mut open = pairs.open(mover, waiter, Direction::Forward);
                for gap in closing {
                    let closers = open
                        & pairs
                            .between(PointSet::from(gap).bits(), turn.closing_sources(gap).bits());
                    open ^= closers;
                    for pair in bits_of(closers) {
                        try_exit!(removals, cpu.squeeze(pairs.ends[pair], room));
                    }
                }
                if has_cycles {
                    quiet += open.count_ones();
                } else {
                    for pair in bits_of(open) {
                        try_exit!(0, cpu.squeeze(pairs.ends[pair], room));
                    }
                }
            }
            if passes && !has_cycles && best == NO_MOVE && self.captures.is_empty() {
                try_exit!(0, 0);
            }
            (*counted, *found) = (quiet as u16, best);
        }
    }

    /// Stores a batch, which begins at `first` in its region.
    #[inline(always)]
    fn write(&mut self, cpu: Cpu, waiter: u64, cells: &mut [u8], first: usize) {
        let Seeder { variant, steps, coding, .. } = *self.seeder;
        let (count, blocked) = (cells.len() / coding.bytes, coding.blocked(variant.blocked()));
        // The cells take the place of the counts.
        let (values, best) = (&mut self.quiet[..count], &mut self.best[..count]);
        let next_level = coding.top() - coding.stride;
        for (value, &best) in values.iter_mut().zip(&*best) {
            let decided = if best == DRAWING { DRAW } else { next_level.wrapping_sub(level(best)) };
            let unmoving = if best == NO_MOVE { blocked } else { decided };
            *value =
                if *value == 0 { unmoving } else { DRAW + *value + u16::from(best != NO_MOVE) };
        }
        for &line in steps.lines[0].iter().filter(|&&line| line & waiter == 0) {
            let line = cpu.squeeze(line, !waiter);
            for ((value, best), &slots) in values.iter_mut().zip(&mut *best).zip(&self.slots) {
                let is_held = slots & line == line;
                (*value, *best) = if is_held { (MOVER_HAS_WON, NO_MOVE) } else { (*value, *best) };
            }
        }
        store_all(cells, coding.bytes, values.iter().copied());
        if self.has_cycles {
            for (offset, &best) in (first..).zip(&*best).filter(|&(_, &best)| best % DRAWING != 0) {
                self.schedule.add(level(best).into(), offset);
            }
        }
    }
}
