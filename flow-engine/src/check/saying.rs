//! Checks what an element says or holds.

use flow_syntax::{Comparison, Description, Look, Noun, Relation, RelationKind, Target, Text};

use super::compare::Medium;
use super::element::has_whole;
use super::text::has_undrawn_option;
use super::{Checker, Doubt, Finding};
use crate::describe::excerpt;
use crate::resolve::{Found, Resolver, Want, entry_of, is_control, is_field, is_in_footer_of, is_pressable, value_of};
use crate::screen::phrase::Phrase;
use crate::screen::{Place, Role, Showing, States};

/// Words for what an app says in answer to an action.
const OUTCOMES: &[&str] = &[
    "answer",
    "caption",
    "confirmation",
    "feedback",
    "line",
    "note",
    "notice",
    "output",
    "reply",
    "response",
    "result",
    "summary",
];

/// What a check expects its subject to say.
pub(super) struct Expectation<'a> {
    pub comparison: Comparison,
    pub text: &'a Text,
    pub negated: bool,
}

impl<'s> Checker<'s> {
    pub(super) fn says(&self, subject: &Target, expected: &Expectation) -> Result<Finding, Doubt> {
        let phrase = Phrase::new(&expected.text.plain());
        let found = self.subjects(subject, Want::Value);
        let is_any_text =
            |found: &Found| found.hinted && is_any_words(&subject.readings[0]) && subject.readings[0].name.is_none();
        let has_no_text = !found.as_ref().is_ok_and(|found| !stands_for_a_place(subject, found) && !is_any_text(found));
        let is_shown = match expected.comparison {
            Comparison::Contains => {
                has_no_text && self.is_inside(subject, &phrase) || found.is_err() && self.is_news(subject, &phrase)
            }
            Comparison::Equals => found.is_err() && self.is_news(subject, &phrase),
            _ => false,
        };
        if is_shown
            || found.is_err() && self.is_coloured_text(subject, expected)
            || matches!(expected.comparison, Comparison::Contains | Comparison::Equals)
                && self.is_placed_line(subject, &phrase)
        {
            return Ok(Finding::new(true, ["it is shown there".to_owned()]));
        }
        let is_its_own_name = |found: &Found| {
            subject.readings[0].name.as_ref().is_some_and(|name| {
                let words = Phrase::ignoring_case(&name.plain());
                found.places.iter().all(|&place| {
                    !is_field(place.element) && value_of(place).iter().any(|value| words.is_all_of(value))
                })
            })
        };
        if found.as_ref().ok().is_none_or(is_its_own_name)
            && !expected.negated
            && let Some(entry) = self.entry_named(subject)
        {
            let finding = self.place_says(entry, Some(Noun::Row), true, expected)?;
            return Ok(Finding { open: !expected.text.quoted, ..finding });
        }
        let found = found?;
        let reading = &subject.readings[0];
        let has_lines = has_lines(reading, &found);
        let judge = |place| self.place_says(place, reading.noun, has_lines, expected);
        // "A toast says" and "the column contains" ask for one among several.
        if is_message(reading.noun) || found.collective && expected.comparison == Comparison::Contains {
            let findings = found.places.iter().copied().map(judge).collect::<Result<Vec<_>, _>>()?;
            let holds = findings.iter().any(|finding| finding.holds);
            let seen = findings.into_iter().filter(|finding| finding.holds == holds).flat_map(|finding| finding.seen);
            return Ok(Finding::new(holds, seen.take(5)));
        }
        self.agreed(subject, Want::Value, &found.places, judge)
    }

    fn place_says(
        &self,
        place: Place<'s>,
        noun: Option<Noun>,
        has_lines: bool,
        expected: &Expectation,
    ) -> Result<Finding, Doubt> {
        let (element, words) = (place.element, &*expected.text.plain());
        let (phrase, values) = (Phrase::new(words), value_of(place));
        let is_typed = is_field(element) && element.is(States::EDITABLE | States::DISABLED);
        let is_list = place.is_one_element()
            && (element.role == Role::ListBox && !is_typed || matches!(noun, Some(Noun::List | Noun::Menu)));
        let is_record = has_lines || element.role == Role::Cell && !place.is_one_element();
        let as_written = match expected.comparison {
            Comparison::Contains if is_list && !phrase.is_empty() => {
                has_whole(place, &phrase) || self.footer_says(place, &phrase)
            }
            Comparison::Contains if expected.negated && has_undrawn_option(element, &phrase) => true,
            Comparison::Equals if is_record && has_whole(place, &phrase) => true,
            comparison => {
                let medium = if is_typed { Medium::Data } else { Medium::Prose };
                let verdicts = values.iter().map(|value| self.compare(value, comparison, words, medium));
                verdicts.collect::<Result<Vec<_>, _>>()?.contains(&true)
            }
        };
        let in_pieces = || match expected.comparison {
            _ if expected.text.quoted || is_field(element) || is_list => false,
            Comparison::Equals if !is_record => self.is_value_with_label(place, words),
            Comparison::Equals | Comparison::Contains => self.record_says(place, words),
            _ => false,
        };
        let shown = if is_list { place.text() } else { values.first().map_or("", String::as_str) };
        let seen = (!element.is(States::PASSWORD)).then(|| format!("it is {}", excerpt(shown)));
        Ok(Finding::new(as_written || in_pieces(), seen))
    }

    /// `mailer is stopped` is about the rest of the one entry that has that name.
    pub(super) fn entry_named(&self, subject: &Target) -> Option<Place<'s>> {
        let found = self.subjects(subject, Want::Sight).ok().filter(|_| subject.readings[0].noun.is_none())?;
        let mut entries: Vec<_> = found.places.iter().filter_map(|key| entry_of(key.element)).collect();
        entries.dedup();
        entries.pop().filter(|_| entries.is_empty() && !found.hinted).map(Place::from)
    }

    /// `the dashboard shows X` is `X is in the dashboard`.
    fn is_inside(&self, subject: &Target, phrase: &Phrase) -> bool {
        let inside = [Relation { kind: RelationKind::In, anchor: subject.clone() }];
        // With no message marked, "the message" is all of the page, where any one word or figure proves little.
        let is_any_text = subject.readings[0].noun == Some(Noun::Text) && !phrase.is_telling();
        let as_item = Resolver::names_a_list(&inside[0]) || is_plural(subject) || is_any_text;
        let showings = self.resolver.placed(self.showings(phrase), &inside).unwrap_or_default();
        showings.iter().any(|showing| showing.whole || !as_item)
    }

    /// `a green message` that no markup calls one is the expected text, if that is green.
    fn is_coloured_text(&self, subject: &Target, expected: &Expectation) -> bool {
        let reading = &subject.readings[0];
        let text = Description { name: Some(Text::quoted(expected.text.plain())), ..reading.clone() };
        is_any_words(reading)
            && matches!(reading.looks[..], [Look::Colour(_)])
            && expected.comparison == Comparison::Contains
            && self.subjects(&text.into(), Want::Sight).is_ok()
    }

    /// `the line under the table` is any whole line there.
    fn is_placed_line(&self, subject: &Target, phrase: &Phrase) -> bool {
        let is_beside = |relation: &Relation| {
            !matches!(relation.kind, RelationKind::In | RelationKind::Of | RelationKind::With | RelationKind::NotIn)
        };
        let says_it = |reading: &Description| {
            let is_placed =
                reading.relations.iter().any(is_beside) && reading.ordinal.is_none() && reading.looks.is_empty();
            let showings = || self.resolver.placed(self.showings(phrase), &reading.relations).unwrap_or_default();
            is_placed && is_any_words(reading) && showings().iter().any(|showing| showing.whole)
        };
        phrase.is_telling() && subject.readings.iter().any(says_it)
    }

    /// Where no markup says what a notice is, it is a line that the last action brought up.
    fn is_news(&self, subject: &Target, phrase: &Phrase) -> bool {
        let is_a_notice = |reading: &Description| {
            let is_one = is_any_words(reading)
                || reading.name.is_none() && matches!(reading.noun, Some(Noun::Alert | Noun::Banner));
            is_one && reading.relations.is_empty() && reading.looks.is_empty()
        };
        subject.readings.iter().any(is_a_notice)
            && self.memory.before.is_some()
            && !self.memory.showed_before(phrase, self.screen())
            && self.showings(phrase).iter().any(|showing| showing.whole)
    }

    fn footer_says(&self, table: Place<'s>, phrase: &Phrase) -> bool {
        let is_a_count = |showing: &Showing| showing.place().text().contains(' ');
        self.showings(phrase)
            .iter()
            .any(|showing| is_a_count(showing) && is_in_footer_of(showing.place(), table.element))
    }
}

/// Whether the words are for some text, and say nothing of what it is about.
fn is_any_words(reading: &Description) -> bool {
    match &reading.name {
        None => reading.noun == Some(Noun::Text),
        Some(name) => {
            !name.quoted
                && name.plain().split(' ').all(|word| OUTCOMES.contains(&word))
                && reading.noun.is_none_or(|noun| matches!(noun, Noun::Text | Noun::Box | Noun::Section))
        }
    }
}

fn is_message(noun: Option<Noun>) -> bool {
    use Noun::{Alert, Banner, Error, Heading, Text, Title, Tooltip};
    matches!(noun, Some(Alert | Error | Text | Tooltip | Banner | Heading | Title))
}

/// Whether the subject reads as any whole line or cell of it does.
fn has_lines(reading: &Description, found: &Found) -> bool {
    use Noun::{Alert, Article, Banner, Card, Dialog, Error, Footer, Header, Item, Row, Section, Sidebar, Toolbar};
    let is_a_widget = |place: &Place| place.elements().filter(|&part| is_control(part)).nth(1).is_some();
    match reading.noun {
        Some(Alert | Error | Footer | Header | Banner | Section | Dialog | Sidebar | Card | Row | Toolbar) => true,
        Some(Item | Article) => reading.ordinal.is_some(),
        None => reading.ordinal.is_some() || !found.literal && found.places.iter().all(is_a_widget),
        Some(_) => false,
    }
}

/// Whether the words found only a title of, or a way to, the place that they mean; or name the things of a list.
fn stands_for_a_place(subject: &Target, found: &Found) -> bool {
    let reading = &subject.readings[0];
    let Some(words) = reading.name.as_ref().map(|name| Phrase::ignoring_case(&name.plain())) else { return false };
    let is_signpost = |place: &Place| {
        words.is_all_of(place.text())
            || !found.literal && place.text().is_empty() && !is_field(place.element)
            || reading.noun.is_none() && place.element.lineage().take(4).any(is_pressable)
    };
    found.places.iter().all(is_signpost)
        || is_plural(subject) && !found.places.iter().any(|place| is_field(place.element))
}

fn is_plural(subject: &Target) -> bool {
    let reading = &subject.readings[0];
    let words = reading.name.as_ref().filter(|name| !name.quoted && reading.noun.is_none()).map(Text::plain);
    words.is_some_and(|words| matches!(words.rsplit(' ').next(), Some("results" | "matches" | "entries" | "items")))
}
