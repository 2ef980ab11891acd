//! Matches in a real XBoard.

use std::fs;

use ponghauki_rules::{BuiltIn, Edit, Game, Variant};

use super::desktop::Desktop;
use super::notation;
use crate::support::BINARY;

const GAMES: usize = 4;

/// Replays the moves of each game that XBoard logged, and compares the results that it saved.
fn check_games(desktop: &Desktop, variant: &Variant, count: usize) {
    let (mut games, mut game) = (Vec::new(), Game::new(variant));
    let mut legs = String::new();
    for line in desktop.talk() {
        assert!(!line.starts_with("<Illegal") && !line.starts_with("<Error"), "{line}");
        if let Some(text) = line.strip_prefix("<move ") {
            legs += text;
            if !legs.ends_with(',') {
                notation::play(&mut game, &std::mem::take(&mut legs));
            }
        } else if line.starts_with(">result") && !game.played().is_empty() {
            games.push(std::mem::replace(&mut game, Game::new(variant)));
        }
    }
    assert_eq!(games.len(), count, "{}", variant.name());
    check_records(desktop, &games);
}

pub fn check_records(desktop: &Desktop, games: &[Game]) {
    let saved = desktop.read("games.pgn");
    let records: Vec<&str> = saved.split("[Event ").skip(1).collect();
    assert_eq!(records.len(), games.len(), "{saved}");
    for (record, game) in records.iter().zip(games) {
        let outcome = game.outcome().unwrap_or_else(|| panic!("ended too early: {record}"));
        let white = game.variant().start().turn();
        let score =
            outcome.winner.map_or("1/2-1/2", |side| if side == white { "1-0" } else { "0-1" });
        assert!(record.contains(&format!("[Result \"{score}\"]")), "{outcome}: {record}");
        let reason = outcome.reason.to_string();
        assert!(record.contains(reason.split_once(' ').unwrap().1), "{outcome}: {record}");
        let moves = record.rsplit("--}").next().unwrap().split_whitespace();
        let is_move = |word: &&str| word.starts_with('S') || *word == "--";
        assert_eq!(moves.filter(is_move).count(), game.played().len());
    }
}

#[test]
#[ignore = "needs xboard and xvfb"]
fn every_built_in_game_is_matched_under_its_own_name() {
    for built_in in notation::games() {
        // Random play on a large board outlasts XBoard's longest game.
        let is_small = BuiltIn::small().any(|game| game.name() == built_in.name());
        let [first, second] = if is_small { ["trapper", "random"] } else { ["hard", "medium"] };
        let desktop = Desktop::new();
        let mut xboard = desktop.command("/usr/games/xboard");
        xboard.arg("-fcp").arg(format!("\"{BINARY}\" --seed 1 --level {first}"));
        xboard.arg("-scp").arg(format!("\"{BINARY}\" --seed 2 --level {second}"));
        let rules = format!("-variant {} -xlegal -repeatsToDraw 0 -ruleMoves 0", built_in.name());
        desktop.start(xboard, &format!("{rules} -depth 3 -noGUI -matchGames {GAMES}")).finish();
        check_games(&desktop, &built_in.variant(), GAMES);
    }
}

#[test]
#[ignore = "needs xboard and xvfb"]
fn the_launcher_carries_a_file_and_its_edits_into_a_match() {
    let desktop = Desktop::new();
    let rules = r#"{"points": ["a1", "b1", "d1", "a2", "d3"], "hand": {"x": 2, "o": 1},
        "edges": [["a1", "b1"], ["b1", "d1"], ["a1", "a2"], ["d1", "d3"]], "max_plies": 30}"#;
    fs::write(desktop.home.path().join("my rules.json"), rules).unwrap();
    let mut launcher = desktop.command(BINARY);
    launcher.args(["xboard", "--variant", "my rules.json", "--join", "a2-d3", "--misere"]);
    launcher.args(["--start", "x.... o", "--level", "random", "--seed", "4", "--"]);
    desktop.start(launcher, &format!("-matchGames {GAMES}")).finish();
    let variant = ponghauki_formats::variant::parse(rules, "mine").unwrap();
    let edited = variant.join("a2", "d3").unwrap().with_misere(true).with_start("x.... o").unwrap();
    check_games(&desktop, &edited, GAMES);
    assert_eq!(desktop.read(".xboardrc"), "");
}

#[test]
#[ignore = "needs xboard and xvfb"]
fn passes_and_captures_reach_the_other_engine() {
    let desktop = Desktop::new();
    let mut launcher = desktop.command(BINARY);
    let flags = "xboard --variant achi --capture --may-pass --fewest 3 --level random --seed 4 --";
    launcher.args(flags.split(' '));
    desktop.start(launcher, &format!("-matchGames {}", 2 * GAMES)).finish();
    let edits =
        [Edit::Capture, Edit::parse("may-pass", "").unwrap(), Edit::parse("fewest", "3").unwrap()];
    let rules = Edit::apply_all(&edits, &Variant::built_in("achi").unwrap()).unwrap();
    check_games(&desktop, &rules, 2 * GAMES);
    let relayed = desktop.talk().into_iter().filter(|line| line.starts_with(">usermove"));
    let relayed = relayed.collect::<String>();
    assert!(relayed.contains("@@@@") && relayed.contains(','), "{relayed}");
}

#[test]
#[ignore = "needs xboard and xvfb"]
fn chains_and_removals_reach_the_other_engine() {
    let desktop = Desktop::new();
    fs::write(desktop.home.path().join("rules.json"), notation::COMPOUND).unwrap();
    let mut launcher = desktop.command(BINARY);
    launcher.args("xboard --variant rules.json --level random --seed 4 --".split(' '));
    desktop.start(launcher, &format!("-matchGames {}", 4 * GAMES)).finish();
    let rules = ponghauki_formats::variant::parse(notation::COMPOUND, "mine").unwrap();
    check_games(&desktop, &rules, 4 * GAMES);
    let relayed = desktop.talk().into_iter().filter(|line| line.starts_with(">usermove"));
    let relayed = relayed.collect::<String>();
    assert!(relayed.contains("a1a2,a2b3,b3c3") && relayed.contains(",e5b1"), "{relayed}");
}
