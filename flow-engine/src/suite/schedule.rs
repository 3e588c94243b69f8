//! Decides which flows start next, and keeps the workers busy.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::task::JoinSet;

use super::select::Lane;
use crate::engine::Engine;
use crate::event::{Failure, FlowResult, Status};
use crate::fault::flow_fault;
use crate::panic::contain;
use crate::run::{Case, Claim};

/// Runs the lanes, as many at once as there are workers, and gives the results in the order of the lanes.
pub(super) async fn run_all(engine: &Engine, lanes: Vec<Lane>, workers: usize) -> Vec<FlowResult> {
    let mut waiting: Vec<_> = lanes.into_iter().enumerate().collect();
    if workers > 1 {
        // The longest first, so that none is left to run alone at the end. An unknown one may be long, by its steps.
        waiting.sort_by_cached_key(|(_, lane)| Reverse((lane.expected.unwrap_or(Duration::MAX), steps_in(lane))));
    }
    let any_failed = Arc::new(AtomicBool::new(false));
    let (mut tasks, mut running, mut results) = (JoinSet::new(), HashMap::new(), BTreeMap::new());
    loop {
        while running.len() < workers
            && let Some(next) = waiting.iter().position(|(_, lane)| can_start(lane, running.values()))
        {
            let (engine, any_failed, (index, lane)) = (engine.clone(), any_failed.clone(), waiting.remove(next));
            running.insert(index, claims_of(&lane).cloned().collect());
            tasks.spawn(async move { (index, engine.run_lane(lane, &any_failed).await) });
        }
        // A lane contains its panics, and a task is cancelled only when its runtime ends.
        let Some(Ok((index, finished))) = tasks.join_next().await else { break };
        running.remove(&index);
        results.insert(index, finished);
    }
    results.into_values().flatten().collect()
}

impl Engine {
    pub(crate) async fn run_lane(&self, lane: Lane, any_failed: &AtomicBool) -> Vec<FlowResult> {
        let mut results = Vec::new();
        for case in lane.cases {
            let flow = case.info.clone();
            let result = if self.options().fail_fast == Some(true) && any_failed.load(Ordering::Relaxed) {
                self.skip(flow, "an earlier flow failed").await
            } else {
                match contain(self.run_case(case)).await {
                    Ok(result) => result,
                    Err(panic) => {
                        let failure = Failure::of_file(&flow.path, flow_fault(format!("the flow panicked: {panic}")));
                        self.refuse(flow, failure).await
                    }
                }
            };
            any_failed.fetch_or(result.status == Status::Failed, Ordering::Relaxed);
            results.push(result);
        }
        results
    }
}

/// A flow that would only wait for its turn leaves the worker to one that can run.
fn can_start<'a>(lane: &Lane, running: impl Iterator<Item = &'a Vec<Claim>> + Clone) -> bool {
    let amount = |claims: &Vec<Claim>, name: &str| {
        claims.iter().filter(|claim| claim.name == name).map(|claim| claim.amount).max().unwrap_or(0)
    };
    claims_of(lane).all(|claim| {
        running.clone().map(|other| amount(other, &claim.name)).sum::<usize>() + claim.amount <= claim.limit
    })
}

fn claims_of(lane: &Lane) -> impl Iterator<Item = &Claim> {
    lane.cases.iter().flat_map(Case::claims)
}

fn steps_in(lane: &Lane) -> usize {
    let scripts = lane.cases.iter().flat_map(|case| &case.plan).flat_map(|plan| &plan.scripts);
    scripts.map(|script| script.all_steps().len()).sum()
}
