//! Installing, starting and losing the app.

use flow_engine::action::Reset;
use flow_engine::{FailureKind, Platform};

use crate::proxy::Proxy;
use crate::rig::{APP, BOTH, engine, failure, inspect, new_phone, settings};

const STORE: &str = "Type \"left over\" into \"Message\"\nTap \"Send\"\nVerify \"You entered: left over\" appears";
const IS_CLEAN: &str = "Verify \"Nothing yet\" is visible";

fn build(platform: Platform) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().expect("a folder");
    let name = if platform == Platform::Ios { "Fixture.app" } else { "fixture.apk" };
    std::fs::write(folder.path().join(name), "").expect("a file");
    (folder, name.into())
}

#[tokio::test]
async fn a_build_is_installed_and_installed_again_for_each_flow() {
    for platform in BOTH {
        let ((folder, name), mut settings) = (build(platform), settings());
        let by_id = settings.clone();
        (settings.app, settings.reset) = (Some(name), Some(Reset::Reinstall));
        let engine = engine(platform, settings.rooted_at(folder.path()));
        engine.run_text(STORE).await.assert_passed();
        engine.run_text(IS_CLEAN).await.assert_passed();
        engine.shut_down().await;
        assert_eq!(inspect(platform, &by_id).await["installs"], 3, "with the session, and for each flow");
    }
}

#[tokio::test]
async fn relaunching_between_flows_keeps_data() {
    let mut settings = settings();
    settings.reset = Some(Reset::Relaunch);
    let engine = engine(Platform::Android, settings);
    engine.run_text(STORE).await.assert_passed();
    let keeps = "Verify \"You entered: left over\" is visible\nVerify the \"Message\" field is empty";
    engine.run_text(keeps).await.assert_passed();
}

#[tokio::test]
async fn a_real_iphone_is_cleaned_by_reinstalling_or_else_says_so() {
    let ((folder, name), mut settings) = (build(Platform::Ios), settings());
    settings.devices = vec![new_phone("iphone")];
    let message = failure(engine(Platform::Ios, settings.clone()).run_text(IS_CLEAN).await).message;
    assert!(message.contains("can't clear an app's data") && message.contains("reinstall"), "{message}");
    settings.app = Some(folder.path().join(name).display().to_string());
    let engine = engine(Platform::Ios, settings);
    engine.run_text(STORE).await.assert_passed();
    engine.run_text(IS_CLEAN).await.assert_passed();
}

#[tokio::test]
async fn launch_arguments_arrive_as_data_at_every_start() {
    for platform in BOTH {
        let mut settings = settings();
        settings.launch_arguments = vec!["greeting=it's $HOME; ok".into()];
        let greets = "Tap \"Device\"\nVerify \"Greeting: it's $HOME; ok\" is visible";
        engine(platform, settings).run_text(&format!("{greets}\nRelaunch the app\n{greets}")).await.assert_passed();
    }
}

#[tokio::test]
async fn an_app_that_cannot_be_had_is_named() {
    for (app, said) in [
        (None, "no Android app is named"),
        (Some("out/gone.apk"), "the build out/gone.apk is missing"),
        (Some("Fixture.ipa"), "is not one for Android"),
        (Some("com.example.other"), "no app with the id com.example.other is installed"),
    ] {
        let mut settings = settings();
        settings.app = app.map(String::from);
        let failure = failure(engine(Platform::Android, settings).run_text(IS_CLEAN).await);
        assert_eq!(failure.kind, FailureKind::Driver);
        assert!(failure.message.contains(said), "{}", failure.message);
        assert_eq!(failure.message.contains("system: booted"), app == Some("com.example.other"));
    }
}

#[tokio::test]
async fn a_crash_fails_even_a_check_for_absence_and_shows_the_log() {
    for platform in BOTH {
        let engine = engine(platform, settings());
        for _ in 0..2 {
            let failure = failure(engine.run_text("Tap \"Controls\"\nTap \"Crash\"\nVerify \"Lights\" is gone").await);
            assert!(failure.message.contains(&format!("the app {APP} has crashed")), "{}", failure.message);
            assert!(failure.message.contains("IllegalStateException: asked to crash"), "{}", failure.message);
        }
        engine.run_text(IS_CLEAN).await.assert_passed();
    }
}

#[tokio::test]
async fn a_crash_at_launch_is_named() {
    for platform in BOTH {
        let mut settings = settings();
        settings.launch_arguments = vec!["greeting=boom".into()];
        let message = failure(engine(platform, settings).run_text(IS_CLEAN).await).message;
        assert!(message.contains("has crashed") && message.contains("asked to crash"), "{message}");
    }
}

#[tokio::test]
async fn an_app_that_the_flow_stopped_has_not_crashed() {
    for platform in BOTH {
        let flow = format!("Close the app\nVerify \"Nothing yet\" is gone\nOpen the app\n{IS_CLEAN}");
        engine(platform, settings()).run_text(&flow).await.assert_passed();
    }
}

#[tokio::test]
async fn a_facet_that_is_lacking_fails_before_any_request() {
    for (platform, step, reason) in [
        (Platform::Ios, "Turn airplane mode on", "airplane mode on iOS"),
        (Platform::Ios, "Turn Wi-Fi off", "Wi-Fi on iOS"),
        (Platform::Ios, "Open the app switcher", "app switcher on iOS"),
        (Platform::Ios, "Grant the bluetooth permission", "iOS has no permission"),
        (Platform::Android, "Reinstall the app", "needs a build"),
        (Platform::Android, "Hover over \"Send\"", "no pointer"),
    ] {
        let proxy = Proxy::start();
        let failure = failure(engine(platform, proxy.settings()).run_text(&format!("Tap \"Send\"\n{step}")).await);
        assert!(failure.line == 2 && failure.message.contains(reason), "{}", failure.render(false));
        assert!(proxy.requests().is_empty());
    }
}

#[tokio::test]
async fn going_back_on_ios_never_taps_another_button_of_the_bar() {
    let engine = engine(Platform::Ios, settings());
    let mut journey = engine.journey();
    journey.run_text(STORE).await.assert_passed();
    let failure = failure(journey.run_text("Go back").await);
    assert!(failure.render(false).contains("no back button"), "{}", failure.render(false));
    journey.run_text("Verify \"You entered: left over\" is visible").await.assert_passed();
}
