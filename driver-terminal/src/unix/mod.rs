//! The driver proper. A `session` is a handle to a `console` on a thread of its own, which starts a `process`,
//! sends it `input`, and reads its `output` onto a `display`.

mod console;
mod display;
mod input;
mod output;
mod process;
mod prompt;
mod session;
mod support;

pub(crate) use session::Sessions;
pub(crate) use support::supports;
