//! A little of how each flow has fared: enough to rerun failures, start long flows first and stop vain retries.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::files::{StateFolder, write_whole};

const VERSION: u32 = 1;

/// A flow that has failed so many runs in a row is taken to be broken, and not flaky.
pub(crate) const HOPELESS_RUNS: u32 = 3;

/// The records of each file, by variant. Paths start at the project's root.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct History {
    version: u32,
    flows: BTreeMap<PathBuf, BTreeMap<String, Record>>,
}

/// Names a test from one run to the next.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub path: PathBuf,
    pub variant: String,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Record {
    pub failures_in_a_row: u32,
    pub duration_ms: u64,
}

impl History {
    /// The history only guides a run, so one that is missing or damaged is an empty one.
    pub fn load(state: &StateFolder) -> Self {
        let stored = std::fs::read(Self::path(state)).ok().and_then(|json| serde_json::from_slice::<Self>(&json).ok());
        stored.filter(|history| history.version == VERSION).unwrap_or_default()
    }

    pub fn of(&self, key: &Key) -> Option<Record> {
        self.flows.get(&key.path)?.get(&key.variant).copied()
    }

    /// Adds runs, each with whether it passed, to what is stored by now. Files that are gone are forgotten.
    pub async fn record(state: &StateFolder, root: &Path, runs: BTreeMap<Key, (bool, Duration)>) -> io::Result<()> {
        let _lock = state.lock("history").await?;
        let mut history = Self { version: VERSION, ..Self::load(state) };
        for (Key { path, variant }, (passed, duration)) in runs {
            let record = history.flows.entry(path).or_default().entry(variant).or_default();
            record.failures_in_a_row = if passed { 0 } else { record.failures_in_a_row.saturating_add(1) };
            record.duration_ms = u64::try_from(duration.as_millis()).unwrap_or(u64::MAX);
        }
        history.flows.retain(|path, _| root.join(path).exists());
        write_whole(&Self::path(state), &serde_json::to_vec_pretty(&history)?)
    }

    fn path(state: &StateFolder) -> PathBuf {
        state.0.join("history.json")
    }
}
