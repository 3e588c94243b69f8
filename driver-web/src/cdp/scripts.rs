//! Runs JavaScript in a page.

use serde_json::{Value, json};

use super::context::Context;
use super::logs::describe_exception;
use super::text;
use crate::connection::{Failure, Outcome};
use crate::page::{self, Place};
use crate::script;
use crate::session::{Evaluated, TabHandle};

impl Context {
    /// Sends a command that the page must answer, unless it is blocked.
    pub async fn call_page(&self, tab: &TabHandle, method: &str, params: Value) -> Outcome {
        tab.if_answering(|| self.connection.call(&tab.session, method, &params)).await
    }

    /// Runs `Runtime.evaluate` in a frame's document.
    pub async fn evaluate_in(&self, tab: &TabHandle, frame: &str, mut params: Value) -> Outcome {
        if frame != tab.top {
            let state = self.state();
            let context = state.tab(tab.id).and_then(|tab| tab.frames.get(frame)?.context.as_ref());
            params["uniqueContextId"] = context.ok_or(Failure::Interrupted)?.1.as_str().into();
        }
        self.call_page(tab, "Runtime.evaluate", params).await
    }

    /// The id by which the browser knows a node's element.
    pub async fn object_of(&self, tab: &TabHandle, place: &Place) -> Option<Value> {
        let mut found =
            self.evaluate_in(tab, &place.frame, json!({"expression": page::element(place.id)})).await.ok()?;
        (found["result"]["subtype"] == "node").then(|| found["result"]["objectId"].take())
    }

    /// The value of a script as JSON, or what it threw.
    pub async fn evaluate_script(&self, tab: &TabHandle, source: &str) -> Evaluated<Value> {
        // This is how the browser's console runs code: `await` works, and the last statement gives the value.
        let evaluate = |source: &str| {
            self.evaluate_in(
                tab,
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
            reply = self.call_page(tab, "Runtime.callFunctionOn", params).await?;
        }
        Ok(match &reply["result"] {
            _ if reply["exceptionDetails"].is_object() => Err(describe_exception(&reply["exceptionDetails"])),
            result if encoded => Ok(serde_json::from_str(text(&result["value"])).unwrap_or_default()),
            result => Ok(result.get("value").unwrap_or(&result["unserializableValue"]).clone()),
        })
    }
}
