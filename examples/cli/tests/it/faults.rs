//! One flow's fault never stops or hides another's result, and no browser outlives the command.

use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::project::{Project, eventually, finish, signal};
use crate::site::Site;

const GOOD: &str = "Go to /hello\nVerify \"Hello\" appears";
const WAITS: &str = "Go to /waiting\nVerify \"Hello\" appears\nRun ${hooks:Mark}\nWait 60 seconds";
const MARK: &str = "hooks:\n  Mark: {run: touch waiting}\n  Clean: {run: touch cleaned}\n";

fn verdicts(project: &Project) -> Vec<Value> {
    project
        .report()
        .iter()
        .map(|flow| json!([flow["path"], flow["status"], flow["failure"]["line"], flow["failure"]["kind"]]))
        .collect()
}

#[test]
fn an_empty_flow_a_missing_file_and_an_unreachable_site_fail_alone() {
    let site = Site::start();
    // The near end of a connection has a port that is taken, and that nothing listens on.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let connection = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let closed = connection.local_addr().unwrap().to_string();
    let project = Project::with(&[
        ("empty.flow", "# to do\n"),
        ("down.flow", &format!("\nGo to http://{closed}/")),
        ("good.flow", GOOD),
    ]);

    let arguments = format!(
        "run empty.flow gone.flow down.flow good.flow --mode replay --workers 2 --report json --base-url {}",
        site.url
    );
    let ran = project
        .flow(&arguments)
        .expect(1, &["the flow has no steps", "gone.flow does not exist", &closed, "1 passed, 3 failed"]);

    assert!(!ran.text.contains('\u{1b}'), "a pipe gets plain lines");
    let expected = [
        json!(["empty.flow", "failed", 1, "flow"]),
        json!(["gone.flow", "failed", 1, "flow"]),
        json!(["down.flow", "failed", 2, "driver"]),
        json!(["good.flow", "passed", null, null]),
    ];
    assert_eq!(verdicts(&project), expected);
}

#[test]
fn a_browser_that_is_killed_fails_its_flow_and_the_next_gets_another() {
    let site = Site::start();
    let project = Project::with(&[("tests/a.flow", WAITS), ("tests/b.flow", GOOD), (".flows/config.yaml", MARK)]);
    let run = project.start(&format!("run --retries 0 --report json --base-url {}", site.url));
    eventually("the wait", || project.path("waiting").exists());

    project.browsers().into_iter().for_each(|browser| signal("KILL", browser));

    finish(run).expect(1, &["browser", "1 passed, 1 failed"]);
    project.assert_nothing_is_left();
    assert_eq!(
        verdicts(&project),
        [json!(["tests/a.flow", "failed", 4, "driver"]), json!(["tests/b.flow", "passed", null, null])]
    );
}

#[test]
fn a_browser_that_is_missing_is_named() {
    let project = Project::with(&[("tests/a.flow", "Go to about:blank")]);
    project.flow("run --browser ./no-such-browser").expect(1, &["no-such-browser"]);
}

#[test]
fn a_temporary_folder_that_cannot_be_made_is_named() {
    let project = Project::with(&[("tests/a.flow", "Go to about:blank")]);
    let run = project.command("run").env("TMPDIR", project.path("missing")).spawn().expect("the command starts");
    crate::project::finish(run).expect(1, &["the browser needs a temporary folder", "missing", "TMPDIR"]);
}

/// Sends a signal during a long wait, and sees the browser and the app under test end.
fn interrupt(name: &str) -> (Project, Option<i32>) {
    let app = "app:\n  run: echo $PORT >port; echo '<h1>Hello</h1>' >index.html; python3 -m http.server --bind 127.0.0.1 $PORT & wait";
    let project = Project::with(&[
        ("tests/a.flow", "Verify \"Hello\" appears"),
        ("tests/b.flow", &WAITS.replace("Go to /waiting", "@teardown Refresh the page, then run ${hooks:Clean}")),
        ("tests/c.flow", GOOD),
        (".flows/config.yaml", &format!("{MARK}{app}")),
    ]);
    let run = project.start("run --report json");
    eventually("the wait", || project.path("waiting").exists());
    assert!(!project.browsers().is_empty());

    signal(name, run.id());

    let code = finish(run).code;
    eventually("the end of every process", || project.processes_with("").is_empty());
    eventually("the app's end", || TcpStream::connect(format!("127.0.0.1:{}", project.read("port").trim())).is_err());
    (project, code)
}

#[test]
fn sigint_and_sigterm_tear_down_report_and_leave_nothing() {
    for name in ["INT", "TERM"] {
        let (project, code) = interrupt(name);
        let statuses: Vec<_> = project.report().iter().map(|flow| flow["status"].clone()).collect();
        assert_eq!((code, statuses), (Some(1), vec![json!("passed"), json!("failed"), json!("skipped")]));
        assert!(project.path("cleaned").exists());
        project.assert_nothing_is_left();
    }
}

#[test]
fn sigkill_leaves_no_process() {
    assert_eq!(interrupt("KILL").1, None);
}

#[test]
fn a_failure_that_names_its_seed_is_printed_once() {
    let project = Project::with(&[("tests/a.flow", "Verify \"${random.word}\" is \"0\"")]);
    assert_eq!(project.flow("run --seed 7").expect(1, &["from the seed 7"]).text.matches("error:").count(), 1);
}
