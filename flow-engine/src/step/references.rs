//! Fills in references after parsing, so that a value is never read as syntax, script or shell.

use std::path::PathBuf;

use flow_syntax::{Clause, Command, Part, Text};

use super::StageSetup;
use super::supply::hook_variable;
use crate::action::Fragment;
use crate::fault::{Fault, flow_fault};
use crate::secret::names_a_secret;

/// The clause with values in place of its references. Code keeps its own, for [`fragments`] and [`json`].
pub(super) fn filled(clause: &Clause, setup: &StageSetup) -> Result<Clause, Fault> {
    let mut filled = clause.clone();
    let mut fault = None;
    let speaks_json = super::values::speaks_json(clause);
    filled.texts_mut(&mut |text| {
        if speaks_json && text.looks_like_json() {
            match json_source(text, setup, true) {
                Ok(source) => *text = Text::quoted(source),
                Err(error) => fault = Some(error),
            }
        }
        for part in text.parts.iter_mut().filter(|part| !matches!(part, Part::Literal(_))) {
            match value(part, setup) {
                Ok(value) => *part = Part::Literal(value),
                Err(error) => fault = Some(error),
            }
            // A value is data, so no word of it may be dropped or swapped for a synonym.
            text.quoted = true;
        }
    });
    match (&mut filled, clause) {
        (Clause::Do(Command::Script(code)), Clause::Do(Command::Script(written)))
        | (Clause::Do(Command::Native(_, code)), Clause::Do(Command::Native(_, written))) => code.clone_from(written),
        (Clause::Do(Command::Spawn(spawn)), Clause::Do(Command::Spawn(written))) => {
            spawn.command.clone_from(&written.command)
        }
        _ => {}
    }
    fault.map_or(Ok(filled), Err)
}

pub(super) fn fragments(code: &Text, setup: &StageSetup) -> Result<Vec<Fragment>, Fault> {
    let fragment = |part: &Part| match part {
        Part::Literal(code) => Ok(Fragment::Code(code.clone())),
        reference => value(reference, setup).map(Fragment::Value),
    };
    code.parts.iter().map(fragment).collect()
}

/// JSON in which each reference has become a string, or a piece of the string that it stands in.
pub(super) fn json(code: &Text, setup: &StageSetup) -> Result<serde_json::Value, Fault> {
    serde_json::from_str(&json_source(code, setup, false)?)
        .map_err(|error| flow_fault(format!("the command is not JSON: {error}")))
}

/// Where values are `typed`, one that stands outside quotes and is a number, `true`, `false` or `null` stays so.
fn json_source(code: &Text, setup: &StageSetup, typed: bool) -> Result<String, Fault> {
    use serde_json::Value;
    let mut source = String::new();
    for fragment in fragments(code, setup)? {
        match fragment {
            Fragment::Code(code) => source.push_str(&code),
            Fragment::Value(value) => {
                let in_string = source.replace("\\\\", "").replace("\\\"", "").matches('"').count() % 2 == 1;
                let is_scalar = matches!(value.parse(), Ok(Value::Number(_) | Value::Bool(_) | Value::Null));
                let quoted = Value::from(value.as_str()).to_string();
                source.push_str(match in_string {
                    true => &quoted[1..quoted.len() - 1],
                    false if typed && is_scalar => &value,
                    false => &quoted,
                });
            }
        }
    }
    Ok(source)
}

/// A file beside the flow.
pub(super) fn attachment(name: &str, setup: &StageSetup) -> Result<PathBuf, Fault> {
    let path = setup.folder.join(name);
    let whole = std::path::absolute(&path).ok().filter(|path| path.is_file());
    whole.ok_or_else(|| flow_fault(format!("there is no file {}", path.display())))
}

/// The variable of this name, or else the only one that has it in another case, as a table's column may.
fn variable<'v>(name: &str, variables: &'v crate::Variables) -> Option<&'v String> {
    let mut alike = variables.iter().filter(|(known, _)| known.to_lowercase() == name.to_lowercase());
    variables.get(name).or_else(|| alike.next().filter(|_| alike.next().is_none()).map(|(_, value)| value))
}

fn value(part: &Part, setup: &StageSetup) -> Result<String, Fault> {
    let unset = |help: &str| flow_fault(format!("{part} is not set")).help(help);
    match part {
        Part::Literal(text) => Ok(text.clone()),
        Part::Variable(name) => variable(name, &setup.variables).cloned().ok_or_else(|| {
            let known: Vec<_> = setup.variables.keys().map(String::as_str).collect();
            unset(&if known.is_empty() {
                format!("save it first: `Save … as {name}`")
            } else {
                format!("the variables are {}", known.join(", "))
            })
        }),
        Part::Env(name) => {
            let value = setup.environment.get(name).cloned().or_else(|| std::env::var(name).ok());
            let value = value.ok_or_else(|| unset("set it in the environment, or among the settings' variables"))?;
            if names_a_secret(name) {
                setup.secrets.remember(&value);
            }
            Ok(value)
        }
        Part::File(name) => attachment(name, setup).map(|path| path.to_string_lossy().into_owned()),
        Part::Hook(name) => {
            setup.variables.get(&hook_variable(name)).cloned().ok_or_else(|| unset("no such hook has run"))
        }
    }
}
