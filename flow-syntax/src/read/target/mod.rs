//! Targets: a head that names a thing, then words that place it.
//!
//! A preposition may be syntax or part of a label (`Sign in button`), so each likely cut gives a reading.

mod cut;
mod fact;
mod handle;
mod head;
mod name;
mod noun;
mod place;
mod prefix;

pub(super) use fact::{attribute, fact};
pub(super) use head::possessive;
pub(super) use noun::{is_plural, trailing_noun};
pub(super) use place::{Place, place};

use cut::{cuts, head_of, is_firm};

use super::value;
use crate::words::{Token, Words, pattern};
use crate::{Description, Handle, Look, Noun, Ordinal, RelationKind, Target, Text, limits};

const MOST_READINGS: usize = 8;

/// A reading, and how unlikely it is.
type Ranked = (u8, Description);

pub(super) fn target(words: Words<'_>) -> Option<Target> {
    let (known, key) = (&words.context.targets, words.fingerprint());
    if let Some(target) = known.borrow().get(&key).filter(|_| words.context.spend(words.len())) {
        return target.clone();
    }
    let target = likeliest_first(words);
    known.borrow_mut().insert(key, target.clone());
    target
}

fn likeliest_first(whole: Words<'_>) -> Option<Target> {
    let mut target = described(whole)?;
    let region = match &target.readings[0] {
        // Of all the panels on a page, `the panel that opens` is the one that lies over it.
        panel @ Description { noun: Some(Noun::Section), .. }
            if whole.is(pattern!(
                "the (_ (that|which) !(has|is|contains|shows !up|says) *|(slide-out|slide-in|flyout|fly-out|sliding) _)"
            )) =>
        {
            Some(Description { name: Some(Text::words("popup")), ..panel.clone() })
        }
        bar @ Description { name: None, .. }
            if let Some(edge) =
                whole.read(pattern!("the bar (at|on|along) the e=(top|bottom) [of <screen>]"), |m| m.get('e')) =>
        {
            Some(Description { name: Some(edge.text()), noun: bar.noun, ..Description::default() })
        }
        _ => None,
    };
    target.readings = region.map_or(target.readings, |region| vec![region]);
    if let field @ Description { noun: Some(Noun::Field), name: None, .. } = &target.readings[0]
        && head_words(whole).before(pattern!("text area|textarea")).is_some()
    {
        let looks = field.looks.iter().copied().filter(|look| !matches!(look, Look::Big | Look::Main)).collect();
        target.readings.insert(0, Description { noun: Some(Noun::Editor), looks, ..field.clone() });
    }
    // `the list of orders` is the orders list.
    let of_kind = whole.read(pattern!("the ~ n=(list|table) of ~ k=_"), |m| {
        let (noun, kind) = (trailing_noun(m.get('n')?)?.0, m.get('k').filter(|kind| kind[0].key.ends_with('s'))?);
        Some(Description { name: Some(kind.text()), noun: Some(noun), ..Description::default() })
    });
    target.readings.extend(of_kind);
    Some(target)
}

fn described(whole: Words<'_>) -> Option<Target> {
    let words = whole.trim(pattern!(
        "[shown|displayed|visible] <on-screen>|(that|which) [just] (appears|appear|appeared|opens|opened|(shows|pops|comes|slides|drops) (up|in|down|out)|is (shown|displayed))"
    ));
    let words = if whole.is(pattern!("* (in|on|from|of) the (panel|pane) that *")) { whole } else { words };
    let holds = words.find(pattern!("with|has|containing")).is_some();
    let words = if holds { words.trim(pattern!("(in|on) it")) } else { words };
    let is_described = words.starts(pattern!("~ the _ _")) && words.part(..words.len() - 1).ends_in_lower_case();
    let words = if is_described { words.trim(pattern!("~ (shown|displayed|listed|underneath|below)")) } else { words };
    if let Some(plainer) = recounted(words).or_else(|| ungrouped(words)) {
        return described(words.with(&plainer)).map(|target| Target { span: words.span(), ..target });
    }
    let cuts = cuts(words);
    if cuts.len() > limits::RELATIONS {
        return words.refuse("places its target in too many ways", "Click \"Edit\" in the row for \"Ann\"");
    }

    let mut ranked = Vec::new();
    for &(at, doubt) in &cuts {
        let (head, rest) = (words.part(..at), words.part(at..));
        let (heads, places) = match record(head, rest) {
            Some(record) => record,
            None => match head::readings(head) {
                heads if heads.is_empty() => continue,
                heads => (heads, place::readings(rest)),
            },
        };
        // `the message for Ann` is more often a column than any text.
        let is_column = head.is(pattern!("[the] message")) && rest.starts(pattern!("of|for"));
        let heads: Vec<_> = heads
            .into_iter()
            .map(|(rank, head)| (rank + 2 * u8::from(is_column && head.name.is_none()), head))
            .collect();
        if rest.after(pattern!("of|for")).is_some_and(fact::is_the_page) {
            ranked
                .extend(heads.iter().filter(|head| head.1.name.is_some()).map(|(rank, head)| (rank + 5, head.clone())));
        }
        for (later, place) in (0..).zip(places) {
            ranked.extend(heads.iter().cloned().map(|(rank, mut head)| {
                place.describe(&mut head);
                (rank + doubt + 2 * later, head)
            }));
        }
        if doubt == 0 && is_firm(words, at) && !ranked.is_empty() {
            break;
        }
    }
    // Unquoted words that a firm preposition parts are one label only as the phrase.
    let parted = cuts.iter().any(|&(at, doubt)| doubt == 0 && is_firm(words, at));
    let is_label =
        |head: &Description| head.noun.is_some_and(is_control) && words.skip(pattern!("<the>")).has_capital();
    let is_marked = words.has_quote();
    let whole = head::readings(words)
        .into_iter()
        .filter(|(_, head)| !parted || is_marked || head.handle.is_some() || is_label(head));
    let whole = whole.chain(head::pictured(words.skip(pattern!("~ <the>"))).filter(|_| parted));
    let doubt = if is_marked || cuts.is_empty() { 0 } else { 2 + 2 * u8::from(parted) };
    let whole: Vec<_> = whole.map(|(rank, head)| (rank + doubt, head)).collect();
    ranked.splice(..0, whole);
    gather(words, ranked)
}

/// `the second icon from the right` is the second to last.
fn recounted(words: Words<'_>) -> Option<Vec<Token<'_>>> {
    let wording = pattern!(
        "o=([the] (first|second|third|fourth|fifth)) {k} from the (top|left|e=(bottom|right|end)) [p=((<where>|of) *)]"
    );
    words.read(wording, |m| {
        let (ordinal, place) = (m.get('o')?, m.get('p').map_or(&[][..], |place| place.tokens));
        Some(
            [&ordinal.between(&[], if m.has('e') { &["to", "last"] } else { &[] }), m.get('k')?.tokens, place].concat(),
        )
    })
}

/// `the row of tabs` is the tabs.
fn ungrouped(words: Words<'_>) -> Option<Vec<Token<'_>>> {
    let group = pattern!("[the] ~ (row|list|strip|set) of ?(tabs|suggestions|options|choices)");
    Some(words.after(group)?.between(&["the"], &[]))
}

/// Makes "it" and "its" stand for an owner, and says whether the target had either.
pub(super) fn bind(target: &mut Target, owner: &Target) -> bool {
    if target.readings[0] == it_alone() {
        target.clone_from(owner);
        return true;
    }
    // `its heading` is the one that bears the owner's name.
    let titled = match &target.readings[0] {
        part @ Description {
            noun: Some(Noun::ColumnHeader | Noun::Header | Noun::Heading | Noun::Title),
            name: None,
            ..
        } if matches!(&part.relations[..], [its] if its.anchor.readings[0] == it_alone()) => {
            Some(Description { noun: part.noun, qualifier: None, ..owner.readings[0].clone() })
        }
        _ => None,
    };
    let mut is_bound = false;
    for reading in &mut target.readings {
        reading.relations.iter_mut().for_each(|relation| is_bound |= bind(&mut relation.anchor, owner));
        if reading.handle.take_if(|handle| *handle == Handle::It).is_some() {
            Place::by(RelationKind::Of, owner.clone()).describe(reading);
            is_bound = true;
        }
    }
    target.readings.splice(..0, titled.filter(|titled| titled.name.is_some()));
    is_bound
}

fn it_alone() -> Description {
    Description { handle: Some(Handle::It), ..Description::default() }
}

/// `the message from Ann`, `the one sent to Bo`, `a new row for Cy`: a record, known by what it holds.
fn record(head: Words<'_>, rest: Words<'_>) -> Option<(Vec<Ranked>, Vec<Place>)> {
    if let Some(kind) =
        head.after(pattern!("[a|the] ~ new")).filter(|kind| kind.is(pattern!("row|item|entry|card|<record>")))
    {
        let described = rest.starts(pattern!("for|with|containing"));
        return record(kind, rest).or_else(|| described.then(|| (head::readings(kind), place::readings(rest))));
    }
    // What a view is for is what it shows.
    if head.before(pattern!("~ (calendar|preview|chart|graph)")).is_some()
        && let Some(subject) = rest.after(pattern!("for ?^"))
    {
        let shown = place(rest.with(&subject.between(&["containing"], &[])));
        return Some((head::readings(head), shown.into_iter().chain(place::readings(rest)).collect()));
    }
    let kind = head.before(pattern!("~ (<record>|one)")).map(|_| head.end())?;
    let mut places = place::readings(rest);
    if let Some(sender) =
        rest.after(pattern!("from")).filter(|sender| sender.has_quote() || value::is_data(*sender) || sender.len() == 1)
    {
        let sent = [&[rest[0].implied("sent")], rest.tokens].concat();
        places.splice(..0, place(sender.with(&sent)));
    }
    let holds = places.first()?.relations.first()?.kind == RelationKind::With;
    if !kind.is(pattern!("one")) && (!holds || rest.starts(pattern!("<saying>|<named>"))) {
        return None;
    }
    let item = [&head[..head.len() - 1], &[kind[0].implied("item")]].concat();
    let items =
        head::readings(head.with(&item)).into_iter().filter(|(_, item)| item.noun.is_some() && item.name.is_none());
    let mut heads = if kind.is(pattern!("one")) { Vec::new() } else { head::readings(head) };
    // `a message containing "x"` may be a notice, but one from somebody is no mere text.
    heads.retain(|(_, head)| {
        head.noun != Some(Noun::Text) || head.name.is_some() || rest.starts(pattern!("containing|with \""))
    });
    heads.extend(items.map(|(rank, item)| (rank + 2, item)));
    Some((heads, places))
}

/// What another target is placed by. There, `Shelf A2` may be shown as just "A2".
pub(super) fn owner(words: Words<'_>) -> Option<Target> {
    let mut owner = target(words)?;
    if let [kind, code] = words.tokens
        && kind.text.chars().all(char::is_alphabetic)
        && head::is_code(code)
        && owner.readings.iter().all(|reading| reading.noun.is_none() && reading.qualifier.is_none())
    {
        let (name, qualifier) = (Some(words.end().text()), Some(kind.key.to_string()));
        owner.readings.push(Description { name, qualifier, ..Description::default() });
    }
    Some(owner)
}

/// Each of `the first three rows`.
pub(super) fn several(words: Words<'_>) -> Option<Vec<Target>> {
    const MOST: usize = 20;
    words.read(pattern!("[the] (first|top|l=(last|bottom)) n=# {t}"), |m| {
        let (count, items) = (value::whole(m.get('n')?).filter(|count| (2..=MOST).contains(count))?, m.get('t')?);
        let first = items.between(&["the", "first"], &[]);
        let mut item = target(items.with(&first)).filter(|_| is_plural(head_words(items)))?;
        item.phrase = None;
        item.readings.retain(|reading| reading.ordinal.is_some());
        let nth = |index| {
            let ordinal = if m.has('l') { Ordinal::FromEnd(count - index) } else { Ordinal::Nth(index + 1) };
            item.readings.iter_mut().for_each(|reading| reading.ordinal = Some(ordinal));
            item.clone()
        };
        Some((0..count).map(nth).collect::<Vec<_>>()).filter(|items| !items[0].readings.is_empty())
    })
}

/// The control of a pager that `page 2` or `the next page` stands for.
pub(super) fn page(words: Words<'_>) -> Option<Target> {
    let wording = pattern!(
        "[the] (page [number] n=#|o=_ page) [of (the _ [_]|results)] [(in|on|using|with|via|from) [the] \
         (pager|pagination|paginator|page (numbers|links|buttons)) [controls|links|bar] [{p}]|\
         (using|with|via) the (arrow|arrows|buttons|links) [{p}]]"
    );
    words.read(wording, |m| {
        let named = |name: &str, noun| Description { name: Some(Text::words(name)), noun, ..Description::default() };
        let turn = m.get('o').filter(|turn| turn.is(pattern!("next|previous|first|last")));
        let number = m.get('n').and_then(value::whole::<usize>).or_else(|| prefix::nth(m.get('o')?));
        let mut readings = Vec::new();
        if let Some(number) = number.map(|number| number.to_string()) {
            let pagers = ["pagination", "pager", "paging"].map(|pager| named(pager, None)).to_vec();
            let mut link = named(&number, None);
            Place::by(RelationKind::In, Target { span: words.span(), phrase: None, readings: pagers })
                .describe(&mut link);
            readings.extend([named(&format!("page {number}"), None), link]);
            // A number in a table leads to a record.
            let outside = Place::by(RelationKind::NotIn, of_kind(Noun::Table, words));
            for mut control in [Noun::Button, Noun::Link].map(|noun| named(&number, Some(noun))) {
                outside.describe(&mut control);
                readings.push(control);
            }
        }
        readings.extend(
            turn.iter().flat_map(|turn| [named(&format!("{} page", turn[0].key), None), named(&turn[0].key, None)]),
        );
        let is_placed = m.get('p').is_none_or(|words| place(words).is_some());
        (!readings.is_empty() && is_placed).then(|| Target { span: words.span(), phrase: None, readings })
    })
}

/// What the last clause pointed at.
pub(super) fn it(words: Words<'_>) -> Target {
    Target { span: words.span(), ..it_alone().into() }
}

/// Words that are known to be a label, such as the key of a `key: value` line.
pub(super) fn label(words: Words<'_>) -> Option<Target> {
    if let Some(name) = words.quoted() {
        return gather(words, vec![(0, Description { name: Some(name), ..Description::default() })]);
    }
    let words = Some(words.skip(pattern!("~ (the|(a|an) [valid|invalid|wrong|incorrect])")))
        .filter(|&words| value::is_plain(words))?;
    let mut ranked = vec![(0, Description { name: Some(words.text()), ..Description::default() })];
    if let Some((noun, name)) = trailing_noun(words).filter(|(_, name)| !name.is_empty()) {
        let control = matches!(noun, Noun::Button | Noun::Link | Noun::Field | Noun::Checkbox | Noun::Dropdown);
        ranked[0].0 = u8::from(control) * 2;
        ranked.push((1, Description { name: Some(name.text()), noun: Some(noun), ..Description::default() }));
    }
    gather(words, ranked)
}

/// A target that is a noun alone, placed at `words`.
pub(super) fn of_kind(noun: Noun, words: Words<'_>) -> Target {
    Target { span: words.span(), ..Description { noun: Some(noun), ..Description::default() }.into() }
}

/// A target that is a name, and a noun if one is given, placed at `words`.
pub(super) fn named(name: Text, noun: Option<Noun>, words: Words<'_>) -> Target {
    Target { span: words.span(), ..Description { name: Some(name), noun, ..Description::default() }.into() }
}

/// Whether the likeliest reading is something to type into.
pub(super) fn takes_typing(target: &Target) -> bool {
    matches!(noun(target), Some(Noun::Field | Noun::Box | Noun::Editor))
}

/// The noun of the likeliest reading.
pub(super) fn noun(target: &Target) -> Option<Noun> {
    target.readings[0].noun
}

/// The words before the first preposition.
pub(super) fn head_words(words: Words<'_>) -> Words<'_> {
    cuts(words).iter().find(|cut| cut.1 == 0).map_or(words, |&(at, _)| words.part(..at))
}

fn gather(words: Words<'_>, mut ranked: Vec<Ranked>) -> Option<Target> {
    // Any screen is at the top, so the word is the name of `the top screen`.
    if words.is(pattern!("[the] (top|bottom) (page|screen)")) {
        ranked.retain(|(_, page)| page.looks.is_empty());
    }
    // A confirmation or a notice may be a dialog, a toast or a line of text.
    if head_words(words).find(pattern!("(confirmation|notice) !(dialog|modal|popup|box)")).is_some() {
        let dialogs: Vec<_> =
            ranked.iter().filter(|(_, reading)| reading.noun == Some(Noun::Dialog)).cloned().collect();
        for noun in [Noun::Alert, Noun::Text] {
            ranked.extend(
                dialogs
                    .iter()
                    .map(|(rank, dialog)| (*rank, Description { noun: Some(noun), ..dialog.clone() }))
                    .filter(|(_, other)| noun == Noun::Alert || other.name.is_some() || !other.relations.is_empty()),
            );
        }
    }
    // What slides in from the side is one or the other.
    if head_words(words).before(pattern!("side (panel|pane)|drawer")).is_some() {
        let other = |(rank, side): &Ranked| {
            let noun = [Noun::Dialog, Noun::Sidebar].into_iter().find(|&noun| Some(noun) != side.noun);
            matches!(side.noun, Some(Noun::Dialog | Noun::Sidebar))
                .then(|| (*rank, Description { noun, ..side.clone() }))
                .filter(|(_, other)| other.noun == Some(Noun::Dialog) || other.name.is_some())
        };
        ranked.extend(ranked.iter().filter_map(other).collect::<Vec<_>>());
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let mut readings = Vec::new();
    for (_, reading) in ranked {
        if readings.len() < MOST_READINGS && !readings.contains(&reading) {
            readings.push(reading);
        }
    }
    let phrase = (!words.has_quote() && !words.is(pattern!("~ (it|itself)"))).then(|| words.text());
    (!readings.is_empty()).then(|| Target { span: words.span(), phrase, readings })
}

fn is_control(noun: Noun) -> bool {
    use Noun::{Box, Button, Card, Checkbox, Dropdown, Field, Heading, Icon, Link, Option, Radio, Slider, Switch, Tab};
    matches!(
        noun,
        Button
            | Link
            | Field
            | Box
            | Checkbox
            | Radio
            | Switch
            | Dropdown
            | Option
            | Slider
            | Tab
            | Heading
            | Icon
            | Card
    )
}
