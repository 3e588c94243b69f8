//! Tests on a real Appium server, whose phones are the fakes of `tests/device`.
//!
//! `scripts/test-emulator` runs those in `any_phone` on a real Android device instead.

mod any_phone;
mod apps;
mod devices;
mod faults;
mod proxy;
mod requests;
mod rig;
mod sources;
mod tally;
