//! An exam: every player gets the same positions, and the table marks its moves.

mod questions;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use ponghauki_formats::record::MoveInfo;
use ponghauki_formats::{Fault, file};
use ponghauki_rules::{Game, Variant};
use ponghauki_solver::{Budget, Table};
use ponghauki_standings::{EXAM_FILE, ExamAnswer, ExamPaper, ExamResults, Question};

use crate::channel::Context;
use crate::control::Clocks;
use crate::entrant::distinct_names;
use crate::error::{in_file, require};
use crate::failure::{Failure, Forfeit};
use crate::mover::Mover;
use crate::parallel::map_in_parallel;
use crate::runner::Runner;
use crate::{ArenaError, Control, Entrant, Event, folder_lock, seed};

const MOST_PLAYERS: usize = 1_000;
const MOST_POSITIONS: usize = 10_000;
/// After this many failed starts in a row, nobody waits for the program again.
const MOST_FAILED_STARTS: usize = 3;

/// The settings of an exam. A player's marks do not depend on who else takes it.
///
/// ```
/// use ponghauki_arena::{Entrant, Exam};
/// use ponghauki_rules::Variant;
/// use ponghauki_solver::Table;
///
/// let classic = Variant::classic();
/// let exam = Exam::new(&classic, Table::solve(&classic)?, vec![Entrant::parse("level:perfect")?]);
/// let results = exam.run(&|_event| {})?;
/// assert_eq!(results.players[0].correct(), results.questions.len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Exam {
    /// The rules.
    pub variant: Variant,
    /// Their table.
    pub table: Table,
    /// The players.
    pub entrants: Vec<Entrant>,
    /// How many positions to ask, if the game has so many with a wrong move: 100 unless set.
    pub positions: usize,
    /// Fixes the positions, the order of the legal moves and the play of built-in levels. Whoever
    /// knows it can work out the answers, so it is drawn at random unless set.
    pub seed: u64,
    /// The questions of an earlier exam under these rules, to ask in place of new ones.
    pub questions: Option<Vec<Question>>,
    /// The folder to write the results to. It must hold no exam yet.
    pub out: Option<PathBuf>,
    /// The limits of each move, and the deadlines.
    pub control: Control,
    /// How many players are examined at once.
    pub concurrency: NonZeroUsize,
    /// Cancelling it ends the exam, without the papers in progress.
    pub budget: Budget,
}

impl Exam {
    /// An exam of one player at a time, with a second for each move.
    pub fn new(variant: &Variant, table: Table, entrants: Vec<Entrant>) -> Self {
        Self {
            variant: variant.clone(),
            table,
            entrants,
            positions: 100,
            seed: seed::draw(),
            questions: None,
            out: None,
            control: Control::default(),
            concurrency: NonZeroUsize::MIN,
            budget: Budget::new(),
        }
    }

    /// Holds it, and calls `report` from any of its threads. Its progress counts answers.
    ///
    /// # Errors
    /// If a setting is wrong, the game has no wrong move, or there is no such program.
    pub fn run(&self, report: &(dyn Fn(Event) + Sync)) -> Result<ExamResults, ArenaError> {
        let (players, wanted) = (self.entrants.len(), self.positions);
        require!(
            (1..=MOST_PLAYERS).contains(&players),
            "an exam needs 1 to {MOST_PLAYERS} players, and this one has {players}"
        );
        require!(
            (1..=MOST_POSITIONS).contains(&wanted),
            "an exam has 1 to {MOST_POSITIONS} positions"
        );
        self.control.check()?;
        self.table.check_rules(&self.variant)?;
        let _lock = self.out.as_deref().map(folder_lock::lock).transpose()?;
        if let Some(folder) = self.out.as_ref().filter(|it| it.join(EXAM_FILE).exists()) {
            let why = "it holds an earlier exam; name another folder";
            return Err(Fault::new(why).in_file(folder).into());
        }
        let warn = |text: &str| report(Event::Warning(text));
        let questions = self.questions.clone().map_or_else(|| self.choose_questions(&warn), Ok)?;
        let names = distinct_names(&self.entrants);
        let players: Vec<_> = names.iter().zip(&self.entrants).collect();
        // A wrong path is refused before anybody's time is spent.
        map_in_parallel(&players, self.concurrency, |(name, entrant)| {
            match self.mover(name, entrant) {
                Mover::Program(runner) => runner.preflight(&warn),
                Mover::Level(..) => Ok(None),
            }
        })?;
        let (done, total) = (AtomicU64::new(0), (questions.len() * players.len()) as u64);
        let count =
            || report(Event::Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
        let papers = map_in_parallel(&players, self.concurrency, |(name, entrant)| {
            let paper = self.examine(name, entrant, &questions, &count);
            entrant.pass_on_notice(name, &warn);
            paper
        })?;
        let results = ExamResults {
            variant: self.variant.clone(),
            seed: self.seed,
            sat_at: Some(humantime::format_rfc3339_millis(SystemTime::now()).to_string()),
            limits: Some(self.control.for_exam(self.entrants.iter().find_map(Entrant::caps))),
            questions,
            players: papers.into_iter().flatten().collect(),
        };
        if let Some(folder) = self.out.as_ref().filter(|_| !self.budget.is_cancelled()) {
            let (path, text) = (folder.join(EXAM_FILE), serde_json::json!(results));
            file::replace(&path, |out| writeln!(out, "{text}")).map_err(in_file(&path))?;
        }
        Ok(results)
    }

    fn choose_questions(&self, warn: &dyn Fn(&str)) -> Result<Vec<Question>, ArenaError> {
        let questions =
            questions::choose(&self.variant, &self.table, self.positions, self.seed, &self.budget)?;
        let found = questions.len();
        if !self.budget.is_cancelled() && found < self.positions {
            require!(found > 0, "no position was found in which a move is wrong; use other rules");
            warn(&format!(
                "only {found} positions with a wrong move were found, so those are asked"
            ));
        }
        Ok(questions)
    }

    fn mover(&self, name: &str, entrant: &Entrant) -> Mover {
        let context = Context::new(name, &self.budget, self.seed);
        Mover::new(&entrant.kind, &self.variant, Some(&self.table), self.control, context)
    }

    /// One player's paper, or `None` if the exam was stopped.
    fn examine(
        &self,
        name: &str,
        entrant: &Entrant,
        questions: &[Question],
        count: &dyn Fn(),
    ) -> Result<Option<ExamPaper>, ArenaError> {
        let (mut mover, mut failed_starts) = (self.mover(name, entrant), Vec::new());
        // One margin serves the whole paper, as it does a whole game.
        let (mut clocks, mut answers) = (Clocks::shared(self.control), Vec::new());
        let mut processor_time = None;
        for (number, question) in (1..).zip(questions) {
            let mut game = Game::from_position(&self.variant, question.position);
            let ready = match mover.prepare(self.seed.rotate_left(32) ^ number) {
                _ if self.budget.is_cancelled() => Err(Failure::Stopped),
                Some(runner) => start(runner, &mut failed_starts),
                None => Ok(()),
            };
            answers.push(match ready.and_then(|()| mover.play(&mut game, &mut clocks)) {
                Ok(MoveInfo { time, .. }) => {
                    ExamAnswer { time, ..ExamAnswer::of_move(game.played()[0], question) }
                }
                Err(Failure::Forfeit(Forfeit { offence, detail, stderr, .. })) => {
                    let reason = Some(offence.name().to_owned());
                    ExamAnswer { reason, detail, stderr, ..ExamAnswer::default() }
                }
                Err(Failure::Stopped) => return Ok(None),
                Err(Failure::Fatal(error)) => return Err(*error),
            });
            if let Some(more) = mover.take_processor_time() {
                *processor_time.get_or_insert(0) += more;
            }
            count();
        }
        let submitted = entrant.submitted().cloned();
        Ok(Some(ExamPaper { name: name.to_owned(), answers, submitted, processor_time }))
    }
}

/// Makes a program ready. `failed_starts` holds why each of its latest starts failed.
fn start(runner: &mut Runner, failed_starts: &mut Vec<Forfeit>) -> Result<(), Failure> {
    if let Some(why) = failed_starts.get(MOST_FAILED_STARTS - 1) {
        return Err(Failure::Forfeit(why.clone()));
    }
    if !runner.is_ready_for(0) {
        runner.start(0).inspect_err(|why| failed_starts.extend(why.as_forfeit().cloned()))?;
        failed_starts.clear();
    }
    Ok(())
}
