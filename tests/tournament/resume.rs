//! Interrupted runs, and the folders of earlier ones.

use std::fs;
use std::process::Stdio;

use super::{Desk, wait_until};
use crate::support::{data, wait};

const RUN: &str =
    "match --engine level:easy --engine level:random --engine level:hard --openings drawn";

fn files(desk: &Desk, folder: &str) -> [String; 2] {
    ["games.jsonl", "games.pgn"].map(|file| desk.read(&format!("{folder}/{file}")))
}

#[test]
fn records_cut_at_any_byte_are_finished_with_each_game_once() {
    let (desk, line) = (Desk::new(), format!("{RUN} --games 6"));
    let results = desk.json(&format!("{line} --out run"));
    let [records, pgn] = files(&desk, "run");
    let first_line = records.find('\n').unwrap();
    let cuts = (0..records.len()).step_by(397).chain([first_line, first_line + 1, records.len()]);
    for cut in cuts {
        desk.write("run/games.jsonl", &records[..cut]);
        desk.write("run/games.pgn", &pgn[..cut * 7 % pgn.len()]);
        assert_eq!(desk.json(&format!("{line} --out run --resume")), results, "cut at {cut}");
        assert!(files(&desk, "run") == [records.as_str(), pgn.as_str()], "cut at {cut}");
    }
}

#[test]
fn a_run_that_is_killed_again_and_again_ends_like_one_that_is_not() {
    let (desk, line) = (Desk::new(), format!("{RUN} --games 1501 --seed 5 --concurrency 3"));
    let results = desk.json(&format!("{line} --out whole"));
    let length =
        |folder| fs::metadata(desk.path(folder).join("games.jsonl")).map_or(0, |it| it.len());
    let mut kills_in_mid_run = 0;
    // On a busy machine a run can end before the kill comes, and is then begun again.
    for _ in 0..100 {
        if length("killed") >= length("whole") {
            fs::remove_dir_all(desk.path("killed")).unwrap();
        }
        let (mut command, before) =
            (desk.command(&format!("{line} --out killed --resume")), length("killed"));
        let mut run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until("it got further", || length("killed") > before);
        run.kill().unwrap();
        wait(&mut run);
        kills_in_mid_run += u32::from(length("killed") < length("whole"));
        if kills_in_mid_run == 4 {
            break;
        }
    }
    assert_eq!(kills_in_mid_run, 4);
    assert_eq!(desk.json(&format!("{line} --out killed --resume")), results);
    assert!(files(&desk, "killed") == files(&desk, "whole"));
}

#[cfg(unix)]
#[test]
fn games_that_ended_while_an_earlier_one_hung_survive_any_interruption() {
    for signal in ["INT", "KILL"] {
        let (desk, bot) = (Desk::new(), super::fixed(&["first", "stall"]));
        let flags =
            format!("--games 20 --max-plies 6 --concurrency 2 --out run {}", super::PATIENT);
        let line = format!("match --engine {bot} --engine level:random {flags} --resume");
        let log = fs::File::create(desk.path("log")).unwrap();
        let mut run = desk.command(&line).stdout(Stdio::null()).stderr(log).spawn().unwrap();
        let written = || fs::read_to_string(desk.path("run/games.jsonl")).unwrap_or_default();
        wait_until("the other games are written", || written().matches('\n').count() == 19);
        let mut kill = std::process::Command::new("kill");
        assert!(kill.args(["-s", signal, &run.id().to_string()]).status().unwrap().success());
        wait(&mut run);
        assert_eq!(desk.read("log").contains("after 19 of 20 games"), signal == "INT");
        let kept = desk.records("run");
        assert_eq!((kept.len(), &desk.json(&line)["games"]), (19, &20.into()));
        let all = desk.records("run");
        assert!(kept.iter().all(|record| all.contains(record)), "their times would differ");
        assert!(all.iter().map(|record| &record["game"]).eq(&Vec::from_iter(1..=20)));
        assert_eq!(desk.read("run/games.pgn").matches("[Round").count(), 20);
        assert!(!desk.path("run/unfinished.txt").exists());
    }
}

/// The two files of games are created just before the settings, which appear whole or not at all.
#[test]
fn a_run_killed_before_its_settings_were_written_starts_afresh() {
    let desk = Desk::new();
    desk.write("run/games.jsonl", "");
    desk.write("run/games.pgn", "");
    let run = desk.succeed(&format!("{RUN} --games 2 --out run --resume"));
    assert!(run.stderr.contains("a new one begins") && desk.records("run").len() == 6);
}

#[test]
fn a_change_in_a_long_list_is_named() {
    let (desk, many) = (Desk::new(), "--engine level:random ".repeat(20));
    let line = format!("match {many} --variant board.json --games 1 --out run --resume");
    let board = fs::read_to_string(data("variants/achi.json")).unwrap();
    let mut board: serde_json::Value = serde_json::from_str(&board).unwrap();
    desk.write("board.json", board.to_string());
    desk.succeed(&line);
    desk.assert_refused(
        &format!("{line} --engine level:easy"),
        &["players gained \"level:easy\";"],
    );
    board["edges"].as_array_mut().unwrap().pop();
    desk.write("board.json", board.to_string());
    desk.assert_refused(&line, &["rules.edges lost [\""]);
}

#[test]
fn changed_settings_are_refused_by_name() {
    let (desk, line) = (Desk::new(), format!("{RUN} --out run"));
    desk.succeed(&format!("{line} --seed 1"));
    let before = files(&desk, "run");
    for (flags, part) in [
        ("--seed 2", "seed was 1 and is now 2"),
        ("--games 200", "games was 100 and is now 200"),
        ("--misere", "rules."),
        ("--tc 1", "tc was not set"),
        ("--depth 1", "changed"),
        ("--margin 1", "margin"),
        ("--schedule gauntlet", "schedule"),
        ("--engine level:medium", "players"),
    ] {
        desk.assert_refused(&format!("{line} --resume {flags}"), &["settings have changed", part]);
    }
    let swapped = line.replace("level:hard", "level:medium");
    desk.assert_refused(&format!("{swapped} --resume"), &["players.name was \"level:hard\""]);
    desk.succeed(&format!("{line} --resume --concurrency 7 --log"));
    assert!(files(&desk, "run") == before);
}

#[test]
fn a_run_that_began_without_a_table_goes_on_without_one() {
    let (desk, line) = (Desk::new(), "match --engine level:easy --engine level:perfect --out run");
    let results = desk.json(&format!("{line} --memory 1"));
    desk.write("run/games.jsonl", "");
    assert_eq!(desk.json(&format!("{line} --resume")), results);
}

#[test]
fn a_changed_book_is_refused() {
    let desk = Desk::new();
    let line =
        "match --engine level:easy --engine level:hard --openings book.txt --out run --resume";
    desk.write("book.txt", "a3b2\n");
    desk.succeed(line);
    desk.write("book.txt", "c3b2\n");
    desk.assert_refused(line, &["openings was"]);
}

#[test]
fn no_run_overwrites_what_is_there() {
    let desk = Desk::new();
    desk.succeed(&format!("{RUN} --out run"));
    let before = files(&desk, "run");
    desk.assert_refused(&format!("{RUN} --out run"), &["earlier run", "--resume"]);
    fs::remove_file(desk.path("run/settings.json")).unwrap();
    desk.assert_refused(&format!("{RUN} --out run --resume"), &["no settings.json"]);
    desk.write("run/settings.json", "[\"an editor's\"]");
    desk.assert_refused(&format!("{RUN} --out run --resume"), &["not the settings of a run"]);
    desk.assert_refused(&format!("{RUN} --out run/games.pgn"), &["this is a file"]);
    assert!(files(&desk, "run") == before);
}

#[test]
fn damage_before_the_last_line_is_refused_and_left_as_it_is() {
    let (desk, line) = (Desk::new(), format!("{RUN} --games 2 --out run --resume"));
    desk.succeed(&line);
    let [records, pgn] = files(&desk, "run");
    let lines: Vec<&str> = records.split_inclusive('\n').collect();
    for (damaged, part) in [
        ([lines[0], lines[2]].concat(), "line 2: expected game 2"),
        ([lines[0], "{\"game\n", lines[2]].concat(), "line 2"),
        ([&records, lines[5]].concat(), "line 7: the run ended with game 6"),
    ] {
        desk.write("run/games.jsonl", &damaged);
        desk.assert_refused(&line, &["games.jsonl", part]);
        assert!(files(&desk, "run") == [damaged, pgn.clone()]);
    }
}

#[test]
fn the_released_tournament_file_and_folder_still_open() {
    let desk = Desk::new();
    for file in ["tournament.json", "book.txt", "run/settings.json", "run/games.jsonl"] {
        desk.write(file, fs::read(data(&format!("released/{file}"))).unwrap());
    }
    let begun = desk.records("run");
    assert_eq!(desk.json("review run")["games"], begun.len());
    // The file's program is `sh -c exit`, which forfeits its games.
    if cfg!(unix) {
        let flags = "--games 4 --openings book.txt --join a3-c3 --cut a1-c1 --tc 1+0.01";
        let results =
            desk.json(&format!("match tournament.json --no-sandbox {flags} --out run --resume"));
        assert_eq!(results["games"], 12);
        assert_eq!(desk.records("run")[..begun.len()], begun);
    }
}

fn copy_of(desk: &Desk, stored: &str) {
    for file in ["settings.json", "games.jsonl"] {
        desk.write(
            &format!("run/{file}"),
            fs::read(data(&format!("runs/{stored}/{file}"))).unwrap(),
        );
    }
}

#[test]
fn a_run_that_the_first_release_left_unfinished_goes_on_with_its_openings() {
    let (desk, line) =
        (Desk::new(), RUN.replace("hard", "perfect") + " --games 8 --out run --resume");
    copy_of(&desk, "unfinished-0.1.0");
    let begun = desk.read("run/games.jsonl");
    assert_eq!(desk.json(&line)["games"], 24);
    assert!(desk.read("run/games.jsonl").starts_with(&begun[..=begun.rfind('\n').unwrap()]));
    let records = desk.records("run");
    let positions = super::column(&records, "position");
    assert!(positions.chunks(8).all(|pairing| *pairing == positions[..8]), "{positions:?}");
}

#[test]
fn a_stored_run_that_was_extended_and_then_interrupted_goes_on() {
    let desk = Desk::new();
    copy_of(&desk, "extended");
    let begun = desk.records("run");
    assert_eq!(desk.json(&format!("{RUN} --games 3 --out run --resume"))["games"], 9);
    assert_eq!(desk.records("run")[..begun.len()], begun);
}

#[cfg(unix)]
#[test]
fn a_stored_run_of_programs_goes_on_and_forgets_the_values_of_their_variables() {
    let desk = Desk::new();
    copy_of(&desk, "programs-0.1.0/open");
    desk.write("ada/bot.sh", fs::read(data("bots/languages/shell/bot.sh")).unwrap());
    let class = fs::read_to_string(data("runs/programs-0.1.0/class.json")).unwrap();
    let line = format!(
        "match class.json --no-sandbox --max-plies 4 {} --out run --extend",
        super::PATIENT
    );
    for games in [6, 8] {
        desk.write("class.json", class.replace("a-secret", "another"));
        desk.assert_refused(&format!("{line} --games {games}"), &["env_sha256.KEY was"]);
        desk.write("class.json", &class);
        assert_eq!(desk.json(&format!("{line} --games {games}"))["games"], games);
        assert!(!desk.read("run/settings.json").contains("a-secret"));
    }
}

#[test]
fn stored_runs_with_a_sandbox_and_a_shard_open() {
    let desk = Desk::new();
    copy_of(&desk, "programs-0.1.0/confined");
    desk.write("run/games.jsonl", desk.read("run/games.jsonl").lines().next().unwrap());
    assert!(desk.succeed("review run").stderr.contains("with 1 of 6 games"));
    copy_of(&desk, "programs-0.1.0/shard");
    assert!(desk.succeed("review run").stderr.contains("shard 1/2 is missing"));
    let line =
        "match --engine level:easy --engine level:random --games 4 --shard 2/2 --out run --resume";
    assert_eq!(desk.json(line)["games"], 2);
}

#[cfg(unix)]
#[test]
fn a_replay_that_is_interrupted_while_the_bots_start_is_finished_by_resuming() {
    let desk = Desk::new();
    let bot = fs::read_to_string(data("bots/languages/shell/bot.sh")).unwrap();
    desk.write("bot.sh", format!("[ -e hold ] && touch starting && sleep 600\n{bot}"));
    let line = format!(
        "match --engine 'sh bot.sh' --engine level:easy --games 2 --out run {}",
        super::PATIENT
    );
    desk.succeed(&line);
    let old = desk.read("run/games.jsonl");
    desk.write("hold", "");
    let mut replay = desk.command(&format!("{line} --replay 'sh bot.sh'"));
    let mut run = replay.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the bot was started", || desk.path("starting").exists());
    let mut kill = std::process::Command::new("kill");
    assert!(kill.args(["-s", "INT", &run.id().to_string()]).status().unwrap().success());
    assert_eq!(wait(&mut run).code(), Some(130));
    fs::remove_file(desk.path("hold")).unwrap();
    for _ in 0..2 {
        assert_eq!(desk.json(&format!("{line} --resume"))["games"], 2);
        assert!(
            desk.read("run/replaced-1.jsonl") == old && !desk.path("run/replaced-2.jsonl").exists()
        );
    }
}
