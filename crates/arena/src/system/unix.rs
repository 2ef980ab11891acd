//! A child process on Unix: a process group, and pipes that are polled.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio, read, write};
use rustix::process::{Pid, Signal, WaitOptions, getpgid, kill_process_group, waitpgid};

use super::{Activity, Buffers, CHUNK_BYTES};

/// Its input ends only when this process does, however that comes about, even by `kill -9`.
const GROUP_LEADER_SCRIPT: &str = "trap '' HUP INT TERM; read line; kill -s KILL 0";

/// A shell that leads a new process group, and kills that group if it outlives this process.
struct Group(Child);

impl Group {
    fn new() -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", GROUP_LEADER_SCRIPT]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        shell.spawn().map(Self).map_err(|why| io::Error::other(format!("/bin/sh: {why}")))
    }

    fn id(&self) -> Pid {
        Pid::from_child(&self.0)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        kill_process_group(self.id(), Signal::KILL).ok();
        // This collects the shell, and the orphans of the group if they were adopted.
        while matches!(waitpgid(self.id(), WaitOptions::empty()), Ok(_) | Err(Errno::INTR)) {}
    }
}

/// A child in a process group of its own, all of which is killed when this is dropped.
pub(crate) struct Process {
    child: Child,
    _group: Group,
    input: Option<PipeWriter>,
    output: PipeReader,
    errors: Option<PipeReader>,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let ((stdin, input), (output, stdout)) = (io::pipe()?, io::pipe()?);
        let (errors, stderr) = io::pipe()?;
        ioctl_fionbio(&input, true)?;
        let group = Group::new()?;
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let child = command.process_group(group.id().as_raw_pid()).spawn()?;
        Ok(Self { child, _group: group, input: Some(input), output, errors: Some(errors) })
    }

    /// Sends what input it can, and waits up to `patience` for one chunk of output.
    pub fn exchange(&mut self, buffers: &mut Buffers, patience: Duration) -> Activity {
        if !buffers.input.is_empty() {
            match self.input.as_ref().map(|input| write(input, &buffers.input)) {
                Some(Ok(written)) => drop(buffers.input.drain(..written)),
                Some(Err(Errno::AGAIN | Errno::INTR)) => {}
                _ => buffers.input.clear(),
            }
        }
        let (has_output, has_errors) = self.wait(!buffers.input.is_empty(), patience);
        if has_errors && let Some(errors) = &self.errors {
            let open = read_chunk(errors, &mut buffers.errors);
            self.errors.take_if(|_| !open);
        }
        match has_output {
            true if read_chunk(&self.output, &mut buffers.output) => Activity::Output,
            true => Activity::Closed,
            false => Activity::Quiet,
        }
    }

    /// Whether its output and its errors can be read. Room for more input also ends the wait.
    fn wait(&self, has_input: bool, patience: Duration) -> (bool, bool) {
        // A pipe that is not to be watched has the output's stand in for it.
        let readable = |pipe| PollFd::new(pipe, PollFlags::IN);
        let input = self.input.as_ref().filter(|_| has_input);
        let mut pipes = [
            readable(&self.output),
            readable(self.errors.as_ref().unwrap_or(&self.output)),
            input.map_or(readable(&self.output), |pipe| PollFd::new(pipe, PollFlags::OUT)),
        ];
        let watched = if input.is_some() { 3 } else { 2 };
        // A signal ends the wait early, and the caller asks again.
        poll(&mut pipes[..watched], Timespec::try_from(patience).ok().as_ref()).ok();
        (!pipes[0].revents().is_empty(), !pipes[1].revents().is_empty())
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }
}

/// Whether the pipe is still open.
fn read_chunk(pipe: &PipeReader, into: &mut Vec<u8>) -> bool {
    into.reserve(CHUNK_BYTES);
    matches!(read(pipe, spare_capacity(into)), Ok(1..) | Err(Errno::INTR))
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// A way to kill a running [`Process`] from another thread, for as long as that is not dropped.
pub(crate) fn kill_group_of(id: u32) -> io::Result<impl Fn() + Send> {
    let group = getpgid(Some(Pid::from_raw(id as i32).ok_or(io::ErrorKind::InvalidInput)?))?;
    Ok(move || _ = kill_process_group(group, Signal::KILL))
}

/// The bytes in use on the file system of `file`, with a block more for each file there.
pub(crate) fn used_bytes(file: &File) -> io::Result<u64> {
    let all = rustix::fs::fstatvfs(file)?;
    Ok((all.f_blocks - all.f_bfree + all.f_files - all.f_ffree) * all.f_frsize)
}
