//! Finding, selecting and scheduling flows.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use flow_engine::event::Status;
use flow_engine::{Event, Options};

use crate::project::{FAILS, PASSES, Project, failure, names, note};

fn texts(items: &[&str]) -> Vec<String> {
    items.iter().map(|item| item.to_string()).collect()
}

#[tokio::test]
async fn folders_are_searched_for_flows_and_for_nothing_else() {
    let project = Project::with(&[
        ("t/b.FLOW", PASSES),
        ("t/a/deep.flow", PASSES),
        ("t/terminal.yaml", "steps:\n  - action: sleep\n    ms: 1"),
        ("t/compose.yaml", "services: {}"),
        ("t/node_modules/x.flow", FAILS),
        ("t/.hidden/x.flow", FAILS),
        ("empty/readme.txt", ""),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink(project.path("t"), project.path("t/a/loop")).unwrap();
    let suite = project
        .engine()
        .build()
        .run_suite(["t/b.FLOW", "t", "empty", "gone.flow"].map(|name| project.path(name)))
        .await;
    assert_eq!(names(&suite), ["b", "deep", "terminal", "empty", "gone"]);
    assert_eq!((suite.totals().passed, suite.totals().failed), (3, 2));
    assert!(failure(&suite.flows[3]).message.ends_with("holds no flows"));
}

#[tokio::test]
async fn a_terminal_flow_is_found_however_it_is_saved() {
    let project = Project::with(&[("braces.yaml", "{\n  \"steps\": [{ \"action\": \"sleep\", \"ms\": 1 }]\n}")]);
    project.write("latin.yaml", b"# caf\xe9\nsteps:\n  - action: sleep\n    ms: 1");
    let suite = project.suite(Options::default()).await;
    assert_eq!(names(&suite), ["braces", "latin"]);
    assert!(failure(&suite.flows[1]).message.contains("save it as UTF-8"));
}

#[tokio::test]
async fn flows_are_selected_by_suite_tag_and_name() {
    let project = Project::with(&[
        ("a.flow", &format!("@tags smoke, Slow\n{PASSES}")),
        ("b.flow", &format!("@tags @smoke\n@name Checkout\n@suite nightly\n{PASSES}")),
        ("more/c.flow", PASSES),
        (".flows/config.yaml", "suites:\n  quick: {tags: [smoke, '!slow']}\n  nightly: {flows: [more]}"),
    ]);
    let none = Options::default;
    let cases: [(Options, &[&str]); 6] = [
        (Options { tags: texts(&["smoke"]), ..none() }, &["a", "Checkout"]),
        (Options { tags: texts(&["!slow"]), ..none() }, &["Checkout", "c"]),
        (Options { names: texts(&["CHECK", "more/"]), ..none() }, &["Checkout", "c"]),
        (Options { suites: texts(&["quick"]), ..none() }, &["Checkout"]),
        (Options { suites: texts(&["quick", "nightly"]), ..none() }, &["Checkout / quick", "Checkout / nightly", "c"]),
        (Options { names: texts(&["c.flow"]), repeat: Some(2), ..none() }, &["c / run 1", "c / run 2"]),
    ];
    for (options, expected) in cases {
        assert_eq!(names(project.suite(options).await.assert_passed()), expected);
    }
    assert!(!project.suite(Options { tags: texts(&["smok"]), ..none() }).await.passed());
    let unknown = project.suite(Options { suites: texts(&["quick", "nitely"]), ..none() }).await;
    assert_eq!(unknown.errors, ["there is no suite \"nitely\"; there are: nightly, quick"]);
}

#[tokio::test]
async fn the_last_failures_are_run_until_they_pass() {
    let project = Project::with(&[("a.flow", PASSES), ("b.flow", FAILS)]);
    let last_failed = || Options { last_failed: Some(true), ..Options::default() };
    assert_eq!(project.suite(Options { workers: Some(2), ..Options::default() }).await.totals().failed, 1);
    project.write("b.flow", PASSES);
    assert_eq!(names(&project.suite(last_failed()).await), ["b"]);
    assert!(project.suite(last_failed()).await.assert_passed().flows.is_empty());
}

#[tokio::test]
async fn shards_share_out_every_flow_once_and_keep_an_ordered_suite_together() {
    let project =
        Project::with(&[(".flows/config.yaml", "suites:\n  story: {ordered: true, flows: [e.flow, a.flow]}")]);
    "abcde".chars().for_each(|name| project.write(&format!("{name}.flow"), PASSES));
    let shard = async |part: &str| {
        names(&project.suite(Options { shard: part.parse().ok(), ..Options::default() }).await).join(" ")
    };
    assert_eq!([shard("1/3").await, shard("2/3").await, shard("3/3").await], ["e a d", "b", "c"]);
}

#[tokio::test]
async fn an_ordered_suite_keeps_its_order_among_many_workers() {
    let project = Project::with(&[
        ("a.flow", &note("second")),
        ("z.flow", &format!("Wait 100 ms\n{}", note("first"))),
        (".flows/config.yaml", "workers: 4\nsuites:\n  story: {ordered: true, flows: [z.flow, a.flow]}"),
    ]);
    project.suite(Options::default()).await.assert_passed();
    assert_eq!(project.notes.all(), ["first", "second"]);
}

#[tokio::test]
async fn the_flow_that_took_longest_starts_first() {
    let project = Project::with(&[("a.flow", PASSES), ("b.flow", PASSES), ("c.flow", PASSES)]);
    let record = |name, milliseconds| {
        format!(r#""{name}.flow": {{"": {{"failures_in_a_row": 0, "duration_ms": {milliseconds}}}}}"#)
    };
    let history =
        format!(r#"{{"version": 1, "flows": {{{}, {}, {}}}}}"#, record("a", 1), record("b", 20), record("c", 300));
    project.write(".flows/state/history.json", history);
    let suite = project.suite(Options { workers: Some(2), ..Options::default() }).await;
    let started = project
        .events
        .all()
        .into_iter()
        .filter_map(|event| if let Event::FlowStarted { flow } = event { Some(flow.name) } else { None });
    assert_eq!(started.collect::<Vec<_>>(), ["c", "b", "a"]);
    assert_eq!(names(&suite), ["a", "b", "c"]);
}

#[tokio::test]
async fn with_no_history_the_flow_with_the_most_steps_starts_first() {
    let project = Project::with(&[("a.flow", PASSES), ("b.flow", &[PASSES; 2].join("\n"))]);
    project.suite(Options { workers: Some(2), ..Options::default() }).await.assert_passed();
    assert!(matches!(&project.events.all()[1], Event::FlowStarted { flow } if flow.name == "b"));
}

#[tokio::test]
async fn after_a_failure_fail_fast_skips_the_rest_and_says_why() {
    let project = Project::with(&[("a.flow", FAILS), ("b.flow", PASSES)]);
    let suite = project.suite(Options { fail_fast: Some(true), ..Options::default() }).await;
    assert_eq!(
        (suite.flows[1].status, suite.flows[1].reason.as_deref()),
        (Status::Skipped, Some("an earlier flow failed"))
    );
}

#[tokio::test]
async fn exclusive_flows_never_overlap_even_across_engines() {
    for (header, expected) in [("@exclusive the printer\n", 1), ("", 4)] {
        let project = Project::with(&[("a.flow", &format!("{header}Run ${{hooks:Print}}"))]);
        let (now, most) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicUsize::new(0)));
        let run = async || {
            let (now, most) = (now.clone(), most.clone());
            let engine = project.engine().hook("Print", move |_| {
                most.fetch_max(now.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
                let now = now.clone();
                async move {
                    tokio::time::sleep(Duration::from_millis(300)).await;
                    now.fetch_sub(1, Ordering::SeqCst);
                    Ok(())
                }
            });
            let engine = engine.options(Options { workers: Some(2), repeat: Some(2), ..Options::default() }).build();
            engine.run_suite([project.path("a.flow")]).await.assert_passed();
        };
        tokio::join!(run(), run());
        assert_eq!(most.load(Ordering::SeqCst), expected);
    }
}
