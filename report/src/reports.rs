//! The reports that a user asks for by name: with flags, `FLOW_*` variables or the settings.

use std::error::Error;
use std::path::PathBuf;
use std::str::FromStr;
use std::{env, io};

use flow_engine::event::{Detail, Event, SuiteResult};
use flow_engine::{Reporter, Settings, async_trait};
use serde::Deserialize;

use crate::{Github, Html, Json, Junit, Markdown, Output, html, json, junit, markdown};

const DEFAULT_FOLDER: &str = "test-reports";

/// A kind of report. It parses from its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is the reporter of that name")]
pub enum Format {
    #[default]
    Html,
    #[serde(alias = "md")]
    Markdown,
    Json,
    Junit,
    Github,
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        serde_json::from_value(name.into())
            .map_err(|_| format!("{name:?} is no report format; there are html, markdown, json, junit and github"))
    }
}

/// The settings' `report` section.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Section {
    format: Format,
    screenshots: Option<bool>,
    output_dir: Option<PathBuf>,
}

/// Any number of reports as one reporter. One that fails doesn't keep the others from being written.
///
/// ```no_run
/// use flow_engine::{Engine, Settings};
/// use flow_report::Reports;
///
/// // `FLOW_REPORT=html,junit cargo test` now writes those two.
/// let reports = Reports::requested(&Settings::discover()?)?;
/// let engine = Engine::builder().reporter(reports.reporter()).build();
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reports {
    /// The formats to write.
    pub formats: Vec<Format>,
    /// The format for a request that names none.
    pub usual_format: Format,
    /// Where they go.
    pub output: Output,
    /// Whether the HTML report has pictures of steps that pass.
    pub screenshots: bool,
}

impl Reports {
    /// The formats in `FLOW_REPORT`, written to `FLOW_OUTPUT` or else where the settings say.
    ///
    /// nextest gives each test a process, so there each writes to `<run id>/<process id>` in that folder.
    pub fn requested(settings: &Settings) -> Result<Self, Box<dyn Error>> {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let section: Section = settings.section("report")?.unwrap_or_default();
        let names = variable("FLOW_REPORT").unwrap_or_default();
        let formats = names.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::parse);
        let mut folder = variable("FLOW_OUTPUT")
            .map(PathBuf::from)
            .or(section.output_dir.map(|folder| settings.resolve(folder)))
            .unwrap_or(DEFAULT_FOLDER.into());
        if let Some(run) = variable("NEXTEST_RUN_ID") {
            folder.extend([run, std::process::id().to_string()]);
        }
        Ok(Self {
            formats: formats.collect::<Result<_, _>>().map_err(|error| format!("FLOW_REPORT: {error}"))?,
            usual_format: section.format,
            output: folder.into(),
            screenshots: section.screenshots.unwrap_or(true),
        })
    }

    /// The reporter that writes them all.
    pub fn reporter(&self) -> impl Reporter + use<> {
        let pictures = if self.screenshots { Detail::Steps } else { Detail::Failures };
        let reporter = |format| -> Box<dyn Reporter> {
            let output = self.output.clone();
            match format {
                Format::Html => Box::new(Html::in_folder(output).showing(pictures)),
                Format::Markdown => Box::new(Markdown::in_folder(output)),
                Format::Json => Box::new(Json::in_folder(output)),
                Format::Junit => Box::new(Junit::in_folder(output)),
                Format::Github => Box::new(Github::stdout()),
            }
        };
        Several(self.distinct_formats().map(reporter).collect())
    }

    /// The files that a suite's reports are in.
    pub fn files(&self, suite: &SuiteResult) -> Vec<PathBuf> {
        let file = |format| match format {
            Format::Html => Some(self.output.folder_of(suite).join(html::FILE)),
            Format::Markdown => Some(self.output.folder_of(suite).join(markdown::FILE)),
            Format::Json => Some(self.output.root.join(json::FILE)),
            Format::Junit => Some(self.output.root.join(junit::FILE)),
            Format::Github => None,
        };
        self.distinct_formats().filter_map(file).collect()
    }

    fn distinct_formats(&self) -> impl Iterator<Item = Format> {
        self.formats.iter().copied().collect::<std::collections::BTreeSet<_>>().into_iter()
    }
}

struct Several(Vec<Box<dyn Reporter>>);

#[async_trait]
impl Reporter for Several {
    async fn report(&mut self, event: &Event) -> io::Result<()> {
        let mut outcome = Ok(());
        for reporter in &mut self.0 {
            outcome = outcome.and(reporter.report(event).await);
        }
        outcome
    }

    fn detail(&self) -> Detail {
        self.0.iter().map(|reporter| reporter.detail()).max().unwrap_or_default()
    }
}
