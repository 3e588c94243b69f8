//! The app under test, started by a command.

use std::collections::BTreeSet;
use std::net::TcpStream;

use flow_engine::{App, FailureKind, Options};

use crate::project::{Project, eventually, failure};

const SERVER: &str = "exec python3 -u -m http.server --bind 127.0.0.1 $PORT";
const NOTE_URL: &str = "Save \"${base_url}\" as note\nRun ${hooks:Note}";

fn listens(url: &str) -> bool {
    TcpStream::connect(url.trim_start_matches("http://")).is_ok()
}

#[tokio::test]
async fn it_starts_as_often_as_its_scope_says_and_is_always_stopped() {
    for (scope, starts) in [("run", 1), ("worker", 2), ("flow", 4)] {
        let config = format!("app:\n  run: echo >>starts; {SERVER}\n  per: {scope}");
        let project = Project::with(&[("a.flow", NOTE_URL), (".flows/config.yaml", &config)]);
        let engine =
            project.engine().options(Options { workers: Some(2), repeat: Some(4), ..Options::default() }).build();
        engine.run_suite([project.folder.path()]).await.assert_passed();
        let urls: BTreeSet<_> = project.notes.all().into_iter().collect();
        assert_eq!(std::fs::read(project.path("starts")).unwrap().len(), starts);
        assert!(urls.iter().all(|url| listens(url) == (scope != "flow")));
        engine.shut_down().await;
        assert!(!urls.iter().any(|url| listens(url)));
    }
}

#[tokio::test]
async fn dropping_the_engine_stops_it_too() {
    let project = Project::with(&[]);
    project.engine().app(App::command(format!("({SERVER}) & wait"))).build().run_text(NOTE_URL).await.assert_passed();
    eventually("the app's end", || !listens(&project.notes.all()[0])).await;
}

#[tokio::test]
async fn a_failure_has_what_it_logged_during_that_flow() {
    let fetch = "hooks:\n  Fetch:\n    run: python3 -c 'import os, http.client as h; c = h.HTTPConnection(os.environ[\"FLOW_BASE_URL\"][7:]); c.request(\"GET\", \"/lost\"); print(c.getresponse().status)'";
    let project = Project::with(&[(".flows/config.yaml", fetch)]);
    let engine = project.engine().app(App::command(format!("echo booting; {SERVER}"))).build();
    let shown = failure(&engine.run_text("Verify \"${hooks:Fetch}\" is \"200\"").await).to_string();
    assert!(shown.contains("GET /lost") && !shown.contains("booting"), "{shown}");
    engine.shut_down().await;
}

#[tokio::test]
async fn one_that_does_not_come_up_fails_the_flow_with_its_log() {
    let project = Project::with(&[]);
    let hung = App::command("sleep 60").timeout(std::time::Duration::from_millis(100));
    for (app, words) in [(App::command("echo no database; exit 1"), "no database"), (hung, "did not answer")] {
        let result = project.engine().app(app).build().run_text(NOTE_URL).await;
        assert!(failure(&result).to_string().contains(words) && failure(&result).kind == FailureKind::Driver);
    }
    project
        .engine()
        .app(App::command("exit 1"))
        .base_url("http://given.test")
        .build()
        .run_text(NOTE_URL)
        .await
        .assert_passed();
    assert_eq!(project.notes.all(), ["http://given.test"]);
}
