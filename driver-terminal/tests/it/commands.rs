//! How a command is started.

use flow_engine::FailureKind;

use crate::{assert_failed, engine, run};

#[tokio::test]
async fn a_command_gets_its_folder_environment_and_size() {
    run(r#"Run `ls; echo "$MOOD $TERM"; stty size` in a 50x12 terminal in the folder "tests/fixtures" with MOOD="very calm"
        Verify the screen shows "keys.py"
        Verify the screen shows "very calm xterm-256color 12 50""#)
    .await
    .assert_passed();
}

#[tokio::test]
async fn a_program_is_told_of_a_new_size() {
    run(r#"Run `trap 'stty size' WINCH; stty size; while :; do sleep 0.05; done` in a terminal
        Wait for "30 80"
        Resize the terminal to 120x40
        Wait for "40 120""#)
    .await
    .assert_passed();
}

#[tokio::test]
async fn a_temporary_home_lasts_for_the_flow_and_no_longer() {
    let result = run(r#"Run `mkdir ~/.app; echo -n "$HOME" > where` in a terminal with a temporary home
        Verify the command succeeds
        Save the contents of the file "where" as home
        Run `sleep 0.5; echo 'theme = dusk' > .app/config; sleep 60` in a terminal
        Verify the file "~/.app/config" contains "theme = dusk"
        Verify the file "other" does not exist"#)
    .await;
    let home = &result.assert_passed().variables["home"];
    assert!(home.contains("flow-home-") && !std::path::Path::new(home).exists(), "{home}");
}

#[tokio::test]
async fn a_check_on_a_files_contents_needs_the_file() {
    let flow = "Run `true` in a terminal with a temporary home\nVerify the file \"log\" does not contain \"error\"";
    assert_eq!(run(flow).await.failure.map(|failure| failure.line), Some(2));
}

#[tokio::test]
async fn a_value_is_never_shell_syntax() {
    let flow = r#"Run `printf '<%s>\n' ${v} "${v}" '${v}'; sh -c 'printf "<%s>" ${v}'` with a temporary home
        Verify the screen shows "<${v}> <${v}> <${v}> <${v}>"
        Verify the file "made" does not exist"#;
    engine().variable("v", r#"a'"; $(touch made) * \"#).build().run_text(flow).await.assert_passed();
}

#[tokio::test]
async fn a_missing_program_or_folder_fails_the_step_that_names_it() {
    let program = run("Run `no-such-tool --help` in a terminal\nWait for \"no-such-tool\"").await;
    assert_failed(&program, 1, FailureKind::Flow, &["no program `no-such-tool` on the PATH"]);
    let folder = run("Run `ls` in the folder \"no-such-place\"").await;
    assert_failed(&folder, 1, FailureKind::Flow, &["no folder no-such-place"]);
}
