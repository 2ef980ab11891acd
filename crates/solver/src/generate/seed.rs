//! The first state of a layer's cells: the games that are over, and each position's moves.

mod block_rules;
mod by_block;
mod by_position;
mod child;
mod placements;
mod rows;
mod seeder;

pub(super) use child::Child;
pub(super) use seeder::Seeder;
