//! Reporters for flow. Each sees only the engine's events, and any number of them can run at once.
//!
//! ```
//! use flow_engine::Engine;
//! use flow_report::{Console, Html, Junit};
//!
//! let engine = Engine::builder()
//!     .reporter(Console::stdout())
//!     .reporter(Html::in_folder("test-reports"))
//!     .reporter(Junit::in_folder("test-reports"))
//!     .build();
//! ```

mod console;
mod export;
mod github;
mod html;
mod json;
mod junit;
mod markdown;
mod merge;
mod output;
mod reports;
mod wording;

pub use crate::console::{Console, wants_colour};
pub use export::Export;
pub use github::Github;
pub use html::Html;
pub use json::Json;
pub use junit::Junit;
pub use markdown::Markdown;
pub use merge::Merged;
pub use output::{Output, shell_word};
pub use reports::{Format, Reports};
