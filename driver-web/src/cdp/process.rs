//! Starts and ends the browser's process, and keeps its temporary folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use flow_engine::DriverError;
use tempfile::TempDir;

use super::transport::Transport;
use crate::discover;
use crate::settings::Settings;

const FOLDER_PREFIX: &str = "flow-browser-";
const LOG: &str = "browser.log";
/// A folder's owner keeps this file locked, which tells a live folder from an abandoned one.
const LOCK: &str = "owner.lock";
const ABANDONED_AFTER: Duration = Duration::from_secs(60);
const LINES_OF_LOG: usize = 5;

const FLAGS: &[&str] = &[
    // Nothing but the pages under test may use the network.
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-client-side-phishing-detection",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-extensions",
    "--disable-field-trial-config",
    "--disable-sync",
    "--metrics-recording-only",
    // Nothing may wait for a person.
    "--disable-hang-monitor",
    "--disable-popup-blocking",
    "--disable-prompt-on-repost",
    "--disable-search-engine-choice-screen",
    "--no-default-browser-check",
    "--no-first-run",
    "--no-startup-window",
    "--password-store=basic",
    "--use-mock-keychain",
    // A tab runs at full speed, whether or not it is in front.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-ipc-flooding-protection",
    "--disable-renderer-backgrounding",
    "--allow-pre-commit-input",
    "--disable-smooth-scrolling",
    // A page and all its frames share one process, and so one session.
    "--disable-site-isolation-trials",
    "--disable-dev-shm-usage",
    "--force-color-profile=srgb",
];

const HEADLESS_FLAGS: &[&str] = &[
    "--headless",
    "--disable-gpu",
    "--hide-scrollbars",
    "--mute-audio",
    // Without a mouse of its own, the browser would tell pages that nothing can hover.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
];

const DISABLE_FEATURES: &str = "--disable-features=";
const DISABLED_FEATURES: &str = "RenderDocument,BackForwardCache,ProactivelySwapBrowsingInstance,PaintHolding,\
    SpareRendererForSitePerProcess,IsolateSandboxedIframes,OriginKeyedProcessesByDefault,Prerender2,Translate,\
    MediaRouter,OptimizationHints,AutofillServerCommunication,HttpsUpgrades";

/// A running browser. Dropping it ends the browser, and removes its folder.
pub(super) struct Process {
    child: Child,
    path: PathBuf,
    _lock: File,
    #[cfg(windows)]
    _job: win32job::Job,
    folder: TempDir,
}

impl Process {
    pub fn start(settings: &Settings) -> Result<(Self, Transport), DriverError> {
        let path = discover::browser(settings.browser.as_deref(), settings.headed)?;
        Self::spawn(&path, settings)
            .map_err(|error| DriverError::Failed(format!("{} could not be started: {error}", path.display())))
    }

    fn spawn(path: &Path, settings: &Settings) -> io::Result<(Self, Transport)> {
        let folder = tempfile::Builder::new().prefix(FOLDER_PREFIX).tempdir()?;
        let log = File::create(folder.path().join(LOG))?;
        let lock = File::create(folder.path().join(LOCK))?;
        // Where locks don't work, nobody else can take it either.
        let _ = lock.try_lock();
        let profile = folder.path().join("profile");
        let mut command = Command::new(path);
        command.args(arguments(settings)).arg(format!("--user-data-dir={}", profile.display()));
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let transport = Transport::attach(&mut command, &profile)?;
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
        Ok((process, transport))
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Says that the browser did not start, with its last words.
    pub fn failure_to_start(&self) -> String {
        let log = fs::read(self.folder().join(LOG)).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines: Vec<&str> = log.lines().filter(|line| !line.trim().is_empty()).collect();
        let last = lines[lines.len().saturating_sub(LINES_OF_LOG)..].join("\n");
        let said =
            if last.is_empty() { "; is it Chromium, Chrome or Edge?".into() } else { format!(", and said:\n{last}") };
        format!("{} ended as it started{said}", self.path.display())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Ok(group) = libc::pid_t::try_from(self.child.id()) {
            // SAFETY: `killpg` touches no memory. The child has not been waited for, so its id is still its group's.
            unsafe { libc::killpg(group, libc::SIGKILL) };
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
        // A helper process may still be writing as it dies.
        for _ in 0..20 {
            if fs::remove_dir_all(self.folder()).is_ok() || !self.folder().exists() {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

fn arguments(settings: &Settings) -> Vec<String> {
    let headless = HEADLESS_FLAGS.iter().filter(|_| !settings.headed);
    let mut arguments: Vec<String> = FLAGS.iter().chain(headless).map(|&flag| flag.to_owned()).collect();
    #[cfg(unix)]
    // SAFETY: `geteuid` touches no memory and can't fail.
    if unsafe { libc::geteuid() } == 0 {
        arguments.push("--no-sandbox".into());
    }
    // Only the last such flag counts, so the host's features are joined to the driver's.
    let mut disabled = format!("{DISABLE_FEATURES}{DISABLED_FEATURES}");
    for argument in &settings.args {
        match argument.strip_prefix(DISABLE_FEATURES) {
            Some(features) => disabled = format!("{disabled},{features}"),
            None => arguments.push(argument.clone()),
        }
    }
    arguments.push(disabled);
    arguments.extend(settings.user_agent.iter().map(|agent| format!("--user-agent={agent}")));
    arguments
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
pub(super) fn remove_abandoned_folders() {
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
