//! Who plays whom, from where, under which rules and limits.

use std::collections::HashSet;

use ponghauki_rules::{BuiltIn, Variant};
use ponghauki_solver::{Level, Table, Value};
use serde_json::json;

use super::{Desk, PATIENT, assert_holds, column, quoted, standing};
use crate::support::{BINARY, data};

const DUEL: &str = "match --engine level:perfect --engine level:random";
const TRIO: &str = "match --engine level:easy --engine level:hard --engine level:random";

fn meetings(desk: &Desk, folder: &str) -> Vec<String> {
    let initial = |name: &str| name.as_bytes()["level:".len()] as char;
    let records = desk.records(folder);
    let sides = column(&records, "x").into_iter().zip(column(&records, "o"));
    sides.map(|(x, o)| format!("{}{}", initial(x), initial(o))).collect()
}

#[test]
fn pairings_swap_sides_in_a_round_robin_and_a_gauntlet() {
    let desk = Desk::new();
    let text = desk.succeed(&format!("{TRIO} --games 3 --out all")).stdout;
    assert_eq!(meetings(&desk, "all"), ["eh", "he", "eh", "er", "re", "er", "hr", "rh", "hr"]);
    assert_holds(&text, &["9 games", "Points against", "By accuracy"]);
    let results = desk.json(&format!("{TRIO} --games 2 --schedule gauntlet --out one"));
    assert_eq!(meetings(&desk, "one"), ["eh", "he", "er", "re"]);
    assert_eq!(results["games"], 4);
}

#[test]
fn standings_and_pairs_agree_with_the_records() {
    let desk = Desk::new();
    let results = desk.json(&format!("{TRIO} --games 101 --concurrency 3 --out run"));
    let records = desk.records("run");
    let half_points = |record: &serde_json::Value, name: &serde_json::Value| {
        let own = if record["x"] == *name { "p1win" } else { "p2win" };
        if record["result"] == "draw" { 1 } else { 2 * usize::from(record["result"] == own) }
    };
    for standing in results["standings"].as_array().unwrap() {
        let (name, mut counts) = (&standing["name"], [0; 3]);
        let own = records.iter().filter(|it| it["x"] == *name || it["o"] == *name);
        own.for_each(|record| counts[half_points(record, name)] += 1);
        assert_eq!(json!(counts), json!([standing["losses"], standing["draws"], standing["wins"]]));
    }
    for (pairing, games) in results["pairings"].as_array().unwrap().iter().zip(records.chunks(101))
    {
        let (name, mut counts) = (&pairing["players"][0], [0; 5]);
        for pair in games.chunks_exact(2) {
            counts[half_points(&pair[0], name) + half_points(&pair[1], name)] += 1;
        }
        assert_eq!(pairing["pentanomial"], json!(counts));
    }
}

#[test]
fn a_seed_gives_the_same_records_at_any_concurrency() {
    let levels: String =
        Level::ALL.iter().map(|level| format!(" --engine level:{level}")).collect();
    for flags in ["--openings drawn --games 60", "--variant diagonal --tc 0.01 --games 20"] {
        let desk = Desk::new();
        let records = |seed: u64, threads: u32| {
            let out = format!("{seed}-{threads}");
            desk.succeed(&format!(
                "match {levels} {flags} --seed {seed} --concurrency {threads} --out {out}"
            ));
            desk.read(&format!("{out}/games.jsonl")) + &desk.read(&format!("{out}/games.pgn"))
        };
        let alone = records(7, 1);
        assert!(alone == records(7, 5) && alone != records(8, 1), "{flags}");
    }
}

#[test]
fn without_a_seed_games_differ_and_the_drawn_seed_repeats_them() {
    let desk = Desk::new();
    let seed = desk.json(&format!("{DUEL} --out a"))["seed"].clone();
    desk.succeed(&format!("{DUEL} --out b"));
    desk.succeed(&format!("{DUEL} --out c --seed {seed}"));
    assert!(desk.records("a") != desk.records("b") && desk.records("a") == desk.records("c"));
}

#[test]
fn sampled_results_agree_with_the_exact_odds() {
    let results = Desk::new().json(&format!("{DUEL} --games 20000 --seed 1"));
    let (perfect, random) = (standing(&results, "perfect"), standing(&results, "random"));
    let share = perfect["wins"].as_f64().unwrap() / 20_000.0;
    assert!((share - (0.478951 + 0.685623) / 2.0).abs() < 0.012, "{share}");
    assert_eq!([&perfect["losses"], &perfect["blunders"]], [0, 0]);
    assert_eq!(random["blunders"], random["losses"], "each blunder is punished at once");
    assert!((random["blunder_rate"].as_f64().unwrap() - 0.5).abs() < 0.012);
}

#[test]
fn drawn_openings_are_each_played_once_from_both_sides() {
    let (desk, classic) = (Desk::new(), Variant::classic());
    desk.succeed(&format!("{DUEL} --openings drawn --games 96 --out run"));
    let (records, table) = (desk.records("run"), Table::solve(&classic).unwrap());
    let positions = column(&records, "position");
    assert!(positions.chunks(2).all(|pair| pair[0] == pair[1]));
    assert_eq!(positions.iter().collect::<HashSet<_>>().len(), 48);
    for text in positions {
        assert_eq!(table.value(classic.parse_position(text).unwrap()).unwrap(), Value::Draw);
    }
    let no_draws =
        "--cut a3-a1 --cut a3-b2 --cut c3-b2 --cut c3-c1 --cut a1-c1 --cut b2-a1 --cut b2-c1";
    desk.assert_refused(&format!("{DUEL} --openings drawn {no_draws}"), &["no drawn position"]);
}

#[test]
fn programs_are_told_any_rules_and_any_opening() {
    let named = BuiltIn::small().map(|game| format!("--variant {}", game.name()));
    let edited = ["--misere --start 'xo.ox o 3'", "--variant do-guti --cut a1-c1 --openings drawn"];
    for rules in named.chain(edited.map(str::to_owned)) {
        let (desk, engine) = (Desk::new(), quoted(&[BINARY, "--level", "perfect"]));
        let line = format!("match --engine {engine} --engine level:random --games 4 {PATIENT}");
        let results = desk.json(&format!("{line} {rules} --out run"));
        let engine = standing(&results, "ponghauki");
        assert!(engine["forfeits"] == json!({}) && engine["blunders"] == 0, "{rules}: {results}");
        assert_eq!(
            desk.json("review run")["standings"][0]["wins"],
            results["standings"][0]["wins"]
        );
    }
}

#[test]
fn each_ply_costs_one_exchange_and_carries_the_limits() {
    for (flags, go) in [
        ("", "go movetime 1000"),
        ("--movetime 7 --nodes 9", "go movetime 7 nodes 9"),
        ("--depth 3", "go depth 3"),
        ("--tc 2+0.05", "go p1time 2000 p2time 2000 p1inc 50 p2inc 50"),
    ] {
        let (desk, engine) = (Desk::new(), quoted(&[BINARY]));
        let line = format!("match --engine {engine} --engine {engine} --games 1 --out run --log");
        desk.succeed(&format!("{line} {flags} {PATIENT}"));
        let log = desk.read("run/protocol.log");
        let sent: Vec<&str> =
            log.lines().filter_map(|line| Some(line.split_once(" < ")?.1)).collect();
        let first = sent.iter().position(|line| line.starts_with("position")).unwrap();
        assert_eq!(sent[first..][..2], ["position startpos", go]);
        assert_eq!(sent[first + 2 * 50..], ["quit", "quit"]);
        assert_holds(&log, &["game 1 ponghauki", " #2 > bestmove"]);
    }
}

#[test]
fn rules_with_no_draw_rule_get_a_stated_limit() {
    let desk = Desk::new();
    let run = desk.succeed(&format!("{DUEL} --join a3-c3 --max-plies 0 --games 2 --out run"));
    assert_holds(&run.stderr, &["no draw rule", "ply 1000"]);
    let record = &desk.records("run")[0];
    assert_eq!(record["moves"].as_array().unwrap().len(), 1000);
    assert_eq!(
        (&record["reason"], &record["variant"]["max_plies"]),
        (&json!("max-plies"), &json!(1000))
    );

    desk.succeed(&format!(
        "{DUEL} --join a3-c3 --max-plies 0 --repetitions 99999 --games 1 --out long"
    ));
    assert_eq!(column(&desk.records("long"), "reason"), ["too-long"]);
}

#[test]
fn a_board_with_no_table_is_played_without_judgements() {
    let (desk, board) = (Desk::new(), quoted(&[&data("boards/grid-7x7-20.json")]));
    let flags = format!("--variant {board} --max-plies 30 --depth 2 --games 2 {PATIENT}");
    let run =
        desk.succeed(&format!("{DUEL} --engine {} {flags} --out run --json", quoted(&[BINARY])));
    assert_holds(&run.stderr, &["moves are not judged", "level:perfect has no table"]);
    assert!(run.stdout.contains(r#""games":6"#) && !run.stdout.contains("blunders"));
    assert_eq!(desk.json("review run")["reviews"][0]["blunders"], json!(null));
}

#[test]
fn a_saved_table_stands_in_where_the_memory_allows_no_solving() {
    let (desk, line) = (Desk::new(), format!("{DUEL} --seed 1"));
    desk.succeed("solve --out classic.table");
    let solved = desk.json(&format!("{line} --out run"));
    assert_holds(&desk.succeed(&format!("{line} --memory 1")).stderr, &["raise --memory"]);
    assert_eq!(desk.json(&format!("{line} --memory 1 --table classic.table")), solved);
    assert_eq!(desk.json("review run --memory 1 --table classic.table"), desk.json("review run"));
    desk.assert_refused(&format!("{line} --misere --table classic.table"), &["classic.table"]);
}

#[test]
fn a_start_that_is_decided_needs_no_move() {
    let results = Desk::new().json(&format!("{DUEL} --start 'x.oxo x' --games 2"));
    assert_eq!(results["pairings"][0]["pentanomial"], json!([0, 0, 1, 0, 0]));
    assert_eq!(standing(&results, "perfect")["losses"], 1);
}

#[test]
fn bad_settings_are_refused() {
    let desk = Desk::new();
    desk.assert_refused("match --engine level:easy", &["two players"]);
    desk.assert_refused(&format!("{TRIO} --sprt 0,5"), &["compares two players"]);
    for (flags, part) in [
        ("--engine level:best", "there is no level"),
        ("--engine \"a 'b\"", "open quote"),
        ("--engine ''", "empty"),
        ("--games 0", "1 to"),
        ("--concurrency 0", "1..=1024"),
        ("--tc fast", "such as 1+0.01"),
        ("--tc 1e300+0", "such as 1+0.01"),
        ("--tc nan", "such as 1+0.01"),
        ("--tc 1 --movetime 5", "cannot be used with"),
        ("--movetime 99999999999999", "milliseconds"),
        ("--sprt 5,0", "less than"),
        ("--sprt 0,5,0,1", "above 0"),
        ("--resume", "--out"),
        ("--max-plies 4000000000", "lower the ply limit"),
        ("--openings nowhere", "no such file"),
    ] {
        desk.assert_refused(&format!("{DUEL} {flags}"), &[part]);
    }
}

#[test]
fn drawn_openings_come_from_every_stage_of_the_game() {
    let (desk, line) =
        (Desk::new(), format!("{DUEL} --variant tic-tac-toe --openings drawn --seed 1"));
    desk.succeed(&format!("{line} --games 18 --out few"));
    desk.succeed(&format!("{line} --games 200 --out many"));
    let (few, many) = (desk.records("few"), desk.records("many"));
    let stones = |text: &&str| text.split(' ').next().unwrap().matches(['x', 'o']).count();
    assert_eq!(column(&few, "position").iter().map(stones).collect::<HashSet<_>>().len(), 9);
    assert_eq!(column(&few, "position"), column(&many, "position")[..18]);
    assert_eq!(column(&many, "position").iter().collect::<HashSet<_>>().len(), 100);
}
