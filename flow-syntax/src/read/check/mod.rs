//! Checks: a subject, a group of helping verbs that may negate it, and a predicate.

mod baseline;
mod budget;
mod claim;
mod complement;
mod ellipsis;
mod fact;
mod held;
mod list;
mod object;
mod order;
mod predicate;
mod presence;
mod prose;
mod record;
mod regex;
mod statement;
mod terse;
mod verb;

pub(super) use ellipsis::{contrast, subject, with_kind, with_predicate, with_subject, with_verb};
pub(super) use list::coordinated;
use statement::{is_empty_notice, predicated, question, statement, without_filler};
pub(super) use terse::terse;

use super::target::{self, Place};
use super::{paraphrase, scope, sentence, value};
use crate::words::{Words, pattern};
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

/// A check with no verb, such as `Verify "Saved"`, is taken only if it is the `last` check: in
/// `Verify "A" and "B" are gone` the verb is still to come.
pub(super) fn read(words: Words<'_>, lead: Lead, last: bool) -> Option<Vec<Check>> {
    if let Some(checks) = super::timing::lasting(words, last).filter(|_| !matches!(lead, Lead::Stated(Patience::Wait)))
    {
        return Some(checks);
    }
    if let Some(rest) = words.after(pattern!("wait while")) {
        let [check] = statement(rest, lead)?.try_into().ok()?;
        return Some(vec![Check { negated: !check.negated, patience: Patience::Wait, ..check }]);
    }
    if let Some(joined) = object::with_json_member(words) {
        return read(words.with(&joined), lead, last);
    }
    let (own_lead, mut body) = take_lead(words);
    let lead = own_lead.map_or(lead, Lead::Stated);
    let mut patience = if let Lead::Stated(patience) = lead { patience } else { Patience::Step };

    let deadline = pattern!(
        "within d=(_ [_]) [,] {r}|{r} [,] (within|in [under|less than]|w=(for [up to|at most]|up to)|with a \
         timeout of) d=(_ [_]) [z=(to *)]"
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

    let in_viewport = body.before(pattern!("[,] without scrolling|in the viewport|above the fold|~ in view"));
    let completed = in_viewport
        .filter(|start| start.before(pattern!("<be>|not")).is_some())
        .map(|start| [start.tokens, &[start[0].implied("visible")]].concat());
    let body = completed.as_ref().map(|tokens| words.with(tokens)).or(in_viewport).unwrap_or(body).trim(pattern!(
        "[,] (not counting|excluding|besides|plus) (the|its) header [row]|(below|under) its header [row]"
    ));
    let denies =
        body.find(pattern!("<negative>")).is_some() && body.find(pattern!("says|say|reads|<saying>")).is_none();
    let body = if denies { body.trim(pattern!("~ (any more|anymore|any longer|yet)")) } else { body };
    if body.is_empty()
        || body.starts(pattern!(
            "<actor> ~ (<click>|<press>|<select>|open|type|enter|fill|tick|untick|drag|hover) !<finite> _"
        )) && !body.starts(pattern!("[the|a] (user|customer|visitor)"))
        || lead == Lead::None && is_command(body)
        || own_lead.is_none() && body.starts(pattern!("<plain-verb>")) && !body.has_capital() && is_command(body)
    {
        return None;
    }
    let verbless = || match own_lead {
        Some(_) => presence::verbless(words, body).filter(|_| last || waits),
        None => Some(negate_if(true, record::exists(body.after(pattern!("no"))?)?)),
    };
    let stated = || {
        if body.starts(pattern!("~ (is|are|does|do|can|has|did) _ _")) {
            question(body).or_else(|| statement(body, lead).filter(|_| body.starts(pattern!("_ [not] see"))))
        } else {
            statement(body, lead)
        }
    };
    let anew = |plainer: Vec<_>| sentence::checks(body.with(&plainer));
    let on_data =
        || super::network::checks(body).or_else(|| super::figure::checks(body)).or_else(|| regex::shown(body));
    let directly = || on_data().or_else(|| super::sorted::checks(body)).or_else(|| list::read(body)).or_else(stated);
    let is_order = own_lead.is_none()
        && body.starts(pattern!("<verb> !<finite>"))
        && body.find(pattern!("<finite>|<be>")).is_none();
    let mut checks =
        if is_order { directly() } else { paraphrase::CLAIMS.read(body, directly, anew) }.or_else(verbless)?;
    // What a program wrote is in its output even after it has scrolled away.
    let is_output = !value::has_lines(body)
        && body.find(pattern!("output|stdout|stderr|print|prints|printed")).is_some()
        && (words.story().in_terminal || body.find(pattern!("terminal|command|program|stdout|stderr")).is_some())
        && body.find(pattern!("no longer")).is_none();
    for check in &mut checks {
        if let Claim::Shows { tense, .. } = &mut check.claim
            && is_output
        {
            *tense = Tense::Appears;
        }
        if check.patience == Patience::Step {
            check.patience = patience;
        }
        match (&mut check.claim, in_viewport) {
            (Claim::Shows { in_viewport, .. }, Some(_)) => *in_viewport = true,
            (_, Some(_)) => return None,
            _ => {}
        }
        if prose::is_idle_denial(check, body) {
            return body
                .refuse("may deny one text or several", "Verify the list does not contain \"Milk\" or \"Eggs\"");
        }
        prose::mark(check, body);
    }
    Some(checks)
}

fn take_lead(words: Words<'_>) -> (Option<Patience>, Words<'_>) {
    let words = words
        .after(pattern!("<actor> [should|can]"))
        .filter(|rest| rest.starts(pattern!("<verify>|wait|waits|expects|verifies|checks")))
        .unwrap_or(words);
    let waiting = words.read(
        pattern!(
            "(wait|waits) [[for up to|up to|at most|for] d=(_ [_])] ((for|until|till|on) [that] {r}|that {r}|r=(to see *))|\
         (once|as soon as) {r}"
        ),
        |m| {
            let awaited = m.get('r').filter(|awaited| value::duration(*awaited).is_none())?;
            Some((Some(m.maybe('d', value::duration)?.map_or(Patience::Wait, Patience::Within)), awaited))
        },
    );
    let stating = || {
        Some((
            Some(Patience::Step),
            words.after(pattern!("(<verify>|verifies|expects|checks) [,|:] [to see] [that !(~ !<verb> _ (to <be>|to (show|say|read|have|contain))|\
            ~ [same] (row|line|card|switch|toggle|checkbox|box|field|button|dropdown|link) [<adverb>|no longer] <finite>)|if|whether] [,|:]"))?,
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
    let is_label = pattern!(
        "!(<plain-verb>|<set>|<run>|if) _ (to|in|on|for|as|up|with) [_ [_]] [button|link|option] <is> \
         (<visible>|<hidden>|enabled|disabled|(greyed|grayed) out|selected|ticked|checked|offered)"
    );
    words.starts(pattern!("<actor> ((turn|turns) (on|off|\"|the)|(choose|chooses|decide|try) to)|<verb> % (using|via) the")) || !words.is(is_label) &&
    words.starts(pattern!(
        "<plain-verb>|(replace|delete|remove|clear|erase) (what|whatever)|<verb> [_] (<the>|\"|it)|<verb> (for|to|in|on|with|as|up|down)|if"
    )) && (!words.starts(pattern!("_ [_] <finite>|see|<log-in> (button|link|form|page)|do <actor>"))
        || words.starts(pattern!("_ (what|whatever) is")))
}

/// A place that follows a predicate says where, never what with or whose.
fn spatial(words: Option<Words<'_>>) -> Option<Place> {
    // In `it shows In stock`, the capital makes a value.
    let place = words.map_or(Some(Place::default()), |words| target::place(words).filter(|_| !words.has_capital()))?;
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
