//! Pipes with deadlines where they cannot be polled: a thread blocks on each.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Instant;

pub(super) struct Pipes {
    to_engine: Sender<Vec<u8>>,
    from_engine: Receiver<Vec<u8>>,
}

impl Pipes {
    pub fn new(mut stdin: ChildStdin, mut stdout: ChildStdout) -> io::Result<Self> {
        let (to_engine, commands) = mpsc::channel::<Vec<u8>>();
        // Bounded, so that an engine that talks unasked waits instead of filling our memory.
        let (output, from_engine) = mpsc::sync_channel(64);
        thread::Builder::new().spawn(move || commands.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(count @ 1..) = stdout.read(&mut chunk)
                && output.send(chunk[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { to_engine, from_engine })
    }

    /// Never blocks: an engine that does not read misses the deadline of its answer.
    pub fn write(&mut self, bytes: &[u8], _deadline: Instant) -> io::Result<()> {
        self.to_engine.send(bytes.to_vec()).map_err(|_| ErrorKind::BrokenPipe.into())
    }

    /// Appends the next output to `into` and returns its length, which is 0 at the end.
    pub fn read(&mut self, into: &mut Vec<u8>, deadline: Instant) -> io::Result<usize> {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut)?;
        match self.from_engine.recv_timeout(left) {
            Ok(chunk) => into.write(&chunk),
            Err(RecvTimeoutError::Disconnected) => Ok(0),
            Err(RecvTimeoutError::Timeout) => Err(ErrorKind::TimedOut.into()),
        }
    }
}
