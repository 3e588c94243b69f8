//! Moves among pages and tabs, and answers dialogs.

use flow_engine::DriverError;
use flow_engine::action::{ActionError, AppCommand, Obstacle, Reset};
use flow_engine::screen::Activity;
use serde_json::{Value, json};

use super::connection::{BROWSER, Failure};
use super::events::announcement;
use super::session::{Session, TabHandle, delivered};
use super::state::TO_BEGIN;
use super::{list, text};
use crate::support;

const BLANK: &str = "about:blank";

impl TabHandle {
    /// Sends a command that leaves the page. The page counts as loading from now on.
    async fn leave(&self, url: &str, method: &str, params: Value) -> Result<Value, Failure> {
        self.context.change(|state| {
            state.leaving = true;
            state.hold(&announcement(&self.top), &self.session, Activity::Loading(url.to_owned()), Some(TO_BEGIN));
        });
        self.unless_blocked(false, self.call(method, params)).await
    }

    /// The entries of the history, and which one is shown.
    async fn history(&self) -> Result<(Vec<Value>, usize), Failure> {
        // The browser has no history to tell while it swaps documents.
        self.arrived().await?;
        let history = self.call("Page.getNavigationHistory", json!({})).await?;
        Ok((list(&history["entries"]).to_vec(), history["currentIndex"].as_u64().unwrap_or_default() as usize))
    }

    /// Waits until a navigation that has begun has brought its document.
    pub async fn arrived(&self) -> Result<(), Failure> {
        self.context.until(|state| (!self.is_blocked(state, true) || self.is_blocked(state, false)).then_some(())).await
    }

    pub async fn url(&self) -> Result<String, Failure> {
        let (entries, current) = self.history().await?;
        Ok(entries.get(current).map_or(BLANK, |entry| text(&entry["url"])).to_owned())
    }
}

/// Says in plain words why a page could not be loaded.
fn explain(url: &str, error: &str) -> DriverError {
    let cause = match error.trim_start_matches("net::ERR_") {
        "CONNECTION_REFUSED" => "nothing is listening there",
        "NAME_NOT_RESOLVED" | "NAME_RESOLUTION_FAILED" => "its host is not known",
        "INTERNET_DISCONNECTED" => "the browser is offline",
        "CONNECTION_TIMED_OUT" | "TIMED_OUT" | "ADDRESS_UNREACHABLE" => "its server does not answer",
        "EMPTY_RESPONSE" | "CONNECTION_RESET" | "CONNECTION_CLOSED" => "its server hung up",
        "UNSAFE_PORT" => "browsers refuse that port",
        "TOO_MANY_REDIRECTS" => "it redirects without end",
        "INVALID_AUTH_CREDENTIALS" => "it asks for a user name and password, which can be given in the address",
        code if code.starts_with("CERT_") => "its certificate is not trusted",
        _ => "the browser gave up",
    };
    DriverError::Failed(format!("{url} could not be loaded: {cause} ({error})"))
}

impl Session {
    pub(super) async fn navigate(&mut self, url: &str) -> Result<(), DriverError> {
        let tab = self.tab()?;
        let reply = match tab.leave(url, "Page.navigate", json!({"url": url})).await {
            Err(Failure::Refused(words)) if words.contains("invalid URL") => {
                Err(DriverError::Invalid(format!("\"{url}\" is not an address")))
            }
            Err(Failure::Interrupted) => return Ok(()),
            reply => Ok(reply?),
        };
        match reply?["errorText"].as_str() {
            // A download or a reply without content leaves the page as it is, and a bare error status is a reply too.
            None | Some("" | "net::ERR_ABORTED" | "net::ERR_HTTP_RESPONSE_CODE_FAILURE") => Ok(()),
            Some(error) => Err(explain(url, error)),
        }
    }

    pub(super) async fn traverse(&mut self, step: isize) -> Result<(), DriverError> {
        let tab = self.tab()?;
        let (entries, current) = tab.history().await?;
        let index = current.checked_add_signed(step);
        // The blank page that a tab starts on is not one that the flow has seen.
        let entry =
            index.and_then(|index| entries.get(index)).filter(|entry| index != Some(0) || entry["url"] != BLANK);
        let way = if step < 0 { "back" } else { "forward" };
        let entry = entry.ok_or_else(|| DriverError::Invalid(format!("there is no page to go {way} to")))?;
        Ok(delivered(
            tab.leave(text(&entry["url"]), "Page.navigateToHistoryEntry", json!({"entryId": entry["id"]})).await,
        )?)
    }

    pub(super) async fn reload(&mut self) -> Result<(), Failure> {
        let tab = self.tab()?;
        delivered(tab.leave(&tab.url().await?, "Page.reload", json!({})).await)
    }

    pub(super) async fn app(&mut self, command: AppCommand<String>) -> Result<(), DriverError> {
        match command {
            AppCommand::Deeplink(url) => self.navigate(&url).await,
            AppCommand::Reset(Reset::Relaunch) => Ok(self.reload().await?),
            AppCommand::Reset(Reset::ClearData | Reset::Reinstall) => self.start_afresh().await,
            AppCommand::Launch(_) | AppCommand::Terminate | AppCommand::Background => Err(support::apps()),
        }
    }

    /// Loads the current address in a new context, which keeps only the logs and what is emulated.
    async fn start_afresh(&mut self) -> Result<(), DriverError> {
        let old = self.tab()?;
        let url = old.url().await?;
        self.lease.renew().await?;
        self.visited.clear();
        let overrides = {
            let mut old = old.context.state();
            self.lease.context.change(|new| {
                new.revision += old.revision;
                (new.console, new.requests) = (std::mem::take(&mut old.console), std::mem::take(&mut old.requests));
                new.tabs.iter_mut().for_each(|tab| tab.id += old.tabs_opened);
                new.tabs_opened += old.tabs_opened;
            });
            std::mem::take(&mut old.overrides)
        };
        for (method, params) in overrides {
            self.emulate(method, params).await?;
        }
        self.navigate(&url).await
    }

    pub(super) async fn answer(&mut self, accept: bool, text: Option<String>) -> Result<(), ActionError> {
        let tab = self.tab()?;
        let reply = {
            let mut state = tab.context.state();
            let session = state.tab_with_dialog(tab.id).map(|tab| tab.session.clone()).unwrap_or_default();
            // It is taken out first, since the page may open the next before the reply comes.
            let dialog = state.tab_of(&session).and_then(|tab| tab.dialog.take());
            let dialog = dialog.ok_or_else(|| Obstacle::Unusable("no dialog is open".into()))?;
            let params = json!({"accept": accept, "promptText": text.unwrap_or(dialog.suggestion)});
            tab.context.connection.call(&session, "Page.handleJavaScriptDialog", &params)
        };
        Ok(delivered(reply.await)?)
    }

    pub(super) fn switch_tab(&mut self, id: u64) -> Result<(), ActionError> {
        self.lease.context.state().tab(id).ok_or(Obstacle::Gone)?;
        self.visited.retain(|&earlier| earlier != id);
        self.visited.push(id);
        drop(self.tab()?.call("Page.bringToFront", json!({})));
        Ok(())
    }

    pub(super) async fn new_tab(&mut self) -> Result<(), ActionError> {
        let id = self.lease.context.open_tab().await?;
        self.switch_tab(id)
    }

    pub(super) async fn close_tab(&mut self) -> Result<(), ActionError> {
        let tab = self.tab()?;
        if tab.context.state().tabs.len() == 1 {
            // A session always has a tab.
            tab.context.open_tab().await?;
        }
        tab.context.connection.call(BROWSER, "Target.closeTarget", &json!({"targetId": tab.top})).await?;
        tab.context.until(|state| state.tab(tab.id).is_none().then_some(())).await?;
        let current = self.tab()?.id;
        self.switch_tab(current)
    }
}
