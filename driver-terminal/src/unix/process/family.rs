//! All the processes of a terminal: a Unix session, whose leader is the command's shell.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use flow_engine::screen::Exit;
use parking_lot::Mutex;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, waitid};

use super::occupation::{Occupation, is_alive};

/// How long processes get to tidy up after the hang-up, and then to die.
const GRACE: Duration = Duration::from_millis(300);

/// Waits for its input to end, which happens only if the host dies, and then kills the session `$0`.
const WATCHDOG: &str = r#"read -r _
for stat in /proc/[0-9]*/stat; do
  read -r line <"$stat" || continue
  set -- ${line##*) }
  [ "$4" = "$0" ] && kill -s KILL "${line%% *}"
done
kill -s KILL -- "-$0""#;

pub(in crate::unix) struct Family {
    leader: Pid,
    watchdog: Child,
    last_group: Mutex<Vec<Pid>>,
}

impl Family {
    pub(super) fn adopt(mut child: Box<dyn portable_pty::Child + Send + Sync>) -> io::Result<Self> {
        let leader =
            child.process_id().and_then(|id| Pid::from_raw(id.cast_signed())).ok_or(io::ErrorKind::NotFound)?;
        let watchdog = Command::new("/bin/sh")
            .args(["-c", WATCHDOG, &leader.as_raw_pid().to_string()])
            // In a group of its own, it outlives a signal to the host's group.
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .inspect_err(|_| drop(child.kill()))?;
        Ok(Self { leader, watchdog, last_group: Mutex::default() })
    }

    /// The leader is left unreaped, so that no other process can take the session's id before it has been ended.
    pub fn wait_for_leader(&self) -> Exit {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        let status = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(self.leader), options)).ok().flatten();
        match status.and_then(|status| status.terminating_signal()) {
            Some(number) => Exit::Signal(number, signal_name(number)),
            None => Exit::Code(status.and_then(|status| status.exit_status()).unwrap_or(-1)),
        }
    }

    /// What the processes of one group are doing. Listing all processes is slow, so a `glance` is content if those
    /// that were there the last time are listening.
    pub fn occupation(&self, group: Option<Pid>, glance: bool) -> Occupation {
        // SAFETY: `getpgid` takes any number, and touches no memory.
        let in_group = |pid: &Pid| unsafe { libc::getpgid(pid.as_raw_pid()) } == Pid::as_raw(group);
        let mut known = self.last_group.lock();
        match Occupation::of(known.iter().copied().filter(in_group)) {
            Some(Occupation::Computing) => return Occupation::Computing,
            Some(Occupation::Listening) if glance => return Occupation::Listening,
            _ => *known = all_processes().into_iter().filter(in_group).collect(),
        }
        // With no thread left, the program is on its way out, or its shell is about to take over.
        Occupation::of(known.iter().copied()).unwrap_or(Occupation::Computing)
    }

    pub fn is_leader_alone(&self) -> bool {
        self.members() == [self.leader]
    }

    /// Hangs up, as closing a terminal's window does, and kills what is still there after that.
    pub fn end(&self) {
        self.signal_until_gone(&[Signal::HUP, Signal::CONT]);
        self.signal_until_gone(&[Signal::KILL]);
        let _ = kill_process(Pid::from_child(&self.watchdog), Signal::KILL);
    }

    fn signal_until_gone(&self, signals: &[Signal]) {
        let start = Instant::now();
        let mut told = Vec::new();
        while start.elapsed() < GRACE {
            let members = self.members();
            if members.is_empty() {
                return;
            }
            for member in members {
                if !told.contains(&member) {
                    signals.iter().for_each(|&signal| _ = kill_process(member, signal));
                    told.push(member);
                }
            }
            std::thread::sleep((start.elapsed() / 16).max(Duration::from_micros(200)));
        }
    }

    fn members(&self) -> Vec<Pid> {
        // SAFETY: `getsid` takes any number, and touches no memory.
        let in_session = |pid: &Pid| unsafe { libc::getsid(pid.as_raw_pid()) } == self.leader.as_raw_pid();
        all_processes().into_iter().filter(in_session).filter(|&pid| is_alive(pid)).collect()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // If `end` was never called, this closes the watchdog's input and lets it do the job.
        let _ = self.watchdog.wait();
        let _ = waitid(WaitId::Pid(self.leader), WaitIdOptions::EXITED | WaitIdOptions::NOHANG);
    }
}

fn all_processes() -> Vec<Pid> {
    let parse = |id: &str| Pid::from_raw(id.parse().ok()?);
    if cfg!(target_os = "linux") {
        let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        entries.filter_map(|entry| parse(entry.file_name().to_str()?)).collect()
    } else {
        let list = Command::new("ps").args(["-A", "-o", "pid="]).output().map(|ps| ps.stdout).unwrap_or_default();
        String::from_utf8_lossy(&list).split_whitespace().filter_map(parse).collect()
    }
}

fn signal_name(number: i32) -> String {
    let name = match number {
        libc::SIGHUP => "SIGHUP",
        libc::SIGINT => "SIGINT",
        libc::SIGQUIT => "SIGQUIT",
        libc::SIGILL => "SIGILL",
        libc::SIGTRAP => "SIGTRAP",
        libc::SIGABRT => "SIGABRT",
        libc::SIGBUS => "SIGBUS",
        libc::SIGFPE => "SIGFPE",
        libc::SIGKILL => "SIGKILL",
        libc::SIGSEGV => "SIGSEGV",
        libc::SIGPIPE => "SIGPIPE",
        libc::SIGTERM => "SIGTERM",
        _ => return format!("signal {number}"),
    };
    name.to_owned()
}
