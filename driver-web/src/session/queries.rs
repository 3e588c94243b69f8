//! Answers the engine's questions.

use std::sync::Arc;
use std::time::Duration;

use flow_engine::action::{ActionError, Key};
use flow_engine::query::{Cookie, Query, Reply, StoredCookie, Tab};
use flow_engine::screen::NodeId;
use flow_engine::{DriverError, Viewport};
use serde_json::{Value, json};

use super::acting::{Session, TabHandle};
use super::looking::Since;
use super::protocol::{Failure, Protocol};
use crate::page::Answer;
use crate::{script, support};

const TO_CLEAR_CLIPBOARD: Duration = Duration::from_millis(500);

impl Session {
    pub(super) async fn reply_to(&mut self, query: Query) -> Result<Reply, DriverError> {
        let tab = self.tab()?;
        let context = &tab.context;
        match query {
            Query::Console => context.require_events("console messages")?,
            Query::Requests => context.require_events("requests")?,
            Query::Downloads => context.require_events("downloads")?,
            _ => {}
        }
        Ok(match query {
            Query::Css(selector) => Reply::Nodes(self.select("css", &selector).await?),
            Query::XPath(expression) => Reply::Nodes(self.select("xpath", &expression).await?),
            Query::Attribute(node, name) => Reply::Text(self.read(node, "attribute", &name).await?),
            Query::Style(node, name) => Reply::Text(self.read(node, "style", &name).await?),
            Query::Silhouettes(nodes) => {
                let mut traced = Vec::new();
                for node in nodes {
                    traced.push(self.read(node, "silhouette", "").await?);
                }
                Reply::Texts(traced)
            }
            Query::Script(fragments) => Reply::Json(self.run_script(&script::source(&fragments)).await?),
            Query::Cookies => {
                let cookie = |StoredCookie { name, value, .. }| Cookie { name, value };
                Reply::Cookies(context.cookies(Some(&tab)).await?.into_iter().map(cookie).collect())
            }
            Query::AllCookies => Reply::StoredCookies(context.cookies(None).await?),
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
            Query::RequestBody(index) => Reply::Text(self.request_body(index).await?),
            Query::File(path) => Reply::Text(self.download_text(&path)?),
            Query::Tabs => Reply::Tabs(tabs(&tab, self.last_old_tab).await?),
            Query::Clipboard => Reply::Text(read_clipboard(&tab).await?),
            Query::Screenshot => Reply::Png(self.picture("png", &[]).await?),
            Query::ScreenshotHiding(hidden) => Reply::Png(self.picture("png", &hidden).await?),
            Query::Glimpse(hidden) => Reply::Jpeg(self.picture("jpeg", &hidden).await?),
            Query::Environment => {
                let (product, Viewport { width, height }) = (context.product().await?, self.viewport());
                Reply::Text(Some(format!("{product}, {width}x{height}")))
            }
            _ => return Err(support::lacks("answer to such a question")),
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
        let result = tab.context.run_script(&tab, source).await;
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

async fn tabs(current: &TabHandle, last_old: u64) -> Result<Vec<Tab>, Failure> {
    let context = &current.context;
    context.catch_up(current).await?;
    let open: Vec<_> = context.state().tabs.iter().map(|tab| TabHandle::new(context, tab)).collect();
    let mut tabs = Vec::new();
    for tab in open {
        tabs.push(Tab {
            id: tab.id,
            title: context.title(&tab).await?,
            current: tab.id == current.id,
            is_new: tab.id > last_old,
        });
    }
    Ok(tabs)
}

/// Pages may read the clipboard only on secure origins, but a paste works everywhere.
async fn read_clipboard(tab: &TabHandle) -> Result<Option<String>, Failure> {
    tab.arrived().await?;
    let frames = tab.frames();
    for frame in &frames {
        let _ = tab.ask::<()>(frame, "beginClipboardRead", None, &json!([])).await;
    }
    tab.press(tab.shortcut(Key::Char('v'))).await?;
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
pub(crate) async fn clear_clipboard(context: Arc<dyn Protocol>) {
    let first = context.state().tabs.first().map(|tab| TabHandle::new(&context, tab));
    if let Some(tab) = first {
        let _ = tokio::time::timeout(TO_CLEAR_CLIPBOARD, write_clipboard(&tab, "")).await;
    }
}
