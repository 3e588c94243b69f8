//! Servers and devices that fail. Each gives a driver error, no panic on any thread, and an ended session.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use flow_engine::{Engine, FailureKind, Platform};
use serde_json::json;

use crate::proxy::{Mischief, Proxy};
use crate::rig::{engine, failure, free_port, new_phone, settings};

const FLOW: &str = "Tap \"Send\"\nVerify \"Nothing yet\" is gone";

/// A panic in one of appium-client's tasks would be caught by the runtime, and show only in the hook.
async fn fails_with(engine: &Engine, flow: &str, said: &str) -> String {
    static WATCH: Once = Once::new();
    static PANICKED: AtomicBool = AtomicBool::new(false);
    WATCH.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            PANICKED.fetch_or(std::thread::current().name() == Some("driver-mobile"), Ordering::SeqCst);
            usual(panic);
        }));
    });
    let failure = failure(engine.run_text(flow).await);
    assert!(!PANICKED.load(Ordering::SeqCst));
    assert!(failure.kind == FailureKind::Driver && failure.message.contains(said), "{}", failure.render(false));
    failure.render(false)
}

fn bad_answers() -> Vec<(Mischief, &'static str)> {
    let error = |name: &str| json!({ "value": { "error": name, "message": "no way" } }).to_string().into_bytes();
    vec![
        (Mischief::Answer(401, error("unauthorized")), "wants other credentials (401 Unauthorized): no way"),
        (Mischief::Answer(502, error("unknown error")), "is unavailable (502 Bad Gateway)"),
        (Mischief::Answer(502, b"<h1>Bad gateway</h1>".into()), "is unavailable (502 Bad Gateway)"),
        (Mischief::Answer(500, error("a name of its own")), "no way"),
        (Mischief::Answer(200, vec![0xff, 0xfe, 0x00]), "gave no WebDriver answer"),
        (Mischief::Answer(200, b"[]".into()), "gave no WebDriver answer"),
        (Mischief::HangUp, "can't be reached"),
    ]
}

#[tokio::test]
async fn a_server_that_is_down_is_named_without_its_key() {
    let (mut settings, port) = (settings(), free_port());
    settings.appium = Some(format!("http://ann:canary-key@127.0.0.1:{port}"));
    let said = format!("the Appium server at http://127.0.0.1:{port}/ can't be reached: Connection refused");
    assert!(!fails_with(&engine(Platform::Android, settings), FLOW, &said).await.contains("canary"));
}

#[tokio::test]
async fn a_key_that_the_server_repeats_is_masked() {
    let proxy = Proxy::start();
    proxy.set(Some(("", Mischief::Answer(401, b"bad key canary-key".into()))));
    let mut settings = proxy.settings();
    (settings.username, settings.access_key) = (Some("ann".into()), Some("canary-key".into()));
    fails_with(&engine(Platform::Ios, settings), FLOW, "bad key ***").await;
}

#[tokio::test]
async fn bad_answers_at_the_start_are_errors_and_the_next_flow_tries_again() {
    let proxy = Proxy::start();
    let engine = engine(Platform::Android, proxy.settings());
    for (mischief, said) in bad_answers() {
        proxy.set(Some(("", mischief)));
        fails_with(&engine, FLOW, said).await;
    }
    proxy.set(None);
    engine.run_text(FLOW).await.assert_passed();
}

#[tokio::test]
async fn bad_answers_in_a_flow_are_errors_and_every_session_is_ended() {
    let proxy = Proxy::start();
    let engine = engine(Platform::Ios, proxy.settings());
    for (mischief, said) in bad_answers() {
        proxy.set(Some(("/actions", mischief)));
        fails_with(&engine, FLOW, said).await;
    }
    let taps = proxy.requests().iter().filter(|request| request.line.ends_with("/actions")).count();
    assert_eq!(taps, bad_answers().len(), "a tap that may have been sent is not sent again");
    drop(engine);
    let (started, ended) = proxy.sessions();
    assert_eq!(started, ended);
}

#[tokio::test]
async fn a_capability_of_the_wrong_type_is_named() {
    for (name, value) in [("appium:noReset", json!([1])), ("goog:chromeOptions", json!(1))] {
        let mut settings = settings();
        settings.capabilities.insert(name.into(), value);
        fails_with(&engine(Platform::Android, settings), FLOW, name.trim_start_matches("appium:")).await;
    }
}

#[tokio::test]
async fn a_server_that_hangs_is_given_up_on() {
    let proxy = Proxy::start();
    let mut settings = proxy.settings();
    (settings.request_timeout, settings.start_timeout) = (Some(3000), Some(4000));
    let engine = engine(Platform::Android, settings);
    proxy.set(Some(("", Mischief::Hang)));
    fails_with(&engine, FLOW, "gave no answer within 4 s").await;
    proxy.set(Some(("/source", Mischief::Hang)));
    fails_with(&engine, FLOW, "gave no answer within 3 s").await;
    engine.shut_down().await;
    assert_eq!(proxy.sessions(), (2, 1));
}

#[tokio::test]
async fn the_session_is_ended_while_a_request_hangs() {
    let proxy = Proxy::start();
    proxy.set(Some(("/source", Mischief::Hang)));
    let engine = engine(Platform::Android, proxy.settings());
    let is_stuck = async {
        while !proxy.requests().iter().any(|request| request.line.ends_with("/source")) {
            tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        }
    };
    tokio::select! {
        result = engine.run_text(FLOW) => panic!("the flow ended: {:?}", result.failure),
        () = is_stuck => engine.shut_down().await,
    }
    assert_eq!(proxy.sessions(), (1, 1));
}

#[tokio::test]
async fn a_dead_device_in_a_list_fails_one_flow_and_gets_no_more() {
    let (mut settings, mut dead) = (settings(), new_phone("dead"));
    dead.appium = Some(format!("http://127.0.0.1:{}", free_port()));
    settings.devices.insert(0, dead);
    let engine = engine(Platform::Android, settings);
    fails_with(&engine, FLOW, "gets no more flows: the Appium server").await;
    engine.run_text(FLOW).await.assert_passed();
}

#[tokio::test]
async fn a_lost_device_fails_its_flow_and_the_next_gets_a_new_session() {
    let proxy = Proxy::start();
    let engine = engine(Platform::Android, proxy.settings());
    let unplug = "run_appium_script {\"command\": \"fake: unplug\"}";
    fails_with(&engine, &format!("{unplug}\n{FLOW}"), "Appium has lost the device").await;
    engine.run_text(FLOW).await.assert_passed();
    engine.run_text(unplug).await.assert_passed();
    engine.run_text(FLOW).await.assert_passed();
    assert_eq!(proxy.sessions(), (3, 2));
}
