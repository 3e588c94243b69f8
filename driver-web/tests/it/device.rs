//! Device state, cookies and Playwright's commands.

use flow_engine::action::{Action, AppCommand, DeviceState, Dialect, Done, Reset};
use flow_engine::driver::SessionOptions;
use flow_engine::query::{Cookie, Query, Reply};
use serde_json::{Value, json};

use crate::site::Site;
use crate::visit::{SHARED, Visit, page};

#[tokio::test]
async fn pages_see_the_state_of_the_device() {
    let mut visit = page("").await;
    let widths = "[innerWidth, outerWidth, visualViewport.width, screen.width]";
    assert_eq!(visit.script(widths).await, json!([1280, 1280, 1280, 1280]));
    let place = "(await new Promise(found => navigator.geolocation.getCurrentPosition(found))).coords.latitude";
    for (state, code, value) in [
        (DeviceState::DarkMode(true), "matchMedia('(prefers-color-scheme: dark)').matches", json!(true)),
        (DeviceState::Location { latitude: 48.5, longitude: 2.0 }, place, json!(48.5)),
        (
            DeviceState::Permission("Camera".into(), true),
            "(await navigator.permissions.query({ name: 'camera' })).state",
            json!("granted"),
        ),
        (DeviceState::Landscape(false), "[innerWidth, innerHeight]", json!([720, 1280])),
        (DeviceState::Offline(true), "[navigator.onLine, await fetch('/echo').catch(() => 0)]", json!([false, 0])),
    ] {
        visit.act(Action::Device(state)).await;
        assert_eq!(visit.script(code).await, value, "{code}");
    }
}

#[tokio::test]
async fn a_session_has_its_locale_time_zone_and_clipboard() {
    let site = Site::new(&[("/", "<button id=copy onclick='navigator.clipboard.writeText(`copied`)'>Copy</button>")]);
    let mut options = SessionOptions::default();
    let code = "[navigator.language, (1.5).toLocaleString(), new Date(0).getHours()]";
    assert_eq!(Visit::open(&SHARED, &options, &site.url("/")).await.script(code).await, json!(["en-US", "1.5", 0]));
    (options.locale, options.time_zone, options.uses_clipboard) =
        (Some("de-DE".into()), Some("Asia/Tokyo".into()), true);
    let mut visit = Visit::open(&SHARED, &options, &site.url("/")).await;
    assert_eq!(visit.script(code).await, json!(["de-DE", "1,5", 9]));
    visit.click("copy").await;
    assert_eq!(visit.query(Query::Clipboard).await, Reply::Text(Some("copied".into())));
    visit.act(Action::Device(DeviceState::Clipboard("given".into()))).await;
    assert_eq!(visit.script("navigator.clipboard.readText()").await, "given");
}

#[tokio::test]
async fn cookies_are_set_deleted_and_cleared_with_the_apps_data() {
    let mut visit = page("<p>Shop").await;
    for name in ["a", "b"] {
        visit.act(Action::SetCookie(name.into(), "1".into())).await;
    }
    visit.act(Action::DeleteCookie(Some("a".into()))).await;
    assert_eq!(visit.query(Query::Cookies).await, Reply::Cookies(vec![Cookie { name: "b".into(), value: "1".into() }]));
    let Reply::StoredCookies(stored) = visit.query(Query::AllCookies).await else { panic!() };
    visit.script("localStorage.cart = 1").await;
    visit.act(Action::App(AppCommand::Reset(Reset::ClearData))).await;
    assert_eq!((visit.script("[document.cookie, localStorage.length]").await, visit.text()), (json!(["", 0]), "Shop"));
    visit.act(Action::AddCookies(stored)).await;
    assert_eq!(visit.script("document.cookie").await, "b=1");
}

fn playwright(target: &str, command: &str, args: Value) -> Action {
    Action::Native(Dialect::Playwright, json!({"target": target, "command": command, "args": args}))
}

#[tokio::test]
async fn playwright_commands_run() {
    let mut visit = page(
        "<input id=name><select><option>S<option value=l>L</select><button onclick='this.append(`!`)'>Send it</button>",
    )
    .await;
    for (target, command, args, value) in [
        ("page", "fill", json!({"selector": "#name", "value": "Ann"}), json!(null)),
        ("locator", "press", json!({"selector": "//input", "key": "Shift+KeyA"}), json!(null)),
        ("page", "inputValue", json!({"selector": "id=name"}), json!("AnnA")),
        ("page", "select_option", json!({"selector": "select", "value": "l"}), json!(null)),
        ("page", "input_value", json!({"selector": "select"}), json!("L")),
        ("page", "click", json!({"selector": "text=send"}), json!(null)),
        ("page", "inner_text", json!({"selector": "button"}), json!("Send it!")),
        ("page", "emulate_media", json!({"colorScheme": "dark"}), json!(null)),
        ("page", "set_viewport_size", json!({"viewport_size": {"width": 400, "height": 300}}), json!(null)),
        (
            "page",
            "wait_for_function",
            json!({"expression": "() => matchMedia('(prefers-color-scheme: dark)').matches"}),
            json!(null),
        ),
        ("context", "add_init_script", json!({"script": "window.early = 1"}), json!(null)),
        ("context", "setExtraHTTPHeaders", json!({"headers": {"X-Team": "blue"}}), json!(null)),
        ("page", "goto", json!({"url": "/echo"}), json!(null)),
        ("page", "wait_for_url", json!({"url": "**/ech*"}), json!(null)),
        ("page", "evaluate", json!({"expression": "n => innerWidth + early + n", "arg": 10}), json!(411)),
    ] {
        assert_eq!(visit.act(playwright(target, command, args)).await, Done::Value(value), "{command}");
    }
    assert!(visit.text().contains("X-Team: blue"));
}

#[tokio::test]
async fn other_playwright_commands_and_arguments_are_refused() {
    let mut visit = page("<button>Go</button>").await;
    let unknown = visit.try_to(playwright("page", "route", json!({}))).await.unwrap_err().to_string();
    let manual = include_str!("../../../docs/web.md");
    let listed: Vec<&str> =
        unknown.split([' ', ',']).map(|word| word.trim_end_matches('.')).filter(|word| word.contains('_')).collect();
    assert!(listed.contains(&"emulate_media"), "{unknown}");
    assert_eq!(listed.iter().find(|command| !manual.contains(&format!("`{command}`"))), None);
    let ignored = visit.try_to(playwright("page", "click", json!({"selector": "button", "force": true}))).await;
    assert_eq!(ignored.unwrap_err().to_string(), "click takes no argument \"force\" here");
}
