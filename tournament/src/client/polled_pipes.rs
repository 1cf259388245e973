//! Pipes with deadlines on Unix: no thread stands between the caller and the engine.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStdin, ChildStdout};
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};

pub(super) struct Pipes {
    stdin: ChildStdin,
    stdout: ChildStdout,
    chunk: Vec<u8>,
}

impl Pipes {
    pub fn new(stdin: ChildStdin, stdout: ChildStdout) -> io::Result<Self> {
        ioctl_fionbio(&stdin, true)?;
        Ok(Self { stdin, stdout, chunk: vec![0; 1 << 16] })
    }

    pub fn write(&mut self, mut bytes: &[u8], deadline: Instant) -> io::Result<()> {
        while !bytes.is_empty() {
            match self.stdin.write(bytes) {
                Ok(count) => bytes = &bytes[count..],
                Err(error) if error.kind() == ErrorKind::WouldBlock => wait(&self.stdin, PollFlags::OUT, deadline)?,
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Appends the next output to `into` and returns its length, which is 0 at the end.
    pub fn read(&mut self, into: &mut Vec<u8>, deadline: Instant) -> io::Result<usize> {
        wait(&self.stdout, PollFlags::IN, deadline)?;
        let count = self.stdout.read(&mut self.chunk)?;
        into.extend_from_slice(&self.chunk[..count]);
        Ok(count)
    }
}

fn wait(pipe: &impl AsFd, ready_for: PollFlags, deadline: Instant) -> io::Result<()> {
    while let Some(left) = deadline.checked_duration_since(Instant::now()) {
        // Some systems count the timeout in 32 bits of milliseconds.
        let timeout = Timespec { tv_sec: left.as_secs().min(3600) as _, tv_nsec: left.subsec_nanos() as _ };
        match poll(&mut [PollFd::new(pipe, ready_for)], Some(&timeout)) {
            Ok(0) | Err(Errno::INTR) => {}
            result => return Ok(result.map(drop)?),
        }
    }
    Err(ErrorKind::TimedOut.into())
}
