//! One test: a flow that has been read and checked, with all that it will run with.

use std::sync::Arc;

use flow_syntax::Platform;

use super::needs::{Needs, foresee_secrets};
use super::script::Script;
use super::source::FlowSource;
use super::turns::Claim;
use crate::engine::Engine;
use crate::event::{Failure, FlowInfo};
use crate::files::folder_of;
use crate::options::MAX_RETRIES;
use crate::step::StageSetup;

/// One test, or the reason why it can't run.
#[derive(Clone)]
pub(crate) struct Case {
    pub info: FlowInfo,
    pub plan: Result<Plan, Box<Failure>>,
}

/// What a test does and needs.
#[derive(Clone)]
pub(crate) struct Plan {
    pub script: Arc<Script>,
    pub setup: StageSetup,
    pub needs: Needs,
    pub claims: Vec<Claim>,
    pub retries: u32,
}

impl Case {
    pub fn load(engine: &Engine, source: &FlowSource) -> Self {
        let script = match Script::load(source) {
            Ok(script) => script,
            Err(failure) => return Self::broken(engine, &source.path, failure),
        };
        let mut info = engine.flow_info(&source.path);
        info.name = script.headers.name.clone().unwrap_or(info.name);
        info.tags.clone_from(&script.headers.tags);
        let mut setup = engine.stage_setup();
        setup.variables.extend(source.variables.clone());
        let retries = engine.shared.options.retries.unwrap_or(source.text.is_none().into()).min(MAX_RETRIES);
        Self { info, plan: Plan::new(engine, script, setup, retries) }
    }

    pub fn broken(engine: &Engine, path: &std::path::Path, failure: Box<Failure>) -> Self {
        Self { info: engine.flow_info(path), plan: Err(failure) }
    }

    pub fn claims(&self) -> &[Claim] {
        self.plan.as_ref().map_or(&[], |plan| &plan.claims)
    }
}

impl Plan {
    fn new(engine: &Engine, script: Arc<Script>, mut setup: StageSetup, retries: u32) -> Result<Self, Box<Failure>> {
        prepare(&mut setup, &script);
        let needs = Needs::of(&script, engine, setup.platform.unwrap_or(Platform::Web)).map_err(|mut failure| {
            failure.mask(&setup.secrets);
            failure
        })?;
        setup.session.uses_clipboard |= needs.clipboard;
        let claims = needs.platforms().into_iter().filter_map(|(platform, sessions)| {
            let limit = engine.driver(platform)?.capacity()?.max(1);
            Some(Claim { name: format!("platform {platform}"), amount: sessions.min(limit), limit })
        });
        Ok(Self { claims: claims.collect(), script, setup, needs, retries })
    }
}

/// Applies what a flow says about itself.
pub(super) fn prepare(setup: &mut StageSetup, script: &Script) {
    setup.platform = script.headers.platform.or(setup.platform);
    setup.session.viewport = script.headers.viewport.or(setup.session.viewport);
    setup.file.clone_from(&script.file.path);
    setup.folder = folder_of(&script.file.path).to_owned();
    foresee_secrets(script, setup);
}

impl Engine {
    pub(super) fn flow_info(&self, path: &std::path::Path) -> FlowInfo {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        // JSON has no way to spell a path that isn't Unicode.
        FlowInfo { id: self.next_flow_id(), path: path.to_string_lossy().as_ref().into(), name, ..FlowInfo::default() }
    }

    /// What every flow starts with.
    pub(crate) fn stage_setup(&self) -> StageSetup {
        let options = &self.shared.options;
        StageSetup {
            drivers: self.shared.drivers.clone(),
            platform: options.platform,
            base_url: options.base_url.clone(),
            timeouts: options.timeouts(),
            variables: self.shared.variables.clone(),
            secrets: self.shared.secrets.fork(),
            update_baselines: options.update_baselines,
            detail: self.shared.reporters.detail,
            ..StageSetup::default()
        }
    }
}
