//! Decides which flow starts next, and keeps the workers busy.

use std::collections::{BTreeMap, HashMap};

use tokio::task::JoinSet;

use crate::engine::Engine;
use crate::event::{Failure, FlowResult};
use crate::run::{Case, flow_fault};

/// Runs the cases, as many at once as there are workers, and gives their results by flow id.
pub(super) async fn run_all(engine: &Engine, mut waiting: Vec<Case>, workers: usize) -> Vec<FlowResult> {
    let mut tasks = JoinSet::new();
    let mut running = HashMap::new();
    let mut results = BTreeMap::new();
    loop {
        while running.len() < workers
            && let Some(next) = waiting.iter().position(|case| can_start(case, running.values()))
        {
            let (engine, case) = (engine.clone(), waiting.remove(next));
            let copy = case.clone();
            running.insert(tasks.spawn(async move { engine.run_case(copy).await }).id(), case);
        }
        let Some(joined) = tasks.join_next_with_id().await else { break };
        let Some(case) = running.remove(&joined.as_ref().map_or_else(|error| error.id(), |done| done.0)) else {
            continue;
        };
        let result = match joined {
            Ok((_, result)) => result,
            Err(error) => {
                let failure = Failure::of_file(&case.info.path, flow_fault(error.to_string()));
                engine.run_case(Case { plan: Err(failure.into()), ..case }).await
            }
        };
        results.insert(result.flow.id, result);
    }
    results.into_values().collect()
}

/// A flow that would only wait for its turn leaves the worker to one that can run.
fn can_start<'a>(case: &Case, running: impl Iterator<Item = &'a Case> + Clone) -> bool {
    case.claims().iter().all(|claim| {
        let held = running.clone().flat_map(Case::claims).filter(|held| held.name == claim.name);
        held.map(|held| held.amount).sum::<usize>() + claim.amount <= claim.limit
    })
}
