//! `--webdriver` and `--capabilities`, with chromedriver as the remote end.

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::time::Duration;

use axum::Router;
use axum::response::Html;
use axum::routing::get;
use serde_json::json;

use crate::project::{Project, finish};
use crate::site::{Site, serve};

struct Chromedriver(Child);

impl Drop for Chromedriver {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Starts one, and writes the settings with which it starts the headless shell.
fn remote_end(project: &Project) -> (Chromedriver, String) {
    // It ends if the port that it got for one IP version is taken for the other.
    let started = (0..5).find_map(|_| {
        let mut end =
            Chromedriver(project.command_of("chromedriver").arg("--port=0").spawn().expect("it is installed"));
        let mut lines = BufReader::new(end.0.stdout.as_mut()?).lines().map_while(Result::ok);
        let port = lines.find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")))?;
        Some((end, port))
    });
    let (end, port) = started.expect("chromedriver listens");

    let shell = project
        .command_of("sh")
        .args(["-c", "command -v chromium-headless-shell"])
        .output()
        .expect("a shell runs")
        .stdout;
    let options = json!({"binary": String::from_utf8_lossy(&shell).trim(), "args": ["--no-sandbox"]});
    let settings = json!({"browser": {"webdriver": {"capabilities": {"goog:chromeOptions": options}}}});
    project.write(".flows/config.yaml", &settings.to_string());
    (end, format!("http://127.0.0.1:{port}"))
}

#[test]
fn a_remote_end_gets_the_capabilities_of_the_settings_and_of_each_flag() {
    let site = Site::start();
    let flow =
        "Go to /hello\nVerify \"Hello\" appears\nRun JS: `navigator.userAgent` and verify the result is \"Remote/1\"";
    let project = Project::with(&[("tests/hello.flow", flow)]);
    let (_end, url) = remote_end(&project);
    let run = |more: &str| {
        project.flow(&format!("run --retries 0 --base-url {} --webdriver {url} --browser chromium {more}", site.url))
    };
    let argument = |flag| format!("--capabilities {}", json!({"goog:chromeOptions": {"args": [flag]}}));

    run(&format!("{} {}", argument("--user-agent=Remote/1"), argument("--disable-gpu"))).expect(0, &["1 passed"]);
    assert_eq!(site.hits("/hello"), 1);
    run(r#"--capabilities {"platformName":"amiga"}"#).expect(1, &["capabilities"]);
    let refused = run("--capabilities [1]");
    assert!(refused.code != Some(0) && refused.text.contains("write an object"), "{}", refused.text);
}

#[test]
fn without_bidi_an_absence_never_rests_on_a_load_that_went_unwatched() {
    const PAGE: &str =
        "<button>Hide</button><script>fetch('/slow').then(() => document.body.append('Overdue'))</script>";
    let slow = get(|| tokio::time::sleep(Duration::from_secs(8)));
    let router = Router::new().route("/", get(Html(PAGE))).route("/plain", get(Html("<p>Paid"))).route("/slow", slow);
    let project = Project::with(&[
        ("tests/early.flow", "Go to /\nVerify \"Overdue\" does not appear"),
        (
            "tests/provable.flow",
            "Go to /plain\nVerify \"Overdue\" does not appear\nGo to /\nVerify \"Paid\" does not appear within 1 second\nClick Hide\nVerify \"Paid\" does not appear",
        ),
    ]);
    let (_end, url) = remote_end(&project);
    // The driver reads these itself, as it must under `cargo test`.
    let variables = [("FLOW_WEBDRIVER", url.as_str()), ("FLOW_CAPABILITIES", r#"{"webSocketUrl": false}"#)];
    let run = project.command(&format!("run --retries 0 --base-url {}", serve(router))).envs(variables).spawn();
    finish(run.unwrap()).expect(1, &["early.flow:2", "an absence can't be proved", "1 passed"]);
}
