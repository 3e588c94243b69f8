//! Stored profiles, and browser state that passes from one flow to another.

use std::os::unix::fs::PermissionsExt;

use driver_web::Web;
use flow_engine::Settings;
use serde_json::json;

use crate::project::{Project, Ran, finish};
use crate::site::{PASSWORD, Site, TOKEN};

const INSIDE: &str = "Verify \"Dashboard\" appears";

fn project(flows: &[(&str, &str)]) -> Project {
    let password = json!(PASSWORD);
    let profiles = format!(
        "profiles:
  default: {{type: login-form, username: ann, password: {password}, fixed_otp: 004711}}
  stale: {{username: ann, password: not-any-more}}
  late: {{username: ann, password: {password}, fixed_otp: 999999}}
  unset: {{username: ann, password: '${{FLOW_TEST_UNSET}}'}}
  elsewhere: {{site: bank.example, username: ann, password: {password}}}
  token: {{type: inject, cookies: [{{name: sid, value: {TOKEN}}}], localStorage: {{theme: sepia}}, shows: Dashboard}}
  expired: {{type: inject, cookies: [{{name: sid, value: old}}], shows: Dashboard}}
  playwright: {{type: inject, storage_state: state.json}}"
    );
    let project = Project::with(flows);
    project.write(".flows/credentials.yaml", &profiles);
    project
}

fn run(project: &Project, site: &Site, flags: &str) -> Ran {
    project.flow(&format!("run --retries 0 --report json --base-url {} {flags}", site.url))
}

#[test]
fn each_kind_of_profile_logs_in() {
    let site = Site::start();
    let project = project(&[
        ("tests/bare.flow", &format!("Log in\n{INSIDE}")),
        ("tests/two-pages.flow", &format!("Go to /two-pages\nLogin with default credentials\n{INSIDE}")),
        ("tests/inject.flow", "@inject token\nVerify \"Theme: sepia\" appears"),
        ("tests/playwright.flow", "Use playwright credentials\nVerify \"Theme: stored\" appears"),
        ("tests/stranger.flow", "Verify the Password field is visible"),
    ]);
    let cookie = json!({"name": "sid", "value": TOKEN, "domain": "127.0.0.1", "path": "/", "expires": -1, "httpOnly": true, "sameSite": "Lax"});
    let origin = json!({"origin": site.url, "localStorage": [{"name": "theme", "value": "stored"}]});
    project.write("state.json", &json!({"cookies": [cookie], "origins": [origin]}).to_string());

    run(&project, &site, "").expect(0, &["5 passed"]);
    assert_eq!(site.hits("/promo"), 0, "a promo code is no second factor");
}

#[test]
fn a_login_that_does_not_work_fails_its_own_step() {
    let site = Site::start();
    let project = project(&[
        ("tests/a.flow", "Log in"),
        ("tests/b.flow", "Go to /two-pages\nLog in with late credentials"),
        ("tests/c.flow", "Log in with unset credentials"),
        ("tests/d.flow", "Inject expired credentials"),
        ("tests/e.flow", "Log in with nobody credentials"),
    ]);
    let said = [
        "Wrong password",
        "still asks for a one-time code",
        "FLOW_TEST_UNSET is not set",
        "the login did not work",
        "there is no profile \"nobody\"",
        "5 failed",
    ];
    run(&project, &site, "--credentials stale --timeout 2000 --workers 3").expect(1, &said);
    assert_eq!(project.report()[3]["failure"]["kind"], "check");
}

#[test]
fn a_profile_is_not_sent_to_a_site_that_it_is_not_for() {
    let site = Site::start();
    let project = project(&[
        ("tests/a.flow", "Log in with elsewhere credentials"),
        ("tests/b.flow", "Go to /to-other-host\nLog in"),
        ("tests/c.flow", "Go to /to-other-host\nLog in with default credentials"),
        ("tests/d.flow", "Go to /to-other-host\n@inject token"),
    ]);
    let said = [
        "is for bank.example, and this page is on 127.0.0.1",
        "no profile is for localhost",
        "did not ask to go to localhost",
        "4 failed",
    ];
    run(&project, &site, "--timeout 1000 --workers 2").expect(1, &said);
    assert_eq!(site.hits("/enter"), 0);
}

#[test]
fn a_sub_flow_that_reuses_its_state_logs_in_once_for_a_run() {
    let site = Site::start();
    let login = "@reusable\n@reuse-state\nLog in\nClick Darken\nRefresh the page\nSave \"ann\" as user";
    let flow = "@use login\nVerify \"Theme: dark\" appears\nVerify \"${user}\" is \"ann\"";
    let project = project(&[("tests/login.flow", login), ("tests/a.flow", flow)]);

    run(&project, &site, "--repeat 4 --workers 2").expect(0, &["4 passed"]);
    assert_eq!(site.hits("/enter"), 1);
    assert!(
        !project.files().iter().any(|path| path.starts_with(project.path(".flows/state/logins")) && path.is_file())
    );

    // As under nextest, where each test is a process.
    let start = || project.command(&format!("run --base-url {}", site.url)).env("FLOW_RUN_ID", "7").spawn().unwrap();
    [start(), start()].into_iter().for_each(|process| drop(finish(process).expect(0, &["1 passed"])));
    assert_eq!(site.hits("/enter"), 2);
    let saved =
        project.files().into_iter().find(|path| path.starts_with(project.path(".flows/state/logins/shared"))).unwrap();
    assert_eq!(saved.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    std::fs::File::open(&saved).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    run(&project, &site, "").expect(0, &["1 passed"]);
    assert!(!saved.exists());
}

#[test]
fn a_relaunch_keeps_what_the_flow_before_stored_and_clearing_does_not() {
    let site = Site::start();
    let project =
        project(&[("tests/a.flow", "Log in\nClick Darken"), ("tests/b.flow", "Verify \"Theme: dark\" appears")]);
    for (reset, code, said) in [("relaunch", 0, "2 passed"), ("clear_data", 1, "1 passed, 1 failed")] {
        project
            .write(".flows/config.yaml", &format!("suites:\n  story: {{flows: tests, ordered: true, reset: {reset}}}"));
        run(&project, &site, "--timeout 2000").expect(code, &[said]);
    }
}

#[test]
fn debug_wait_fails_at_once_without_a_person() {
    let site = Site::start();
    run(&project(&[("tests/a.flow", "Go to /\n@debug_wait mine")]), &site, "").expect(1, &["waits for a person"]);
    assert_eq!(site.hits("/"), 0);
}

/// The capture goes to the working folder, so the test changes to its project's. No other test depends on it.
#[tokio::test]
async fn a_captured_session_is_private_and_logs_in_again() {
    let site = Site::start();
    let project = project(&[("temp_credentials.yaml", "profiles:\n  kept: {type: inject, localStorage: {pin: 007}}")]);
    std::env::set_current_dir(project.path("")).unwrap();
    let engine = flow_engine::Engine::builder().settings(Settings::load(".flows").unwrap()).base_url(&site.url);
    let engine = engine.driver(Web::chromium()).pause(|_| async {}).build();
    let result = engine.run_text("Log in\nClick Darken\n@debug_wait mine").await;
    engine.shut_down().await;
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
    result.assert_passed();

    let captured = project.read("temp_credentials.yaml");
    assert!(captured.contains(r#"{"pin":"007"}"#) && captured.contains(r#""httpOnly":true"#), "{captured}");
    assert_eq!(project.path("temp_credentials.yaml").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(project.read(".gitignore"), "temp_credentials.yaml\n");
    project.write(".flows/credentials.yaml", &captured);
    project.write("tests/a.flow", "@inject mine\nVerify \"Theme: dark\" appears");
    run(&project, &site, "").expect(0, &["1 passed"]);
}
