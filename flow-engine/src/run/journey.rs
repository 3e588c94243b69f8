//! Sessions and variables that a host keeps from one call to the next.

use super::case::prepare;
use super::player::Player;
use super::script::Script;
use super::source::FlowSource;
use crate::driver::Session;
use crate::engine::Engine;
use crate::event::{Event, FlowResult};
use crate::step::{Stage, Variables};

/// Runs steps in the same sessions, call after call, so that a host can act between them. Nothing is retried.
pub struct Journey {
    engine: Engine,
    stage: Stage,
}

impl Engine {
    /// Begins a journey. Its sessions open when a step first needs them.
    pub fn journey(&self) -> Journey {
        Journey { engine: self.clone(), stage: Stage::new(self.stage_setup()) }
    }
}

impl Journey {
    /// Runs steps in English, up to the first that fails. The journey can go on after a failure.
    pub async fn run_text(&mut self, text: &str) -> FlowResult {
        self.run_flow(FlowSource::text(text)).await
    }

    /// Runs a flow. Its headers apply only to sessions that are not open yet.
    pub async fn run_flow(&mut self, source: impl Into<FlowSource>) -> FlowResult {
        let source = source.into();
        let mut result = FlowResult::begin(self.engine.flow_info(&source.path));
        self.stage.setup.variables.extend(source.variables.clone());
        match Script::load(&source) {
            Ok(script) => {
                prepare(&mut self.stage.setup, &script);
                self.engine.tell(&mut result, |result| Event::FlowStarted { flow: result.flow.clone() }).await;
                let attempt = Player::new(&self.engine, result.flow.id, &mut self.stage).play(&script).await;
                result.duration = attempt.duration;
                result.conclude(attempt);
            }
            Err(failure) => result.fail(*failure),
        }
        self.engine.finish(result, self.stage.setup.variables.clone()).await
    }

    /// The variables, to read what steps saved or to give them more.
    pub fn variables(&mut self) -> &mut Variables {
        &mut self.stage.setup.variables
    }

    /// The session that the last step used.
    pub fn session(&mut self) -> Option<&mut (dyn Session + 'static)> {
        self.stage.session()
    }

    /// Closes the sessions. Dropping the journey also releases them.
    pub async fn close(self) {
        super::close(self.stage).await;
    }
}
