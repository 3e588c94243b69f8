//! Writes profiles: those captured from a browser, and those repaired from an older capture.

use std::path::{Path, PathBuf};
use std::{fs, io};

use flow_syntax::Span;
use serde_json::{Map, Value};

use super::document::{Document, Kind, Node};
use crate::event::Failure;
use crate::fault::{FailureKind, Fault};
use crate::files::{folder_of, keep_out_of_git, write_private};

/// The file in the working folder that `@debug_wait` saves to.
pub const CAPTURE_FILE: &str = "temp_credentials.yaml";

const PREAMBLE: &str = "# Sessions captured by @debug_wait. Move a profile into credentials.yaml to use it, and never commit it.\nversion: 1\nprofiles:\n";

/// Saves a profile in place of any of its name. The others are kept, and a file that can't be read is left alone.
pub(crate) fn save_capture(path: &Path, name: &str, profile: Value) -> Result<(), Box<Failure>> {
    let mut profiles = Map::new();
    if path.exists() {
        let document = Document::read(path, true, true)?;
        profiles =
            document.root.get("profiles").and_then(|node| as_json(node).as_object().cloned()).unwrap_or_default();
    }
    profiles.insert(name.to_owned(), profile);
    // JSON is YAML, and one line for each field keeps the file easy to copy from.
    let mut text = PREAMBLE.to_owned();
    for (name, profile) in &profiles {
        text += &format!("  {}:\n", Value::from(name.as_str()));
        text.extend(profile.as_object().into_iter().flatten().map(|(key, value)| format!("    {key}: {value}\n")));
    }
    keep_out_of_git(path).and_then(|()| write_private(path, text.as_bytes())).map_err(|error| unwritten(path, &error))
}

fn as_json(node: &Node) -> Value {
    match &node.kind {
        Kind::Null => Value::Null,
        Kind::Scalar(written, typed) if serde_json::from_str::<Value>(written).is_ok_and(|read| read == *typed) => {
            typed.clone()
        }
        Kind::Scalar(written, _) => written.as_str().into(),
        Kind::List(items) => items.iter().map(as_json).collect(),
        Kind::Map(entries) => {
            entries.iter().map(|(key, value)| (key.written().unwrap_or_default(), as_json(value))).collect()
        }
    }
}

/// Turns storage that an inject profile holds as JSON text back into a map, and names each store that needed it.
///
/// The rest of the file stays as it is, comments too, and the original is kept beside it as `NAME.backup`.
pub fn repair_credentials(path: &Path, dry_run: bool) -> Result<Vec<String>, Box<Failure>> {
    let document = Document::read(path, true, true)?;
    let (mut repaired, mut edits) = (Vec::new(), Vec::new());
    for (name, profile) in document.root.get("profiles").map_or(&[][..], Node::entries) {
        if !profile.get("type").is_some_and(|kind| kind.is_key("inject")) {
            continue;
        }
        for (key, store) in profile.entries() {
            let Some(kind) = ["localStorage", "sessionStorage"].into_iter().find(|kind| key.is_key(kind)) else {
                continue;
            };
            if !matches!(store.kind, Kind::Map(_) | Kind::Null) {
                repaired.push(format!("{}.{kind}", name.written().unwrap_or_default()));
                edits.push((extent(&document.text, key.span, store), format!("{kind}: {}", as_store(store))));
            }
        }
    }
    if dry_run || edits.is_empty() {
        return Ok(repaired);
    }
    let mut text = document.text.clone();
    for (span, replacement) in edits.into_iter().rev() {
        text.replace_range(span.start..span.end, &replacement);
    }
    let text = Document { text, ..document }.parsed()?.text;
    let backup = backup_path(path);
    let write = || {
        keep_out_of_git(&backup)?;
        write_private(&backup, &fs::read(path)?)?;
        write_private(path, text.as_bytes())
    };
    write().map(|()| repaired).map_err(|error| unwritten(path, &error))
}

/// A key with its value: to the end of a scalar on the key's line, or else through the lines that are indented below.
fn extent(text: &str, key: Span, value: &Node) -> Span {
    let line_start = text[..key.start].rfind('\n').map_or(0, |at| at + 1);
    let indent = key.start - line_start;
    if !text[line_start..key.start].trim().is_empty() {
        return Span { start: key.start, end: value.span.end };
    }
    let mut lines = text[key.start..].split_inclusive('\n');
    let first = lines.next().map_or(0, str::len);
    let is_part = |line: &&str| {
        let depth = line.len() - line.trim_start_matches(' ').len();
        line.trim().is_empty() || depth > indent || (depth == indent && line.trim_start().starts_with("- "))
    };
    let end = key.start + first + lines.take_while(is_part).map(str::len).sum::<usize>();
    Span { start: key.start, end: text[..end].trim_end().len() }
}

fn as_store(node: &Node) -> Value {
    let mut value = node.written().map_or(Value::Null, Value::from);
    // Some captures were encoded twice.
    while let Value::String(text) = &value {
        value = serde_json::from_str(text).unwrap_or_default();
    }
    let as_text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    value.as_object().into_iter().flatten().map(|(key, value)| (key, as_text(value))).collect()
}

/// `NAME.backup`, or the next free name, so that no earlier backup is lost.
fn backup_path(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let numbered = (2..).map(|number| format!("{name}.{number}.backup"));
    let mut candidates = [format!("{name}.backup")].into_iter().chain(numbered).map(|name| folder_of(path).join(name));
    candidates.find(|candidate| !candidate.exists()).unwrap_or_default()
}

fn unwritten(path: &Path, error: &io::Error) -> Box<Failure> {
    Failure::of_file(path, Fault::new(FailureKind::Flow, error.to_string())).into()
}
