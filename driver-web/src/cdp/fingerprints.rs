//! Keeps in the cache the scripts and styles that are named after their content, where their server doesn't say.
//!
//! HTTP leaves it to a cache how long such a reply is fresh, and Chromium would ask for it again on each page.

use serde_json::{Value, json};

use super::context::Context;
use super::{list, text};
use crate::connection::Command;

const LIFETIME: &str = "max-age=600";
/// With any of these, the server has had its say.
const OWN_TERMS: [&str; 3] = ["cache-control", "expires", "pragma"];
const SHORTEST_HASH: usize = 8;

/// The command that has replies held up for [`prolong`], or lets them pass again.
pub(super) fn watch(wanted: bool) -> Command {
    let patterns = [("*.js", "Script"), ("*.mjs", "Script"), ("*.css", "Stylesheet")]
        .map(|(url, kind)| json!({"urlPattern": url, "resourceType": kind, "requestStage": "Response"}));
    if wanted { ("Fetch.enable", json!({"patterns": patterns})) } else { ("Fetch.disable", json!({})) }
}

/// Whether a reply can't change, and doesn't say how long it lasts.
pub(super) fn lacks_lifetime<'h>(
    url: &str,
    status: u64,
    mut headers: impl Iterator<Item = (&'h str, &'h str)>,
) -> bool {
    let is_own_term = |(name, value): (&str, &str)| {
        OWN_TERMS.iter().any(|term| name.eq_ignore_ascii_case(term))
            || name.eq_ignore_ascii_case("vary") && !value.eq_ignore_ascii_case("accept-encoding")
    };
    status == 200 && is_fingerprinted(url) && !headers.any(is_own_term)
}

/// Lets a reply go on that was held up, with a lifetime if it lacks one.
pub(super) fn prolong(context: &Context, session: &str, paused: &Value) {
    let (headers, status) = (list(&paused["responseHeaders"]), &paused["responseStatusCode"]);
    let pairs = headers.iter().map(|header| (text(&header["name"]), text(&header["value"])));
    let mut params = json!({"requestId": paused["requestId"]});
    if !lacks_lifetime(text(&paused["request"]["url"]), status.as_u64().unwrap_or_default(), pairs) {
        return context.connection.send(session, "Fetch.continueRequest", &params);
    }
    context.state().traces.fingerprinted = true;
    params["responseCode"] = status.clone();
    params["responseHeaders"] =
        headers.iter().cloned().chain([json!({"name": "Cache-Control", "value": LIFETIME})]).collect();
    context.connection.send(session, "Fetch.continueResponse", &params);
}

/// Whether the file's name ends in a hash, as webpack, esbuild and Rollup write them. A miss only costs time.
pub(super) fn is_fingerprinted(url: &str) -> bool {
    let file = url.rsplit('/').next().filter(|_| !url.contains('?')).unwrap_or_default();
    let stem = [".js", ".mjs", ".css"].iter().find_map(|extension| file.strip_suffix(extension));
    let Some((name, hash)) = stem.and_then(|stem| stem.rsplit_once(['.', '-'])) else { return false };
    let all = |test: fn(u8) -> bool| hash.bytes().all(test);
    // A word with a number after it is a name.
    let is_mixed = hash.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic());
    let is_hex = all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')) && is_mixed;
    let is_base32 = all(|byte| matches!(byte, b'A'..=b'Z' | b'2'..=b'7')) && (is_mixed || name == "chunk");
    let is_base64 = all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        && is_mixed
        && hash.bytes().filter(u8::is_ascii_uppercase).count() > 2;
    hash.len() >= SHORTEST_HASH && is_hex || hash.len() == SHORTEST_HASH && (is_base32 || is_base64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_hash_is_a_fingerprint() {
        let is = |file: &&str| is_fingerprinted(&format!("http://host/assets/{file}"));
        let hashed = ["main.3f9a1c2e.js", "app-0cc175b9c0f1b6a831c3.css", "chunk-QWERTYUI.js", "index-B7xK_q2Z.mjs"];
        assert_eq!(hashed.iter().find(|file| !is(file)), None);
        let named = [
            "config.js",
            "3f9a1c2e.js",
            "env.SETTINGS.js",
            "report-20310315.js",
            "user-profile2.js",
            "login-oAuth2Cb.js",
            "jquery-3.7.1.min.js",
            "main.3f9a1c2e.json",
            "main.3f9a1c2e.js?user=1",
            "load?file=/main.3f9a1c2e.js",
        ];
        assert_eq!(named.iter().find(|file| is(file)), None);
    }
}
