//! Finding symmetries by backtracking, in bounded time.

use std::hash::BuildHasher;

use ponghauki_rules::{Point, PointSet, Rules, Side, SideRules, Variant};
use rustc_hash::FxBuildHasher;

use super::Permutation;

/// Some tens of milliseconds of work. Real boards need far less.
const MOST_STEPS: usize = 10_000_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Role {
    Edge,
    Line,
    Guarded,
    Arrow(Side),
    Goal(Side),
    Jump(Side),
    Mill,
}

/// A part of the rules that names points, in up to three sets that it tells apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Feature(Role, [PointSet; 3]);

/// What a symmetry must keep. With `swapped`, each side has the other's rules.
pub(super) fn features(variant: &Variant, swapped: bool) -> Vec<Feature> {
    let Rules {
        lines,
        mills,
        guarded,
        sides,
        // Read below as edges, and as the jumps that each side makes.
        neighbours: _,
        jumps: _,
        // A table holds for any start, and the rest name no point.
        start: _,
        banned_first_moves: _,
        points: _,
        mills_protect: _,
        chains: _,
        must_capture: _,
        blocked: _,
        may_pass: _,
        misere: _,
        max_plies: _,
        repetitions: _,
        derived: _,
    } = variant.rules();
    let none = PointSet::EMPTY;
    let single = |role, set| Feature(role, [set, none, none]);
    let mut all = vec![single(Role::Guarded, *guarded)];
    all.extend(variant.edges().map(|(a, b)| single(Role::Edge, [a, b].into_iter().collect())));
    all.extend(lines.iter().map(|&line| single(Role::Line, line)));
    all.extend(mills.iter().map(|&mill| single(Role::Mill, mill)));
    for side in Side::BOTH {
        let SideRules { arrows, goals, stones: _, jumping: _, flying: _, fewest: _ } = &sides[side];
        let owner = if swapped { !side } else { side };
        all.extend(
            arrows
                .iter()
                .map(|&(from, to)| Feature(Role::Arrow(owner), [from.into(), to.into(), none])),
        );
        all.extend(goals.iter().map(|&goal| single(Role::Goal(owner), goal)));
        let jumps = variant.jumps_of(side).iter().map(|jump| [jump.from, jump.over, jump.to]);
        all.extend(jumps.map(|jump| Feature(Role::Jump(owner), jump.map(PointSet::from))));
    }
    all
}

/// The largest group found that has at most `most` members, the identity first, and whether it
/// holds all symmetries.
///
/// The permutations that hold the first `k` points of some order fixed form a group, which grows
/// as `k` falls. So the search can stop at any `k` and still return a group.
pub(super) fn group(
    points: PointSet,
    features: &[Feature],
    most: usize,
) -> (Vec<Permutation>, bool) {
    let mut search = Search::new(points, features, features, most);
    search.found.push((0..points.len() as u8).collect());
    for fixed in (0..search.order.len()).rev() {
        let (complete, taken) =
            (search.found.len(), search.order[..fixed].iter().copied().collect());
        if search.assign(fixed, taken, search.order[fixed].into()).is_err() {
            search.found.truncate(complete);
            return (search.found, false);
        }
    }
    (search.found, true)
}

/// Whether some permutation maps the features `from` onto `to`, unless that is too hard to find.
pub(super) fn are_isomorphic(points: PointSet, from: &[Feature], to: &[Feature]) -> Option<bool> {
    let mut search = Search::new(points, from, to, 0);
    let finished =
        from.len() != to.len() || search.assign(0, PointSet::EMPTY, PointSet::EMPTY).is_ok();
    (finished || !search.found.is_empty()).then_some(!search.found.is_empty())
}

struct OverLimit;

/// For each two points, a hash of the ways in which features hold both.
fn relations(points: PointSet, features: &[Feature]) -> Vec<[u64; Point::LIMIT]> {
    let mut relations = vec![[0_u64; Point::LIMIT]; points.len()];
    for Feature(role, sets) in features {
        for (first, second) in (0..9).map(|pair| (pair / 3, pair % 3)) {
            let hash = FxBuildHasher.hash_one((1, role, first, second, sets[first].len()));
            for (a, b) in sets[first].iter().flat_map(|a| sets[second].iter().map(move |b| (a, b)))
            {
                let relation = &mut relations[a.index()][b.index()];
                *relation = relation.wrapping_add(hash);
            }
        }
    }
    relations
}

struct Search<'a> {
    features: &'a [Feature],
    /// What the features must be mapped to, in ascending order.
    targets: Vec<Feature>,
    /// Those of the features, and of the targets.
    relations: [Vec<[u64; Point::LIMIT]>; 2],
    /// Each point follows as many related ones as can be, so wrong choices fail early.
    order: Vec<Point>,
    /// For each point, those that are in as many features of each kind.
    look_alikes: Vec<PointSet>,
    images: Vec<Point>,
    found: Vec<Permutation>,
    most: usize,
    steps: usize,
}

impl<'a> Search<'a> {
    fn new(points: PointSet, features: &'a [Feature], targets: &[Feature], most: usize) -> Self {
        let [own, theirs] = [features, targets].map(|features| relations(points, features));
        let alike = |a: usize| {
            points.iter().filter(|b| theirs[b.index()][b.index()] == own[a][a]).collect()
        };
        let related = |a: usize| points.iter().filter(|b| own[a][b.index()] != 0).collect();
        let related: Vec<PointSet> = (0..points.len()).map(related).collect();

        let (mut order, mut left) = (Vec::new(), points);
        while let Some(next) = left.iter().max_by_key(|point| (related[point.index()] - left).len())
        {
            order.push(next);
            left = left - next.into();
        }
        let mut targets = targets.to_vec();
        targets.sort_unstable();
        Self {
            features,
            targets,
            order,
            look_alikes: (0..points.len()).map(alike).collect(),
            relations: [own, theirs],
            images: points.iter().collect(),
            found: Vec::new(),
            most,
            steps: 0,
        }
    }

    /// Tries each image but those `barred` for the point after the first `done`.
    fn assign(&mut self, done: usize, taken: PointSet, barred: PointSet) -> Result<(), OverLimit> {
        let Some(&point) = self.order.get(done) else { return self.accept() };
        let candidates = self.look_alikes[point.index()] - taken - barred;
        self.spend(done + 2 * candidates.len())?;
        for image in candidates {
            let (own, theirs) =
                (&self.relations[0][point.index()], &self.relations[1][image.index()]);
            let fits =
                |other: &Point| own[other.index()] == theirs[self.images[other.index()].index()];
            if self.order[..done].iter().rev().all(fits) {
                self.images[point.index()] = image;
                self.assign(done + 1, taken | image.into(), PointSet::EMPTY)?;
            }
        }
        Ok(())
    }

    fn accept(&mut self) -> Result<(), OverLimit> {
        self.spend(8 * self.features.len())?;
        let image = |set: PointSet| set.iter().map(|point| self.images[point.index()]).collect();
        let is_kept = |&Feature(role, sets): &Feature| {
            self.targets.binary_search(&Feature(role, sets.map(image))).is_ok()
        };
        if self.features.iter().all(is_kept) {
            self.found.push(self.images.iter().map(|image| image.index() as u8).collect());
        }
        if self.found.len() > self.most { Err(OverLimit) } else { Ok(()) }
    }

    fn spend(&mut self, steps: usize) -> Result<(), OverLimit> {
        self.steps += steps;
        // Whoever asks for a larger group waits longer.
        let allowed = MOST_STEPS * self.most.div_ceil(10_000).max(1);
        if self.steps > allowed { Err(OverLimit) } else { Ok(()) }
    }
}
