//! Keeping one program ready to move: it is started and greeted, and started anew after a fault.

use std::time::{Duration, Instant};

use ponghauki_formats::record::MoveInfo;
use ponghauki_protocol::ugi::{Dialect, Reply, Request};
use ponghauki_rules::{Game, Variant, excerpt};
use ponghauki_solver::Budget;

use crate::ArenaError;
use crate::bot::Bot;
use crate::channel::{Context, ReadError};
use crate::control::{Clocks, Control};
use crate::failure::{Failure, Forfeit, Offence};
use crate::greeting::Greeting;
use crate::program::Program;
use crate::system::processor_time;

/// How long a program of unknown dialect may be silent before it is greeted in the other one.
const DIALECT_TIMEOUT: Duration = Duration::from_millis(500);
const MOST_COMPLAINTS: usize = 8;
/// The system counts processor time in steps of 10 ms, so it is no use asking more often.
const MEASURING_INTERVAL: Duration = Duration::from_millis(20);

/// A program, and its process while that behaves. Dropping it asks the process to quit.
pub(crate) struct Runner {
    program: Program,
    rules: Variant,
    control: Control,
    context: Context,
    running: Option<Bot>,
    /// When its process was last measured, and the milliseconds of processor time until then.
    measured: (Instant, u64),
    untaken_time: Option<u64>,
}

impl Runner {
    pub fn new(program: &Program, rules: &Variant, control: Control, context: Context) -> Self {
        let (program, rules, measured) = (program.clone(), rules.clone(), (Instant::now(), 0));
        Self { program, rules, control, context, running: None, measured, untaken_time: None }
    }

    /// Starts it once, to refuse a wrong path. Returns why it did not start, and warns of that and
    /// of its options.
    pub fn preflight(mut self, warn: &dyn Fn(&str)) -> Result<Option<Forfeit>, ArenaError> {
        let (name, rules) = (&self.context.name, self.rules.name());
        let bot = match self.launch(0, true) {
            Ok(bot) => self.running.insert(bot),
            Err(Failure::Stopped) => return Ok(None),
            Err(Failure::Fatal(error)) => return Err(*error),
            Err(Failure::Forfeit(forfeit)) => {
                let cure = "`ponghauki test-engine` says what to fix";
                warn(&format!("{name} did not start ({}); {cure}", forfeit.detail));
                return Ok(Some(forfeit));
            }
        };
        if let Some(it) = self.program.submitted().filter(|it| !it.passed_over.is_empty()) {
            warn(&format!("{name} runs {it}"));
        }
        bot.objections.iter().for_each(|it| warn(&format!("{name} {it}")));
        if bot.must_guess(&self.rules) {
            warn(&format!(
                "{name} has no Variant or Rules option that fits, so it is taken to know the rules of {rules}"
            ));
        }
        Ok(None)
    }

    /// Makes `budget` the one that ends its waits from now on.
    pub fn set_budget(&mut self, budget: &Budget) {
        self.context.budget = budget.clone();
        self.running.iter_mut().for_each(|bot| bot.channel.context.budget = budget.clone());
    }

    /// Whether it runs, and is ready for the game with this number. What went wrong after its last
    /// move costs nothing.
    pub fn is_ready_for(&mut self, game: u64) -> bool {
        self.running.take_if(|bot| {
            bot.channel.context.game = game;
            bot.new_game(self.control.timeout).is_err()
        });
        self.running.is_some()
    }

    /// Starts a process for the game with this number.
    pub fn start(&mut self, game: u64) -> Result<(), Failure> {
        let mut bot = self.launch(game, false)?;
        bot.new_game(self.control.timeout)?;
        self.measured = (Instant::now(), processor_time(bot.channel.process_id()).unwrap_or(0));
        self.running = Some(bot);
        Ok(())
    }

    /// Makes its move in `game`, once it is ready. After a failure its process is killed.
    pub fn play(&mut self, game: &mut Game, clocks: &mut Clocks) -> Result<MoveInfo, Failure> {
        let (bot, side) = (self.running.as_mut().expect("it is ready"), game.position().turn());
        let answer = bot.play(game, clocks.go(side), clocks.allowance(side));
        match &answer {
            Ok(info) => clocks.charge(side, info.time.unwrap_or_default()),
            Err(_) => {
                // The forfeit has paid for this move.
                clocks.charge(side, Duration::ZERO);
                self.measure();
                self.running = None;
            }
        }
        answer
    }

    /// The milliseconds of processor time that it has used since this last gave any, without those
    /// of starting. It is known only on Linux.
    pub fn take_processor_time(&mut self) -> Option<u64> {
        if self.measured.0.elapsed() >= MEASURING_INTERVAL {
            self.measure();
        }
        self.untaken_time.take()
    }

    fn measure(&mut self) {
        if let Some(total) =
            self.running.as_ref().and_then(|it| processor_time(it.channel.process_id()))
        {
            *self.untaken_time.get_or_insert(0) += total.saturating_sub(self.measured.1);
            self.measured = (Instant::now(), total);
        }
    }

    /// A process that has given its first `readyok`. At the first start, a wrong path is the user's
    /// mistake, and the options are checked.
    pub fn launch(&self, game: u64, is_first: bool) -> Result<Bot, Failure> {
        let known = &self.program.learned.dialect;
        let attempt = |otherwise| {
            let channel = self.program.open(&self.context, is_first)?;
            let mut bot = Bot::new(channel, self.program.learned.clone());
            bot.channel.context.game = game;
            self.greet(&mut bot, known.get().copied().unwrap_or(otherwise))?;
            self.configure(&mut bot, is_first).map(|()| bot)
        };
        let is_new = known.get().is_none();
        match attempt(Dialect::Ugi) {
            // It may be one that dies of a greeting in a dialect that it does not know.
            Err(crash) if is_new && crash.offence() == Some(Offence::Crash) => {
                attempt(Dialect::Uci).map_err(|again| match again.offence() {
                    Some(_) => self.program.blame(crash, &self.context),
                    None => again,
                })
            }
            Err(unbuilt) if unbuilt.offence() == Some(Offence::NoStart) => {
                Err(self.program.blame(unbuilt, &self.context))
            }
            other => other,
        }
    }

    fn greet(&self, bot: &mut Bot, first: Dialect) -> Result<(), Failure> {
        let mut greeting = Greeting::default();
        let mut listen = |bot: &mut Bot, patience| {
            bot.listen("ugiok", patience, |reply, line| {
                greeting.note(&reply, line, &self.program);
                if let Reply::Greeted(dialect) = reply { Some(dialect) } else { None }
            })
        };
        bot.channel.send(Request::Greet(first));
        let is_new = self.program.learned.dialect.get().is_none();
        let whole = self.control.startup_timeout;
        let alone = if is_new { DIALECT_TIMEOUT.min(whole / 2) } else { whole };
        let mut heard = listen(bot, alone);
        if is_new && matches!(heard, Err(ReadError::Late)) {
            let other = if first == Dialect::Ugi { Dialect::Uci } else { Dialect::Ugi };
            bot.channel.send(Request::Greet(other));
            heard = listen(bot, whole - alone);
        }
        bot.dialect = heard.map_err(|why| bot.explain(why, "ugiok", (whole, Offence::Hang)))?;
        self.program.learned.dialect.get_or_init(|| bot.dialect);
        bot.greeting = greeting;
        Ok(())
    }

    fn configure(&self, bot: &mut Bot, is_first: bool) -> Result<(), Failure> {
        let Bot { greeting, channel, .. } = bot;
        if let Some((name, value)) = greeting.rules_option(&self.rules) {
            channel.send(greeting.setting(name, &value));
        }
        if let Some(name) = greeting.legal_moves_option(&self.program) {
            channel.send(greeting.setting(name, "true"));
            bot.wants_legal_moves = true;
        }
        let mut refused = Vec::new();
        for (name, value) in &self.program.options {
            let setting = greeting.setting(name, value);
            match greeting.objection(name, value).filter(|_| is_first) {
                Some(objection) => refused.push((name, setting, objection)),
                None => channel.send(setting),
            }
        }
        bot.objections = self.complaints(bot)?;
        // Each goes alone, so that a complaint about it makes no second warning.
        for (name, setting, objection) in refused {
            bot.send(setting);
            let complaint = self.complaints(bot)?.pop().filter(|_| bot.greeting.offers(name));
            let complaint = complaint.map(|it| format!(" (it {it})"));
            bot.objections.push(objection + &complaint.unwrap_or_default());
        }
        Ok(())
    }

    /// The errors that it reports before `readyok`.
    fn complaints(&self, bot: &mut Bot) -> Result<Vec<String>, Failure> {
        let mut complaints = Vec::new();
        bot.synchronize(self.control.startup_timeout, |reply| {
            if let Reply::Note(text) = reply
                && text.to_lowercase().starts_with("error")
                && complaints.len() < MOST_COMPLAINTS
            {
                complaints.push(format!("answers its options with {}", excerpt(text)));
            }
        })?;
        Ok(complaints)
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.running.take().into_iter().for_each(Bot::dismiss);
    }
}
