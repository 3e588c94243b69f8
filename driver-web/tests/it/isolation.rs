//! Nothing that a flow leaves passes to the next, though its tab does.

use driver_web::{Isolation, Web};
use flow_engine::action::{Action, Chord, DeviceState, Key, Modifiers};
use flow_engine::driver::SessionOptions;
use flow_engine::query::{Query, Reply};
use serde_json::json;

use crate::site::Site;
use crate::visit::Visit;

const LASTING: &str = "Cache-Control: max-age=600\n---\n";

/// The page loads a public asset, which only a tab that was kept warm does not ask for again.
fn site(more: &[(&str, &str)]) -> Site {
    let asset = format!("{LASTING}// public");
    Site::new(&[&[("/", "<script src=/app.js></script><input id=field>"), ("/app.js", asset.as_str())], more].concat())
}

async fn open(web: &Web, site: &Site) -> Visit {
    Visit::open(web, &SessionOptions::default(), &site.url("/")).await
}

/// Runs `leave` in one session, and expects `read` to give in the next what it gave before.
async fn assert_wiped(web: &Web, site: &Site, leave: &str, read: &str) {
    let mut first = open(web, site).await;
    let clean = first.script(read).await;
    first.script(leave).await;
    first.settle().await;
    assert_ne!(first.script(read).await, clean, "`{leave}` left nothing");
    drop(first);
    assert_eq!(open(web, site).await.script(read).await, clean, "after `{leave}`");
}

#[tokio::test]
async fn storage_is_wiped_from_a_warm_tab() {
    let (web, site) = (Web::chromium(), site(&[("/login", "Set-Cookie: id=1; HttpOnly\n---\n")]));
    for (leave, read) in [
        ("document.cookie = 'a=1; max-age=600'", "document.cookie"),
        ("await fetch('/login')", "(await (await fetch('/echo')).text()).includes('id=1')"),
        ("localStorage.a = 1", "localStorage.length"),
        ("sessionStorage.a = 1", "sessionStorage.length"),
        ("window.name = 'left'", "window.name"),
        ("history.pushState(1, '', '#a')", "history.length"),
        ("await new Promise(end => indexedDB.open('a').onsuccess = end)", "(await indexedDB.databases()).length"),
        ("await caches.open('a')", "caches.keys()"),
        (
            "await (await navigator.storage.getDirectory()).getFileHandle('a', { create: true })",
            "Array.fromAsync((await navigator.storage.getDirectory()).keys())",
        ),
        ("await navigator.storageBuckets.open('a')", "navigator.storageBuckets.keys()"),
        ("navigator.locks.request('a', () => new Promise(() => {})); 0", "(await navigator.locks.query()).held.length"),
        (
            "window.set = 1; onpagehide = () => { window.name = sessionStorage.a = localStorage.a = 1; document.cookie = 'a=1' }; onbeforeunload = e => e.preventDefault()",
            "[window.set, window.name, sessionStorage.length, localStorage.length, document.cookie]",
        ),
    ] {
        assert_wiped(&web, &site, leave, read).await;
    }
    // On a busy machine a wipe may run out of time, and give way to a new context.
    assert!(site.count("/app.js") <= 6, "the tab was replaced {} times", site.count("/app.js"));
}

#[tokio::test]
async fn other_origins_workers_and_credentials_are_left_behind() {
    let frame = "<script>onmessage = e => { if (e.data) localStorage.a = sessionStorage.a = 1; parent.postMessage(localStorage.length + sessionStorage.length, '*') }</script>";
    let (web, site) = (Web::chromium(), site(&[("/frame", frame), ("/worker.js", ""), ("/private", "secret")]));
    let in_frame = |write| {
        format!(
            "new Promise(end => {{ onmessage = e => end(e.data); const f = document.createElement('iframe');
             f.onload = () => f.contentWindow.postMessage({write}, '*'); f.src = `//localhost:${{location.port}}/frame`; document.body.append(f) }})"
        )
    };
    assert_wiped(&web, &site, &in_frame(true), &in_frame(false)).await;
    let registered = "(await navigator.serviceWorker.getRegistrations()).length";
    assert_wiped(&web, &site, "await navigator.serviceWorker.register('/worker.js'); 0", registered).await;
    let log_in = "await new Promise(end => { const x = new XMLHttpRequest(); x.onloadend = end; x.open('GET', '/private', true, 'ann', 'pw'); x.send() })";
    assert_wiped(&web, &site, log_in, "(await fetch('/private')).status").await;
}

#[tokio::test]
async fn only_public_assets_stay_in_the_cache() {
    let (counted, private) = (format!("{LASTING}COUNT"), "Cache-Control: private, max-age=600\n---\nCOUNT");
    let (web, site) =
        (Web::chromium(), site(&[("/page", &counted), ("/api", &counted), ("/me.js", private), ("/user", &counted)]));
    let script = |path| {
        format!(
            "await new Promise(onload => document.head.append(Object.assign(document.createElement('script'), {{ src: '{path}', onload }})))"
        )
    };
    for (path, code) in [
        ("/api", "await (await fetch('/api')).text()".into()),
        ("/me.js", script("/me.js")),
        ("/user", script("/user")),
        ("/page", "location = '/page'".into()),
    ] {
        for round in 1..=2 {
            let mut visit = open(&web, &site).await;
            visit.script(&code).await;
            visit.settle().await;
            assert_eq!(site.count(path), round, "{path}");
        }
    }
}

#[tokio::test]
async fn a_script_without_a_lifetime_stays_only_if_it_is_named_after_its_content() {
    let silent = "Server: test\n---\n";
    let scripts = [
        ("/main.3f9a1c2e.js", silent, true),
        ("/config.js", silent, false),
        ("/live.3f9a1c2e.js", "Cache-Control: no-cache\n---\n", false),
    ];
    let html = scripts.map(|(path, ..)| format!("<script src={path}></script>")).concat();
    let site = Site::new(&[&[("/", html.as_str())], &scripts.map(|(path, head, _)| (path, head))[..]].concat());
    let (web, rounds) = (Web::chromium(), 4);
    for _ in 0..rounds {
        open(&web, &site).await;
    }
    for (path, _, stays) in scripts {
        assert_eq!(site.count(path) < rounds, stays, "{path} was asked for {} times", site.count(path));
    }
}

#[tokio::test]
async fn a_script_that_sets_a_cookie_sets_it_for_each_session() {
    for (path, lifetime) in [("/own.3f9a1c2e.js", ""), ("/own.js", "Cache-Control: max-age=600\n")] {
        let (html, script) = (format!("<script src={path}></script>"), format!("{lifetime}Set-Cookie: a=1\n---\n"));
        let (site, web, rounds) = (Site::new(&[("/", &html), (path, &script)]), Web::chromium(), 4);
        for _ in 0..rounds {
            open(&web, &site).await;
        }
        assert_eq!(site.count(path), rounds, "{path}");
    }
}

#[tokio::test]
async fn a_worker_stores_nothing_for_the_next_session() {
    let storing = "let n = 0; (function store() { indexedDB.open(n++).onsuccess = store })()";
    let stuck = "for (;;) { const x = new XMLHttpRequest(); x.open('GET', '/login', false); x.send() }";
    let site = site(&[("/storing.js", storing), ("/stuck.js", stuck), ("/login", "Set-Cookie: id=1\n---\n")]);
    let web = Web::chromium();
    let read = "await fetch('/slow'); [document.cookie, (await indexedDB.databases()).length]";
    for worker in ["/storing.js", "/stuck.js"] {
        assert_wiped(&web, &site, &format!("new Worker('{worker}'); 0"), read).await;
    }
}

#[tokio::test]
async fn a_late_reply_sets_no_cookie_in_the_next_session() {
    let (web, site) = (Web::chromium(), site(&[("/slow-login", "Set-Cookie: late=1\n---\n")]));
    for code in ["navigator.sendBeacon('/slow-login')", "onpagehide = () => fetch('/slow-login', { keepalive: true })"]
    {
        open(&web, &site).await.script(code).await;
        assert_eq!(
            open(&web, &site).await.script("await fetch('/slow'); await fetch('/slow'); document.cookie").await,
            "",
            "{code}"
        );
    }
}

#[tokio::test]
async fn emulation_permissions_tabs_logs_and_the_clipboard_are_left_behind() {
    let (web, site) = (Web::chromium(), site(&[]));
    let control = |key| {
        Action::Press(Chord { modifiers: Modifiers { control: true, ..Modifiers::default() }, key: Key::Char(key) })
    };
    let read = "[innerWidth, matchMedia('(prefers-color-scheme: dark)').matches, (await navigator.permissions.query({ name: 'geolocation' })).state]";
    for actions in [
        vec![Action::Device(DeviceState::Landscape(false)), Action::Device(DeviceState::DarkMode(true))],
        vec![Action::Device(DeviceState::Permission("location".into(), true))],
        vec![control('a'), control('c'), Action::NewTab],
    ] {
        let mut first = open(&web, &site).await;
        let clean = first.script(&format!("console.error('old'); {read}")).await;
        first.fill("field", "secret").await;
        for action in actions {
            first.act(action).await;
        }
        drop(first);
        let mut next = open(&web, &site).await;
        assert_eq!(next.script(read).await, clean);
        assert!(matches!(next.query(Query::Tabs).await, Reply::Tabs(tabs) if tabs.len() == 1));
        assert_eq!(next.query(Query::Console).await, Reply::Console(Vec::new()));
        next.click("field").await;
        next.act(control('v')).await;
        assert_eq!(next.node("field").value, "");
    }
}

#[tokio::test]
async fn the_pointer_is_not_left_over_the_next_page() {
    let (web, site) = (Web::chromium(), site(&[]));
    let hovered = "for (const width of [99, 98, 97]) { field.style.width = `${width}px`; await new Promise(requestAnimationFrame) }
                   field.matches(':hover')";
    for _ in 0..2 {
        let mut visit = open(&web, &site).await;
        assert_eq!(visit.script(hovered).await, false);
        visit.click("field").await;
        assert_eq!(visit.script(hovered).await, true);
    }
}

#[tokio::test]
async fn a_new_context_keeps_not_even_assets() {
    let (web, site) = (Web::chromium().isolation(Isolation::Context), site(&[]));
    for _ in 0..2 {
        assert_eq!(open(&web, &site).await.script("localStorage.n = localStorage.length").await, json!(0));
    }
    assert_eq!(site.count("/app.js"), 2);
}
