//! Verdicts on what a terminal shows.

use std::time::Duration;

use flow_engine::FailureKind::Check;

use crate::{assert_failed, run, run_briefly};

#[tokio::test]
async fn the_screen_is_the_last_rows_and_only_appears_looks_further_back() {
    let start = "Run `seq -f 'row %g' 200` in a terminal\nWait for \"row 200\"";
    run(&format!("{start}\nVerify the screen does not show \"row 20\"\nVerify \"row 20\" appears"))
        .await
        .assert_passed();
    assert_failed(&run(&format!("{start}\nVerify the screen shows \"row 20\"")).await, 3, Check, &["row 200"]);
    assert_failed(&run(&format!("{start}\nVerify \"row 20\" never appears")).await, 3, Check, &[]);
}

#[tokio::test]
async fn the_output_includes_what_has_scrolled_away() {
    let start = "Run `echo Usage; seq 99; read -r` in a terminal\nWait for \"99\"";
    run(&format!("{start}\nVerify the output contains \"Usage\"\nPress Enter\nVerify the output contains \"99\""))
        .await
        .assert_passed();
    assert_failed(&run(&format!("{start}\nVerify the output does not contain \"Usage\"")).await, 3, Check, &[]);
}

#[tokio::test]
async fn a_flood_cannot_prove_that_a_text_never_appeared() {
    let start = "Run `echo Fatal; seq 9000; read -r; seq 100` in a terminal\nWait for \"9000\"";
    let result = run_briefly(&format!("{start}\nVerify \"Panic\" never appears")).await;
    assert_failed(&result, 3, Check, &["too much output"]);
    run(&format!("{start}\nPress Enter\nVerify \"Fatal\" never appears\nVerify \"7\" appears")).await.assert_passed();
}

#[tokio::test]
async fn text_from_before_the_last_key_does_not_pass_as_its_answer() {
    let closed = r#"Run `sleep 0.2; echo Menu; read -rsn1; printf '\e[2J'; sleep 60` in a terminal
        Type "q"
        Verify the screen shows "Menu""#;
    assert_failed(&run_briefly(closed).await, 3, Check, &[]);
    let half_typed = "Run `cat` in a terminal\nType \"$50\"\nVerify \"$5\" appears";
    assert_failed(&run_briefly(half_typed).await, 3, Check, &[]);
}

#[tokio::test]
async fn a_wrapped_word_is_whole() {
    let start = "Run `echo 'The bill: is still unpaid'` in a 21x5 terminal";
    run(&format!("{start}\nVerify the screen shows \"still unpaid\"")).await.assert_passed();
    assert_failed(&run(&format!("{start}\nVerify the screen shows \"paid\"")).await, 2, Check, &[]);
}

#[tokio::test]
async fn the_main_screen_returns_after_the_alternate_one() {
    run(r#"Run `printf 'shore\e[?1049h\e[Hdepths'; read -rsn1; printf '\e[?1049l'` in a terminal
        Wait for "depths"
        Verify the screen does not show "shore"
        Type "q"
        Wait for "shore"
        Verify the screen does not show "depths""#)
    .await
    .assert_passed();
}

#[tokio::test]
async fn a_query_for_the_cursor_is_answered() {
    run(r#"Run `stty -echo; printf '\e[3;4H森\e[6n'; IFS='[' read -rd R _ at; printf " at $at"` in a terminal
        Wait for "森 at 3;6"
        Verify the cursor is at row 3, column 13"#)
    .await
    .assert_passed();
}

#[tokio::test]
async fn colours_and_styles_are_those_of_the_named_words() {
    let start = r"Run `printf '\e[1;31mtwo faults\e[m \e[34;4mlink\e[m \e[2;38;5;46mfaint\e[m \e[7mpicked\e[m \e[43mwarm\e[m plain'`";
    let holds = r#"Verify "two faults" is red
        Verify "faults" is bold
        Verify "link" is blue
        Verify "link" is underlined
        Verify "link" is not bold
        Verify "faint" is dim
        Verify "faint" is green
        Verify "picked" is inverted
        Verify "plain" is white
        Verify "warm" has a yellow background"#;
    run(&format!("{start}\n{holds}")).await.assert_passed();
    for wrong in [r#""faults link" is red"#, r#""link" is red"#, r#""warm" is bold"#, r#""absent" is not red"#] {
        let result = run(&format!("{start}\nVerify {wrong}")).await;
        assert_eq!(result.failure.map(|failure| failure.line), Some(2), "{wrong}");
    }
}

#[tokio::test]
async fn an_exit_code_is_awaited_however_quiet_the_program_is() {
    let start = "Run `echo finished; exec >&- 2>&-; sleep 0.7; exit 5` in a terminal";
    run(&format!("{start}\nVerify the command exits with code 5")).await.assert_passed();
    assert_failed(&run(&format!("{start}\nVerify the command succeeds")).await, 2, Check, &["5"]);
}

#[tokio::test]
async fn a_program_that_still_runs_has_not_failed() {
    assert_failed(&run_briefly("Run `sleep 60` in a terminal\nVerify the command fails").await, 2, Check, &[]);
}

#[tokio::test]
async fn a_hopeless_wait_fails_at_once_with_the_screen_and_the_status() {
    let result = run("Run `echo 'port in use'; exit 9` in a terminal\nWait for \"listening\"").await;
    assert_failed(&result, 2, Check, &["port in use", "exited with code 9"]);
    assert!(result.duration < Duration::from_secs(15), "it waited {:?} of its 30 s", result.duration);
}

#[tokio::test]
async fn an_absence_waits_for_a_program_that_is_still_computing() {
    let busy =
        r#"python3 -c 'import time; [0 for _ in iter(lambda: time.process_time() < 0.5, False)]; print("Broken")'"#;
    let result = run(&format!("Run `{busy}` in a terminal\nVerify the screen does not show \"Broken\"")).await;
    assert_failed(&result, 2, Check, &["Broken"]);
}

#[tokio::test]
async fn a_program_that_redraws_the_same_picture_settles() {
    run(r#"Run `while :; do printf '\rsteady'; sleep 0.05; done` in a terminal
        Verify the screen does not show "shaky""#)
    .await
    .assert_passed();
}

#[tokio::test]
async fn text_is_saved_for_a_later_command() {
    run(r#"Run `echo "ticket $((4000 + 71)) issued"` in a terminal
        Save the number after "ticket" in the output as ticket
        Run `echo closing ${ticket}` in a terminal
        Verify the screen shows "closing 4071"
        Verify the screen does not show "issued""#)
    .await
    .assert_passed();
}

#[tokio::test]
async fn the_end_of_a_flood_is_seen() {
    run("Run `seq 400000` in a terminal\nVerify the command succeeds\nVerify the screen shows \"399999 400000\"")
        .await
        .assert_passed();
}

#[tokio::test]
async fn a_crash_proves_no_absence_unless_the_flow_expects_it() {
    let crash = "Run `ulimit -c 0; kill -SEGV $$` in a terminal";
    for absence in ["Verify the screen does not show \"error\"", "Verify the screen does not match /err/"] {
        assert_failed(&run(&format!("{crash}\n{absence}")).await, 2, Check, &["SIGSEGV"]);
        run(&format!("{crash}\nVerify the command exits with code 139\n{absence}")).await.assert_passed();
    }
    let crash = "Run `ulimit -c 0; echo starting; kill -SEGV $$` in a terminal\nWait for the command to exit";
    let flow = format!("{crash}\nVerify the screen shows \"starting\"\nVerify the screen does not show \"error\"");
    assert_failed(&run(&flow).await, 4, Check, &["SIGSEGV"]);
    for end in ["kill -KILL $$", "exit 101"] {
        let flow = format!("Run `{end}` in a terminal\nVerify the screen does not show \"error\"");
        assert_failed(&run(&flow).await, 2, Check, &["proves no absence"]);
    }
}

#[tokio::test]
async fn what_is_saved_from_the_screen_under_the_name_of_a_secret_is_masked() {
    let result = run(r#"Run `echo key: $((6 * 7))qzv81` in a terminal
        Wait for the command to exit
        Save the word after "key:" as api_token
        Verify "${api_token}" is "other""#)
    .await;
    assert_eq!(result.variables["api_token"], "42qzv81");
    assert_failed(&result, 4, Check, &["••••••"]);
    assert!(!format!("{:?}", (result.failure, result.steps)).contains("42qzv81"));
}
