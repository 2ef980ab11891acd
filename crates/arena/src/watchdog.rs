//! Measuring what a sandbox uses, and killing it once that passes a cap.
//!
//! A limit of the kernel would make a call fail, and the program crash or go on, for no reason that
//! the referee could name. And Java and Node reserve far more memory than they use.

use std::fs::{self, File};
use std::io;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use bytesize::ByteSize;
use ponghauki_standings::Caps;

use crate::failure::{Forfeit, Offence};
use crate::system::{Family, kill_group_of, used_bytes};

const INTERVAL: Duration = Duration::from_millis(20);

/// Watches from a thread of its own, since a program also runs during its opponent's turn.
pub(crate) struct Watchdog {
    meter: Arc<Meter>,
    /// Dropping the sender ends the thread.
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

struct Meter {
    caps: Caps,
    /// The process of bubblewrap that the sandbox descends from.
    outer: u32,
    /// Held open, so that it can still be measured after a crash.
    scratch: File,
    breach: OnceLock<Forfeit>,
}

impl Watchdog {
    /// Watches the sandbox that the bubblewrap process `outer` has set up.
    pub fn start(outer: u32, scratch_folder: &str, caps: Caps) -> io::Result<Self> {
        // Whatever keeps the watchdog from seeing must fail here, and not pass for no use at all.
        let init = fs::read_to_string(format!("/proc/{outer}/task/{outer}/children"))?;
        let root = format!("/proc/{}/root", init.trim());
        let scratch = File::open(format!("{root}{scratch_folder}"))?;
        let meter = Arc::new(Meter { caps, outer, scratch, breach: OnceLock::new() });
        let (watched, kill, (sender, ended)) =
            (meter.clone(), kill_group_of(outer)?, mpsc::channel());
        let thread = thread::Builder::new().spawn(move || {
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if watched.check().is_some() {
                    return kill();
                }
            }
        })?;
        Ok(Self { meter, thread: Some((sender, thread)) })
    }

    /// The first cap that was passed, if one was, now or before.
    pub fn check(&self) -> Option<&Forfeit> {
        self.meter.check()
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.thread.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}

impl Meter {
    fn check(&self) -> Option<&Forfeit> {
        if self.breach.get().is_none()
            && let Some(breach) = self.measure()
        {
            self.breach.set(breach).ok();
        }
        self.breach.get()
    }

    fn measure(&self) -> Option<Forfeit> {
        let Caps { memory, processes, scratch, .. } = self.caps;
        // Two processes are bubblewrap's.
        let most = processes as usize + 2;
        let family = Family::of(self.outer, most);
        let (offence, what) = if used_bytes(&self.scratch).is_ok_and(|used| used > scratch) {
            (Offence::Scratch, format!("kept more than {} in its scratch folder", size(scratch)))
        } else if family.threads() > most {
            (Offence::Processes, format!("had more than {processes} processes and threads"))
        } else if family.uses_more_than(memory) {
            (Offence::Memory, format!("used more than {} of memory", size(memory)))
        } else {
            return None;
        };
        let fix = "keep within the caps of the sandbox";
        Some(Forfeit::new(offence, format!("it {what}")).with_fix(fix))
    }
}

/// A cap in the kind of unit that it was most likely given in.
fn size(bytes: u64) -> bytesize::Display {
    let size = ByteSize(bytes).display();
    if bytes.is_multiple_of(1 << 20) { size.iec() } else { size.si() }
}
