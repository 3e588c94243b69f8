//! Reads the JSON that browsers send.

use std::borrow::Cow;

use serde_json::Value;
use serde_json::value::RawValue;

/// A field of a message that holds text; empty where it is missing.
pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A field of a message that holds a list; empty where it is missing.
pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(crate) fn parse(json: &RawValue) -> Value {
    serde_json::from_str(json.get())
        .or_else(|_| serde_json::from_str(&without_surrogates(json.get())))
        .unwrap_or_default()
}

/// A JavaScript string may hold half of a surrogate pair, which a Rust string can't.
fn without_surrogates(json: &str) -> Cow<'_, str> {
    let escapes = "89abcdef".chars().map(|digit| format!("\\ud{digit}"));
    escapes.fold(json.into(), |json, escape| json.replace(&escape, "\\u25").into())
}
