//! A recording that has ended: its steps can be replayed and saved, as they are or as a person has edited them.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flow_syntax::{Check, Claim, Clause, Command, Platform, Step};
use serde::Serialize;

use super::{FILE_NAME, Line, Trace};
use crate::author::Debugger;
use crate::author::stand_ins::StandIns;
use crate::baseline::file_name;
use crate::clause::clauses;
use crate::event::FlowResult;
use crate::files::{folder_of, write_whole};
use crate::live::Frame;
use crate::run::{Errand, has_extension};
use crate::settings::create_flow;
use crate::{Engine, FlowSource, Mode};

/// What [`super::Recorder::finish`] gives. It holds the credentials that were typed, in memory alone.
pub struct Recording {
    engine: Engine,
    trace: Trace,
    headers: Vec<String>,
    lines: Vec<Line>,
    stand_ins: StandIns,
    trouble: Option<String>,
}

/// What [`Recording::save`] wrote.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Saved {
    /// The flow, then its baselines and the files that it uploads.
    pub files: Vec<PathBuf>,
    /// The environment variables that must be set to run it.
    pub variables: Vec<String>,
}

impl Recording {
    pub(super) fn new(
        engine: Engine,
        trace: Trace,
        headers: Vec<String>,
        lines: Vec<Line>,
        mut stand_ins: StandIns,
        trouble: Option<String>,
    ) -> Self {
        stand_ins.keep_to_secrets();
        Self { engine, trace, headers, lines, stand_ins, trouble }
    }

    /// The steps as they were recorded.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The header lines that come before the steps.
    pub fn headers(&self) -> &[String] {
        &self.headers
    }

    /// What went wrong as the app was closed.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// The picture that was shown when a [`Line::moment`] began. Past the last one, it is that of the end.
    pub fn moment(&self, moment: usize) -> Option<Frame> {
        let later = self.trace.entries.iter().skip(moment).find_map(|entry| entry.frame.clone());
        later.or_else(|| self.trace.frame.clone())
    }

    /// A flow of the headers and these lines. A secret that an edit has put back is replaced again.
    pub fn text(&mut self, lines: &[String]) -> String {
        let platform = self.trace.platform.unwrap_or(Platform::Web);
        let lines: Vec<_> = lines.iter().map(|line| self.stand_ins.conceal(line, platform)).collect();
        self.headers.iter().chain(&lines).flat_map(|line| [line, "\n"]).collect()
    }

    /// The environment variables that these lines need, and that nothing sets yet.
    pub fn variables(&mut self, lines: &[String]) -> Vec<String> {
        let text = self.text(lines);
        let names = self.stand_ins.new_variables().into_iter().map(|(name, _)| name);
        names.filter(|name| text.contains(&format!("{{{{env.{name}}}}}"))).collect()
    }

    /// Runs these lines from a clean state, with no model and with the credentials that were typed.
    pub async fn replay(&mut self, lines: &[String], watcher: Option<Arc<dyn Debugger>>) -> FlowResult {
        let source = FlowSource::text(self.text(lines)).named(self.folder().join(FILE_NAME));
        let errand = Errand { mode: Mode::Replay, environment: self.stand_ins.new_variables(), authoring: None };
        let engine = watcher.map_or_else(|| self.engine.clone(), |watcher| self.engine.debugged(watcher));
        let mut result = engine.run_errand(source, errand).await;
        result.failure.iter_mut().filter(|it| it.path.ends_with(FILE_NAME)).for_each(|it| it.path = FILE_NAME.into());
        result
    }

    /// Writes these lines as a flow, with its baselines and uploads. Unless it is to `replace` them, it writes nothing
    /// where one of the files is there already, and fails with [`ErrorKind::AlreadyExists`].
    pub fn save(&mut self, path: &Path, lines: &[String], replace: bool) -> io::Result<Saved> {
        let invalid = |message: String| io::Error::new(ErrorKind::InvalidInput, message);
        if !has_extension(path, "flow") {
            return Err(invalid(format!("{} must end in .flow", path.display())));
        }
        let text = self.text(lines);
        let flow = flow_syntax::parse(&text).map_err(|error| invalid(error.message))?;
        if flow.steps.is_empty() {
            return Err(invalid("a flow needs a step, so nothing was written".into()));
        }
        let beside = self.attachments(path, &flow.steps)?;
        let differs = |(to, bytes): &&(PathBuf, Vec<u8>)| to.exists() && fs::read(to).ok().as_ref() != Some(bytes);
        let taken = Some(path).filter(|path| path.exists()).or(beside.iter().find(differs).map(|file| &*file.0));
        if let Some(taken) = taken.filter(|_| !replace) {
            return Err(io::Error::new(ErrorKind::AlreadyExists, format!("{} exists already", taken.display())));
        }
        match replace {
            true => write_whole(path, text.as_bytes())?,
            false => create_flow(path, &[text.trim_end().to_owned()])?,
        }
        beside.iter().try_for_each(|(to, bytes)| write_whole(to, bytes))?;
        let files = std::iter::once(path.to_owned()).chain(beside.into_iter().map(|file| file.0)).collect();
        Ok(Saved { files, variables: self.variables(lines) })
    }

    /// Where each baseline and upload that the steps name belongs, and its bytes.
    fn attachments(&self, flow: &Path, steps: &[Step]) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
        let baselines = fs::read_dir(self.folder().join(FILE_NAME).with_added_extension("baselines"));
        let baselines: Vec<_> = baselines.into_iter().flatten().flatten().collect();
        let mut files = std::collections::BTreeMap::new();
        for clause in steps.iter().flat_map(clauses) {
            match clause {
                Clause::Check(Check { claim: Claim::Baseline { name, .. }, .. }) => {
                    let stem = format!("{}.", file_name(&name.plain()));
                    let is_it = |name: &str| name.starts_with(&stem) && !name.contains(".candidate.");
                    for file in baselines.iter().filter(|file| is_it(&file.file_name().to_string_lossy())) {
                        files.insert(flow.with_added_extension("baselines").join(file.file_name()), file.path());
                    }
                }
                Clause::Do(Command::Upload(names, _)) => {
                    let names = names.iter().map(|name| PathBuf::from(&*name.plain()));
                    let plain = names.filter(|name| name.file_name() == Some(name.as_os_str()));
                    let kept = plain.map(|name| (folder_of(flow).join(&name), self.folder().join(name)));
                    files.extend(kept.filter(|(_, from)| from.is_file()));
                }
                _ => {}
            }
        }
        files.into_iter().map(|(to, from)| Ok((to, fs::read(from)?))).collect()
    }

    fn folder(&self) -> &Path {
        self.trace.folder.as_ref().map_or(Path::new(""), |folder| folder.path())
    }
}
