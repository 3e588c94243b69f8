//! Finds the things of a kind that only the app knows, such as invoices, from what it calls them or their list.

use flow_syntax::{Noun, RelationKind, Text};

use super::Resolver;
use super::anchor::Anchor;
use super::container::is_card;
use super::layout::{is_collection, is_record, members, section_of};
use super::look::prefer;
use super::name::{Name, labels};
use super::overlay::is_popup;
use super::region::{is_button_strip, is_masthead, is_side_strip};
use super::role::{is_field, suits_noun};
use super::table::{is_headed, is_layout};
use super::vocabulary::is_kind_word;
use super::words::{holds_stretch, stems};
use crate::screen::{Element, Place, Role, States};

/// `invoice-list` holds invoices, where `invoice-total` doesn't.
const COLLECTIONS: &[&str] =
    &["list", "table", "grid", "container", "wrapper", "feed", "board", "group", "result", "item", "row", "card"];
/// `invoice-row` is an invoice.
const MEMBERS: &[&str] = &["item", "row", "card", "entry", "tile", "line", "listitem", "preview", "link", "chip"];

/// The least that must say of some items that they are of a kind.
#[derive(Clone, Copy)]
pub(super) enum Proof {
    /// What developers call them or their list.
    Markup,
    /// The title or a column of their list.
    Title,
    /// Only that they are the list in the place that the step names.
    Place,
}

impl<'s> Resolver<'s> {
    /// The items of a kind, in the page's content before its menus.
    pub(super) fn items_of_kind(&self, kind: &Name, anchors: &[Anchor<'s>], proof: Proof) -> Vec<Element<'s>> {
        let Some(root) = self.screen.tree.root().map(Place::from) else { return Vec::new() };
        let scopes = scopes(anchors);
        let hinted: Vec<_> = self
            .elements()
            .filter(|&element| element.role != Role::Text && !is_field(element) && kind.names_hint(element))
            .collect();
        let own: Vec<_> = hinted
            .iter()
            .copied()
            .filter(|&element| is_called_kind(element, kind, MEMBERS, false) && !element.content().is_empty())
            .filter(|&list| list.role != Role::List || !list.children().any(|entry| kind.names_hint(entry)))
            .collect();
        let holds_them = |element: &Element| {
            // Any wrapper has one child, which makes it no list.
            let is_a_wrapper = || {
                matches!(members(*element)[..], [only] if !is_record(only) && !own.contains(&only))
                    && !element.names.hints.to_lowercase().contains("list")
            };
            is_called_kind(*element, kind, COLLECTIONS, true)
                && !own.contains(element)
                && is_collection(*element)
                && !is_a_wrapper()
        };
        let is_key = |header: &Element| {
            let before = std::iter::successors(header.previous_sibling(), |other| other.previous_sibling());
            header.role == Role::ColumnHeader
                && before.filter(|other| !other.content().is_empty()).nth(1).is_none()
                && [kind.stems.concat(), kind.stems.concat() + "name"].contains(&stems(header.content()).concat())
        };
        let of = |lists: Vec<Element<'s>>| lists.into_iter().flat_map(members).collect::<Vec<_>>();
        let by_scope = || match scopes[..] {
            [scope] if scope.element.role != Role::Row => main_collection(scope),
            [] if self.is_about(kind) => main_collection(root),
            _ => None,
        };
        let sources: [&dyn Fn() -> Vec<Element<'s>>; 6] = [
            &|| {
                Some(outermost_of(own.clone()))
                    .filter(|own| own.len() > 1 && own.iter().all(|&item| is_record(item)))
                    .unwrap_or_default()
            },
            &|| of(innermost_lists(hinted.iter().copied().filter(holds_them).collect())),
            &|| of(self.collections_titled(kind)),
            &|| {
                of(self
                    .elements()
                    .filter(is_key)
                    .filter_map(|header| header.lineage().find(|holder| holder.role == Role::Table))
                    .collect())
            },
            &|| {
                outermost_of(
                    own.iter().copied().filter(|item| item.is(States::BLOCK) && item.runs().nth(1).is_some()).collect(),
                )
            },
            &|| of(by_scope().into_iter().collect()),
        ];
        let mut aside = Vec::new();
        let trusted = match proof {
            Proof::Markup => 2,
            Proof::Title => sources.len() - 1,
            Proof::Place => sources.len(),
        };
        for source in &sources[..trusted] {
            let mut items = source();
            items.retain(|&item| {
                !item.is(States::BEHIND)
                    && (scopes.is_empty() || scopes.iter().any(|&scope| scope.contains(item) && scope != item.into()))
            });
            if prefer(&mut items, |&item| !scopes.is_empty() || !is_chrome(item, root)) {
                return items;
            }
            if aside.is_empty() {
                aside = items;
            }
        }
        aside
    }

    /// Rows, items, options or cards, with no kind named.
    pub(super) fn items_in_scope(&self, noun: Option<Noun>, anchors: &[Anchor<'s>]) -> Vec<Element<'s>> {
        let mut scopes = scopes(anchors);
        let is_named = !scopes.is_empty();
        if !is_named {
            let open = self
                .elements()
                .rfind(|&popup| noun == Some(Noun::Item) && is_popup(popup) && !members(popup).is_empty());
            scopes.extend(open.or(self.screen.tree.root()).map(Place::from));
        }
        let of_scope = |scope: Place<'s>| match noun {
            Some(Noun::Row) if scope.elements().any(|element| element.role == Role::Table) => {
                let mut tables = outermost_of(
                    scope.elements().filter(|&table| table.role == Role::Table && !is_layout(table)).collect(),
                );
                prefer(&mut tables, |&table| !is_chrome(table, scope));
                prefer(&mut tables, |&table| members(table).first().is_some_and(|&row| is_headed(row)));
                tables.into_iter().flat_map(members).collect()
            }
            Some(Noun::Card) if scope.elements().any(|element| is_card(element)) => {
                outermost_of(scope.elements().filter(|&element| is_card(element)).collect())
            }
            Some(Noun::Card) if scope.elements().any(|element| element.role == Role::Article) => {
                outermost_of(scope.elements().filter(|element| element.role == Role::Article).collect())
            }
            Some(Noun::Option)
                if !is_named || scope.elements().any(|element| suits_noun(Noun::Option, element).is_some()) =>
            {
                Vec::new()
            }
            _ => main_collection(scope).map(members).unwrap_or_default(),
        };
        scopes.into_iter().flat_map(of_scope).collect()
    }

    /// The entries of the page's one list, if that is all it lists and nothing says that they aren't of this kind.
    pub fn only_entries(&self, kind: &Text) -> Vec<Element<'s>> {
        let Some(page) = self.screen.tree.root().map(Place::from) else { return Vec::new() };
        let is_an_entity = matches!(&Name::new(kind).stems[..], [stem] if !kind.quoted && is_kind_word(stem));
        let is_rival = |other: Element, list: Element| {
            let is_listing = matches!(other.role, Role::List | Role::Table) && members(other).len() > 1;
            is_listing
                && !list.contains(other)
                && !other.contains(list)
                && !is_chrome(other, page)
                && !is_line_of_links(other)
                && other.bounds.y > 100.0
        };
        let list =
            main_collection(page).filter(|&list| is_an_entity && !self.elements().any(|other| is_rival(other, list)));
        list.map(members).unwrap_or_default()
    }

    /// Whether the screen lists anything but ways to get around. If not, it lists nothing of any kind.
    pub fn lists_anything(&self) -> bool {
        self.screen.tree.root().is_some_and(|root| self.lists_anything_in(root.into()))
    }

    pub fn lists_anything_in(&self, scope: Place<'s>) -> bool {
        let is_listed = |element: Element| {
            element.role != Role::Paragraph
                && !element.content().is_empty()
                && is_record(element)
                && element.names.tag != "label"
        };
        let is_link = |element: Element| {
            element.subtree().any(|part| part.role == Role::Link && part.content() == element.content())
                && element.bounds.width < 200.0
        };
        let is_heading_row = |element: Element| {
            element.lineage().any(|row| {
                row.role == Role::Row
                    && !row.lineage().any(|table| table.role == Role::Table && members(table).contains(&row))
            })
        };
        scope.elements().skip(1).any(|element| {
            is_listed(element) && !is_link(element) && !is_chrome(element, scope) && !is_heading_row(element)
        })
    }

    /// The lists that a label or a title says hold this kind.
    fn collections_titled(&self, kind: &Name) -> Vec<Element<'s>> {
        let says = |text: &str| text.len() < 80 && holds_stretch(&stems(text), &kind.stems);
        let labelled = self.elements().filter(|&element| {
            labels(element).any(says) && is_collection(element) && members(element).len() != 1
                || matches!(element.role, Role::List | Role::Table | Role::ListBox) && labels(element).any(says)
        });
        let mut found: Vec<_> = labelled.collect();
        if found.iter().all(|&list| self.screen.tree.root().is_some_and(|root| is_chrome(list, root.into()))) {
            let titles = self.elements().filter(|element| element.role == Role::Heading && says(element.content()));
            found.extend(titles.filter_map(collection_under));
        }
        found.sort();
        found.dedup();
        found
    }
}

/// The list under a title; or the run of like things, such as tags, that is all there is under it.
fn collection_under(title: Element) -> Option<Element> {
    let section = section_of(title)?;
    let body = section.after(title).text();
    main_collection(section).or_else(|| {
        section.elements().filter(|&part| part > title && part.content() == body).find(|&part| is_collection(part))
    })
}

fn scopes<'s>(anchors: &[Anchor<'s>]) -> Vec<Place<'s>> {
    let inside = anchors.iter().filter(|anchor| matches!(anchor.kind, RelationKind::In | RelationKind::Under));
    inside.take(1).flat_map(Anchor::areas).collect()
}

pub(super) fn identifiers<'t>(element: Element<'t>) -> impl Iterator<Item = &'t str> {
    let names = &element.node().names;
    [&names.hints, &names.test_id, &names.tag].into_iter().flat_map(|hints| hints.split_whitespace())
}

/// Whether an identifier ends in the kind and one of these words, or is the kind alone in the right number.
fn is_called_kind(element: Element, kind: &Name, suffixes: &[&str], plural: bool) -> bool {
    identifiers(element).any(|identifier| {
        let mut words = stems(identifier);
        words.retain(|word| !word.chars().all(|c| c.is_ascii_digit()));
        let is_plural = identifier.ends_with('s') && words.last().is_some_and(|last| !last.ends_with('s'));
        let has_suffix =
            words.len() > kind.stems.len() && words.last().is_some_and(|last| suffixes.contains(&last.as_str()));
        if has_suffix {
            words.pop();
        }
        let names_many =
            is_plural || has_suffix && !MEMBERS.iter().any(|member| identifier.to_lowercase().ends_with(member));
        words.ends_with(&kind.stems)
            && names_many == plural
            && (has_suffix || plural || words.len() <= kind.stems.len() + 1)
    })
}

fn outermost_of(mut elements: Vec<Element>) -> Vec<Element> {
    elements.dedup_by(|next, kept| kept.contains(*next));
    elements
}

fn innermost_lists(lists: Vec<Element>) -> Vec<Element> {
    let holds_another = |list: &Element| lists.iter().any(|other| other != list && list.contains(*other));
    lists.iter().copied().filter(|list| !holds_another(list)).collect()
}

/// The list that a place is about: itself, or the one that takes up far more of it than any other.
pub(super) fn main_collection(scope: Place) -> Option<Element> {
    let by_role = |element: Element| {
        matches!(element.role, Role::List | Role::ListBox | Role::Table | Role::Tree | Role::Menu)
            && !is_layout(element)
            || element.names.tag == "dl"
    };
    if scope.is_one_element() && (by_role(scope.element) || scope.element.role == Role::ComboBox) {
        return Some(scope.element);
    }
    let is_made = |element: Element| {
        let members = if matches!(element.role, Role::Generic | Role::Region) { members(element) } else { Vec::new() };
        let is_entry = |&member: &Element| {
            member.parent() == Some(element)
                && is_record(member)
                && member.role != Role::Paragraph
                && !member.subtree().any(|part| by_role(part) && part.bounds.area() > member.bounds.area() / 3.0)
        };
        let are_even = || {
            members.iter().all(|member| {
                member.bounds.height < 3.0 * members[members.len() / 2].bounds.height.max(16.0)
                    && 3.0 * member.bounds.height > members[members.len() / 2].bounds.height
            })
        };
        let is_a_form =
            || members.iter().any(|member| member.subtree().any(is_field) && member.runs().nth(1).is_none());
        !members.is_empty() && members.iter().all(is_entry) && are_even() && !is_a_form()
    };
    // A mail app keeps its one real list in a side pane.
    let is_content =
        |list: Element| !is_chrome(list, scope) || !list.is(States::BEHIND) && by_role(list) && has_rich_entries(list);
    let all = scope.elements().filter(|&list| (by_role(list) || is_made(list)) && is_content(list)).collect();
    let mut lists = outermost_of(all);
    prefer(&mut lists, |&list| !is_line_of_links(list));
    prefer(&mut lists, |&list| !members(list).is_empty() || list.role != Role::Table);
    // What the markup calls a list outweighs what only looks like one.
    let weight = |list: &Element| {
        list.bounds.area()
            * match list.role {
                Role::Table if members(*list).first().is_some_and(|&row| is_headed(row)) => 8.0,
                Role::Table => 2.0,
                _ if by_role(*list) => 4.0,
                _ => 1.0,
            }
    };
    lists.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    lists.first().copied().filter(|first| lists.get(1).is_none_or(|second| weight(first) >= 2.5 * weight(second)))
}

/// What a list shows before its first entry or, as its footer, after its last.
pub(super) fn edge_of_list(list: Element, edge: Noun) -> Option<Element> {
    let entries = members(list);
    let (&first, &last) = (entries.first()?, entries.last()?);
    let is_outside = |part: &Element| match edge {
        Noun::Footer => *part > last && !last.contains(*part),
        _ => *part < first && !part.contains(first),
    };
    list.subtree().filter(is_outside).find(|part| !part.content().is_empty())
}

/// Whether each entry has several lines of its own, as those of a menu don't.
fn has_rich_entries(list: Element) -> bool {
    let has_lines = |entry: &Element| {
        let is_a_submenu = entry.subtree().any(|part| matches!(part.role, Role::List | Role::Menu));
        let mut runs = entry.runs();
        !is_a_submenu && runs.next().is_some_and(|first| runs.any(|run| run.bounds.y >= first.bounds.bottom()))
    };
    let entries = members(list);
    list.role == Role::List && !entries.is_empty() && entries.iter().all(has_lines)
}

fn is_line_of_links(list: Element) -> bool {
    list.bounds.height < 64.0 && list.role == Role::List && is_button_strip(list)
}

/// Whether it is part of what surrounds the content of a place, such as its menus.
pub(super) fn is_chrome<'s>(element: Element<'s>, scope: Place<'s>) -> bool {
    use Role::*;
    let mut around = element.lineage().take_while(|&holder| scope.contains(holder) && holder != scope.element);
    around.any(|holder| {
        matches!(holder.role, Navigation | Header | Footer | Toolbar | TabList | Menu | ComboBox | Sidebar)
            || holder.is(States::BEHIND)
            || scope.element.parent().is_none() && (is_side_strip(holder) || is_masthead(holder, scope.element.bounds))
    })
}
