//! Keeps a context's state up to date with the browser's events.

use std::time::Duration;

use flow_engine::query::{Download, Response};
use flow_engine::screen::Activity;
use serde_json::{Value, json};

use super::context::Context;
use super::text;
use crate::connection::Event;
use crate::session::state::{State, announcement};

/// Until no file has come for this long, a new document is known to be loading without being asked, which would
/// slow it down.
const UNDISTURBED_LOAD: Duration = Duration::from_secs(2);
const LONGEST_UNDISTURBED_LOAD: Duration = Duration::from_secs(8);
const CRASHED: &str = "the page crashed";
pub(super) const ISOLATED_FRAME: &str =
    "the browser put a frame in a process of its own, where it can't be read; don't force site isolation on it";

type Handler = fn(&mut State, &str, &Value);

pub(super) fn handle(context: &Context, event: &Event) {
    let handler: Handler = match event.method {
        "Runtime.bindingCalled" => signalled,
        "Runtime.executionContextCreated" => document_created,
        "Runtime.executionContextDestroyed" | "Runtime.executionContextsCleared" => document_destroyed,
        "Runtime.consoleAPICalled" => |state, _, call| state.console.called(call),
        "Runtime.exceptionThrown" => |state, _, thrown| state.console.threw(&thrown["exceptionDetails"]),
        "Log.entryAdded" => |state, _, added| state.console.noted(&added["entry"]),
        "Network.requestWillBeSent" => request_sent,
        "Fetch.requestPaused" => return super::stubs::request_paused(context, event),
        "Network.responseReceived" => |state, _, params| responded(state, params, &params["response"]),
        // No other event has this header.
        "Network.responseReceivedExtraInfo" if event.mentions("set-cookie") || event.mentions("Set-Cookie") => {
            |state, _, params| state.traces.cookie_setters.push(text(&params["requestId"]).to_owned())
        }
        "Network.loadingFinished" | "Network.loadingFailed" => request_ended,
        "Page.frameRequestedNavigation" => navigation_requested,
        "Page.frameStartedNavigating" => |state, session, params| {
            if !text(&params["navigationType"]).to_lowercase().contains("samedocument") {
                state.navigation_started(session, text(&params["frameId"]), text(&params["url"]));
            }
        },
        "Page.frameNavigated" => navigated,
        "Page.navigatedWithinDocument" => |state, session, params| {
            state.release(&announcement(text(&params["frameId"])));
            state.stir(session);
        },
        "Page.frameStartedLoading" => |state, session, params| set_loading(state, session, params, true),
        "Page.frameStoppedLoading" => |state, session, params| {
            set_loading(state, session, params, false);
            state.navigation_ended(session, text(&params["frameId"]));
        },
        "Page.loadEventFired" => |state, session, _| drop(state.release(session)),
        "Page.frameDetached" => |state, session, params| state.remove_frame(session, text(&params["frameId"])),
        "Page.windowOpen" => |state, session, _| state.expect_tab(session),
        "Page.javascriptDialogOpening" => return dialog_opened(context, event),
        "Page.javascriptDialogClosed" => |state, session, _| {
            state.tab_of(session).into_iter().for_each(|tab| tab.dialog = None);
            state.stir(session);
        },
        "Page.fileChooserOpened" => |state, _, params| state.chooser = Some(params.clone()),
        "Input.dragIntercepted" => |state, _, params| state.intercepted = Some(params["data"].clone()),
        "Inspector.targetCrashed" => {
            |state, session, _| state.tab_of(session).into_iter().for_each(|tab| tab.broken = Some(CRASHED))
        }
        _ => return,
    };
    let params = event.params();
    let change = |state: &mut State| handler(state, event.session, &params);
    if event.method.starts_with("Network.") {
        context.change_during_load(event.session, change);
    } else {
        context.change(change);
    }
}

fn signalled(state: &mut State, session: &str, call: &Value) {
    state.traces.copied |= call["payload"] == "copied";
    let (revision, number) = (state.revision, call["executionContextId"].as_i64());
    for frame in state.tab_of(session).into_iter().flat_map(|tab| tab.frames.values_mut()) {
        if frame.context.as_ref().map(|context| context.0) == number {
            frame.stirred = revision;
        }
    }
}

fn document_created(state: &mut State, session: &str, params: &Value) {
    let (context, revision) = (&params["context"], state.revision);
    if context["auxData"]["isDefault"] == true
        && let Some(tab) = state.tab_of(session)
    {
        let frame = tab.frames.entry(text(&context["auxData"]["frameId"]).to_owned()).or_default();
        frame.context = context["id"].as_i64().map(|number| (number, text(&context["uniqueId"]).to_owned()));
        frame.stirred = revision;
    }
}

fn document_destroyed(state: &mut State, session: &str, params: &Value) {
    let only = params["executionContextId"].as_i64();
    for frame in state.tab_of(session).into_iter().flat_map(|tab| tab.frames.values_mut()) {
        frame.context.take_if(|context| only.is_none_or(|number| number == context.0));
    }
}

fn request_sent(state: &mut State, session: &str, params: &Value) {
    let (id, request) = (text(&params["requestId"]), &params["request"]);
    let (method, url) = (text(&request["method"]), text(&request["url"]));
    if params["redirectResponse"].is_object() {
        responded(state, params, &params["redirectResponse"]);
    }
    if url.starts_with("data:") || url.starts_with("blob:") {
        return;
    }
    state.requests.begin(id, method, url);
    state.requests.add_body(super::stubs::body_of(id, request));
    state.traces.requested(url);
    match text(&params["type"]) {
        "Document" => state.navigation_started(session, text(&params["frameId"]), url),
        kind @ ("Script" | "Stylesheet" | "Ping") => state.await_request(id, session, method, url, kind == "Ping"),
        _ => {}
    }
}

fn responded(state: &mut State, params: &Value, response: &Value) {
    let status = response["status"].as_u64().and_then(|status| status.try_into().ok()).unwrap_or_default();
    state.requests.answer(text(&params["requestId"]), Response::Status(status));
    state.traces.received(text(&params["requestId"]), text(&params["type"]), response);
}

fn request_ended(state: &mut State, session: &str, params: &Value) {
    let id = text(&params["requestId"]);
    let unanswered = state.requests.answer(id, Response::Error(text(&params["errorText"]).to_owned()));
    // A request that is kept alive goes on after its page has given it up, and its reply can set a cookie.
    state.traces.doubt |= unanswered && params["canceled"] == true && matches!(text(&params["type"]), "Fetch" | "Ping");
    state.end_request(id, session);
    state.renew(session, UNDISTURBED_LOAD, LONGEST_UNDISTURBED_LOAD);
}

fn navigation_requested(state: &mut State, session: &str, params: &Value) {
    let (frame, url) = (text(&params["frameId"]), text(&params["url"]));
    if params["disposition"] == "currentTab" {
        state.announce(session, frame, url);
    }
}

fn navigated(state: &mut State, session: &str, params: &Value) {
    let (frame, id) = (&params["frame"], text(&params["frame"]["id"]));
    state.traces.visited(text(&frame["securityOrigin"]));
    state.navigated(session, id, frame["unreachableUrl"].as_str());
    if frame["parentId"].is_null() {
        state.hold(session, session, Activity::Loading(text(&frame["url"]).to_owned()), Some(UNDISTURBED_LOAD));
    }
}

fn set_loading(state: &mut State, session: &str, params: &Value, loading: bool) {
    if let Some(tab) = state.tab_of(session) {
        tab.frames.entry(text(&params["frameId"]).to_owned()).or_default().loading = loading;
    }
}

fn dialog_opened(context: &Context, event: &Event) {
    let params = event.params();
    let about_leaving = params["type"] == "beforeunload";
    context.change(|state| {
        let message = (!about_leaving).then(|| text(&params["message"]));
        if !state.open_dialog(event.session, message, text(&params["defaultPrompt"])) {
            context.connection.send(event.session, "Page.handleJavaScriptDialog", &json!({"accept": true}));
        }
    });
}

/// Takes in news of a download, which may be another context's.
pub(super) fn download(context: &Context, params: &Value) {
    let (id, frame) = (text(&params["guid"]), text(&params["frameId"]));
    let owner = context.state().tabs.iter().find(|tab| tab.frames.contains_key(frame)).map(|tab| tab.session.clone());
    let index = context.state().downloads.iter().position(|download| download.0 == id);
    match (owner, index, text(&params["state"])) {
        (Some(session), None, _) => context.change(|state| {
            let name = text(&params["suggestedFilename"]).to_owned();
            state.hold(id, &session, Activity::Pending(format!("the download of {name}")), None);
            state.downloads.push((id.to_owned(), Download { name, path: Some(context.downloads.join(id)) }, false));
        }),
        (_, Some(index), outcome @ ("completed" | "canceled")) => context.change(|state| {
            state.release(id);
            state.downloads.get_mut(index).into_iter().for_each(|download| download.2 = outcome == "completed");
        }),
        _ => {}
    }
}
