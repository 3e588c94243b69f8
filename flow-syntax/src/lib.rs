//! Turns the text of a flow into a syntax tree with spans, and the tree back into text. No I/O.

mod error;
mod names;
mod print;
mod tree;
mod visit;

pub use error::{SyntaxError, UnknownName};
pub use tree::*;

/// Parses the text of a `.flow` file.
pub fn parse(source: &str) -> Result<Flow, SyntaxError> {
    Err(SyntaxError::at(source, Span::default(), "the grammar is not written yet"))
}

/// Parses a terminal flow written in YAML.
pub fn parse_yaml(source: &str) -> Result<Flow, SyntaxError> {
    parse(source)
}
