//! Drives Android and iOS apps for `flow-engine`, through an Appium server.
//!
//! ```
//! use driver_mobile::{Device, Mobile, Settings};
//!
//! let mut settings = Settings::default();
//! settings.app = Some("com.example.notes".into());
//! settings.devices = vec![Device::new("emulator-5554"), Device::new("emulator-5556")];
//! let driver = Mobile::android(settings);
//! assert_eq!(flow_engine::Driver::capacity(&driver), Some(2));
//! ```
//!
//! This crate depends on appium-client, which is GPL-3.0-or-later, so a program that links it is bound by that licence.

mod appium;
mod area;
mod capabilities;
mod claim;
mod driver;
mod facets;
mod os;
mod phone;
mod pool;
mod settings;
mod source;

pub use driver::Mobile;
use os::Os;
pub use settings::{Device, Settings};
pub use source::read_source;
