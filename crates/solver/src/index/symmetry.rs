//! The symmetries of a variant, and their action on sets of points.

mod canonizer;
mod search;

use std::hint::select_unpredictable;
use std::sync::Arc;

use ponghauki_rules::{PointSet, SideRules, Variant};

use crate::bits::byte_tables::ByteTables;
use crate::bits::subsets::{bits_of, low_bits};
pub(crate) use canonizer::Canonizer;

/// Those of eight points that are all alike fit.
pub(crate) const MOST_SYMMETRIES: usize = 100_000;

/// Where each point goes, by index.
pub(crate) type Permutation = Vec<u8>;

/// A group of permutations of the points that keep the edges, lines, mills and guarded points, and each
/// side's arrows, jumps and goals. The identity is number 0.
///
/// ```
/// use ponghauki_rules::Variant;
/// use ponghauki_solver::Symmetries;
///
/// let diagonal = Variant::built_in("diagonal").unwrap();
/// assert_eq!(Symmetries::of(&diagonal).order(), 2);
/// ```
#[doc(alias = "automorphisms")]
#[derive(Clone, Debug)]
pub struct Symmetries {
    permutations: Vec<Permutation>,
    tables: Arc<Vec<ByteTables>>,
}

impl Symmetries {
    /// The most symmetries that are ever used. More would cost more time than they save.
    pub const LIMIT: usize = 384;

    /// All symmetries of `variant`; or, if they exceed [`Symmetries::LIMIT`] or are very hard to
    /// find, a subgroup that holds some points fixed. The start and its bans play no part.
    pub fn of(variant: &Variant) -> Self {
        Self::at_most(variant, Self::LIMIT)
    }

    /// All symmetries of `variant`, for counting positions up to symmetry.
    ///
    /// # Errors
    /// If there are over 100,000, or they are very hard to find.
    pub fn all(variant: &Variant) -> Result<Self, crate::SolveError> {
        let most = MOST_SYMMETRIES;
        match search::group(variant.points(), &search::features(variant, false), most) {
            (group, true) => Ok(Self::new(group)),
            _ => Err(crate::SolveError::TooSymmetric { most }),
        }
    }

    pub(crate) fn at_most(variant: &Variant, most: usize) -> Self {
        if most <= 1 {
            return Self::new(vec![(0..variant.points().len() as u8).collect()]);
        }
        Self::new(
            search::group(
                variant.points(),
                &search::features(variant, false),
                most.min(Self::LIMIT),
            )
            .0,
        )
    }

    fn new(permutations: Vec<Permutation>) -> Self {
        let table = |images: &Permutation| {
            ByteTables::new(&images.iter().map(|image| 1 << image).collect::<Vec<_>>(), |a, b| {
                a | b
            })
        };
        Self { tables: Arc::new(permutations.iter().map(table).collect()), permutations }
    }

    /// `None` unless the list begins with the identity and holds the inverse of each member.
    pub(crate) fn from_group(permutations: Vec<Permutation>) -> Option<Self> {
        let identity =
            permutations.first().filter(|first| first.iter().copied().eq(0..first.len() as u8))?;
        let undoes = |a: &Permutation, b: &Permutation| {
            a.iter().map(|&image| b.get(image as usize)).eq(identity.iter().map(Some))
        };
        let is_group = permutations.iter().all(|a| permutations.iter().any(|b| undoes(a, b)));
        is_group.then(|| Self::new(permutations))
    }

    /// How many there are, the identity included.
    pub fn order(&self) -> usize {
        self.permutations.len()
    }

    /// The image of `set` under each symmetry in turn, the identity first.
    pub fn images(&self, set: PointSet) -> impl Iterator<Item = PointSet> + '_ {
        (0..self.order()).map(move |symmetry| PointSet::from_bits(self.apply(symmetry, set.bits())))
    }

    pub(crate) fn points(&self) -> usize {
        self.permutations[0].len()
    }

    pub(crate) fn permutations(&self) -> &[Permutation] {
        &self.permutations
    }

    #[inline(always)]
    pub(crate) fn apply(&self, symmetry: usize, set: u64) -> u64 {
        self.tables[symmetry].combine(set, |a, b| a | b)
    }

    pub(crate) fn apply_all(&self, symmetry: usize, sets: &[u64], images: &mut Vec<u64>) {
        images.clear();
        self.tables[symmetry].combine_all(sets, images, |a, b| a | b);
    }

    /// The smallest image of `set`, and a symmetry that gives it.
    #[inline]
    pub(crate) fn canonical(&self, set: u64) -> (u64, usize) {
        let images = (1..self.order()).map(|symmetry| (self.apply(symmetry, set), symmetry));
        images.fold((set, 0), |best, next| select_unpredictable(next.0 < best.0, next, best))
    }

    /// For each size, how many sets of that size differ up to symmetry, by Burnside's lemma.
    pub(crate) fn orbit_counts(&self) -> Vec<u64> {
        let mut fixed_in_all = [0_u128; 65];
        for permutation in &self.permutations {
            // A set that the permutation fixes is a union of its cycles.
            let mut fixed = [0_u64; 65];
            fixed[0] = 1;
            for length in cycles(permutation).map(|cycle| cycle.count_ones() as usize) {
                (length..=permutation.len())
                    .rev()
                    .for_each(|size| fixed[size] += fixed[size - length]);
            }
            fixed_in_all.iter_mut().zip(fixed).for_each(|(sum, count)| *sum += u128::from(count));
        }
        fixed_in_all[..=self.points()]
            .iter()
            .map(|sum| (sum / self.order() as u128) as u64)
            .collect()
    }
}

/// The sets of points that `permutation` moves round.
pub(crate) fn cycles(permutation: &[u8]) -> impl Iterator<Item = u64> {
    let mut unvisited = low_bits(permutation.len());
    std::iter::from_fn(move || {
        let (mut point, before) = (bits_of(unvisited).next()?, unvisited);
        while unvisited >> point & 1 == 1 {
            unvisited ^= 1 << point;
            point = permutation[point].into();
        }
        Some(before ^ unvisited)
    })
}

/// All symmetries of `variant`, and whether the colours can be swapped, perhaps along with the
/// board. `None` if there are over `most`, or they are very hard to find.
pub(crate) fn whole_group(variant: &Variant, most: usize) -> Option<(Vec<Permutation>, bool)> {
    let [features, swapped] = [false, true].map(|swapped| search::features(variant, swapped));
    let (group, is_whole) = search::group(variant.points(), &features, most);
    // Arrows and goals are among the features.
    let [x, o] = variant.rules().sides.each_ref().map(|side| {
        let SideRules { stones, jumping, flying, fewest, arrows: _, goals: _ } = side;
        (stones, jumping, flying, fewest)
    });
    let swaps = variant.sides_are_alike()
        || x == o && search::are_isomorphic(variant.points(), &features, &swapped)?;
    is_whole.then_some((group, swaps))
}
