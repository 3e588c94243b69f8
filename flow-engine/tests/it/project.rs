//! A project in a temporary folder, with hooks that let a test see and steer what its flows do.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use flow_engine::event::Failure;
use flow_engine::{Engine, EngineBuilder, Event, FlowResult, Options, Reporter, Settings, SuiteResult, async_trait};
use tempfile::TempDir;

pub const PASSES: &str = "Save \"a\" as x\nVerify \"${x}\" is \"a\"";
pub const FAILS: &str = "Save \"a\" as x\nVerify \"${x}\" is \"b\"";

/// A list that tasks add to.
pub struct Log<T>(Arc<Mutex<Vec<T>>>);

impl<T: Clone> Log<T> {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    /// Adds an item, and gives the number so far.
    pub fn push(&self, item: T) -> usize {
        let mut items = self.0.lock().expect("no test panics while it logs");
        items.push(item);
        items.len()
    }

    pub fn all(&self) -> Vec<T> {
        self.0.lock().expect("no test panics while it logs").clone()
    }
}

impl<T> Clone for Log<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

#[async_trait]
impl Reporter for Log<Event> {
    async fn report(&mut self, event: &Event) -> std::io::Result<()> {
        self.push(event.clone());
        Ok(())
    }
}

pub struct Project {
    pub folder: TempDir,
    /// The value of `${note}` each time that the hook `Note` ran.
    pub notes: Log<String>,
    pub events: Log<Event>,
}

impl Project {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project =
            Self { folder: TempDir::new().expect("a temporary folder"), notes: Log::new(), events: Log::new() };
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("it is in the project"))
            .and_then(|()| fs::write(path, contents))
            .expect("a file is written");
    }

    pub fn settings(&self) -> Result<Settings, Box<Failure>> {
        Settings::load(Settings::folder_near(self.folder.path()).unwrap_or(self.path(".flows")))
    }

    pub fn engine(&self) -> EngineBuilder {
        let notes = self.notes.clone();
        let note = move |call: flow_engine::HookCall| {
            let count = notes.push(call.variables.get("note").cloned().unwrap_or_default());
            async move { Ok(count.to_string()) }
        };
        let settings = self.settings().expect("the settings are right");
        Engine::builder().settings(settings).reporter(self.events.clone()).hook("Note", note)
    }

    pub async fn run(&self, name: &str) -> FlowResult {
        self.engine().retries(0).build().run_flow(self.path(name)).await
    }

    pub async fn suite(&self, options: Options) -> SuiteResult {
        self.engine().options(options).build().run_suite([self.folder.path()]).await
    }
}

/// Steps that add a word to the project's notes.
pub fn note(word: &str) -> String {
    format!("Save \"{word}\" as note\nRun ${{hooks:Note}}\n")
}

/// Each flow's name with its variant.
pub fn names(suite: &SuiteResult) -> Vec<String> {
    let name = |result: &FlowResult| {
        [result.flow.name.clone()].into_iter().chain(result.flow.variant.clone()).collect::<Vec<_>>().join(" / ")
    };
    suite.flows.iter().map(name).collect()
}

#[track_caller]
pub fn failure(result: &FlowResult) -> &Failure {
    assert!(!result.passed(), "the flow passed");
    result.failure.as_ref().expect("a flow that failed says why")
}

pub async fn eventually(what: &str, holds: impl Fn() -> bool) {
    let wait = async {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    assert!(tokio::time::timeout(Duration::from_secs(30), wait).await.is_ok(), "{what} never happened");
}
