//! The suite that every driver passes: it holds a driver to the contract of [`Driver`] and [`crate::Session`].
//!
//! Write the small app that [`Fixture`] describes, and call [`check`] from an ordinary `#[test]`:
//!
//! ```no_run
//! use flow_engine::action::Action;
//! use flow_engine::conformance::{Fixture, check};
//!
//! # fn test(driver: &dyn flow_engine::Driver) {
//! let fixture = Fixture::new([Action::Navigate("http://localhost:8000/fixture.html".into())]);
//! check(driver, &fixture).unwrap();
//! # }
//! ```

mod rules;
mod visit;

use std::fmt;
use std::time::Duration;

use crate::action::Action;
use crate::driver::Driver;

/// The fixture as a web page, to be served over HTTP.
pub const WEB_PAGE: &str = include_str!("fixture.html");

/// How long one rule may take. It is long enough to start a browser or a phone on a busy machine.
const RULE_DEADLINE: Duration = Duration::from_secs(120);

/// An app that takes one line of text and shows it.
///
/// At first it shows `vacant`, and an empty field. Once text is submitted, the element with `vacant` is removed, and
/// a new one shows `entered` followed by the text. If the platform stores anything for an app, the fixture should
/// store the text and show it when it next starts, so that a session that is not clean gives itself away.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fixture {
    /// What brings the app up in a new session.
    pub start: Vec<Action>,
    /// The field's label or placeholder, `Message` by default; `None` where text is typed at a cursor.
    pub field: Option<String>,
    /// The words to click to submit, `Send` by default; `None` to press Enter.
    pub button: Option<String>,
    /// `Nothing yet` by default.
    pub vacant: String,
    /// `You entered: ` by default.
    pub entered: String,
}

impl Fixture {
    /// The fixture with its default words.
    pub fn new(start: impl IntoIterator<Item = Action>) -> Self {
        Self {
            start: start.into_iter().collect(),
            field: Some("Message".into()),
            button: Some("Send".into()),
            vacant: "Nothing yet".into(),
            entered: "You entered: ".into(),
        }
    }
}

/// The rules that a driver broke.
#[derive(thiserror::Error)]
#[error("{}", .0.iter().map(|(rule, seen)| format!("\n- {rule}: {seen}")).collect::<String>())]
pub struct Breaches(
    /// Each rule, and what was seen instead.
    pub Vec<(&'static str, String)>,
);

/// `unwrap` shows this, so it is for people too.
impl fmt::Debug for Breaches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Tries every rule, and leaves the driver shut down. It blocks, and makes runtimes of its own, so it can't be
/// called from inside one.
pub fn check(driver: &dyn Driver, fixture: &Fixture) -> Result<(), Breaches> {
    let subject = visit::Subject { driver, fixture };
    let broken = |(rule, outcome): (_, Outcome)| Some((rule, outcome.err()?.to_string()));
    let breaches: Vec<_> = rules::try_all(subject).into_iter().filter_map(broken).collect();
    if breaches.is_empty() { Ok(()) } else { Err(Breaches(breaches)) }
}

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Each call has a runtime of its own, which is gone afterwards, as that of a `#[tokio::test]` is.
fn in_new_runtime<T>(work: impl Future<Output = Outcome<T>>) -> Outcome<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { tokio::time::timeout(RULE_DEADLINE, work).await.map_err(|_| "a call never returned")? })
}

fn ensure(holds: bool, otherwise: impl Into<String>) -> Outcome {
    if holds { Ok(()) } else { Err(otherwise.into().into()) }
}
