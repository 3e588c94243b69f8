//! Where a value is read from.

use super::target::{self, target};
use super::value;
use crate::words::{Match, Rules, Words, pattern};
use crate::{Description, Handle, Noun, Part, Source, Target, Text};

pub(super) fn source(words: Words<'_>) -> Option<Source> {
    super::network::source(words).or_else(|| plain_source(words))
}

fn plain_source(words: Words<'_>) -> Option<Source> {
    let quoted_variable = || words.quoted().filter(|text| !matches!(text.parts[..], [Part::Literal(_)] | [_, _, ..]));
    if let Some(text) = value::variable(words).or_else(quoted_variable) {
        return Some(Source::Value(text));
    }
    if let Some((owner, _)) =
        target::possessive(words).filter(|(_, part)| part.is(pattern!("~ (value|text|content|contents)")))
    {
        return source(words.with(&owner));
    }
    SOURCES.read(words).or_else(|| target(words).map(Source::Element))
}

static SOURCES: Rules<Source> = Rules::new(&[
    ("[the] [current] [page|page's|browser|browser's] <url> [of the page]|the [current] ~ address of the page", |m| {
        // "Path" and "Route" with capitals are labels on the page.
        let label = m.words.iter().any(|token| token.capital && matches!(&*token.key, "path" | "route"));
        (!label).then_some(Source::Url)
    }),
    (
        "[the] [current] (page|page's|document|browser|window|screen|tab|browser tab) title|\
         [the] ~ title [of the [current] (page|screen|tab|window|document)]",
        |_| Some(Source::Title),
    ),
    ("<screen> [text|content|contents|body]|[the] (text|content|contents) (of|on) <screen>", |_| Some(Source::Screen)),
    ("[the] (terminal|command|program|command's|program's) (output|screen)|[the] (stdout|stderr)", |_| {
        Some(Source::Screen)
    }),
    ("[the] (output|console|command|program)", |m| m.words.story().in_terminal.then_some(Source::Screen)),
    ("[the] (script|js|javascript|script's) (result|output|value)|[the] result of the (script|command)", |_| {
        Some(Source::Result)
    }),
    ("it|itself|[the] ~ (result|return value|returned value|value|script|output)", |m| {
        m.words.story().ran_script.then_some(Source::Result)
    }),
    ("it", |_| Some(Source::Screen)),
    (
        "[the] clipboard [text|content|contents]|[the] (text|content|contents) (of|on|in) the clipboard|\
         the copied text",
        |_| Some(Source::Clipboard),
    ),
    ("[the|its] [command's|program's|process|command|program] (exit (code|status)|return code)", |_| {
        Some(Source::ExitCode)
    }),
    ("[the] [value of [the]] (cookie [<named>] n=_|n=_ ~ cookie) [value]", |m| {
        let name =
            m.get('n').filter(|name| !name.is(pattern!("<the>|banner|popup|notice|dialog|bar|message|value")))?;
        Some(Source::Cookie(name.literal()))
    }),
    ("[the] (content|contents|text) of [the] file n=_", |m| Some(Source::File(m.get('n')?.literal()))),
    ("[the] (file [<named>] n=_|n=_ file)", |m| {
        let name = m.get('n').filter(|name| name.story().in_terminal && !name.is(pattern!("<the>")))?;
        Some(Source::File(name.literal()))
    }),
    ("the (latest|last|received) (email|e-mail) [text|body]", |_| Some(Source::Value(Text::parse("${email.text}")))),
    ("the [latest|last|received] (email|email's) subject|the subject of <mail>", |_| {
        Some(Source::Value(Text::parse("${email.subject}")))
    }),
    ("_", |m| {
        let is_file = m.words.story().in_terminal
            && !m.words.has_quote()
            && m.words[0].key.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic));
        is_file.then(|| Source::File(m.words.literal()))
    }),
    ("the value v=\"", |m| Some(Source::Value(m.get('v')?.literal()))),
    ("[the] (n=number|word|value|token) (after|following) v=\" [c=:] [(in|of|from|on) {s}]", |m| {
        let (mark, within) = (m.get('v')?.literal(), Box::new(within(m)?));
        Some(if m.has('n') { Source::NumberAfter(mark, within) } else { Source::WordAfter(mark, within) })
    }),
    (
        "[the] [first] (match (of|for)|(text|part|value) (matching|that matches)) [the] [regex|pattern] {v} [(in|\
         of|from|on) {s}]",
        |m| Some(Source::Match(pattern_text(m.get('v')?)?, Box::new(within(m)?))),
    ),
    (
        "[the] ((css|style) [property|attribute|value] n=_|n=_ (css [property|attribute|value]|style)) (of|from|\
         on|for) {t}",
        |m| Some(Source::Css(target(m.get('t')?)?, property(m)?)),
    ),
    (
        "[the] (attribute n=_|n=_ attribute|~ n=(href|src|placeholder|aria-label)|n=alt text) (of|from|on|for) {t}",
        |m| Some(Source::Attribute(target(m.get('t')?)?, property(m)?)),
    ),
    (
        "[the] [current|displayed|selected|entered|default|initial|new] ~ (value|text|content|contents) (of|in|from|inside) {t}",
        |m| target(m.get('t')?).map(Source::Element),
    ),
    ("[the] ~ (value|figure|amount) p=([<lying>] !(in|on|inside|within) <where> *)", |m| {
        let mut value = target(m.words)?;
        value
            .readings
            .extend(target(m.words.with(&m.get('p')?.between(&["the", "number"], &[])))?.readings.into_iter().take(1));
        Some(Source::Element(value))
    }),
    ("[the] selected (option|item|choice) (of|in|from) {t}", |m| {
        target(m.get('t')?).filter(|list| list.readings[0].noun == Some(Noun::Dropdown)).map(Source::Element)
    }),
    ("its ~ (value|text|content|contents)", |_| {
        Some(Source::Element(Target::from(Description { handle: Some(Handle::It), ..Description::default() })))
    }),
    ("{t} ['s] ~ (value|text|content|contents)", |m| {
        // `the slider value` is the slider, but `the Total value` may be a label.
        let owner = m.get('t')?;
        let mut element = target(owner)?;
        if target::trailing_noun(owner).is_none() && !owner.has_quote() {
            element.readings.splice(..0, target(m.words)?.readings);
            element.phrase = Some(m.words.text());
        }
        Some(Source::Element(element))
    }),
]);

fn within(m: &Match<'_>) -> Option<Source> {
    Some(m.maybe('s', source)?.unwrap_or(Source::Screen))
}

fn property(m: &Match<'_>) -> Option<Text> {
    m.get('n').filter(|name| !name.is(pattern!("<the>|attribute|property|value|css"))).map(Words::literal)
}

/// A regex, in quotes or between slashes.
pub(super) fn pattern_text(words: Words<'_>) -> Option<Text> {
    words.quoted().or_else(|| {
        let written = words.written();
        Some(Text::parse(written.strip_prefix('/')?.strip_suffix('/')?))
    })
}
