//! Between a step's words and a model: values go out, secrets stay, and both come back as references.

use std::path::PathBuf;

use flow_syntax::{Clause, Command, Part, Text};

use super::phrasing::{passwords_in, references_in};
use crate::fault::Fault;
use crate::screen::phrase::Phrase;
use crate::step::StageSetup;
use crate::step::references::filled;

/// A flow's variable that is this long, and is all of a name or a value, is taken to be what was meant.
const SHORTEST_TELLING_VALUE: usize = 6;

/// Words of a step, ready for a model.
pub(super) struct Wording {
    /// With values for references, and `<secretN>` for secrets.
    pub shown: String,
    /// The files that the words refer to.
    pub files: Vec<PathBuf>,
    /// What each reference stood for.
    pub references: Vec<(Part, String)>,
    secrets: Vec<String>,
}

/// A clause that refers to all that these words do.
pub(super) fn referring_as(words: &str) -> Clause {
    pasting(references_in(words).into_iter().map(|(_, part)| part).collect())
}

fn pasting(parts: Vec<Part>) -> Clause {
    Clause::Do(Command::Paste(Text { parts, quoted: true }))
}

fn token(index: usize) -> String {
    format!("<secret{}>", index + 1)
}

impl Wording {
    pub fn new(words: &str, setup: &StageSetup) -> Result<Self, Fault> {
        passwords_in(words).into_iter().for_each(|password| setup.secrets.remember(password));
        let mut wording = Self { shown: String::new(), files: Vec::new(), references: Vec::new(), secrets: Vec::new() };
        let mut end = 0;
        for (range, part) in references_in(words) {
            let mut value = String::new();
            filled(&pasting(vec![part.clone()]), setup)?.texts_mut(&mut |text| value = text.plain().into());
            let is_secret = !setup.secrets.find(&format!("\"{value}\"")).is_empty();
            let shown = match &part {
                Part::File(name) => name.clone(),
                _ if is_secret => wording.token_for(&value),
                _ => value.clone(),
            };
            wording.shown = wording.shown + &words[end..range.start.max(end)] + &shown;
            end = range.end;
            match part {
                Part::File(_) => wording.files.push(value.into()),
                _ if value.is_empty() => {}
                _ => wording.references.push((part, value)),
            }
        }
        wording.shown += &words[end..];
        for range in setup.secrets.find(&wording.shown).into_iter().rev() {
            let value = wording.shown[range.clone()].to_owned();
            let token = wording.token_for(&value);
            wording.shown.replace_range(range, &token);
        }
        wording.references.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
        Ok(wording)
    }

    fn token_for(&mut self, secret: &str) -> String {
        if !self.secrets.iter().any(|known| known == secret) {
            self.secrets.push(secret.to_owned());
        }
        token(self.secrets.iter().position(|known| known == secret).unwrap_or_default())
    }

    /// What to type for a model's text. It is literal: all that it can bring in are the secrets of these words.
    pub fn typed(&self, text: &str) -> Text {
        let tokens = self.secrets.iter().enumerate();
        Text::quoted(tokens.fold(text.to_owned(), |text, (index, secret)| text.replace(&token(index), secret)))
    }

    /// A clause as a model may see it.
    pub fn veiled(&self, clause: &Clause, setup: &StageSetup) -> String {
        let mut clause = filled(clause, setup).unwrap_or_else(|_| clause.clone());
        clause.texts_mut(&mut |text| {
            if let Some(index) = self.secrets.iter().position(|secret| *secret == text.plain()) {
                *text = Text::quoted(token(index));
            }
        });
        setup.secrets.mask(&clause.to_string())
    }

    /// Puts references in place of the values that they stood for.
    pub fn refer(&self, clause: &mut Clause, setup: &StageSetup) {
        clause.texts_mut(&mut |text| {
            self.references.iter().for_each(|(part, value)| substitute(text, value, part));
            let is_all_of_it = |(_, value): &(&String, &String)| {
                value.len() >= SHORTEST_TELLING_VALUE && text.parts == [Part::Literal((*value).clone())]
            };
            if let Some((name, _)) = setup.variables.iter().filter(|(name, _)| !name.contains(':')).find(is_all_of_it) {
                text.parts = vec![Part::Variable(name.clone())];
            }
        });
    }
}

/// Puts a reference wherever its value stands, to the letter and as whole words.
pub(super) fn substitute(text: &mut Text, value: &str, reference: &Part) {
    let phrase = Phrase::new(value);
    let split = |part: Part| {
        let Part::Literal(literal) = &part else { return vec![part] };
        if literal == value {
            return vec![reference.clone()];
        }
        let (mut parts, mut end) = (Vec::new(), 0);
        for found in phrase.find_in(literal).filter(|found| literal[found.clone()] == *value) {
            if found.start >= end {
                parts.extend([Part::Literal(literal[end..found.start].to_owned()), reference.clone()]);
                end = found.end;
            }
        }
        parts.push(Part::Literal(literal[end..].to_owned()));
        parts.retain(|part| end == 0 || *part != Part::Literal(String::new()));
        parts
    };
    text.parts = std::mem::take(&mut text.parts).into_iter().flat_map(split).collect();
}
