//! What follows "is": `visible`, `checked`, `red`, a place or a value.

use super::claim::{appears_times, compares, in_state, is_control, present_in, state, style, styled};
use super::predicate::Predicates;
use super::presence::{counted, present, with_text};
use super::{Subject, negate_if, object, one, placed};
use crate::read::source::source;
use crate::read::target::{self, target};
use crate::read::value;
use crate::words::vocabulary::BOUNDS;
use crate::words::{Table, Words, pattern};
use crate::{Bound, Claim, Comparison, Noun, Source, State, Style, Tense, Text};

pub(super) static AFTER_IS: Predicates = Table::new(&[
    ("(<visible>|listed|repeated) n=([_ [_]] (# (times|time)|once|twice)) [{p}]", |s, m| {
        appears_times(s, m, Tense::Present)
    }),
    (
        "[<visible>|written|drawn|highlighted|colored|coloured|marked] [in|as|with] [a] {a} [text|font|color|\
         colour] [{p}]",
        |s, m| placed(styled(s, style(m.get('a')?)?)?, m.get('p')),
    ),
    ("<visible> [{p}]", |s, m| present(s.words, m.get('p'), Tense::Present)),
    ("available [{p}]", |s, m| {
        let checks = if s.negated { present(s.words, None, Tense::Present) } else { in_state(s, State::Enabled) };
        placed(checks.filter(|_| is_control(s.words))?, m.get('p'))
    }),
    ("(<hidden>) [from (view|<screen>)|from f=*|{p}]", |s, m| {
        Some(negate_if(
            true,
            if m.has('f') { present_in(s, m.get('f')) } else { present(s.words, m.get('p'), Tense::Present) }?,
        ))
    }),
    ("listed [{p}]", |s, m| {
        let checks = present(s.words, m.get('p'), Tense::Present)?;
        with_text(checks.clone(), |listed, _| *listed = true).or(Some(checks))
    }),
    ("the only {t}", |s, m| {
        let items = m.get('t')?.trim(pattern!("listed|shown|left|displayed|visible|remaining"));
        one(Claim::Sequence(target(items)?, vec![value::value(s.words)?]))
    }),
    ("t=(the (first|last|second|third|fourth|fifth|top) *)", |s, m| {
        one(Claim::Compares(Source::Element(target(m.get('t')?)?), Comparison::Equals, s.words.quoted()?))
    }),
    ("[listed|shown] o=(first|last|second|third) [{p}]", |s, m| {
        let ordinal = m.get('o')?;
        let item =
            [ordinal.tokens, &[ordinal[0].implied("item")], m.get('p').map_or(&[], |place| place.tokens)].concat();
        one(Claim::Compares(Source::Element(target(ordinal.with(&item))?), Comparison::Equals, s.words.quoted()?))
    }),
    ("[<visible> as|as] t=(the *)", |s, m| {
        let place = source(m.get('t')?).filter(|place| match place {
            Source::Element(thing) => {
                matches!(target::noun(thing), Some(Noun::Heading | Noun::Title | Noun::Error | Noun::Tooltip))
            }
            place => matches!(place, Source::Title | Source::Url),
        })?;
        one(Claim::Compares(place, Comparison::Equals, s.words.quoted()?))
    }),
    ("(an option|among the options|one of the options) [(in|of) {t}]", |s, m| {
        let option = [s.words.tokens, &[m.words[0].implied("option")]].concat();
        present_in(Subject { words: s.words.with(&option), ..s }, m.get('t'))
    }),
    ("listed with {o}", |s, m| object::property(s, m.get('o')?)),
    ("(added to|(contained|included) in|part of) {p}", |s, m| present_in(s, m.get('p'))),
    ("(selected|chosen) (in|from|for) {t}", |s, m| {
        let list = target(m.get('t')?).filter(|list| target::noun(list) == Some(Noun::Dropdown))?;
        one(Claim::Compares(Source::Element(list), Comparison::Equals, value::value(s.words)?))
    }),
    ("(labelled|labeled|titled) v=\"|at v=_", |s, m| {
        let text = m.get('v').filter(|text| {
            is_control(s.words) && !s.words.is(pattern!("the browser tab"))
                || text[0].text.starts_with(|c: char| c.is_ascii_digit())
        })?;
        compares(s, Comparison::Equals, text.literal())
    }),
    ("(loaded|returned|counted)", |s, _| {
        let (quantity, _) = counted(s.words).filter(|_| s.words.story().ran_script)?;
        one(Claim::Compares(
            Source::Result,
            Comparison::Number(quantity.bound),
            Text { quoted: true, ..quantity.number },
        ))
    }),
    ("[marked [as]] {a} [{p}]", |s, m| placed(state(s, m.get('a')?)?, m.get('p'))),
    ("on a c=_ background", |s, m| styled(s, Style::Background(value::colour(m.get('c')?)?))),
    ("(equal to|set to|exactly|equals) {v}", |s, m| compares(s, Comparison::Equals, value::value(m.get('v')?)?)),
    ("{b} v=_", |s, m| {
        let amount = m.get('v').filter(|amount| {
            amount[0].text.contains(|c: char| c.is_ascii_digit() || c == '{') || amount[0].number().is_some()
        })?;
        let amount =
            value::whole::<u32>(amount).map_or_else(|| amount.literal(), |number| Text::quoted(number.to_string()));
        let bound = BOUNDS.get(m.get('b')?).filter(|_| {
            !m.get('v').is_some_and(Words::has_quote) || !m.words.starts(pattern!("above|below|under|over"))
        })?;
        compares(s, Comparison::Number(bound), amount)
    }),
    ("between l=_ and h=_", |s, m| {
        let ends = [(Bound::AtLeast, m.get('l')?), (Bound::AtMost, m.get('h')?)];
        let check = |(bound, end): (_, Words<'_>)| {
            end[0].number().and_then(|_| compares(s, Comparison::Number(bound), end.literal()))
        };
        Some(ends.into_iter().map(check).collect::<Option<Vec<_>>>().filter(|_| !s.negated)?.concat())
    }),
    ("(the same as|equal to) v=_|(filled [in]|prefilled|pre-filled|populated) with {v}", |s, m| {
        compares(s, Comparison::Equals, value::explicit(m.get('v')?)?)
    }),
    ("{p}", |s, m| {
        let place = m.get('p').filter(|place| !place.has_capital() && super::spatial(Some(*place)).is_some())?;
        present(s.words, Some(place), Tense::Present)
    }),
]);

pub(super) static IS_VALUE: Predicates =
    Table::new(&[("v=([the] [<text>] [:] _) p=((in|on|under|inside) (the|\") [*])|[:] {v}", |s, m| {
        let words = m.get('v')?;
        let is_element = matches!(source(s.words)?, Source::Element(_));
        let is_number = words.len() == 1 && words[0].number().is_some();
        let is_data = is_number || value::is_data(words) && !words.iter().any(|token| token.key.ends_with("'s"));
        if is_element && !is_data && value::explicit(words).is_none() {
            return words.refuse("is a judgement, or a value that needs quotes", "Verify the Status is \"paid\"");
        }
        if words.find(pattern!("or")).is_some() || !is_data && !words.has_quote() && words[0].key.ends_with("ed") {
            return None;
        }
        // `100px wide` is a measure of the element, not its text.
        if words.len() > 1 && words.before(pattern!("wide|broad|tall|high|long|characters")).is_some()
            || !is_element
                && words.is(pattern!(
                    "~ (correct|right|valid|updated|unchanged|changed|different|set|ready|loaded|ok|fine)"
                ))
        {
            return None;
        }
        let text = value::whole::<u32>(words)
            .filter(|_| !value::is_data(words))
            .map(|number| Text::quoted(number.to_string()));
        placed(
            compares(
                s,
                Comparison::Equals,
                text.or_else(|| {
                    value::value(words)
                        .filter(|_| is_element || words.len() == 1 || value::is_data(words) || words.has_quote())
                })?,
            )?,
            m.get('p'),
        )
    })]);
