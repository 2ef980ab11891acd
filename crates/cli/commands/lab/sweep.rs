//! The flags and the words of a sweep, for `check` and `compare`.

use std::io::{self, Write};

use anyhow::anyhow;
use ponghauki_formats::listed;
use ponghauki_lab::{EditKind, EditSet, LabError, Sweep};

/// Which edits to try, on top of any rule flags.
#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("sweep").multiple(true))]
pub struct SweepFlags {
    /// Try each edge added or cut
    #[arg(long, group = "sweep")]
    each_edge: bool,

    /// Try each arrow, for one side or both
    #[arg(long, group = "sweep")]
    each_arrow: bool,

    /// Try each guard set or lifted
    #[arg(long, group = "sweep")]
    each_guard: bool,

    /// Try each goal of one or two points
    #[arg(long, group = "sweep")]
    each_goal: bool,

    /// Try each rule switch, such as --may-pass, --capture, --misere and --place
    #[arg(long, group = "sweep")]
    each_switch: bool,

    /// Try each way to set up the stones, with either side to move
    #[arg(long, group = "sweep")]
    each_start: bool,

    /// Try all of those
    #[arg(long, group = "sweep")]
    each_edit: bool,

    /// Try up to N of those edits together, and 3 at most [default: 1]
    #[arg(long, value_name = "N", requires = "sweep", value_parser = clap::value_parser!(u8).range(1..=Sweep::DEEPEST as i64))]
    depth: Option<u8>,
}

impl SweepFlags {
    fn kinds(&self) -> impl Iterator<Item = (EditKind, &'static str)> {
        let kinds = [
            (self.each_edge, EditKind::Edge, "one edge added or cut"),
            (self.each_arrow, EditKind::Arrow, "one arrow"),
            (self.each_guard, EditKind::Guard, "one guard"),
            (self.each_goal, EditKind::Goal, "one goal"),
            (self.each_switch, EditKind::Switch, "one rule switched"),
            (self.each_start, EditKind::Start, "another start"),
        ];
        kinds.into_iter().filter(|it| it.0 || self.each_edit).map(|(_, kind, words)| (kind, words))
    }

    pub fn sweep(&self) -> Option<Sweep> {
        let depth = self.depth.unwrap_or(1).into();
        self.kinds().next().map(|_| Sweep::new(self.kinds().map(|it| it.0), depth))
    }

    /// Such as `one edge added or cut`.
    pub fn subject(&self) -> String {
        let kinds = listed(self.kinds().map(|it| it.1), "or");
        match self.depth {
            Some(depth @ 2..) => format!("{kinds}, or up to {depth} such edits"),
            _ => kinds,
        }
    }
}

/// Such as `--cut a3-b2 (+1)`.
pub fn label(edits: &EditSet) -> String {
    match edits.alike.len() {
        0 => edits.to_string(),
        more => format!("{edits} (+{more})"),
    }
}

pub fn explain_alike<'a>(
    out: &mut dyn Write,
    mut sets: impl Iterator<Item = &'a EditSet>,
) -> io::Result<()> {
    if sets.any(|edits| !edits.alike.is_empty()) {
        writeln!(out, "A (+N) counts further edits that give the same game; --json names them.")?;
    }
    Ok(())
}

/// Adds the cures that name a flag. The expression is that of `flag`.
pub fn explain(why: LabError, flag: &'static str) -> anyhow::Error {
    match why {
        LabError::Solve(why) => why.into(),
        LabError::Expression(why) => anyhow!(why).context(flag),
        LabError::TooManyEdits { .. } => {
            anyhow!("{why}; lower --depth, or try fewer kinds of edit, such as no --each-start")
        }
        LabError::Unmeasured { .. } => {
            anyhow!("{why}; raise --memory or --work, or select by other figures")
        }
        why => why.into(),
    }
}
