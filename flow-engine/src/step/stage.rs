//! The sessions and variables that the steps of one flow share.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use flow_syntax::{Platform, Step};

use super::cast::Cast;
use super::debt::Debt;
use super::host::{Definitions, States};
use super::seat::Seat;
use super::supply::{Services, Supplies};
use super::{Ladder, StepOutcome, Verdict};
use crate::Variables;
use crate::action::Action;
use crate::check::{Answer, Notation};
use crate::driver::{Driver, Session, SessionOptions};
use crate::event::{Detail, Failure};
use crate::fault::{FailureKind, Fault};
use crate::query::StoredCookie;
use crate::secret::{Secrets, names_a_secret};

/// How long things may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    /// For a target to be usable, or a check to hold.
    pub step: Duration,
    /// For a page to load, or an explicit wait to end.
    pub wait: Duration,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { step: Duration::from_secs(5), wait: Duration::from_secs(30) }
    }
}

/// All that steps need from around them.
#[derive(Clone, Default)]
pub(crate) struct StageSetup {
    /// The drivers, at most one for each platform.
    pub drivers: Vec<Arc<dyn Driver>>,
    /// The platform of steps that name none; `None` for the web.
    pub platform: Option<Platform>,
    /// Opened when the browser is first needed, and the base of relative addresses.
    pub base_url: Option<String>,
    /// What each new session is asked for.
    pub session: SessionOptions,
    /// How long things may take.
    pub timeouts: Timeouts,
    /// The folder that attached files are in: that of the flow file.
    pub folder: PathBuf,
    /// The file that holds the step, which its baselines lie beside.
    pub file: PathBuf,
    /// A screen that has no baseline, or differs from it, becomes the baseline.
    pub update_baselines: bool,
    /// How much is captured for reports.
    pub detail: Detail,
    /// There is one if the page that a flow ends on is audited.
    pub auditor: Option<Arc<crate::performance::Lighthouse>>,
    /// What `{hash}` stands for in the paths of snapshots, once there has been one.
    pub hash: Option<String>,
    /// The variables.
    pub variables: Variables,
    /// What `{{env.NAME}}` reads before it turns to the process's environment.
    pub environment: Variables,
    /// Where passwords that steps type are noted.
    pub secrets: Secrets,
    /// Hooks, profiles and inboxes.
    pub services: Arc<Services>,
    /// The mode, the planner and the lock.
    pub ladder: Ladder,
    /// The steps that the host defines.
    pub host_steps: Definitions,
    /// The text that the step after this one expects to see.
    pub awaited: Option<String>,
    /// What the flow's checks may look back on.
    pub hindsight: crate::check::Interest,
    /// The seed of made-up values.
    pub seed: u64,
    /// The addresses that steps have gone to.
    pub visited: Vec<String>,
    /// The profile that last logged in.
    pub profile: Option<String>,
}

impl StageSetup {
    /// Sets a variable to what a step has read. One with a name such as `token` is masked from now on.
    pub(super) fn save(&mut self, name: &str, value: String) {
        if names_a_secret(name) {
            self.secrets.remember(&value);
        }
        self.variables.insert(name.to_owned(), value);
    }
}

/// Runs steps one after another, opening sessions when they are first needed.
pub(crate) struct Stage {
    /// May be changed between steps.
    pub setup: StageSetup,
    pub(super) seats: BTreeMap<SeatName, Seat>,
    /// The platform that steps have turned to, if any has.
    pub(super) platform: Option<Platform>,
    cast: Cast,
    /// The next clause doesn't wait for the last action's effects.
    pub(super) is_hurried: bool,
    /// The reply to the flow's latest request of its own, and whether a step has read its status.
    pub(super) answer: Option<Arc<Answer>>,
    pub(super) status_seen: Arc<AtomicBool>,
    /// The cookies that requests have got for each actor who has no browser yet.
    pub(super) jars: BTreeMap<Option<String>, Vec<StoredCookie>>,
    pub(super) debts: Vec<Debt<Failure>>,
    pub(super) supplies: Supplies,
    pub(super) host_states: States,
}

/// A session's platform and actor.
pub(super) type SeatName = (Platform, Option<String>);

impl Stage {
    /// A stage with no session yet.
    pub fn new(setup: StageSetup) -> Self {
        Self {
            setup,
            seats: BTreeMap::new(),
            platform: None,
            cast: Cast::default(),
            is_hurried: false,
            answer: None,
            status_seen: Arc::default(),
            jars: BTreeMap::new(),
            debts: Vec::new(),
            supplies: Supplies::default(),
            host_states: States::default(),
        }
    }

    /// Runs one step. Dropping the future cancels it, and the stage can still run others.
    pub async fn run(&mut self, step: &Step) -> StepOutcome {
        if let Some(session) = &step.session {
            self.platform = self.cast.turn_to(session, self.platform);
        }
        self.stop_hurrying();
        self.begin_step(step);
        let mut outcome = StepOutcome::default();
        outcome.verdict = match self.carry(step, &mut outcome).await {
            Ok(verdict) => verdict,
            // A broken flow, browser or model is not something that a step can do without.
            Err(fault)
                if step.optional
                    && !matches!(fault.kind, FailureKind::Driver | FailureKind::Flow | FailureKind::Model) =>
            {
                Verdict::Skipped(fault.message)
            }
            Err(fault) => Verdict::Failed(fault),
        };
        outcome.debts.retain(|_| !step.optional);
        outcome
    }

    async fn carry(&mut self, step: &Step, outcome: &mut StepOutcome) -> Result<Verdict, Fault> {
        if let Some(done) = self.undertake(step, outcome).await {
            return done.map(|()| Verdict::Passed);
        }
        if let Some(condition) = &step.condition {
            self.setup.ladder.in_condition = true;
            let held = self.sentence(condition, true, outcome).await;
            self.setup.ladder.in_condition = false;
            match held {
                Err(fault) if fault.kind == FailureKind::Check => {
                    return Ok(Verdict::Skipped(format!("the condition does not hold: {}", condition.text)));
                }
                held => held?,
            }
        }
        self.sentence(&step.body, step.optional, outcome).await.map(|()| Verdict::Passed)
    }

    /// The session that the last step used.
    pub fn session(&mut self) -> Option<&mut (dyn Session + 'static)> {
        let name = self.seat_name();
        self.seats.get_mut(&name).map(|seat| &mut *seat.session)
    }

    /// Closes every session.
    pub async fn close(self) {
        futures::future::join_all(self.seats.into_values().map(|seat| seat.session.close())).await;
    }

    pub(super) fn stop_hurrying(&mut self) {
        self.is_hurried = false;
        self.seats.values_mut().for_each(|seat| seat.hurried = false);
    }

    pub(super) fn seat_name(&self) -> SeatName {
        (self.platform.or(self.setup.platform).unwrap_or(Platform::Web), self.cast.actor.clone())
    }

    /// The current session, opened if need be, and the set-up beside it.
    pub(super) async fn seat(&mut self) -> Result<(&mut Seat, &mut StageSetup), Fault> {
        let name = self.seat_name();
        let platform = name.0;
        let seat = match self.seats.entry(name) {
            Entry::Occupied(seat) => seat.into_mut(),
            Entry::Vacant(vacancy) => {
                let mut session = driver_for(&self.setup.drivers, platform)?.open(&self.setup.session).await?;
                if platform == Platform::Web
                    && let Some(cookies) = self.jars.remove(&vacancy.key().1).filter(|jar| !jar.is_empty())
                {
                    session.perform(Action::AddCookies(cookies)).await?;
                }
                vacancy.insert(Seat::new(platform, session, self.setup.timeouts.wait))
            }
        };
        (seat.hurried, seat.hindsight) = (self.is_hurried, self.setup.hindsight);
        (seat.memory.answer, seat.memory.notation) =
            (self.answer.clone(), Notation::of(self.setup.session.locale.as_deref()));
        Ok((seat, &mut self.setup))
    }
}

pub(crate) fn driver_for(drivers: &[Arc<dyn Driver>], platform: Platform) -> Result<&Arc<dyn Driver>, Fault> {
    drivers.iter().find(|driver| driver.platform() == platform).ok_or_else(|| {
        Fault::new(FailureKind::Driver, format!("there is no driver for the {platform} platform"))
            .help("a host adds one with Engine::builder().driver(…)")
    })
}
