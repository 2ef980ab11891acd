//! Keeping the boards or rule sets that meet a condition, and ranking them.

use std::cell::RefCell;

use ponghauki_formats::{Fault, suggestion};
use ponghauki_rules::excerpt;
use ponghauki_solver::SolveOptions;

use crate::batch::answer_each;
use crate::error::LabError;
use crate::expression::{Expression, ExpressionError, Input, Name};
use crate::measure::{Measure, OF_BOARDS, OF_RULE_SETS};

/// Which results to keep, and in what order. To begin with, all in the order given.
///
/// ```
/// use ponghauki_lab::{Board, Finding, Selection, Survey};
///
/// let findings = Survey::new(2..=2, None).solve(Board::all_connected(5).unwrap(), &Default::default())?;
/// let selection = Selection::of_boards().matching("draw == total")?.sorted_by("edges:asc", false)?;
/// assert_eq!(Finding::select(findings, &selection)?.listed[0].board.edges().count(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Selection {
    names: &'static [Name<Measure>],
    condition: Option<String>,
    read: Vec<Measure>,
    /// Each with whether the lowest comes first.
    order: Vec<(Measure, bool)>,
    top: usize,
}

/// What a [`Selection`] has kept.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Selected<T> {
    /// How many there were to choose from.
    pub tried: usize,
    /// How many meet the condition.
    pub matching: usize,
    /// The first of those.
    pub listed: Vec<T>,
}

impl Selection {
    /// For the findings of a survey.
    pub fn of_boards() -> Self {
        Self {
            names: OF_BOARDS,
            condition: None,
            read: Vec::new(),
            order: Vec::new(),
            top: usize::MAX,
        }
    }

    /// For the edits of a sweep.
    pub fn of_rule_sets() -> Self {
        Self { names: OF_RULE_SETS, ..Self::of_boards() }
    }

    /// Keeps those of which `condition` is true. It is written as a
    /// [`Statement::That`](crate::Statement::That), with the names of [`Measure`].
    ///
    /// # Errors
    /// If the condition has a mistake.
    pub fn matching(mut self, condition: &str) -> Result<Self, ExpressionError> {
        self.read
            .extend(Expression::new(condition, self.names, None)?.inputs().filter_map(measure));
        Ok(Self { condition: Some(condition.to_owned()), ..self })
    }

    /// Orders those that are level so far by `key`: the highest first for `edges` or `edges:desc`,
    /// and the lowest for `edges:asc`; or the other way round if `is_reversed`.
    ///
    /// # Errors
    /// If there is no such figure or direction.
    pub fn sorted_by(mut self, key: &str, is_reversed: bool) -> Result<Self, Fault> {
        let key = key.to_lowercase().replace('-', "_");
        let (name, direction) = key.split_once(':').unwrap_or((&key, "desc"));
        let Some(known) = self.names.iter().find(|known| known.text == name.trim()) else {
            let cure = suggestion(name, self.names.iter().map(|known| known.text));
            return Err(Fault::new(format!("there is no key {}; {cure}", excerpt(name))));
        };
        if !matches!(direction.trim(), "asc" | "desc") {
            let cure = format!("write {name}:asc for the lowest first, or {name}:desc");
            return Err(Fault::new(cure));
        }
        self.read.push(known.key);
        self.order.push((known.key, (direction.trim() == "asc") != is_reversed));
        Ok(self)
    }

    /// Lists only the first `count`.
    #[must_use]
    pub fn top(self, count: usize) -> Self {
        Self { top: count, ..self }
    }

    /// Whether it needs this figure.
    pub fn reads(&self, measure: Measure) -> bool {
        self.read.contains(&measure)
    }

    /// Asks for a `figure` only where the answer could depend on it. Each item has a new `C` to keep
    /// its work in.
    pub(crate) fn apply<T: Sync, C: Default>(
        &self,
        items: Vec<T>,
        are_small: bool,
        options: &SolveOptions,
        figure: impl Fn(&T, &mut C, Measure, &SolveOptions) -> Result<u64, LabError> + Sync,
    ) -> Result<Selected<T>, LabError> {
        let compile = || {
            let condition = self.condition.as_ref().map(|it| Expression::new(it, self.names, None));
            condition.transpose().expect("it has been compiled before")
        };
        let rank = |condition: &mut Option<Expression<_>>, item: &T, options: &SolveOptions| {
            let (work, failure) = (RefCell::new(C::default()), RefCell::new(None));
            let figure = |measure| {
                let figure = figure(item, &mut work.borrow_mut(), measure, options);
                figure.map_err(|why| _ = failure.borrow_mut().get_or_insert(why)).unwrap_or(0)
                    as i64
            };
            let range_of = |input| measure(input).map(figure).map_or(0..=0, |it| it..=it);
            let is_kept = condition.as_mut().map_or(Ok(true), |it| it.is_true(range_of));
            let key = |&(measure, is_lowest_first)| {
                figure(measure) * if is_lowest_first { 1 } else { -1 }
            };
            let rank =
                is_kept.map(|is_kept| is_kept.then(|| Vec::from_iter(self.order.iter().map(key))));
            failure.take().map_or(rank.map_err(LabError::from), Err)
        };
        let (tried, ranks) =
            (items.len(), answer_each(&items, |_| are_small, options, compile, rank)?);
        let mut kept: Vec<_> = ranks.into_iter().zip(items).filter(|it| it.0.is_some()).collect();
        kept.sort_by(|a, b| a.0.cmp(&b.0));
        let matching = kept.len();
        Ok(Selected {
            tried,
            matching,
            listed: kept.into_iter().take(self.top).map(|it| it.1).collect(),
        })
    }
}

fn measure(input: Input<Measure>) -> Option<Measure> {
    if let Input::Name(measure) = input { Some(measure) } else { None }
}
