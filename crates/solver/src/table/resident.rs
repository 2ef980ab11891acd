//! The few layers of a table on disk that are in memory at a time.

use crate::store::solved::SolvedLayer;
use crate::{SolveError, SolveOptions};

#[derive(Default)]
pub(crate) struct Resident(pub Vec<SolvedLayer>);

impl Resident {
    /// Frees all but the `needed` layers, and then unpacks those that are missing.
    pub fn hold(
        &mut self,
        needed: &[&SolvedLayer],
        options: &SolveOptions,
    ) -> Result<(), SolveError> {
        self.0.retain(|held| needed.iter().any(|layer| layer.shape.number == held.shape.number));
        for layer in needed {
            if self.get(layer.shape.number).is_none() {
                self.0.extend(layer.unpacked(options)?);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, number: usize) -> Option<&SolvedLayer> {
        self.0.iter().find(|layer| layer.shape.number == number)
    }
}
