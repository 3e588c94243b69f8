//! The console messages and the requests of a session.

use flow_engine::query::{ConsoleMessage, LogLevel, Request, Response};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::{list, text};

/// For each level, so that a flood of one can't hide another.
const MOST_MESSAGES: usize = 10_000;
const LONGEST_MESSAGE: usize = 10_000;
/// A script or beacon that is asked for more often than this after one action is a poll.
const MOST_REPEATS: u32 = 3;

#[derive(Default)]
pub(super) struct Console {
    pub messages: Vec<ConsoleMessage>,
    counts: [usize; 4],
}

impl Console {
    /// Takes in a call of a `console` method.
    pub fn called(&mut self, call: &Value) {
        if !matches!(text(&call["type"]), "endGroup" | "clear") {
            self.add(text(&call["type"]), &format_arguments(list(&call["args"])));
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

    fn add(&mut self, kind: &str, words: &str) {
        let (slot, level) = match kind {
            "error" | "assert" => (0, LogLevel::Error),
            "warning" => (1, LogLevel::Warning),
            _ => (2, LogLevel::Info),
        };
        self.counts[slot] += 1;
        let text = match self.counts[slot] {
            ..MOST_MESSAGES => words[..words.floor_char_boundary(LONGEST_MESSAGE)].to_owned(),
            MOST_MESSAGES => format!("({MOST_MESSAGES} messages; the rest are left out)"),
            _ => return,
        };
        self.messages.push(ConsoleMessage { level, text });
    }
}

/// Browsers ask for it of their own accord.
fn is_favicon(url: &str) -> bool {
    url.split('?').next().and_then(|path| path.rsplit('/').next()).is_some_and(|file| file.starts_with("favicon."))
}

/// What was thrown, without its stack.
pub(super) fn describe_exception(details: &Value) -> String {
    describe(&details["exception"]).split("\n    at ").next().unwrap_or_default().to_owned()
}

/// Joins the arguments of a `console` method as a console would.
fn format_arguments(arguments: &[Value]) -> String {
    let mut rest = arguments.iter().map(describe);
    let first = rest.next().unwrap_or_default();
    let mut pieces = first.split('%');
    let mut line = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.strip_prefix(['s', 'd', 'i', 'f', 'o', 'O', 'c']).and_then(|after| Some((rest.next()?, after))) {
            Some((_, after)) if piece.starts_with('c') => line.push_str(after),
            Some((argument, after)) => line.extend([&argument, after]),
            None => line.extend(["%", piece]),
        }
    }
    rest.fold(line, |line, argument| format!("{line} {argument}"))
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

#[derive(Default)]
pub(super) struct Requests {
    pub all: Vec<Request>,
    /// Where in `all` the latest hop of each unfinished request is.
    open: FxHashMap<String, usize>,
    repeats: FxHashMap<String, u32>,
}

impl Requests {
    pub fn begin(&mut self, id: &str, method: &str, url: &str) {
        self.open.insert(id.to_owned(), self.all.len());
        self.all.push(Request { method: method.to_uppercase(), url: url.to_owned(), response: Response::Awaited });
    }

    /// Gives a request its response, unless it has one. Says whether it had none.
    pub fn answer(&mut self, id: &str, response: Response) -> bool {
        let request = self.open.get(id).and_then(|&index| self.all.get_mut(index));
        request
            .filter(|request| request.response == Response::Awaited)
            .map(|request| request.response = response)
            .is_some()
    }

    pub fn end(&mut self, id: &str) {
        self.open.remove(id);
    }

    pub fn awaits_reply(&self) -> bool {
        self.open.values().any(|&index| self.all[index].response == Response::Awaited)
    }

    /// Counts a request for this address, and says whether it has become a poll.
    pub fn is_poll(&mut self, url: &str) -> bool {
        let count = self.repeats.entry(url.split('?').next().unwrap_or(url).to_owned()).or_default();
        *count += 1;
        *count > MOST_REPEATS
    }

    pub fn forget_repeats(&mut self) {
        self.repeats.clear();
    }
}
