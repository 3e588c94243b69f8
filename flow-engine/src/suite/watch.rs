//! Tells which flows a change of files concerns.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::discover::{DEFAULT_FOLDER, discover};
use crate::engine::Engine;
use crate::run::FlowSource;

/// Looking at a few hundred files this often costs little, and works on every file system.
const INTERVAL: Duration = Duration::from_millis(250);

type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

/// Watches flows, the sub-flows and tables that they use, and the settings.
pub struct Watcher {
    engine: Engine,
    paths: Vec<PathBuf>,
    settings: Stamps,
    /// Each flow, with the files that it was read from.
    flows: BTreeMap<PathBuf, Stamps>,
}

impl Engine {
    /// Starts to watch the flows under some paths, or under `tests` if there are none.
    pub fn watch(&self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Watcher {
        let paths = paths.into_iter().map(Into::into).collect();
        let mut watcher =
            Watcher { engine: self.clone(), paths, settings: stamps(self.settings().files()), flows: BTreeMap::new() };
        watcher.look();
        watcher
    }
}

impl Watcher {
    /// Waits for a change, and gives the paths to run again: the flows that are new or have changed, or all that was
    /// asked for if the settings have. Those are read when an engine is built, so build a new one.
    pub async fn changed(&mut self) -> Vec<PathBuf> {
        loop {
            tokio::time::sleep(INTERVAL).await;
            let changed = self.look();
            if is_stale(&self.settings) {
                self.settings = stamps(self.settings.keys().cloned());
                return self.paths.clone();
            }
            if !changed.is_empty() {
                return changed;
            }
        }
    }

    fn look(&mut self) -> Vec<PathBuf> {
        let found = discover(&self.paths, self.paths.is_empty().then_some(Path::new(DEFAULT_FOLDER)));
        let (mut known, mut changed) = (std::mem::take(&mut self.flows), Vec::new());
        for path in found.into_iter().flatten() {
            let sources = known.remove(&path).filter(|sources| !is_stale(sources)).unwrap_or_else(|| {
                let (files, is_test) = match self.engine.load(&FlowSource::file(&path)) {
                    Ok(script) => (script.sources(), !script.headers.reusable),
                    // What it lacks is unknown, so it also watches its folder for a file to appear.
                    Err(failure) => (vec![path.clone(), failure.path, crate::files::folder_of(&path).to_owned()], true),
                };
                changed.extend(is_test.then(|| path.clone()));
                stamps(files)
            });
            self.flows.insert(path, sources);
        }
        changed
    }
}

fn stamps(files: impl IntoIterator<Item = PathBuf>) -> Stamps {
    files
        .into_iter()
        .map(|path| (path.clone(), path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok()))
        .collect()
}

fn is_stale(known: &Stamps) -> bool {
    stamps(known.keys().cloned()) != *known
}
