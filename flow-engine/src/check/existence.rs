//! Checks that something is there, or is not. Failing to find a thing proves its absence only if we could have found it.

use flow_syntax::{Check, Description, Noun, Patience, Relation, RelationKind, Target};

use super::opener::drop_openers;
use super::{Checker, Doubt, Finding, unproved};
use crate::describe::{excerpt, mention, whereabouts};
use crate::resolve::{Miss, Resolver, Want, is_control, is_drawing, is_kind_word, record_of, stems};
use crate::screen::phrase::Phrase;
use crate::screen::{Place, Role, Screen, Showing, States};

const MESSAGE_KINDS: [&str; 4] = ["error", "warning", "notice", "hint"];

impl<'s> Checker<'s> {
    pub(super) fn exists(&self, target: &Target, check: &Check) -> Result<Finding, Doubt> {
        self.refuse_roles_in_a_terminal(target)?;
        let want = if target.readings[0].noun == Some(Noun::Option) { Want::Choice } else { Want::Sight };
        let mut found = match self.resolver.find(target, want) {
            // "Hotel in Ghent" was one label, so that there is no Ghent to look in is only its absence.
            Err(Miss::Missing(..)) if let Some(words) = self.shown_before(target) => {
                return Ok(Finding::new(!self.showings(&words).is_empty(), []));
            }
            found => found.map_err(|miss| self.missed(miss))?,
        };
        found.places.retain(|place| !place.element.is(States::COVERED));
        if let Err(doubt) = drop_openers(target, &mut found.places)
            && !(check.negated && self.was_there_itself(target))
        {
            return Err(doubt);
        }
        // `Ann has an owner` is about what her cell holds.
        let is_blank = |cell: &Place| {
            cell.element.role == Role::Cell
                && cell.elements().all(|part| {
                    part.role == Role::Cell
                        || part.role == Role::Generic
                        || part.role == Role::Text && part.content().is_empty()
                })
        };
        if target.readings[0].noun.is_none() && !found.places.is_empty() && found.places.iter().all(is_blank) {
            return Ok(Finding::new(false, ["its cell is empty".to_owned()]));
        }
        let is_proof = !found.hinted || found.places.iter().any(|place| place.element.role == Role::Image);
        if let Some(place) = found.places.first().filter(|_| is_proof) {
            found.unproved.as_deref().map_or(Ok(()), |words| Err(unproved(words)))?;
            return Ok(Finding::new(true, [format!("found {}{}", mention(place.element), whereabouts(place.element))]));
        }
        let as_text = target
            .readings
            .iter()
            .find(|reading| is_words_alone(reading))
            .filter(|_| !is_kind_alone(&target.readings[0]));
        if let Some(showing) = as_text.map(|reading| self.words_of(reading)).transpose()?.iter().flatten().next() {
            return Ok(Finding::new(true, [format!("found {}", excerpt(showing.text()))]));
        }
        if let Some(line) = self.line_of_a_kind(&target.readings[0])? {
            return Ok(Finding::new(true, [format!("found {}", excerpt(line.text()))]));
        }
        if !found.places.is_empty() || check.negated && self.may_be_there_unrecognised(target, check.patience) {
            return Err(unproved(&target.to_string()));
        }
        let missing = Miss::Missing(Box::new(target.clone()), Want::Sight);
        let notes = if check.negated { Vec::new() } else { self.resolver.explain(&missing, "").notes };
        Ok(Finding { open: target.phrase.is_some(), ..Finding::new(false, notes) })
    }

    /// `the event "Ann joined"` may be a line of several styles, which no one element is named by, or follow "Event:".
    fn line_of_a_kind(&self, reading: &Description) -> Result<Option<Place<'s>>, Doubt> {
        let (Some(words), Some(kind)) = (&reading.name, &reading.qualifier) else { return Ok(None) };
        if !words.quoted || !is_words_alone(&Description { qualifier: None, ..reading.clone() }) {
            return Ok(None);
        }
        let mut lines = self.showings(&Phrase::new(&words.plain()));
        lines.retain(|line| line.whole && line.first != line.last && is_kind_word(kind));
        lines.extend(self.showings(&Phrase::ignoring_case(&format!("{kind}: {}", words.plain()))));
        let lines = self.resolver.placed(lines, &reading.relations).map_err(|miss| self.missed(miss))?;
        Ok(lines.first().map(|line| line.place()))
    }

    /// Whether the screen may show the thing in a way that the words don't reach.
    fn may_be_there_unrecognised(&self, target: &Target, patience: Patience) -> bool {
        if self.speaks_of_a_message(target) {
            return true;
        }
        let reading = &target.readings[0];
        // `no tray has wilted` is not proved by failing to tell the trays, while something has wilted.
        let is_mentioned = |relation: &Relation| {
            relation.kind == RelationKind::With
                && self.words_of(&relation.anchor.readings[0]).is_ok_and(|places| !places.is_empty())
        };
        let holds_a_shown_value = |relation: &Relation| {
            relation.kind == RelationKind::With && self.shows_keyword_of(&relation.anchor.readings[0])
        };
        let may_be_misread = match reading.noun {
            None if reading.relations.iter().any(is_mentioned) => return true,
            None | Some(Noun::Row | Noun::Item | Noun::Card) if reading.relations.iter().any(holds_a_shown_value) => {
                true
            }
            None => {
                target.readings.iter().any(|reading| self.shows_keyword_of(reading))
                    || patience == Patience::Step && self.describes(target)
            }
            Some(Noun::Icon) => reading.name.is_some() && self.has_unnamed_drawing(reading),
            Some(_) => self.has_control_in_other_words(reading),
        };
        may_be_misread && !self.was_there(target, Want::Sight)
    }

    /// `no error` is not proved while a plain line says "Error: no paper"; a link to the "Error log" is no such line.
    fn speaks_of_a_message(&self, target: &Target) -> bool {
        let is_of_a_control = |showing: &Showing| showing.first.lineage().any(is_control);
        let is_said = |words: &str| {
            let showings = self.showings(&Phrase::ignoring_case(words));
            let showings = self.resolver.placed(showings, &target.readings[0].relations);
            showings.is_ok_and(|showings| !showings.iter().all(is_of_a_control))
        };
        let may_be_a_toast = target.readings.iter().any(|it| it.noun == Some(Noun::Alert) && it.name.is_none());
        may_be_a_toast && ["alert:", "notice:"].into_iter().any(is_said)
            || message_kind(target).is_some_and(|kind| {
                is_said(&format!("{kind}:")) || is_said(kind) && !self.was_there(target, Want::Sight)
            })
    }

    /// Words in lower case may describe what the screen says otherwise; but `no invoices` is true where it lists nothing.
    fn describes(&self, target: &Target) -> bool {
        let owned = target.readings[0].name.as_ref().filter(|name| !name.quoted && name.plain().ends_with('s'));
        let Some(words) = target.phrase.as_ref().or(owned).map(|words| words.plain()) else { return false };
        let is_absent_kind = words.ends_with('s') && !self.resolver.lists_anything();
        target.readings[0].handle.is_none()
            && !words.contains(" named ")
            && !words.contains(" called ")
            && !words.contains(|c: char| c.is_uppercase() || c.is_ascii_digit() || "@._/".contains(c))
            && !is_absent_kind
    }

    /// `no printer ticket` is not proved while a row says "Printer jams", nor `no book has 0 copies` while a cell says 0.
    fn shows_keyword_of(&self, reading: &Description) -> bool {
        let words = reading.name.as_ref().filter(|name| !name.quoted).map(|name| name.plain()).unwrap_or_default();
        let keyword = words.rsplit_once(' ').filter(|(_, kind)| kind.chars().all(char::is_lowercase));
        keyword.is_some_and(|(keyword, _)| {
            let is_in_a_record = |showing: &Showing| showing.whole || record_of(showing.first).is_some();
            self.showings(&Phrase::new(keyword)).iter().any(is_in_a_record)
        })
    }

    /// `no CSV download link` is not proved while a link says "Download as CSV".
    fn has_control_in_other_words(&self, reading: &Description) -> bool {
        let wanted =
            reading.name.as_ref().filter(|name| !name.quoted).map(|name| stems(&name.plain())).unwrap_or_default();
        let has_them = |place: &Place| {
            let said = stems(&format!("{} {}", place.text(), place.element.names.label));
            is_control(place.element) && wanted.iter().all(|word| said.contains(word))
        };
        let any = Description { name: None, ..reading.clone() }.into();
        wanted.len() > 1 && self.resolver.find(&any, Want::Items).is_ok_and(|found| found.places.iter().any(has_them))
    }

    fn has_unnamed_drawing(&self, reading: &Description) -> bool {
        let any_icon = Description { name: None, ..reading.clone() }.into();
        let icons = self.resolver.find(&any_icon, Want::Sight).map(|found| found.places).unwrap_or_default();
        let is_named = |place: &Place| place.element.lineage().take(3).any(|holder| !holder.names.label.is_empty());
        icons.iter().filter(|icon| !is_named(icon)).flat_map(|icon| icon.elements()).any(is_drawing)
    }

    /// The showings of a description's name as mere text.
    pub(super) fn words_of(&self, reading: &Description) -> Result<Vec<Place<'s>>, Doubt> {
        let showings = reading.name.as_ref().map(|name| self.showings(&Phrase::new(&name.plain()))).unwrap_or_default();
        let placed = self.resolver.placed(showings, &reading.relations).map_err(|miss| self.missed(miss))?;
        Ok(placed.iter().map(|showing| showing.place()).collect())
    }

    /// Whether the words meant something on a screen before this one, since the last action began.
    pub(super) fn was_there(&self, target: &Target, want: Want) -> bool {
        let meant_something = |screen| {
            Resolver { screen, ..self.resolver }.find(target, want).is_ok_and(|found| !found.places.is_empty())
        };
        self.past_screens().any(meant_something) || self.shown_before(target).is_some()
    }

    /// The same, where more was there than the control that opens it.
    fn was_there_itself(&self, target: &Target) -> bool {
        self.past_screens().any(|screen| {
            let found = Resolver { screen, ..self.resolver }.some(target, Want::Sight);
            found.is_ok_and(|mut found| drop_openers(target, &mut found.places).is_ok())
        })
    }

    /// All of the words, if an earlier screen showed them as one text.
    fn shown_before(&self, target: &Target) -> Option<Phrase> {
        let words = Phrase::new(&target.phrase.as_ref()?.plain());
        self.past_screens()
            .chain(self.memory.older())
            .any(|screen| super::memory::shows(screen, &words))
            .then_some(words)
    }

    fn past_screens(&self) -> impl Iterator<Item = &'s Screen> {
        self.memory.before.iter().chain(self.memory.earlier(self.screen()))
    }
}

/// The word for a kind of message, where the target gives that kind and none of its words.
fn message_kind(target: &Target) -> Option<&'static str> {
    let is_any_error = target.readings[0].noun == Some(Noun::Error) && target.readings[0].name.is_none();
    let names = target.readings.iter().filter(|reading| is_words_alone(reading)).filter_map(|it| it.name.as_ref());
    let mut words = names.chain(&target.phrase).filter(|words| !words.quoted).map(|words| words.plain());
    words
        .find_map(|words| MESSAGE_KINDS.into_iter().find(|kind| *kind == words.trim_end_matches('s')))
        .or(is_any_error.then_some("error"))
}

/// `a warning` is not any text that has the word in it.
fn is_kind_alone(reading: &Description) -> bool {
    let is_a_notice = |name: &flow_syntax::Text| !name.quoted && MESSAGE_KINDS.contains(&&*name.plain());
    reading.name.as_ref().is_none_or(is_a_notice)
        && reading.ordinal.is_none()
        && reading.looks.is_empty()
        && reading.relations.is_empty()
}

fn is_words_alone(reading: &Description) -> bool {
    let Description { noun: None, handle: None, ordinal: None, qualifier: None, looks, .. } = reading else {
        return false;
    };
    looks.is_empty()
}
