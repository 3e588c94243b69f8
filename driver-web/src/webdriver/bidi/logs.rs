//! Reads the console's messages as BiDi tells them.

use serde_json::Value;

use crate::json::{list, text};
use crate::session::logs::{Console, format_arguments, is_favicon};

pub(super) fn add_entry(console: &mut Console, entry: &Value) {
    let (level, words) = (text(&entry["level"]), text(&entry["text"]));
    match (text(&entry["type"]), text(&entry["method"])) {
        ("console", "groupEnd" | "clear") => {}
        ("console", _) => {
            let describe = |argument: &Value| match argument["type"].as_str() {
                // Only the entry's own text tells an error's message.
                Some("error") => words.to_owned(),
                _ => describe(argument),
            };
            console
                .add(level, &format_arguments(list(&entry["args"]).iter().map(describe).skip_while(String::is_empty)));
        }
        _ if level == "error" && !words.to_lowercase().starts_with("uncaught") => {
            console.add(level, &format!("Uncaught {words}"))
        }
        _ => console.add(level, words),
    }
}

/// A browser's console shows a failed request as an error, but BiDi leaves that out.
pub(super) fn add_failed_request(console: &mut Console, url: &str, cause: &str) {
    if !is_favicon(url) {
        console.add("error", &format!("Failed to load resource: {cause}: {url}"));
    }
}

fn describe(remote: &Value) -> String {
    let joined = |each: fn(&Value) -> String| list(&remote["value"]).iter().map(each).collect::<Vec<_>>().join(", ");
    match (text(&remote["type"]), &remote["value"]) {
        (_, Value::String(words)) => words.clone(),
        ("array" | "set", Value::Array(_)) => format!("[{}]", joined(describe)),
        ("object" | "map", Value::Array(_)) => {
            format!("{{{}}}", joined(|pair| format!("{}: {}", text(&pair[0]), describe(&pair[1]))))
        }
        (_, plain @ (Value::Number(_) | Value::Bool(_))) => plain.to_string(),
        (kind, _) => kind.to_owned(),
    }
}
