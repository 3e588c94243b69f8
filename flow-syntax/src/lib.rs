//! Turns the text of a flow into a syntax tree with spans, and the tree back into text. No I/O.

mod tree;

pub use tree::*;
