//! Reads any YAML that people write, within limits, and says in plain words what is wrong with it.

use std::borrow::Cow;
use std::mem::{Discriminant, discriminant};

use serde::de::DeserializeOwned;
use serde_saphyr::granit_parser::{Event, Parser};
use serde_saphyr::{Error, NonFiniteFloatPolicy};

use crate::limits::{self, FILE_BYTES, YAML_DEPTH, YAML_VALUES};
use crate::yaml_typography::{Doubt, has_look_alikes, respell};
use crate::{Span, SyntaxError};

const TAB_WIDTHS: [usize; 3] = [2, 4, 8];

/// Reads YAML into a type, under the rules and [`limits`] of terminal flows. No error quotes a line.
///
/// Tabs, no-break spaces and curly quotes that stand for YAML's own syntax are read as that. So this also gives the
/// text that was read, to which any span in the value refers. It has the same lines as the source.
///
/// # Errors
///
/// The text passes a limit, is malformed, can be read in two ways, or doesn't fit the type.
pub fn read_yaml<T: DeserializeOwned>(source: &str) -> Result<(T, Cow<'_, str>), SyntaxError> {
    limits::check_file(source)?;
    let on_line = |line: usize, message: String| {
        let start = source.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let text = source[start..].lines().next().unwrap_or_default().trim_end();
        let end = start + text.len();
        SyntaxError::at(source, Span { start: end - text.trim_start().len(), end }, message)
    };
    let text = in_plain_syntax(source).map_err(|(line, cause)| on_line(line, cause.into()))?;
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_nodes: YAML_VALUES,
            max_depth: YAML_DEPTH,
            max_total_scalar_bytes: 2 * FILE_BYTES,
            enforce_alias_anchor_ratio: false,
        },
        coerce_quoted_scalars: true,
        // A token such as 12e3456 is no mistake.
        non_finite_float_policy: NonFiniteFloatPolicy::PassThrough,
    };
    let value = serde_saphyr::from_str_with_options(&text, options)
        .map_err(|error| on_line(error.location().map_or(1, |place| place.line() as usize), cause(&error)))?;
    Ok((value, text))
}

/// A tab is as wide as makes the file well formed.
fn in_plain_syntax(source: &str) -> Result<Cow<'_, str>, Doubt> {
    if !has_look_alikes(source) {
        return Ok(source.into());
    }
    let mut texts = TAB_WIDTHS.into_iter().map(|tab| respell(source, tab)).collect::<Result<Vec<_>, _>>()?;
    texts.dedup();
    let mut readings = texts.iter().enumerate().filter_map(|(index, text)| Some((index, outline(text)?)));
    let (chosen, first) = readings.next().unwrap_or_default();
    let difference = readings.find_map(|(_, other)| first.iter().zip(other).find(|(one, other)| one.0 != other.0));
    match difference {
        Some(((_, line), _)) => {
            Err((*line, "what this belongs to depends on how wide a tab is; indent it with spaces"))
        }
        None => Ok(texts.swap_remove(chosen).into()),
    }
}

/// The kind and the line of each thing in a text, if it is well formed.
fn outline(text: &str) -> Option<Vec<(Discriminant<Event<'_>>, usize)>> {
    let events = Parser::new_from_str(text).take(2 * YAML_VALUES);
    events.map(|event| event.ok().map(|(event, span)| (discriminant(&event), span.start.line()))).collect()
}

fn cause(error: &Error) -> String {
    match error.without_snippet() {
        Error::AliasError { error, .. } => cause(error),
        Error::Budget { .. } | Error::AliasReplayLimitExceeded { .. } => format!(
            "with its aliases written out, YAML may have {YAML_VALUES} values, {YAML_DEPTH} levels and {} MiB of text",
            (2 * FILE_BYTES) >> 20
        ),
        error => {
            let message = error.to_string();
            message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).into()
        }
    }
}
