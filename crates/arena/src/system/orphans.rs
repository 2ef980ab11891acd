//! Descendants that leave their process group. Only Linux lets a process adopt them.

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

use super::usage::{ids_in, stat};

/// Adopts the descendants that leave their process group, and kills them when dropped.
#[derive(Debug)]
pub(crate) struct Orphans {
    /// A shell can hand down children of its own, such as a process substitution.
    inherited: Vec<Pid>,
}

impl Orphans {
    pub fn adopt() -> Self {
        set_child_subreaper(Some(getpid())).ok();
        Self { inherited: children() }
    }
}

impl Drop for Orphans {
    fn drop(&mut self) {
        // Each one that dies hands its own children on to this process.
        loop {
            let mut strays = children();
            strays.retain(|&child| {
                !self.inherited.contains(&child) && kill_process(child, Signal::KILL).is_ok()
            });
            if strays.is_empty() {
                break;
            }
            strays.into_iter().for_each(|child| _ = waitpid(Some(child), WaitOptions::empty()));
        }
        set_child_subreaper(None).ok();
    }
}

fn children() -> Vec<Pid> {
    // The state comes first, and then the parent.
    let own = ids_in("/proc").filter(|&id| stat(id, 1..2) == Some(std::process::id().into()));
    own.filter_map(|id| Pid::from_raw(id as i32)).collect()
}
