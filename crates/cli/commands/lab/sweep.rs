//! The flags and the words of a sweep, for `check` and `compare`.

use std::io::{self, Write};

use anyhow::anyhow;
use ponghauki_formats::listed;
use ponghauki_lab::{LabError, Sweep, Trial};

/// Which edits to try, on top of any rule flags.
#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("sweep").multiple(true))]
pub struct SweepFlags {
    /// Try each edge added or cut
    #[arg(long, group = "sweep")]
    each_edge: bool,

    /// Try each way to set up the stones, with either side to move
    #[arg(long, group = "sweep")]
    each_start: bool,

    /// Try each of --may-pass, --jump, --capture, --misere and --place
    #[arg(long, group = "sweep")]
    each_switch: bool,

    /// With 2, also try every two of those edits together [default: 1]
    #[arg(long, value_name = "N", requires = "sweep", value_parser = clap::value_parser!(u8).range(1..=2))]
    depth: Option<u8>,
}

impl SweepFlags {
    pub fn sweep(&self) -> Option<Sweep> {
        let sweep = Sweep::default()
            .edges(self.each_edge)
            .starts(self.each_start)
            .switches(self.each_switch);
        (sweep != Sweep::default()).then(|| sweep.pairs(self.depth == Some(2)))
    }

    pub fn is_each_edge_alone(&self) -> bool {
        self.each_edge && !self.each_start && !self.each_switch && self.depth.is_none()
    }

    /// Such as `one edge added or cut`.
    pub fn subject(&self) -> String {
        let kinds = [
            (self.each_edge, "one edge added or cut"),
            (self.each_switch, "one rule switched"),
            (self.each_start, "another start"),
        ];
        let kinds = listed(kinds.into_iter().filter(|it| it.0).map(|it| it.1), "or");
        if self.depth == Some(2) { kinds + ", or two such edits" } else { kinds }
    }
}

/// Such as `--cut a3-b2 (+1)`.
pub fn label(trial: &Trial) -> String {
    match trial.alike.len() {
        0 => trial.to_string(),
        more => format!("{trial} (+{more})"),
    }
}

pub fn explain_alike<'a>(
    out: &mut dyn Write,
    mut trials: impl Iterator<Item = &'a Trial>,
) -> io::Result<()> {
    if trials.any(|trial| !trial.alike.is_empty()) {
        writeln!(
            out,
            "A (+N) counts further edits that are alike by symmetry; --json names them."
        )?;
    }
    Ok(())
}

/// Adds the cures that name a flag.
pub fn explain(why: LabError) -> anyhow::Error {
    match why {
        LabError::Solve(why) => why.into(),
        LabError::Expression(why) => anyhow!(why).context("--that"),
        LabError::TooManyTrials => anyhow!("{why}; leave out --each-start or --depth 2"),
        why => why.into(),
    }
}
