//! Google's Gemini API.

use flow_engine::planner::PlannerError;
use flow_engine::{Usage, async_trait};
use serde_json::json;

use super::{Provider, Request, count, cut_short, encoded, refused, text_of};
use crate::http::{Endpoint, Patience};

/// A model behind Google's Gemini API, which caches a repeated start of a prompt by itself.
pub struct Google(Endpoint);

impl Google {
    /// Google's own service.
    pub const URL: &str = "https://generativelanguage.googleapis.com/v1beta";

    /// The base URL ends in the version of the API.
    pub fn new(endpoint: Endpoint) -> Self {
        Self(endpoint)
    }
}

#[async_trait]
impl Provider for Google {
    async fn complete(&self, request: &Request<'_>, usage: &mut Usage) -> Result<String, PlannerError> {
        let images = request
            .images
            .iter()
            .map(|image| json!({ "inlineData": { "mimeType": image.media_type, "data": encoded(image) } }));
        let parts: Vec<_> = images.chain([json!({ "text": request.message })]).collect();
        let body = json!({
            "systemInstruction": { "parts": [{ "text": request.instructions }] },
            "contents": [{ "role": "user", "parts": parts }],
            "generationConfig": {
                "maxOutputTokens": request.max_tokens,
                "responseMimeType": "application/json",
                "responseJsonSchema": request.schema,
            },
        });
        let path = format!("/models/{}:generateContent", self.0.model.trim_start_matches("models/"));
        let reply = self.0.post(&path, &[("x-goog-api-key", self.0.key.clone())], &body, &Patience::MODEL).await?;
        let tokens = |name: &str| count(&reply["usageMetadata"][name]);
        usage.input_tokens += tokens("promptTokenCount");
        usage.cached_tokens += tokens("cachedContentTokenCount");
        usage.output_tokens += tokens("candidatesTokenCount") + tokens("thoughtsTokenCount");
        let candidate = &reply["candidates"][0];
        match reply["promptFeedback"]["blockReason"].as_str().or(candidate["finishReason"].as_str()) {
            None | Some("STOP") => Ok(text_of(&candidate["content"]["parts"])),
            Some("MAX_TOKENS") => Err(cut_short()),
            Some(other) => Err(refused(other)),
        }
    }
}
