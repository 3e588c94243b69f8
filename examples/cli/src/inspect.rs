//! `flow validate` and `flow list`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use flow_engine::{Engine, Validation};
use flow_report::wants_colour;
use serde::Serialize;

use crate::Outcome;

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
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    flows: &'a [Validation],
}

pub fn validate(flags: ValidateFlags) -> Outcome {
    let flows = Engine::builder().build().validate(&flags.paths);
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
        for open in flow.steps.iter().filter_map(|step| step.not_understood.as_ref()) {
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
    let flows = Engine::builder().build().validate(&flags.paths);
    let mut out = io::stdout().lock();
    let width = flows.iter().map(|flow| flow.path.to_string_lossy().chars().count()).max().unwrap_or(0);
    for flow in &flows {
        let mut facts: Vec<_> = flow.name.iter().cloned().collect();
        facts.push(
            flow.problems
                .first()
                .map_or_else(|| count(flow.steps.len(), "step"), |problem| format!("error: {}", problem.message)),
        );
        facts.extend((!flow.tags.is_empty()).then(|| format!("tags: {}", flow.tags.join(", "))));
        writeln!(out, "{:width$}  {}", flow.path.to_string_lossy(), facts.join(" · "))?;
    }
    Ok(flows.iter().all(|flow| flow.problems.is_empty()))
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
