//! Drives real programs in real pseudo-terminals.

#![cfg(unix)]

mod baselines;
mod browser;
mod checks;
mod commands;
mod conformance;
mod input;
mod lifetime;
mod programs;
mod recording;
mod snapshots;
mod yaml;

use driver_terminal::Terminal;
use flow_engine::event::Failure;
use flow_engine::{Engine, EngineBuilder, FailureKind, FlowResult, FlowSource};

fn engine() -> EngineBuilder {
    Engine::builder().driver(Terminal::new()).retries(0)
}

async fn run(flow: &str) -> FlowResult {
    engine().build().run_text(flow).await
}

async fn run_yaml(steps: &str) -> FlowResult {
    engine().build().run_flow(FlowSource::text(format!("steps:{steps}")).named("test.yaml")).await
}

/// Runs a flow that is bound to fail, with a deadline short enough not to wait for.
async fn run_briefly(flow: &str) -> FlowResult {
    engine().timeout(std::time::Duration::from_millis(1500)).build().run_text(flow).await
}

/// Asserts that the flow failed at this line, in this way, with all these words in its diagnostic.
#[track_caller]
fn assert_failed(result: &FlowResult, line: usize, kind: FailureKind, words: &[&str]) {
    let failure: &Failure = result.failure.as_ref().expect("the flow passed");
    assert_eq!((failure.line, failure.kind), (line, kind), "{failure}");
    let said = [&failure.message].into_iter().chain(&failure.notes).chain(&failure.help).cloned();
    let said = said.collect::<Vec<_>>().join("\n");
    for word in words {
        assert!(said.contains(word), "no {word:?} in\n{failure}");
    }
}
