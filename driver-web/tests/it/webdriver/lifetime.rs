//! Starting and ending browsers, what passes from one flow to the next, and what an end can't do.

use std::time::{Duration, Instant};

use driver_web::Web;
use flow_engine::action::{Action, ActionError, Chord, DeviceState, Key, Modifiers};
use flow_engine::driver::SessionOptions;
use flow_engine::query::{Query, Reply};
use flow_engine::{Driver, DriverError};
use serde_json::json;

use super::ends::{Chromedriver, firefox, remote, with, without_bidi};
use crate::site::Site;
use crate::visit::{PATIENCE, Visit};

async fn error_of(web: Web) -> String {
    web.open(&SessionOptions::default()).await.err().expect("an error").to_string()
}

async fn open(web: &Web, site: &Site) -> Visit {
    Visit::open(web, &SessionOptions::default(), &site.url("/")).await
}

#[tokio::test]
async fn what_is_missing_or_down_is_named_without_the_access_key() {
    // Bound but not listening, so that nobody else can take the port.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let (down, site, end) = (
        socket.local_addr().unwrap(),
        Site::new(&[("/session", "No node has accessKey=canary")]),
        Chromedriver::start(),
    );
    let keyed = Web::remote(format!("http://ann:canary@{down}/wd/hub"));
    assert!(!format!("{keyed:?}").contains("canary"));
    for (web, words) in [
        (Web::firefox().geckodriver("/no/driver"), "there is no geckodriver at /no/driver"),
        (Web::firefox().geckodriver("false"), "ended as it started; is it geckodriver?"),
        (firefox().browser("/no/firefox"), "there is no browser at /no/firefox"),
        (firefox().browser("false"), "geckodriver did not start a browser"),
        (keyed, &format!("the WebDriver at http://{down} can't be reached: Connection refused")),
        (Web::remote("grid:4444"), "must be a URL"),
        (Web::remote(format!("http://ann:canary=@{down}")), "give it as a capability"),
        (
            with(Web::remote(site.url("/")), json!({"cloud:options": {"accessKey": "canary"}})),
            "does not answer as a WebDriver; it said: No node has accessKey=***",
        ),
        (Web::remote(&end.url).browser("safari"), "did not start a browser"),
        (with(Web::remote(&end.url), json!({"goog:chromeOptions": 1})), "must be an object"),
    ] {
        let error = error_of(web).await;
        assert!(error.contains(words) && !error.contains("canary"), "{error}");
    }
}

#[tokio::test]
async fn nothing_passes_from_one_flow_to_the_next() {
    let end = Chromedriver::start();
    let site = Site::new(&[
        ("/", "<input id=field>"),
        ("/private", "secret"),
        ("/kept", "Cache-Control: max-age=600\n---\nCOUNT"),
    ]);
    let leave = "document.cookie = 'a=1; max-age=600'; localStorage.a = sessionStorage.a = window.name = 1; console.error('old');
        await fetch('/kept'); await new Promise(end => indexedDB.open('a').onsuccess = end);
        await new Promise(end => { const x = new XMLHttpRequest(); x.onloadend = end; x.open('GET', '/private', true, 'ann', 'pw'); x.send() })";
    let read = "[document.cookie, localStorage.length, sessionStorage.length, window.name, (await indexedDB.databases()).length,
        innerWidth, (await navigator.permissions.query({ name: 'geolocation' })).state, (await fetch('/private')).status]";
    let control = |key| {
        Action::Press(Chord { modifiers: Modifiers { control: true, ..Modifiers::default() }, key: Key::Char(key) })
    };
    for web in [firefox(), remote(&end.url)] {
        let mut visit = open(&web, &site).await;
        let clean = visit.script(read).await;
        for actions in [
            vec![Action::Device(DeviceState::Landscape(false)), Action::NewTab],
            vec![Action::Device(DeviceState::Permission("location".into(), true)), control('a'), control('c')],
        ] {
            let fetched = site.count("/kept");
            visit.script(leave).await;
            assert_eq!(site.count("/kept"), fetched + 1);
            visit.fill("field", "secret").await;
            assert_ne!(visit.script(read).await, clean);
            for action in actions {
                visit.act(action).await;
            }
            drop(visit);
            visit = open(&web, &site).await;
            assert_eq!(visit.query(Query::Console).await, Reply::Console(Vec::new()));
            assert!(matches!(visit.query(Query::Tabs).await, Reply::Tabs(tabs) if tabs.len() == 1));
            assert_eq!(visit.script(read).await, clean);
            visit.click("field").await;
            visit.act(control('v')).await;
            assert_eq!(visit.node("field").value, "");
        }
    }
}

#[tokio::test]
async fn without_bidi_logs_and_emulation_are_unsupported() {
    let (end, site) = (Chromedriver::start(), Site::new(&[("/", "<p>Fine")]));
    let mut visit = open(&without_bidi(remote(&end.url)), &site).await;
    for query in [Query::Console, Query::Requests, Query::Downloads] {
        let reply = visit.session.query(query).await;
        assert!(
            matches!(&reply, Err(DriverError::Unsupported(words)) if words.contains("no WebDriver BiDi")),
            "{reply:?}"
        );
    }
    let offline = visit.try_to(Action::Device(DeviceState::Offline(true))).await;
    assert!(matches!(offline, Err(ActionError::Failed(DriverError::Unsupported(_)))), "{offline:?}");
}

/// Set, to a folder for its temporary files, in a run of this program that is to be a host and be killed.
const HOST: &str = "FLOW_TEST_HOST";

/// How many processes have inherited this value of [`HOST`].
#[cfg(target_os = "linux")]
fn processes_of(host: &std::path::Path) -> usize {
    let mark = format!("{HOST}={}", host.display());
    let environments = std::fs::read_dir("/proc")
        .expect("a list")
        .flatten()
        .filter_map(|entry| std::fs::read(entry.path().join("environ")).ok());
    environments.filter(|environment| String::from_utf8_lossy(environment).contains(&mark)).count()
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn firefox_and_geckodriver_die_with_a_host_that_is_killed() {
    if let Some(folder) = std::env::var_os(HOST) {
        let _session = firefox().open(&SessionOptions::default()).await.unwrap();
        std::fs::write(std::path::Path::new(&folder).join("ready"), "").unwrap();
        return tokio::time::sleep(PATIENCE).await;
    }
    let folder = tempfile::tempdir().unwrap();
    let mut command = std::process::Command::new(std::env::current_exe().unwrap());
    command.arg("die_with_a_host_that_is_killed").env(HOST, folder.path()).env("TMPDIR", folder.path());
    let mut host = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    let until = async |done: &dyn Fn() -> bool| {
        let start = Instant::now();
        while !done() && start.elapsed() < PATIENCE {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    until(&|| folder.path().join("ready").exists()).await;
    let running = processes_of(folder.path());
    host.kill().unwrap();
    host.wait().unwrap();
    assert!(running > 3, "only {running} processes were started");
    until(&|| processes_of(folder.path()) == 0).await;
    assert_eq!(processes_of(folder.path()), 0);
}
