//! Checks that text is, or is not, on the screen.

use flow_syntax::{Check, Claim, Relation, RelationKind, Tense};

use super::compare::is_within;
use super::memory::shows;
use super::{Checker, Doubt, Finding};
use crate::describe::{excerpt, whereabouts};
use crate::fault::{FailureKind, Fault};
use crate::resolve::{Miss, Resolver, Want, is_field, likeness, members};
use crate::screen::phrase::Phrase;
use crate::screen::{Element, Place, Role, Showing, States, fold};

impl<'s> Checker<'s> {
    /// Plain text that the last input brought needs no wait for the screen to settle.
    pub fn has_just_appeared(&self, check: &Check) -> bool {
        let Some((phrase, tense)) = plain_text(check).filter(|_| !check.negated) else { return false };
        let now = self.screen();
        self.memory.single_input
            && self.memory.stayed(now)
            && !self.memory.showed_before(&phrase, now)
            && (shows(now, &phrase) || tense == Tense::Appears && self.memory.has_shown(&phrase, now))
    }

    /// Whether the screen shows the phrase, and the one that the last action was done to did not.
    pub fn is_new_on_screen(&self, phrase: &Phrase) -> bool {
        shows(self.screen(), phrase) && self.memory.before.as_ref().is_some_and(|before| !shows(before, phrase))
    }

    /// Text that must not appear has appeared, so no wait can mend the check.
    pub fn is_past_mending(&self, check: &Check) -> bool {
        plain_text(check)
            .is_some_and(|(phrase, tense)| check.negated && tense == Tense::Appears && self.has_appeared(&phrase, true))
    }

    /// Text seen while a new page loaded counts against an absence, but is not enough for a presence.
    fn has_appeared(&self, phrase: &Phrase, negated: bool) -> bool {
        let now = self.screen();
        (negated || self.memory.stayed(now))
            && !self.memory.showed_before(phrase, now)
            && self.memory.has_shown(phrase, now)
    }

    pub(super) fn shows(&self, check: &Check) -> Result<Finding, Doubt> {
        let Claim::Shows { text, place, listed, times, in_viewport, .. } = &check.claim else {
            return Ok(Finding::new(false, []));
        };
        let phrase = Phrase::new(&text.plain());
        if phrase.is_empty() {
            return Err(Fault::new(FailureKind::Flow, "there is no text to look for").into());
        }
        let anywhere = self.showings(&phrase);
        let mut showings = match self.resolver.placed(anywhere.clone(), place) {
            // An app may drop "the list" with its last item.
            Err(Miss::Missing(..)) if anywhere.is_empty() && place.iter().all(is_nameless) => Vec::new(),
            placed => placed.map_err(|miss| self.missed(miss))?,
        };
        let as_item = *listed || place.iter().any(Resolver::names_a_list);
        let viewport = self.screen().viewport;
        showings.retain(|showing| {
            (showing.whole || !as_item) && (!in_viewport || showing.place().bounds().intersects(&viewport))
        });

        if showings.is_empty() || times.is_some() {
            self.refuse_unsure_label(&phrase)?;
        }
        if let Some(quantity) = times {
            return Ok(Finding::new(
                is_within(showings.len() as f64, quantity)?,
                [format!("it is shown {} times", showings.len())],
            ));
        }
        if let Some(first) = showings.first() {
            return Ok(Finding::new(
                true,
                [format!("it is shown: {}{}", excerpt(line_of(first.first)), whereabouts(first.holder()))],
            ));
        }
        if place.iter().any(|relation| self.offers(relation, &phrase)) {
            return Ok(Finding::new(true, ["it is one of the options".to_owned()]));
        }
        if plain_text(check).is_some_and(|(_, tense)| tense == Tense::Appears)
            && self.has_appeared(&phrase, check.negated)
        {
            return Ok(Finding::new(true, ["it was shown for a while after the last action".to_owned()]));
        }
        if plain_text(check).is_some_and(|(_, tense)| tense == Tense::Appears)
            && self.screen().terminal.as_ref().is_some_and(|terminal| terminal.overflowed)
        {
            let fault = Fault::new(FailureKind::Check, "too much output has gone by to tell whether it appeared");
            return Err(fault
                .help("check what the screen shows now, or send the output to a file and check that")
                .into());
        }
        Ok(Finding::new(false, if check.negated { Vec::new() } else { self.instead(&text.plain(), &anywhere) }))
    }

    pub(super) fn showings(&self, phrase: &Phrase) -> Vec<Showing<'s>> {
        self.screen().tree.root().map(|root| Place::from(root).showings(phrase)).unwrap_or_default()
    }

    /// The options of a closed dropdown are in it, though they are not page text.
    fn offers(&self, relation: &Relation, phrase: &Phrase) -> bool {
        let lists = self.resolver.find(&relation.anchor, Want::Container).map(|found| found.places).unwrap_or_default();
        relation.kind == RelationKind::In && lists.iter().any(|list| has_undrawn_option(list.element, phrase))
    }

    /// What a reader would want to know when the text isn't where it should be.
    fn instead(&self, text: &str, elsewhere: &[Showing<'s>]) -> Vec<String> {
        if !elsewhere.is_empty() {
            let note = |showing: &Showing| {
                format!("found only {}{}", excerpt(line_of(showing.first)), whereabouts(showing.holder()))
            };
            return elsewhere.iter().take(3).map(note).collect();
        }
        let (phrase, tree) = (Phrase::new(text), &self.screen().tree);
        let mut notes = Vec::new();
        if tree.iter().any(|field| is_field(field) && !field.is(States::PASSWORD) && phrase.is_in(&fold(&field.value)))
        {
            notes.push("a field holds it, but what is typed in a field is not page text".to_owned());
        }
        if tree.iter().any(|run| run.role == Role::Text && run.is(States::COVERED) && phrase.is_in(&fold(&run.text))) {
            notes.push("it is on the page, under something that hides it".to_owned());
        }
        let mut lines: Vec<_> = tree.iter().filter(|run| run.role == Role::Text).take(5000).map(line_of).collect();
        lines.dedup();
        let nearest = lines.into_iter().map(|line| (likeness(text, line), line)).max_by(|a, b| a.0.total_cmp(&b.0));
        notes.extend(
            nearest
                .filter(|(score, _)| *score >= 0.4)
                .map(|(_, line)| format!("the nearest text is {}", excerpt(line))),
        );
        notes.extend(Some(&self.screen().url).filter(|url| !url.is_empty()).map(|url| format!("the page is {url}")));
        notes
    }
}

pub(super) fn has_undrawn_option(list: Element, phrase: &Phrase) -> bool {
    list.role == Role::ComboBox && members(list).iter().any(|option| phrase.is_all_of(&fold(&option.names.label)))
}

fn is_nameless(relation: &Relation) -> bool {
    relation.anchor.readings.first().is_some_and(|reading| {
        reading.name.is_none() && reading.relations.is_empty() && reading.noun == Some(flow_syntax::Noun::List)
    })
}

/// The text of a check that says nothing about where it is or how often.
pub(super) fn plain_text(check: &Check) -> Option<(Phrase, Tense)> {
    match &check.claim {
        Claim::Shows { text, place, tense, listed: false, times: None, in_viewport: false } if place.is_empty() => {
            Some((Phrase::new(&text.plain()), *tense)).filter(|(phrase, _)| !phrase.is_empty())
        }
        _ => None,
    }
}

fn line_of<'t>(run: Element<'t>) -> &'t str {
    let line = run.lineage().find(|holder| holder.is(States::BLOCK)).filter(|line| line.content().len() < 300);
    line.unwrap_or(run).content()
}
