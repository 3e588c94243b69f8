//! One attempt at a flow: sets a clean stage, plays the flow on it, and gives back all that it used.

use std::sync::PoisonError;

use tokio::time::timeout;

use super::case::Plan;
use super::player::Player;
use crate::Variables;
use crate::app::Loan;
use crate::check::Interest;
use crate::engine::{CLOSING_TIME, Engine};
use crate::event::{Attempt, Failure};
use crate::fault::{Fault, flow_fault};
use crate::panic::contain;
use crate::secret::Secrets;
use crate::step::{Stage, StageSetup};

impl Engine {
    pub(super) async fn attempt(&self, flow: usize, plan: &Plan, seed: u64, is_retry: bool) -> (Attempt, Variables) {
        // A person at the debugger may ask anything.
        let hindsight = if self.debugging.is_none() { plan.needs.hindsight } else { Interest::Everything };
        let mut stage = Stage::new(StageSetup { seed, hindsight, ..plan.setup.clone() });
        let whole = |fault| Some(Failure::of_file(&plan.flow.file.path, fault));
        let mut app = None;
        let set = async {
            stage.setup.ladder.open_lock()?;
            app = self.lend_app(&mut stage.setup).await?;
            take_over(&mut stage, plan).await
        };
        let set = self.cancellation.run_until_cancelled(contain(set)).await;
        let mut attempt = match set.unwrap_or(Err(super::INTERRUPTED.to_owned())).map_err(flow_fault).flatten() {
            Ok(()) => {
                Player::new(self, flow, &mut stage, plan.flow.headers.timeout, is_retry).play(&plan.scripts).await
            }
            Err(fault) => Attempt { failure: whole(fault), ..Attempt::default() },
        };
        let _ = contain(stage.call_in_debts(&mut attempt.failure)).await;
        if attempt.failure.is_none() {
            attempt.failure =
                contain(hand_on(&mut stage, plan)).await.map_err(flow_fault).flatten().err().and_then(whole);
        }
        if attempt.failure.is_none() {
            attempt.failure = self.keep_locks(&stage.setup, &plan.scripts).await.err().and_then(whole);
        }
        let (variables, secrets) = (std::mem::take(&mut stage.setup.variables), stage.setup.secrets.clone());
        let made_up_values = variables.keys().any(|name| name.starts_with("random."));
        if let Some(failure) = attempt.failure.as_mut().filter(|_| made_up_values) {
            failure.seed = Some(self.shared.setup.seed);
            failure.notes.push(format!("its random values came from the seed {}", self.shared.setup.seed));
        }
        attempt.explain(app.as_ref(), &secrets);
        if let Err(fault) = self.strike(stage, app).await {
            let message = secrets.mask(&fault.message);
            match &mut attempt.failure {
                Some(failure) => failure.notes.push(message),
                none => *none = whole(Fault { message, ..fault }),
            }
        }
        (attempt, variables)
    }

    /// Starts or borrows the app under test, if there is one, and tells the flow its base URL.
    pub(super) async fn lend_app(&self, setup: &mut StageSetup) -> Result<Option<Loan>, Fault> {
        let loan = match &self.shared.apps {
            Some(apps) => Some(apps.lend().await?),
            None => None,
        };
        setup.base_url = loan.as_ref().map(Loan::url).or(setup.base_url.take());
        if let Some(url) = &setup.base_url {
            setup.variables.entry("base_url".to_owned()).or_insert_with(|| url.trim_end_matches('/').to_owned());
        }
        Ok(loan)
    }

    /// Clears the stage. A session that fails to close releases what it holds when it is dropped, so that is no fault.
    pub(super) async fn strike(&self, mut stage: Stage, app: Option<Loan>) -> Result<(), Fault> {
        let released = contain(stage.release()).await.map_err(flow_fault).flatten();
        let _ = timeout(CLOSING_TIME, contain(stage.close())).await;
        if let Some((apps, loan)) = self.shared.apps.as_ref().zip(app) {
            apps.take_back(loan).await;
        }
        released
    }
}

impl Attempt {
    /// Adds the app's log to the failure, and masks it all. A step may show a password that only a later one reveals
    /// to be one, so this comes last.
    pub(super) fn explain(&mut self, app: Option<&Loan>, secrets: &Secrets) {
        if let Some((failure, app)) = self.failure.as_mut().zip(app) {
            failure.notes.extend(app.notes());
        }
        self.steps.iter_mut().for_each(|step| step.mask(secrets));
        self.failure.iter_mut().for_each(|failure| failure.mask(secrets));
    }
}

async fn take_over(stage: &mut Stage, plan: &Plan) -> Result<(), Fault> {
    let relay = plan.relay.as_ref().filter(|_| plan.relaunches_browser());
    match relay.and_then(|relay| relay.lock().unwrap_or_else(PoisonError::into_inner).clone()) {
        Some(state) => stage.restore(&state).await,
        None => Ok(()),
    }
}

/// A relaunch keeps cookies and local storage, and neither the page nor its session storage.
async fn hand_on(stage: &mut Stage, plan: &Plan) -> Result<(), Fault> {
    if let Some(relay) = &plan.relay
        && let Some(mut state) = stage.browser_state().await?
    {
        state.url.clear();
        state.origins.iter_mut().for_each(|origin| origin.session_storage.clear());
        *relay.lock().unwrap_or_else(PoisonError::into_inner) = Some(state);
    }
    Ok(())
}
