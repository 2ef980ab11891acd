//! Sets of points as bitboards: numbering them, mapping them, and the instructions for both.

pub(crate) mod byte_tables;
pub(crate) mod cpu;
pub(crate) mod ranking;
pub(crate) mod subsets;
