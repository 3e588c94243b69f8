//! Flows in YAML, whose commands run in a shell that outlives them.

use std::time::Duration;

use flow_engine::{FailureKind, FlowSource};

use crate::{assert_failed, engine, run_yaml};

#[tokio::test]
async fn the_shell_outlives_the_command_and_keeps_its_state() {
    run_yaml(
        r#"
        - { action: spawn, cmd: "cd tests; fruit=plum; false" }
        - { action: wait_for, pattern: '^\$$' }
        - { action: sleep, ms: 300 }
        - { action: type, text: 'echo "$? $fruit ${PWD##*/}"' }
        - { action: wait_for, pattern: '(?<=\n)1 plum tests\n' }
        - { action: type, text: "sleep 60" }
        - { action: send_key, key: C-c }
        - { action: type, text: "echo $?\r\n(sleep 0.5; echo $((50 + 5))) &" }
        - { action: wait_for, pattern: '130[^]* 55\n?' }"#,
    )
    .await
    .assert_passed();
}

#[tokio::test]
async fn the_command_is_not_on_the_screen_and_a_hopeless_wait_ends_at_once() {
    let result = run_yaml(
        r#"
        - { action: spawn, cmd: "echo booting; (exit 3) && echo online" }
        - { action: wait_for, pattern: 'online|eval|FLOW', timeoutMs: 60000 }"#,
    )
    .await;
    assert_failed(&result, 3, FailureKind::Check, &["booting", "exited with code 3"]);
    assert!(result.duration < Duration::from_secs(30), "it waited {:?}", result.duration);
}

#[tokio::test]
async fn a_command_that_cannot_run_matches_no_wait_for_its_name() {
    for (command, said) in [("cd . && no-such-tool", "code 127"), ("echo 'no-such-tool", "the program exited")] {
        let steps = format!("\n- {{ action: spawn, cmd: {command:?} }}\n- {{ action: wait_for, pattern: such-tool }}");
        assert_failed(&run_yaml(&steps).await, 3, FailureKind::Check, &[said]);
    }
}

#[tokio::test]
async fn input_for_a_program_that_crashed_does_not_go_to_the_shell() {
    let result = run_yaml(
        r#"
        - { action: spawn, cmd: "ulimit -c 0; python3 -c 'import os; os.abort()'" }
        - { action: type, text: "hello" }
        - { action: wait_for, pattern: hello }"#,
    )
    .await;
    assert_failed(&result, 3, FailureKind::Target, &["exited with code 134"]);
}

#[tokio::test]
async fn a_wait_of_no_time_still_looks() {
    run_yaml(
        r#"
        - { action: spawn, cmd: "echo there" }
        - { action: wait_for, pattern: there }
        - { action: wait_for, pattern: there, timeoutMs: 0 }"#,
    )
    .await
    .assert_passed();
}

#[tokio::test]
async fn a_fault_in_the_file_names_its_line_before_anything_starts() {
    for step in
        ["action: tap", "action: send_key, key: Escpe", "action: wait_for, pattern: '('", "action: sleep, ms: x"]
    {
        let result = run_yaml(&format!("\n- {{ action: spawn, cmd: 'true' }}\n- {{ {step} }}")).await;
        assert_failed(&result, 3, FailureKind::Flow, &[]);
        assert!(result.steps.is_empty());
    }
}

#[tokio::test]
async fn a_file_with_a_byte_order_mark_and_crlf_keeps_its_lines() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.yaml");
    let lines = "\u{feff}# note\nsteps:\n- action: spawn\n  cmd: echo one\n- action: wait_for\n  pattern: two\n";
    std::fs::write(&path, lines.replace('\n', "\r\n")).unwrap();
    assert_failed(&engine().build().run_flow(FlowSource::file(path)).await, 5, FailureKind::Check, &["one"]);
}

#[tokio::test]
async fn a_failure_that_the_flow_sleeps_through_fails_it_unless_a_step_looks() {
    let crash = r#"{ action: spawn, cmd: "ulimit -c 0; echo starting; sh -c 'kill -SEGV $$'" }"#;
    let (sleep, error) = ("{ action: sleep, ms: 1500 }", "{ action: spawn, cmd: 'echo oops; false' }");
    let run = async |steps: &[&str]| run_yaml(&format!("\n- {}", steps.join("\n- "))).await;
    let (crashed, replaced, failed, looked, interrupted) = tokio::join!(
        async { run(&[crash, sleep]).await },
        async { run(&[crash, sleep, "{ action: spawn, cmd: 'true' }"]).await },
        async { run(&[error, sleep]).await },
        async { run(&[error, sleep, "{ action: wait_for, pattern: oops }", sleep]).await },
        async { run(&["{ action: spawn, cmd: cat }", "{ action: send_key, key: C-c }", sleep]).await },
    );
    assert_failed(&crashed, 3, FailureKind::Check, &["no step looked", "code 139", "starting"]);
    assert_failed(&replaced, 4, FailureKind::Check, &["code 139"]);
    assert_failed(&failed, 3, FailureKind::Check, &["code 1", "oops"]);
    looked.assert_passed();
    interrupted.assert_passed();
}

#[tokio::test]
async fn typing_does_not_excuse_an_error_that_the_flow_sleeps_through() {
    let result = run_yaml(
        r#"
        - { action: spawn, cmd: "python3 -c 'print(1 / int(input()))'" }
        - { action: type, text: "0" }
        - { action: sleep, ms: 2000 }"#,
    )
    .await;
    assert_failed(&result, 4, FailureKind::Check, &["code 1", "ZeroDivisionError"]);
}

#[tokio::test]
async fn a_snapshot_alone_does_not_excuse_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let snapshot = format!("- {{ action: snapshot, outputPath: {:?} }}", folder.path().join("end.txt"));
    let error = "\n- { action: spawn, cmd: 'echo oops; false' }";
    let result = run_yaml(&format!("{error}\n- {{ action: sleep, ms: 1500 }}\n{snapshot}")).await;
    assert_failed(&result, 4, FailureKind::Check, &["code 1", "oops"]);
    run_yaml(&format!("{error}\n- {{ action: wait_for, pattern: oops }}\n{snapshot}")).await.assert_passed();
}
