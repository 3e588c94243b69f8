//! Where the values and addresses that a person enters may have come from.

use std::sync::Arc;

use flow_syntax::{Part, Text};
use url::{Position, Url};

use crate::Variables;
use crate::secret::Secrets;
use crate::step::{Services, StageSetup, absolute};

#[derive(Default)]
pub(crate) struct Sources {
    /// What the person was shown or asked for: the test identity, its codes, and variables.
    pub(super) given: Vec<(String, Part)>,
    pub(super) environment: Variables,
    pub(super) secrets: Secrets,
    pub(super) services: Arc<Services>,
    pub(super) base_url: Option<String>,
}

impl Sources {
    pub fn of(setup: &StageSetup) -> Self {
        Self {
            given: Vec::new(),
            environment: setup.environment.clone(),
            secrets: setup.secrets.clone(),
            services: setup.services.clone(),
            base_url: setup.base_url.clone(),
        }
    }

    pub fn give(&mut self, value: &str, reference: Part) {
        self.given.retain(|(earlier, _)| earlier != value);
        self.given.push((value.to_owned(), reference));
    }

    /// The path of an address on the base URL's site, so that the flow runs in other environments too.
    pub(super) fn under_base(&self, address: &Text) -> Option<String> {
        let [Part::Literal(address)] = &address.parts[..] else { return None };
        let whole = |address| Url::parse(&absolute(address, self.base_url.as_deref(), "").ok()?).ok();
        let (base, url) = (whole("")?, whole(address)?);
        let is_under = url[..Position::BeforePath] == base[..Position::BeforePath] && !url.path().starts_with("//");
        is_under.then(|| url[Position::BeforePath..].to_owned())
    }
}
