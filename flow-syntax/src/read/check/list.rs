//! Checks that hold lists: several checks, subjects or texts, and items in order.

use super::presence::shows;
use super::{Lead, one, order, predicated};
use crate::read::target::{self, target};
use crate::read::{sentence, value};
use crate::words::{Kind, Rules, Token, Words, pattern};
use crate::{Check, Claim, Patience, Tense, Text};

pub(super) fn read(words: Words<'_>) -> Option<Vec<Check>> {
    // These wordings have no room for a negation, which would end up in a name.
    let is_negated =
        words.find(pattern!("<negative>")).is_some_and(|at| words.part(..at).find(pattern!(":|↵")).is_none());
    RULES.read(words).filter(|_| !is_negated || words.starts(pattern!("<following>|none of")))
}

static RULES: Rules<Vec<Check>> = Rules::new(&[
    ("[(<following>|all|everything) [checks|conditions|things] [(is|are) true|hold|holds]] [:] l=(↵ *)", |m| {
        let check = |line: Words<'_>| {
            let line = line.trim(pattern!(".|,|;|and"));
            sentence::checks_under(line, Lead::Stated(Patience::Step)).or_else(|| {
                let shown = [line[0].implied("is"), line[0].implied("visible")];
                predicated(line, line.with(&shown))
                    .filter(|_| line.len() == 1 && line.has_quote())
                    .or_else(|| line.refuse("is not a check", "\"Saved\" is visible"))
            })
        };
        Some(value::items(m.get('l')?)?.into_iter().map(check).collect::<Option<Vec<_>>>()?.concat())
    }),
    (
        "{t} [should|must|to] [now|still] [be|is|are|reads|read|lists|list|shows|show|contains|contain|has|have|\
         appear] [listed|shown|displayed] ([,] <in-order> [,|:] {l}|exactly l=(: *)|{l} [,] <in-order>)",
        |m| sequence(m.get('t')?, m.get('l')?),
    ),
    ("t=([the] (first|last|top|bottom) # *) [should|must|to] [now] (are|be) [now] [:] {l}", order::leading),
    ("{c} [should] [<be>] [now] <shown> [p=((in|on|under) *)] l=((:|,|-|–|—) *)", |m| {
        let whole = [m.get('c')?.tokens, m.get('l')?.tokens].concat();
        order::enumerated(m.words.with(&whole), m.get('p'))
    }),
    ("one of (them|these|those) [should|must|to] (is|be) [<called>] {v}", |m| {
        one(shows(value::value(m.get('v').filter(|name| name.has_quote() || value::is_data(*name))?)?, Tense::Present))
    }),
    ("the ~ only {t} [<shown>] [should|must|to] [now] (is|be) [now] {v}", |m| {
        one(Claim::Sequence(target(m.get('t')?)?, vec![owner_or_value(m.get('v')?)?]))
    }),
    (
        "(only|just) {v} [should|must|to] [<be>] [now|still] (<shown>|remain|remains|appear|appears|show|shows) [{p}]",
        |m| order::only(m.get('v')?, m.get('p').filter(|place| !place.is(pattern!("<on-screen>|now")))),
    ),
    ("{t} [should|must|to] (are|be) [now] [:] {l}", |m| {
        let (items, list) = (m.get('t')?, m.get('l')?);
        let is_kind = target::is_plural(target::head_words(items)) && target::head_words(items).ends_in_lower_case();
        let is_labelled = target::head_words(items).end().is(pattern!("columns|headers|headings|tags"))
            && list.find(pattern!("<visible>|<hidden>|empty|enabled|disabled|selected|sortable")).is_none();
        sequence(items, list)
            .filter(|_| is_kind && (value::is_data(list) || is_labelled) && value::names(list).is_some())
    }),
    ("{t} [should|must|to] (are|be) l=(: ↵ *|[:] \" <and> *)", |m| sequence(m.get('t')?, m.get('l')?)),
    ("(<following>|n=(none of (these|the following))) [texts|messages|items|elements|strings|words] {p} : {l}", |m| {
        let denial = m.get('n').map(|none| none[0].implied("no"));
        let check = |item: Words<'_>| {
            let subject: Vec<_> = denial.iter().cloned().chain(item.trim(pattern!(",|.")).iter().cloned()).collect();
            predicated(item.with(&subject), m.get('p')?)
        };
        Some(value::items(m.get('l')?)?.into_iter().map(check).collect::<Option<Vec<_>>>()?.concat())
    }),
]);

/// In `the only row is Ann's`, the name is Ann.
fn owner_or_value(words: Words<'_>) -> Option<Text> {
    let is_owner = words.last()?.key.ends_with("'s");
    if is_owner { value::proper(words.with(&words.between(&[], &["row"]))) } else { value::value(words) }
}

fn sequence(items: Words<'_>, list: Words<'_>) -> Option<Vec<Check>> {
    if items.find(pattern!("<finite>|<modal>|<negative>|<following>|<actor>")).is_some()
        || items.is(pattern!("<screen>"))
    {
        return None;
    }
    let lines = value::has_lines(list);
    let text = |item: Words<'_>| {
        if lines {
            Some(item.literal())
        } else {
            value::value(item)
                .filter(|_| !item.starts(pattern!("<finite>|<modal>|<be>|not|sorted|ordered|listed|shown|displayed")))
        }
    };
    let texts: Vec<_> = value::items(list)?.into_iter().map(text).collect::<Option<_>>()?;
    if texts.len() == 1 && !lines && !list.has_quote() {
        return None;
    }
    one(Claim::Sequence(target(items)?, texts))
}

/// Splits at commas and conjunctions. "Or" is understood only under a negation, where it means both.
fn conjuncts(words: Words<'_>, negated: bool) -> Option<Vec<Words<'_>>> {
    if value::has_lines(words) {
        return value::items(words);
    }
    if words.find(pattern!("# or (more|fewer|less)")).is_some() {
        return Some(vec![words]);
    }
    let items = words.split(if negated { pattern!("[,] (or|nor)|<and>") } else { pattern!("<and>") });
    items.iter().all(|item| !item.is_empty()).then_some(items)
}

/// Unquoted names in a list. Under a negation they are parted only by "or", as "and" leaves the claim unclear.
pub(super) fn names(words: Words<'_>, negated: bool) -> Option<Vec<Words<'_>>> {
    if !negated {
        return value::names(words);
    }
    let is_list = words.find(pattern!("or|nor")).is_some() && words.find(pattern!("and")).is_none();
    conjuncts(words.skip(pattern!("either")), true)
        .filter(|items| is_list && items.iter().all(|item| value::is_data(*item)))
}

/// Each of `the columns Name, Role and Email` or `links to Help and About`, with its noun.
pub(super) fn kind_first(words: Words<'_>) -> Option<Vec<Vec<Token<'_>>>> {
    words.read(pattern!("[the] ~ k=(_ [_]) [for|to|<called>|:] {l}"), |m| {
        let kind = m.get('k').filter(|kind| {
            target::is_plural(*kind) && target::trailing_noun(*kind).is_some_and(|(_, name)| name.is_empty())
        })?;
        let list = m.get('l').filter(|list| !list.starts(pattern!("~ (for|to|in|on|of|with|are|<called>)")))?;
        let named = |name: Words<'_>| {
            let quoted = Token::new(Kind::Quoted(name.literal().parts.into()), "", " ", name.span());
            (name.quoted().is_some() || value::is_plain(name) && target::head_words(name).len() == name.len())
                .then(|| [&[quoted], kind.tokens].concat())
        };
        value::names(list)?.into_iter().map(named).collect()
    })
}

/// Texts that are each marked as a value: `"A", "B" and "C"`.
pub(super) fn texts(words: Words<'_>, negated: bool) -> Option<Vec<Text>> {
    let words =
        words.skip(pattern!("both|either|any of|all of|<following> [texts|words|messages]|the (texts|words|values)|:"));
    let text = |item: Words<'_>| value::explicit(item).or_else(|| value::has_lines(words).then(|| item.literal()));
    conjuncts(words, negated)?.into_iter().map(text).collect()
}

/// The things in `the Save button and "Draft"`, or in `the Save and Cancel buttons`.
///
/// Unquoted names are parted only if the verb lets them be `plural`, so `Terms and Conditions is shown` stays whole.
pub(in crate::read) fn coordinated<'a>(words: Words<'a>, negated: bool, plural: bool) -> Option<Vec<Vec<Token<'a>>>> {
    let named =
        words.after(pattern!("the ~ (versions|users|files|orders|products|packages|names|values|tickets|items)"));
    if let Some(names) = named
        .filter(|names| value::is_data(*names))
        .and_then(value::names)
        .filter(|_| words.find(pattern!("in|on")).is_none())
    {
        return Some(names.iter().map(|name| name.to_vec()).collect());
    }
    if let Some(things) = kind_first(words) {
        return Some(things);
    }
    let whole = vec![words.to_vec()];
    let Some(items) = conjuncts(words, negated).filter(|items| items.len() > 1) else { return Some(whole) };
    let (last, others) = items.split_last()?;
    let is_bare =
        |item: &Words<'_>| target::trailing_noun(*item).is_none() && target::head_words(*item).len() == item.len();
    if let Some((_, name)) =
        target::trailing_noun(*last).filter(|(_, name)| !name.is_empty() && target::is_plural(*last))
        && others.iter().all(is_bare)
        && value::quantity(*last).is_none()
    {
        let noun = &last[name.len()..];
        // Without its article, `Edit options` would be a label.
        let named = |name: &Words<'a>| {
            let article: &[&str] = if name.starts(pattern!("<the>")) { &[] } else { &["the"] };
            let mut tokens = [name.between(article, &[]), noun.to_vec()].concat();
            tokens[article.len()].capital |= !article.is_empty() && name[0].is_upper();
            tokens
        };
        return Some(others.iter().chain([&name]).map(named).collect());
    }
    // In `the links "A" and "B"`, the words before the first name are for all.
    let bare_names = items[1..].iter().all(|item| item.len() == 1 && item.has_quote());
    if bare_names && items[0].last().is_some_and(Token::is_quoted) {
        let kind = items[0].part(..items[0].len() - 1);
        if target::head_words(items[0]).len() < items[0].len() {
            return Some(whole);
        }
        if target::is_plural(kind) {
            return Some(items.iter().map(|item| [kind.tokens, &item[item.len() - 1..]].concat()).collect());
        }
    }
    let stands_alone = |item: &Words<'_>| {
        item.has_quote() || item.starts(pattern!("~ <the> _")) || !is_bare(item) || value::variable(*item).is_some()
    };
    // The "and" of `a row with Ann and Bo` is the row's, and that of `the Terms and Conditions link` the label's.
    let holds_names = |item: &Words<'_>| item.find(pattern!("with|containing|showing|<saying>|<called>")).is_some();
    let ends_label = words.starts(pattern!("~ <the>")) && !words[0].is_upper()
        || value::quantity(*last).is_none()
            && target::head_words(*last).ends_in_lower_case()
            && target::trailing_noun(target::head_words(*last)).is_some();
    if items[0].find(pattern!("with|containing")).is_some()
        && items[1..].iter().all(|item| !item.starts(pattern!("~ (a|an|no)")) || target::fact(*item).is_some())
        && !negated
    {
        return Some(whole);
    }
    let is_label = !plural
        && ends_label
        && items.len() == 2
        && is_bare(&items[0])
        && !words.has_quote()
        && !last.starts(pattern!("~ (<the>|no)"));
    let is_list = items.iter().all(stands_alone) && !is_label
        || value::has_lines(words)
        || words.find(pattern!("nor|or")).is_some()
        || negated && (plural || items.len() > 2)
        || plural
            && !words.story().is_rival
            && value::names(words).is_some()
            && !others.iter().any(holds_names)
            && !ends_label;
    if !is_list {
        return Some(whole);
    }
    // A place at the end may belong to all of them, and without it they would be weaker claims.
    let place = &last[target::head_words(*last).len()..];
    let shares = |item: &Words<'_>| target::head_words(*item).len() == item.len() && !value::has_lines(words);
    let placed = |item: &Words<'a>| [item.tokens, if shares(item) { place } else { &[] }].concat();
    Some(others.iter().map(placed).chain([last.to_vec()]).collect())
}
