//! Whether one place is in, of, next to or under another, as a reader sees it.

use flow_syntax::{Noun, RelationKind};

use super::layout::{are_alike, frame_of, is_record, record_of, whole_section_of};
use super::role::{Fit, is_called, is_control, is_field, suits_noun};
use super::table::{header_of, rows_titled};
use crate::screen::{Element, Place, Role, States};

/// Things this close, in pixels, are neighbours even if they share no line.
pub(super) const NEAR: f32 = 48.0;

pub(super) fn holds<'s>(kind: RelationKind, place: Place<'s>, anchor: Place<'s>) -> bool {
    // An entry's arrow is inside the entry, and left of its words.
    let is_sideways = matches!(kind, RelationKind::LeftOf | RelationKind::RightOf) && anchor.element.parent().is_some();
    let words = anchor.element.runs().next().filter(|_| is_sideways && anchor.covers(place));
    let anchor = words.map_or(anchor, Place::from);
    let (ours, theirs) = (place.bounds(), anchor.bounds());
    let apart = !anchor.covers(place) && !place.covers(anchor);
    let (x, y) = ours.centre();
    match kind {
        // Nothing is outside the page, so these name its edges.
        RelationKind::LeftOf if anchor.element.parent().is_none() => x < theirs.width / 3.0,
        RelationKind::RightOf if anchor.element.parent().is_none() => x > theirs.width * 2.0 / 3.0,
        RelationKind::Above if anchor.element.parent().is_none() => y < theirs.height / 3.0,
        RelationKind::In | RelationKind::NotIn => is_in(place, anchor),
        RelationKind::With => place.covers(anchor),
        RelationKind::Of => belongs_to(place, anchor),
        // The note of the next field is near this one too.
        RelationKind::NextTo | RelationKind::Under
            if is_field(anchor.element) && !ours.is_level_with(&theirs) && !place.elements().any(is_control) =>
        {
            goes_with_field(place, anchor.element) && (kind == RelationKind::NextTo || ours.y > theirs.y)
        }
        RelationKind::NextTo => {
            !place.covers(anchor) && (anchor.covers(place) || shares_record(place, anchor) || is_beside(place, anchor))
        }
        // A group that the words label is under its own label.
        RelationKind::Under if anchor.covers(place) => {
            anchor.element.runs().next().is_some_and(|title| !place.contains(title))
        }
        RelationKind::Under => apart && is_under(place, anchor),
        RelationKind::Above => apart && ours.centre().1 < theirs.y,
        RelationKind::LeftOf => {
            apart && ours.is_level_with(&theirs) && ours.centre().0 < theirs.centre().0 && ours.x <= theirs.x + 8.0
        }
        RelationKind::RightOf => {
            apart
                && ours.is_level_with(&theirs)
                && ours.centre().0 > theirs.centre().0
                && ours.right() + 8.0 >= theirs.right()
        }
        RelationKind::After => apart && place > anchor,
        RelationKind::Before => apart && place < anchor,
    }
}

pub(super) fn is_in<'s>(place: Place<'s>, anchor: Place<'s>) -> bool {
    let container = anchor.element;
    let opened = || {
        container
            .lookup(&container.node().controls)
            .any(|popup| popup.role != Role::Table && popup.contains(place.element))
    };
    let framed = || {
        let lies_on_it = || {
            place.bounds().area() < container.bounds.area()
                && place.bounds().intersects(&container.bounds)
                && container.lineage().take(4).any(|wrapper| wrapper.contains(place.element))
        };
        is_field(container)
            && container.role != Role::ListBox
            && (frame_of(container).contains(place.element) || lies_on_it())
    };
    anchor.covers(place) || anchor.is_one_element() && (opened() || framed() || is_bar_of(place.element, container))
}

/// A table's footer or toolbar stands outside it, along its edge.
fn is_bar_of(bar: Element, table: Element) -> bool {
    let is_one = || {
        [Noun::Footer, Noun::Header, Noun::Toolbar]
            .into_iter()
            .any(|noun| suits_noun(noun, bar).is_some_and(|fit| fit != Fit::Weak))
    };
    is_along(bar, table) && (bar.bounds.width - table.bounds.width).abs() <= NEAR && is_one()
}

fn is_along(bar: Element, table: Element) -> bool {
    table.role == Role::Table && bar.bounds.gap(&table.bounds) <= NEAR
}

/// Whether it is in the bar under a table that counts and pages its rows.
pub(crate) fn is_in_footer_of(place: Place, table: Element) -> bool {
    let is_footer = |bar: Element| {
        bar > table
            && is_along(bar, table)
            && bar.bounds.height <= 2.0 * NEAR
            && is_called(bar, &["footer", "pagination", "paginator", "pager"])
    };
    place.element.lineage().take(8).any(is_footer)
}

fn belongs_to<'s>(place: Place<'s>, anchor: Place<'s>) -> bool {
    let owner = anchor.element;
    let record = record_of(owner);
    if is_in(place, anchor)
        || place.covers(anchor) && record.is_none_or(|record| record.contains(place.element) || place.contains(record))
    {
        return true;
    }
    // What stands beside a box with controls of its own is the next box's.
    if !is_control(owner) && anchor.bounds().height > 2.0 * NEAR && anchor.elements().any(is_field) {
        return false;
    }
    if is_field(owner) && record.is_none_or(|record| record.role != Role::Row) {
        return goes_with_field(place, owner);
    }
    match record {
        Some(record) => record.contains(place.element),
        None => whole_section_of(owner).is_some_and(|section| section.covers(place)) || is_beside(place, anchor),
    }
}

/// A note or button is a field's if the field says so, or if it shares a wrapper with it or follows it closely.
fn goes_with_field<'s>(place: Place<'s>, field: Element<'s>) -> bool {
    let describes = |field: Element<'s>| {
        field.lookup(&field.node().described_by).any(|note| note.contains(place.element) || place.contains(note))
    };
    let is_other =
        |part: Element| part != field && is_field(part) && !part.is(States::UNDRAWN) && !field.contains(part);
    let group =
        field.lineage().take(6).take_while(|holder| !holder.subtree().take(200).any(is_other)).last().unwrap_or(field);
    let follows = || {
        field < place.element
            && field.bounds.gap(&place.bounds()) <= NEAR
            && !Place::between(field, place.element).elements().any(is_other)
    };
    describes(field)
        || (group.contains(place.element) || follows())
            && !field.tree().iter().any(|other| is_other(other) && describes(other))
}

fn shares_record<'s>(place: Place<'s>, anchor: Place<'s>) -> bool {
    const TALLEST_ROW: f32 = 420.0;
    record_of(anchor.element)
        .is_some_and(|record| record.contains(place.element) && record.bounds.height <= TALLEST_ROW)
}

/// On the same line or very near, and not in the next row or card.
fn is_beside<'s>(place: Place<'s>, anchor: Place<'s>) -> bool {
    let (ours, theirs) = (place.bounds(), anchor.bounds());
    let (level, gap) = (ours.is_level_with(&theirs), ours.gap(&theirs));
    if !level && gap > NEAR {
        return false;
    }
    let is_rival = |record: Element| {
        let twin = anchor.element.lineage().find(|holder| holder.parent() == record.parent());
        !record.contains(anchor.element)
            && twin.is_some_and(|twin| are_alike(twin, record))
            && (!level || record.content().len() > place.text().len() + 8)
    };
    let around = place.element.common_ancestor(anchor.element);
    let is_listed_apart = |end: Element| {
        end.lineage()
            .take_while(|&holder| holder != around)
            .any(|holder| matches!(holder.role, Role::List | Role::Table))
    };
    if gap > 4.0 * NEAR && is_listed_apart(place.element) && is_listed_apart(anchor.element) {
        return false;
    }
    let in_one_band = around.bounds.height <= 12.0 * ours.height.max(theirs.height).max(24.0);
    !record_of(place.element).is_some_and(is_rival) && (gap <= NEAR || in_one_band || gap <= 8.0 * NEAR)
}

fn is_under<'s>(place: Place<'s>, anchor: Place<'s>) -> bool {
    let title = anchor.element;
    let is_heading = |element: Element| element.lineage().take(4).any(|holder| holder.role == Role::Heading);
    let below = place.bounds().centre().1 > anchor.bounds().bottom();
    if let Some(header) = title.lineage().take(5).find(|holder| holder.role == Role::ColumnHeader) {
        return match &rows_titled(header)[..] {
            [] => below && header_of(place.element) == Some(header),
            rows => rows.iter().any(|row| row.contains(place.element)),
        };
    }
    if let Some(summary) = title.lineage().take(4).find(|holder| holder.names.tag == "summary") {
        return summary.parent().is_some_and(|details| details.contains(place.element));
    }
    let is_title = anchor.text().len() < 120
        && !anchor.text().is_empty()
        && !matches!(title.role, Role::Table | Role::List | Role::Form);
    match whole_section_of(title).filter(|_| {
        is_title
            && (is_heading(title) || !title.lineage().any(|holder| matches!(holder.role, Role::ListItem | Role::Row)))
    }) {
        Some(section) => {
            section.covers(place) && (below || place > anchor)
                || below && is_heading(title) && is_heading(place.element)
        }
        None => {
            below
                && (place.bounds().is_plumb_with(&anchor.bounds()) || place.bounds().gap(&anchor.bounds()) <= NEAR)
                && !(is_title && is_in_a_later_group(place, title))
        }
    }
}

/// In an outline, what is indented belongs to the last entry before it that is not.
fn is_in_a_later_group<'s>(place: Place<'s>, title: Element<'s>) -> bool {
    let entry = record_of(title).or_else(|| title.lineage().take(3).find(|&holder| is_record(holder)));
    let (Some(words), Some(entry)) = (title.runs().next(), entry) else { return false };
    let margin = words.bounds.x;
    let heads_a_group = |run: Element| {
        run.role == Role::Text
            && !run.content().is_empty()
            && (run.bounds.x - margin).abs() <= 2.0
            && run.bounds.y >= words.bounds.bottom()
            && run.bounds.bottom() <= place.bounds().y
    };
    entry.role != Role::Row
        && !entry.contains(place.element)
        && (6.0..NEAR).contains(&(place.bounds().x - margin))
        && words < place.element
        && Place::between(words, place.element).elements().any(heads_a_group)
}

/// Lower is nearer: first by structure, then by distance.
pub(super) fn remoteness<'s>(kind: RelationKind, place: Place<'s>, anchor: Place<'s>) -> ((bool, isize), f32) {
    let (ours, theirs) = (place.bounds(), anchor.bounds());
    let depth = place.element.common_ancestor(anchor.element).lineage().count().cast_signed();
    match kind {
        RelationKind::Of => ((false, -depth), 0.0),
        RelationKind::NextTo => ((!ours.is_level_with(&theirs), -depth), ours.gap(&theirs)),
        RelationKind::Under | RelationKind::Above => ((!ours.is_plumb_with(&theirs), 0), ours.gap(&theirs)),
        _ => ((false, 0), ours.gap(&theirs)),
    }
}
