//! What an element says, and the values that a page prints after a label.

use flow_syntax::Noun;

use super::items::is_chrome;
use super::layout::section_of;
use super::look::prefer;
use super::name::{Name, Tier};
use super::role::{Fit, is_field, is_pressable, is_tickable};
use super::table::{header_of, is_cell};
use super::{Candidate, Resolver, state_of};
use crate::screen::phrase::Phrase;
use crate::screen::{Element, Place, Role, States, fold};

/// What a place holds or says, in each of its spellings. The first is the one to save or to show.
pub(crate) fn value_of(place: Place) -> Vec<String> {
    let element = place.element;
    let chosen = |part: &Element| {
        state_of(*part, flow_syntax::State::Selected) == Some(true) && (part.role == Role::Option || is_tickable(*part))
    };
    if !place.is_one_element() {
        return place.spellings().map(str::to_owned).collect();
    }
    if matches!(element.role, Role::ListBox | Role::RadioGroup) {
        return vec![element.subtree().filter(chosen).map(words_of).collect::<Vec<_>>().join(", ")];
    }
    if is_field(element) && (element.role != Role::ComboBox || !element.value.is_empty() || element.is(States::NATIVE))
    {
        return vec![element.value.clone()];
    }
    if element.role == Role::ComboBox {
        // Such a dropdown draws its choice inside itself, or beside its input in the same frame.
        let frame = if element.content().is_empty() { super::layout::frame_of(element) } else { element };
        let is_label = |run: Element| {
            run.lineage().take(3).any(|holder| holder.role == Role::Label)
                || element.lookup(&element.node().labelled_by).any(|label| label != element && label.contains(run))
        };
        let is_offered = |run: Element| run.lineage().take_while(|&holder| holder != frame).any(super::role::is_popup);
        return vec![
            frame
                .runs()
                .filter(|&run| !is_label(run) && !is_offered(run))
                .map(Element::content)
                .collect::<Vec<_>>()
                .join(" "),
        ];
    }
    if element.content().is_empty() {
        let mut fields = element.subtree().filter(|&part| is_field(part) && !part.is(States::UNDRAWN));
        return vec![match (fields.next(), fields.next()) {
            (Some(field), None) => field.value.clone(),
            _ if element.role == Role::Progress => element.value.clone(),
            _ => element.subtree().map(words_of).find(|words| !words.is_empty()).unwrap_or_default(),
        }];
    }
    place.spellings().map(str::to_owned).collect()
}

fn words_of(element: Element) -> String {
    if element.content().is_empty() { fold(&element.names.label) } else { element.content().to_owned() }
}

impl<'s> Resolver<'s> {
    /// The values after a label: in `Total: $5`, in the next cell, or under a title.
    pub(super) fn values_labelled(&self, name: &Name, noun: Option<Noun>) -> Vec<Candidate<'s>> {
        let with_noun =
            noun.filter(|&noun| noun == Noun::Number).map(|_| Name::of(&format!("{} number", name.text), false));
        let mut values = Vec::new();
        for name in std::iter::once(name).chain(&with_noun) {
            let labels = self.texts(name).into_iter().filter(|(label, _)| {
                !label.lineage().any(|holder| holder.role == Role::ColumnHeader || is_pressable(holder))
            });
            values
                .extend(labels.filter_map(|(label, tier)| Some(Candidate::new(value_after(label)?, Fit::Good, tier))));
            values.extend(self.values_in_the_same_run(name));
        }
        // A list beside the content repeats its labels for every entry.
        let page = self.screen.tree.root().map(Place::from);
        prefer(&mut values, |value| page.is_none_or(|page| !is_chrome(value.element(), page)));
        values
    }

    fn values_in_the_same_run(&self, name: &Name) -> Vec<Candidate<'s>> {
        let Some(root) = self.screen.tree.root() else { return Vec::new() };
        let value = |showing: crate::screen::Showing<'s>| {
            let line = showing.first.lineage().find(|holder| holder.is(States::BLOCK))?;
            let opens_run = Phrase::ignoring_case(&name.text).starts(showing.first.content());
            let in_run = Place::from(showing.last).starting_at(showing.bytes.end);
            let goes_on = line.content().starts_with(showing.first.content())
                && line.subtree().skip(1).all(|part| !part.is(States::BLOCK));
            let value = if goes_on { Place::from(line).starting_at(showing.bytes.end) } else { in_run };
            (opens_run && !in_run.text().is_empty()).then(|| Candidate::new(value, Fit::Good, Tier::Trimmed))
        };
        Place::from(root)
            .showings(&Phrase::ignoring_case(&format!("{}:", name.text)))
            .into_iter()
            .filter_map(value)
            .collect()
    }
}

fn value_after(label: Element) -> Option<Place> {
    let holder = label.lineage().take_while(|holder| holder.content().len() == label.content().len()).last()?;
    let has_words = |part: &Element| !part.content().is_empty() && part.content() != ":";
    let next = std::iter::successors(holder.next_sibling(), |sibling| sibling.next_sibling()).find(has_words);
    match next {
        // A cell under a column's header is the key of a record, and what it labels is the rest of its row.
        Some(next) if is_cell(holder) && header_of(holder).is_some() => {
            Some(Place::between(next, holder.parent()?.children().last()?))
        }
        Some(next)
            if is_cell(holder)
                || next.bounds.is_level_with(&holder.bounds) && next.is(States::BLOCK)
                || holder.names.tag == "dt" =>
        {
            Some(next.into())
        }
        Some(next) if !holder.is(States::BLOCK) && !next.is(States::BLOCK) => {
            let line = std::iter::successors(Some(next), |sibling| sibling.next_sibling());
            let last = line
                .take_while(|part| !part.is(States::BLOCK) && part.names.tag != holder.names.tag || *part == next)
                .last()?;
            Some(Place::between(next, last))
        }
        _ => match section_of(label) {
            Some(section) => Some(section.after(label)).filter(|value| !value.text().is_empty()),
            // A figure on a dashboard stands over its caption.
            None => holder
                .previous_sibling()
                .filter(|figure| {
                    next.is_none() && figure.previous_sibling().is_none() && super::role::is_number(figure.content())
                })
                .map(Place::from),
        },
    }
}
