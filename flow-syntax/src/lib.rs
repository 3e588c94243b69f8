//! Turns the text of a flow into a syntax tree with spans, and the tree back into text. No I/O.
//!
//! ```
//! let flow = flow_syntax::parse("When I enter ann in the Name field and hit return")?;
//! assert_eq!(flow.steps[0].to_string(), r#"Fill the Name field with "ann", then press Enter"#);
//! # Ok::<(), flow_syntax::SyntaxError>(())
//! ```
//!
//! A pest grammar cuts each line into words, quoted text and marks. A pass over those then offers the ways in which
//! they can be read, the most plausible first, and the engine lets the screen choose among them.

mod error;
mod file;
mod key;
pub mod limits;
mod line;
mod names;
mod print;
mod read;
mod tree;
mod visit;
mod words;
mod yaml;
mod yaml_keys;
mod yaml_reader;
mod yaml_typography;

pub use error::{SyntaxError, UnknownName};
pub use file::parse;
pub use tree::*;
pub use yaml::parse_yaml;
pub use yaml_keys::is_yaml_key;
pub use yaml_reader::read_yaml;
