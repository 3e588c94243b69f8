//! Claims on which items a list holds, and where: `Ann is the first row`, `only Ann is listed`.

use super::presence::{counted, present, shows};
use super::{Subject, fact, holds, one, predicate};
use crate::read::target::{self, target};
use crate::read::value;
use crate::words::{Match, Words, pattern};
use crate::{Bound, Check, Claim, Comparison, Noun, Quantity, RelationKind, Source, Target, Tense, Text};

/// That the item which some words point at is this one.
fn item_is(item: Words<'_>, name: Text) -> Option<Vec<Check>> {
    one(Claim::Compares(Source::Element(target(item)?), Comparison::Equals, name))
}

/// The subject as the name of an item: `Ann`, or `the Ann row`.
fn item_name(s: Subject<'_>) -> Option<Text> {
    value::proper(s.words).or_else(|| {
        let named = pattern!("the ({n} ~ (row|item|entry|card|<record>)|(row|item|entry|card) for {n})");
        s.words.read(named, |m| value::value(m.get('n').filter(|name| name.has_quote() || value::is_data(*name))?))
    })
}

/// `is the first book in the table` (`t`), or `comes last` (`o`) in a place (`p`), or `at the top of` a list (`l`).
pub(super) fn ranked(s: Subject<'_>, m: &Match<'_>) -> Option<Vec<Check>> {
    let name = item_name(s).filter(|_| !s.denied && !m.words.has_capital())?;
    // `is first, with a price of 4` says two things, and not that it is the first with that price.
    if let Some(at) = m.words.find(pattern!(", with")) {
        let place = predicate::read(s, m.words.part(..at), true).filter(|_| !s.negated)?;
        return Some([place, fact::facts(s, m.words.part(at + 2..))?].concat());
    }
    if let Some(item) = m.get('t').filter(|item| target::head_words(*item).len() > 2) {
        return item_is(item.trim(pattern!("~ <shown>")), name);
    }
    let rank = m.get('o')?;
    let place = match m.get('l') {
        Some(list) if !is_list(list) => return None,
        Some(list) => list.between(&["in"], &[]),
        None => m.get('p').map(|place| place.to_vec()).unwrap_or_default(),
    };
    item_is(rank.with(&[rank.between(&["the"], &["item"]), place].concat()), name)
}

pub(super) fn is_list(words: Words<'_>) -> bool {
    let head = target::head_words(words);
    target::is_plural(head) && head.ends_in_lower_case()
        || head.end().is(pattern!("inbox|feed|queue"))
        || matches!(target::trailing_noun(head), Some((Noun::List | Noun::Table | Noun::Column | Noun::Menu, _)))
}

/// `The table starts with Ann` is about its first item, not its headers.
pub(super) fn opens_with(s: Subject<'_>, name: Words<'_>, is_start: bool) -> Option<Vec<Check>> {
    let is_list = is_list(s.words)
        && (target::trailing_noun(target::head_words(s.words)).is_some_and(|(noun, _)| {
            matches!(noun, Noun::List | Noun::Table | Noun::Column | Noun::Menu | Noun::Item)
        }));
    let item = s.words.between(&["the", if is_start { "first" } else { "last" }, "item", "in"], &[]);
    item_is(s.words.with(&item), value::value(name).filter(|_| is_list)?)
}

/// These names, and no others, are the items in a place.
pub(super) fn only(names: Words<'_>, place: Option<Words<'_>>) -> Option<Vec<Check>> {
    let items = [&[names[0].implied("items")][..], place.map_or(&[], |place| place.tokens)].concat();
    let items = target(names.with(&items)).filter(|_| counted(names).is_none())?;
    let Some(names) = value::names(names) else { return one(Claim::Sequence(items, vec![value::proper(names)?])) };
    let count = Quantity { bound: Bound::Exactly, number: Text::words(names.len().to_string()) };
    let each = among(&names, &items)?;
    Some([vec![holds(Claim::Count(items, count))], each].concat())
}

/// Each name is on one of the items, and not merely somewhere on the screen.
fn among(names: &[Words<'_>], items: &Target) -> Option<Vec<Check>> {
    // As a thing and not as text, a column's name would be on every row.
    let shown = |name: Words<'_>| one(shows(value::proper(name)?, Tense::Present));
    let each = names.iter().map(|&name| shown(name).or_else(|| present(name, None, Tense::Present)));
    let each = each.collect::<Option<Vec<_>>>()?;
    super::object::inside(each.concat(), &target::Place::by(RelationKind::In, items.clone()))
}

/// `one result: Ann`, `3 rows, including Ann`, `two buttons, Yes and No`
pub(super) fn enumerated(words: Words<'_>, place: Option<Words<'_>>) -> Option<Vec<Check>> {
    words.read(pattern!("{c} ([,] i=(including|among them)|:|,|-|–|—) [namely] {l}"), |m| {
        let ((quantity, kind), list) = (counted(m.get('c')?)?, m.get('l')?);
        let names = value::items(list)?;
        let is_name = |name: &Words<'_>| name.has_quote() || value::is_data(*name) && counted(*name).is_none();
        if !names.iter().all(is_name) || !m.has('i') && quantity.number.plain() != names.len().to_string() {
            return None;
        }
        let own_place = Some(kind.part(target::head_words(kind).len()..)).filter(|place| !place.is_empty());
        let count = present(m.get('c')?, place, Tense::Present)?;
        let are_records =
            |items: &Target| target::noun(items).is_none_or(|noun| matches!(noun, Noun::Item | Noun::Row | Noun::Card));
        let each = match (&count[0].claim, place.or(own_place)) {
            (Claim::Count(items, _), None) if are_records(items) => among(&names, items)?,
            (_, place) => {
                names.into_iter().map(|name| present(name, place, Tense::Present)).collect::<Option<Vec<_>>>()?.concat()
            }
        };
        Some([count, each].concat())
    })
}

/// `The first two rows are Ann and Bo`
pub(super) fn leading(m: &Match<'_>) -> Option<Vec<Check>> {
    let (items, names) = (target::several(m.get('t')?)?, value::items(m.get('l')?)?);
    let check = |(item, name): (_, &Words<'_>)| {
        Some(holds(Claim::Compares(Source::Element(item), Comparison::Equals, value::value(*name)?)))
    };
    (items.len() == names.len()).then(|| items.into_iter().zip(&names).map(check).collect())?
}
