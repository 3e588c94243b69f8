//! All the visible text of a tree as one string, in which each node has a range.

use std::ops::Range;

use super::{Element, Role, States, Tree};
use crate::screen::fold::push_folded;

/// The text of a tree, as written and as drawn.
#[derive(Debug, Default)]
pub(crate) struct PageText {
    pub written: Transcript,
    /// Present only where some style changes the case of text.
    pub rendered: Option<Transcript>,
}

/// One spelling of a tree's text.
#[derive(Debug, Default)]
pub(crate) struct Transcript {
    pub text: String,
    ranges: Vec<Range<usize>>,
    /// The indices of the text nodes that added something, in order.
    runs: Vec<usize>,
}

impl PageText {
    pub fn new(tree: &Tree) -> Self {
        let restyled = tree.iter().any(|element| !element.rendered.is_empty());
        Self { written: Transcript::new(tree, false), rendered: restyled.then(|| Transcript::new(tree, true)) }
    }

    pub(super) fn of(&self, index: usize) -> &str {
        self.written.text[self.written.ranges[index].clone()].trim()
    }

    pub fn spellings(&self) -> impl Iterator<Item = &Transcript> {
        std::iter::once(&self.written).chain(&self.rendered)
    }
}

impl Transcript {
    fn new(tree: &Tree, as_rendered: bool) -> Self {
        let mut transcript = Self::default();
        let mut open: Vec<Element> = Vec::new();
        let mut last_run: Option<Element> = None;
        for element in tree.iter() {
            while let Some(finished) = open.pop_if(|last| !last.contains(element)) {
                transcript.close(finished);
            }
            transcript.break_at(element);
            if element.role == Role::Text && last_run.replace(element).is_some_and(|last| stand_apart(last, element)) {
                push_folded(&mut transcript.text, " ");
            }
            let start = transcript.text.len();
            transcript.ranges.push(start..start);
            if element.role == Role::Text && !element.is(States::UNDRAWN | States::COVERED) {
                let restyled = as_rendered && !element.rendered.is_empty();
                push_folded(&mut transcript.text, if restyled { &element.rendered } else { &element.text });
                if !transcript.text[start..].trim().is_empty() {
                    transcript.runs.push(element.index);
                }
            }
            open.push(element);
        }
        open.into_iter().rev().for_each(|finished| transcript.close(finished));
        transcript
    }

    fn close(&mut self, element: Element) {
        self.ranges[element.index].end = self.text.len();
        self.break_at(element);
    }

    fn break_at(&mut self, element: Element) {
        if element.is(States::BLOCK) {
            push_folded(&mut self.text, " ");
        }
    }

    pub fn range_of(&self, element: Element) -> Range<usize> {
        self.ranges[element.index].clone()
    }

    /// The text nodes that a range of the text touches.
    pub fn runs_in<'t>(&self, tree: &'t Tree, range: Range<usize>) -> Vec<Element<'t>> {
        let first = self.runs.partition_point(|&index| self.ranges[index].end <= range.start);
        let touched = self.runs[first..].iter().take_while(|&&index| self.ranges[index].start < range.end);
        touched.map(|&index| Element { tree, index }).collect()
    }
}

/// A margin between two runs reads as a space, though the text has none.
fn stand_apart(first: Element, second: Element) -> bool {
    const NARROWEST_SPACE: f32 = 2.5;
    let (first, second) = (first.bounds, second.bounds);
    // A word that wraps goes on at the start of the next row.
    first.area() > 0.0 && second.area() > 0.0 && first.is_level_with(&second) && first.gap(&second) >= NARROWEST_SPACE
}
