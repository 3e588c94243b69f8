//! Takes a browser's cookies and storage, and puts them into another. The format is Playwright's `storageState`.

use flow_syntax::Platform;
use serde::{Deserialize, Serialize};
use url::Url;

use super::turn::Turn;
use super::wait::{Calm, Deadline};
use super::{Stage, StepOutcome};
use crate::action::{Action, Fragment};
use crate::fault::{FailureKind, Fault};
use crate::query::{Query, Reply, StoredCookie};
use crate::secret::Secrets;
use crate::settings::SHORTEST_TOKEN;

const READ_STORAGE: &str = include_str!("browser_state/read.js");
const WRITE_STORAGE: &str = include_str!("browser_state/write.js");

/// What keeps a user logged in.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct BrowserState {
    pub cookies: Vec<StoredCookie>,
    pub origins: Vec<OriginStorage>,
    /// The page that was open.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub url: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct OriginStorage {
    pub origin: String,
    pub local_storage: Vec<Entry>,
    pub session_storage: Vec<Entry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub name: String,
    pub value: String,
}

impl BrowserState {
    /// Cookies are taken for tokens. Storage also holds what pages show, so there only names tell.
    fn note_secrets(&self, secrets: &Secrets) {
        let entries = self.origins.iter().flat_map(|origin| origin.local_storage.iter().chain(&origin.session_storage));
        let stored = entries.filter(|entry| entry.name.to_lowercase().contains("token")).map(|entry| &entry.value);
        let values = self.cookies.iter().map(|cookie| &cookie.value).chain(stored);
        values.filter(|value| value.len() >= SHORTEST_TOKEN).for_each(|token| secrets.remember(token));
    }
}

impl Stage {
    /// Whether the next step would be the first in a new browser.
    pub(crate) fn would_open_browser(&self) -> bool {
        let name = self.seat_name();
        name.0 == Platform::Web && !self.seats.contains_key(&name)
    }

    /// The state of the current session, if that is an open browser.
    pub(crate) async fn browser_state(&mut self) -> Result<Option<BrowserState>, Fault> {
        let name = self.seat_name();
        if name.0 != Platform::Web || !self.seats.contains_key(&name) {
            return Ok(None);
        }
        self.bare_turn(&mut StepOutcome::default()).await?.browser_state().await.map(Some)
    }

    /// Puts a state into the browser, and opens its page, or else the base URL.
    pub(crate) async fn restore(&mut self, state: &BrowserState) -> Result<(), Fault> {
        self.platform = Some(Platform::Web);
        let mut outcome = StepOutcome::default();
        let mut turn = self.bare_turn(&mut outcome).await?;
        turn.put(state).await?;
        if state.url.is_empty() && turn.setup.base_url.is_none() { Ok(()) } else { turn.go_to(&state.url).await }
    }

    /// A turn that does not begin by loading the base URL.
    async fn bare_turn<'a>(&'a mut self, outcome: &'a mut StepOutcome) -> Result<Turn<'a>, Fault> {
        let (seat, setup) = self.seat().await?;
        Ok(Turn { setup, seat, outcome, words: String::new(), hasty: false })
    }
}

impl Turn<'_> {
    /// The page that is open, once it has stopped moving on.
    pub async fn page(&mut self) -> Result<Option<Url>, Fault> {
        let screen = self.seat.calm_screen(Calm::Whole, &mut Deadline::for_input()).await?;
        Ok(Url::parse(&screen.url).ok().filter(|url| matches!(url.scheme(), "http" | "https")))
    }

    pub async fn browser_state(&mut self) -> Result<BrowserState, Fault> {
        let mut state = BrowserState::default();
        if let Some(page) = self.page().await? {
            self.refuse_under_dialog()?;
            if let Reply::Json(storage) =
                self.seat.query(Query::Script(vec![Fragment::Code(READ_STORAGE.into())])).await?
            {
                state.origins.extend(serde_json::from_value::<OriginStorage>(storage));
            }
            state.origins.retain(|origin| !origin.local_storage.is_empty() || !origin.session_storage.is_empty());
            state.url = page.into();
        }
        if let Reply::StoredCookies(cookies) = self.seat.query(Query::AllCookies).await? {
            state.cookies = cookies;
        }
        state.note_secrets(&self.setup.secrets);
        Ok(state)
    }

    /// Sets cookies and storage. Storage can be reached only from its own origin, so this may leave the page.
    pub async fn put(&mut self, state: &BrowserState) -> Result<(), Fault> {
        state.note_secrets(&self.setup.secrets);
        if !state.cookies.is_empty() {
            self.send_now(Action::AddCookies(state.cookies.clone())).await?;
        }
        for storage in
            state.origins.iter().filter(|origin| origin.local_storage.len() + origin.session_storage.len() > 0)
        {
            // An app may send a stranger off to another origin to log in, which a plain file doesn't.
            let mut doors = ["/", "/robots.txt"].into_iter();
            while !self.write_storage(storage).await? {
                let unreachable = || {
                    Fault::new(
                        FailureKind::Driver,
                        format!("no page of {} stays open to take its storage", storage.origin),
                    )
                };
                self.go_to(&format!("{}{}", storage.origin, doors.next().ok_or_else(unreachable)?)).await?;
            }
        }
        Ok(())
    }

    /// Says whether the page was of the storage's origin, and so took it.
    async fn write_storage(&mut self, storage: &OriginStorage) -> Result<bool, Fault> {
        if self.seat.fresh
            || self.page().await?.is_none_or(|page| page.origin().ascii_serialization() != storage.origin)
        {
            return Ok(false);
        }
        let json = serde_json::to_string(storage).unwrap_or_default();
        let call = [
            Fragment::Code(format!("{WRITE_STORAGE}\nwriteStorage(")),
            Fragment::Value(json),
            Fragment::Code(")".into()),
        ];
        Ok(self.seat.query(Query::Script(call.into())).await? == Reply::Json(true.into()))
    }
}
