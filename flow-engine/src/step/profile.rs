//! Logs in with a stored profile, and captures a session as one.

use std::path::Path;

use flow_syntax::Platform;
use serde_json::{Map, Value, json};
use url::Url;

use super::StageSetup;
use super::browser_state::{BrowserState, Entry, OriginStorage};
use super::one_time_code::code_of;
use super::turn::Turn;
use super::wait::Calm;
use crate::action::Action;
use crate::clause::showing;
use crate::event::Artifact;
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::files::read_text;
use crate::query::{Query, Reply, StoredCookie};
use crate::screen::Screen;
use crate::settings::{CAPTURE_FILE, Profile, ProfileKind, Scalar, Storage, Visits, save_capture};

/// Stands for a phone's app where profiles are chosen by site.
const APP: &str = "http://localhost/";

impl Turn<'_> {
    pub async fn log_in_with_profile(&mut self, name: Option<&str>) -> Result<(), Fault> {
        let services = self.setup.services.clone();
        let credentials = &services.credentials;
        let page = if self.seat.platform == Platform::Web { self.page().await? } else { None };
        let visits = self.visits();
        let (name, profile) =
            match (name, page.clone().or_else(|| Url::parse(APP).ok().filter(|_| self.seat.is_phone()))) {
                (Some(name), _) => credentials.named(name)?,
                (None, Some(site)) => credentials.choose(services.preferred_profile.as_deref(), &site, &visits)?,
                (None, None) => return Err(no_site()),
            };
        self.outcome.log.push(format!("Use the profile \"{name}\""));
        self.setup.profile = Some(name.to_owned());
        // A link or a redirect may lead elsewhere between one field and the next, so each is checked.
        let is_web = self.seat.platform == Platform::Web;
        let guard = |screen: &Screen| match Url::parse(&screen.url) {
            _ if !is_web => Ok(()),
            Ok(page) if page.has_host() => credentials.named_for(name, &page, &visits).map(drop),
            _ => Err(no_site()),
        };
        match profile.kind {
            ProfileKind::LoginForm => {
                let username = required(name, "username", profile.username.as_ref().or(profile.email.as_ref()))?;
                self.send_credentials(username, required(name, "password", profile.password.as_ref())?, &guard).await?;
                self.finish_login(name, profile, &guard).await?;
            }
            ProfileKind::Inject => {
                if profile.storage_state.is_none() || !profile.cookies.is_empty() || has_storage(profile) {
                    guard(&self.seat.screen)?;
                }
                self.inject(name, profile, page).await?;
            }
            ProfileKind::Unusable => {
                return Err(flow_fault(format!("the profile \"{name}\" is of a type that no step can log in with"))
                    .help("use login-form, or capture the session with @debug_wait"));
            }
        }
        let Some(words) = &profile.shows else { return Ok(()) };
        let shown = self.verify(&showing(words, None)).await;
        shown.map_err(|fault| Fault { message: format!("the login did not work: {}", fault.message), ..fault })
    }

    fn visits(&self) -> Visits {
        let mut visits = Visits::default();
        let home = if self.seat.is_phone() { Some(APP) } else { self.setup.base_url.as_deref() };
        let home = home.and_then(|home| super::navigate::absolute("", Some(home), "").ok());
        home.iter().chain(&self.setup.visited).for_each(|url| visits.add(url));
        visits
    }

    async fn inject(&mut self, name: &str, profile: &Profile, page: Option<Url>) -> Result<(), Fault> {
        let state = state_of(name, profile, page.as_ref(), &self.setup.services.root)?;
        // The first page may have sent a stranger on to log in, so its own address is asked for again.
        let first = match &self.setup.visited[..] {
            [first, again @ ..] if self.seat.memory.before.is_none() && again.iter().all(|url| url == first) => {
                Url::parse(first).ok()
            }
            _ => None,
        };
        let page = page.map(|page| first.unwrap_or(page));
        self.put(&state).await?;
        if let Reply::StoredCookies(taken) = self.seat.query(Query::AllCookies).await?
            && let Some(first) = state.cookies.first()
            && !state
                .cookies
                .iter()
                .any(|cookie| taken.iter().any(|kept| kept.name == cookie.name && kept.value == cookie.value))
        {
            let fault = Fault::new(FailureKind::Check, format!("the browser kept no cookie of the profile \"{name}\""));
            return Err(fault.note(format!("\"{}\" may have expired", first.name)));
        }
        match page {
            Some(page) if self.page().await?.as_ref() != Some(&page) => {
                self.send_now(Action::Navigate(page.into())).await.map(drop)
            }
            Some(_) => self.send(Action::Reload, Calm::Whole).await.map(drop),
            None => Ok(()),
        }
    }

    /// `@debug_wait`: lets a person log in by hand, then saves the session as an inject profile.
    pub async fn capture_session(&mut self, name: &str) -> Result<(), Fault> {
        let services = self.setup.services.clone();
        let pause = services.pause.as_ref().ok_or_else(nobody_to_wait_for)?;
        pause(format!("Log in by hand in the browser; the session will be saved as \"{name}\".")).await;
        let state = self.browser_state().await?;
        let page = Url::parse(&state.url).map_err(|_| no_site())?;
        let mut profile = json!({ "type": "inject", "site": page.host_str(), "cookies": state.cookies });
        for origin in &state.origins {
            for (key, entries) in [("localStorage", &origin.local_storage), ("sessionStorage", &origin.session_storage)]
            {
                let store: Map<_, _> =
                    entries.iter().map(|entry| (entry.name.clone(), Value::from(&*entry.value))).collect();
                if !store.is_empty() {
                    profile[key] = store.into();
                }
            }
        }
        save_capture(Path::new(CAPTURE_FILE), name, profile).map_err(|failure| {
            flow_fault(format!("the session was not saved: {}", failure.message))
                .note(format!("{CAPTURE_FILE} is as it was"))
        })?;
        self.outcome.artifacts.push(Artifact { path: CAPTURE_FILE.into(), intent: format!("the profile \"{name}\"") });
        Ok(())
    }
}

/// `${otp.code}`: of the profile that last logged in, the preferred one, or the only one that has codes.
pub(super) async fn current_code(setup: &StageSetup) -> Result<String, Fault> {
    let credentials = &setup.services.credentials;
    let mut able = credentials.profiles.iter().filter(|(_, profile)| profile.has_one_time_code());
    let only = able.next().filter(|_| able.next().is_none()).map(|(name, _)| name);
    let name = setup.profile.as_ref().or(setup.services.preferred_profile.as_ref()).or(only).ok_or_else(|| {
        flow_fault("no one profile gives one-time codes")
            .help("give one a totp_secret, and choose it with --credentials")
    })?;
    code_of(name, credentials.named(name)?.1).await
}

pub(crate) fn nobody_to_wait_for() -> Fault {
    flow_fault("@debug_wait waits for a person, and there is none").help("run it in a terminal, with --headed")
}

fn no_site() -> Fault {
    flow_fault("no site is open to log in to").help("go to it first, or set the base URL")
}

/// A field that must be there and not be empty.
pub(super) fn required<'a>(profile: &str, field: &str, value: Option<&'a Scalar>) -> Result<&'a str, Fault> {
    let missing = flow_fault(format!("the profile \"{profile}\" has no {field}"));
    match value.map(Scalar::get) {
        Some(Ok(text)) if !text.is_empty() => Ok(text),
        Some(Err(name)) => Err(missing.note(format!("the environment variable {name} is not set"))),
        _ => Err(missing),
    }
}

fn has_storage(profile: &Profile) -> bool {
    !profile.local_storage.is_empty() || !profile.session_storage.is_empty()
}

fn state_of(name: &str, profile: &Profile, page: Option<&Url>, root: &Path) -> Result<BrowserState, Fault> {
    let mut state = BrowserState::default();
    if let Some(file) = &profile.storage_state {
        let unread = |cause: String| flow_fault(format!("can't read {}: {cause}", file.display()));
        let text = read_text(&root.join(file)).map_err(|error| unread(error.to_string()))?;
        state = serde_json::from_str(&text)
            .map_err(|error| unread(format!("line {} is not of a storageState", error.line())))?;
    }
    let text = |field: &str, value: &Scalar| match value.get() {
        Ok(text) => Ok(text.to_owned()),
        Err(_) => required(name, &format!("value for \"{field}\""), Some(value)).map(str::to_owned),
    };
    for cookie in &profile.cookies {
        state.cookies.push(StoredCookie {
            name: cookie.name.clone(),
            value: text(&cookie.name, &cookie.value)?,
            domain: cookie.domain.as_deref().or(page.and_then(Url::host_str)).unwrap_or_default().to_owned(),
            path: cookie.path.as_deref().unwrap_or("/").to_owned(),
            expires: cookie.expires,
            http_only: cookie.http_only,
            secure: cookie.secure || cookie.name.starts_with("__Host-") || cookie.name.starts_with("__Secure-"),
            same_site: cookie.same_site.clone(),
        });
    }
    let entries = |store: &Storage| -> Result<Vec<_>, Fault> {
        store.iter().map(|(name, value)| Ok(Entry { name: name.clone(), value: text(name, value)? })).collect()
    };
    if let Some(page) = page.filter(|_| has_storage(profile)) {
        let (local_storage, session_storage) = (entries(&profile.local_storage)?, entries(&profile.session_storage)?);
        state.origins.push(OriginStorage {
            origin: page.origin().ascii_serialization(),
            local_storage,
            session_storage,
        });
    }
    match state.cookies.is_empty() && state.origins.is_empty() {
        true => Err(flow_fault(format!("the profile \"{name}\" has nothing to inject"))),
        false => Ok(state),
    }
}
