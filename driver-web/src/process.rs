//! Starts and ends a browser's process, and keeps its temporary folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use flow_engine::DriverError;
use tempfile::TempDir;

const FOLDER_PREFIX: &str = "flow-browser-";
const LOG: &str = "browser.log";
/// A folder's owner keeps this file locked, which tells a live folder from an abandoned one.
const LOCK: &str = "owner.lock";
const ABANDONED_AFTER: Duration = Duration::from_secs(60);
const LINES_OF_LOG: usize = 5;
const TEMPORARY: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

/// A running browser. Dropping it ends the browser, and removes its folder.
pub(crate) struct Process {
    child: Child,
    path: PathBuf,
    _lock: File,
    #[cfg(windows)]
    _job: win32job::Job,
    folder: TempDir,
}

impl Process {
    /// Starts the program at `path` by the command that `prepare` makes, given the folder.
    pub fn start<T>(
        path: &Path,
        prepare: impl FnOnce(&Path) -> io::Result<(Command, T)>,
    ) -> Result<(Self, T), DriverError> {
        let made = make_folder().map_err(|error| {
            let above = std::env::temp_dir();
            DriverError::Failed(format!(
                "the browser needs a temporary folder, and none can be made in {} ({}); free some space there, or set \
                 {TEMPORARY} to another folder",
                above.display(),
                error.kind()
            ))
        })?;
        Self::spawn(path, made, prepare)
            .map_err(|error| DriverError::Failed(format!("{} could not be started: {error}", path.display())))
    }

    fn spawn<T>(
        path: &Path,
        (folder, log, lock): (TempDir, File, File),
        prepare: impl FnOnce(&Path) -> io::Result<(Command, T)>,
    ) -> io::Result<(Self, T)> {
        let (mut command, link) = prepare(folder.path())?;
        command.stdout(log.try_clone()?).stderr(log);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.spawn()?;
        #[cfg(windows)]
        let _job = end_with_host(&child).map_err(io::Error::other)?;
        let process = Self {
            child,
            path: path.to_owned(),
            _lock: lock,
            #[cfg(windows)]
            _job,
            folder,
        };
        Ok((process, link))
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    #[cfg(feature = "webdriver")]
    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    /// All that it has printed.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder().join(LOG)).unwrap_or_default()).into_owned()
    }

    /// Says that it did not start, with its last words or else with what it was `expected` to be.
    pub fn failure_to_start(&self, expected: &str) -> String {
        let log = self.log();
        let lines: Vec<&str> = log.lines().filter(|line| !line.trim().is_empty()).collect();
        let last = lines[lines.len().saturating_sub(LINES_OF_LOG)..].join("\n");
        let said = if last.is_empty() { format!("; is it {expected}?") } else { format!(", and said:\n{last}") };
        format!("{} ended as it started{said}", self.path.display())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Ok(group) = libc::pid_t::try_from(self.child.id()) {
            // SAFETY: `killpg` touches no memory. The child, or else its watchdog, still holds the group's id.
            unsafe { libc::killpg(group, libc::SIGKILL) };
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
        // Full Chromium keeps this socket in a temporary folder of its own.
        if let Ok(socket) = fs::read_link(self.folder().join("profile/SingletonSocket")) {
            let _ = fs::remove_file(&socket).and_then(|()| fs::remove_file(socket.with_file_name("SingletonCookie")));
            let _ = socket.parent().map(fs::remove_dir);
        }
        // A helper process may still be writing as it dies.
        for _ in 0..20 {
            if fs::remove_dir_all(self.folder()).is_ok() || !self.folder().exists() {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

/// Gives the folder, its log and its lock.
fn make_folder() -> io::Result<(TempDir, File, File)> {
    let folder = tempfile::Builder::new().prefix(FOLDER_PREFIX).tempdir()?;
    let log = File::create(folder.path().join(LOG))?;
    let lock = File::create(folder.path().join(LOCK))?;
    // Where locks don't work, nobody else can take it either.
    let _ = lock.try_lock();
    Ok((folder, log, lock))
}

/// Puts the browser in a job that Windows ends when the host's handle to it closes.
#[cfg(windows)]
fn end_with_host(child: &Child) -> Result<win32job::Job, win32job::JobError> {
    use std::os::windows::io::AsRawHandle;
    let job = win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    job.assign_process(child.as_raw_handle() as isize)?;
    Ok(job)
}

/// Removes the folders that were left by hosts which were killed.
pub(crate) fn remove_abandoned_folders() {
    for entry in fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX)
            && is_abandoned(&entry.path()).unwrap_or(false)
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

fn is_abandoned(folder: &Path) -> io::Result<bool> {
    let lock = File::open(folder.join(LOCK))?;
    Ok(lock.metadata()?.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER) && lock.try_lock().is_ok())
}
