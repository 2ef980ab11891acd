//! Many edits of one set of rules, each game listed once.

mod kinds;
mod likeness;

use std::fmt;

use ponghauki_rules::{Edit, Variant};
use ponghauki_solver::SolveOptions;
use rustc_hash::FxHashMap;

use crate::batch::answer_each;
use crate::error::LabError;
pub use kinds::EditKind;
use kinds::{choose, count_starts};
pub(crate) use likeness::Likeness;

const MOST_COMBINATIONS: u128 = 2_000_000;
/// Its edits and their names, its key, and its place in the lists.
const BYTES_PER_COMBINATION: u128 = 500;

/// Which edits to try. Those that give the same game, up to symmetry, are tried once.
///
/// ```
/// use ponghauki_lab::{Check, CheckOptions, EditKind, Property, Statement, Sweep};
/// use ponghauki_rules::Variant;
///
/// let (statement, sweep) = (Statement::Named(Property::AllDrawn), Sweep::new([EditKind::Edge], 1));
/// let checks = Check::sweep(&statement, &Variant::classic(), &sweep, &CheckOptions::default())?;
/// let (edits, check) = &checks[0];
/// assert_eq!((edits.to_string(), check.holds()), ("--join a3-c3".into(), true));
/// # Ok::<(), ponghauki_lab::LabError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    kinds: Vec<EditKind>,
    depth: usize,
}

/// Edits that a sweep makes together. They display as their flags.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EditSet {
    /// The edits.
    pub edits: Vec<Edit>,
    /// The other sets of as many edits that give the same game, up to symmetry.
    pub alike: Vec<Self>,
}

impl EditSet {
    /// The rules after the edits, which are added to the name.
    ///
    /// # Panics
    /// If `base` is not what was swept, and the edits do not fit it.
    pub fn apply(&self, base: &Variant) -> Variant {
        let edited = Edit::apply_all(&self.edits, base).expect("the sweep has made these edits");
        edited.with_name(&format!("{} {self}", base.name()))
    }
}

impl fmt::Display for EditSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.edits.iter().map(Edit::to_string).collect::<Vec<_>>().join(" "))
    }
}

impl Sweep {
    /// The most edits that are made together.
    pub const DEEPEST: usize = 3;

    /// Up to `depth` edits of these kinds together, and [`Sweep::DEEPEST`] at most.
    pub fn new(kinds: impl IntoIterator<Item = EditKind>, depth: usize) -> Self {
        let mut kinds = Vec::from_iter(kinds);
        kinds.sort_unstable();
        kinds.dedup();
        Self { kinds, depth: depth.clamp(1, Self::DEEPEST) }
    }

    /// The different games, those of fewer edits first.
    pub(crate) fn edit_sets(
        &self,
        base: &Variant,
        likeness: &Likeness,
        options: &SolveOptions,
    ) -> Result<Vec<EditSet>, LabError> {
        let listed = self.single_edits(base, options)?;
        let mut in_order = listed.clone();
        Edit::sort(&mut in_order);
        let numbers: FxHashMap<&Edit, usize> = listed.iter().zip(0..).collect();
        let search = Combinations { in_order: &in_order, likeness, depth: self.depth };
        let from_first = |(): &mut (), &first: &usize, options: &SolveOptions| {
            let mut found = Vec::new();
            search.add(base, first, &mut Vec::new(), &mut |edits, key| {
                let mut edits: Vec<usize> = edits.iter().map(|edit| numbers[edit]).collect();
                edits.sort_unstable();
                found.push((edits.len(), edits, key));
                Ok(options.spend(base.points().len() as u64)?)
            })?;
            Ok::<_, LabError>(found)
        };
        let firsts = Vec::from_iter(0..in_order.len());
        let mut found = answer_each(&firsts, |_| true, options, || (), from_first)?.concat();
        found.sort_unstable();

        let (mut sets, mut places) = (Vec::<EditSet>::new(), FxHashMap::default());
        let unedited = likeness.key(base);
        for (count, edits, key) in found {
            let edits: Vec<_> = edits.into_iter().map(|number| listed[number].clone()).collect();
            if key == unedited && !matches!(edits[..], [Edit::Start(_)]) {
                continue;
            }
            let (set, place) =
                (EditSet { edits, alike: Vec::new() }, *places.entry(key).or_insert(sets.len()));
            match sets.get_mut(place) {
                Some(first) => first.alike.extend((first.edits.len() == count).then_some(set)),
                None => sets.push(set),
            }
        }
        Ok(sets)
    }

    /// Refuses a sweep that is too large before it lists any start.
    fn single_edits(&self, base: &Variant, options: &SolveOptions) -> Result<Vec<Edit>, LabError> {
        let others = self.kinds.iter().filter(|&&kind| kind != EditKind::Start);
        let mut edits: Vec<_> = others.flat_map(|kind| kind.edits(base)).collect();
        let has_starts = self.kinds.contains(&EditKind::Start);
        let starts = if has_starts { count_starts(base) } else { 0 };
        let of_size = |size| {
            let with_start = starts.saturating_mul(choose(edits.len(), size - 1));
            with_start.saturating_add(choose(edits.len(), size))
        };
        let combinations = (1..=self.depth).map(of_size).fold(0, u128::saturating_add);
        if combinations > MOST_COMBINATIONS {
            return Err(LabError::TooManyEdits { combinations, most: MOST_COMBINATIONS });
        }
        options.afford(combinations, combinations * BYTES_PER_COMBINATION)?;
        edits.extend(has_starts.then(|| EditKind::Start.edits(base)).into_iter().flatten());
        Ok(edits)
    }
}

struct Combinations<'a> {
    /// The single edits, in the order in which they apply.
    in_order: &'a [Edit],
    likeness: &'a Likeness,
    depth: usize,
}

impl<'a> Combinations<'a> {
    /// Adds the edit at `place` to those `made` in `rules`, and then each later one. `found` gets
    /// each combination and its key.
    fn add(
        &self,
        rules: &Variant,
        place: usize,
        made: &mut Vec<&'a Edit>,
        found: &mut impl FnMut(&[&Edit], u128) -> Result<(), LabError>,
    ) -> Result<(), LabError> {
        let (edit, is_start) = (&self.in_order[place], |it: &Edit| matches!(it, Edit::Start(_)));
        if made.iter().any(|it| it.contradicts(edit) || is_start(it) && is_start(edit)) {
            return Ok(());
        }
        // Some edits leave no valid rules, such as a start that a banned move does not fit.
        let Some(edited) = edit.apply(rules).ok().filter(|it| is_start(edit) || it != rules) else {
            return Ok(());
        };
        made.push(edit);
        if !made.iter().any(|it| is_start(it)) || edited.decision(edited.start()).is_none() {
            found(made, self.likeness.key(&edited))?;
        }
        if made.len() < self.depth {
            (place + 1..self.in_order.len())
                .try_for_each(|next| self.add(&edited, next, made, found))?;
        }
        made.pop();
        Ok(())
    }
}
