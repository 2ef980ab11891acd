//! Lines to and from a child process, with deadlines and in bounded memory.

use std::borrow::Cow;
use std::io::{self, Write};
use std::process::Command;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use ponghauki_solver::Budget;

use crate::failure::Forfeit;
use crate::log::Log;
use crate::system::{Activity, Buffers, Process};
use crate::watchdog::Watchdog;

/// A longer line is chatter, whatever it says.
const LONGEST_LINE: usize = 64 << 10;
/// How much of a bot's standard error is kept, to explain a crash.
const KEPT_ERRORS: usize = 8 << 10;
/// How much of what follows one request is logged, so that a flood cannot fill the disk.
const LOGGED_BYTES: usize = 64 << 10;
/// How often a wait looks at the budget, and at whether the process still lives.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long a prompt bot is waited for without sleeping. Waking an idle core takes longer than such
/// a bot needs for its move.
const SPIN_TIME: Duration = Duration::from_micros(60);
/// A poll that overruns by this much was suspended, as by Ctrl-Z, and is not the bot's time. Bots
/// are not suspended with it, so their own clocks stay true as well.
const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
/// A quicker answer leaves no time to pass a cap, so it is not held up by a measurement.
const SHORTEST_MEASURED: Duration = Duration::from_millis(4);
/// How long a process whose output has ended gets to exit.
const EXIT_GRACE: Duration = Duration::from_millis(500);

/// Why the awaited line did not come.
#[derive(Debug)]
pub(crate) enum ReadError {
    Late,
    /// The process is gone, in this way.
    Gone(String),
    /// It has passed a cap of its sandbox.
    OverCap(Forfeit),
    /// The budget is cancelled.
    Stopped,
}

/// Whose process it is, and what it shares with all those of a run.
#[derive(Clone, Debug)]
pub(crate) struct Context {
    pub name: String,
    pub budget: Budget,
    pub log: Option<Arc<Log>>,
    /// The number of the game that the log files the next lines under.
    pub game: u64,
    /// Fixes the order in which the legal moves of each position are sent.
    pub seed: u64,
}

impl Context {
    pub fn new(name: &str, budget: &Budget, seed: u64) -> Self {
        Self { name: name.to_owned(), budget: budget.fork(), log: None, game: 0, seed }
    }

    /// Logs what was received, out of what is left of the `allowance`.
    fn log_received(&self, mark: char, text: &str, allowance: &mut usize) {
        let Some(log) = self.log.as_ref().filter(|_| *allowance > 0) else { return };
        log.write(self.game, &self.name, mark, text);
        *allowance = allowance.saturating_sub(text.len() + 32);
        if *allowance == 0 {
            log.write(self.game, &self.name, '#', "further output is left out");
        }
    }
}

pub(crate) struct Channel {
    /// It is dropped first, since it kills by an id that the process holds.
    watchdog: Option<Watchdog>,
    process: Process,
    buffers: Buffers,
    /// How much of the output has been handed out.
    consumed: usize,
    inside_long_line: bool,
    /// Whether its last answer came at once.
    is_prompt: bool,
    waited: Duration,
    pub context: Context,
    log_allowance: usize,
}

impl Channel {
    pub fn open(command: Command, context: &Context) -> io::Result<Self> {
        Ok(Self {
            watchdog: None,
            process: Process::spawn(command)?,
            buffers: Buffers::default(),
            consumed: 0,
            inside_long_line: false,
            is_prompt: false,
            waited: Duration::ZERO,
            context: context.clone(),
            log_allowance: 0,
        })
    }

    pub fn process_id(&self) -> u32 {
        self.process.id()
    }

    /// Lets a sandbox, which waits for one line, start its program under this watchdog.
    pub fn release_under(&mut self, watchdog: Watchdog) {
        self.watchdog = Some(watchdog);
        self.buffers.input.push(b'\n');
    }

    /// Queues a line, which leaves with the next wait.
    pub fn send(&mut self, line: impl std::fmt::Display) {
        writeln!(self.buffers.input, "{line}").expect("writing to memory cannot fail");
        if let Some(log) = &self.context.log {
            log.write(self.context.game, &self.context.name, '<', &line.to_string());
            self.log_allowance = LOGGED_BYTES;
        }
    }

    /// Reads lines until `wanted` makes something of one, for as long as `patience`.
    pub fn wait_for<T>(
        &mut self,
        patience: Duration,
        wanted: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, ReadError> {
        let read = self.read_until(patience, wanted);
        let watchdog = self.watchdog.as_ref();
        let measured = watchdog.filter(|_| read.is_err() || self.waited >= SHORTEST_MEASURED);
        measured.and_then(Watchdog::check).map_or(read, |it| Err(ReadError::OverCap(it.clone())))
    }

    fn read_until<T>(
        &mut self,
        patience: Duration,
        mut wanted: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, ReadError> {
        let (mut exited, mut overdue, mut last_look) = (false, false, Instant::now());
        self.waited = Duration::ZERO;
        loop {
            if let Some(found) = self.scan(&mut wanted) {
                self.is_prompt = self.waited < 4 * SPIN_TIME;
                return Ok(found);
            }
            if self.context.budget.is_cancelled() {
                return Err(ReadError::Stopped);
            }
            if overdue {
                return Err(if exited { self.gone() } else { ReadError::Late });
            }
            // One more look after the deadline, in case it was this thread that was held up.
            let left = patience.saturating_sub(self.waited);
            overdue = left.is_zero();
            let eager = self.is_prompt && self.waited < SPIN_TIME;
            let timeout = if exited || eager { Duration::ZERO } else { left.min(POLL_INTERVAL) };
            let (activity, now) = (self.exchange(timeout), Instant::now());
            let step = now - std::mem::replace(&mut last_look, now);
            if step < timeout + SHORTEST_PAUSE {
                self.waited += step;
            }
            match activity {
                Activity::Output => {}
                Activity::Quiet if eager && !exited => thread::yield_now(),
                // A child of the bot can hold the pipe open after the bot has gone.
                Activity::Quiet if !exited => exited = self.process.exit_status().is_some(),
                Activity::Quiet | Activity::Closed => {
                    self.buffers.output.push(b'\n');
                    return self.scan(&mut wanted).ok_or_else(|| self.gone());
                }
            }
        }
    }

    /// How long the last wait took, without any pause of this process.
    pub fn waited(&self) -> Duration {
        self.waited
    }

    /// What has come since the last line break.
    pub fn unfinished_line(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.buffers.output[self.consumed..])
    }

    /// The end of what it has written to its standard error.
    pub fn errors(&self) -> String {
        let all = String::from_utf8_lossy(&self.buffers.errors);
        // Java repeats the options that the sandbox gives it.
        let own = all.lines().filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS"));
        own.collect::<Vec<_>>().join("\n")
    }

    /// Drops the lines that have been read and not looked at.
    pub fn skip_unread(&mut self) {
        self.scan(&mut |_| None::<()>);
    }

    pub fn close_input(&mut self) {
        self.exchange(Duration::ZERO);
        self.process.close_input();
    }

    fn exchange(&mut self, patience: Duration) -> Activity {
        let known = self.buffers.errors.len();
        let activity = self.process.exchange(&mut self.buffers, patience);
        let errors = &mut self.buffers.errors;
        if self.log_allowance > 0 {
            for line in String::from_utf8_lossy(&errors[known..]).lines() {
                self.context.log_received('!', line, &mut self.log_allowance);
            }
        }
        errors.drain(..errors.len().saturating_sub(KEPT_ERRORS));
        activity
    }

    fn scan<T>(&mut self, wanted: &mut impl FnMut(&str) -> Option<T>) -> Option<T> {
        let output = &mut self.buffers.output;
        while let Some(length) = memchr::memchr2(b'\n', b'\r', &output[self.consumed..]) {
            let line = &output[self.consumed..][..length];
            self.consumed += length + 1;
            if std::mem::take(&mut self.inside_long_line) || line.is_empty() {
                continue;
            }
            let line = String::from_utf8_lossy(line);
            self.context.log_received('>', &line, &mut self.log_allowance);
            // Stray bytes around a reply are ignored.
            let stray = |letter: char| letter.is_control() || "\u{feff}\u{fffd}".contains(letter);
            let line = line.trim_start_matches(|letter| letter == ' ' || stray(letter));
            if let Some(found) = wanted(line.trim_end_matches(stray)) {
                return Some(found);
            }
        }
        output.drain(..std::mem::take(&mut self.consumed));
        if output.len() > LONGEST_LINE {
            output.clear();
            self.inside_long_line = true;
        }
        None
    }

    /// How the process ended, and what its standard error says of that.
    fn gone(&mut self) -> ReadError {
        let deadline = Instant::now() + EXIT_GRACE;
        let status = loop {
            let status = self.process.exit_status();
            self.buffers.output.truncate(self.consumed);
            self.exchange(Duration::ZERO);
            if status.is_some() || Instant::now() >= deadline {
                break status;
            }
            thread::sleep(Duration::from_micros(200));
        };
        let how = status.map_or("it closed its output".to_owned(), |status| match status.code() {
            Some(code) => format!("it exited with status {code}"),
            None => format!("it was ended by {status}"),
        });
        // A pipe holds this many chunks.
        (0..4).for_each(|_| _ = self.exchange(Duration::ZERO));
        ReadError::Gone(match telling_line(self.errors().lines().rev()) {
            Some(line) => format!("{how} after writing {line}"),
            None => how,
        })
    }
}

/// The first of these lines that names an error, or else the first of all, in quotes. Stack traces
/// and version numbers often stand around the cause.
pub(crate) fn telling_line<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    const LONGEST: usize = 200;
    let names_error = |line: &&str| {
        let words = ["Error", "Exception", "error:", "undefined reference"];
        !line.starts_with(char::is_whitespace) && words.iter().any(|word| line.contains(word))
    };
    let mut lines = lines.filter(|line| !line.trim().is_empty());
    let line = lines.clone().find(names_error).or_else(|| lines.next())?.trim();
    let shown = &line[..line.floor_char_boundary(LONGEST)];
    Some(format!("{shown:?}{}", if shown == line { "" } else { "…" }))
}
