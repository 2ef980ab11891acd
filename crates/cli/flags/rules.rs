//! The rule flags.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{LazyLock, Once};

use anyhow::{Result, bail};
use clap::{Arg, ArgAction, ArgMatches};
use ponghauki_formats::variant;
use ponghauki_rules::{Edit, EditForm, Side, Switch, Variant};

/// Each form of an edit is a flag of that name.
static FORMS: LazyLock<Vec<EditForm>> = LazyLock::new(Edit::forms);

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
        command.args(FORMS.iter().map(|EditForm { name, value, is_repeatable, help, .. }| {
            let read = move |value: &str| Edit::parse(name, value);
            let flag = Arg::new(&**name).long(&**name).global(true).value_parser(read);
            match (*value, is_repeatable) {
                ("", _) => {
                    flag.help(help).action(ArgAction::Set).num_args(0).default_missing_value("")
                }
                (value, false) => flag.help(help).value_name(value),
                (value, true) => flag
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
        let given = FORMS.iter().flat_map(|EditForm { name, .. }| {
            let edits = matches.get_many::<Edit>(name).into_iter().flatten();
            edits.map(move |edit| (name.as_str(), edit.clone()))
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
        for EditForm { name, .. } in FORMS.iter().filter(|form| form.is_repeatable) {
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
    pub fn edit(&self, variant: Variant) -> Result<Variant> {
        let variant = variant.with_edits(&self.edits())?;
        warn_of_idle_rules(&variant);
        Ok(variant)
    }
}

/// Such rules are valid, but seldom what was meant.
fn warn_of_idle_rules(variant: &Variant) {
    static WARNED: Once = Once::new();
    let is_idle = |it: &&Switch| it.value(variant, Side::X) > 0 && !it.applies_to(variant);
    let warning = if Side::BOTH.iter().all(|&side| variant.stone_count(side) == 0) {
        "no side has a stone on the board or in hand; give them with --start or \"start\", \
         and add --place to have them placed one by one"
    } else if variant.jumps().is_empty()
        && Side::BOTH.iter().any(|&side| variant.jumping(side).is_some())
    {
        "no stone can jump, since the board has no jumps; list them under \"jumps\", \
         or draw three joined points in a straight line and use --jump or --capture"
    } else if let Some(idle) = Switch::ALL.iter().find(is_idle) {
        let key = idle.key();
        &format!("\"{key}\" changes nothing, since these rules have no captures of its kind")
    } else {
        return;
    };
    WARNED.call_once(|| _ = writeln!(io::stderr(), "warning: {warning}"));
}
