//! `junit.xml`, in the dialect of Maven's Surefire, which CI servers read.

use std::io;
use std::time::SystemTime;

use flow_engine::event::{Event, Failure, FlowResult, Status, SuiteResult};
use flow_engine::{FailureKind, Reporter, async_trait};

use crate::output::{Output, Run};
use crate::wording::{earlier_failures, printable, seconds};

pub(crate) const FILE: &str = "junit.xml";

/// Writes `junit.xml` when a suite ends: a test case for each flow, and one for each error outside any flow.
pub struct Junit(Run);

impl Junit {
    /// Writes into this folder, and creates it if need be.
    pub fn in_folder(output: impl Into<Output>) -> Self {
        Self(Run::new(output))
    }
}

#[async_trait]
impl Reporter for Junit {
    async fn report(&mut self, event: &Event) -> io::Result<()> {
        let run = &mut self.0;
        let Some(suite) = run.follow(event) else { return Ok(()) };
        run.write(&run.output.root.join(FILE), &document(&suite))
    }
}

fn document(suite: &SuiteResult) -> String {
    let totals = suite.totals();
    let broken = suite.flows.iter().filter(|result| result.failure.as_ref().is_some_and(is_error)).count();
    let counts = format!(
        r#"name="flow" tests="{}" failures="{}" errors="{}" time="{:.3}""#,
        suite.flows.len() + suite.errors.len(),
        totals.failed.saturating_sub(broken),
        broken + suite.errors.len(),
        suite.duration.as_secs_f64(),
    );
    let timestamp = humantime::format_rfc3339_seconds(SystemTime::UNIX_EPOCH + suite.started);
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  \
         <testsuite {counts} skipped=\"{}\" timestamp=\"{timestamp}\">\n",
        totals.skipped
    );
    xml.extend(suite.flows.iter().map(test_case));
    for error in &suite.errors {
        let error = attribute(error);
        xml += &format!(
            "    <testcase name={error} classname=\"flow\" time=\"0\">\n      <error message={error}/>\n    </testcase>\n"
        );
    }
    xml + "  </testsuite>\n</testsuites>\n"
}

fn test_case(result: &FlowResult) -> String {
    let flow = &result.flow;
    let name = match flow.variant.join(", ") {
        variant if variant.is_empty() => flow.name.clone(),
        variant => format!("{} [{variant}]", flow.name),
    };
    let (name, path) = (attribute(&name), attribute(&flow.path.to_string_lossy()));
    let time = result.duration.as_secs_f64();
    let mut xml = format!("    <testcase name={name} classname={path} file={path} time=\"{time:.3}\">\n");
    if result.status == Status::Skipped {
        xml += &format!("      <skipped message={}/>\n", attribute(result.reason.as_deref().unwrap_or_default()));
    }
    for failure in result.failure.iter() {
        let element = if is_error(failure) { "error" } else { "failure" };
        xml += &format!("      <{element} {}>{}</{element}>\n", about(failure), text(&failure.to_string()));
    }
    for failure in earlier_failures(result) {
        let element = if result.flaky { "flakyFailure" } else { "rerunFailure" };
        let trace = text(&failure.to_string());
        xml += &format!("      <{element} {}><stackTrace>{trace}</stackTrace></{element}>\n", about(failure));
    }
    let steps = result.steps.iter().map(|step| {
        let status = format!("{:?}", step.status).to_lowercase();
        format!("{status}: {} ({})\n", step.text, seconds(step.duration))
    });
    xml + &format!("      <system-out>{}</system-out>\n    </testcase>\n", text(&steps.collect::<String>()))
}

/// JUnit tells a test that could not be carried out from one whose expectation did not hold.
fn is_error(failure: &Failure) -> bool {
    !matches!(failure.kind, FailureKind::Check | FailureKind::Target)
}

fn about(failure: &Failure) -> String {
    // A kind serializes as a quoted word.
    format!("type={} message={}", serde_json::json!(failure.kind), attribute(&failure.message))
}

fn text(words: &str) -> String {
    printable(words).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn attribute(words: &str) -> String {
    format!("\"{}\"", text(words).replace('"', "&quot;").replace('\n', "&#10;").replace('\t', "&#9;"))
}
