//! Filling a table by the general solver, which asks the rules crate for every move.

use ponghauki_rules::Variant;

use crate::blocks::Blocks;
use crate::contents::cell::{Coding, MOVER_HAS_WON, ONE_MOVE};
use crate::contents::layout::Layout;
use crate::contents::{Body, Contents};
use crate::{Counts, Graph, SolveError, SolveOptions};

/// What a position takes in a graph, if it has a few moves. The graph itself keeps to the budget.
pub(super) const BYTES_PER_POSITION: u128 = 128;

pub(super) fn solve(
    variant: &Variant,
    layout: Layout,
    options: &SolveOptions,
) -> Result<Contents, SolveError> {
    let (blocks, mut graph) = (Blocks::new(layout, options)?, Graph::new());
    let layers = &blocks.layout.layers;
    // Any ply but 0 keeps the ban on first moves away.
    let ply = u32::from(!variant.banned_first_moves().is_empty());
    let mut cells = Vec::new();
    for region in &blocks.regions {
        let colours = if layers.list()[region.layer].is_full() { layers.colours() } else { 0 };
        for (position, images) in blocks.positions(variant, region, 0..region.cells) {
            options.spend(1)?;
            cells.push((graph.add(position.with_plies(ply)), colours * u64::from(images)));
        }
    }
    graph.grow(variant, options)?;
    let values = graph.solve(options)?;

    let coding = Coding { bytes: 2, most_moves: ONE_MOVE, misere: variant.is_misere() };
    let (mut body, mut counts) =
        (blocks.directory().copied().collect::<Vec<_>>().concat(), Counts::default());
    for (node, weight) in cells {
        let cell = match (values[node], values[node].plies()) {
            (value, _) if value == coding.value(MOVER_HAS_WON) => MOVER_HAS_WON,
            (_, Some(plies)) => coding.decided(plies).ok_or(SolveError::TooDeep { plies })?,
            (_, None) => ONE_MOVE,
        };
        let stored = coding.value(cell);
        assert_eq!(stored, values[node], "these rules need cells that do not tell a win by parity");
        counts.add(stored, weight);
        body.extend(cell.to_le_bytes());
    }
    Ok(Contents { layout: blocks.layout, coding, counts, body: Body::Memory(body) })
}
