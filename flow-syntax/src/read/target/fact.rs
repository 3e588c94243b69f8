//! What a record is known by: `with a price of 42`, `whose Role is Owner`, `sent to Ann`.

use super::{Place, target, trailing_noun};
use crate::read::value;
use crate::words::vocabulary::TIES;
use crate::words::{Words, pattern};
use crate::{Description, Noun, Relation, RelationKind, Target, Text};

/// A label and its value: `a price of 42`, `the role Admin`, `Status set to Open`.
pub(in crate::read) fn fact(words: Words<'_>) -> Option<(Words<'_>, Text)> {
    let value_first = pattern!("{v} ((as|in) (its|their|his|her) k=(!(_ column) _ [_])|in (the|its) k=(_ [_]) column)");
    if let Some(fact) = words.read(value_first, |m| {
        let given = m.get('v')?;
        Some((m.get('k')?, given.quoted().or_else(|| value::unquoted(given).filter(|_| value::is_data(given)))?))
    }) {
        return Some(fact)
            .filter(|(key, _)| !key.has_quote() && key.find(pattern!("first|second|third|last")).is_none());
    }
    let as_adjective = pattern!("the v=(^ %) ~ k=(role|status|priority|category|license|licence)");
    if let Some(fact) = words.read(as_adjective, |m| Some((m.get('k')?, value::value(m.get('v')?)?))) {
        return Some(fact);
    }
    words.read(pattern!("[the|a|an|its] k=(_ [_ [_]]) [j=(of|set to|:|=|equal to|as)] {v}"), |m| {
        let (key, given) = (m.get('k')?, m.get('v')?);
        let is_grammar =
            pattern!("#|<the>|no|<vague>|<finite>|~ <colour>|of|in|into|as|on|for|to|with|and|only|its|new|first|last");
        let is_label = key.iter().all(|word| word.is_word() && word.text.starts_with(char::is_alphabetic))
            && (key.find(is_grammar).is_none() || key.is(pattern!("<fixed-name>")))
            && (trailing_noun(key).is_none_or(|(noun, _)| m.has('j') || matches!(noun, Noun::Number))
                || key.is(pattern!("~ <record> message")));
        let is_attribute = key.end().is(pattern!("<attribute>"));
        let is_label = is_label && !(given[0].text.starts_with('(') && given.written().ends_with(')'));
        let is_marked = given.has_quote() || value::is_data(given) || given.is(pattern!("#"));
        let stands_out = match m.get('j') {
            Some(joint) if joint.is(pattern!("of")) => {
                is_marked && (m.words.starts(pattern!("~ <the>")) || !key.has_capital())
            }
            Some(joint) if joint.is(pattern!("as")) => is_attribute || m.words.starts(pattern!("~ (the|its)")),
            Some(_) => true,
            None if key.has_capital() => {
                is_attribute
                    && key.len() == 1
                    && (is_marked || given.len() == 1 && key.is(pattern!("status|priority|type|resolution")))
                    || is_attribute && given.is(pattern!("$")) && m.words.starts(pattern!("~ the"))
                    || given.quoted().is_some()
            }
            None => {
                is_marked && key.ends_in_lower_case() && (is_attribute || key.len() < 3)
                    || is_attribute
                        && given.len() == 1
                        && !given.is(pattern!("<attribute>|<judgement>"))
                        && trailing_noun(given).is_none()
            }
        };
        Some((key, value::value(Some(given).filter(|_| is_label && stands_out)?)?))
    })
}

/// The labels that `sent to` or `owned by` stands for, and the words after it.
pub(in crate::read) fn tie(words: Words<'_>) -> Option<(&'static [&'static str], Words<'_>)> {
    let words = words.skip(pattern!(",|(that|which) (is|was|are|were)"));
    let (labels, given) = TIES.leading(words).filter(|_| !words.has_capital())?;
    let is_value = given.has_quote() && given[0].is_quoted() || value::is_data(given) || given.len() == 1;
    (is_value && !given.starts(pattern!("~ (me|us|default|<attribute>|<finite>)"))).then_some((labels, given))
}

/// Holding a value under a label.
pub(super) fn labelled(label: String, text: Text, words: Words<'_>) -> Place {
    let cell = Description { name: Some(text), qualifier: Some(label), ..Description::default() };
    Place::by(RelationKind::With, Target { span: words.span(), ..cell.into() })
}

/// Holding each of the things in `with Ann and the role "Admin"`.
pub(super) fn holding(words: Words<'_>) -> Option<Place> {
    let is_whole = |item: &Words<'_>| item.has_quote() || value::is_data(*item) || fact(*item).is_some();
    let several = value::items(words).filter(|items| items.iter().all(is_whole));
    let relation = |item: Words<'_>| {
        let mut anchor = target(item);
        if let Some((key, text)) =
            fact(item).filter(|_| !item.has_quote() || item.find(pattern!("of|to|in|as")).is_some())
        {
            let cell = labelled(key.written(), text, item).relations.pop()?.anchor;
            let others = anchor.map(|anchor| anchor.readings).unwrap_or_default();
            let whole = others.into_iter().filter(|other| other.relations.is_empty() && other.qualifier.is_none());
            anchor = Some(Target { readings: cell.readings.iter().cloned().chain(whole).collect(), ..cell });
        }
        Some(Relation { kind: RelationKind::With, anchor: anchor? })
    };
    let relations = several.unwrap_or_else(|| vec![words]).into_iter().map(relation).collect::<Option<_>>()?;
    Some(Place { relations, looks: Vec::new() })
}

/// The value that something has under one of these labels.
pub(in crate::read) fn attribute(labels: &[&str], owner: Words<'_>) -> Option<Target> {
    let place = Place::by(RelationKind::Of, super::owner(owner)?);
    let labelled = |label: &&str| Description { name: Some(Text::words(*label)), ..Description::default() };
    let mut value = Target { span: owner.span(), phrase: None, readings: labels.iter().map(labelled).collect() };
    place.narrow(&mut value);
    if is_the_page(owner) {
        value.readings.extend(labels.iter().map(labelled));
    }
    Some(value)
}

/// `the ticket` may be what the whole page is about, and so have no place on it.
pub(super) fn is_the_page(words: Words<'_>) -> bool {
    words.is(pattern!("[the|this] ~ (<record>|details|[_] page)"))
}
