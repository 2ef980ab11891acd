//! `--out` replaces only an earlier output of its own kind.

use std::fs;

use crate::support::{assert_refused, command, data, finish, text};

const COMMANDS: [(&[&str], &str); 8] = [
    (&["solve"], "table"),
    (&["atlas"], "html"),
    (&["draw"], "svg"),
    (&["check", "start-drawn", "--variant", "three-mens-morris"], "svg"),
    (&["export", "--format", "svg"], "svg"),
    (&["export", "--format", "dot"], "dot"),
    (&["export", "--format", "csv"], "csv"),
    (&["export", "--format", "json"], "json"),
];

#[test]
fn an_output_replaces_only_its_own_kind_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.svg");
    let with_out =
        |command: &[&'static str]| [command, &["--out", path.to_str().unwrap()]].concat();
    let write = |args: &[&str]| assert_ne!(finish(command(args), "").status, Some(2), "{args:?}");
    let written = COMMANDS.map(|(args, kind)| {
        fs::write(&path, "").unwrap();
        write(&with_out(args));
        (fs::read(&path).unwrap(), kind)
    });
    let stored = ["variants/classic.json", "released/run/games.jsonl", "exams/format-1.json"]
        .map(|name| fs::read(data(name)).unwrap());
    let foreign = [
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9"/>"#,
        "<!DOCTYPE html><title>Mine</title>",
        "digraph mine {}",
        "position,value,plies,reachable,best_moves,my notes\n",
    ];
    let others = stored.into_iter().chain(foreign.map(Vec::from)).map(|file| (file, "other"));
    let files: Vec<_> = written.iter().cloned().chain(others).collect();
    for ((command, kind), (expected, _)) in COMMANDS.into_iter().zip(&written) {
        for (before, kind_before) in &files {
            fs::write(&path, before).unwrap();
            let mut args = with_out(command);
            if kind != *kind_before {
                assert_refused(&args, &["would replace", "--force"]);
                assert_eq!(&fs::read(&path).unwrap(), before);
                args.push("--force");
            }
            write(&args);
            assert_eq!(&fs::read(&path).unwrap(), expected, "{args:?}");
        }
    }
}

#[test]
fn the_outputs_of_earlier_releases_count_as_their_kind() {
    let folder = tempfile::tempdir().unwrap();
    for (command, name) in
        [("solve", "classic-v1.table"), ("export", "export-1.csv"), ("export", "export-1.json")]
    {
        let path = folder.path().join(name);
        fs::copy(data(&format!("released/{name}")), &path).unwrap();
        text(&[command, "--out", path.to_str().unwrap()]);
    }
}

/// The export has a million rows, so the signal comes while it is being written.
#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_no_file() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    let folder = tempfile::tempdir().unwrap();
    let mut export = Command::new(env!("CARGO_BIN_EXE_ponghauki"))
        .args(["export", "--variant", &data("boards/grid-4x4-6.json"), "--out", "big.csv"])
        .current_dir(&folder)
        .spawn()
        .unwrap();
    let is_writing = |id: u32| {
        let open = fs::read_dir(format!("/proc/{id}/fd")).unwrap().flatten();
        open.flat_map(|file| fs::read_link(file.path())).any(|to| to.starts_with(&folder))
    };
    while !is_writing(export.id()) {
        assert!(export.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", export.id())]).status().unwrap();
    assert_eq!(export.wait().unwrap().signal(), Some(2));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
