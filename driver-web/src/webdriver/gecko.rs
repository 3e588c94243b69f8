//! Finds Firefox and geckodriver, and starts geckodriver so that both end with the host.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use flow_engine::DriverError;

use crate::discover::{on_path, program};
use crate::process::Process;

pub(super) const VARIABLE: &str = "FLOW_GECKODRIVER";
const NAMES: [&str; 2] = ["firefox", "firefox-esr"];
const LISTENING: &str = "Listening on ";
const POLL: Duration = Duration::from_millis(10);
const MOST_POLLS: u32 = 3000;

/// geckodriver would outlive a host that is killed. So a shell in its process group waits for the end of a pipe
/// that only the host holds, and then kills the group, Firefox included.
const WITH_WATCHDOG: &str = r#"exec 3<&0; (read -r _ <&3; kill -KILL 0) & exec "$@" 3<&- </dev/null"#;

/// The Firefox that was chosen. `None` leaves it to geckodriver, which knows the usual places.
pub(super) fn firefox(chosen: Option<&Path>) -> Result<Option<PathBuf>, DriverError> {
    match chosen {
        Some(chosen) if chosen != Path::new(NAMES[0]) => {
            let missing = || DriverError::Failed(format!("there is no browser at {}", chosen.display()));
            program(chosen).map(Some).ok_or_else(missing)
        }
        _ => Ok(NAMES.iter().find_map(on_path)),
    }
}

fn geckodriver(chosen: Option<&Path>) -> Result<PathBuf, DriverError> {
    match chosen {
        Some(named) => program(named).ok_or_else(|| format!("there is no geckodriver at {}", named.display())),
        None => on_path("geckodriver").ok_or_else(|| {
            format!(
                "Firefox is driven through geckodriver, which is not on PATH: install it (with Homebrew, conda or \
                 `cargo install geckodriver`), or set {VARIABLE} to its path"
            )
        }),
    }
    .map_err(DriverError::Failed)
}

/// Starts geckodriver, and gives its address.
pub(super) async fn start(chosen: Option<&Path>) -> Result<(Process, String), DriverError> {
    let path = geckodriver(chosen)?;
    let (mut process, ()) = Process::start(&path, |folder| {
        let mut command = Command::new(if cfg!(unix) { OsStr::new("/bin/sh") } else { path.as_os_str() });
        if cfg!(unix) {
            command.args(["-c", WITH_WATCHDOG, "sh"]).arg(&path);
        }
        command.args(["--port=0", "--websocket-port=0", "--profile-root"]).arg(folder).stdin(Stdio::piped());
        // Without this, a release of Firefox ignores the preference that keeps it from Mozilla's settings server.
        command.env("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1");
        Ok((command, ()))
    })?;
    for _ in 0..MOST_POLLS {
        let log = process.log();
        if let Some((address, _)) = log.split_once(LISTENING).and_then(|(_, rest)| rest.split_once('\n')) {
            return Ok((process, format!("http://{}", address.trim())));
        }
        if process.has_ended() {
            return Err(DriverError::Failed(process.failure_to_start("geckodriver")));
        }
        tokio::time::sleep(POLL).await;
    }
    Err(DriverError::Failed(format!("{} did not begin to listen; is it geckodriver?", path.display())))
}
