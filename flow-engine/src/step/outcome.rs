//! What came of one step.

use super::capture::Focus;
use crate::event::{Artifact, Repair, Rung, View};
use crate::fault::Fault;
use crate::planner::Usage;

/// What came of one step. Its texts may still hold secrets.
#[derive(Clone, Debug, Default)]
pub(crate) struct StepOutcome {
    /// How it ended.
    pub verdict: Verdict,
    /// What carried it.
    pub rung: Rung,
    /// What was done and proved, in canonical words.
    pub log: Vec<String>,
    /// The popups that were in its way, and how each was closed.
    pub popups: Vec<String>,
    /// The files that it wrote.
    pub artifacts: Vec<Artifact>,
    /// What models were asked for it.
    pub usage: Usage,
    /// How it was done, if it no longer worked as it was written or locked.
    pub repair: Option<Repair>,
    /// Its last target or subject.
    pub focus: Focus,
    /// What was captured for reports while it ran.
    pub view: Option<View>,
    /// What later steps must make good.
    pub debts: Vec<super::debt::Debt>,
}

/// How a step ended.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Verdict {
    /// All of it was done and proved.
    #[default]
    Passed,
    /// It was optional or its condition did not hold; the words say why.
    Skipped(String),
    /// It failed.
    Failed(Fault),
}
