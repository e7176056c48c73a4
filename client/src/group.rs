//! A child process and its descendants, which are killed together: a process group on Unix, and a
//! job object on Windows.
//!
//! A Unix group is known by its leader's process id. Once the leader has been reaped, that id may
//! be given to a stranger, and process-wrap would signal it all the same. So the only code that
//! reaps is [`ProcessGroup::kill`], which signals first and gives up the handle as it does so.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};

use process_wrap::std::{self as wrappers, ChildWrapper, CommandWrap};

/// A process started with this flag ignores Ctrl-C.
#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Dropping it kills all its processes.
pub(crate) struct ProcessGroup {
    /// `None` once it has been reaped.
    leader: Option<Box<dyn ChildWrapper>>,
}

pub(crate) struct Pipes {
    pub(crate) stdin: ChildStdin,
    pub(crate) stdout: ChildStdout,
    pub(crate) stderr: ChildStderr,
}

impl ProcessGroup {
    /// Starts `command` where Ctrl-C does not reach it. On Linux it is killed when the calling
    /// thread ends, even by `kill -9`. Elsewhere it then sees the end of its input.
    pub(crate) fn spawn(mut command: Command) -> io::Result<(Self, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(target_os = "linux")]
        die_with_this_thread(&mut command);

        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(wrappers::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(wrappers::CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(wrappers::JobObject);

        let mut leader = command.spawn()?;
        let pipes = Pipes {
            stdin: leader.stdin().take().expect("stdin is piped"),
            stdout: leader.stdout().take().expect("stdout is piped"),
            stderr: leader.stderr().take().expect("stderr is piped"),
        };
        Ok((Self { leader: Some(leader) }, pipes))
    }

    pub(crate) fn id(&self) -> Option<u32> {
        self.leader.as_ref().map(|leader| leader.id())
    }

    /// Kills the whole group, and gives the leader's exit status if it had ended by itself.
    /// A second call does nothing.
    pub(crate) fn kill(&mut self) -> Option<ExitStatus> {
        let mut group = self.leader.take()?;
        let had_ended = has_ended(group.inner_mut());
        // Either kill can fail, if there is nothing left to kill. The second is for a leader that
        // has moved to another group.
        let _ = group.start_kill();
        let leader = group.inner_mut();
        let _ = leader.start_kill();
        let status = leader.wait().ok()?;
        had_ended.then_some(status)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Looks without reaping, which `try_wait` would do.
#[cfg(unix)]
fn has_ended(leader: &mut dyn ChildWrapper) -> bool {
    use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

    let Some(pid) = Pid::from_raw(leader.id().cast_signed()) else {
        return false;
    };
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    matches!(waitid(WaitId::Pid(pid), options), Ok(Some(_)))
}

/// A job is known by a handle, which stays good after a wait.
#[cfg(windows)]
fn has_ended(leader: &mut dyn ChildWrapper) -> bool {
    matches!(leader.try_wait(), Ok(Some(_)))
}

/// process-wrap's `PropagateThreadDeath` does this too, but it calls `tgkill`, which is missing
/// from musl and from glibc before 2.30.
#[cfg(target_os = "linux")]
fn die_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Signal, set_parent_process_death_signal};

    // SAFETY: the hook makes one system call and allocates nothing, as is required between fork
    // and exec.
    unsafe {
        command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?));
    }
}
