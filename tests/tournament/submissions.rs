//! A folder of submissions in five languages, some of them broken.

use std::process::Command;

use serde_json::{Value, json};

use super::{Desk, PATIENT, assert_holds, standing};
use crate::support::{data, repository};

pub const SOUND: [&str; 5] = ["c", "java", "javascript", "python", "shell"];

/// A desk whose folder `class` holds a sound bot for each language.
pub fn class() -> Desk {
    let desk = Desk::new();
    for source in [repository().join("docs/starters"), data("bots/languages").into()] {
        let mut copy = Command::new("cp");
        assert!(
            copy.arg("-R")
                .arg(source.join("."))
                .arg(desk.path("class"))
                .status()
                .unwrap()
                .success()
        );
    }
    desk
}

#[test]
#[ignore = "needs bubblewrap, Python, Node, Java and a C compiler"]
fn every_language_passes_and_each_broken_submission_is_listed_with_its_reason() {
    let desk = class();
    let broken = [
        ("bad-c/bot.c", "int main(void) { return 0 }", "does not compile: \"./bot.c:1"),
        ("bad-java/Bot.java", "class Bot { int x = }", "does not compile: \"Bot.java:1"),
        ("bad-js/bot.js", "nothing();", "ReferenceError: nothing is not defined"),
        ("bad-py/bot.py", "def (", "SyntaxError"),
        ("misnamed/main.py", "", "its folder has no bot, bot.py"),
        ("no-mode/bot", "#!/bin/sh\n", "bot is not executable"),
    ];
    broken.iter().for_each(|(file, text, _)| desk.write(&format!("class/{file}"), text));
    desk.write("class/unzipped/Zoë/bot.sh", desk.read("class/shell/bot.sh"));
    for file in ["class/.git/x", "class/__MACOSX/x", "class/notes.txt"] {
        desk.write(file, "");
    }

    let run = desk.run(&format!("test-engine class --concurrency 2 --json {PATIENT}"));
    let report: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    assert_eq!((run.status, report["players"].as_array().unwrap().len()), (Some(1), 12));
    let checks = |name: &str| {
        let mut players = report["players"].as_array().unwrap().iter();
        players.find(|it| it["name"] == name).unwrap()["checks"].as_array().unwrap()
    };
    for name in SOUND.into_iter().chain(["unzipped"]) {
        assert!(checks(name).iter().all(|it| it["grade"] == "pass"), "{:?}", checks(name));
    }
    for (file, _, reason) in broken {
        let name = file.split('/').next().unwrap();
        assert_holds(checks(name)[0]["detail"].as_str().unwrap(), &[reason]);
    }

    let run = desk.succeed(&format!("match --submissions class --games 2 --json {PATIENT}"));
    let results: Value = serde_json::from_str(&run.stdout).unwrap();
    broken.iter().for_each(|(_, _, reason)| assert_holds(&run.stderr, &[reason]));
    let unbroken = results["standings"].as_array().unwrap().iter();
    assert_eq!(unbroken.filter(|it| it["forfeits"] == json!({})).count(), 6);
    assert!(standing(&results, "bad-java")["forfeits"]["crash"].as_u64() >= Some(12));
}

#[test]
#[ignore = "needs bubblewrap, Python, Node, Java and a C compiler"]
fn the_starters_play_under_any_rules() {
    let desk = class();
    let words = shlex::try_quote(&data("cases/neighbour-map.json")).unwrap().into_owned();
    for rules in ["--variant kaooa --max-plies 40", &format!("--variant {words} --may-pass")] {
        let line = format!("match --submissions class --games 2 {rules} {PATIENT}");
        let results = desk.json(&line);
        let standings = results["standings"].as_array().unwrap();
        assert_eq!(
            standings.iter().filter(|it| it["forfeits"] == json!({})).count(),
            5,
            "{results}"
        );
    }
}

#[test]
fn a_folder_without_submissions_is_refused() {
    let desk = Desk::new();
    desk.write("class/bot.py", "");
    desk.assert_refused("match --submissions class", &["class", "no subfolder"]);
    desk.assert_refused("exam --submissions nowhere", &["nowhere"]);
}
