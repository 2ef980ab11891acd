//! Places for points that have none of their own.
//!
//! Springs find the graph's rough shape, which is snapped to small grids and improved one point at
//! a time; the tidiest result wins. If lines still cross, shapes that have a face outermost are
//! tried too. The work is capped, and one graph always gets one drawing.

mod grid;
mod planar;
mod springs;

use std::f64::consts::FRAC_PI_4;

use ponghauki_rules::{Point, Side, Variant};

use crate::geometry::plane::{At, between, bounds, distance, ring, spacing};
use crate::geometry::{coordinates, links};
use grid::{Grid, has_crossing};
use springs::Springs;
pub use springs::spread;

const SEEDS: u64 = 6;

/// The same rules with a layout for the points that have no place, around those that have one.
///
/// ```
/// use ponghauki_formats::layout;
/// use ponghauki_rules::Draft;
///
/// let path = Draft::new("path", &["left", "right", "mid"], &[["left", "mid"], ["mid", "right"]]);
/// let variant = layout::arrange(&path.build()?);
/// assert_eq!(variant.coordinates(variant.point("left").unwrap()), [0.0, 0.0]);
/// # Ok::<(), ponghauki_rules::VariantError>(())
/// ```
pub fn arrange(variant: &Variant) -> Variant {
    let given = variant.points().iter().zip(coordinates(variant));
    let pins: Vec<_> = given.map(|(point, at)| variant.has_place(point).then_some(at)).collect();
    let mut draft = variant.to_draft();
    if draft.layout.is_empty() && pins.contains(&None) {
        draft.layout = places(variant, &pins);
        return draft.build().expect("a layout changes no rule");
    }
    variant.clone()
}

/// The same rules with a new place of its own for every point.
pub fn rearrange(variant: &Variant) -> Variant {
    let (mut draft, places) =
        (variant.to_draft(), places(variant, &vec![None; variant.points().len()]));
    draft.points.iter_mut().zip(places).for_each(|(point, at)| point.at = Some(at));
    draft.build().expect("a free layout stays near the origin")
}

fn places(variant: &Variant, pins: &[Option<At>]) -> Vec<At> {
    let edges: Vec<_> = links(variant).iter().map(|link| link.ends.map(Point::index)).collect();
    if pins.iter().any(Option::is_some) {
        around_pins(pins, &edges)
    } else {
        upright(variant, freely(pins.len(), &edges))
    }
}

fn freely(count: usize, edges: &[[usize; 2]]) -> Vec<At> {
    let (pins, mut springs) = (vec![None; count], Springs::new(count, edges));
    let (mut shapes, side) = (Vec::new(), (count as f64).sqrt().ceil() - 1.0);

    for seed in 0..SEEDS {
        let shape = springs.settle(&pins, seed);
        let aligned = springs::commonest_angle(&shape, edges);
        for angle in [aligned, aligned + FRAC_PI_4, springs::widest_angle(&shape)] {
            let shape = springs::turned(&shape, angle);
            let (least, most) = bounds(&shape);
            let size = between(least, most).map(|span| span.max(1e-6));
            let squares = [side, side + 1.0, side + 2.0].map(|side| [side; 2]);
            let scaled = [1.0, 1.5, 2.0, 3.0].map(|times| size.map(|span| (span * times).round()));
            for cells in squares.into_iter().chain(scaled) {
                let stretched =
                    |&at: &At| [0, 1].map(|n| between(least, at)[n] / size[n] * cells[n]);
                shapes.push(shape.iter().map(stretched).collect());
            }
        }
    }
    let circle = ring(count).iter().map(|at| at.map(|along| along * side)).collect();
    let sprung = Grid::new(&pins, edges).tidiest(&shapes, Some(circle));
    // No planar graph has as many edges as three times its points.
    if edges.len() >= 3 * count || !has_crossing(&sprung, edges) {
        return sprung;
    }
    Grid::new(&pins, edges).tidiest(&planar::shapes(count, edges), Some(sprung))
}

fn around_pins(pins: &[Option<At>], edges: &[[usize; 2]]) -> Vec<At> {
    /// The cells along an edge, which leave room for a point between two pins.
    const CELLS: f64 = 2.0;
    let placed: Vec<At> = pins.iter().flatten().copied().collect();
    let unit = Some(spacing(&placed)).filter(|gap| gap.is_normal()).unwrap_or(1.0).max(1e-6);
    let scaled = |times: f64| -> Vec<Option<At>> {
        let scale = |at: At| between(placed[0], at).map(|along| along * times / unit);
        pins.iter().map(|pin| pin.map(scale)).collect()
    };
    let (cell_pins, mut springs) = (scaled(CELLS), Springs::new(pins.len(), edges));
    let in_cells = |shape: Vec<At>| shape.iter().map(|at| at.map(|along| along * CELLS)).collect();
    let shapes: Vec<_> =
        (0..2 * SEEDS).map(|seed| in_cells(springs.settle(&scaled(1.0), seed))).collect();
    let unscaled = |at: At| [0, 1].map(|axis| placed[0][axis] + at[axis] * unit / CELLS);
    Grid::new(&cell_pins, edges).tidiest(&shapes, None).into_iter().map(unscaled).collect()
}

/// Turns and mirrors a drawing so that it is wide rather than high, x starts above o, and it reads
/// from the top left. Its corner goes to the origin.
fn upright(variant: &Variant, places: Vec<At>) -> Vec<At> {
    let images = (0..8).map(|way: usize| {
        let sign = |bit: usize| if way & bit == 0 { 1.0 } else { -1.0 };
        let image = |at: &At| [at[way & 1] * sign(2), at[1 - (way & 1)] * sign(4)];
        let image: Vec<At> = places.iter().map(image).collect();
        let least = bounds(&image).0;
        image.into_iter().map(|at| between(least, at)).collect::<Vec<At>>()
    });
    let demerit = |places: &Vec<At>| {
        let [width, height] = bounds(places).1;
        let level = |side| -> f64 {
            let stones = variant.start().stones(side).iter();
            stones.map(|point| places[point.index()][1] - height / 2.0).sum()
        };
        let from_corner = places.first().map_or(0.0, |&at| distance(at, [0.0, height + 0.5]));
        1e4 * (height - width) + 1e2 * (level(Side::O) - level(Side::X)) + from_corner
    };
    images.min_by(|a, b| demerit(a).total_cmp(&demerit(b))).unwrap_or_default()
}
