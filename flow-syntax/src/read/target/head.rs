//! The head of a target: an ordinal, looks, a name and a noun, as in `the 2nd red "Ship" button`.

use super::name::{definite, name, qualifier};
use super::{Place, Ranked, target};
use crate::read::value;
use crate::words::vocabulary::{COLOURS, EDGES, LOOKS, NOUNS, STATES};
use crate::words::{Rules, Token, Words, pattern};
use crate::{Description, Handle, Look, Noun, Ordinal, RelationKind, Target, Text};

pub(super) fn readings(words: Words<'_>) -> Vec<Ranked> {
    if let Some(handle) = HANDLES.read(words) {
        return vec![(0, Description { handle: Some(handle), ..Description::default() })];
    }
    if let Some(variable) = value::variable(words) {
        return vec![(0, Description { name: Some(variable), ..Description::default() })];
    }
    if let Some(rest) = words.after(pattern!("~ its")) {
        let it = Description { handle: Some(Handle::It), ..Description::default() };
        return placed(readings(rest), &Place::by(RelationKind::In, it.into()), 0);
    }
    let bare = words.after(pattern!("~ <the>")).filter(|rest| !rest.is_empty()).unwrap_or(words);
    let bare = bare.skip(pattern!("~ (displayed|visible|shown)"));
    if definite(bare).is_none() {
        return Vec::new();
    }
    let mut ranked = called(bare)
        .unwrap_or_else(|| if bare.has_quote() { quoted(bare) } else { unquoted(bare, bare.len() < words.len()) });
    ranked.splice(..0, owned(bare));
    ranked
}

static HANDLES: Rules<Handle> = Rules::new(&[
    ("~ (it|itself|that|this|there)", |_| Some(Handle::It)),
    (
        "[the] [currently] (focused|focussed) (field|input|element|box|control)|the (current|active) (field|input|element)|\
         the (text|field) being edited",
        |_| Some(Handle::Focused),
    ),
    ("[the|an] [element [with|by|at|matching] [the]] (css [selector]|selector) [:] v=_ [element]", |m| {
        Some(Handle::Css(m.get('v').filter(|v| v.has_quote() || value::is_data(*v))?.literal()))
    }),
    ("[the|an] [element [with|by|at|matching] [the]] xpath [:] v=_ [element]", |m| {
        Some(Handle::XPath(m.get('v')?.literal()))
    }),
    ("[the|an] [element [with|by] [the|a]] (test id|test-id|testid|data-testid|data-test-id) [:] v=_ [element]", |m| {
        Some(Handle::TestId(m.get('v')?.literal()))
    }),
    ("[the|an] element (with|by) [the] id v=_", |m| {
        let id = m.get('v')?.literal().plain().replace('\\', "\\\\").replace('\'', "\\'");
        (!id.contains('{')).then(|| Handle::Css(Text::quoted(format!("[id='{id}']"))))
    }),
    ("[the|an] (element v=\"|v=\" element)", |m| selector(m.get('v')?.literal())),
]);

fn selector(text: Text) -> Option<Handle> {
    const TAGS: &str = "a body button div footer form h1 h2 h3 h4 h5 h6 header img input li main nav ol p section \
                        select span table td textarea th tr ul";
    let plain = text.plain();
    if plain.starts_with("//") || plain.starts_with("(//") || plain.starts_with("/html") {
        return Some(Handle::XPath(text));
    }
    let tag = plain.split(['#', '.', '[', ':', '>']).next().unwrap_or_default();
    let is_css = plain.len() > 1 && tag.is_empty() || TAGS.split(' ').any(|known| known == tag.trim_end());
    is_css.then_some(Handle::Css(text))
}

fn placed(mut ranked: Vec<Ranked>, place: &Place, doubt: u8) -> Vec<Ranked> {
    for (rank, description) in &mut ranked {
        *rank += doubt;
        place.describe(description);
    }
    ranked
}

/// `Ann's row`, `the dialog's title`
fn owned(words: Words<'_>) -> Vec<Ranked> {
    let Some((owner, part)) = possessive(words) else { return Vec::new() };
    let Some(owner) = target(words.with(&owner)) else { return Vec::new() };
    placed(readings(part), &Place::by(RelationKind::Of, owner), u8::from(trailing_noun(part).is_none()))
}

/// The owner without its "'s", and the words for what it owns.
pub(in crate::read) fn possessive(words: Words<'_>) -> Option<(Vec<Token<'_>>, Words<'_>)> {
    let at = words.iter().position(|token| token.key.ends_with("'s")).filter(|at| at + 1 < words.len())?;
    let (mut owner, last) = (words[..at].to_vec(), &words.tokens[at]);
    let name = &last.text[..last.text.rfind(['\'', '’'])?];
    owner.extend((!name.is_empty()).then(|| Token { capital: last.capital, ..last.implied(name) }));
    (!owner.is_empty()).then_some((owner, words.part(at + 1..)))
}

/// `a dialog titled "Share"`, `the button that says Save`
fn called(words: Words<'_>) -> Option<Vec<Ranked>> {
    words.read(pattern!("{k} ~ (<named>|s=<saying>) [:] {n}"), |m| {
        let mut description = kind(m.get('k')?, m.words.part(..0))?;
        // What a container says is only part of it, which the relation "with" covers.
        let says_all = description.noun.is_some_and(|noun| {
            super::is_control(noun) || matches!(noun, Noun::Text | Noun::Element | Noun::MenuItem | Noun::Label)
        });
        if m.has('s') && !says_all
            || matches!(description.noun, Some(Noun::Row | Noun::Item)) && m.words.find(pattern!("with")).is_some()
        {
            return None;
        }
        let called = m.get('n')?;
        description.name = Some(called.quoted().or_else(|| name(called).filter(|_| super::cuts(called).is_empty()))?);
        Some(vec![(0, description)])
    })
}

fn quoted(words: Words<'_>) -> Vec<Ranked> {
    let read = words.read(pattern!("[{a}] [:] n=\" [{z}]"), |m| {
        let nothing = words.part(..0);
        let description = kind(m.get('a').unwrap_or(nothing), m.get('z').unwrap_or(nothing))?;
        let name = m.get('n')?.quoted()?;
        // `button "#save"` may give a selector, though `the "#general" link` never does.
        let is_coded = name.plain().contains(['#', '.', '[', '/']) && description.noun.is_some() && !m.has('z');
        let handle = selector(name.clone()).filter(|_| is_coded);
        let rank = if name.plain().contains(['[', '/']) { 0 } else { 1 };
        let by_handle = handle.map(|handle| {
            (rank, Description { handle: Some(handle), ordinal: description.ordinal, ..Description::default() })
        });
        Some(by_handle.into_iter().chain([(0, Description { name: Some(name), ..description })]).collect())
    });
    read.unwrap_or_default()
}

/// What the words before and after a name say about it.
fn kind(before: Words<'_>, after: Words<'_>) -> Option<Description> {
    let (mut description, mut before) = prefixes(before).pop()?;
    let mut after = after;
    if let Some((noun, rest)) = trailing_noun(after) {
        (description.noun, after) = (Some(noun), rest);
    } else if let Some((noun, rest)) = trailing_noun(before) {
        (description.noun, before) = (Some(noun), rest);
    }
    let others = [before, after].into_iter().filter(|words| !words.is_empty()).map(qualifier);
    description.qualifier = Some(others.collect::<Option<Vec<_>>>()?.join(" ")).filter(|words| !words.is_empty());
    Some(description)
}

fn unquoted(words: Words<'_>, has_article: bool) -> Vec<Ranked> {
    let prefixes = prefixes(words);
    let most = prefixes.len() - 1;
    // `First name` and `Green tea` are labels before they are an ordinal or a colour.
    let is_label = words.has_capital() || words.starts(pattern!("<fixed-name>"));
    let mut ranked = Vec::new();
    for (taken, (start, rest)) in prefixes.into_iter().enumerate().filter(|(_, (_, rest))| !rest.is_empty()) {
        // With `Last name` missing, the last thing called "name" would be a near neighbour.
        let is_kind = rest.has_capital() || trailing_noun(rest).is_some_and(|(_, name)| name.is_empty());
        if taken > 0 && start.ordinal.is_some() && (words.starts(pattern!("<fixed-name>")) || is_label && !is_kind) {
            continue;
        }
        let rank = 2 * if is_label { taken } else { most - taken }.min(3) as u8;
        let named = |name, noun| Description { name, noun, ..start.clone() };
        if taken > 0 && rest.is(pattern!("one")) {
            ranked.push((rank, named(None, Some(Noun::Item))));
            continue;
        }
        let mut whole_rank = rank;
        for (shorter, (noun, before)) in (0..).zip(trailing_nouns(rest)) {
            let noun_words = rest.part(before.len()..);
            if before.is_empty() {
                // A capital makes `Options` a label, though `Dialog` may still be a kind.
                match (rest.has_capital() && taken == 0, is_plural(rest)) {
                    (true, true) => {}
                    (label, _) => {
                        ranked.push((rank + 2 * u8::from(label), named(None, Some(noun))));
                        whole_rank = rank + 1;
                    }
                }
            } else if let Some(name) = name(before) {
                let in_label = !super::is_control(noun) && noun_words.has_capital()
                    || !has_article && (ends_labels(noun, noun_words) || noun == Noun::Page && rest.has_capital())
                    || noun_words.is(pattern!("results"));
                ranked.extend(within(before, named(None, Some(noun)), rank));
                ranked.push((rank + shorter + 2 * u8::from(in_label), named(Some(name), Some(noun))));
                whole_rank = rank + 1;
            }
        }
        ranked.extend(noun_first(rest, &start, has_article).map(|(doubt, description)| (rank + doubt, description)));
        ranked.extend(name(rest).map(|name| (whole_rank, named(Some(name), None))));
    }
    ranked
}

/// Nouns that end labels as often as they follow them: `Add item`, `Order number`, `Chosen groups`.
fn ends_labels(noun: Noun, words: Words<'_>) -> bool {
    matches!(noun, Noun::Item | Noun::Number | Noun::Title | Noun::Image | Noun::Article)
        || is_plural(words) && matches!(noun, Noun::Section | Noun::Alert | Noun::Option)
        || words.is(pattern!("confirmation|group|view|tag"))
}

/// `the table header` is the header in the table.
fn within(container: Words<'_>, mut part: Description, rank: u8) -> Option<Ranked> {
    use Noun::{Card, Dialog, Footer, Form, Header, Navigation, Sidebar, Table, Toolbar};
    let (noun, before) = trailing_noun(container).filter(|_| super::cuts(container).is_empty())?;
    let contains = matches!(noun, Table | Dialog | Sidebar | Header | Footer | Form | Navigation | Toolbar | Card);
    if !contains || matches!(part.noun, Some(Noun::Field | Noun::Box | Noun::Number | Noun::Page)) && noun != Form {
        return None;
    }
    let anchor: Target = target(container)?;
    Place::by(RelationKind::In, anchor).describe(&mut part);
    let plainly = before.is_empty() && !container.has_capital() && !matches!(part.noun, Some(Dialog | Noun::Button));

    Some((if plainly { rank } else { rank + 3 }, part))
}

/// `button Save`, `row 3`, `the user Sam`
fn noun_first(words: Words<'_>, start: &Description, has_article: bool) -> Option<Ranked> {
    let (noun, rest) = NOUNS
        .leading(words)
        .filter(|(_, rest)| !rest.is_empty())
        .map_or_else(|| (None, words.part(1..)), |(noun, rest)| (Some(noun), rest));
    if words.has_capital() || rest.is_empty() {
        return None;
    }
    let mut description = Description { noun, ..start.clone() };
    if let (Some(Noun::Row | Noun::Column), Some(index @ 1..), None) = (noun, value::whole(rest), start.ordinal) {
        description.ordinal = Some(Ordinal::Nth(index));
        return Some((0, description));
    }
    if !value::is_data(rest) || trailing_noun(rest).is_some_and(|(noun, _)| super::is_control(noun)) {
        return None;
    }
    description.name = Some(name(rest)?);
    if noun.is_none() {
        let is_kind =
            has_article && rest.has_capital() && !words.starts(pattern!("<verb>|new")) && prefixes(words).len() == 1;
        description.qualifier = Some(qualifier(words.part(..1)).filter(|_| is_kind)?);
    }
    Some((if noun.is_some() && rest.has_capital() { 0 } else { 2 }, description))
}

/// Each way to take an ordinal and looks off the front, from taking none to taking all.
fn prefixes(mut words: Words<'_>) -> Vec<(Description, Words<'_>)> {
    let mut description = Description::default();
    let mut all = vec![(description.clone(), words)];
    loop {
        if let Some((ordinal, rest)) = ordinal(words).filter(|_| description.ordinal.is_none()) {
            (description.ordinal, words) = (Some(ordinal), rest);
        } else if let Some((looks, rest)) = looks(words) {
            description.looks.extend(looks);
            words = rest;
        } else {
            return all;
        }
        all.push((description.clone(), words));
    }
}

fn ordinal(words: Words<'_>) -> Option<(Ordinal, Words<'_>)> {
    const WORDS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth";
    let words = words.skip(pattern!("very"));
    for (wording, index) in
        [(pattern!("penultimate|second-to-last|second-last|next-to-last"), 2), (pattern!("last|final"), 1)]
    {
        if let Some(rest) = words.after(wording) {
            return Some((Ordinal::FromEnd(index), rest));
        }
    }
    let key = &*words.first()?.key;
    let digits = || ["st", "nd", "rd", "th"].iter().find_map(|ending| key.strip_suffix(ending))?.parse().ok();
    let index = WORDS.split(' ').position(|word| word == key).map(|index| index + 1).or_else(digits)?;
    let rest = words.part(1..);
    match rest.after(pattern!("[to|from] last")).filter(|_| !rest.starts(pattern!("<fixed-name>"))) {
        _ if index == 0 || rest.starts(pattern!("#")) && !rest.starts(pattern!("one")) => None,
        Some(rest) => Some((Ordinal::FromEnd(index), rest)),
        None => Some((Ordinal::Nth(index), rest)),
    }
}

fn looks(words: Words<'_>) -> Option<(Vec<Look>, Words<'_>)> {
    let colour = || {
        COLOURS
            .leading(words.skip(pattern!("bright|dark|light|pale")))
            .map(|(colour, rest)| (Look::Colour(colour), rest))
    };
    let exact = || Some((Look::Colour(value::colour(words.part(..1.min(words.len())))?), words.part(1..)));
    let state = || {
        let (meaning, rest) =
            STATES.leading(words).filter(|_| !words.starts(pattern!("on|off|in|turned|switched|valid")))?;
        Some((Look::State(meaning.0, meaning.1), rest))
    };
    if words.starts(pattern!("top bar|bottom sheet")) {
        return None;
    }
    let hex = words.first().is_some_and(|first| first.key.len() == 7);
    let single = LOOKS.leading(words).or_else(colour).or_else(state).or_else(|| exact().filter(|_| hex));
    single.map(|(look, rest)| (vec![look], rest)).or_else(|| edges(words))
}

/// `top`, or `top-left`.
pub(super) fn edges(words: Words<'_>) -> Option<(Vec<Look>, Words<'_>)> {
    if let Some((edge, rest)) = EDGES.leading(words) {
        return Some((vec![Look::At(edge)], rest));
    }
    let first = words.first()?;
    let (upright, across) = first.key.split_once('-')?;
    let edge = |word| EDGES.get(words.with(&[first.implied(word)])).map(Look::At);
    Some((vec![edge(upright)?, edge(across)?], words.part(1..)))
}

/// The longest noun that ends the words, and what is before it.
pub(in crate::read) fn trailing_noun(words: Words<'_>) -> Option<(Noun, Words<'_>)> {
    trailing_nouns(words).into_iter().next()
}

fn trailing_nouns(words: Words<'_>) -> Vec<(Noun, Words<'_>)> {
    const LONGEST: usize = 3;
    let Some(last) = words.last().filter(|last| last.is_word()) else { return Vec::new() };
    let start = words.len().saturating_sub(LONGEST);
    let mut tail = words[start..].to_vec();
    if is_plural(words) {
        let key = &*last.key;
        let singular = match key.strip_suffix("ies") {
            Some(stem) => format!("{stem}y"),
            None => key[..key.len() - if key.ends_with("xes") || key.ends_with("ches") { 2 } else { 1 }].to_owned(),
        };
        tail[words.len() - start - 1].key = singular.into();
    }
    let noun_at = |at: usize| Some((NOUNS.get(words.with(&tail[at - start..]))?, words.part(..at)));
    (start..words.len()).filter_map(noun_at).collect()
}

pub(in crate::read) fn is_plural(words: Words<'_>) -> bool {
    words.last().is_some_and(|last| last.key.len() > 2 && last.key.ends_with('s') && !last.key.ends_with("ss"))
}
