//! The `llm` and `jev` sections of the settings.

use std::time::Duration;

use flow_engine::Settings;
use flow_engine::event::Failure;
use flow_engine::planner::Limits;
use flow_engine::settings::Scalar;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{Anthropic, DecisionModel, Endpoint, Google, Models, OpenAi, Provider};

const DECISION_TIMEOUT_MS: u64 = 10_000;

type Adapter = fn(Endpoint) -> Box<dyn Provider>;

/// Each provider's name, its address, the variable that usually holds its key, and its protocol.
const PROVIDERS: [(&str, &str, Option<&str>, Adapter); 7] = [
    ("anthropic", Anthropic::URL, Some("ANTHROPIC_API_KEY"), |endpoint| Box::new(Anthropic::new(endpoint))),
    ("google", Google::URL, Some("GOOGLE_API_KEY"), |endpoint| Box::new(Google::new(endpoint))),
    ("openai", OpenAi::URL, Some("OPENAI_API_KEY"), chat_completions),
    ("mistral", "https://api.mistral.ai/v1", Some("MISTRAL_API_KEY"), chat_completions),
    ("groq", "https://api.groq.com/openai/v1", Some("GROQ_API_KEY"), chat_completions),
    ("ollama", "http://localhost:11434/v1", None, chat_completions),
    ("llama.cpp", "http://localhost:8080/v1", None, chat_completions),
];

/// Each service's name and address, and the alias under which it offers the protocol's current model.
const DECISION_SERVICES: [(&str, &str, &str); 3] = [
    ("typesafe", "https://api.typesafe.ai", "jev-latest"),
    ("vercel", "https://ai-gateway.vercel.sh/typesafe", "jev-latest"),
    ("openrouter", "https://openrouter.ai/api", "~typesafe/jev-latest"),
];

fn chat_completions(endpoint: Endpoint) -> Box<dyn Provider> {
    Box::new(OpenAi::new(endpoint))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Llm {
    provider: Scalar,
    model: Scalar,
    api_key: Option<Scalar>,
    base_url: Option<Scalar>,
    timeout_seconds: Option<u32>,
    max_tokens: Option<u32>,
    limits: Limits,
    // slapify's keys for providers that run a program.
    label: IgnoredAny,
    cli_path: IgnoredAny,
    reasoning_effort: IgnoredAny,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Jev {
    enabled: bool,
    provider: Option<String>,
    api_key: Scalar,
    base_url: Scalar,
    path: Option<String>,
    model: Option<String>,
    timeout_ms: Option<u32>,
    #[serde(rename = "use")]
    uses: Uses,
    /// Only answers that are a choice have a confidence, and none is asked for.
    min_confidence: IgnoredAny,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Uses {
    interruption_gate: Option<bool>,
    verify_fast_path: Option<bool>,
    tools: IgnoredAny,
}

impl Models {
    /// The models that the settings name, or `None` if they name none. Of a list, the first is used.
    /// A missing key or an unknown provider is no error until a step needs the model.
    pub fn from_settings(settings: &Settings) -> Result<Option<Self>, Box<Failure>> {
        let llm = settings.section::<Vec<Llm>>("llm")?.into_iter().flatten().next();
        let decision = settings.section::<Jev>("jev")?.and_then(Jev::into_model);
        let mut models = match llm {
            Some(llm) => llm.into_models(),
            None if decision.is_some() => Self::of(Err("the settings have a decision model, but no `llm`".into())),
            None => return Ok(None),
        };
        if let Some(decision) = decision {
            models = models.with_decision_model(decision);
        }
        Ok(Some(models))
    }
}

impl Llm {
    fn into_models(self) -> Models {
        let models = Models::of(self.provider()).with_limits(self.limits);
        self.max_tokens.into_iter().fold(models, Models::with_max_tokens)
    }

    fn provider(&self) -> Result<Box<dyn Provider>, String> {
        let read = |key: &str, value: &Scalar| {
            value
                .get()
                .map(str::to_owned)
                .map_err(|name| format!("llm.{key} needs the environment variable {name}, which is not set"))
        };
        let name = read("provider", &self.provider)?;
        let Some((_, usual_url, key_variable, adapter)) =
            PROVIDERS.into_iter().find(|known| known.0.eq_ignore_ascii_case(&name))
        else {
            return Err(format!(
                "there is no model provider \"{name}\"; the providers are {}",
                PROVIDERS.map(|known| known.0).join(", ")
            ));
        };
        let model =
            Some(read("model", &self.model)?).filter(|model| !model.is_empty()).ok_or("llm.model names no model")?;
        let own_url =
            self.base_url.as_ref().map(|url| read("base_url", url)).transpose()?.filter(|url| !url.is_empty());
        // A key from the environment goes to its own provider alone.
        let key_variable = key_variable.filter(|_| own_url.is_none());
        let key = match &self.api_key {
            Some(key) => read("api_key", key)?,
            None => key_variable.and_then(|name| std::env::var(name).ok()).unwrap_or_default(),
        };
        if let Some(variable) = key_variable.filter(|_| key.trim().is_empty()) {
            return Err(format!("the model has no key: set llm.api_key, or the environment variable {variable}"));
        }
        let is_openai_itself = usual_url == OpenAi::URL && own_url.is_none();
        let model = model.strip_prefix("openai/").filter(|_| is_openai_itself).unwrap_or(&model);
        let endpoint = Endpoint::new(own_url.as_deref().unwrap_or(usual_url), model).key(key);
        Ok(adapter(
            self.timeout_seconds
                .into_iter()
                .fold(endpoint, |endpoint, seconds| endpoint.timeout(Duration::from_secs(seconds.into()))),
        ))
    }
}

impl Jev {
    /// Without a key or an address it is off, and the run goes on.
    fn into_model(self) -> Option<DecisionModel> {
        let service = DECISION_SERVICES.into_iter().find(|known| Some(known.0) == self.provider.as_deref());
        let key = self.api_key.get().ok().filter(|key| self.enabled && !key.is_empty())?;
        let url = self.base_url.get().ok().filter(|url| !url.is_empty()).or(service.map(|service| service.1))?;
        let name = self.model.as_deref().unwrap_or(service.unwrap_or(DECISION_SERVICES[0]).2);
        let timeout = Duration::from_millis(self.timeout_ms.map_or(DECISION_TIMEOUT_MS, u64::from));
        let mut model = DecisionModel::new(Endpoint::new(url, name).key(key).timeout(timeout));
        model.path = self.path.unwrap_or(model.path);
        model.interruption_gate = self.uses.interruption_gate != Some(false);
        model.verify_fast_path = self.uses.verify_fast_path != Some(false);
        Some(model)
    }
}
