//! What follows "see", "there is" and "says": texts, things, or a number of things.

use super::claim::style;
use super::presence::{counted, none_of, present, shows};
use super::{holds, is_empty_notice, list, negate_if, one, order, placed, record};
use crate::read::target::{self, Place};
use crate::read::{scope, value};
use crate::words::vocabulary::{RELATIONS, STATES};
use crate::words::{Kind, Token, Words, pattern};
use crate::{Check, Claim, Comparison, Noun, RelationKind, Source, Tense, Text};

/// The things in `I see …` and `there is …`.
pub(super) fn seen(words: Words<'_>, negated: bool) -> Option<Vec<Check>> {
    if let Some(statement) = words.after(pattern!("that")) {
        return crate::read::sentence::checks(statement)
            .filter(|checks| !negated || matches!(&checks[..], [only] if !only.is_prose()));
    }
    if let Some(checks) = Some(words).filter(|_| !negated).and_then(seen_to_be) {
        return Some(checks);
    }
    let denied = words
        .after(pattern!("~ no [more]|neither|not any"))
        .filter(|rest| !rest.is_empty() && value::quantity(words).is_none());
    let denied = denied.map(|rest| rest.trim(pattern!("~ yet")));
    if denied.is_some_and(|rest| negated || is_empty_notice(rest)) {
        return None;
    }
    let negated = negated || denied.is_some();
    let words = denied.unwrap_or(words).skip(if negated { pattern!("any [of]|either") } else { pattern!("both") });
    let words = words.skip(pattern!("[<following> [texts|messages|items|elements]] :"));
    let words = super::without_filler(words).trim(pattern!("<on-screen>|~ (visible|shown|displayed|present|listed)"));
    let words = if negated { words.trim(pattern!("<filler>")) } else { words };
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

/// `I see the Pay button greyed out` and `Expect Ann at the top of the list` leave out an "is".
fn seen_to_be(words: Words<'_>) -> Option<Vec<Check>> {
    if words.is(pattern!("(~ the %|\") <is> *"))
        && words.find(pattern!("that|which|where|whose|<saying>|<called>")).is_none()
    {
        return crate::read::sentence::checks(words);
    }
    words.read(pattern!("s=% ~ {p}"), |m| {
        let (subject, said) = (m.get('s')?, m.get('p')?);
        let is_thing =
            subject.end().has_quote() || subject.starts(pattern!("~ the")) && target::trailing_noun(subject).is_some();
        let is_state = STATES.leading(said.skip(pattern!("still|now"))).is_some_and(|(_, rest)| {
            !said.starts(pattern!("(on|off) _"))
                && (rest.is_empty() || rest.starts(pattern!("by default|again|(in|on) the")))
        });
        let is_rank =
            said.is(pattern!("at the [very] (top|bottom) of the [_] (list|table|results|inbox|feed)|first|last"));
        let is_value = said.is(pattern!("in the % (field|input)|in (bold|italics|<colour>)"));
        let is_name = value::proper(subject).is_some() && counted(subject).is_none();
        let is = said.between(&["is"], &[]);
        (is_thing && (is_state || said.is(pattern!("at $"))) || is_name && (is_rank || is_value))
            .then(|| super::predicated(subject, said.with(&is)))?
    })
}

/// Makes one text of `"status": "ok"`, which is shown with its quotes.
pub(super) fn with_json_member(words: Words<'_>) -> Option<Vec<Token<'_>>> {
    let is_key = |key: &Token<'_>| {
        key.text.strip_prefix('"').is_some_and(|key| key.starts_with(char::is_lowercase) && !key.contains(' '))
    };
    let at = (1..words.len())
        .find(|&at| is_key(&words[at]) && words.part(at..).starts(pattern!("\" : (\"|#|true|false|null)")))?;
    let member = words.part(at..at + 3);
    let joined = Token::new(Kind::Quoted(member.text().parts.into()), "", " ", member.span());
    Some([&words[..at], &[joined], &words[at + 3..]].concat())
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
        let is_report = words.starts(pattern!("~ (the|all)")) && words.find(pattern!("<finite>|<modal>")).is_some();
        if let Some(reported) = words.after(pattern!("~ that")).or(is_report.then_some(words)) {
            if reported.has_quote() {
                return texts(source, reported, negated);
            }
            let reported = reported.skip(pattern!("~ the"));
            let text = value::unquoted(reported).filter(|_| !negated)?;
            let text = Text { quoted: text.quoted && !is_report, ..text };
            let is_anywhere = matches!(source, Source::Element(speaker) if target::noun(speaker) == Some(Noun::Text));
            return one(contains(if is_anywhere { &Source::Screen } else { source }, text));
        }
        if words.find(pattern!("(but|,) (not|no longer)")).is_some_and(|at| words.part(at + 2..).has_capital()) {
            return None;
        }
        let words = words
            .after(pattern!("~ the"))
            .filter(|name| value::is_data(*name) && !name.ends_in_lower_case())
            .unwrap_or(words);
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
pub(super) fn texts(source: &Source, words: Words<'_>, negated: bool) -> Option<Vec<Check>> {
    words.read(pattern!("{v} [{p}]"), |m| {
        let given = m.get('v')?;
        // Unquoted text ends where a part of the page, or a style, is plainly named.
        let is_placed = m.get('p').is_some_and(|place| {
            place.is(pattern!("in (bold|italics|red|green)"))
                || place.starts(pattern!("(in|under|above|below|at|next to) ~ the"))
                    && place.ends_in_lower_case()
                    && target::trailing_noun(place).is_some()
                || place.after(pattern!("~ (under|next to)")).is_some_and(Words::has_capital)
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
pub(super) fn container(source: &Source) -> Option<Place> {
    match source {
        Source::Element(container) => Some(Place::by(RelationKind::In, container.clone())),
        Source::Screen => Some(Place::default()),
        _ => None,
    }
}

pub(super) fn inside(mut checks: Vec<Check>, container: &Place) -> Option<Vec<Check>> {
    checks.iter_mut().try_for_each(|check| scope::place_check(check, container))?;
    Some(checks)
}

pub(super) fn refuse_list(words: Words<'_>) -> Option<Vec<Check>> {
    words.refuse("may be one text or several", "Verify the list contains \"Milk\" and \"Eggs\"")
}
