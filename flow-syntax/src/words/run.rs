//! A run of tokens, and the plain questions that can be asked of it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::{Bound, Deref, RangeBounds};

use super::{Complaint, Context, Kind, Match, Pattern, Story, Token};
use crate::{Span, Text, line};

#[derive(Clone, Copy)]
pub(crate) struct Words<'a> {
    pub tokens: &'a [Token<'a>],
    pub context: &'a Context,
}

impl<'a> Deref for Words<'a> {
    type Target = [Token<'a>];

    fn deref(&self) -> &Self::Target {
        self.tokens
    }
}

impl<'a> Words<'a> {
    pub fn part(self, range: impl RangeBounds<usize>) -> Self {
        let range: (Bound<usize>, Bound<usize>) = (range.start_bound().cloned(), range.end_bound().cloned());
        Self { tokens: &self.tokens[range], ..self }
    }

    /// Other tokens, read as part of the same sentence.
    pub fn with<'b>(self, tokens: &'b [Token<'b>]) -> Words<'b>
    where
        'a: 'b,
    {
        Words { tokens, context: self.context }
    }

    pub fn story(self) -> Story {
        self.context.story.get()
    }

    pub fn span(self) -> Span {
        let start = self.iter().map(|token| token.span.start).min().unwrap_or_default();
        Span { start, end: self.iter().map(|token| token.span.end).max().unwrap_or_default() }
    }

    /// The same for runs whose tokens are the same, and are read in the same setting.
    pub fn fingerprint(self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.story().in_terminal.hash(&mut hasher);
        for Token { kind, text, gap, key, span, capital } in self.tokens {
            (std::mem::discriminant(kind), text, gap, key, span.start, span.end, capital).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// The words as written.
    pub fn written(self) -> String {
        let pieces = self.iter().flat_map(|token| [token.gap, token.text]);
        let written: String = pieces.skip(1).collect();
        self.context.spend(written.len() / 64);
        written.replace('\u{a0}', " ")
    }

    /// The words as written, with their references.
    pub fn text(self) -> Text {
        Text { parts: line::parts(&self.written()), quoted: false }
    }

    /// The text, if this is one quoted token.
    pub fn quoted(self) -> Option<Text> {
        let [Token { kind: Kind::Quoted(parts), text, .. }] = self.tokens else { return None };
        self.context.spend(text.len() / 64);
        Some(Text { parts: parts.to_vec(), quoted: true })
    }

    /// What is in the quotes, or else the words as written, taken literally.
    pub fn literal(self) -> Text {
        self.quoted().unwrap_or_else(|| Text { quoted: true, ..self.text() })
    }

    pub fn has_quote(self) -> bool {
        self.iter().any(Token::is_quoted)
    }

    pub fn has_capital(self) -> bool {
        self.first().is_some_and(|token| token.capital)
    }

    /// The last token, or nothing.
    pub fn end(self) -> Self {
        self.part(self.len().saturating_sub(1)..)
    }

    /// Ends in a word that is written in small letters, as a kind of thing is and a name isn't.
    pub fn ends_in_lower_case(self) -> bool {
        self.last().is_some_and(|last| last.is_word() && last.text.chars().all(|c| c.is_lowercase() || c == '-'))
    }

    /// The tokens, with words that the writer left out before and after them.
    pub fn between(self, before: &[&'a str], after: &[&'a str]) -> Vec<Token<'a>> {
        let implied = |words: &[&'a str], at: Option<&Token<'a>>| -> Vec<_> {
            words.iter().filter_map(|word| Some(at?.implied(word))).collect()
        };
        [implied(before, self.first()), self.to_vec(), implied(after, self.last())].concat()
    }

    pub fn is(self, pattern: &Pattern) -> bool {
        self.read(pattern, |_| Some(())).is_some()
    }

    /// The first match of all the words that `build` accepts.
    pub fn read<T>(self, pattern: &Pattern, mut build: impl FnMut(&Match<'a>) -> Option<T>) -> Option<T> {
        pattern.search(self, |found| if found.end == self.len() { build(found) } else { None })
    }

    /// What follows the longest start that matches.
    pub fn after(self, pattern: &Pattern) -> Option<Self> {
        let mut longest = None;
        pattern.search(self, |found| {
            longest = longest.max(Some(found.end));
            None::<()>
        });
        longest.map(|end| self.part(end..))
    }

    pub fn starts(self, pattern: &Pattern) -> bool {
        pattern.search(self, |_| Some(())).is_some()
    }

    /// What precedes the longest end that matches.
    pub fn before(self, pattern: &Pattern) -> Option<Self> {
        (0..self.len()).find(|&start| self.part(start..).is(pattern)).map(|start| self.part(..start))
    }

    /// Drops every leading match, unless nothing would be left.
    pub fn skip(mut self, pattern: &Pattern) -> Self {
        while let Some(rest) = self.after(pattern).filter(|rest| !rest.is_empty() && rest.len() < self.len()) {
            self = rest;
        }
        self
    }

    /// Drops every trailing match, unless nothing would be left.
    pub fn trim(mut self, pattern: &Pattern) -> Self {
        while let Some(rest) = self.before(pattern).filter(|rest| !rest.is_empty()) {
            self = rest;
        }
        self
    }

    /// Where the first match starts, passing over words with a capital.
    pub fn find(self, pattern: &Pattern) -> Option<usize> {
        (0..self.len()).find(|&start| !self[start].capital && self.part(start..).starts(pattern))
    }

    /// The runs between matches, which may be empty.
    pub fn split(self, pattern: &Pattern) -> Vec<Self> {
        let (mut runs, mut start, mut at) = (Vec::new(), 0, 0);
        while at < self.len() {
            if let Some(rest) = self.part(at..).after(pattern) {
                runs.push(self.part(start..at));
                start = self.len() - rest.len();
            }
            at = start.max(at + 1);
        }
        runs.push(self.part(start..));
        runs
    }

    /// Turns the words down, and keeps the reason in case no other reading works.
    pub fn refuse<T>(self, reason: &'static str, suggestion: &'static str) -> Option<T> {
        self.context.complaints.borrow_mut().push(Complaint { span: self.span(), reason, suggestion });
        None
    }
}
