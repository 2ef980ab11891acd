//! What a bot says of itself, and the options that follow from it.

use ponghauki_formats::variant;
use ponghauki_protocol::OptionKind;
use ponghauki_protocol::ugi::{EMPTY, Reply, Request};
use ponghauki_rules::{BuiltIn, Variant};

use crate::program::Program;

const LEGAL_MOVES: &str = "LegalMoves";
/// The options that the runner sets by itself.
const RUNNER_OPTIONS: [&str; 3] = ["Variant", "Rules", LEGAL_MOVES];

/// What a bot says of itself in answer to `ugi` or `uci`.
#[derive(Debug, Default)]
pub(crate) struct Greeting {
    pub name: Option<String>,
    /// Whether `ugiok` was all of its line.
    pub is_tidy: bool,
    /// Those of its options that the runner could set, by name.
    options: Vec<(String, OptionKind)>,
}

impl Greeting {
    /// Takes in one line of it.
    pub fn note(&mut self, reply: &Reply, line: &str, program: &Program) {
        let mut settable = program.options.keys().map(String::as_str).chain(RUNNER_OPTIONS);
        match reply {
            Reply::Name(name) => self.name = Some(name.to_string()),
            Reply::Option { name, kind, .. }
                if settable.any(|known| known.eq_ignore_ascii_case(name)) && !self.offers(name) =>
            {
                self.options.push((name.to_string(), kind.clone()));
            }
            Reply::Greeted(_) => self.is_tidy = line == reply.to_string(),
            _ => {}
        }
    }

    fn option(&self, name: &str) -> Option<(&str, &OptionKind)> {
        let found = self.options.iter().find(|(offered, _)| offered.eq_ignore_ascii_case(name));
        found.map(|(name, kind)| (name.as_str(), kind))
    }

    pub fn offers(&self, name: &str) -> bool {
        self.option(name).is_some()
    }

    /// The option and the value that tell it the rules, if it has one that can.
    pub fn rules_option(&self, rules: &Variant) -> Option<(&str, String)> {
        let by_name = || {
            let (game, (name, kind)) = (BuiltIn::playing_like(rules)?, self.option("Variant")?);
            kind.check(game.name()).is_ok().then(|| (name, game.name().to_owned()))
        };
        by_name().or_else(|| Some((self.option("Rules")?.0, variant::to_line(rules))))
    }

    /// Its spelling of `LegalMoves`, if it asks for them and its options do not decline.
    pub fn legal_moves_option(&self, program: &Program) -> Option<&str> {
        let declined = program.options.iter().any(|(name, value)| {
            name.eq_ignore_ascii_case(LEGAL_MOVES) && value.eq_ignore_ascii_case("false")
        });
        let (name, kind) = self.option(LEGAL_MOVES)?;
        (*kind == OptionKind::Check && !declined).then_some(name)
    }

    /// Why it cannot take an option, as words that follow its name.
    pub fn objection(&self, name: &str, value: &str) -> Option<String> {
        if !self.offers(name) {
            return Some(format!("offers no option {name}; check its name"));
        }
        let why = self.option(name)?.1.check(value).err()?;
        Some(format!("says that its option {name} {why}"))
    }

    /// The line that sets an option. Only a button goes without a value.
    pub fn setting<'a>(&self, name: &'a str, value: &'a str) -> Request<'a> {
        let is_button = matches!(self.option(name), Some((_, OptionKind::Button)));
        Request::SetOption {
            name,
            value: if value.is_empty() && !is_button { EMPTY } else { value },
        }
    }
}
