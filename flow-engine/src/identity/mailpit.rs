//! Email addresses on a Mailpit server, which accepts mail for any address.

use async_trait::async_trait;
use reqwest::Client;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::{Inbox, Inboxes, Message, api};
use crate::hook::HostError;
use crate::settings::{Scalar, Settings};

/// Without a limit, a search gives 50.
const MOST_MESSAGES: &str = "10000";

/// Gives each flow a new address, and reads what the app sends to it. The app must send its mail to Mailpit.
#[derive(Clone)]
pub struct Mailpit {
    url: Scalar,
    domain: String,
}

struct Mailbox {
    client: Client,
    url: String,
    address: String,
    /// Those fetched so far, the newest first.
    messages: Vec<Message>,
}

#[derive(Deserialize)]
struct Found {
    messages: Option<Vec<Summary>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Summary {
    #[serde(rename = "ID")]
    id: String,
    to: Option<Vec<Recipient>>,
    cc: Option<Vec<Recipient>>,
    bcc: Option<Vec<Recipient>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Recipient {
    address: String,
}

impl Summary {
    fn is_for(&self, address: &str) -> bool {
        let mut recipients = [&self.to, &self.cc, &self.bcc].into_iter().flatten().flatten();
        recipients.any(|recipient| recipient.address.eq_ignore_ascii_case(address))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Mail {
    subject: String,
    text: String,
    #[serde(rename = "HTML")]
    html: String,
}

impl Mailpit {
    /// Uses the server whose web interface is at this URL, which may hold a user name and a password.
    pub fn new(url: &str) -> Self {
        Self { url: url.into(), domain: "example.test".to_owned() }
    }

    /// Sets the domain of the addresses. The default is `example.test`.
    #[must_use]
    pub fn domain(mut self, domain: impl Into<String>) -> Self {
        self.domain = domain.into();
        self
    }

    pub(crate) fn from_settings(settings: &Settings) -> Option<Self> {
        let section = settings.config.mailpit.as_ref()?;
        Some(section.domain.iter().fold(Self { url: section.url.clone(), ..Self::new("") }, Self::domain))
    }
}

#[async_trait]
impl Inboxes for Mailpit {
    async fn lease(&self) -> Result<Box<dyn Inbox>, HostError> {
        let url = self.url.get().map_err(|name| format!("Mailpit needs {name}, which is not set"))?;
        // It does not follow the seed: a rerun must not find the last run's mail, or its account.
        let name: String = std::iter::repeat_with(fastrand::lowercase).take(12).collect();
        let address = format!("flow-{name}@{}", self.domain);
        Ok(Box::new(Mailbox {
            client: api::client(url)?,
            url: url.trim_end_matches('/').to_owned(),
            address,
            messages: Vec::new(),
        }))
    }
}

impl Mailbox {
    async fn get<T: DeserializeOwned>(&self, path: &str, query: &[(&str, &str)]) -> Result<T, HostError> {
        let response =
            api::send("Mailpit", || self.client.get(format!("{}/api/v1/{path}", self.url)).query(query)).await?;
        Ok(response.json().await.map_err(|_| "the server's answer is not Mailpit's")?)
    }
}

#[async_trait]
impl Inbox for Mailbox {
    fn address(&self) -> &str {
        &self.address
    }

    async fn messages(&mut self) -> Result<Vec<Message>, HostError> {
        let query = format!("addressed:\"{}\"", self.address);
        let found: Found = self.get("search", &[("query", &query), ("limit", MOST_MESSAGES)]).await?;
        // The search also finds mail that has the address as its sender, or as the one to reply to.
        let received = found.messages.into_iter().flatten().filter(|summary| summary.is_for(&self.address));
        for id in received.rev().map(|summary| summary.id).collect::<Vec<_>>() {
            if self.messages.iter().all(|known| known.id != id) {
                let Mail { subject, text, html } = self.get(&format!("message/{id}"), &[]).await?;
                self.messages.insert(0, Message { id, subject, text, html });
            }
        }
        Ok(self.messages.clone())
    }
}
