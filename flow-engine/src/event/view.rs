//! What the app showed and logged, kept for reports.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::secret::Secrets;

/// How much a reporter shows of the app. The engine captures the most that any of its reporters asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Nothing.
    #[default]
    Verdicts,
    /// The screen of a step that fails, and the logs of its attempt.
    Failures,
    /// The screen of every step, and the logs of every attempt.
    Steps,
}

/// The screen at one step.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct View {
    /// The address of the page.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub url: String,
    /// The viewport, with secrets blanked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<Picture>,
    /// Why there is no picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    /// It was taken just before a press, which may take its target away; otherwise at the end of the step.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub before: bool,
    /// The things to outline in the picture.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    /// The rows of a terminal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The pictures of a visual compare that failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
}

/// A thing on the screen that a step was about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// Left, top, width and height, as fractions of the picture's size. It may lie outside the picture.
    pub area: [f32; 4],
    /// What it is, in words.
    pub label: String,
    /// It is not the target, but one of a tie, something with a similar name, or text that came instead.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub candidate: bool,
}

/// A capture beside its baseline.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    /// `None` where there is no baseline yet.
    pub baseline: Option<Picture>,
    /// The capture.
    pub actual: Picture,
    /// The capture faded, with the pixels that differ in red.
    pub diff: Option<Picture>,
}

/// An image, which serializes as its file name.
///
/// Only [`super::Event::StepFinished`] carries the bytes, so that a long run doesn't hold them all in memory.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Picture {
    /// Made from the content, so equal pictures share a file.
    pub name: String,
    /// The PNG or JPEG file.
    #[serde(skip)]
    pub bytes: Option<Arc<[u8]>>,
}

impl Picture {
    pub(crate) fn new(bytes: Vec<u8>, extension: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        Self { name: format!("{:016x}.{extension}", hasher.finish()), bytes: Some(bytes.into()) }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl View {
    /// All of its pictures.
    pub fn pictures(&self) -> impl Iterator<Item = &Picture> {
        let compared = self.comparison.iter().flat_map(|all| all.baseline.iter().chain([&all.actual]).chain(&all.diff));
        self.picture.iter().chain(compared)
    }

    /// All of its pictures, to give them their bytes or take those away.
    pub fn pictures_mut(&mut self) -> impl Iterator<Item = &mut Picture> {
        let compared = self.comparison.iter_mut();
        self.picture
            .iter_mut()
            .chain(compared.flat_map(|all| all.baseline.iter_mut().chain([&mut all.actual]).chain(&mut all.diff)))
    }

    pub(crate) fn mask(&mut self, secrets: &Secrets) {
        let labels = self.marks.iter_mut().map(|mark| &mut mark.label);
        for text in [&mut self.url].into_iter().chain(&mut self.problem).chain(&mut self.text).chain(labels) {
            *text = secrets.mask(text);
        }
    }
}

/// One session of an attempt: what it ran on, and what it logged.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SessionLog {
    /// Its platform, and its actor if it has one.
    pub name: String,
    /// The device, system and browser.
    pub environment: String,
    /// The latest console messages.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub console: Vec<ConsoleLine>,
    /// The latest requests.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub requests: Vec<RequestLine>,
    /// How many earlier messages and requests are left out.
    pub left_out: usize,
}

/// A console message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConsoleLine {
    /// `error`, `warning` or `info`.
    pub level: String,
    /// What it says.
    pub text: String,
}

/// A request. One with neither a status nor an error had no reply yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RequestLine {
    /// In upper case.
    pub method: String,
    /// The address.
    pub url: String,
    /// The status of its reply.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
    /// Why it got none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}
