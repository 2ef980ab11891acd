//! Rules and endings in words.

use ponghauki_formats::GameResult;
use ponghauki_formats::phrase::{self, Voice};
use ponghauki_formats::record::Record;
use ponghauki_rules::{Edit, Game, Variant};

fn edited(name: &str, edits: &[(&str, &str)]) -> Variant {
    let edits: Vec<_> =
        edits.iter().map(|(flag, value)| Edit::parse(flag, value).unwrap()).collect();
    Edit::apply_all(&edits, &Variant::built_in(name).unwrap()).unwrap()
}

#[test]
fn every_rule_is_stated() {
    for (name, edits, sentence) in [
        ("classic", &[("misere", "")][..], "swapped. Whoever cannot move wins."),
        ("classic", &[("may-pass", "")], "You may pass instead. Nobody can win."),
        ("classic", &[("blocked", "passes")], "Whoever cannot move passes. Nobody can win."),
        (
            "classic",
            &[("jump", "")],
            "You may also jump over any stone to an empty point behind it. Who",
        ),
        ("classic", &[("arrow", "a3-c3")], "A line with a plain arrow is one-way."),
        ("classic", &[("arrow", "o:a3-c3")], "A dashed line is only for the side of its colour."),
        ("classic", &[("goal", "x:a1,c1"), ("misere", "")], "Red loses by holding a1 and c1."),
        ("umul-gonu", &[], "The first move may not be a3b2."),
        ("mu-torere", &[], "Only a stone next to an enemy stone may slide to b2."),
        ("shisima", &[], "Whoever holds 3 in a row through b2 wins."),
        ("achi", &[], "Whoever holds 3 in a row wins."),
        ("tsoro-yematatu", &[], "behind it. Whoever holds 3 in a row wins."),
        ("tic-tac-toe", &[], "3 in a row wins. The game is drawn when a side cannot move."),
        ("teeko", &[], "Whoever holds 4 in a row or 4 in a small square wins."),
        ("hare-and-hounds", &[], "Red may not move against a red arrow. Blue wins by holding a2."),
        ("kaooa", &[], "which captures it. Red loses with fewer than 4 stones left."),
        ("classic", &[("blocked", "wins")], "point. Whoever cannot move wins."),
        ("classic", &[("flying", "o:2")], "With at most 2 stones left, Blue may move to any empty"),
        (
            "classic",
            &[("fewest", "2"), ("chains", "may")],
            "point. Whoever has fewer than 2 stones left loses.",
        ),
        ("classic", &[("capture", ""), ("chains", "must")], "must capture again while it can."),
        ("classic", &[("capture", ""), ("must-capture", "most")], "as many stones as possible."),
        (
            "classic",
            &[("mill", "a1,c1"), ("mills-protect", "never")],
            "A mill is a1 and c1. When you close one, remove any enemy stone.",
        ),
        ("kaooa", &[], "Red has 7 to place, and Blue 1."),
        ("bagh-chal", &[], "Red first places 20 stones. Blue may also jump over an enemy stone"),
    ] {
        let rules = Voice::Page.rules(&edited(name, edits)).join(" ");
        assert!(rules.contains(sentence), "{name} {edits:?}: {rules}");
    }
}

#[test]
fn lines_and_jumps_that_follow_no_pattern_are_listed() {
    let mut draft = edited("tsoro-yematatu", &[]).to_draft();
    draft.lines.retain(|line| !line.contains(&"c1".to_owned()));
    draft.jumps.truncate(1);
    let rules = Voice::Page.rules(&draft.build().unwrap()).join(" ");
    assert!(rules.contains("The jumps are c3-b2-a1.") && !rules.contains("in a row"), "{rules}");
    assert!(rules.contains("holds all of b2-c2-d2, c3-b2-a1 or c3-d2-e1 wins"), "{rules}");
}

#[test]
fn each_ending_has_its_own_words_and_points() {
    for (name, position, outcome, shape, marked) in [
        (
            "classic",
            "x.oxo x",
            "Blue wins: Red cannot move",
            "Red is shut in on a3 and a1, and cannot reach c3",
            "a3-a1",
        ),
        (
            "hare-and-hounds",
            "xxxo....... x",
            "Blue wins: Blue has reached a goal",
            "Blue holds the goal a2",
            "a2",
        ),
        (
            "kaooa",
            "xxxo...... x 20 0,0",
            "Blue wins: Red has too few stones left",
            "Red has 3 stones left, and needs 4",
            "",
        ),
        (
            "tic-tac-toe",
            "xxxoo.... o",
            "Red wins: Red has a line",
            "Red holds the line a3, b3 and c3",
            "a3-b3-c3",
        ),
        (
            "tic-tac-toe",
            "xoxxoooxx o",
            "Draw: Blue cannot move",
            "the board is full, and Blue is to move",
            "b3-b2-c2-a1",
        ),
    ] {
        let variant = edited(name, &[]);
        let position = variant.parse_position(position).unwrap();
        assert_eq!(Voice::Page.outcome(variant.decision(position).unwrap()), outcome);
        assert_eq!(Voice::Page.shape(&variant, position).unwrap(), shape);
        assert_eq!(phrase::set(&variant, phrase::deciding_points(&variant, position)), marked);
    }
}

#[test]
fn a_forfeit_is_told_in_words_and_an_unknown_one_by_its_name() {
    let mut record = Record::new(["Ada".into(), "Bo".into()], Game::new(&Variant::classic()));
    (record.result, record.reason) = (GameResult::P1Win, "time".into());
    assert_eq!(Voice::Page.ending(&record), "Red wins: Blue ran out of time");
    record.reason = "asleep".into();
    assert_eq!(Voice::Terminal.ending(&record), "x wins: o forfeited (asleep)");
}
