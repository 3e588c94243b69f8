//! What follows "is": `visible`, `checked`, `red`, a place or a value.

use super::claim::{appears_times, compares, in_state, is_control, present_in, state, style, styled};
use super::predicate::Predicates;
use super::presence::{counted, present, with_text};
use super::{Subject, fact, held, negate_if, one, order, placed};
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
    (
        "[<visible>|listed] (t=(the (first|last|second|third|fourth|fifth|top|bottom) *)|\
         [the] o=(first|last|second|third|fourth|fifth) [{p}]|(at|on) [the] [very] o=(top|bottom) of {l}|on o=top|\
         in o=(first|second|third|last) (place|position))",
        order::ranked,
    ),
    (
        "(<visible>|listed|marked) [p=((in|on) *)] [,] (with|a=as) {o}|p=((in|on) the *) [,] (with|a=as) {o}",
        fact::listed_with,
    ),
    ("(<visible>|~ (left|remaining|suggested|added)) [{p}]", |s, m| present(s.words, m.get('p'), Tense::Present)),
    ("available [{p}]", |s, m| {
        let checks = if s.negated { present(s.words, None, Tense::Present) } else { in_state(s, State::Enabled) };
        placed(checks.filter(|_| is_control(s.words))?, m.get('p'))
    }),
    ("(<hidden>) [from (view|<screen>)|from f=(!(* to ^) *)|p=(!from *)]", |s, m| {
        Some(negate_if(
            true,
            if m.has('f') { present_in(s, m.get('f')) } else { present(s.words, m.get('p'), Tense::Present) }?,
        ))
    }),
    ("listed [{p}]", |s, m| {
        let checks = present(s.words, m.get('p'), Tense::Present)?;
        with_text(checks.clone(), |listed, _| *listed = true).or(Some(checks))
    }),
    ("the ~ only {t}", |s, m| {
        let items: Vec<_> = m
            .get('t')?
            .iter()
            .filter(|word| {
                !s.words
                    .with(std::slice::from_ref(word))
                    .is(pattern!("~ (listed|shown|left|displayed|visible|remaining)"))
            })
            .cloned()
            .collect();
        let items = s.words.with(&items);
        let items = items
            .after(pattern!("one"))
            .map_or_else(|| items.to_vec(), |place| [&[items[0].implied("item")], place.tokens].concat());
        one(Claim::Sequence(target(s.words.with(&items))?, vec![value::proper(s.words)?]))
    }),
    ("(one of|among|amongst) (them|these|those|{t})", |s, m| {
        let list = m.get('t').filter(|list| !list.is(pattern!("the (results|rows|items|entries|options)")));
        let checks = present_in(s, list).filter(|_| s.words.has_quote() || value::proper(s.words).is_some())?;
        with_text(checks.clone(), |listed, _| *listed = true)
            .or(Some(checks))
            .filter(|_| !m.words.end().is(pattern!("options")))
    }),
    (
        "[(highlighted|marked|shown) as] [the] [currently] a=(selected|active|current|highlighted|chosen|checked|ticked) [one|k=_] [{p}]",
        |s, m| {
            let kind = m.get('k').filter(|kind| !kind.is(pattern!("page")));
            let is_named = kind.is_none_or(|kind| target::trailing_noun(kind).is_some()) && !m.words.has_capital();
            let state = if m.get('a')?.is(pattern!("checked|ticked")) { State::Checked } else { State::Selected };
            let named = [
                s.words.tokens,
                kind.filter(|_| target::trailing_noun(s.words).is_none()).map_or(&[], |kind| kind.tokens),
            ]
            .concat();
            let page = target::page(s.words);
            let is_marked = m.words.starts(pattern!("[_ as] the"))
                || page.is_some()
                || s.words.is(pattern!("[the] step # [of the _]|the % step"))
                || m.words.is(pattern!("highlighted in the [_] (sidebar|menu|navigation|nav|navbar)"))
                || m.words.starts(pattern!("highlighted"))
                    && matches!(
                        target::trailing_noun(s.words),
                        Some((Noun::Tab | Noun::Link | Noun::MenuItem | Noun::Item | Noun::Option, _))
                    );
            let thing = page.or_else(|| target(s.words.with(&named))).filter(|_| is_named && is_marked && !s.denied)?;
            placed(
                one(Claim::Is(thing, state))?,
                m.get('p').filter(|place| !place.is(pattern!("in the (pager|pagination)"))),
            )
        },
    ),
    ("(down|up|back|back (down|up)|(reduced|narrowed|filtered|cut) [down]) (to|at) {v}", |s, m| {
        let amount = m.get('v')?;
        match counted(amount) {
            Some(_) => held::held_by(s, amount, held::Verb::Has),
            None => compares(
                s,
                Comparison::Equals,
                value::value(amount)
                    .filter(|_| (amount.has_quote() || value::is_data(amount)) && !order::is_list(s.words))?,
            ),
        }
    }),
    ("tagged [with|as] {v}", fact::tagged),
    ("k=(_ [_]) {v}", fact::tied),
    ("for {v}", |s, m| {
        let is_item = target(s.words)?.readings[0].ordinal.is_some();
        compares(s, Comparison::Equals, value::proper(m.get('v')?).filter(|_| is_item)?)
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
    ("((added|moved) to|(contained|included) in|part of) {p}", |s, m| present_in(s, m.get('p'))),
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
    ("<called> {v}", fact::titled),
    ("(loaded|returned|counted)", |s, m| {
        if m.words.is(pattern!("returned")) && !s.words.story().ran_script {
            return present(s.words, None, Tense::Present).filter(|_| counted(s.words).is_some());
        }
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
        let given = m.get('v')?;
        let is_data = value::is_data(given) && m.words.find(pattern!("with")).is_some();
        compares(s, Comparison::Equals, if is_data { value::value(given) } else { value::explicit(given) }?)
    }),
    ("{p}", |s, m| {
        let place = m.get('p').filter(|place| !place.has_capital() && super::spatial(Some(*place)).is_some())?;
        present(s.words, Some(place), Tense::Present)
    }),
]);

pub(super) static IS_VALUE: Predicates = Table::new(&[
    ("{v} , (in|from|at) {o}", |s, m| {
        let is_item = target(s.words)?.readings[0].ordinal.is_some() && !s.negated;
        let (name, more) = (value::proper(m.get('v').filter(|_| is_item)?)?, value::proper(m.get('o')?)?);
        Some([compares(s, Comparison::Equals, name)?, compares(s, Comparison::Contains, more)?].concat())
    }),
    ("{v} ([,] with|,) {o}", |s, m| {
        let (name, is_item) = (value::proper(m.get('v')?)?, target(s.words)?.readings[0].ordinal.is_some());
        let has = m.get('o').filter(|_| is_item)?;
        let more = fact::facts(s, has).or_else(|| counted(has).and_then(|_| held::held_by(s, has, held::Verb::Has)));
        Some([compares(s, Comparison::Equals, name).filter(|_| is_item && !s.negated)?, more?].concat())
    }),
    ("v=([the] [<text>] [:] _) p=((in|on|under|inside) (the|\") [*])|[:] {v}", |s, m| {
        let words =
            m.get('v').filter(|words| words.find(pattern!("(,|but|and) not|instead of|rather than")).is_none())?;
        let is_element = matches!(source(s.words)?, Source::Element(_));
        let is_number = words.len() == 1 && words[0].number().is_some();
        let is_data = is_number || value::is_data(words) && !words.iter().any(|token| token.key.ends_with("'s"));
        let is_term = is_term(s, words);
        if is_element && !is_data && !is_term && value::explicit(words).is_none() {
            return words.refuse("is a judgement, or a value that needs quotes", "Verify the Status is \"paid\"");
        }
        if words.find(pattern!("or")).is_some()
            || !is_data && !is_term && !words.has_quote() && words[0].key.ends_with("ed")
        {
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
    }),
]);

/// Whether words in lower case are a value, as in `the priority is major`. If they are a judgement after all, the
/// comparison fails, so under a negation the subject must be one that has nothing but values.
fn is_term(s: Subject<'_>, words: Words<'_>) -> bool {
    let head = target::head_words(s.words).trim(pattern!("~ (shown|displayed)"));
    let is_stage = head.end().is(pattern!("status|state|resolution|priority|type"));
    // `is submitted` and `is logged in` say what happened.
    let is_event = super::prose::is_participle(words) || words.starts(pattern!("in|on|at|to"));
    // But one word said of a record by name, as in `backup is running`, may well be what its row shows.
    let is_of_record = words.is(pattern!("!(<did>|not|dropped|duplicated|moved|renamed) _"))
        && (s.words.is(pattern!("!(<function-word>|<record>|<noun>|<verb>|<attribute>|<screen>) _ [^ _]"))
            && !target::is_plural(s.words)
            || s.words.is(pattern!("[the] !<function-word> _ [_] ~ (<record>|server|worker)")));
    (is_stage || is_of_record || !is_event)
        && (!s.negated || is_stage && words.len() == 1)
        && !head.is(pattern!("[it]"))
        && !s.words.starts(pattern!("in|on|(<goal-verb>|<plain-verb>) _ _"))
        && !s.words.end().is(pattern!("to|what|who|whatever"))
        && target(s.words).is_none_or(|subject| target::noun(&subject) != Some(Noun::Button))
        && words.len() <= 4
        && !words.iter().any(|word| word.key.ends_with("'s"))
        && words.find(pattern!("<judgement>|<the>|<subordinate>|<visible>")).is_none()
}
