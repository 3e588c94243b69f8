//! Answers the engine's questions.

use std::sync::Arc;
use std::time::Duration;

use flow_engine::action::{ActionError, Key};
use flow_engine::query::{Cookie, Query, Reply, Tab};
use flow_engine::screen::NodeId;
use flow_engine::{DriverError, Viewport};
use serde_json::{Value, json};

use super::connection::{BROWSER, Failure};
use super::context::Context;
use super::keys::shortcut;
use super::logs::describe_exception;
use super::looking::Since;
use super::session::{Session, TabHandle};
use super::{list, text};
use crate::page::Answer;
use crate::{script, support};

const TO_CLEAR_CLIPBOARD: Duration = Duration::from_millis(500);

impl Session {
    pub(super) async fn reply_to(&mut self, query: Query) -> Result<Reply, DriverError> {
        let tab = self.tab()?;
        let context = &tab.context;
        Ok(match query {
            Query::Css(selector) => Reply::Nodes(self.select("css", &selector).await?),
            Query::XPath(expression) => Reply::Nodes(self.select("xpath", &expression).await?),
            Query::Attribute(node, name) => Reply::Text(self.read(node, "attribute", &name).await?),
            Query::Style(node, name) => Reply::Text(self.read(node, "style", &name).await?),
            Query::Script(fragments) => Reply::Json(self.run_script(&script::source(&fragments)).await?),
            Query::Cookies => {
                let cookie =
                    |found: &Value| Cookie { name: text(&found["name"]).into(), value: text(&found["value"]).into() };
                Reply::Cookies(self.page_cookies().await?.iter().map(cookie).collect())
            }
            Query::AllCookies => {
                let mut all = context.call("Storage.getCookies", json!({})).await?;
                Reply::StoredCookies(
                    serde_json::from_value(all["cookies"].take())
                        .map_err(|error| DriverError::Failed(error.to_string()))?,
                )
            }
            Query::Console => Reply::Console(context.state().console.messages.clone()),
            Query::Requests => Reply::Requests(context.state().requests.all.clone()),
            Query::Downloads => Reply::Downloads(
                context
                    .state()
                    .downloads
                    .iter()
                    .filter(|download| download.2)
                    .map(|download| download.1.clone())
                    .collect(),
            ),
            Query::Tabs => Reply::Tabs(tabs(&tab).await?),
            Query::Clipboard => Reply::Text(read_clipboard(&tab).await?),
            Query::Screenshot => Reply::Png(self.picture("png", &[]).await?),
            Query::ScreenshotHiding(hidden) => Reply::Png(self.picture("png", &hidden).await?),
            Query::Glimpse(hidden) => Reply::Jpeg(self.picture("jpeg", &hidden).await?),
            Query::Environment => {
                let version = context.connection.call(BROWSER, "Browser.getVersion", &json!({})).await?;
                let (product, Viewport { width, height }) =
                    (text(&version["product"]).replace('/', " "), self.viewport());
                Reply::Text(Some(format!("{product} on {}, {width}x{height}", std::env::consts::OS)))
            }
            _ => return Err(support::lacks("terminal whose files could be read")),
        })
    }

    /// The nodes that a selector matches, frame by frame.
    pub(super) async fn select(&mut self, language: &str, selector: &str) -> Result<Vec<NodeId>, DriverError> {
        self.refresh(true).await?;
        let tab = self.tab()?;
        let mut nodes = Vec::new();
        for frame in self.mirror.shown_frames(&tab.top) {
            let Some(document) = self.mirror.document(&frame) else { continue };
            match tab.ask::<Vec<u32>>(&frame, language, Some(&document.token), &json!([selector])).await {
                Ok(Answer::Ok(ids)) => nodes.extend(ids.into_iter().map(|id| document.id_of(id))),
                Ok(Answer::Error(_)) => {
                    let kind = if language == "css" { "a CSS selector" } else { "an XPath expression for nodes" };
                    return Err(DriverError::Invalid(format!("`{selector}` is not {kind}")));
                }
                Err(failure @ Failure::Ended(_)) => return Err(failure.into()),
                _ => {}
            }
        }
        Ok(nodes)
    }

    pub(super) async fn read(&mut self, node: NodeId, what: &str, name: &str) -> Result<Option<String>, DriverError> {
        let Ok(place) = self.mirror.place_of(node) else { return Ok(None) };
        match self.ask(&place, what, json!([place.id, name])).await {
            Ok(value) => Ok(value),
            Err(ActionError::NotSent(_)) => Ok(None),
            Err(ActionError::Failed(error)) => Err(error),
        }
    }

    pub(super) async fn run_script(&mut self, source: &str) -> Result<Value, DriverError> {
        let tab = self.tab()?;
        tab.arrived().await?;
        if tab.is_blocked(&tab.context.state(), false) {
            return Err(Failure::Interrupted.into());
        }
        self.stir(Since::Anything)?;
        let result = evaluate_script(&tab, source).await;
        let _ = self.stir(Since::Anything);
        match result {
            Ok(result) => result.map_err(|thrown| DriverError::Invalid(format!("the script threw {thrown}"))),
            // It opened a dialog, or left the page.
            Err(Failure::Interrupted) => Ok(Value::Null),
            Err(Failure::Refused(words)) if words.contains("navigated") || words.contains("context") => Ok(Value::Null),
            Err(failure) => Err(failure.into()),
        }
    }
}

/// The value of a script as JSON, or what it threw.
async fn evaluate_script(tab: &TabHandle, source: &str) -> Result<Result<Value, String>, Failure> {
    // This is how the browser's console runs code: `await` works, and the last statement gives the value.
    let evaluate = |source: &str| {
        tab.evaluate(
            &tab.top,
            json!({"expression": source, "replMode": true, "awaitPromise": true, "userGesture": true}),
        )
    };
    let mut reply = evaluate(source).await?;
    if describe_exception(&reply["exceptionDetails"]).starts_with("SyntaxError: Illegal return") {
        reply = evaluate(&script::as_body(source)).await?;
    }
    let object = reply["result"]["objectId"].clone();
    let encoded = object.is_string() && reply["exceptionDetails"].is_null();
    if encoded {
        let params = json!({"objectId": object, "functionDeclaration": script::TO_JSON, "awaitPromise": true});
        reply = tab.call_page("Runtime.callFunctionOn", params).await?;
    }
    Ok(match &reply["result"] {
        _ if reply["exceptionDetails"].is_object() => Err(describe_exception(&reply["exceptionDetails"])),
        result if encoded => Ok(serde_json::from_str(text(&result["value"])).unwrap_or_default()),
        result => Ok(result.get("value").unwrap_or(&result["unserializableValue"]).clone()),
    })
}

async fn tabs(current: &TabHandle) -> Result<Vec<Tab>, Failure> {
    let targets = current.context.connection.call(BROWSER, "Target.getTargets", &json!({})).await?;
    let title = |target: &str| {
        list(&targets["targetInfos"]).iter().find(|info| info["targetId"] == target).map(|info| text(&info["title"]))
    };
    let state = current.context.state();
    let open = state.tabs.iter();
    Ok(open
        .map(|tab| Tab {
            id: tab.id,
            title: title(&tab.target).unwrap_or_default().to_owned(),
            current: tab.id == current.id,
        })
        .collect())
}

/// The frames of a tab, any of which may have the focus.
fn frames_of(tab: &TabHandle) -> Vec<String> {
    tab.context.state().tab(tab.id).map(|tab| tab.frames.keys().cloned().collect()).unwrap_or_default()
}

/// Pages may read the clipboard only on secure origins, but a paste works everywhere.
async fn read_clipboard(tab: &TabHandle) -> Result<Option<String>, Failure> {
    tab.arrived().await?;
    let frames = frames_of(tab);
    for frame in &frames {
        let _ = tab.ask::<()>(frame, "beginClipboardRead", None, &json!([])).await;
    }
    tab.press(shortcut(Key::Char('v'))).await?;
    let mut pasted = None;
    for frame in &frames {
        if let Ok(Answer::Ok(Some(text))) = tab.ask::<Option<String>>(frame, "endClipboardRead", None, &json!([])).await
        {
            pasted = Some(text);
        }
    }
    Ok(pasted)
}

pub(super) async fn write_clipboard(tab: &TabHandle, text: &str) -> Result<(), DriverError> {
    tab.arrived().await?;
    tab.context.state().traces.copied = true;
    match tab.ask(&tab.top, "writeClipboard", None, &json!([text])).await? {
        Answer::Ok(true) => Ok(()),
        _ => Err(DriverError::Failed("the browser did not write to the clipboard".into())),
    }
}

/// Empties the clipboard, if the context's first tab still answers.
pub(super) async fn clear_clipboard(context: &Arc<Context>) {
    let first = context.state().tabs.first().map(|tab| TabHandle::new(context, tab));
    if let Some(tab) = first {
        let _ = tokio::time::timeout(TO_CLEAR_CLIPBOARD, write_clipboard(&tab, "")).await;
    }
}
