//! `flow validate` and `flow list`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use flow_engine::{Engine, Options, Validation};
use flow_report::wants_colour;
use serde::Serialize;

use crate::Outcome;
use crate::selection::SelectionFlags;

#[derive(Args)]
pub struct ValidateFlags {
    /// Flow files, and folders to search [default: tests]
    paths: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show how every step is read
    #[arg(short, long)]
    verbose: bool,
}

#[derive(Args)]
pub struct ListFlags {
    /// Flow files, and folders to search [default: tests]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    selection: SelectionFlags,
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    flows: &'a [Validation],
}

pub fn validate(flags: ValidateFlags) -> Outcome {
    let flows = Engine::builder().try_build()?.validate(&flags.paths);
    let mut out = io::stdout().lock();
    let faulty = flows.iter().filter(|flow| !flow.problems.is_empty()).count();
    if flags.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&Document { version: 1, flows: &flows })?)?;
        return Ok(faulty == 0);
    }
    for flow in &flows {
        if flags.verbose {
            writeln!(out, "{}", flow.path.display())?;
            for step in &flow.steps {
                writeln!(
                    out,
                    "{:>4}  {}",
                    step.line,
                    if step.needs_model { "(needs a model)" } else { &step.reads_as }
                )?;
            }
            writeln!(out)?;
        }
        for problem in &flow.problems {
            writeln!(out, "{}\n", problem.render(wants_colour()))?;
        }
        for open in flow
            .steps
            .iter()
            .filter(|step| flow.problems.iter().all(|problem| problem.line != step.line))
            .flat_map(|step| &step.not_understood)
        {
            writeln!(out, "{}\n", open.render_warning(wants_colour()))?;
        }
    }
    let steps = flows.iter().flat_map(|flow| &flow.steps);
    let (all, open) = (steps.clone().count(), steps.filter(|step| step.needs_model).count());
    writeln!(
        out,
        "{}, {faulty} with problems; {}, {open} for a model",
        count(flows.len(), "flow"),
        count(all, "step")
    )?;
    Ok(faulty == 0)
}

pub fn list(flags: ListFlags) -> Outcome {
    let engine = Engine::builder().options(flags.selection.options()).try_build()?;
    let (flows, tests) = (engine.validate(&flags.paths), engine.list(&flags.paths)?);
    let is_narrowed = flags.selection.options() != Options::default();
    let mut rows = Vec::new();
    for test in &tests {
        rows.push((test.to_string(), flows.iter().find(|flow| flow.path == test.path).map(facts).unwrap_or_default()));
    }
    let sub_flows = flows.iter().filter(|flow| flow.reusable && !is_narrowed);
    rows.extend(sub_flows.map(|flow| (flow.path.display().to_string(), facts(flow))));
    rows.dedup_by(|next, kept| next.0 == kept.0);
    let (mut out, width) = (io::stdout().lock(), rows.iter().map(|row| row.0.chars().count()).max().unwrap_or(0));
    for (title, facts) in &rows {
        writeln!(out, "{title:width$}  {facts}")?;
    }
    if rows.is_empty() {
        eprintln!("No flows.");
    }
    Ok(flows.iter().all(|flow| flow.problems.is_empty()))
}

fn facts(flow: &Validation) -> String {
    let list = |what, items: &[String]| (!items.is_empty()).then(|| format!("{what}: {}", items.join(", ")));
    let size = flow
        .problems
        .first()
        .map_or_else(|| count(flow.steps.len(), "step"), |problem| format!("error: {}", problem.message));
    let facts = [
        flow.name.clone(),
        flow.reusable.then(|| "sub-flow".to_owned()),
        Some(size),
        list("tags", &flow.tags),
        list("suites", &flow.suites),
        flow.skip.as_ref().map(|reason| format!("skipped: {reason}")),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
