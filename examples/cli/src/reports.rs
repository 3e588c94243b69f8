//! Where each reporter is wired in.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use flow_engine::EngineBuilder;
use flow_report::{Console, Json};

#[derive(Args)]
#[command(next_help_heading = "Reports")]
pub struct ReportFlags {
    /// Write a report; give it again for another format
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, default_missing_value = "json")]
    report: Vec<Format>,
    /// The folder for reports
    #[arg(long, value_name = "DIR", default_value = "test-reports")]
    output: PathBuf,
    /// List the steps of every flow
    #[arg(short, long)]
    verbose: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Json,
}

impl ReportFlags {
    pub fn add_to(&self, engine: EngineBuilder) -> EngineBuilder {
        let engine = engine.reporter(Console::stdout().verbose(self.verbose));
        self.report.iter().fold(engine, |engine, format| match format {
            Format::Json => engine.reporter(Json::in_folder(&self.output)),
        })
    }
}
