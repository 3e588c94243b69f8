//! The cells of the screen at one moment.

use flow_engine::screen::{Rgb, States};

#[derive(PartialEq)]
pub(in crate::unix) struct Frame {
    pub rows: Vec<Row>,
    pub cursor: Cursor,
    pub title: String,
}

/// Counted from 0.
#[derive(PartialEq)]
pub(in crate::unix) struct Cursor {
    pub row: u16,
    pub column: u16,
    pub shown: bool,
}

#[derive(PartialEq)]
pub(in crate::unix) struct Row {
    /// One for each column.
    pub(super) cells: Vec<Cell>,
    /// Its text ran on into the next row.
    pub(super) wraps: bool,
}

#[derive(PartialEq)]
pub(super) struct Cell {
    pub character: char,
    /// Combining marks and other characters of no width that follow it.
    pub marks: Option<Box<[char]>>,
    /// In columns; 0 for a cell that only makes room for a wide character.
    pub width: u8,
    pub style: Style,
}

/// The colours are as drawn, so inverse text has them swapped.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Style {
    pub colour: Rgb,
    pub background: Rgb,
    pub states: States,
}

impl Cell {
    pub fn characters(&self) -> impl Iterator<Item = char> {
        (self.width > 0).then_some(self.character).into_iter().chain(self.marks.iter().flatten().copied())
    }

    pub fn is_blank(&self) -> bool {
        self.character == ' ' && self.marks.is_none()
    }
}

impl Frame {
    /// Columns and rows.
    pub fn size(&self) -> (u16, u16) {
        (self.rows[0].cells.len() as u16, self.rows.len() as u16)
    }

    /// The rows without trailing spaces, less trailing blank rows.
    pub fn text(&self) -> String {
        let rows: Vec<String> = self.rows.chunks(1).map(text_of).collect();
        rows.join("\n").trim_end_matches('\n').to_owned()
    }
}

/// Each run of rows that one line of text wraps over.
pub(super) fn lines(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.split_inclusive(|row| !row.wraps)
}

pub(super) fn text_of(line: &[Row]) -> String {
    let mut text = String::with_capacity(line.iter().map(|row| row.cells.len()).sum());
    line.iter().flat_map(|row| &row.cells).for_each(|cell| text.extend(cell.characters()));
    text.truncate(text.trim_end_matches(' ').len());
    text
}
