//! Seeding a layer that has exits: moves that lead to finished stages.

use ponghauki_rules::{Move, PointSet, Turn};

use super::child::{Child, DRAWING, Merit, NO_MOVE, Requests, level};
use super::placements::Placements;
use super::rows::Rows;
use super::seeder::{BATCH, Seeder};
use crate::SolveError;
use crate::bits::cpu::Cpu;
use crate::bits::ranking::{Ranker, Ranking, with_ranker};
use crate::bits::subsets::{bits_of, low_bits};
use crate::generate::schedule::Schedule;
use crate::generate::steps::{Direction, has_line};
use crate::store::cell::{DRAW, MOVER_HAS_WON, store_all};

/// The work on one region.
struct Job<'a> {
    seeder: &'a Seeder<'a>,
    /// By the number of stones taken.
    exits: &'a [Option<Child<'a>>],
    /// Ranks the mover's stones after a move.
    after: &'a Ranking,
    /// Where the mover has a stone in hand.
    placements: Option<&'a Placements>,
    has_cycles: bool,
    space: Space,
}

/// What one block after another is worked out in.
#[derive(Default)]
struct Space {
    rows: Rows,
    requests: Vec<Requests>,
    /// The single jumps that the waiter's stones allow, and the captures of one position.
    first_jumps: Vec<Move>,
    captures: Vec<Move>,
    schedule: Schedule,
    /// For each position of the block, its best exit.
    best: Vec<Merit>,
    /// For each of a batch: the mover's slots and points, its quiet moves, and whether it can jump to capture.
    slots: Vec<u64>,
    movers: Vec<u64>,
    quiet: Vec<u16>,
    jumps: Vec<bool>,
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
        let (blocks, bytes, count) = (self.blocks, self.coding.bytes, self.blocks.ranking.count);
        let placements =
            (blocks.shape.layer.mover.hand > 0).then(|| Placements::new(blocks.shape.slots));
        let regions = blocks.regions().zip(blocks.split(cells, bytes));
        self.options.each(blocks.shape.is_large(), regions, |(keys, cells)| {
            let space = Space {
                requests: exits.iter().map(|_| Requests::default()).collect(),
                ..Space::default()
            };
            let mut job = Job {
                seeder: self,
                exits,
                after,
                placements: placements.as_ref(),
                has_cycles,
                space,
            };
            for (number, (key, cells)) in
                keys.iter().zip(cells.chunks_mut(count * bytes)).enumerate()
            {
                job.seed_block(key.points, cells, number * count)?;
            }
            self.meter.advance(keys.len() * count);
            job.space.schedule.shrink();
            Ok(job.space.schedule)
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
        let (shape, beaten, space) =
            (&blocks.shape, blocks.shape.layer.beaten(variant), &mut self.space);
        let has_ended = beaten[0] || has_line(&steps.lines[1], waiter);
        if has_ended || beaten[1] {
            let cell = if has_ended { coding.ended() } else { MOVER_HAS_WON };
            store_all(cells, coding.bytes, std::iter::repeat(cell));
            return Ok(());
        }
        let mover = blocks.cpu.spread(low_bits(shape.stones), waiter);
        let turn = variant
            .turn(shape.layer.position(variant, mover, waiter).expect("a position of its layer"));
        let removable = variant.removable(PointSet::from_bits(waiter)).bits();
        space.rows.fill(self.seeder, (self.exits, self.after), waiter, removable)?;
        if self.exits.len() > 1 {
            turn.first_jumps(&mut space.first_jumps);
        }
        space.best.clear();
        space.best.resize(blocks.ranking.count, NO_MOVE);
        if let Some(placements) = self.placements {
            blocks.cpu.run(
                #[inline(always)]
                |_| placements.combine(&space.rows, shape.slots, shape.stones, &mut space.best),
            );
        }
        for (start, cells) in (0..).step_by(BATCH).zip(cells.chunks_mut(BATCH * coding.bytes)) {
            let (count, space) = (cells.len() / coding.bytes, &mut self.space);
            options.spend(count as u64)?;
            space.quiet.clear();
            space.quiet.resize(count, variant.may_pass().into());
            space.slots.resize(count, 0);
            blocks.cpu.run(
                #[inline(always)]
                |cpu| {
                    blocks.ranking.unrank_all(start..start + count, &mut self.space.slots);
                    if self.placements.is_none() {
                        let (Space { movers, slots, .. }, ranker) =
                            (&mut self.space, self.after.ranker());
                        movers.clear();
                        movers.extend(slots.iter().map(|&slots| cpu.spread(slots, waiter)));
                        with_ranker!(ranker => self.try_steps(cpu, ranker, turn, waiter, start));
                        self.try_jumps(turn, waiter, start);
                        self.try_forced_pass(start);
                    }
                    self.write(cpu, waiter, cells, (first, start));
                },
            );
        }
        Ok(())
    }

    /// Counts the steps of each position that stay in the stage, and looks up the others in the rows.
    #[inline(always)]
    fn try_steps(&mut self, cpu: Cpu, ranker: Ranker, turn: Turn, waiter: u64, start: usize) {
        let Space { rows: Rows { plain, removing, .. }, slots, movers, quiet, best, .. } =
            &mut self.space;
        let (plain, removing, has_cycles) = (&plain[..], &removing[..], self.has_cycles);
        for pairs in &self.seeder.steps.slides {
            let (clear, outcomes) =
                (pairs.clear_of(waiter), quiet.iter_mut().zip(&mut best[start..]));
            for ((&slots, &mover), (quiet, found)) in slots.iter().zip(&*movers).zip(outcomes) {
                let (mut open, mut best) =
                    (pairs.open_among(clear, mover, waiter, Direction::Forward), *found);
                // A macro, since a closure could be compiled without the processor's features.
                macro_rules! look_up {
                    ($row:expr, $pairs:expr) => {
                        for pair in bits_of($pairs) {
                            best = best.max(
                                $row[ranker.rank(slots ^ cpu.squeeze(pairs.ends[pair], !waiter))],
                            );
                        }
                    };
                }
                if !removing.is_empty() {
                    let (turn, mut closers) = (turn.with_mover(PointSet::from_bits(mover)), 0);
                    for gap in turn.closing_gaps() {
                        closers |= open
                            & pairs.between(PointSet::from(gap).bits(), turn.closers(gap).bits());
                    }
                    open ^= closers;
                    look_up!(removing, closers);
                }
                if has_cycles {
                    *quiet += open.count_ones() as u16;
                } else {
                    look_up!(plain, open);
                }
                *found = best;
            }
        }
    }

    /// Looks up the captures by jumps.
    #[inline(always)]
    fn try_jumps(&mut self, turn: Turn, waiter: u64, start: usize) {
        let Space { first_jumps, captures, requests, movers, quiet, best, jumps, .. } =
            &mut self.space;
        let best = &mut best[start..];
        jumps.clear();
        jumps.resize(if first_jumps.is_empty() { 0 } else { movers.len() }, false);
        for jump in first_jumps.iter() {
            let (from, ends) = (PointSet::from_iter(jump.from()).bits(), jump.changed().bits());
            if !turn.jumps_are_single() {
                jumps
                    .iter_mut()
                    .zip(&*movers)
                    .for_each(|(jumps, mover)| *jumps |= mover & ends == from);
                continue;
            }
            let (list, left) = (&mut requests[1].list, waiter ^ jump.taken().bits());
            for (first, movers) in (0..).step_by(64).zip(movers.chunks(64)) {
                // Gathered first, since a branch for each position would often be guessed wrong.
                let can_jump =
                    |(place, mover): (usize, &u64)| u64::from(mover & ends == from) << place;
                let able = movers.iter().enumerate().map(can_jump).fold(0, |all, one| all | one);
                list.extend(bits_of(able).map(|place| (left, movers[place] ^ ends, first + place)));
            }
        }
        for (place, &mover) in
            movers.iter().enumerate().zip(&*jumps).filter(|it| *it.1).map(|it| it.0)
        {
            if turn.with_mover(PointSet::from_bits(mover)).jump_captures(captures) {
                (quiet[place], best[place]) = (0, NO_MOVE);
            }
            for capture in captures.iter() {
                let child =
                    (waiter ^ capture.taken().bits(), mover ^ capture.changed().bits(), place);
                requests[capture.taken().len()].list.push(child);
            }
        }
        for (child, requests) in self.exits.iter().zip(requests).filter(|it| !it.1.list.is_empty())
        {
            child.iter().for_each(|child| child.answer(requests, best));
        }
    }

    /// Where the other side has yet to place, the pass of a blocked side leaves the stage.
    #[inline(always)]
    fn try_forced_pass(&mut self, start: usize) {
        let Space { rows, best, slots, .. } = &mut self.space;
        if self.seeder.variant.can_pass() && !self.has_cycles {
            for (best, &passing) in
                best[start..][..slots.len()].iter_mut().zip(&rows.plain[start..])
            {
                *best = if *best == NO_MOVE { passing } else { *best };
            }
        }
    }

    /// Stores the batch that begins at `start` in its block, which begins at `first` in its region.
    #[inline(always)]
    fn write(&mut self, cpu: Cpu, waiter: u64, cells: &mut [u8], (first, start): (usize, usize)) {
        let Seeder { variant, steps, coding, .. } = *self.seeder;
        // The cells take the place of the counts.
        let Space { quiet: values, best, slots, schedule, .. } = &mut self.space;
        let (best, blocked) =
            (&mut best[start..][..slots.len()], coding.blocked(variant.blocked()));
        let next_level = coding.top() - coding.stride;
        for (value, &best) in values.iter_mut().zip(&*best) {
            let decided = if best == DRAWING { DRAW } else { next_level.wrapping_sub(level(best)) };
            let unmoving = if best == NO_MOVE { blocked } else { decided };
            *value =
                if *value == 0 { unmoving } else { DRAW + *value + u16::from(best != NO_MOVE) };
        }
        for &line in steps.lines[0].iter().filter(|&&line| line & waiter == 0) {
            let line = cpu.squeeze(line, !waiter);
            for ((value, best), &slots) in values.iter_mut().zip(&mut *best).zip(&*slots) {
                let is_held = slots & line == line;
                (*value, *best) = if is_held { (MOVER_HAS_WON, NO_MOVE) } else { (*value, *best) };
            }
        }
        store_all(cells, coding.bytes, values.iter().copied());
        if self.has_cycles {
            for (offset, &best) in
                (first + start..).zip(&*best).filter(|&(_, &best)| best % DRAWING != 0)
            {
                schedule.add(level(best).into(), offset);
            }
        }
    }
}
