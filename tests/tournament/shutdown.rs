//! No child or grandchild outlives a run, however it ends.

use std::process::{Child, Command, Stdio};

use super::{Desk, PATIENT, assert_holds, faulty, wait_until};

/// A zombie has ended; only its new parent has yet to collect it.
fn is_running(pid: &str) -> bool {
    if cfg!(target_os = "linux") {
        let stat = std::fs::read_to_string(format!("/proc/{pid}/stat"));
        return stat.is_ok_and(|stat| !stat.contains(") Z "));
    }
    send("0", pid)
}

fn send(signal: &str, pid: &str) -> bool {
    let mut kill = Command::new("sh");
    kill.args(["-c", "kill -s \"$0\" \"$1\"", signal, pid]).output().unwrap().status.success()
}

fn survivors(desk: &Desk) -> Vec<String> {
    let family = desk.read("family");
    assert!(family.lines().count() >= 2);
    family.lines().filter(|pid| is_running(pid)).map(str::to_owned).collect()
}

#[track_caller]
fn assert_none_left(desk: &Desk) {
    // Only on Linux can the runner wait for its grandchildren.
    if cfg!(not(target_os = "linux")) {
        wait_until("all had ended", || survivors(desk).is_empty());
    }
    assert_eq!(survivors(desk), [""; 0]);
}

fn start_until_thinking(desk: &Desk, line: &str) -> Child {
    let mut command = desk.command(&format!("{line} {PATIENT}"));
    let run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the bot was asked for a move", || desk.path("thinking").exists());
    run
}

#[test]
fn a_finished_run_leaves_nothing() {
    let desk = Desk::new();
    let line = format!("match --engine {} --engine level:random --games 3", faulty("stubborn"));
    desk.succeed(&format!("{line} --movetime 1 --margin 0 --startup-timeout 100000"));
    assert_none_left(&desk);
}

#[test]
fn a_signal_leaves_nothing_and_reports_what_was_played() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let desk = Desk::new();
        let players =
            format!("--engine level:easy --engine level:hard --engine {}", faulty("stubborn"));
        let run = start_until_thinking(&desk, &format!("match {players} --games 2 --out run"));
        assert!(send(signal, &run.id().to_string()));
        let output = run.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert_none_left(&desk);
        assert_holds(&String::from_utf8_lossy(&output.stdout), &["2 games", "Forfeits: none"]);
        assert_holds(&String::from_utf8_lossy(&output.stderr), &["after 2 of 6 games", "--resume"]);
        assert_eq!(desk.records("run").len(), 2);
    }
}

#[test]
fn even_kill_9_leaves_nothing() {
    let desk = Desk::new();
    let line = format!("match --engine {} --engine level:random", faulty("parent"));
    let mut run = start_until_thinking(&desk, &line);
    assert!(!survivors(&desk).is_empty());
    run.kill().unwrap();
    run.wait().unwrap();
    wait_until("all had ended", || survivors(&desk).is_empty());
}

#[test]
fn an_interrupted_examination_leaves_nothing() {
    let desk = Desk::new();
    let run = start_until_thinking(&desk, &format!("test-engine {}", faulty("stubborn")));
    assert!(send("INT", &run.id().to_string()));
    assert_eq!(run.wait_with_output().unwrap().status.code(), Some(130));
    assert_none_left(&desk);
}

#[test]
fn a_pause_longer_than_the_move_time_costs_no_game() {
    let desk = Desk::new();
    let line = format!("match --engine {} --engine level:perfect --games 1", faulty("held"));
    let flags = "--max-plies 2 --movetime 4000 --startup-timeout 100000 --timeout 100000 --out run";
    let mut run = desk.command(&format!("{line} {flags}")).stdout(Stdio::null()).spawn().unwrap();
    wait_until("the bot was asked for a move", || desk.path("thinking").exists());
    // Unlike Ctrl-Z's own signal, this one also stops a process that has no terminal.
    assert!(send("STOP", &run.id().to_string()));
    std::thread::sleep(std::time::Duration::from_millis(4500));
    assert!(send("CONT", &run.id().to_string()));
    desk.write("released", "");
    assert!(crate::support::wait(&mut run).success());
    assert_eq!(desk.records("run")[0]["reason"], "max-plies");
}

#[test]
fn a_child_that_the_shell_hands_down_is_spared() {
    let desk = Desk::new();
    let script = "sleep 600 >/dev/null 2>&1 & echo $! >heir; \
                  exec \"$0\" match --engine level:easy --engine level:hard --games 2";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, crate::support::BINARY]).current_dir(desk.path(""));
    assert!(shell.output().unwrap().status.success());
    let heir = desk.read("heir");
    assert!(is_running(heir.trim()));
    send("KILL", heir.trim());
}

#[test]
fn two_runs_cannot_share_a_folder() {
    let desk = Desk::new();
    let line = format!("match --engine {} --engine level:random --out run", faulty("hang"));
    let mut first = start_until_thinking(&desk, &line);
    desk.assert_refused(&format!("{line} {PATIENT} --resume"), &["another run is using it"]);
    first.kill().unwrap();
    first.wait().unwrap();
}
