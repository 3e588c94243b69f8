//! Says how flows would be read, without running them.

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread;

use flow_syntax::{Sentence, Step};
use serde::Serialize;

use super::discover::{DEFAULT_FOLDER, Found, discover};
use crate::engine::Engine;
use crate::event::{Failure, FlowInfo};
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::run::{FlowSource, Item, Script, foresee_secrets};

/// How a flow would be read, and what is wrong with it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Validation {
    /// The file.
    pub path: PathBuf,
    /// Its `@name`, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its `@tags`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// The suites of the settings that hold it, and those that it names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub suites: Vec<String>,
    /// It is a sub-flow, and no test itself.
    pub reusable: bool,
    /// Why it is skipped, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skip: Option<String>,
    /// Its own steps, with those of its setup and teardown.
    pub steps: Vec<StepReading>,
    /// What keeps it from running, or is surely a slip.
    pub problems: Vec<Failure>,
}

/// How a step would be read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StepReading {
    /// Its first line, counted from 1.
    pub line: usize,
    /// The step as written.
    pub text: String,
    /// The grammar does not understand it.
    pub needs_model: bool,
    /// Its first reading, in canonical words; empty if it has none.
    pub reads_as: String,
    /// What was not understood, and a wording that would work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub not_understood: Option<Failure>,
}

impl Engine {
    /// Reads the flows under some paths, or under `tests` if there are none. Nothing is started.
    pub fn validate(&self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Vec<Validation> {
        let paths: Vec<_> = paths.into_iter().map(Into::into).collect();
        let broken =
            |path, failure: Box<Failure>| Validation { path, problems: vec![*failure], ..Validation::default() };
        let validate = |found: Found| match found {
            Ok(path) => match self.load(&FlowSource::file(&path)) {
                Ok(script) => self.validate_script(&script),
                Err(failure) => broken(path, failure),
            },
            Err(failure) => broken(failure.path.clone(), failure),
        };
        let all = discover(&paths, paths.is_empty().then_some(Path::new(DEFAULT_FOLDER)));
        let share = all.len().div_ceil(thread::available_parallelism().map_or(1, usize::from)).max(1);
        thread::scope(|scope| {
            let begin = |share: &[Found]| {
                let share = share.to_vec();
                scope.spawn(move || share.into_iter().map(validate).collect::<Vec<_>>())
            };
            let workers: Vec<_> = all.chunks(share).map(begin).collect();
            workers.into_iter().flat_map(|worker| worker.join().unwrap_or_else(|panic| resume_unwind(panic))).collect()
        })
    }

    /// The tests that [`Engine::run_suite`] would run, in order, or why the options select none.
    pub fn list(&self, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Vec<FlowInfo>, Fault> {
        let paths: Vec<_> = paths.into_iter().map(Into::into).collect();
        let selection = self.select(&paths, |_| {});
        match selection.errors.first() {
            Some(error) => Err(flow_fault(error)),
            None => Ok(selection.lanes.into_iter().flat_map(|lane| lane.cases).map(|case| case.info).collect()),
        }
    }

    fn validate_script(&self, script: &Script) -> Validation {
        let setup = self.stage_setup();
        foresee_secrets(script, &setup);
        let failure = |step: &Step, fault| {
            let mut failure = *script.file.failure(step.span, fault);
            failure.mask(&setup.secrets);
            failure
        };
        let read = |step: &Step| {
            let not_understood = step
                .condition
                .iter()
                .chain([&step.body])
                .filter(|words| setup.host_steps.matching(&words.text).is_none())
                .find_map(not_understood)
                .map(|fault| failure(step, fault));
            let reads_as = if not_understood.is_some() { String::new() } else { step.to_string() };
            StepReading {
                line: step.line,
                text: setup.secrets.mask(&step.text),
                needs_model: not_understood.is_some(),
                reads_as: setup.secrets.mask(&reads_as),
                not_understood,
            }
        };
        let own = || script.items().filter_map(|item| if let Item::Step(step) = item { Some(&**step) } else { None });

        let mut steps: Vec<_> = own().map(read).collect();
        steps.sort_by_key(|step| step.line);
        Validation {
            path: script.file.path.to_string_lossy().as_ref().into(),
            name: script.headers.name.clone(),
            tags: script.headers.tags.clone(),
            suites: super::select::suites_of(self, script),
            reusable: script.headers.reusable,
            skip: script.headers.skip.clone(),
            steps,
            problems: own().filter_map(|step| Some(failure(step, slip(step)?))).collect(),
        }
    }
}

/// A step that no model could carry either.
fn slip(step: &Step) -> Option<Fault> {
    let text = step.body.text.trim();
    let lacks_action = match step.condition {
        Some(_) => text.is_empty(),
        None => {
            step.body.readings.is_err()
                && text.to_lowercase().starts_with("if ")
                && !text.trim_end_matches(',').contains(',')
        }
    };
    if lacks_action {
        return Some(flow_fault("the condition has no action").help("write it as: If \"Accept\" appears, click it"));
    }
    (step.body.readings.is_err() && text.chars().count() < 3)
        .then(|| flow_fault("the step is too short to mean anything"))
}

fn not_understood(sentence: &Sentence) -> Option<Fault> {
    let why = sentence.readings.as_ref().err()?;
    Some(Fault::new(FailureKind::NeedsModel, &why.reason).at(why.span).help(&why.suggestion))
}
