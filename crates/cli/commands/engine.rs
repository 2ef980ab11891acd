//! The bare command: the engine on standard input and output.

use std::io::{self, BufReader, IsTerminal, Write};

use ponghauki_formats::text::printable;
use ponghauki_protocol::NAME;

use crate::flags::{Common, PlayFlags};

pub fn run(flags: &PlayFlags, common: &Common) -> anyhow::Result<()> {
    let variant = common.rules.variant()?;
    let engine = flags.engine(&variant, common)?;
    if io::stdin().is_terminal() {
        let rules = printable(variant.name());
        writeln!(
            io::stderr(),
            "{NAME}: a UGI engine for Pong Hau K'i, playing {rules}.\n\
                 Type `help` for its commands or `quit` to leave. `ponghauki --help` lists the other tools."
        )?;
    }
    Ok(ponghauki_protocol::run(engine, BufReader::new(io::stdin()), io::stdout().lock())?)
}
