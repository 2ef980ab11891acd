//! Many edits of one set of rules, each kind listed once.

use std::collections::hash_map::Entry;
use std::fmt;

use ponghauki_rules::{Edit, Point, PointSet, Side, Switch, Variant};
use ponghauki_solver::{SolveOptions, Symmetries};
use rustc_hash::FxHashMap;

use crate::LabError;
use crate::scan::subsets;

/// Before those that are alike are merged.
const MOST_CANDIDATES: usize = 200_000;

/// Which edits to try. Those that a symmetry turns into each other are tried once.
///
/// ```
/// use ponghauki_lab::{Check, CheckOptions, Property, Statement, Sweep};
/// use ponghauki_rules::Variant;
///
/// let (statement, sweep) = (Statement::Named(Property::AllDrawn), Sweep::default().edges(true));
/// let checks = Check::sweep(&statement, &Variant::classic(), sweep, &CheckOptions::default())?;
/// let (trial, check) = &checks[0];
/// assert_eq!((trial.to_string(), check.holds()), ("--join a3-c3".into(), true));
/// # Ok::<(), ponghauki_lab::LabError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sweep {
    edges: bool,
    starts: bool,
    switches: bool,
    pairs: bool,
    keeps_alike: bool,
}

/// One set of rules of a sweep. It displays as its edits.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// One edit or two.
    pub edits: Vec<Edit>,
    /// The other edits that give the same game, up to symmetry.
    pub alike: Vec<Vec<Edit>>,
    /// The rules after the edits, which are added to its name.
    pub variant: Variant,
}

impl Trial {
    pub(crate) fn flags(edits: &[Edit]) -> String {
        edits.iter().map(Edit::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Self::flags(&self.edits))
    }
}

impl Sweep {
    /// The most sets of rules that a sweep tries.
    pub const MOST_TRIALS: usize = 5000;

    /// Each edge added or cut.
    #[must_use]
    pub fn edges(self, edges: bool) -> Self {
        Self { edges, ..self }
    }

    /// Each way to set up the stones of the start, with either side to move and the game not over.
    #[must_use]
    pub fn starts(self, starts: bool) -> Self {
        Self { starts, ..self }
    }

    /// Each of [`Edit::each_switch`].
    #[must_use]
    pub fn switches(self, switches: bool) -> Self {
        Self { switches, ..self }
    }

    /// Also every two of those edits together.
    #[must_use]
    pub fn pairs(self, pairs: bool) -> Self {
        Self { pairs, ..self }
    }

    /// Tries edits that are alike one by one.
    #[must_use]
    pub fn keep_alike(self, keeps_alike: bool) -> Self {
        Self { keeps_alike, ..self }
    }

    /// Asks `question` of each set of rules. It must not tell apart any points but the `named`
    /// ones, nor the sides if they `may_swap`.
    pub(crate) fn run<T>(
        self,
        base: &Variant,
        named: PointSet,
        may_swap: bool,
        options: &SolveOptions,
        mut question: impl FnMut(&Variant, &SolveOptions) -> Result<T, LabError>,
    ) -> Result<Vec<(Trial, T)>, LabError> {
        let trials = self.trials(base, named, may_swap, options)?;
        let (count, mut answers) = (trials.len() as u64, Vec::new());
        for trial in trials {
            options.report(answers.len() as u64, count);
            let answer = question(&trial.variant, &options.progress(&|_| ()))?;
            answers.push((trial, answer));
        }
        Ok(answers)
    }

    fn trials(
        self,
        base: &Variant,
        named: PointSet,
        may_swap: bool,
        options: &SolveOptions,
    ) -> Result<Vec<Trial>, LabError> {
        let (symmetries, mut trials) = (Symmetries::of(base), Vec::<Trial>::new());
        let mut places = FxHashMap::default();
        for edits in self.candidates(base)? {
            // Some edits leave no valid rules, such as a start that a banned move does not fit.
            let Ok(variant) = Edit::apply_all(&edits, base) else { continue };
            let is_start = edits.iter().any(|edit| matches!(edit, Edit::Start(_)));
            if is_start && variant.decision(variant.start()).is_some() {
                continue;
            }
            options.spend((symmetries.order() * variant.points().len()) as u64)?;
            match places.entry(canonical_form(&variant, &symmetries, named, may_swap)) {
                Entry::Occupied(place) if !self.keeps_alike => {
                    let first: &mut Trial = &mut trials[*place.get()];
                    first.alike.extend((first.edits.len() == edits.len()).then_some(edits));
                }
                _ if trials.len() == Self::MOST_TRIALS => return Err(LabError::TooManyTrials),
                place => {
                    place.or_insert(trials.len());
                    let name = format!("{} {}", base.name(), Trial::flags(&edits));
                    trials.push(Trial {
                        edits,
                        alike: Vec::new(),
                        variant: variant.with_name(&name),
                    });
                }
            }
        }
        Ok(trials)
    }

    /// The single edits first.
    fn candidates(self, base: &Variant) -> Result<Vec<Vec<Edit>>, LabError> {
        let mut others = if self.edges { Edit::each_edge(base) } else { Vec::new() };
        others.extend(self.switches.then(|| Edit::each_switch(base)).into_iter().flatten());
        let starts: Vec<_> =
            each_start(base).take(if self.starts { MOST_CANDIDATES } else { 0 }).collect();
        let all = || others.iter().chain(&starts);
        let pairs = others.iter().enumerate().filter(|_| self.pairs).flat_map(|(place, first)| {
            let fits = move |second: &&Edit| (first, *second) != (&Edit::Jump, &Edit::Capture);
            all().skip(place + 1).filter(fits).map(|second| vec![first.clone(), second.clone()])
        });
        let candidates: Vec<_> =
            all().map(|edit| vec![edit.clone()]).chain(pairs).take(MOST_CANDIDATES).collect();
        if candidates.len() < MOST_CANDIDATES {
            Ok(candidates)
        } else {
            Err(LabError::TooManyTrials)
        }
    }
}

fn each_start(base: &Variant) -> impl Iterator<Item = Edit> {
    let [x, o] = Side::BOTH.map(|side| base.start().stones(side).len());
    [base.start().turn(), !base.start().turn()].into_iter().flat_map(move |turn| {
        let stones = subsets(base.points(), x)
            .flat_map(move |x| subsets(base.points() - x, o).map(move |o| [x, o]));
        let starts = stones.filter_map(move |stones| base.position(stones, turn).ok());
        starts.map(|start| Edit::Start(base.position_text(start).to_string()))
    })
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Part {
    Edge,
    Arrow(Side),
    Jump,
    Start,
    Ban,
    Named(Point),
}

/// All that a sweep's edits can change, the same for rules that one of `symmetries` maps to each other.
fn canonical_form(
    rules: &Variant,
    symmetries: &Symmetries,
    named: PointSet,
    may_swap: bool,
) -> impl Eq + std::hash::Hash + use<> {
    let (start, set) = (rules.start(), |point: Option<Point>| PointSet::from_iter(point));
    let mut parts = vec![(Part::Start, start.mover(), start.waiter())];
    parts.extend(
        rules.edges().map(|(a, b)| (Part::Edge, PointSet::from_iter([a, b]), PointSet::EMPTY)),
    );
    for side in Side::BOTH {
        parts.extend(rules.arrows(side).map(|(a, b)| (Part::Arrow(side), a.into(), b.into())));
    }
    parts.extend(
        rules
            .jumps()
            .iter()
            .map(|&[a, over, b]| (Part::Jump, PointSet::from_iter([a, b]), over.into())),
    );
    parts.extend(
        rules
            .banned_first_moves()
            .iter()
            .map(|ban| (Part::Ban, set(ban.from()), set(ban.target()))),
    );
    parts.extend(named.iter().map(|point| (Part::Named(point), point.into(), PointSet::EMPTY)));

    let mut images = vec![Vec::with_capacity(parts.len()); symmetries.order()];
    for (part, a, b) in parts {
        let mapped = symmetries.images(a).zip(symmetries.images(b));
        images.iter_mut().zip(mapped).for_each(|(image, (a, b))| image.push((part, a, b)));
    }
    images.iter_mut().for_each(|image| image.sort_unstable());
    let sides = [start.turn(), !start.turn()]
        .map(|side| Vec::from_iter(Switch::ALL.iter().map(|switch| switch.value(rules, side))));
    let turn = (!may_swap || !rules.sides_are_alike()).then_some(start.turn());
    (images.into_iter().min(), sides, turn, start.plies())
}
