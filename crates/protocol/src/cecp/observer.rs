//! Listening to the GUI while the engine thinks.

use std::io;
use std::time::Instant;

use ponghauki_formats::text::printable;
use ponghauki_solver::{Budget, Observer, Report};

use super::command::Command;
use super::{Board, thinking};
use crate::engine::Analysis;
use crate::input::Event;
use crate::listener::Listener;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    Move {
        post: bool,
    },
    /// Endless analysis of a position with this many moves.
    Analysis {
        moves: usize,
    },
}

pub(super) struct SearchObserver<'a> {
    listener: Listener<'a>,
    board: &'a Board,
    task: Task,
    started: Instant,
    /// The depth and the nodes of the latest report.
    reached: (u32, u64),
    /// A `ping` waits for the move, so the GUI expects one whatever it says next.
    move_is_owed: bool,
    abandoned: bool,
}

impl<'a> SearchObserver<'a> {
    pub fn new(listener: Listener<'a>, board: &'a Board, task: Task) -> Self {
        let (started, reached) = (Instant::now(), (0, 0));
        Self { listener, board, task, started, reached, move_is_owed: false, abandoned: false }
    }

    /// Hands the held lines back, and says whether one of them made the search pointless.
    pub fn finish(self) -> io::Result<bool> {
        self.listener.finish().map(|()| self.abandoned)
    }

    fn receive_before_move(&mut self, event: Event) {
        use Command::{Analyze, Force, MoveNow, New, Ping, Quit, Result, SetBoard, Undo, Variant};
        match event.line().map(Command::parse) {
            Some(Ok(MoveNow | Quit)) => self.listener.stop_for(event),
            Some(Ok(Force | New | Variant(_) | SetBoard(_) | Undo(_) | Result | Analyze)) => {
                self.abandoned = !self.move_is_owed;
                self.listener.stop_for(event);
            }
            command => {
                self.move_is_owed |= matches!(command, Some(Ok(Ping(_))));
                self.listener.hold(event);
            }
        }
    }

    fn receive_in_analysis(&mut self, event: Event, moves: usize) {
        match event.line().map(Command::parse) {
            Some(Ok(Command::Ignored | Command::MoveNow)) => {}
            Some(Ok(Command::Ping(number))) => {
                self.listener.write(|out| writeln!(out, "pong {}", printable(number)));
            }
            Some(Ok(Command::Status)) => {
                let (time, (depth, nodes)) =
                    (self.started.elapsed().as_millis() / 10, self.reached);
                self.listener
                    .write(|out| writeln!(out, "stat01: {time} {nodes} {depth} 0 {moves}"));
            }
            _ => {
                self.abandoned = true;
                self.listener.stop_for(event);
            }
        }
    }
}

impl Observer for SearchObserver<'_> {
    fn poll(&mut self, budget: &Budget) {
        while let Some(event) = self.listener.poll() {
            match self.task {
                Task::Move { .. } => self.receive_before_move(event),
                Task::Analysis { moves } => self.receive_in_analysis(event, moves),
            }
        }
        self.listener.flush(budget, matches!(self.task, Task::Analysis { .. }));
    }

    fn report(&mut self, report: &Report) {
        self.reached = (report.depth, report.nodes);
        if self.task != (Task::Move { post: false }) {
            for analysis in Analysis::of_search(report, &report.lines) {
                let line = thinking::line(self.board, &analysis);
                self.listener.write(|out| writeln!(out, "{line}"));
            }
        }
    }
}
