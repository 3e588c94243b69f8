//! The secrets that no password field gives away: those that words spell out, and those that are known by their value.

use flow_syntax::{Command, Part, Spawn, Step, Text};

use crate::clause::{clauses, command_of};
use crate::secret::{Secrets, names_a_secret};
use crate::step::passwords_in;

/// How the keys of widely used services begin. The last is a JSON Web Token.
const TOKEN_OPENINGS: [&str; 14] =
    ["sk-", "sk_", "rk_", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-", "xox", "npm_", "hf_", "AKIA", "AIza", "eyJ"];
/// Each such key has so many letters and digits in a row.
const TOKEN_RUN: usize = 16;
/// A variable with a shorter value is more likely a setting, as in `TOKEN_LIMIT=4096`.
const SHORTEST_EXPORTED: usize = 8;

/// Notes the secrets in a step's addresses and command lines, and in words that the grammar can't read.
pub(super) fn note_spelt_out(step: &Step, secrets: &Secrets) {
    if step.body.readings.is_err() {
        passwords_in(&step.text).into_iter().for_each(|password| secrets.remember(password));
    }
    for command in clauses(step).filter_map(command_of) {
        if let Command::GoTo(text) | Command::Type(text) | Command::Spawn(Spawn { command: text, .. }) = command {
            literals(text).flat_map(spelt_out).for_each(|secret| secrets.remember(secret));
        }
    }
}

/// The values in `--password x1`, `token=x` and `//name:x@host`.
pub(super) fn spelt_out(text: &str) -> Vec<&str> {
    let words = || text.split([' ', '?', '&', '#']);
    let assigned = words().filter_map(|word| word.split_once('=')).filter(|(name, _)| names_a_secret(name));
    let in_addresses =
        words().filter_map(|word| word.split_once("://")?.1.split('/').next()?.rsplit_once('@')?.0.split_once(':'));
    let values = assigned.chain(in_addresses).map(|(_, value)| value.trim_matches(['"', '\'']));
    values.chain(passwords_in(text)).filter(|value| !value.starts_with('$')).collect()
}

pub(super) fn literals(text: &Text) -> impl Iterator<Item = &str> {
    text.parts.iter().filter_map(|part| if let Part::Literal(literal) = part { Some(literal.as_str()) } else { None })
}

/// Notes what the process's variables with names such as `API_TOKEN` hold, unless that is a path or an address.
pub(super) fn note_environment(secrets: &Secrets) {
    for (name, value) in std::env::vars_os() {
        let (name, value) = (name.to_string_lossy(), value.to_string_lossy());
        let is_place = std::path::Path::new(&*value).is_absolute() || value.contains("://");
        if names_a_secret(&name) && value.len() >= SHORTEST_EXPORTED && !is_place {
            secrets.remember(&value);
        }
    }
}

pub(super) fn tokens_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c));
    words.map(|word| word.trim_end_matches('.')).filter(|word| is_token(word))
}

pub(super) fn is_token(word: &str) -> bool {
    let is_random = |run: &str| run.len() >= TOKEN_RUN && !run.chars().all(char::is_lowercase);
    TOKEN_OPENINGS.iter().any(|opening| word.starts_with(opening)) && word.split(['-', '_', '.']).any(is_random)
}
