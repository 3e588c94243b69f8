//! Finds the values that a page prints with a label: `Total: $5`, `2 replies`, `Your code is 4410`, or in the next cell.

use std::ops::Range;

use super::items::is_chrome;
use super::layout::{record_of, section_of};
use super::look::prefer;
use super::name::{Name, Tier};
use super::role::{Fit, is_number, is_pressable};
use super::table::{header_of, is_cell};
use super::{Candidate, Resolver};
use crate::screen::{Element, Place, Role, States};

/// A longer run of text is prose, whose words label nothing.
const LONGEST_LABEL: usize = 60;

impl<'s> Resolver<'s> {
    /// The values that the words label. `texts` are the pieces of page text that are just those words.
    pub(super) fn values_labelled(&self, name: &Name, texts: &[(Element<'s>, Tier)]) -> Vec<Candidate<'s>> {
        let mentions = || self.elements().filter(|run| run.role == Role::Text && name.may_be_in(run.content()));
        let is_caption = |run: &Element| {
            run.content().len() <= LONGEST_LABEL
                && !run.content().starts_with(|c: char| c.is_ascii_digit())
                && name.is_subject_of_label(run.content())
        };
        let by_subject = mentions().filter(is_caption).map(|label| (label, Tier::Subject));
        let value = |(label, tier): (Element<'s>, Tier)| {
            let value = value_after(label)?;
            // A link labels nothing but the figure on its line.
            let is_its_figure = is_number(value.text())
                && value.bounds().is_level_with(&label.bounds)
                && record_of(label).is_some_and(|record| record.contains(value.element));
            let is_no_label = |holder: Element| {
                holder.role == Role::ColumnHeader
                    || is_pressable(holder) && !(holder.role == Role::Link && is_its_figure)
            };
            let is_a_tool_of_a_section = label.lineage().take(4).any(|holder| holder.role == Role::Heading)
                && value.bounds().is_level_with(&label.bounds)
                && is_pressable(value.element);
            if label.lineage().any(is_no_label) || is_a_tool_of_a_section {
                return None;
            }
            (tier != Tier::Subject || is_set_as_label(label) || is_number(value.text()))
                .then(|| Candidate::new(value, Fit::Good, tier))
        };
        let mut values: Vec<_> = texts.iter().copied().chain(by_subject).filter_map(value).collect();
        values.extend(mentions().flat_map(|run| values_in_run(run, name)));
        // A list beside the content repeats its labels for every entry.
        let page = self.screen.tree.root().map(Place::from);
        prefer(&mut values, |value| page.is_none_or(|page| !is_chrome(value.element(), page)));
        values
    }

    /// The cells and values that the words label, inside a place or all of it.
    pub fn labelled_in(&self, place: Place<'s>, label: &str) -> Vec<Place<'s>> {
        let name = Name::of(label, false);
        let texts = self.texts(&name);
        let all = self.values_labelled(&name, &texts).into_iter().chain(self.cells_under(&name, &texts));
        all.map(|value| value.place).filter(|&value| place.covers(value)).collect()
    }
}

fn is_set_as_label(run: Element) -> bool {
    let is_one = |holder: Element| matches!(holder.role, Role::RowHeader | Role::Label) || holder.names.tag == "dt";
    run.content().ends_with(':') || run.lineage().take(3).any(is_one)
}

/// The values whose label is in the same run of text.
fn values_in_run<'s>(run: Element<'s>, name: &Name) -> Vec<Candidate<'s>> {
    let text = run.content();
    let named = |statement: Statement| {
        let label = &text[statement.label.clone()];
        let tier = match name.names_text(label) {
            Some(tier) if statement.has_colon => tier.max(Tier::Trimmed),
            Some(_) => Tier::Subject,
            None => name.is_subject_of_label(label).then_some(Tier::Subject)?,
        };
        let goes_on = statement.value.end == text.len() && statement.value.start > statement.label.start;
        let last = if goes_on { end_of_value(run) } else { run };
        let value = Place::from(run).part(statement.value).through(last);
        (!value.text().is_empty()).then(|| Candidate::new(value, Fit::Good, tier))
    };
    clauses(text).flat_map(|clause| statements(text, clause)).filter_map(named).collect()
}

/// A label and its value, as ranges of one text.
struct Statement {
    label: Range<usize>,
    value: Range<usize>,
    has_colon: bool,
}

/// The stretches of a text that may each state one thing. A comma parts them only next to a figure or a new label.
fn clauses(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_break = |&(at, _): &(usize, &str)| {
        let (before, after) = (&text[..at], text[at + 1..].trim_start());
        let next_is_labelled = after.split([',', '.']).next().is_some_and(|next| next.contains(": "));
        let follows_figure = before.rsplit(' ').take(2).any(is_number) && after.starts_with(char::is_lowercase);
        match text.as_bytes()[at] {
            _ if !text[at + 1..].starts_with(' ') && !after.is_empty() => false,
            b'.' | b'!' => !after.starts_with(char::is_lowercase),
            b',' | b'-' => next_is_labelled || follows_figure && !after.starts_with("and "),
            _ => true,
        }
    };
    let mut start = 0;
    let ends = text.match_indices(['.', '!', ',', ';', '|', '-']).filter(is_break).map(|(at, _)| at);
    let ends: Vec<_> = ends.chain([text.len()]).collect();
    ends.into_iter().map(move |end| std::mem::replace(&mut start, end + 1).min(end)..end)
}

/// Each way in which a clause pairs a label with a value.
fn statements(text: &str, clause: Range<usize>) -> Vec<Statement> {
    let words = &text[clause.clone()];
    let around = |at: usize, gap: usize| (clause.start..clause.start + at, clause.start + at + gap..clause.end);
    if let Some(at) = words.find(": ") {
        let (label, value) = around(at, 2);
        return vec![Statement { label, value, has_colon: true }];
    }
    let mut found = Vec::new();
    if let Some((at, link)) = [" is ", " = ", " was "].into_iter().find_map(|link| Some((words.find(link)?, link))) {
        let (label, value) = around(at, link.len());
        found.push(Statement { label, value, has_colon: false });
    }
    let indent = words.len() - words.trim_start().len();
    if let Some((figure, _)) = words.trim_start().split_once(' ').filter(|(figure, _)| is_number(figure)) {
        let (value, label) = around(indent + figure.len(), 1);
        found.push(Statement { label, value, has_colon: false });
    }
    if let Some((label, _)) = words.trim_end().rsplit_once(' ').filter(|(_, figure)| is_number(figure)) {
        let (label, value) = around(label.len(), 1);
        found.push(Statement { label, value, has_colon: false });
    }
    found
}

/// The last piece of a line that goes on with a value, before any next label.
fn end_of_value(start: Element) -> Element {
    let is_new_label = |part: &Element| part.content().ends_with(':') || part.content().contains(": ");
    let inline =
        start.lineage().take_while(|holder| !holder.is(States::BLOCK) && holder.runs().next_back() == Some(start));
    let piece = inline.last().unwrap_or(start);
    let rest = std::iter::successors(piece.next_sibling(), |sibling| sibling.next_sibling());
    let is_break = |part: &Element| part.is(States::BLOCK) || part.names.tag == "br";
    rest.take_while(|part| !is_break(part) && !is_new_label(part)).last().unwrap_or(start)
}

fn value_after(label: Element) -> Option<Place> {
    let holder = label.lineage().take_while(|holder| holder.content().len() == label.content().len()).last()?;
    let has_words = |part: &Element| !part.content().is_empty() && part.content() != ":";
    let next = std::iter::successors(holder.next_sibling(), |sibling| sibling.next_sibling()).find(has_words);
    let is_beside = |next: Element| next.is(States::BLOCK) && next.bounds.is_level_with(&holder.bounds);
    match next {
        // The value is blank, and this is the next label.
        Some(next) if next.role == Role::RowHeader || next.names.tag == "dt" => {
            holder.next_sibling().filter(|&blank| blank != next).map(Place::from)
        }
        // A cell under a column's header is the key of a record, and what it labels is the rest of its row.
        Some(next) if is_cell(holder) && header_of(holder).is_some() => {
            Some(Place::between(next, holder.parent()?.children().last()?))
        }
        Some(next) if is_cell(holder) || is_beside(next) || holder.names.tag == "dt" => Some(next.into()),
        Some(next) if !holder.is(States::BLOCK) && !next.is(States::BLOCK) => {
            let is_next_label = |part: &Element| {
                part.content().ends_with(':')
                    || part.names.tag == holder.names.tag && part.names.hints == holder.names.hints
            };
            let line = std::iter::successors(next.next_sibling(), |sibling| sibling.next_sibling());
            let last = line.take_while(|part| !part.is(States::BLOCK) && !is_next_label(part)).last();
            let value = Place::between(next, last.unwrap_or(next));
            Some(if value.text().starts_with(':') { value.part(1..value.text().len()) } else { value })
        }
        // A figure on a dashboard stands over its caption.
        None if let Some(figure) = figure_before(holder) => Some(figure.into()),
        _ => {
            let is_all_that_follows = |next: &Element| next.next_sibling().is_none() && next.bounds.height <= 80.0;
            let under = section_of(label).map(|section| section.after(label)).filter(|value| !value.text().is_empty());
            under.or_else(|| {
                next.filter(is_all_that_follows)
                    .filter(|next| holder.role == Role::Heading || is_number(next.content()))
                    .map(Place::from)
            })
        }
    }
}

fn figure_before(caption: Element) -> Option<Element> {
    let mut before = std::iter::successors(caption.previous_sibling(), |sibling| sibling.previous_sibling())
        .filter(|part| !part.content().is_empty());
    before.next().filter(|figure| is_number(figure.content()) && before.next().is_none())
}
