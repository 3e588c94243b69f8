//! What a flow may have left in its context, which decides how that is cleaned.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::fingerprints::{is_fingerprinted, lacks_lifetime};
use super::text;

const ASSET_KINDS: [&str; 4] = ["Script", "Stylesheet", "Font", "Image"];
const ASSET_EXTENSIONS: [&str; 16] = [
    "js", "mjs", "css", "woff", "woff2", "ttf", "otf", "eot", "svg", "png", "jpg", "jpeg", "gif", "webp", "avif", "ico",
];
/// A response with these statuses is cached even if it says nothing about caching.
const CACHED_UNASKED: [u64; 4] = [300, 301, 308, 410];

#[derive(Debug, Default)]
pub(crate) struct Traces {
    /// The one origin that has had a document.
    pub origin: Option<String>,
    /// Something was left that a wipe can't be trusted to remove.
    pub doubt: bool,
    /// The cache may hold more than public static assets.
    private_cache: bool,
    /// The requests whose replies may stay in the cache.
    assets: FxHashSet<String>,
    /// The requests whose replies set a cookie.
    pub cookie_setters: Vec<String>,
    /// A file that is named after its content came without a lifetime.
    pub fingerprinted: bool,
    /// How many workers its pages have started.
    pub workers: u32,
    /// The clipboard was written.
    pub copied: bool,
}

impl Traces {
    /// Storage is partitioned among the sites of a page and its frames, so a second origin is a doubt.
    pub fn visited(&mut self, origin: &str) {
        if origin.is_empty() || origin == "://" || origin == "null" {
            return;
        }
        self.doubt |= !origin.starts_with("http") || self.origin.get_or_insert_with(|| origin.to_owned()) != origin;
    }

    pub fn requested(&mut self, url: &str) {
        let authority = url.split('/').nth(2).unwrap_or_default();
        self.doubt |= authority.contains('@');
    }

    pub fn received(&mut self, id: &str, kind: &str, response: &Value) {
        let header = |wanted: &str| {
            let mut headers = response["headers"].as_object().into_iter().flatten();
            headers.find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| text(value).to_lowercase())
        };
        let status = response["status"].as_u64().unwrap_or_default();
        let pairs = response["headers"].as_object().into_iter().flatten().map(|(name, value)| (&**name, text(value)));
        self.fingerprinted |= lacks_lifetime(text(&response["url"]), status, pairs);
        let is_prolonged = is_fingerprinted(text(&response["url"]));
        // The browser remembers credentials that answered a challenge.
        self.doubt |= header("www-authenticate").is_some_and(|challenge| !challenge.starts_with("bearer"));

        let control = header("cache-control").unwrap_or_default();
        let lasts = control.contains("stale-") || (control.contains("max-age") && !control.contains("max-age=0"));
        let dated = ["expires", "last-modified", "etag"].into_iter().any(|name| header(name).is_some());
        let reusable = !control.contains("no-store") && (lasts || dated || CACHED_UNASKED.contains(&status));
        let varies =
            header("vary").is_some_and(|vary| ["cookie", "authorization", "*"].iter().any(|by| vary.contains(by)));
        let path = text(&response["url"]).split(['?', '#']).next().unwrap_or_default();
        let is_file = path.rsplit_once('.').is_some_and(|(_, extension)| ASSET_EXTENSIONS.contains(&extension));
        let is_for_all = matches!(kind, "Image" | "Font") && control.contains("public");
        let public = ASSET_KINDS.contains(&kind)
            && (is_file || is_for_all)
            && matches!(status, 200 | 304)
            && !control.contains("private")
            && !varies;
        self.private_cache |= reusable && !public;
        if public && (reusable || is_prolonged) {
            self.assets.insert(id.to_owned());
        }
    }

    /// A file that came with a cookie would come from the cache without it.
    pub fn must_empty_cache(&self) -> bool {
        self.private_cache || self.cookie_setters.iter().any(|id| self.assets.contains(id))
    }
}
