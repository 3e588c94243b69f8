//! Reads the values that steps compare and save.

use flow_syntax::{Comparison, Noun, Source, Target, Text};

use super::compare::{Medium, compare, numerals};
use super::saying::Expectation;
use super::{Checker, Doubt, Finding, wrong_reply};
use crate::describe::excerpt;
use crate::fault::{FailureKind, Fault};
use crate::pattern::Pattern;
use crate::query::{Query, Reply};
use crate::resolve::{Want, value_of};
use crate::screen::fold;
use crate::screen::phrase::Phrase;

impl<'s> Checker<'s> {
    /// The value of a source.
    pub fn read(&self, source: &Source) -> Result<String, Doubt> {
        let absent = |what: String| Doubt::from(Fault::new(FailureKind::Check, what));
        let only =
            |target: &Target, want| self.subjects(target, want)?.only(target, want).map_err(|miss| self.missed(miss));
        let screen = self.screen();
        match source {
            Source::Element(target) => Ok(value_of(only(target, Want::Value)?).into_iter().next().unwrap_or_default()),
            Source::Attribute(target, name) => {
                let query = Query::Attribute(only(target, Want::Sight)?.element.id, name.plain().into());
                self.text_reply(query)?.ok_or_else(|| absent(format!("{target} has no attribute {name}")))
            }
            Source::Css(target, name) => {
                let query = Query::Style(only(target, Want::Sight)?.element.id, name.plain().into());
                self.text_reply(query)?.ok_or_else(|| absent(format!("there is no CSS property {name}")))
            }
            Source::Screen => Ok(match &screen.terminal {
                Some(terminal) => terminal.text.clone(),
                None => screen.tree.root().map(|root| root.content().to_owned()).unwrap_or_default(),
            }),
            Source::Url => Ok(screen.url.clone()),
            Source::Title => Ok(screen.title.clone()),
            Source::Cookie(name) => match self.reply(Query::Cookies)? {
                Reply::Cookies(cookies) => {
                    let cookie = cookies.iter().find(|cookie| cookie.name == name.plain());
                    cookie
                        .map(|cookie| cookie.value.clone())
                        .ok_or_else(|| absent(format!("there is no cookie {name}")))
                }
                other => Err(wrong_reply(other)),
            },
            Source::Value(text) => Ok(text.plain().into()),
            Source::Result => match &self.memory.result {
                Some(serde_json::Value::String(text)) => Ok(text.clone()),
                Some(value) => Ok(value.to_string()),
                None => Err(Fault::new(FailureKind::NeedsModel, "no script has run, so there is no result")
                    .help("name the element that shows the result")
                    .open()
                    .into()),
            },
            Source::Clipboard => Ok(self.text_reply(Query::Clipboard)?.unwrap_or_default()),
            Source::ExitCode => self
                .terminal()?
                .exit
                .as_ref()
                .map(|exit| exit.code().to_string())
                .ok_or_else(|| absent("the program is still running".into())),
            Source::File(path) => self
                .text_reply(Query::File(path.plain().as_ref().into()))?
                .ok_or_else(|| absent(format!("there is no file {path}"))),
            Source::Payload(payload, piece) => self.read_piece(payload, piece),
            Source::Figure(figure) => Ok(self.memory.notation.write(self.work_out(figure)?)),
            Source::NumberAfter(label, within) => self.after(label, within, |rest| {
                numerals(rest.split(' ').find(|word| word.contains(char::is_alphanumeric))?).next()
            }),
            Source::WordAfter(label, within) => self.after(label, within, |rest| {
                let word = rest.split(' ').find(|word| word.contains(char::is_alphanumeric))?;
                Some(
                    word.trim_start_matches([':', '=', '"', '\'', '('])
                        .trim_end_matches(['.', ',', ';', '"', '\'', ')'])
                        .to_owned(),
                )
            }),
            Source::Match(pattern, within) => {
                let text = self.read(within)?;
                let found = Pattern::new(&pattern.plain())?
                    .extract(&text)?
                    .ok_or_else(|| absent(format!("nothing in {within} matches {pattern}")))?;
                Ok(found.to_owned())
            }
        }
    }

    /// What follows a label, where every showing of the label agrees.
    fn after(&self, label: &Text, within: &Source, take: impl Fn(&str) -> Option<String>) -> Result<String, Doubt> {
        let (text, phrase) = (fold(&self.read(within)?), Phrase::new(&label.plain()));
        let mut values: Vec<_> = phrase.find_in(&text).filter_map(|found| take(&text[found.end..])).collect();
        values.dedup();
        match &values[..] {
            [value] => Ok(value.clone()),
            [] => Err(Fault::new(FailureKind::Check, format!("no such value follows {label} in {within}"))
                .note(format!("it says {}", excerpt(&text)))
                .into()),
            _ => Err(Fault::new(
                FailureKind::Target,
                format!("{} different values follow {label} in {within}", values.len()),
            )
            .into()),
        }
    }

    pub(super) fn compares(
        &self,
        source: &Source,
        comparison: Comparison,
        expected: &Text,
        negated: bool,
    ) -> Result<Finding, Doubt> {
        let medium = match source {
            Source::Element(target) => return self.says(target, &Expectation { comparison, text: expected, negated }),
            Source::Payload(payload, piece) => return self.piece_compares((payload, piece), comparison, expected),
            Source::Url => Medium::Url,
            Source::Screen | Source::Title | Source::Value(_) | Source::NumberAfter(..) => Medium::Prose,
            _ => Medium::Data,
        };
        let seen = self.read(source)?;
        let note = (*source != Source::Screen).then(|| format!("it is {}", excerpt(&seen)));
        Ok(Finding::new(self.compare(&seen, comparison, &expected.plain(), medium)?, note))
    }

    /// While a native dialog holds the page, only what it says can be judged. `None` for any other check.
    pub fn judge_native_dialog(&self, check: &flow_syntax::Check) -> Option<Result<(), Fault>> {
        use flow_syntax::{Claim, State};
        let message = &self.screen().dialog.as_ref()?.message;
        let says = |words: &Text| Phrase::new(&words.plain()).is_in(&fold(message));
        let means_it = |target: &Target| {
            let reading =
                target.readings.first().filter(|reading| matches!(reading.noun, Some(Noun::Dialog | Noun::Alert)))?;
            let held = reading.relations.iter().filter_map(|relation| relation.anchor.readings.first()?.name.as_ref());
            Some(reading.name.iter().filter(|name| name.quoted).chain(held).all(says))
        };
        let holds = match &check.claim {
            Claim::Exists(target) | Claim::Is(target, State::Open) => means_it(target)?,
            Claim::Compares(Source::Element(target), comparison, expected) => {
                means_it(target)? && compare(message, *comparison, &expected.plain(), Medium::Prose).ok()?
            }
            Claim::Shows { text, times: None, place, .. }
                if says(text) && place.iter().all(|relation| means_it(&relation.anchor).is_some()) =>
            {
                true
            }
            _ => return None,
        };
        let fault = || Fault::new(FailureKind::Check, format!("a dialog is open, and says {}", excerpt(message)));
        Some(if holds == check.negated { Err(fault()) } else { Ok(()) })
    }
}
