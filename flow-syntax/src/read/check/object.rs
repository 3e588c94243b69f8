//! What follows "see", "says", "has" and "contains": texts, things, or a number of things.

use super::claim::style;
use super::presence::{counted, none_of, present, shows, with_text};
use super::{Subject, fact, holds, is_empty_notice, list, negate_if, one, order, placed, record};
use crate::read::source::source;
use crate::read::target::{self, Place};
use crate::read::{scope, value};
use crate::words::vocabulary::RELATIONS;
use crate::words::{Match, Words, pattern};
use crate::{Check, Claim, Comparison, Noun, RelationKind, Source, Target, Tense, Text};

/// The things in `I see …` and `there is …`.
pub(super) fn seen(words: Words<'_>, negated: bool) -> Option<Vec<Check>> {
    if let Some(statement) = words.after(pattern!("that")) {
        return crate::read::sentence::checks(statement).filter(|checks| !negated || checks.len() == 1);
    }
    let denied = words
        .after(pattern!("~ no [more]|neither|not any"))
        .filter(|rest| !rest.is_empty() && value::quantity(words).is_none());
    if denied.is_some_and(|rest| negated || is_empty_notice(rest)) {
        return None;
    }
    let negated = negated || denied.is_some();
    let words = denied.unwrap_or(words).skip(if negated { pattern!("any [of]|either") } else { pattern!("both") });
    let words = words.skip(pattern!("[<following> [texts|messages|items|elements]] :"));
    let words = super::without_filler(words).trim(pattern!("<on-screen>|~ (visible|shown|displayed|present|listed)"));
    let words = words.skip(pattern!("~ [a] (mention|sign|trace) of"));
    let listed = || match words
        .after(pattern!("~ (only|just)"))
        .filter(|names| !negated && counted(words).is_none() && !names.is_empty())
    {
        Some(names) => {
            let head = target::head_words(names);
            order::only(head, Some(names.part(head.len()..)).filter(|place| !place.is_empty()))
        }
        None => order::enumerated(words, None).filter(|_| !negated),
    };
    if let Some(checks) = times(words).or_else(|| record::exists(words)).or_else(listed) {
        return Some(negate_if(denied.is_some(), checks));
    }
    let thing = |tokens: &Vec<_>| {
        let thing = words.with(tokens);
        let is_claim =
            thing.find(pattern!("<finite>")).is_some() && thing.find(pattern!("that|which|where|whose")).is_none();
        let head = target::head_words(thing);
        let place = Some(thing.part(head.len()..))
            .filter(|place| head.len() == 1 && head.has_quote() && place.starts(pattern!("in|inside|within")));
        present(if place.is_some() { head } else { thing }, place, Tense::Present)
            .filter(|_| !is_claim || thing.has_capital() && !thing.has_quote())
    };
    let checks = list::coordinated(words, negated, true)?.iter().map(thing).collect::<Option<Vec<_>>>()?.concat();
    Some(if denied.is_some() { none_of(words, negate_if(true, checks)) } else { checks })
}

/// `"Required" 3 times`
fn times(words: Words<'_>) -> Option<Vec<Check>> {
    words.read(pattern!("s=\" n=([_ [_]] (# (times|time)|once|twice) [*])"), |m| {
        let count = m.get('n')?;
        let shown = [&[count[0].implied("is"), count[0].implied("shown")], count.tokens].concat();
        super::predicated(m.get('s')?, words.with(&shown))
    })
}

/// After "says", even unquoted words are text.
pub(super) fn said(source: &Source, words: Words<'_>, negated: bool) -> Option<Vec<Check>> {
    texts(source, words, negated).or_else(|| {
        let words = words.trim(pattern!("<on-screen>|in it"));
        // Reported words prove the claim if they are there, while their absence proves nothing.
        if let Some(reported) = words.after(pattern!("~ that")) {
            if reported.has_quote() {
                return texts(source, reported, negated);
            }
            let text = value::unquoted(reported).filter(|_| !negated)?;
            let words = target::named(text, None, reported);
            let words = Target { phrase: Some(reported.text()), ..words };
            let is_anywhere = matches!(source, Source::Element(speaker) if target::noun(speaker) == Some(Noun::Text));
            return inside(
                one(Claim::Exists(words))?,
                &if is_anywhere { Place::default() } else { container(source)? },
            );
        }
        if words.find(pattern!("(but|,) (not|no longer)")).is_some_and(|at| words.part(at + 2..).has_capital()) {
            return None;
        }
        if words.find(pattern!("or|nor")).is_some() && (negated || !words.has_capital()) {
            return refuse_list(words);
        }
        one(contains(
            source,
            value::value(words).filter(|_| !words.starts(pattern!("~ (that|<finite>|<be>|<modal>)")))?,
        ))
    })
}

fn contains(source: &Source, text: Text) -> Claim {
    match source {
        Source::Screen => shows(text, Tense::Present),
        source => Claim::Compares(source.clone(), Comparison::Contains, text),
    }
}

/// Marked texts, with a place or a style if one follows.
fn texts(source: &Source, words: Words<'_>, negated: bool) -> Option<Vec<Check>> {
    words.read(pattern!("{v} [{p}]"), |m| {
        let given = m.get('v')?;
        // Unquoted text ends where a part of the page, or a style, is plainly named.
        let is_placed = m.get('p').is_some_and(|place| {
            place.is(pattern!("in (bold|italics|red|green)"))
                || place.starts(pattern!("(in|under|above|below|at|next to) ~ the"))
                    && place.ends_in_lower_case()
                    && target::trailing_noun(place).is_some()
        });
        let names = || {
            let is_name = is_placed && value::is_data(given) && counted(given).is_none() && !given.ends_in_lower_case();
            list::names(given, negated)
                .unwrap_or_else(|| vec![given])
                .into_iter()
                .map(value::unquoted)
                .collect::<Option<_>>()
                .filter(|_| is_name)
        };
        let texts = list::texts(given, negated).or_else(names)?;
        let each = |claim: &dyn Fn(Text) -> Claim| texts.iter().cloned().map(claim).map(holds).collect();
        let Some(place) = m.get('p').filter(|place| !place.is(pattern!("<on-screen>"))) else {
            return Some(each(&|text| contains(source, text)));
        };
        let container = container(source)?;
        if let Some(style) = place.after(pattern!("in")).and_then(|rest| style(rest.trim(pattern!("text")))) {
            return inside(each(&|text| Claim::Styled(target::named(text, None, words), style)), &container);
        }
        // `the row shows "5" in the Stock column` places the text, not the row.
        let shown = each(&|text| shows(text, Tense::Present));
        match (RELATIONS.leading(place), source) {
            (Some((kind, it)), Source::Element(subject)) if it.is(pattern!("it")) => {
                inside(shown, &Place::by(kind, subject.clone()))
            }
            _ => inside(placed(shown, Some(place))?, &container),
        }
    })
}

/// Where things are if they are in the source; `None` if it holds only text.
fn container(source: &Source) -> Option<Place> {
    match source {
        Source::Element(container) => Some(Place::by(RelationKind::In, container.clone())),
        Source::Screen => Some(Place::default()),
        _ => None,
    }
}

fn inside(mut checks: Vec<Check>, container: &Place) -> Option<Vec<Check>> {
    checks.iter_mut().try_for_each(|check| scope::place_check(check, container))?;
    Some(checks)
}

/// The part `o` of `has …` (marked `h`), `lists …` (`l`), `shows …` (`s`) or `contains …`.
pub(super) fn held(s: Subject<'_>, m: &Match<'_>) -> Option<Vec<Check>> {
    let words = m.get('o').filter(|words| !words.starts(pattern!("<finite>|<be>|<modal>")) || words.has_capital())?;
    let verbs = [('h', Verb::Has), ('l', Verb::Lists), ('s', Verb::Shows)];
    held_by(s, words, verbs.into_iter().find(|verb| m.has(verb.0)).map_or(Verb::Contains, |verb| verb.1))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Has,
    Lists,
    Shows,
    Contains,
}

pub(super) fn held_by(s: Subject<'_>, words: Words<'_>, verb: Verb) -> Option<Vec<Check>> {
    let words = words.trim(pattern!("in it")).skip(pattern!("~ both"));
    let words =
        if value::quantity(words).is_some() { words.trim(pattern!("~ (again|in total|in all)")) } else { words };
    // `shows Ann but not Bo` is two clauses.
    if words.find(pattern!("(but|and|,) (not|no longer)")).is_some() {
        return None;
    }
    if let Some(checks) = record::logged(s, words) {
        return Some(checks);
    }
    let source = source(s.words)?;
    let Some(container) = container(&source) else {
        return said(&source, words.trim(pattern!("~ word")), s.negated);
    };
    let subject = if let Source::Element(subject) = &source { Some(subject) } else { None };
    let is_dropdown = subject.and_then(target::noun) == Some(Noun::Dropdown);
    let is_field = is_dropdown || subject.is_some_and(target::takes_typing);

    let marked = if is_dropdown && let Some(choices) = choices(words, s.negated) {
        // A dropdown shows its choice, but contains its options.
        if verb == Verb::Shows {
            return Some(
                choices.map(|text| holds(Claim::Compares(source.clone(), Comparison::Equals, text))).collect(),
            );
        }
        let options = choices.map(|text| holds(Claim::Exists(target::named(text, Some(Noun::Option), words))));
        inside(options.collect(), &container)
    } else if verb == Verb::Lists
        && let Some(checks) = texts(&Source::Screen, words, s.negated)
    {
        inside(with_text(checks, |listed, _| *listed = true)?, &container)
    } else {
        let facts = || fact::facts(s, words).filter(|_| subject.is_some() && !is_field);
        texts(&source, words, s.negated).or_else(facts)
    };
    marked.or_else(|| {
        if names_things(words, is_field) {
            return things(words, s.negated, subject);
        }
        if let Some(names) = list::names(words, s.negated).filter(|_| !is_field) {
            let each = names.into_iter().map(|name| said(&source, name, s.negated));
            return Some(each.collect::<Option<Vec<_>>>()?.concat());
        }
        if !is_field && words.find(if s.negated { pattern!("<and>|or|nor") } else { pattern!("or|nor") }).is_some() {
            return refuse_list(words);
        }
        let is_prose = target::is_plural(words)
            || words.len() > 3
            || words.find(pattern!("<judgement>|<subordinate>|<the>")).is_some();
        let is_term = verb != Verb::Has && !is_prose && !s.negated;
        let is_text = is_field || is_term || value::is_data(words) || words.starts(pattern!("the"));
        if is_text { said(&source, words, s.negated) } else { refuse_prose(words) }
    })
}

fn choices(words: Words<'_>, negated: bool) -> Option<impl Iterator<Item = Text>> {
    let names = list::names(words, negated).unwrap_or_else(|| vec![words]);
    let unquoted = || names.into_iter().map(value::unquoted).collect::<Option<_>>().filter(|_| words.has_capital());
    list::texts(words, negated).or_else(unquoted).map(Vec::into_iter)
}

/// `a Logout button` and `3 rows`, as against unquoted text.
fn names_things(words: Words<'_>, in_field: bool) -> bool {
    let head = target::head_words(words);
    let has_noun = target::trailing_noun(head).is_some();
    !words.starts(pattern!("the (word|words|number|text) _")) && words.starts(pattern!("~ (<the>|no|any) _"))
        || words.has_quote()
        || !in_field
            && (list::kind_first(words).is_some()
                || words.starts(pattern!("~ link to"))
                || order::enumerated(words, None).is_some())
        || counted(words).is_some() && (has_noun || !in_field)
        || has_noun
            && !in_field
            && !head.part(head.len() - 1..).has_capital()
            && !words.starts(pattern!("the (word|words)"))
}

fn things(words: Words<'_>, negated: bool, owner: Option<&Target>) -> Option<Vec<Check>> {
    let is_named = words.has_quote()
        || words.find(pattern!("<called>|from|by")).is_some()
        || words.starts(pattern!("no|any|_ _ of"))
        || words.iter().skip(1).any(|word| word.capital);
    let mut checks = seen(words, negated)?;
    for check in &mut checks {
        let kind = match &check.claim {
            // `shows the weather` describes content, which only a model can recognise.
            Claim::Exists(thing) if target::noun(thing).is_none() && !is_named => return refuse_prose(words),
            // An error or a label sits beside what it belongs to as often as within it.
            Claim::Exists(thing) if matches!(target::noun(thing), Some(Noun::Error | Noun::Label | Noun::Tooltip)) => {
                RelationKind::Of
            }
            _ => RelationKind::In,
        };
        scope::place_check(check, &owner.map(|owner| Place::by(kind, owner.clone())).unwrap_or_default())?;
    }
    Some(checks)
}

fn refuse_prose(words: Words<'_>) -> Option<Vec<Check>> {
    words.refuse("is a judgement, or text that needs quotes", "Verify the list contains \"green tea\"")
}

fn refuse_list(words: Words<'_>) -> Option<Vec<Check>> {
    words.refuse("may be one text or several", "Verify the list contains \"Milk\" and \"Eggs\"")
}
