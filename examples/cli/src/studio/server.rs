//! Serves the page. Whoever reaches it can type in a terminal, so it listens on loopback alone, under a path that holds
//! a token, and refuses other sites' requests.

use std::io;
use std::net::Ipv4Addr;

use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use flow_engine::live::Frame;
use serde::Deserialize;
use serde_json::json;
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot};

use super::{Board, Order, Request};

const LARGEST_UPLOAD: usize = 100 << 20;
const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'";

const PALETTE: (&str, &str) = ("palette.css", include_str!("../../../../report/page/palette.css"));

macro_rules! files {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files!(
    "index.html" "base.css" "stage.css" "panels.css" "main.js" "dom.js" "link.js" "setup.js" "screen.js" "hands.js"
    "toolbar.js" "checks.js" "questions.js" "steps.js" "elements.js" "device.js" "identity.js" "review.js" "debug.js"
    "editor.js" "export.js"
);

#[derive(Clone)]
struct Server {
    board: Board,
    requests: mpsc::Sender<Request>,
    port: u16,
    /// `/TOKEN/`
    root: String,
}

#[derive(Deserialize)]
struct Seen {
    seen: Option<u64>,
}

/// Serves for as long as the runtime lasts, and gives the page's address.
pub(super) async fn serve(port: u16, board: Board, requests: mpsc::Sender<Request>) -> io::Result<String> {
    let unbound = |error: io::Error| io::Error::new(error.kind(), format!("can't listen on port {port}: {error}"));
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await.map_err(unbound)?;
    let mut token = [0; 16];
    getrandom::fill(&mut token).map_err(|error| io::Error::other(error.to_string()))?;
    let root = format!("/{:032x}/", u128::from_ne_bytes(token));
    let server = Server { board, requests, port: listener.local_addr()?.port(), root };
    let address = format!("http://127.0.0.1:{}{}", server.port, server.root);
    let router = Router::new()
        .route("/{token}/", get(async || file("index.html")))
        .route("/{token}/state", get(state))
        .route("/{token}/frame", get(frame))
        .route("/{token}/moment/{moment}", get(moment))
        .route("/{token}/order", post(order))
        .route("/{token}/{name}", get(async |Path((_, name)): Path<(String, String)>| file(&name)))
        .layer(DefaultBodyLimit::max(LARGEST_UPLOAD))
        .layer(middleware::from_fn_with_state(server.clone(), guard))
        .with_state(server);
    // Without this, each small reply may wait 40 ms for the one before.
    let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
    tokio::spawn(async { axum::serve(listener, router).await });
    Ok(address)
}

async fn guard(State(server): State<Server>, request: axum::extract::Request, next: Next) -> Response {
    if let Some(reason) = server.refusal(request.uri().path(), request.headers()) {
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

impl Server {
    fn refusal(&self, path: &str, headers: &HeaderMap) -> Option<&'static str> {
        let is_own = |value: &HeaderValue, scheme: &str| {
            ["127.0.0.1", "localhost"].iter().any(|host| *value == format!("{scheme}{host}:{}", self.port))
        };
        // Every byte is compared, so that the time taken says nothing of the token.
        let differences = self.root.bytes().zip(path.bytes()).fold(0, |bits, (own, given)| bits | own ^ given);
        if !headers.get(header::HOST).is_some_and(|host| is_own(host, "")) {
            Some("This page is served only as 127.0.0.1 or localhost.")
        } else if headers.get(header::ORIGIN).is_some_and(|origin| !is_own(origin, "http://")) {
            Some("Other sites may not use this page.")
        } else if path.len() < self.root.len() || differences != 0 {
            Some("Open the whole address that flow printed.")
        } else {
            None
        }
    }
}

fn file(name: &str) -> Response {
    let Some((_, text)) = FILES.iter().chain([&PALETTE]).find(|file| file.0 == name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let kind = name.rsplit('.').next().unwrap_or_default().replace("js", "javascript");
    ([(header::CONTENT_TYPE, format!("text/{kind}; charset=utf-8"))], *text).into_response()
}

async fn state(State(server): State<Server>, Query(Seen { seen }): Query<Seen>) -> Response {
    let mut states = server.board.state.subscribe();
    let state = states.wait_for(|(count, _)| Some(*count) != seen).await.map(|state| state.clone());
    let (count, state) = state.unwrap_or_default();
    ([("count", count.to_string())], Json(state)).into_response()
}

async fn frame(State(server): State<Server>, Query(Seen { seen }): Query<Seen>) -> Response {
    let mut frames = server.board.frame.subscribe();
    let frame = frames.wait_for(|(count, _)| Some(*count) != seen).await.map(|frame| frame.clone());
    let (count, frame) = frame.unwrap_or_default();
    ([("count", count.to_string())], picture(frame)).into_response()
}

async fn moment(State(server): State<Server>, Path((_, moment)): Path<(String, usize)>) -> Response {
    picture(server.board.moments.borrow().get(moment).cloned().flatten())
}

fn picture(frame: Option<Frame>) -> Response {
    let file = |frame: Frame| ([(header::CONTENT_TYPE, frame.media_type)], frame.bytes.to_vec()).into_response();
    frame.map_or(StatusCode::NO_CONTENT.into_response(), file)
}

async fn order(State(server): State<Server>, Json(order): Json<Order>) -> Json<serde_json::Value> {
    let (reply, answer) = oneshot::channel();
    // A request that is dropped has no answer, which is the error below.
    let _ = server.requests.send(Request { order, reply }).await;
    Json(match answer.await.unwrap_or_else(|_| Err("That can't be done just now.".into())) {
        Ok(value) => json!({ "ok": value }),
        Err(message) => json!({ "error": message }),
    })
}
