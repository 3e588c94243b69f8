//! Writes a flow by trying it: look at the screen, run a step, and keep the steps that worked.

use std::io;
use std::path::Path;

use flow_syntax::{Command, Step};

use super::giveaway::{literals, note_spelt_out};
use super::record::cursor_line;
use super::stand_ins::StandIns;
use crate::clause::{clauses, command_of, only_step};
use crate::engine::Engine;
use crate::event::{Failure, FlowResult};
use crate::fault::{Fault, flow_fault};
use crate::files::write_whole;
use crate::inspect::Inspection;
use crate::run::{Journey, has_extension};
use crate::secret::names_a_secret;
use crate::settings::create_flow;

/// A journey that keeps the steps that worked.
pub struct Draft {
    journey: Journey,
    steps: Vec<String>,
}

/// What [`Draft::save`] wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SavedDraft {
    /// The steps.
    pub lines: Vec<String>,
    /// The environment variables that stand in them for secrets.
    pub secrets: Vec<String>,
}

impl Engine {
    /// Begins a flow that is written step by step.
    pub fn draft(&self) -> Draft {
        Draft { journey: self.journey(), steps: Vec::new() }
    }
}

impl Draft {
    /// Runs one step, and keeps it if it passes.
    pub async fn try_step(&mut self, text: &str) -> Result<FlowResult, Box<Failure>> {
        let Some(step) = only_step(text) else {
            return Err(Failure::of_file("<step>", flow_fault("give exactly one step, with no header")).into());
        };
        self.foresee_secrets(&step).await;
        let result = self.journey.run_text(text).await;
        match result.failure {
            Some(failure) => return Err(failure.into()),
            None => self.steps.push(text.trim().to_owned()),
        }
        Ok(result)
    }

    /// As [`Journey::inspect`].
    pub async fn inspect(&mut self) -> Result<Inspection, Fault> {
        self.journey.inspect().await
    }

    /// Writes the steps that passed, with `{{env.PASSWORD}}` in place of a secret. Only `replace` overwrites a file.
    pub fn save(&mut self, path: &Path, replace: bool) -> io::Result<SavedDraft> {
        if !has_extension(path, "flow") {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, format!("{} must end in .flow", path.display())));
        }
        let stage = self.journey.stage();
        let mut stand_ins = StandIns::new(&stage.setup.secrets, &stage.setup.environment);
        let lines: Vec<_> = self.steps.iter().map(|step| stand_ins.conceal(step, stage.current_platform())).collect();
        match replace && !lines.is_empty() {
            true => write_whole(path, (lines.join("\n") + "\n").as_bytes())?,
            false => create_flow(path, &lines)?,
        }
        Ok(SavedDraft { lines, secrets: stand_ins.secret_variables() })
    }

    /// As [`Journey::close`].
    pub async fn close(self) -> Result<(), Fault> {
        self.journey.close().await
    }

    /// Notes the secrets that no password field gives away: in an address, in a command, or typed at a prompt.
    async fn foresee_secrets(&mut self, step: &Step) {
        let screen = match self.journey.session() {
            Some(session) => session.observe().await.ok(),
            None => None,
        };
        let secrets = &self.journey.stage().setup.secrets;
        note_spelt_out(step, secrets);
        if screen.as_ref().and_then(cursor_line).is_some_and(names_a_secret) {
            for command in clauses(step).filter_map(command_of) {
                if let Command::Type(text) | Command::Paste(text) = command {
                    literals(text).for_each(|typed| secrets.remember(typed.trim_end_matches('\n')));
                }
            }
        }
    }
}
