//! A frame as the engine's tree: lines, which hold phrases, which hold runs of text.
//!
//! A phrase is what a person would take for one label: words with single spaces between them. A run has one style
//! and ends at the edge of a word, so that a click or a check on style can be about just the words that it names.

use std::hash::BuildHasher;

use flow_engine::screen::{Node, NodeId, Rect, Role, States, Tree};
use rustc_hash::FxBuildHasher;

use super::frame::{Cell, Frame, Row, lines};
use super::palette::BACKGROUND;

const ROOT: NodeId = NodeId(0);

#[derive(Clone, Copy)]
enum Depth {
    Line = 1,
    Phrase,
    Run,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Space,
    /// Box drawing and blocks.
    Border,
    Word,
    /// Each of these is a run of its own, since no space or sign shows where its words end.
    Wide,
    Sign,
}

#[derive(Clone, Copy)]
struct Placed<'f> {
    cell: &'f Cell,
    kind: Kind,
    column: usize,
    row: usize,
}

pub(in crate::unix) fn tree(frame: &Frame) -> Tree {
    let (columns, rows) = frame.size();
    let bounds = Rect::new(0.0, 0.0, columns.into(), rows.into());
    let mut root = Node { id: ROOT, states: States::BLOCK, bounds, background: Some(BACKGROUND), ..Node::default() };
    let mut nodes = Vec::new();
    let mut top = 0;
    for line in lines(&frame.rows) {
        let cells = place(line, top);
        if !cells.is_empty() {
            root.children.push(add_line(&mut nodes, &cells));
        }
        top += line.len();
    }
    nodes.push(root);
    Tree::from_nodes(ROOT, nodes)
}

/// The cells of a line, from its first character to its last.
fn place(line: &[Row], top: usize) -> Vec<Placed<'_>> {
    let cells = line.iter().zip(top..).flat_map(|(cells, row)| {
        cells.cells.iter().enumerate().map(move |(column, cell)| Placed { cell, kind: kind(cell), column, row })
    });
    let mut cells: Vec<_> =
        cells.filter(|placed| placed.cell.width > 0).skip_while(|placed| placed.kind == Kind::Space).collect();
    cells.truncate(without_trailing_spaces(&cells).len());
    cells
}

fn kind(cell: &Cell) -> Kind {
    match cell.character {
        _ if cell.is_blank() => Kind::Space,
        _ if cell.width > 1 => Kind::Wide,
        '|' | '\u{2500}'..='\u{259f}' => Kind::Border,
        c if c.is_alphanumeric() => Kind::Word,
        _ => Kind::Sign,
    }
}

fn add_line(nodes: &mut Vec<Node>, cells: &[Placed]) -> NodeId {
    let mut line = Node { states: States::BLOCK, ..node(Depth::Line, cells) };
    let mut rest = cells;
    while !rest.is_empty() {
        let (cells, after) = rest.split_at(phrase_length(rest));
        let runs = cells.chunk_by(is_one_run).map(|run| add_run(nodes, run)).collect();
        line.children.push(add(nodes, Node { children: runs, ..node(Depth::Phrase, cells) }));
        rest = after;
    }
    add(nodes, line)
}

/// With the spaces that follow it. A stretch of border is a phrase of its own.
fn phrase_length(cells: &[Placed]) -> usize {
    let is_border = |placed: &Placed| placed.kind == Kind::Border;
    let follows_gap = |index: usize| cells[..index].iter().rev().take_while(|at| at.kind == Kind::Space).count() > 1;
    let starts_another = |&index: &usize| {
        cells[index].kind != Kind::Space && (is_border(&cells[index]) != is_border(&cells[0]) || follows_gap(index))
    };
    (1..cells.len()).find(starts_another).unwrap_or(cells.len())
}

/// Spaces go with the run before them.
fn is_one_run(left: &Placed, right: &Placed) -> bool {
    let alike = left.kind == right.kind && left.kind != Kind::Wide && left.cell.style == right.cell.style;
    right.kind == Kind::Space || alike && left.row == right.row
}

fn add_run(nodes: &mut Vec<Node>, cells: &[Placed]) -> NodeId {
    let style = cells[0].cell.style;
    let run = Node {
        role: Role::Text,
        text: cells.iter().flat_map(|placed| placed.cell.characters()).collect(),
        states: style.states,
        colour: Some(style.colour),
        background: Some(style.background),
        ..node(Depth::Run, cells)
    };
    add(nodes, run)
}

fn without_trailing_spaces<'c, 'f>(cells: &'c [Placed<'f>]) -> &'c [Placed<'f>] {
    &cells[..cells.iter().rposition(|placed| placed.kind != Kind::Space).map_or(0, |last| last + 1)]
}

fn add(nodes: &mut Vec<Node>, node: Node) -> NodeId {
    let id = node.id;
    nodes.push(node);
    id
}

/// A node is the same one for as long as the same text is in the same place.
fn node(depth: Depth, cells: &[Placed]) -> Node {
    let cells = without_trailing_spaces(cells);
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let text = cells.iter().fold(0, |hash, placed| FxBuildHasher.hash_one((hash, placed.cell.character)));
    let place = (depth as u64) << 20 | (first.row as u64) << 10 | first.column as u64;
    let left = cells.iter().map(|placed| placed.column).min().unwrap_or(0);
    let right = cells.iter().map(|placed| placed.column + usize::from(placed.cell.width)).max().unwrap_or(0);
    let bounds = Rect::new(left as f32, first.row as f32, (right - left) as f32, (last.row - first.row + 1) as f32);
    Node { id: NodeId(text << 22 | place), bounds, ..Node::default() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::unix::display::Emulator;

    fn tree_of(output: &str) -> Tree {
        let mut emulator = Emulator::new((20, 4));
        emulator.feed(output.as_bytes());
        tree(&emulator.frame())
    }

    #[test]
    fn a_wrapped_word_stays_whole_and_rows_stay_apart() {
        let tree = tree_of("The last invoice: unpaid\r\nnext");
        let lines: Vec<_> = tree.root().unwrap().children().map(|line| line.content()).collect();
        assert_eq!(lines, ["The last invoice: unpaid", "next"]);
    }

    #[test]
    fn labels_are_phrases_with_boxes_in_cells() {
        let tree = tree_of("\r\n 語 a  Save as│Quit");
        let phrases = tree.iter().skip(2).filter(|node| node.role != Role::Text);
        let phrases: Vec<_> = phrases.map(|node| (node.content(), node.bounds.x, node.bounds.width)).collect();
        assert_eq!(phrases, [("語 a", 1.0, 4.0), ("Save as", 7.0, 7.0), ("│", 14.0, 1.0), ("Quit", 15.0, 4.0)]);
    }

    #[test]
    fn runs_end_at_words_and_styles() {
        let tree = tree_of("[\x1b[1;31mF\x1b[mile]\x1b[7mx");
        let runs = tree.iter().filter(|node| node.role == Role::Text);
        let runs: Vec<_> = runs.map(|run| (run.node().text.as_str(), run.states, run.colour.unwrap()[1])).collect();
        let plain = States::empty();
        let expected = [
            ("[", plain, 238),
            ("F", States::BOLD, 0),
            ("ile", plain, 238),
            ("]", plain, 238),
            ("x", States::INVERSE, 0),
        ];
        assert_eq!(runs, expected);
    }
}
