//! Where a flow's text comes from.

use std::io;
use std::path::{Path, PathBuf};

use flow_syntax::{Flow, Span};

use crate::Variables;
use crate::event::Failure;
use crate::fault::{Fault, flow_fault};
use crate::files::read_written;
use crate::step::{Authoring, Mode};

/// A flow to run: a file or a text, with any variables of its own. A path converts into one.
#[derive(Clone, Debug)]
pub struct FlowSource {
    pub(crate) path: PathBuf,
    pub(crate) text: Option<String>,
    pub(crate) variables: Variables,
    pub(crate) errand: Option<Errand>,
}

/// Makes a run one for an author: it has a mode of its own, and writes no lock.
#[derive(Clone, Default)]
pub(crate) struct Errand {
    pub mode: Mode,
    pub authoring: Option<Authoring>,
    pub environment: Vec<(String, String)>,
}

impl std::fmt::Debug for Errand {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Errand").field("mode", &self.mode).finish_non_exhaustive()
    }
}

impl FlowSource {
    /// A `.flow` file, or a terminal flow in a `.yaml` file.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), text: None, variables: Variables::new(), errand: None }
    }

    /// Steps in English.
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: Some(text.into()), ..Self::file("<text>") }
    }

    /// Treats a text as the contents of this file, which names it, gives its format and is the base of its paths.
    #[must_use]
    pub fn named(mut self, path: impl Into<PathBuf>) -> Self {
        self.path = path.into();
        self
    }

    /// Gives the flow a variable, which it reads as `${name}`.
    #[must_use]
    pub fn variable(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.variables.insert(name.into(), value.into());
        self
    }

    pub(crate) fn read(&self) -> Result<SourceFile, Box<Failure>> {
        let text = self.text.clone().map_or_else(|| read_written(&self.path), Ok).map_err(|error| {
            let message = match error.kind() {
                io::ErrorKind::NotFound => format!("{} does not exist", self.path.display()),
                _ => format!("can't read {}: {error}", self.path.display()),
            };
            Failure::of_file(&self.path, flow_fault(message))
        })?;
        Ok(SourceFile { path: self.path.clone(), text })
    }
}

impl<P: AsRef<Path>> From<P> for FlowSource {
    fn from(path: P) -> Self {
        Self::file(path.as_ref())
    }
}

/// A text that failures can point into.
#[derive(Clone)]
pub(crate) struct SourceFile {
    pub path: PathBuf,
    pub text: String,
}

impl SourceFile {
    pub fn parse(&self) -> Result<Flow, Box<Failure>> {
        let parse = if is_yaml(&self.path) { flow_syntax::parse_yaml } else { flow_syntax::parse };
        parse(&self.text).map_err(|error| self.failure(error.span, flow_fault(error.message)))
    }

    pub fn failure(&self, span: Span, fault: Fault) -> Box<Failure> {
        Box::new(Failure::in_source(&self.path, &self.text, span, fault))
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub(crate) fn is_yaml(path: &Path) -> bool {
    has_extension(path, "yaml") || has_extension(path, "yml")
}
