//! Faults of a file as a whole.

use crate::Span;

/// A file that can't be read as a flow. A step that isn't understood is no such fault: see [`crate::NotUnderstood`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct SyntaxError {
    /// The line, counted from 1.
    pub line: usize,
    /// The text at fault.
    pub span: Span,
    /// What is wrong with it.
    pub message: String,
}

impl SyntaxError {
    pub(crate) fn at(source: &str, span: Span, message: impl Into<String>) -> Self {
        let line = 1 + source.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        Self { line, span, message: message.into() }
    }
}

/// A word that names no platform, or no viewport.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{found}\" is not {expected}")]
pub struct UnknownName {
    /// The word.
    pub found: String,
    /// What would have been right.
    pub expected: &'static str,
}
