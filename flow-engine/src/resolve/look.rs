//! Words about colour, size, state and position. They only ever narrow the candidates.

use flow_syntax::{Colour, Description, Edge, Look, Noun, RelationKind, State};

use super::colour::is_colour;
use super::icon::is_icon;
use super::layout::frame_of;
use super::name::{Name, labels};
use super::role::{is_called, is_control, is_field, is_tickable};
use super::table::header_of;
use super::words::{mentions, stems};
use super::{Candidate, Resolver, members, value_of};
use crate::screen::{Element, Rgb, Role, States};

impl<'s> Resolver<'s> {
    /// Drops the candidates that the words rule out, and gives any words that the screen can't prove.
    pub(super) fn narrow_by_looks(
        &self,
        candidates: &mut Vec<Candidate<'s>>,
        description: &Description,
    ) -> Option<String> {
        let mut unproved = None;
        // Without a noun, `Big Sur` and `Green tea` are names before they are looks.
        let needs_proof = description.noun.is_none() && description.name.as_ref().is_some_and(|name| !name.quoted);
        let in_container = description.relations.iter().any(|relation| relation.kind == RelationKind::In);
        for &look in &description.looks {
            let verdict = |element: Element| match look {
                Look::Colour(colour) => has_colour(element, colour),
                // What has no way to be closed is open if it is there.
                Look::State(State::Open, holds) if !is_control(element) && element.runs().nth(1).is_some() => {
                    Some(holds)
                }
                Look::State(state, holds) => Some(state_of(element, state) == Some(holds)),
                Look::At(edge) => {
                    if in_container {
                        Some(true)
                    } else {
                        self.is_at(element, edge)
                    }
                }
                Look::Main => is_main(element).then_some(true),
                Look::Big => element.runs().next().filter(|words| words.bounds.height >= 24.0).map(|_| true),
                Look::Small => (element.bounds.height <= 32.0 && element.bounds.width <= 48.0).then_some(true),
            };
            let is_a_picture = |element: Element| element.content().is_empty() && is_icon(element);
            candidates.retain(|candidate| {
                verdict(candidate.element())
                    .unwrap_or(!needs_proof || is_a_picture(candidate.element()) && !candidate.rank.tier.is_literal())
            });
            let is_proved = |candidate: &Candidate| verdict(candidate.element()) == Some(true);
            if !prefer(candidates, is_proved) && !candidates.is_empty() {
                unproved = Some(look_words(look));
            }
        }
        if let Some(words) = &description.qualifier {
            let qualifier = Name::of(words, false);
            let is_column =
                self.elements().any(|header| header.role == Role::ColumnHeader && qualifier.names(header).is_some());
            let in_column =
                |element: Element| header_of(element).is_some_and(|header| qualifier.names(header).is_some());
            // Unquoted, the word may be part of another thing's name, unless it is a kind that the page is about.

            if description.name.as_ref().is_some_and(|name| !name.quoted) && !is_column && !self.is_kind(&qualifier) {
                candidates.retain(|candidate| is_qualified(candidate.element(), &qualifier));
            }
            if is_column && candidates.iter().any(|candidate| header_of(candidate.element()).is_some()) {
                candidates.retain(|candidate| in_column(candidate.element()));
            } else if !prefer(candidates, |candidate| is_qualified(candidate.element(), &qualifier))
                && (!may_be_its_kind(words, description.noun)
                    || !candidates.is_empty()
                        && candidates.iter().all(|value| self.is_headed_otherwise(value.element(), &qualifier)))
            {
                unproved = Some(words.clone());
            }
        }
        unproved
    }

    /// `the big one` and `at the top` choose among several by comparing them.
    pub(super) fn narrow_by_extremes(&self, candidates: &mut Vec<Candidate<'s>>, description: &Description) {
        // Bars are stacked, and all of them are at the top.
        for look in description.looks.iter().filter(|_| description.noun != Some(Noun::Navigation)) {
            let measure = |candidate: &Candidate| {
                let bounds = candidate.place.bounds();
                match look {
                    Look::Big => -bounds.area().sqrt(),
                    Look::Main if is_field(candidate.element()) => -bounds.area().sqrt(),
                    Look::Small => bounds.area().sqrt(),
                    Look::At(Edge::Top) => bounds.y,
                    Look::At(Edge::Bottom) => -bounds.bottom(),
                    Look::At(Edge::Left) => bounds.x,
                    Look::At(Edge::Right) => -bounds.right(),
                    _ => 0.0,
                }
            };
            let least = candidates.iter().map(measure).fold(f32::INFINITY, f32::min);
            candidates.retain(|candidate| description.ordinal.is_some() || measure(candidate) <= least + 8.0);
        }
    }

    /// True in the outer third, false in the opposite one, and unknown between.
    fn is_at(&self, element: Element, edge: Edge) -> Option<bool> {
        let view = self.screen.viewport;
        let (x, y) = element.bounds.centre();
        let page_bottom = self.screen.tree.root().map_or(0.0, |root| root.bounds.bottom()).max(view.bottom());
        let down = if element.is(States::FIXED) { (y - view.y) / view.height } else { y / page_bottom };
        let across = (x - view.x) / view.width;
        let depth = match edge {
            Edge::Top => down,
            Edge::Bottom => 1.0 - down,
            Edge::Left => across,
            Edge::Right => 1.0 - across,
            Edge::Middle => 2.0 * (across - 0.5).abs(),
        };
        // A short page has its bottom anywhere in the viewport.
        (depth <= 0.34 || depth >= 0.67 && edge != Edge::Bottom).then_some(depth <= 0.34)
    }
}

/// Keeps those that pass the test, if any does.
pub(super) fn prefer<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool) -> bool {
    let any = items.iter().any(&test);
    if any {
        items.retain(test);
    }
    any
}

fn look_words(look: Look) -> String {
    match look {
        Look::Colour(colour) => colour.to_string(),
        Look::At(edge) => format!("at the {edge:?}").to_lowercase(),
        _ => format!("{look:?}").to_lowercase(),
    }
}

/// In `the "Premium" plan`, the last word only says what the quoted thing is.
fn may_be_its_kind(words: &str, noun: Option<Noun>) -> bool {
    noun.is_none() && !words.contains(' ') && !words.ends_with("ing") && !words.ends_with("ed")
}

fn is_qualified(element: Element, qualifier: &Name) -> bool {
    let around: Vec<_> = element
        .lineage()
        .take(6)
        .flat_map(|holder| labels(holder).chain([holder.node().names.hints.as_str(), &holder.node().names.test_id]))
        .flat_map(stems)
        .collect();
    qualifier.stems.iter().all(|stem| around.contains(stem))
}

fn is_main(element: Element) -> bool {
    element.role == Role::Heading && element.level == 1
        || element.role == Role::Main
        || is_called(element, &["primary", "main"])
}

/// Unknown where a picture may supply the colour.
fn has_colour(element: Element, colour: Colour) -> Option<bool> {
    let holder = element.lineage().take(3).find(|&holder| is_control(holder)).unwrap_or(element);
    let painted = holder.subtree().take(40).flat_map(|part| part.colour.into_iter().chain(part.background));
    let behind = element
        .lineage()
        .take(3)
        .take_while(|around| around.content().len() == element.content().len())
        .filter_map(|around| around.background);
    if painted.chain(behind).any(|rgb| is_colour(rgb, colour)) {
        return Some(true);
    }
    let pictured = holder.subtree().any(|part| part.role == Role::Image || !part.names.icon.is_empty());
    let has_facts = holder.subtree().any(|part| part.colour.is_some());
    (has_facts && !pictured).then_some(false)
}

/// The colour painted behind an element.
pub(crate) fn background_of(element: Element) -> Option<Rgb> {
    element.lineage().find_map(|holder| holder.background)
}

/// Whether an element is in a state; `None` where it is no kind of thing that has that state.
pub(crate) fn state_of(element: Element, state: State) -> Option<bool> {
    // The words of a control stand for the control, and a wrapper for the one control in it.
    let around = || {
        element
            .lineage()
            .take(4)
            .take_while(|holder| is_control(*holder) || holder.content().len() <= element.content().len() + 8)
    };
    let mut inside = element.subtree().take(60).filter(|&part| is_control(part));
    let control = around()
        .find(|&holder| is_control(holder))
        .or(inside.next().filter(|_| inside.next().is_none()))
        .unwrap_or(element);
    let marked = |words: &[&str]| {
        around().chain([control]).any(|holder| holder.names.hints.split(' ').any(|class| is_state_class(class, words)))
    };
    match state {
        State::Enabled => {
            Some(!control.is(States::DISABLED) && !element.is(States::DISABLED) && !marked(&["disabled"]))
        }
        State::Checked | State::Selected if is_tickable(control) => Some(is_ticked(control)),
        State::Checked if element.role == Role::Row => only_box_in(element).map(is_ticked),
        State::Checked if matches!(control.role, Role::Button | Role::MenuItem | Role::Option | Role::TreeItem) => {
            let is_on = control.is(States::CHECKED | States::SELECTED) || shows_a_tick(control);
            let stated = Some(is_on)
                .filter(|&on| on || control.role != Role::Button || is_called(control, &["toggle", "switch"]));
            only_box_in(control).map(is_ticked).or(stated)
        }
        State::Checked => None,
        // Some lists say "selected" of the option that the pointer or the arrow keys are on.
        State::Selected if control.role == Role::Option && marked(&["highlighted"]) => Some(marked(&["selected"])),
        State::Selected if control.role == Role::Option && control.is(States::UNDRAWN) => {
            Some(control.is(States::SELECTED))
        }
        State::Selected => Some(
            around().chain([control]).any(|holder| holder.is(States::SELECTED | States::CHECKED))
                || marked(&["active", "selected", "current"]),
        ),
        State::Open => around()
            .chain([control])
            .find(|holder| holder.is(States::EXPANDED | States::COLLAPSED))
            .map(|holder| holder.is(States::EXPANDED)),
        State::Focused => Some(control.subtree().any(|part| part.is(States::FOCUSED))),
        State::Empty if matches!(element.role, Role::List | Role::ListBox | Role::Table) => {
            Some(members(element).is_empty())
        }
        State::Empty => Some(value_of(element.into()).iter().all(String::is_empty) && !holds_tags(element)),
        State::Required => is_control(control).then(|| control.is(States::REQUIRED)),
        State::Editable => is_field(control).then(|| control.is(States::EDITABLE) && !control.is(States::DISABLED)),
        State::Invalid => {
            is_control(control).then(|| control.is(States::INVALID) || marked(&["invalid", "error", "danger"]))
        }
    }
}

/// The box of an option in a list may be a mere drawing, whose option says whether it is chosen.
fn is_ticked(control: Element) -> bool {
    let option = || control.lineage().take(8).find(|holder| holder.role == Role::Option);
    control.is(States::CHECKED)
        || control.is(States::UNDRAWN) && option().is_some_and(|option| option.is(States::SELECTED))
}

/// `active`, `is-active` and `tab--active` mark a state; `not-active` and `hover:active` don't.
fn is_state_class(class: &str, words: &[&str]) -> bool {
    let parts = stems(class);
    !class.contains([':', '['])
        && parts.last().is_some_and(|last| words.contains(&last.as_str()))
        && !parts.iter().any(|part| matches!(part.as_str(), "not" | "no" | "non" | "un"))
}

fn only_box_in(holder: Element) -> Option<Element> {
    let mut boxes = holder.subtree().filter(|&part| is_tickable(part));
    boxes.next().filter(|_| boxes.next().is_none())
}

/// A menu's entry may say that it is on with nothing but a picture.
fn shows_a_tick(entry: Element) -> bool {
    let is_a_tick = |part: Element| {
        mentions(&part.names.icon, &["check", "checked", "checkmark", "tick"])
            && !mentions(&part.names.icon, &["blank", "unchecked", "empty"])
    };
    entry.role != Role::Button && entry.subtree().any(is_a_tick)
}

/// A field for tags draws them beside its input, which stays empty.
fn holds_tags(field: Element) -> bool {
    let is_a_tag = |part: Element| {
        let is_called_one = part.names.hints.split(' ').any(|class| is_state_class(class, &["tag", "chip", "token"]));
        is_called_one && !part.content().is_empty() && !part.contains(field)
    };
    is_field(field) && frame_of(field).subtree().any(is_a_tag)
}
