//! A project in a temporary folder, with a page, a flow and a scripted model.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use driver_terminal::Terminal;
use driver_web::Web;
use flow_engine::driver::SessionOptions;
use flow_engine::event::Failure;
use flow_engine::{
    Driver, DriverError, Engine, EngineBuilder, FailureKind, FlowResult, Mode, Platform, Session, Settings, async_trait,
};
use flow_llm::Models;
use serde_json::json;
use tempfile::TempDir;

use crate::server::{Asked, Says, Server};

pub const NURSERY: &str = include_str!("pages/nursery.html");

/// A missing target waits this long before its step climbs.
const STEP_TIMEOUT: Duration = Duration::from_millis(1500);

/// One browser for all engines of all tests.
struct Browser;

#[async_trait]
impl Driver for Browser {
    fn platform(&self) -> Platform {
        Platform::Web
    }

    async fn open(&self, options: &SessionOptions) -> Result<Box<dyn Session>, DriverError> {
        static WEB: LazyLock<Web> = LazyLock::new(Web::chromium);
        WEB.open(options).await
    }
}

pub struct Rig {
    pub server: Server,
    pub folder: TempDir,
    /// Lines that go on from the `llm` section. `URL` is the server's.
    pub more_settings: &'static str,
}

impl Rig {
    pub fn new(page: &str) -> Self {
        let rig =
            Self { server: Server::start(), folder: TempDir::new().expect("a folder is made"), more_settings: "" };
        rig.show(page);
        rig
    }

    pub fn show(&self, page: &str) {
        self.server.state().page = format!("<!doctype html>{page}");
    }

    /// Gives the model its next replies, and forgets what it was asked before.
    pub fn script(&self, replies: impl IntoIterator<Item = Says>) {
        let mut state = self.server.state();
        (state.script, state.asked) = (replies.into_iter().collect(), Vec::new());
    }

    pub fn asked(&self) -> Vec<Asked> {
        self.server.state().asked.clone()
    }

    pub fn has_fetched(&self, path: &str) -> bool {
        self.server.state().fetched.iter().any(|fetched| fetched == path)
    }

    pub fn builder_with(&self, yaml: &str) -> EngineBuilder {
        let settings = Settings::from_yaml(&yaml.replace("URL", &self.server.url)).expect("the settings are right");
        let models = Models::from_settings(&settings).expect("the models are right").expect("there is a model");
        let engine = Engine::builder().settings(settings.rooted_at(self.folder.path())).planner(models);
        engine.driver(Browser).driver(Terminal::new()).base_url(&self.server.url).timeout(STEP_TIMEOUT).retries(0)
    }

    pub fn builder(&self) -> EngineBuilder {
        self.builder_with(&format!(
            "llm:\n  provider: openai\n  model: scripted\n  base_url: URL/v1\n{}",
            self.more_settings
        ))
    }

    pub fn write(&self, flow: &str) -> PathBuf {
        let path = self.folder.path().join("test.flow");
        std::fs::write(&path, flow).expect("the flow is written");
        path
    }

    pub fn lock_path(&self) -> PathBuf {
        self.folder.path().join("test.flow.lock")
    }

    /// Empty where there is none.
    pub fn lock(&self) -> String {
        std::fs::read_to_string(self.lock_path()).unwrap_or_default()
    }

    pub async fn run(&self, flow: &str, replies: impl IntoIterator<Item = Says>) -> FlowResult {
        self.run_on(self.builder(), flow, replies).await
    }

    pub async fn run_on(
        &self,
        engine: EngineBuilder,
        flow: &str,
        replies: impl IntoIterator<Item = Says>,
    ) -> FlowResult {
        self.script(replies);
        engine.build().run_flow(self.write(flow)).await
    }

    pub async fn replay(&self, flow: &str) -> FlowResult {
        let result = self.run_on(self.builder().mode(Mode::Replay), flow, []).await;
        assert!(self.asked().is_empty(), "replay mode asked the model");
        result
    }
}

#[track_caller]
pub fn assert_fails(result: &FlowResult, kind: FailureKind, words: &str) {
    let failure: &Failure = result.failure.as_ref().unwrap_or_else(|| panic!("it passed: {:#?}", result.steps));
    assert!(
        failure.kind == kind && failure.to_string().contains(words),
        "expected {kind:?} with {words:?}, got {:?}\n{failure}",
        failure.kind
    );
}

pub fn on(action: &str, element: &str, text: &str) -> Says {
    Says::Answer(json!({ "action": action, "element": element, "text": text }))
}

pub fn click(element: &str) -> Says {
    on("click", element, "")
}

pub fn act(action: &str, text: &str) -> Says {
    Says::Answer(json!({ "action": action, "text": text }))
}

pub fn done(evidence: &[&str]) -> Says {
    Says::Answer(json!({ "action": "done", "_reason": "It is done", "evidence": evidence }))
}

pub fn verdict(verdict: &str, evidence: &[&str]) -> Says {
    Says::Answer(json!({ "verdict": verdict, "_reason": "So it seems", "evidence": evidence, "conclusive": true }))
}

pub fn found(element: &str, text: &str) -> Says {
    Says::Answer(json!({ "answer": "found", "element": element, "text": text }))
}

/// A goal on the nursery's page, and a check of it.
pub const ORDER: &str = "Order the hardiest plant for Mira\nVerify \"Mira gets a Juniper\" is visible";

pub fn ordering() -> Vec<Says> {
    vec![
        click("\"Juniper\" > button \"Pick\""),
        on("fill", "field \"Customer\"", "Mira"),
        click("button \"Place order\""),
        done(&["Mira gets a Juniper"]),
    ]
}
