//! Cleans a context for the next flow while keeping its tab warm, or finds that it can't.

use std::sync::atomic::Ordering;
use std::time::Duration;

use futures::future::try_join_all;
use serde_json::json;
use tokio::time::timeout;

use super::context::Context;
use super::fingerprints;
use crate::connection::{BROWSER, Failure};
use crate::session::state::State;

/// A tab's process grows with each page that it has shown, so it is replaced after this many flows.
const MOST_WIPES: u32 = 50;
/// A page that takes longer to leave may be hanging.
const LONGEST_WIPE: Duration = Duration::from_millis(1500);
/// A last reply is worth waiting for about as long as a new context takes.
const LAST_REPLY: Duration = Duration::from_millis(100);

/// A blank page that the page itself goes to keeps its origin. So it can clear what only the tab holds, after the
/// page's last handlers have run.
const LEAVE: &str = "location.replace('about:blank')";
const CLEAR_TAB: &str = "window.name = ''; if (origin !== 'null') sessionStorage.clear(); origin";

/// Says whether the context is now as good as new.
pub(super) async fn wipe(context: &Context) -> bool {
    context.wipes.fetch_add(1, Ordering::Relaxed) < MOST_WIPES
        && matches!(timeout(LONGEST_WIPE, try_wipe(context)).await, Ok(Ok(true)))
}

fn is_in_doubt(state: &State) -> bool {
    let unfinished_download = state.downloads.iter().any(|download| !download.2);
    let stuck = state.tabs.iter().any(|tab| tab.broken.is_some() || tab.dialog.is_some() || tab.bound_for.is_some());
    state.traces.doubt || unfinished_download || stuck || state.requests.awaits_reply()
}

/// A worker outlives its page until its script pauses, and could store something meanwhile.
async fn end_workers(context: &Context) -> Result<(), Failure> {
    let close = json!({"expression": "close()"});
    for worker in &context.state().workers {
        context.connection.send(worker, "Runtime.evaluate", &close);
    }
    context.until(|state| state.workers.is_empty().then_some(())).await
}

async fn try_wipe(context: &Context) -> Result<bool, Failure> {
    let _ = timeout(LAST_REPLY, context.until(|state| (!state.requests.awaits_reply()).then_some(()))).await;
    let workers = context.state().traces.workers;
    if timeout(LAST_REPLY, end_workers(context)).await.is_err() {
        return Ok(false);
    }
    let (session, document, requests) = {
        let mut state = context.state();
        state.leaving = true;
        let Some(first) = state.tabs.first().filter(|_| !is_in_doubt(&state)) else { return Ok(false) };
        for other in &state.tabs[1..] {
            context.connection.send(BROWSER, "Target.closeTarget", &json!({"targetId": other.target}));
        }
        (first.session.clone(), document_of(&state), state.requests.all.len())
    };
    let call = |method, params| context.connection.call(&session, method, &params);
    drop(call("Runtime.evaluate", json!({"expression": LEAVE})));
    context
        .until(|state| {
            (state.tabs.len() == 1 && document_of(state).is_some_and(|now| Some(now) != document)).then_some(())
        })
        .await?;

    let cleared = call("Runtime.evaluate", json!({"expression": CLEAR_TAB})).await?;
    let traces = {
        let mut state = context.state();
        if is_in_doubt(&state) || state.requests.all.len() != requests || state.traces.workers != workers {
            return Ok(false);
        }
        std::mem::take(&mut state.traces)
    };
    let mut steps =
        vec![call("Network.clearBrowserCookies", json!({})), call("Page.resetNavigationHistory", json!({}))];
    if let Some(origin) = &traces.origin {
        if cleared["result"]["value"] != *origin {
            return Ok(false);
        }
        steps.push(call("Storage.clearDataForOrigin", json!({"origin": origin, "storageTypes": STORAGES})));
    }
    if traces.must_empty_cache() {
        steps.push(call("Network.clearBrowserCache", json!({})));
        // Turning the cache off is what empties the page's own, in memory.
        steps.extend([true, false].map(|off| call("Network.setCacheDisabled", json!({"cacheDisabled": off}))));
    }
    let (method, params) = fingerprints::watch(traces.fingerprinted);
    steps.push(call(method, params));
    // The next page would be hovered over wherever the pointer was left.
    steps.push(call("Input.dispatchMouseEvent", json!({"type": "mouseMoved", "x": -1, "y": -1})));
    steps.push(call("Input.dispatchKeyEvent", json!({"type": "char"})));
    steps.push(call("Runtime.discardConsoleEntries", json!({})));
    try_join_all(steps).await?;
    let _ = std::fs::remove_dir_all(&context.downloads);
    context.change(|state| {
        let tabs = std::mem::take(&mut state.tabs);
        *state = State { tabs, revision: state.revision, tabs_opened: state.tabs_opened, ..State::default() };
    });
    Ok(true)
}

const STORAGES: &str = "all";

/// Names the document that the first tab shows.
fn document_of(state: &State) -> Option<String> {
    let tab = state.tabs.first()?;
    Some(tab.frames.get(&tab.target)?.context.as_ref()?.1.clone())
}
