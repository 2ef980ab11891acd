//! Descendants that leave their process group. Only Linux lets a process adopt them.

use std::fs;

use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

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
    let own_child = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The fields are the id, the name in brackets, the state and the parent.
        let after_name = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let parent: u32 = after_name.split_whitespace().nth(1)?.parse().ok()?;
        (parent == std::process::id()).then_some(pid)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(own_child).collect()
}
