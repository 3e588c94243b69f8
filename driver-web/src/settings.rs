//! What a host can choose about the browser.

use std::collections::BTreeMap;
use std::path::PathBuf;

use flow_engine::Viewport;
use serde::Deserialize;

const DEFAULT_VIEWPORT: Viewport = Viewport { width: 1280, height: 720 };

/// How one flow is kept apart from the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Isolation {
    /// A warm tab is wiped and used again. In any doubt, it is replaced by a new context.
    #[default]
    Wipe,
    /// Each flow gets a new browser context.
    Context,
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub browser: Option<PathBuf>,
    pub headed: bool,
    pub args: Vec<String>,
    pub user_agent: Option<String>,
    pub viewport: Viewport,
    pub isolation: Isolation,
    pub real_time: bool,
    /// The programs that `@browser NAME` stands for.
    pub named: BTreeMap<String, PathBuf>,
    #[cfg(feature = "webdriver")]
    pub webdriver: crate::webdriver::End,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            browser: std::env::var_os("FLOW_BROWSER").filter(|name| !name.is_empty()).map(PathBuf::from),
            headed: is_set("FLOW_HEADED", &["1", "true"]),
            args: Vec::new(),
            user_agent: None,
            viewport: DEFAULT_VIEWPORT,
            isolation: if is_set("FLOW_ISOLATION", &["context"]) { Isolation::Context } else { Isolation::Wipe },
            real_time: is_set("FLOW_REAL_TIME", &["1", "true"]),
            named: BTreeMap::new(),
            #[cfg(feature = "webdriver")]
            webdriver: crate::webdriver::End::of_environment(),
        }
    }
}

/// `cargo test` passes no flags on, so the environment stands in for them.
pub(crate) fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn is_set(name: &str, values: &[&str]) -> bool {
    variable(name).is_some_and(|value| values.contains(&value.to_lowercase().as_str()))
}
