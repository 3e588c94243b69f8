//! What holds on any phone that has the test app: both fakes, or a real Android device.

use flow_engine::conformance::{Fixture, check};
use flow_engine::event::FlowResult;
use flow_engine::{FailureKind, Platform};
use futures::future::join_all;

use crate::rig::{self, BOTH, driver, engine, failure, settings};

fn platforms() -> &'static [Platform] {
    if rig::real_build().is_some() { &[Platform::Android] } else { &BOTH }
}

/// Runs the flows one after another on one phone of each platform, and gives the results of the last.
async fn run(flows: &[&str]) -> Vec<FlowResult> {
    let on = |&platform| async move {
        let engine = engine(platform, settings());
        let (last, earlier) = flows.split_last().expect("a flow");
        for flow in earlier {
            engine.run_text(flow).await.assert_passed();
        }
        engine.run_text(last).await
    };
    join_all(platforms().iter().map(on)).await
}

async fn passes(flows: &[&str]) {
    for result in run(flows).await {
        result.assert_passed();
    }
}

async fn fails_at_its_last_line(flow: &str) {
    for failure in run(&[flow]).await.into_iter().map(failure) {
        assert_eq!(failure.line, flow.lines().count(), "{}", failure.render(false));
        assert!(matches!(failure.kind, FailureKind::Check | FailureKind::Target), "{}", failure.render(false));
    }
}

#[test]
fn the_driver_keeps_the_contract() {
    for &platform in platforms() {
        check(&driver(platform, settings()), &Fixture::new([])).unwrap();
    }
}

#[tokio::test]
async fn text_beyond_ascii_and_like_syntax_is_typed_as_it_is() {
    passes(&[r#"Type "Ærø 大阪 🎈" into "Message"
        Verify the "Message" field equals "Ærø 大阪 🎈"
        Type "{tab} {enter} C:\n" into "Message"
        Verify the "Message" field equals "{tab} {enter} C:\n"
        Verify "Nothing yet" is visible"#])
    .await;
}

#[tokio::test]
async fn a_hint_is_not_a_value() {
    passes(&[r#"Verify the "Message" field is empty
        Type "Message" into "Passcode"
        Clear the "Passcode" field
        Verify the "Passcode" field is empty"#])
    .await;
    fails_at_its_last_line(r#"Verify the "Message" field contains "Message""#).await;
}

#[tokio::test]
async fn keys_go_to_the_field_that_was_filled() {
    passes(&[r#"Type "bolts" into "Message"
        Verify the keyboard is visible
        Press Backspace
        Type " cutter"
        Press Enter
        Verify "You entered: bolt cutter" appears
        Hide the keyboard
        Verify the keyboard is not visible"#])
    .await;
}

#[tokio::test]
async fn a_button_under_the_keyboard_is_uncovered_before_it_is_tapped() {
    passes(&[r#"Type "12" into "Passcode"
        Type "34"
        Tap "Reveal"
        Verify "Revealed: 1234" appears"#])
    .await;
}

#[tokio::test]
async fn what_is_under_the_keyboard_is_not_visible() {
    fails_at_its_last_line("Verify \"Reveal\" is visible\nTap the \"Message\" field\nVerify \"Reveal\" is visible")
        .await;
}

#[tokio::test]
async fn hidden_words_ids_and_rows_out_of_view_are_not_on_the_screen() {
    passes(&[r#"Verify "Something went wrong" is not visible
        Verify "Jackpot" is not visible
        Tap the Rows tab
        Verify "Crate 2" is visible
        Verify "Crate 55" is not visible"#])
    .await;
}

#[tokio::test]
async fn a_long_list_is_searched_in_both_directions() {
    passes(&[r#"Tap "Rows"
        Find "Crate 31" on the page
        Tap "Pick" next to "Crate 31"
        Verify "Picked number 31" appears
        Find "Crate 3" on the page
        Long press on "Crate 3"
        Verify "Held number 3" appears
        Tap the "Crate 3" row
        Verify "Opened number 3" appears
        Scroll to the bottom
        Verify "Crate 60" is visible"#])
    .await;
}

#[tokio::test]
async fn a_search_for_a_missing_row_ends() {
    fails_at_its_last_line("Tap \"Rows\"\nFind \"Crate 61\" on the page").await;
}

#[tokio::test]
async fn gestures_reach_their_targets() {
    passes(&[r#"Tap "Controls"
        Swipe left on "Pad"
        Verify "Last: swiped left" appears
        Swipe down on "Pad"
        Verify "Last: swiped down" appears
        Pinch to zoom in on "Pad"
        Verify "Last: enlarged" appears
        Pinch to zoom out on "Pad"
        Verify "Last: shrunk" appears
        Drag "Token" to "Basket"
        Verify "Last: dropped" appears"#])
    .await;
}

#[tokio::test]
async fn switches_and_sliders_are_set() {
    passes(&[r#"Tap "Controls"
        Verify the "Lights" switch is off
        Turn on the "Lights" switch
        Verify the "Lights" switch is on
        Set the "Level" slider to 70
        Verify "Level is 70" appears
        Drag the "Level" slider all the way to the right
        Verify "Level is 100" appears
        Swipe left on the slider
        Verify "Level is 100" is gone"#])
    .await;
}

#[tokio::test]
async fn a_check_waits_for_a_spinner() {
    fails_at_its_last_line("Tap \"Controls\"\nTap \"Load\"\nVerify \"Last: loaded\" is not visible").await;
}

#[tokio::test]
async fn a_tap_waits_for_a_moving_target_and_back_returns() {
    passes(&[r#"Tap "Controls"
        Tap "Details"
        Tap "Agree"
        Verify "Agreed" appears
        Go back
        Verify the "Lights" switch is visible"#])
    .await;
}

#[tokio::test]
async fn alerts_are_answered_by_meaning_and_permissions_do_not_outlast_a_flow() {
    let answers = r#"Tap "Controls"
        Tap "Erase"
        Verify "Erase everything?" appears
        Dismiss the alert
        Verify "Last: kept" appears
        Tap "Erase"
        Tap "OK"
        Verify "Last: erased" appears
        Tap "Device"
        Tap "Use camera"
        Accept the alert
        Verify "Camera: granted" appears"#;
    let settings = r#"Tap "Device"
        Verify "Camera: withheld" is visible
        Grant the camera permission
        Verify "Camera: granted" appears
        Deny the camera permission
        Tap "Device"
        Verify "Camera: withheld" is visible"#;
    passes(&[answers, settings]).await;
}

#[tokio::test]
async fn device_state_is_set_and_put_back_for_the_next_flow() {
    let changes = r#"Open the deeplink "fixture://crate/9"
        Verify "Link: fixture://crate/9" appears
        Switch to dark mode
        Set the clipboard to "żółć 7"
        Verify the clipboard contains "żółć 7"
        Rotate to landscape
        Verify "Theme: dark", "Held: sideways" and "Copied: żółć 7" are visible"#;
    let finds_none = r#"Tap "Device"
        Verify "Theme: light", "Held: upright", "Copied: nothing" and "Link: none" are visible"#;
    passes(&[changes, finds_none]).await;
}

#[tokio::test]
async fn data_outlasts_the_home_button_and_a_relaunch_but_not_clearing() {
    passes(&[r#"Type "kept" into "Message"
        Tap "Send"
        Press Home
        Verify "You entered: kept" is gone
        Open the app
        Verify the "Message" field equals "kept"
        Relaunch the app
        Verify "You entered: kept" is visible
        Verify the "Message" field is empty
        Clear app data and restart
        Verify "Nothing yet" is visible"#])
    .await;
}
