//! What a noun means with no name: `the table`, `the second row`, `the heading`.

use flow_syntax::{Description, Edge, Look, Noun, RelationKind};

use super::anchor::Anchor;
use super::container::card_of;
use super::icon::IconName;
use super::items::is_chrome;
use super::layout::{is_record, record_of, row_of};
use super::look::prefer;
use super::name::{Name, Tier};
use super::named::suits;
use super::obvious::Obvious;
use super::role::{Fit, Want, is_called, is_pressable, suits_noun};
use super::table::{header_of, is_cell, is_header_row};
use super::{Candidate, Resolver};
use crate::screen::{Element, Role, States};

impl<'s> Resolver<'s> {
    pub(super) fn nameless(&self, description: &Description, want: Want, anchors: &[Anchor<'s>]) -> Vec<Candidate<'s>> {
        let noun = description.noun;
        let exact = |elements: Vec<Element<'s>>| {
            elements.into_iter().map(|element| Candidate::new(element, Fit::Best, Tier::Exact)).collect()
        };
        let owner = anchors.iter().find(|anchor| matches!(anchor.kind, RelationKind::Of | RelationKind::With));
        let owned = owner.iter().flat_map(|owner| &owner.found.places).map(|place| place.element);
        let is_a_list = |element: Element| matches!(element.role, Role::Table | Role::List | Role::ListBox);
        match noun {
            Some(Noun::Row | Noun::Item | Noun::Card) if owner.is_some() && owned.clone().all(is_a_list) => {
                return exact(owned.flat_map(super::members).collect());
            }
            Some(Noun::Row) if owner.is_some() => {
                let has_table = self.elements().any(|element| element.role == Role::Table && !is_aside(element));
                return owned
                    .filter(|&key| !has_table || !is_aside(key))
                    .filter(|&key| want != Want::Items || !is_header_row(row_of(key)))
                    .map(|key| row_candidate(key, Tier::Exact))
                    .collect();
            }
            Some(Noun::Item | Noun::Card) if owner.is_some() => {
                let mut cards: Vec<_> = owned.filter_map(card_of).collect();
                prefer(&mut cards, |&card| noun == Some(Noun::Item) || !is_aside(card));
                return exact(cards);
            }
            Some(noun @ (Noun::Title | Noun::Number | Noun::Text | Noun::Label)) if want == Want::Fill => {
                return self.named(&Name::of(&noun.to_string(), false), None, want, false);
            }
            // A column of that very name holds `the title` of a row, whatever else stands out in it.
            Some(noun @ (Noun::Title | Noun::Number | Noun::Text | Noun::Label | Noun::Link))
                if want == Want::Value && !anchors.is_empty() =>
            {
                let cells = self.cells_under(&Name::of(&noun.to_string(), true), &[]);
                let cells = anchors.iter().fold(cells, |cells, anchor| anchor.keep(cells));
                if !cells.is_empty()
                    && anchors.iter().all(|anchor| matches!(anchor.kind, RelationKind::In | RelationKind::Of))
                {
                    return cells;
                }
            }
            Some(Noun::Column) if want == Want::Items => {
                let is_title = |header: &Element| {
                    header.role == Role::ColumnHeader
                        && !header.content().is_empty()
                        && header_of(*header) == Some(*header)
                };
                let headers = exact(self.elements().filter(is_title).collect());
                let headers = anchors.iter().fold(headers, |headers, anchor| anchor.keep(headers));
                if !headers.is_empty() {
                    return headers;
                }
            }
            Some(Noun::Error)
                if want == Want::Items
                    && let Some(listed) = self.listed_errors(anchors) =>
            {
                return exact(listed);
            }
            Some(Noun::Menu) if want == Want::Press && !anchors.is_empty() => return self.menu_buttons(),
            // The item after another is of that one's list.
            Some(Noun::Item)
                if let [Anchor { kind: RelationKind::After | RelationKind::Before, found, .. }] = anchors
                    && let [other] = found.places[..]
                    && let Some(list) = record_of(other.element).and_then(Element::parent) =>
            {
                return exact(
                    list.children().filter(|&entry| is_record(entry) && !entry.contains(other.element)).collect(),
                );
            }
            Some(Noun::Item | Noun::Row | Noun::Option | Noun::Card) => {
                let items = self.items_in_scope(noun, anchors);
                if !items.is_empty() || noun == Some(Noun::Item) {
                    return exact(items);
                }
            }
            _ => {}
        }
        let side = description.looks.iter().find_map(|look| match look {
            Look::At(Edge::Left) => Some("left"),
            Look::At(Edge::Right) => Some("right"),
            _ => None,
        });
        let is_a_side_pane =
            want == Want::Container && anchors.is_empty() && matches!(noun, Some(Noun::Menu | Noun::Navigation));
        let panes = side.filter(|_| is_a_side_pane).map(|side| self.regions(&Name::of(side, false), noun));
        if let Some(panes) = panes.filter(|panes| !panes.is_empty()) {
            return exact(panes);
        }
        let suited = |element| Some(Candidate::new(element, suits(noun, want, element, false)?, Tier::Exact));
        let mut found: Vec<_> = self.elements().filter_map(suited).collect();
        let is_definite = description.ordinal.is_none() && want != Want::Items && description.looks.is_empty();
        if let (Some(noun), Some(root), true) = (noun, self.screen.tree.root(), is_definite) {
            found = anchors.iter().fold(found, |found, anchor| anchor.keep(found));
            let is_titled = matches!(noun, Noun::Heading | Noun::Title);
            let scope = anchors
                .first()
                .filter(|anchor| anchor.kind == RelationKind::In || is_titled && anchor.kind == RelationKind::Of)
                .and_then(|anchor| anchor.found.places.first().copied());
            if let Some(scope) = scope.or(anchors.is_empty().then(|| root.into())) {
                Obvious { scope, want, recent: self.recent }.keep(&mut found, noun);
            } else if matches!(noun, Noun::List | Noun::Table) {
                prefer(&mut found, |list| !is_aside(list.element()));
            }
        }
        found
    }
    /// The entries of a summary of errors, if that is the place that the step names.
    fn listed_errors(&self, anchors: &[Anchor<'s>]) -> Option<Vec<Element<'s>>> {
        let [summary] = anchors.first()?.found.places[..] else { return None };
        let list = summary.elements().find(|list| list.role == Role::List);
        list.filter(|_| suits_noun(Noun::Error, summary.element).is_some()).map(super::members)
    }

    /// What a click on `the menu of` a row or card goes to: a button with no words that opens something.
    pub(super) fn menu_buttons(&self) -> Vec<Candidate<'s>> {
        let dots = IconName::new(&Name::of("ellipsis", false));
        let grade = |button: Element<'s>| {
            let opens = button.is(States::EXPANDED | States::COLLAPSED) || is_called(button, &["opener"]);
            let is_wordless = is_pressable(button) && !button.content().contains(char::is_alphanumeric);
            if is_wordless && button.subtree().any(|part| dots.names(part).is_some()) {
                Some(Fit::Best)
            } else if is_wordless && opens {
                Some(Fit::Good)
            } else {
                suits_noun(Noun::Menu, button).map(|_| Fit::Weak)
            }
        };
        self.elements().filter_map(|button| Some(Candidate::new(button, grade(button)?, Tier::Exact))).collect()
    }
}

/// A table's row is more of a row than a list's item, and that more than a mere line.
pub(super) fn row_candidate(key: Element, tier: Tier) -> Candidate {
    const TALLEST_ROW: f32 = 240.0;
    let row = row_of(key);
    // A row goes by a cell of its own before it goes by a mention in one.
    let cell = key.lineage().find(|&holder| is_cell(holder));
    let is_mention = cell.is_some_and(|cell| {
        cell.runs().next().is_some_and(|first| {
            first < key
                && !key.contains(first)
                && first.bounds.is_level_with(&key.bounds)
                && first.content().starts_with(char::is_lowercase)
        })
    });
    let fit = match row.role {
        Role::Row if !is_aside(row) && !is_mention => Fit::Best,
        _ if is_record(row) && (row.bounds.height <= TALLEST_ROW || row.role == Role::Row) => Fit::Good,
        _ => Fit::Weak,
    };
    Candidate::new(row, fit, tier)
}

fn is_aside(element: Element) -> bool {
    element.tree().root().is_some_and(|root| is_chrome(element, root.into()))
        || element.lineage().any(|holder| matches!(holder.role, Role::Alert | Role::Status))
}
