//! What is said of a subject: after "is", or by a verb of its own.

use super::claim::is_control;
use super::complement::{AFTER_IS, IS_VALUE};
use super::verb::VERBS;
use super::{Subject, object, one, record};
use crate::read::target::{self, target};
use crate::read::value;
use crate::words::vocabulary::STATES;
use crate::words::{Match, Table, Token, Words, pattern};
use crate::{Check, Claim, Comparison, Noun, Source, State, Target};

/// Builds the claims as if the subject were not negated.
pub(super) type Predicates = Table<fn(Subject<'_>, &Match<'_>) -> Option<Vec<Check>>>;

pub(super) fn read(subject: Subject<'_>, words: Words<'_>, after_is: bool) -> Option<Vec<Check>> {
    let by = |table: &Predicates| table.rows().find_map(|(wording, build)| words.read(wording, |m| build(subject, m)));
    if let Some(metric) = super::budget::metric(subject.words, words) {
        return super::budget::read(metric, words);
    }
    if let Some(checks) = super::baseline::read(subject, words) {
        return Some(checks);
    }
    // Terse notes leave out "is": `Save button disabled`.
    let is_terse = || {
        let is_adjective = words.is(pattern!("<visible>|<hidden>")) || STATES.get(words).is_some();
        is_adjective
            && !words.is(pattern!("on|off|back|there|found|open|showing"))
            && (subject.words.last().is_some_and(Token::is_quoted) || is_control(subject.words))
    };
    let after_is = after_is || is_terse();
    match () {
        () if !after_is && words.starts(pattern!("containing|showing|saying|including|displaying|listing")) => None,
        () if is_noun(subject, words) => None,
        () if after_is && is_value(subject, words) => by(&IS_VALUE),
        () if subject.words.is(pattern!("there")) => {
            let things = if after_is { Some(words) } else { words.after(pattern!("exist|exists|appears")) };
            object::seen(things.filter(|things| !things.is_empty())?, subject.negated)
        }
        () if subject.words.is_empty() || subject.words.is(pattern!("<actor>|i'm|you're|we're")) => by(&OF_THE_READER),
        () if subject.words.is(pattern!("[the] (focus|keyboard focus)")) => {
            let field = words.after(pattern!("on|in|(moves|move|goes|go|returns|return|moved) to"))?;
            one(Claim::Is(target(field)?, State::Focused))
        }
        () => by(&record::PREDICATES).or_else(|| {
            // In `the hint is Includes tax`, the capital makes a value.
            let by_verb =
                || by(&VERBS).filter(|_| !words.has_capital() || words.is(pattern!("!<state> _")) || words.has_quote());
            if after_is { by(&AFTER_IS).or_else(by_verb).or_else(|| by(&IS_VALUE)) } else { by(&VERBS) }
        }),
    }
}

/// In `Visibility is Hidden`, the capital makes a value.
fn is_value(subject: Subject<'_>, words: Words<'_>) -> bool {
    let is_name = subject.words.skip(pattern!("the")).has_capital()
        && !subject.words.has_quote()
        && target::trailing_noun(subject.words).is_none();
    is_name
        && words.has_capital()
        && words.is(pattern!("<visible>|<hidden>"))
        && words[0].text.contains(char::is_lowercase)
}

/// Words such as "list" are verbs only after a helper or a plural.
fn is_noun(subject: Subject<'_>, words: Words<'_>) -> bool {
    let may_be_noun =
        pattern!("list|display|report|state|offer|hold|link|point|output|print|match|start|end|load|change|update");
    !subject.has_helpers
        && words.starts(may_be_noun)
        && !subject.words.is(pattern!("<actor>"))
        && !target::is_plural(target::head_words(subject.words))
}

static OF_THE_READER: Predicates = Table::new(&[
    (
        "(see|sees|saw|find|finds|seeing|shown|presented with|get|gets|got|receive|receives|says|say|shows|show|\
         displays|display) {o}",
        |s, m| {
            let says = m.words.starts(pattern!("says|say"));
            let of_screen = m.words.starts(pattern!("says|say|shows|show|displays|display"));
            // With no subject, `Show details` and `Get the total` are orders.
            let is_order = !s.has_helpers && !m.words.starts(pattern!("see|sees|says|shows|displays"));
            if if s.words.is_empty() {
                is_order
            } else {
                of_screen
                    || m.words.starts(pattern!("get the"))
                        && !m.words.has_quote()
                        && !m.words.starts(pattern!("get the (message|error)"))
            } {
                return None;
            }
            if says {
                object::said(&Source::Screen, m.get('o')?, s.negated)
            } else {
                object::seen(m.get('o')?, s.negated)
            }
        },
    ),
    ("told {o}", |s, m| object::said(&Source::Screen, m.get('o').filter(|_| !s.words.is_empty())?, s.negated)),
    (
        "(on|at|in|back (on|at)|(land|lands|landed|end up|ends up|arrive|arrives) (on|at|to)|(redirected|taken|\
         sent|returned|navigated|brought) [back] to) {p}",
        |s, m| {
            if s.words.is_empty() { None } else { arrived(m.get('p')?) }
        },
    ),
]);

pub(super) fn arrived(words: Words<'_>) -> Option<Vec<Check>> {
    let url = words.read(pattern!("[[the|a] (<url>|page) [of]] u=_ [page]"), |m| value::address(m.get('u')?));
    match url {
        Some(url) => one(Claim::Compares(Source::Url, Comparison::Equals, url)),
        None => one(Claim::Exists(page(words)?)),
    }
}

/// Somewhere that the reader can be: `the Billing page`, `the list of orders`, `the Dashboard`.
fn page(words: Words<'_>) -> Option<Target> {
    let mut page = target(words)?;
    let is_page = |noun| matches!(noun, Some(Noun::Page | Noun::Form));
    if page.readings.iter().any(|reading| is_page(reading.noun)) {
        page.readings.retain(|reading| is_page(reading.noun));
        return Some(page);
    }
    let name = words.skip(pattern!("~ the"));
    match target::noun(&page) {
        Some(noun) => matches!(noun, Noun::List | Noun::Table | Noun::Editor | Noun::Dialog).then_some(page),
        // A link to the page would bear the same name, so only a page will do.
        None if name.has_capital() || name.has_quote() || name.is(pattern!("dashboard|inbox|homepage|overview")) => {
            page.phrase = None;
            page.readings.truncate(1);
            page.readings[0].noun = Some(Noun::Page);
            Some(page)
        }
        None => None,
    }
}
