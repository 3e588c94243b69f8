//! Finds a browser on this machine.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use flow_engine::DriverError;

const VARIABLE: &str = "FLOW_BROWSER";
/// These are several times faster than a whole browser, but have no windows.
const HEADLESS_SHELLS: [&str; 3] = ["chromium-headless-shell", "chrome-headless-shell", "headless_shell"];
const BROWSERS: [&str; 8] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
];

const ADVICE: &str = if cfg!(target_os = "macos") {
    "install Google Chrome (`brew install --cask google-chrome`)"
} else if cfg!(windows) {
    "install Google Chrome (`winget install Google.Chrome`) or Microsoft Edge"
} else {
    "install Chromium (on Debian, `apt install chromium-headless-shell`, or `chromium` to see its windows)"
};

/// The browser that was chosen, or else the fastest that is installed.
pub(crate) fn browser(chosen: Option<&Path>, headed: bool) -> Result<PathBuf, DriverError> {
    if let Some(named) = chosen {
        let found =
            program(named).ok_or_else(|| DriverError::Failed(format!("there is no browser at {}", named.display())))?;
        if headed && found.file_stem().and_then(OsStr::to_str).is_some_and(|name| HEADLESS_SHELLS.contains(&name)) {
            return Err(DriverError::Failed(format!(
                "{} has no windows to show; name a whole browser",
                found.display()
            )));
        }
        return Ok(found);
    }
    let shells = HEADLESS_SHELLS.iter().filter(|_| !headed);
    let found =
        shells.chain(&BROWSERS).find_map(on_path).or_else(|| usual_places().into_iter().find(|path| path.is_file()));
    found.ok_or_else(|| DriverError::Failed(format!("no browser was found: {ADVICE}, or set {VARIABLE} to its path")))
}

/// The program at this path, or of this name on `PATH`.
pub(crate) fn program(named: &Path) -> Option<PathBuf> {
    named.is_file().then(|| std::path::absolute(named).ok()).flatten().or_else(|| on_path(named))
}

pub(crate) fn on_path(name: impl AsRef<Path>) -> Option<PathBuf> {
    let mut file = name.as_ref().as_os_str().to_owned();
    if name.as_ref().extension().is_none() {
        file.push(env::consts::EXE_SUFFIX);
    }
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&file)).find(|path| path.is_file())
}

fn usual_places() -> Vec<PathBuf> {
    let within = |folders: Vec<PathBuf>, files: &[&str]| {
        files.iter().flat_map(|file| folders.iter().map(move |folder| folder.join(file))).collect()
    };
    if cfg!(target_os = "macos") {
        let folders = [Some("/Applications".into()), env::home_dir().map(|home| home.join("Applications"))];
        within(
            folders.into_iter().flatten().collect(),
            &[
                "Chromium.app/Contents/MacOS/Chromium",
                "Google Chrome.app/Contents/MacOS/Google Chrome",
                "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
            ],
        )
    } else if cfg!(windows) {
        let folders = ["LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"].into_iter().filter_map(env::var_os);
        within(
            folders.map(PathBuf::from).collect(),
            &[
                r"Chromium\Application\chrome.exe",
                r"Google\Chrome\Application\chrome.exe",
                r"Microsoft\Edge\Application\msedge.exe",
            ],
        )
    } else {
        within(
            vec!["/".into()],
            &["usr/bin/chromium", "snap/bin/chromium", "opt/google/chrome/chrome", "opt/microsoft/msedge/msedge"],
        )
    }
}
