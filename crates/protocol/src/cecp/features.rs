//! What the engine offers a GUI: features, variants and options.

use std::io;

use ponghauki_rules::BuiltIn;

use super::session::Session;
use super::{BLACK_OUT, Board, VARIANT};
use crate::engine::{is_rule_option, option_key};
use crate::{EngineOption, NAME, OptionKind};

const FEATURES: &str = "setboard=1 usermove=1 ping=1 playother=1 highlight=1 analyze=1 colors=0 \
                        nps=0 sigint=0 sigterm=0";

impl Session<'_> {
    pub fn send_features(&mut self) -> io::Result<()> {
        let games: Vec<_> = BuiltIn::every()
            .filter(|game| Board::new(&game.variant()).is_ok())
            .map(|game| game.name())
            .collect();
        self.say(format_args!("feature done=0 myname=\"{NAME}\" {FEATURES}"))?;
        self.say(format_args!("feature variants=\"{VARIANT},{}\"", games.join(",")))?;
        for EngineOption { name, default, kind } in self.engine.options() {
            let control = match kind {
                // The GUI chooses the rules with `variant`, and would not learn of another change.
                _ if is_rule_option(name) => continue,
                OptionKind::Choice(words) => {
                    let mark = |word| format!("{}{word}", if word == default { "*" } else { "" });
                    format!(
                        "combo {}",
                        words.into_iter().map(mark).collect::<Vec<_>>().join(" /// ")
                    )
                }
                OptionKind::Number(range) => {
                    format!("spin {default} {} {}", range.start(), range.end())
                }
                // The protocol has no way to write a quotation mark here.
                _ => format!("string {}", default.replace('"', "'")),
            };
            // python-chess takes only the first word for the name.
            let name = name.replace(' ', "");
            self.say(format_args!("feature option=\"{name} -{control}\""))?;
        }
        self.say(format_args!(
            "feature option=\"{BLACK_OUT} -check {}\"",
            u8::from(self.black_out)
        ))?;
        self.say("feature done=1")
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> io::Result<()> {
        if option_key(name) == option_key(BLACK_OUT) {
            match value {
                "0" | "1" => self.black_out = value == "1",
                _ => self.tell_user_error(format_args!("{BLACK_OUT} takes 0 or 1"))?,
            }
        } else if is_rule_option(name) {
            self.tell_user_error(
                "choose the rules with `variant` or with the engine's --variant flag",
            )?;
        } else if let Err(why) = self.engine.set_option(name, value) {
            self.tell_user_error(why)?;
        }
        Ok(())
    }
}
