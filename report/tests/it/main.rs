//! Reports, visual baselines and audits of real runs, in a browser and a terminal.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod formats;
mod merging;
mod page;
mod performance;
mod project;
mod server;
mod visual;
