//! Says how flows would be read, without running them.

use std::path::{Path, PathBuf};

use flow_syntax::{Sentence, Step};
use serde::Serialize;

use super::discover::discover;
use crate::engine::Engine;
use crate::event::Failure;
use crate::fault::{FailureKind, Fault};
use crate::run::{FlowSource, Script, foresee_secrets};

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
    /// Its own steps.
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
        let broken = |path: &Path, failure: Box<Failure>| Validation {
            path: path.into(),
            problems: vec![*failure],
            ..Validation::default()
        };
        let validate = |found| match found {
            Ok(path) => match Script::load(&FlowSource::file(&path)) {
                Ok(script) => self.validate_script(&script),
                Err(failure) => broken(PathBuf::as_path(&path), failure),
            },
            Err::<_, Box<Failure>>(failure) => broken(&failure.path.clone(), failure),
        };
        discover(&paths).into_iter().map(validate).collect()
    }

    fn validate_script(&self, script: &Script) -> Validation {
        let setup = self.stage_setup();
        foresee_secrets(script, &setup);
        let read = |step: &Step| {
            let not_understood = step.condition.iter().chain([&step.body]).find_map(not_understood).map(|fault| {
                let mut failure = *script.file.failure(step.span, fault);
                failure.mask(&setup.secrets);
                failure
            });
            let reads_as = if not_understood.is_some() { String::new() } else { step.to_string() };
            StepReading {
                line: step.line,
                text: setup.secrets.mask(&step.text),
                needs_model: not_understood.is_some(),
                reads_as: setup.secrets.mask(&reads_as),
                not_understood,
            }
        };
        Validation {
            path: script.file.path.clone(),
            name: script.headers.name.clone(),
            tags: script.headers.tags.clone(),
            steps: script.steps.iter().map(read).collect(),
            problems: Vec::new(),
        }
    }
}

fn not_understood(sentence: &Sentence) -> Option<Fault> {
    let why = sentence.readings.as_ref().err()?;
    Some(Fault::new(FailureKind::NeedsModel, &why.reason).at(why.span).help(&why.suggestion))
}
