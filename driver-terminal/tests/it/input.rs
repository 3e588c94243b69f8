//! What a program reads. No flow here waits for its program, which is slow to start.

use flow_engine::FailureKind;

use crate::{assert_failed, run, run_briefly};

fn keys(modes: &str, steps: &str) -> String {
    format!("Run `python3 tests/fixtures/keys.py {modes}` in a terminal\n{steps}")
}

#[tokio::test]
async fn arrow_keys_follow_the_terminals_mode() {
    run(&keys("1", "Press Up\nWait for \"got(ESCOA)\"")).await.assert_passed();
    run(&keys("", "Press Up\nWait for \"got(ESC[A)\"")).await.assert_passed();
}

#[tokio::test]
async fn each_character_is_a_key_of_its_own_and_never_a_key_name() {
    run(&keys("", "Type \"Up😀\"\nWait for \"got(U) got(p) got(😀)\"")).await.assert_passed();
}

#[tokio::test]
async fn escape_is_not_joined_to_the_next_key() {
    let flow = keys("", "Press Escape\nType \"x\"\nPress Alt+y\nWait for \"got(ESC) got(x) got(ESCy)\"");
    run(&flow).await.assert_passed();
    run(&flow.replace("python3", "ANIMATED=1 python3")).await.assert_passed();
}

#[tokio::test]
async fn a_paste_is_bracketed_only_for_a_program_that_asks() {
    run(&keys("2004", "Paste \"a b\"\nWait for \"got(ESC[200~a bESC[201~)\"")).await.assert_passed();
    run(&keys("", "Paste \"a b\"\nWait for \"got(a b)\"")).await.assert_passed();
}

#[tokio::test]
async fn a_paste_larger_than_the_kernels_buffer_arrives_whole() {
    let flow = "Run `stty raw -echo; head -c 300000 | wc -c` in a terminal\nPaste \"${text}\"\nWait for \"300000\"";
    crate::engine().variable("text", "x".repeat(300_000)).build().run_text(flow).await.assert_passed();
}

#[tokio::test]
async fn a_click_lands_on_the_named_words() {
    let steps = r#"Click "Help"
        Wait for "got(ESC[<0;32;1MESC[<0;32;1m)"
        Right-click "Drop all"
        Verify the screen matches /\[<2;(1[89]|2[0-5]);1M/"#;
    run(&keys("1000 1006", steps)).await.assert_passed();
    run(&keys("1000", "Click \"Help\"\nWait for \"got(ESC[M @!ESC[M#@!)\"")).await.assert_passed();
}

#[tokio::test]
async fn a_click_fails_on_a_tie_and_on_a_program_without_the_mouse() {
    let tie = run_briefly(&keys("1000", "Wait for \"Help\"\nClick \"all\"")).await;
    assert_failed(&tie, 3, FailureKind::Target, &["2"]);
    let deaf = run_briefly(&keys("", "Wait for \"Help\"\nClick \"Help\"")).await;
    assert_failed(&deaf, 3, FailureKind::Target, &["does not take the mouse"]);
}

#[tokio::test]
async fn control_c_stops_a_flood() {
    run("Run `yes tick` in a terminal\nWait for \"tick\"\nPress Ctrl-C\nVerify the command exits with code 130")
        .await
        .assert_passed();
}

#[tokio::test]
async fn input_after_the_exit_fails() {
    let result = run("Run `exit 4` in a terminal\nType \"late\"").await;
    assert_failed(&result, 2, FailureKind::Target, &["exited with code 4"]);
}

#[tokio::test]
async fn what_a_terminal_cannot_do_is_refused_before_anything_starts() {
    for (step, reason) in
        [("Type \"a\" into \"Name\"", "no fields"), ("Press Shift+Enter", "no code"), ("Swipe left", "no gestures")]
    {
        let result = run(&format!("Run `true` in a terminal\n{step}")).await;
        assert_failed(&result, 2, FailureKind::Driver, &[reason]);
        assert!(result.steps.is_empty());
    }
}
