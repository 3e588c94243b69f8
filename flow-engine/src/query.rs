//! What the engine asks a session about, beyond its screen.

use std::path::PathBuf;

pub use flow_syntax::LogLevel;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::action::Fragment;
use crate::screen::NodeId;

/// A question for a session. Each names the [`Reply`] that it gets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Query {
    /// [`Reply::Nodes`]: what a CSS selector matches, in any frame or open shadow root.
    Css(String),
    /// [`Reply::Nodes`]: what an XPath expression matches.
    XPath(String),
    /// [`Reply::Text`]: an attribute of a node.
    Attribute(NodeId, String),
    /// [`Reply::Text`]: a computed CSS property of a node.
    Style(NodeId, String),
    /// The shapes of vector icons, each as the cells of a 20 by 20 grid that hold ink, in base64: [`Reply::Texts`].
    Silhouettes(Vec<NodeId>),
    /// [`Reply::Json`]: the result of JavaScript, awaited. It may be an expression or statements.
    Script(Vec<Fragment>),
    /// [`Reply::Cookies`]: those that the current page would be sent.
    Cookies,
    /// [`Reply::StoredCookies`]: those of every site.
    AllCookies,
    /// [`Reply::Console`]: all messages and uncaught errors since the session began.
    Console,
    /// [`Reply::Requests`]: all since the session began, in the order that they were made.
    Requests,
    /// [`Reply::Text`]: the body of the request at this place among [`Query::Requests`]. It is empty if the request had
    /// none, and `None` if it was not kept.
    RequestBody(usize),
    /// [`Reply::Downloads`]: those that have finished.
    Downloads,
    /// [`Reply::Tabs`]: the open ones, in the order that they were opened.
    Tabs,
    /// [`Reply::Text`]: the clipboard.
    Clipboard,
    /// [`Reply::Text`]: a file, relative to the terminal's working folder, or the text of a [`Download`].
    File(PathBuf),
    /// [`Reply::Png`]: the viewport.
    Screenshot,
    /// [`Reply::Png`]: the viewport with these nodes blanked, since they show a secret.
    ScreenshotHiding(Vec<NodeId>),
    /// [`Reply::Jpeg`]: the cheapest picture of a browser's viewport, for a report, with these nodes blanked.
    Glimpse(Vec<NodeId>),
    /// [`Reply::Text`]: the device, system and browser, in words for a report.
    Environment,
}

/// The answer to a [`Query`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the queries describe their replies")]
pub enum Reply {
    /// `None` where there is no such thing.
    Text(Option<String>),
    Texts(Vec<Option<String>>),
    Json(serde_json::Value),
    Nodes(Vec<NodeId>),
    Cookies(Vec<Cookie>),
    StoredCookies(Vec<StoredCookie>),
    Console(Vec<ConsoleMessage>),
    Requests(Vec<Request>),
    Downloads(Vec<Download>),
    Tabs(Vec<Tab>),
    Png(Vec<u8>),
    Jpeg(Vec<u8>),
}

/// A cookie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cookie {
    /// Its name.
    pub name: String,
    /// Its value.
    pub value: String,
}

/// A cookie with all that is needed to set it again. It serializes as CDP and Playwright spell it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StoredCookie {
    /// Its name.
    pub name: String,
    /// Its value.
    pub value: String,
    /// Its host; with a leading dot, the subdomains too.
    pub domain: String,
    /// The paths that it is sent to.
    pub path: String,
    /// Seconds since 1970; `None` or negative for a cookie that ends with the session.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires: Option<f64>,
    /// Scripts can't read it.
    pub http_only: bool,
    /// It is sent only over HTTPS.
    pub secure: bool,
    /// `Strict`, `Lax` or `None`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same_site: Option<String>,
}

impl StoredCookie {
    /// Whether a request for this address would carry the cookie.
    pub fn is_sent_to(&self, url: &Url) -> bool {
        let host = url.host_str().unwrap_or_default();
        let of_site = host == self.domain.trim_start_matches('.')
            || (self.domain.starts_with('.') && host.ends_with(&self.domain));
        let rest = url.path().strip_prefix(&self.path);
        let on_path = rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/') || self.path.ends_with('/'));
        let trusted = url.scheme() == "https" || matches!(host, "localhost" | "127.0.0.1" | "[::1]");
        of_site && on_path && (trusted || !self.secure)
    }
}

/// A console message, an uncaught error, or the browser's own note of a failed request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConsoleMessage {
    /// Its level.
    pub level: LogLevel,
    /// What it says.
    pub text: String,
}

/// One request; each hop of a redirect is its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// In upper case.
    pub method: String,
    /// The whole URL.
    pub url: String,
    /// How it has ended so far.
    pub response: Response,
}

/// How a request has ended so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    /// No reply yet.
    Awaited,
    /// A reply with this status.
    Status(u16),
    /// No reply, for this reason.
    Error(String),
}

/// A downloaded file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Download {
    /// The name that it was offered under.
    pub name: String,
    /// Where it is until the session closes, if it is on this machine.
    pub path: Option<PathBuf>,
}

/// A browser tab or window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tab {
    /// Never used again within the session.
    pub id: u64,
    /// Its title.
    pub title: String,
    /// Whether the session is in it.
    pub current: bool,
    /// Whether it has opened since the last action, other than scrolling or a change of tab.
    pub is_new: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cookie_goes_only_to_its_site_and_path() {
        let url = Url::parse("http://shop.example.com/cart/items").unwrap();
        for (domain, path, secure, sent) in [
            ("shop.example.com", "/cart", false, true),
            (".example.com", "/", false, true),
            ("example.com", "/", false, false),
            (".ample.com", "/", false, false),
            ("shop.example.com", "/car", false, false),
            ("shop.example.com", "/", true, false),
        ] {
            let cookie = StoredCookie { domain: domain.into(), path: path.into(), secure, ..StoredCookie::default() };
            assert_eq!(cookie.is_sent_to(&url), sent, "{cookie:?}");
        }
    }
}
