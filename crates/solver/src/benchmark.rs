//! Fixed work for measuring the search.

use std::time::Duration;

use ponghauki_rules::{BuiltIn, Draft, Game, Variant};

use crate::{Limits, Search};

/// The built-in games and three square grids, whose starts are the positions to search.
pub fn variants() -> Vec<Variant> {
    let grids = [(5, 11), (6, 14), (7, 20)].map(|(side, stones)| grid(side, stones));
    BuiltIn::small().map(|game| game.variant()).chain(grids).collect()
}

/// The nodes and the time that a search of the start takes. The nodes are the same on any machine.
pub fn search(variant: &Variant, depth: u32) -> (u64, Duration) {
    let report = Search::default().run(&Game::new(variant), &Limits::to_depth(depth), &mut ());
    report.map_or((0, Duration::ZERO), |report| (report.nodes, report.elapsed))
}

/// x fills the board from the top, and o from the bottom.
fn grid(side: usize, stones: usize) -> Variant {
    let name =
        |point| format!("{}{}", char::from(b'a' + (point % side) as u8), side - point / side);
    let names: Vec<String> = (0..side * side).map(name).collect();
    let across = names.chunks(side).flat_map(|row| row.array_windows().cloned());
    let down =
        names.iter().zip(&names[side..]).map(|(above, below)| [above.clone(), below.clone()]);
    let mut draft = Draft::default();
    draft.name = format!("grid-{side}x{side}-{stones}");
    draft.points = names.iter().map(|name| name.as_str().into()).collect();
    draft.edges = across.chain(down).collect();
    draft.start = [names[..stones].to_vec(), names[names.len() - stones..].to_vec()];
    draft.repetitions = 3;
    draft.build().expect("the stones of the three grids fit")
}
