//! The structure that a reader sees, whether or not the markup says it: records, collections and sections.

use super::role::{is_called, is_control, is_field};
use super::table::{body_rows, is_cell, is_layout, outermost};
use crate::screen::{Element, Place, Role, States};

/// Things side by side that are taller than this are cards; shorter ones are the cells of a row.
const SHORTEST_CARD: f32 = 72.0;

pub(super) fn is_item_by_role(element: Element) -> bool {
    matches!(element.role, Role::Row | Role::ListItem | Role::Article | Role::Option | Role::TreeItem | Role::MenuItem)
        && !is_layout(element)
}

/// Whether two siblings come from one template.
pub(super) fn are_alike(one: Element, other: Element) -> bool {
    fn classes<'t>(element: Element<'t>) -> Vec<&'t str> {
        let hints = element.node().names.hints.split_whitespace();
        hints.filter(|hint| !hint.ends_with(|c: char| c.is_ascii_digit())).collect()
    }
    fn outline<'t>(element: Element<'t>) -> impl Iterator<Item = (Role, &'t str)> {
        let parts = element.subtree().filter(|part| part.role != Role::Text || !part.content().is_empty());
        parts.take(5).map(|part| (part.role, part.node().names.tag.as_str()))
    }
    if one.role != other.role || one.role == Role::Text || one.names.tag != other.names.tag {
        return false;
    }
    let (ours, theirs) = (classes(one), classes(other));
    let shared = ours.iter().filter(|class| theirs.contains(class)).count();
    let same_classes = shared > 0 && 2 * shared >= ours.len().max(theirs.len());
    let no_classes_differ = shared > 0
        || ours.len().max(theirs.len()) <= 1
            && ours.len() == theirs.len()
            && (ours.is_empty() || one.names.tag.contains('-'));
    is_item_by_role(one) || same_classes || (no_classes_differ && outline(one).eq(outline(other)))
}

pub(super) fn neighbours(element: Element) -> impl Iterator<Item = Element> {
    let before = std::iter::successors(element.previous_sibling(), |sibling| sibling.previous_sibling());
    let after = std::iter::successors(element.next_sibling(), |sibling| sibling.next_sibling());
    before.take(3).chain(after.take(3))
}

/// Whether it is one of several rows, cards or entries.
pub(super) fn is_record(element: Element) -> bool {
    let is_twin = |other: Element| {
        are_alike(element, other)
            && (!other.content().is_empty()
                || element.content().is_empty()
                || other.subtree().any(|part| part.role == Role::Image || is_control(part)))
            && (!element.bounds.is_level_with(&other.bounds) || element.bounds.height > SHORTEST_CARD)
    };
    // A list with one entry has no twin to tell it by.
    let is_called_one =
        || {
            element.names.hints.split(' ').any(|class| {
                ["list-item", "list-group-item", "ListItem-root"].iter().any(|ending| class.ends_with(ending))
            })
        };
    is_item_by_role(element)
        || (element.is(States::BLOCK) && !is_cell(element) && (neighbours(element).any(is_twin) || is_called_one()))
}

/// The innermost record that an element is a part of.
pub(crate) fn record_of(element: Element) -> Option<Element> {
    let is_one = |holder: Element| holds_more_than(holder, element) && is_record(holder);
    element.lineage().find(|&holder| is_item_by_role(holder) || is_day(holder) || is_one(holder))
}

/// A square of a calendar. What is on it is of that day, and not of the week that is its row.
pub(super) fn is_day(square: Element) -> bool {
    const SHORTEST_WEEK: usize = 5;
    fn number(square: Element) -> Option<u8> {
        let words = square.runs().next()?.content();
        words.rsplit(' ').next().filter(|_| words.len() <= 12)?.parse().ok().filter(|day| (1..=31).contains(day))
    }
    let Some(day) = Some(square).filter(|square| square.is(States::BLOCK)).and_then(number) else { return false };
    let is_in_its_week = |other: &Element| {
        other.bounds.is_level_with(&square.bounds) && (other.bounds.width - square.bounds.width).abs() <= 4.0
    };
    let week = || square.parent().into_iter().flat_map(Element::children).take(42).filter(is_in_its_week);
    let is_next = |other: Element| number(other).is_some_and(|other| other.abs_diff(day) == 1);
    neighbours(square).filter(is_in_its_week).any(is_next) && week().count() >= SHORTEST_WEEK
}

/// The whole of the entry that some words are the title of, or else the record that they are in.
pub(crate) fn entry_of(key: Element) -> Option<Element> {
    let record = record_of(key)?;
    let is_titled_by_it = |outer: &Element| outer.runs().take(2).any(|run| key.contains(run) || run.contains(key));
    // A sibling with a title like this one's is the next entry, and not more of this one.
    let is_next_entry = |other: Element| {
        other != record && are_alike(other, record) && (record.role == Role::Row || is_titled_alike(key, other))
    };
    let has_rivals = record.parent().is_some_and(|list| list.children().any(is_next_entry));
    let wholes = record.lineage().take(if has_rivals { 1 } else { 8 }).take_while(is_titled_by_it);
    wholes.filter(|&outer| is_record(outer)).last().or(Some(record))
}

fn holds_more_than(holder: Element, part: Element) -> bool {
    holder.content().len() > part.content().len()
        || holder.subtree().any(|other| is_control(other) && !other.contains(part) && !part.contains(other))
}

/// The row that an element is in: a table's or list's, a record, or else all that shares its line.
pub(crate) fn row_of(element: Element) -> Element {
    let record = record_of(element);
    let real_row = element.lineage().find(|&holder| holder.role == Role::Row && !is_layout(holder));
    let line = || {
        let tallest = 3.0 * element.bounds.height.max(16.0);
        element.lineage().take_while(|holder| holder.bounds.height <= tallest).last().unwrap_or(element)
    };
    match (real_row, record) {
        (Some(row), _) if row.bounds.height <= 4.0 * SHORTEST_CARD || record == Some(row) => row,
        (_, Some(record)) => record,
        _ => line(),
    }
}

/// Whether it holds a run of like things and little else.
pub(super) fn is_collection(element: Element) -> bool {
    matches!(element.role, Role::List | Role::ListBox | Role::Table | Role::Tree | Role::Menu)
        || element.role != Role::Row && !like_children(element).is_empty()
}

/// The things in a collection. A wrapper around one collection has that collection's.
pub(crate) fn members(collection: Element) -> Vec<Element> {
    let by_role = match collection.role {
        Role::Table => return body_rows(collection),
        _ if collection.names.tag == "dl" => {
            let is_entry = |child: &Element| child.subtree().take(2).any(|term| term.names.tag == "dt");
            return collection.children().filter(is_entry).collect();
        }
        Role::ComboBox | Role::ListBox => outermost(collection, |part| part.role == Role::Option).collect(),
        Role::List | Role::Menu | Role::Tree => {
            outermost(collection, is_item_by_role).filter(|&entry| !is_title_of_list(entry)).collect()
        }
        _ => Vec::new(),
    };
    let like = if by_role.is_empty() { like_children(collection) } else { by_role };
    match parts(collection).collect::<Vec<_>>()[..] {
        [only] if like.is_empty() && is_collection(only) => members(only),
        _ => like,
    }
}

/// A list may hold its own title, as its first entry.
pub(super) fn is_title_of_list(entry: Element) -> bool {
    let is_called_so = |entry: Element| is_called(entry, &["header", "heading", "subheader"]);
    entry.role == Role::ListItem
        && entry.previous_sibling().is_none()
        && is_called_so(entry)
        && entry.next_sibling().is_some_and(|next| !is_called_so(next))
}

fn parts(element: Element) -> impl Iterator<Item = Element> {
    element
        .children()
        .filter(|child| !child.content().is_empty() || child.subtree().any(|part| part.role == Role::Image))
}

/// The children that come from one template, if they are most of them; or an only child that isn't a wrapper.
fn like_children(element: Element) -> Vec<Element> {
    let parts: Vec<_> = parts(element).collect();
    if let [only] = parts[..] {
        return if only.role == Role::Text || is_plain_collection(only) { Vec::new() } else { parts };
    }
    let Some(&middle) = parts.get(parts.len() / 2) else { return Vec::new() };
    let like: Vec<_> = parts.iter().copied().filter(|&part| part == middle || are_alike(part, middle)).collect();
    if like.len() >= 2 && 2 * like.len() > parts.len() { like } else { Vec::new() }
}

fn is_plain_collection(element: Element) -> bool {
    !is_item_by_role(element)
        && (matches!(element.role, Role::List | Role::ListBox | Role::Table)
            || parts(element).nth(1).is_some() && is_collection(element))
}

/// What a title stands over: what follows it, up to the next title of its kind.
pub(super) fn section_of(title: Element) -> Option<Place> {
    let heading = title.lineage().take(5).find(|holder| holder.role == Role::Heading);
    let mut head = heading.unwrap_or(title);
    while let Some(parent) = head.parent() {
        let ends_it = |sibling: &Element| match heading {
            Some(heading) => starts_with_heading(*sibling).is_some_and(|next| next.level <= heading.level),
            None => {
                are_alike(head, *sibling)
                    && (head.content().len() == title.content().len() && is_titled_alike(title, *sibling)
                        || is_record(head))
            }
        };
        let following = std::iter::successors(head.next_sibling(), |sibling| sibling.next_sibling());
        let body: Vec<_> = following.clone().take_while(|sibling| !ends_it(sibling)).collect();
        let is_cut_short = following.count() > body.len();
        let is_first = parent.runs().next().is_none_or(|first| head.contains(first));
        // A form stretches a label to the height of the fields beside it.
        let title_ends = if head.role == Role::Label { title } else { head }.bounds.bottom();
        let is_below =
            |part: &Element| part.bounds.bottom() > title_ends + 4.0 && part.bounds.centre().1 > title.bounds.bottom();
        if body.iter().any(|part| is_below(part) && (part.role != Role::Text || !part.content().is_empty())) {
            return Some(if is_first && !is_cut_short { parent.into() } else { Place::between(head, *body.last()?) });
        }
        if is_cut_short || !is_first && parent.bounds.y < title.bounds.y - title.bounds.height {
            return heading.map(|_| head.into());
        }
        // An empty column is still a section; a title bar is only part of one.
        if parent.role != Role::Label
            && parent.bounds.bottom() > head.bounds.bottom() + 2.0 * title.bounds.height.max(16.0)
        {
            return Some(parent.into());
        }
        head = parent;
    }
    None
}

/// The same, but where that is only a title and a line about it, the block that they head.
pub(super) fn whole_section_of(title: Element) -> Option<Place> {
    let mut section = section_of(title)?;
    while let Some(parent) = section.element.parent().filter(|_| section.is_one_element()) {
        let head = section.element;
        let holds_content = head
            .subtree()
            .any(|part| is_control(part) && !part.bounds.is_level_with(&title.bounds) || is_item_by_role(part));
        let mut rest = std::iter::successors(head.next_sibling(), |sibling| sibling.next_sibling());
        let is_rival = |sibling: Element| {
            are_alike(head, sibling) && sibling.runs().nth(1).is_some()
                || starts_with_heading(sibling).is_some()
                || sibling.bounds.is_level_with(&head.bounds)
        };
        let is_first = parent.runs().next().is_some_and(|first| head.contains(first));
        if holds_content
            || head.bounds.height > 2.0 * SHORTEST_CARD
            || !is_first
            || parent.bounds.width > head.bounds.width + 64.0
            || rest.any(is_rival)
        {
            break;
        }
        section = parent.into();
    }
    Some(section)
}

fn starts_with_heading(element: Element) -> Option<Element> {
    element
        .runs()
        .next()?
        .lineage()
        .take_while(|&holder| element.contains(holder))
        .find(|holder| holder.role == Role::Heading)
}

fn is_titled_alike(title: Element, other: Element) -> bool {
    let style = |element: Element| element.runs().next().map(|run| (run.is(States::BOLD), run.colour));
    style(title) == style(other)
}

/// The box that a user takes for a field: the field with the icons and buttons drawn inside its border.
pub(super) fn frame_of(field: Element) -> Element {
    let snug = |holder: &Element| {
        holder.bounds.height <= field.bounds.height + 24.0
            && holder.subtree().filter(|&part| is_field(part) && !part.is(States::UNDRAWN)).nth(1).is_none()
    };
    field.lineage().take(5).take_while(snug).last().unwrap_or(field)
}
