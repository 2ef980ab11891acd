//! Listening to the runner while the engine thinks.

use std::io;
use std::time::{Duration, Instant};

use ponghauki_rules::Variant;
use ponghauki_solver::{Observer, Report};

use super::{Dialect, Reply, Request, thinking};
use crate::input::Event;
use crate::listener::Listener;

/// What a search waits for before its move may be sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Release {
    Nothing,
    Stop,
    /// `ponderhit`, which leaves it this much more time.
    PonderHit(Option<Duration>),
}

/// Answers `isready`, obeys `stop`, and holds all else back until the move is sent.
pub(super) struct Watch<'a> {
    listener: Listener<'a>,
    dialect: Dialect,
    variant: Variant,
    release: Release,
    deadline: Option<Instant>,
}

impl<'a> Watch<'a> {
    pub fn new(
        listener: Listener<'a>,
        dialect: Dialect,
        variant: &Variant,
        release: Release,
    ) -> Self {
        Self { listener, dialect, variant: variant.clone(), release, deadline: None }
    }

    /// Writes `verdict`, waits until the move may be sent, and hands the held lines back.
    pub fn finish(mut self, verdict: &[u8]) -> io::Result<()> {
        self.listener.write(|out| out.write_all(verdict));
        while self.release != Release::Nothing
            && let Some(event) = self.listener.wait()
        {
            self.receive(event);
        }
        self.listener.finish()
    }

    fn receive(&mut self, event: Event) {
        let request = event.line().and_then(|line| Request::parse(line).ok());
        match (request, self.release) {
            (Some(Request::IsReady), _) => {
                self.listener.write(|out| writeln!(out, "{}", Reply::ReadyOk));
            }
            (Some(Request::PonderHit), Release::PonderHit(allowed)) => {
                self.release = Release::Nothing;
                self.deadline = allowed.and_then(|allowed| Instant::now().checked_add(allowed));
            }
            // A `stop` is kept for any `go` that is held before it; otherwise it falls on an idle engine.
            (Some(Request::Stop | Request::Quit), _) => self.listener.stop_for(event),
            _ => self.listener.hold(event),
        }
    }
}

impl Observer for Watch<'_> {
    fn should_stop(&mut self) -> bool {
        while let Some(event) = self.listener.poll() {
            self.receive(event);
        }
        self.listener.must_stop(self.release != Release::Nothing)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn report(&mut self, report: &Report) {
        let (dialect, variant) = (self.dialect, &self.variant);
        self.listener.write(|out| thinking::of_search(out, dialect, variant, report, &report.line));
    }
}
