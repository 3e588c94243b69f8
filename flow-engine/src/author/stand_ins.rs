//! Keeps credentials out of a flow that is being written,
//! and references in it: each such value gets a reference that stands for it.

use flow_syntax::{Clause, Command, Part, Platform, Text};

use super::for_platform;
use super::giveaway::{is_token, note_environment, spelt_out, tokens_in};
use crate::Variables;
use crate::clause::{clauses_mut, only_step};
use crate::secret::{Secrets, names_a_secret};

/// A shorter value equals a variable's by chance too often.
const SHORTEST_VARIABLE: usize = 4;
/// The words that people use for the references that the engine supplies.
const PHRASES: [(&str, &str); 4] = [
    ("\"${identity.email}\"", "the test email"),
    ("\"${identity.phone}\"", "the test phone number"),
    ("\"${email.code}\"", "the code from the email"),
    ("\"${sms.code}\"", "the code from the SMS"),
];

/// A sort of value that is never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Credential {
    Password,
    Token,
    Code,
    Email,
    Username,
    Card,
}

/// The values that have references so far.
#[derive(Clone, Default)]
pub(crate) struct StandIns {
    all: Vec<StandIn>,
    /// Those that steps have met, with or without a reference yet.
    secrets: Secrets,
    /// The settings' variables, whose names are taken.
    environment: Variables,
}

#[derive(Clone)]
struct StandIn {
    value: String,
    reference: Part,
    is_secret: bool,
    /// Nothing sets the variable yet.
    is_new: bool,
}

impl Credential {
    fn variable(self) -> &'static str {
        match self {
            Self::Password => "PASSWORD",
            Self::Token => "TOKEN",
            Self::Code => "PASSCODE",
            Self::Email => "EMAIL",
            // Windows sets USERNAME itself.
            Self::Username => "LOGIN_NAME",
            Self::Card => "CARD_SECRET",
        }
    }

    fn is_secret(self) -> bool {
        !matches!(self, Self::Email | Self::Username)
    }
}

impl StandIns {
    pub fn new(secrets: &Secrets, environment: &Variables) -> Self {
        let secrets = secrets.fork();
        note_environment(&secrets);
        Self { all: Vec::new(), secrets, environment: environment.clone() }
    }

    /// Puts a reference in place of typed text, if it is one of the `given` values, a variable's, or a credential.
    pub(super) fn typed(&mut self, text: &mut Text, credential: Option<Credential>, given: &[(String, Part)]) {
        let value = text.plain().into_owned();
        spelt_out(&value).into_iter().for_each(|secret| self.secrets.remember(secret));
        for (given, reference) in given {
            if value == *given || given.len() >= SHORTEST_VARIABLE && value.contains(given) {
                self.add(given, reference.clone(), false);
            }
        }
        let is_telling = credential.is_some() || value.len() >= SHORTEST_VARIABLE;
        if let Some((name, _)) = self.environment.iter().find(|(_, known)| is_telling && **known == value) {
            self.add(&value, Part::Env(name.clone()), false);
        }
        if let Some(credential) = credential {
            self.name(&value, credential);
        }
        if let Some(known) = self.all.iter().find(|known| known.value == value && (is_telling || !known.is_new)) {
            text.parts = vec![known.reference.clone()];
        }
    }

    /// Gives a credential a variable: one of the process's that holds it, or else a new one.
    fn name(&mut self, value: &str, credential: Credential) -> Part {
        let stem = credential.variable();
        let is_like = |name: &str| if credential.is_secret() { names_a_secret(name) } else { name.contains(stem) };
        let mut own =
            std::env::vars_os().filter(|(_, held)| held == value).filter_map(|(name, _)| name.into_string().ok());
        let held = own.find(|name| is_like(name));
        let held = self.environment.iter().find(|(_, held)| *held == value).map(|(name, _)| name.clone()).or(held);
        let is_free = |name: &String| {
            !self.environment.contains_key(name)
                && std::env::var_os(name).is_none()
                && self.all.iter().all(|known| known.reference != Part::Env(name.clone()))
        };
        let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}_{number}")));
        let is_new = held.is_none();
        let name = held.or_else(|| names.find(is_free)).unwrap_or_default();
        let known = self.add(value, Part::Env(name), is_new);
        known.is_secret |= credential.is_secret();
        known.reference.clone()
    }

    fn add(&mut self, value: &str, reference: Part, is_new: bool) -> &mut StandIn {
        let index = self.all.iter().position(|known| known.value == value).unwrap_or_else(|| {
            self.all.push(StandIn { value: value.to_owned(), reference, is_secret: false, is_new });
            self.all.len() - 1
        });
        &mut self.all[index]
    }

    /// A line with references wherever it holds a value that has one, or a secret.
    pub fn conceal(&mut self, line: &str, platform: Platform) -> String {
        tokens_in(line).for_each(|token| self.secrets.remember(token));
        let is_comment = line.trim_start().starts_with('#');
        let step = only_step(line).filter(|step| !is_comment && step.body.readings.is_ok());
        let Some(mut step) = step else { return self.replaced_in_place(line) };
        let mut is_changed = false;
        for clause in clauses_mut(&mut step) {
            let before = clause.clone();
            if let Some(text) = typed_by(clause)
                && let [Part::Literal(value)] = &text.parts[..]
                // A secret that is also an ordinary word can only be told by its place in the step.
                && self.secrets.find(&format!("\"{value}\"")).contains(&(1..value.len() + 1))
            {
                *text = Text { parts: vec![self.name(value, Credential::Password)], quoted: true };
            }
            clause.texts_mut(&mut |text| {
                let replaced =
                    |part: Part| if let Part::Literal(words) = &part { self.replaced(words) } else { vec![part] };
                text.parts = std::mem::take(&mut text.parts).into_iter().flat_map(replaced).collect();
            });
            is_changed |= *clause != before;
        }
        if !is_changed {
            return in_phrases(line.to_owned());
        }
        let (own_words, canonical) = (self.replaced_in_place(line), step.to_string());
        in_phrases(if reading(&own_words).as_ref() == Some(&canonical) {
            own_words
        } else {
            for_platform(platform, canonical)
        })
    }

    fn replaced_in_place(&mut self, line: &str) -> String {
        self.replaced(line).iter().map(Part::to_string).collect()
    }

    fn replaced(&mut self, text: &str) -> Vec<Part> {
        let mut found = Vec::new();
        for known in &self.all {
            let finder = Secrets::default();
            finder.remember(&known.value);
            let is_whole = |at: &std::ops::Range<usize>| {
                !text[..at.start].ends_with(char::is_alphanumeric) && !text[at.end..].starts_with(char::is_alphanumeric)
            };
            let places = finder.find(text).into_iter().filter(|at| known.is_secret || is_whole(at));
            found.extend(places.map(|at| (at, Some(known.reference.clone()))));
        }
        found.extend(self.secrets.find(text).into_iter().map(|at| (at, None)));
        found.sort_by_key(|(at, _)| (at.start, std::cmp::Reverse(at.end)));
        let (mut parts, mut end) = (Vec::new(), 0);
        for (at, reference) in found {
            if at.start >= end {
                parts.extend((at.start > end).then(|| Part::Literal(text[end..at.start].to_owned())));
                let secret = &text[at.clone()];
                let sort = if is_token(secret) { Credential::Token } else { Credential::Password };
                parts.push(reference.unwrap_or_else(|| self.name(secret, sort)));
            }
            end = end.max(at.end);
        }
        parts.extend((end < text.len() || parts.is_empty()).then(|| Part::Literal(text[end..].to_owned())));
        parts
    }

    /// From now on only secrets are replaced, so that a person's own edits stay as they are.
    pub fn keep_to_secrets(&mut self) {
        self.all.retain(|known| known.is_secret || known.is_new);
    }

    pub fn secret_values(&self) -> impl Iterator<Item = &str> {
        self.all.iter().filter(|known| known.is_secret).map(|known| known.value.as_str())
    }

    /// The variables that stand for secrets, but for those of the settings.
    pub fn secret_variables(&self) -> Vec<String> {
        let variable = |known: &StandIn| match &known.reference {
            Part::Env(name) if known.is_secret && !self.environment.contains_key(name) => Some(name.clone()),
            _ => None,
        };
        self.all.iter().filter_map(variable).collect()
    }

    /// The variables that nothing sets yet, with the values that were typed.
    pub fn new_variables(&self) -> Vec<(String, String)> {
        let variable = |known: &StandIn| match &known.reference {
            Part::Env(name) if known.is_new => Some((name.clone(), known.value.clone())),
            _ => None,
        };
        self.all.iter().filter_map(variable).collect()
    }
}

/// `the test email` for its reference, where that reads the same.
fn in_phrases(line: String) -> String {
    let phrased = PHRASES.iter().fold(line.clone(), |line, (reference, phrase)| line.replace(reference, phrase));
    if phrased != line && reading(&phrased) == reading(&line) { phrased } else { line }
}

fn reading(line: &str) -> Option<String> {
    only_step(line).map(|step| step.to_string())
}

fn typed_by(clause: &mut Clause) -> Option<&mut Text> {
    use Command::{Append, Fill, LogIn, Paste, Set, Type};
    match clause {
        Clause::Do(Fill(_, text) | Set(_, text) | Append(_, text) | Type(text) | Paste(text)) => Some(text),
        Clause::Do(LogIn { password, .. }) => Some(password),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_of_a_known_shape_is_replaced_in_any_field() {
        let mut stand_ins = StandIns::new(&Secrets::default(), &Variables::new());
        let key = ["ghp", "R2d2C3po".repeat(4).as_str()].join("_");
        let line = stand_ins.conceal(&format!("Type \"Bearer {key}\" into Notes"), Platform::Web);
        let [(name, value)] = &stand_ins.new_variables()[..] else { panic!("{line}") };
        assert_eq!((line, value), (format!("Type \"Bearer {{{{env.{name}}}}}\" into Notes"), &key));
        let article = "Type \"sk-8-wheels-for-2-skateboards\" into Article";
        assert_eq!(stand_ins.conceal(article, Platform::Web), article);
    }
}
