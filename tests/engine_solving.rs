//! The engine during a solve that lasts as long as the test likes: the test holds the solver's
//! only thread. That thread belongs to the whole process, so the test runs in one of its own.

use std::io::{BufRead, BufReader, PipeWriter, Write, pipe};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ponghauki_formats::variant;
use ponghauki_protocol::{Engine, run};
use ponghauki_solver::Level;

/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

struct Session {
    input: PipeWriter,
    lines: Receiver<String>,
    engine: JoinHandle<()>,
}

impl Session {
    fn start() -> Self {
        let board = variant::read(crate::support::data("boards/grid-4x4-6.json").as_ref()).unwrap();
        let ((requests, input), (answers, output)) = (pipe().unwrap(), pipe().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(answers).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        let mut engine = Engine::new(&board);
        engine.set_level(Level::Perfect);
        let engine = thread::spawn(move || run(engine, BufReader::new(requests), output).unwrap());
        Self { input, lines, engine }
    }

    /// Sends `script`, and returns all that is said up to the first line that holds `last`.
    #[track_caller]
    fn ask(&mut self, script: &str, last: &str) -> String {
        writeln!(self.input, "{script}").unwrap();
        let mut said = String::new();
        while !said.contains(last) {
            said += &(self.lines.recv_timeout(PATIENCE).expect(last) + "\n");
        }
        said
    }
}

#[test]
fn the_engine_answers_and_searches_until_its_table_is_there() {
    if std::env::var("RAYON_NUM_THREADS").as_deref() != Ok("1")
        || std::env::args().nth(1).as_deref() != Some("--exact")
    {
        let mut alone = Command::new(std::env::current_exe().unwrap());
        alone.args(["--exact", thread::current().name().unwrap()]).env("RAYON_NUM_THREADS", "1");
        let finished = crate::support::finish(alone, "");
        return assert!(finished.stdout.contains("1 passed"), "{finished:?}");
    }
    let (release, held) = mpsc::channel::<()>();
    rayon::spawn(move || _ = held.recv());

    for (script, last) in [("isready\nquit", "readyok"), ("xboard\nping 1\nquit", "pong 1")] {
        let mut leaving = Session::start();
        assert!(leaving.ask(script, last).contains("no table yet, so searching"));
        leaving.engine.join().unwrap();
    }

    let mut session = Session::start();
    assert!(session.ask("isready", "readyok").contains("no table yet, so searching"));
    assert_eq!(session.ask("isready", "readyok"), "readyok\n");
    for go in ["go depth 2", "go movetime 5", "go infinite\nstop"] {
        let said = session.ask(go, "bestmove");
        assert!(said.starts_with("info string no table yet") && said.contains(" nps "), "{said}");
    }

    session.ask("go infinite", "info depth 3 ");
    drop(release);
    session.ask("", "the table is solved");
    // Only a search has a speed.
    for script in ["stop", "go depth 1"] {
        let said = session.ask(script, "bestmove");
        assert!(said.starts_with("info depth ") && !said.contains(" nps "), "{said}");
    }
}
