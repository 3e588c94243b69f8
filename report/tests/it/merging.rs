//! The reports of shards, read back as one suite.

use flow_engine::Options;
use flow_report::Format::{Html, Json};
use flow_report::Merged;

use crate::project::{Project, names_in};

#[tokio::test]
async fn shards_merge_with_their_failures_and_pictures() {
    let flow = |word: &str| format!("Run `echo {word}`\nVerify \"fig\" appears");
    let project = Project::with(&[
        ("tests/a.flow", &flow("fig")),
        ("tests/b.flow", &flow("pear")),
        ("tests/c.flow", &flow("plum")),
    ]);
    for part in [2, 1] {
        let options = Options { shard: Some(format!("{part}/2").parse().unwrap()), ..Options::default() };
        let reports = project.reports(&format!("shards/{part}"), &[Json]);
        let _ = project.run(project.engine(options).reporter(reports.reporter())).await;
    }
    let merged = Merged::read([project.path("shards"), project.path("shards/1/report.json")]).unwrap();
    let verdicts: Vec<_> = merged.suite().flows.iter().map(|result| (&*result.flow.name, result.passed())).collect();
    assert_eq!(verdicts, [("a", true), ("b", false), ("c", false)]);

    let reports = project.reports("all", &[Html, Json]);
    merged.play_to(&mut reports.reporter()).await.unwrap();
    assert_eq!(names_in(&reports.output.folder_of(merged.suite()).join("pictures")).len(), 2);
    assert_eq!(Merged::read([project.path("all")]).unwrap().suite().totals(), merged.suite().totals());
}

#[test]
fn what_is_no_report_is_refused_by_name() {
    let project = Project::with(&[
        ("cut.json", r#"{"version":1,"flo"#),
        ("other.json", "{}"),
        ("newer.json", r#"{"version":2,"flows":[]}"#),
        ("empty/notes.txt", ""),
    ]);
    for (path, cause) in [
        ("cut.json", "EOF"),
        ("other.json", "not a report"),
        ("newer.json", "version 2"),
        ("empty", "no report.json"),
        ("missing", "No such file"),
    ] {
        let error = Merged::read([project.path(path)]).err().unwrap().to_string();
        assert!(error.contains(path) && error.contains(cause), "{error}");
    }
}

#[tokio::test]
async fn a_picture_that_is_named_by_a_path_is_not_copied() {
    let report = r#"{"version":1,"pictures":"p","flows":[{"id":0,"path":"a","name":"a","steps":[{"view":{"picture":"../x.png"}}]}]}"#;
    let project = Project::with(&[("in/report.json", report), ("in/x.png", "private"), ("in/p/other", "")]);
    let (merged, reports) = (Merged::read([project.path("in")]).unwrap(), project.reports("out", &[Html]));
    merged.play_to(&mut reports.reporter()).await.unwrap();
    assert_eq!(names_in(&reports.output.folder_of(merged.suite())), ["report.html"]);
}
