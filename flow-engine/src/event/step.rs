//! What came of one step.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::result::milliseconds;
use super::{Failure, Location, Status, View};
use crate::planner::Usage;
use crate::secret::Secrets;

/// What came of one step.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct StepResult {
    /// The file that holds it.
    pub path: PathBuf,
    /// Its first line, counted from 1.
    pub line: usize,
    /// The step as written.
    pub text: String,
    /// The part of the flow that it belongs to.
    pub phase: Phase,
    /// The lines that led to its file, outermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub callers: Vec<Location>,
    /// How it ended.
    pub status: Status,
    /// Why it was skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Why it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
    /// When it began, from the start of its attempt.
    #[serde(rename = "offset_ms", with = "milliseconds")]
    pub offset: Duration,
    /// How long it took.
    #[serde(rename = "duration_ms", with = "milliseconds")]
    pub duration: Duration,
    /// What carried it.
    pub rung: Rung,
    /// What was done and proved, in canonical words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<String>,
    /// What models were asked for it.
    #[serde(skip_serializing_if = "Usage::is_empty")]
    pub usage: Usage,
    /// How it was done, if it no longer worked as it was written or locked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repair: Option<Repair>,
    /// The popups that were in its way, and how each was closed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub popups: Vec<String>,
    /// The files that it wrote.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub artifacts: Vec<Artifact>,
    /// The screen, if a reporter asked for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<View>,
}

impl StepResult {
    /// A copy to keep, whose pictures are only names.
    pub(crate) fn without_pictures(&self) -> Self {
        let mut kept = self.clone();
        kept.view.iter_mut().flat_map(View::pictures_mut).for_each(|picture| picture.bytes = None);
        kept
    }

    pub(crate) fn mask(&mut self, secrets: &Secrets) {
        let texts = [&mut self.text].into_iter().chain(&mut self.reason).chain(&mut self.log).chain(&mut self.popups);
        let texts =
            texts.chain(self.repair.iter_mut().flat_map(|repair| repair.diff.iter_mut().chain([&mut repair.reason])));
        for text in texts.chain(self.artifacts.iter_mut().map(|artifact| &mut artifact.intent)) {
            *text = secrets.mask(text);
        }
        self.view.iter_mut().for_each(|view| view.mask(secrets));
        self.failure.iter_mut().for_each(|failure| failure.mask(secrets));
    }
}

/// The part of a flow that a step belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// `@setup`
    Setup,
    /// The flow's own steps and its sub-flows.
    #[default]
    Body,
    /// `@teardown`
    Teardown,
}

/// What carried a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rung {
    /// The grammar and the resolver.
    #[default]
    Grammar,
    /// Plain steps from the flow's lock.
    Lock,
    /// A model.
    Model,
}

/// A file that a step wrote.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Artifact {
    /// Where it is.
    pub path: PathBuf,
    /// What a reader should look for in it.
    pub intent: String,
}

/// A step no longer worked as it was written or locked, and was done another way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Repair {
    /// What no longer worked.
    pub reason: String,
    /// The plain steps before and after, each marked with `- `, `+ ` or two spaces.
    pub diff: Vec<String>,
}
