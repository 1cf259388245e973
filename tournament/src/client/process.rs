//! A child process that is asked questions and answers in lines, within limits.

use std::io::{self, ErrorKind, Read};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use flenn_rules::excerpt;

use super::ClientError;
use super::kill_guard::KillGuard;
use super::pipes::Pipes;
use crate::command_line::command_words;

/// More output than this for one question is a flood.
const MAX_ANSWER_BYTES: usize = 16 << 20;
const MAX_LINE_BYTES: usize = 256 << 10;
/// How long an engine may take to exit.
const EXIT_WAIT: Duration = Duration::from_millis(500);
/// Keeps a deadline within what an `Instant` holds.
const LONGEST_WAIT: Duration = Duration::from_secs(365 * 24 * 3600);

/// The line that ends an answer, and how long it may take.
#[derive(Clone, Copy)]
pub(super) struct Wait {
    pub awaited: &'static str,
    pub limit: Duration,
}

pub(super) struct Process {
    child: Child,
    /// `None` once the engine is stopped.
    kill_guard: Option<KillGuard>,
    pipes: Pipes,
    unread: Vec<u8>,
    stderr_tail: Receiver<String>,
}

impl Process {
    pub fn spawn(command: &str) -> Result<Self, ClientError> {
        let words = command_words(command);
        let (program, arguments) =
            words.split_first().ok_or_else(|| ClientError::Command { command: excerpt(command) })?;
        Self::launch(Command::new(program).args(arguments))
            .map_err(|cause| ClientError::Spawn { program: excerpt(program), cause })
    }

    fn launch(command: &mut Command) -> io::Result<Self> {
        let kill_guard = KillGuard::new()?;
        let mut child =
            kill_guard.spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let (Some(stdin), Some(stdout), Some(stderr)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(ErrorKind::BrokenPipe.into());
        };
        let (pipes, stderr_tail) = (Pipes::new(stdin, stdout)?, collect_stderr_tail(stderr)?);
        Ok(Self { child, kill_guard: Some(kill_guard), pipes, unread: Vec::new(), stderr_tail })
    }

    /// Sends `commands` in one write, then shows `on_line` each line until it returns something.
    pub fn ask<T>(
        &mut self,
        commands: &str,
        wait: Wait,
        on_line: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, ClientError> {
        let deadline = self.send(commands, wait)?;
        self.listen(deadline, on_line).map_err(|error| self.fail(&error, wait))
    }

    /// [`Process::ask`], for an answer that need not come.
    pub fn ask_optional<T>(
        &mut self,
        commands: &str,
        wait: Wait,
        on_line: impl FnMut(&str) -> Option<T>,
    ) -> Result<Option<T>, ClientError> {
        let deadline = self.send(commands, wait)?;
        match self.listen(deadline, on_line) {
            Err(error) if error.kind() == ErrorKind::TimedOut => Ok(None),
            answer => answer.map(Some).map_err(|error| self.fail(&error, wait)),
        }
    }

    /// Sends `commands` that have no answer.
    pub fn tell(&mut self, commands: &str, wait: Wait) -> Result<(), ClientError> {
        self.send(commands, wait).map(drop)
    }

    /// Sends `commands`, and returns the deadline for their answer.
    fn send(&mut self, commands: &str, wait: Wait) -> Result<Instant, ClientError> {
        if self.kill_guard.is_none() {
            return Err(ClientError::Stopped);
        }
        let deadline = Instant::now() + wait.limit.min(LONGEST_WAIT);
        self.pipes.write(commands.as_bytes(), deadline).map(|()| deadline).map_err(|error| self.fail(&error, wait))
    }

    fn fail(&mut self, error: &io::Error, Wait { awaited, limit }: Wait) -> ClientError {
        let error = match error.kind() {
            ErrorKind::TimedOut => ClientError::Hung { awaited, limit },
            ErrorKind::QuotaExceeded => ClientError::Flooded { awaited },
            _ => ClientError::Crashed { awaited, how: self.describe_crash() },
        };
        // A late answer must never pass for the answer to the next question.
        self.stop();
        error
    }

    fn listen<T>(&mut self, deadline: Instant, mut on_line: impl FnMut(&str) -> Option<T>) -> io::Result<T> {
        let mut received = 0;
        loop {
            let mut start = 0;
            while let Some(length) = self.unread[start..].iter().position(|&byte| byte == b'\n') {
                let heard = on_line(String::from_utf8_lossy(&self.unread[start..start + length]).trim_ascii());
                start += length + 1;
                if let Some(answer) = heard {
                    self.unread.drain(..start);
                    return Ok(answer);
                }
            }
            self.unread.drain(..start);
            if received > MAX_ANSWER_BYTES || self.unread.len() > MAX_LINE_BYTES {
                return Err(ErrorKind::QuotaExceeded.into());
            }
            match self.pipes.read(&mut self.unread, deadline)? {
                0 => return Err(ErrorKind::UnexpectedEof.into()),
                count => received += count,
            }
        }
    }

    fn describe_crash(&mut self) -> String {
        let how = self.await_exit().unwrap_or_else(|| "it closed its pipes".to_owned());
        self.stop();
        match self.stderr_tail.recv_timeout(EXIT_WAIT) {
            Ok(words) if !words.is_empty() => format!("{how}; it said: {words}"),
            _ => how,
        }
    }

    /// The exit status, if the engine ends soon.
    fn await_exit(&mut self) -> Option<String> {
        let deadline = Instant::now() + EXIT_WAIT;
        while Instant::now() < deadline {
            match self.child.try_wait().ok()? {
                Some(status) => return Some(status.to_string()),
                None => thread::sleep(Duration::from_millis(2)),
            }
        }
        None
    }

    fn stop(&mut self) {
        self.kill_guard = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.kill_guard.is_some() && self.pipes.write(b"quit\n", Instant::now() + EXIT_WAIT).is_ok() {
            self.await_exit();
        }
        self.stop();
    }
}

/// Drains standard error, so that the engine never blocks on it, and delivers its end once it closes.
fn collect_stderr_tail(mut stderr: ChildStderr) -> io::Result<Receiver<String>> {
    const KEPT_BYTES: usize = 300;
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let (mut tail, mut chunk) = (Vec::new(), [0; 4096]);
        while let Ok(count @ 1..) = stderr.read(&mut chunk) {
            tail.extend_from_slice(&chunk[..count]);
            tail.drain(..tail.len().saturating_sub(KEPT_BYTES));
        }
        let text = String::from_utf8_lossy(&tail).replace(char::is_control, " ");
        let _ = sender.send(text.split_whitespace().collect::<Vec<_>>().join(" "));
    })?;
    Ok(receiver)
}
