//! Keeps a context's state up to date with the browser's events.

use std::time::Duration;

use flow_engine::query::{Download, Response};
use flow_engine::screen::Activity;
use serde_json::{Value, json};

use super::connection::Event;
use super::context::Context;
use super::state::{Dialog, State, TO_BEGIN};
use super::text;

pub(super) const NEW_TAB: &str = "a new tab";
const LEAVE_PROMPT: &str = "Leave site? Changes you made may not be saved.";
/// A module is compiled and run some time after it has arrived, and nothing tells when.
const TO_RUN_A_SCRIPT: Duration = Duration::from_millis(30);
const LONGEST_FRAME_LOAD: Duration = Duration::from_secs(10);
const LONGEST_BEACON: Duration = Duration::from_secs(2);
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
        "Network.responseReceived" => |state, _, params| responded(state, params, &params["response"]),
        "Network.loadingFinished" | "Network.loadingFailed" => request_ended,
        "Page.frameRequestedNavigation" => navigation_requested,
        "Page.frameStartedNavigating" => |state, session, params| {
            if !text(&params["navigationType"]).to_lowercase().contains("samedocument") {
                navigation_started(state, session, text(&params["frameId"]), text(&params["url"]));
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
            navigation_ended(state, session, text(&params["frameId"]));
        },
        "Page.frameDetached" => frame_detached,
        "Page.windowOpen" => {
            |state, session, _| state.hold(NEW_TAB, session, Activity::Pending(NEW_TAB.into()), Some(TO_BEGIN))
        }
        "Page.javascriptDialogOpening" => return dialog_opened(context, event),
        "Page.javascriptDialogClosed" => |state, session, _| {
            state.tab_of(session).into_iter().for_each(|tab| tab.dialog = None);
            state.stir(session);
        },
        "Page.fileChooserOpened" => |state, _, params| state.chooser = Some(params.clone()),
        "Input.dragIntercepted" => |state, _, params| state.drag = Some(params["data"].clone()),
        "Inspector.targetCrashed" => {
            |state, session, _| state.tab_of(session).into_iter().for_each(|tab| tab.broken = Some(CRASHED))
        }
        _ => return,
    };
    let params = event.params();
    context.change(|state| handler(state, event.session, &params));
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
    state.traces.requested(url);
    match text(&params["type"]) {
        "Document" => navigation_started(state, session, text(&params["frameId"]), url),
        kind @ ("Script" | "Stylesheet" | "Ping") if !state.requests.is_poll(url) => {
            let awaited = Activity::Pending(format!("{method} {}", url.split('?').next().unwrap_or(url)));
            state.hold(id, session, awaited, Some(if kind == "Ping" { LONGEST_BEACON } else { LONGEST_FRAME_LOAD }));
        }
        _ => {}
    }
}

fn responded(state: &mut State, params: &Value, response: &Value) {
    let status = response["status"].as_u64().and_then(|status| status.try_into().ok()).unwrap_or_default();
    state.requests.answer(text(&params["requestId"]), Response::Status(status));
    state.traces.received(text(&params["type"]), response);
}

fn request_ended(state: &mut State, session: &str, params: &Value) {
    let id = text(&params["requestId"]);
    let unanswered = state.requests.answer(id, Response::Error(text(&params["errorText"]).to_owned()));
    // A request that is kept alive goes on after its page has given it up, and its reply can set a cookie.
    state.traces.doubt |= unanswered && params["canceled"] == true && matches!(text(&params["type"]), "Fetch" | "Ping");
    state.requests.end(id);
    if let Some(hold) = state.release(id)
        && matches!(&hold.activity, Activity::Pending(words) if words.starts_with("GET"))
        && state.tab_of(&hold.session).is_some_and(|tab| !tab.frames.values().any(|frame| frame.loading))
    {
        state.hold(id, session, hold.activity, Some(TO_RUN_A_SCRIPT));
    }
}

/// The key of the hold for a navigation that has been asked for and has not begun.
pub(super) fn announcement(frame: &str) -> String {
    format!("announced {frame}")
}

fn navigation_requested(state: &mut State, session: &str, params: &Value) {
    let (frame, url) = (text(&params["frameId"]), text(&params["url"]));
    let begun = state.holds.contains_key(frame)
        || state.tab_of(session).is_some_and(|tab| tab.target == frame && tab.bound_for.is_some());
    if params["disposition"] == "currentTab" && !begun && !url.starts_with("javascript:") {
        state.hold(&announcement(frame), session, Activity::Loading(url.to_owned()), Some(TO_BEGIN));
    }
}

fn navigation_started(state: &mut State, session: &str, frame: &str, url: &str) {
    state.release(&announcement(frame));
    match state.tab_of(session) {
        Some(tab) if tab.target == frame => tab.bound_for = Some(url.to_owned()),
        _ => state.hold(frame, session, Activity::Pending(format!("the frame at {url}")), Some(LONGEST_FRAME_LOAD)),
    }
}

fn navigation_ended(state: &mut State, session: &str, frame: &str) {
    state.release(frame);
    if state.tab_of(session).filter(|tab| tab.target == frame).and_then(|tab| tab.bound_for.take()).is_some() {
        state.stir(session);
    }
}

fn navigated(state: &mut State, session: &str, params: &Value) {
    let (frame, id) = (&params["frame"], text(&params["frame"]["id"]));
    state.release(&announcement(id));
    navigation_ended(state, session, id);
    state.traces.visited(text(&frame["securityOrigin"]));
    if let Some(tab) = state.tab_of(session).filter(|tab| tab.target == id) {
        tab.unreachable = frame["unreachableUrl"].as_str().map(String::from);
        tab.frames.retain(|frame, _| frame == id);
        state.holds.retain(|_, hold| hold.session != session);
        state.requests.forget_repeats();
        state.leaving = false;
    }
    state.stir(session);
}

fn set_loading(state: &mut State, session: &str, params: &Value, loading: bool) {
    if let Some(tab) = state.tab_of(session) {
        tab.frames.entry(text(&params["frameId"]).to_owned()).or_default().loading = loading;
    }
}

fn frame_detached(state: &mut State, session: &str, params: &Value) {
    let frame = text(&params["frameId"]);
    state.release(frame);
    state.release(&announcement(frame));
    state.tab_of(session).filter(|tab| tab.target != frame).and_then(|tab| tab.frames.remove(frame));
}

fn dialog_opened(context: &Context, event: &Event) {
    let params = event.params();
    let about_leaving = params["type"] == "beforeunload";
    context.change(|state| {
        if about_leaving && state.leaving {
            context.connection.send(event.session, "Page.handleJavaScriptDialog", &json!({"accept": true}));
        } else if let Some(tab) = state.tab_of(event.session) {
            let message = if about_leaving { LEAVE_PROMPT } else { text(&params["message"]) };
            tab.dialog =
                Some(Dialog { message: message.to_owned(), suggestion: text(&params["defaultPrompt"]).to_owned() });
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
