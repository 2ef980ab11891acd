//! Submissions as students hand them in, some of them broken.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Desk, PATIENT, assert_holds, standing};
use crate::support::{data, repository};

pub fn starter(file: &str) -> String {
    fs::read_to_string(repository().join("docs/starters").join(file)).unwrap()
}

pub fn shell_bot() -> String {
    fs::read_to_string(data("bots/languages/shell/bot.sh")).unwrap()
}

pub fn zipped(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each student's file that ran, and its first answer.
fn sit(desk: &Desk, flags: &str) -> Vec<(String, Value, Value)> {
    let exam = desk
        .json(&format!("exam --submissions class --positions 1 --concurrency 2 {flags} {PATIENT}"));
    let paper = |it: &Value| {
        (it["name"].as_str().unwrap().to_owned(), it["submitted"].clone(), it["answers"][0].clone())
    };
    exam["players"].as_array().unwrap().iter().map(paper).collect()
}

#[test]
#[ignore = "needs bubblewrap, Python, Node, Java and compilers for C and C++"]
fn the_program_is_found_and_runs_however_it_was_saved() {
    let own = |file: &str| starter(file).replace("Starter", "Mine");
    let (python, java, c) = (own("python/bot.py"), own("java/Bot.java"), own("c/bot.c"));
    let packaged =
        format!("package edu.cs;\n{java}").replace("return moves", "Help.touch(); return moves");
    let helper = "package edu.cs;\nclass Help { static void touch() {} }";
    type Files<'a> = &'a [(&'a str, Vec<u8>)];
    let students: &[(&str, Files)] = &[
        (
            "src/bot.py",
            &[
                ("src/bot.py", format!("import util\n{python}").into()),
                ("src/util.py", "".into()),
                ("tests/bot.py", "x".into()),
                ("docs/conf.py", "".into()),
            ],
        ),
        ("BOT.PY", &[("BOT.PY", [b"# Zo\xeb\n", python.as_bytes()].concat())]),
        ("player.js", &[("player.js", own("javascript/bot.js").into()), ("README.md", "".into())]),
        (
            "bot.cpp",
            &[("bot.cpp", format!("#include <vector>\nstd::vector<int> kept;\n{c}").into())],
        ),
        (
            "src/main/java/edu/cs/Bot.java",
            &[
                ("src/main/java/edu/cs/Bot.java", format!("\u{feff}{packaged}").into()),
                ("src/main/java/edu/cs/Help.java", helper.into()),
                ("src/test/java/edu/cs/BotTest.java", "import org.junit.Test;".into()),
            ],
        ),
        (
            "Mine.java",
            &[
                ("Mine.java", [b"// Zo\xeb\n", packaged.as_bytes()].concat()),
                ("Help.java", helper.into()),
            ],
        ),
        ("bot.sh", &[("bot.sh", shell_bot().replace('\n', "\r\n").into())]),
        (
            "bot",
            &[
                ("bot", "#!/bin/sh\r\nexec python3 bot.py\r\n".into()),
                ("bot.py", python.clone().into()),
            ],
        ),
        (
            "bot.c",
            &[
                ("bot.c", c.clone().into()),
                ("bot.py", starter("python/bot.py").into()),
                ("try.c", "int main() {".into()),
            ],
        ),
        (
            "work/hw/bot.py",
            &[("work.zip", zipped(&[("hw\\bot.py", &python), ("__MACOSX/hw/._bot.py", &python)]))],
        ),
    ];
    let desk = Desk::new();
    for (number, (_, files)) in students.iter().enumerate() {
        files
            .iter()
            .for_each(|(file, content)| desk.write(&format!("class/{number}/{file}"), content));
    }
    let papers = sit(&desk, "");
    assert_eq!(papers.len(), students.len());
    for ((program, _), (_, submitted, answer)) in students.iter().zip(&papers) {
        assert!(
            submitted["program"] == *program && answer["move"].is_string(),
            "{program}: {submitted} {answer}"
        );
    }
    assert_eq!(papers[8].1["passed_over"], json!(["bot.py"]));
}

#[test]
#[ignore = "needs bubblewrap, Python, Node, Java and a C compiler"]
fn the_starters_pass_and_play_and_each_broken_submission_is_listed_with_its_reason() {
    let desk = Desk::new();
    let sound = ["c/bot.c", "java/Bot.java", "javascript/bot.js", "python/bot.py"];
    sound.iter().for_each(|file| desk.write(&format!("sound/{file}"), starter(file)));
    let words = shlex::try_quote(&data("cases/neighbour-map.json")).unwrap().into_owned();
    let report = desk
        .json(&format!("test-engine sound --concurrency 2 --variant {words} --may-pass {PATIENT}"));
    let mut checks = report["players"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|it| it["checks"].as_array().unwrap());
    assert!(checks.all(|it| it["grade"] == "pass"), "{report}");
    let results = desk.json(&format!(
        "match --submissions sound --games 2 --variant kaooa --max-plies 40 {PATIENT}"
    ));
    assert_eq!(json!([results["games"], results["incidents"]]), json!([12, []]));

    let broken = [
        ("bad-c/bot.c", "int main(void) { return 0 }", "does not compile: \"./bot.c:1"),
        ("bad-java/Bot.java", "class Bot { int x = }", "Bot.java:1: error"),
        ("bad-js/bot.js", "nothing();", "ReferenceError: nothing is not defined"),
        ("bad-py/bot.py", "def inner(): 1 / 0\ninner()", "ZeroDivisionError"),
    ];
    broken.iter().for_each(|(file, text, _)| desk.write(&format!("class/{file}"), text));
    let run = desk.succeed(&format!(
        "match --submissions class --engine level:easy --games 1 --out run --json {PATIENT}"
    ));
    broken.iter().for_each(|(_, _, reason)| assert_holds(&run.stderr, &[reason]));
    let results = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(standing(&results, "level:easy")["wins"], 4);
    // A program that never ran did not crash.
    assert_eq!(standing(&results, "bad-c")["forfeits"], json!({"no-start": 4}));
    assert_eq!(standing(&results, "bad-py")["forfeits"], json!({"crash": 1, "no-start": 3}));
    desk.succeed("report run --out report");
    assert_holds(
        &desk.read("report/player-bad-py.html"),
        &["Traceback", "line 2, in &lt;module&gt;", "line 1, in inner"],
    );
    assert!(!desk.read("report/player-bad-js.html").contains("in inner"));
}

#[test]
fn no_student_vanishes_and_each_failure_says_what_was_found() {
    let (desk, bot) = (Desk::new(), shell_bot());
    let bomb = zipped(&Vec::from_iter((0..20_001).map(|number| (format!("{number}.txt"), ""))));
    let class: [(&str, Vec<u8>, &str); 9] = [
        ("ada/bot.sh", bot.clone().into(), ""),
        ("bo.sh", bot.clone().into(), ""),
        ("di.zip", zipped(&[("bot.sh", &bot)]), ""),
        (
            "eve.pdf",
            "%PDF".into(),
            "no program in Python, JavaScript, Java, C, C++ or shell; it has eve.pdf",
        ),
        (
            "fay.zip",
            zipped(&[("bot.sh", &*bot), ("bot.py", "print()")]),
            "more than one program: fay/bot.py and fay/bot.sh",
        ),
        ("gus.zip", zipped(&[("../../../escaped.sh", &bot)]), "leads out of it"),
        ("hal.zip", "PK".into(), "hal.zip cannot be unpacked"),
        ("ivy.zip", bomb, "larger than the limit"),
        ("jo.zip", zipped(&[(desk.path("escaped.sh").to_str().unwrap(), &bot)]), "leads out of it"),
    ];
    class.iter().for_each(|(file, content, _)| desk.write(&format!("class/{file}"), content));
    for file in ["class/.git/x", "class/__MACOSX/x", "class/notes.txt", "class/round-1/games.jsonl"]
    {
        desk.write(file, "");
    }
    let papers = sit(&desk, "--no-sandbox");
    assert_eq!(papers.len(), class.len());
    for ((file, _, reason), (name, _, answer)) in class.iter().zip(&papers) {
        assert!(
            file.starts_with(name) && answer["move"].is_string() == reason.is_empty(),
            "{name}: {answer}"
        );
        assert_holds(answer["detail"].as_str().unwrap_or_default(), &[reason]);
    }
    assert!(!desk.path("escaped.sh").exists());
}

#[test]
fn an_unchanged_starter_gives_way_to_the_student_s_program_and_is_named() {
    let desk = Desk::new();
    let starters = ["c/bot.c", "java/Bot.java", "javascript/bot.js", "python/bot.py", "../bot.py"];
    for (number, file) in starters.iter().enumerate() {
        desk.write(
            &format!("class/{number}/{}", file.rsplit('/').next().unwrap()),
            starter(file).replace('\n', "\r\n"),
        );
        desk.write(&format!("class/{number}/bot.sh"), shell_bot());
    }
    let run =
        desk.succeed(&format!("exam --submissions class --no-sandbox --positions 1 {PATIENT}"));
    assert_eq!(run.stderr.matches("runs bot.sh (not ").count(), starters.len(), "{run:?}");
    assert_holds(&run.stdout, &["bot.sh (not Bot.java)"]);
}

#[test]
fn a_submission_that_is_replaced_cannot_go_on_with_the_old_games() {
    let desk = Desk::new();
    desk.write("class/ada b/bot.sh", shell_bot());
    let line = format!(
        "match --submissions class --no-sandbox --engine level:easy --max-plies 4 --out run {PATIENT}"
    );
    let before = desk.json(&format!("{line} --games 2"));
    desk.succeed(&format!("exam --submissions class --no-sandbox --out exam {PATIENT}"));
    desk.write("class/ada b/notes.txt", "");
    desk.assert_refused(
        &format!("{line} --games 4 --extend"),
        &["has changed", "--replay 'ada b'"],
    );
    let after = desk.json(&format!("{line} --games 2 --replay 'ada b'"));
    assert_ne!(before["submissions"]["ada b"]["sha256"], after["submissions"]["ada b"]["sha256"]);
    assert_holds(
        &desk.succeed("report run exam").stderr,
        &["ada b come from different submissions"],
    );
}

#[test]
fn a_download_without_submissions_is_refused() {
    let desk = Desk::new();
    desk.write("class/notes.txt", "");
    desk.write("class.zip", "<html>Log in</html>");
    desk.assert_refused("match --submissions class", &["class", "no submission"]);
    desk.assert_refused("match --submissions class.zip", &["class.zip cannot be unpacked"]);
    desk.assert_refused("exam --submissions nowhere", &["nowhere"]);
}
