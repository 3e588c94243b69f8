//! Checks: a subject, a group of helping verbs that may negate it, and a predicate.

mod list;
mod object;
mod predicate;
mod presence;
mod record;

use std::ops::Range;

pub(super) use list::coordinated;

use super::target::{self, Place};
use super::{scope, value};
use crate::words::vocabulary::{STATES, STYLES};
use crate::words::{Token, Words, pattern};
use crate::{Check, Claim, Patience, RelationKind, Tense};

/// Whether words such as "Verify" or "Wait until" have already said that a check follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lead {
    None,
    Stated(Patience),
}

/// The subject of a check, and whether its verbs negate what follows.
#[derive(Clone, Copy)]
struct Subject<'a> {
    words: Words<'a>,
    negated: bool,
    /// The negation is a "no" before it, as in `no row`.
    denied: bool,
    /// A word such as "should" or "is" follows it.
    has_helpers: bool,
}

pub(super) fn holds(claim: Claim) -> Check {
    Check { claim, negated: false, patience: Patience::Step }
}

fn one(claim: Claim) -> Option<Vec<Check>> {
    Some(vec![holds(claim)])
}

fn negate_if(negate: bool, mut checks: Vec<Check>) -> Vec<Check> {
    checks.iter_mut().for_each(|check| check.negated ^= negate);
    checks
}

/// A check with no verb, such as `Verify "Saved"`, is taken only as the `last` of its sentence.
pub(super) fn read(words: Words<'_>, lead: Lead, last: bool) -> Option<Vec<Check>> {
    if let Some(rest) = words.after(pattern!("wait while")) {
        let [check] = statement(rest, lead)?.try_into().ok()?;
        return Some(vec![Check { negated: !check.negated, patience: Patience::Wait, ..check }]);
    }
    let (own_lead, mut body) = take_lead(words);
    let lead = own_lead.map_or(lead, Lead::Stated);
    let mut patience = if let Lead::Stated(patience) = lead { patience } else { Patience::Step };

    let deadline = pattern!(
        "within d=(_ [_]) [,] {r}|{r} [,] (within|in [under|less than]|w=(for [up to|at most]|up to)|with a timeout of) d=(_ [_]) [z=(to *)]"
    );
    let waits = patience != Patience::Step;
    let timed = body.read(deadline, |m| {
        Some((value::duration(m.get('d')?).filter(|_| waits || !m.has('w'))?, m.get('r')?, m.get('z')))
    });
    let rejoined;
    if let Some((limit, rest, tail)) = timed {
        rejoined = [rest.tokens, tail.map_or(&[], |tail| tail.tokens)].concat();
        (patience, body) = (Patience::Within(limit), words.with(&rejoined));
    }

    let in_viewport = body.before(pattern!("[,] without scrolling|in the viewport|above the fold"));
    let body = in_viewport.unwrap_or(body).trim(pattern!("[,] (not counting|excluding|besides) the header [row]"));
    if body.is_empty()
        || lead == Lead::None && is_command(body)
        || own_lead.is_none() && body.starts(pattern!("<plain-verb>")) && !body.has_capital() && is_command(body)
    {
        return None;
    }
    let verbless = || match own_lead {
        Some(_) => presence::verbless(words, body).filter(|_| last || waits),
        None => Some(negate_if(true, record::exists(body.after(pattern!("no"))?)?)),
    };
    let mut checks = list::read(body)
        .or_else(|| {
            if body.starts(pattern!("~ (is|are|does|do|can|has|did) _ _")) {
                question(body).or_else(|| statement(body, lead).filter(|_| body.starts(pattern!("_ [not] see"))))
            } else {
                statement(body, lead)
            }
        })
        .or_else(verbless)?;
    for check in &mut checks {
        if check.patience == Patience::Step {
            check.patience = patience;
        }
        match (&mut check.claim, in_viewport) {
            (Claim::Shows { in_viewport, .. }, Some(_)) => *in_viewport = true,
            (_, Some(_)) => return None,
            _ => {}
        }
    }
    Some(checks)
}

fn take_lead(words: Words<'_>) -> (Option<Patience>, Words<'_>) {
    let words = words
        .after(pattern!("<actor> [should|can]"))
        .filter(|rest| rest.starts(pattern!("<verify>|wait|waits|expects|verifies|checks")))
        .unwrap_or(words);
    let waiting = words.read(
        pattern!("(wait|waits) [[for up to|up to|at most|for] d=(_ [_])] (for|until|till|on) [that] {r}"),
        |m| {
            let awaited = m.get('r').filter(|awaited| value::duration(*awaited).is_none())?;
            Some((Some(m.maybe('d', value::duration)?.map_or(Patience::Wait, Patience::Within)), awaited))
        },
    );
    let stating = || {
        Some((
            Some(Patience::Step),
            words.after(pattern!("(<verify>|verifies|expects|checks) [,|:] [to see] [that|if|whether] [,|:]"))?,
        ))
    };
    let stating = || {
        stating().map(|(lead, rest): (_, Words<'_>)| {
            // `Expect to see …` keeps its verb.
            let sees = words.part(..words.len() - rest.len()).before(pattern!("to see")).is_some();
            (lead, if sees { words.part(words.len() - rest.len() - 2..) } else { rest })
        })
    };
    waiting.or_else(stating).unwrap_or((None, words))
}

/// Whether words with no lead start as an action does. `Search results` and `Submit button` start subjects.
fn is_command(words: Words<'_>) -> bool {
    words.starts(pattern!("<plain-verb>|<verb> [_] (<the>|\"|it)|<verb> (for|to|in|on|with|as|up|down)|if"))
        && !words.starts(pattern!("_ [_] <finite>|see|<log-in> (button|link|form|page)|do <actor>"))
}

fn statement(words: Words<'_>, lead: Lead) -> Option<Vec<Check>> {
    if let Some(things) = words.after(pattern!("there's")) {
        return object::seen(things, false);
    }
    let is_sure = |at: usize| {
        words.part(at..).starts(pattern!("[<adverb>] (<finite>|<modal>|<negative>)|<be>|to [<adverb>|<negative>] (be|have|contain|include|show|display|say|read|equal|match|appear|disappear|exist|become|go|start|end|load|open|close|exit|finish|list)"))
    };
    let (sure, unsure): (Vec<_>, Vec<_>) = (0..words.len()).partition(|&at| is_sure(at));
    // Nothing after the first sure verb can be the end of the subject, unless that verb is in a label.
    let limit = sure.iter().copied().find(|&at| {
        !words[at].capital
            && words.part(at..).starts(pattern!("<finite>"))
            && !words.part(..at).iter().any(|token| matches!(&*token.key, "that" | "which" | "where" | "whose"))
    });
    let starts = sure.into_iter().chain(unsure).filter(|&at| limit.is_none_or(|limit| at <= limit));
    starts.into_iter().find_map(|at| {
        let infinitive = words.part(at.saturating_sub(1)..).starts(pattern!("[_] to"))
            && !words.part(..at).before(pattern!("<modal>")).is_some()
            && words.part(at..).starts(pattern!("[not] to|be|have"));
        let ends_label = words.part(at..).starts(pattern!("now|again|all|yet|then")) && !ends_plainly(words.part(..at));
        if ends_label
            || infinitive && lead == Lead::None
            || words[at].capital && !words.part(at + 1..).starts(pattern!("<visible>|be|not"))
        {
            return None;
        }
        predicated(words.part(..at), words.part(at..))
    })
}

/// `Is the total 5?` is `The total is 5`.
fn question(words: Words<'_>) -> Option<Vec<Check>> {
    let rest = words.after(pattern!("is|are|does|do|can|has|did"))?;
    let longest = if rest.starts(pattern!("there|<actor>")) { 2 } else { rest.len() };
    (1..longest.min(rest.len())).rev().find_map(|at| {
        let tokens = [&rest[..at], &words[..1], &rest[at..]].concat();
        predicated(rest.part(..at), words.with(&tokens[at..]))
    })
}

/// Reads the helping verbs that start `words`, and then the predicate.
fn predicated(subject: Words<'_>, words: Words<'_>) -> Option<Vec<Check>> {
    let (mut rest, mut negated, mut never, mut is) = (words, false, false, false);
    loop {
        let helper = pattern!("<negative>|<modal>|<be>|<adverb>|to|(has|have|had) (been|become|got)|no longer");
        let perfect = rest.starts(pattern!("(has|have) [not|now|never] (been|become|appeared|disappeared|gone|exited|closed|opened|loaded|finished|succeeded|failed|returned|ended|stopped|quit|terminated|vanished)"));
        // In `the status is Not started`, the capital starts a value.
        let is_receiving = rest.starts(pattern!("(get|gets|got) (<the>|\")"));
        let starts_value = is_receiving
            || rest.starts(pattern!("no more than"))
            || is && rest.has_capital() && !rest[0].text.chars().all(char::is_uppercase) && !words.has_capital();
        let Some(after) = rest
            .after(helper)
            .or_else(|| perfect.then(|| rest.part(1..)))
            .filter(|after| !starts_value && !after.is_empty())
        else {
            break;
        };
        let helpers = rest.part(..rest.len() - after.len());
        negated ^= helpers.is(pattern!("<negative>"));
        never |= helpers.is(pattern!("never"));
        is |= helpers.is(pattern!("<be>|(has|have|had) (been|become)"));
        rest = after;
    }
    let has_helpers = rest.len() < words.len();
    // `contains not "x"`, as other languages put it.
    let reordered: Vec<Token<'_>>;
    if !is && rest.starts(pattern!("(contains|has|shows|matches|equals) ~ not")) {
        reordered = [&rest[..1], &rest[2..]].concat();
        (rest, negated) = (rest.with(&reordered), !negated);
    }

    let subject = without_filler(subject);
    let rest = without_filler(rest);
    let mut checks = Vec::new();
    let (subjects, none) = subjects(subject)?;
    if none && negated {
        return None;
    }
    for tokens in &subjects {
        let subject = Subject { words: subject.with(tokens), negated: negated || none, denied: none, has_helpers };
        checks.extend(negate_if(subject.negated, predicate::read(subject, rest, is)?));
    }
    for check in &mut checks {
        if let (Claim::Shows { tense, .. }, true) = (&mut check.claim, never && check.negated) {
            *tense = Tense::Appears;
        }
    }
    Some(checks)
}

/// Drops "again" and the like, except where they may end a label, as in `Try again`.
fn without_filler(mut words: Words<'_>) -> Words<'_> {
    while let Some(rest) = words.before(pattern!("<filler>|~ <adverb>")).filter(|&rest| ends_plainly(rest)) {
        words = rest;
    }
    words
}

/// Whether the last word is surely no part of a longer label.
fn ends_plainly(words: Words<'_>) -> bool {
    let Some(last) = words.len().checked_sub(1).map(|at| words.part(at..)) else { return false };
    last.is(pattern!("\"|#|<actor>|it|<url>|<visible>|<hidden>|listed|appear|appears|exist|exists|<filler>"))
        || STATES.get(last).is_some() && !last.has_capital()
        || target::trailing_noun(words).is_some()
        || last[0].text.contains(['/', '{', '@'])
}

/// Each subject of `"A" and "B"`, and whether "no" or "neither" denies them.
fn subjects<'a>(words: Words<'a>) -> Option<(Vec<Vec<Token<'a>>>, bool)> {
    if words.is_empty() {
        return Some((vec![Vec::new()], false));
    }
    let denied = words
        .after(pattern!("neither [of]|none of|~ no"))
        .filter(|rest| !rest.is_empty() && value::quantity(words).is_none());
    let words = denied.unwrap_or(words).skip(pattern!("both [of]"));
    if denied.is_some() && is_empty_notice(words) {
        return None;
    }
    let items = list::coordinated(words, denied.is_some())?;
    Some((items, denied.is_some()))
}

/// In `no results found`, "no" is more likely part of a message than a denial.
fn is_empty_notice(words: Words<'_>) -> bool {
    words.find(pattern!("found|available|yet|selected")).is_some_and(|at| at > 0)
}

/// A place that follows a predicate says where, never what with or whose.
fn spatial(words: Option<Words<'_>>) -> Option<Place> {
    let place = words.map_or(Some(Place::default()), target::place)?;
    let describes =
        place.relations.first().is_some_and(|first| matches!(first.kind, RelationKind::Of | RelationKind::With));
    (!describes).then_some(place)
}

/// Applies the part of a match that places its checks, if there is one.
fn placed(mut checks: Vec<Check>, place: Option<Words<'_>>) -> Option<Vec<Check>> {
    let place = spatial(place)?;
    checks.iter_mut().try_for_each(|check| scope::place_check(check, &place))?;
    Some(checks)
}

/// Where the subject of a check that was understood is.
pub(super) fn subject(words: Words<'_>) -> Option<Range<usize>> {
    let body = take_lead(words).1;
    let start = words.len() - body.len();
    let end = body.find(pattern!("<finite>|<modal>|<be>|<negative>|to (be|have|contain|show|appear)|(see|sees) _"))?;
    (end > 0 && !body.starts(pattern!("no|neither|none|there"))).then_some(start..start + end)
}

/// Gives a subject to the second half of `"A" appears and is red`, or of `… is visible and enabled`.
pub(super) fn with_subject<'a>(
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
pub(super) fn contrast(words: Words<'_>, earlier: &Check) -> Option<Vec<Check>> {
    let texts = list::texts(words.after(pattern!("not"))?, true).filter(|_| !earlier.negated)?;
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
