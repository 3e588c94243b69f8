//! Rows, columns and cells.

use super::layout::members;
use super::role::{is_called, is_field};
use crate::screen::{Element, Role, States};

pub(super) fn is_cell(element: Element) -> bool {
    matches!(element.role, Role::Cell | Role::RowHeader | Role::ColumnHeader)
}

pub(super) fn is_header_row(element: Element) -> bool {
    element.role == Role::Row
        && cells(element).any(|cell| cell.role == Role::ColumnHeader)
        && cells(element).all(|cell| cell.role == Role::ColumnHeader || cell.content().is_empty())
}

pub(super) fn is_repeated_header(element: Element) -> bool {
    let mut around = element.lineage().skip_while(|holder| holder.role != Role::ColumnHeader);
    around.nth(2).is_some_and(|group| group.names.tag == "tfoot")
}

/// The rows that hold a table's data, without those of tables inside it.
pub(super) fn body_rows(table: Element) -> Vec<Element> {
    let is_footer = |group: Element| group.names.tag.eq_ignore_ascii_case("tfoot") || is_called(group, &["footer"]);
    let is_data = |&row: &Element| {
        row.role == Role::Row && row.bounds.height > 1.0 && !is_header_row(row) && !is_notice(row, table)
    };
    outermost(table, |part| part.role == Role::Row || is_footer(part)).filter(is_data).collect()
}

/// A row with one cell across a table of several columns says "No results"; it is no result.
fn is_notice(row: Element, table: Element) -> bool {
    let columns = || table.subtree().find(|element| element.role == Role::Row).map_or(0, |first| cells(first).count());
    cells(row).nth(1).is_none() && columns() > 1
}

/// The data cells under a column's header.
pub(super) fn column(header: Element) -> Vec<Element> {
    if let rows @ [_, ..] = &rows_titled(header)[..] {
        return rows.iter().filter(|&&row| !is_header_row(row)).flat_map(|&row| cells(row)).collect();
    }
    let rows = tables_around(header).map(body_rows).find(|rows| !rows.is_empty()).unwrap_or_default();
    rows.into_iter().filter_map(|row| cells(row).find(|&cell| is_under(cell, header))).collect()
}

/// A header that is all of its row titles the rows after it, up to the next such title.
pub(super) fn rows_titled(header: Element) -> Vec<Element> {
    let is_title = |row: &Element| is_header_row(*row) && cells(*row).nth(1).is_none();
    let next = header.parent().filter(is_title).and_then(Element::next_sibling);
    std::iter::successors(next, |row| row.next_sibling()).take_while(|row| !is_title(row)).collect()
}

/// The header over the cell that holds this element.
pub(super) fn header_of(element: Element) -> Option<Element> {
    let cell = element.lineage().find(|&holder| is_cell(holder))?;
    // A row of filter fields may follow the titles.
    let header_row = |holder| {
        let rows = outermost(holder, |row| row.role == Role::Row).take_while(|&row| is_header_row(row));
        rows.reduce(|titles, next| if next.content().is_empty() { titles } else { next })
    };
    cells(tables_around(cell).find_map(header_row)?).find(|&header| is_under(cell, header))
}

pub(super) fn is_headed(row: Element) -> bool {
    cells(row).any(|cell| header_of(cell).is_some())
}

/// A cell's table, then its wrappers: some grids keep the header in a table of its own, so that only the body scrolls.
fn tables_around(cell: Element) -> impl Iterator<Item = Element> {
    let mut around = cell.lineage().skip_while(|holder| holder.role != Role::Table).peekable();
    let table = around.peek().map(|table| table.bounds).unwrap_or_default();
    around.take(7).take_while(move |holder| holder.bounds.width <= table.width + 40.0)
}

/// By position, which holds whatever the cells span and whichever are empty.
fn is_under(cell: Element, header: Element) -> bool {
    (cell.bounds.x..cell.bounds.right()).contains(&header.bounds.centre().0)
}

fn cells(row: Element) -> impl Iterator<Item = Element> {
    outermost(row, is_cell)
}

/// The elements inside `holder` that pass the test, without looking inside those.
pub(super) fn outermost<'t>(holder: Element<'t>, test: impl Fn(Element) -> bool) -> impl Iterator<Item = Element<'t>> {
    let mut next = holder.children().next();
    std::iter::from_fn(move || {
        loop {
            let element = next?;
            let found = test(element);
            let inside = element.children().next().filter(|_| !found);
            next = inside.or_else(|| element.lineage().take_while(|&up| up != holder).find_map(Element::next_sibling));
            if found {
                return Some(element);
            }
        }
    })
}

/// The cells under a title in a grid that is made of plain boxes: a line of titles, and under it a list as wide.
pub(super) fn drawn_column(title: Element) -> Vec<Element> {
    let is_line_of_titles =
        |line: &Element| line.runs().nth(1).is_some() && line.runs().all(|run| run.bounds.is_level_with(&title.bounds));
    let Some(line) = title.lineage().take(6).filter(is_line_of_titles).last() else { return Vec::new() };
    let header = title.lineage().take_while(|holder| holder.content() == title.content()).last().unwrap_or(title);
    let is_bold = |line: Element| line.runs().all(|run| run.is(States::BOLD));
    let is_titled_above =
        is_called(line, &["header", "head", "thead"]) || is_bold(line) && !line.next_sibling().is_some_and(is_bold);
    let following: Vec<_> = std::iter::successors(line.next_sibling(), |row| row.next_sibling()).collect();
    let rows = match following[..] {
        _ if !is_titled_above
            || line.subtree().any(|part| part.role == Role::Label && !part.content().is_empty() || is_field(part)) =>
        {
            Vec::new()
        }
        [list, ..] if list.bounds.height > 2.0 * line.bounds.height || list.role == Role::List => members(list),
        _ => following,
    };
    let is_under = |run: &Element| (header.bounds.x..header.bounds.right()).contains(&run.bounds.centre().0);
    let has_one_cell_there = |row: &Element| row.runs().nth(1).is_some() && row.runs().filter(is_under).count() == 1;
    rows.into_iter().filter(has_one_cell_there).filter_map(|row| row.runs().find(is_under)).collect()
}

/// Whether a table or row only lays out the page, and holds no data of its own.
pub(super) fn is_layout(element: Element) -> bool {
    const TALLEST_DATA_ROW: f32 = 300.0;
    let row = element.subtree().take(3).find(|row| row.role == Role::Row);
    matches!(element.role, Role::Table | Role::Row)
        && row.is_some_and(|row| {
            row.bounds.height > TALLEST_DATA_ROW
                && row.subtree().any(|part| matches!(part.role, Role::Table | Role::Heading))
        })
}
