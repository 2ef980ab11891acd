//! Measuring what a sandbox uses, and killing it once that passes a cap.
//!
//! A limit of the kernel would make a call fail, and the program crash or go on, for no reason that
//! the referee could name. And Java and Node reserve far more memory than they use.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use bytesize::ByteSize;
use ponghauki_standings::Caps;

use crate::failure::{Forfeit, Offence};
use crate::system::{kill_group_of, path_of, used_bytes};

const INTERVAL: Duration = Duration::from_millis(20);

/// Watches from a thread of its own, since a program also runs during its opponent's turn.
pub(crate) struct Watchdog {
    meter: Arc<Meter>,
    /// Dropping the sender ends the thread.
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

struct Meter {
    caps: Caps,
    /// The sandbox's own `/proc`, held open since the id in its path may pass to another process.
    processes: File,
    /// Held open, so that it can still be measured after a crash.
    scratch: File,
    breach: OnceLock<Forfeit>,
}

impl Watchdog {
    /// Watches the sandbox that the bubblewrap process `outer` has set up.
    pub fn start(outer: u32, scratch_folder: &str, caps: Caps) -> io::Result<Self> {
        let init = fs::read_to_string(format!("/proc/{outer}/task/{outer}/children"))?;
        let root = format!("/proc/{}/root", init.trim());
        let processes = File::open(format!("{root}/proc"))?;
        // Whatever keeps the watchdog from seeing must fail here, and not pass for no use at all.
        fs::read(path_of(&processes)?.join("1/status"))?;
        let scratch = File::open(format!("{root}{scratch_folder}"))?;
        let meter = Arc::new(Meter { caps, processes, scratch, breach: OnceLock::new() });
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
        let fix = Some("keep within the caps of the sandbox");
        let passed = |offence, what| Some(Forfeit { offence, detail: format!("it {what}"), fix });
        if used_bytes(&self.scratch).is_ok_and(|used| used > scratch) {
            let what = format!("kept more than {} in its scratch folder", size(scratch));
            return passed(Offence::Scratch, what);
        }
        let (mut threads, mut peak, mut resident) = (0, 0, Vec::new());
        for entry in path_of(&self.processes).and_then(fs::read_dir).ok()?.map_while(Result::ok) {
            // Process 1 is bubblewrap's.
            if !entry.file_name().to_str()?.parse().is_ok_and(|id: u32| id > 1) {
                continue;
            }
            let names = ["Threads:", "VmHWM:", "RssFile:", "RssAnon:", "RssShmem:", "VmSwap:"];
            let [count, highest, files, own, shared, swapped] =
                figures(&entry.path().join("status"), names).unwrap_or_default();
            threads += count;
            if threads > processes.into() {
                let what = format!("had more than {processes} processes and threads");
                return passed(Offence::Processes, what);
            }
            peak = peak.max(highest.saturating_sub(files));
            resident.push((entry.path(), own + shared + swapped));
        }
        // Pages that processes share count once. That is slow to find out, so it is asked last.
        let share = |(process, whole): &(PathBuf, u64)| match figures(
            &process.join("smaps_rollup"),
            ["Pss_Anon:", "Pss_Shmem:", "SwapPss:"],
        ) {
            Ok(parts) => parts.iter().sum(),
            Err(why) if why.kind() == io::ErrorKind::PermissionDenied => *whole,
            Err(_) => 0,
        };
        let is_over = |kibibytes: u64| kibibytes << 10 > memory;
        let sum_is_over = is_over(resident.iter().map(|(_, whole)| whole).sum());
        if is_over(peak) || (sum_is_over && is_over(resident.iter().map(share).sum())) {
            return passed(Offence::Memory, format!("used more than {} of memory", size(memory)));
        }
        None
    }
}

/// A cap in the kind of unit that it was most likely given in.
fn size(bytes: u64) -> bytesize::Display {
    let size = ByteSize(bytes).display();
    if bytes.is_multiple_of(1 << 20) { size.iec() } else { size.si() }
}

/// The numbers on the lines of a `/proc` file that begin with these names; 0 where there is none.
fn figures<const N: usize>(file: &Path, names: [&str; N]) -> io::Result<[u64; N]> {
    let bytes = fs::read(file)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(names.map(|name| {
        let rest = text.lines().find_map(|line| line.strip_prefix(name));
        rest.and_then(|rest| rest.split_whitespace().next()?.parse().ok()).unwrap_or(0)
    }))
}
