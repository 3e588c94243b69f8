//! Finds the other end of a relation, and keeps the candidates that it places.

use flow_syntax::{Description, Look, Noun, Relation, RelationKind, State, Target};

use super::items::Proof;
use super::layout::{record_of, whole_section_of};
use super::look::{prefer, state_of};
use super::name::Name;
use super::relation::{NEAR, holds, is_in, is_in_footer_of, remoteness};
use super::role::{Want, is_field, is_pressable, is_tickable};
use super::table::{header_of, is_cell};
use super::{Candidate, Found, Miss, Resolver};
use crate::screen::phrase::Phrase;
use crate::screen::{Element, Place, Role, Showing};

/// A relation whose other end has been found.
#[derive(Clone, Debug)]
pub(super) struct Anchor<'s> {
    pub kind: RelationKind,
    pub found: Found<'s>,
    /// The anchor is named by words alone, so `in` may mean no more than `belonging to`.
    bare: bool,
    /// The words are for one row or card, so several that fit must agree.
    one_record: Option<Box<Target>>,
}

impl<'s> Resolver<'s> {
    pub(super) fn anchors(&self, relations: &[Relation]) -> Result<Vec<Anchor<'s>>, Miss<'s>> {
        let mut anchors = relations.iter().map(|relation| self.anchor(relation)).collect::<Result<Vec<_>, _>>()?;
        anchors.sort_by_key(|anchor| anchor.kind != RelationKind::In);
        // `next to Ann in the sidebar` is about the Ann in the sidebar.
        if let [container, others @ ..] = &mut anchors[..]
            && container.kind == RelationKind::In
        {
            for other in others.iter_mut().filter(|other| other.kind != RelationKind::NotIn) {
                prefer(&mut other.found.places, |&place| container.admits(place));
            }
        }
        Ok(anchors)
    }

    fn anchor(&self, relation: &Relation) -> Result<Anchor<'s>, Miss<'s>> {
        let (kind, target) = (relation.kind, &relation.anchor);
        let reading = &target.readings[0];
        let bare = reading.noun.is_none() && reading.handle.is_none();
        let is_one_record = kind == RelationKind::In
            && matches!(reading.noun, Some(Noun::Row | Noun::Card))
            && (reading.name.is_some() || reading.relations.iter().any(|key| key.kind == RelationKind::Of));
        let one_record = is_one_record.then(|| Box::new(target.clone()));
        let miss = match self.anchor_places(kind, target, bare) {
            Err(Miss::Missing(missing, want)) if *missing == *target => Miss::Missing(missing, want),
            // On the page of a ticket, a field that developers call `ticket` is not what anything is in.
            Ok(found)
                if !found.literal
                    && kind == RelationKind::In
                    && found.places.iter().all(|place| is_field(place.element))
                    && let Some(page) = self.subject_of_page(target) =>
            {
                return Ok(Anchor { kind, found: page, bare, one_record });
            }
            found => return Ok(Anchor { kind, found: found?, bare, one_record }),
        };
        if let Some(found) = self.with_noun_as_kind(reading, Want::Sight)? {
            return Ok(Anchor { kind, found, bare: true, one_record });
        }
        let set_off = reading.name.as_ref().filter(|_| bare && reading.relations.is_empty());
        let places: Vec<_> =
            set_off.into_iter().flat_map(|words| self.set_off(&Name::new(words))).map(Place::from).collect();
        let found = Some(Found { places, ..Found::default() }).filter(|found| !found.places.is_empty());
        Ok(Anchor { kind, found: self.subject_of_page(target).or(found).ok_or(miss)?, bare, one_record })
    }

    /// `the app`, `the message`, or `the ticket` on the page of one ticket, is all of the page.
    pub(super) fn subject_of_page(&self, target: &Target) -> Option<Found<'s>> {
        let reading =
            target.readings.first().filter(|reading| reading.ordinal.is_none() && reading.relations.is_empty())?;
        let is_one_of = |kind: Name| {
            let is_word =
                !kind.quoted && kind.text.chars().all(|c| c.is_ascii_lowercase()) && !kind.text.ends_with('s');
            matches!(kind.text.as_str(), "app" | "application" | "site" | "website" | "wiki" | "window")
                || is_word && self.is_about(&kind) && self.items_of_kind(&kind, &[], Proof::Markup).is_empty()
        };
        let is_it = match (&reading.name, reading.noun) {
            (Some(words), None | Some(Noun::Page)) => is_one_of(Name::new(words)),
            (None, noun) => {
                noun == Some(Noun::Text)
                    && reading.handle.is_none()
                    && !reading.looks.iter().any(|look| matches!(look, Look::Colour(_)))
            }
            _ => false,
        };
        let page = self.screen.tree.root().filter(|_| is_it)?;
        Some(Found { places: vec![page.into()], ..Found::default() })
    }

    fn anchor_places(&self, kind: RelationKind, target: &Target, bare: bool) -> Result<Found<'s>, Miss<'s>> {
        Ok(match kind {
            RelationKind::NotIn => self.find(target, Want::Container).unwrap_or_default(),
            RelationKind::In if bare => {
                let is_plural = target.readings[0].name.as_ref().is_some_and(|name| name.plain().ends_with('s'));
                let items = |miss| self.some(target, Want::Items).ok().filter(|_| is_plural).ok_or(miss);
                self.some(target, Want::Container).or_else(|_| self.some(target, Want::Sight)).or_else(items)?
            }
            RelationKind::In => self.some(target, Want::Container)?,
            RelationKind::With => match self.find(target, Want::Sight)? {
                found if bare && !found.literal => self.mentions_of(target),
                found => found,
            },
            _ => self.some(target, Want::Sight).or_else(|miss| self.some(target, Want::Container).map_err(|_| miss))?,
        })
    }

    /// `containing "x"` asks for the words anywhere inside, not for a whole label. `from Ann` is not met by `To: Ann`.
    fn mentions_of(&self, target: &Target) -> Found<'s> {
        let reading = target.readings.iter().find(|reading| reading.name.is_some() && reading.relations.is_empty());
        let (Some(Description { name: Some(words), qualifier, .. }), Some(root)) = (reading, self.screen.tree.root())
        else {
            return Found::default();
        };
        let qualifier = qualifier.as_deref().map(|words| Name::of(words, false));
        let is_labelled_otherwise = |showing: &Showing| {
            let label = header_of(showing.first).map(Element::content).filter(|_| {
                self.elements().any(|header| {
                    header.role == Role::ColumnHeader
                        && qualifier.as_ref().is_some_and(|name| name.names(header).is_some())
                })
            });
            let label = label.or(showing
                .first
                .content()
                .split_once(": ")
                .map(|(label, _)| label)
                .filter(|label| !label.contains(' ') && !words.plain().contains(": ")));
            qualifier.as_ref().zip(label).is_some_and(|(qualifier, label)| qualifier.names_text(label).is_none())
        };
        let showings = Place::from(root).showings(&Phrase::new(&words.plain()));
        let places: Vec<Place> = showings
            .iter()
            .filter(|showing| !is_labelled_otherwise(showing))
            .map(|showing| showing.holder().into())
            .collect();
        let is_unproved = |label: &&Name| places.iter().all(|place| self.is_headed_otherwise(place.element, label));
        let unproved =
            qualifier.as_ref().filter(is_unproved).filter(|_| !places.is_empty()).map(|label| label.text.clone());
        Found { places, unproved, literal: true, ..Found::default() }
    }

    pub fn placed(&self, showings: Vec<Showing<'s>>, relations: &[Relation]) -> Result<Vec<Showing<'s>>, Miss<'s>> {
        let anchors = self.anchors(relations)?;
        let showings = anchors.iter().fold(showings, |showings, anchor| anchor.keep_by(showings, Showing::place));
        anchors.iter().try_for_each(|anchor| anchor.agrees_on(showings.iter().map(Showing::place)))?;
        Ok(showings)
    }

    /// Whether a relation puts something in a list, so that only a whole item will do.
    pub fn names_a_list(relation: &Relation) -> bool {
        let noun = relation.anchor.readings.first().and_then(|reading| reading.noun);
        relation.kind == RelationKind::In
            && matches!(noun, Some(Noun::List | Noun::Table | Noun::Column | Noun::Dropdown | Noun::Menu))
    }
}

impl<'s> Anchor<'s> {
    /// The places that `in` or `under` marks out.
    pub fn areas(&self) -> Vec<Place<'s>> {
        let places = self.found.places.iter().copied();
        match self.kind {
            RelationKind::Under => places
                .filter_map(|place| {
                    if place.element.names.label.is_empty() { whole_section_of(place.element) } else { Some(place) }
                })
                .collect(),
            _ => places.collect(),
        }
    }

    pub fn keep(&self, candidates: Vec<Candidate<'s>>) -> Vec<Candidate<'s>> {
        self.keep_by(candidates, |candidate| candidate.place)
    }

    fn keep_by<T>(&self, mut items: Vec<T>, place_of: impl Fn(&T) -> Place<'s>) -> Vec<T> {
        if !prefer(&mut items, |item| self.admits(place_of(item))) {
            items.retain(|item| self.kind == RelationKind::In && self.admits_loosely(place_of(item)));
        }
        if let (RelationKind::Above, [wide]) = (self.kind, &self.found.places[..])
            && wide.bounds().width > 8.0 * NEAR
        {
            prefer(&mut items, |item| place_of(item).bounds().is_plumb_with(&wide.bounds()));
        }
        items
    }

    /// Fails where the words for one record fit several, and only some of those hold what was sought.
    pub fn agrees_on(&self, held: impl Iterator<Item = Place<'s>> + Clone) -> Result<(), Miss<'s>> {
        let (Some(words), [_, _, ..]) = (&self.one_record, &self.found.places[..]) else { return Ok(()) };
        let holds_one = |&record: &Place<'s>| held.clone().any(|place| is_in(place, record));
        if self.found.places.iter().any(holds_one) && !self.found.places.iter().all(holds_one) {
            return Err(Miss::Ambiguous(words.clone(), Want::Container, self.found.places.clone()));
        }
        Ok(())
    }

    /// What else `in` may mean, where nothing is inside.
    fn admits_loosely(&self, place: Place<'s>) -> bool {
        let reaches = |anchor: &Place<'s>| {
            is_in_footer_of(place, anchor.element) || self.bare && is_in_current_view(place, anchor.element)
        };
        self.bare && !self.found.is_column && self.owns(place) || self.found.places.iter().take(8).any(reaches)
    }

    fn owns(&self, place: Place<'s>) -> bool {
        let title = |anchor: &Place<'s>| anchor.element.runs().next().and_then(record_of);
        // A cell that goes by a label is a place of its own, and no key to its row.
        let is_a_key = |anchor: &&Place<'s>| !is_cell(anchor.element) || anchor.element.names.label.is_empty();
        self.found.places.iter().filter(is_a_key).filter_map(title).any(|record| {
            record.contains(place.element) && self.found.places.iter().any(|anchor| record.contains(anchor.element))
        })
    }

    fn admits(&self, place: Place<'s>) -> bool {
        let mut anchors = self.nearby(place).iter();
        match self.kind {
            RelationKind::NotIn => !anchors.any(|&anchor| is_in(place, anchor)),
            kind => anchors.any(|&anchor| holds(kind, place, anchor)),
        }
    }

    /// Among thousands of anchors, as the cells of a column are, only those close in reading order can matter.
    fn nearby(&self, place: Place<'s>) -> &[Place<'s>] {
        const REACH: usize = 24;
        let places = &self.found.places;
        let at = places.partition_point(|anchor| anchor.element < place.element);
        &places[at.saturating_sub(REACH)..places.len().min(at + REACH)]
    }

    /// Where a whole list is called "balances", `Ann's balance` is the rest of her record and not all of that list.
    pub fn cut_to_record(&self, candidates: &mut Vec<Candidate<'s>>) {
        let (RelationKind::Of, [owner]) = (self.kind, &self.found.places[..]) else { return };
        let Some(record) = record_of(owner.element) else { return };
        for list in candidates.iter_mut().filter(|list| list.place.contains(record) && list.place != record.into()) {
            list.place = Place::from(record).after(owner.element);
        }
        candidates.retain(|value| !value.place.text().is_empty() || value.place.is_one_element());
    }

    /// The candidates of each container apart, as an ordinal counts them.
    pub fn groups(&self, candidates: Vec<Candidate<'s>>) -> Vec<Vec<Candidate<'s>>> {
        let places = &self.found.places;
        if self.kind != RelationKind::In || self.found.collective || places.len() < 2 {
            return vec![candidates];
        }
        let inside = |&container: &Place<'s>| {
            candidates.iter().copied().filter(|candidate| is_in(candidate.place, container)).collect()
        };
        places.iter().map(inside).collect()
    }

    /// For each anchor, keeps the candidates that no other is clearly nearer than.
    pub fn keep_nearest(&self, candidates: &mut Vec<Candidate<'s>>) {
        if candidates.len() < 2 || matches!(self.kind, RelationKind::In | RelationKind::NotIn) {
            return;
        }
        if self.kind == RelationKind::With {
            let all = candidates.clone();
            return candidates.retain(|outer| {
                !all.iter().any(|inner| inner.place != outer.place && outer.place.covers(inner.place))
            });
        }
        let mut nearest = Vec::new();
        for &anchor in self.found.places.iter().take(64) {
            let placed = candidates.iter().filter(|candidate| holds(self.kind, candidate.place, anchor));
            let measured: Vec<_> =
                placed.map(|candidate| (remoteness(self.kind, candidate.place, anchor), candidate.place)).collect();
            let Some(((tier, gap), _)) =
                measured.iter().copied().min_by(|a, b| a.0.0.cmp(&b.0.0).then(a.0.1.total_cmp(&b.0.1)))
            else {
                continue;
            };
            nearest.extend(
                measured
                    .iter()
                    .filter(|((other, distance), _)| *other == tier && *distance <= 1.5 * gap + 8.0)
                    .map(|(_, place)| (tier.0, *place)),
            );
        }
        // Where the anchor's words stand in several places, one that shares a line with a candidate is the one meant.
        prefer(&mut nearest, |(is_off_line, _)| !is_off_line || self.kind != RelationKind::NextTo);
        candidates.retain(|candidate| nearest.iter().any(|(_, place)| *place == candidate.place));
    }
}

/// With the link to the inbox marked as current, the inbox is all that the page shows outside that menu.
fn is_in_current_view<'s>(place: Place<'s>, words: Element<'s>) -> bool {
    let page = words.tree().root().map_or(0.0, |root| root.bounds.area());
    let link = words.lineage().take(5).find(|&holder| is_pressable(holder) && !is_tickable(holder));
    let menu = words.lineage().take_while(|holder| 3.0 * holder.bounds.area() < page).last();
    link.is_some_and(|link| state_of(link, State::Selected) == Some(true) && link.content().len() < 40)
        && menu.is_some_and(|menu| !menu.contains(place.element))
}
