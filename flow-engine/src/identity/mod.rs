//! A throwaway identity for each flow: an email address and a phone number that receive, and made-up values.

#[cfg(any(feature = "mailpit", feature = "twilio"))]
mod api;
mod lease;
#[cfg(feature = "mailpit")]
mod mailpit;
mod message;
pub(crate) mod random;
#[cfg(feature = "twilio")]
mod twilio;

use async_trait::async_trait;
pub(crate) use lease::Lease;
#[cfg(feature = "mailpit")]
pub use mailpit::Mailpit;
pub use message::Message;
#[cfg(feature = "twilio")]
pub use twilio::Twilio;

use crate::hook::HostError;

/// Hands out email addresses or phone numbers. A flow asks only when a step first needs one.
#[async_trait]
pub trait Inboxes: Send + Sync {
    /// An inbox that no other flow has.
    async fn lease(&self) -> Result<Box<dyn Inbox>, HostError>;
}

/// One address or number, for one attempt at one flow.
#[async_trait]
pub trait Inbox: Send + Sync {
    /// The address or number.
    fn address(&self) -> &str;

    /// What has arrived since it was leased, the newest first.
    async fn messages(&mut self) -> Result<Vec<Message>, HostError>;

    /// Gives it back. This is called however the flow ends, and perhaps on another runtime.
    async fn release(self: Box<Self>) -> Result<(), HostError> {
        Ok(())
    }
}
