//! Loads addresses, and moves between tabs.

use flow_syntax::{Ordinal, TabName, Text};
use url::Url;

use super::turn::Turn;
use super::wait::{Calm, Deadline};
use crate::action::{Action, AppCommand};
use crate::check::{Checker, Doubt};
use crate::describe::excerpt;
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::screen::fold;
use crate::screen::phrase::Phrase;

impl Turn<'_> {
    pub async fn go_to(&mut self, address: &str) -> Result<(), Fault> {
        if self.seat.is_phone() {
            return self.send_now(Action::App(AppCommand::Deeplink(address.to_owned()))).await.map(drop);
        }
        let was_fresh = std::mem::take(&mut self.seat.fresh);
        if !was_fresh {
            // Leaving at once could cut off a request that the last step set off.
            self.seat.calm_screen(Calm::Whole, &mut Deadline::for_input()).await?;
            self.refuse_under_dialog()?;
        }
        let url = absolute(address, self.setup.base_url.as_deref(), &self.seat.screen.url)?;
        self.visit(&url);
        self.send_now(Action::Navigate(url)).await.map(drop)
    }

    pub async fn new_tab(&mut self, address: Option<&Text>) -> Result<(), Fault> {
        self.note_current_tab().await?;
        let url = address
            .map(|address| absolute(&address.plain(), self.setup.base_url.as_deref(), &self.seat.screen.url))
            .transpose()?;
        url.iter().for_each(|url| self.visit(url));
        self.send(Action::NewTab, Calm::Whole).await?;
        self.note_current_tab().await?;
        match url {
            Some(url) => self.send_now(Action::Navigate(url)).await.map(drop),
            None => Ok(()),
        }
    }

    pub async fn switch_tab(&mut self, name: &TabName) -> Result<(), Fault> {
        self.note_current_tab().await?;
        let mut deadline = self.deadline();
        let id = loop {
            match self.seat.decide(|checker| tab_named(checker, name)).await? {
                Ok(id) => break id,
                Err(fault) if self.gives_up(&deadline) => return Err(fault),
                Err(_) => self.seat.await_change(&mut deadline, Some(std::time::Duration::from_millis(25))).await?,
            }
        };
        self.send_now(Action::SwitchTab(id)).await?;
        self.note_current_tab().await
    }

    fn visit(&mut self, url: &str) {
        self.setup.secrets.remember_in_url(url);
        self.setup.visited.push(url.to_owned());
    }

    async fn note_current_tab(&mut self) -> Result<(), Fault> {
        let current =
            self.seat.decide(|checker| Ok(checker.tabs()?.iter().find(|tab| tab.current).map(|tab| tab.id))).await??;
        let visited = &mut self.seat.memory.tabs;
        visited.extend(current.filter(|id| visited.last() != Some(id)));
        Ok(())
    }
}

fn tab_named(checker: Checker, name: &TabName) -> Result<u64, Doubt> {
    let (tabs, visited) = (checker.tabs()?, &checker.memory.tabs);
    let current = tabs.iter().position(|tab| tab.current).unwrap_or_default();
    let found = match name {
        TabName::New => tabs.iter().rfind(|tab| !visited.contains(&tab.id)).or(tabs.last().filter(|_| {
            tabs.len() > 1
                && checker.resolver.screen.pulse.activity == crate::screen::Activity::Settled
                && visited.len() > 1
        })),
        TabName::Previous => visited
            .iter()
            .rev()
            .find_map(|id| tabs.iter().find(|tab| tab.id == *id && (!tab.current || tabs.len() == 1))),
        TabName::Next => tabs.get(current + 1),
        TabName::At(Ordinal::Nth(n)) => n.checked_sub(1).and_then(|index| tabs.get(index)),
        TabName::At(Ordinal::FromEnd(n)) => tabs.len().checked_sub(*n).and_then(|index| tabs.get(index)),
        TabName::Titled(title) => {
            let mut titled = tabs.iter().filter(|tab| Phrase::new(&title.plain()).is_in(&fold(&tab.title)));
            titled.next().filter(|_| titled.next().is_none())
        }
    };
    let titles = || tabs.iter().map(|tab| excerpt(&tab.title)).collect::<Vec<_>>().join(", ");
    found.map(|tab| tab.id).ok_or_else(|| {
        Fault::new(FailureKind::Target, "there is no one such tab").note(format!("the tabs are {}", titles())).into()
    })
}

/// A path is under the base URL, or else under the page that is open. A bare host gets a scheme.
pub(crate) fn absolute(address: &str, base: Option<&str>, current: &str) -> Result<String, Fault> {
    let host = address.split(['/', '?', '#']).next().unwrap_or_default();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    let is_local = name == "localhost" || name.parse::<std::net::Ipv4Addr>().is_ok();
    let is_page = [".html", ".htm", ".php", ".aspx", ".jsp"].iter().any(|ending| name.ends_with(ending));
    let is_host = name.contains('.') && !name.starts_with('.') && !name.contains(':') && !is_page;
    let parsed = if is_local || is_host {
        Url::parse(&format!("{}://{address}", if is_local { "http" } else { "https" }))
    } else {
        let base = base.or(Some(current).filter(|url| url.starts_with("http"))).map(Url::parse).transpose();
        base.and_then(|base| Url::options().base_url(base.as_ref()).parse(address))
    };
    parsed.map(String::from).map_err(|error| match error {
        url::ParseError::RelativeUrlWithoutBase if base.is_none() => {
            flow_fault(format!("there is no base URL for {}", excerpt(address)))
                .help("give a whole URL, or set the base URL")
        }
        error => flow_fault(format!(
            "{} is not an address: {error}",
            excerpt(if address.is_empty() { base.unwrap_or_default() } else { address })
        )),
    })
}

#[cfg(test)]
mod tests {
    use super::absolute;

    #[test]
    fn an_address_is_completed_as_a_browser_would() {
        let base = Some("http://127.0.0.1:81/shop/");
        for (address, url) in [
            ("", "http://127.0.0.1:81/shop/"),
            ("/cart", "http://127.0.0.1:81/cart"),
            ("cart.html", "http://127.0.0.1:81/shop/cart.html"),
            ("example.com/a", "https://example.com/a"),
            ("localhost:3000", "http://localhost:3000/"),
            ("https://example.com", "https://example.com/"),
        ] {
            assert_eq!(absolute(address, base, "").as_deref(), Ok(url));
        }
        assert!(absolute("/cart", None, "about:blank").is_err());
    }
}
