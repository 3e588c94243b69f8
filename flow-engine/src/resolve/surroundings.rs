//! Proves a place from the inside: the one "Trial 2" on the screen is `in the list` if a list holds it.
//!
//! Only actions use this. A check that something is in a place is about that very place, which must be found first.

use flow_syntax::{Description, Edge, Look, Noun, Relation, RelationKind};

use super::layout::{is_record, record_of};
use super::name::Name;
use super::overlay::is_popup;
use super::region::{is_button_strip, is_side_strip, is_top_bar};
use super::role::{Want, is_editor, suits_noun};
use super::{Found, Miss, Resolver};
use crate::screen::{Element, Rect, Role, States};

impl<'s> Resolver<'s> {
    /// The one thing that has the name, if what is around it is all that the words say.
    pub(super) fn by_surroundings(&self, reading: &Description, want: Want) -> Result<Option<Found<'s>>, Miss<'s>> {
        let (sketches, keyed): (Vec<_>, Vec<_>) = reading.relations.iter().cloned().partition(is_a_sketch);
        if sketches.is_empty() || reading.name.is_none() || reading.ordinal.is_some() {
            return Ok(None);
        }
        let found = match self.read(&Description { relations: keyed, ..reading.clone() }, want) {
            Err(Miss::Missing(..) | Miss::Ambiguous(..)) => return Ok(None),
            found => found?,
        };
        let [place] = found.places[..] else { return Ok(None) };
        let holds =
            |relation: &Relation| relation.anchor.readings.iter().any(|sketch| self.surrounds(sketch, place.element));
        Ok((sketches.iter().all(holds) && (found.literal || place.text().is_empty())).then_some(found))
    }

    fn surrounds(&self, sketch: &Description, element: Element<'s>) -> bool {
        let (Some(noun), Some(page), []) = (sketch.noun, self.screen.tree.root(), &sketch.relations[..]) else {
            return false;
        };
        let is_so_called = |holder: Element| {
            sketch.name.as_ref().map(Name::new).is_none_or(|name| {
                noun == Noun::Toolbar && name.text == "editor" && self.elements().any(is_editor)
                    || self.is_kind(&name)
                    || element.lineage().take(3).any(|part| name.names_hint(part))
                    || holder.lineage().take(5).any(|around| name.names_hint(around))
            })
        };
        let is_there = |holder: Element| sketch.looks.iter().all(|&look| is_at(look, holder.bounds, page.bounds));
        element
            .lineage()
            .skip(1)
            .any(|holder| is_shaped_as(noun, holder, element) && is_there(holder) && is_so_called(holder))
    }
}

/// Words that say what sort of place it is, and give none of the screen's own words for it.
fn is_a_sketch(relation: &Relation) -> bool {
    let is_one = |place: &Description| {
        let is_descriptive = |name: &flow_syntax::Text| !name.quoted && name.is_plain_words();
        place.name.as_ref().is_none_or(is_descriptive) && place.handle.is_none() && place.ordinal.is_none()
    };
    relation.kind == RelationKind::In && relation.anchor.readings.iter().all(is_one)
}

fn is_shaped_as(noun: Noun, holder: Element, part: Element) -> bool {
    let page = holder.tree().root().unwrap_or(holder).bounds;
    let is_a_menu = || {
        let drops_down = holder.lineage().take(2).any(|around| around.is(States::FLOATING));
        !drops_down && holder.lineage().any(|around| matches!(around.role, Role::Header | Role::Menu | Role::Footer))
    };
    match noun {
        Noun::List => {
            let lists_it = record_of(part).or(Some(part).filter(|&part| is_record(part)));
            (suits_noun(noun, holder).is_some() || lists_it.and_then(Element::parent) == Some(holder)) && !is_a_menu()
        }
        Noun::Table | Noun::Form | Noun::Breadcrumbs | Noun::Footer => suits_noun(noun, holder).is_some(),
        Noun::Toolbar | Noun::Box => suits_noun(Noun::Toolbar, holder).is_some(),
        Noun::Header => is_top_bar(holder, page),
        Noun::Sidebar => is_side_strip(holder),
        Noun::Navigation => suits_noun(noun, holder).is_some() || is_side_strip(holder) || is_button_strip(holder),
        Noun::Menu => is_popup(holder) || holder.is(States::FLOATING) && holder.role == Role::List,
        _ => false,
    }
}

fn is_at(look: Look, place: Rect, page: Rect) -> bool {
    let (x, y) = place.centre();
    match look {
        Look::At(Edge::Left) => x < page.width / 2.0,
        Look::At(Edge::Right) => x > page.width / 2.0,
        Look::At(Edge::Top) => y < 240.0,
        Look::At(Edge::Bottom) => y > page.height / 2.0,
        _ => false,
    }
}
