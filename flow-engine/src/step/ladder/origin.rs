//! The sites that a model may be on: those that the flow has named or visited.

use url::Url;

#[derive(Clone, Default)]
pub(super) struct Origins(Vec<String>);

/// A site counts as the same with and without `www.`, and after an upgrade to HTTPS.
fn site(url: &Url) -> Option<String> {
    match (url.scheme(), url.port()) {
        ("http" | "https", port) => {
            Some(format!("{}:{}", url.host_str()?.trim_start_matches("www."), port.unwrap_or_default()))
        }
        ("file", _) => Some(url.path().to_owned()),
        _ => None,
    }
}

impl Origins {
    pub fn allow(&mut self, url: &str) {
        let site = Url::parse(url).ok().and_then(|url| site(&url));
        self.0.extend(site.filter(|site| !self.0.contains(site)));
    }

    /// Allows each address and host among a step's own words.
    pub fn allow_named(&mut self, words: &str) {
        for word in words.split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric())) {
            if word.starts_with("http://") || word.starts_with("https://") {
                self.allow(word);
            } else if !word.contains(['@', '\\']) && (word.contains('.') || word.starts_with("localhost:")) {
                self.allow(&format!("https://{word}"));
            }
        }
    }

    pub fn allows(&self, url: &Url) -> bool {
        site(url).is_some_and(|site| self.0.contains(&site))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_site_that_is_named_is_allowed() {
        let mut origins = Origins::default();
        origins.allow("http://127.0.0.1:81/start");
        origins.allow_named("Invite kim@mail.test on \"garden.test\".");
        let allows = |url: &str| Url::parse(url).is_ok_and(|url| origins.allows(&url));
        assert!(allows("http://127.0.0.1:81/a") && allows("https://www.garden.test/b"));
        for url in [
            "http://127.0.0.1:82/",
            "https://mail.test/",
            "https://garden.test.other.test/",
            "javascript:go()",
            "file:///notes.txt",
        ] {
            assert!(!allows(url), "{url}");
        }
    }
}
