//! What a model has cost, and what it may cost.

use std::fmt;
use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// What models were asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Usage {
    /// Questions put to the model. The engine counts these; a request that is sent again is still one.
    pub calls: u64,
    /// Tokens sent.
    pub input_tokens: u64,
    /// Those of the tokens sent that the provider had cached.
    pub cached_tokens: u64,
    /// Tokens received, reasoning included.
    pub output_tokens: u64,
    /// How often the decision model was asked about a popup.
    pub popup_checks: u64,
    /// How often that saved a call.
    pub popup_checks_skipped: u64,
    /// How often the decision model was asked about a claim.
    pub verify_steps: u64,
    /// How often that saved a call.
    pub verify_fast_passed: u64,
}

impl Usage {
    /// Whether no model was asked anything.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Tokens sent and received.
    pub fn tokens(&self) -> u64 {
        self.input_tokens.saturating_add(self.output_tokens)
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.calls += other.calls;
        self.input_tokens = self.input_tokens.saturating_add(other.input_tokens);
        self.cached_tokens = self.cached_tokens.saturating_add(other.cached_tokens);
        self.output_tokens = self.output_tokens.saturating_add(other.output_tokens);
        self.popup_checks += other.popup_checks;
        self.popup_checks_skipped += other.popup_checks_skipped;
        self.verify_steps += other.verify_steps;
        self.verify_fast_passed += other.verify_fast_passed;
    }
}

impl Sum for Usage {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        let mut sum = Self::default();
        all.for_each(|usage| sum += usage);
        sum
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.calls == 1 { "" } else { "s" };
        write!(f, "{} model call{plural}, {} tokens in", self.calls, self.input_tokens)?;
        if self.cached_tokens > 0 {
            write!(f, " ({} cached)", self.cached_tokens)?;
        }
        write!(f, ", {} out", self.output_tokens)?;
        match self.popup_checks_skipped + self.verify_fast_passed {
            0 => Ok(()),
            skipped => write!(f, "; {skipped} skipped by the decision model"),
        }
    }
}

/// What a planner may spend and do. No call begins once a cap is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Limits {
    /// The default is 30.
    pub calls_per_step: u64,
    /// The default is 150,000.
    pub tokens_per_step: u64,
    /// For all flows of one engine. The default is 500.
    pub calls_per_run: u64,
    /// For all flows of one engine. The default is 2,000,000.
    pub tokens_per_run: u64,
    /// It may send input to a terminal, and so run any command. The default is false.
    pub terminal_input: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            calls_per_step: 30,
            tokens_per_step: 150_000,
            calls_per_run: 500,
            tokens_per_run: 2_000_000,
            terminal_input: false,
        }
    }
}

impl Limits {
    /// The cap that forbids another call, if any does.
    pub(crate) fn reached(&self, step: &Usage, run: &Usage) -> Option<(&'static str, u64)> {
        let caps = [
            ("calls_per_step", self.calls_per_step, step.calls),
            ("tokens_per_step", self.tokens_per_step, step.tokens()),
            ("calls_per_run", self.calls_per_run, run.calls),
            ("tokens_per_run", self.tokens_per_run, run.tokens()),
        ];
        caps.into_iter().find(|(_, cap, spent)| spent >= cap).map(|(name, cap, _)| (name, cap))
    }
}
