//! The engine's input, which can be read both between searches and during one.
//!
//! Between searches it is read directly, so a table move never waits for another thread. Only a
//! search that runs long enough to poll lends the reader to a helper thread, one line at a time.

use std::collections::VecDeque;
use std::io::BufRead;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use ponghauki_formats::lines::{LineError, Lines};

/// The longest line that the engine reads: 1 MiB, about 200,000 moves.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// What an [`Input`] yields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A line without the white space around it.
    Line(String),
    /// A line that was skipped, and why.
    Unreadable(String),
    /// The input has closed.
    End,
}

impl Event {
    /// Waits for the next line, blank or not.
    pub(crate) fn read(lines: &mut Lines<impl BufRead>) -> Self {
        match lines.next_line() {
            Ok(Some(line)) => Self::Line(line.to_owned()),
            Ok(None) | Err(LineError::Io(_)) => Self::End,
            Err(skipped) => Self::Unreadable(skipped.to_string()),
        }
    }

    /// The text of an [`Event::Line`].
    pub fn line(&self) -> Option<&str> {
        if let Self::Line(line) = self { Some(line) } else { None }
    }
}

type Reader = Lines<Box<dyn BufRead + Send>>;

/// The lines to an engine: each at most [`MAX_LINE_BYTES`] long, and none blank.
pub struct Input {
    /// `None` while the thread has it.
    reader: Option<Reader>,
    thread: Option<ReaderThread>,
    backlog: VecDeque<Event>,
}

struct ReaderThread {
    lend: Sender<Reader>,
    returned: Receiver<(Reader, Event)>,
}

impl Input {
    /// Reads from `source`, which a search may lend to another thread.
    pub fn new(source: impl BufRead + Send + 'static) -> Self {
        let reader: Reader = Lines::new(Box::new(source), MAX_LINE_BYTES);
        Self { reader: Some(reader), thread: None, backlog: VecDeque::new() }
    }

    /// Waits for the next event.
    pub fn wait(&mut self) -> Event {
        if let Some(event) = self.backlog.pop_front() {
            return event;
        }
        if let Some(reader) = &mut self.reader {
            return read(reader);
        }
        let returned = self.thread.as_ref().and_then(|thread| thread.returned.recv().ok());
        returned.map_or(Event::End, |returned| self.take_back(returned))
    }

    /// The next event, if it has arrived.
    pub fn poll(&mut self) -> Option<Event> {
        if let Some(event) = self.backlog.pop_front() {
            return Some(event);
        }
        let thread = self.thread.get_or_insert_with(ReaderThread::spawn);
        if self.reader.take().is_some_and(|reader| thread.lend.send(reader).is_err()) {
            return Some(Event::End);
        }
        match thread.returned.try_recv() {
            Ok(returned) => Some(self.take_back(returned)),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Event::End),
        }
    }

    /// Makes `events` the next ones, in their order.
    pub fn put_back(&mut self, events: Vec<Event>) {
        events.into_iter().rev().for_each(|event| self.backlog.push_front(event));
    }

    fn take_back(&mut self, (reader, event): (Reader, Event)) -> Event {
        self.reader = Some(reader);
        event
    }
}

impl ReaderThread {
    fn spawn() -> Self {
        let ((lend, lent), (give_back, returned)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            lent.into_iter().try_for_each(|mut reader| {
                let event = read(&mut reader);
                give_back.send((reader, event)).ok()
            })
        });
        Self { lend, returned }
    }
}

/// The next event that is no blank line.
fn read(reader: &mut Reader) -> Event {
    loop {
        let event = Event::read(reader);
        if event.line() != Some("") {
            return event;
        }
    }
}
