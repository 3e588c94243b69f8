//! The keys of `config.yaml` that the engine reads. `config.schema.json` describes the same ones to editors.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use flow_syntax::{Platform, Reset, Viewport};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::reader::{Parsed, Scalar};
use crate::app::{App, Scope};
use crate::hook::Hook;
use crate::options::{Period, Retries};

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Config {
    pub version: Option<Scalar>,
    pub base_url: Option<Scalar>,
    pub variables: BTreeMap<String, Scalar>,
    pub environment: Option<String>,
    pub environments: BTreeMap<String, Environment>,
    pub platform: Option<Parsed<Platform>>,
    pub viewport: Option<Parsed<Viewport>>,
    pub locale: Option<String>,
    pub timezone: Option<String>,
    pub timeout: Option<Parsed<Period>>,
    pub mode: Option<Parsed<crate::step::Mode>>,
    pub retries: Option<Parsed<Retries>>,
    pub intelligent_retries: Option<bool>,
    pub fail_on_flaky: Option<bool>,
    pub workers: Option<NonZeroUsize>,
    pub credentials: Option<String>,
    pub suites: BTreeMap<String, Suite>,
    pub hooks: BTreeMap<String, HookConfig>,
    pub setup: Vec<Scalar>,
    pub teardown: Vec<Scalar>,
    pub app: Option<AppConfig>,
    pub mailpit: Option<MailpitConfig>,
    // Read by plug-ins, through `Settings::section`.
    pub twilio: IgnoredAny,
    pub browser: IgnoredAny,
    pub android: IgnoredAny,
    pub ios: IgnoredAny,
    pub terminal: IgnoredAny,
    pub llm: IgnoredAny,
    pub jev: IgnoredAny,
    pub report: IgnoredAny,
    pub visual: IgnoredAny,
    pub plugins: IgnoredAny,
}

/// Sections of slapify's file that are not about flows.
pub(super) const SLAPIFY_ONLY: [&str; 6] = ["vision", "text_filters", "review", "files", "fast", "telegram"];

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Environment {
    pub base_url: Option<Scalar>,
    pub variables: BTreeMap<String, Scalar>,
    pub credentials: Option<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Suite {
    pub flows: Vec<PathBuf>,
    pub tags: Vec<String>,
    pub ordered: bool,
    pub reset: Option<Parsed<Reset>>,
    pub platforms: Vec<Parsed<Platform>>,
    pub browsers: Vec<String>,
    pub viewports: Vec<Parsed<Viewport>>,
    pub locales: Vec<String>,
    pub timezones: Vec<String>,
    pub setup: Vec<Scalar>,
    pub teardown: Vec<Scalar>,
}

/// In a command `${NAME}` is the shell's, and in steps it is a variable, so both are taken as written.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct HookConfig {
    pub run: Option<Scalar>,
    pub steps: Vec<Scalar>,
    pub timeout: Option<Parsed<Period>>,
}

#[derive(Clone, Deserialize)]
pub(crate) struct AppConfig {
    pub run: Scalar,
    pub per: Option<Scope>,
    pub ready: Option<String>,
    pub timeout: Option<Parsed<Period>>,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(not(feature = "mailpit"), expect(dead_code, reason = "the file is checked with or without the feature"))]
pub(crate) struct MailpitConfig {
    pub url: Scalar,
    pub domain: Option<String>,
}

impl HookConfig {
    pub fn to_hook(&self) -> Hook {
        let steps = || Hook::steps(self.steps.iter().map(|step| step.written.as_str()).collect::<Vec<_>>().join("\n"));
        let hook = self.run.as_ref().map_or_else(steps, |line| Hook::command(&line.written));
        self.timeout.iter().fold(hook, |hook, timeout| hook.timeout(timeout.0.0))
    }
}

impl AppConfig {
    pub fn to_app(&self) -> App {
        let app = App::command(&self.run.written)
            .per(self.per.unwrap_or_default())
            .ready(self.ready.as_deref().unwrap_or("/"));
        self.timeout.iter().fold(app, |app, timeout| app.timeout(timeout.0.0))
    }
}
