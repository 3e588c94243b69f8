//! Lists of devices, their settings, and the state that flows leave on them.

use std::time::Duration;

use driver_mobile::Settings;
use flow_engine::action::{Action, Direction, Distance, Done};
use flow_engine::query::{Query, Reply};
use flow_engine::{Driver, Platform};
use serde_json::json;
use tokio::time::timeout;

use crate::proxy::Proxy;
use crate::rig::{BOTH, driver, engine, failure, inspect, new_phone, settings};

#[tokio::test]
async fn each_device_takes_one_flow_at_a_time_in_one_session() {
    let proxy = Proxy::start();
    let mut settings = proxy.settings();
    settings.devices.push(new_phone("plain"));
    let driver = driver(Platform::Ios, settings);
    let options = Default::default();
    let (first, _second) = (driver.open(&options).await.unwrap(), driver.open(&options).await.unwrap());
    assert!(timeout(Duration::from_millis(300), driver.open(&options)).await.is_err());
    first.close().await;
    driver.open(&options).await.unwrap();
    assert_eq!(proxy.sessions(), (2, 0));
    driver.shut_down().await;
    assert_eq!(proxy.sessions(), (2, 2));
    for port in ["\"appium:wdaLocalPort\":8100", "\"appium:wdaLocalPort\":8101"] {
        assert!(proxy.requests().iter().any(|request| request.body.contains(port)));
    }
}

#[tokio::test]
async fn two_drivers_take_turns_at_one_device() {
    let (settings, options) = (settings(), Default::default());
    let [first, second] = [settings.clone(), settings].map(|settings| driver(Platform::Android, settings));
    first.open(&options).await.unwrap();
    assert!(timeout(Duration::from_millis(300), second.open(&options)).await.is_err());
    drop(first);
    second.open(&options).await.unwrap();
}

#[tokio::test]
async fn the_location_lasts_for_the_suite_on_every_device_and_no_longer() {
    for platform in BOTH {
        let mut settings = settings();
        settings.devices.push(new_phone("plain"));
        let engine = engine(platform, settings.clone());
        let mut holds_the_first = engine.journey();
        holds_the_first.run_text("Change location to latitude 59.91, longitude 10.75").await.assert_passed();
        engine.run_text("Tap \"Device\"\nVerify \"Place: 59.91 10.75\" is visible").await.assert_passed();
        holds_the_first.run_text("Switch to dark mode").await.assert_passed();
        holds_the_first.close().await.unwrap();
        engine.shut_down().await;
        let record = inspect(platform, &settings).await;
        assert_eq!((&record["location"], &record["dark"]), (&json!(null), &json!(false)));
    }
}

#[tokio::test]
async fn radios_are_switched_and_put_back() {
    let engine = engine(Platform::Android, settings());
    let shows = |radios| format!("Tap \"Device\"\nVerify \"Radios: {radios}\" is visible");
    let switches = format!("Turn airplane mode on\nTurn Wi-Fi off\n{}", shows("airplane on, wifi off"));
    engine.run_text(&switches).await.assert_passed();
    engine.run_text(&shows("airplane off, wifi on")).await.assert_passed();
}

#[tokio::test]
async fn a_device_that_ignores_airplane_mode_fails_the_step() {
    let mut settings = settings();
    settings.devices = vec![new_phone("stubborn")];
    let message = failure(engine(Platform::Android, settings).run_text("Turn airplane mode on").await).message;
    assert!(message.contains("does not let airplaneMode be switched"), "{message}");
}

#[tokio::test]
async fn attached_files_are_put_on_the_device() {
    let folder = tempfile::tempdir().unwrap();
    let flow = folder.path().join("attach.flow");
    std::fs::write(&flow, "Type \"${file:cat.png} ${file:bill.txt}\" into \"Message\"").unwrap();
    std::fs::write(folder.path().join("cat.png"), "meow").unwrap();
    std::fs::write(folder.path().join("bill.txt"), "due").unwrap();
    let android = json!({ "/sdcard/Pictures/cat.png": "meow", "/sdcard/Download/bill.txt": "due" });
    let ios = json!({ "cat.png": "meow", "@com.example.fixture:documents/bill.txt": "due" });
    for (platform, files) in BOTH.into_iter().zip([android, ios]) {
        let settings = settings();
        engine(platform, settings.clone()).run_flow(flow.as_path()).await.assert_passed();
        assert_eq!(inspect(platform, &settings).await["files"], files);
    }
}

#[tokio::test]
async fn appium_scripts_are_passed_on() {
    let engine = engine(Platform::Ios, settings());
    let flow = r#"run_appium_script {"command": "mobile: setAppearance", "args": {"style": "dark"}}
        Tap "Device"
        Verify "Theme: dark" is visible
        run_appium_script {"command": "mobile: levitate"}"#;
    let failure = failure(engine.run_text(flow).await);
    assert!(failure.line == 4 && failure.message.contains("mobile: levitate"), "{}", failure.render(false));
}

#[tokio::test]
async fn capabilities_and_credentials_reach_the_server() {
    let proxy = Proxy::start();
    let address = proxy.settings().appium.unwrap().replace("://", "://ann:p%40ss@");
    let settings: Settings = serde_json::from_value(json!({
        "appium": address,
        "app": "com.example.fixture",
        "reset": "relaunch",
        "capabilities": { "language": "nb", "newCommandTimeout": 7, "cloud:options": { "build": 1 } },
        "devices": [{ "udid": new_phone("plain").udid, "capabilities": { "language": "fi" } }],
    }))
    .unwrap();
    assert!(!format!("{settings:?}").contains("ann"));
    let given = &inspect(Platform::Android, &settings).await["capabilities"];
    assert_eq!([&given["language"], &given["newCommandTimeout"]], [&json!("fi"), &json!(7)]);
    assert_eq!(given["cloud:options"], json!({ "build": 1 }));
    assert!(proxy.requests().iter().all(|request| request.authorization.as_deref() == Some("Basic YW5uOnBAc3M=")));
}

#[tokio::test]
async fn scrolling_skips_no_row_and_knows_the_end() {
    for platform in BOTH {
        let engine = engine(platform, settings());
        let mut journey = engine.journey();
        journey.run_text("Tap \"Rows\"").await.assert_passed();
        let session = journey.session().unwrap();
        let mut ids = std::collections::BTreeMap::new();
        loop {
            for run in session.observe().await.unwrap().tree.iter().filter(|run| run.text.starts_with("Crate")) {
                assert_eq!(*ids.entry(run.text.clone()).or_insert(run.id), run.id, "a row keeps its id");
            }
            if session.perform(Action::Scroll(None, Direction::Down, Distance::Screens(1.0))).await.unwrap()
                == Done::Unmoved
            {
                break;
            }
        }
        assert_eq!(ids.len(), 60);
    }
}

#[tokio::test]
async fn xpath_finds_nodes_whose_attributes_can_be_read() {
    let driver = driver(Platform::Android, settings());
    let mut session = driver.open(&Default::default()).await.unwrap();
    let Ok(Reply::Nodes(nodes)) = session.query(Query::XPath("//*[@text=\"Send\"]".into())).await else { panic!() };
    let class = session.query(Query::Attribute(nodes[0], "class".into())).await;
    assert_eq!(class, Ok(Reply::Text(Some("android.widget.Button".into()))));
}
