//! Options and launch flags.

use ponghauki_formats::variant;
use ponghauki_rules::Variant;

use super::{answers, replies};
use crate::support::data;

#[test]
fn names_ignore_case_and_may_hold_spaces() {
    let script = "setoption name Move Overhead value 5\nsetoption name move  OVERHEAD value 7 \n\
                  setoption name hash value 1\nsetoption name LEVEL value Easy\nsetoption name Rules value \nugi\n";
    let lines = answers(&[], script);
    assert!(lines[0].starts_with("id name"), "{lines:?}");
    for start in [
        "option name Move Overhead type spin default 7 ",
        "option name Level type combo default easy ",
    ] {
        assert!(lines.iter().any(|line| line.starts_with(start)), "{lines:?}");
    }
}

#[test]
fn rules_arrive_by_name_by_file_and_as_json() {
    let joined = variant::to_line(
        &Variant::classic().join("a3", "c3").unwrap().with_name("value moves name"),
    );
    let script = format!(
        "setoption name Variant value Gang-Gonu\nperft 10\nsetoption name Rules value {joined}\nperft 10\n\
         setoption name Rules value <empty>\nperft 10\nsetoption name Variant value {}\nperft 10\n",
        data("variants/diagonal.json")
    );
    assert_eq!(answers(&[], script), ["nodes 13", "nodes 64", "nodes 13", "nodes 41"]);
}

#[test]
fn the_table_follows_the_rules() {
    let script = "isready\nsetoption name Variant value achi\ngo\n";
    assert!(answers(&[], script)[1].contains("score mate 11 "));
}

#[test]
fn sending_every_default_back_keeps_the_launch_flags() {
    let flags = ["--join", "a3-c3", "--level", "random", "--seed", "4"];
    let defaults = answers(&flags, "ugi\n").into_iter().filter_map(|line| {
        let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
        Some(format!("setoption name {name} value {}\n", rest.split(' ').nth(2)?))
    });
    let script = format!("perft 10\n{}", "go\n".repeat(20));
    assert_eq!(answers(&flags, defaults.collect::<String>() + &script), answers(&flags, script));
}

#[test]
fn a_seed_repeats_play_and_none_varies_it() {
    let script = "go\n".repeat(64);
    let flagged =
        replies(&["--seed", "9"], &format!("setoption name Level value random\n{script}"));
    assert_eq!(
        flagged,
        replies(&["--level", "random"], &format!("setoption name Seed value 9\n{script}"))
    );
    assert_ne!(replies(&["--level", "random"], &script), replies(&["--level", "random"], &script));
}

#[test]
fn a_table_file_serves_where_no_table_may_be_solved() {
    let args = ["--variant", "achi", "--memory", "1"];
    let script = format!(
        "setoption name Table value {}\nisready\ngo depth 1\n",
        data("released/achi-v1.table")
    );
    let lines = answers(&args, script);
    assert!(lines[0] == "readyok" && lines[1].contains("score mate 11 "), "{lines:?}");
    assert!(answers(&args, "go depth 1\n").iter().all(|line| !line.contains("mate")));
}

#[test]
fn options_work_in_any_order() {
    let rules = variant::to_line(&Variant::built_in("achi").unwrap());
    let table = format!("Table value {}", data("released/achi-v1.table"));
    let rules = format!("Rules value {rules}");
    for options in
        [[&table, "Variant value achi", "Hash value 1"], [&table, &rules, "Variant value classic"]]
    {
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let set = order.map(|place| format!("setoption name {}\n", options[place])).concat();
            let lines =
                answers(&["--memory", "1", "--level", "perfect"], set + "isready\ngo depth 1\n");
            assert!(lines[0] == "readyok" && lines[1].contains("score mate 11 "), "{lines:?}");
        }
    }
    let path = data("released/achi-v1.table");
    let script = format!("xboard\noption Table={path}\nnew\nvariant achi\npost\nsd 1\ngo\n");
    assert!(answers(&["--memory", "1", "--level", "perfect"], script)[1].contains("win in 11"));
}

#[test]
fn a_table_whose_rules_never_come_is_reported() {
    let script =
        format!("setoption name Table value {}\nisready\n", data("released/achi-v1.table"));
    let lines = answers(&[], script);
    assert!(lines[0].starts_with("info string error: ") && lines[0].contains("other rules"));
}

/// One stone a side can move, along a corridor of its own, and the other stones are only many.
#[test]
fn a_table_of_what_play_reaches_outlasts_a_position_that_it_lacks() {
    let names: Vec<String> = (0..40).map(|point| format!("a{point}")).collect();
    let rules = serde_json::json!({
        "points": names, "edges": [["a0", "a30"], ["a15", "a31"]],
        "start": {"x": names[..15], "o": names[15..30]},
    });
    let lacked = format!("{}{}.........x x", "x".repeat(14), ".".to_owned() + &"o".repeat(15));
    let script = format!(
        "setoption name Rules value {rules}\nposition fen {lacked}\ngo depth 1\nuginewgame\ngo depth 1\n"
    );
    let lines = answers(&[], script);
    assert!(lines[0].contains(" nps ") && lines[1].ends_with("searching instead"), "{lines:?}");
    assert_eq!(
        lines.last_chunk().unwrap(),
        &["info depth 1 score cp 0 nodes 1 pv a0a30", "bestmove a0a30"]
    );
}
