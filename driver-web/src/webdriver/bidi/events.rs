//! Keeps a context's state up to date with the browser's events.

use flow_engine::query::{Download, Response};
use flow_engine::screen::Activity;
use serde_json::{Value, json};

use super::context::{Context, Navigation};
use super::{logs, redirects};
use crate::json::text;
use crate::session::lock;
use crate::session::logs::Body;
use crate::session::state::{State, announcement};

/// The errors of a request that the page or the browser gave up by itself.
const GIVEN_UP: [&str; 3] = ["ABORT", "NS_BINDING_", "NS_ERROR_PARSED_DATA_CACHED"];

/// One event, and where it happened.
struct News<'n> {
    context: &'n Context,
    state: &'n mut State,
    tab: &'n str,
    frame: &'n str,
    params: &'n Value,
}

pub(super) fn handle(context: &Context, method: &str, params: &Value) {
    let frame = params["context"].as_str().unwrap_or(text(&params["source"]["context"]));
    if method == "network.beforeRequestSent" && params["isBlocked"] == true {
        super::stubs::request_blocked(context, &params["request"]);
    }
    let handler: fn(&mut News) = match method {
        "browsingContext.contextCreated" => return created(context, params),
        "network.authRequired" if params["isBlocked"] == true => {
            let refusal = json!({"request": params["request"]["request"], "action": "cancel"});
            return drop(context.socket.call("network.continueWithAuth", refusal));
        }
        "browsingContext.contextDestroyed" => destroyed,
        "browsingContext.navigationStarted" => |news| navigation_started(news, text(&news.params["url"])),
        "browsingContext.navigationCommitted" | "browsingContext.domContentLoaded" => committed,
        "browsingContext.load" => |news| {
            committed(news);
            set_loading(news, false);
        },
        "browsingContext.navigationFailed" | "browsingContext.navigationAborted" => navigation_ended,
        "browsingContext.fragmentNavigated" | "browsingContext.historyUpdated" => |news| {
            news.state.release(&announcement(news.frame));
            navigation_ended(news);
            news.state.stir(news.tab);
        },
        "browsingContext.userPromptOpened" => dialog_opened,
        "browsingContext.userPromptClosed" => |news| {
            news.state.tab_of(news.tab).into_iter().for_each(|tab| tab.dialog = None);
            if news.params["type"] == "beforeunload" && news.params["accepted"] == false {
                news.state.navigation_ended(news.tab, news.frame);
            }
            news.state.stir(news.tab);
        },
        "browsingContext.downloadWillBegin" => download_begun,
        "browsingContext.downloadEnd" => download_ended,
        "script.message" => signalled,
        "log.entryAdded" => |news| logs::add_entry(&mut news.state.console, news.params),
        "network.beforeRequestSent" => request_sent,
        "network.responseStarted" => responded,
        "network.responseCompleted" => |news| {
            responded(news);
            news.state.end_request(&request_id(news.params), news.tab);
        },
        "network.fetchError" => request_failed,
        redirects::REDIRECTED | redirects::ANSWERED => {
            |news| lock(&news.context.chains).add_status(&news.params["params"], &mut news.state.requests)
        }
        _ => return,
    };
    // What a worker does is told without a frame.
    let tab = if frame.is_empty() { Some(String::new()) } else { tab_with(&context.state(), frame) };
    if let Some(tab) = tab {
        context.change(|state| handler(&mut News { context, state, tab: &tab, frame, params }));
    }
}

fn tab_with(state: &State, frame: &str) -> Option<String> {
    state.tabs.iter().find(|tab| tab.frames.contains_key(frame)).map(|tab| tab.session.clone())
}

fn created(context: &Context, params: &Value) {
    if params["userContext"] != context.id {
        return;
    }
    let frame = text(&params["context"]);
    if params["originalOpener"].is_string() && !context.client.is_firefox() {
        lock(&context.popups).insert(frame.to_owned(), None);
    }
    context.change(|state| match params["parent"].as_str() {
        Some(parent) => tab_with(state, parent).into_iter().for_each(|tab| state.add_frame(&tab, frame)),
        None if state.tab_of(frame).is_none() => state.add_tab(frame, frame),
        None => {}
    });
}

fn destroyed(news: &mut News) {
    if news.frame == news.tab {
        return news.state.remove_tab(news.tab);
    }
    let mut gone = vec![news.params];
    while let Some(frame) = gone.pop() {
        news.state.remove_frame(news.tab, text(&frame["context"]));
        gone.extend(crate::json::list(&frame["children"]));
    }
    news.state.stir(news.tab);
}

fn set_realm(news: &News, realm: Option<&str>) {
    lock(&news.context.popups).get_mut(news.frame).into_iter().for_each(|known| *known = realm.map(String::from));
}

fn signalled(news: &mut News) {
    set_realm(news, news.params["source"]["realm"].as_str());
    match text(&news.params["data"]["value"]) {
        "copied" => news.state.traces.copied = true,
        "opening" => news.state.expect_tab(news.tab),
        _ => {}
    }
    news.state.add_frame(news.tab, news.frame);
}

fn set_loading(news: &mut News, loading: bool) {
    let frame = news.state.tab_of(news.tab).and_then(|tab| tab.frames.get_mut(news.frame));
    frame.into_iter().for_each(|frame| frame.loading = loading);
}

fn navigation_started(news: &mut News, url: &str) {
    news.context.extend_permissions(url);
    let mut navigations = lock(&news.context.navigations);
    let id = &news.params["navigation"];
    if navigations.get(news.frame).is_none_or(|latest| latest.id != *id) {
        navigations.insert(news.frame.to_owned(), Navigation { id: id.clone(), ..Navigation::default() });
        // A blank document is there at once, and its coming is not always told.
        if !url.starts_with("about:") && !url.starts_with("javascript:") {
            news.state.navigation_started(news.tab, news.frame, url);
        }
    }
}

/// Runs `then` on the frame's latest navigation, if the event is about that one.
fn with_navigation(news: &mut News, then: impl FnOnce(&mut News, &mut Navigation)) {
    let context = news.context;
    let mut navigations = lock(&context.navigations);
    if let Some(latest) = navigations.get_mut(news.frame).filter(|latest| latest.id == news.params["navigation"]) {
        then(news, latest);
    }
}

fn committed(news: &mut News) {
    with_navigation(news, |news, navigation| {
        if !std::mem::replace(&mut navigation.committed, true) {
            news.state.navigated(news.tab, news.frame, navigation.failure.as_ref().map(|(url, _)| url.as_str()));
            set_loading(news, true);
            set_realm(news, None);
        }
    });
    news.state.stir(news.tab);
}

fn navigation_ended(news: &mut News) {
    with_navigation(news, |news, _| news.state.navigation_ended(news.tab, news.frame));
}

fn dialog_opened(news: &mut News) {
    if news.params["handler"].as_str().is_some_and(|handler| handler != "ignore") {
        return;
    }
    let message = (news.params["type"] != "beforeunload").then(|| text(&news.params["message"]));
    if !news.state.open_dialog(news.tab, message, text(&news.params["defaultValue"])) {
        drop(news.context.call_in(news.tab, "browsingContext.handleUserPrompt", json!({"accept": true})));
    }
}

/// Each hop of a redirect is a request of its own.
fn request_id(params: &Value) -> String {
    format!("{} {}", text(&params["request"]["request"]), params["redirectCount"])
}

fn request_sent(news: &mut News) {
    let (id, request) = (request_id(news.params), &news.params["request"]);
    let (method, url) = (text(&request["method"]), text(&request["url"]));
    if !url.starts_with("http") {
        return;
    }
    let (chain, hop) = (text(&request["request"]), news.params["redirectCount"].as_u64().unwrap_or_default());
    let place = lock(&news.context.chains).add_hop(chain, hop as usize, request, &mut news.state.requests);
    if !matches!(method, "GET" | "HEAD") && request["bodySize"] != 0 {
        news.state.requests.bodies.insert(place, Body::AtBrowser(chain.to_owned()));
    }
    let beacon = matches!(text(&request["initiatorType"]), "beacon" | "ping");
    if news.params["navigation"].is_string() {
        navigation_started(news, url);
    } else if beacon || matches!(text(&request["destination"]), "script" | "style") {
        news.state.await_request(&id, news.tab, method, url, beacon);
    }
}

fn responded(news: &mut News) {
    let status = news.params["response"]["status"].as_u64().and_then(|status| status.try_into().ok()).unwrap_or(0);
    if news.state.requests.answer(&request_id(news.params), Response::Status(status)) && status >= 400 {
        let cause = format!("the server responded with a status of {status}");
        logs::add_failed_request(&mut news.state.console, text(&news.params["request"]["url"]), &cause);
    }
    // A reply without content leaves the page as it is.
    if matches!(status, 204 | 205) {
        navigation_ended(news);
    }
}

fn request_failed(news: &mut News) {
    let (id, url, error) =
        (request_id(news.params), text(&news.params["request"]["url"]), text(&news.params["errorText"]));
    let unanswered = news.state.requests.answer(&id, Response::Error(error.to_owned()));
    news.state.end_request(&id, news.tab);
    if !unanswered || GIVEN_UP.iter().any(|sign| error.contains(sign)) {
        return;
    }
    logs::add_failed_request(&mut news.state.console, url, error);
    with_navigation(news, |news, navigation| {
        navigation.failure = Some((url.to_owned(), error.to_owned()));
        news.state.navigated(news.tab, news.frame, Some(url));
    });
}

fn download_id(params: &Value) -> String {
    params["download"].as_str().map_or_else(|| format!("{} {}", params["navigation"], params["url"]), String::from)
}

fn download_begun(news: &mut News) {
    let (id, name) = (download_id(news.params), text(&news.params["suggestedFilename"]).to_owned());
    news.state.release(&announcement(news.frame));
    navigation_ended(news);
    news.state.hold(&id, news.tab, Activity::Pending(format!("the download of {name}")), None);
    news.state.downloads.push((id, Download { name, path: None }, false));
}

fn download_ended(news: &mut News) {
    let id = download_id(news.params);
    news.state.release(&id);
    if let Some((_, download, finished)) = news.state.downloads.iter_mut().rfind(|download| download.0 == id) {
        download.path = news.params["filepath"].as_str().filter(|_| !news.context.client.is_remote).map(Into::into);
        *finished = news.params["status"] == "complete";
    }
}
