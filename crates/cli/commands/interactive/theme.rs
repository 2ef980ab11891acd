//! The files that XBoard and its engine read: stones, backdrop and rules.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use anyhow::{Context, Result};
use directories::BaseDirs;
use ponghauki_formats::{file, variant};
use ponghauki_protocol::cecp::{Board, STONE_COLOURS};
use ponghauki_rules::{Side, Variant};

pub const RULES: &str = "rules.json";
const STONE: &str = include_str!("stone.svg");

pub struct Theme {
    pub folder: PathBuf,
    pub backdrop: PathBuf,
}

impl Theme {
    /// Writes the files into the user's cache, where a printed command can find them later. Each
    /// set of rules has a folder of its own, so two windows do not disturb each other.
    pub fn write(variant: &Variant, board: &Board) -> Result<Self> {
        let (rules, mut hasher) = (variant::to_file(variant), DefaultHasher::new());
        rules.hash(&mut hasher);
        let user = BaseDirs::new().context("there is no home folder; set HOME")?;
        let name = format!("xboard-{:016x}", hasher.finish());
        let folder = std::path::absolute(user.cache_dir().join("ponghauki").join(name))?;
        // XBoard stretches a texture over the whole board if its name ends in the board's size.
        let [columns, rows] = board.size();
        let backdrop = folder.join(format!("board-{columns}x{rows}.png"));
        // An XBoard that is starting must never see half a file.
        let put = |name: &str, text: &str| {
            file::replace(&folder.join(name), |out| out.write_all(text.as_bytes()))
        };
        let write = || {
            fs::create_dir_all(&folder)?;
            file::replace(&backdrop, |out| board.backdrop(out))?;
            put(RULES, &rules)?;
            put("WhiteAdvisor.svg", &stone(board.white()))?;
            put("BlackAdvisor.svg", &stone(!board.white()))
        };
        write().with_context(|| {
            format!("cannot write {}; set XDG_CACHE_HOME to a folder of yours", folder.display())
        })?;
        Ok(Self { folder, backdrop })
    }
}

/// A stone carries its side's letter, so the sides differ in more than colour.
fn stone(side: Side) -> String {
    let mark = match side {
        Side::X => "M41 41 59 59M59 41 41 59",
        Side::O => "M39 50a11 11 0 1 0 22 0a11 11 0 1 0-22 0",
    };
    let [red, green, blue] = STONE_COLOURS[side];
    STONE.replace("COLOUR", &format!("#{red:02x}{green:02x}{blue:02x}")).replace("MARK", mark)
}
