//! Solving through the disk: each finished stage is a small table file in a folder beside the target.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use ponghauki_rules::Variant;

use crate::generate::Generator;
use crate::generate::plan::{Plan, Stage};
use crate::index::layers::Layers;
use crate::index::shape::Shape;
use crate::store::file;
use crate::store::solved::SolvedLayer;
use crate::table::{Layered, Resident};
use crate::{SolveError, SolveOptions, Table, TableError};

/// A solve of fewer cells takes seconds, so it has nothing to gain from saving its stages.
const FEWEST_SAVED_CELLS: u128 = 1 << 28;
/// Rough figures, from Bagh-Chal.
const CELLS_PER_STORED_BYTE: u128 = 4;
const NANOSECONDS_PER_CELL: f64 = 60.0;
const LOCK: &str = "lock";

/// What a [`StagedSolve`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The bytes of memory for the largest stage and its children, with cells of one byte.
    pub memory: u128,
    /// Roughly the bytes of disk for the stages and for the table that is made from them.
    pub disk: u128,
    /// Roughly the time on the current threads.
    pub time: Duration,
}

/// A solve towards a table file, which needs memory for only one stage and its children, and goes
/// on after any interruption from the stages that are finished.
pub struct StagedSolve {
    variant: Variant,
    layers: Layers,
    plan: Plan,
    target: PathBuf,
    folder: PathBuf,
    /// Held from the first write until the folder is removed.
    lock: Option<File>,
}

/// The layers in stage files, by number.
type Saved = BTreeMap<usize, SolvedLayer>;

impl StagedSolve {
    /// The solve of `variant` for the file `target`. Its stages go in the folder `target.stages`.
    pub fn new(variant: &Variant, target: &Path) -> Self {
        let layers = Layers::stored(variant);
        let plan = Plan::whole(variant, &layers, &SolveOptions::default());
        let (target, folder) = (target.to_owned(), target.with_added_extension("stages"));
        Self { variant: variant.clone(), layers, plan, target, folder, lock: None }
    }

    /// For each stage, the earlier ones that it needs.
    pub fn dependencies(&self) -> Vec<Vec<usize>> {
        let stages = self.plan.stages.iter().enumerate();
        let homes: BTreeMap<_, _> = stages
            .flat_map(|(stage, it)| it.shapes.iter().map(move |it| (it.number, stage)))
            .collect();
        let needs = |stage: &Stage| {
            let mut needs: Vec<_> = stage.children.iter().map(|child| homes[child]).collect();
            needs.sort_unstable();
            needs.dedup();
            needs
        };
        self.plan.stages.iter().map(needs).collect()
    }

    /// What it takes from the beginning.
    pub fn estimate(&self) -> Estimate {
        let cells: BTreeMap<_, _> =
            self.plan.shapes().map(|shape| (shape.number, shape.cells())).collect();
        let peak = |stage: &Stage| {
            let packed = stage.cells() + stage.cells() / 2;
            stage.bytes(&self.variant, 1).max(packed)
                + stage.children.iter().map(|child| cells[child]).sum::<u128>()
        };
        let index = self.plan.index_bytes();
        let seconds = self.plan.cells() as f64 * NANOSECONDS_PER_CELL
            / 1e9
            / rayon::current_num_threads() as f64;
        Estimate {
            memory: index + self.plan.stages.iter().map(peak).max().unwrap_or(0),
            disk: 2 * self.plan.cells() / CELLS_PER_STORED_BYTE,
            time: Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
        }
    }

    /// Checks that the largest stage fits the memory of `options`.
    ///
    /// # Errors
    /// If it does not.
    pub fn afford(&self, options: &SolveOptions) -> Result<(), SolveError> {
        options.afford(self.layers.positions(), self.estimate().memory)
    }

    /// The target, if its header is that of this very solve's table. Its pages are not checked.
    pub fn finished(&self) -> Option<Table> {
        let table = Layered::open(&self.target, &self.variant).ok()?;
        let is_whole = self.plan.shapes().all(|shape| table.get(shape.number).is_some());
        (is_whole && !table.is_released).then(|| Table::of(&self.variant, table))
    }

    /// Solves all that is missing. The table lasts until [`StagedSolve::clean_up`], so that
    /// [`Table::write_to`] can make the target from it.
    ///
    /// # Errors
    /// At once if memory or disk are short, or another solve works on the same target; later if the
    /// disk fails or the work is stopped.
    pub fn solve(&mut self, options: &SolveOptions) -> Result<Table, SolveError> {
        let is_brief = self.plan.cells() < FEWEST_SAVED_CELLS || self.plan.stages.len() == 1;
        let fits = self.plan.bytes_in_memory(&self.variant).max(self.plan.cells() * 3 / 2)
            <= options.memory.into();
        if is_brief && fits && !self.folder.exists() {
            return Table::solve_with(&self.variant, options);
        }
        self.afford(options)?;
        self.take_lock(File::try_lock)?;
        let (mut saved, mut missing) = (Saved::new(), Vec::new());
        for number in 0..self.plan.stages.len() {
            if !self.recover(number, &mut saved, options)? {
                missing.push(number);
            }
        }
        let cells: u128 = missing.iter().map(|&number| self.plan.stages[number].cells()).sum();
        let needed = (cells + self.plan.cells()) / CELLS_PER_STORED_BYTE;
        let free = fs4::available_space(&self.folder).map_err(|cause| self.failure(cause))?;
        if needed > free.into() {
            return Err(SolveError::OutOfDisk { needed, free });
        }
        self.solve_stages(&missing, &mut saved, options)?;
        let (layers, symmetries) = (self.layers.clone(), self.plan.symmetries.clone());
        let table = Layered::new(
            layers,
            symmetries,
            saved.into_values().collect(),
            SolveOptions::QUICK_MEMORY,
        );
        Ok(Table::of(&self.variant, table))
    }

    /// Solves one stage, unless it is finished. Others may be solved at the same time, by any
    /// machines that share the folder.
    ///
    /// # Errors
    /// As [`StagedSolve::solve`], or if there is no such stage or one that it needs is not finished.
    pub fn solve_stage(&mut self, stage: usize, options: &SolveOptions) -> Result<(), SolveError> {
        let needs =
            self.dependencies().into_iter().nth(stage).ok_or(SolveError::MissingStage { stage })?;
        self.take_lock(File::try_lock_shared)?;
        let mut saved = Saved::new();
        if self.recover(stage, &mut saved, options)? {
            return Ok(());
        }
        for stage in needs {
            self.recover(stage, &mut saved, options)?
                .then_some(())
                .ok_or(SolveError::MissingStage { stage })?;
        }
        self.solve_stages(&[stage], &mut saved, options)
    }

    /// Removes the stages, once the target is written. Anything else in their folder stays.
    ///
    /// # Errors
    /// If one cannot be removed.
    pub fn clean_up(self) -> io::Result<()> {
        if !self.folder.is_dir() {
            return Ok(());
        }
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            // A draft has a dot before its name.
            if entry
                .file_name()
                .to_str()
                .is_some_and(|it| it == LOCK || it.trim_start_matches('.').starts_with("stage-"))
            {
                fs::remove_file(entry.path())?;
            }
        }
        drop(self.lock);
        fs::remove_dir(&self.folder).ok();
        Ok(())
    }

    fn path(&self, stage: usize) -> PathBuf {
        self.folder.join(format!("stage-{stage}.table"))
    }

    fn failure(&self, cause: io::Error) -> SolveError {
        TableError::Io { path: self.folder.clone(), cause }.into()
    }

    fn take_lock(&mut self, lock: fn(&File) -> Result<(), TryLockError>) -> Result<(), SolveError> {
        let mut options = File::options();
        let open = |()| options.read(true).append(true).create(true).open(self.folder.join(LOCK));
        let file =
            fs::create_dir_all(&self.folder).and_then(open).map_err(|cause| self.failure(cause))?;
        lock(&file).map_err(|why| match why {
            TryLockError::WouldBlock => {
                self.failure(io::Error::other("another solve is at work there"))
            }
            TryLockError::Error(cause) => self.failure(cause),
        })?;
        self.lock = Some(file);
        Ok(())
    }

    /// Adds the layers of a stage to `saved` if its file is sound, and says whether it is.
    fn recover(
        &self,
        stage: usize,
        saved: &mut Saved,
        options: &SolveOptions,
    ) -> Result<bool, SolveError> {
        let Ok(opened) = file::open(&self.path(stage), &self.variant, &self.layers, false) else {
            return Ok(false);
        };
        let form = |shape: &Shape| (shape.number, shape.keyed_by);
        let is_planned = opened.released_counts.is_none()
            && opened.symmetries.permutations() == self.plan.symmetries.permutations()
            && opened
                .layers
                .iter()
                .map(|it| form(&it.shape))
                .eq(self.plan.stages[stage].shapes.iter().map(form));
        match opened.layers.iter().try_for_each(|layer| layer.check(options)) {
            Ok(()) if is_planned => {
                saved.extend(opened.layers.into_iter().map(|it| (it.shape.number, it)))
            }
            Ok(()) | Err(SolveError::Table(_)) => return Ok(false),
            Err(stopped) => return Err(stopped),
        }
        Ok(true)
    }

    fn solve_stages(
        &self,
        stages: &[usize],
        saved: &mut Saved,
        options: &SolveOptions,
    ) -> Result<(), SolveError> {
        let Self { variant, layers, plan, .. } = self;
        let cells = stages.iter().map(|&number| plan.stages[number].cells()).sum();
        let (mut generator, mut resident) =
            (Generator::new(variant, layers, plan, cells, options), Resident::default());
        for &number in stages {
            let (stage, path) = (&plan.stages[number], self.path(number));
            resident.hold(
                &stage.children.iter().map(|child| &saved[child]).collect::<Vec<_>>(),
                options,
            )?;
            let held = resident.0.iter().map(|layer| u128::from(layer.memory())).sum();
            let solved = generator.solve(stage, &resident.0.iter().collect::<Vec<_>>(), held)?;
            let save = |draft: AtomicWriteFile| {
                let mut out = BufWriter::with_capacity(1 << 20, draft.as_file());
                file::write(
                    variant,
                    &plan.symmetries,
                    &solved.iter().collect::<Vec<_>>(),
                    &mut out,
                    &options.silent(),
                )?;
                out.flush().map(|()| drop(out)).and_then(|()| draft.commit())
            };
            AtomicWriteFile::open(&path).and_then(save).map_err(|cause| self.failure(cause))?;
            saved.extend(
                file::open(&path, variant, layers, false)?
                    .layers
                    .into_iter()
                    .map(|it| (it.shape.number, it)),
            );
            resident.0.extend(solved);
        }
        Ok(())
    }
}
