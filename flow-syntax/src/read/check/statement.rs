//! Finds where the subject of a check ends, and reads the helping verbs that may negate it.

use super::{Lead, Subject, list, negate_if, object, predicate, presence};
use crate::read::target::{self};
use crate::read::value;
use crate::words::vocabulary::STATES;
use crate::words::{Token, Words, pattern};
use crate::{Check, Claim, Tense};

pub(super) fn statement(words: Words<'_>, lead: Lead) -> Option<Vec<Check>> {
    if let Some(things) = words.after(pattern!("there's")) {
        return object::seen(things, false);
    }
    // In `milk's gone`, nothing is owned.
    if let Some((subject, said)) = target::possessive(words)
        && said.is(pattern!("~ [still|now|not|no longer|been] (<shown>|<hidden>|<state>) [(in|on|from) %|now|again]"))
    {
        return predicated(words.with(&subject), said.with(&said.between(&["is"], &[])));
    }
    // The capital that follows shows `Last Winter` and `Red and Blue` to be names.
    let is_name =
        pattern!("(first|last|second|top|big|small|red|green|blue|yellow|orange|black|white|open|active) [and]");
    let mut tokens = words.to_vec();
    // So does the singular verb of `Photos has 4 files`.
    let is_title = words.starts(pattern!("_ [no longer|now|still] (is|has|shows|contains|lists|does|doesn't|isn't)"))
        && target::is_plural(words.part(..1))
        && target::trailing_noun(words.part(..1)).is_some();
    if (is_title || words.after(is_name).is_some_and(Words::has_capital)) && words[0].is_upper() {
        tokens[0].capital = true;
    }
    // In `Upload was refused should be shown`, the helper is the verb of the check.
    let helper = words.find(pattern!("should|must")).filter(|&at| {
        let name = words.part(..at);
        at > 2
            && name[0].is_upper()
            && !name.starts(pattern!("<the>|it|there|<actor>"))
            && name.find(pattern!("<finite>")).is_some()
            && name.find(pattern!("<seam>|\"|that|which|where|whose|if|when")).is_none()
    });
    if let Some(at) = helper {
        tokens[0].capital = true;
        return predicated(words.with(&tokens[..at]), words.part(at..));
    }
    let words = words.with(&tokens);
    let is_sure = |at: usize| {
        words.part(at..).starts(pattern!(
            "[<adverb>] (<finite>|<modal>|<negative>)|<be>|only (has|contains|shows|lists)|\
         to [<adverb>|<negative>] (be|have|contain|include|show|display|say|read|equal|match|appear|disappear|\
         exist|become|go|start|end|load|open|close|exit|finish|list|cost|come|remain|mention|stay|turn|get|offer|hold|drop|<finite>)"
        ))
    };
    let (sure, unsure): (Vec<_>, Vec<_>) = (0..words.len()).partition(|&at| is_sure(at));
    // Nothing after the first sure verb can be the end of the subject, unless that verb is in a label.
    let limit = sure.iter().copied().find(|&at| {
        !words[at].capital
            && words.part(at..).starts(pattern!("<finite>"))
            && !words.part(..at).iter().any(|token| matches!(&*token.key, "that" | "which" | "where" | "whose"))
    });
    let is_named = words.skip(pattern!("both")).has_capital()
        || words.starts(pattern!("your|you"))
        || words.after(pattern!("(the|a|an) (error|message|text|warning|heading)")).is_some_and(Words::has_capital);
    let limit =
        limit.filter(|_| !(is_named && words.before(pattern!("(is|are|be) [not] (<visible>|listed)")).is_some()));
    let starts = sure.into_iter().chain(unsure).filter(|&at| limit.is_none_or(|limit| at <= limit));
    starts.into_iter().find_map(|at| {
        let infinitive = words.part(at.saturating_sub(1)..).starts(pattern!("[_] to"))
            && words.part(..at).before(pattern!("<modal>")).is_none()
            && words.part(at..).starts(pattern!("[not] to|be|have"));
        let ends_label = words.part(at..).starts(pattern!("now|again|all|yet|then"))
            && !words.part(at..).starts(pattern!(
                "now (has|shows|reads|says|contains|lists|costs|includes|displays|offers|holds|gives|carries)"
            ))
            && (!ends_plainly(words.part(..at)) || at == 1 && words.starts(pattern!("<verb> all")));
        if ends_label
            || (infinitive || words[at].key == "=") && lead == Lead::None
            || words[at].capital && !words.part(at + 1..).starts(pattern!("<visible>|be|not"))
        {
            return None;
        }
        predicated(words.part(..at), words.part(at..))
    })
}

/// `Is the total 5?` is `The total is 5`.
pub(super) fn question(words: Words<'_>) -> Option<Vec<Check>> {
    let rest = words.after(pattern!("is|are|does|do|can|has|did"))?;
    let longest = if rest.starts(pattern!("there|<actor>")) { 2 } else { rest.len() };
    (1..longest.min(rest.len())).rev().find_map(|at| {
        let tokens = [&rest[..at], &words[..1], &rest[at..]].concat();
        predicated(rest.part(..at), words.with(&tokens[at..]))
    })
}

/// Reads the helping verbs that start `words`, and then the predicate.
pub(super) fn predicated(subject: Words<'_>, words: Words<'_>) -> Option<Vec<Check>> {
    let (mut rest, mut negated, mut is) = (words, false, false);
    let mut looks_back = None;
    loop {
        let helper = pattern!("<negative>|<modal>|<be>|<adverb>|to|(has|have|had) (been|become|got)|no longer");
        let perfect = rest.starts(pattern!(
            "(has|have) [not|now|never] (been|become|changed|appeared|disappeared|gone|exited|closed|opened|loaded|\
         moved|finished|succeeded|failed|returned|ended|stopped|quit|terminated|vanished)"
        ));
        // In `the status is Not started`, the capital starts a value.
        let is_receiving = rest.starts(pattern!("(get|gets|got) (<the>|\"|status|#)"))
            || subject.is(pattern!("<actor>")) && rest.starts(pattern!("(get|gets|got) ^"));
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
        if helpers.is(pattern!("never|no (longer|more)")) {
            looks_back = Some(if helpers.len() == 1 { Tense::Appears } else { Tense::Present });
        }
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

    let able;
    // What can be ticked need not be ticked now.
    if is && words.starts(pattern!("[<adverb>] (can|cannot|can't)")) && !rest.starts(pattern!("seen|found")) {
        let abilities =
            pattern!("e=(edited|changed|modified)|clicked|pressed|ticked|checked|selected|chosen|toggled|used");
        able = [rest[0].implied(rest.read(abilities, |m| Some(if m.has('e') { "editable" } else { "clickable" }))?)];
        rest = rest.with(&able);
    }

    let subject = without_filler(subject);
    // A name with a stray word in it would be absent whatever the screen showed.
    let rest = if negated { rest.trim(pattern!("<filler>")) } else { without_filler(rest) };
    let mut checks = Vec::new();
    let is_absence = negated || rest.starts(pattern!("<hidden>|disappear|vanish|go away"));
    if subject.before(pattern!("~ <negative> [<adverb>]")).is_some()
        || subject.is(pattern!("which|who|<actor> <modal>"))
        || rest.is(pattern!("~ not"))
    {
        return None;
    }
    // These words are no name, and a name that nothing has is absent from every screen.
    let is_adverbial = pattern!("~ (only|just|after|before|once|while|with|without|instead|upon|as|by) _");
    if subject.starts(is_adverbial)
        && value::quantity(subject).is_none()
        && (is_absence || subject.starts(pattern!("only")))
    {
        return None;
    }
    let (subjects, none) = subjects(
        subject,
        is_absence,
        !words.starts(pattern!(
            "[<adverb>] (is|isn't|was|does|doesn't|has|appears|disappears|shows|says|reads|contains)"
        )),
    )?;
    if none && negated {
        return None;
    }
    for tokens in &subjects {
        let subject = Subject { words: subject.with(tokens), negated: negated || none, denied: none, has_helpers };
        let claims = negate_if(subject.negated, predicate::read(subject, rest, is)?);
        checks.extend(if none { presence::none_of(subject.words, claims) } else { claims });
    }
    for check in &mut checks {
        if let Claim::Shows { tense, .. } = &mut check.claim
            && check.negated
        {
            *tense = looks_back.unwrap_or(*tense);
        }
    }
    Some(checks)
}

/// Drops "again" and the like, except where they may end a label, as in `Try again`.
pub(super) fn without_filler(mut words: Words<'_>) -> Words<'_> {
    let is_label = words.is(pattern!("<verb> all|* ^ <verb> all"));
    words = words.trim(pattern!("~ (any more|anymore|any longer)"));
    while let Some(rest) = words.before(pattern!("<filler>|~ <adverb>")).filter(|&rest| ends_plainly(rest) && !is_label)
    {
        words = rest;
    }
    words
}

/// Whether the last word is surely no part of a longer label.
fn ends_plainly(words: Words<'_>) -> bool {
    let Some(last) = words.len().checked_sub(1).map(|at| words.part(at..)) else { return false };
    last.is(pattern!("\"|#|<actor>|it|<url>|<visible>|<hidden>|listed|appear|appears|exist|exists|<filler>"))
        || words.ends_in_lower_case() && words.before(pattern!("~ the _ [_]")).is_some() && !last.is(pattern!("<verb>"))
        || words.before(pattern!("(greyed|grayed|crossed) out")).is_some()
        || STATES.get(last).is_some() && !last.has_capital()
        || target::trailing_noun(words).is_some()
        || last[0].text.contains(['/', '{', '@'])
}

/// Each subject of `"A" and "B"`, and whether "no" or "neither" denies them.
fn subjects<'a>(words: Words<'a>, negated: bool, plural: bool) -> Option<(Vec<Vec<Token<'a>>>, bool)> {
    if words.is_empty() {
        return Some((vec![Vec::new()], false));
    }
    let denied = words
        .after(pattern!("neither [of]|none of|~ no"))
        .filter(|rest| !rest.is_empty() && value::quantity(words).is_none());
    let is_pair = words.starts(pattern!("both"));
    let words = denied.unwrap_or(words).skip(pattern!("both [of]"));
    if is_pair && target::is_plural(words) && words.find(pattern!("and")).is_none() {
        // Which two are to be gone, only earlier steps can tell.
        return (!negated).then(|| (vec![words.between(&["2"], &[])], false));
    }
    if denied.is_some() && is_empty_notice(words) {
        return None;
    }
    if let Some(count) = target::several(words)
        .map(|items| items.len())
        .filter(|_| denied.is_none() && words.starts(pattern!("the (first|top)")))
    {
        const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
        let each = ORDINALS.get(..count)?.iter().map(|nth| words.part(3..).between(&["the", nth], &[]));
        return Some((each.collect(), false));
    }
    let items = list::coordinated(words, negated || denied.is_some(), plural)?;
    Some((items, denied.is_some()))
}

/// In `no results found`, "no" is more likely part of a message than a denial.
pub(super) fn is_empty_notice(words: Words<'_>) -> bool {
    words.find(pattern!("found|available|yet|selected")).is_some_and(|at| at > 0)
        || words.starts(pattern!("(results|data|items|records|matches|entries) (message|text|notice|placeholder)"))
}
