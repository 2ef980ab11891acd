//! Counting move sequences, the usual check of a move generator.

use std::collections::HashMap;
use std::error::Error;
use std::fmt;

use crate::{Position, Variant};

const MAX_DEPTH: u32 = 1_000;
/// Beyond this many distinct positions, merging transpositions costs too much memory.
const MAX_MERGED: usize = 1 << 20;
/// Some minutes of walking.
const MAX_WALKED: f64 = 1e11;

/// Why [`Variant::perft`] gives no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PerftError {
    /// The depth is over 1,000.
    TooDeep,
    /// The count does not fit in 64 bits.
    Overflow,
    /// The count would take far too long.
    TooSlow,
}

impl fmt::Display for PerftError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooDeep => write!(f, "perft goes {MAX_DEPTH} plies deep at most"),
            Self::Overflow => f.write_str("the count does not fit in 64 bits"),
            Self::TooSlow => write!(f, "the count would visit over {MAX_WALKED:e} positions"),
        }?;
        f.write_str("; use a smaller depth")
    }
}

impl Error for PerftError {}

impl Variant {
    /// The number of move sequences of exactly `depth` plies from `position`, in endless play.
    ///
    /// Sequences that meet in one position are counted together, so small games go deep at once.
    ///
    /// ```
    /// # use ponghauki_rules::*;
    /// let achi = Variant::built_in("achi").unwrap();
    /// assert_eq!(achi.perft(achi.start(), 3)?, 9 * 8 * 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the count is too large to hold or to compute.
    pub fn perft(&self, position: Position, depth: u32) -> Result<u64, PerftError> {
        if depth > MAX_DEPTH {
            return Err(PerftError::TooDeep);
        }
        let mut paths = HashMap::from([(position, 1_u64)]);
        let mut depth_left = depth;
        while depth_left > 2 {
            let moves: usize = paths.keys().map(|&position| self.moves(position).count()).sum();
            if moves > MAX_MERGED {
                let branching = moves as f64 / paths.len() as f64;
                if paths.len() as f64 * branching.powi(depth_left as i32 - 1) > MAX_WALKED {
                    return Err(PerftError::TooSlow);
                }
                break;
            }
            paths = self.extend_paths(&paths)?;
            depth_left -= 1;
        }
        paths.iter().try_fold(0_u64, |total, (&position, &count)| {
            let below = self.walk(position, depth_left).checked_mul(count);
            below.and_then(|below| total.checked_add(below)).ok_or(PerftError::Overflow)
        })
    }

    fn extend_paths(
        &self,
        paths: &HashMap<Position, u64>,
    ) -> Result<HashMap<Position, u64>, PerftError> {
        let mut longer = HashMap::with_capacity(paths.len());
        for (&position, &count) in paths {
            for next in self.moves(position) {
                let total: &mut u64 = longer.entry(position.after(next)).or_default();
                *total = total.checked_add(count).ok_or(PerftError::Overflow)?;
            }
        }
        Ok(longer)
    }

    fn walk(&self, position: Position, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.moves(position).count() as u64,
            _ => self.moves(position).map(|next| self.walk(position.after(next), depth - 1)).sum(),
        }
    }
}
