//! Why a step failed, as data.

use flow_syntax::Span;
use serde::{Deserialize, Serialize};

use crate::action::{ActionError, Obstacle};
use crate::driver::DriverError;
use crate::screen::NodeId;

/// Whose fault a failure is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FailureKind {
    /// An expectation or a wait did not hold.
    Check,
    /// A target is missing, ambiguous or unusable.
    Target,
    /// Only a model could carry the step.
    NeedsModel,
    /// The flow or its settings are wrong.
    Flow,
    /// The browser, phone or terminal failed.
    Driver,
    /// The model failed.
    Model,
}

/// What went wrong in a step: what was sought, what was there, and what would work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// Whose fault it is.
    pub kind: FailureKind,
    /// One line.
    pub message: String,
    /// The words of the step that are to blame; `None` for all of it.
    pub span: Option<Span>,
    /// What was seen instead.
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
    /// A model might carry the step: its words were not understood, or not found. Ties and exact checks are final.
    pub(crate) open: bool,
    /// The target was found, and something lay over it.
    pub(crate) covered: bool,
    /// The things that tied, or whose names came near, for a report to outline.
    pub(crate) candidates: Vec<NodeId>,
}

impl Fault {
    /// A fault with a message alone.
    pub fn new(kind: FailureKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            span: None,
            notes: Vec::new(),
            help: None,
            open: false,
            covered: false,
            candidates: Vec::new(),
        }
    }

    /// Blames these words, unless narrower ones are blamed already.
    pub fn at(mut self, span: Span) -> Self {
        self.span = self.span.or((span.start < span.end).then_some(span));
        self
    }

    /// Input was not sent. `what` says which.
    pub(crate) fn obstructed(what: &str, obstacle: &Obstacle) -> Self {
        let covered = matches!(obstacle, Obstacle::Covered(_));
        Self { covered, ..Self::new(FailureKind::Target, format!("{what}: {obstacle}")) }
    }

    pub(crate) fn open(self) -> Self {
        Self { open: true, ..self }
    }

    /// Adds something that was seen.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Says what to do about it.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}

impl From<DriverError> for Fault {
    fn from(error: DriverError) -> Self {
        let kind = match error {
            DriverError::Invalid(_) => FailureKind::Flow,
            DriverError::Unsupported(_) | DriverError::Failed(_) => FailureKind::Driver,
        };
        Self::new(kind, error.to_string())
    }
}

impl From<ActionError> for Fault {
    fn from(error: ActionError) -> Self {
        match error {
            ActionError::NotSent(obstacle) => Self::obstructed("could not do it", &obstacle),
            ActionError::Failed(error) => error.into(),
        }
    }
}

/// A fault of the flow or its settings.
pub(crate) fn flow_fault(message: impl Into<String>) -> Fault {
    Fault::new(FailureKind::Flow, message)
}

/// A name that is not among those that would have been right.
pub(crate) fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Fault {
    let known: Vec<_> = known.into_iter().map(|known| known.as_ref().to_owned()).collect();
    let help = if known.is_empty() { "there are none".to_owned() } else { format!("there are: {}", known.join(", ")) };
    flow_fault(format!("there is no {what} \"{name}\"")).help(help)
}
