//! Chromium, over the DevTools protocol.
//!
//! A [`Pool`] starts a browser and lends out its contexts. The browser's events keep each context's state up to
//! date on the pool's thread, and a session reads that state and sends commands from its caller's.

mod browser;
mod commands;
mod context;
mod emulation;
mod events;
mod fingerprints;
mod input;
mod logs;
mod pool;
mod process;
mod scripts;
mod stubs;
mod traces;
mod transport;
mod wipe;

pub(crate) use pool::Pool;
pub(crate) use traces::Traces;

use crate::json::{list, text};
use crate::session::lock;
