//! Terminal YAML as steps in English.

use flow_engine::syntax::{self, Flow, Reading, Step};

use super::{Refusal, fault};

pub(super) fn render(flow: &Flow) -> Result<String, Vec<Refusal>> {
    let (mut text, mut refusals) = (String::new(), Vec::new());
    for header in &flow.headers {
        let words: Vec<_> = header.value.split_whitespace().collect();
        text += &format!("@{} {}\n", header.name, words.join(" "));
    }
    for step in &flow.steps {
        let line = step.to_string();
        let again = syntax::parse(&line).map(|flow| flow.steps).unwrap_or_default();
        if !matches!(&again[..], [only] if first_reading(only) == first_reading(step)) {
            refusals.push(Refusal::new(step.span, fault("no step in English does just what this one does")));
        }
        text += &(line + "\n");
    }
    if refusals.is_empty() { Ok(text) } else { Err(refusals) }
}

fn first_reading(step: &Step) -> Option<&Reading> {
    step.body.readings.as_ref().ok()?.first()
}
