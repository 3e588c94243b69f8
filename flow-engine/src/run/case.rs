//! One test: a flow that has been read and checked, with all that it will run with.

use std::path::Path;
use std::sync::{Arc, Mutex};

use flow_syntax::{Platform, Reset};

use super::examples::Row;
use super::needs::Needs;
use super::script::Script;
use super::secrets::foresee_secrets;
use super::source::FlowSource;
use super::turns::Claim;
use super::variant::Variant;
use crate::engine::Engine;
use crate::event::{Failure, FlowInfo};
use crate::fault::unknown;
use crate::files::{folder_of, real_path};
use crate::history::Key;
use crate::identity::random::mix;
use crate::options::MAX_RETRIES;
use crate::secret::names_a_secret;
use crate::settings::config::Suite;
use crate::step::{BrowserState, StageSetup, driver_for};

/// One test, or the reason why it can't run.
#[derive(Clone)]
pub(crate) struct Case {
    pub info: FlowInfo,
    pub key: Key,
    /// Its labels, less that of its row. Flows of an ordered suite follow one another within each.
    pub axis_labels: Vec<String>,
    pub skip: Option<String>,
    pub plan: Result<Plan, Box<Failure>>,
}

/// What a test does and needs.
#[derive(Clone)]
pub(crate) struct Plan {
    /// The hooks of the settings and of the suite, then the flow itself.
    pub scripts: Vec<Arc<Script>>,
    pub flow: Arc<Script>,
    pub setup: StageSetup,
    pub needs: Needs,
    pub claims: Vec<Claim>,
    pub retries: u32,
    /// It would be retried, but keeps failing.
    pub hopeless: bool,
    /// What the browser held after the flow before, in an ordered suite that only relaunches it.
    pub relay: Option<Arc<Mutex<Option<BrowserState>>>>,
}

impl Engine {
    pub(crate) fn load(&self, source: &FlowSource) -> Result<Arc<Script>, Box<Failure>> {
        if let Some(failure) = &self.shared.misconfigured {
            return Err(failure.clone());
        }
        Script::load(source, &self.shared.setup.services).map_err(|mut failure| {
            failure.mask(&self.shared.setup.secrets);
            // A header that can't be read may hold a password, as an argument or in a table.
            failure.excerpt.take_if(|excerpt| names_a_secret(&excerpt.text));
            failure
        })
    }

    /// The tests of one flow: one for each variant and each row of its examples.
    pub(crate) fn expand(&self, script: &Arc<Script>, source: &FlowSource, suite: &Suite) -> Vec<Case> {
        let headers = &script.headers;
        let rows: Vec<_> = headers.examples.iter().enumerate().map(Some).collect();
        let mut cases = Vec::new();
        for variant in headers.axes.within(suite).variants(self.options().platform) {
            for row in if rows.is_empty() { &[None][..] } else { &rows } {
                let mut info = self.flow_info(&source.path);
                info.name = headers.name.clone().unwrap_or(info.name);
                info.description.clone_from(&headers.description);
                info.tags.clone_from(&headers.tags);
                let mut setup = self.stage_setup();
                setup.variables.extend(source.variables.clone());
                source.set_ladder(&mut setup);
                setup.variables.extend(row.iter().flat_map(|(_, row)| row.iter().cloned()));
                let secrets = setup.secrets.clone();
                let plan = self.plan(script, source, suite, &variant, setup).map_err(|mut failure| {
                    failure.mask(&secrets);
                    failure
                });
                info.variant = variant
                    .labels
                    .iter()
                    .cloned()
                    .chain(row.map(|(index, row)| row_label(index, row, &secrets)))
                    .collect();
                let key = self.history_key(&info);
                cases.push(Case { info, key, axis_labels: variant.labels.clone(), skip: headers.skip.clone(), plan });
            }
        }
        cases
    }

    fn plan(
        &self,
        flow: &Arc<Script>,
        source: &FlowSource,
        suite: &Suite,
        variant: &Variant,
        mut setup: StageSetup,
    ) -> Result<Plan, Box<Failure>> {
        let (settings, headers) = (self.settings(), &flow.headers);
        let mut scripts = Vec::new();
        for (before, after) in [(&settings.config.setup, &settings.config.teardown), (&suite.setup, &suite.teardown)] {
            if !before.is_empty() || !after.is_empty() {
                scripts.push(Script::around(before, after, settings, &setup.services)?);
            }
        }
        scripts.push(flow.clone());
        setup.session.reset = suite.reset.map(|reset| reset.0);
        self.prepare(&mut setup, flow, variant)?;
        let needs = Needs::of(&scripts, &setup)?;
        setup.session.uses_clipboard = needs.clipboard;
        setup.session.reads_bodies = needs.bodies;
        setup.session.preload = setup.session.preload.or(needs.measures.then(|| crate::performance::PROBE.as_str()));
        let devices = needs.platforms().into_iter().filter_map(|(platform, sessions)| {
            let limit = driver_for(&setup.drivers, platform).ok()?.capacity()?.max(1);
            let name = variant.browser.clone().filter(|_| platform == Platform::Web).unwrap_or(platform.to_string());
            Some(Claim::of_driver(&name, sessions, limit))
        });
        let exclusive = scripts.iter().flat_map(|script| script.family()).flat_map(|script| &script.headers.exclusive);
        let mut claims: Vec<_> = devices.chain(exclusive.map(|name| Claim::exclusive(name))).collect();
        claims.sort();
        claims.dedup();
        let retries = headers.retries.or(self.options().retries).unwrap_or(source.text.is_none().into());
        let retries = if headers.expect_fail.is_some() { 0 } else { retries.min(MAX_RETRIES) };
        Ok(Plan { scripts, flow: flow.clone(), setup, needs, claims, retries, hopeless: false, relay: None })
    }

    /// Applies what a flow says about itself.
    pub(super) fn prepare(&self, setup: &mut StageSetup, flow: &Script, variant: &Variant) -> Result<(), Box<Failure>> {
        setup.platform = variant.platform.or(setup.platform);
        let session = &mut setup.session;
        session.viewport = variant.viewport.or(session.viewport);
        session.locale = variant.locale.clone().or(session.locale.take());
        session.time_zone = variant.time_zone.clone().or(session.time_zone.take());
        session.reset = flow.headers.reset.or(session.reset);
        enter(setup, flow);
        foresee_secrets(flow, setup);
        if let Some(name) = &variant.browser {
            let browsers = &self.shared.browsers;
            let driver = browsers
                .get(name)
                .ok_or_else(|| Failure::of_file(&flow.file.path, unknown("browser", name, browsers.keys())))?;
            setup.drivers.retain(|usual| usual.platform() != driver.platform());
            setup.drivers.push(driver.clone());
        }
        Ok(())
    }

    pub(crate) fn broken_case(&self, path: &Path, failure: Box<Failure>) -> Case {
        let info = self.flow_info(path);
        Case { key: self.history_key(&info), info, axis_labels: Vec::new(), skip: None, plan: Err(failure) }
    }

    pub(super) fn flow_info(&self, path: &Path) -> FlowInfo {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        // JSON has no way to spell a path that isn't Unicode.
        FlowInfo { id: self.next_flow_id(), path: path.to_string_lossy().as_ref().into(), name, ..FlowInfo::default() }
    }

    fn history_key(&self, info: &FlowInfo) -> Key {
        let path = real_path(&info.path);
        let path =
            path.strip_prefix(real_path(self.settings().root())).unwrap_or(&path).to_string_lossy().as_ref().into();
        let options = self.options();
        let platform =
            options.platform.map(|platform| platform.to_string()).filter(|name| !info.variant.contains(name));
        let labels: Vec<_> = options.environment.iter().chain(&platform).chain(&info.variant).cloned().collect();
        Key { path, variant: labels.join(", ") }
    }

    /// What every flow starts with.
    pub(crate) fn stage_setup(&self) -> StageSetup {
        StageSetup { secrets: self.shared.setup.secrets.fork(), ..self.shared.setup.clone() }
    }
}

impl Case {
    pub fn claims(&self) -> &[Claim] {
        self.plan.as_ref().ok().filter(|_| self.skip.is_none()).map_or(&[], |plan| &plan.claims)
    }

    /// Each test and each attempt makes up values of its own, whichever others run.
    pub(super) fn seed(&self, engine_seed: u64, attempt: usize) -> u64 {
        mix((engine_seed, &self.key.path, &self.info.variant, attempt))
    }
}

impl Plan {
    /// Whether it starts with the cookies and storage of the flow before it, where there is one.
    pub fn relaunches_browser(&self) -> bool {
        self.setup.session.reset == Some(Reset::Relaunch)
            && self.needs.platforms().iter().any(|need| need.0 == Platform::Web)
    }
}

/// Makes a file the one that attachments and baselines lie beside.
pub(super) fn enter(setup: &mut StageSetup, script: &Script) {
    setup.file.clone_from(&script.file.path);
    setup.folder = folder_of(&script.file.path).to_owned();
}

/// `row 2: ann`, by its first cell, unless that is a secret.
fn row_label(index: usize, row: &Row, secrets: &crate::secret::Secrets) -> String {
    let is_secret = |(name, cell): &&(String, String)| names_a_secret(name) || secrets.mask(cell) != *cell;
    let first = row.first().filter(|first| !first.1.is_empty() && !is_secret(first));
    let words = first
        .map(|(_, cell)| cell.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(40).collect::<String>());
    format!("row {}{}", index + 1, words.map(|words| format!(": {words}")).unwrap_or_default())
}
