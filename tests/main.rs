//! All integration tests, in one binary, so that the product is linked once.

mod cecp;
mod commands;
mod docs;
mod engine;
mod engine_solving;
mod facts;
mod lab;
mod outputs;
mod play;
mod records;
mod reference;
mod render;
mod rule_change;
mod rules;
mod solver;
mod support;
mod tournament;
mod variant_files;
mod web;
mod xboard;
