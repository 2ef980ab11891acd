//! Starting a program: from its command line to its first `readyok`.

use std::io::ErrorKind;
use std::time::Duration;

use ponghauki_protocol::ugi::{Dialect, Reply, Request};
use ponghauki_rules::{Variant, excerpt};

use super::{Bot, Failure, Forfeit, Greeting, Offence};
use crate::ArenaError;
use crate::channel::{Channel, ReadError, RunContext};
use crate::entrant::Program;

/// How long a program of unknown dialect may be silent before it is greeted in the other one.
const DIALECT_TIMEOUT: Duration = Duration::from_millis(500);
const MOST_COMPLAINTS: usize = 8;

/// All that is needed to start a program.
#[derive(Clone, Copy)]
pub(crate) struct Launch<'a> {
    pub program: &'a Program,
    pub name: &'a str,
    pub rules: &'a Variant,
    /// The deadline of `ugiok`, and of the first `readyok`.
    pub patience: Duration,
    pub context: RunContext<'a>,
}

/// What a trial start has shown.
#[derive(Debug, Default)]
pub(crate) struct Preflight {
    /// Why it did not start.
    pub forfeit: Option<Forfeit>,
    /// Sentences about its options and rules, each beginning with its name.
    pub warnings: Vec<String>,
}

impl<'a> Launch<'a> {
    /// Starts it for the game with this number.
    pub fn start(&self, game: u64) -> Result<Bot<'a>, Failure> {
        self.start_with(game, false)
    }

    /// Starts it for the first time, when a wrong path is the user's mistake. Its options are
    /// checked too.
    pub fn start_on_trial(&self) -> Result<Bot<'a>, Failure> {
        self.start_with(0, true).map_err(|failure| match failure.offence() {
            Some(Offence::Crash) if self.program.submission.is_none() => {
                self.program.missing_script(self.name).map_or(failure, Failure::from)
            }
            _ => failure,
        })
    }

    /// Starts it and dismisses it, to refuse a wrong path and to warn early.
    pub fn preflight(&self) -> Result<Preflight, ArenaError> {
        let (name, rules) = (self.name, self.rules.name());
        let bot = match self.start_on_trial() {
            Ok(bot) => bot,
            Err(Failure::Stopped) => return Ok(Preflight::default()),
            Err(Failure::Fatal(error)) => return Err(*error),
            Err(Failure::Forfeit(forfeit)) => {
                return Ok(Preflight { forfeit: Some(forfeit), warnings: Vec::new() });
            }
        };
        let mut warnings: Vec<_> = bot.objections.iter().map(|it| format!("{name} {it}")).collect();
        if bot.must_guess(self.rules) {
            warnings.push(format!(
                "{name} has no Variant or Rules option that fits, so it is taken to know the rules of {rules}"
            ));
        }
        bot.dismiss();
        Ok(Preflight { forfeit: None, warnings })
    }

    fn start_with(&self, game: u64, on_trial: bool) -> Result<Bot<'a>, Failure> {
        let known = &self.program.dialect;
        let attempt = |otherwise| {
            let mut bot = Bot::new(self.open(on_trial)?);
            bot.channel.set_game(game);
            self.greet(&mut bot, known.get().copied().unwrap_or(otherwise))?;
            self.configure(&mut bot, on_trial).map(|()| bot)
        };
        let is_new = known.get().is_none();
        match attempt(Dialect::Ugi) {
            // It may be one that dies of a greeting in a dialect that it does not know.
            Err(crash) if is_new && crash.offence() == Some(Offence::Crash) => {
                attempt(Dialect::Uci)
                    .map_err(|again| if again.offence().is_some() { crash } else { again })
            }
            other => other,
        }
    }

    fn open(&self, on_trial: bool) -> Result<Channel<'a>, Failure> {
        let Program { submission, confinement, .. } = self.program;
        if let Some(defect) = submission.as_ref().and_then(|it| it.defect.clone()) {
            return Err(Failure::Forfeit(defect));
        }
        if let Some(confinement) = confinement {
            return confinement.open(self);
        }
        if submission.is_some() {
            let why = format!("{} is a submission; confine it in a sandbox first", self.name);
            return Err(ArenaError::Setting(why).into());
        }
        let opened =
            self.program.command().and_then(|it| Channel::open(it, self.name, self.context));
        opened.map_err(|error| match error.kind() {
            _ if on_trial => self.program.launch_error(self.name, &error).into(),
            ErrorKind::NotFound | ErrorKind::PermissionDenied | ErrorKind::ExecutableFileBusy => {
                Failure::forfeit(Offence::Crash, format!("it cannot be started again: {error}"))
            }
            // Running out of processes or files is not the bot's fault.
            _ => ArenaError::System(error).into(),
        })
    }

    fn greet(&self, bot: &mut Bot, first: Dialect) -> Result<(), Failure> {
        let mut greeting = Greeting::default();
        let mut listen = |bot: &mut Bot, patience| {
            bot.listen("ugiok", patience, |reply, line| {
                greeting.note(reply, line, self.program);
                if let Reply::Greeted(dialect) = reply { Some(dialect) } else { None }
            })
        };
        bot.channel.send(Request::Greet(first));
        let is_new = self.program.dialect.get().is_none();
        let alone = if is_new { DIALECT_TIMEOUT.min(self.patience / 2) } else { self.patience };
        let mut heard = listen(bot, alone);
        if is_new && matches!(heard, Err(ReadError::Late)) {
            bot.channel.send(Request::Greet(if first == Dialect::Ugi {
                Dialect::Uci
            } else {
                Dialect::Ugi
            }));
            heard = listen(bot, self.patience - alone);
        }
        bot.dialect =
            heard.map_err(|why| bot.explain(why, "ugiok", self.patience, Offence::Hang))?;
        self.program.dialect.get_or_init(|| bot.dialect);
        bot.greeting = greeting;
        Ok(())
    }

    fn configure(&self, bot: &mut Bot, on_trial: bool) -> Result<(), Failure> {
        let Bot { greeting, channel, .. } = bot;
        if let Some((name, value)) = greeting.rules_option(self.rules) {
            channel.send(greeting.setting(name, &value));
        }
        if let Some(name) = greeting.legal_moves_option(self.program) {
            channel.send(greeting.setting(name, "true"));
            bot.wants_legal_moves = true;
        }
        let mut refused = Vec::new();
        for (name, value) in &self.program.options {
            let setting = greeting.setting(name, value);
            match greeting.objection(name, value).filter(|_| on_trial) {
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
        bot.synchronize(self.patience, |reply| {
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
