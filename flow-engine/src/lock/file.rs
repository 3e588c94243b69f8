//! The format of `NAME.flow.lock`.

use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::fault::{Fault, flow_fault};
use crate::files::{read_text, write_whole};

const VERSION: u32 = 1;
const HEADING: &str =
    "# What a model decided for the flow beside this file. Commit it; delete an entry to have it decided anew.\n";

#[derive(Serialize, Deserialize)]
struct Document<T> {
    version: u32,
    entries: T,
}

/// The plain steps that stand for one step, or for one part of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub step: String,
    /// Which of the flow's steps with these words.
    #[serde(default = "first", skip_serializing_if = "is_first")]
    pub occurrence: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    /// Which of the step's parts with these words.
    #[serde(default = "first", skip_serializing_if = "is_first")]
    pub repeat: usize,
    pub platform: String,
    pub steps: Vec<Line>,
}

/// One plain step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Line {
    #[serde(rename = "do")]
    pub step: String,
    #[serde(rename = "element", default, skip_serializing_if = "Option::is_none")]
    pub on: Option<Surroundings>,
}

/// What an element was and where it stood, which tells one that was renamed from one that was removed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Surroundings {
    pub kind: String,
    /// The name of the control that it came after.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// The name of the control that it came before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
}

fn first() -> usize {
    1
}

fn is_first(count: &usize) -> bool {
    *count == 1
}

impl Entry {
    pub(super) fn has_key_of(&self, other: &Self) -> bool {
        (&self.step, &self.part, &self.platform) == (&other.step, &other.part, &other.platform)
            && (self.occurrence, self.repeat) == (other.occurrence, other.repeat)
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        let around = self.steps.iter().flat_map(|line| &line.on).flat_map(|on| on.after.iter().chain(&on.before));
        let steps = self.steps.iter().map(|line| &line.step);
        [&self.step].into_iter().chain(&self.part).chain(steps).chain(around).map(String::as_str)
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<Entry>, Fault> {
    let unreadable = |why: String| {
        let mut lines = why.lines();
        let message = format!("can't read {}: {}", path.display(), lines.next().unwrap_or_default());
        flow_fault(message).help("mend it, or delete it to have its steps decided anew")
    };
    let text = match read_text(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        read => read.map_err(|error| unreadable(error.to_string()))?,
    };
    let head: Document<serde::de::IgnoredAny> =
        serde_saphyr::from_str(&text).map_err(|error| unreadable(error.to_string()))?;
    if head.version != VERSION {
        return Err(unreadable(format!("it is of version {}, and the latest known is {VERSION}", head.version)));
    }
    let document: Document<Vec<Entry>> =
        serde_saphyr::from_str(&text).map_err(|error| unreadable(error.to_string()))?;
    match document.entries.iter().find(|entry| entry.steps.is_empty()) {
        Some(entry) => Err(unreadable(format!("it has no steps for: {}", entry.step))),
        None => Ok(document.entries),
    }
}

/// A lock with no entries is no file.
pub(super) fn write(path: &Path, entries: Vec<Entry>) -> Result<(), Fault> {
    let failed = |why: String| flow_fault(why);
    if entries.is_empty() {
        return std::fs::remove_file(path).map_err(|error| failed(format!("can't remove {}: {error}", path.display())));
    }
    let text =
        serde_saphyr::to_string(&Document { version: VERSION, entries }).map_err(|error| failed(error.to_string()))?;
    write_whole(path, format!("{HEADING}{text}").as_bytes()).map_err(|error| failed(error.to_string()))
}
