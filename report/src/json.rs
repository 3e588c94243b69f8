//! `report.json`: the suite's result, for other programs.

use std::io;

use flow_engine::event::{Detail, Event, SuiteResult, Totals};
use flow_engine::{Reporter, async_trait};
use serde::Serialize;

use crate::output::{Output, PICTURES, Run};

pub(crate) const VERSION: u64 = 1;
pub(crate) const FILE: &str = "report.json";

/// Writes `report.json` when a suite ends, also after it was interrupted. It asks for no picture of a passing step.
pub struct Json(Run);

#[derive(Serialize)]
struct Document<'a> {
    version: u64,
    totals: Totals,
    /// The folder of the pictures that steps name, relative to this file.
    pictures: String,
    /// Runs a flow again, given its path.
    command: &'a str,
    #[serde(flatten)]
    suite: &'a SuiteResult,
}

impl Json {
    /// Writes into this folder, and creates it if need be.
    pub fn in_folder(output: impl Into<Output>) -> Self {
        Self(Run::new(output))
    }
}

#[async_trait]
impl Reporter for Json {
    async fn report(&mut self, event: &Event) -> io::Result<()> {
        let run = &mut self.0;
        let Some(suite) = &run.follow(event) else { return Ok(()) };
        let pictures = format!("{}/{PICTURES}", run.name);
        let document =
            Document { version: VERSION, totals: suite.totals(), pictures, command: &run.output.command, suite };
        let json = serde_json::to_string_pretty(&document)? + "\n";
        run.write(&run.output.root.join(FILE), &json)
    }

    fn detail(&self) -> Detail {
        Detail::Failures
    }
}
