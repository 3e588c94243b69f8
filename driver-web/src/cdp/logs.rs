//! Reads the console's messages as the DevTools protocol tells them.

use serde_json::Value;

use super::{list, text};
use crate::session::logs::{Console, format_arguments, is_favicon};

impl Console {
    /// Takes in a call of a `console` method.
    pub fn called(&mut self, call: &Value) {
        if !matches!(text(&call["type"]), "endGroup" | "clear") {
            self.add(text(&call["type"]), &format_arguments(list(&call["args"]).iter().map(describe)));
        }
    }

    /// Takes in an uncaught error or rejection.
    pub fn threw(&mut self, details: &Value) {
        self.add("error", format!("{} {}", text(&details["text"]), describe_exception(details)).trim_end());
    }

    /// Takes in one of the browser's own notes.
    pub fn noted(&mut self, entry: &Value) {
        let (url, network) = (text(&entry["url"]), entry["source"] == "network");
        if !network {
            self.add(text(&entry["level"]), text(&entry["text"]));
        } else if !is_favicon(url) {
            self.add(text(&entry["level"]), &format!("{}: {url}", text(&entry["text"])));
        }
    }
}

/// What was thrown, without its stack.
pub(super) fn describe_exception(details: &Value) -> String {
    describe(&details["exception"]).split("\n    at ").next().unwrap_or_default().to_owned()
}

fn describe(object: &Value) -> String {
    let properties = list(&object["preview"]["properties"]).iter();
    match (&object["value"], text(&object["subtype"])) {
        (Value::String(words), _) => words.clone(),
        (_, "null") => "null".into(),
        (Value::Null, "array") => {
            format!("[{}]", properties.map(|item| text(&item["value"])).collect::<Vec<_>>().join(", "))
        }
        (Value::Null, "") if properties.len() > 0 => {
            let pairs = properties.map(|item| format!("{}: {}", text(&item["name"]), text(&item["value"])));
            format!("{{{}}}", pairs.collect::<Vec<_>>().join(", "))
        }
        (Value::Null, _) => object["description"].as_str().unwrap_or(text(&object["type"])).to_owned(),
        (value, _) => value.to_string(),
    }
}
