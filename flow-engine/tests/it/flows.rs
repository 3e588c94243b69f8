//! One flow: its file, its headers, its retries and its events.

use flow_engine::event::Status;
use flow_engine::{Event, FailureKind, FlowSource, Options, Reporter, async_trait};

use crate::project::{FAILS, PASSES, Project, failure, names, note};

/// Fails the first time, and passes the second.
const FLAKY: &str = "Verify \"${hooks:Note}\" is \"2\"";

#[tokio::test]
async fn a_failure_shows_its_line_with_the_words_marked() {
    let result =
        Project::with(&[]).engine().build().run_text("# note\nSave \"a\" as x\n\nVerify \"${y}\" is \"b\"").await;
    let expected = r#"error: ${y} is not set
 --> <text>:4:1
  |
4 | Verify "${y}" is "b"
  | ^^^^^^^^^^^^^^^^^^^^
  |
  = help: the variables are x"#;
    assert_eq!(failure(&result).to_string(), expected);
}

#[tokio::test]
async fn files_as_editors_save_them_have_the_same_steps_and_lines() {
    let text = "\u{feff}# Größe\r\n@tags a\r\nSave “é” as x\r\nVerify \"${x}\" is \"b\"\r\n";
    let project = Project::with(&[("plain.flow", text)]);
    project.write("wide.flow", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.write("latin.flow", b"Save \"\xe9\" as x");
    for name in ["plain.flow", "wide.flow"] {
        let result = project.run(name).await;
        assert_eq!(
            (failure(&result).line, failure(&result).kind, &*result.variables["x"]),
            (4, FailureKind::Check, "é")
        );
    }
    assert!(failure(&project.run("latin.flow").await).message.contains("save it as UTF-8"));
}

#[tokio::test]
async fn a_wrong_header_is_refused_before_any_step_runs() {
    let cases = [
        ("@platfrom web", "there is no header \"platfrom\""),
        ("@platform windows", "\"windows\" is not a platform"),
        ("@timeout 60", "@timeout needs a unit"),
        ("@skip", "@skip needs a reason"),
        ("@retries 6", "from 0 to 5"),
        ("@setup", "@setup needs a step"),
        ("@examples missing.csv", "can't read"),
        ("@examples\n| a | b |\n| 1 |", "row 1 of the examples has 1 cells for 2 columns"),
    ];
    let project = Project::with(&[]);
    for (header, message) in cases {
        let result = project.engine().build().run_text(&format!("{}{header}", note("ran"))).await;
        assert!(failure(&result).message.contains(message), "{}", failure(&result));
        assert_eq!(failure(&result).line, 3);
    }
    assert!(project.notes.all().is_empty());
}

#[tokio::test]
async fn a_pass_on_a_retry_is_flaky_and_starts_from_nothing() {
    let project = Project::with(&[("a.flow", &format!("Run ${{hooks:Note}}\nSave \"left over\" as note\n{FLAKY}"))]);
    let suite = project.suite(Options::default()).await;
    assert!(suite.passed());
    assert_eq!((suite.totals().flaky, suite.totals().passed, suite.flows[0].earlier_attempts.len()), (1, 0, 1));
    assert_eq!(project.notes.all(), ["", ""]);
}

#[tokio::test]
async fn a_flaky_flow_can_be_made_to_fail() {
    let suite =
        Project::with(&[("a.flow", FLAKY)]).suite(Options { fail_on_flaky: Some(true), ..Options::default() }).await;
    assert!(!suite.passed() && suite.flows[0].flaky);
    assert_eq!(failure(&suite.flows[0]).kind, FailureKind::Check);
}

#[tokio::test]
async fn neither_a_text_nor_a_fault_of_the_flow_is_retried_unasked() {
    let project = Project::with(&[("a.flow", "Verify \"${unset}\" is \"a\"")]);
    let engine = project.engine().build();
    assert!(!engine.run_text(FLAKY).await.passed());
    assert!(engine.run_flow(project.path("a.flow")).await.earlier_attempts.is_empty());
}

#[tokio::test]
async fn a_flow_that_keeps_failing_is_run_but_no_longer_retried() {
    let project = Project::with(&[("a.flow", FAILS)]);
    let retries = async |intelligent_retries| {
        project.suite(Options { intelligent_retries, ..Options::default() }).await.flows[0].earlier_attempts.len()
    };
    assert_eq!([retries(None).await, retries(None).await, retries(None).await, retries(None).await], [1, 1, 1, 0]);
    assert_eq!(retries(Some(false)).await, 1);
    project.write("a.flow", PASSES);
    retries(None).await;
    project.write("a.flow", FAILS);
    assert_eq!(retries(None).await, 1);
}

#[tokio::test]
async fn a_skip_is_reported_with_its_reason_and_is_no_pass() {
    let project = Project::with(&[("a.flow", &format!("@skip the shop is closed\n{}", note("ran")))]);
    let result = project.run("a.flow").await;
    assert_eq!((result.status, result.reason.as_deref()), (Status::Skipped, Some("the shop is closed")));
    assert!(!result.passed() && project.notes.all().is_empty());
}

#[tokio::test]
async fn an_expected_failure_passes_only_by_failing_a_check() {
    let engine = Project::with(&[]).engine().build();
    let run = async |steps: &str| engine.run_text(&format!("@expect-fail totals are rounded\n{steps}")).await;
    assert_eq!(run(FAILS).await.assert_passed().expected_failure.as_ref().unwrap().line, 3);
    assert_eq!(failure(&run(PASSES).await).message, "the flow is expected to fail, and passed");
    assert_eq!(failure(&run("Verify \"${typo}\" is \"a\"").await).kind, FailureKind::Flow);
    assert!(!run("@setup Verify \"${hooks:Note}\" is \"never\"\nWait 1 ms").await.passed());
}

#[tokio::test]
async fn each_row_of_examples_is_a_test() {
    let steps = "Save \"${city}: ${size}\" as note\nRun ${hooks:Note}";
    let project = Project::with(&[
        ("a.flow", &format!("@examples\n| city | size |\n|---|--:|\n| Oslo | a\\|b |\n| Rome | ${{x}} |\n{steps}")),
        ("b.flow", &format!("@examples cities.csv\n{steps}")),
        ("cities.csv", "\u{feff}city;size\r\n\"Köln; Süd\";1,5\r\n;\r\n"),
    ]);
    let suite = project.suite(Options::default()).await;
    assert_eq!(names(suite.assert_passed()), ["a / row 1: Oslo", "a / row 2: Rome", "b / row 1: Köln; Süd"]);
    assert_eq!(project.notes.all(), ["Oslo: a|b", "Rome: ${x}", "Köln; Süd: 1,5"]);
    assert_eq!(
        names(&project.suite(Options { names: vec!["rome".into()], ..Options::default() }).await),
        ["a / row 2: Rome"]
    );
}

#[tokio::test]
async fn events_come_in_order_and_hold_no_secret() {
    let project = Project::with(&[]);
    let source =
        FlowSource::text("Save \"${token}\" as copy\nVerify \"${copy}\" is \"b\"").variable("token", "tr0ub4dor");
    let result = project.engine().retries(1).build().run_flow(source).await;
    assert_eq!(result.variables["copy"], "tr0ub4dor");

    let json = serde_json::to_value(project.events.all()).unwrap();
    let kinds: Vec<_> = json.as_array().unwrap().iter().map(|event| event["event"].as_str().unwrap()).collect();
    let attempt = ["step_started", "step_finished"].repeat(2);
    assert_eq!(kinds, [&["flow_started"][..], &attempt, &["retrying"], &attempt, &["flow_finished"]].concat());
    assert!(json.to_string().contains("••••••") && !format!("{:?}", project.events.all()).contains("tr0ub4dor"));
    assert_eq!(serde_json::to_value(serde_json::from_value::<Vec<Event>>(json.clone()).unwrap()).unwrap(), json);
}

#[test]
fn the_password_of_an_address_is_masked_before_it_is_opened() {
    let project = Project::with(&[("a.flow", "Go to \"https://bo:m@ple-tree7@site.test/\"\nPaste \"m@ple-tree7\"")]);
    let validated = format!("{:?}", project.engine().build().validate([project.path("a.flow")]));
    assert!(validated.contains("bo:••••••@site.test") && !validated.contains("ple-tree7"), "{validated}");
}

struct Brittle;

#[async_trait]
impl Reporter for Brittle {
    async fn report(&mut self, event: &Event) -> std::io::Result<()> {
        assert!(!matches!(event, Event::FlowFinished { result } if result.flow.name == "a"), "no room for a");
        Ok(())
    }
}

#[tokio::test]
async fn a_reporter_that_panics_fails_that_flow_alone() {
    let project = Project::with(&[("a.flow", PASSES), ("b.flow", PASSES)]);
    let suite = project.engine().reporter(Brittle).build().run_suite([project.folder.path()]).await;
    assert_eq!(failure(&suite.flows[0]).message, "a reporter panicked: no room for a");
    suite.flows[1].assert_passed();
    assert!(matches!(project.events.all().last(), Some(Event::SuiteFinished { result }) if !result.passed()));
}
