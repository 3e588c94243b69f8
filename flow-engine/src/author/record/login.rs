//! Finds a login that was typed by hand and that a stored profile can make, and puts the profile in its place.

use flow_syntax::{Clause, Command, Key};
use url::Url;

use super::sources::Sources;
use super::synthesis::{Item, Said};
use crate::author::stand_ins::Credential;
use crate::screen::{Role, States};
use crate::settings::{Profile, ProfileKind, Visits};

/// Such a form takes the same values, and is no login.
const OTHER_FORMS: [&str; 5] = ["sign up", "register", "create", "save", "change"];

pub(super) fn by_profile<'t>(mut items: Vec<Item<'t>>, sources: &Sources) -> Vec<Item<'t>> {
    let mut at = 0;
    while at < items.len() {
        let credentials = &sources.services.credentials;
        let is_for_here = |name: &str| {
            let mut visits = Visits::default();
            let home = items.iter().map(|item| &item.entry.before.url).find(|url| url.starts_with("http"));
            sources.base_url.iter().chain(home).for_each(|url| visits.add(url));
            let page = Url::parse(&items[at].entry.before.url);
            page.ok().is_none_or(|page| credentials.named_for(name, &page, &visits).is_ok())
        };
        let login = credentials.profiles.iter().find_map(|(name, profile)| {
            Some((name, length_of_login(&items[at..], profile).filter(|_| is_for_here(name))?))
        });
        if let Some((name, length)) = login {
            items.drain(at + 1..at + length);
            items[at].said = Said::Clause(Clause::Do(Command::LogInWithProfile(Some(name.clone()))));
        }
        at += 1;
    }
    items
}

/// How many of the first items log in as this profile: a name, a password, any code, and what sends each.
fn length_of_login(items: &[Item], profile: &Profile) -> Option<usize> {
    let fills = |at: usize, value: &str| matches!(items.get(at).and_then(Item::command), Some(Command::Fill(_, text)) if text.plain() == value);
    let sends = |at: usize| items.get(at).is_some_and(is_submission);
    let password = profile.password.as_ref()?.get().ok().filter(|_| profile.kind == ProfileKind::LoginForm)?;
    let password_at = if sends(1) { 2 } else { 1 };
    let end = password_at + 2;
    if !(fills(0, profile.username()?) && fills(password_at, password) && sends(password_at + 1)) {
        return None;
    }
    let still_asks = |field: crate::screen::Element| field.is(States::PASSWORD) && !field.is(States::BEHIND);
    if items[end - 1].entry.after.as_ref().is_none_or(|after| after.tree.iter().any(still_asks)) {
        return None;
    }
    let code = items.get(end).filter(|item| Credential::of(item.entry) == Some(Credential::Code));
    let Some(code) = code.filter(|_| profile.has_one_time_code()) else { return Some(end) };
    // Some forms send themselves on the last digit.
    let is_still_there =
        |next: &Item| code.entry.node().is_some_and(|field| next.entry.before.tree.get(field).is_some());
    Some(end + 1 + usize::from(sends(end + 1) && is_still_there(&items[end + 1])))
}

fn is_submission(item: &Item) -> bool {
    match item.command() {
        Some(Command::Press(chord)) => *chord == Key::Enter.into(),
        Some(Command::Click(target, _)) => {
            let words = target.to_string().to_lowercase();
            item.entry.element().is_some_and(|button| button.role == Role::Button)
                && !OTHER_FORMS.iter().any(|other| words.contains(other))
        }
        _ => false,
    }
}
