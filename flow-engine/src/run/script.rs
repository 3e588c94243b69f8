//! A flow file, read and parsed, with the sub-flows and English hooks that it uses.

use std::path::PathBuf;
use std::sync::Arc;

use flow_syntax::{Span, Step, Text};

use super::headers::Headers;
use super::source::SourceFile;

/// A flow file, read and parsed.
pub(crate) struct Script {
    pub file: SourceFile,
    pub headers: Headers,
    pub setup: Vec<Item>,
    pub body: Vec<Item>,
    /// One list for each `@teardown`, since each runs whatever came of the others.
    pub teardown: Vec<Vec<Item>>,
}

pub(crate) enum Item {
    Step(Box<Step>),
    Call(Call),
}

/// A use of a sub-flow or of an English hook.
pub(crate) struct Call {
    pub line: usize,
    pub span: Span,
    pub script: Arc<Script>,
    /// A value for each of its parameters.
    pub arguments: Vec<(String, Text)>,
}

impl Script {
    /// Its own steps and calls, teardown last.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.setup.iter().chain(&self.body).chain(self.teardown.iter().flatten())
    }

    /// Itself, and all that it calls at any depth.
    pub fn family(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.calls().flat_map(|call| call.script.family())).collect()
    }

    /// The files that it was read from.
    pub fn sources(&self) -> Vec<PathBuf> {
        let files = self.family().into_iter().map(|script| script.file.path.clone());
        files.chain(self.headers.examples_file.clone()).collect()
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.items().filter_map(|item| if let Item::Call(call) = item { Some(call) } else { None })
    }

    /// Every step that can run, with the file that holds it, in order.
    pub fn all_steps(&self) -> Vec<(&SourceFile, &Step)> {
        let steps = self.items().flat_map(|item| match item {
            Item::Step(step) => vec![(&self.file, &**step)],
            Item::Call(call) => call.script.all_steps(),
        });
        steps.collect()
    }
}
