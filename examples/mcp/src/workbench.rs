//! What the tools do.

use std::io;
use std::num::NonZeroU16;

use driver_terminal::Terminal;
use driver_web::Web;
use flow_engine::author::Draft;
use flow_engine::event::Failure;
use flow_engine::syntax::{Command, Spawn, Text};
use flow_engine::{Engine, FlowResult, FlowSource, Options, Settings};

use crate::tools::{Call, OpenApp, RunFlow, SaveFlow, SeeScreen, Size};

/// The text of a tool's result, or of its error.
type Answer = Result<String, String>;

/// Holds the app that is open, if one is.
#[derive(Default)]
pub struct Workbench {
    open: Option<(Engine, Draft)>,
}

impl Workbench {
    pub async fn answer(&mut self, call: Call) -> Answer {
        match call {
            Call::RunFlow(call) => run_flow(call).await,
            Call::OpenApp(call) => self.open_app(call).await,
            Call::RunStep(call) => self.run_step(&call.step).await,
            Call::SeeScreen(call) => self.see_screen(call).await,
            Call::SaveFlow(call) => self.save_flow(&call),
        }
    }

    pub async fn close(&mut self) -> Result<(), String> {
        let Some((engine, draft)) = self.open.take() else { return Ok(()) };
        let closed = draft.close().await;
        engine.shut_down().await;
        closed.map_err(|fault| fault.message)
    }

    async fn open_app(&mut self, call: OpenApp) -> Answer {
        let opening = match (call.url, call.command) {
            (Some(url), None) => Command::GoTo(Text::parse(&url)),
            (None, Some(command)) => {
                // The size is part of the step, so that the saved flow has it too.
                let size = call.size.cols.or(call.size.rows).map(|_| columns_and_rows(call.size));
                Command::Spawn(Spawn { command: Text::quoted(command), size, ..Spawn::default() })
            }
            _ => return Err("Provide either url or command.".to_owned()),
        };
        let engine = engine(call.size, None).map_err(|failure| failure.to_string())?;
        self.close().await?;
        let draft = engine.draft();
        self.open = Some((engine, draft));
        self.run_step(&opening.to_string()).await?;
        self.see_screen(SeeScreen { search: None, tree: false }).await
    }

    async fn run_step(&mut self, step: &str) -> Answer {
        let result = self.draft()?.try_step(step).await.map_err(|failure| failure.to_string())?;
        let mut lines = Vec::new();
        for step in &result.steps {
            lines.push(step.reason.as_ref().map_or("Passed.".to_owned(), |reason| format!("Skipped: {reason}")));
            lines.extend(step.popups.iter().chain(&step.log).map(|line| format!("  {line}")));
        }
        Ok(lines.join("\n") + &artifacts(&result))
    }

    async fn see_screen(&mut self, call: SeeScreen) -> Answer {
        let inspection = self.draft()?.inspect().await.map_err(|fault| fault.message)?;
        let inspection = inspection.matching(call.search.as_deref().unwrap_or_default());
        Ok(match call.tree {
            true => format!("{}\n{}", inspection.heading, inspection.tree),
            false if inspection.things.is_empty() => format!("{inspection}\nNothing was found."),
            false => inspection.to_string(),
        })
    }

    fn save_flow(&mut self, call: &SaveFlow) -> Answer {
        let path = call.path.display();
        let saved = self.draft()?.save(&call.path, call.overwrite).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists if call.path.is_file() => {
                format!("{path} exists. Choose another path, or set overwrite to replace it.")
            }
            _ => error.to_string(),
        })?;
        let mut text = format!("Saved {path}:\n{}", saved.lines.join("\n"));
        if !saved.secrets.is_empty() {
            text += &format!("\n\nSecrets are not in it. To run it, set {}.", saved.secrets.join(", "));
        }
        Ok(text)
    }

    fn draft(&mut self) -> Result<&mut Draft, &'static str> {
        self.open.as_mut().map(|(_, draft)| draft).ok_or("No app is open. Call open_app first.")
    }
}

async fn run_flow(call: RunFlow) -> Answer {
    let path = call.yaml_path.filter(|path| !path.as_os_str().is_empty());
    let source = match (path, call.yaml_string.filter(|text| !text.is_empty())) {
        (Some(path), _) => FlowSource::file(path),
        (None, Some(text)) if is_yaml(&text) => FlowSource::text(text).named("<text>.yaml"),
        (None, Some(text)) => FlowSource::text(text),
        (None, None) => return Err("Provide either yaml_path or yaml_string.".to_owned()),
    };
    let failed =
        |failure: &Failure| format!("Flow execution failed: {}", failure.to_string().trim_start_matches("error: "));
    let engine = engine(call.size, call.base_url).map_err(|failure| failed(&failure))?;
    let result = engine.run_flow(source).await;
    engine.shut_down().await;
    let artifacts = artifacts(&result);
    match &result.failure {
        Some(failure) => Err(failed(failure) + &artifacts),
        None if result.passed() => Ok(format!("Flow executed successfully.{artifacts}")),
        None => Err(format!("Flow execution failed: it was skipped: {}", result.reason.unwrap_or_default())),
    }
}

/// Terminal YAML has the key `steps`, in block or in JSON style.
fn is_yaml(text: &str) -> bool {
    text.trim_start().starts_with('{')
        || text.lines().any(|line| line.trim_start().to_lowercase().starts_with("steps:"))
}

fn artifacts(result: &FlowResult) -> String {
    let mut text = String::new();
    for artifact in result.steps.iter().flat_map(|step| &step.artifacts) {
        // A snapshot's extension need not be that of its format.
        let is_picture = std::fs::read(&artifact.path).is_ok_and(|bytes| bytes.starts_with(b"\x89PNG"));
        text += &format!("\n  [{}] {}", if is_picture { "png" } else { "txt" }, artifact.path.display());
        if !artifact.intent.is_empty() {
            text += &format!(" — {}", artifact.intent);
        }
    }
    if text.is_empty() { text } else { format!("\nArtifacts:{text}") }
}

fn columns_and_rows(size: Size) -> (u16, u16) {
    (size.cols.map_or(80, NonZeroU16::get), size.rows.map_or(30, NonZeroU16::get))
}

/// An engine with the project's settings as they are now. It never retries, since an agent wants the first failure.
fn engine(size: Size, base_url: Option<String>) -> Result<Engine, Box<Failure>> {
    let settings = Settings::discover()?;
    let web = Web::from_settings(&settings)?;
    let (columns, rows) = columns_and_rows(size);
    let options = Options { base_url, retries: Some(0), ..Options::default() };
    Engine::builder()
        .options(options)
        .driver(web)
        .driver(Terminal::new().size(columns, rows))
        .settings(settings)
        .try_build()
}
