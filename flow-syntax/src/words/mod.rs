//! Runs of words, the patterns that match them, and the vocabulary that the patterns draw on.

mod classes;
mod context;
mod cues;
mod pattern;
mod run;
mod token;
pub(crate) mod vocabulary;

pub(crate) use context::{Complaint, Context, Story};
pub(crate) use cues::Cues;
pub(crate) use pattern::{Match, Pattern, Rules, Table, pattern};
pub(crate) use run::Words;
pub(crate) use token::{Kind, Token};
