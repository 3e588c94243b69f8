//! One Appium session: requests go through appium-client, and from there through [`gateway`] to the server.

mod gateway;
mod refusal;
mod server;

use std::sync::Arc;

use appium_client::capabilities::empty::EmptyCapabilities;
use appium_client::commands::AppiumCommand;
use appium_client::{Client, ClientBuilder};
use fantoccini::error::{CmdError, NewSessionError};
use hyper::Method;
use serde_json::{Map, Value, json};

use gateway::Gateway;
pub(crate) use refusal::{Cause, Refusal};
pub(crate) use server::{Link, Server};

const ELEMENT_KEY: &str = "element-6066-11e4-a52e-4f735466cecf";

/// It must be dropped inside a runtime, since appium-client spawns a task then.
pub(crate) struct Appium {
    client: Client<EmptyCapabilities>,
    pub link: Arc<Link>,
}

impl Appium {
    pub async fn start(link: Arc<Link>, capabilities: &Map<String, Value>) -> Result<Self, Refusal> {
        let mut wanted = EmptyCapabilities::new();
        wanted.extend(capabilities.clone());
        let builder = ClientBuilder::new(fantoccini::ClientBuilder::new(Gateway(link.clone())), wanted);
        match builder.connect(gateway::ADDRESS).await {
            Ok(client) => Ok(Self { client, link }),
            Err(NewSessionError::SessionNotCreated(error)) => Err(Refusal::unpack(&error.message)),
            Err(error) => Err(Refusal::new(Cause::Server, error.to_string())),
        }
    }

    pub async fn get(&self, route: &str) -> Result<Value, Refusal> {
        self.send(Method::GET, route, None).await
    }

    pub async fn post(&self, route: &str, body: Value) -> Result<Value, Refusal> {
        self.send(Method::POST, route, Some(body)).await
    }

    /// Runs `mobile: name`.
    pub async fn mobile(&self, name: &str, arguments: Value) -> Result<Value, Refusal> {
        self.execute(&format!("mobile: {name}"), json!([arguments])).await
    }

    pub async fn execute(&self, script: &str, arguments: Value) -> Result<Value, Refusal> {
        self.post("execute/sync", json!({ "script": script, "args": arguments })).await
    }

    /// The ids of the elements that an XPath expression matches.
    pub async fn find(&self, xpath: &str) -> Result<Vec<String>, Refusal> {
        let found = self.post("elements", json!({ "using": "xpath", "value": xpath })).await?;
        Ok(found.as_array().into_iter().flatten().filter_map(element_id).collect())
    }

    /// The id of the element that has the focus.
    pub async fn focused(&self) -> Result<Option<String>, Refusal> {
        match self.get("element/active").await {
            Ok(element) => Ok(element_id(&element)),
            Err(refusal) if refusal.cause == Cause::Absent => Ok(None),
            Err(refusal) => Err(refusal),
        }
    }

    async fn send(&self, method: Method, route: &str, body: Option<Value>) -> Result<Value, Refusal> {
        self.client.issue_cmd(AppiumCommand::Custom(method, route.into(), body)).await.map_err(|error| match error {
            CmdError::Standard(error) => Refusal::unpack(&error.message),
            error => Refusal::new(Cause::Server, error.to_string()),
        })
    }
}

fn element_id(element: &Value) -> Option<String> {
    element[ELEMENT_KEY].as_str().or(element["ELEMENT"].as_str()).map(String::from)
}
