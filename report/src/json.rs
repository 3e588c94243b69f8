//! `report.json`: the suite's result, for other programs.

use std::io;
use std::path::PathBuf;

use flow_engine::event::{Event, SuiteResult, Totals};
use flow_engine::files::write_whole;
use flow_engine::{Reporter, async_trait};
use serde::Serialize;

const VERSION: u32 = 1;

/// Writes `report.json` when a suite ends, also after it was interrupted.
pub struct Json {
    path: PathBuf,
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    totals: Totals,
    #[serde(flatten)]
    suite: &'a SuiteResult,
}

impl Json {
    /// Writes into this folder, and creates it if need be.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { path: folder.into().join("report.json") }
    }
}

#[async_trait]
impl Reporter for Json {
    async fn report(&mut self, event: &Event) -> io::Result<()> {
        let Event::SuiteFinished { result } = event else { return Ok(()) };
        let mut json =
            serde_json::to_vec_pretty(&Document { version: VERSION, totals: result.totals(), suite: result })?;
        json.push(b'\n');
        write_whole(&self.path, &json)
    }
}
