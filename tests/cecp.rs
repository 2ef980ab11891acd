//! The engine as XBoard sees it, without XBoard.

use crate::xboard::notation;

use std::fs;

use crate::support::{Dialogue, data, piped, seeded};
use ponghauki_rules::{Game, Side, Variant};
use ponghauki_solver::Level;
use proptest::prelude::*;

/// The answers to `script`, whose lines are divided by semicolons.
fn answers(args: &[&str], script: &str) -> Vec<String> {
    let input = format!("xboard\n{}\n", script.replace("; ", "\n"));
    piped(args, input).lines().map(str::to_owned).collect()
}

#[track_caller]
fn assert_answers(args: &[&str], script: &str, expected: &[&str]) {
    assert_eq!(answers(args, script), expected, "{script}");
}

/// The answers under the rules in `json`.
fn answers_with_rules(json: &str, script: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rules.json");
    fs::write(&file, json).unwrap();
    answers(&["--variant", file.to_str().unwrap()], script)
}

/// An engine on a board that no table fits, so that it has to search.
fn searching_engine() -> Dialogue {
    let mut engine =
        Dialogue::start(&["--variant", &data("boards/grid-7x7-20.json"), "--memory", "1KB"]);
    engine.send("xboard\nnew\nvariant ponghauki\npost\nping 0");
    let greeting = engine.until("pong 0");
    assert!(greeting[1].starts_with("telluser no table, so searching instead"), "{greeting:?}");
    engine
}

#[test]
fn the_features_name_every_game_and_level() {
    let features = answers(&["--level", "easy"], "protover 2").join("\n");
    assert!(features.ends_with("feature done=1"), "{features}");
    for feature in "setboard=1 usermove=1 ping=1 highlight=1 analyze=1 colors=0 sigint=0".split(' ')
    {
        assert!(features.contains(feature), "{feature}");
    }
    let games: Vec<_> = notation::games().map(|game| game.name()).collect();
    assert!(features.contains(&format!("variants=\"ponghauki,{}\"", games.join(","))));
    let levels = features.lines().find(|line| line.contains("Level -combo")).unwrap();
    assert!(Level::ALL.iter().all(|level| levels.contains(level.name())), "{levels}");
    assert_eq!(levels.split('*').nth(1).and_then(|rest| rest.get(..4)), Some("easy"));
}

#[test]
fn options_are_offered_as_one_word_and_taken_with_spaces_too() {
    for (overhead, black_out) in [("MoveOverhead", "BlackOut"), ("Move Overhead", "Black Out")] {
        let lines = answers(&[], &format!("option {overhead}=7; option {black_out}=0; protover 2"));
        for option in ["MoveOverhead -spin 7 0 10000", "BlackOut -check 0"] {
            assert!(lines.contains(&format!("feature option=\"{option}\"")), "{lines:?}");
        }
    }
}

#[test]
fn only_a_first_line_of_xboard_chooses_cecp() {
    assert_eq!(piped(&[], "\u{feff}\r\nxboard\r\nping 7\r\n"), "pong 7\n");
    assert!(piped(&[], "isready\nxboard\nisready\n").ends_with("readyok\n"));
}

#[test]
fn a_variant_is_defined_before_the_pong() {
    let setup = |args, script| answers(args, script)[0].replace("setup (.....S......s.) ", "");
    assert_eq!(answers(&[], "new; variant ponghauki; ping 1")[1], "pong 1");
    assert_eq!(setup(&[], "variant ponghauki"), "3x3+0_fairy S*S/*1*/s*s w - - 0 1");
    assert_eq!(setup(&[], "variant achi"), "3x3+1_fairy 3/3/3[SSSSssss] w - - 0 1");
    assert_eq!(
        setup(&[], "option Black Out=0; variant classic"),
        "3x3+0_fairy S1S/3/s1s w - - 0 1"
    );
    let diagonal = ["--variant", "diagonal"];
    assert_eq!(setup(&diagonal, "variant ponghauki"), "3x3+0_fairy S*s/*1*/s*S w - - 0 1");
    assert_eq!(setup(&diagonal, "variant classic"), "3x3+0_fairy S*S/*1*/s*s w - - 0 1");
}

#[test]
fn new_returns_to_the_configured_game() {
    assert_eq!(answers(&[], "variant achi; new; lift a3")[1], "highlight 3/1Y1/3");
}

#[test]
fn every_game_is_played_by_the_rules_and_its_result_claimed() {
    for built_in in notation::games() {
        let mut engine = Dialogue::start(&["--level", "random", "--seed", "3"]);
        engine.send(&format!("xboard\nnew\nvariant {}", built_in.name()));
        let mut game = Game::new(&built_in.variant());
        while game.outcome().is_none() {
            let mut chosen = engine.ask("go", "move ");
            if chosen.ends_with(',') {
                chosen += &engine.ask("", "move ");
            }
            let played = notation::play(&mut game, &chosen);
            assert_eq!(chosen.starts_with("S@"), played.from().is_none());
        }
        let score = match game.outcome().unwrap().winner {
            Some(Side::X) => "1-0 {",
            Some(Side::O) => "0-1 {",
            None => "1/2-1/2 {Draw: ",
        };
        let rest = engine.close();
        assert!(rest.len() == 1 && rest[0].starts_with(score), "{}: {rest:?}", built_in.name());
    }
}

#[test]
fn results_carry_their_reason() {
    let sides = "setboard S*s/*1*/S*s w - - 0 1";
    let blocked = "1-0 {Black is blocked}";
    assert_answers(&[], &format!("{sides}; go"), &["move a3b2", blocked]);
    assert_answers(&[], &format!("{sides}; usermove a3b2"), &[blocked]);
    assert_answers(&[], &format!("force; {sides}; a3b2; go"), &[blocked, blocked]);
    let misere = "0-1 {Black is blocked under misere rules}";
    assert_answers(&["--misere"], &format!("{sides}; a3b2"), &[misere]);
    let line = answers(&[], "variant achi; force; S@a1; S@a2; S@b1; s@b2; S@c1");
    assert_eq!(line[1..], ["1-0 {White has a line}"]);
    let capped = "1/2-1/2 {Draw: the ply limit is reached}";
    assert_answers(&["--max-plies", "2"], "usermove a3b2", &["move a1a3", capped]);
}

#[test]
fn the_move_number_of_a_fen_counts_towards_the_ply_limit() {
    let last = "force; setboard S*S/*1*/s*s b - - 0 25; a1b2";
    assert_answers(&[], last, &["1/2-1/2 {Draw: the ply limit is reached}"]);
    assert_answers(&[], &last.replace("25", "24"), &[]);
}

#[test]
fn a_start_that_the_gui_sends_back_keeps_its_banned_move() {
    let refusal = &answers(&[], "variant umul-gonu; setboard S*s/*1*/S*s w - - 0 1; a3b2")[1];
    assert_eq!(refusal, "Illegal move (it is banned as the first move): a3b2");
}

#[test]
fn white_is_whoever_moves_first() {
    let lines = answers(&["--start", "xo.xo o"], "new; variant ponghauki; go");
    assert!(lines[0].ends_with(" s*S/*1*/s*S w - - 0 1"), "{lines:?}");
    assert_eq!(lines[1..], ["move c3b2", "1-0 {Black is blocked}"]);
}

#[test]
fn the_engine_moves_only_for_its_side() {
    assert_answers(&[], "new; usermove a3b2", &["move a1a3"]);
    assert_answers(&[], "new; force; usermove a3b2; ping 1", &["pong 1"]);
    assert_answers(&[], "force; a3b2; playother; a1a3", &["move b2a1"]);
    assert_answers(&[], "new; result * {aborted}; a3b2", &[]);
}

#[test]
fn an_illegal_move_is_refused_in_words_that_xboard_acts_on() {
    let scripts = [
        "usermove a3c3",
        "usermove a3a2",
        "usermove a1b2",
        "usermove S@b2",
        "usermove e2e4",
        "usermove a3a3",
        "usermove",
        "setboard 8/8 w; usermove a3b2",
        "variant normal; usermove a3b2",
        "force; setboard S*S/*1*/s*s w - - 0 26; usermove a3b2",
    ];
    for script in scripts {
        let refusal = answers(&[], script).pop().unwrap();
        assert!(refusal.starts_with("Illegal move ("), "{script}: {refusal}");
        // It takes a refusal with one of these for the answer to another command.
        for word in "name rating ? result board bk variant hint depth draw time".split(' ') {
            assert!(!refusal.contains(word), "{script}: {refusal}");
        }
    }
    assert_eq!(answers(&[], "usermove a3a1; usermove a3b2")[1], "move a1a3");
}

#[test]
fn undo_and_remove_take_moves_back() {
    assert_answers(&[], "a3b2; remove; c3b2", &["move a1a3", "move c1c3"]);
    assert_answers(&[], "force; a3b2; undo; lift c3", &["highlight 3/1Y1/3"]);
    let refused = ["Error (command not legal now): remove", "highlight Y2/3/3"];
    assert_answers(&[], "force; a3b2; remove; lift a1", &refused);
}

#[test]
fn lifting_marks_the_legal_targets() {
    let none = "highlight 3/3/3";
    assert_answers(&[], "lift a3; lift a1; lift a2", &["highlight 3/1Y1/3", none, none]);
    let placing = answers(&[], "variant do-guti; force; lift e1; S@b2; lift _3; lift b2");
    assert_eq!(placing[1..], ["highlight Y1Y/1Y1/Y1Y", "highlight Y1Y/3/Y1Y", none]);
    let valued = answers(&[], "variant achi; force; S@a1; S@a2; S@b1; S@b2; analyze; lift e1");
    assert!(valued[2].ends_with("/2G") && valued[2].contains('R'), "{valued:?}");
}

#[test]
fn a_faulty_position_is_explained_and_holds_until_the_next() {
    let faults = [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "3 files and 3 ranks"),
        ("S*S/*1*/s*s1 w", "3 files and 3 ranks"),
        ("S*S/99999999999999999999999S/s*s w", "3 files and 3 ranks"),
        ("SS1/3/s1s w", "no point"),
        ("S1S/1S1/s1s w", "x must have 2"),
        ("S1K/3/s1s w", "'K' is no stone"),
        ("S1S/3/s1s", "w or b"),
        ("S1S/3/s1s w - - 0 many", "move number"),
    ];
    for (fen, part) in faults {
        let lines = answers(&[], &format!("setboard {fen}; go; setboard S1S/3/s1s w; force; a3b2"));
        assert!(lines[0].starts_with("tellusererror Illegal position: "), "{lines:?}");
        assert!(lines[0].contains(part), "{lines:?}");
        assert!(lines.len() == 2 && lines[1].starts_with("tellusererror"), "{lines:?}");
    }
    let short = answers(&[], "variant achi; setboard S2/3/3[SSssss] b");
    assert!(short[1].ends_with("White's reserve must hold 3"), "{short:?}");
}

#[test]
fn analysis_gives_the_tables_verdict_at_any_level() {
    let script = "setboard S*s/*1*/S*s w - - 0 1; analyze; a3b2; undo; a1b2; exit; undo";
    let win = "1 100001 0 2 a3b2 {win in 1 ply}";
    let lines = [win, "1 -100000 0 0 (Black is blocked)", win, "1 0 0 1 c1a1 {draw}"];
    assert_answers(&["--level", "random"], script, &lines);
    let morris = answers(&[], "variant three-mens-morris; analyze");
    assert!(morris[1].starts_with("9 100005 0 9 S@b2 "), "{morris:?}");
}

#[test]
fn hints_and_move_values_come_from_the_table() {
    let lines = ["Hint: a3b2", " a3b2  win in 1 ply", " a1b2  draw", ""];
    assert_answers(&["--level", "random"], "setboard S1s/3/S1s w; hint; bk", &lines);
}

#[test]
fn a_draw_is_accepted_unless_the_engine_can_win() {
    assert_answers(&[], "new; draw", &["offer draw"]);
    assert_eq!(answers(&[], "variant three-mens-morris; go; draw")[1..], ["move S@b2"]);
}

#[test]
fn the_level_is_an_option() {
    let wins = |level: &str| {
        let turn = "; setboard S1s/3/S1s w; go".repeat(20);
        let lines = answers(&[], &format!("option Seed=1; option Level={level}{turn}"));
        lines.iter().filter(|line| line.starts_with("1-0")).count()
    };
    assert_eq!(wins("perfect"), 20);
    assert!((1..20).contains(&wins("random")));
    for fault in ["Level=best", "Levle=easy", "Black Out=yes", "Variant=achi"] {
        assert!(answers(&[], &format!("option {fault}"))[0].starts_with("tellusererror "));
    }
}

#[test]
fn bad_lines_get_an_error_and_the_session_goes_on() {
    let mut input = b"xboard\nfrobnicate\nst soon\nlevel 1\n\xff\n".to_vec();
    input.extend([vec![b'a'; 2 << 20], b"\nping 1\nquit\nping 2\n".into()].concat());
    let output = piped(&[], input);
    let lines: Vec<_> = output.lines().collect();
    assert_eq!(lines[0], "Error (unknown command): frobnicate");
    assert!(lines[..5].iter().all(|line| line.starts_with("Error (")), "{lines:?}");
    assert_eq!(lines[5..], ["pong 1"]);
}

#[test]
fn points_are_found_on_any_grid_and_moves_use_its_squares() {
    let halves = r#"{"points": [{"name": "p1", "at": [-1, 0]}, {"name": "p2", "at": [0, 0.87]},
        {"name": "p3", "at": [0.5, 0]}], "edges": [["p1", "p2"], ["p2", "p3"]],
        "start": {"x": ["p1"], "o": ["p3"]}}"#;
    let lines = answers_with_rules(halves, "variant ponghauki; go");
    assert!(lines[0].contains(" 4x2+0_fairy **1*/S**s "), "{lines:?}");
    assert_eq!(lines[1], "move a1c2");
    let ten_ranks = r#"{"points": ["a1", "a10", "b1"], "edges": [["a1", "a10"]],
        "start": {"x": ["a1"], "o": ["b1"]}}"#;
    assert_eq!(answers_with_rules(ten_ranks, "go")[0], "move a0a9");
    assert_eq!(answers_with_rules(ten_ranks, "a0a9"), ["1-0 {Black is blocked}"]);
}

#[test]
fn a_board_on_no_grid_is_refused_with_the_reason() {
    let wheel = ["--variant", &data("boards/wheel-20-10.json")];
    let lines = answers(&wheel, "variant ponghauki; go; variant classic; a3b2");
    assert!(
        lines[..2].iter().all(|line| line.contains("no grid of up to 16 columns")),
        "{lines:?}"
    );
    assert_eq!(lines[3], "move a1a3");
    let stacked =
        r#"{"points": ["a1", "b1", {"name": "c1", "at": [1, 0.001]}, "a2"], "edges": []}"#;
    assert!(answers_with_rules(stacked, "variant ponghauki")[0].contains("b1 and c1 share"));
}

#[test]
fn a_search_moves_on_a_question_mark_and_before_the_pong() {
    let mut engine = searching_engine();
    engine.ask("st 100000\ngo", "3 ");
    engine.send("ping 1\n?");
    let lines = engine.until("pong 1");
    assert!(lines[lines.len() - 2].starts_with("move "), "{lines:?}");
}

#[test]
fn a_search_is_abandoned_when_the_game_changes() {
    for change in ["force", "new", "result 1-0 {resigned}"] {
        let mut engine = searching_engine();
        engine.ask("st 100000\ngo", "3 ");
        engine.send(&format!("{change}\nping 1"));
        assert!(!engine.until("pong 1").iter().any(|line| line.starts_with("move")), "{change}");
    }
}

#[test]
fn a_search_obeys_its_depth_and_an_empty_clock() {
    let mut engine = searching_engine();
    engine.send("sd 2\ngo");
    assert_eq!(engine.until("move ").len(), 3);
    engine.send("new\nlevel 0 1000 0\ntime -50\ngo");
    engine.until("move ");
}

#[test]
fn analysis_without_a_table_answers_while_it_searches_and_ends_with_its_input() {
    let mut engine = searching_engine();
    engine.ask("analyze", "3 ");
    assert_eq!(engine.ask(".", "stat01:").split(' ').count(), 5);
    engine.ask("ping 1", "pong 1");
    engine.ask("lift a1", "highlight");
    engine.until("3 ");
    assert!(!engine.close().iter().any(|line| line.starts_with("move")));
}

/// x on a1 can jump o on b2, and o keeps c1.
const CAPTURING: [&str; 5] = ["--variant", "classic", "--capture", "--start", "x.oxo x"];

#[test]
fn a_capture_has_two_legs_in_both_directions() {
    let args = [&CAPTURING[..], &["--fewest", "2"]].concat();
    let claim = "1-0 {Black has too few stones}";
    let thinking = "1 100001 0 1 a1xb2-c3 {win in 1 ply}";
    assert_answers(&args, "post; go", &[thinking, "move a1b2,", "move b2c3", claim]);
    assert_answers(&args, "usermove a1b2,b2c3", &[claim]);
    assert_answers(&args, "a1b2,b2c3; undo; hint", &[claim, "Hint: a1xb2-c3"]);
    let marks = ["highlight 3/1C1/3", "highlight 2Y/3/3"];
    assert_answers(&args, "lift a1; put b2; lift b2", &marks);
}

#[test]
fn a_move_that_would_leave_the_gui_with_other_stones_is_refused() {
    assert_answers(&CAPTURING, "usermove a1c3", &["Illegal move (write a1b2,b2c3): a1c3"]);
    for legs in ["a1c1,c1c3", "a1b2,c1c3", "a1b2,b2a1", "a1b2,", "@@@@,@@@@", "a1b2,b2c3,c3a3"] {
        assert!(answers(&CAPTURING, &format!("usermove {legs}"))[0].starts_with("Illegal move ("));
    }
    let over = ["--jump", "--start", "x.oxo x"];
    let lines = ["Illegal move (write a1c3): a1b2,b2c3", "highlight 2Y/3/3"];
    assert_answers(&over, "force; a1b2,b2c3; lift a1; a1c3", &lines);
}

#[test]
fn a_chain_and_a_removal_step_on_each_victim() {
    let answer = |script| answers_with_rules(notation::COMPOUND, script);
    let marks = ["5/5/5/C4/1Y3", "5/5/1C3/5/5", "5/5/2Y2/5/5", "4C/4C/1C3/C4/5", "5/5/5/5/1Y3"];
    let marks = marks.map(|rows| format!("highlight {rows}"));
    assert_eq!(answer("lift a1; lift a2; lift b3; lift b2; lift e5"), marks);
    assert_eq!(answer("force; a1a2,a2b3,b3c3; undo; b2e5,e5b1; ping 1"), ["pong 1"]);
    let forced = notation::COMPOUND.replacen('{', r#"{"must_capture": "any","#, 1);
    assert_eq!(answers_with_rules(&forced, "sd 1; go"), ["move a1xa2xb3-c3"]);
    for (script, why) in [
        ("a1c3", "write a1a2,a2b3,b3c3"),
        ("a1a2,a2a3", "the chain must go on to c3"),
        ("b2b1", "write b2"),
        ("b2c1,c1b1", "c1 holds no enemy stone"),
    ] {
        let refusal = &answer(script)[0];
        assert!(refusal.starts_with(&format!("Illegal move ({why}")), "{refusal}");
    }
}

#[test]
fn rules_whose_moves_xboard_cannot_make_are_refused_with_the_reason() {
    for (board, why) in
        [("six-mens-morris", "its drops remove none"), ("lau-kata-kati", "two at most")]
    {
        let file = data(&format!("boards/{board}.json"));
        let lines = answers(&["--variant", &file], "variant ponghauki; go");
        assert!(
            lines.iter().all(|it| it.starts_with("tellusererror") && it.contains(why))
                && lines.len() == 2,
            "{lines:?}"
        );
        crate::support::assert_refused(&["xboard", "--print", "--variant", &file], &[why]);
    }
}

#[test]
fn the_reserve_of_a_fen_tells_the_captured_goats_from_those_in_hand() {
    let jump = |goats: usize| {
        let fen = format!("sS2s/5/5/5/s3s[{}] b", "S".repeat(goats));
        answers(&["--variant", "bagh-chal"], &format!("force; setboard {fen}; a5b5,b5c5"))
    };
    assert_eq!(jump(16), [""; 0]);
    assert_eq!(jump(15), ["0-1 {White has too few stones}"]);
}

#[test]
fn a_pass_is_a_null_move_under_a_parent_variant_that_has_them() {
    let passes = ["--blocked", "passes"];
    assert!(answers(&passes, "variant ponghauki")[0].contains(" 3x3+0_lion "));
    assert_answers(&passes, "setboard S*s/*1*/S*s w; a3b2", &["move @@@@"]);
    let blocked = "force; setboard 1*s/*S*/S*s b; lift c3; usermove @@@@; lift a1; @@@@";
    let lines = answers(&passes, blocked);
    assert!(lines[1].starts_with("telluser You must pass"), "{lines:?}");
    assert_eq!(lines[2], "highlight Y2/3/3");
    assert_eq!(lines[3], "Illegal move (x may pass only when it has no move): @@@@");
}

#[test]
fn a_goal_and_a_blocked_draw_are_claimed_as_what_they_are() {
    assert_answers(&["--goal", "x:b2"], "a3b2", &["1-0 {White has reached its goal}"]);
    let misere = "0-1 {White has reached its goal under misere rules}";
    assert_answers(&["--goal", "x:b2", "--misere"], "a3b2", &[misere]);
    let drawn = ["1/2-1/2 {Draw: Black is blocked}"];
    assert_answers(&["--blocked", "draws", "--misere"], "setboard S*s/*1*/S*s w; a3b2", &drawn);
}

#[test]
fn the_names_of_points_never_reach_the_gui() {
    let words = r#"{"points": [{"name": "board", "at": [0, 0]}, {"name": "draw", "at": [1, 0]},
        {"name": "time", "at": [1, 1]}], "edges": ["board-draw", "draw-time"],
        "start": {"x": ["board"], "o": ["time"]}}"#;
    let lines = answers_with_rules(words, "a1b2; go");
    assert_eq!(lines[..2], ["Illegal move (b2 is not empty): a1b2", "move a1b1"]);
    let unplaced = ["--variant", &data("cases/neighbour-map.json")];
    assert!(answers(&unplaced, "variant ponghauki; go")[1].starts_with("move "));
}

#[test]
fn analysis_gives_as_many_lines_as_multipv_asks_for() {
    let lines = ["1 100001 0 2 a3b2 {win in 1 ply}", "1 0 0 2 a1b2 {draw}"];
    assert_answers(&[], "option MultiPV=3; setboard S*s/*1*/S*s w; analyze", &lines);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_order_of_commands_leaves_the_engine_ready_for_a_game(
        commands in prop::collection::vec(prop::sample::select(vec![
            "new", "force", "go", "playother", "undo", "remove", "analyze", "exit", "hint", "bk",
            "draw", "?", ".", "post", "variant do-guti", "variant ", "a3b2", "c3b2", "S@b2",
            "lift a3", "lift é", "setboard S1s/1S1/1*s b", "setboard S1s/3/S1s w - - 0 4294967295",
            "level 4294967295 1e99 1e99", "time 1e300", "st 0", "sd 0", "option Level=hard",
            "@@@@", "a3b2,b2c1", "variant kaooa", "lift b2",
        ]), 0..40),
    ) {
        let lines = answers(&[], &format!("{}; exit; new; ping 1; go", commands.join("; ")));
        let chosen = lines.last().and_then(|line| line.strip_prefix("move ")).unwrap();
        prop_assert!(Game::new(&Variant::classic()).play_text(chosen).is_ok());
    }
}
