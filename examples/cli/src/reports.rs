//! The flags for reports, and `flow report`.

use std::error::Error;
use std::path::PathBuf;

use clap::Args;
use flow_engine::{EngineBuilder, Settings, SuiteResult};
use flow_report::{Console, Format, Merged, Output, Reports, shell_word};

use crate::Outcome;

/// The flags that a flow needs in order to run as it did. `--var` is not among them, as it may hold a secret.
const RERUN_VALUES: [&str; 15] = [
    "--base-url",
    "--env",
    "--credentials",
    "--platform",
    "--viewport",
    "--locale",
    "--timezone",
    "--mode",
    "--timeout",
    "--browser",
    "--webdriver",
    "--appium",
    "--app",
    "--device",
    "--isolation",
];

#[derive(Args)]
struct FormatFlags {
    /// Write a report: html (the default), markdown, json, junit or github; give it again for another format
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, value_delimiter = ',', default_missing_value = "", value_parser = format)]
    report: Vec<Option<Format>>,
    /// The folder for reports [default: test-reports]
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Reports")]
pub struct ReportFlags {
    #[command(flatten)]
    formats: FormatFlags,
    /// List the steps of every flow
    #[arg(short, long)]
    verbose: bool,
}

#[derive(Args)]
pub struct MergeFlags {
    /// report.json files, and folders to search for them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    formats: FormatFlags,
}

fn format(name: &str) -> Result<Option<Format>, String> {
    Some(name).filter(|name| !name.is_empty()).map(str::parse).transpose()
}

impl FormatFlags {
    fn reports(&self, settings: &Settings, rerun: &str) -> Result<Reports, Box<dyn Error>> {
        let mut reports = Reports::requested(settings)?;
        if !self.report.is_empty() {
            reports.formats = self.report.iter().map(|format| format.unwrap_or(reports.usual_format)).collect();
        }
        reports.output = self.output.as_ref().map_or(reports.output, Output::from).rerun_with(rerun);
        Ok(reports)
    }
}

impl ReportFlags {
    pub fn add_to(
        &self,
        engine: EngineBuilder,
        settings: &Settings,
    ) -> Result<(EngineBuilder, Reports), Box<dyn Error>> {
        let reports = self.formats.reports(settings, &rerun_command())?;
        Ok((engine.reporter(Console::stdout().verbose(self.verbose)).reporter(reports.reporter()), reports))
    }
}

pub fn name_files(reports: &Reports, suite: &SuiteResult) {
    for file in reports.files(suite).iter().filter(|file| file.is_file()) {
        eprintln!("Report: {}", file.display());
    }
}

#[tokio::main(flavor = "current_thread")]
pub async fn merge(flags: MergeFlags) -> Outcome {
    let merged = Merged::read(&flags.paths)?;
    let mut reports = flags.formats.reports(&Settings::discover()?, merged.command().unwrap_or("flow run"))?;
    if reports.formats.is_empty() {
        reports.formats.push(reports.usual_format);
    }
    merged.play_to(&mut Console::stdout().without_progress()).await?;
    merged.play_to(&mut reports.reporter()).await?;
    name_files(&reports, merged.suite());
    Ok(merged.suite().passed())
}

/// This run's command, less what selects flows or asks for reports.
fn rerun_command() -> String {
    let mut arguments = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned());
    let mut words = vec!["flow run".to_owned()];
    while let Some(argument) = arguments.next() {
        let (flag, attached) = argument.split_once('=').map_or((&*argument, None), |(flag, value)| (flag, Some(value)));
        if RERUN_VALUES.contains(&flag) {
            let value = attached.map(str::to_owned).or_else(|| arguments.next()).unwrap_or_default();
            // An address may carry a password or a key.
            let is_private = value.contains("://") && value.contains(['@', '?']);
            words.extend([flag.to_owned(), if is_private { "URL".to_owned() } else { shell_word(&value) }]);
        }
    }
    words.join(" ")
}
