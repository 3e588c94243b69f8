//! Claims that something is there: text, an element, or so many of them.

use super::{list, negate_if, object, one, record};
use crate::read::source::source;
use crate::read::target::{self, target};
use crate::read::value;
use crate::words::{Token, Words, pattern};
use crate::{Bound, Check, Claim, Comparison, Description, Noun, Quantity, RelationKind, Source, Target, Tense, Text};

/// That the subject is there, in a place if one is given.
pub(super) fn present(subject: Words<'_>, place: Option<Words<'_>>, tense: Tense) -> Option<Vec<Check>> {
    let is_screen = |place: &Words<'_>| {
        place.is(pattern!("<on-screen>"))
            || place.after(pattern!("in|on")).filter(|rest| !rest.is(pattern!("[it]"))).and_then(source)
                == Some(Source::Screen)
    };
    let place = place.filter(|place| !is_screen(place));
    // A terminal's prompt is text, not a dialog.
    let subject = match subject.after(pattern!("[the|a] [shell] prompt")).filter(|_| subject.story().in_terminal) {
        Some(prompt) => Some(prompt).filter(|prompt| prompt.has_quote())?,
        None => subject,
    };
    let whole = [subject.tokens, place.map_or(&[], |place| place.tokens)].concat();
    if let Some(checks) = record::exists(subject.with(&whole)) {
        return Some(checks);
    }
    if subject.is(pattern!("<screen>")) {
        return None;
    }
    if let Some(container) = place
        .and_then(|place| {
            source(place.after(pattern!("in|on|inside|within")).filter(|rest| !rest.is(pattern!("[[the] title]")))?)
        })
        .filter(is_value)
        && let Some(text) = value::explicit(subject)
            .or_else(|| value::value(subject).filter(|_| target::trailing_noun(subject).is_none()))
    {
        return one(Claim::Compares(container, Comparison::Contains, text));
    }
    // `a toast appears saying "Saved"`
    if place.is_some_and(|place| place.starts(pattern!("with|for|containing|showing|<saying>")))
        && target(subject).is_some_and(|thing| target::noun(&thing).is_some())
    {
        return present(subject.with(&whole), None, tense);
    }
    let text = subject.read(pattern!("[the] ~ (text|word|words|phrase|string) [:] {v}"), |m| {
        value::unquoted(
            m.get('v').filter(|words| value::is_data(*words) || subject.starts(pattern!("the (word|words|phrase)")))?,
        )
    });
    let is_figure = matches!(subject.tokens, [only] if only.is_amount());
    let claim = match (text.or_else(|| is_figure.then(|| subject.literal())), counted(subject)) {
        (Some(text), _) => shows(text, tense),
        (_, Some((quantity, items))) => {
            let mut items = target(items)?;
            // One message among others is a record, as several are.
            if target::head_words(subject).end().is(pattern!("message"))
                || subject.is(pattern!("* (unread|new|read) messages"))
            {
                items.readings.sort_by_key(|reading| reading.noun.is_some());
            }
            Claim::Count(items, quantity)
        }
        _ => {
            let thing = target(subject)?;
            as_text(&thing, tense).unwrap_or_else(|| Claim::Exists(by_role(thing, subject)))
        }
    };
    let place = super::spatial(place)?;
    let mut check = super::holds(claim);
    // Text has no looks, so `"Menu" is at the top` is about the element that holds it.
    if !place.looks.is_empty() && matches!(check.claim, Claim::Shows { .. }) {
        check.claim = Claim::Exists(target(subject)?);
    }
    crate::read::scope::place_check(&mut check, &place)?;
    Some(vec![check])
}

/// What is in a field or in the URL is no text of the page, so its absence from the page would prove nothing.
fn is_value(source: &Source) -> bool {
    match source {
        Source::Element(field) => target::noun(field) == Some(Noun::Field),
        source => *source != Source::Screen,
    }
}

/// The word "dialog" on the screen doesn't prove that `the dialog` is there.
fn by_role(mut thing: Target, words: Words<'_>) -> Target {
    // Nor does any list at all prove that `the results` are.
    if target::head_words(words).is(pattern!("[the] (result|results)")) {
        thing.readings.retain(|reading| reading.noun.is_none());
        return thing;
    }
    // Nor does a "Delete" button prove `the Delete warning`.
    let last = target::head_words(words).end();
    if !last.is(pattern!("<record>")) || last.is(pattern!("message")) {
        let is_loose = |reading: &Description| {
            reading.name.as_ref().is_some_and(|name| !name.quoted)
                && reading.qualifier.as_deref() == last.first().map(|word| word.text)
        };
        let readings: Vec<_> = thing.readings.iter().filter(|reading| !is_loose(reading)).cloned().collect();
        thing.readings = if readings.is_empty() { thing.readings } else { readings };
    }
    let first = thing.readings[0].clone();
    let is_vague =
        matches!(first.noun, None | Some(Noun::Item | Noun::Number | Noun::Section | Noun::Label | Noun::Text));
    if first.name.is_none() && !is_vague {
        thing.readings.retain(|reading| reading.noun.is_some());
        thing.phrase = None;
    }
    thing
}

pub(super) fn shows(text: Text, tense: Tense) -> Claim {
    Claim::Shows { text, place: Vec::new(), tense, listed: false, times: None, in_viewport: false }
}

/// A target that is nothing but quoted text and a place.
fn as_text(thing: &Target, tense: Tense) -> Option<Claim> {
    let Description {
        handle: None,
        ordinal: None,
        name: Some(text),
        qualifier: None,
        noun: None | Some(Noun::Text),
        looks,
        relations,
    } = &thing.readings[0]
    else {
        return None;
    };
    let places = relations.iter().all(|relation| !matches!(relation.kind, RelationKind::Of | RelationKind::With));
    (text.quoted && looks.is_empty() && places).then(|| Claim::Shows {
        text: text.clone(),
        place: relations.clone(),
        tense,
        listed: false,
        times: None,
        in_viewport: false,
    })
}

/// `3 rows`, but neither `3 items left` nor `404 Not Found`, which are text.
pub(super) fn counted(words: Words<'_>) -> Option<(Quantity, Words<'_>)> {
    // Not so `the 404 page` or `the three dots`.
    let is_definite = words.is(pattern!("~ the # (rows|items|entries|results|cards|records|options|tabs|columns)"));
    let (quantity, items) = value::quantity(words.part(usize::from(is_definite)..))?;
    let items = items.skip(pattern!("of the")).trim(pattern!("~ (in (total|all)|altogether|overall)"));
    // `2 rows of products` are 2 products.
    let items = match items.after(pattern!("(row|rows|lines) of ?~")) {
        Some(data) if data.is(pattern!("data|records")) || data.len() == 1 && target::trailing_noun(data).is_some() => {
            items.part(..1)
        }
        Some(things) if target::is_plural(target::head_words(things)) => things,
        _ => items,
    };
    if items.starts(pattern!("more|fewer|less|extra")) || target::head_words(items).find(pattern!(",|:")).is_some() {
        return None;
    }
    let head = target::head_words(items);
    let last = head.part(head.len().checked_sub(1)?..);
    let is_one = quantity.number.plain() == "1";
    let is_kind = target::trailing_noun(head).is_some() || !last.has_capital() && !last.has_quote();
    let is_message =
        last.is(pattern!("left|remaining|selected|found|more|total|ago")) || items.starts(pattern!("of|out of"));
    let agrees =
        is_one || target::is_plural(head) || last.is(pattern!("people|children")) || quantity.bound != Bound::Exactly;
    (is_kind && agrees && !is_message).then_some((quantity, items))
}

/// `no results` is a count, as the screen that has none is the one most likely to show the word.
pub(super) fn none_of(items: Words<'_>, mut checks: Vec<Check>) -> Vec<Check> {
    let kind = target::head_words(items);
    let is_record = |last: &Token<'_>| {
        last.key.strip_suffix('s').is_some_and(|one| kind.with(&[last.implied(one)]).is(pattern!("<record>|result")))
    };
    if let [Check { claim: Claim::Exists(things), negated: true, .. }] = &checks[..]
        && matches!(kind.tokens, [only] if is_record(only) && !only.capital)
    {
        let none = Quantity { bound: Bound::Exactly, number: Text::words("0") };
        checks = vec![super::holds(Claim::Count(
            target(items).filter(|_| kind.len() == items.len()).unwrap_or_else(|| things.clone()),
            none,
        ))];
    }
    checks
}

/// Changes each claim on text, and fails on any other claim.
pub(super) fn with_text(
    mut checks: Vec<Check>,
    mut change: impl FnMut(&mut bool, &mut Option<Quantity>),
) -> Option<Vec<Check>> {
    for check in &mut checks {
        let Claim::Shows { listed, times, .. } = &mut check.claim else { return None };
        change(listed, times);
    }
    Some(checks)
}

/// `Wait for "Ready"`, `Expect 4 rows`. A bare `Verify the total` says nothing that could be checked.
pub(super) fn verbless(sentence: Words<'_>, body: Words<'_>) -> Option<Vec<Check>> {
    let sentence = sentence.skip(pattern!("<actor>"));
    if sentence.starts(pattern!("check|confirm")) && !sentence.starts(pattern!("check for")) {
        return None;
    }
    if let Some(thing) =
        body.after(pattern!("for|[the] (p=presence|existence|visibility|absence) of")).filter(|thing| !thing.is_empty())
    {
        let absent = body.starts(pattern!("[the] absence"));
        return Some(negate_if(absent, object::seen(thing, absent)?));
    }
    if let Some(checks) =
        body.read(pattern!("(s=([the] ([page] <url>|page title)) [:]|[a|the] (redirect|navigation) to) v=_"), |m| {
            one(Claim::Compares(
                m.maybe('s', source)?.unwrap_or(Source::Url),
                Comparison::Equals,
                m.get('v').filter(|v| v.has_quote() || value::is_data(*v))?.literal(),
            ))
        })
    {
        return Some(checks);
    }
    let unsaid = body.part(..body.find(pattern!("<saying>|<called>")).unwrap_or(body.len()));
    let has_verb = unsaid.find(pattern!("<finite>|<be>|to _")).is_some()
        || body.before(pattern!("to <verb>|to (be|appear|disappear) [*]")).is_some();
    if sentence.starts(pattern!("assert")) && body.has_capital() && has_verb && body.starts(pattern!("you|your|we")) {
        return one(shows(value::unquoted(body)?, Tense::Present));
    }
    let awaited = sentence.starts(pattern!("wait|waits|expect|expects|expected|observe|notice"));
    let is_definite = list::texts(body, false).is_some()
        || body.has_quote()
        || counted(body).is_some()
        || body.starts(pattern!("~ no")) && target::trailing_noun(target::head_words(body)).is_some();
    if has_verb || !(awaited || is_definite) {
        return None;
    }
    // Words that are left over beside a name may be a verb that isn't known.
    let mut checks = object::seen(body, false)?;
    let mut left_over = false;
    checks
        .iter_mut()
        .for_each(|check| check.targets_mut(&mut |thing| left_over |= thing.readings[0].qualifier.is_some()));
    (awaited || !left_over).then_some(checks)
}
