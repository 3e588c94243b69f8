//! What follows "see", "says", "has" and "contains": texts, things, or a number of things.

use super::presence::{counted, present, shows, with_text};
use super::{Subject, holds, is_empty_notice, list, negate_if, one, placed, record};
use crate::read::source::source;
use crate::read::target::{self, Place};
use crate::read::{scope, value};
use crate::words::{Match, Words, pattern};
use crate::{Check, Claim, Comparison, Description, Noun, RelationKind, Source, Target, Tense, Text};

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
    if let Some(checks) = times(words).or_else(|| record::exists(words)) {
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
    Some(negate_if(denied.is_some(), checks))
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
        let words = words.trim(pattern!("<on-screen>"));
        if words.find(pattern!("or|nor")).is_some() && (negated || !words.has_capital()) {
            return words.refuse("may be one text or several", "Verify the list contains \"Milk\" and \"Eggs\"");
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

/// Marked texts, with a place if one follows.
fn texts(source: &Source, words: Words<'_>, negated: bool) -> Option<Vec<Check>> {
    words.read(pattern!("{v} [{p}]"), |m| {
        let texts = list::texts(m.get('v')?, negated)?.into_iter();
        match (source, m.get('p').filter(|place| !place.is(pattern!("<on-screen>")))) {
            // `the row shows "5" in the Stock column` places the text, not the row.
            (Source::Element(container), Some(place)) => {
                let checks = placed(texts.map(|text| holds(shows(text, Tense::Present))).collect(), Some(place))?;
                inside(checks, &Place::by(RelationKind::In, container.clone()))
            }
            (_, place) => placed(texts.map(|text| holds(contains(source, text))).collect(), place),
        }
    })
}

fn inside(mut checks: Vec<Check>, container: &Place) -> Option<Vec<Check>> {
    checks.iter_mut().try_for_each(|check| scope::place_check(check, container))?;
    Some(checks)
}

/// The part `o` of `has …` (marked `h`), `lists …` (`l`), `contains …` or `shows …`.
pub(super) fn held(s: Subject<'_>, m: &Match<'_>) -> Option<Vec<Check>> {
    let words = m.get('o').filter(|words| !words.starts(pattern!("<finite>|<be>|<modal>")) || words.has_capital())?;
    if let Some(checks) = record::logged(s, words) {
        return Some(checks);
    }
    let source = source(s.words)?;
    let container = match &source {
        Source::Element(container) => Place::by(RelationKind::In, container.clone()),
        Source::Screen => Place::default(),
        _ => {
            return texts(&source, words, s.negated)
                .or_else(|| said(&source, words.trim(pattern!("~ word")), s.negated));
        }
    };
    if m.has('l')
        && let Some(checks) = texts(&Source::Screen, words, s.negated)
    {
        return inside(with_text(checks, |listed, _| *listed = true)?, &container);
    }
    if let Source::Element(list) = &source
        && target::noun(list) == Some(Noun::Dropdown)
        && let Some(texts) = list::texts(words, s.negated)
    {
        // A dropdown shows its choice, but contains its options.
        let claim = |text| {
            if m.words.starts(pattern!("shows|show|showing|displays|display|displaying")) {
                Claim::Compares(source.clone(), Comparison::Equals, text)
            } else {
                let option = Description {
                    name: Some(text),
                    noun: Some(Noun::Option),
                    relations: container.relations.clone(),
                    ..Description::default()
                };
                Claim::Exists(Target { span: words.span(), ..option.into() })
            }
        };
        return Some(texts.into_iter().map(claim).map(holds).collect());
    }
    if let Some(checks) = texts(&source, words, s.negated) {
        return Some(checks);
    }

    let is_field = matches!(&source, Source::Element(field) if matches!(target::noun(field), Some(Noun::Field | Noun::Box | Noun::Editor | Noun::Dropdown)));
    if let Some(checks) = property(s, words).filter(|_| m.has('h')) {
        return Some(checks);
    }
    let head = target::head_words(words);
    let names_thing = words.has_quote()
        || words.starts(pattern!("~ (<the>|no|any) _")) && !words.starts(pattern!("the (word|words|number|text) _"))
        || counted(words).is_some() && !(is_field && target::trailing_noun(head).is_none())
        || target::trailing_noun(head).is_some()
            && !words.starts(pattern!("the (word|words)"))
            && !head.part(head.len() - 1..).has_capital()
            && !is_field;
    if !names_thing {
        if !is_field && words.find(pattern!("<and>|or|nor")).is_some() {
            return words.refuse("may be one text or several", "Verify the list contains \"Milk\" and \"Eggs\"");
        }
        if value::is_data(words)
            || is_field
            || words.starts(pattern!("the"))
            || !m.has('h') && words.len() == 1 && !target::is_plural(words) && !s.negated
        {
            return said(&source, words, s.negated);
        }
        return words.refuse("is a judgement, or text that needs quotes", "Verify the list contains \"green tea\"");
    }

    let mut checks = seen(words, s.negated)?;
    for check in &mut checks {
        let noun = match &check.claim {
            // `shows the weather` describes content, which only a model can recognise.
            Claim::Exists(thing)
                if target::noun(thing).is_none()
                    && !words.has_quote()
                    && !words.starts(pattern!("no|any|_ _ of"))
                    && !words.part(1..).has_capital() =>
            {
                return words
                    .refuse("is a judgement, or text that needs quotes", "Verify the list contains \"green tea\"");
            }
            Claim::Exists(thing) => target::noun(thing),
            _ => None,
        };
        // An error or a label sits beside what it belongs to as often as within it.
        let beside = matches!(noun, Some(Noun::Error | Noun::Label | Noun::Tooltip));
        match &source {
            Source::Element(owner) if beside => scope::place_check(check, &Place::by(RelationKind::Of, owner.clone()))?,
            _ => scope::place_check(check, &container)?,
        }
    }
    Some(checks)
}

/// `"Ann" has the role "Admin"` is `the role of "Ann" is "Admin"`.
pub(super) fn property(s: Subject<'_>, words: Words<'_>) -> Option<Vec<Check>> {
    let owner = target::target(s.words)?;
    let is_item = match target::noun(&owner) {
        Some(noun) => noun == Noun::Row,
        None => s.words.has_quote() || s.words.has_capital(),
    };
    words.read(pattern!("[the|a|an] k=(_ [_]) [of] v=_"), |m| {
        let key = m.get('k').filter(|key| {
            is_item
                && !key.starts(pattern!("#|<the>|no|<vague>"))
                && !key.has_quote()
                && key.before(pattern!("of")).is_none()
        })?;
        let text = m.get('v').filter(|text| text.has_quote() || value::is_data(*text) && !key.has_capital())?;
        let mut cell = target::target(key).filter(|cell| target::noun(cell).is_none())?;
        Place::by(RelationKind::Of, owner.clone()).narrow(&mut cell);
        one(Claim::Compares(Source::Element(cell), Comparison::Equals, text.literal()))
    })
}
