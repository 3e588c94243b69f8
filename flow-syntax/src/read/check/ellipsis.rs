//! Checks that lean on the one before: `… and is red`, `… but not "B"`.

use std::ops::Range;

use super::{list, take_lead};
use crate::read::{target, value};
use crate::words::vocabulary::{NOUNS, STATES, STYLES, TIES};
use crate::words::{Token, Words, pattern};
use crate::{Check, Claim};

/// Where the subject of a check that was understood is.
pub(in crate::read) fn subject(words: Words<'_>) -> Option<Range<usize>> {
    let body = take_lead(words).1;
    let start = words.len() - body.len();
    let end = body.find(pattern!("<finite>|<modal>|<be>|<negative>|to (be|have|contain|show|appear)|(see|sees) _"))?;
    (end > 0 && !body.starts(pattern!("no|neither|none|there"))).then_some(start..start + end)
}

/// Gives a subject to the second half of `"A" appears and is red`, or of `… is visible and enabled`.
pub(in crate::read) fn with_subject<'a>(
    mut subject: Vec<Token<'a>>,
    words: Words<'a>,
    after_negation: bool,
) -> Option<Vec<Token<'a>>> {
    let is_actor = words.with(&subject).is(pattern!("<actor>"));
    let words = words.after(pattern!("[that] (it|they)")).filter(|_| !is_actor).unwrap_or(words);
    let adjective = words.skip(pattern!("not"));
    let is_adjective = adjective.is(pattern!("<visible>"))
        || STATES.get(adjective).is_some()
        || STYLES.get(adjective).is_some()
        || TIES.leading(adjective).is_some() && !adjective.starts(pattern!("by|cost|costs|belongs|belong"))
        || value::colour(adjective).is_some();
    // In `shows Admin and Active`, the capital makes a name.
    if is_adjective && !adjective.has_capital() && (!after_negation || adjective.len() < words.len()) {
        subject.push(words[0].implied("is"));
    } else if !words
        .starts(pattern!("[<adverb>|no longer] (<finite>|<modal>)|lists|offers|turns|vanishes|(goes|fades) (away|out)"))
    {
        let bare = pattern!(
            "have|contain|show|say|be|read|(start|end) with|list|display|include|offer|turn !(on|off)|become|stay|remain|\
             appear|disappear|vanish|(go|fade) (away|out)"
        );
        subject.push(Some(words).filter(|words| !after_negation && words.starts(bare))?[0].implied("should"));
    }
    subject.extend_from_slice(&words);
    Some(subject)
}

/// The second half of `"A" appears but not "B"`.
pub(in crate::read) fn contrast(words: Words<'_>, earlier: &Check) -> Option<Vec<Check>> {
    let denied = words.after(pattern!("not|no longer|instead of|rather than")).filter(|_| !earlier.negated)?;
    let names = || {
        let is_name = value::is_data(denied) && denied.find(pattern!("<finite>|and|in the")).is_none();
        list::names(denied, true)
            .unwrap_or_else(|| vec![denied])
            .into_iter()
            .map(value::unquoted)
            .collect::<Option<_>>()
            .filter(|_| is_name)
    };
    let texts = list::texts(denied, true).or_else(names)?;
    let deny = |denied| {
        let mut check = Check { negated: true, ..earlier.clone() };
        if let Claim::Exists(thing) = &mut check.claim {
            thing.readings.truncate(1);
            let named = thing.readings[0].name.replace(denied);
            thing.phrase = None;
            return named.map(|_| check);
        }
        let (Claim::Shows { text, times: None, .. } | Claim::Compares(_, _, text)) = &mut check.claim else {
            return None;
        };
        *text = denied;
        Some(check)
    };
    texts.into_iter().map(deny).collect()
}

/// Gives the earlier predicate to the second half of `Milk is ticked and Eggs is not`.
pub(in crate::read) fn with_predicate<'a>(earlier: &[Token<'a>], words: Words<'a>) -> Option<Vec<Token<'a>>> {
    let helpers = pattern!("(is|are|should|does|do) [not] [be]|isn't|aren't|(shouldn't|doesn't|don't) [be]");
    let words = words.trim(pattern!("too|either|as well"));
    words.before(helpers).filter(|subject| !subject.is_empty())?;
    let before = words.with(earlier);
    let said = before.part(subject(before)?.end..);
    let predicate = said.skip(pattern!("<be>|<modal>|<negative>|<adverb>"));
    let needs_be = said.find(pattern!("be")).is_some() && words.before(pattern!("should [not]|shouldn't")).is_some();
    Some(
        [words.between(&[], if needs_be { &["be"] } else { &[] }), earlier[earlier.len() - predicate.len()..].to_vec()]
            .concat(),
    )
}

/// Gives the earlier verb to the second half of `Tea costs $4 and Milk $2`, or of `Ann has a badge but no photo`.
pub(in crate::read) fn with_verb<'a>(earlier: &[Token<'a>], words: Words<'a>) -> Option<Vec<Token<'a>>> {
    let before = words.with(earlier);
    let subject = subject(before).filter(|_| words.find(pattern!("<finite>|<be>")).is_none())?;
    let said = before.part(subject.end..);
    if words.starts(pattern!("~ no _")) && words.find(pattern!("<shown>")).is_none() {
        let held = said.after(pattern!("<so> (has|have|shows|show|contains|contain|offers|offer|lists|list)"))?;
        return Some([&earlier[subject.start..earlier.len() - held.len()], words.tokens].concat());
    }
    // The halves must be alike, or the second may be one more of the things that the first lists.
    let is_named = |subject: Words<'_>| subject.starts(pattern!("^|the ^"));
    let is_described = words.starts(pattern!("~ (the|its) _"));
    if !(is_described || is_named(words) && is_named(before.part(subject))) {
        return None;
    }
    let ends = [
        (pattern!("at $"), true),
        (pattern!("$"), true),
        (pattern!("as %"), false),
        (pattern!("(in|under|on) %"), false),
        (pattern!("\""), false),
        (pattern!("~ (<state>|<hidden>|<visible>)"), false),
    ];
    ends.into_iter().find_map(|(end, after_any_verb)| {
        let (verb, own) = (said.before(end)?, words.before(end)?);
        let is_verb = verb.is(pattern!("<is-so> [<shown>|marked|priced|set to]|<so> (reads|read|says|say)"))
            || after_any_verb && verb.is(pattern!("<so> (shows|show|costs|cost|<changes> to)"));
        let is_subject = own.len() > usize::from(is_described) && !own.end().is(pattern!("<where>|of|for|with|to"));
        (is_verb && is_subject).then(|| {
            [&words[..own.len()], &earlier[earlier.len() - said.len()..][..verb.len()], &words[own.len()..]].concat()
        })
    })
}

/// Gives the earlier noun to the second half of `the first panel is open and the second one is closed`.
pub(in crate::read) fn with_kind<'a>(earlier: Words<'_>, words: Words<'a>) -> Option<Vec<Token<'a>>> {
    let (noun, _) = target::trailing_noun(target::head_words(earlier.part(subject(earlier)?)))?;
    let rest = words
        .after(pattern!("the (first|second|third|fourth|last) [one]"))
        .filter(|rest| rest.starts(pattern!("<finite>")))?;
    let kind: Vec<_> = NOUNS.wording(noun).split(' ').collect();
    Some([words.part(..2).between(&[], &kind), rest.to_vec()].concat())
}
