//! Terminal flows written in YAML, lowered to the same tree as English.

use std::time::Duration;

use serde::Deserialize;
use serde_saphyr::Spanned as Located;

use crate::yaml_keys::AnyCase;
use crate::{
    Check, Claim, Clause, Command, Comparison, Flow, Header, Key, Patience, Reading, Sentence, Snapshot, Source, Span,
    Spanned, Spawn, Step, SyntaxError, Text, is_yaml_key, key, limits, read_yaml,
};

const WAIT: Duration = Duration::from_secs(10);

/// Each action, and the fields that it takes.
const ACTIONS: [(&str, &[&str]); 6] = [
    ("spawn", &["cmd"]),
    ("wait_for", &["pattern", "timeoutMs"]),
    ("type", &["text", "submit"]),
    ("send_key", &["key"]),
    ("sleep", &["ms"]),
    ("snapshot", &["outputPath", "format", "intent"]),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<String>,
    description: Option<Located<String>>,
    steps: Vec<AnyCase<Fields>>,
}

/// The fields of all actions in one struct, as a tagged enum would lose their places.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Fields {
    action: Located<String>,
    cmd: Option<Located<String>>,
    pattern: Option<Located<String>>,
    timeout_ms: Option<Located<f64>>,
    text: Option<Located<String>>,
    submit: Option<Located<bool>>,
    key: Option<Located<String>>,
    ms: Option<Located<f64>>,
    output_path: Option<Located<String>>,
    format: Option<Located<String>>,
    intent: Option<Located<String>>,
}

/// A fault, and the line that it is on.
type Fault = (usize, String);

/// Parses a terminal flow written in YAML. Its text holds no references.
///
/// # Errors
///
/// The YAML is malformed, or has an unknown action, field or key name, a bad regex, or a value of the wrong type.
pub fn parse_yaml(source: &str) -> Result<Flow, SyntaxError> {
    let (AnyCase::<File>(file), _) = read_yaml(source)?;
    let lines = Lines::of(source);
    let error = |(line, message): Fault| SyntaxError { line, span: lines.span(line, line), message };

    let header = |name: &str, line, value| Header { line, span: lines.span(line, line), name: name.into(), value };
    let description = file.description.map(|text| header("description", line_of(&text), text.value));
    let headers = description.into_iter().chain([header("platform", 1, "terminal".into())]).collect();
    let steps = file.steps.iter().map(|fields| step(&fields.0, &lines)).collect::<Result<_, _>>().map_err(error)?;
    Ok(Flow { headers, steps })
}

fn line_of<T>(value: &Located<T>) -> usize {
    value.referenced.line() as usize
}

fn step(fields: &Fields, lines: &Lines) -> Result<Step, Fault> {
    let (written, line) = (fields.action.value.as_str(), line_of(&fields.action));
    let Some(&(action, allowed)) = ACTIONS.iter().find(|known| is_yaml_key(written, known.0)) else {
        let known = ACTIONS.map(|known| known.0).join(", ");
        return Err((line, format!("unknown action `{written}`, expected one of {known}")));
    };
    let given = fields.given();
    if let Some((name, line)) = given.iter().find(|(name, _)| !allowed.contains(name)) {
        return Err((*line, format!("`{action}` has no field `{name}`; it takes {}", allowed.join(", "))));
    }

    let (first, last) = given.iter().fold((line, line), |(first, last), field| (first.min(field.1), last.max(field.1)));
    let span = lines.span(first, last);
    let clauses = fields.clauses(action)?.into_iter().map(|value| Spanned { span, value }).collect();
    let reading = Reading { clauses, as_label: false };
    let text = reading.to_string();
    let body = Sentence { span, text: text.clone(), readings: Ok(vec![reading]) };
    Ok(Step { line: first, span, text, optional: false, session: None, condition: None, body })
}

impl Fields {
    /// The name and line of each field that is there.
    fn given(&self) -> Vec<(&'static str, usize)> {
        let texts = [
            ("cmd", &self.cmd),
            ("pattern", &self.pattern),
            ("text", &self.text),
            ("key", &self.key),
            ("outputPath", &self.output_path),
            ("format", &self.format),
            ("intent", &self.intent),
        ];
        let numbers = [("timeoutMs", &self.timeout_ms), ("ms", &self.ms)];
        let lines = texts
            .map(|(name, field)| (name, field.as_ref().map(line_of)))
            .into_iter()
            .chain(numbers.map(|(name, field)| (name, field.as_ref().map(line_of))))
            .chain([("submit", self.submit.as_ref().map(line_of))]);
        lines.filter_map(|(name, line)| Some((name, line?))).collect()
    }

    fn required<'f, T>(&self, name: &str, field: &'f Option<Located<T>>) -> Result<&'f Located<T>, Fault> {
        field
            .as_ref()
            .ok_or_else(|| (line_of(&self.action), format!("`{}` needs the field `{name}`", self.action.value)))
    }

    fn clauses(&self, action: &str) -> Result<Vec<Clause>, Fault> {
        let text =
            |name, field: &Option<Located<String>>| self.required(name, field).map(|text| Text::quoted(&text.value));
        let command = match action {
            "spawn" => Command::Spawn(Spawn { command: text("cmd", &self.cmd)?, keep_shell: true, ..Spawn::default() }),
            "wait_for" => return Ok(vec![Clause::Check(self.wait()?)]),
            "type" => {
                let typed = Command::Type(Text::quoted(self.required("text", &self.text)?.value.replace("\r\n", "\n")));
                let enter =
                    self.submit.as_ref().is_none_or(|submit| submit.value).then(|| Command::Press(Key::Enter.into()));
                return Ok([typed].into_iter().chain(enter).map(Clause::Do).collect());
            }
            "send_key" => {
                let name = self.required("key", &self.key)?;
                let unknown = || {
                    format!(
                        "unknown key `{}`, expected one character or a name such as Enter, Escape, Up, F1 or C-c",
                        name.value
                    )
                };
                Command::Press(key::chord(&name.value).ok_or_else(|| (line_of(name), unknown()))?)
            }
            "sleep" => Command::Sleep(milliseconds(self.required("ms", &self.ms)?)?),
            _ => {
                let image = match &self.format {
                    Some(format) if format.value.eq_ignore_ascii_case("png") => true,
                    Some(format) if !format.value.eq_ignore_ascii_case("txt") => {
                        let message = format!("unknown format `{}`, expected txt or png", format.value);
                        return Err((line_of(format), message));
                    }
                    _ => false,
                };
                let intent = self.intent.as_ref().map(|intent| intent.value.clone()).unwrap_or_default();
                Command::Snapshot(Snapshot { path: text("outputPath", &self.output_path)?, image, intent })
            }
        };
        Ok(vec![Clause::Do(command)])
    }

    fn wait(&self) -> Result<Check, Fault> {
        let pattern = self.required("pattern", &self.pattern)?;
        limits::regex(&pattern.value).map_err(|cause| (line_of(pattern), cause))?;
        let limit = self.timeout_ms.as_ref().map_or(Ok(WAIT), milliseconds)?;
        let claim = Claim::Compares(Source::Screen, Comparison::Matches, Text::quoted(&pattern.value));
        Ok(Check { claim, negated: false, patience: Patience::Within(limit) })
    }
}

fn milliseconds(number: &Located<f64>) -> Result<Duration, Fault> {
    limits::time(number.value)
        .ok_or_else(|| (line_of(number), format!("{} is not a time in milliseconds, from 0 to a year", number.value)))
}

/// Where the text of each line is.
struct Lines(Vec<Span>);

impl Lines {
    fn of(source: &str) -> Self {
        let mut start = 0;
        let span = |line: &str| {
            let end = start + line.trim_end().len();
            let span = Span { start: end - line.trim().len(), end };
            start += line.len() + 1;
            span
        };
        Self(source.split('\n').map(span).collect())
    }

    fn span(&self, first: usize, last: usize) -> Span {
        let line = |number: usize| self.0[number.clamp(1, self.0.len()) - 1];
        Span { start: line(first).start, end: line(last).end }
    }
}
