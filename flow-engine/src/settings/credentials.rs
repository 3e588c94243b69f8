//! Stored logins, and which of them may be sent to which site.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use url::Url;

use super::document::Document;
use super::reader::Scalar;
use crate::event::Failure;
use crate::fault::{FailureKind, Fault};
use crate::secret::Secrets;

/// Shorter cookies and stored values are settings such as `dark`, and not tokens.
pub(crate) const SHORTEST_TOKEN: usize = 12;

/// How a profile logs in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ProfileKind {
    /// Fills in the login form, and a one-time code if one is asked for.
    #[default]
    LoginForm,
    /// Sets cookies and storage.
    Inject,
    /// A type that slapify declares and no flow can use: `oauth`, `otp` or `headers`.
    #[serde(rename = "unusable", alias = "oauth", alias = "otp", alias = "headers")]
    Unusable,
}

/// One stored login.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Profile {
    #[serde(rename = "type")]
    pub(crate) kind: ProfileKind,
    #[serde(alias = "sites")]
    pub(crate) site: Vec<String>,
    pub(crate) username: Option<Scalar>,
    pub(crate) password: Option<Scalar>,
    pub(crate) totp_secret: Option<Scalar>,
    pub(crate) fixed_otp: Option<Scalar>,
    pub(crate) cookies: Vec<ProfileCookie>,
    #[serde(rename = "localStorage")]
    pub(crate) local_storage: Storage,
    #[serde(rename = "sessionStorage")]
    pub(crate) session_storage: Storage,
    pub(crate) storage_state: Option<PathBuf>,
    pub(crate) shows: Option<String>,
    pub(crate) email: Option<Scalar>,
    phone: IgnoredAny,
    backup_codes: IgnoredAny,
    headers: IgnoredAny,
}

pub(crate) type Storage = BTreeMap<String, Scalar>;

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ProfileCookie {
    pub name: String,
    pub value: Scalar,
    pub domain: Option<String>,
    pub path: Option<String>,
    pub expires: Option<f64>,
    pub http_only: bool,
    pub secure: bool,
    pub same_site: Option<String>,
}

impl Profile {
    /// How it logs in.
    pub fn kind(&self) -> ProfileKind {
        self.kind
    }

    /// The sites that it says it is for.
    pub fn sites(&self) -> &[String] {
        &self.site
    }

    /// Its user name, if it has one and that is set.
    pub fn username(&self) -> Option<&str> {
        self.username.as_ref().or(self.email.as_ref())?.get().ok()
    }

    /// Whether it can give a one-time code.
    pub fn has_one_time_code(&self) -> bool {
        self.totp_secret.is_some() || self.fixed_otp.is_some()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Credentials {
    pub profiles: Vec<(String, Profile)>,
}

/// The hosts that a flow chose to go to, as against those that a page sent it to.
#[derive(Default)]
pub(crate) struct Visits {
    /// That of the base URL, or else the first that the flow named.
    pub home: Option<String>,
    pub named: Vec<String>,
}

impl Credentials {
    pub(super) fn of(document: Document, warnings: &mut Vec<Failure>) -> Result<Self, Box<Failure>> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct File {
            version: IgnoredAny,
            profiles: BTreeMap<String, Profile>,
        }
        let (mut file, forgiven): (File, _) = document.read_node(&document.root).map_err(|mut failure| {
            if failure.message == "expected a map" {
                failure.help =
                    Some("if this is storage that was saved as JSON text, `flow fix-credentials` repairs it".into());
            }
            failure
        })?;
        warnings.extend(forgiven);
        let names = document.root.get("profiles").into_iter().flat_map(|profiles| profiles.entries());
        Ok(Self { profiles: names.filter_map(|(name, _)| file.profiles.remove_entry(name.written()?)).collect() })
    }

    pub fn note_secrets(&self, secrets: &Secrets) {
        for (_, profile) in &self.profiles {
            let always = [&profile.password, &profile.totp_secret, &profile.fixed_otp].into_iter().flatten();
            always.flat_map(Scalar::get).for_each(|secret| secrets.remember(secret));
            let stored = profile.local_storage.values().chain(profile.session_storage.values());
            let values = profile.cookies.iter().map(|cookie| &cookie.value).chain(stored).flat_map(Scalar::get);
            values.filter(|value| value.len() >= SHORTEST_TOKEN).for_each(|token| secrets.remember(token));
        }
    }

    pub fn named(&self, name: &str) -> Result<(&str, &Profile), Fault> {
        let found = self.all().find(|(known, _)| *known == name);
        found.ok_or_else(|| crate::fault::unknown("profile", name, self.all().map(|(name, _)| name)))
    }

    /// The profile that a step names, if it may be sent to this page.
    pub fn named_for(&self, name: &str, page: &Url, visits: &Visits) -> Result<(&str, &Profile), Fault> {
        let (name, profile) = self.named(name)?;
        let host = host_of(page);
        let sites = sites_of(name, profile);
        let message = match sites.as_slice() {
            [] if visits.home.iter().chain(&visits.named).any(|named| *named == host) => return Ok((name, profile)),
            [] => format!("the profile \"{name}\" names no site, and the flow did not ask to go to {host}"),
            sites if sites.iter().any(|site| covers(site, page)) => return Ok((name, profile)),
            sites => format!("the profile \"{name}\" is for {}, and this page is on {host}", sites.join(" and ")),
        };
        Err(Fault::new(FailureKind::Flow, message)
            .help(format!("if it is meant for this site, add {host} to its \"site\"")))
    }

    /// The profile for a step that names none: the preferred one, one for this site, `default`, and then the first.
    /// A profile that names no site goes only to the site under test.
    pub fn choose(&self, preferred: Option<&str>, page: &Url, visits: &Visits) -> Result<(&str, &Profile), Fault> {
        let host = host_of(page);
        let at_home = visits.home.as_ref() == Some(&host);
        let is_for_page = |&(name, profile): &(&str, &Profile)| match sites_of(name, profile).as_slice() {
            [] => host.split('.').next() == Some(&name.to_lowercase()) && (at_home || visits.named.contains(&host)),
            sites => sites.iter().any(|site| covers(site, page)),
        };
        let is_general = |&(name, profile): &(&str, &Profile)| at_home && sites_of(name, profile).is_empty();
        // A name such as `github` may stand for a site, so it is tried unasked only on this machine.
        let is_local =
            host == "localhost" || host.parse::<std::net::IpAddr>().is_ok_and(|address| address.is_loopback());
        let preferred = preferred.map(|name| self.named(name)).transpose()?;
        let chosen = preferred
            .filter(|profile| is_for_page(profile) || is_general(profile))
            .or_else(|| self.all().find(is_for_page))
            .or_else(|| self.all().filter(is_general).find(|(name, _)| *name == "default"))
            .or_else(|| self.all().find(is_general).filter(|_| is_local));
        chosen.ok_or_else(|| {
            Fault::new(FailureKind::Flow, format!("no profile is for {host}")).help(format!(
                "give one \"site: {host}\" in credentials.yaml, or name one: Log in with admin credentials"
            ))
        })
    }

    fn all(&self) -> impl Iterator<Item = (&str, &Profile)> {
        self.profiles.iter().map(|(name, profile)| (name.as_str(), profile))
    }
}

impl Visits {
    pub fn add(&mut self, url: &str) {
        if let Some(host) = Url::parse(url).ok().filter(Url::has_host).as_ref().map(host_of) {
            self.home.get_or_insert_with(|| host.clone());
            self.named.push(host);
        }
    }
}

fn host_of(url: &Url) -> String {
    let host = url.host_str().unwrap_or_else(|| url.as_str());
    host.strip_prefix("www.").unwrap_or(host).trim_matches(['[', ']']).to_owned()
}

/// A profile that is named like a host is for that host.
fn sites_of<'a>(name: &'a str, profile: &'a Profile) -> Vec<&'a str> {
    match profile.site.as_slice() {
        [] => name.contains('.').then_some(name).into_iter().collect(),
        sites => sites.iter().map(String::as_str).collect(),
    }
}

/// A site is a host, with `*.` for its subdomains. A scheme or a port, where one is given, must be the page's too.
fn covers(site: &str, page: &Url) -> bool {
    let (scheme, rest) = site.split_once("://").map_or((None, site), |(scheme, rest)| (Some(scheme), rest));
    let (wild, rest) = rest.strip_prefix("*.").map_or((false, rest), |rest| (true, rest));
    let Ok(url) = Url::parse(&format!("{}://{rest}", page.scheme())) else { return false };
    let (wanted, host) = (host_of(&url), host_of(page));
    scheme.is_none_or(|scheme| scheme == page.scheme())
        && url.port().is_none_or(|port| Some(port) == page.port())
        && (host == wanted || (wild && host.ends_with(&format!(".{wanted}"))))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROFILES: &str = "
profiles:
  forge: {username: a}
  mail.example: {username: b}
  shop: {username: c, site: ['*.shop.example', 'https://pay.example:8443']}
  default: {username: d}
";

    fn choice(home: &str, page: &str, named: Option<&str>) -> Option<String> {
        let document = Document { text: PROFILES.into(), ..Document::default() }.parsed().unwrap();
        let credentials = Credentials::of(document, &mut Vec::new()).unwrap();
        let (mut visits, page) = (Visits::default(), Url::parse(page).unwrap());
        visits.add(home);
        visits.add("https://forge.example/");
        let chosen = match named {
            Some(name) => credentials.named_for(name, &page, &visits),
            None => credentials.choose(None, &page, &visits),
        };
        chosen.ok().map(|(name, _)| name.to_owned())
    }

    #[test]
    fn a_profile_goes_only_to_its_own_site() {
        let cases = [
            ("https://app.example/", None, Some("default")),
            ("https://www.forge.example/", None, Some("forge")),
            ("https://forge.other.example/", None, None),
            ("https://mail.example/", None, Some("mail.example")),
            ("https://mail.example.other.example/", None, None),
            ("https://eu.shop.example/", None, Some("shop")),
            ("https://myshop.example/", None, None),
            ("https://pay.example:8443/", None, Some("shop")),
            ("http://pay.example:8443/", None, None),
            ("https://pay.example/", None, None),
            ("https://app.example/", Some("shop"), None),
            ("https://app.example/", Some("forge"), Some("forge")),
            ("https://redirected.example/", Some("default"), None),
        ];
        for (page, named, expected) in cases {
            assert_eq!(choice("https://app.example/", page, named).as_deref(), expected, "{page} {named:?}");
        }
    }
}
