//! What a sub-flow with `@reuse-state` left in the browser, kept for the other flows of the same run.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Variables;
use crate::files::{StateFolder, write_private};
use crate::step::BrowserState;

const VERSION: u32 = 1;

/// A state that is this old was most likely left by a run that is over. If not, its sub-flow just runs again.
const LIFETIME: Duration = Duration::from_secs(3600);

/// What a sub-flow came to.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedState {
    version: u32,
    run: String,
    pub browser: BrowserState,
    /// The variables that it set.
    pub variables: Variables,
}

/// Files that only their owner can read. They serve one run, which under nextest is many processes.
pub(crate) struct SavedStates {
    state: StateFolder,
    run: String,
    is_shared: bool,
}

/// The right to read or to make one state. Other flows that need it wait meanwhile, and so log in only once.
pub(super) struct Slot<'a> {
    run: &'a str,
    path: PathBuf,
    _lock: File,
}

impl SavedStates {
    pub fn new(state: StateFolder) -> Self {
        let shared = ["FLOW_RUN_ID", "NEXTEST_RUN_ID"].into_iter().flat_map(std::env::var).find(|id| !id.is_empty());
        Self {
            state,
            is_shared: shared.is_some(),
            run: shared.unwrap_or_else(|| format!("{:016x}", fastrand::u64(..))),
        }
    }

    pub(super) async fn slot(&self, key: u64) -> io::Result<Slot<'_>> {
        let lock = self.state.lock(&format!("login {key:016x}")).await?;
        self.remove_old();
        Ok(Slot { run: &self.run, path: self.folder().join(format!("{key:016x}.json")), _lock: lock })
    }

    /// Removes the states of a run that is this process's alone.
    pub fn forget(&self) {
        if !self.is_shared {
            let _ = fs::remove_dir_all(self.folder());
        }
    }

    /// Shared runs and killed ones leave their states behind.
    fn remove_old(&self) {
        let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let age = |path: &Path| path.metadata().ok()?.modified().ok()?.elapsed().ok();
        for path in entries(&self.state.0.join("logins")).flat_map(|run| entries(&run)) {
            if age(&path).is_some_and(|age| age > LIFETIME) {
                let _ = fs::remove_file(path);
            }
        }
    }

    /// Shared runs have one folder, in which each overwrites the last one's files, as no process knows that it is the last.
    fn folder(&self) -> PathBuf {
        self.state.0.join("logins").join(if self.is_shared { "shared" } else { &self.run })
    }
}

impl Drop for SavedStates {
    fn drop(&mut self) {
        self.forget();
    }
}

impl Slot<'_> {
    pub fn read(&self) -> Option<SavedState> {
        let saved: SavedState = serde_json::from_slice(&fs::read(&self.path).ok()?).ok()?;
        (saved.version == VERSION && saved.run == self.run).then_some(saved)
    }

    pub fn write(&self, browser: BrowserState, variables: Variables) -> io::Result<()> {
        write_private(
            &self.path,
            &serde_json::to_vec(&SavedState { version: VERSION, run: self.run.to_owned(), browser, variables })?,
        )
    }
}
