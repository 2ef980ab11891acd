//! `ponghauki play`, on a pipe.

use crate::support::{assert_refused, command, data, finish, piped};
use ponghauki_rules::BuiltIn;
use ponghauki_solver::Level;

/// Left against right with x to move: a3b2 wins at once, and a1b2 draws.
const SIDES: &str = "xo.xo x";

/// The transcript of typing `script`, whose lines are divided by semicolons.
fn play(args: &[&str], script: &str) -> String {
    piped(&[&["play"], args].concat(), script.replace("; ", "\n") + "\n")
}

fn two_people(args: &[&str], script: &str) -> String {
    play(&[&["--side", "both"], args].concat(), script)
}

/// Checks that `parts` stand in `transcript` in this order.
#[track_caller]
fn assert_shows(transcript: &str, parts: &[&str]) {
    parts.iter().fold(transcript, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in turn in:\n{transcript}")).1
    });
}

#[test]
fn the_first_screen_shows_the_rules_the_board_and_the_draw() {
    let expected = format!(
        "\
Playing classic: you are x, and the engine plays o at level {}.
Slide a stone along a line to an empty point. Whoever cannot move loses.
Type a move like a3b2, or help.

x       x      a3      c3
| \\   / |      | \\   / |
|   .   |      |   b2  |
| /   \\ |      | /   \\ |
o ----- o      a1 ---- c1

x to move; drawn in 50 plies.
x> \n",
        Level::default()
    );
    assert_eq!(piped(&["play"], ""), expected);
}

#[test]
fn a_move_can_be_typed_in_many_ways() {
    for typed in ["a3b2", "A3-B2", "a3", " a3 b2 ", "a3 - b2", "\u{feff}a3\r"] {
        assert_shows(&play(&[], typed), &["x plays a3b2.", "o plays a1a3.", "drawn in 48 plies"]);
    }
    assert_shows(&two_people(&[], "c3; c3"), &["x plays c3b2.", "o plays c1c3."]);
    let placed = two_people(&["--variant", "do-guti"], "B2");
    assert_shows(&placed, &["x plays b2.", "in hand: x 1, o 2"]);
}

#[test]
fn a_typing_mistake_is_explained_and_changes_nothing() {
    let long = "a".repeat(100_000);
    let mistakes = [
        ("b2", "More than one move fits b2; type a3b2 or c3b2."),
        ("a1", "No move leaves or reaches a1; play a3b2 or c3b2."),
        ("a3c3", "c3 is not empty"),
        ("a1b2", "x is to move and has no stone on a1"),
        ("z9", "is no move"),
        ("hnit", "the nearest is hint"),
        ("resing", "the nearest is resign"),
        ("q", "is no move or command"),
        ("é3\u{1b}[2J", "is no move"),
        (&long, "longer than the limit"),
        ("", "x> "),
    ];
    for (typed, part) in mistakes {
        let transcript = play(&[], &format!("{typed}; a3"));
        assert_shows(&transcript, &[part, "x plays a3b2."]);
        assert_eq!(transcript.matches(" plays ").count(), 3, "{transcript}");
        assert!(!transcript.contains('\u{1b}'));
    }
    assert_shows(&piped(&["play"], b"\xff\na3\n".to_vec()), &["UTF-8", "x plays a3b2."]);
}

#[test]
fn the_person_can_take_either_side_against_every_level() {
    for level in Level::ALL {
        let transcript = play(&["--side", "O", "--level", level.name()], "undo");
        assert_shows(&transcript, &["you are o", level.name(), "x plays ", "no move of yours"]);
    }
}

#[test]
fn every_game_can_be_played() {
    let small = BuiltIn::small().map(|game| (game, "trapper"));
    for (game, level) in small.chain(BuiltIn::large().map(|game| (game, "random"))) {
        let variant = game.variant();
        let first = variant.move_text(variant.moves(variant.start()).last().unwrap()).to_string();
        let transcript = play(&["--variant", game.name(), "--level", level], &first);
        assert_shows(&transcript, &[game.name(), &format!("x plays {first}."), "o plays "]);
    }
}

#[test]
fn the_rules_follow_the_variant() {
    assert_shows(&play(&["--misere"], ""), &["Whoever cannot move wins."]);
    assert_shows(&play(&["--variant", "mu-torere"], ""), &["enemy stone may slide to b2."]);
    let morris = play(&["--variant", "three-mens-morris-no-centre"], "");
    assert_shows(&morris, &["Place your stones", "wins:", "a3-b3-c3", "may not be b2."]);
}

#[test]
fn a_seed_repeats_a_game_with_or_without_hints() {
    let engine_moves = |script: &str| {
        let args = ["--variant", "achi", "--level", "random", "--side", "o", "--seed", "5"];
        let transcript = play(&args, &script.repeat(8));
        transcript.lines().filter(|line| line.starts_with("x plays")).collect::<String>()
    };
    assert_eq!(engine_moves("new; "), engine_moves("hint; new; "));
}

#[test]
fn hint_moves_and_help_answer_without_moving() {
    let transcript = play(&["--level", "random", "--position", SIDES], "hint; MOVES; help; board");
    let parts = ["Try a3b2: with best play it is a win in 1 ply.", "Moves: a3b2 a1b2", "resign"];
    assert_shows(&transcript, &parts);
    assert_eq!(transcript.matches("x to move; drawn in 50 plies.").count(), 2);
}

#[test]
fn undo_returns_to_the_persons_turn() {
    assert_shows(&play(&[], "a3; undo"), &["Took back a3b2 a1a3.", "drawn in 50 plies"]);
    assert_shows(&two_people(&[], "a3; a1; undo"), &["Took back a1a3.", "o to move"]);
    assert_shows(&play(&[], "a3; resign; undo"), &["x resigns", "x to move; drawn in 48"]);
    let won = play(&["--position", SIDES], "a3; a1; undo");
    assert_shows(&won, &["x wins: o is blocked.", "The game is over.", "Took back a3b2.", "x> "]);
    assert!(!won.contains("losing move"));
}

#[test]
fn both_draw_rules_are_counted_down() {
    let capped = two_people(&["--max-plies", "2"], "a3; a1");
    assert_shows(&capped, &["drawn in 2 plies", "drawn in 1 ply.", "draw: the ply limit"]);
    let open = ["--variant", "mu-torere", "--start", "x.......o x"];
    let repeated = two_people(&open, &"a3b3; c1b1; b3a3; b1c1; ".repeat(2));
    assert_shows(&repeated, &["visit 1 to", "visit 2 to", "draw: the position has repeated."]);
}

#[test]
fn a_loss_shows_the_move_that_lost_and_the_shape() {
    let parts = [
        "o wins: x is blocked.",
        "The losing move was c1a1, on ply 1; a3a1 would have held the draw.",
        "It let o win in 1 ply: c3c1",
        "The shape: x is shut in on a3 and a1, and cannot reach c3.",
        "Never end your move holding the left side (a3 and a1)",
    ];
    assert_shows(&play(&["--level", "hard", "--position", "xoo.x x"], "c1a1"), &parts);
}

#[test]
fn a_resignation_is_reviewed_too() {
    assert_shows(
        &play(&[], "resign; hint"),
        &["o wins: x resigns.", "Nothing was lost", "is over"],
    );
    let morris = ["--variant", "three-mens-morris"];
    let doomed = play(&[&morris[..], &["--side", "o"]].concat(), "resign");
    assert_shows(&doomed, &["o was lost from the start"]);
    let careless = two_people(&morris, "a1; b2; a2; a3; b3; resign");
    assert_shows(&careless, &["o resigns.", "Nothing was lost yet: with best play it was a win"]);
    let lost = two_people(&morris, "a3; c2; b2; resign");
    assert_shows(
        &lost,
        &["The losing move was c2, on ply 2", "x holds the line", "a1--b1--c1", "Type new"],
    );
}

#[test]
fn a_board_without_a_table_says_so() {
    let args =
        ["--variant", &data("boards/grid-4x4-6.json"), "--memory", "1KB", "--max-plies", "4"];
    let transcript = play(&[&args[..], &["--side", "o"]].concat(), "hint; resign");
    assert_shows(&transcript, &["Note: no table", "x plays", "Try ", "losing move is unknown"]);
}

#[test]
fn a_game_that_is_over_at_the_start_is_no_trap() {
    let transcript = play(&["--position", "x.oxo x"], "a3; undo; new; quit; help");
    assert_shows(&transcript, &["x is blocked", "lost from the start", "is over", "no move of"]);
    assert!(transcript.ends_with("> quit\n"));
}

#[test]
fn colour_needs_a_terminal_or_force_and_yields_to_no_color() {
    let coloured = |variables: &[&str]| {
        let mut play = command(&["play"]);
        play.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        play.envs(variables.iter().map(|name| (name, "1")));
        finish(play, "a3\n").stdout.contains('\u{1b}')
    };
    assert!(!coloured(&[]));
    assert!(coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn bad_flags_are_refused() {
    assert_refused(&["play", "--json"], &["--json", "engine"]);
    assert_refused(&["play", "--side", "red"], &["x, o, both"]);
    assert_refused(&["play", "--position", "xxx.o x"], &["--position", "x must have 2"]);
    assert_refused(&["play", "--table", "missing.table"], &["missing.table"]);
}

/// The transcript of two people under the rules in `json`.
fn with_rules(json: &str, script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rules.json");
    std::fs::write(&file, json).unwrap();
    two_people(&["--variant", file.to_str().unwrap()], script)
}

#[test]
fn a_person_can_pass_where_the_rules_allow_it() {
    let free = two_people(&["--may-pass"], "help; PASS; a1; undo; undo");
    let parts = ["You may pass", "move no stone", "x passes.", "o plays a1b2.", "Took back pass."];
    assert_shows(&free, &parts);
    let forced = two_people(&["--blocked", "passes", "--position", SIDES], "a3; a3; pass");
    assert_shows(&forced, &["the only move is pass", "reaches a3; play pass.", "o passes."]);
    assert_shows(
        &play(&["--blocked", "passes", "--position", ".oxxo o", "--side", "x"], ""),
        &["o passes."],
    );
    assert_shows(&play(&[], "pass"), &["these rules allow no pass"]);
}

#[test]
fn captures_are_named_and_counted_until_too_few_are_left() {
    let kaooa = |hands: &str| {
        let position = format!("o....x.... o 3 {hands}");
        two_people(&["--variant", "kaooa", "--position", &position], "b2")
    };
    assert_shows(
        &kaooa("6,0"),
        &["o plays a1b2 and captures b1.", "in hand: x 6", "captured: x 1"],
    );
    assert_shows(&kaooa("3,0"), &["captures b1.", "o wins: x has too few stones."]);
}

#[test]
fn arrows_goals_and_a_blocked_draw_are_explained() {
    let hounds = two_people(&["--variant", "hare-and-hounds"], "b3c3; d2; c3b3");
    assert_shows(&hounds, &["o wins by holding a2", "x may go from b3 to c3 only"]);
    let goal = two_people(&["--goal", "x:b2"], "a3");
    assert_shows(&goal, &["x wins: x has reached its goal.", "o was lost from the start"]);
    let drawn = two_people(&["--blocked", "draws", "--position", SIDES], "a3");
    assert_shows(&drawn, &["drawn when a side cannot move", "draw: o is blocked."]);
    assert!(!drawn.contains("losing move"));
}

#[test]
fn points_that_are_words_or_numbers_are_typed_with_a_dash_or_a_space() {
    let words = ["--variant", &data("cases/neighbour-map.json")];
    for typed in ["tl-centre", "TL Centre", "tl - centre", "TL"] {
        let parts = ["like tl-centre,", "x plays tl-centre.", "o plays bl-tl."];
        assert_shows(&play(&words, typed), &parts);
    }
    assert_shows(&play(&words, "center; help"), &["the nearest is centre", "tl-centre, tl centre"]);
    let numbers = two_people(&["--variant", &data("cases/numbered-points.json")], "02; 0 2; 3");
    assert_shows(&numbers, &["is no move", "x plays 0-2.", "o plays 3-0."]);
    let far =
        r#"{"edges": {"Süd": ["北"], "北": ["q"], "q": []}, "start": {"x": ["süd"], "o": ["q"]}}"#;
    assert_shows(&with_rules(far, "SÜD 北"), &["x plays süd-北.", "o is blocked"]);
}

#[test]
fn a_point_named_like_a_command_is_the_point_until_the_game_is_over() {
    let house = r#"{"edges": {"exit": ["hint"], "hint": ["new"], "new": ["hall"], "hall": []},
        "hand": {"x": 1, "o": 1}}"#;
    let transcript = with_rules(house, "/hint; exit; exit; hall; exit; resign; exit; help");
    let parts = [
        "type /hint, /new or /exit.",
        "Try ",
        "x plays exit.",
        "exit is not empty; /exit is the command.",
        "x plays exit-hint.",
    ];
    assert_shows(&transcript, &parts);
    assert!(transcript.ends_with("> exit\n"), "{transcript}");
}

#[test]
fn a_mill_asks_for_its_removal_and_a_chain_names_its_victims() {
    let morris = ["--variant", &data("boards/six-mens-morris.json")];
    let transcript = two_people(&morris, "a5; a1; c5; b2; e5; e5 x b2; help");
    let mill = "x plays e5xb2: a mill, which removes b2.";
    assert_shows(&transcript, &["must remove one of", mill, "MOVExPOINT"]);

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rules.json");
    std::fs::write(&file, crate::xboard::notation::COMPOUND).unwrap();
    let transcript =
        two_people(&["--variant", file.to_str().unwrap()], "a1a3; a1 a3 c3; undo; b1xe5");
    assert_shows(
        &transcript,
        &["must go on to c3", "x plays a1a3c3 and captures a2 and b3.", "x plays b2b1xe5"],
    );
}

#[test]
#[cfg(unix)]
fn a_program_is_played_and_its_faults_leave_the_game_standing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("stubborn.sh");
    let script = "while read -r word _; do case $word in\nugi) echo ugiok;; isready) echo readyok;;\n\
                  go) echo bestmove a1a3;; quit) exit;; esac; done";
    std::fs::write(&file, script).unwrap();
    let bot = format!("sh {}", file.display());
    let transcript = play(&["--engine", &bot], "c3b2; c1c3; ; undo; a3b2; hint");
    let fault = "played an illegal move";
    let parts = [
        "stubborn",
        "plays o.",
        fault,
        "not your turn",
        fault,
        "Took back c3b2",
        "o plays a1a3.",
        "Try b2a1",
    ];
    assert_shows(&transcript, &parts);
    assert_refused(&["play", "--engine", "./no-such-bot"], &["no-such-bot"]);
    assert_refused(&["play", "--engine", &bot, "--side", "both"], &["--side both"]);
}
