//! Fills in a login form, of one page or two, and makes sure that it let the user in.

use flow_syntax::{Click, Description, Key, Noun};

use super::form::named;
use super::target::Move;
use super::turn::Turn;
use super::wait::{Calm, Deadline};
use crate::action::Action;
use crate::check::{Checker, Doubt};
use crate::describe::excerpt;
use crate::fault::{FailureKind, Fault};
use crate::resolve::{Want, is_typable, mentions};
use crate::screen::phrase::Phrase;
use crate::screen::{Element, Place, Role, Screen, States};

/// Says whether credentials may be typed into a screen.
pub(super) type Guard<'a> = &'a (dyn Fn(&Screen) -> Result<(), Fault> + Sync);

impl Turn<'_> {
    pub async fn log_in(&mut self, username: &str, password: &str) -> Result<(), Fault> {
        self.send_credentials(username, password, &|_| Ok(())).await?;
        self.confirm_login(self.setup.awaited.clone().as_deref()).await
    }

    /// Fills in the form and sends it. A page that only links to the form is left by that link.
    pub async fn send_credentials(&mut self, username: &str, password: &str, guard: Guard<'_>) -> Result<(), Fault> {
        self.setup.secrets.remember(password);
        let reach = |checker: Checker| match (
            username_field(checker.resolver.screen),
            checker.resolver.one(&named("log in", None), Want::Press),
        ) {
            (Err(_), Ok(link)) if crate::resolve::is_pressable(link.element) => Move::click(link, Click::default()),
            (field, _) => field.map(Move::nothing),
        };
        self.act(Calm::ButTimers, None, reach).await?;
        let fill = |checker: Checker, find: fn(&Screen) -> Result<Element<'_>, Doubt>, value: &str| {
            let field = find(checker.resolver.screen)?;
            guard(checker.resolver.screen)?;
            Move::with(field, Action::Fill(field.id, value.to_owned()))
        };
        let name = self.act(Calm::ButTimers, None, |checker| fill(checker, username_field, username)).await?;
        self.seat.recent.field = Some(name.node);
        if password_field(&self.seat.screen).is_err() {
            self.send_login_form().await?;
        }
        let secret = self.act(Calm::ButTimers, None, |checker| fill(checker, password_field, password)).await?;
        self.seat.recent.field = Some(secret.node);
        self.send_login_form().await
    }

    /// Enter sends a real form; without one, only its button is sure to.
    pub async fn send_login_form(&mut self) -> Result<(), Fault> {
        let field = self.seat.recent.field;
        let send = |checker: Checker| {
            let resolver = checker.resolver;
            let field = field
                .and_then(|id| resolver.screen.tree.get(id))
                .ok_or_else(|| Fault::new(FailureKind::Target, "the login form is gone"))?;
            let has_submit = |form: Element| {
                form.role == Role::Form
                    && form
                        .subtree()
                        .any(|button| button.names.tag.ends_with(" submit") && !button.is(States::DISABLED))
            };
            let button = |label| {
                resolver
                    .find(&named(label, None), Want::Press)
                    .ok()?
                    .places
                    .into_iter()
                    .find(|button| button.element > field && button.element.role != Role::Link)
            };
            match ["log in", "continue", "next", "verify", "submit"]
                .into_iter()
                .filter(|_| !field.lineage().any(has_submit))
                .find_map(button)
            {
                Some(button) => Move::click(button, Click::default()),
                None => Move::with(field, Action::Press(Key::Enter.into())),
            }
        };
        self.act(Calm::Whole, None, send).await.map(drop)
    }

    /// A login has worked once the screen no longer asks for the password. One that brings up the `refusal` was meant to fail.
    pub async fn confirm_login(&mut self, refusal: Option<&str>) -> Result<(), Fault> {
        let refusal = refusal.map(Phrase::new).filter(Phrase::is_telling);
        let is_refused = |checker: Checker| Ok(refusal.as_ref().is_some_and(|words| checker.is_new_on_screen(words)));
        let asked_at = self.seat.screen.url.split('?').next().unwrap_or_default().to_owned();
        let mut deadline = Deadline::after(self.setup.timeouts.step);
        loop {
            let screen = self.seat.calm_screen(Calm::ButTimers, &mut deadline).await?;
            let is_sole_password = screen.tree.iter().filter(|field| field.is(States::PASSWORD)).count() == 1;
            let asks_again = is_sole_password && (screen.url.starts_with(&asked_at) || username_field(&screen).is_ok());
            if !asks_again || self.seat.decide(is_refused).await?? {
                return Ok(());
            }
            if self.gives_up(&deadline) {
                let said = self.seat.decide(|checker| Ok(complaint(checker))).await?.ok().flatten();
                let fault =
                    Fault::new(FailureKind::Check, "the login did not work: the form still asks for a password");
                return Err(said.into_iter().fold(fault, Fault::note));
            }
            self.seat.await_change(&mut deadline, None).await?;
        }
    }
}

fn complaint(checker: Checker) -> Option<String> {
    let first = |noun| {
        checker
            .resolver
            .find(&Description { noun: Some(noun), ..Default::default() }.into(), Want::Value)
            .ok()?
            .places
            .first()
            .copied()
    };
    let error: Place = first(Noun::Error).or_else(|| first(Noun::Alert))?;
    Some(format!("it says {}", excerpt(error.text())))
}

pub(super) fn is_open_field(field: &Element) -> bool {
    is_typable(*field) && !field.is(States::BEHIND | States::UNDRAWN)
}

fn password_field(screen: &Screen) -> Result<Element<'_>, Doubt> {
    let mut fields = screen.tree.iter().filter(|field| is_open_field(field) && field.is(States::PASSWORD));
    match (fields.next(), fields.next()) {
        (Some(only), None) => Ok(only),
        (None, _) => Err(Fault::new(FailureKind::Target, "could not find a password field").open().into()),
        _ => {
            Err(Fault::new(FailureKind::Target, "there are several password fields, so this is not just a login form")
                .help("fill in the fields by name")
                .into())
        }
    }
}

/// The field before the password's; on the first of two pages, the only field, if it asks who the user is.
fn username_field(screen: &Screen) -> Result<Element<'_>, Doubt> {
    let fields = screen
        .tree
        .iter()
        .filter(|field| is_open_field(field) && !field.is(States::PASSWORD) && field.role != Role::SearchField);
    let asks_who = |field: &Element| {
        let names = &field.names;
        [&names.label, &names.placeholder, &names.hints, &names.tag]
            .into_iter()
            .any(|name| mentions(name, &["user", "username", "email", "login", "account", "identifier", "phone"]))
    };
    let found = match password_field(screen) {
        Ok(password) => fields
            .clone()
            .rfind(|field| *field < password && asks_who(field))
            .or_else(|| fields.clone().rfind(|field| *field < password)),
        Err(_) => {
            let is_about_login =
                mentions(&format!("{} {}", screen.url, screen.title), &["login", "signin", "log", "sign", "auth"])
                    || screen.url.is_empty();
            fields.clone().next().filter(|field| fields.clone().count() == 1 && asks_who(field) && is_about_login)
        }
    };
    found.ok_or_else(|| {
        Fault::new(FailureKind::Target, "could not find a login form")
            .note(format!("the page is {}", screen.url))
            .open()
            .into()
    })
}
