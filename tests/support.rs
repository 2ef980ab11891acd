//! Running the real binary, for all test files.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use proptest::test_runner::{Config, RngSeed};

pub const BINARY: &str = env!("CARGO_BIN_EXE_ponghauki");

/// Only turns a hang into a failure; no test measures time.
const PATIENCE: Duration = Duration::from_secs(300);

/// A file under `tests/data`.
pub fn data(name: &str) -> String {
    repository().join("tests/data").join(name).to_str().unwrap().to_owned()
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).to_owned()
}

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(57), failure_persistence: None, ..Config::default() }
}

pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(args);
    command
}

#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `command` to its end with `input` on standard input.
pub fn finish(mut command: Command, input: impl Into<Vec<u8>>) -> Finished {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    // A command may rightly exit without reading everything.
    thread::spawn(move || stdin.write_all(&input).ok());
    let outputs = [read_all(child.stdout.take().unwrap()), read_all(child.stderr.take().unwrap())];
    let status = wait(&mut child).code();
    let [stdout, stderr] =
        outputs.map(|text| text.recv_timeout(PATIENCE).expect("the end of the output"));
    Finished { status, stdout, stderr }
}

fn read_all(mut pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, text) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.read_to_end(&mut bytes).unwrap();
        sender.send(String::from_utf8_lossy(&bytes).into_owned())
    });
    text
}

/// Waits for `child` to end. One that hangs is killed, and fails the test.
#[track_caller]
pub fn wait(child: &mut Child) -> ExitStatus {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        thread::sleep(
            (started.elapsed() / 8).clamp(Duration::from_micros(500), Duration::from_millis(50)),
        );
    }
    child.kill().unwrap();
    panic!("the process did not end: {:?}", child.wait());
}

/// The output of a command that must succeed on this input.
pub fn piped(args: &[&str], input: impl Into<Vec<u8>>) -> String {
    let run = finish(command(args), input);
    assert_eq!(run.status, Some(0), "{args:?}: {run:?}");
    run.stdout
}

/// The output of a command that must succeed.
pub fn text(args: &[&str]) -> String {
    piped(args, "")
}

/// The output of a command that must succeed, with `--json` added.
pub fn json(args: &[&str]) -> serde_json::Value {
    serde_json::from_str(&text(&[args, &["--json"]].concat())).unwrap()
}

/// Checks that a command is refused as bad input, with a message that holds every one of `parts`.
#[track_caller]
pub fn assert_refused(args: &[&str], parts: &[&str]) {
    let run = finish(command(args), "");
    assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""), "{args:?}: {run:?}");
    for part in parts {
        assert!(run.stderr.contains(part), "{args:?}: no {part:?} in {:?}", run.stderr);
    }
}

/// A running process to exchange lines with. It is killed when dropped.
pub struct Dialogue {
    pub child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Dialogue {
    pub fn start(args: &[&str]) -> Self {
        Self::with(command(args))
    }

    pub fn with(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { stdin: child.stdin.take(), child, lines }
    }

    pub fn send(&mut self, lines: &str) {
        self.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    #[track_caller]
    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("another line")
    }

    /// The lines up to and including the first that begins with `prefix`.
    #[track_caller]
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let (mut lines, started) = (vec![self.line()], Instant::now());
        while !lines[lines.len() - 1].starts_with(prefix) {
            assert!(started.elapsed() < PATIENCE, "no line began with {prefix:?}");
            lines.push(self.line());
        }
        lines
    }

    /// Sends `lines`, and returns the rest of the first answer that begins with `prefix`.
    #[track_caller]
    pub fn ask(&mut self, lines: &str, prefix: &str) -> String {
        self.send(lines);
        self.until(prefix).pop().unwrap()[prefix.len()..].trim().to_owned()
    }

    /// Closes the input, and returns the remaining lines once the process has exited with 0.
    pub fn close(mut self) -> Vec<String> {
        self.stdin = None;
        assert!(wait(&mut self.child).success());
        std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok()).collect()
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
