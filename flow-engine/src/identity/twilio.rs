//! Phone numbers of a Twilio account, through its REST API of 2010-04-01.

use std::fs::File;
use std::time::Duration;

use async_trait::async_trait;
use reqwest::{Client, Method, Response, StatusCode};
use serde::Deserialize;

use super::lease::Held;
use super::{Inbox, Inboxes, Message, api};
use crate::event::Failure;
use crate::files::StateFolder;
use crate::hook::HostError;
use crate::settings::{Scalar, Settings};

const PAUSES_FOR_A_PURCHASE: [Duration; 3] = [Duration::ZERO, Duration::from_secs(1), Duration::from_secs(4)];

/// Lends flows a number that receives text messages: one of the account's own, or one bought for the flow.
#[derive(Clone)]
pub struct Twilio {
    url: String,
    account_sid: Scalar,
    auth_token: Scalar,
    numbers: Vec<String>,
    country: Option<String>,
    locks: StateFolder,
}

struct Number {
    account: Account,
    number: String,
    hold: Hold,
    /// The messages that it had before it was leased.
    stale: Vec<Message>,
}

enum Hold {
    Borrowed {
        _turn: File,
    },
    Bought {
        sid: String,
    },
    /// A purchase under this name may have been made.
    Ordered {
        name: String,
    },
}

#[derive(Deserialize)]
struct Purchase {
    sid: String,
    friendly_name: Option<String>,
}

#[derive(Clone)]
struct Account {
    client: Client,
    url: String,
    sid: String,
    token: String,
}

impl Twilio {
    /// Uses an account. It then needs [`Twilio::numbers`] or [`Twilio::buy`].
    pub fn new(account_sid: &str, auth_token: &str) -> Self {
        Self {
            url: "https://api.twilio.com".to_owned(),
            account_sid: account_sid.into(),
            auth_token: auth_token.into(),
            numbers: Vec::new(),
            country: None,
            locks: Settings::default().state_folder(),
        }
    }

    /// Lends these numbers of the account, each to one flow at a time, across all runs in this folder.
    #[must_use]
    pub fn numbers(mut self, numbers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.numbers = numbers.into_iter().map(Into::into).collect();
        self
    }

    /// Buys a local number in this country, such as `US`, for each flow that needs one, and releases it afterwards.
    /// Twilio charges for each.
    #[must_use]
    pub fn buy(mut self, country: impl Into<String>) -> Self {
        self.country = Some(country.into());
        self
    }

    /// Sets the address of the API.
    #[must_use]
    pub fn url(mut self, url: &str) -> Self {
        self.url = url.trim_end_matches('/').to_owned();
        self
    }

    pub(crate) fn from_settings(settings: &Settings) -> Result<Option<Self>, Box<Failure>> {
        #[derive(Deserialize)]
        struct Section {
            account_sid: Scalar,
            auth_token: Scalar,
            #[serde(default)]
            numbers: Vec<String>,
            buy: Option<String>,
            url: Option<String>,
        }
        Ok(settings.section("twilio")?.map(|Section { account_sid, auth_token, numbers, buy, url }| {
            let twilio = Self {
                account_sid,
                auth_token,
                numbers,
                country: buy,
                locks: settings.state_folder(),
                ..Self::new("", "")
            };
            url.iter().fold(twilio, |twilio, url| twilio.url(url))
        }))
    }

    fn account(&self) -> Result<Account, HostError> {
        let set = |value: &Scalar| {
            value.get().map(str::to_owned).map_err(|name| format!("Twilio needs {name}, which is not set"))
        };
        let (sid, token) = (set(&self.account_sid)?, set(&self.auth_token)?);
        Ok(Account {
            client: api::client(&self.url)?,
            url: format!("{}/2010-04-01/Accounts/{sid}", self.url),
            sid,
            token,
        })
    }
}

#[async_trait]
impl Inboxes for Twilio {
    async fn lease(&self) -> Result<Box<dyn Inbox>, HostError> {
        let account = self.account()?;
        if !self.numbers.is_empty() {
            let (index, turn) = self.locks.lock_any(&self.numbers).await?;
            let number = self.numbers[index].clone();
            let stale = account.messages_to(&number).await?;
            return Ok(Box::new(Number { account, number, hold: Hold::Borrowed { _turn: turn }, stale }));
        }
        let country = self.country.as_ref().ok_or("Twilio needs \"numbers\" to lend, or a country to \"buy\" in")?;
        let number = account.available_number(country).await?;
        let stale = account.messages_to(&number).await?;
        let sid = account.buy(&number).await?;
        Ok(Box::new(Number { account, number, hold: Hold::Bought { sid }, stale }))
    }
}

impl Account {
    async fn call(&self, method: Method, resource: &str, fields: &[(&str, &str)]) -> Result<Response, HostError> {
        api::send("Twilio", || {
            let request = self.client.request(method.clone(), format!("{}/{resource}.json", self.url));
            let request = request.basic_auth(&self.sid, Some(&self.token));
            if method == Method::POST { request.form(fields) } else { request.query(fields) }
        })
        .await
    }

    /// Twilio may make a purchase and its reply be lost, or not be waited for. Then the number is released again.
    async fn buy(&self, number: &str) -> Result<String, HostError> {
        let name = format!("flow test identity {:016x}", fastrand::u64(..));
        let hold = Hold::Ordered { name: name.clone() };
        let mut order = Held::of(Number { account: self.clone(), number: number.into(), hold, stale: Vec::new() });
        let form = [("PhoneNumber", number), ("FriendlyName", &name)];
        let buying = async { Ok(self.call(Method::POST, "IncomingPhoneNumbers", &form).await?.json().await?) };
        let outcome: Result<Purchase, HostError> = buying.await;
        let is_refusal = |error: &HostError| status_of(error).is_some_and(|status| status.is_client_error());
        match outcome {
            Err(error) if !is_refusal(&error) => Err(match order.release().await {
                Ok(()) => error,
                Err(fault) => format!("{error}; {}", fault.message).into(),
            }),
            outcome => {
                order.forget();
                outcome.map(|purchase| purchase.sid)
            }
        }
    }

    /// The purchase of this name, if it comes to be listed.
    async fn purchase_named(&self, name: &str) -> Result<Option<Purchase>, HostError> {
        #[derive(Deserialize)]
        struct Page {
            incoming_phone_numbers: Vec<Purchase>,
        }
        for pause in PAUSES_FOR_A_PURCHASE {
            tokio::time::sleep(pause).await;
            let page: Page =
                self.call(Method::GET, "IncomingPhoneNumbers", &[("FriendlyName", name)]).await?.json().await?;
            // Whatever else is listed is the account's own.
            if let Some(found) =
                page.incoming_phone_numbers.into_iter().find(|it| it.friendly_name.as_deref() == Some(name))
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    async fn release(&self, sid: &str) -> Result<(), HostError> {
        match self.call(Method::DELETE, &format!("IncomingPhoneNumbers/{sid}"), &[]).await {
            // An earlier try has done it.
            Err(error) if status_of(&error) == Some(StatusCode::NOT_FOUND) => Ok(()),
            outcome => outcome.map(drop),
        }
    }

    async fn available_number(&self, country: &str) -> Result<String, HostError> {
        #[derive(Deserialize)]
        struct Page {
            available_phone_numbers: Vec<Offer>,
        }
        #[derive(Deserialize)]
        struct Offer {
            phone_number: String,
        }
        let resource = format!("AvailablePhoneNumbers/{country}/Local");
        // A number that needs a postal address on file is offered too, and its purchase refused.
        let wanted = [("SmsEnabled", "true"), ("ExcludeAllAddressRequired", "true")];
        let page: Page = self.call(Method::GET, &resource, &wanted).await?.json().await?;
        // Flows that run side by side see the same offers.
        let offer = fastrand::choice(page.available_phone_numbers);
        Ok(offer.ok_or_else(|| format!("Twilio has no number for text messages in {country}"))?.phone_number)
    }

    /// The first page, which has the newest.
    async fn messages_to(&self, number: &str) -> Result<Vec<Message>, HostError> {
        #[derive(Deserialize)]
        struct Page {
            messages: Vec<Text>,
        }
        #[derive(Deserialize)]
        struct Text {
            sid: String,
            body: Option<String>,
            direction: String,
        }
        let page: Page =
            self.call(Method::GET, "Messages", &[("To", number), ("PageSize", "50")]).await?.json().await?;
        // An app that sends from the same account leaves an outbound copy of each.
        let received = page.messages.into_iter().filter(|text| text.direction == "inbound");
        Ok(received
            .map(|text| Message { id: text.sid, text: text.body.unwrap_or_default(), ..Message::default() })
            .collect())
    }
}

#[async_trait]
impl Inbox for Number {
    fn address(&self) -> &str {
        &self.number
    }

    async fn messages(&mut self) -> Result<Vec<Message>, HostError> {
        let mut messages = self.account.messages_to(&self.number).await?;
        messages.retain(|message| self.stale.iter().all(|stale| stale.id != message.id));
        Ok(messages)
    }

    async fn release(self: Box<Self>) -> Result<(), HostError> {
        match &self.hold {
            Hold::Borrowed { .. } => Ok(()),
            Hold::Bought { sid } => self.account.release(sid).await,
            Hold::Ordered { name } => match self.account.purchase_named(name).await? {
                Some(purchase) => self.account.release(&purchase.sid).await,
                None => Err(format!("Twilio lists no purchase; should one appear, it is named \"{name}\"").into()),
            },
        }
    }
}

fn status_of(error: &HostError) -> Option<StatusCode> {
    error.downcast_ref::<api::Refusal>().map(|refusal| refusal.status)
}
