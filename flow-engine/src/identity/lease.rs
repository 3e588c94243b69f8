//! Holds an inbox for a flow, and releases it however the flow ends.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::{Inbox, Inboxes, Message};
use crate::engine::CLOSING_TIME;
use crate::fault::{FailureKind, Fault};
use crate::hook::HostError;

/// Neither Mailpit's nor Twilio's HTTP API can be waited on, so they are asked again, ever more slowly.
const FIRST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// A flow's email address or phone number, once a step has asked for it.
#[derive(Default)]
pub(crate) struct Lease {
    /// A task, so that a number which is being bought when its step is cancelled is still released.
    asked: Option<JoinHandle<Result<Held, HostError>>>,
    held: Held,
    /// Each kind of thing that was taken, with the id of a message that is no longer new for it.
    used: HashSet<(&'static str, String)>,
}

/// An inbox that is released when this is dropped.
#[derive(Default)]
pub(super) struct Held(Option<Box<dyn Inbox>>);

impl Held {
    #[cfg(feature = "twilio")]
    pub fn of(inbox: impl Inbox + 'static) -> Self {
        Self(Some(Box::new(inbox)))
    }

    #[cfg(feature = "twilio")]
    pub fn forget(&mut self) {
        self.0 = None;
    }

    pub async fn release(&mut self) -> Result<(), Fault> {
        let Some(inbox) = self.0.take() else { return Ok(()) };
        let address = inbox.address().to_owned();
        let released = timeout(CLOSING_TIME, inbox.release()).await.unwrap_or_else(|elapsed| Err(elapsed.into()));
        released.map_err(|error| Fault::new(FailureKind::Driver, format!("{address} could not be released: {error}")))
    }
}

impl Lease {
    pub async fn address(&mut self, inboxes: &Arc<dyn Inboxes>) -> Result<String, Fault> {
        if self.held.0.is_none() {
            let inboxes = inboxes.clone();
            self.asked.get_or_insert_with(|| tokio::spawn(async move { Ok(Held(Some(inboxes.lease().await?))) }));
            self.receive().await.map_err(|error| unreachable_service(&error))?;
        }
        Ok(self.held.0.as_ref().map(|inbox| inbox.address().to_owned()).unwrap_or_default())
    }

    async fn receive(&mut self) -> Result<(), HostError> {
        if let Some(asked) = &mut self.asked {
            let answer = asked.await;
            self.asked = None;
            self.held = answer??;
        }
        Ok(())
    }

    /// Waits for the newest message in which `find` finds something. With `once`, each message serves only once,
    /// so that a second code is never mistaken for the first.
    pub async fn take(
        &mut self,
        what: &'static str,
        once: bool,
        patience: Duration,
        find: fn(&Message) -> Result<Option<String>, Fault>,
    ) -> Result<String, Fault> {
        let Some(inbox) = &mut self.held.0 else {
            return Err(Fault::new(FailureKind::Flow, "no step has given the app an address or a number to send to")
                .help("first: Type the test email into Email, or Type the test phone number into Phone"));
        };
        let mut messages = Vec::new();
        let look = async {
            let mut pause = FIRST_PAUSE;
            loop {
                messages = inbox.messages().await.map_err(|error| unreachable_service(&error))?;
                for message in messages.iter().filter(|message| !self.used.contains(&(what, message.id.clone()))) {
                    if let Some(found) = find(message)? {
                        self.used.extend(messages.iter().filter(|_| once).map(|seen| (what, seen.id.clone())));
                        return Ok(found);
                    }
                }
                sleep(pause).await;
                pause = LONGEST_PAUSE.min(pause * 3 / 2);
            }
        };
        timeout(patience, look).await.unwrap_or_else(|_| {
            let message = format!("no new message with a {what} reached {} within {patience:?}", inbox.address());
            let seen = messages.iter().take(5).map(|message| format!("it has \"{}\"", message.title()));
            Err(seen.fold(Fault::new(FailureKind::Check, message), Fault::note))
        })
    }

    /// What has arrived so far, the newest first.
    pub async fn messages(&mut self) -> Result<Vec<Message>, Fault> {
        let Some(inbox) = &mut self.held.0 else { return Ok(Vec::new()) };
        inbox.messages().await.map_err(|error| unreachable_service(&error))
    }

    pub async fn release(&mut self) -> Result<(), Fault> {
        // What could not be leased has failed its step already.
        let _ = timeout(CLOSING_TIME, self.receive()).await;
        if let Some(asked) = self.asked.take() {
            // It releases what it holds as it ends.
            asked.abort();
            let _ = asked.await;
        }
        self.held.release().await
    }
}

fn unreachable_service(error: &HostError) -> Fault {
    Fault::new(FailureKind::Driver, error.to_string())
}

/// A run's future was dropped. Its runtime may be ending too, so the release gets one of its own.
impl Drop for Held {
    fn drop(&mut self) {
        let Some(inbox) = self.0.take() else { return };
        let release = move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.map(|runtime| drop(runtime.block_on(async { timeout(CLOSING_TIME, inbox.release()).await })))
        };
        let _ = std::thread::Builder::new().spawn(release).map(std::thread::JoinHandle::join);
    }
}
