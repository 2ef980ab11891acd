//! The rule flags.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Once;

use anyhow::{Context, Result, bail};
use clap::{Arg, ArgAction, ArgMatches};
use ponghauki_formats::variant;
use ponghauki_rules::{Edit, Side, Variant};

/// What follows a flag.
#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Nothing,
    One(&'static str),
    Repeatedly(&'static str),
}

use Takes::{Nothing, One, Repeatedly};

/// The name of each flag is that of its [`Edit`].
const EDIT_FLAGS: &[(&str, Takes, &str)] = &[
    ("join", Repeatedly("A-B"), "Add an edge, such as a3-c3"),
    ("cut", Repeatedly("A-B"), "Remove an edge, such as a1-c1"),
    ("arrow", Repeatedly("[SIDE:]A-B"), "Add a one-way edge, such as a3-c3 or x:a3-c3"),
    ("goal", Repeatedly("SIDE:POINTS"), "Let one side win by holding points, such as x:a1,c1"),
    ("jump", Nothing, "Let stones jump any stone, along straight lines unless jumps are listed"),
    ("capture", Nothing, "Let stones jump an enemy stone, which is captured"),
    ("fewest", Repeatedly("[SIDE:]N"), "A side with fewer than N stones has lost"),
    ("blocked", One("WORD"), "What a side with no move does: loses, draws or passes"),
    ("may-pass", Nothing, "Let a side pass on any turn"),
    ("place", Nothing, "Put the stones of the start in hand"),
    ("hand", Repeatedly("[SIDE:]N"), "Start with N stones in hand"),
    ("guard", Repeatedly("POINT"), "Let only a stone next to an enemy slide to this point"),
    ("unguard", Repeatedly("POINT"), "Lift the guard of a point"),
    ("ban", Repeatedly("MOVE"), "Ban a first move"),
    ("misere", Nothing, "Swap winner and loser"),
    ("no-misere", Nothing, "Undo the variant's swap of winner and loser"),
    ("start", One("POSITION"), "Start from this position, such as \"xo.ox x\""),
    ("max-plies", One("N"), "Draw the game after N plies; 0 for never"),
    ("repetitions", One("N"), "Draw the game when a position has stood N times; 0 for never"),
];

/// A variant, and edits on top of it.
#[derive(clap::Args)]
pub struct RuleFlags {
    /// A built-in game or a variant file [default: classic]
    #[arg(long, global = true, value_name = "NAME|FILE")]
    pub variant: Option<PathBuf>,

    #[command(flatten)]
    edits: EditFlags,
}

/// Each edit with the name of its flag.
struct EditFlags(Vec<(&'static str, Edit)>);

impl clap::Args for EditFlags {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(EDIT_FLAGS.iter().map(|&(name, takes, help)| {
            let read = move |value: &str| Edit::parse(name, value);
            let flag = Arg::new(name).long(name).global(true).value_parser(read);
            match takes {
                Nothing => {
                    flag.help(help).action(ArgAction::Set).num_args(0).default_missing_value("")
                }
                One(value) => flag.help(help).value_name(value),
                Repeatedly(value) => flag
                    .help(format!("{help} (repeatable)"))
                    .value_name(value)
                    .action(ArgAction::Append),
            }
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for EditFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = EDIT_FLAGS.iter().flat_map(|&(name, ..)| {
            let edits = matches.get_many::<Edit>(name).into_iter().flatten();
            edits.map(move |edit| (name, edit.clone()))
        });
        Ok(Self(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

impl RuleFlags {
    /// Where a repeatable flag stands on both sides of the command's name, clap keeps one side.
    pub fn check_none_lost(&self, args: impl Iterator<Item = OsString>) -> Result<()> {
        let args: Vec<_> = args.take_while(|arg| arg != "--").collect();
        for (name, ..) in EDIT_FLAGS.iter().filter(|(_, takes, _)| matches!(takes, Repeatedly(_))) {
            let flag = format!("--{name}");
            let given =
                args.iter().filter(|arg| arg.to_string_lossy().split('=').next() == Some(&flag));
            if given.count() > self.edits.0.iter().filter(|(kept, _)| kept == name).count() {
                bail!("{flag} stands both before and after the command; put all on one side");
            }
        }
        Ok(())
    }

    /// Whether any rule flag is given.
    pub fn are_given(&self) -> bool {
        self.variant.is_some() || !self.edits.0.is_empty()
    }

    /// The edits, in the order in which they apply.
    pub fn edits(&self) -> Vec<Edit> {
        let mut edits: Vec<_> = self.edits.0.iter().map(|(_, edit)| edit.clone()).collect();
        Edit::sort(&mut edits);
        edits
    }

    /// The rules that the flags describe.
    pub fn variant(&self) -> Result<Variant> {
        self.edit(self.base()?)
    }

    /// The rules before the edits.
    pub fn base(&self) -> Result<Variant> {
        Ok(self.variant.as_deref().map_or_else(|| Ok(Variant::classic()), variant::load)?)
    }

    /// Applies the edits, and adds them to the variant's name.
    pub fn edit(&self, mut variant: Variant) -> Result<Variant> {
        let (edits, mut name) = (self.edits(), variant.name().to_owned());
        for edit in &edits {
            if let Some(other) = edits.iter().find(|other| contradicts(edit, other)) {
                bail!("{edit} and {other} cannot both hold; keep one of the two flags");
            }
            variant = edit.apply(&variant).with_context(|| edit.to_string())?;
            let written = match edit {
                Edit::Start(_) => &Edit::Start(variant.position_text(variant.start()).to_string()),
                edit => edit,
            };
            name += &format!(" {written}");
        }
        warn_of_idle_rules(&variant);
        Ok(variant.with_name(&name))
    }
}

fn contradicts(first: &Edit, second: &Edit) -> bool {
    match (first, second) {
        (Edit::Cut(a, b), Edit::Join(c, d)) => (a, b) == (c, d) || (a, b) == (d, c),
        (Edit::Guard(a), Edit::Unguard(b)) => a == b,
        pair => matches!(pair, (Edit::Jump, Edit::Capture) | (Edit::Misere, Edit::NoMisere)),
    }
}

/// Such rules are valid, but seldom what was meant.
fn warn_of_idle_rules(variant: &Variant) {
    static WARNED: Once = Once::new();
    let warning = if Side::BOTH.iter().all(|&side| variant.stone_count(side) == 0) {
        "no side has a stone on the board or in hand; give them with --start or \"start\", \
         and add --place to have them placed one by one"
    } else if variant.jumps().is_empty()
        && Side::BOTH.iter().any(|&side| variant.jumping(side).is_some())
    {
        "no stone can jump, since the board has no jumps; list them under \"jumps\", \
         or draw three joined points in a straight line and use --jump or --capture"
    } else {
        return;
    };
    WARNED.call_once(|| _ = writeln!(io::stderr(), "warning: {warning}"));
}
