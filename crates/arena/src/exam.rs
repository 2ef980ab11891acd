//! An exam: every player gets the same positions, and the table marks its moves.

mod questions;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use ponghauki_rules::{Game, Move, Variant};
use ponghauki_solver::{Budget, Level, Limits, Player, Table};
use ponghauki_standings::{ExamAnswer, ExamPaper, ExamResults, Question};

use crate::bot::{Bot, Failure, Forfeit, Launch};
use crate::channel::RunContext;
use crate::control::Clocks;
use crate::entrant::{Kind, distinct_names};
use crate::error::require;
use crate::parallel::map_in_parallel;
use crate::{ArenaError, Control, Entrant, Event};

const MOST_PLAYERS: usize = 1_000;
const MOST_POSITIONS: usize = 10_000;
/// After this many failed starts in a row, nobody waits for the program again.
const MOST_FAILED_STARTS: u32 = 3;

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
#[non_exhaustive]
pub struct Exam {
    /// The rules.
    pub variant: Variant,
    /// Their table.
    pub table: Table,
    /// The players.
    pub entrants: Vec<Entrant>,
    /// How many positions to ask, if the game has so many with a wrong move: 100 unless set.
    pub positions: usize,
    /// Fixes the positions, and the play of built-in levels: 1 unless set.
    pub seed: u64,
    /// The limits of each move, and the deadlines.
    pub control: Control,
    /// How many players are examined at once.
    pub concurrency: NonZeroUsize,
    /// Setting it ends the exam, without the papers in progress.
    pub stop: Arc<AtomicBool>,
}

impl Exam {
    /// An exam of one player at a time, with a second for each move.
    pub fn new(variant: &Variant, table: Table, entrants: Vec<Entrant>) -> Self {
        Self {
            variant: variant.clone(),
            table,
            entrants,
            positions: 100,
            seed: 1,
            control: Control::default(),
            concurrency: NonZeroUsize::MIN,
            stop: Arc::default(),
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
        let questions = questions::choose(self)?;
        let (found, warn) = (questions.len(), |text: &str| report(Event::Warning(text)));
        if !self.is_stopped() && found < wanted {
            require!(found > 0, "no position was found in which a move is wrong; use other rules");
            warn(&format!(
                "only {found} positions with a wrong move were found, so those are asked"
            ));
        }
        let names = distinct_names(&self.entrants);
        let players: Vec<_> = names.iter().zip(&self.entrants).collect();
        // A wrong path is refused before anybody's time is spent.
        map_in_parallel(&players, self.concurrency, |(name, entrant)| {
            self.preflight(name, entrant)
        })?
        .iter()
        .flatten()
        .for_each(|warning| warn(warning));
        let (done, total) = (AtomicU64::new(0), (found * players.len()) as u64);
        let count =
            || report(Event::Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
        let papers = map_in_parallel(&players, self.concurrency, |(name, entrant)| {
            self.examine(name, entrant, &questions, &count)
        })?;
        let players = papers.into_iter().flatten().collect();
        Ok(ExamResults { variant: self.variant.clone(), seed: self.seed, questions, players })
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    fn launch<'a>(&'a self, name: &'a str, entrant: &'a Entrant) -> Result<Launch<'a>, Level> {
        let (rules, patience) = (&self.variant, self.control.startup_timeout);
        let context = RunContext { stop: &self.stop, log: None };
        match &entrant.kind {
            Kind::Program(program) => Ok(Launch { program, name, rules, patience, context }),
            Kind::Level(level) => Err(*level),
        }
    }

    /// The warnings about one player.
    fn preflight(&self, name: &str, entrant: &Entrant) -> Result<Vec<String>, ArenaError> {
        let Ok(launch) = self.launch(name, entrant) else { return Ok(Vec::new()) };
        let found = launch.preflight()?;
        let failed = found.forfeit.map(|it| format!("{name} did not start ({})", it.detail));
        Ok(failed.into_iter().chain(found.warnings).collect())
    }

    /// One player's paper, or `None` if the exam was stopped.
    fn examine(
        &self,
        name: &str,
        entrant: &Entrant,
        questions: &[Question],
        count: &dyn Fn(),
    ) -> Result<Option<ExamPaper>, ArenaError> {
        let (launch, mut process) = (self.launch(name, entrant), Process::default());
        let mut answers = Vec::new();
        for (number, question) in (1..).zip(questions) {
            let game = Game::from_position(&self.variant, question.position);
            let chosen = match &launch {
                _ if self.is_stopped() => Err(Failure::Stopped),
                Ok(launch) => process.ask(launch, game, &self.control),
                Err(level) => self.ask_level(*level, &game, number),
            };
            answers.push(match chosen {
                Ok(chosen) => ExamAnswer::of_move(chosen, question),
                Err(Failure::Forfeit(it)) => ExamAnswer::of_forfeit(it.offence.name(), &it.detail),
                Err(Failure::Stopped) => return Ok(None),
                Err(Failure::Fatal(error)) => return Err(*error),
            });
            count();
        }
        process.running.into_iter().for_each(Bot::dismiss);
        Ok(Some(ExamPaper { name: name.to_owned(), answers }))
    }

    fn ask_level(&self, level: Level, game: &Game, number: u64) -> Result<Move, Failure> {
        let mut player = Player::new(level, Some(self.seed.rotate_left(32) ^ number));
        player.set_budget(Budget::on_flag(Arc::clone(&self.stop)));
        player.set_table(Some(self.table.clone()));
        let mut limits = Limits::default();
        Clocks::new(&self.control).limit(game.position().turn(), &mut limits);
        let choice = player.choose(game, &limits, &mut ())?;
        choice.map(|it| it.chosen).filter(|_| !self.is_stopped()).ok_or(Failure::Stopped)
    }
}

/// A program that is started anew after each forfeit.
#[derive(Default)]
struct Process<'a> {
    running: Option<Bot<'a>>,
    /// How many starts in a row have failed, and why the last one did.
    failed_starts: Option<(u32, Forfeit)>,
}

impl<'a> Process<'a> {
    fn ask(
        &mut self,
        launch: &Launch<'a>,
        mut game: Game,
        control: &Control,
    ) -> Result<Move, Failure> {
        // What went wrong after the last answer costs no mark.
        let ready =
            self.running.take().and_then(|mut it| it.new_game(control.timeout).ok().map(|()| it));
        let mut bot = ready.map_or_else(|| self.start(launch, control), Ok)?;
        let (clocks, side) = (Clocks::new(control), game.position().turn());
        bot.play(&mut game, clocks.go(side), clocks.allowance(side))?;
        self.running = Some(bot);
        Ok(game.played()[0])
    }

    fn start(&mut self, launch: &Launch<'a>, control: &Control) -> Result<Bot<'a>, Failure> {
        let failed = match &self.failed_starts {
            Some((MOST_FAILED_STARTS, why)) => return Err(Failure::Forfeit(why.clone())),
            Some((failed, _)) => *failed,
            None => 0,
        };
        let started = launch.start(0).and_then(|mut it| it.new_game(control.timeout).map(|()| it));
        self.failed_starts = match &started {
            Err(Failure::Forfeit(why)) => Some((failed + 1, why.clone())),
            _ => None,
        };
        started
    }
}
