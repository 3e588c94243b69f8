//! Starting and ending the browser, and pages that misbehave.

use std::time::Duration;

use driver_web::Web;
use flow_engine::Driver;
use flow_engine::action::Fragment;
use flow_engine::driver::SessionOptions;
use flow_engine::query::Query;
use tokio::time::timeout;

use crate::site::Site;
use crate::visit::Visit;

async fn error_of(web: Web, options: &SessionOptions) -> String {
    web.open(options).await.err().expect("an error").to_string()
}

#[tokio::test]
async fn a_wrong_setting_is_named() {
    let mut options = SessionOptions::default();
    assert_eq!(error_of(Web::chromium().browser("/no/browser"), &options).await, "there is no browser at /no/browser");
    assert!(error_of(Web::chromium().browser("false"), &options).await.contains("ended as it started"));
    options.time_zone = Some("Mars/Base".into());
    assert_eq!(error_of(Web::chromium(), &options).await, "the browser knows no time zone \"Mars/Base\"");
}

#[tokio::test]
async fn a_page_that_hangs_or_floods_does_not_hold_up_the_next_session() {
    let (web, site) = (Web::chromium().user_agent("Tester"), Site::new(&[("/", "<p>Fine")]));
    for code in
        ["for (;;);", "for (;;) console.error('flood')", "for (;;) alert(1)", "onpagehide = () => { for (;;); }"]
    {
        let mut visit = Visit::open(&web, &SessionOptions::default(), &site.url("/")).await;
        assert_eq!((visit.script("navigator.userAgent").await.as_str(), visit.text()), (Some("Tester"), "Fine"));
        let _ =
            timeout(Duration::from_millis(300), visit.session.query(Query::Script(vec![Fragment::Code(code.into())])))
                .await;
    }
    assert_eq!(Visit::open(&web, &SessionOptions::default(), &site.url("/")).await.text(), "Fine");
}

/// The id and the profile folder of the browser that was started with this argument.
#[cfg(target_os = "linux")]
fn process_with(mark: &str) -> Option<(String, std::path::PathBuf)> {
    std::fs::read_dir("/proc").ok()?.flatten().find_map(|entry| {
        let line = std::fs::read_to_string(entry.path().join("cmdline")).ok().filter(|line| line.contains(mark))?;
        let profile = line.split(['\0', ' ']).find_map(|argument| argument.strip_prefix("--user-data-dir="))?;
        Some((entry.file_name().into_string().ok()?, profile.into()))
    })
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_killed_browser_fails_its_sessions_and_is_started_again() {
    let mark = format!("--started-by-test-{}", std::process::id());
    let (web, site) = (Web::chromium().args([&mark]), Site::new(&[("/", "<p>Fine")]));
    let mut visit = Visit::open(&web, &SessionOptions::default(), &site.url("/")).await;
    while let Some((id, _)) = process_with(&mark) {
        std::process::Command::new("sh").args(["-c", &format!("kill -9 {id}")]).status().unwrap();
    }
    let error = loop {
        match visit.session.changed(visit.screen.pulse.revision).await {
            Ok(pulse) => visit.screen.pulse = pulse,
            Err(error) => break error.to_string(),
        }
    };
    assert!(error.starts_with("the browser ended unexpectedly"), "{error}");
    assert_eq!(Visit::open(&web, &SessionOptions::default(), &site.url("/")).await.text(), "Fine");
    let (_, profile) = process_with(&mark).unwrap();
    web.shut_down().await;
    assert!(!profile.parent().unwrap().exists());
    while process_with(&mark).is_some() {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
