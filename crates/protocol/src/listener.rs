//! An adapter's input and output while the engine thinks.

use std::io::{self, Write};

use ponghauki_solver::{Budget, Observer};

use crate::input::{Event, Input};

/// The most lines that are put off until a search ends, so that memory stays bounded.
const MOST_HELD: usize = 256;

/// Hands over the lines that arrive during a search, and keeps those that must wait for its end.
pub struct Listener<'a> {
    input: &'a mut Input,
    out: &'a mut dyn Write,
    held: Vec<Event>,
    stopped: bool,
    failure: Option<io::Error>,
}

impl<'a> Listener<'a> {
    /// Listens to `input` until [`Listener::finish`].
    pub fn new(input: &'a mut Input, out: &'a mut dyn Write) -> Self {
        Self { input, out, held: Vec::new(), stopped: false, failure: None }
    }

    /// Runs `work` with an observer that cancels it once a line `interrupts`. Every line that
    /// came meanwhile, that one too, is then the input's next.
    ///
    /// # Errors
    /// If the output cannot be written.
    pub fn run_until<T>(
        self,
        interrupts: impl Fn(&str) -> bool,
        work: impl FnOnce(&mut dyn Observer) -> T,
    ) -> io::Result<T> {
        let mut observer = Interruptible { listener: self, interrupts };
        let result = work(&mut observer);
        observer.listener.finish().map(|()| result)
    }

    fn is_listening(&self) -> bool {
        !self.stopped && self.held.len() < MOST_HELD && self.held.last() != Some(&Event::End)
    }

    /// The next event, if it has arrived and the search can still take one.
    pub fn poll(&mut self) -> Option<Event> {
        if self.is_listening() { self.input.poll() } else { None }
    }

    /// Waits for the next event, if the search can still take one.
    pub fn wait(&mut self) -> Option<Event> {
        if !self.is_listening() {
            return None;
        }
        self.write(|out| out.flush());
        self.failure.is_none().then(|| self.input.wait())
    }

    /// Puts `event` off until the search has ended.
    pub fn hold(&mut self, event: Event) {
        self.held.push(event);
    }

    /// Ends the search, after which `event` is handled.
    pub fn stop_for(&mut self, event: Event) {
        self.stopped = true;
        self.hold(event);
    }

    /// Writes. A failure ends the search, and [`Listener::finish`] returns it.
    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if let Err(failure) = write(self.out) {
            (self.failure, self.stopped) = (Some(failure), true);
        }
    }

    /// Sends what was written, and cancels `budget` if the search must end. An `endless` one that
    /// can no longer be told to stop has to end by itself.
    pub fn flush(&mut self, budget: &Budget, endless: bool) {
        self.write(|out| out.flush());
        if self.stopped || endless && !self.is_listening() {
            budget.cancel();
        }
    }

    /// Makes the held events the next ones of the input.
    ///
    /// # Errors
    /// If a write has failed.
    pub fn finish(self) -> io::Result<()> {
        self.input.put_back(self.held);
        self.failure.map_or(Ok(()), Err)
    }
}

struct Interruptible<'a, F> {
    listener: Listener<'a>,
    interrupts: F,
}

impl<F: Fn(&str) -> bool> Observer for Interruptible<'_, F> {
    fn poll(&mut self, budget: &Budget) {
        while let Some(event) = self.listener.poll() {
            if event.line().is_some_and(&self.interrupts) {
                self.listener.stop_for(event);
            } else {
                self.listener.hold(event);
            }
        }
        self.listener.flush(budget, false);
    }
}
