//! Listening to the runner while the engine thinks.

use std::io;
use std::time::{Duration, Instant};

use ponghauki_solver::{Budget, Observer, Report};

use super::thinking::{self, Format, report_skipped};
use super::{Reply, Request};
use crate::input::Event;
use crate::listener::Listener;

/// What a search waits for before its move may be sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WaitFor {
    Nothing,
    Stop,
    /// `ponderhit`, which leaves it this much more time.
    PonderHit(Option<Duration>),
}

/// Answers `isready`, obeys `stop`, and holds all else back until the move is sent.
pub(super) struct SearchObserver<'a> {
    listener: Listener<'a>,
    format: &'a Format,
    wait_for: WaitFor,
    deadline: Option<Instant>,
}

impl<'a> SearchObserver<'a> {
    pub fn new(listener: Listener<'a>, format: &'a Format, wait_for: WaitFor) -> Self {
        Self { listener, format, wait_for, deadline: None }
    }

    pub fn tell(&mut self, notices: &[String]) {
        self.listener.write(|out| thinking::of_notices(out, notices));
    }

    /// Writes `verdict`, waits until the move may be sent, and hands the held lines back.
    pub fn finish(mut self, verdict: &[u8]) -> io::Result<()> {
        self.listener.write(|out| out.write_all(verdict));
        while self.wait_for != WaitFor::Nothing
            && let Some(event) = self.listener.wait()
        {
            self.receive(event);
        }
        self.listener.finish()
    }

    fn receive(&mut self, event: Event) {
        let mut skipped = Vec::new();
        let line = event.line();
        let request = line.and_then(|line| Request::parse(line, &mut skipped).ok());
        match (request, self.wait_for) {
            (Some(Request::IsReady), _) => {
                self.listener.write(|out| report_skipped(out, &skipped));
                self.listener.write(|out| writeln!(out, "{}", Reply::ReadyOk));
            }
            (Some(Request::PonderHit), WaitFor::PonderHit(allowed)) => {
                self.listener.write(|out| report_skipped(out, &skipped));
                self.wait_for = WaitFor::Nothing;
                self.deadline = allowed.and_then(|allowed| Instant::now().checked_add(allowed));
            }
            // A `stop` is kept for any `go` that is held before it; otherwise it falls on an idle engine.
            (Some(Request::Stop | Request::Quit), _) => self.listener.stop_for(event),
            _ => self.listener.hold(event),
        }
    }
}

impl Observer for SearchObserver<'_> {
    fn poll(&mut self, budget: &Budget) {
        while let Some(event) = self.listener.poll() {
            self.receive(event);
        }
        self.listener.flush(budget, self.wait_for != WaitFor::Nothing);
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            budget.cancel();
        }
    }

    fn report(&mut self, report: &Report) {
        self.listener.write(|out| self.format.report(out, report));
    }
}
