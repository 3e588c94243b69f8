//! The head of a target: an ordinal, looks, a name and a noun, as in `the 2nd red "Ship" button`.

use super::handle::{HANDLES, selector};
use super::name::{definite, name, qualifier};
use super::noun::{is_plural, trailing_noun, trailing_nouns};
use super::prefix::prefixes;
use super::{Place, Ranked, target};
use crate::read::value;
use crate::words::vocabulary::NOUNS;
use crate::words::{Kind, Token, Words, pattern};
use crate::{Description, Edge, Look, Noun, Ordinal, RelationKind, Target, Text};

pub(super) fn readings(words: Words<'_>) -> Vec<Ranked> {
    if let Some(handle) = HANDLES.read(words) {
        return vec![(0, Description { handle: Some(handle), ..Description::default() })];
    }
    if let [one, other] = words.split(pattern!("‖"))[..] {
        let names = [readings(one), readings(other)];
        let are_alone = super::cuts(other).is_empty() && names.iter().all(|readings| !readings.is_empty());
        return if are_alone { names.concat() } else { Vec::new() };
    }
    if let Some(variable) = value::variable(words) {
        return vec![(0, Description { name: Some(variable), ..Description::default() })];
    }
    let of_it = |kind, words, doubt| placed(readings(words), &Place::by(kind, super::it(words)), doubt);
    if let Some(rest) = words.after(pattern!("~ (its|his|her|their) !((row|line) !_)")) {
        return [of_it(RelationKind::In, rest, 0), of_it(RelationKind::Of, rest, 1)].concat();
    }
    if let Some(kind) =
        words.after(pattern!("~ (that [same]|the same|its|his|her|their)")).filter(|kind| kind.len() == 1)
    {
        let it = super::it(words).readings.remove(0);
        return match trailing_noun(kind).or_else(|| kind.is(pattern!("line")).then_some((Noun::Row, kind))) {
            Some((noun, _)) => vec![(0, Description { noun: Some(noun), ..it })],
            None => vec![(0, it)],
        };
    }
    let bare = words.after(pattern!("~ <the>")).filter(|rest| !rest.is_empty()).unwrap_or(words);
    let bare = bare.skip(pattern!("~ (displayed|visible|shown)"));
    let bare = bare.after(pattern!("~ same ?^")).unwrap_or(bare);
    let is_called = bare.find(pattern!("<called>")).is_some() || bare.has_quote() && bare.len() > 2;
    let bare = if is_called { bare.skip(pattern!("~ new")) } else { bare };
    if let Some(marked) = bracketed(bare) {
        return readings(bare.with(&marked));
    }
    if definite(bare).is_none() {
        return Vec::new();
    }
    let mut ranked = called(bare)
        .unwrap_or_else(|| if bare.has_quote() { quoted(bare) } else { unquoted(bare, bare.len() < words.len()) });
    ranked.splice(..0, owned(bare).into_iter().chain(pictured(bare)));
    // One breadcrumb is a link among the others.
    if let Some(crumb) = bare.before(pattern!("~ breadcrumb [link]")).filter(|crumb| crumb.starts(pattern!("^"))) {
        let trail = Place::by(RelationKind::In, super::of_kind(Noun::Breadcrumbs, bare));
        ranked.splice(..0, placed(readings(crumb), &trail, 0));
    }
    ranked
}

/// `[Save]`, `<Save>`, `*Save*` and `**Save**` mark a name as quotes do.
fn bracketed<'a>(words: Words<'a>) -> Option<Vec<Token<'a>>> {
    let (open, close) = [("[", "]"), ("<", ">"), ("**", "**"), ("*", "*")]
        .into_iter()
        .find(|marks| words.first().is_some_and(|first| first.text.starts_with(marks.0)))?;
    let end = words.iter().position(|token| token.text.ends_with(close))? + 1;
    let written = words.part(..end).written();
    let name = written
        .strip_prefix(open)?
        .strip_suffix(close)
        .filter(|name| name.starts_with(char::is_alphabetic) && !name.contains(['=', '"']))?;
    let token = Token::new(Kind::Quoted(Text::parse(name).parts.into()), "", " ", words.part(..end).span());
    Some([&[token], &words[end..]].concat())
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
    let is_placed = !super::cuts(words.with(&owner)).is_empty();
    let Some(mut owner) = target(words.with(&owner)) else { return Vec::new() };
    // In `the bin on Ann's row` the row is Ann's, so an owner with a preposition can only be a label.
    owner.readings.retain(|reading| !is_placed || reading.relations.is_empty());
    if owner.readings.is_empty() || is_placed && owner.readings[0].noun.is_none() {
        return Vec::new();
    }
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

/// `the button with a bin on it`, `the icon that looks like a pencil`, `the link to Help`
pub(super) fn pictured(words: Words<'_>) -> Option<Ranked> {
    let wording = pattern!(
        "k=([*] (button|icon)) ((with|showing|that looks like|shaped like) ~ <the>|with ~) {n} [icon|symbol|sign]|\
         k=([*] icon) of ~ [a|an] n=(~ !(<the>|it|<record>) _ [can|bin|glass])|k=([*] link) to {n}|k=([*] (button|tab|option)) marked {n}"
    );
    words.read(wording, |m| {
        let (named, called) = (kind(m.get('k')?, words.part(..0))?, m.get('n')?);
        let is_name = called.find(pattern!("<named>|text|id|class|css|xpath|test id|selector")).is_none()
            && super::cuts(called).is_empty()
            && named.qualifier.is_none()
            && value::address(called).is_none();
        let name = called
            .quoted()
            .or_else(|| name(called.skip(pattern!("~ the")).trim(pattern!("~ page"))))
            .filter(|_| is_name)?;
        Some((0, Description { name: Some(name), ..named }))
    })
}

/// `a dialog titled "Share"`, `the button that says Save`
fn called(words: Words<'_>) -> Option<Vec<Ranked>> {
    words.read(pattern!("{k} ~ (<named>|<saying>) [:] {n}"), |m| {
        let mut description = kind(m.get('k')?, m.words.part(..0))?;
        if !m.words.part(m.get('k')?.len()..).starts(pattern!("<called>"))
            && !gives_name(m.get('k')?, m.words.part(m.get('k')?.len()..))
        {
            return None;
        }
        let called = m.get('n')?;
        if m.get('k')?.end().is(pattern!("<remark>")) && m.words.find(pattern!("<saying>")).is_some() {
            (description.noun, description.qualifier) = (Some(Noun::Text), None);
        }
        description.qualifier.take_if(|kind| kind == "one");
        description.name =
            Some(called.quoted().or_else(|| name(called).filter(|_| super::head_of(called).len() == called.len()))?);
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
        // `the group "staff"` is as likely one of the app's records as a part of the page.
        let record =
            m.get('a').xor(m.get('z')).filter(|kind| kind.is(pattern!("group|area|region|component|container|view")));
        let record = record.map(|kind| {
            (1, Description { name: Some(name.clone()), qualifier: Some(kind.written()), ..Description::default() })
        });
        Some(
            by_handle.into_iter().chain([(0, Description { name: Some(name), ..description })]).chain(record).collect(),
        )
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
        // Nor is `the Active tab` whichever tab is active.
        if words.has_capital() && start.looks.iter().any(|look| matches!(look, Look::State(..))) {
            continue;
        }
        let rank = 2 * if is_label { taken } else { most - taken }.min(3) as u8;
        let rest = if start.ordinal.is_some() { rest.skip(pattern!("of the")) } else { rest };
        let start = if rest.is(pattern!("row|item|entry|result|one|~ <record>")) { by_position(start) } else { start };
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
                let is_result = has_article && rest.is(pattern!("result|results"));
                match (taken == 0 && (rest.has_capital() || is_result), is_plural(rest) || is_result) {
                    (true, true) => {}
                    // Counted, these are more often an app's own records than parts of a page.
                    _ if is_own_kind(rest, start.ordinal.is_some()) => ranked.push((rank + 1, named(None, Some(noun)))),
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
                let aliases = aliases(before).filter(|_| matches!(noun, Noun::Icon | Noun::Button));
                ranked.extend(aliases.into_iter().flatten().map(|alias| (rank + 1, named(Some(alias), Some(noun)))));
                ranked.push((rank + shorter + 2 * u8::from(in_label), named(Some(name), Some(noun))));
                whole_rank = rank + 1;
            }
        }
        ranked.extend(noun_first(rest, &start, has_article).map(|(doubt, description)| (rank + doubt, description)));
        ranked.extend(coded(rest, &start).filter(|_| has_article).map(|description| (rank + 2, description)));
        // A line of a table is a row.
        if let Some(before) = rest.before(pattern!("~ (line|record)")).filter(|_| !rest.story().in_terminal) {
            let called = if before.is_empty() { Some(None) } else { name(before).map(Some) };
            ranked.extend(called.map(|name| (rank + 1, named(name, Some(Noun::Row)))));
        }
        ranked.extend(
            kind_last(rest, &start)
                .filter(|_| has_article || rest.end().is(pattern!("~ (node|package|folder)")))
                .map(|description| (rank + 3, description)),
        );
        ranked.extend(name(rest).map(|name| (whole_rank, named(Some(name), None))));
    }
    ranked
}

/// `the history (clock) icon` is given two names.
fn aliases(words: Words<'_>) -> Option<[Text; 2]> {
    let written = words.written();
    let (name, other) = written.strip_suffix(')')?.split_once(" (")?;
    (!other.starts_with(char::is_numeric) && !written.contains('{')).then(|| [name, other].map(Text::words))
}

/// `the top row` is the first.
fn by_position(mut description: Description) -> Description {
    let ordinal = match description.looks[..] {
        [Look::At(Edge::Top)] => Ordinal::Nth(1),
        [Look::At(Edge::Bottom)] => Ordinal::FromEnd(1),
        _ => return description,
    };
    if description.ordinal.is_none() {
        (description.ordinal, description.looks) = (Some(ordinal), Vec::new());
    }
    description
}

fn is_own_kind(noun: Words<'_>, has_ordinal: bool) -> bool {
    noun.is(pattern!("messages|notifications|groups|tags|pages|views|containers|regions|areas|components"))
        || has_ordinal && noun.is(pattern!("message|group|container|region|component"))
}

/// `the Inject node`, `the left-pad package`: the last word says what the name is of.
fn kind_last(words: Words<'_>, start: &Description) -> Option<Description> {
    let (called, kind) = (words.part(..words.len() - 1), words.end());
    let is_name = !called.is(pattern!("new|latest|newest|oldest|next|previous|<verb>")) && prefixes(called).len() == 1;
    let is_any_kind = kind.ends_in_lower_case()
        && !is_plural(kind)
        && !kind.is(pattern!("<attribute>|up|down|in|out|on|off|all|me|now|more"))
        && trailing_noun(words).is_none();
    let is_kind =
        kind.is(pattern!("~ <record>")) || is_any_kind && value::is_data(called) && !called.ends_in_lower_case();
    if !is_name || !is_kind {
        return None;
    }
    Some(Description { name: Some(name(called)?), qualifier: Some(qualifier(kind)?), ..start.clone() })
}

/// `the invoice number INV-7`: the words before a code say what it is the code of.
fn coded(words: Words<'_>, start: &Description) -> Option<Description> {
    words.read(pattern!("~ k=(_ (number|no.|id|code|reference)) n=_"), |m| {
        let code = m.get('n').filter(|code| is_code(&code[0]))?;
        Some(Description {
            name: Some(code.text()),
            qualifier: Some(qualifier(m.get('k')?.part(..1))?),
            ..start.clone()
        })
    })
}

/// `A2`, `#12` or `1042`, which unlike `3` is unlikely to stand for anything else on a screen.
pub(super) fn is_code(word: &Token<'_>) -> bool {
    word.is_word()
        && word.text.contains(|c: char| c.is_ascii_digit())
        && (word.text.len() > 2 || word.number().is_none())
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
    let contains = matches!(noun, Table | Dialog | Sidebar | Header | Footer | Form | Navigation | Toolbar | Card)
        || noun == Noun::Dropdown && part.noun == Some(Noun::Option);
    if !contains || matches!(part.noun, Some(Noun::Field | Noun::Box | Noun::Number | Noun::Page)) && noun != Form {
        return None;
    }
    let anchor: Target = target(container)?;
    Place::by(RelationKind::In, anchor).describe(&mut part);
    let is_part = !matches!(part.noun, Some(Dialog | Noun::Button | Noun::List | Noun::Menu | Noun::Section));
    let plainly = before.is_empty() && !container.has_capital() && is_part;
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
        let is_kind = (has_article && (rest.has_capital() || words.starts(pattern!("<attribute>|<record>")))
            || !words[0].is_upper() && rest.len() == 1 && is_code(&rest[0]))
            && (!words.starts(pattern!("<verb>|new")) || words.starts(pattern!("<record>")))
            && prefixes(words).len() == 1;
        description.qualifier = Some(qualifier(words.part(..1)).filter(|_| is_kind)?);
    }
    Some((if noun.is_some() && rest.has_capital() { 0 } else { 2 }, description))
}

/// Whether the "with …" or "that says …" after a noun gives its name. What a container says is only a part of it.
pub(super) fn gives_name(kind: Words<'_>, rest: Words<'_>) -> bool {
    let Some((noun, _)) = trailing_noun(kind) else {
        return kind.is(pattern!("[<the>] [<colour>|small|little] <remark>")) && rest.starts(pattern!("<saying> \""));
    };
    let is_small = super::is_control(noun) && noun != Noun::Card
        || matches!(noun, Noun::Text | Noun::Element | Noun::MenuItem | Noun::Label);
    rest.starts(pattern!("<named>")) && !matches!(noun, Noun::Row | Noun::Item)
        || is_small
            && rest.starts(pattern!(
                "<saying>|with [the|a] (css|selector|xpath|test id|test-id|testid|data-testid|data-test-id|id|class)"
            ))
}
