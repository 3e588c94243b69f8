//! A flow, its steps, and the ways in which a step can be read.

use crate::{Check, Command};

/// A range of bytes in the source text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

/// A value and where it was written. Equality is about meaning, so it ignores the span.
#[derive(Clone, Debug)]
pub struct Spanned<T> {
    /// Where the value was written.
    pub span: Span,
    /// The value.
    pub value: T,
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

/// One file of steps.
#[derive(Clone, Debug, Default)]
pub struct Flow {
    /// The `@name value` lines, in order.
    pub headers: Vec<Header>,
    /// The steps, in order.
    pub steps: Vec<Step>,
}

/// A line such as `@tags smoke, billing`. The engine gives it its meaning.
#[derive(Clone, Debug)]
pub struct Header {
    /// The line, counted from 1.
    pub line: usize,
    /// The whole line.
    pub span: Span,
    /// The word after the `@`, in lower case.
    pub name: String,
    /// The rest of the line, trimmed, and any lines that continue it.
    pub value: String,
}

/// One line, with the bullets or `key: value` lines that continue it.
#[derive(Clone, Debug)]
pub struct Step {
    /// The first line, counted from 1.
    pub line: usize,
    /// All of the step's lines.
    pub span: Span,
    /// The step as written.
    pub text: String,
    /// `[Optional]`: a failure skips the step.
    pub optional: bool,
    /// The session that the step names, if it names one.
    pub session: Option<SessionName>,
    /// The checks between `If` and the comma.
    pub condition: Option<Sentence>,
    /// What the step does.
    pub body: Sentence,
}

/// Says which session a step is for: `As Ann, …`, `In the terminal, …`, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SessionName {
    /// The actor.
    pub actor: Option<String>,
    /// The platform.
    pub platform: Option<Platform>,
}

/// A kind of thing under test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Platform {
    /// A browser.
    Web,
    /// An Android app.
    Android,
    /// An iOS app.
    Ios,
    /// A program in a terminal.
    Terminal,
}

/// A run of words, understood wholly or not at all.
#[derive(Clone, Debug)]
pub struct Sentence {
    /// Where the words are.
    pub span: Span,
    /// The words as written.
    pub text: String,
    /// At least one reading, the most plausible first. The screen chooses among them.
    pub readings: Result<Vec<Reading>, NotUnderstood>,
}

/// One way to read a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// What to do, in order.
    pub clauses: Vec<Spanned<Clause>>,
    /// The reading takes words that could be syntax as part of a label, as in `Click Save and press on`.
    /// It wins where the screen has exactly that label, and is otherwise dropped.
    pub as_label: bool,
}

/// Why the grammar could not carry a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotUnderstood {
    /// The words that were not understood.
    pub span: Span,
    /// What was wrong with them.
    pub reason: String,
    /// A wording that would work.
    pub suggestion: String,
}

/// One thing to do or to prove.
#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    /// Does something.
    Do(Command),
    /// Proves something.
    Check(Check),
    /// Repeats a command until a check holds: `Scroll down until "Imprint" appears`.
    Until {
        /// What is repeated.
        command: Command,
        /// What ends the loop.
        check: Box<Check>,
        /// The most rounds, where the step says so.
        limit: Option<u32>,
    },
}
