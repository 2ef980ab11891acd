//! A child process on Windows: a Job Object, and threads for the pipes, which cannot be polled.

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

use super::{Activity, Buffers, CHUNK_BYTES};

/// Ctrl-C then reaches only the referee, which would take a bot that dies of it for a crash.
const NEW_PROCESS_GROUP: CreationFlags = CreationFlags(0x200);
/// How long the threads get to pass on the last words of a child that has exited.
const DELIVERY_TIME: Duration = Duration::from_millis(50);

/// A child with all its descendants, which are killed when this is dropped or this process dies.
pub(crate) struct Process {
    child: Box<dyn ChildWrapper>,
    input: Option<SyncSender<Vec<u8>>>,
    /// Whether it is standard output, and the bytes; none at its end.
    chunks: Receiver<(bool, Vec<u8>)>,
    closed: bool,
    has_exited: bool,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let ((stdin, mut pipe), (output, stdout)) = (io::pipe()?, io::pipe()?);
        let (errors, stderr) = io::pipe()?;
        let ((input, queued), (sender, chunks)) =
            (mpsc::sync_channel::<Vec<u8>>(4), mpsc::sync_channel(4));
        thread::Builder::new()
            .spawn(move || queued.iter().try_for_each(|bytes| pipe.write_all(&bytes)))?;
        for (is_output, mut pipe) in [(true, output), (false, errors)] {
            let (sender, mut chunk) = (sender.clone(), vec![0; CHUNK_BYTES]);
            thread::Builder::new().spawn(move || {
                loop {
                    let length = pipe.read(&mut chunk).unwrap_or(0);
                    let sent = sender.send((is_output, chunk[..length].to_vec()));
                    if sent.is_err() || length == 0 {
                        break;
                    }
                }
            })?;
        }
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let mut command = CommandWrap::from(command);
        let child = command.wrap(NEW_PROCESS_GROUP).wrap(KillOnDrop).wrap(JobObject).spawn()?;
        Ok(Self { child, input: Some(input), chunks, closed: false, has_exited: false })
    }

    pub fn exchange(&mut self, buffers: &mut Buffers, patience: Duration) -> Activity {
        if let Some(input) = self.input.as_ref().filter(|_| !buffers.input.is_empty())
            && input.try_send(buffers.input.clone()).is_ok()
        {
            buffers.input.clear();
        }
        match self.chunks.recv_timeout(if self.has_exited { DELIVERY_TIME } else { patience }) {
            Ok((true, bytes)) if bytes.is_empty() => self.closed = true,
            Ok((true, bytes)) => {
                buffers.output.extend(bytes);
                return Activity::Output;
            }
            Ok((false, bytes)) => buffers.errors.extend(bytes),
            Err(_) => {}
        }
        if self.closed { Activity::Closed } else { Activity::Quiet }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        // The job itself has no status while a descendant runs.
        self.child.inner_mut().try_wait().ok().flatten().inspect(|_| self.has_exited = true)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}

// Only the sandbox asks for the rest, and Windows has none.

pub(crate) fn kill_group_of(_: u32) -> io::Result<fn()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn used_bytes(_: &File) -> io::Result<u64> {
    Err(io::ErrorKind::Unsupported.into())
}
