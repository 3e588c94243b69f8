//! The HTML report, opened from disk in a browser and used by the flows in `tests/reading`.

use std::fs;
use std::path::Path;

use flow_engine::Options;
use flow_report::Format::{Html, Json, Junit, Markdown};
use flow_report::{Console, Merged};
use serde_json::json;

use crate::project::{Project, file_url, names_in, own};
use crate::server::serve;

async fn read_with_flows(project: &Project, report: &Path, flows: &str) {
    let options = Options { base_url: Some(file_url(report)), workers: Some(2), ..Options::default() };
    let engine = project.engine(options).timeout(std::time::Duration::from_secs(10)).build();
    let suite = engine.run_suite([own(flows)]).await;
    engine.shut_down().await;
    suite.assert_passed();
}

#[tokio::test]
async fn the_report_of_a_run_explains_it() {
    let project = Project::with(&[]);
    for name in names_in(&own("tests/shop/flows")) {
        project.write(&format!("tests/{name}"), &project.read(own("tests/shop/flows").join(&name)));
    }
    let reports = project.reports("out", &[Html]);
    let options = Options { base_url: Some(serve(own("tests/shop"))), workers: Some(3), ..Options::default() };
    let engine = project.engine(options).variable("mark", project.path("mark").to_string_lossy());
    let suite = project.run(engine.reporter(reports.reporter())).await;
    read_with_flows(&project, &reports.files(&suite)[0], "tests/reading/run").await;
}

#[tokio::test]
async fn repairs_model_calls_popups_and_audits_are_shown() {
    let step = json!({
        "path": "a.flow", "line": 1, "text": "Buy the cheapest seeds", "status": "passed", "rung": "model",
        "popups": ["rejected the cookie banner"],
        "usage": {"calls": 2, "input_tokens": 4100, "output_tokens": 60},
        "repair": {"reason": "the button was renamed", "diff": ["- Click \"Buy\"", "+ Click \"Order\""]},
    });
    let audit = json!({
        "metrics": {"lcp_ms": 4200.0}, "frameworks": ["React 18.3.1"], "renders": [{"component": "Row", "count": 12}],
        "lighthouse": {"performance": 48, "accessibility": 95, "best_practices": 77, "seo": null},
    });
    let flows = json!([
        {"id": 0, "path": "0.flow", "name": "Untouched", "status": "passed"},
        {"id": 1, "path": "a.flow", "name": "Mended", "status": "passed", "steps": [step], "performance": audit},
    ]);
    let project = Project::with(&[("report.json", &json!({"version": 1, "flows": flows}).to_string())]);
    let (merged, reports) =
        (Merged::read([project.path("report.json")]).unwrap(), project.reports("out", &[Html, Markdown]));
    merged.play_to(&mut reports.reporter()).await.unwrap();
    merged.play_to(&mut Console::plain(fs::File::create(project.path("console")).unwrap())).await.unwrap();
    for text in [project.read("console"), project.read(&reports.files(merged.suite())[1])] {
        assert!(
            ["the button was renamed", "+ Click \"Order\"", "LCP 4200 ms"].iter().all(|words| text.contains(words)),
            "{text}"
        );
    }
    read_with_flows(&project, &reports.files(merged.suite())[0], "tests/reading/repaired.flow").await;
}

#[tokio::test]
async fn a_secret_is_in_no_file_and_no_picture() {
    let page = "<label>Key <input oninput='echo.textContent = this.value; console.error(this.value)'></label>\
                <p id=echo style='display:block;height:40px'></p><button onclick='fetch(`x?${echo.textContent}`)'>Send</button>";
    let flow = "Type \"${key}\" into \"Key\"\nClick \"Send\"\nVerify \"Sent\" appears";
    let project = Project::with(&[("index.html", page), ("tests/a.flow", flow)]);
    let (url, mut pictures) = (serve(project.path("")), Vec::new());
    // Two secrets of one width give the same pictures only if neither shows.
    for secret in ["canary-1234", "canary-4321"] {
        let reports = project.reports(&secret[7..], &[Html, Markdown, Json, Junit]);
        let engine =
            project.engine(Options::default()).base_url(url.replace("//", "//ann:in-address@")).secret("key", secret);
        let suite = project.run(engine.reporter(reports.reporter())).await;
        for file in reports.files(&suite) {
            assert!(!fs::read_to_string(&file).unwrap().contains(secret), "{}", file.display());
        }
        let log = &suite.flows[0].sessions[0];
        assert!(!log.requests.is_empty() && !format!("{log:?}").contains("in-address"), "{log:?}");
        assert!(log.console.iter().any(|line| line.text == "••••••"), "{log:?}");
        pictures.push(suite.flows[0].steps[2].view.clone().unwrap().picture.unwrap().name);
    }
    assert_eq!(pictures[0], pictures[1]);
}
