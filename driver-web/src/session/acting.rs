//! One flow's use of a context: which tab it is in, and how commands reach that tab.

use std::future::Future;
use std::sync::Arc;
use std::time::Duration;

use flow_engine::action::{Action, ActionError, Dialect, Done, HardwareButton, Obstacle};
use flow_engine::driver::SessionOptions;
use flow_engine::query::{Query, Reply};
use flow_engine::screen::{Pulse, Revision};
use flow_engine::{DriverError, Screen, async_trait};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::looking::{Sight, Since};
use super::mouse::Aimed;
use super::protocol::{Emulation, Evaluated, Failure, Input, Lease, Protocol};
use super::state::{State, Tab};
use crate::page::{self, Answer, Mirror, Place};
use crate::support;

pub(crate) struct Session {
    pub(super) lease: Box<dyn Lease>,
    pub(super) context: Arc<dyn Protocol>,
    /// All that has been emulated, in order.
    pub(super) emulated: Vec<Emulation>,
    /// The tabs that the flow has been in, the current one last.
    pub(super) visited: Vec<u64>,
    /// The tabs with a higher id have opened since the last action.
    pub(super) last_old_tab: u64,
    pub(super) mirror: Mirror,
    pub(super) sight: Sight,
    pub(super) aimed: Option<Aimed>,
}

/// A handle to one tab.
#[derive(Clone)]
pub(crate) struct TabHandle {
    pub context: Arc<dyn Protocol>,
    pub id: u64,
    pub session: String,
    pub top: String,
}

impl From<Failure> for ActionError {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure.into())
    }
}

impl Session {
    pub async fn open(lease: Box<dyn Lease>, options: &SessionOptions) -> Result<Self, DriverError> {
        let mut session = Self {
            context: lease.context(),
            lease,
            emulated: Vec::new(),
            visited: Vec::new(),
            last_old_tab: 0,
            mirror: Mirror::default(),
            sight: Sight::default(),
            aimed: None,
        };
        if options.reads_bodies {
            session.context.keep_bodies().await;
        }
        if let Some(source) = options.preload {
            session.emulate(Emulation::InitScript(source.into())).await?;
        }
        Ok(session)
    }

    /// The current tab. If that has closed, it is the one that the flow was in before.
    pub(super) fn tab(&mut self) -> Result<TabHandle, Failure> {
        let context = &self.context;
        context.check_running()?;
        let state = context.state();
        self.visited.retain(|&id| state.tab(id).is_some());
        let tab = self.visited.last().and_then(|&id| state.tab(id)).or(state.tabs.first());
        let tab = tab.ok_or_else(|| Failure::Ended("the page closed the last tab".into()))?;
        if let Some(reason) = tab.broken {
            return Err(Failure::Ended(reason.into()));
        }
        if self.visited.is_empty() {
            self.visited.push(tab.id);
        }
        Ok(TabHandle::new(context, tab))
    }

    /// Runs a command of the page script for a node, before any input is sent.
    pub(super) async fn ask<T: DeserializeOwned>(
        &mut self,
        place: &Place,
        command: &str,
        args: Value,
    ) -> Result<T, ActionError> {
        let answer = self.tab()?.ask(&place.frame, command, Some(&place.token), &args).await;
        self.understand(&place.frame, answer)
    }

    /// Takes a page that could not answer for one whose nodes are gone.
    pub(super) fn understand<T>(&self, frame: &str, answer: Result<Answer<T>, Failure>) -> Result<T, ActionError> {
        match answer {
            Ok(Answer::Ok(value)) => Ok(value),
            Ok(Answer::Obstacle(refusal)) => Err(self.mirror.obstacle(frame, refusal).into()),
            Ok(Answer::Error(words)) => Err(DriverError::Invalid(words).into()),
            Err(Failure::Interrupted | Failure::Refused(_)) => Err(Obstacle::Gone.into()),
            Err(failure) => Err(failure.into()),
        }
    }

    /// Runs a command of the page script that is itself the input. Its handlers may open a dialog or leave the page.
    pub(super) async fn command<T: DeserializeOwned>(
        &mut self,
        place: &Place,
        command: &str,
        args: Value,
    ) -> Result<Option<T>, ActionError> {
        let tab = self.tab()?;
        if tab.is_blocked(&tab.context.state(), true) {
            return Err(Obstacle::Gone.into());
        }
        match tab.ask(&place.frame, command, Some(&place.token), &args).await {
            Err(Failure::Interrupted) => Ok(None),
            answer => self.understand(&place.frame, answer).map(Some),
        }
    }

    /// Notes that the driver may be changing the page, so that it is not taken to be settled before it says so.
    pub(super) fn stir(&mut self, since: Since) -> Result<(), Failure> {
        let tab = self.tab()?;
        let revision = tab.context.change(|state| {
            state.stir(&tab.session);
            state.revision
        });
        self.sight.note(since, revision);
        Ok(())
    }

    pub(super) async fn act(&mut self, action: Action) -> Result<Done, ActionError> {
        match action {
            Action::Aim(spot) => return self.aim(spot).await,
            Action::Scroll(node, direction, distance) => return self.scroll(node, direction, distance).await,
            Action::Swipe(node, direction) => return self.swipe(node, direction).await,
            Action::Native(Dialect::Playwright, command) => {
                return Box::pin(self.playwright(&command)).await.map(Done::Value);
            }
            Action::Click(spot, click) => self.click(spot, click, None).await?,
            Action::LongPress(spot, time) => self.click(spot, Default::default(), Some(time)).await?,
            Action::Drag(from, to) => self.drag(from, to).await?,
            Action::Reveal(node) => self.reveal(node).await?,
            Action::Upload(node, files) => self.upload(node, &files).await?,
            Action::Fill(node, text) => self.fill(node, &text, false).await?,
            Action::Append(node, text) => self.fill(node, &text, true).await?,
            Action::Choose(list, options) => self.choose(list, &options).await?,
            Action::Type(text) => self.tab()?.type_text(&text, false).await?,
            Action::Paste(text) => self.paste(&text).await?,
            Action::Press(chord) => self.tab()?.press(chord).await?,
            Action::Navigate(url) => self.navigate(&url).await?,
            Action::Back | Action::Hardware(HardwareButton::Back) => self.traverse(-1).await?,
            Action::Forward => self.traverse(1).await?,
            Action::Reload => self.reload().await?,
            Action::Answer(accept, text) => self.answer(accept, text).await?,
            Action::SwitchTab(id) => self.switch_tab(id).await?,
            Action::NewTab => self.new_tab().await?,
            Action::CloseTab => self.close_tab().await?,
            Action::SetCookie(name, value) => self.set_cookie(&name, &value).await?,
            Action::AddCookies(cookies) => self.add_cookies(json!(cookies)).await?,
            Action::DeleteCookie(name) => self.delete_cookie(name.as_deref()).await?,
            Action::Device(state) => self.set_device(state).await?,
            Action::Clock(change) => self.change_clock(change).await?,
            Action::Intercept(stubs) => self.intercept(&stubs).await?,
            Action::App(command) => self.app(command).await?,
            // There is none on the screen, and nothing is pushed to a browser: it reads files where they are.
            Action::HideKeyboard | Action::PushFile(_) => {}
            Action::Pinch(..) => return Err(support::pinch().into()),
            Action::Native(Dialect::Appium, _) => return Err(support::appium().into()),
            Action::Hardware(_) => return Err(support::lacks("buttons of a phone").into()),
            _ => return Err(support::lacks("terminal").into()),
        }
        Ok(Done::Ok)
    }
}

#[async_trait]
impl flow_engine::Session for Session {
    async fn observe(&mut self) -> Result<Screen, DriverError> {
        Ok(self.screen().await?)
    }

    async fn changed(&mut self, since: Revision) -> Result<Pulse, DriverError> {
        self.changes(since).await?;
        Ok(self.refresh(false).await?)
    }

    async fn hurry(&mut self, since: Revision, most: Duration) -> Result<Duration, DriverError> {
        Ok(self.skip_idle_time(since, most).await?)
    }

    async fn perform(&mut self, action: Action) -> Result<Done, ActionError> {
        let tab = self.tab()?;
        {
            let mut state = tab.context.state();
            let dialog = state.tab_with_dialog(tab.id).and_then(|tab| tab.dialog.as_ref());
            if let Some(dialog) =
                dialog.filter(|_| !matches!(action, Action::Answer(..) | Action::SwitchTab(_) | Action::CloseTab))
            {
                return Err(Obstacle::Unusable(format!("a dialog waits for an answer: \"{}\"", dialog.message)).into());
            }
            if !matches!(action, Action::Aim(_)) {
                state.begin_action();
                state.leaving = false;
                self.sight.flashes.clear();
            }
            if !matches!(action, Action::Aim(_) | Action::Reveal(_) | Action::Scroll(..) | Action::SwitchTab(_)) {
                self.last_old_tab = state.tabs_opened;
            }
        }
        let since = match action {
            Action::Device(_) | Action::Clock(_) | Action::Native(..) | Action::Drag(..) | Action::Answer(..) => {
                Since::Anything
            }
            _ => Since::Input,
        };
        // Also before, in case this future is dropped halfway.
        self.stir(since)?;
        let done = self.act(action).await;
        let _ = self.stir(since);
        done
    }

    fn live(&mut self) -> Option<&mut dyn flow_engine::live::Live> {
        Some(self)
    }

    async fn query(&mut self, query: Query) -> Result<Reply, DriverError> {
        self.reply_to(query).await
    }
}

impl TabHandle {
    pub fn new(context: &Arc<dyn Protocol>, tab: &Tab) -> Self {
        Self { context: context.clone(), id: tab.id, session: tab.session.clone(), top: tab.target.clone() }
    }

    /// Whether the page can't answer for now. While it is being left, it still takes input but no commands.
    pub fn is_blocked(&self, state: &State, by_leaving: bool) -> bool {
        let stuck =
            state.tab(self.id).is_none_or(|tab| tab.broken.is_some() || (by_leaving && tab.bound_for.is_some()));
        stuck || state.tab_with_dialog(self.id).is_some()
    }

    /// Awaits a reply that the page must give, unless the page gets blocked first.
    pub async fn unless_blocked<T>(
        &self,
        by_leaving: bool,
        reply: impl Future<Output = Result<T, Failure>>,
    ) -> Result<T, Failure> {
        tokio::select! {
            biased;
            reply = reply => reply,
            blocked = self.context.until(|state| self.is_blocked(state, by_leaving).then_some(())) => blocked.and(Err(Failure::Interrupted)),
        }
    }

    /// Makes a call that the page must answer, unless it is blocked.
    pub async fn if_answering<T, F: Future<Output = Result<T, Failure>>>(
        &self,
        call: impl FnOnce() -> F,
    ) -> Result<T, Failure> {
        // A command that was held back would run later, when nobody expects it.
        if self.is_blocked(&self.context.state(), true) {
            return Err(Failure::Interrupted);
        }
        self.unless_blocked(true, call()).await
    }

    /// Waits until the page has handled these inputs.
    pub(super) async fn handled(&self, inputs: &[Input<'_>]) -> Result<(), Failure> {
        delivered(self.unless_blocked(false, self.context.send(self, inputs)).await)
    }

    /// The frames of the tab, any of which may have the focus.
    pub fn frames(&self) -> Vec<String> {
        self.context.state().tab(self.id).map(|tab| tab.frames.keys().cloned().collect()).unwrap_or_default()
    }

    /// Awaits a [`page::guarded`] expression.
    pub async fn evaluate(&self, frame: &str, expression: &str, as_user: bool) -> Evaluated<String> {
        match self.context.evaluate(self, frame, expression, as_user).await? {
            // A tab's first document is there before the script can be.
            Err(_) => {
                self.context.evaluate(self, frame, &format!("({},{expression})", self.context.script()), as_user).await
            }
            value => Ok(value),
        }
    }

    /// Runs a command of the page script.
    pub async fn ask<T: DeserializeOwned>(
        &self,
        frame: &str,
        command: &str,
        token: Option<&str>,
        args: &Value,
    ) -> Result<Answer<T>, Failure> {
        let call = page::call(command, token, args);
        // Only a user may copy.
        let as_user = command == "writeClipboard";
        Ok(match self.evaluate(frame, &call, as_user).await? {
            Ok(json) => Answer::parse(&json),
            Err(thrown) => Answer::Error(format!("the page can't be read: {thrown}")),
        })
    }
}

/// Input that opens a dialog or closes its tab is never acknowledged, and has been delivered all the same.
pub(crate) fn delivered<T>(outcome: Result<T, Failure>) -> Result<(), Failure> {
    match outcome {
        Ok(_) | Err(Failure::Interrupted) => Ok(()),
        Err(failure) => Err(failure),
    }
}
