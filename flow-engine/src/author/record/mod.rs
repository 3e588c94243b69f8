//! Records what a person does in an app as steps, with no model.
//!
//! ```no_run
//! # async fn example(engine: flow_engine::Engine) -> Result<(), Box<dyn std::error::Error>> {
//! use flow_engine::author::{Input, Start};
//!
//! let mut recorder = engine.record(Start::default()).await?;
//! recorder.monitor().send(Input::Text("tea".into())).await?;
//! let mut recording = recorder.finish().await;
//! let lines: Vec<_> = recording.lines().iter().map(|line| line.text.clone()).collect();
//! recording.save("tests/search.flow".as_ref(), &lines, false)?;
//! # Ok(()) }
//! ```

pub(crate) mod aim;
mod credential;
mod login;
mod recording;
mod scrolling;
mod sources;
mod synthesis;
mod trace;

use flow_syntax::{AppCommand, Command, Platform, Spawn, Text, Viewport};

pub use recording::{Recording, Saved};

pub use synthesis::{Line, LineKind};
pub(crate) use trace::{Entry, Gesture, Trace, Typing, cursor_line};

use super::Monitor;
use crate::event::Failure;
use crate::fault::flow_fault;
use crate::settings::Scalar;
use crate::{Engine, Journey};

/// What the flow is called in its temporary folder, until it is saved.
const FILE_NAME: &str = "recording.flow";

/// Where a recording begins. The platform and the environment are the engine's.
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// An address, an app's id, or a terminal's command. Without one, the base URL, the app or a shell is opened.
    pub at: Option<String>,
    /// The size of a browser, in pixels, or of a terminal, in columns and rows.
    pub size: Option<Viewport>,
}

/// A recording that is under way. Dropping it keeps nothing.
pub struct Recorder {
    engine: Engine,
    journey: Journey,
    trace: Trace,
    headers: Vec<String>,
}

impl Engine {
    /// Opens an app from a clean state, after the settings' setup, and begins to record.
    pub async fn record(&self, start: Start) -> Result<Recorder, Box<Failure>> {
        let platform = self.options().platform.unwrap_or(Platform::Web);
        let viewport = start.size.filter(|_| platform == Platform::Web);
        let mut headers: Vec<_> = viewport.iter().map(|size| format!("@viewport {size}")).collect();
        headers.extend((platform != Platform::Web).then(|| format!("@platform {platform}")));
        let mut journey = self.journey();
        // A flow with a step is what starts the app under test.
        let setup = self.settings().config.setup.iter().map(hook_step);
        let prelude: Vec<_> = headers.iter().cloned().chain(["Wait 1 ms".to_owned()]).chain(setup).collect();
        let failure = journey.run_text(&prelude.join("\n")).await.failure;
        let trace = Trace { owns_baselines: true, ..Trace::new(&journey.stage().setup, platform) };
        let mut recorder = Recorder { engine: self.clone(), journey, trace, headers };
        match failure {
            Some(failure) => Err(recorder.abandon(failure.into()).await),
            None => match recorder.open(start, platform).await {
                Ok(()) => Ok(recorder),
                Err(failure) => Err(recorder.abandon(failure).await),
            },
        }
    }

    /// The names of the settings' environments, for a person to choose from.
    pub fn environments(&self) -> Vec<String> {
        self.settings().config.environments.keys().cloned().collect()
    }
}

impl Recorder {
    /// The live session.
    pub fn monitor(&mut self) -> Monitor<'_> {
        Monitor { stage: self.journey.stage(), trace: &mut self.trace }
    }

    /// Closes the app, and gives the steps for review.
    pub async fn finish(mut self) -> Recording {
        let _ = self.monitor().look().await;
        let (lines, stand_ins) = self.trace.synthesize();
        let (engine, headers) = (self.engine.clone(), std::mem::take(&mut self.headers));
        let trace = std::mem::take(&mut self.trace);
        let trouble = self.close().await;
        Recording::new(engine, trace, headers, lines, stand_ins, trouble)
    }

    /// Closes the app, and keeps nothing. It tells of a teardown that failed, or a number that was not given back.
    pub async fn close(mut self) -> Option<String> {
        let mut failure = None;
        for hook in &self.engine.settings().config.teardown {
            failure = failure.or(self.journey.run_text(&hook_step(hook)).await.failure);
        }
        let released = self.journey.close().await;
        released.err().map(|fault| fault.message).or(failure.map(|failure| failure.message))
    }

    async fn abandon(self, mut failure: Box<Failure>) -> Box<Failure> {
        failure.notes.extend(self.close().await);
        failure
    }

    async fn open(&mut self, Start { at, size }: Start, platform: Platform) -> Result<(), Box<Failure>> {
        let whole = |fault| Box::new(Failure::of_file("step", fault));
        let folder = self.trace.folder().map_err(whole)?.to_owned();
        let setup = &mut self.journey.stage().setup;
        setup.file = folder.join(FILE_NAME);
        let at = at.map(|at| at.trim().to_owned()).filter(|at| !at.is_empty());
        let command = match platform {
            Platform::Web => {
                let home = || crate::step::absolute("", Some(setup.base_url.as_deref()?), "").ok();
                at.or_else(home).map_or(Command::Settle, |address| Command::GoTo(Text::quoted(address)))
            }
            Platform::Terminal => {
                let side = |cells: u32| u16::try_from(cells).map_err(|_| whole(flow_fault("no terminal is so large")));
                let size =
                    size.map(|size| Ok::<_, Box<Failure>>((side(size.width)?, side(size.height)?))).transpose()?;
                Command::Spawn(Spawn { command: Text::quoted(at.as_deref().unwrap_or("sh")), size, ..Spawn::default() })
            }
            Platform::Android | Platform::Ios => Command::App(AppCommand::Launch(at.map(Text::quoted))),
        };
        self.monitor().run_step(&command.to_string(), None).await?;
        if command == Command::Settle {
            self.trace.entries.clear();
        }
        self.journey.stage().live().map_err(whole)?;
        self.monitor().look().await.map(drop).map_err(whole)
    }
}

/// The step that runs a hook that the settings name.
fn hook_step(name: &Scalar) -> String {
    Command::Hook(name.written.clone()).to_string()
}
