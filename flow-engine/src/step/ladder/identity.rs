//! Whether the element that a model picked can be the one that a step, or its lock, meant.
//!
//! A model will pick something whenever it is asked, so its word counts for nothing here. What a step names must
//! bear that name; what a lock has lost must bear it too, or stand in the very place where the lost one stood.

use flow_syntax::{Description, Handle, Relation, Target, Text};

use super::label::{Grade, contradicts, firmest, is_same_name, name_of};
use super::outline::{kind_of, name};
use crate::describe::describe;
use crate::lock::Surroundings;
use crate::resolve::{Resolver, Want, is_control, likeness};
use crate::screen::{Element, Role, States};

const LONGEST_NEIGHBOUR: usize = 80;

/// A long name is not cut, as half a secret would not be recognised.
fn short_name(element: Element) -> String {
    Some(name(element)).filter(|name| name.len() <= LONGEST_NEIGHBOUR).unwrap_or_else(|| "…".into())
}

/// Controls, and all else of this kind: whatever could be taken for an element must count as its neighbour.
fn is_landmark(other: Element, kind: &str) -> bool {
    let is_alike =
        || kind_of(other) == kind && (kind != "text" || other.role == Role::Text && !other.content().is_empty());
    let is_out_of_reach = other.is(States::BEHIND) || other.role == Role::Option && other.is(States::UNDRAWN);
    !is_out_of_reach && (is_control(other) || is_alike())
}

pub(super) fn surroundings(element: Element) -> Surroundings {
    let kind = kind_of(element);
    let others = || element.tree().iter().filter(|other| !other.contains(element) && !element.contains(*other));
    let after = others().rfind(|&other| other < element && is_landmark(other, &kind)).map(short_name);
    let before = others().find(|&other| other > element && is_landmark(other, &kind)).map(short_name);
    Surroundings { kind, after, before }
}

fn overlaps(one: Element, other: Element) -> bool {
    one == other || (one.contains(other) || other.contains(one)) && one.content() == other.content()
}

fn bears(element: Element, words: &Text) -> bool {
    let names = &element.node().names;
    let all = [element.content(), &names.label, &names.placeholder, &names.tooltip];
    all.into_iter().any(|seen| is_same_name(words, seen))
}

/// Whether the element is where the target says, as far as the grammar can tell.
pub(super) fn is_in_place(resolver: &Resolver, target: &Target, element: Element, want: Want) -> bool {
    let Some(reading) = target.readings.first() else { return false };
    let finds = |description: Description| {
        resolver.find(&description.into(), want).map(|found| found.places).unwrap_or_default()
    };
    let has_name = Grade::of_name(target) >= Grade::Short || reading.noun.is_some() && reading.name.is_none();
    // The grammar found such things and counted them: there is no third where it saw two.
    if reading.ordinal.is_some() && has_name && !finds(Description { ordinal: None, ..reading.clone() }).is_empty() {
        return false;
    }
    let binds = |relation: &&Relation| firmest([&relation.anchor]) != Grade::Description;
    let relations: Vec<_> = reading.relations.iter().filter(binds).cloned().collect();
    let own = describe(resolver, element, want).and_then(|own| own.readings.into_iter().next());
    relations.is_empty()
        || own.is_some_and(|own| {
            finds(Description { relations, ordinal: None, ..own }).iter().any(|place| overlaps(place.element, element))
        })
}

/// Whether the element can be what a step's target means.
pub(super) fn may_be(resolver: &Resolver, target: &Target, element: Element, want: Want) -> bool {
    if resolver.one(target, want).is_ok_and(|place| overlaps(place.element, element)) {
        return true;
    }
    let has_selector =
        target.readings.iter().any(|reading| reading.handle.as_ref().is_some_and(|handle| *handle != Handle::It));
    let is_named = || name_of(target).into_iter().chain(&target.phrase).any(|words| bears(element, words));
    let fits = match Grade::of_name(target) {
        Grade::Nameless | Grade::Description => !has_selector,
        Grade::Short => is_named() || is_picture(element),
        Grade::Label | Grade::Quoted => is_named(),
    };
    target.phrase.as_ref().is_some_and(|phrase| bears(element, phrase))
        || fits && is_in_place(resolver, target, element, want)
}

fn is_picture(element: Element) -> bool {
    !crate::resolve::is_field(element) && !element.content().contains(char::is_alphanumeric)
}

/// The target of a locked step that is no longer found.
#[derive(Clone)]
pub(super) struct Lost {
    pub target: Target,
    pub want: Want,
    pub stood: Option<Surroundings>,
}

impl Lost {
    /// Whether this is the lost element: under its name, or under another in its very place.
    pub fn is(&self, resolver: &Resolver, element: Element) -> bool {
        let now = surroundings(element);
        let old = name_of(&self.target);
        let is_heir = self.stood.as_ref() == Some(&now)
            && !self.stood_beside(element)
            && old.is_none_or(|old| !contradicts(&old.plain(), &name(element)));
        let is_placed = self.target.readings.iter().any(|reading| !reading.relations.is_empty());
        let is_namesake = match old {
            Some(old) => bears(element, old),
            None => is_placed && self.stood.as_ref().is_some_and(|stood| stood.kind == now.kind),
        };
        (is_heir || is_namesake) && is_in_place(resolver, &self.target, element, self.want)
    }

    fn stood_beside(&self, element: Element) -> bool {
        self.neighbours().flatten().any(|neighbour| *neighbour == short_name(element))
    }

    fn neighbours(&self) -> impl Iterator<Item = Option<&String>> {
        self.stood.iter().flat_map(|stood| [stood.after.as_ref(), stood.before.as_ref()])
    }

    /// Whether pressing this element, which is not the lost one, would be taking it for that. Only on another
    /// screen than the one that the lost element stood on can it be a new step on the way there.
    pub fn is_mistaken_for(&self, element: Element) -> bool {
        let kind = self.stood.as_ref().map_or("", |stood| &stood.kind);
        let shows = |neighbour: &String| {
            element.tree().iter().any(|other| is_landmark(other, kind) && short_name(other) == *neighbour)
        };
        let is_alike = name_of(&self.target).is_some_and(|old| likeness(&old.plain(), &name(element)) >= 0.5);
        is_alike || self.stood_beside(element) || self.neighbours().flatten().all(shows)
    }
}
