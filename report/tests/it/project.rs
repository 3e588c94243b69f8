//! A temporary project with flows of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use driver_terminal::Terminal;
use driver_web::Web;
use flow_engine::{Engine, EngineBuilder, Options, Settings, SuiteResult};
use flow_report::{Format, Reports};
use tempfile::TempDir;

/// Each step that must fail waits this long.
const STEP_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Project(TempDir);

impl Project {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        flow_engine::files::write_whole(&self.path(name), text.as_bytes()).unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn engine(&self, options: Options) -> EngineBuilder {
        let options = Options { timeout: Some(STEP_TIMEOUT), retries: options.retries.or(Some(0)), ..options };
        let settings = Settings::default().rooted_at(self.0.path());
        Engine::builder().options(options).settings(settings).driver(Web::chromium()).driver(Terminal::new())
    }

    /// Reports in these formats, written to `folder`.
    pub fn reports(&self, folder: &str, formats: &[Format]) -> Reports {
        let mut reports = Reports::requested(&Settings::default()).unwrap();
        (reports.formats, reports.output) = (formats.to_vec(), self.path(folder).into());
        reports
    }

    /// Runs the flows under `tests`.
    pub async fn run(&self, engine: EngineBuilder) -> SuiteResult {
        let engine = engine.build();
        let suite = engine.run_suite([self.path("tests")]).await;
        engine.shut_down().await;
        suite
    }
}

pub fn file_url(path: &Path) -> String {
    format!("file://{}", path.display())
}

/// A file or folder of this crate.
pub fn own(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
