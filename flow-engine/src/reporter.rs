//! The trait through which all output leaves the engine.

use std::io;

use async_trait::async_trait;
use tokio::sync::Mutex;

use crate::event::{Detail, Event};
use crate::panic::contain;

/// Receives every event of an engine, one at a time and in order.
#[async_trait]
pub trait Reporter: Send {
    /// Takes one event. Flows wait for this, so slow work belongs at the end of the suite.
    ///
    /// An error or a panic fails the flow that the event is about, or else the suite. Other reporters still get
    /// the event, and this one still gets the next.
    async fn report(&mut self, event: &Event) -> io::Result<()>;

    /// How much it shows of the app. Screenshots take time, so none are taken unless a reporter asks.
    fn detail(&self) -> Detail {
        Detail::Verdicts
    }
}

/// An engine's reporters.
pub(crate) struct Reporters {
    all: Mutex<Vec<Box<dyn Reporter>>>,
    /// The most that any asks for.
    pub detail: Detail,
}

impl Reporters {
    pub fn new(reporters: Vec<Box<dyn Reporter>>) -> Self {
        let detail = reporters.iter().map(|reporter| reporter.detail()).max().unwrap_or_default();
        Self { all: Mutex::new(reporters), detail }
    }

    /// Gives the event to each, and tells of the first that failed.
    pub async fn send(&self, event: Event) -> Result<(), String> {
        let mut outcome = Ok(());
        for reporter in self.all.lock().await.iter_mut() {
            outcome = outcome.and(match contain(async { reporter.report(&event).await }).await {
                Ok(reported) => reported.map_err(|error| format!("a reporter failed: {error}")),
                Err(panic) => Err(format!("a reporter panicked: {panic}")),
            });
        }
        outcome
    }
}
