//! Keeps a panic in a host's driver, hook or reporter from reaching other flows.

use std::panic::AssertUnwindSafe;

use futures::FutureExt;

/// Runs a future, and gives the message of its panic if it has one.
pub(crate) async fn contain<T>(future: impl Future<Output = T>) -> Result<T, String> {
    AssertUnwindSafe(future).catch_unwind().await.map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        message.unwrap_or("no message").to_owned()
    })
}
