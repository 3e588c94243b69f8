//! Cuts a sentence into clauses, and restores the words that a later clause shares with an earlier one.

use super::check::{self, Lead};
use super::sequel::{about_it, does_the_same, shared_verb};
use super::{command, form, paraphrase, scope, target, value};
use crate::words::{Token, Words, pattern};
use crate::{Check, Clause, Command, Patience, TabName};

/// The words between two seams, and what they mean.
#[derive(Clone)]
pub(super) struct Segment<'a> {
    pub words: Words<'a>,
    /// The words with any shared verb or subject put back.
    pub whole: Vec<Token<'a>>,
    pub clauses: Vec<Clause>,
}

/// What stands around some words.
#[derive(Clone, Copy, Default)]
struct Setting<'s, 'a> {
    previous: Option<&'s Segment<'a>>,
    lead: Option<Lead>,
    next: Option<Words<'a>>,
}

/// The likeliest way to cut the words, and what each piece means.
pub(super) fn cut(words: Words<'_>) -> Option<Vec<Segment<'_>>> {
    scoped(words, Setting::default())
}

/// Reads words that may hold nothing but checks.
pub(super) fn checks(words: Words<'_>) -> Option<Vec<Check>> {
    checks_under(words, Lead::Stated(Patience::Step))
}

pub(super) fn clauses(words: Words<'_>) -> Option<Vec<Clause>> {
    Some(scoped(words, Setting::default())?.into_iter().flat_map(|segment| segment.clauses).collect())
}

pub(super) fn checks_under(words: Words<'_>, lead: Lead) -> Option<Vec<Check>> {
    let clauses = scoped(words, Setting { lead: Some(lead), ..Setting::default() })?
        .into_iter()
        .flat_map(|segment| segment.clauses);
    clauses.map(|clause| if let Clause::Check(check) = clause { Some(check) } else { None }).collect()
}

/// `In the dialog, …` places every clause that follows.
fn scoped<'a>(whole: Words<'a>, setting: Setting<'_, 'a>) -> Option<Vec<Segment<'a>>> {
    let words = skip_openers(whole);
    let opens = words.starts(pattern!(
        "in|inside|within|on|under|underneath|beneath|below|above|next to|beside|near|at|from|for|to the (left|right)"
    ));
    let placed = || {
        let wording = pattern!(
            "{p} (, {r}|: {r}|r=((~ <command-verb>|i|~ <actor>|there|it (<finite>|no longer|now|still)|~ the _ [_] <finite>) *))"
        );
        words.read(wording, |m| {
            let words = m.get('p').filter(|place| !place.is(pattern!("_ the (next|same|following) (page|screen)")))?;
            let rest = || scoped(m.get('r')?, Setting { previous: None, ..setting });
            if words.is(pattern!("(in|on) the ~ (new <tab>|(popup|pop-up) window)")) {
                let clauses = vec![Clause::Do(Command::SwitchTab(TabName::New))];
                return Some([vec![Segment { words, whole: Vec::new(), clauses }], rest()?].concat());
            }
            let (place, mut segments) = (target::place(words)?, rest()?);
            scope::place_all(segments.iter_mut().flat_map(|segment| &mut segment.clauses), &place)?;
            Some(segments)
        })
    };
    // A later "then" keeps its sense for the clause that it starts.
    if opens && !super::timing::opens_with_a_period(words) { placed() } else { None }
        .or_else(|| segments(if setting.previous.is_some() { whole } else { words }, setting))
}

/// The finest cut in which every segment is understood.
fn segments<'a>(words: Words<'a>, setting: Setting<'_, 'a>) -> Option<Vec<Segment<'a>>> {
    let lead = setting.lead;
    if let Some(lines) =
        words.after(pattern!("[(do|perform) <following> [steps]] [:]")).filter(|lines| lines.starts(pattern!("↵")))
    {
        let read = |line: Words<'a>| scoped(line.trim(pattern!(".|,|;")), Setting { lead, ..Setting::default() });
        return Some(value::items(lines)?.into_iter().map(read).collect::<Option<Vec<_>>>()?.concat());
    }
    let list = words.iter().position(|token| token.key == "↵").unwrap_or(words.len());
    let story = words.story();
    let seam = pattern!(
        "<seam>|<path-step>|-|–|—|:|[,] (instead of|rather than)|\
         to ~ (verify|ensure|make sure|(confirm|check|see) (that|if|whether))"
    );
    let cut = (1..list).find_map(|at| {
        let mut rest = words.part(at..).after(seam)?;
        // An arrow leads to what is expected, unless it is part of a menu path.
        if words.part(at..).starts(pattern!("<path-step>"))
            && (words[at].key == ">" || rest.find(pattern!("<finite>")).is_none())
        {
            return None;
        }
        // So does a dash or a colon, unless it is part of a label or a value.
        if words.part(at..).starts(pattern!("-|–|—|:"))
            && !(words.starts(pattern!("[<actor>] <command-verb>"))
                && rest.starts(pattern!(
                    "(~ (<the>|it|there|<actor>) [%]|\" |%) (should|must)|~ (<the>|it|there) [%] <finite>"
                )))
        {
            return None;
        }
        if words.part(at..).starts(pattern!("[,] (instead|rather)")) {
            rest = words.part(at..).skip(pattern!(","));
        } else if words[at].key == "to" {
            rest = words.part(at + 1..);
        } else if rest.is_empty() || words[at].capital && words[at].key == "and" && rest.has_capital() {
            return None;
        }
        // `a row where Name is Ann and Role is Admin` is one row.
        let is_condition = words.part(..at).before(pattern!("(where|whose) _ [_ [_]] is _ [_ [_]]")).is_some();
        if is_condition
            && words[at].key == "and"
            && rest.starts(pattern!("_ [_ [_]] is"))
            && !rest.starts(pattern!("<verb> ~ _ _|it|there"))
        {
            return None;
        }
        if words.part(..at).before(pattern!("(in|into) <prompt>")).is_some()
            && rest.is(pattern!("(accept|confirm) [it]"))
        {
            return None;
        }
        // `Click the bin, the last one in the row` is one click.
        if words.part(at..).starts(pattern!(", the [_] one !<finite>")) {
            return None;
        }
        // In `Tea is under Drinks, not Snacks`, it is the place that is denied.
        if words.part(at..).starts(pattern!(", not !<where>"))
            && words.part(..at).before(pattern!("(<be>|appear|appears) [<adverb>] [<shown>] <where> %")).is_some()
        {
            return None;
        }
        // `Undo and Redo are disabled` gives no order.
        if at == 1 && words.part(at..).starts(pattern!("(<and> ^ %) [<and> ^ %] (are|should|aren't)")) {
            return None;
        }
        words.context.story.set(story);
        let first = reworded(words.part(..at), Setting { next: Some(rest), ..setting })?;
        let mut later = story;
        first.clauses.iter().for_each(|clause| later.note_clause(clause));
        later.reads_console |= first.clauses.is_empty() && first.words.find(pattern!("console")).is_some();
        words.context.story.set(later);

        let lead = match first.clauses.last() {
            Some(Clause::Check(check)) => Some(Lead::Stated(check.patience)),
            _ => lead,
        };
        let sequel = words.part(at..words.len() - rest.len()).iter().any(|token| token.key == "then");
        let rest = if sequel { words.part(words.len() - rest.len() - 1..) } else { rest };
        let mut rest = scoped(rest, Setting { previous: Some(&first), lead, next: setting.next })?;
        if let (Some(Clause::Do(earlier)), Some(Clause::Do(later))) =
            (first.clauses.last(), rest[0].clauses.first_mut())
        {
            scope::follow(earlier, later);
        }
        Some([vec![first], rest].concat())
    });
    words.context.story.set(story);
    cut.or_else(|| Some(vec![reworded(words, setting)?]))
}

/// A segment as it stands, or in plainer words.
fn reworded<'a>(words: Words<'a>, setting: Setting<'_, 'a>) -> Option<Segment<'a>> {
    let anew = |whole: Vec<Token<'a>>| {
        let clauses = scoped(words.with(&whole), setting)?.into_iter().flat_map(|segment| segment.clauses).collect();
        Some(Segment { words, whole, clauses })
    };
    // A pair that follows an input or a whole claim belongs to it: `The row is Tea, price 3`.
    let is_part = setting.previous.is_some_and(|previous| match previous.clauses.last() {
        Some(Clause::Do(command)) => matches!(command, Command::Fill(..) | Command::Set(..)),
        _ => previous.words.find(pattern!("<finite>")).is_some(),
    });
    if is_part && words.is(pattern!("!(<plain-verb>|then) % ((=|:) *|$)")) {
        return segment(words, setting);
    }
    let unbracketed = paraphrase::without_brackets(skip_openers(words), |plainer| {
        Some(scoped(plainer, setting)?.into_iter().flat_map(|segment| segment.clauses).collect())
    });
    match unbracketed {
        Some(clauses) => Some(Segment { words, whole: skip_openers(words).to_vec(), clauses }),
        None => paraphrase::FRAMES.read(skip_openers(words), || segment(words, setting), anew),
    }
}

fn segment<'a>(words: Words<'a>, Setting { previous, lead, next }: Setting<'_, 'a>) -> Option<Segment<'a>> {
    let sequel = words.starts(pattern!("then"));
    let words = skip_openers(words);
    let read = |whole: Vec<Token<'a>>| {
        let clauses = clause(words.with(&whole), lead, next)?;
        Some(Segment { words, whole, clauses })
    };
    let noted = |alone: bool| {
        let clauses = check::terse(words, alone && next.is_none())?.into_iter().map(Clause::Check).collect();
        Some(Segment { words, whole: words.to_vec(), clauses })
    };
    let Some(previous) = previous else {
        // A note that only names a control says to click it.
        let is_control =
            pattern!("!(a|an|no|<plain-verb>) _ [_ [_]] ~ (tab|icon|button|link|menu) [(on|in|for|of|next to|at) %]");
        let clicked = || {
            let is_whole = lead.is_none() && next.is_none_or(|next| next.starts(pattern!("<plain-verb>|<select>")));
            let is_order = words.starts(pattern!("_ (<the>|\"|it)")) || words.find(pattern!("<finite>")).is_some();
            (is_whole && !is_order && words.is(is_control)).then(|| read(words.between(&["click"], &[])))?
        };
        return read(words.to_vec()).or_else(|| read(as_label(words)?)).or_else(|| noted(true)).or_else(clicked);
    };
    let before = words.with(&previous.whole);
    match previous.clauses.last() {
        Some(Clause::Check(earlier)) => {
            if let Some(checks) = check::contrast(words, earlier) {
                let clauses = checks.into_iter().map(Clause::Check).collect();
                return Some(Segment { words, clauses, ..previous.clone() });
            }
            let subject = check::subject(before).map(|subject| previous.whole[subject].to_vec());
            let shared = subject.and_then(|subject| check::with_subject(subject, words, earlier.negated));
            let echoed = || check::with_predicate(&previous.whole, words).and_then(read);
            let own = check::with_kind(before, words).unwrap_or_else(|| words.to_vec());
            // In `the buttons are Save and Cancel`, the capital shows that no order follows.
            let is_name = words.has_capital() && !sequel && !words.starts(pattern!("<plain-verb> _"));
            let alone = || read(own).filter(|own| !is_name || !matches!(own.clauses.first(), Some(Clause::Do(_))));
            let gapped = || check::with_verb(&previous.whole, words).and_then(read);
            shared.and_then(read).or_else(echoed).or_else(gapped).or_else(alone).or_else(|| noted(false))
        }
        Some(Clause::Do(earlier)) => {
            let shared = || {
                let verb = &previous.whole[..shared_verb(before, earlier, words, sequel)?];
                // `… in the first box and Bo in the second`
                let lacks_noun =
                    words.is(pattern!("* the (second|third|last)")) && target::trailing_noun(before).is_some();
                let noun = if lacks_noun { &previous.whole[before.len() - 1..] } else { &[] };
                read([verb, words.tokens, noun].concat()).filter(|later| does_the_same(earlier, &later.clauses, sequel))
            };
            let is_typed =
                matches!(earlier, Command::Type(_) | Command::Fill(..) | Command::Set(..) | Command::Search(..));
            match read(about_it(words, earlier)) {
                // In `… and the order total 5`, a word that could be a verb is more likely a noun.
                Some(own) if matches!(own.clauses[..], [Clause::Check(_)]) && words.is(pattern!("!<verify> %")) => {
                    shared().or(Some(own))
                }
                own => own.or_else(shared).or_else(|| noted(false).filter(|_| !is_typed)),
            }
        }
        _ => read(words.to_vec()),
    }
}

/// In `From shows Ann`, the capital that starts the sentence is also that of a label.
fn as_label(words: Words<'_>) -> Option<Vec<Token<'_>>> {
    let mut tokens = words.to_vec();
    let first = tokens.first_mut().filter(|first| first.is_upper() && !first.capital)?;
    first.capital = true;
    let is_label = words
        .starts(pattern!("(from|to|for|by|in|on|_ (by|on|at|to)) [_] (<finite>|<modal>)|(invalid|incorrect|wrong) _"));
    is_label.then_some(tokens)
}

/// "First" and "Next" may also start a subject, so they are dropped only before a verb or a comma.
fn skip_openers(mut words: Words<'_>) -> Words<'_> {
    while let Some(rest) = words.after(pattern!("<opener>")).filter(|rest| !rest.is_empty()) {
        if words.starts(pattern!("first|next"))
            && !words.starts(pattern!("_ (,|<plain-verb>|open|select|let's|<actor> <verb>)"))
            || rest.has_capital()
                && words.starts(pattern!("so|just|now|ok|okay"))
                && rest.find(pattern!("<finite>")).is_none()
                && !rest.starts(pattern!("<verb>|<actor>"))
        {
            break;
        }
        words = rest;
    }
    words
}

fn clause(words: Words<'_>, lead: Option<Lead>, next: Option<Words<'_>>) -> Option<Vec<Clause>> {
    let spoken = words.skip(pattern!("<actor>"));
    if let Some(command) = super::network::command(spoken) {
        // A comma before `name: value` parts the fields of a form.
        return next.is_none_or(|next| !next.starts(pattern!("_ (:|=)"))).then(|| vec![Clause::Do(command)]);
    }
    if let Some(commands) = super::timing::clock(spoken) {
        return Some(commands.into_iter().map(Clause::Do).collect());
    }
    if let Some(clauses) = super::timing::hurried(words, |rest| clause(rest, lead, next)) {
        return Some(clauses);
    }
    // In `Open Weekly reports tab`, no verb but the first is one.
    let is_order = words.starts(pattern!("<order> ^"))
        && words.find(pattern!("<finite>|<be>|<modal>")).is_none()
        && words
            .find(pattern!("reports|report|states|lists|list|mentions|links|offers|costs|changes|updates|results"))
            .is_some();
    if let Some(commands) = is_order.then(|| command::read(words)).flatten() {
        return Some(commands);
    }
    if let Some(checks) =
        check::read(words, lead.unwrap_or(Lead::None), next.is_none_or(|next| next.starts(pattern!("<plain-verb>"))))
    {
        return Some(checks.into_iter().map(Clause::Check).collect());
    }
    let asides = pattern!(
        "(read|check|open|inspect|get|look at) [the] [browser|browser's] (console [log|logs]|network (log|logs|\
         requests|traffic)|cookies)|(open|launch|start) [the|a] (browser|terminal)"
    );
    let abstains = pattern!(
        "(do not|don't) (<press> (enter|return)|submit [it|the form]) [yet]|\
         (leave|keep) (the (defaults|rest|other fields|default values)|everything [else]) [as (it is|they are|is)|alone|unchanged]|\
         (leave|keep) % (as (it is|they are|is)|alone|unchanged|untouched|(at|on) (its|the) default [value])|\
         (do not|don't) (<fill> [in|out]|change|touch|tick|<type> anything [in|into]) [%]|skip % field|\
         without (filling|entering|typing|changing) [in] anything [in|else]"
    );
    if next.is_some() && words.is(asides) || words.is(abstains) {
        return Some(Vec::new());
    }
    command::read(words).or_else(|| Some(vec![Clause::Do(form::lone_pair(words).filter(|_| lead.is_none())?)]))
}
