//! Checks that lean on the one before: `… and is red`, `… but not "B"`.

use std::ops::Range;

use super::{list, take_lead};
use crate::read::value;
use crate::words::vocabulary::{STATES, STYLES};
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
        || value::colour(adjective).is_some();
    if is_adjective && (!after_negation || adjective.len() < words.len()) {
        subject.push(words[0].implied("is"));
    } else if !(words.starts(pattern!("[<adverb>|no longer] (<finite>|<modal>)"))
        || !after_negation && words.starts(pattern!("have|contain|show|say|be")))
    {
        return None;
    }
    subject.extend_from_slice(&words);
    Some(subject)
}

/// The second half of `"A" appears but not "B"`.
pub(in crate::read) fn contrast(words: Words<'_>, earlier: &Check) -> Option<Vec<Check>> {
    let texts = list::texts(words.after(pattern!("not|no longer|instead of|rather than"))?, true)
        .filter(|_| !earlier.negated)?;
    let deny = |denied| {
        let mut check = Check { negated: true, ..earlier.clone() };
        let (Claim::Shows { text, times: None, .. } | Claim::Compares(_, _, text)) = &mut check.claim else {
            return None;
        };
        *text = denied;
        Some(check)
    };
    texts.into_iter().map(deny).collect()
}
