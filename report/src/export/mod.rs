//! Writes a flow in another format. What a format can't say faithfully is an error that names its line.
//!
//! ```
//! use flow_report::Export;
//!
//! let test = Export::Playwright.render("join.flow".as_ref(), "Click \"Join\"")?;
//! assert!(test.contains("@playwright/test"));
//! # Ok::<(), Vec<flow_engine::event::Failure>>(())
//! ```

mod english;
mod json;
mod playwright;

use std::path::Path;
use std::str::FromStr;

use flow_engine::event::Failure;
use flow_engine::syntax::{self, Flow, Span};
use flow_engine::{FailureKind, Fault};

/// A format that a flow can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Export {
    /// Steps in English.
    Flow,
    /// The headers and the steps, with how each is read.
    Json,
    /// A test for Playwright Test, in one file.
    Playwright,
}

impl FromStr for Export {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "flow" => Ok(Self::Flow),
            "json" => Ok(Self::Json),
            "playwright" => Ok(Self::Playwright),
            _ => Err("the formats are flow, json and playwright"),
        }
    }
}

impl Export {
    /// The text of the file at `path` in this format, or every line that stands in the way.
    pub fn render(self, path: &Path, text: &str) -> Result<String, Vec<Failure>> {
        let failure = |Refusal { span, fault }| Failure::in_source(path, text, span, *fault);
        let is_yaml =
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case("yaml") || it.eq_ignore_ascii_case("yml"));
        let flow = if is_yaml { syntax::parse_yaml(text) } else { syntax::parse(text) };
        let flow = flow.map_err(|error| vec![failure(Refusal::new(error.span, fault(error.message)))])?;
        if flow.steps.is_empty() && header(&flow, "use").is_none() {
            return Err(vec![Failure::of_file(path, fault("the flow has no steps"))]);
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = header(&flow, "name").unwrap_or(&stem);
        let rendered = match self {
            Self::Flow if is_yaml => english::render(&flow),
            // Canonical words would keep only a step's first reading, and lose the comments.
            Self::Flow => Ok(text.lines().flat_map(|line| [line, "\n"]).collect()),
            Self::Json => Ok(json::render(name, &flow)),
            Self::Playwright => playwright::render(name, &flow),
        };
        rendered.map_err(|refusals| refusals.into_iter().map(failure).collect())
    }
}

/// Why some lines can't be exported.
struct Refusal {
    span: Span,
    fault: Box<Fault>,
}

impl Refusal {
    fn new(span: Span, fault: Fault) -> Self {
        Self { span, fault: Box::new(fault) }
    }
}

fn fault(message: impl Into<String>) -> Fault {
    Fault::new(FailureKind::Flow, message)
}

fn header<'f>(flow: &'f Flow, name: &str) -> Option<&'f str> {
    flow.headers.iter().rfind(|header| header.name == name).map(|header| header.value.as_str())
}
