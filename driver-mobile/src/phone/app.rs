//! The app under test: starting, stopping and resetting it, and noticing that it has died.

use flow_engine::DriverError;
use flow_engine::action::{AppCommand, Reset};
use serde_json::{Value, json};

use super::{Phone, if_able};
use crate::appium::{Appium, Cause, Refusal};
use crate::capabilities::Capabilities;
use crate::source::Page;
use crate::{Os, facets};

/// What `queryAppState` answers.
const STOPPED: u64 = 1;
const IN_FRONT: u64 = 4;
const LOG_LINES: usize = 30;

pub(super) struct App {
    pub id: String,
    build: Option<String>,
    /// What page sources call it: on iOS that may be its name, which is learnt once it is in front.
    owner: Option<String>,
    /// Who had the screen at the last look, if the app was then known to be alive.
    last_owner: Option<String>,
    /// Nothing that the flow did gives it cause to stop.
    should_run: bool,
}

impl App {
    pub async fn identify(os: Os, appium: &Appium, capabilities: &Capabilities) -> Result<Self, DriverError> {
        let granted = appium.link.granted(os.id_capability().trim_start_matches("appium:"));
        let id = match capabilities.app_id().or(granted) {
            Some(id) => id.to_owned(),
            // Appium has just installed the build, and started it.
            None => {
                let front = appium.mobile(os.pick("getCurrentPackage", "activeAppInfo"), json!({})).await?;
                let id = front.as_str().or(front["bundleId"].as_str()).filter(|id| !is_home_screen(id));
                let unknown = format!("the build did not start; give its id as the capability {}", os.id_capability());
                id.ok_or(DriverError::Failed(unknown))?.to_owned()
            }
        };
        if appium.mobile("isAppInstalled", json!({ os.id_argument(): id })).await? != true {
            let log = device_log(os, appium).await;
            return Err(DriverError::Failed(format!("no app with the id {id} is installed on the {os} device{log}")));
        }
        let owner = (os == Os::Android).then(|| id.clone());
        Ok(Self { id, build: capabilities.build().map(String::from), owner, last_owner: None, should_run: false })
    }

    /// What comes next may rightly end the app.
    pub fn may_leave(&mut self) {
        self.should_run = false;
    }
}

impl Phone {
    pub(super) async fn command_app(&mut self, command: AppCommand<String>) -> Result<(), DriverError> {
        match command {
            AppCommand::Launch(Some(other)) if other != self.app.id => {
                self.app.may_leave();
                let opened = self.command("activateApp", json!({ self.os.id_argument(): other })).await;
                opened.map_err(|refusal| refusal.context(format!("the app {other} can't be opened")))?;
            }
            AppCommand::Launch(_) => {
                let is_cold = self.has_launch_options() && self.app_state().await? <= STOPPED;
                self.launch(is_cold).await?;
            }
            AppCommand::Terminate => self.terminate().await?,
            AppCommand::Background => {
                self.app.may_leave();
                self.command("backgroundApp", json!({ "seconds": -1 })).await?;
            }
            AppCommand::Reset(reset) => self.reset_app(Some(reset)).await?,
            AppCommand::Deeplink(url) => {
                let arguments = json!({ "url": url, self.os.pick("package", "bundleId"): self.app.id });
                let opened = self.command("deepLink", arguments).await;
                opened.map_err(|refusal| refusal.context(format!("the app can't open {url}")))?;
                self.expect_app();
            }
        }
        Ok(())
    }

    /// With no way given, its data is cleared, or else, on a real iPhone, it is installed again.
    pub(super) async fn reset_app(&mut self, reset: Option<Reset>) -> Result<(), DriverError> {
        match reset {
            Some(Reset::Relaunch) => self.terminate().await?,
            Some(Reset::Reinstall) => self.reinstall().await?,
            Some(Reset::ClearData) | None => match self.on_app("clearApp").await {
                Ok(_) => self.clear_what_ios_keeps().await?,
                Err(refusal) if refusal.cause != Cause::Unsupported => return Err(refusal.into()),
                Err(_) if reset.is_none() && self.app.build.is_some() => self.reinstall().await?,
                Err(_) => facets::lacks(
                    "this device can't clear an app's data: give a build and set `reset: reinstall`, \
                     or keep the data with `reset: relaunch`",
                )?,
            },
        }
        self.forget_screen();
        self.launch(true).await
    }

    async fn terminate(&mut self) -> Result<(), Refusal> {
        self.app.may_leave();
        self.on_app("terminateApp").await.map(drop)
    }

    async fn reinstall(&mut self) -> Result<(), DriverError> {
        let Some(build) = self.app.build.clone() else { return facets::lacks(facets::NO_BUILD) };
        self.on_app("removeApp").await?;
        let installed = self.command("installApp", json!({ self.os.pick("appPath", "app"): build })).await;
        installed.map_err(|refusal| refusal.context(format!("the build {build} can't be installed")))?;
        Ok(self.clear_what_ios_keeps().await?)
    }

    async fn on_app(&mut self, command: &str) -> Result<Value, Refusal> {
        self.command(command, json!({ self.os.id_argument(): self.app.id })).await
    }

    async fn app_state(&self) -> Result<u64, Refusal> {
        let state = self.appium.mobile("queryAppState", json!({ self.os.id_argument(): self.app.id })).await?;
        Ok(state.as_u64().unwrap_or(IN_FRONT))
    }

    fn has_launch_options(&self) -> bool {
        !self.suite.settings.launch_arguments.is_empty() || !self.suite.settings.launch_environment.is_empty()
    }

    async fn launch(&mut self, is_cold: bool) -> Result<(), DriverError> {
        let launched = match self.os {
            _ if !is_cold || !self.has_launch_options() => self.on_app("activateApp").await,
            Os::Android => self.command("startActivity", self.launch_intent()).await,
            Os::Ios => {
                let settings = &self.suite.settings;
                let arguments: Vec<_> = settings.launch_arguments.iter().flat_map(|each| ios_arguments(each)).collect();
                let options = json!({ "bundleId": self.app.id, "arguments": arguments, "environment": settings.launch_environment });
                self.command("launchApp", options).await
            }
        };
        match launched {
            Err(refusal) if refusal.is_fatal() => return Err(refusal.into()),
            Err(refusal) => return Err(self.app_failure(&format!("did not start: {}", refusal.message)).await),
            Ok(_) => self.expect_app(),
        }
        Ok(())
    }

    fn launch_intent(&self) -> Value {
        // The server hands these to the device's shell as they are.
        let quoted = |word: &str| format!("'{}'", word.replace('\'', r"'\''"));
        let extra = |argument: &String| match argument.split_once('=') {
            Some((name, value)) => json!(["s", quoted(name), quoted(value)]),
            None => json!(["z", quoted(argument), "true"]),
        };
        let extras: Vec<_> = self.suite.settings.launch_arguments.iter().map(extra).collect();
        let mut intent = json!({
            "wait": true,
            "action": "android.intent.action.MAIN",
            "categories": "android.intent.category.LAUNCHER",
            "extras": extras,
        });
        match self.appium.link.granted("appActivity") {
            Some(activity) => intent["component"] = json!(quoted(&format!("{}/{activity}", self.app.id))),
            None => intent["package"] = json!(self.app.id),
        }
        intent
    }

    fn expect_app(&mut self) {
        (self.app.should_run, self.app.last_owner) = (true, None);
    }

    /// Both systems may stop an app whose permissions change.
    pub(super) async fn revive_app(&mut self) -> Result<(), DriverError> {
        if self.app.should_run && self.app_state().await? <= STOPPED {
            self.forget_screen();
            self.launch(true).await?;
        }
        Ok(())
    }

    /// Asks after the app only when the screen has passed to someone else, so that a step pays nothing for it.
    pub(super) async fn note_owner(&mut self, page: &Page) -> Result<(), DriverError> {
        let owner = page.owner.as_str();
        // The process lives on for as long as the system's dialog shows, so only the log says whose crash it is.
        if self.app.should_run && page.reports_a_crash() {
            let log = device_log(self.os, &self.appium).await;
            if log.contains(&self.app.id) {
                return Err(DriverError::Failed(format!("the app {} has crashed{log}", self.app.id)));
            }
        }
        if self.app.owner.as_deref() == Some(owner) || self.app.id == owner {
            self.app.should_run = true;
        } else if self.app.last_owner.as_deref() != Some(owner) {
            let is_in_front = self.check_running().await? == Some(IN_FRONT);
            if is_in_front && self.app.owner.is_none() && !is_home_screen(owner) {
                self.app.owner = Some(owner.to_owned());
            }
        }
        self.app.last_owner = Some(owner.to_owned());
        Ok(())
    }

    /// Fails if the app has stopped by itself. Gives its state, where that was asked for.
    pub(super) async fn check_running(&mut self) -> Result<Option<u64>, DriverError> {
        if !self.app.should_run {
            return Ok(None);
        }
        match if_able(self.app_state().await)? {
            Some(..=STOPPED) => Err(self.app_failure("has crashed or quit").await),
            state => Ok(state),
        }
    }

    async fn app_failure(&self, what: &str) -> DriverError {
        DriverError::Failed(format!("the app {} {what}{}", self.app.id, device_log(self.os, &self.appium).await))
    }
}

pub(super) fn is_home_screen(owner: &str) -> bool {
    let owner = owner.trim().to_lowercase();
    owner.is_empty() || owner.contains("springboard") || owner.contains("launcher")
}

/// `-name value` is how iOS overrides a user default.
fn ios_arguments(argument: &str) -> Vec<String> {
    match argument.split_once('=').filter(|_| !argument.starts_with('-')) {
        Some((name, value)) => vec![format!("-{name}"), value.to_owned()],
        None => vec![argument.to_owned()],
    }
}

/// The last crash in the device's log, or else its end, as lines to put after a message.
async fn device_log(os: Os, appium: &Appium) -> String {
    let mut trouble = "it is empty".to_owned();
    for kind in os.pick(["logcat"].as_slice(), &["crashlog", "syslog"]) {
        let entries = match appium.post("se/log", json!({ "type": kind })).await {
            Ok(entries) => entries,
            Err(refusal) => {
                trouble = refusal.message;
                continue;
            }
        };
        let mut messages = entries.as_array().into_iter().flatten().filter_map(|entry| entry["message"].as_str());
        let lines: Vec<_> = match *kind {
            "crashlog" => messages.next_back().unwrap_or_default().lines().take(LOG_LINES).collect(),
            _ => messages.flat_map(str::lines).collect(),
        };
        let crash = lines.iter().rposition(|line| line.contains("FATAL EXCEPTION") || line.contains("Fatal signal"));
        let start = crash.unwrap_or(lines.len().saturating_sub(LOG_LINES));
        if !lines.is_empty() {
            return format!("\nthe device's log:\n{}", lines[start..lines.len().min(start + LOG_LINES)].join("\n"));
        }
    }
    format!("\nthe device's log can't be shown: {trouble}")
}
