//! What each format holds, and that it is written whatever goes wrong.

use std::fs::{self, File};
use std::io;

use flow_engine::event::Event;
use flow_engine::{Engine, Options, Reporter, async_trait};
use flow_report::Format::{Html, Json, Junit, Markdown};
use flow_report::Github;
use pulldown_cmark::{Event as Piece, Options as Extensions, Parser};
use serde_json::json;

use crate::project::{Project, names_in};

const PASSES: (&str, &str) = ("tests/a.flow", "Run `echo ready`\nVerify \"ready\" appears");
const FAILS: (&str, &str) = ("tests/b.flow", "Run `echo ready`\nVerify \"done\" appears");
const MARKUP: &str = "</script><b>x</b> ]]> &amp; *y* | [z](w) 100%, ``` end";

#[tokio::test]
async fn markup_and_control_characters_stay_text_in_every_format() {
    let flow = format!("@name {MARKUP}\u{1}\u{ffff}\nRun `echo ready`\nVerify \"{MARKUP}\u{1b}[2J\u{0}\u{8}\" appears");
    let project = Project::with(&[("tests/a&b.flow", &flow)]);
    let reports = project.reports("out", &[Json, Junit, Markdown]);
    let github = Github::to(File::create(project.path("annotations")).unwrap());
    let suite = project.run(project.engine(Options::default()).reporter(reports.reporter()).reporter(github)).await;
    assert_eq!(suite.flows[0].steps.len(), 2, "{:?}", suite.flows[0].failure);

    assert_eq!(project.json("out/report.json")["flows"][0]["name"], format!("{MARKUP}\u{1}\u{ffff}"));

    let xml = project.read("out/junit.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let element = |name: &str| xml.descendants().find(|node| node.has_tag_name(name)).unwrap();
    assert_eq!(element("testcase").attribute("name").unwrap(), format!("{MARKUP}␁\u{fffd}"));
    assert!(element("failure").text().unwrap().contains(MARKUP));
    assert_eq!(element("testsuite").attribute("failures"), Some("1"));

    let markdown = project.read(&reports.files(&suite)[0]);
    let mut text = String::new();
    for piece in Parser::new_ext(&markdown, Extensions::ENABLE_TABLES | Extensions::ENABLE_STRIKETHROUGH) {
        match piece {
            Piece::Text(words) => text += &words,
            Piece::Html(markup) | Piece::InlineHtml(markup) | Piece::Code(markup) => panic!("{markup} became markup"),
            _ => text.push('\n'),
        }
    }
    assert!(text.contains(&format!("\n{MARKUP}␁\u{fffd}\n")), "the name is one cell: {text}");
    assert!(text.contains(&format!("Verify \"{MARKUP}␛[2J␀␈\" appears (")), "{text}");

    let annotations = project.read("annotations");
    assert_eq!(annotations.lines().count(), 1);
    assert!(annotations.starts_with("::error file=") && annotations.contains("a&b.flow,line=3,"), "{annotations}");
    assert!(annotations.contains("100%25, ") && !annotations.contains('\u{1b}'));
}

#[tokio::test]
async fn json_has_a_picture_of_a_failure_and_of_nothing_else() {
    let project = Project::with(&[PASSES, FAILS]);
    let _ = project.run(project.engine(Options::default()).reporter(project.reports("out", &[Json]).reporter())).await;
    let report = project.json("out/report.json");
    let (passed, failed) = (&report["flows"][0], &report["flows"][1]);
    assert_eq!(
        [&report["version"], &passed["status"], &failed["status"]],
        [&json!(1), &json!("passed"), &json!("failed")]
    );
    assert_eq!([&failed["failure"]["line"], &failed["failure"]["kind"]], [&json!(2), &json!("check")]);
    assert!(!passed.to_string().contains("\"view\"") && failed["steps"][0]["view"].is_null());
    let pictures = names_in(&project.path("out").join(report["pictures"].as_str().unwrap()));
    assert_eq!(pictures, [failed["steps"][1]["view"]["picture"].as_str().unwrap()]);
}

#[tokio::test]
async fn a_folder_is_named_for_its_one_flow_or_for_the_suite() {
    for (files, name) in [(&[PASSES][..], "a"), (&[PASSES, FAILS], "test-suite")] {
        let project = Project::with(files);
        let reports = project.reports("out", &[Html, Markdown]);
        let suite = project.run(project.engine(Options::default()).reporter(reports.reporter())).await;
        let folder = format!("{name}-{}", suite.started.as_millis());
        assert_eq!(names_in(&project.path("out")), [folder.as_str()]);
        assert_eq!(names_in(&project.path("out").join(folder)), ["pictures", "report.html", "report.md"]);
    }
}

#[tokio::test]
async fn flows_that_a_host_runs_one_by_one_make_one_report() {
    let project = Project::with(&[PASSES, FAILS]);
    let engine = project.engine(Options::default()).reporter(project.reports("out", &[Json]).reporter()).build();
    for (path, _) in [FAILS, PASSES] {
        let _ = engine.run_flow(project.path(path)).await;
    }
    assert_eq!(project.json("out/report.json")["totals"], json!({"passed": 1, "flaky": 0, "failed": 1, "skipped": 0}));
}

#[tokio::test]
async fn an_interrupted_run_reports_what_had_finished() {
    let project = Project::with(&[PASSES]);
    let begun = project.path("begun");
    project.write("tests/b.flow", &format!("Run `touch {}; sleep 60`\nWait 60 seconds", begun.display()));
    let reports = project.reports("out", &[Html, Json, Junit]);
    let engine: Engine = project.engine(Options::default()).reporter(reports.reporter()).build();
    let interrupt = async {
        while !begun.exists() {
            tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        }
        engine.cancel();
    };
    let (suite, ()) = tokio::join!(engine.run_suite([project.path("tests")]), interrupt);
    assert!(reports.files(&suite).iter().all(|file| file.is_file()));
    let report = project.json("out/report.json");
    assert_eq!([&report["flows"][0]["status"], &report["flows"][1]["status"]], ["passed", "failed"]);
    assert!(project.read("out/junit.xml").contains(r#"<error message="the run was interrupted"/>"#));
}

struct Panics;

#[async_trait]
impl Reporter for Panics {
    async fn report(&mut self, event: &Event) -> io::Result<()> {
        assert!(!matches!(event, Event::SuiteFinished { .. }), "out of order");
        Ok(())
    }
}

#[tokio::test]
async fn a_reporter_that_fails_keeps_no_other_from_writing() {
    let project = Project::with(&[PASSES, FAILS, ("blocked", "a file where a folder should be")]);
    fs::create_dir_all(project.path("out/report.json")).unwrap();
    let engine = project.engine(Options::default()).reporter(project.reports("blocked", &[Html]).reporter());
    let engine = engine.reporter(Panics).reporter(project.reports("out", &[Json, Junit]).reporter());
    let suite = project.run(engine).await;
    assert!(suite.flows[0].passed(), "a picture that can't be stored fails no flow");
    assert!(suite.errors[0].contains("blocked"), "{:?}", suite.errors);
    assert!(project.read("out/junit.xml").contains(r#"tests="2" failures="1""#));
}
