//! The script that runs in every document, and how to ask it things. Nothing here depends on a protocol.

mod facts;
mod mirror;

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) use facts::{Look, Point, Refusal};
pub(crate) use mirror::{Mirror, Place};

macro_rules! modules {
    ($($name:literal)*) => { [$(include_str!(concat!("../../page/", $name, ".js"))),*] };
}

/// Each comes after those whose constants it reads as it starts.
const MODULES: &[&str] = &modules!(
    "natives" "bell" "clock" "work" "pace" "timers" "requests" "dom" "records" "reach" "flashes" "changes"
    "animations" "activity" "paint" "roles" "states" "names" "reuse" "surroundings" "text" "undrawn" "pseudos" "walk"
    "covers" "delta" "scroll" "hits" "pointer" "drags" "fields" "clipboard" "console" "pictures" "selectors"
    "silhouettes" "live" "hurry" "travel" "main"
);

/// The name of the function by which a document tells the driver its news.
pub(crate) const SIGNAL: &str = "__flowSignal";

/// The modules as one script, which does nothing in a document that has it already.
pub(crate) static SCRIPT: LazyLock<String> = LazyLock::new(|| script_with(&[]));

/// The same, with more modules after the others.
pub(crate) fn script_with(more: &[&str]) -> String {
    let mut script = String::from("(() => { 'use strict'; if (window.__flow?.document === document) return;\n");
    let mut in_import = false;
    for line in MODULES.iter().chain(more).flat_map(|module| module.lines()).map(str::trim_start) {
        let comment = line.starts_with("//") || line.starts_with("* ") || line == "*" || line == "*/" || line == "/**";
        if in_import || line.starts_with("import ") {
            in_import = !line.ends_with(';');
        } else if !comment && !line.is_empty() {
            script.push_str(line.strip_prefix("export ").unwrap_or(line));
            script.push('\n');
        }
    }
    script + "})()"
}

/// An expression for the promise of a command's [`Answer`] as JSON, or for `null` where the script is missing.
/// With a token, only that document runs the command.
pub(crate) fn call(command: &str, token: Option<&str>, args: &Value) -> String {
    guarded(&format!("__flow.call('{command}',{},{args})", Value::from(token)))
}

/// An expression that uses the script, made to give `null` where that is missing.
pub(crate) fn guarded(expression: &str) -> String {
    format!("window.__flow?.document===document?{expression}:null")
}

/// An expression for the element of a node.
pub(crate) fn element(id: u32) -> String {
    format!("__flow.element({id})")
}

/// What the script says to a command.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Answer<T> {
    Ok(T),
    Obstacle(Refusal),
    Error(String),
}

impl<T: DeserializeOwned> Answer<T> {
    pub fn parse(json: &str) -> Self {
        serde_json::from_str(json).unwrap_or_else(|error| Self::Error(format!("the page's answer is garbled: {error}")))
    }
}
