//! `@use`, `@reusable` and `@params`.

use flow_engine::Options;

use crate::project::{FAILS, PASSES, Project, failure, names, note};

const SAY: &str = "@reusable\n@params note, mood=calm\nRun ${hooks:Note}\nSave \"${mood}\" as last_mood";

#[tokio::test]
async fn sub_flows_run_where_they_stand_with_arguments_of_their_own() {
    let main = format!(
        "@use parts/say with note=one\n{}@use parts/outer.flow\nRun ${{hooks:Note}}\nVerify \"${{last_mood}}\" is \"a, b\"",
        note("mine")
    );
    let outer = "@reusable\n@use say with note=“${note} too” and mood=\"a, b\"";
    let project = Project::with(&[("main.flow", &main), ("parts/say.flow", SAY), ("parts/outer.flow", outer)]);
    let suite = project.suite(Options::default()).await;
    assert_eq!(names(suite.assert_passed()), ["main"]);
    assert_eq!(project.notes.all(), ["one", "mine", "mine too", "mine"]);
}

#[tokio::test]
async fn a_failure_shows_the_chain_of_files() {
    let project = Project::with(&[
        ("a.flow", "Wait 1 ms\n@use b"),
        ("b.flow", "@reusable\n\n@use c"),
        ("c.flow", &format!("@reusable\n{FAILS}")),
    ]);
    let shown =
        failure(&project.run("a.flow").await).to_string().replace(&format!("{}/", project.folder.path().display()), "");
    assert!(shown.contains("--> c.flow:3:") && shown.ends_with("= used by b.flow:3\n  = used by a.flow:2"), "{shown}");
}

#[tokio::test]
async fn a_wrong_use_is_refused_before_anything_runs() {
    let project = Project::with(&[
        ("say.flow", SAY),
        ("test.flow", PASSES),
        ("ping.flow", "@reusable\n@use pong"),
        ("pong.flow", "@reusable\n@use ./ping"),
        ("kept.flow", "@reusable\n@reuse-state\n@teardown Wait 1 ms\nWait 1 ms"),
    ]);
    let cases = [
        ("@use nowhere", "nowhere.flow does not exist"),
        ("@use test", "test.flow is not reusable"),
        ("@use main", "a flow can't use itself"),
        ("@use say with note=a\n@use say.flow with note=a", "is used twice"),
        ("@use ping", "ping.flow → pong.flow → ping.flow"),
        ("@use say", "needs a value for \"note\""),
        ("@use say with note=a, tone=b", "there is no parameter \"tone\""),
        ("@teardown @use nowhere", "does not exist"),
        ("@use kept", "can't have a @teardown"),
    ];
    for (line, message) in cases {
        project.write("main.flow", format!("{}{line}", note("ran")));
        let result = project.run("main.flow").await;
        assert!(failure(&result).message.contains(message), "{}", failure(&result));
    }
    assert!(project.notes.all().is_empty());
}

#[tokio::test]
async fn a_password_among_the_arguments_is_not_shown() {
    let project = Project::with(&[(
        "enter.flow",
        "@reusable\n@params password\nSave \"${password}\" as x\nVerify \"${x}\" is \"b\"",
    )]);
    for name in ["enter", "missing"] {
        project.write("main.flow", format!("\n@use {name} with password=swordfish-9"));
        let shown = failure(&project.run("main.flow").await).to_string();
        assert!(shown.contains("main.flow:2") && !shown.contains("swordfish"), "{shown}");
    }
}

#[tokio::test]
async fn a_sub_flow_is_read_afresh_for_each_run() {
    let project = Project::with(&[("a.flow", "@use b"), ("b.flow", &format!("@reusable\n{PASSES}"))]);
    let engine = project.engine().build();
    engine.run_flow(project.path("a.flow")).await.assert_passed();
    project.write("b.flow", format!("@reusable\n{FAILS}"));
    assert!(!engine.run_flow(project.path("a.flow")).await.passed());
}

#[tokio::test]
async fn teardowns_of_sub_flows_run_last_first_with_their_arguments() {
    let fixture = "@reusable\n@params note\n@teardown Run ${hooks:Note}\nWait 1 ms";
    let main = format!(
        "@teardown @use say with note=own\n@use fixture with note=1\n@use fixture with note=2\n{FAILS}\n@use fixture with note=3"
    );
    let project = Project::with(&[("main.flow", &main), ("fixture.flow", fixture), ("say.flow", SAY)]);
    assert_eq!(failure(&project.run("main.flow").await).line, 5);
    assert_eq!(project.notes.all(), ["2", "1", "own"]);
}

#[tokio::test]
async fn a_change_to_a_sub_flow_concerns_the_flows_that_use_it() {
    let project = Project::with(&[("a.flow", "@use say with note=a"), ("b.flow", PASSES), ("say.flow", SAY)]);
    let mut watcher = project.engine().build().watch([project.folder.path()]);
    project.write("say.flow", format!("{SAY}\nWait 1 ms"));
    assert_eq!(watcher.changed().await, [project.path("a.flow")]);
    project.write("c.flow", PASSES);
    assert_eq!(watcher.changed().await, [project.path("c.flow")]);
}
