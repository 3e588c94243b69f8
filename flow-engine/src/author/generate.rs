//! From a goal to a flow of plain steps that is known to pass with no model.

use std::io;
use std::path::{Path, PathBuf};

use crate::event::{Failure, FlowResult};
use crate::fault::{FailureKind, Fault};
use crate::run::Errand;
use crate::settings::create_flow;
use crate::step::{Findings, Mode, Purpose};
use crate::{Engine, FlowSource};

const MOST_WORDS_IN_NAME: usize = 6;
const LONGEST_WORD_IN_NAME: usize = 24;

/// A goal that a model has tried to reach.
pub struct Task {
    /// The run, in which the goal is one step.
    pub result: FlowResult,
    engine: Engine,
    goal: String,
    findings: Findings,
}

/// A flow that holds only steps that worked, ends in a check, and has passed with no model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// Its lines, of which the first is the goal as a comment.
    pub lines: Vec<String>,
    /// The environment variables that stand in it for the goal's secrets.
    pub secrets: Vec<String>,
    name: String,
}

impl Engine {
    /// Has the model reach a goal, in sessions of its own.
    pub async fn task(&self, goal: &str) -> Task {
        let goal = goal.split_whitespace().collect::<Vec<_>>().join(" ");
        let source = FlowSource::text(&goal).named("<goal>");
        let (result, findings) = self.run_authoring(source, Purpose::WriteDown(goal.clone())).await;
        Task { result, engine: self.clone(), goal, findings }
    }

    /// [`Engine::task`], then [`Task::into_flow`].
    pub async fn generate(&self, goal: &str) -> Result<Generated, Box<Failure>> {
        self.task(goal).await.into_flow().await
    }
}

impl Task {
    /// What the model says came of it.
    pub fn summary(&self) -> &str {
        &self.findings.summary
    }

    /// Writes down what worked, and proves it by a run from a clean state with no model.
    pub async fn into_flow(self) -> Result<Generated, Box<Failure>> {
        let Self { result, engine, goal, findings } = self;
        if let Some(failure) = result.failure {
            return Err(failure.into());
        }
        let steps = findings.steps.unwrap_or_else(|| Err("the goal was not carried out".into())).map_err(|why| {
            Failure::of_file(
                &result.flow.path,
                Fault::new(FailureKind::Model, format!("no flow can be written: {why}")),
            )
        })?;
        let goal = findings.masked.mask(&goal);
        let lines: Vec<_> = [format!("# {goal}")].into_iter().chain(steps).collect();
        let secrets = findings.secrets.iter().map(|(name, _)| name.clone()).collect();
        let errand = Errand { mode: Mode::Replay, authoring: None, environment: findings.secrets };
        let text = lines.join("\n");
        if let Some(mut failure) = engine.run_errand(FlowSource::text(&text).named("<generated>"), errand).await.failure
        {
            failure.notes.push(format!("these steps worked once, but not when they were run again:\n{text}"));
            failure.help =
                Some("if the first run changed the app, have it reset by `setup` or `app` in the settings".into());
            return Err(failure.into());
        }
        let words =
            goal.split(|c: char| !c.is_alphanumeric()).filter(|word| (1..=LONGEST_WORD_IN_NAME).contains(&word.len()));
        let name = words.take(MOST_WORDS_IN_NAME).collect::<Vec<_>>().join("-").to_lowercase();
        Ok(Generated { lines, secrets, name: if name.is_empty() { "generated".into() } else { name } })
    }
}

impl Generated {
    /// Saves it in a folder, under a name from its goal that no file has yet.
    pub fn save_in(&self, folder: impl AsRef<Path>) -> io::Result<PathBuf> {
        let mut path = folder.as_ref().join(format!("{}.flow", self.name));
        for number in 2.. {
            if !path.exists() {
                break;
            }
            path.set_file_name(format!("{}-{number}.flow", self.name));
        }
        create_flow(&path, &self.lines).map(|()| path)
    }
}
