//! Telling which edited rules are the same game.

use ponghauki_rules::{Point, PointSet, Side, Variant};
use ponghauki_solver::Symmetries;

use crate::fingerprint::fingerprint;

/// The differences between rule sets that a question cannot see.
pub(crate) struct Likeness {
    /// For each symmetry but the identity, where each point goes.
    permutations: Vec<Vec<usize>>,
    swaps_colours: bool,
}

impl Likeness {
    /// For a question that tells apart no points but the `named` ones, nor the sides if it
    /// `swaps_colours`.
    pub fn new(base: &Variant, named: PointSet, swaps_colours: bool) -> Self {
        let symmetries = Symmetries::of(base);
        let mut permutations = vec![Vec::new(); symmetries.order()];
        for point in base.points() {
            for (permutation, image) in permutations.iter_mut().zip(symmetries.images(point.into()))
            {
                permutation.extend(image.iter().map(Point::index));
            }
        }
        permutations.retain(|to| named.iter().all(|point| to[point.index()] == point.index()));
        Self { permutations: permutations.split_off(1), swaps_colours }
    }

    /// The same for rules that are alike. Listing the points in another order turns every rule at
    /// once, so no rule is named here.
    pub fn key(&self, rules: &Variant) -> u128 {
        let hash = |rules: &Variant| fingerprint(|hasher| rules.hash_rules(hasher));
        let mut draft = rules.to_draft();
        let own = if self.swaps_colours && draft.start_turn == Side::O && rules.sides_are_alike() {
            draft.start.swap(0, 1);
            draft.hand.swap(0, 1);
            draft.start_turn = Side::X;
            hash(&draft.build().unwrap_or_else(|_| rules.clone()))
        } else {
            hash(rules)
        };
        let points = draft.points.clone();
        let image = |permutation: &Vec<usize>| {
            points
                .iter()
                .zip(permutation)
                .for_each(|(point, &to)| draft.points[to].clone_from(point));
            draft.build().ok().map(|it| hash(&it))
        };
        self.permutations.iter().filter_map(image).fold(own, u128::min)
    }
}
