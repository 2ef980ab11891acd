//! How a value is stored in one or two bytes.

use ponghauki_rules::{Blocked, Variant};

use crate::bits::cpu::Cpu;
use crate::{Counts, Value};

/// The cell of a set-up position in which only the side to move has won. No move leads there.
pub(crate) const MOVER_HAS_WON: u16 = 0;
/// The cell of a draw. While a stage is solved, those above it count the moves not yet known to lose.
pub(crate) const DRAW: u16 = 1;

/// The meaning of a cell.
///
/// From the top of its range downwards it holds the *level* of a decided position, which is its
/// plies to the end. Their parity tells a win from a loss, since every move that ends the game
/// ends it alike. Where a blocked side wins that is not so, and each ply has two levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Coding {
    pub bytes: usize,
    /// The highest cell that is not decided.
    pub last_open: u16,
    /// The levels of a ply.
    pub stride: u16,
    misere: bool,
}

impl Coding {
    pub fn new(variant: &Variant, bytes: usize, last_open: u16) -> Self {
        let stride = if variant.blocked() == Blocked::Wins { 2 } else { 1 };
        Self { bytes, last_open, stride, misere: variant.is_misere() }
    }

    /// That of a finished layer, whose draws all have one cell.
    pub fn closed(self) -> Self {
        Self { last_open: DRAW, ..self }
    }

    #[inline(always)]
    pub fn top(self) -> u16 {
        if self.bytes == 1 { u8::MAX.into() } else { u16::MAX }
    }

    /// The cell of `level`, if that fits.
    pub fn decided(self, level: u32) -> Option<u16> {
        self.top().checked_sub(level.try_into().ok()?).filter(|&cell| cell > self.last_open)
    }

    /// The cell of a game that the move before has won, or lost under misère.
    pub fn ended(self) -> u16 {
        self.top()
    }

    /// The cell of a side that has no move, not even a pass of its own will.
    pub fn blocked(self, rule: Blocked) -> u16 {
        match rule {
            Blocked::Loses => self.top(),
            Blocked::Wins => self.top() - 1,
            Blocked::Draws => DRAW,
            Blocked::Passes => DRAW + 1,
        }
    }

    /// Whether the side to move wins on `level`.
    #[inline(always)]
    pub fn wins(self, level: u16) -> bool {
        let odd = if self.stride == 1 { level } else { level ^ level >> 1 };
        (odd & 1 == 1) != self.misere
    }

    /// A cell of one byte, as one of two.
    #[inline]
    pub fn widened(self, cell: u8) -> u16 {
        u16::from_be_bytes([if u16::from(cell) > self.last_open { u8::MAX } else { 0 }, cell])
    }

    #[inline]
    pub fn value(self, cell: u16) -> Value {
        let level = self.top() - cell;
        match cell {
            MOVER_HAS_WON if self.misere => Value::Loss(0),
            MOVER_HAS_WON => Value::Win(0),
            _ if cell <= self.last_open => Value::Draw,
            _ if self.wins(level) => Value::Win((level >> (self.stride - 1)).into()),
            _ => Value::Loss((level >> (self.stride - 1)).into()),
        }
    }

    /// Turns the open ones of up to 65,535 `cells` into draws, and adds each value `weight` times
    /// to `counts`. Returns the deepest level.
    pub fn close(self, cpu: Cpu, cells: &mut [u8], weight: u64, counts: &mut Counts) -> u16 {
        cpu.run(
            #[inline(always)]
            |_| match self.bytes {
                1 => self.close_sized::<1>(cells, weight, counts),
                _ => self.close_sized::<2>(cells, weight, counts),
            },
        )
    }

    /// Its loop has no branch.
    #[inline(always)]
    fn close_sized<const BYTES: usize>(
        self,
        cells: &mut [u8],
        weight: u64,
        counts: &mut Counts,
    ) -> u16 {
        let cells = cells.as_chunks_mut::<BYTES>().0;
        let [mut set_up, mut decided, mut won, mut deepest, mut deepest_win] = [0_u16; 5];
        for stored in cells.iter_mut() {
            let cell = load(*stored);
            let (is_decided, level) = (cell > self.last_open, self.top().wrapping_sub(cell));
            let is_won = is_decided & self.wins(level);
            set_up = set_up.wrapping_add((cell == MOVER_HAS_WON).into());
            decided = decided.wrapping_add(is_decided.into());
            won = won.wrapping_add(is_won.into());
            deepest = deepest.max(if is_decided { level } else { 0 });
            deepest_win = deepest_win.max(if is_won { level } else { 0 });
            *stored = store(if is_decided { cell } else { cell.min(DRAW) });
        }
        let mut add = |value, cells: u16| counts.add(value, u64::from(cells) * weight);
        add(self.value(MOVER_HAS_WON), set_up);
        add(Value::Win((deepest_win / self.stride).into()), won);
        add(Value::Loss(0), decided - won);
        add(Value::Draw, cells.len() as u16 - set_up - decided);
        deepest
    }
}

#[inline(always)]
pub(crate) fn load<const BYTES: usize>(cell: [u8; BYTES]) -> u16 {
    cell.iter().rev().fold(0, |value, &byte| value << 8 | u16::from(byte))
}

#[inline(always)]
pub(crate) fn store<const BYTES: usize>(value: u16) -> [u8; BYTES] {
    std::array::from_fn(|byte| value.to_le_bytes()[byte])
}

/// Stores `values` in as many cells of `bytes` bytes as there are.
#[inline(always)]
pub(crate) fn store_all(cells: &mut [u8], bytes: usize, values: impl IntoIterator<Item = u16>) {
    match bytes {
        1 => cells.iter_mut().zip(values).for_each(|(cell, value)| *cell = value as u8),
        _ => {
            let cells = cells.as_chunks_mut::<2>().0.iter_mut();
            cells.zip(values).for_each(|(cell, value)| *cell = store(value));
        }
    }
}

/// Fills `copies` with the `cells`, of `bytes` bytes each, at `offsets`.
pub(crate) fn copy(cells: &[u8], bytes: usize, offsets: &[usize], copies: &mut [u8]) {
    match bytes {
        1 => store_all(copies, 1, offsets.iter().map(|&offset| cells[offset].into())),
        _ => store_all(
            copies,
            2,
            offsets.iter().map(|&offset| load(cells.as_chunks::<2>().0[offset])),
        ),
    }
}
