//! A flow as data.

use flow_engine::syntax::{Flow, Header, Step};
use serde_json::{Value, json};

const VERSION: u32 = 1;

pub(super) fn render(name: &str, flow: &Flow) -> String {
    let header = |header: &Header| json!({ "line": header.line, "name": header.name, "value": header.value });
    let (headers, steps): (Value, Value) =
        (flow.headers.iter().map(header).collect(), flow.steps.iter().map(step).collect());
    format!("{:#}\n", json!({ "headers": headers, "name": name, "steps": steps, "version": VERSION }))
}

fn step(step: &Step) -> Value {
    let is_understood = step.condition.iter().chain([&step.body]).all(|sentence| sentence.readings.is_ok());
    json!({
        "line": step.line,
        "optional": step.optional,
        "reads_as": is_understood.then(|| step.to_string()),
        "text": step.text,
    })
}
