//! What a model once decided for the steps of a flow, kept beside it as plain steps.

mod file;
mod template;

use std::path::{Path, PathBuf};

pub(crate) use file::{Entry, Line, Surroundings};
use flow_syntax::Platform;
pub(crate) use template::{conceal, secret_name};

use crate::fault::{Fault, flow_fault};
use crate::secret::Secrets;

/// One flow's lock, as one attempt reads and changes it.
#[derive(Clone, Default)]
pub(crate) struct Lock {
    /// `None` where decisions are not kept.
    path: Option<PathBuf>,
    entries: Vec<Entry>,
    /// The steps that have begun, in order.
    met: Vec<(Platform, String)>,
    /// The parts of the latest step that have begun.
    parts: Vec<String>,
    /// What goes, and what comes in its place.
    changes: Vec<(Option<Entry>, Option<Entry>)>,
}

/// The place in a lock of one part of the current step.
pub(crate) struct Slot {
    platform: Platform,
    part: String,
    repeat: usize,
    /// What the lock has there, with the values that the step gives its `${secretN}`.
    pub held: Option<(Entry, Vec<String>)>,
}

impl Lock {
    /// The lock beside a flow, which need not exist.
    pub fn beside(flow: &Path) -> Result<Self, Fault> {
        let mut path = flow.as_os_str().to_owned();
        path.push(".lock");
        Ok(Self { entries: file::read(path.as_ref())?, path: Some(path.into()), ..Self::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn is_kept(&self) -> bool {
        self.path.is_some()
    }

    pub fn begin_step(&mut self, platform: Platform, text: &str) {
        self.met.push((platform, one_spelling(text)));
        self.parts.clear();
    }

    /// Whether there is an entry for this part, if it came next.
    pub fn knows(&self, platform: Platform, part: &str) -> bool {
        !self.is_empty() && self.slot(platform, part).held.is_some()
    }

    /// Begins a part of the current step: a clause, or words that were not understood.
    pub fn begin_part(&mut self, platform: Platform, part: &str) -> Slot {
        let slot = self.slot(platform, part);
        self.parts.push(slot.part.clone());
        slot
    }

    fn slot(&self, platform: Platform, part: &str) -> Slot {
        let part = one_spelling(part);
        let repeat = 1 + self.parts.iter().filter(|earlier| **earlier == part).count();
        let held = self.entries.iter().find_map(|entry| {
            let secrets = template::bind(&entry.step, &self.met.last()?.1)?;
            let fits = entry.platform == platform.to_string()
                && (entry.occurrence, entry.repeat) == (self.occurrences(&entry.step), repeat)
                && template::reveal(entry.part.as_ref().unwrap_or(&entry.step), &secrets) == part;
            fits.then(|| (entry.clone(), secrets))
        });
        Slot { platform, part, repeat, held }
    }

    fn occurrences(&self, step: &str) -> usize {
        self.met.iter().filter(|(_, text)| template::bind(step, text).is_some()).count()
    }

    /// The current step with `${secretN}` for each secret in it, and those secrets.
    pub fn concealed_step(&self, secrets: &Secrets) -> (String, Vec<String>) {
        let mut hidden = Vec::new();
        (conceal(self.met.last().map_or("", |(_, text)| text), secrets, &mut hidden), hidden)
    }

    /// Puts these lines in a slot, or with none empties it. Gives the difference, if there is one.
    pub fn set(&mut self, slot: Slot, lines: Vec<Line>, secrets: &Secrets) -> Option<Vec<String>> {
        let (step, mut hidden) = self.concealed_step(secrets);
        let new = (!lines.is_empty()).then(|| Entry {
            part: Some(conceal(&slot.part, secrets, &mut hidden)).filter(|part| *part != step),
            occurrence: self.occurrences(&step),
            repeat: slot.repeat,
            platform: slot.platform.to_string(),
            step,
            steps: lines,
        });
        let old = slot.held.map(|(entry, _)| entry);
        let steps = |entry: &Option<Entry>| -> Vec<String> {
            entry.iter().flat_map(|entry| &entry.steps).map(|line| line.step.clone()).collect()
        };
        let (before, after) = (steps(&old), steps(&new));
        (before != after).then(|| {
            self.changes.push((old, new));
            difference(&before, &after)
        })
    }

    /// The entries that the file should hold now that the flow has passed, or `None` if it holds just those.
    /// `written` are all the flow's steps, since some may not have had to run.
    pub fn settled(&self, written: &[String], secrets: &Secrets) -> Result<Option<Vec<Entry>>, Fault> {
        let Some(path) = self.path.as_ref().filter(|_| !self.entries.is_empty() || !self.changes.is_empty()) else {
            return Ok(None);
        };
        // Another variant of the flow may have written since this one began.
        let stored = file::read(path)?;
        let mut entries = stored.clone();
        for (old, new) in &self.changes {
            entries.retain(|entry| !old.iter().chain(new).any(|other| other.has_key_of(entry)));
            // A later step may have shown one of its words to be a secret.
            entries.extend(new.iter().filter(|entry| entry.texts().all(|text| secrets.mask(text) == text)).cloned());
        }
        let written: Vec<_> = written.iter().map(|text| one_spelling(text)).collect();
        let position = |entry: &Entry| {
            let nth = |texts: &mut dyn Iterator<Item = &String>| {
                let mut fitting = texts.enumerate().filter(|(_, text)| template::bind(&entry.step, text).is_some());
                fitting.nth(entry.occurrence.checked_sub(1)?).map(|(at, _)| at)
            };
            nth(&mut written.iter()).or_else(|| nth(&mut self.met.iter().map(|(_, text)| text)))
        };
        entries.retain(|entry| position(entry).is_some());
        let is_same = entries.len() == stored.len() && entries.iter().all(|entry| stored.contains(entry));
        entries.sort_by_cached_key(|entry| (position(entry), entry.platform.clone()));
        Ok((!is_same).then_some(entries))
    }

    /// Why a run that may not change the lock fails, where it should hold these entries.
    pub fn refusal(&self, entries: &[Entry]) -> Fault {
        let stale = self.entries.iter().filter(|entry| !entries.contains(entry));
        would_change(stale.map(|entry| format!("no step is left for the entry of: {}", entry.step)).collect())
    }

    pub fn write(&self, entries: Vec<Entry>) -> Result<(), Fault> {
        self.path.as_ref().map_or(Ok(()), |path| file::write(path, entries))
    }
}

pub(crate) fn would_change(notes: Vec<String>) -> Fault {
    let fault = flow_fault("the lock would change, and the run is locked");
    Fault { notes, ..fault.help("run the flow in hybrid mode without --locked, then review and commit its lock") }
}

/// Lines marked with `- `, `+ ` or two spaces.
pub(crate) fn difference(before: &[String], after: &[String]) -> Vec<String> {
    let operations = similar::capture_diff_slices(similar::Algorithm::Myers, before, after);
    let changes = operations.iter().flat_map(|operation| operation.iter_changes(before, after));
    changes.map(|change| format!("{} {}", change.tag(), change.value())).collect()
}

/// Line endings and indentation are no edit.
fn one_spelling(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}
