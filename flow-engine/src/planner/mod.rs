//! The trait that connects the engine to a model.
//!
//! A planner answers one question at a time, in types. The engine owns the loop, the budget and the guards: it
//! checks each answer against the screen, and nothing that a planner says is ever parsed as a step.

mod answer;
mod question;
mod usage;

pub use answer::{Act, Answer, Judgement, Next, Value};
use async_trait::async_trait;
pub use question::{Aim, Image, Item, Question, View};
pub use usage::{Limits, Usage};

/// Decides what the grammar can't. It is shared by all workers, and adds what each call costs to `usage`.
#[async_trait]
pub trait Planner: Send + Sync {
    /// The next act towards [`Question::words`], or that there is nothing left to do.
    async fn next(&self, question: &Question, usage: &mut Usage) -> Result<Answer<Next>, PlannerError>;

    /// Whether the claim in [`Question::words`] is true of the screen.
    async fn judge(&self, question: &Question, usage: &mut Usage) -> Result<Answer<Judgement>, PlannerError>;

    /// What the screen shows for [`Question::words`], and where.
    async fn read(&self, question: &Question, usage: &mut Usage) -> Result<Answer<Value>, PlannerError>;

    /// A cheap look before [`Planner::judge`]. True passes the claim; false says nothing, so `judge` is asked.
    /// A claim that `needs_whole_text` may be undone by any part of the text, so it never passes on some of it.
    async fn surely_holds(&self, _claim: &str, _text: &str, _needs_whole_text: bool, _usage: &mut Usage) -> bool {
        false
    }

    /// A cheap look before asking about [`Aim::Popup`]. True saves that call.
    async fn surely_no_popup(&self, _view: &View, _usage: &mut Usage) -> bool {
        false
    }

    /// What it may spend and do.
    fn limits(&self) -> Limits {
        Limits::default()
    }
}

/// Why a planner gave no answer. The words are shown to the user as they are.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlannerError {
    /// It can't be asked at all, as when its key is missing. A step that had a fault of its own keeps that one.
    #[error("{0}")]
    Unavailable(String),
    /// The reply could not be read. The engine asks again, and says what was wrong.
    #[error("{0}")]
    Malformed(String),
    /// Anything else: a refusal, a timeout, a lasting rate limit.
    #[error("{0}")]
    Failed(String),
}
