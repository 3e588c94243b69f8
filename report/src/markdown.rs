//! `report.md`: a summary for a pull request or a CI job's page, with failures first.

use std::io;

use flow_engine::event::{Detail, Event, Failure, FlowResult, Status, StepResult, SuiteResult};
use flow_engine::{Reporter, async_trait};

use crate::output::{Output, PICTURES, Run};
use crate::wording::{counts, earlier_failures, one_line, printable, seconds};

pub(crate) const FILE: &str = "report.md";

/// Writes `report.md` in the run's folder when a suite ends.
pub struct Markdown(Run);

impl Markdown {
    /// Writes under this folder, and creates it if need be.
    pub fn in_folder(output: impl Into<Output>) -> Self {
        Self(Run::new(output))
    }
}

#[async_trait]
impl Reporter for Markdown {
    async fn report(&mut self, event: &Event) -> io::Result<()> {
        let run = &mut self.0;
        let Some(suite) = run.follow(event) else { return Ok(()) };
        run.write(&run.folder().join(FILE), &document(&suite, &run.output))
    }

    fn detail(&self) -> Detail {
        Detail::Failures
    }
}

fn document(suite: &SuiteResult, output: &Output) -> String {
    let counts: Vec<_> = counts(suite.totals()).map(|(count, word)| format!("{count} {word}")).collect();
    let counts = if counts.is_empty() { "No flows".to_owned() } else { counts.join(", ") };
    let sign = if suite.passed() { "✅" } else { "❌" };
    let mut blocks = vec![format!("# {sign} {counts} in {}", seconds(suite.duration))];
    blocks.extend(suite.errors.iter().map(|error| format!("**Error:** {}", plain(error))));
    for result in &suite.flows {
        blocks.extend(result.failure.iter().flat_map(|failure| explanation(result, failure, &result.steps, output)));
    }
    for result in suite.flows.iter().filter(|result| result.flaky && result.passed()) {
        let attempts = result.earlier_attempts.iter().zip(earlier_failures(result));
        blocks.extend(
            attempts.take(1).flat_map(|(attempt, failure)| explanation(result, failure, &attempt.steps, output)),
        );
    }
    for step in suite.flows.iter().flat_map(|result| &result.steps) {
        let Some(repair) = &step.repair else { continue };
        blocks.push(format!("## Repaired: {}", plain(&format!("{}, line {}", step.path.display(), step.line))));
        blocks.extend([format!("Why: {}", plain(&repair.reason)), fenced("diff", &repair.diff.join("\n"))]);
    }
    if !suite.flows.is_empty() {
        let rows: String = suite.flows.iter().map(row).collect();
        blocks.push(format!("## Flows\n\n| | Flow | File | Steps | Time | |\n|---|---|---|--:|--:|---|{rows}"));
    }
    let audits: String = suite.flows.iter().filter_map(audit_item).collect();
    blocks.extend((!audits.is_empty()).then(|| format!("## Performance\n{audits}")));
    blocks.join("\n\n") + "\n"
}

fn explanation(result: &FlowResult, failure: &Failure, steps: &[StepResult], output: &Output) -> Vec<String> {
    let mut blocks = vec![format!("## {} {}", sign(result), plain(&result.flow.to_string()))];
    blocks.push(fenced("text", &failure.to_string()));
    let view = steps.iter().find(|step| step.status == Status::Failed).and_then(|step| step.view.as_ref());
    let pictures = match view.and_then(|view| view.comparison.as_ref()) {
        Some(all) => {
            vec![("Baseline", all.baseline.as_ref()), ("Actual", Some(&all.actual)), ("Diff", all.diff.as_ref())]
        }
        None => vec![("The screen", view.and_then(|view| view.picture.as_ref()))],
    };
    let images = pictures.into_iter().filter_map(|(title, picture)| Some((title, plain(&picture?.name))));
    blocks.extend(images.map(|(title, name)| format!("![{title}]({PICTURES}/{name})")));
    let list = steps.iter().enumerate().map(|(index, step)| {
        format!("{}. {} {} ({})", index + 1, status_sign(step.status), plain(&step.text), seconds(step.duration))
    });
    blocks.extend((!steps.is_empty()).then(|| list.collect::<Vec<_>>().join("\n")));
    blocks.push(fenced("sh", &output.rerun(result)));
    blocks
}

fn row(result: &FlowResult) -> String {
    let remark = match result.failure.as_ref().map(|failure| &failure.message).or(result.reason.as_ref()) {
        _ if result.flaky => format!("passed at attempt {}", result.earlier_attempts.len() + 1),
        remark => plain(remark.map_or("", String::as_str)),
    };
    let (name, file) = (plain(&result.flow.name), plain(&result.flow.to_string()));
    format!(
        "\n| {} | {name} | {file} | {} | {} | {remark} |",
        sign(result),
        result.steps.len(),
        seconds(result.duration)
    )
}

fn audit_item(result: &FlowResult) -> Option<String> {
    let audit = result.performance.as_ref()?;
    let notes: String = audit.notes.iter().map(|note| format!("\n  - Note: {}", plain(note))).collect();
    Some(format!("\n- In {}: {}{notes}", plain(&result.flow.to_string()), plain(&audit.to_string())))
}

fn sign(result: &FlowResult) -> &'static str {
    if result.flaky && result.passed() { "⚠️" } else { status_sign(result.status) }
}

fn status_sign(status: Status) -> &'static str {
    match status {
        Status::Passed => "✅",
        Status::Failed => "❌",
        Status::Skipped => "➖",
    }
}

/// One line in which no character is markup.
fn plain(text: &str) -> String {
    let escape = |c: char| "\\`*_[]()<>&|~#!$@:".contains(c).then_some('\\').into_iter().chain([c]);
    one_line(&printable(text)).chars().flat_map(escape).collect()
}

/// A block of code whose fence is longer than any run of backticks in it.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", printable(text))
}
