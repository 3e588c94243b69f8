//! Starts a command in a pseudo-terminal, watches its processes, and ends them.

mod family;
mod launch;
mod occupation;
mod pty;
mod script;

pub(super) use family::Family;
pub(super) use launch::{Launch, Surroundings};
pub(super) use occupation::Occupation;
pub(super) use pty::Pty;
