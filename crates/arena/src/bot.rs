//! The runner's side of UGI: starting a program, telling it the rules, and asking it for moves.

use std::time::{Duration, Instant};
use std::{fmt, io};

use ponghauki_formats::variant;
use ponghauki_protocol::ugi::{Dialect, Reply, Request};
use ponghauki_rules::{BuiltIn, Game, Variant, excerpt};
use ponghauki_solver::TableError;

use crate::ArenaError;
use crate::channel::{Channel, ReadError, Surroundings};
use crate::entrant::Program;

/// How long a bot gets to exit after `quit`.
const QUIT_TIMEOUT: Duration = Duration::from_millis(500);

/// How a bot can lose without the rules having a say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Offence {
    Crash,
    Hang,
    IllegalMove,
    Time,
}

impl Offence {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::IllegalMove => "illegal-move",
            Self::Time => "time",
        }
    }
}

/// Why a player did not do what it was asked.
#[derive(Debug)]
pub(crate) enum Failure {
    /// It is the player's fault, and this is what was seen.
    Forfeit(Offence, String),
    /// The stop flag is set.
    Stopped,
    /// It is nobody's fault, and the run cannot go on.
    Fatal(Box<ArenaError>),
}

impl From<ArenaError> for Failure {
    fn from(error: ArenaError) -> Self {
        Self::Fatal(Box::new(error))
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        ArenaError::from(error).into()
    }
}

/// A running program. Dropping it kills it.
pub(crate) struct Bot<'a> {
    pub channel: Channel<'a>,
}

/// What a bot says of itself in answer to `ugi`.
#[derive(Debug, Default)]
pub(crate) struct Greeting {
    pub name: Option<String>,
    /// Whether `ugiok` was all of its line.
    pub is_tidy: bool,
    /// Its first `info string error…` in answer to the options.
    pub complaint: Option<String>,
    /// Those of its options that the runner could set, by name and with their details.
    options: Vec<(String, String)>,
}

impl Greeting {
    fn option(&self, name: &str) -> Option<(&str, &str)> {
        let found = self.options.iter().find(|(offered, _)| offered.eq_ignore_ascii_case(name));
        found.map(|(name, details)| (name.as_str(), details.as_str()))
    }

    pub fn offers(&self, name: &str) -> bool {
        self.option(name).is_some()
    }

    /// The option and the value that tell it the rules, if it has one that can.
    fn rules_option(&self, rules: &Variant) -> Option<(&str, String)> {
        let by_name = || {
            let (game, (name, details)) = (BuiltIn::playing_like(rules)?, self.option("Variant")?);
            let listed = details.split_whitespace().any(|it| it.eq_ignore_ascii_case(game.name()));
            (listed || !details.starts_with("combo")).then(|| (name, game.name().to_owned()))
        };
        by_name().or_else(|| Some((self.option("Rules")?.0, variant::to_line(rules))))
    }

    /// Whether it cannot be told the rules, although they are not those that every bot knows.
    pub fn must_guess(&self, rules: &Variant) -> bool {
        self.rules_option(rules).is_none() && !rules.plays_like(&Variant::classic())
    }
}

impl<'a> Bot<'a> {
    pub fn spawn(program: &Program, name: &'a str, around: Surroundings<'a>) -> io::Result<Self> {
        Channel::open(program.command()?, name, around).map(|channel| Self { channel })
    }

    /// Takes it from `ugi` to `readyok`, each within `patience`.
    pub fn introduce(
        &mut self,
        program: &Program,
        rules: &Variant,
        patience: Duration,
    ) -> Result<Greeting, Failure> {
        let mut greeting = self.greet(program, patience)?;
        let rules = greeting.rules_option(rules);
        let rules = rules.as_ref().map(|(name, value)| (*name, value.as_str()));
        let own = program.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        for (name, value) in rules.into_iter().chain(own) {
            self.channel.send(Request::SetOption { name, value });
        }
        self.synchronize(patience, |reply| {
            if let Reply::Note(text) = reply
                && text.to_lowercase().starts_with("error")
            {
                greeting.complaint.get_or_insert_with(|| excerpt(text));
            }
        })?;
        Ok(greeting)
    }

    fn greet(&mut self, program: &Program, patience: Duration) -> Result<Greeting, Failure> {
        let mut greeting = Greeting::default();
        let settable = || program.options.keys().map(String::as_str).chain(["Variant", "Rules"]);
        self.channel.send(Request::Greet(Dialect::Ugi));
        self.expect("ugiok", patience, Offence::Hang, |line| {
            match Reply::parse(line)? {
                Reply::Id { key: "name", value } => greeting.name = Some(value.to_owned()),
                Reply::Option { name, details }
                    if settable().any(|known| known.eq_ignore_ascii_case(name))
                        && !greeting.offers(name) =>
                {
                    greeting.options.push((name.to_owned(), details.to_owned()));
                }
                Reply::Greeted(Dialect::Ugi) => return Some(line == "ugiok"),
                _ => {}
            }
            None
        })
        .map(|is_tidy| Greeting { is_tidy, ..greeting })
    }

    /// Sends `isready`, and shows `on_reply` every reply that comes before `readyok`.
    pub fn synchronize(
        &mut self,
        patience: Duration,
        mut on_reply: impl FnMut(Reply),
    ) -> Result<(), Failure> {
        self.channel.send(Request::IsReady);
        self.expect("readyok", patience, Offence::Hang, |line| {
            let reply = Reply::parse(line)?;
            on_reply(reply);
            (reply == Reply::ReadyOk).then_some(())
        })
    }

    pub fn new_game(&mut self, patience: Duration) -> Result<(), Failure> {
        self.channel.send(Request::NewGame(Dialect::Ugi));
        self.synchronize(patience, |_| {})
    }

    /// Sends the game, whose moves are `moves`.
    pub fn show(&mut self, game: &Game, moves: &str) {
        self.channel.skip_unread();
        self.channel.send(position_line(game, moves));
    }

    /// Waits for `bestmove`, and plays it. No answer within `patience` is the offence `late`.
    pub fn receive_move(
        &mut self,
        game: &mut Game,
        (patience, late): (Duration, Offence),
    ) -> Result<(), Failure> {
        let played = self.expect("bestmove", patience, late, |line| match Reply::parse(line)? {
            Reply::BestMove(Some(text)) => Some(game.play_text(text).map_err(|it| it.to_string())),
            Reply::BestMove(None) => Some(Err(format!("{} names no move", excerpt(line.trim())))),
            _ => None,
        })?;
        played.map(drop).map_err(|why| {
            let position = game.variant().position_text(game.position());
            Failure::Forfeit(Offence::IllegalMove, format!("in {position}, {why}"))
        })
    }

    fn expect<T>(
        &mut self,
        awaited: &str,
        patience: Duration,
        late: Offence,
        wanted: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Failure> {
        self.channel.wait_for(Instant::now() + patience, wanted).map_err(|error| match error {
            ReadError::Late => {
                Failure::Forfeit(late, format!("no {awaited} within {} ms", patience.as_millis()))
            }
            ReadError::Gone(how) => {
                Failure::Forfeit(Offence::Crash, format!("no {awaited}: {how}"))
            }
            ReadError::Stopped => Failure::Stopped,
        })
    }

    /// Whether it exits within `patience`.
    pub fn exits(&mut self, patience: Duration) -> Result<bool, Failure> {
        match self.channel.wait_for(Instant::now() + patience, |_| None::<()>) {
            Err(ReadError::Stopped) => Err(Failure::Stopped),
            read => Ok(matches!(read, Err(ReadError::Gone(_)))),
        }
    }

    /// Lets it exit by itself, and kills what is left.
    pub fn dismiss(mut self) {
        self.channel.send(Request::Quit);
        self.channel.close_input();
        self.exits(QUIT_TIMEOUT).ok();
    }
}

/// The request that sets up a game whose moves are `moves`.
pub(crate) fn position_line<'a>(game: &'a Game, moves: &'a str) -> impl fmt::Display + 'a {
    fmt::from_fn(move |f| {
        let (variant, first) = (game.variant(), game.positions()[0]);
        let fen = (first != variant.start()).then(|| variant.position_text(first).to_string());
        write!(f, "{}", Request::Position { fen: fen.as_deref(), moves })
    })
}
