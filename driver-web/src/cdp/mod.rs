//! Chromium, over the DevTools protocol.
//!
//! A [`Pool`] starts a browser and lends out its contexts. The browser's events keep each context's state up to
//! date on the pool's thread, and a [`Session`] reads that state and sends commands from its caller's.

mod browser;
mod connection;
mod context;
mod device;
mod events;
mod keys;
mod logs;
mod looking;
mod mouse;
mod navigation;
mod pictures;
mod playwright;
mod pool;
mod process;
mod queries;
mod session;
mod state;
mod traces;
mod transport;
mod wipe;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use pool::Pool;
use serde_json::Value;
pub(crate) use session::Session;

/// One flow's panic must not stop the others, so a poisoned lock is taken as it is.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A field of a message that holds text; empty where it is missing.
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A field of a message that holds a list; empty where it is missing.
fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
