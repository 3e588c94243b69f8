//! One open session, with what the engine remembers of it.

use std::time::Duration;

use flow_syntax::Platform;
use tokio::time::{Instant, timeout};

use super::capture::Still;
use crate::action::{Action, ActionError, Done};
use crate::check::{Checker, Doubt, Interest, Memory};
use crate::driver::{DriverError, Session};
use crate::evidence::Evidence;
use crate::fault::Fault;
use crate::query::{Query, Reply};
use crate::resolve::{Recent, Resolver};
use crate::screen::{Activity, Pulse, Screen};

/// A phone's driver has deadlines of its own, and installing an app takes minutes.
const PHONE_CALL_LIMIT: Duration = Duration::from_secs(600);

pub(super) struct Seat {
    pub platform: Platform,
    pub session: Box<dyn Session>,
    pub memory: Memory,
    pub recent: Recent,
    /// The latest look; stale once an action is done.
    pub screen: Screen,
    pub pulse: Pulse,
    pub changed_at: Instant,
    pub acted_at: Instant,
    /// How long a page may take to load, and a browser or terminal to answer.
    pub load_limit: Duration,
    /// Nothing has been done in it yet, so a browser still owes the base URL.
    pub fresh: bool,
    /// What a step has entered in a native prompt, which goes with its answer.
    pub prompt_text: Option<String>,
    /// The last picture that was taken for reports.
    pub still: Option<Still>,
    pub ending: super::crash::Ending,
    /// The stubs of a browser, once it has any.
    pub stubs: Option<crate::network::Stubs>,
    /// The current clause doesn't wait for the last action's effects.
    pub hurried: bool,
    /// What later steps may look back on.
    pub hindsight: Interest,
}

impl Seat {
    pub fn new(platform: Platform, session: Box<dyn Session>, load_limit: Duration) -> Self {
        let now = Instant::now();
        Self {
            platform,
            session,
            memory: Memory::default(),
            recent: Recent::default(),
            screen: Screen::default(),
            pulse: Pulse::default(),
            changed_at: now,
            acted_at: now,
            load_limit,
            fresh: true,
            prompt_text: None,
            still: None,
            ending: Default::default(),
            stubs: None,
            hurried: false,
            hindsight: Interest::default(),
        }
    }

    pub fn is_phone(&self) -> bool {
        matches!(self.platform, Platform::Android | Platform::Ios)
    }

    pub async fn observe(&mut self) -> Result<Screen, Fault> {
        let screen = within(self.call_limit(), self.session.observe()).await??;
        self.feel(screen.pulse.clone());
        self.memory.note(&screen);
        self.screen = screen.clone();
        Ok(screen)
    }

    /// Skips the app's idle time, and gives how much there was.
    pub async fn hurry(&mut self, most: Duration) -> Result<Duration, Fault> {
        let (limit, since) = (self.call_limit(), self.pulse.revision);
        let skipped = within(limit, self.session.hurry(since, most)).await??;
        if !skipped.is_zero() {
            let pulse = within(limit, self.session.changed(since)).await??;
            self.feel(pulse);
        }
        Ok(skipped)
    }

    pub fn feel(&mut self, pulse: Pulse) {
        if pulse.revision != self.pulse.revision {
            self.changed_at = Instant::now();
        }
        self.pulse = pulse;
    }

    pub async fn perform(&mut self, action: Action) -> Result<Done, ActionError> {
        let is_input = !matches!(action, Action::Aim(_) | Action::Reveal(_));
        let is_single =
            matches!(action, Action::Click(..) | Action::Press(_) | Action::LongPress(..) | Action::Answer(..))
                || self.platform == Platform::Terminal;
        let done = within(self.call_limit(), self.session.perform(action)).await?;
        if !matches!(done, Err(ActionError::NotSent(_))) {
            if is_input {
                self.begin_action(is_single);
            }
            // Until the driver says otherwise, whatever the action set off is under way.
            let knows = self.platform == Platform::Web && self.pulse.activity != Activity::Unknown;
            self.pulse.activity = if knows { Activity::Pending("the last action".into()) } else { Activity::Unknown };
        }
        done
    }

    /// From here on, checks look back no further than this.
    pub fn begin_action(&mut self, single_input: bool) {
        self.memory.begin_action(self.screen.tree.root().map(|_| self.screen.clone()), single_input);
        (self.acted_at, self.changed_at) = (Instant::now(), Instant::now());
    }

    pub async fn query(&mut self, query: Query) -> Result<Reply, Fault> {
        Ok(within(self.call_limit(), self.session.query(query)).await??)
    }

    /// Makes a pure decision about the latest screen, putting to the session each query that it asks for.
    /// The outer error is the driver's; the inner one is the decision's.
    pub async fn decide<T>(
        &mut self,
        decision: impl Fn(Checker) -> Result<T, Doubt>,
    ) -> Result<Result<T, Fault>, Fault> {
        let mut evidence = Evidence::default();
        loop {
            let resolver = Resolver { screen: &self.screen, evidence: &evidence, recent: &self.recent, among: None };
            let query = match decision(Checker { resolver, memory: &self.memory }) {
                Ok(decided) => return Ok(Ok(decided)),
                Err(Doubt::Fails(fault)) => return Ok(Err(fault)),
                Err(Doubt::Needs(query)) => query,
            };
            evidence.add(query.clone(), self.query(query).await?);
        }
    }

    fn call_limit(&self) -> Duration {
        if self.is_phone() { PHONE_CALL_LIMIT } else { self.load_limit }
    }
}

async fn within<T>(limit: Duration, call: impl Future<Output = T>) -> Result<T, DriverError> {
    timeout(limit, call).await.map_err(|_| DriverError::Failed(format!("the app did not respond for {limit:?}")))
}
