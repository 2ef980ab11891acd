//! Solved layers, in memory and in files.

pub(crate) mod cell;
pub(crate) mod file;
pub(crate) mod fingerprint;
pub(crate) mod memory;
pub(crate) mod pages;
mod released;
pub(crate) mod solved;
