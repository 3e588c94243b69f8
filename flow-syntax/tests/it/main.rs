//! Tests of the parser and the printer, through their public API.

mod files;
mod properties;
mod reference;
mod targets;
mod trees;
mod wordings;
mod yaml;

use flow_syntax::{Clause, Step, parse};

/// The only step of a text.
fn step(text: &str) -> Step {
    let steps = parse(text).unwrap_or_else(|error| panic!("{text}: {error}")).steps;
    let [step] = steps.try_into().unwrap_or_else(|steps: Vec<_>| panic!("{text}: {} steps", steps.len()));
    step
}

/// The clauses of the first reading.
fn clauses(text: &str) -> Vec<Clause> {
    let readings = step(text).body.readings.unwrap_or_else(|fault| panic!("{text}: {}", fault.reason));
    readings[0].clauses.iter().map(|clause| clause.value.clone()).collect()
}

/// Each step in canonical words.
fn printed(text: &str) -> Vec<String> {
    parse(text).unwrap_or_else(|error| panic!("{text}: {error}")).steps.iter().map(Step::to_string).collect()
}

/// Why a step, or its condition, is not understood.
fn fault(step: &Step) -> Option<&flow_syntax::NotUnderstood> {
    step.condition.iter().chain([&step.body]).find_map(|sentence| sentence.readings.as_ref().err())
}
