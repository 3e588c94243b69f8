//! Claims on the values of a record: `has a price of 42`, `is listed as Admin`, `is assigned to Ann`.

use super::claim::compares;
use super::presence::{counted, present};
use super::{Subject, held, holds, one};
use crate::read::target::{self, Place};
use crate::read::value;
use crate::words::vocabulary::TIES;
use crate::words::{Match, Words, pattern};
use crate::{Check, Claim, Comparison, Noun, RelationKind, Source, Target, Tense};

/// Whether the subject is one record among others, so that its values stand beside its name.
pub(super) fn is_record(words: Words<'_>) -> bool {
    target::target(words).is_some_and(|record| match target::noun(&record) {
        Some(noun) => noun == Noun::Row || noun == Noun::Item && record.readings[0].ordinal.is_some(),
        None => value::proper(words).is_some()
            || record.readings[0].ordinal.is_some()
            || words.has_quote()
            || words.is(pattern!(
                "itself|the !<vague> _ ~ <record>|[the] <record> [!(summary|details|list|page|form|history|preview) *]"
            )),
    })
}

/// `Ann has the role Admin and a score of 7` is `the role of Ann is Admin`, and so on.
pub(super) fn facts(s: Subject<'_>, words: Words<'_>) -> Option<Vec<Check>> {
    let is_record = is_record(s.words);
    if counted(words).is_some() {
        return None;
    }
    // `has 28 days left`
    if let Some(label) =
        words.after(pattern!("#")).filter(|label| is_record && label.is(pattern!("_ (left|remaining)")))
    {
        let cell = target::attribute(&[&label.written()], s.words)?;
        return one(Claim::Compares(Source::Element(cell), Comparison::Equals, words.part(..1).literal()));
    }
    let check = |item: Words<'_>| {
        let in_column = pattern!("{v} (under|as|in the) k=(_ [_]) [column|cell]|{v} as (its|the) {k}");
        let (key, text) = target::fact(item).or_else(|| {
            item.read(in_column, |m| {
                let key = m.get('k').filter(|key| key.has_capital() || key.is(pattern!("[_] <attribute>")))?;
                let is_column = target::trailing_noun(key).is_none()
                    && (item.find(pattern!("in the")).is_none() || item.before(pattern!("column|cell")).is_some());
                Some((key, value::value(m.get('v').filter(|given| is_column && !given.has_quote())?)?))
            })
        })?;
        let is_stated = item
            .starts(pattern!("(a|an) _ [_] of|(the|its) _ [_] as|the ~ !(value|code|title|name|key) <attribute> ^"));
        let cell = target::attribute(&[&key.written()], s.words).filter(|_| is_record || is_stated)?;
        Some(holds(Claim::Compares(Source::Element(cell), Comparison::Equals, text)))
    };
    let each = value::items(words)
        .filter(|items| items.len() > 1 && !s.negated)
        .and_then(|items| items.into_iter().map(check).collect());
    each.or_else(|| Some(vec![check(words).filter(|_| words.find(pattern!("<and>")).is_none())?]))
}

/// `Ann is listed in the table (p) with the role Admin (o)`, or `… as Admin`.
pub(super) fn listed_with(s: Subject<'_>, m: &Match<'_>) -> Option<Vec<Check>> {
    let (said, place) = (m.get('o')?, m.get('p'));
    let is_attribute = target::head_words(s.words).end().is(pattern!("<attribute>|~ (text|figure|number|time)"))
        || target::possessive(s.words)
            .is_some_and(|(_, part)| part.ends_in_lower_case() && target::trailing_noun(part).is_none());
    if is_attribute && place.is_none() && m.words.find(pattern!("as")).is_some() {
        return compares(s, Comparison::Equals, value::value(said)?);
    }
    let is_frame = matches!(target::trailing_noun(s.words), Some((Noun::Dialog | Noun::Form | Noun::Section, _)));
    if is_frame && !s.negated && said.find(pattern!("set to")).is_some() {
        let (label, text) = target::fact(said)?;
        let mut field = target::label(label)?;
        Place::by(RelationKind::In, target::target(s.words)?).narrow(&mut field);
        return one(Claim::Compares(Source::Element(field), Comparison::Equals, text));
    }
    // `as the heading` is a place, and `marked as done` may well be shown without a word.
    if m.words.find(pattern!("as ~ the|marked as ~")).is_some() {
        return None;
    }
    value::proper(s.words).filter(|_| {
        !s.negated
            && counted(s.words).is_none()
            && target::trailing_noun(s.words).is_none_or(|_| !s.words.ends_in_lower_case())
    })?;
    let mut checks = if place.is_some() { present(s.words, place, Tense::Present)? } else { Vec::new() };
    let row = s.words.between(&["the", "row", "for"], &[]);
    let said = said.trim(pattern!("(next to|beside) it"));
    let row = Subject { words: s.words.with(&row), ..s };
    // What is listed as Paid has that for a whole value, and not a button that says "Mark as Paid".
    let whole = || compares(row, Comparison::Equals, value::proper(said).filter(|_| m.has('a'))?);
    checks.extend(facts(s, said).or_else(whole).or_else(|| held::held_by(row, said, held::Verb::Shows))?);
    Some(checks)
}

/// `is assigned to Ann`, `costs 4`
pub(super) fn tied(s: Subject<'_>, m: &Match<'_>) -> Option<Vec<Check>> {
    let (tie, given) = (m.get('k')?, m.get('v')?);
    let labels = TIES.get(tie).filter(|_| counted(s.words).is_none() && !s.denied && !tie.has_capital())?;
    let text = value::value(given).filter(|_| given.has_quote() || value::is_data(given) || given.len() == 1)?;
    let owner = [s.words.tokens, m.get('p').map_or(&[], |place| place.tokens)].concat();
    let comparison = if labels[0] == "price" { Comparison::Equals } else { Comparison::Contains };
    one(Claim::Compares(Source::Element(target::attribute(labels, s.words.with(&owner))?), comparison, text))
}

/// `is tagged Urgent and Home`
pub(super) fn tagged(s: Subject<'_>, m: &Match<'_>) -> Option<Vec<Check>> {
    let (tags, owner) = (m.get('v')?, Place::by(RelationKind::Of, target::target(s.words).filter(|_| !s.denied)?));
    let check = |tag: Words<'_>| {
        let mut label = target::named(value::value(tag)?, Some(Noun::Label), tag);
        owner.narrow(&mut label);
        Some(holds(Claim::Exists(label)))
    };
    value::names(tags).unwrap_or_else(|| vec![tags]).into_iter().map(check).collect()
}

/// `The dialog is titled Share` is `a dialog titled Share is visible`.
pub(super) fn titled(s: Subject<'_>, m: &Match<'_>) -> Option<Vec<Check>> {
    let title = value::value(m.get('v')?).filter(|_| !s.negated)?;
    if s.words.is(pattern!("the browser tab")) {
        return one(Claim::Compares(Source::Title, Comparison::Equals, title));
    }
    if s.words.is(pattern!("<screen>|it")) {
        let noun = if m.words.starts(pattern!("headed")) { Noun::Heading } else { Noun::Page };
        return one(Claim::Exists(target::named(title, Some(noun), m.words)));
    }
    if s.words.starts(pattern!("[the] (first|second|third|last|selected|active|current)")) {
        return compares(s, Comparison::Equals, title);
    }
    let mut thing =
        target::target(s.words).filter(|thing| thing.readings[0].name.is_none() && thing.readings[0].ordinal.is_none());
    if let Some(thing) = &mut thing {
        thing.readings.truncate(1);
        (thing.readings[0].name, thing.phrase) = (Some(title.clone()), None);
    }
    // A picture's title is drawn as any other text, in it or over it.
    if s.words.end().is(pattern!("chart|graph|plot|diagram|map")) && thing.is_none() {
        let placed = |(noun, kind)| {
            let mut text = target::named(title.clone(), noun, m.words);
            Place::by(kind, target::target(s.words)?).narrow(&mut text);
            text.readings.pop()
        };
        let places =
            [(Some(Noun::Title), RelationKind::In), (None, RelationKind::In), (Some(Noun::Title), RelationKind::Above)];
        let readings = places.into_iter().map(placed).collect::<Option<_>>()?;
        return one(Claim::Exists(Target { span: m.words.span(), phrase: None, readings }));
    }
    let heading = || {
        let mut heading = target::named(title.clone(), Some(Noun::Title), m.words);
        Place::by(RelationKind::In, target::target(s.words)?).narrow(&mut heading);
        Some(heading)
    };
    one(Claim::Exists(thing.filter(|_| !s.words.is(pattern!("the [browser] tab"))).or_else(heading)?))
}
