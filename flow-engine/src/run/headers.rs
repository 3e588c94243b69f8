//! The meaning of a flow's `@name value` lines.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use flow_syntax::{Header, Platform, Reset, Text, Viewport};

use super::examples::{self, Row};
use super::variant::Axes;
use crate::fault::{Fault, flow_fault, unknown};
use crate::options::{Period, Retries, split_list};

const KNOWN: [&str; 22] = [
    "name",
    "description",
    "tags",
    "suite",
    "platform",
    "browser",
    "viewport",
    "locale",
    "timezone",
    "reset",
    "use",
    "reusable",
    "params",
    "reuse-state",
    "setup",
    "teardown",
    "examples",
    "skip",
    "expect-fail",
    "timeout",
    "retries",
    "exclusive",
];

/// What a flow says about itself.
#[derive(Default)]
pub(crate) struct Headers {
    pub name: Option<String>,
    pub description: Option<String>,
    pub tags: Vec<String>,
    pub suites: Vec<String>,
    pub axes: Axes,
    pub reset: Option<Reset>,
    pub reusable: bool,
    /// A sub-flow's parameters, each with its default.
    pub parameters: Vec<(String, Option<Text>)>,
    pub reuses_state: bool,
    pub examples: Vec<Row>,
    pub examples_file: Option<PathBuf>,
    pub skip: Option<String>,
    pub expect_fail: Option<String>,
    pub timeout: Option<Duration>,
    pub retries: Option<u32>,
    pub exclusive: Vec<String>,
}

impl Headers {
    /// Takes any header but those that hold steps. `folder` is that of the flow.
    pub fn add(&mut self, header: &Header, folder: &Path) -> Result<(), Fault> {
        let (name, value) = (header.name.replace('_', "-"), header.value.as_str());
        let needed = |what: &str| match value {
            "" => Err(flow_fault(format!("@{name} needs {what}"))),
            _ => Ok(value),
        };
        match name.as_str() {
            "name" => self.name = Some(needed("a name")?.to_owned()),
            "description" => self.description = Some(value.to_owned()),
            "tags" | "tag" => {
                self.tags.extend(split_list(&value.replace(char::is_whitespace, ",")).map(|tag| plain_tag(&tag)))
            }
            "suite" | "suites" => self.suites.extend(split_list(needed("a suite's name")?)),
            "platform" | "platforms" => {
                self.axes.platforms.extend(list::<Platform>(&needed("a platform")?.replace(' ', ","))?)
            }
            "browser" | "browsers" => self.axes.browsers.extend(split_list(needed("a browser's name")?)),
            "viewport" | "viewports" => {
                self.axes.viewports.extend(list::<Viewport>(needed("a size, such as 1280x720")?)?)
            }
            "locale" | "locales" => self.axes.locales.extend(split_list(needed("a language tag, such as de-DE")?)),
            "timezone" | "timezones" => self.axes.time_zones.extend(split_list(needed("a zone, such as Asia/Tokyo")?)),
            "reset" => self.reset = Some(one(value)?),
            "reusable" | "reuse-state" if !value.is_empty() => {
                return Err(flow_fault(format!("@{name} takes no value")).help("parameters go in @params"));
            }
            "reusable" => self.reusable = true,
            "reuse-state" => self.reuses_state = true,
            "params" => self.parameters.extend(bindings(needed("names")?)?),
            "examples" if !self.examples.is_empty() => return Err(flow_fault("a flow has only one @examples")),
            "examples" if value.starts_with('|') => self.examples = examples::of_table(value)?,
            "examples" => {
                let name = needed("a table, or the name of a CSV file")?;
                let path = folder.join(split_quoted(name).map_or(name, |quoted| quoted.0));
                self.examples = examples::of_csv(self.examples_file.insert(path))?;
            }
            "skip" => self.skip = Some(needed("a reason")?.to_owned()),
            "expect-fail" => self.expect_fail = Some(value.to_owned()),
            "timeout" if value.parse::<f64>().is_ok() => {
                return Err(flow_fault("@timeout needs a unit").help(format!("as in: @timeout {value}s")));
            }
            "timeout" => self.timeout = Some(one::<Period>(value)?.0),
            "retries" => self.retries = Some(one::<Retries>(value)?.0),
            "exclusive" => self.exclusive.extend(split_list(needed("the name of what it must have to itself")?)),
            _ => return Err(unknown("header", &name, KNOWN)),
        }
        Ok(())
    }
}

/// A tag is the same with Gherkin's `@` and without.
pub(crate) fn plain_tag(tag: &str) -> String {
    tag.trim().trim_start_matches('@').to_lowercase()
}

fn one<T: FromStr<Err: Display>>(value: &str) -> Result<T, Fault> {
    value.parse().map_err(|error: T::Err| flow_fault(error.to_string()))
}

fn list<T: FromStr<Err: Display>>(value: &str) -> Result<Vec<T>, Fault> {
    split_list(value).map(|item| one(&item)).collect()
}

/// Takes a quoted text off the front, and gives it with the rest.
pub(super) fn split_quoted(text: &str) -> Option<(&str, &str)> {
    let pairs = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’')];
    pairs.into_iter().find_map(|(open, close)| text.strip_prefix(open)?.split_once(close))
}

/// Reads `user="Ann Lee", role=admin, note`.
pub(super) fn bindings(text: &str) -> Result<Vec<(String, Option<Text>)>, Fault> {
    let malformed = || flow_fault("these are not names and values").help("write them as: user=\"Ann Lee\", role=admin");
    let (mut all, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let (name, after) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()));
        let (value, after) = match after.trim_start().strip_prefix(['=', ':']).map(str::trim_start) {
            Some(value) => {
                let (bare, after) = value.split_at(value.find(',').unwrap_or(value.len()));
                let (value, after) = split_quoted(value).unwrap_or((bare.trim_end(), after));
                (Some(Text::parse(value)), after.trim_start())
            }
            None => (None, after.trim_start()),
        };
        if name.is_empty() || all.iter().any(|(earlier, _)| earlier == name) {
            return Err(malformed());
        }
        all.push((name.to_owned(), value));
        let next = after.strip_prefix(',').or(after.strip_prefix("and ")).or(after.is_empty().then_some(""));
        rest = next.ok_or_else(malformed)?.trim_start();
    }
    Ok(all)
}
