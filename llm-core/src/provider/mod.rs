//! The one trait of all model providers, and an adapter for each protocol.

mod anthropic;
mod google;
mod openai;

pub use anthropic::Anthropic;
use base64::Engine;
use flow_engine::planner::{Image, PlannerError};
use flow_engine::{Usage, async_trait};
pub use google::Google;
pub use openai::OpenAi;
use serde_json::Value;

/// Completes one request. It is shared by all workers.
#[async_trait]
pub trait Provider: Send + Sync {
    /// The text of the reply. Its tokens are added to `usage`, also where the reply is of no use.
    async fn complete(&self, request: &Request<'_>, usage: &mut Usage) -> Result<String, PlannerError>;

    /// Whether a schema costs no tokens here and need not stay the same, so that it may list the screen's elements.
    /// Small models pick far better from such a list.
    fn takes_long_schemas(&self) -> bool {
        false
    }
}

/// One request to a model.
#[non_exhaustive]
pub struct Request<'a> {
    /// The same for each request of a kind, so that a provider can cache it.
    pub instructions: &'a str,
    /// The screen and the step.
    pub message: String,
    /// What goes with the message.
    pub images: &'a [Image],
    /// The JSON schema of the reply.
    pub schema: Value,
    /// The most tokens of the reply, reasoning included.
    pub max_tokens: u32,
}

fn encoded(image: &Image) -> String {
    base64::engine::general_purpose::STANDARD.encode(&image.bytes)
}

fn count(tokens: &Value) -> u64 {
    tokens.as_u64().unwrap_or_default().min(u32::MAX.into())
}

/// The text of a reply's blocks, less those that only think.
fn text_of(blocks: &Value) -> String {
    let said = blocks.as_array().into_iter().flatten().filter(|block| block["thought"] != true);
    said.filter_map(|block| block["text"].as_str()).collect()
}

fn cut_short() -> PlannerError {
    PlannerError::Malformed("the reply was cut off at its limit of tokens".into())
}

fn refused(why: &str) -> PlannerError {
    PlannerError::Failed(format!("the model refused to answer: {why}"))
}
