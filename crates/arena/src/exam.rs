//! An exam: every player gets the same positions, and the table marks its moves.

mod questions;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};

use ponghauki_rules::{Game, Move, Variant};
use ponghauki_solver::{Budget, Level, Limits, Player, Table};
use ponghauki_standings::{ExamAnswer, ExamPaper, ExamResults, Question};

use crate::channel::Context;
use crate::control::Clocks;
use crate::entrant::{Kind, distinct_names};
use crate::error::require;
use crate::failure::{Failure, Forfeit};
use crate::parallel::map_in_parallel;
use crate::runner::Runner;
use crate::{ArenaError, Control, Entrant, Event};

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
            seed: 1,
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
        let questions = questions::choose(self)?;
        let (found, warn) = (questions.len(), |text: &str| report(Event::Warning(text)));
        if !self.budget.is_cancelled() && found < wanted {
            require!(found > 0, "no position was found in which a move is wrong; use other rules");
            warn(&format!(
                "only {found} positions with a wrong move were found, so those are asked"
            ));
        }
        let names = distinct_names(&self.entrants);
        let players: Vec<_> = names.iter().zip(&self.entrants).collect();
        // A wrong path is refused before anybody's time is spent.
        map_in_parallel(&players, self.concurrency, |(name, entrant)| {
            self.runner(name, entrant).map_or(Ok(None), |it| it.preflight(&warn))
        })?;
        let (done, total) = (AtomicU64::new(0), (found * players.len()) as u64);
        let count =
            || report(Event::Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
        let papers = map_in_parallel(&players, self.concurrency, |(name, entrant)| {
            self.examine(name, entrant, &questions, &count)
        })?;
        let players = papers.into_iter().flatten().collect();
        Ok(ExamResults { variant: self.variant.clone(), seed: self.seed, questions, players })
    }

    /// The error is the level of a player that is no program.
    fn runner(&self, name: &str, entrant: &Entrant) -> Result<Runner, Level> {
        let context = Context { name: name.to_owned(), budget: self.budget.clone(), log: None };
        match &entrant.kind {
            Kind::Program(it) => Ok(Runner::new(it, &self.variant, self.control, context)),
            Kind::Level(level) => Err(*level),
        }
    }

    /// One player's paper, or `None` if the exam was stopped.
    fn examine(
        &self,
        name: &str,
        entrant: &Entrant,
        questions: &[Question],
        count: &dyn Fn(),
    ) -> Result<Option<ExamPaper>, ArenaError> {
        let (mut runner, mut failed_starts) = (self.runner(name, entrant), Vec::new());
        let mut answers = Vec::new();
        for (number, question) in (1..).zip(questions) {
            let game = Game::from_position(&self.variant, question.position);
            let chosen = match &mut runner {
                _ if self.budget.is_cancelled() => Err(Failure::Stopped),
                Ok(runner) => ask_program(
                    runner,
                    game,
                    &mut Clocks::new([self.control; 2]),
                    &mut failed_starts,
                ),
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
        Ok(Some(ExamPaper { name: name.to_owned(), answers }))
    }

    fn ask_level(&self, level: Level, game: &Game, number: u64) -> Result<Move, Failure> {
        let mut player = Player::new(level, Some(self.seed.rotate_left(32) ^ number));
        player.set_budget(self.budget.fork());
        player.set_table(Some(self.table.clone()));
        let mut limits = Limits::default();
        Clocks::new([self.control; 2]).limit(game.position().turn(), &mut limits);
        let choice = player.choose(game, &limits, &mut ())?;
        choice.map(|it| it.chosen).filter(|_| !self.budget.is_cancelled()).ok_or(Failure::Stopped)
    }
}

/// `failed_starts` holds why each of the latest starts failed.
fn ask_program(
    runner: &mut Runner,
    mut game: Game,
    clocks: &mut Clocks,
    failed_starts: &mut Vec<Forfeit>,
) -> Result<Move, Failure> {
    if let Some(why) = failed_starts.get(MOST_FAILED_STARTS - 1) {
        return Err(Failure::Forfeit(why.clone()));
    }
    if !runner.is_ready_for(0) {
        runner.start(0).inspect_err(|why| failed_starts.extend(why.as_forfeit().cloned()))?;
        failed_starts.clear();
    }
    runner.play(&mut game, clocks).map(|_| game.played()[0])
}
