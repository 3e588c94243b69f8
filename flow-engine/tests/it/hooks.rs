//! Setup, teardown and `${hooks:…}`: in English, as commands and as closures.

use flow_engine::event::{Phase, Status};
use flow_engine::{FailureKind, Options};

use crate::project::{FAILS, PASSES, Project, eventually, failure, note};

const TEARDOWN: &str = "@teardown\n  - Save \"cleaned\" as note\n  - Run ${hooks:Note}\n";

#[tokio::test]
async fn hooks_of_the_settings_the_suite_and_the_flow_nest() {
    let hook = |name| format!("  {name}:\n    steps:\n      - Save \"{name}\" as note\n      - Run ${{hooks:Note}}\n");
    let hooks: String = ["A", "B", "Y", "Z"].map(hook).concat();
    let config =
        format!("setup: A\nteardown: Z\nsuites:\n  s: {{flows: a.flow, setup: [B], teardown: [Y]}}\nhooks:\n{hooks}");
    let flow = format!("{}{TEARDOWN}@setup Save \"set up\" as note, then run ${{hooks:Note}}", note("body"));
    let project = Project::with(&[("a.flow", &flow), (".flows/config.yaml", &config)]);
    let suite = project.suite(Options { suites: vec!["s".into()], ..Options::default() }).await;
    let mut phases: Vec<_> = suite.assert_passed().flows[0].steps.iter().map(|step| step.phase).collect();
    phases.dedup();
    assert_eq!(phases, [Phase::Setup, Phase::Body, Phase::Teardown]);
    assert_eq!(project.notes.all(), ["A", "B", "set up", "body", "cleaned", "Y", "Z"]);
}

#[tokio::test]
async fn teardown_runs_after_a_failure_a_failed_setup_and_a_timeout() {
    for steps in [FAILS, "@setup Verify \"${hooks:Note}\" is \"0\"\nWait 1 ms", "@timeout 50ms\nWait 60 seconds"] {
        let project = Project::with(&[("a.flow", &format!("{TEARDOWN}{steps}"))]);
        assert_eq!(failure(&project.run("a.flow").await).kind, FailureKind::Check);
        assert_eq!(project.notes.all().last().unwrap(), "cleaned");
    }
}

#[tokio::test]
async fn cancelling_fails_what_runs_tears_it_down_and_skips_the_rest() {
    let project =
        Project::with(&[("a.flow", &format!("{TEARDOWN}{}Wait 60 seconds", note("began"))), ("b.flow", PASSES)]);
    let engine = project.engine().build();
    let scope = engine.scoped();
    let cancel = async {
        eventually("the first step", || !project.notes.all().is_empty()).await;
        scope.cancel();
    };
    let (suite, ()) = tokio::join!(scope.run_suite([project.folder.path()]), cancel);
    assert_eq!(failure(&suite.flows[0]).message, "the run was interrupted");
    assert_eq!((suite.flows[1].status, suite.passed()), (Status::Skipped, false));
    assert_eq!(project.notes.all(), ["began", "cleaned"]);
    engine.run_text(PASSES).await.assert_passed();
}

#[tokio::test]
async fn a_failed_teardown_fails_the_flow_and_the_next_one_still_runs() {
    let project = Project::with(&[("a.flow", &format!("{PASSES}\n@teardown Verify \"${{x}}\" is \"b\"\n{TEARDOWN}"))]);
    assert_eq!(failure(&project.run("a.flow").await).line, 3);
    assert_eq!(project.notes.all(), ["cleaned"]);
}

#[tokio::test]
async fn a_hook_as_a_value_runs_once_and_as_a_step_runs_again() {
    let steps = "Verify \"${hooks:Note}\" is \"1\"\nVerify \"${hooks:Note}\" is \"1\"\nRun ${hooks:Note}\nVerify \"${hooks:Note}\" is \"2\"";
    Project::with(&[]).engine().build().run_text(steps).await.assert_passed();
}

#[tokio::test]
async fn a_hook_that_is_unknown_or_panics_fails_its_flow() {
    let project = Project::with(&[]);
    let engine = project.engine().hook("Crash", |call| async move { Ok(call.variables["absent"].clone()) }).build();
    let unknown = engine.run_text(&format!("{}Run ${{hooks:Crsh}}", note("ran"))).await;
    assert_eq!(failure(&unknown).help.as_deref(), Some("there are: Crash, Note"));
    assert!(project.notes.all().is_empty());
    assert!(failure(&engine.run_text("Run ${hooks:Crash}").await).message.starts_with("the hook \"Crash\" panicked"));
}

#[cfg(unix)]
mod commands {
    use super::*;

    const CONFIG: &str = r#"
hooks:
  Order: {run: 'printf "{\"order\": 17, \"who\": \"%s\"}" "${FLOW_VAR_name}"'}
  Broken: {run: 'echo the database is locked >&2; exit 3'}
  Slow: {run: 'sleep 60', timeout: 100ms}
  Daemon: {run: 'mkfifo alive; sleep 60 3<>alive & echo started'}
"#;

    #[tokio::test]
    async fn a_command_gets_variables_as_data_and_gives_some_back() {
        let project = Project::with(&[(".flows/config.yaml", CONFIG)]);
        let result =
            project.engine().variable("name", "$(touch oops); Ann").build().run_text("Run ${hooks:Order}").await;
        assert_eq!(
            (&*result.assert_passed().variables["order"], &*result.variables["who"]),
            ("17", "$(touch oops); Ann")
        );
        assert!(!project.path("oops").exists());
    }

    #[tokio::test]
    async fn a_command_that_fails_or_hangs_says_so() {
        let engine =
            Project::with(&[(".flows/config.yaml", CONFIG)]).settings().unwrap().rooted_at(std::env::temp_dir());
        let engine = flow_engine::Engine::builder().settings(engine).build();
        let shown = failure(&engine.run_text("Run ${hooks:Broken}").await).to_string();
        assert!(shown.contains("exit status: 3") && shown.contains("the database is locked"), "{shown}");
        assert_eq!(
            failure(&engine.run_text("Run ${hooks:Slow}").await).message,
            "the hook \"Slow\" did not end within 100ms"
        );
    }

    #[tokio::test]
    async fn what_a_command_leaves_running_ends_with_the_flow() {
        let project = Project::with(&[(".flows/config.yaml", CONFIG)]);
        let mut journey = project.engine().build().journey();
        journey.run_text("Verify \"${hooks:Daemon}\" is \"started\"").await.assert_passed();
        // The pipe opens once the daemon holds it, and ends when the daemon does.
        let pipe = tokio::fs::File::open(project.path("alive")).await.unwrap();
        journey.close().await.unwrap();
        let ended = tokio::time::timeout(
            std::time::Duration::from_secs(30),
            tokio::io::copy(&mut { pipe }, &mut tokio::io::sink()),
        )
        .await;
        assert!(ended.is_ok());
    }
}
