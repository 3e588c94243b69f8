//! What an element says.

use super::role::{is_called, is_field, is_tickable};
use super::state_of;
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
    if matches!(element.role, Role::ListBox | Role::RadioGroup) && !element.is(States::EDITABLE) {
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
                || element.lookup(&element.node().labelled_by).any(|label| {
                    label.contains(run) && !(element.contains(label) && label.content() == element.content())
                })
        };
        let is_offered =
            |run: Element| run.lineage().take_while(|&holder| holder != frame).any(super::overlay::is_popup);
        return vec![
            frame
                .runs()
                .filter(|&run| !is_label(run) && !is_offered(run) && !is_ornament(run))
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
    place.spellings().chain(title_of(element)).map(str::to_owned).collect()
}

/// A heading's words before its subtitle, its badge, or the mark that links to it.
fn title_of<'t>(heading: Element<'t>) -> Option<&'t str> {
    let is_an_aside = |run: &Element| {
        matches!(run.content(), "¶" | "#" | "§")
            || run
                .lineage()
                .take_while(|&part| part != heading)
                .any(|part| part.names.tag == "small" || is_called(part, &["badge", "subtitle"]))
    };
    let runs = Some(heading).filter(|heading| heading.role == Role::Heading)?.runs();
    let (first, aside) = (runs.clone().next()?, runs.clone().find(is_an_aside)?);
    Some(Place::between(first, runs.take_while(|&run| run < aside).last()?).text())
}

/// The cross that clears a choice, or the arrow that opens the list.
fn is_ornament(run: Element) -> bool {
    matches!(run.content(), "×" | "✕" | "✖" | "▼" | "▾" | "▲" | "▴" | "⌄")
}

fn words_of(element: Element) -> String {
    if element.content().is_empty() { fold(&element.names.label) } else { element.content().to_owned() }
}
