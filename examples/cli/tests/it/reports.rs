//! The flags and settings of reports, and `flow report`.

use crate::project::{PASSES, Project, eventually, finish, signal};

fn named(project: &Project, name: &str) -> String {
    let file = project.files().into_iter().find(|path| path.ends_with(name));
    std::fs::read_to_string(file.unwrap_or_else(|| panic!("there is no {name}"))).expect("it is text")
}

#[test]
fn the_settings_choose_what_a_bare_flag_writes() {
    let settings = "report:\n  format: markdown\n  output_dir: shown";
    let project = Project::with(&[("tests/a.flow", PASSES), (".flows/config.yaml", settings)]);
    project.flow("run").expect(0, &[]);
    assert!(!project.path("shown").exists());
    project.flow("run --report --report junit").expect(0, &["shown/a-", "report.md", "shown/junit.xml"]);
    project.flow("run --report pdf").expect(1, &["\"pdf\" is no report format"]);
}

#[test]
fn the_command_in_a_report_runs_just_the_test_that_failed() {
    let flow = "@viewport 800x600, 400x600\nRun JS: `innerWidth` and verify the result is 800";
    let project = Project::with(&[("tests/it's wide.flow", flow), ("tests/other.flow", PASSES)]);
    project.flow("run --timeout 500 --retries 0 --report markdown").expect(1, &["2 passed, 1 failed"]);
    let report = named(&project, "report.md");
    let arguments = report.lines().find_map(|line| line.strip_prefix("flow ")).expect("it has a command");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("\"$0\" {arguments}"), env!("CARGO_BIN_EXE_flow")]).current_dir(project.path(""));
    let said = String::from_utf8_lossy(&shell.output().expect("sh runs").stdout).into_owned();
    assert!(said.contains("400x600") && said.contains("\n1 failed in"), "{arguments}\n{said}");
}

#[test]
fn what_finished_before_ctrl_c_is_reported_and_can_be_merged() {
    let project = Project::with(&[("tests/a.flow", PASSES)]);
    project.write("tests/b.flow", &format!("Run `touch {}`\nWait 60 seconds", project.path("begun").display()));
    let child = project.start("run --report html,json --output first");
    eventually("the second flow begins", || project.files().iter().any(|path| path.ends_with("begun")));
    signal("INT", child.id());
    finish(child).expect(1, &["report.html"]);
    project.flow("run tests/a.flow --report json --output second").expect(0, &[]);
    project.flow("report second").expect(0, &["1 passed", "report.html"]);
    project.flow("report first second --report junit").expect(1, &["2 passed, 1 failed", "interrupted"]);
    assert!(named(&project, "junit.xml").contains(r#"tests="4""#));
}

#[test]
fn an_audit_says_that_lighthouse_is_missing() {
    let project = Project::with(&[("index.html", "<p>Open</p>"), ("tests/a.flow", "Verify \"Open\" appears")]);
    let arguments = format!("run --performance --base-url file://{}", project.path("index.html").display());
    let child = project.command(&arguments).env("PATH", "/usr/bin:/bin").spawn().expect("the command starts");
    finish(child).expect(0, &["LCP ", "Lighthouse is not installed"]);
}
