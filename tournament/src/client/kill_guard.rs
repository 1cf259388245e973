//! Ends an engine, and whatever it started, when its guard is dropped or this program dies in any way.

#[cfg(unix)]
pub(super) use unix::KillGuard;
#[cfg(windows)]
pub(super) use windows::KillGuard;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// A shell that leads the engine's process group and kills it when a pipe from us closes. Unlike Linux's
    /// parent-death signal, that reaches an engine behind a wrapper script and is not tied to one thread.
    pub struct KillGuard(Child);

    impl KillGuard {
        pub fn new() -> io::Result<Self> {
            let mut watcher = Command::new("/bin/sh");
            // The group gets SIGHUP if we die while one of its members is suspended.
            watcher.args(["-c", "trap '' HUP; read line; kill -s KILL 0"]).process_group(0);
            watcher.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
        }

        pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            command.process_group(self.0.id().cast_signed()).spawn()
        }
    }

    impl Drop for KillGuard {
        fn drop(&mut self) {
            // Waiting closes the pipe first.
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    /// Keeps Ctrl-C from reaching the engine, where it would look like a crash.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job object, whose processes end when its handle closes.
    pub struct KillGuard(Job);

    impl KillGuard {
        pub fn new() -> io::Result<Self> {
            let mut limits = ExtendedLimitInfo::new();
            limits.limit_kill_on_job_close();
            Job::create_with_limit_info(&limits).map(Self).map_err(io::Error::other)
        }

        pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
            let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            if let Err(error) = self.0.assign_process(child.as_raw_handle() as isize) {
                let _ = child.kill();
                return Err(io::Error::other(error));
            }
            Ok(child)
        }
    }
}
