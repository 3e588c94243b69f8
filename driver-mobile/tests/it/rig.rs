//! The Appium server that the tests share, and engines that drive phones of their own on it.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use driver_mobile::{Device, Mobile, Settings};
use flow_engine::action::{Action, Dialect, Done};
use flow_engine::event::{Failure, FlowResult};
use flow_engine::{Driver, Engine, Platform};
use serde_json::{Value, json};

pub const APP: &str = "com.example.fixture";
pub const BOTH: [Platform; 2] = [Platform::Android, Platform::Ios];

/// The build for a real device, if the tests are to run on one.
pub fn real_build() -> Option<String> {
    std::env::var("FLOW_TEST_APK").ok()
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").and_then(|socket| socket.local_addr()).expect("a free port").port()
}

/// The port of the server: `FLOW_TEST_APPIUM_PORT`, or else that of one which ends with this process.
pub fn appium_port() -> u16 {
    static SERVER: OnceLock<(u16, Child)> = OnceLock::new();
    if let Some(port) = std::env::var("FLOW_TEST_APPIUM_PORT").ok().filter(|_| real_build().is_none()) {
        return port.parse().expect("FLOW_TEST_APPIUM_PORT is a port");
    }
    let start = || {
        let port = free_port();
        let mut serve = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/device/serve"));
        serve.args([if real_build().is_some() { "real" } else { "fake" }, &port.to_string()]);
        let mut server = serve.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("bash");
        let deadline = Instant::now() + Duration::from_secs(600);
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            let is_starting = matches!(server.try_wait(), Ok(None)) && Instant::now() < deadline;
            assert!(is_starting, "Appium did not start: run `driver-mobile/tests/device/serve fake 4723` to see why");
            std::thread::sleep(Duration::from_millis(100));
        }
        (port, server)
    };
    SERVER.get_or_init(start).0
}

/// A fake phone that no other test has. See `tests/device/driver.js` for the characters.
pub fn new_phone(character: &str) -> Device {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    Device::new(format!("{character}-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed)))
}

pub fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.appium = Some(format!("http://127.0.0.1:{}", appium_port()));
    settings.app = Some(real_build().unwrap_or(APP.into()));
    settings.devices.extend(real_build().is_none().then(|| new_phone("plain")));
    settings
}

pub fn driver(platform: Platform, settings: Settings) -> Mobile {
    if platform == Platform::Ios { Mobile::ios(settings) } else { Mobile::android(settings) }
}

pub fn engine(platform: Platform, settings: Settings) -> Engine {
    Engine::builder().driver(driver(platform, settings)).platform(platform).retries(0).build()
}

#[track_caller]
pub fn failure(result: FlowResult) -> Failure {
    result.failure.expect("the flow should have failed")
}

/// What a fake phone has recorded, read in a session of its own and before anything is put back.
pub async fn inspect(platform: Platform, settings: &Settings) -> Value {
    let driver = driver(platform, settings.clone());
    let mut session = driver.open(&Default::default()).await.expect("the phone is free");
    match session.perform(Action::Native(Dialect::Appium, json!({ "command": "fake: inspect" }))).await {
        Ok(Done::Value(record)) => record,
        other => panic!("the phone answered {other:?}"),
    }
}
