//! Reporters for flow. Each is one file, and sees only the engine's events.
//!
//! ```
//! use flow_engine::Engine;
//! use flow_report::{Console, Json};
//!
//! let engine = Engine::builder().reporter(Console::stdout()).reporter(Json::in_folder("test-reports")).build();
//! ```

mod console;
mod json;

pub use crate::console::{Console, wants_colour};
pub use json::Json;
