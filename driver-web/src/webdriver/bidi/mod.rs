//! A flow over WebDriver BiDi, in a user context of its own.

mod commands;
mod context;
mod emulation;
mod events;
mod logs;
mod popups;
mod redirects;
mod socket;
mod stubs;

pub(super) use context::Context;
pub(super) use socket::Socket;
