//! Which of the screens that come before a settled one could change a verdict. The others need not be read.

use flow_syntax::{Check, Claim, Noun, Tense};

use super::text::plain_text;

/// How much of the time between an action and the settled screen matters, the least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Interest {
    /// None of it.
    Outcome,
    /// All until the page is left.
    SamePage,
    /// All of it.
    #[default]
    Everything,
}

impl Interest {
    /// What must have been seen before a check begins.
    pub fn in_the_past(check: &Check) -> Self {
        match &check.claim {
            Claim::Shows { tense: Tense::Appears, .. } if check.negated => Self::Everything,
            Claim::Shows { tense: Tense::Appears, .. } => Self::SamePage,
            Claim::Stays(checks, _) => checks.iter().map(Self::in_the_past).max().unwrap_or(Self::Outcome),
            _ => Self::Outcome,
        }
    }

    /// What must be seen while a check waits, as it may pass before the screen has settled.
    pub fn while_waiting(check: &Check) -> Self {
        match plain_text(check) {
            _ if sees_a_spinner(check) => Self::Everything,
            Some(_) if !check.negated => Self::SamePage,
            _ => Self::in_the_past(check),
        }
    }
}

/// A spinner shows only while the screen has not settled.
pub(crate) fn sees_a_spinner(check: &Check) -> bool {
    !check.negated && matches!(&check.claim, Claim::Exists(target) if target.readings[0].noun == Some(Noun::Spinner))
}
