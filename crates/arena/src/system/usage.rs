//! What a process and its descendants use, as Linux tells in `/proc`. Elsewhere nothing is known.

use std::ops::Range;
use std::{fs, io};

use super::entries;

/// Linux gives processor time in hundredths of a second.
const MILLISECONDS_PER_TICK: u64 = 10;
/// Bounds the work on a program that has no sandbox.
const MOST_THREADS: usize = 10_000;

struct Member {
    id: u32,
    /// Its place in the family.
    parent: usize,
    threads: Vec<u32>,
}

/// A process and its descendants, each after its parent.
pub(crate) struct Family(Vec<Member>);

impl Family {
    /// It is complete unless it has more than `most` threads.
    pub fn of(id: u32, most: usize) -> Self {
        let (mut members, mut waiting, mut count) = (Vec::new(), vec![(id, 0)], 0);
        while let Some((id, parent)) = waiting.pop().filter(|_| count <= most) {
            let threads: Vec<u32> = ids_in(&format!("/proc/{id}/task")).take(most + 1).collect();
            for thread in &threads {
                let path = format!("/proc/{id}/task/{thread}/children");
                let children = fs::read_to_string(path).unwrap_or_default();
                let children = children.split_whitespace().filter_map(|it| it.parse().ok());
                waiting.extend(children.map(|child| (child, members.len())));
            }
            count += threads.len();
            members.push(Member { id, parent, threads });
        }
        Self(members)
    }

    pub fn threads(&self) -> usize {
        self.0.iter().map(|it| it.threads.len()).sum()
    }

    /// Whether it uses more than `bytes` of memory that no file stands behind.
    pub fn uses_more_than(&self, bytes: u64) -> bool {
        // A main thread that has ended has no memory to tell of, while the others go on.
        let is_live = |id: u32, thread: u32| {
            kibibytes(id, thread, "status", &["VmRSS:"]).is_ok_and(|it| it > 0)
        };
        let live = |it: &Member| it.threads.iter().copied().find(|&thread| is_live(it.id, thread));
        let live: Vec<Option<u32>> = self.0.iter().map(live).collect();
        let owners = self.0.iter().zip(&live).skip(1).filter_map(|(member, &thread)| {
            // Until it starts its own program, a child may run in the very memory of its parent.
            let thread = thread.filter(|&it| {
                !live[member.parent].is_some_and(|parent| share_memory(parent, it))
            })?;
            let whole =
                kibibytes(member.id, thread, "status", &["RssAnon:", "RssShmem:", "VmSwap:"]);
            Some((member.id, thread, whole.ok()?))
        });
        let owners: Vec<(u32, u32, u64)> = owners.collect();
        // Pages that processes share count once. That is slow to find out, so it is asked last.
        let share = |&(id, thread, whole): &(u32, u32, u64)| match kibibytes(
            id,
            thread,
            "smaps_rollup",
            &["Pss_Anon:", "Pss_Shmem:", "SwapPss:"],
        ) {
            Err(why) if why.kind() == io::ErrorKind::PermissionDenied => whole,
            share => share.unwrap_or(0),
        };
        owners.iter().map(|it| it.2).sum::<u64>() << 10 > bytes
            && owners.iter().map(share).sum::<u64>() << 10 > bytes
    }
}

/// The milliseconds for which a process and its descendants have run, on all cores together.
pub(crate) fn processor_time(id: u32) -> Option<u64> {
    // Its own times, and those of its collected children.
    let ticks = |member: &Member| stat(member.id, 11..15);
    let all =
        Family::of(id, MOST_THREADS).0.iter().filter_map(ticks).reduce(|sum, more| sum + more);
    all.map(|ticks| ticks * MILLISECONDS_PER_TICK)
}

/// The processes or threads in a folder of `/proc`.
pub(super) fn ids_in(folder: &str) -> impl Iterator<Item = u32> + use<> {
    entries(folder.as_ref()).filter_map(|it| it.file_name().to_str()?.parse().ok())
}

/// The sum of these fields of a process's `stat`, counted from after its name in brackets.
pub(super) fn stat(id: u32, fields: Range<usize>) -> Option<u64> {
    let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
    let all = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?.split_whitespace();
    all.take(fields.end).skip(fields.start).map(|it| it.parse::<u64>().ok()).sum()
}

/// The sum of the numbers on those lines of a thread's file that begin with these names.
fn kibibytes(id: u32, thread: u32, file: &str, names: &[&str]) -> io::Result<u64> {
    let bytes = fs::read(format!("/proc/{id}/task/{thread}/{file}"))?;
    let figure = |line: &str| {
        let rest = names.iter().find_map(|name| line.strip_prefix(name))?;
        rest.split_whitespace().next()?.parse::<u64>().ok()
    };
    Ok(String::from_utf8_lossy(&bytes).lines().filter_map(figure).sum())
}

/// No file in `/proc` tells this, and no crate in use wraps the call.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn share_memory(thread: u32, other: u32) -> bool {
    const KCMP_VM: libc::c_long = 1;
    let (thread, other, unused) =
        (thread as libc::c_long, other as libc::c_long, 0 as libc::c_long);
    // SAFETY: the call takes only numbers, and changes nothing.
    unsafe { libc::syscall(libc::SYS_kcmp, thread, other, KCMP_VM, unused, unused) == 0 }
}

#[cfg(not(target_os = "linux"))]
fn share_memory(_: u32, _: u32) -> bool {
    false
}
