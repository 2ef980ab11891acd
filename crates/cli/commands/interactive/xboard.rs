//! `xboard`: starts XBoard on this engine.

use std::io::ErrorKind;
use std::path::{self, Path};
use std::{env, process, thread};

use anyhow::{Context, Result, bail, ensure};
use ponghauki_protocol::cecp::{BLACK_OUT, Board, PIECES, VARIANT};
use ponghauki_rules::excerpt;
use ponghauki_solver::SolveOptions;
use serde_json::json;

use super::Opponent;
use super::theme::{RULES, Theme};
use crate::flags::Common;

/// Debian's place for it, which many a PATH leaves out.
const GAMES_FOLDER: &str = "/usr/games";
/// XBoard cuts an engine's command line, and any path, after this many bytes.
const LONGEST_VALUE: usize = 480;
/// The width and height that the board may take, which fit a small screen.
const BOARD_PIXELS: [usize; 2] = [840, 528];
const SMALLEST_SIZE: usize = 21;

const SETTINGS: [[&str; 2]; 16] = [
    ["-variant", VARIANT],
    // A saved game is read before the engine has named the stones.
    ["-pieceToCharTable", PIECES],
    // The engine holds the rules, so XBoard must judge neither moves nor draws.
    ["-testLegality", "false"],
    ["-repeatsToDraw", "0"],
    ["-ruleMoves", "0"],
    ["-showTargetSquares", "true"],
    ["-highlightDragging", "true"],
    ["-showCoords", "true"],
    ["-startupMessage", ""],
    ["-useBoardTexture", "true"],
    ["-overrideLineGap", "0"],
    ["-highlightMoveWithArrow", "false"],
    ["-trueColors", "true"],
    // The backdrop does not turn with the board.
    ["-autoFlipView", "false"],
    ["-flipView", "false"],
    // None of this may end up in the user's settings for chess.
    ["-saveSettingsOnExit", "false"],
];

/// Play by mouse in XBoard
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ponghauki xboard --level medium
  ponghauki xboard --variant achi --side o
  ponghauki xboard --print -- -matchGames 10")]
pub struct Args {
    #[command(flatten)]
    opponent: Opponent,

    /// Show the command instead of running it
    #[arg(long)]
    print: bool,

    /// More options for XBoard itself
    #[arg(last = true, value_name = "XBOARD_OPTIONS")]
    more: Vec<String>,
}

impl Args {
    pub fn run(self, common: &Common) -> Result<()> {
        ensure!(self.print || !common.json, "xboard takes --json only together with --print");
        let variant = common.rules.variant()?;
        let board = Board::new(&variant)?;
        // A faulty table is better refused here than in a dialog.
        self.opponent.play.engine(&variant, common)?;
        let theme = Theme::write(&variant, &board)?;
        let words = self.command(common, &board, &theme)?;
        if !self.print {
            return start(&words);
        }
        let line = shlex::try_join(words.iter().map(String::as_str))?;
        Ok(common.print(|| json!({"command": words}), |out| writeln!(out, "{line}"))?)
    }

    fn command(&self, common: &Common, board: &Board, theme: &Theme) -> Result<Vec<String>> {
        let (engine, folder, backdrop) =
            (self.engine_line(common)?, text(&theme.folder)?, text(&theme.backdrop)?);
        // Any other variant would be played on this one's lines.
        let features = format!("variants=\"{VARIANT}\"");
        let options = format!("{BLACK_OUT}=0");
        let shape = shape(board);
        let mut settings = Vec::from(SETTINGS);
        settings.extend(shape.iter().map(|(flag, value)| [flag, value.as_str()]));
        settings.extend([
            ["-fcp", &engine],
            ["-scp", &engine],
            ["-firstDirectory", folder],
            ["-secondDirectory", folder],
            ["-firstOptions", &options],
            ["-firstFeatures", &features],
            ["-pieceImageDirectory", folder],
            ["-liteBackTextureFile", backdrop],
            ["-darkBackTextureFile", backdrop],
        ]);
        match self.opponent.side(board.white()) {
            None => settings.push(["-mode", "EditGame"]),
            Some(side) if side == board.white() => settings.push(["-mode", "MachineWhite"]),
            Some(_) => {}
        }
        for [_, value] in &settings {
            ensure!(
                value.len() <= LONGEST_VALUE && !value.contains('}'),
                "XBoard cannot read {}; use a path that is shorter and has no }}",
                excerpt(value)
            );
        }
        let flags = settings.into_iter().flatten().map(str::to_owned);
        Ok([program()].into_iter().chain(flags).chain(self.more.iter().cloned()).collect())
    }

    /// The engine's command line, to be run in the theme's folder.
    fn engine_line(&self, common: &Common) -> Result<String> {
        let play = &self.opponent.play;
        let mut line = format!("{} --variant {RULES}", quoted(&env::current_exe()?)?);
        if let Some(level) = play.level {
            line += &format!(" --level {level}");
        }
        if let Some(seed) = play.seed {
            line += &format!(" --seed {seed}");
        }
        if let Some(table) = &play.table {
            line += &format!(" --table {}", quoted(&path::absolute(table)?)?);
        }
        if common.quick_memory() != SolveOptions::QUICK_MEMORY {
            line += &format!(" --memory {}", common.quick_memory());
        }
        let threads = rayon::current_num_threads();
        if thread::available_parallelism().is_ok_and(|cores| cores.get() != threads) {
            line += &format!(" --threads {threads}");
        }
        Ok(line)
    }
}

/// The engine gives the board's shape too, but by then XBoard has scaled the backdrop.
fn shape(board: &Board) -> [(&'static str, String); 4] {
    let ([columns, rows], [width, height]) = (board.size(), BOARD_PIXELS);
    // Whatever the board, `-size` is an eighth of its width.
    let size = (width.min(height * columns / rows) / 8).max(SMALLEST_SIZE);
    let numbers = [
        ("-boardWidth", board.files()),
        ("-boardHeight", rows),
        ("-holdingsSize", board.has_reserve().into()),
        ("-size", size),
    ];
    numbers.map(|(flag, number)| (flag, number.to_string()))
}

fn text(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("{} is not UTF-8; use another path", path.display()))
}

/// A path as one word of an engine's command line, where XBoard knows quotes but no escapes.
fn quoted(path: &Path) -> Result<String> {
    let path = text(path)?;
    let quote = ['"', '\''].into_iter().find(|&quote| !path.contains(quote));
    let quote =
        quote.with_context(|| format!("{path} has both kinds of quote; use another path"))?;
    Ok(format!("{quote}{path}{quote}"))
}

/// `xboard`, or its whole path if PATH would not find it.
fn program() -> String {
    let has_it = |folder: &Path| folder.join("xboard").is_file();
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&path).any(|folder| has_it(&folder));
    let in_games = !on_path && has_it(GAMES_FOLDER.as_ref());
    let found = if in_games { format!("{GAMES_FOLDER}/xboard") } else { "xboard".to_owned() };
    env::var("XBOARD").ok().filter(|given| !given.is_empty()).unwrap_or(found)
}

fn start(words: &[String]) -> Result<()> {
    let program = &words[0];
    match process::Command::new(program).args(&words[1..]).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => bail!(
            "XBoard failed ({status}); it needs a graphical display, and `ponghauki play` does not"
        ),
        Err(why) if why.kind() == ErrorKind::NotFound => bail!(
            "{program} was not found; install XBoard with `sudo apt install xboard`, \
             `sudo dnf install xboard` or `brew install xboard`, or set XBOARD to its path. \
             `ponghauki play` needs only a terminal"
        ),
        Err(why) => Err(why).with_context(|| format!("cannot start {program}")),
    }
}
