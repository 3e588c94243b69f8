//! Names a control that has no label of its own by the text that stands beside it.

use super::Candidate;
use super::layout::{record_of, section_of};
use super::look::prefer;
use super::name::Tier;
use super::relation::NEAR;
use super::role::{Fit, is_field, is_pressable, is_tickable};
use crate::screen::{Element, Place, Role, States};

/// A field further than this from some text, in bytes of other text, is not labelled by it.
const FURTHEST_FIELD: usize = 160;

/// For each text, the control that a reader would take it to label. One with no name of its own comes first.
pub(super) fn controls_beside<'s>(
    texts: &[(Element<'s>, Tier)],
    suits: impl Fn(Element) -> Option<Fit>,
) -> Vec<Candidate<'s>> {
    let control = |&(text, tier): &(Element<'s>, Tier)| {
        let (fit, element) = nearest(text, &suits)?;
        let unnamed = |other: Element| {
            suits(other).filter(|&other_fit| {
                other_fit < fit && other.names.label.is_empty() && has_no_text_after(element, other)
            })
        };
        let (fit, element) = Some(element)
            .filter(|element| !element.names.label.is_empty())
            .and_then(|_| nearest(text, unnamed))
            .unwrap_or((fit, element));
        Some(Candidate::new(element, fit, tier))
    };
    let mut controls: Vec<_> = texts.iter().take(64).filter_map(control).collect();
    prefer(&mut controls, |control| control.rank.tier <= Tier::Loose);
    controls.iter_mut().for_each(|control| control.rank.tier = control.rank.tier.max(Tier::Beside));
    controls
}

/// Words with a value of their own, and the titles of pages and tabs, only happen to stand before a field.
pub(super) fn is_plainly_its_label(text: Element, control: Element) -> bool {
    let has_a_name = super::name::labels(control).next().is_some();
    let is_a_title =
        text.lineage().take(5).any(|holder| matches!(holder.role, Role::Heading | Role::Header | Role::Tab));
    let between = Place::between(text.min(control), text.max(control));
    let is_a_value = |run: Element| {
        run.role == Role::Text
            && !text.contains(run)
            && !control.contains(run)
            && run.content().contains(char::is_alphanumeric)
    };
    let heads_a_list = || {
        let is_a_list = |part: Element| matches!(part.role, Role::List | Role::Table);
        is_a_title && section_of(text).is_some_and(|section| section.elements().any(is_a_list))
    };
    !has_a_name && !heads_a_list() || !is_a_title && !between.elements().any(is_a_value)
}

fn has_no_text_after(first: Element, second: Element) -> bool {
    let is_label =
        |run: Element| run.role == Role::Text && !run.content().is_empty() && !run.lineage().any(is_pressable);
    first < second && !Place::between(first, second).elements().any(is_label)
}

fn nearest<'s>(text: Element<'s>, suits: impl Fn(Element) -> Option<Fit>) -> Option<(Fit, Element<'s>)> {
    let labels_of = |element: Element<'s>| element.lookup(&element.node().labelled_by);
    let is_free = |element: &Element<'s>| {
        labels_of(*element).all(|label| label.content().is_empty() || label.contains(text) || element.contains(label))
    };
    for holder in text.lineage().take(9) {
        let suited = holder.subtree().take(400).filter(is_free).filter_map(|element| Some((suits(element)?, element)));
        let distance = |element: Element| text.bounds.gap(&element.bounds);
        let near = suited
            .filter(|&(_, element)| labels(text, element))
            .min_by(|a, b| a.0.cmp(&b.0).then(distance(a.1).total_cmp(&distance(b.1))));
        if let Some((_, element)) = near {
            let in_another_record = record_of(element)
                .is_some_and(|own| !own.contains(text) && record_of(text).is_some_and(|ours| !ours.contains(element)));
            return near.filter(|_| !in_another_record);
        }
        let is_its_group =
            holder.names.tag == "fieldset" && text.lineage().take(3).any(|title| title.names.tag == "legend");
        if is_its_group
            || holder.subtree().take(400).any(|element| labels_of(element).any(|label| label.contains(text)))
        {
            return None;
        }
    }
    None
}

fn labels(text: Element, control: Element) -> bool {
    if is_tickable(control) {
        let (first, last) = (text.min(control), text.max(control));
        let adjacent = text.bounds.is_level_with(&control.bounds)
            || control.is(States::UNDRAWN) && text.bounds.gap(&control.bounds) < 40.0
            || is_caption_of(text, control);
        return adjacent
            && (record_of(text).is_some_and(|record| record.contains(control))
                || Place::between(first, last).text().len() <= text.content().len() + FURTHEST_FIELD);
    }
    // A floating label follows its field, and lies over it.
    if control < text {
        return control.contains(text) || control.bounds.intersects(&text.bounds);
    }
    let between = Place::between(text, control);
    let in_one_row = || text.common_ancestor(control).role == Role::Row;
    let is_rival = |other: Element| {
        other != control
            && (is_field(other) && other.role == control.role && !other.is(States::UNDRAWN)
                || other.role == Role::Radio)
            && !other.contains(control)
            && !control.contains(other)
    };
    // Later words with a colon are the label of whatever comes next.
    let is_a_nearer_label = |run: Element| {
        run.role == Role::Text
            && !text.contains(run)
            && !control.contains(run)
            && run.content().ends_with(':')
            && !run.bounds.is_level_with(&text.bounds)
    };
    let (words, field) = (text.bounds, control.bounds);
    let is_in_line = words.is_level_with(&field) || words.is_plumb_with(&field) || words.gap(&field) <= NEAR;
    (is_in_line || control.is(States::UNDRAWN) || words.right() <= field.x)
        && !between.elements().any(is_a_nearer_label)
        && !text.lineage().any(|holder| is_pressable(holder) && (holder.role != Role::Link || !in_one_row()))
        && between.text().len() <= text.content().len() + control.content().len() + FURTHEST_FIELD
        && !between.elements().any(is_rival)
}

/// A form may set the label of a switch above it, as it does those of its fields.
fn is_caption_of(text: Element, switch: Element) -> bool {
    let group = text.common_ancestor(switch);
    text < switch && text.bounds.gap(&switch.bounds) < 32.0 && group.content() == text.content()
}
