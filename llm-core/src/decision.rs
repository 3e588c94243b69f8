//! A small model that answers yes or no with a probability, and so saves calls to the large one.

use std::time::Duration;

use flow_engine::Usage;
use serde_json::json;

use crate::http::{Endpoint, Patience};

const SURELY_TRUE: f64 = 0.9;
const SURELY_FALSE: f64 = 0.15;
/// In UTF-16 units.
const LONGEST_STATE: usize = 60_000;
const PATIENCE: Patience = Patience {
    pauses: &[Duration::from_millis(400), Duration::from_millis(1200)],
    longest_pause: Duration::from_secs(2),
};

/// A decision model that speaks the Jev protocol. It can pass a claim but never fail one, and any fault of its own
/// only leaves the question to the large model.
#[non_exhaustive]
pub struct DecisionModel {
    /// Where it is.
    pub endpoint: Endpoint,
    /// The default is `/v1/systemone`.
    pub path: String,
    /// Whether it is asked if there is a popup.
    pub interruption_gate: bool,
    /// Whether it is asked if a claim holds.
    pub verify_fast_path: bool,
}

impl DecisionModel {
    /// With both fast paths on.
    pub fn new(endpoint: Endpoint) -> Self {
        Self { endpoint, path: "/v1/systemone".into(), interruption_gate: true, verify_fast_path: true }
    }

    pub(crate) async fn surely_holds(
        &self,
        claim: &str,
        text: &str,
        needs_whole_text: bool,
        usage: &mut Usage,
    ) -> bool {
        let state = cut(text);
        if !self.verify_fast_path || needs_whole_text && state.len() < text.len() {
            return false;
        }
        let criteria = [
            "The page's text clearly shows that the statement is true.",
            "It is false, or the text does not settle it.",
        ];
        let holds =
            self.probability("holds", state, claim, criteria, usage).await.is_some_and(|yes| yes >= SURELY_TRUE);
        usage.verify_steps += 1;
        usage.verify_fast_passed += u64::from(holds);
        holds
    }

    pub(crate) async fn surely_no_popup(&self, outline: &str, usage: &mut Usage) -> bool {
        if !self.interruption_gate {
            return false;
        }
        let question = "Does a consent banner, newsletter popup or chat widget lie over this page?";
        let criteria = ["One of them lies over the page.", "None of them does."];
        let is_clear = self
            .probability("blocking", cut(outline), question, criteria, usage)
            .await
            .is_some_and(|yes| yes < SURELY_FALSE);
        usage.popup_checks += 1;
        usage.popup_checks_skipped += u64::from(is_clear);
        is_clear
    }

    async fn probability(
        &self,
        id: &str,
        state: &str,
        instructions: &str,
        [yes, no]: [&str; 2],
        usage: &mut Usage,
    ) -> Option<f64> {
        let question =
            json!({ "type": "noul", "instructions": instructions, "criteria": { "true": yes, "false": no } });
        let body = json!({ "model": self.endpoint.model, "state": state, "questions": { id: question } });
        let reply = self.endpoint.post(&self.path, &self.endpoint.bearer(), &body, &PATIENCE).await.ok()?;
        usage.input_tokens += reply["usage"]["input_tokens"].as_u64().unwrap_or_default();
        reply["answers"][id]["noul"].as_f64().filter(|probability| (0.0..=1.0).contains(probability))
    }
}

fn cut(text: &str) -> &str {
    let mut units = 0;
    let end = text.char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units > LONGEST_STATE
    });
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn state_is_cut_by_utf16_units_and_never_inside_a_character() {
        let text = format!("a{}", "😀".repeat(LONGEST_STATE / 2));
        assert_eq!(cut(&text).encode_utf16().count(), LONGEST_STATE - 1);
        assert_eq!(cut("short"), "short");
    }
}
