//! Properties of the user's own.

use ponghauki_lab::{Check, CheckOptions, LabError, Scope, Statement};
use ponghauki_rules::{Position, Side, Variant};
use ponghauki_solver::SolveOptions;
use proptest::prelude::*;

use crate::support::{assert_refused, command, finish, json, seeded};

fn prove(text: &str, variant: &Variant) -> Result<Check, LabError> {
    Check::prove(&Statement::That(text.to_owned()), variant, None, &CheckOptions::default())
}

#[test]
fn an_expression_sees_the_position_and_its_value() {
    for (text, holds) in [
        (r#"at("b2") != turn || value != "loss""#, true),
        (r#"at("B2") != turn || value != "win""#, false),
        (r#"at("a3") != "." || at("c3") != ".""#, true),
        (r#"(value == "draw") == (plies == -1)"#, true),
        (r#"(value == "loss") == (safe_moves == 0)"#, true),
        ("safe_moves <= moves && moves <= 2", true),
        ("safe_moves == moves", false),
        ("moves > 0", false),
        ("-plies >= -1 && !(plies > 1)", true),
        ("1 / 2 == 0.5 && moves / 4 <= 0.5 && 2 + 3 * 4 == 14 && 7 - 2 - 1 == 4", true),
        ("x_stones + o_stones == 4\n&& x_hand + o_hand == 0", true),
        ("false", false),
    ] {
        assert_eq!(prove(text, &Variant::classic()).unwrap().verdict(), Some(holds), "{text}");
    }
    let joined = Variant::classic().join("a3", "c3").unwrap();
    assert!(prove("moves > 0", &joined).unwrap().holds(), "a draw rule takes no move away");
    let kaooa = Variant::built_in("kaooa").unwrap();
    let captured = prove("x_stones + x_hand + o_stones + o_hand == 8", &kaooa).unwrap();
    assert!(captured.counterexample.unwrap().moves.unwrap().pop().unwrap().taken().len() == 1);
}

#[test]
fn remembered_answers_are_those_of_a_closure() {
    let text = r#"at("a1") != "x" || at("b2") == "o" && at("c3") != turn || at("b1") == at("a2") || moves < 4"#;
    for name in ["achi", "three-mens-morris"] {
        let rules = Variant::built_in(name).unwrap();
        let objection = |position: Position| {
            let at = |name| position.stone_at(rules.point(name).unwrap());
            let is_true = at("a1") != Some(Side::X)
                || at("b2") == Some(Side::O) && at("c3") != Some(position.turn())
                || at("b1") == at("a2")
                || rules.moves(position).count() < 4;
            (!is_true).then(String::new)
        };
        let options = SolveOptions::default();
        let expected = Check::each_position(&rules, Scope::Reachable, &options, objection).unwrap();
        let moves = |check: Check| check.counterexample.unwrap().moves;
        assert_eq!(moves(prove(text, &rules).unwrap()), moves(expected));
    }
}

#[test]
fn a_mistake_gets_its_place_and_the_known_names() {
    for (text, column, part) in [
        (r#"moves > 0 && valeu == "win""#, 14, r#"no name "valeu""#),
        (r#"true || value == "lose""#, 18, r#""loss", "draw" or "win""#),
        ("value == 1", 10, "a number"),
        ("turn == 'x'", 9, "double quotes"),
        ("turn == x", 9, "no name"),
        (r#"value < "win""#, 1, "a number is needed"),
        ("moves", 1, "a condition is needed"),
        ("moves > 1 or true", 11, "operators"),
        ("moves = 1", 7, "operators"),
        ("(moves > 1", 11, "operators"),
        ("é > 1", 1, "operators"),
        (r#"at(turn) == "x""#, 1, "one point"),
        (r#"print("a") == 1"#, 1, "no \"print\""),
        ("if true { true } else { false }", 1, "operators"),
        ("[1] == [1]", 1, "no meaning"),
        ("", 1, "operators"),
    ] {
        let Err(LabError::Expression(error)) = prove(text, &Variant::classic()) else {
            panic!("{text}")
        };
        assert_eq!(error.column, column, "{text}: {error}");
        assert!(
            error.message.contains(part) && error.message.contains("safe_moves"),
            "{text}: {error}"
        );
    }
    assert_refused(&["check", "--that", r#"at("z9") == "x""#], &["--that", "column 4", "z9", "b2"]);
    assert_refused(&["check", "--that", "1 / moves > 0"], &["column 3", "divides by 0"]);
    assert_refused(
        &["check", "--that", "9223372036854775807 + moves > 0"],
        &["column 21", "overflow"],
    );
    assert_refused(&["check", "--that", &"(".repeat(1500)], &["--that"]);
    assert_refused(&["check", "--that", &format!("{}1 > 0", "1+".repeat(1500))], &["shorten it"]);
    assert_refused(&["check", "--that", "true", "all-drawn"], &["--that"]);
}

#[test]
fn a_long_expression_does_not_overflow_the_stack() {
    for text in [
        format!("{}1 > 0", "1+".repeat(990)),
        format!("{}true", "!".repeat(1990)),
        format!("{}true{}", "(".repeat(24), ")".repeat(24)),
        format!("{}true", "!".repeat(99)),
        format!("{}1>0", "1+".repeat(99)),
        "[1||".repeat(490),
        "if true||".repeat(220),
        "`${".repeat(600),
        format!("{}{}", "(".repeat(660), "||".repeat(660)),
        format!("{}true{}", "!".repeat(600), "||1<2".repeat(270)),
        format!("{}1>0{}", "1+".repeat(300), "||1<2".repeat(270)),
    ] {
        assert!(matches!(prove(&text, &Variant::classic()), Ok(_) | Err(LabError::Expression(_))));
    }
}

#[test]
fn a_chain_of_conditions_may_fill_the_whole_length() {
    for text in
        [format!("{}true", "true&&".repeat(332)), format!("{}1<2", "moves == 9 || ".repeat(142))]
    {
        assert!(prove(&text, &Variant::classic()).unwrap().holds());
    }
}

#[test]
fn an_expression_can_name_the_ply() {
    let plies =
        |text, rules| prove(text, rules).unwrap().counterexample.map(|it| it.position.plies());
    let (classic, noughts) = (Variant::classic(), super::built_in("tic-tac-toe"));
    assert_eq!([plies("ply < 50", &classic), plies("ply < 10", &noughts)], [Some(50), None]);
    assert!(
        prove("ply <= 50", &classic).unwrap().holds()
            && prove("ply < 10", &noughts).unwrap().holds()
    );
}

#[test]
fn the_command_names_what_the_expression_read() {
    let run = finish(command(&["check", "--that", r#"at("b2") != turn || value != "win""#]), "");
    let reason = r#"fails after 5 plies: at("b2") is "o", turn is "o" and value is "win"."#;
    assert!(run.status == Some(1) && run.stdout.contains(reason), "{run:?}");
    assert_eq!(json(&["check", "--that", "-1 <= plies"])["holds"], true);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_text_makes_it_panic(text in r#"(moves|plies|turn|value|at|"b2"|"x"|[-+*/!()<>=&|.,;:{}\[\]`$#'" 019é]|&&|==| > ){0,8}"#) {
        prop_assert!(matches!(prove(&text, &Variant::classic()), Ok(_) | Err(LabError::Expression(_))));
    }
}
