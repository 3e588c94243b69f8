//! Finds sections, cards, lists and dialogs by their titles.

use flow_syntax::{Noun, State};

use super::items::{Proof, is_chrome, main_collection};
use super::layout::{entry_of, is_item_by_role, is_title_of_list, neighbours, record_of, section_of, whole_section_of};
use super::look::{prefer, state_of};
use super::name::{Name, Tier};
use super::role::{Fit, is_field, is_number, is_pressable, stands_out, suits_noun};
use super::{Candidate, Resolver};
use crate::screen::{Element, Place, Role, States};

/// Nouns for things that are known by a title inside or above them.
pub(super) fn is_container(noun: Noun) -> bool {
    use Noun::*;
    matches!(
        noun,
        Section
            | Box
            | Column
            | Card
            | Item
            | Article
            | List
            | Table
            | Form
            | Dialog
            | Menu
            | Sidebar
            | Navigation
            | Toolbar
            | Frame
            | Banner
            | Editor
    )
}

impl<'s> Resolver<'s> {
    pub(super) fn containers_titled(
        &self,
        name: &Name,
        texts: &[(Element<'s>, Tier)],
        noun: Option<Noun>,
    ) -> Vec<Candidate<'s>> {
        let lists = matches!(noun, Some(Noun::List | Noun::Table));
        let mut titles = texts.to_vec();
        // `the tag list` is under "Tags".
        titles.extend(
            lists.then(|| self.texts(&Name::of(&format!("{}s", name.text), name.quoted))).into_iter().flatten(),
        );
        if titles.is_empty() {
            titles.extend(self.titles_about(name).map(|title| (title, Tier::Subject)));
        }
        // What a column's header stands over is its column, and not all of the table.
        let heads_a_column = |title: Element| title.lineage().take(6).any(|holder| holder.role == Role::ColumnHeader);
        let headers: Vec<_> = titles.extract_if(.., |(title, _)| noun.is_none() && heads_a_column(*title)).collect();
        let mut found: Vec<_> = titles.into_iter().filter_map(|(title, tier)| titled(title, tier, noun)).collect();
        if let (Some(Noun::Card), Some(page)) = (noun, self.screen.tree.root()) {
            prefer(&mut found, |card| !is_chrome(card.element(), page.into()));
        }
        if found.is_empty() && !headers.is_empty() {
            found = self.cells_under(name, &headers);
        }
        if lists && !name.quoted {
            let holder = |item: &Element<'s>| {
                item.lineage().skip(1).find(|holder| item.role != Role::Row || holder.role == Role::Table)
            };
            let proof = if self.is_titled_with(name) { Proof::Place } else { Proof::Title };
            let mut lists: Vec<_> = self.items_of_kind(name, &[], proof).iter().filter_map(holder).collect();
            lists.dedup();
            found.extend(lists.into_iter().map(|list| Candidate::new(list, Fit::Best, Tier::Subject)));
        }
        found
    }

    /// The titles that have the words for their subject: "Version history (3)" for `the history`.
    fn titles_about(&self, name: &Name) -> impl Iterator<Item = Element<'s>> {
        let is_title = |run: Element| {
            (is_set_as_title(run) || stands_out(run))
                && !run.lineage().take(4).any(|holder| holder.role == Role::Label || is_pressable(holder))
        };
        self.elements().filter(move |&run| {
            let words = run.content();
            run.role == Role::Text
                && words.len() < 80
                && name.may_be_in(words)
                && name.names_subject_of(words, false)
                && is_title(run)
        })
    }
}

/// The card, or else the record, that an element is on.
pub(super) fn card_of(element: Element) -> Option<Element> {
    let record = record_of(element);
    let cards =
        element.lineage().filter(|&holder| is_card(holder) && record.is_none_or(|record| record.contains(holder)));
    cards.last().or(record)
}

/// A card, and not a list of cards or a part of one.
pub(super) fn is_card(element: Element) -> bool {
    let mut identifiers = super::items::identifiers(element).map(str::to_lowercase);
    suits_noun(Noun::Card, element).is_some()
        && identifiers.any(|name| ["card", "tile", "card-root"].iter().any(|ending| name.ends_with(ending)))
}

fn is_set_as_title(text: Element) -> bool {
    text.lineage().take(4).any(|holder| matches!(holder.role, Role::Heading | Role::Label)) || text.is(States::BOLD)
}

/// The container of this kind that a title belongs to.
fn titled<'s>(title: Element<'s>, tier: Tier, noun: Option<Noun>) -> Option<Candidate<'s>> {
    let leads_elsewhere = |control: Element| {
        let is_whole_view = matches!(noun, Some(Noun::Form | Noun::Table)) || control.role == Role::Tab;
        is_pressable(control) && is_whole_view && noun.is_some() && !titles_what_is_shown(control)
    };
    if title.lineage().take(5).any(leads_elsewhere) {
        return None;
    }
    let is_heading = is_set_as_title(title);
    let is_an_entry = || {
        title
            .lineage()
            .take(5)
            .any(|holder| is_item_by_role(holder) && holder.role != Role::Article && holder.bounds.height < 80.0)
    };
    let place = match noun {
        Some(Noun::List | Noun::Menu)
            if let Some(entry) = title.lineage().take(3).find(|&entry| is_title_of_list(entry)) =>
        {
            return Some(Candidate::new(entry.parent()?, Fit::Good, tier.max(Tier::Trimmed)));
        }
        None | Some(Noun::Text) => whole_section_of(title).or_else(|| record_of(title).map(Place::from))?,
        Some(Noun::Section | Noun::Box) => whole_section_of(title)?,
        Some(Noun::Column) => whole_section_of(title).filter(|&section| is_lane(section, title))?,
        Some(Noun::Item) => {
            let card = card_of(title)?;
            return Some(Candidate::new(
                entry_of(title).filter(|entry| entry.contains(card)).unwrap_or(card),
                Fit::Best,
                tier,
            ));
        }
        Some(Noun::Card | Noun::Article) => return card_titled(title, tier),
        Some(Noun::List | Noun::Table | Noun::Menu) if is_an_entry() && noun != Some(Noun::Menu) => return None,
        Some(noun) => {
            let opens = |holder: &Element| {
                holder.runs().take(3).any(|run| title.contains(run)) && holder.content().len() > title.content().len()
            };
            let around = title.lineage().filter(|&holder| suits_noun(noun, holder).is_some()).find(opens);
            let around = around.filter(|_| is_heading || !matches!(noun, Noun::List | Noun::Table));
            let section = || panel_of(title).or_else(|| whole_section_of(title));
            let inside = || {
                section()?.elements().find(|&part| !part.contains(title) && suits_noun(noun, part) == Some(Fit::Best))
            };
            let lists = matches!(noun, Noun::List | Noun::Table | Noun::Menu | Noun::Form);
            let made_otherwise = || {
                section().filter(|_| lists).and_then(|section| {
                    if noun == Noun::Form {
                        section.elements().any(is_field).then_some(section)
                    } else {
                        main_collection(section).map(Place::from)
                    }
                })
            };
            match around.or_else(inside).map(Place::from).or_else(made_otherwise) {
                Some(place) => place,
                // A heading with nothing under it yet still heads a list, but any real list of that name comes first.
                None => {
                    return section()
                        .filter(|_| lists && (is_heading || panel_of(title).is_some()))
                        .map(|section| Candidate::new(section, Fit::Weak, Tier::Hint));
                }
            }
        }
    };
    let place = panel_of(title).filter(|_| matches!(noun, None | Some(Noun::Section))).unwrap_or(place);
    // Any word before a list might be taken for its title, so only one that is set as a title is sure.
    let is_sure = is_heading || panel_of(title).is_some() || !matches!(noun, Some(Noun::List | Noun::Table));
    Some(Candidate::new(
        place,
        if is_heading { Fit::Good } else { Fit::Weak },
        tier.max(if is_sure { Tier::Trimmed } else { Tier::Subject }),
    ))
}

/// A column of a board or page opens with its title, and has another beside it.
fn is_lane(section: Place, title: Element) -> bool {
    let has_neighbour = |lane: Element| {
        neighbours(lane).any(|other| other.bounds.is_level_with(&lane.bounds) && other.bounds.width > 80.0)
    };
    let is_its_frame = |holder: &Element| holder.bounds.width <= section.bounds().width + 80.0;
    section.element.runs().take(2).any(|first| title.contains(first))
        && section
            .element
            .lineage()
            .take_while(is_its_frame)
            .any(|lane| has_neighbour(lane) || suits_noun(Noun::Column, lane).is_some())
}

/// A card goes by its title, and not by other words on it if it has one.
fn card_titled(title: Element, tier: Tier) -> Option<Candidate> {
    // A figure may be set as a heading, over or under the words that it is known by.
    let is_heading = |element: Element| {
        element.role == Role::Heading && !element.content().is_empty() && !is_number(element.content())
    };
    let place = match card_of(title) {
        Some(card) if card.subtree().find(|&part| is_heading(part)).is_some_and(|heading| !heading.contains(title)) => {
            return None;
        }
        Some(card) => card.into(),
        None => whole_section_of(title)
            .filter(|_| is_set_as_title(title) || section_of(title).is_some_and(Place::is_one_element))?,
    };
    let is_a_line = place.bounds().height < 2.0 * title.bounds.height && !is_card(place.element);
    (!is_a_line).then(|| Candidate::new(place, if is_set_as_title(title) { Fit::Best } else { Fit::Good }, tier))
}

/// What a selected tab or an open toggle shows.
fn panel_of(title: Element) -> Option<Place> {
    let control = title
        .lineage()
        .take(4)
        .find(|&holder| is_pressable(holder) && holder.is(States::SELECTED | States::EXPANDED))?;
    let next_panel = || {
        control
            .lineage()
            .take(6)
            .find_map(|holder| holder.subtree().find(|panel| panel.role == Role::TabPanel && *panel > control))
    };
    control
        .lookup(&control.node().controls)
        .next()
        .or_else(|| next_panel().filter(|_| control.role == Role::Tab))
        .map(Place::from)
}

/// Whether a control heads what is on the screen, and does not merely lead to something.
pub(crate) fn titles_what_is_shown(control: Element) -> bool {
    [State::Open, State::Selected].into_iter().any(|state| state_of(control, state) == Some(true))
        || control.names.tag == "summary"
        || control.lineage().take(3).chain(control.subtree()).any(|part| part.role == Role::Heading)
}
