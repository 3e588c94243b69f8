//! The meaning of a flow's `@name value` lines.

use std::fmt::Display;
use std::str::FromStr;

use flow_syntax::{Header, Platform, Viewport};

use super::source::flow_fault;
use crate::fault::Fault;

const KNOWN: &str = "@name, @tags, @platform and @viewport";

/// What a flow says about itself.
#[derive(Default)]
pub(crate) struct Headers {
    pub name: Option<String>,
    pub tags: Vec<String>,
    pub platform: Option<Platform>,
    pub viewport: Option<Viewport>,
}

impl Headers {
    pub fn add(&mut self, header: &Header) -> Result<(), Fault> {
        let value = header.value.as_str();
        match header.name.as_str() {
            "name" => self.name = Some(value.to_owned()),
            "tags" | "tag" => self.tags.extend(words(value)),
            "platform" => self.platform = Some(one(value)?),
            "viewport" => self.viewport = Some(one(value)?),
            unknown => {
                return Err(flow_fault(format!("@{unknown} is not a header")).help(format!("the headers are {KNOWN}")));
            }
        }
        Ok(())
    }
}

fn words(value: &str) -> impl Iterator<Item = String> {
    value.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()).map(str::to_owned)
}

fn one<T: FromStr<Err: Display>>(value: &str) -> Result<T, Fault> {
    value.parse().map_err(|error: T::Err| flow_fault(error.to_string()))
}
