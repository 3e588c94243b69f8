//! The `browser` section of a project's settings, which has slapify's keys.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use flow_engine::Viewport;
use flow_engine::event::Failure;
use serde::Deserialize;

use crate::Web;
use crate::settings::{Isolation, Settings, variable};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Section {
    headless: Option<bool>,
    executable_path: Option<PathBuf>,
    viewport: Size,
    user_agent: Option<String>,
    args: Vec<String>,
    isolation: Option<Isolation>,
    named: BTreeMap<String, PathBuf>,
    #[cfg(feature = "webdriver")]
    webdriver: crate::webdriver::Section,
}

#[derive(Default, Deserialize)]
struct Size {
    width: Option<u32>,
    height: Option<u32>,
}

impl Web {
    /// The driver that the `browser` section of a project's settings describes. The `FLOW_*` variables win over that.
    ///
    /// ```
    /// let settings = flow_engine::Settings::from_yaml("browser: {args: [--ignore-certificate-errors]}")?;
    /// let web = driver_web::Web::from_settings(&settings)?;
    /// let engine = flow_engine::Engine::builder().driver(web).settings(settings).build();
    /// # Ok::<(), Box<flow_engine::event::Failure>>(())
    /// ```
    pub fn from_settings(project: &flow_engine::Settings) -> Result<Self, Box<Failure>> {
        let section: Section = project.section("browser")?.unwrap_or_default();
        let usual = Settings::default();
        let is_open = |name| variable(name).is_none();
        let program = section.executable_path.filter(|path| !path.as_os_str().is_empty());
        Ok(Self::with(Settings {
            browser: usual.browser.or(program),
            headed: usual.headed || is_open("FLOW_HEADED") && section.headless == Some(false),
            args: section.args,
            user_agent: section.user_agent,
            viewport: Viewport {
                width: section.viewport.width.unwrap_or(usual.viewport.width),
                height: section.viewport.height.unwrap_or(usual.viewport.height),
            },
            isolation: section.isolation.filter(|_| is_open("FLOW_ISOLATION")).unwrap_or(usual.isolation),
            named: section.named,
            #[cfg(feature = "webdriver")]
            webdriver: usual.webdriver.or(section.webdriver, project),
            ..usual
        }))
    }

    /// A driver like this one for each browser that the settings name for `@browser`, to give to
    /// [`EngineBuilder::browser`](flow_engine::EngineBuilder::browser).
    pub fn named(&self) -> Vec<(String, Self)> {
        let like = |program| Self::with(self.settings.clone()).browser(program);
        self.settings.named.iter().map(|(name, program)| (name.clone(), like(program))).collect()
    }

    fn with(settings: Settings) -> Self {
        Self { settings, pool: OnceLock::new() }
    }
}
