//! A password is in no output and no file, in any encoding, even when a page shows it and a step then fails.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use crate::project::{Project, finish};
use crate::site::{PASSWORD, Site};

const FAILURES: &str =
    "@teardown Verify the URL is \"/\"\n@teardown Verify there are no console errors\nClick the heading \"None such\"";

#[test]
fn a_canary_password_is_nowhere() {
    let site = Site::start();
    let typed = |value: &str| {
        format!("Go to /leaky\nType \"ann\" into Username\nType {value} into Password\nClick \"Log in\"\n{FAILURES}")
    };
    let projects = [
        Project::with(&[
            ("tests/a.flow", &format!("Go to /leaky\nLog in\n{FAILURES}")),
            (
                ".flows/credentials.yaml",
                &format!("profiles:\n  default: {{username: ann, password: {}}}", json!(PASSWORD)),
            ),
        ]),
        Project::with(&[
            ("tests/literal.flow", &typed(&format!("`{PASSWORD}`"))),
            ("tests/variable.flow", &typed("{{env.ANY_NAME}}")),
            ("tests/no-field.flow", &format!("Go to /hello\nType `{PASSWORD}` into Password")),
            ("tests/headings.flow", &typed("{{env.ANY_NAME}}").replace(FAILURES, "Click the heading")),
        ]),
    ];
    let base64 = STANDARD.encode(format!("ann:{PASSWORD}"));
    for project in projects {
        let inputs = project.files();
        let arguments = format!(
            "run --verbose --timeout 1000 --workers 2 --retries 1 --report json,html,markdown,junit,github --base-url {}",
            site.url
        );
        let ran = finish(project.command(&arguments).env("ANY_NAME", PASSWORD).spawn().unwrap()).expect(1, &["••••••"]);
        let written = project.files().into_iter().filter(|path| !inputs.contains(path));
        let mut outputs: Vec<_> =
            written.map(|path| String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()).collect();
        outputs.extend([ran.text, project.flow("validate --json").text]);
        for piece in ["c4nary", "91x", &base64[8..16]] {
            let leak = outputs.iter().flat_map(|text| text.lines()).find(|line| line.contains(piece));
            assert_eq!(leak, None);
        }
    }
    assert!(site.hits("/track") >= 4, "the pages did show the password");
}

#[test]
fn a_password_that_is_a_common_word_garbles_nothing() {
    let site = Site::start();
    let flow = |password| format!("Go to /leaky\nType \"{password}\" into Password\nVerify \"a failed path\" appears");
    let project = Project::with(&[("tests/a.flow", &flow("a")), ("tests/path.flow", &flow("path"))]);
    project
        .flow(&format!("run --timeout 500 --retries 0 --report json --base-url {}", site.url))
        .expect(1, &["2 failed"]);
    for (flow, path) in project.report().iter().zip(["tests/a.flow", "tests/path.flow"]) {
        let texts = [&flow["path"], &flow["steps"][1]["text"], &flow["steps"][2]["text"]];
        assert_eq!(texts, [path, "Type \"••••••\" into Password", "Verify \"a failed path\" appears"]);
    }
}
