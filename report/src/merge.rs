//! Reads `report.json` files back, such as those of shards, and plays them to reporters as one suite.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use flow_engine::Reporter;
use flow_engine::event::{Event, FlowResult, StepResult, SuiteResult};
use flow_engine::files::read_text;
use serde::Deserialize;

use crate::json::{FILE, VERSION};

/// The results of several runs as one. A flow that is in several is kept each time, so no failure is lost.
///
/// ```no_run
/// # async fn merge() -> std::io::Result<()> {
/// use flow_report::{Html, Merged};
///
/// Merged::read(["shard-1", "shard-2"])?.play_to(&mut Html::in_folder("test-reports")).await
/// # }
/// ```
pub struct Merged {
    suite: Arc<SuiteResult>,
    /// The folder of each flow's pictures.
    pictures: Vec<PathBuf>,
    command: Option<String>,
}

#[derive(Deserialize)]
struct Document {
    #[serde(default)]
    pictures: PathBuf,
    command: Option<String>,
    #[serde(flatten)]
    suite: SuiteResult,
}

impl Merged {
    /// Reads these files, and each `report.json` under these folders. A path that gives none is an error.
    pub fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<Self> {
        let (mut suite, mut flows, mut command) = (SuiteResult::default(), Vec::new(), None);
        let (mut seen, mut periods) = (BTreeSet::new(), Vec::new());
        for path in paths {
            let path = path.as_ref();
            let files = reports_under(path).map_err(|error| unreadable(path, error))?;
            if files.is_empty() {
                return Err(unreadable(path, format!("it holds no {FILE}; write one with --report json")));
            }
            for file in files {
                if !seen.insert(file.canonicalize()?) {
                    continue;
                }
                let document = read_document(&file).map_err(|error| unreadable(&file, error))?;
                let pictures = file.with_file_name(document.pictures);
                periods.push((document.suite.started, document.suite.started + document.suite.duration));
                flows.extend(document.suite.flows.into_iter().map(|flow| (flow, pictures.clone())));
                suite.errors.extend(document.suite.errors);
                command = command.or(document.command);
            }
        }
        suite.started = periods.iter().map(|period| period.0).min().unwrap_or_default();
        suite.duration = periods.iter().map(|period| period.1 - suite.started).max().unwrap_or_default();
        flows.sort_by(|a, b| a.0.flow.path.cmp(&b.0.flow.path));
        flows.iter_mut().enumerate().for_each(|(id, flow)| flow.0.flow.id = id);
        let pictures;
        (suite.flows, pictures) = flows.into_iter().unzip();
        Ok(Self { suite: Arc::new(suite), pictures, command })
    }

    /// All the results.
    pub fn suite(&self) -> &SuiteResult {
        &self.suite
    }

    /// The command for [`crate::Output::rerun_with`] that the first run gave.
    pub fn command(&self) -> Option<&str> {
        self.command.as_deref()
    }

    /// Gives a reporter the events of the suite. Pictures that are no longer beside their JSON are left out.
    pub async fn play_to(&self, reporter: &mut dyn Reporter) -> io::Result<()> {
        let flows = self.suite.flows.iter().map(|result| result.flow.clone()).collect();
        let started_ms = self.suite.started.as_millis() as u64;
        reporter.report(&Event::SuiteStarted { flows, workers: 0, started_ms }).await?;
        for (result, pictures) in self.suite.flows.iter().zip(&self.pictures) {
            reporter.report(&Event::FlowStarted { flow: result.flow.clone() }).await?;
            for step in steps_of(result) {
                let step = with_pictures(step.clone(), pictures);
                reporter.report(&Event::StepFinished { flow: result.flow.id, step }).await?;
            }
            reporter.report(&Event::FlowFinished { result: Arc::new(result.clone()) }).await?;
        }
        reporter.report(&Event::SuiteFinished { result: self.suite.clone() }).await
    }
}

fn reports_under(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() || entry.file_name() == FILE {
            files.extend(reports_under(&entry.path())?);
        }
    }
    files.sort();
    Ok(files)
}

fn read_document(file: &Path) -> Result<Document, Box<dyn std::error::Error>> {
    let json: serde_json::Value = serde_json::from_str(&read_text(file)?)?;
    match json["version"].as_u64().filter(|_| json["flows"].is_array()) {
        Some(VERSION) => Ok(serde_json::from_value(json)?),
        Some(other) => Err(format!("it is of version {other}, and this flow reads version {VERSION}").into()),
        None => Err("it is not a report of flow".into()),
    }
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("can't read {}: {cause}", path.display()))
}

fn steps_of(result: &FlowResult) -> impl Iterator<Item = &StepResult> {
    result.earlier_attempts.iter().flat_map(|attempt| &attempt.steps).chain(&result.steps)
}

fn with_pictures(mut step: StepResult, folder: &Path) -> StepResult {
    for picture in step.view.iter_mut().flat_map(|view| view.pictures_mut()) {
        // The name comes from a file, and must not lead a reporter out of its folder.
        let is_plain = picture.name.split_once('.').is_some_and(|(hash, extension)| {
            hash.chars().all(|c| c.is_ascii_hexdigit()) && ["png", "jpg"].contains(&extension)
        });
        picture.bytes = is_plain.then(|| fs::read(folder.join(&picture.name)).ok()).flatten().map(Into::into);
    }
    step
}
