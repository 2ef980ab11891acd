//! `analyze`: one position and the value of each of its moves.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use ponghauki_formats::diagram;
use ponghauki_lab::json::ValueJson;
use ponghauki_rules::{Game, Move, Variant};
use ponghauki_solver::{Judge, Table, Value};
use serde_json::json;

use crate::flags::{Common, PositionFlag};
use crate::output;

/// Draw a position and give the exact value of each move
#[derive(clap::Args)]
#[command(after_help = "\
Values follow the draw rules. Where endless play would give another, both are shown.

Examples:
  ponghauki analyze --position \"x.xoo o\"
  ponghauki analyze --moves \"a3b2 a1a3\"
  ponghauki analyze --variant three-mens-morris")]
pub struct Args {
    #[command(flatten)]
    position: PositionFlag,

    /// Moves to play from the position first, with spaces or commas between them
    #[arg(long, value_name = "MOVES", num_args = 1..)]
    moves: Vec<String>,

    /// Read a file that `solve --out` wrote instead of solving
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
}

/// The value of a position and those of its moves, the best first.
#[derive(PartialEq)]
struct Values {
    value: Value,
    moves: Vec<(Move, Value)>,
}

struct Analysis {
    game: Game,
    real: Values,
    endless: Values,
    proven: bool,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        let variant = common.rules.variant()?;
        let game = self.position.game(&variant, &self.moves)?;
        let analysis = Analysis::new(game, &common.table(&variant, self.table.as_deref())?)?;
        Ok(common.print(|| analysis.to_json(), |out| analysis.describe(out))?)
    }
}

impl Analysis {
    fn new(game: Game, table: &Table) -> Result<Self> {
        let position = game.position();
        let endless = Values { value: table.value(position)?, moves: table.move_values(position)? };
        let (mut judge, mut moves) = (Judge::new(table), Vec::new());
        let proven = judge.moves(&game, &mut moves)?;
        moves.sort_by_key(|&(next, value)| (std::cmp::Reverse(value), next));
        let value =
            moves.first().map_or_else(|| judge.value(&game).map(|it| it.0), |it| Ok(it.1))?;
        Ok(Self { game, real: Values { value, moves }, endless, proven })
    }

    fn to_json(&self) -> serde_json::Value {
        let variant = self.game.variant();
        let mut all = self.real.to_json(variant);
        all["position"] = variant.position_text(self.game.position()).to_string().into();
        if self.real != self.endless {
            all["endless"] = self.endless.to_json(variant);
        }
        if self.real != self.endless || !self.proven {
            all["ended_by"] = self.game.outcome().map(|outcome| outcome.reason.name()).into();
            all["proven"] = self.proven.into();
        }
        all
    }

    fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        let (variant, position) = (self.game.variant(), self.game.position());
        let (endless, side) = (&self.endless, output::stone(position.turn()));
        let Values { value, moves } = &self.real;
        writeln!(out, "{}", output::board(variant, position))?;
        writeln!(out, "Position: {}", variant.position_text(position))?;
        writeln!(out, "Status: {}", diagram::status(&self.game))?;
        writeln!(out, "Value: {value} for {side}")?;
        if *value != endless.value {
            let why = self.hindrance(endless.value);
            writeln!(out, "In endless play: {} for {side}, {why}", endless.value)?;
        }
        if !self.proven {
            writeln!(out, "Not proven: repetition may make a win or a loss longer, or a draw.")?;
        }
        let row = |&(next, value): &(Move, Value)| {
            let other = endless.moves.iter().find(|it| it.0 == next && it.1 != value);
            let note =
                other.map(|&(_, it)| format!(" ({it} in endless play, {})", self.hindrance(it)));
            let verdict = format!("{value}{}", note.unwrap_or_default());
            vec![format!("  {}", variant.move_text(next)), verdict]
        };
        write!(out, "{}", output::columns(&moves.iter().map(row).collect::<Vec<_>>(), 2))
    }

    /// Why the game does not reach the end that endless play would.
    fn hindrance(&self, endless: Value) -> String {
        let (variant, position) = (self.game.variant(), self.game.position());
        match variant.max_plies() {
            _ if self.game.outcome().is_some() => "but a draw rule has ended the game".to_owned(),
            Some(limit) if endless.within(variant.plies_left(position)) != endless => {
                format!("but the draw on ply {limit} cuts that off")
            }
            _ => "but the repetition rule is in the way".to_owned(),
        }
    }
}

impl Values {
    fn to_json(&self, variant: &Variant) -> serde_json::Value {
        let entry = |&(next, value): &(Move, Value)| {
            let mut entry = json!(ValueJson::from(value));
            entry["move"] = variant.move_text(next).to_string().into();
            entry
        };
        let mut all = json!(ValueJson::from(self.value));
        all["moves"] = self.moves.iter().map(entry).collect();
        all
    }
}
