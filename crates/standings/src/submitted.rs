//! Whose work a player is, and which work exactly.

use std::fmt;

use ponghauki_formats::listed;
use serde::{Deserialize, Serialize};

/// What runs and exams record of a submission. It displays as the file that ran.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Submitted {
    /// What a roster may know its authors by.
    pub ids: Vec<String>,
    /// The SHA-256 of all of its files and their names, as they were handed in.
    pub sha256: String,
    /// The file that ran, if one was found.
    pub program: Option<String>,
    /// Other files that might have been the program.
    pub passed_over: Vec<String>,
}

impl fmt::Display for Submitted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.program.as_deref().unwrap_or("no program"))?;
        match self.passed_over.is_empty() {
            true => Ok(()),
            false => write!(f, " (not {})", listed(self.passed_over.iter(), "or")),
        }
    }
}
