//! Sessions and variables that a host keeps from one call to the next.

use std::sync::Arc;

use super::player::Player;
use super::script::Script;
use super::source::FlowSource;
use crate::Variables;
use crate::app::Loan;
use crate::driver::Session;
use crate::engine::Engine;
use crate::event::{Event, Failure, FlowResult};
use crate::fault::{Fault, flow_fault};
use crate::inspect::Inspection;
use crate::step::Stage;

/// Runs steps in the same sessions, call after call, so that a host can act between them. Nothing is retried.
pub struct Journey {
    engine: Engine,
    stage: Stage,
    app: Option<Loan>,
}

impl Engine {
    /// Begins a journey. Its sessions open when a step first needs them.
    pub fn journey(&self) -> Journey {
        let mut setup = self.stage_setup();
        setup.session.reads_bodies = true;
        setup.seed = crate::identity::random::mix((setup.seed, self.next_flow_id()));
        Journey { engine: self.clone(), stage: Stage::new(setup), app: None }
    }
}

impl Journey {
    /// Runs steps in English, up to the first that fails. The journey can go on after a failure.
    pub async fn run_text(&mut self, text: &str) -> FlowResult {
        self.run_flow(FlowSource::text(text)).await
    }

    /// Runs a flow, with its setup and teardown. Its other headers apply only to sessions that are not open yet.
    pub async fn run_flow(&mut self, source: impl Into<FlowSource>) -> FlowResult {
        let source = source.into();
        let mut result = FlowResult::begin(self.engine.flow_info(&source.path));
        self.stage.setup.variables.extend(source.variables.clone());
        match self.prepare(&source).await {
            Ok(script) => {
                self.engine.tell(&mut result, |result| Event::FlowStarted { flow: result.flow.clone() }).await;
                let player = Player::new(&self.engine, result.flow.id, &mut self.stage, script.headers.timeout, false);
                let mut attempt = player.play(std::slice::from_ref(&script)).await;
                if attempt.failure.is_none() {
                    let kept = self.engine.keep_locks(&self.stage.setup, std::slice::from_ref(&script)).await;
                    attempt.failure = kept.err().map(|fault| Failure::of_file(&source.path, fault));
                }
                attempt.explain(self.app.as_ref(), &self.stage.setup.secrets);
                result.duration = attempt.duration;
                result.conclude(attempt, &script);
            }
            Err(failure) => result.fail(*failure),
        }
        self.engine.finish(result, self.stage.setup.variables.clone()).await
    }

    async fn prepare(&mut self, source: &FlowSource) -> Result<Arc<Script>, Box<Failure>> {
        let script = self.engine.load(source)?;
        let whole = |fault| Box::new(Failure::of_file(&source.path, fault));
        match script.headers.axes.variants(self.stage.setup.platform).as_slice() {
            [only] if script.headers.examples.is_empty() => {
                self.engine.prepare(&mut self.stage.setup, &script, only)?
            }
            _ => return Err(whole(flow_fault("the flow is several tests, and a journey runs one"))),
        }
        source.set_ladder(&mut self.stage.setup);
        self.stage.setup.ladder.open_lock().map_err(whole)?;
        if self.app.is_none() {
            self.app = self.engine.lend_app(&mut self.stage.setup).await.map_err(whole)?;
        }
        Ok(script)
    }

    /// What the current screen offers, once it has settled.
    pub async fn inspect(&mut self) -> Result<Inspection, Fault> {
        self.stage.inspect().await
    }

    /// The variables, to read what steps saved or to give them more.
    pub fn variables(&mut self) -> &mut Variables {
        &mut self.stage.setup.variables
    }

    pub(crate) fn stage(&mut self) -> &mut Stage {
        &mut self.stage
    }

    /// The session that the last step used.
    pub fn session(&mut self) -> Option<&mut (dyn Session + 'static)> {
        self.stage.session()
    }

    /// Closes the sessions, and says so if a stub was never used, or a leased number could not be given back.
    /// Dropping the journey also releases all that it holds.
    pub async fn close(mut self) -> Result<(), Fault> {
        let mut unpaid = None;
        self.stage.call_in_debts(&mut unpaid).await;
        let unpaid = unpaid.map(|failure| Fault::new(failure.kind, self.stage.setup.secrets.mask(&failure.message)));
        self.engine.strike(self.stage, self.app).await.and(unpaid.map_or(Ok(()), Err))
    }
}
