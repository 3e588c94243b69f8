//! `flow generate`, `flow task` and `flow fix`

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use flow_engine::author::{Edit, Task};
use flow_engine::{DEFAULT_FOLDER, Engine, Options, Settings};
use flow_llm::Models;

use crate::Outcome;
use crate::drivers::DriverFlags;
use crate::place::PlaceFlags;
use crate::signals::Signals;

#[derive(Args)]
pub struct GenerateFlags {
    /// What the flow is to do
    goal: String,
    /// The folder to write it in
    #[arg(short, long, default_value = DEFAULT_FOLDER)]
    dir: PathBuf,
    #[command(flatten)]
    app: AppFlags,
}

#[derive(Args)]
pub struct TaskFlags {
    /// What is to be done
    goal: String,
    /// Write the steps that worked as a flow, in the working folder
    #[arg(long)]
    save_flow: bool,
    #[command(flatten)]
    app: AppFlags,
}

#[derive(Args)]
pub struct FixFlags {
    /// The flow
    file: PathBuf,
    /// Make the edits without asking, but none that changes a check
    #[arg(long)]
    auto: bool,
    #[command(flatten)]
    app: AppFlags,
}

#[derive(Args)]
#[group(id = "where")]
struct AppFlags {
    #[command(flatten)]
    place: PlaceFlags,
    /// A variable (repeatable)
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = crate::run::variable)]
    variables: Vec<(String, String)>,
    #[command(flatten)]
    drivers: DriverFlags,
}

impl AppFlags {
    /// Does some work on an engine with the configured model. A signal cancels it.
    async fn with_engine<T>(&self, work: impl AsyncFnOnce(&Engine) -> T) -> Result<T, Box<dyn Error>> {
        let settings = Settings::discover()?;
        let models = Models::from_settings(&settings)?;
        let models =
            models.ok_or_else(|| format!("this needs a model: add `llm` to {}", settings.files()[0].display()))?;
        let options = self.place.over(Options { retries: Some(0), ..Options::default() });
        let engine = self.drivers.add_to(Engine::builder().options(options).planner(models), &settings)?;
        let engine = self.variables.iter().fold(engine, |engine, (name, value)| engine.variable(name, value));
        let (engine, mut signals) = (engine.settings(settings).try_build()?, Signals::listen()?);
        Ok(signals.oversee(&engine, work(&engine)).await)
    }
}

#[tokio::main]
pub async fn generate(flags: GenerateFlags) -> Outcome {
    flags.app.with_engine(async |engine| conclude(engine.task(&flags.goal).await, Some(&flags.dir)).await).await?
}

#[tokio::main]
pub async fn task(flags: TaskFlags) -> Outcome {
    let folder = flags.save_flow.then_some(Path::new(""));
    flags.app.with_engine(async |engine| conclude(engine.task(&flags.goal).await, folder).await).await?
}

async fn conclude(task: Task, folder: Option<&Path>) -> Outcome {
    let mut out = io::stdout();
    for line in task.result.steps.iter().flat_map(|step| &step.log) {
        writeln!(out, "  {}", printable(line))?;
    }
    writeln!(out, "{}", task.result.usage())?;
    if let Some(failure) = &task.result.failure {
        return Err(Box::new(Box::new(failure.clone())));
    }
    writeln!(out, "The model says: {}", printable(task.summary()))?;
    let Some(folder) = folder else { return Ok(true) };
    let flow = task.into_flow().await?;
    let path = flow.save_in(folder)?;
    writeln!(out, "\nCreated {}, which has passed with no model:\n{}", path.display(), flow.lines.join("\n"))?;
    if !flow.secrets.is_empty() {
        writeln!(out, "\nThe goal's secrets are not in it. To run it, set {}.", flow.secrets.join(", "))?;
    }
    Ok(true)
}

#[tokio::main]
pub async fn fix(flags: FixFlags) -> Outcome {
    let fix = flags.app.with_engine(async |engine| engine.fix(&flags.file).await).await??;
    let (mut out, file) = (io::stdout(), flags.file.display());
    for edit in &fix.edits {
        writeln!(out, "{file}:{}: {}\n{}\n", edit.line, printable(&edit.reason), diff(edit))?;
    }
    match (&fix.result.failure, fix.edits.is_empty()) {
        (None, true) => return Ok(writeln!(out, "{file} needs no fix.").map(|()| fix.result.passed())?),
        (Some(failure), true) => return Ok(writeln!(out, "{failure}\n\nThere is no edit to propose.").map(|()| false)?),
        (Some(failure), false) => writeln!(out, "With these edits it still fails:\n{failure}\n")?,
        (None, false) => writeln!(out, "With these edits it passes.")?,
    }
    let has_plain_edits = fix.edits.iter().any(|edit| !edit.changes_check);
    let goes_ahead =
        if flags.auto { fix.result.passed() } else { !has_plain_edits || agrees("Apply the edits to actions?") };
    if !goes_ahead {
        return Ok(writeln!(out, "{file} is as it was.").map(|()| false)?);
    }
    let mut left_out = Vec::new();
    let backup = fix.apply(|edit| {
        let is_agreed = !flags.auto
            && agrees(&format!("This changes what line {} expects:\n{}\nIs the new one right?", edit.line, diff(edit)));
        left_out.extend((!is_agreed).then_some(edit.line));
        is_agreed
    })?;
    match backup {
        Some(backup) => writeln!(out, "Changed {file}; the original is {}.", backup.display())?,
        None => writeln!(out, "{file} is as it was.")?,
    }
    for line in &left_out {
        writeln!(out, "The check in line {line} was not changed, and still fails: only you can confirm that.")?;
    }
    Ok(fix.result.passed() && left_out.is_empty())
}

fn diff(edit: &Edit) -> String {
    edit.diff.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}

/// Words of a model or a page, without escape codes.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// No answer is a no.
fn agrees(question: &str) -> bool {
    eprint!("{question} [y/N] ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).is_ok() && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}
