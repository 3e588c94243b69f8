//! Model providers for flow, and the [`Planner`](flow_engine::Planner) that is built on them.
//!
//! ```
//! use flow_llm::{Endpoint, Models, OpenAi};
//!
//! let local = OpenAi::new(Endpoint::new("http://localhost:11434/v1", "my-model"));
//! let engine = flow_engine::Engine::builder().planner(Models::new(local)).build();
//! ```
//!
//! [`Models::from_settings`] builds the same from the `llm` and `jev` sections of a project's settings.

mod decision;
mod http;
mod models;
mod prompt;
mod provider;
mod settings;

pub use decision::DecisionModel;
pub use http::Endpoint;
pub use models::Models;
pub use provider::{Anthropic, Google, OpenAi, Provider, Request};
