//! Answers the engine's questions.

use base64::prelude::*;
use flow_engine::DriverError;
use flow_engine::query::{Query, Reply};
use flow_engine::screen::{Element, NodeId, Rect, Role};
use serde_json::{Value, json};

use super::Phone;
use crate::facets::lacks;

impl Phone {
    pub async fn query(&mut self, query: Query) -> Result<Reply, DriverError> {
        Ok(match query {
            Query::Screenshot => Reply::Png(decode(&self.appium.get("screenshot").await?)?),
            Query::Clipboard => {
                let bytes = decode(&self.appium.mobile("getClipboard", json!({})).await?)?;
                Reply::Text(Some(String::from_utf8_lossy(&bytes).into_owned()))
            }
            Query::XPath(xpath) => Reply::Nodes(self.nodes_at(&xpath).await?),
            Query::Attribute(node, name) => {
                let view = self.present().await?;
                let origin = view.screen.tree.get(node).and_then(|element| view.origin(element));
                Reply::Text(origin.and_then(|origin| origin.attribute(&name)).map(String::from))
            }
            Query::Environment => {
                let granted = |name| self.appium.link.granted(name);
                let version = granted("platformVersion").map(|version| format!(" {version}")).unwrap_or_default();
                let device = granted("deviceModel").or(granted("deviceName")).or(granted("udid"));
                let device = device.map(|device| format!(" on {device}")).unwrap_or_default();
                Reply::Text(Some(format!("{}{version}{device}, {}", self.os, self.app.id)))
            }
            Query::Css(_) | Query::Style(..) => lacks("an app has no CSS")?,
            Query::Script(_) => lacks("an app runs no JavaScript; use run_appium_script")?,
            _ => lacks("a phone does not tell of cookies, consoles, requests, downloads, tabs or files")?,
        })
    }

    /// Appium's elements are matched to nodes by their boxes; of several with one box, the innermost counts.
    async fn nodes_at(&mut self, xpath: &str) -> Result<Vec<NodeId>, DriverError> {
        let view = self.present().await?;
        let mut nodes = Vec::new();
        for id in self.appium.find(xpath).await? {
            let rect = self.appium.get(&format!("element/{id}/rect")).await?;
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|name| rect[name].as_f64().unwrap_or(0.0) as f32);
            let is_it = |element: &Element| {
                element.role != Role::Text
                    && view.origin(*element).is_some_and(|origin| origin.frame == Rect::new(x, y, width, height))
            };
            nodes.extend(view.screen.tree.iter().rfind(is_it).map(|element| element.id));
        }
        nodes.dedup();
        Ok(nodes)
    }
}

fn decode(answer: &Value) -> Result<Vec<u8>, DriverError> {
    let text: String = answer.as_str().unwrap_or_default().split_whitespace().collect();
    BASE64_STANDARD.decode(text).map_err(|error| DriverError::Failed(format!("Appium's answer is not base64: {error}")))
}
