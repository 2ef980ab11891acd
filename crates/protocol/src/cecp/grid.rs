//! Finding the squares on which a variant's points are drawn.

use ponghauki_rules::Variant;

/// How far from the middle of its square a point may lie, in squares: for a board that was drawn
/// on a grid, and for one that a grid only resembles, such as a star.
const TOLERANCES: [f64; 2] = [0.02, 0.2];

/// The file and the rank of each point, on at most `most` squares each way; or the axis on which
/// they fit no grid.
pub(super) fn fit(variant: &Variant, most: [usize; 2]) -> Result<[Vec<usize>; 2], usize> {
    let along = [0, 1].map(|axis| {
        variant.points().iter().map(|point| variant.coordinates(point)[axis]).collect::<Vec<_>>()
    });
    let named = variant.to_draft().points.iter().all(|point| point.at.is_none());
    let grids = |axis: usize, tolerance| grids(&along[axis], named, most[axis], tolerance);
    let [files, ranks] = [0, 1].map(|axis| grids(axis, TOLERANCES[0]).into_iter().next());
    if let Some((files, ranks)) = files.zip(ranks) {
        return Ok([files.places, ranks.places]);
    }
    // Of the rough grids, the pair whose squares are nearest to square keeps the board's shape.
    let [files, ranks] = [0, 1].map(|axis| grids(axis, TOLERANCES[1]));
    let pairs = files.iter().flat_map(|files| ranks.iter().map(move |ranks| [files, ranks]));
    let stretch = |[files, ranks]: &[&Grid; 2]| (files.step / ranks.step).ln().abs();
    let best = pairs.min_by(|a, b| stretch(a).total_cmp(&stretch(b)));
    best.map(|pair| pair.map(|grid| grid.places.clone())).ok_or(usize::from(!files.is_empty()))
}

/// Evenly spaced squares along one axis, and which of them each point is on.
struct Grid {
    step: f64,
    places: Vec<usize>,
}

/// The grids that hold all of `along`: that of the points' names, then the others from the coarsest.
fn grids(along: &[f64], named: bool, most: usize, tolerance: f64) -> Vec<Grid> {
    let on_grid = |(origin, step): (f64, f64)| {
        let place = |at: &f64| {
            let exact = (at - origin) / step;
            let fits = (0.0..most as f64).contains(&exact.round());
            (fits && (exact - exact.round()).abs() < tolerance).then(|| exact.round() as usize)
        };
        Some(Grid { step, places: along.iter().map(place).collect::<Option<_>>()? })
    };
    let least = along.iter().copied().fold(f64::INFINITY, f64::min);
    let extent = along.iter().fold(0.0, |extent: f64, at| extent.max(at - least));
    let scaled =
        (1..most).map(|steps| (least, if extent > 0.0 { extent / steps as f64 } else { 1.0 }));
    named.then_some((0.0, 1.0)).into_iter().chain(scaled).filter_map(on_grid).collect()
}
