//! Drives real programs in real pseudo-terminals.

#![cfg(unix)]

mod conformance;
