//! Lets a host halt a run before a step or at its failure, and hand the very session to a person.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use flow_syntax::Step;

use super::Monitor;
use super::record::Trace;
use crate::Engine;
use crate::clause::only_step;
use crate::event::Failure;
use crate::fault::{Fault, flow_fault};
use crate::files::{read_text, write_whole};
use crate::run::has_extension;
use crate::step::{Stage, StepOutcome, Verdict};

/// Is asked before each step, and again whenever one has failed. See [`Engine::debugged`].
#[async_trait]
pub trait Debugger: Send + Sync {
    /// Returns when the run is to go on. The flow's `@timeout` stands still meanwhile.
    async fn halt(&self, halt: &mut Halt<'_>) -> Resume;
}

/// How a run goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resume {
    /// Runs the step, or runs it again.
    Run,
    /// Fails the flow at this step. Its teardown still runs.
    Stop,
}

/// A run that stands at a step.
pub struct Halt<'h> {
    stage: &'h mut Stage,
    trace: Trace,
    debugging: &'h Debugging,
    path: &'h Path,
    /// The file as the run read it, and the step as it is there.
    source: &'h str,
    written: &'h Step,
    is_sub_flow: bool,
    failure: Option<Failure>,
}

/// A debugger, and the steps that have been edited since their files were read.
pub(crate) struct Debugging {
    debugger: Arc<dyn Debugger>,
    edits: Mutex<HashMap<(PathBuf, usize), Step>>,
}

impl Engine {
    /// A clone whose runs halt for this debugger.
    pub fn debugged(&self, debugger: Arc<dyn Debugger>) -> Self {
        Self { debugging: Some(Arc::new(Debugging { debugger, edits: Mutex::default() })), ..self.clone() }
    }
}

impl Debugging {
    /// Halts at a step, which has just failed if there is a fault. It gives the step to run, unless the flow is to
    /// stop, and whether a person used the app.
    pub async fn halt(
        &self,
        stage: &mut Stage,
        (path, source, is_sub_flow): (&Path, &str, bool),
        written: &Step,
        fault: Option<&Fault>,
    ) -> (Option<Step>, bool) {
        let trace = Trace::new(&stage.setup, stage.current_platform());
        let mut halt = Halt { stage, trace, debugging: self, path, source, is_sub_flow, written, failure: None };
        halt.failure = fault.map(|fault| halt.explain(fault.clone()));
        let resume = self.debugger.halt(&mut halt).await;
        ((resume == Resume::Run).then(|| halt.step()), halt.trace.has_input())
    }

    /// What is reported of an edited step that failed: its words are not those that the run read.
    pub fn as_written(&self, path: &Path, written: &Step, mut outcome: StepOutcome) -> StepOutcome {
        if let Some(edit) = self.edits().get(&(path.to_owned(), written.line)) {
            let edited = format!("the step was edited to: {}", edit.text);
            match &mut outcome.verdict {
                Verdict::Failed(fault) => *fault = Fault { span: None, ..fault.clone() }.note(edited),
                _ => outcome.log.insert(0, edited),
            }
        }
        outcome
    }

    fn edits(&self) -> MutexGuard<'_, HashMap<(PathBuf, usize), Step>> {
        self.edits.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Halt<'_> {
    /// The file that holds the step.
    pub fn path(&self) -> &Path {
        self.path
    }

    /// The step's first line, in the file as the run read it.
    pub fn line(&self) -> usize {
        self.written.line
    }

    /// Whether another flow's `@use` led to this file.
    pub fn is_in_sub_flow(&self) -> bool {
        self.is_sub_flow
    }

    /// Why the step has just failed. There is none before it has run.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// The line and the text of each step of the file, with edits made and secrets masked.
    pub fn steps(&self) -> Vec<(usize, String)> {
        let steps = flow_syntax::parse(self.source).ok().filter(|_| has_extension(self.path, "flow"));
        let mut steps = steps.map(|flow| flow.steps).unwrap_or_default();
        if steps.iter().all(|step| step.line != self.written.line) {
            steps = vec![self.written.clone()];
        }
        steps.iter().map(|step| (step.line, self.stage.setup.secrets.mask(&self.edited(step).text))).collect()
    }

    /// The live session.
    pub fn monitor(&mut self) -> Monitor<'_> {
        Monitor { stage: self.stage, trace: &mut self.trace }
    }

    /// Puts other words in the step's place: in this run, and in its file, so that a pass is true of the file.
    pub fn edit(&mut self, text: &str) -> Result<(), Fault> {
        let step = only_step(text.trim()).ok_or_else(|| flow_fault("give one step, with no header"))?;
        let current = self.step();
        if step.text.contains('•') && self.stage.setup.secrets.mask(&current.text) != current.text {
            return Err(flow_fault("the step's secret is masked here: write it as {{env.NAME}}, or edit the file"));
        }
        let steps_of = |text: &str| flow_syntax::parse(text).map(|flow| flow.steps).unwrap_or_default();
        let index = steps_of(self.source).iter().position(|step| step.span == self.written.span);
        let index = index.filter(|_| has_extension(self.path, "flow"));
        let index = index.ok_or_else(|| flow_fault("only a step of a .flow file can be edited here"))?;
        let unwritten = |error| flow_fault(format!("can't edit {}: {error}", self.path.display()));
        let mut file = read_text(self.path).map_err(unwritten)?;
        let old = steps_of(&file).into_iter().nth(index).filter(|old| old.text == current.text);
        let old =
            old.ok_or_else(|| flow_fault(format!("{} has changed since the run read it", self.path.display())))?;
        let end = old.span.start + file[old.span.start..old.span.end].trim_end().len();
        file.replace_range(old.span.start..end, text.trim());
        write_whole(self.path, file.as_bytes()).map_err(unwritten)?;
        self.debugging.edits().insert((self.path.to_owned(), self.written.line), step);
        Ok(())
    }

    fn step(&self) -> Step {
        self.edited(self.written)
    }

    fn edited(&self, step: &Step) -> Step {
        self.debugging.edits().get(&(self.path.to_owned(), step.line)).unwrap_or(step).clone()
    }

    fn explain(&self, fault: Fault) -> Failure {
        let step = self.step();
        let is_edited = step.text != self.written.text;
        let failure = Failure::in_source(self.path, if is_edited { &step.text } else { self.source }, step.span, fault);
        let mut failure = Failure { line: self.written.line, ..failure };
        failure.mask(&self.stage.setup.secrets);
        failure
    }
}
