//! The value of every position, computed before play.

mod distinct;
mod layered;

mod reached;
mod resident;
mod verify;

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use ponghauki_rules::{Move, Position, Side, Variant};

use crate::generate::plan::Plan;
use crate::index::layers::{Layer, Layers};
use crate::store::fingerprint::{covers, fingerprint};
use crate::{Counts, SolveError, SolveOptions, TableError, Value};
pub(crate) use layered::Layered;
pub(crate) use resident::Resident;

use reached::Reached;

/// The value and distance of every position of a variant. Cloning is cheap.
///
/// A look-up can fail only for a position of other rules, in a table file that is damaged, or in a
/// very large game for a position that play cannot reach.
#[doc(alias = "tablebase")]
#[derive(Clone)]
pub struct Table {
    variant: Variant,
    values: Values,
}

#[derive(Clone)]
enum Values {
    Layered(Arc<Layered>),
    /// For a game whose arrangements are too many, but of which play reaches few.
    Reached(Arc<Reached>),
}

/// The arrangements with one side to move and the same numbers of stones, without symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Material {
    /// The side to move.
    pub turn: Side,
    /// The stones on the board, x's first.
    pub placed: [usize; 2],
    /// The stones in hand.
    pub hands: [usize; 2],
    /// Their values.
    pub counts: Counts,
}

impl Table {
    /// Solves `variant` with the default options.
    ///
    /// # Errors
    /// As [`Table::solve_with`].
    pub fn solve(variant: &Variant) -> Result<Self, SolveError> {
        Self::solve_with(variant, &SolveOptions::default())
    }

    /// Solves `variant` in memory. If all arrangements would not fit, it tries for a moment to
    /// solve just the positions that play reaches. [`StagedSolve`](crate::StagedSolve) works through the disk.
    ///
    /// # Errors
    /// If neither fits the memory budget, the options' budget stops it, or a win takes some 32,000 plies.
    pub fn solve_with(variant: &Variant, options: &SolveOptions) -> Result<Self, SolveError> {
        let layers = Layers::stored(variant);
        let plan = Plan::whole(variant, &layers, options);
        let values = match options.afford(layers.positions(), plan.bytes_in_memory(variant)) {
            Ok(()) => Values::Layered(Arc::new(Layered::solve(variant, layers, &plan, options)?)),
            Err(too_large) => {
                Values::Reached(Arc::new(Reached::solve(variant, options)?.ok_or(too_large)?))
            }
        };
        Ok(Self { variant: variant.clone(), values })
    }

    /// Opens a table file of the same board, stones and way to win. The start, the banned first
    /// moves, the draw rules and all names may differ.
    ///
    /// Only the header of a large file is read now, and each look-up checks what it reads.
    ///
    /// # Errors
    /// If the file is unreadable, no table, cut short, damaged or for other rules.
    pub fn open(path: &Path, variant: &Variant) -> Result<Self, TableError> {
        Ok(Self::of(variant, Layered::open(path, variant)?))
    }

    pub(crate) fn of(variant: &Variant, layered: Layered) -> Self {
        Self { variant: variant.clone(), values: Values::Layered(Arc::new(layered)) }
    }

    fn layered(&self) -> Result<&Layered, TableError> {
        match &self.values {
            Values::Layered(layered) => Ok(layered),
            Values::Reached(_) => Err(TableError::OnlyReached),
        }
    }

    /// Writes the table in today's file format. `out` should be buffered. The table of an older
    /// file is solved again first.
    ///
    /// # Errors
    /// If writing fails, the work is stopped, or the table holds only what play reaches.
    pub fn write_to(&self, out: &mut dyn Write, options: &SolveOptions) -> io::Result<()> {
        match self.layered().map_err(io::Error::other)? {
            layered if !layered.is_released => layered.write_to(&self.variant, out, options),
            _ => Self::solve_with(&self.variant, options)
                .map_err(io::Error::other)?
                .write_to(out, options),
        }
    }

    /// Checks every page of the table's file, and then that each of about `samples` positions,
    /// drawn from all materials, follows from its children by the rules. Returns their number.
    ///
    /// # Errors
    /// If the file is damaged, a value is wrong, or the work is stopped.
    pub fn verify(&self, samples: u64, options: &SolveOptions) -> Result<u64, SolveError> {
        verify::verify(&self.variant, self.layered()?, samples, options)
    }

    /// About the most bytes that solving all arrangements of `variant` in memory takes, while its
    /// wins stay short enough for one-byte cells. The answer comes at once for any board.
    pub fn memory_needed(variant: &Variant) -> u128 {
        Plan::whole(variant, &Layers::stored(variant), &SolveOptions::default())
            .bytes_in_memory(variant)
    }

    /// The rules that it was solved or opened for.
    #[inline]
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Checks that its values hold for `variant`, whose start, banned first moves, draw rules and
    /// names may differ.
    ///
    /// # Errors
    /// If they do not.
    pub fn check_rules(&self, variant: &Variant) -> Result<(), TableError> {
        covers(&self.variant, variant).then_some(()).ok_or(TableError::OtherRules)
    }

    /// The table of `variant`, if a solve would give the same values.
    pub(crate) fn with_variant(&self, variant: &Variant) -> Option<Self> {
        let opening = |rules: &Variant| (rules.start(), rules.banned_first_moves().to_vec());
        let reaches_alike =
            self.has_all_arrangements() || opening(variant) == opening(&self.variant);
        (reaches_alike && fingerprint(variant) == fingerprint(&self.variant))
            .then(|| Self { variant: variant.clone(), values: self.values.clone() })
    }

    /// Whether it knows every arrangement of the stones, and not just those that play reaches.
    pub fn has_all_arrangements(&self) -> bool {
        self.layered().is_ok()
    }

    /// The values of all arrangements with every stone on the board and either side to move. It
    /// counts none unless it [has all arrangements](Table::has_all_arrangements).
    pub fn counts(&self) -> Counts {
        self.layered().map(|layered| layered.counts).unwrap_or_default()
    }

    /// The materials that play can come to, as far as the numbers of stones tell, in the order of
    /// play. `None` if the table holds only what play reaches, or is from a file of version 1 or 2.
    pub fn materials(&self) -> Option<Vec<Material>> {
        let layered = self.layered().ok().filter(|layered| !layered.is_released)?;
        let material = |layer: Layer| {
            let counts = layered.layer(&self.variant, layered.layers.number(layer)?).ok()?.counts;
            let sides = Side::BOTH.map(|side| layer.side(side));
            Some(Material {
                turn: layer.turn,
                placed: sides.map(|it| it.placed),
                hands: sides.map(|it| it.hand),
                counts,
            })
        };
        Layer::reached(&self.variant)
            .into_iter()
            .filter(|it| it.beaten(&self.variant) == [false; 2])
            .map(material)
            .collect()
    }

    /// As [`Table::counts`], but positions that differ only by a symmetry of the rules, which may
    /// swap the colours, count as one.
    ///
    /// ```
    /// use ponghauki_rules::Variant;
    /// use ponghauki_solver::{SolveOptions, Table};
    ///
    /// let table = Table::solve(&Variant::classic())?;
    /// assert_eq!(table.distinct_counts(&SolveOptions::default())?.total(), 16);
    /// # Ok::<(), ponghauki_solver::SolveError>(())
    /// ```
    ///
    /// # Errors
    /// If the board has over 100,000 symmetries, the work is stopped, or a look-up fails.
    pub fn distinct_counts(&self, options: &SolveOptions) -> Result<Counts, SolveError> {
        distinct::count(&self.variant, self.layered()?, options)
    }

    /// The values of all positions that endless play can reach from the start.
    ///
    /// # Errors
    /// If the work, about four bits a position, exceeds the memory budget or is stopped, or a look-up fails.
    pub fn reachable_counts(&self, options: &SolveOptions) -> Result<Counts, SolveError> {
        match &self.values {
            Values::Layered(layered) => layered.reachable_counts(&self.variant, options),
            Values::Reached(reached) => Ok(reached.counts()),
        }
    }

    /// The value of `position` in endless play, with the banned first moves respected.
    ///
    /// # Errors
    /// See [`Table`].
    #[inline]
    pub fn value(&self, position: Position) -> Result<Value, TableError> {
        if position != self.variant.start() || self.variant.banned_first_moves().is_empty() {
            return self.entry(position);
        }
        if let Some(outcome) = self.variant.decision(position) {
            return Ok(Value::of_outcome(outcome, position.turn()));
        }
        Ok(self.move_values(position)?.first().map_or(Value::Draw, |&(_, value)| value))
    }

    /// The legal moves with their values in endless play, the best first. Each value is as its
    /// player sees it, the move itself counted.
    ///
    /// # Errors
    /// See [`Table`].
    pub fn move_values(&self, position: Position) -> Result<Vec<(Move, Value)>, TableError> {
        let valued = |next| Ok((next, self.entry(position.after(next))?.of_move()));
        let mut moves =
            self.variant.moves(position).map(valued).collect::<Result<Vec<_>, TableError>>()?;
        moves.sort_by_key(|&(next, value)| (std::cmp::Reverse(value), next));
        Ok(moves)
    }

    /// The stored value of `position`, which knows nothing of banned first moves.
    ///
    /// # Errors
    /// See [`Table`].
    #[inline]
    #[doc(alias = "probe")]
    pub fn entry(&self, position: Position) -> Result<Value, TableError> {
        match &self.values {
            Values::Layered(layered) => layered.entry(&self.variant, position),
            Values::Reached(reached) => reached.entry(position),
        }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("Table");
        table.field("variant", &self.variant.name()).field("counts", &self.counts());
        table.finish_non_exhaustive()
    }
}
