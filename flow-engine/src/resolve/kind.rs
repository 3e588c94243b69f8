//! Words that only say what kind of thing a label is the name of: `the docs folder`, `order 1041`.

use flow_syntax::{Description, Noun};

use super::icon::is_icon;
use super::name::{Name, Tier};
use super::role::Want;
use super::table::{header_of, is_cell};
use super::vocabulary::{is_kind_word, starts_with_a_verb};
use super::words::holds_stretch;
use super::{Candidate, Found, Miss, Resolver, stems};
use crate::screen::{Element, Role, States};

impl<'s> Resolver<'s> {
    /// Whether dropping these words can't make a label the name of something else.
    pub(super) fn is_kind(&self, words: &Name) -> bool {
        self.is_kind_in_any_column(words) || !is_a_view(words) && self.heads_some_column(words)
    }

    /// A word that only heads a column is a kind for the values of that column, and not for those of the next.
    fn is_kind_in_any_column(&self, words: &Name) -> bool {
        words.stems.iter().all(|stem| is_kind_word(stem))
            || !is_a_view(words) && (self.is_titled_with(words) || self.deals_in(words))
    }

    /// Whether the page's title or one of its columns names this kind.
    pub(super) fn is_about(&self, kind: &Name) -> bool {
        self.is_titled_with(kind) || self.heads_some_column(kind)
    }

    /// Whether the page's title, address or main heading, or the tab or link that it is under, names this kind.
    pub(super) fn is_titled_with(&self, kind: &Name) -> bool {
        let path = self.screen.url.splitn(4, '/').nth(3).unwrap_or_default();
        let is_signpost =
            |element: &Element| element.role == Role::Heading && element.level <= 2 || element.is(States::SELECTED);
        let signposts = self.elements().filter(is_signpost).map(Element::content);
        [self.screen.title.as_str(), path].into_iter().chain(signposts).any(|text| speaks_of(text, kind))
    }

    fn heads_some_column(&self, kind: &Name) -> bool {
        self.elements().any(|header| header.role == Role::ColumnHeader && speaks_of(header.content(), kind))
    }

    /// Whether a value stands under a header that a word for it, which is no kind, has nothing to do with.
    pub(super) fn is_headed_otherwise(&self, value: Element, word: &Name) -> bool {
        let is_any_value = matches!(word.text.as_str(), "name" | "title" | "text" | "label" | "word" | "number");
        let is_another = |header: Element| !header.content().is_empty() && !word.may_be_in(header.content());
        !is_any_value && header_of(value).is_some_and(is_another) && !self.is_kind_in_any_column(word)
    }

    /// An app that has a link to "Bills", or a button for a "New bill", has bills.
    fn deals_in(&self, kind: &Name) -> bool {
        let says_so = |text: &str| match &stems(text)[..] {
            [word] => text.ends_with('s') && *word == kind.text.to_lowercase(),
            [verb, .., word] => matches!(verb.as_str(), "add" | "new" | "create") && kind.stems == [word.as_str()],
            [] => false,
        };
        self.elements().any(|run| {
            run.role == Role::Text
                && run.content().len() < 30
                && kind.may_be_in(run.content())
                && says_so(run.content())
        })
    }

    /// What an unquoted name means without a kind word at either end.
    pub(super) fn without_kind_word(
        &self,
        name: &Name,
        noun: Option<Noun>,
        want: Want,
        placed: bool,
    ) -> Vec<Candidate<'s>> {
        let is_kind = |word: &str| {
            self.is_kind(&Name::of(word, false))
                || match want {
                    Want::Press => word == "page",
                    Want::Value | Want::Fill => matches!(word, "date" | "time" | "amount" | "count" | "line"),
                    _ => false,
                }
        };
        let trailing = name
            .text
            .rsplit_once(' ')
            .filter(|(label, kind)| *kind == kind.to_lowercase() && !starts_with_a_verb(label) && is_kind(kind))
            .map(|(label, kind)| (kind, label, true));
        let leading = name.splits().take_while(|(kinds, _)| {
            // Capitals make a word such as POST part of the name.
            !starts_with_a_verb(kinds)
                && kinds.contains(char::is_lowercase)
                && kinds.rsplit(' ').next().is_some_and(|last| is_kind(last) && !is_plural(last) || last == "number")
        });
        let named = |(kind, label, may_be_hinted): (&str, &str, bool)| {
            let mut found = self.named(&Name::of(label, false), noun, want, placed);
            let kind = Name::of(kind, false);
            if want != Want::Value && self.heads_some_column(&kind) {
                found.retain(|candidate| !self.is_headed_otherwise(candidate.element(), &kind));
            }
            // A number in a table leads to a record.
            found.retain(|candidate| kind.text != "page" || !candidate.element().lineage().any(is_cell));
            found.retain(|candidate| match candidate.rank.tier {
                _ if want == Want::Sight && candidate.place.text().is_empty() && is_icon(candidate.element()) => false,
                Tier::Subject => want == Want::Value,
                Tier::Hint => want != Want::Press && may_be_hinted,
                _ => true,
            });
            found.iter_mut().for_each(|candidate| candidate.rank.tier = candidate.rank.tier.max(Tier::Subject));
            Some(found).filter(|found| !found.is_empty())
        };
        trailing
            .into_iter()
            .chain(leading.map(|(kinds, label)| (kinds, label, kinds.starts_with(char::is_lowercase))))
            .filter(|_| !name.quoted)
            .find_map(named)
            .unwrap_or_default()
    }

    /// In an app about tables or forms, `the holds table` may be no more than a link that says "holds".
    pub(super) fn with_noun_as_kind(&self, reading: &Description, want: Want) -> Result<Option<Found<'s>>, Miss<'s>> {
        use Noun::*;
        let is_content = |noun: &Noun| {
            matches!(
                noun,
                Table | List | Column | Form | Article | Image | Card | Section | Frame | Dialog | Sidebar | Editor
            )
        };
        let Some(noun) = reading.noun.filter(is_content).filter(|_| reading.name.is_some()) else { return Ok(None) };
        let found = self.read(&Description { noun: None, ..reading.clone() }, want)?;
        let are_links = want != Want::Sight && found.places.iter().all(|place| super::is_pressable(place.element));
        Ok((found.literal
            && (are_links
                || !matches!(noun, Dialog | Sidebar | Editor) && self.is_about(&Name::of(&noun.to_string(), false))))
        .then_some(found))
    }
}

/// A link to a page is not that page.
fn is_a_view(words: &Name) -> bool {
    matches!(words.text.as_str(), "page" | "screen" | "view")
}

fn speaks_of(text: &str, kind: &Name) -> bool {
    text.len() < 200 && kind.may_be_in(text) && holds_stretch(&stems(text), &kind.stems)
}

/// `order 7` is one of a kind, where `orders table` is no table that a button calls "Table".
fn is_plural(word: &str) -> bool {
    word.ends_with('s') && !["ss", "us", "is"].iter().any(|ending| word.ends_with(ending))
}
