//! One device with its Appium session, and what the engine's actions come to on it.

mod alert;
mod app;
mod gesture;
mod query;
mod reach;
mod scroll;
mod sight;
mod state;
mod typing;

use std::sync::{Arc, Mutex, PoisonError};

use flow_engine::DriverError;
use flow_engine::action::{Action, ActionError, AppCommand, Dialect, Done, Reset};
use serde_json::{Value, json};

use crate::appium::{Appium, Link, Refusal};
use crate::capabilities::Capabilities;
use crate::facets::{self, lacks};
use crate::{Os, Settings};

/// Latitude and longitude.
type Location = (f64, f64);

/// What all the devices of a driver share.
pub(crate) struct Suite {
    os: Os,
    settings: Arc<Settings>,
    location: Mutex<Option<Location>>,
}

impl Suite {
    pub fn new(os: Os, settings: Arc<Settings>) -> Self {
        Self { os, settings, location: Mutex::default() }
    }

    fn location(&self) -> std::sync::MutexGuard<'_, Option<Location>> {
        self.location.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn forget(&self) {
        *self.location() = None;
    }
}

pub(crate) struct Phone {
    os: Os,
    appium: Appium,
    suite: Arc<Suite>,
    app: app::App,
    sight: sight::Sight,
    changes: state::Changes,
}

impl Phone {
    pub async fn connect(link: Arc<Link>, capabilities: &Capabilities, suite: Arc<Suite>) -> Result<Self, DriverError> {
        let os = suite.os;
        let name = capabilities.build().or(capabilities.app_id()).unwrap_or_default();
        let started = Appium::start(link, &capabilities.all).await;
        let doing = format!("Appium could not start {name} on {os}");
        // Whatever its cause, it is no fault of the step that happened to need the session.
        let appium = started.map_err(|refusal| DriverError::Failed(refusal.context(doing).message))?;
        let app = app::App::identify(os, &appium, capabilities).await?;
        Ok(Self { os, appium, suite, app, sight: Default::default(), changes: Default::default() })
    }

    pub fn is_sound(&self) -> bool {
        self.appium.link.is_sound()
    }

    /// Takes away what earlier flows left, and starts the app.
    pub async fn begin_flow(&mut self, reset: Option<Reset>) -> Result<(), DriverError> {
        self.restore_device().await?;
        self.follow_suite_location().await?;
        self.reset_app(reset.or(self.suite.settings.reset)).await
    }

    pub async fn perform(&mut self, action: Action) -> Result<Done, ActionError> {
        match action {
            Action::Aim(spot) => return self.aim(spot).await,
            Action::Scroll(node, direction, distance) => return self.scroll(node, direction, distance).await,
            Action::Native(Dialect::Appium, script) => return Ok(Done::Value(self.run_script(script).await?)),
            Action::Click(spot, click) => self.tap(spot, click).await?,
            Action::LongPress(spot, duration) => self.long_press(spot, duration).await?,
            Action::Drag(from, to) => self.drag(from, to).await?,
            Action::Swipe(node, direction) => self.swipe(node, direction).await?,
            Action::Pinch(node, zoom) => self.pinch(node, zoom).await?,
            Action::Reveal(node) => self.reveal(node).await?,
            Action::Fill(node, text) => self.fill(node, &text).await?,
            Action::Append(node, text) => self.append(node, &text).await?,
            Action::Type(text) | Action::Paste(text) => self.type_at_focus(&text).await?,
            Action::Press(chord) => self.press(chord).await?,
            Action::HideKeyboard => self.hide_keyboard().await?,
            Action::Back => self.go_back().await?,
            Action::Hardware(button) => self.press_button(button).await?,
            Action::Answer(accept, text) => self.answer(accept, text).await?,
            Action::Device(state) => self.set_state(state).await?,
            Action::PushFile(path) => self.push_file(&path).await?,
            Action::App(command) => self.command_app(command).await?,
            Action::Navigate(url) => self.command_app(AppCommand::Deeplink(url)).await?,
            Action::Upload(..) => lacks(facets::NO_UPLOAD)?,
            Action::Spawn(_) | Action::Resize(..) => lacks("only a terminal can do that, not a phone")?,
            _ => lacks("only a browser can do that, not a phone")?,
        }
        Ok(Done::Ok)
    }

    /// Runs `mobile: name`, as an action.
    async fn command(&mut self, name: &str, arguments: Value) -> Result<Value, Refusal> {
        self.sight.note_action();
        self.appium.mobile(name, arguments).await
    }

    /// Posts to a route, as an action.
    async fn send(&mut self, route: &str, body: Value) -> Result<Value, Refusal> {
        self.sight.note_action();
        self.appium.post(route, body).await
    }

    async fn run_script(&mut self, script: Value) -> Result<Value, DriverError> {
        let is_known = |key: &String| key == "command" || key == "args";
        let well_formed = script.as_object().is_some_and(|fields| fields.keys().all(is_known));
        let Some(command) = script["command"].as_str().filter(|_| well_formed) else {
            let example = r#"{"command": "mobile: …", "args": {…}}"#;
            return Err(DriverError::Invalid(format!("run_appium_script takes {example}")));
        };
        let arguments = match &script["args"] {
            Value::Null => json!([]),
            list @ Value::Array(_) => list.clone(),
            single => json!([single]),
        };
        self.app.may_leave();
        self.sight.note_action();
        Ok(self.appium.execute(command, arguments).await.map_err(|refusal| refusal.context(command))?)
    }
}

/// For a request that not every device takes, and without which a flow is still right.
fn if_able<T>(answer: Result<T, Refusal>) -> Result<Option<T>, Refusal> {
    match answer {
        Ok(value) => Ok(Some(value)),
        Err(refusal) if refusal.is_fatal() => Err(refusal),
        Err(refusal) => {
            tracing::debug!("passed over: {}", refusal.message);
            Ok(None)
        }
    }
}
