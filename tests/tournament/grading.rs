//! The manual's way from a folder of submissions to the gradebook.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use super::{Desk, PATIENT, assert_holds};
use crate::support::{self, BINARY, repository};

/// Runs each line of the page's shell blocks, with deadlines that a busy machine can keep.
fn follow(page: &str, desk: &Desk) {
    let search_path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env::var("PATH").unwrap());
    let blocks = page.split("```").filter_map(|block| block.strip_prefix("bash\n"));
    for line in blocks.flat_map(str::lines) {
        let line = line.replace("--submissions", &format!("{PATIENT} --submissions"));
        let mut shell = Command::new("sh");
        shell.args(["-c", &line]).current_dir(desk.path("")).env("PATH", &search_path);
        let run = support::finish(shell, "");
        assert_eq!(run.status, Some(line.ends_with("# exit 1").into()), "{line}\n{run:?}");
    }
}

#[test]
#[ignore = "needs bubblewrap, Python, Node and Java"]
fn the_page_leads_to_both_gradebooks() {
    let desk = Desk::new();
    std::os::unix::fs::symlink(repository().join("docs"), desk.path("docs")).unwrap();
    follow(&fs::read_to_string(repository().join("docs/grading.md")).unwrap(), &desk);
    for (number, games, asked) in [(1, "480", "12"), (2, "40", "200")] {
        let records = desk.records(&format!("round-{number}"));
        assert!(records.iter().all(|game| game.get("detail").is_none()), "a game was forfeited");
        let gradebook = desk.read(&format!("grades-{number}/standings.csv"));
        let rows: Vec<Vec<_>> = gradebook.lines().map(|row| row.split(',').collect()).collect();
        let cell = |name: &str, head: fn(&str) -> bool| {
            let row = rows.iter().find(|row| row.contains(&name)).unwrap();
            row[rows[0].iter().rposition(|it| head(it)).unwrap()]
        };
        for name in ["ada", "bo", "cy", "di", "eve"] {
            assert_eq!(cell(name, |head| head == "games"), games, "{gradebook}");
            assert_eq!(cell(name, |head| head.ends_with("asked")), asked, "{gradebook}");
        }
        assert_holds(&desk.read(&format!("grades-{number}/index.html")), &["eve"]);
    }
}
