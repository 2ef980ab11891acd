//! Adding to a run, playing a part of it again, and splitting it into shards.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Desk, assert_holds, column, standing};

const TRIO: &str = "match --engine level:easy --engine level:random --engine level:medium";

/// How often each player had x against each other one from each position.
fn setups(records: &[Value]) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for record in records {
        *counts
            .entry(json!([record["x"], record["o"], record["position"]]).to_string())
            .or_default() += 1;
    }
    counts
}

#[test]
fn an_extension_keeps_every_record_and_plays_what_a_whole_run_has_more() {
    let (desk, flags) = (Desk::new(), "--openings drawn --seed 2");
    desk.succeed(&format!("{TRIO} {flags} --games 3 --out run"));
    let before = desk.read("run/games.jsonl");
    let more = format!("{TRIO} --engine level:hard {flags} --games 6");
    desk.assert_refused(
        &format!("{more} --out run --resume"),
        &["players gained \"level:hard\"", "--extend"],
    );
    let results = desk.json(&format!("{more} --out run --extend"));
    assert!(desk.read("run/games.jsonl").starts_with(&before));
    desk.succeed(&format!("{more} --out whole"));
    assert_eq!(setups(&desk.records("run")), setups(&desk.records("whole")));
    let pairs = |it: &Value| {
        it["pentanomial"].as_array().unwrap().iter().filter_map(Value::as_u64).sum::<u64>()
    };
    assert!(results["pairings"].as_array().unwrap().iter().all(|it| pairs(it) == 3));
    assert_eq!(desk.json("review run")["standings"], results["standings"]);

    let whole = desk.read("run/games.jsonl");
    for again in ["--resume", "--extend"] {
        desk.write("run/games.jsonl", &whole[..whole.len() / 2]);
        assert_eq!(desk.json(&format!("{more} --out run {again}")), results);
    }
    let first = more.replace("match", "match --engine level:perfect");
    assert_eq!(desk.json(&format!("{first} --out run --extend"))["games"], 60);
    assert!(desk.read("run/games.jsonl").starts_with(&whole));
}

#[test]
fn an_extension_takes_nothing_away() {
    let desk = Desk::new();
    desk.assert_refused(&format!("{TRIO} --out run --extend"), &["no run to extend"]);
    desk.succeed(&format!("{TRIO} --games 4 --out run"));
    for (line, part) in [
        (format!("{TRIO} --games 2"), "games was 4 and is now 2"),
        (format!("{TRIO} --games 8 --depth 2"), "settings have changed"),
        (TRIO.replace("medium", "hard") + " --games 4", "players lost \"level:medium\""),
    ] {
        desk.assert_refused(&format!("{line} --out run --extend"), &[part]);
    }
    assert_eq!(desk.records("run").len(), 12);
}

#[test]
fn a_replay_plays_the_mended_player_and_keeps_the_old_records_aside() {
    let desk = Desk::new();
    let class = |level| {
        let players = [("Ada", "easy"), ("Bo", level), ("Cy", "random")];
        let players =
            players.map(|(name, level)| json!({"name": name, "command": format!("level:{level}")}));
        desk.write("class.json", json!({"players": players}).to_string());
    };
    let line = "match class.json --games 10 --seed 4 --out";
    class("random");
    desk.succeed(&format!("{line} run"));
    let old = desk.read("run/games.jsonl");
    class("perfect");
    desk.assert_refused(
        &format!("{line} run --resume"),
        &["for \"Bo\", players.level was \"random\""],
    );
    desk.assert_refused(&format!("{line} run --replay Boo"), &["no player \"Boo\"", "\"Bo\""]);
    let results = desk.json(&format!("{line} run --replay Bo"));
    assert_eq!(results, desk.json(&format!("{line} fresh")));
    for file in ["games.jsonl", "games.pgn", "settings.json"] {
        assert!(desk.read(&format!("run/{file}")) == desk.read(&format!("fresh/{file}")), "{file}");
    }
    let of_bo: String = old.split_inclusive('\n').filter(|line| line.contains("\"Bo\"")).collect();
    assert_eq!(desk.read("run/replaced-1.jsonl"), of_bo);
    assert_eq!(desk.json(&format!("{line} run --replay Bo --replay Cy")), results);
    assert_eq!(desk.json("review run/replaced-2.jsonl")["games"], 30);
    assert!(
        desk.read("run/replaced-1.jsonl") == of_bo && !desk.path("run/unfinished.txt").exists()
    );
}

#[test]
fn repeated_lines_copies_and_replaced_games_are_counted_once() {
    let (desk, line) =
        (Desk::new(), "match --engine level:easy --engine level:random --games 20 --out run");
    desk.succeed(line);
    let results = desk.json(&format!("{line} --replay level:easy"));
    let records = desk.read("run/games.jsonl");
    let five: String = records.split_inclusive('\n').take(5).collect();
    desk.write("copy/settings.json", desk.read("run/settings.json"));
    for file in ["copy/games.jsonl", "loose.jsonl"] {
        desk.write(file, format!("{records}{five}"));
    }
    for (inputs, warning) in [
        ("run/games.jsonl run/replaced-1.jsonl", "replaced-1.jsonl is left out"),
        ("copy", "repeats 5 lines"),
        ("loose.jsonl", "repeats 5 lines"),
        ("run copy", "repeats 25 lines"),
    ] {
        let report = desk.json(&format!("report {inputs}"));
        assert_eq!((&report["games"], &report["standings"]), (&json!(20), &results["standings"]));
        assert_holds(&report["warnings"].to_string(), &[warning]);
    }
    desk.write("loose.jsonl", &five);
    assert_holds(&desk.succeed("review loose.jsonl").stderr, &["unfinished, with 5 of 20 games"]);
    desk.write("copy/games.jsonl", format!("{records}{}", five.replace("level:easy", "other")));
    desk.assert_refused("review copy", &["line 21", "another game 1"]);
}

#[test]
fn shards_hold_the_games_of_the_whole_run_and_are_joined_in_any_order() {
    let (desk, line) = (Desk::new(), format!("{TRIO} --games 7 --openings drawn"));
    let whole = desk.json(&format!("{line} --seed 1 --out whole"));
    for shard in 1..=4 {
        let part = desk.json(&format!("{line} --shard {shard}/4 --out s{shard} --resume"));
        assert!(part["complete"] == true && (4..=7).contains(&part["games"].as_u64().unwrap()));
    }
    let joined: String = (1..=4).map(|shard| desk.read(&format!("s{shard}/games.jsonl"))).collect();
    assert_eq!(joined, desk.read("whole/games.jsonl"));
    assert_eq!(desk.json("review s3 s1 s4/games.jsonl s2")["standings"], whole["standings"]);
    assert_eq!(desk.succeed("review s3 s1 s4 s2").stderr, "");

    assert_holds(&desk.succeed("review s1 s4").stderr, &["shards 2/4 and 3/4 are missing"]);
    desk.assert_refused("review s1 s2 s3 s4 ./s2", &["./s2 is given twice"]);
    desk.succeed(&format!("{line} --shard 2/4 --out again"));
    desk.assert_refused("review s1 s2 s3 s4 again", &["shard 2/4 is given twice"]);
    desk.succeed(&format!("{line} --shard 2/4 --seed 9 --out other"));
    desk.assert_refused(
        "review s1 other s3 s4",
        &["other is a shard from other settings", "seed was 1"],
    );
    desk.assert_refused(&format!("{line} --shard 3/4 --out s2 --resume"), &["shard was \"2/4\""]);
    desk.assert_refused(&format!("{line} --out s2 --resume"), &["and is now not set"]);

    desk.write("s2/games.jsonl", "");
    assert_holds(&desk.succeed("review s1 s2 s3 s4").stderr, &["s2 is unfinished, with 0 of"]);
    desk.succeed(&format!("{line} --shard 2/4 --out s2 --resume"));
    assert_eq!(desk.records("s2"), desk.records("again"));
}

#[test]
fn what_cannot_be_split_or_played_again_is_refused() {
    let (desk, duel) = (Desk::new(), "match --engine level:easy --engine level:hard --out run");
    for (flags, part) in [
        ("--shard 0/2", "K from 1 to N"),
        ("--shard 3/2", "K from 1 to N"),
        ("--shard 2", "is no shard"),
        ("--shard 1/2 --sprt 0,5", "cannot be split"),
        ("--shard 1/2 --schedule swiss", "cannot be split"),
        ("--shard 1/2 --extend", "from shard to shard"),
        ("--replay level:easy --schedule swiss", "no part can be played again"),
    ] {
        desk.assert_refused(&format!("{duel} {flags}"), &[part]);
    }
    assert_eq!(desk.json(&format!("{duel} --games 2 --shard 1/9"))["games"], 0);
}

#[test]
fn review_adds_up_several_runs_and_picks_out_a_player() {
    let desk = Desk::new();
    desk.succeed(&format!("{TRIO} --games 2 --out a"));
    desk.succeed(&format!("{TRIO} --games 4 --out b --variant diagonal"));
    assert_holds(&desk.succeed("review a b").stderr, &["b has other settings than a: rules."]);
    assert_eq!(desk.json("review a b")["games"], 18);
    let own = desk.json("review a b --player level:easy");
    let games = own["reviews"].as_array().unwrap();
    assert!(
        games.len() == 12
            && games.iter().all(|it| it["x"] == "level:easy" || it["o"] == "level:easy")
    );
    assert_eq!(column(games, "run")[3..5], ["a", "b"]);
    assert_eq!(standing(&own, "easy")["wins"], standing(&desk.json("review a b"), "easy")["wins"]);
    desk.assert_refused("review a --player level:eazy", &["no game of", "\"level:easy\""]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel, rsync and Python"]
fn the_manual_s_recipe_for_gnu_parallel_brings_back_the_games_of_one_run() {
    use std::os::unix::fs::PermissionsExt;

    let (desk, repository) = (Desk::new(), crate::support::repository());
    let page = std::fs::read_to_string(repository.join("docs/reference/tournaments.md")).unwrap();
    let recipe = page.split("```bash\n").find(|block| block.starts_with("parallel")).unwrap();
    let recipe = recipe
        .split("```")
        .next()
        .unwrap()
        .replace("--games", &format!("{} --games", super::PATIENT));
    desk.write("bot.py", std::fs::read(repository.join("docs/starters/python/bot.py")).unwrap());
    // It stands in for ssh: each "machine" is a home folder of its own here.
    let machines = tempfile::tempdir().unwrap();
    let ssh = r#"#!/bin/sh
while [ "$1" != one ] && [ "$1" != two ]; do shift || exit; done
export HOME="$MACHINES/$1" SHELL=/bin/sh; shift; [ "$1" = -- ] && shift
mkdir -p "$HOME" && cd && exec sh -c "$*""#;
    std::fs::write(machines.path().join("ssh"), ssh).unwrap();
    std::fs::set_permissions(machines.path().join("ssh"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let folders = [machines.path(), std::path::Path::new(crate::support::BINARY).parent().unwrap()];
    let search_path = format!(
        "{}:{}:{}",
        folders[0].display(),
        folders[1].display(),
        std::env::var("PATH").unwrap()
    );
    let mut shell = std::process::Command::new("bash");
    shell.args(["-ec", &recipe]).current_dir(desk.path("")).env("PATH", search_path);
    shell.env("MACHINES", machines.path()).env("PARALLEL_HOME", machines.path());
    let run = crate::support::finish(shell, "");
    assert_eq!(run.status, Some(0), "{run:?}");
    let report = desk.json("report shards/1 shards/2 shards/3 shards/4");
    assert_eq!(
        json!([report["games"], report["warnings"], report["incidents"]]),
        json!([100, [], []])
    );
    assert!(
        standing(&report, "python3 bot.py").is_object() && machines.path().join("two").exists()
    );
}
