//! A site with several kinds of login, which notes each request.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::http::{HeaderMap, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::{Form, Router};

pub const PASSWORD: &str = "c4nary \"é\"&<91x>/+";
pub const TOKEN: &str = "session-7f3a9c1e55d2";

type Requests = Arc<Mutex<Vec<String>>>;

pub struct Site {
    pub url: String,
    requests: Requests,
}

/// Serves a router on a free port for the rest of the test, and gives its URL.
pub fn serve(router: Router) -> String {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").expect("a free port");
    let url = format!("http://{}", listener.local_addr().expect("it has an address"));
    std::thread::spawn(move || {
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
    });
    url
}

impl Site {
    pub fn start() -> Self {
        let requests = Requests::default();
        Self { url: serve(Router::new().fallback(answer).with_state(requests.clone())), requests }
    }

    /// How often a path was asked for.
    pub fn hits(&self, path: &str) -> usize {
        self.requests.lock().expect("the site has not panicked").iter().filter(|asked| *asked == path).count()
    }
}

fn page(body: &str) -> Response {
    Html(format!("<!doctype html><meta charset=utf-8><title>Sign in</title><link rel=icon href=data:,>{body}"))
        .into_response()
}

fn form(action: &str, fields: &str) -> Response {
    page(&format!("<form method=post action={action}>{fields}<button>Continue</button></form>"))
}

async fn answer(
    State(requests): State<Requests>,
    uri: Uri,
    headers: HeaderMap,
    Form(sent): Form<HashMap<String, String>>,
) -> Response {
    requests.lock().expect("the site has not panicked").push(uri.path().to_owned());
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let sent = |name| sent.get(name).map_or("", String::as_str);
    let let_in =
        || ([(header::SET_COOKIE, format!("sid={TOKEN}; Path=/; HttpOnly"))], Redirect::to("/")).into_response();
    let (user, password) =
        ("<label>Username <input name=user></label>", "<label>Password <input name=password type=password></label>");
    match uri.path() {
        "/" if header(header::COOKIE).contains(TOKEN) => page(
            "<h1>Dashboard</h1><label>Promo code <input oninput=fetch('/promo')></label><p id=theme></p>
            <button onclick=localStorage.theme='dark'>Darken</button>
            <script>theme.textContent = 'Theme: ' + (localStorage.theme ?? 'none')</script>",
        ),
        "/" => form("/enter", &format!("{user}{password}")),
        "/two-pages" => form("/second-page", user),
        "/second-page" => form("/ask-code", password),
        "/ask-code" if sent("password") == PASSWORD => {
            let boxes: String = (0..6).map(|index| format!("<input name=d{index} size=1 maxlength=1>")).collect();
            form("/check-code", &format!("<p>Enter your two-factor code</p>{boxes}"))
        }
        "/check-code" if ["d0", "d1", "d2", "d3", "d4", "d5"].map(sent).concat() == "004711" => let_in(),
        "/check-code" => form("/check-code", "<label>One-time code <input name=d0></label>"),
        "/enter" if sent("password") == PASSWORD => let_in(),
        "/enter" | "/ask-code" => form("/enter", &format!("<p role=alert class=error>Wrong password</p>{user}{password}")),
        "/to-other-host" => Redirect::to(&format!("http://{}/", header(header::HOST).replace("127.0.0.1", "localhost"))).into_response(),
        "/leaky" => page(&format!(
            "<form id=f>{user}{password}<button>Log in</button></form><script>f.onsubmit = (event) => {{
                event.preventDefault();
                const secret = f.password.value, base64 = btoa(unescape(encodeURIComponent('ann:' + secret)));
                const all = [secret, encodeURIComponent(secret), JSON.stringify(secret), base64];
                history.pushState(0, '', '?' + new URLSearchParams({{ secret }}));
                console.error(all.join(' '));
                fetch('/track?p=' + all[1]);
                f.replaceWith(...all.map((text) => Object.assign(document.createElement('h2'), {{ textContent: text }})));
            }}</script>"
        )),
        _ => page("<h1>Hello</h1>"),
    }
}
