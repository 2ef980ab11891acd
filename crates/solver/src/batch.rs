//! Positions of one layer that pass through the solver's loops together.

use crate::steps::Direction;

#[derive(Default)]
pub(crate) struct Batch {
    pub movers: Vec<u64>,
    pub waiters: Vec<u64>,
    /// How many positions each stands for by symmetry.
    pub images: Vec<u16>,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.movers.len()
    }

    pub fn resize(&mut self, len: usize) {
        self.movers.resize(len, 0);
        self.waiters.resize(len, 0);
        self.images.resize(len, 0);
    }

    /// The mover's and the waiter's stones of each position.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> {
        self.movers.iter().copied().zip(self.waiters.iter().copied())
    }

    /// The stones that move in this direction, and the others.
    #[inline(always)]
    pub fn moving_and_still(&self, direction: Direction) -> (&[u64], &[u64]) {
        match direction {
            Direction::Forward => (&self.movers, &self.waiters),
            Direction::Backward => (&self.waiters, &self.movers),
        }
    }

    pub fn retain(&mut self, wanted: impl Fn(u64, u64) -> bool) {
        let mut count = 0;
        for index in 0..self.len() {
            let (mover, waiter) = (self.movers[index], self.waiters[index]);
            (self.movers[count], self.waiters[count]) = (mover, waiter);
            self.images[count] = self.images[index];
            count += usize::from(wanted(mover, waiter));
        }
        self.resize(count);
    }
}
