//! What both ways of seeding a layer need.

use ponghauki_rules::Variant;

use crate::SolveOptions;
use crate::generate::meter::Meter;
use crate::generate::steps::Steps;
use crate::index::blocks::Blocks;
use crate::store::cell::Coding;

/// So many positions of a block pass through each loop together.
pub(super) const BATCH: usize = 512;

pub(in crate::generate) struct Seeder<'a> {
    pub variant: &'a Variant,
    pub blocks: &'a Blocks,
    /// Those of the side to move.
    pub steps: &'a Steps,
    pub coding: Coding,
    pub options: &'a SolveOptions<'a>,
    pub meter: &'a Meter<'a>,
}
