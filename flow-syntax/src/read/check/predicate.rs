//! What is said of a subject: after "is", or by a verb of its own.

use super::presence::{counted, present, with_text};
use super::{Subject, holds, negate_if, object, one, placed, record};
use crate::read::source::{pattern_text, source};
use crate::read::target::{self, Place, target};
use crate::read::value;
use crate::words::vocabulary::{BOUNDS, STATES, STYLES};
use crate::words::{Match, Table, Token, Words, pattern};
use crate::{
    Bound, Check, Claim, Comparison, Look, Noun, Quantity, RelationKind, Source, State, Style, Target, Tense, Text,
};

/// Builds the claims as if the subject were not negated.
pub(super) type Predicates = Table<fn(Subject<'_>, &Match<'_>) -> Option<Vec<Check>>>;

pub(super) fn read(subject: Subject<'_>, words: Words<'_>, after_is: bool) -> Option<Vec<Check>> {
    let by = |table: &Predicates| table.rows().find_map(|(wording, build)| words.read(wording, |m| build(subject, m)));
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
        () if subject.words.is(pattern!("there")) => {
            let things = if after_is { Some(words) } else { words.after(pattern!("exist|exists|appears")) };
            object::seen(things.filter(|things| !things.is_empty())?, subject.negated)
        }
        () if subject.words.is_empty() || subject.words.is(pattern!("<actor>|i'm")) => by(&OF_THE_READER),
        () if subject.words.is(pattern!("[the] (focus|keyboard focus)")) => {
            let field = words.after(pattern!("on|in|(moves|move|goes|go|returns|return|moved) to"))?;
            one(Claim::Is(target(field)?, State::Focused))
        }
        () => by(&record::PREDICATES).or_else(|| {
            if after_is { by(&AFTER_IS).or_else(|| by(&VERBS)).or_else(|| by(&IS_VALUE)) } else { by(&VERBS) }
        }),
    }
}

static OF_THE_READER: Predicates = Table::new(&[
    (
        "(see|sees|saw|find|finds|seeing|shown|presented with|get|gets|got|receive|receives|says|say|shows|show|displays|display) {o}",
        |s, m| {
            let says = m.words.starts(pattern!("says|say"));
            let of_screen = m.words.starts(pattern!("says|say|shows|show|displays|display"));
            // With no subject, `Show details` and `Get the total` are orders.
            let is_order = !s.has_helpers && !m.words.starts(pattern!("see|sees|says|shows|displays"));
            if if s.words.is_empty() {
                is_order
            } else {
                of_screen || m.words.starts(pattern!("get the")) && !m.words.has_quote()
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
    (
        "(on|at|in|back (on|at)|(land|lands|landed|end up|ends up|arrive|arrives) (on|at)|(redirected|taken|sent|returned|navigated|brought) [back] to) {p}",
        |s, m| {
            if s.words.is_empty() { None } else { arrived(m.get('p')?) }
        },
    ),
]);

fn arrived(words: Words<'_>) -> Option<Vec<Check>> {
    let url = words.read(pattern!("[[the|a] (<url>|page) [of]] u=_ [page]"), |m| value::address(m.get('u')?));
    match url {
        Some(url) => one(Claim::Compares(Source::Url, Comparison::Equals, url)),
        None => one(Claim::Exists(target(words).filter(|page| target::noun(page) == Some(Noun::Page))?)),
    }
}

static AFTER_IS: Predicates = Table::new(&[
    ("(<visible>|listed|repeated) n=([_ [_]] (# (times|time)|once|twice)) [{p}]", |s, m| {
        appears_times(s, m, Tense::Present)
    }),
    (
        "[<visible>|written|drawn|highlighted|colored|coloured|marked] [in|as|with] [a] {a} [text|font|color|colour] [{p}]",
        |s, m| placed(styled(s, style(m.get('a')?)?)?, m.get('p')),
    ),
    ("<visible> [{p}]", |s, m| present(s.words, m.get('p'), Tense::Present)),
    ("available [{p}]", |s, m| {
        let checks = if s.negated { present(s.words, None, Tense::Present) } else { in_state(s, State::Enabled) };
        placed(checks.filter(|_| is_control(s.words))?, m.get('p'))
    }),
    ("(<hidden>) [from (view|<screen>)|from f=*|{p}]", |s, m| {
        Some(negate_if(
            true,
            if m.has('f') { present_in(s, m.get('f')) } else { present(s.words, m.get('p'), Tense::Present) }?,
        ))
    }),
    ("listed [{p}]", |s, m| {
        let checks = present(s.words, m.get('p'), Tense::Present)?;
        with_text(checks.clone(), |listed, _| *listed = true).or(Some(checks))
    }),
    ("the only {t}", |s, m| {
        let items = m.get('t')?.trim(pattern!("listed|shown|left|displayed|visible|remaining"));
        one(Claim::Sequence(target(items)?, vec![value::value(s.words)?]))
    }),
    ("t=(the (first|last|second|third|fourth|fifth|top) *)", |s, m| {
        one(Claim::Compares(Source::Element(target(m.get('t')?)?), Comparison::Equals, s.words.quoted()?))
    }),
    ("[listed|shown] o=(first|last|second|third) [{p}]", |s, m| {
        let ordinal = m.get('o')?;
        let item =
            [ordinal.tokens, &[ordinal[0].implied("item")], m.get('p').map_or(&[], |place| place.tokens)].concat();
        one(Claim::Compares(Source::Element(target(ordinal.with(&item))?), Comparison::Equals, s.words.quoted()?))
    }),
    ("added to {p}", |s, m| present_in(s, m.get('p'))),
    ("(selected|chosen) (in|from|for) {t}", |s, m| {
        let list = target(m.get('t')?).filter(|list| target::noun(list) == Some(Noun::Dropdown))?;
        one(Claim::Compares(Source::Element(list), Comparison::Equals, value::value(s.words)?))
    }),
    ("(labelled|labeled|titled) v=\"|at v=_", |s, m| {
        let text =
            m.get('v').filter(|text| is_control(s.words) || text[0].text.starts_with(|c: char| c.is_ascii_digit()))?;
        compares(s, Comparison::Equals, text.literal())
    }),
    ("(loaded|returned|counted)", |s, _| {
        let (quantity, _) = counted(s.words).filter(|_| s.words.story().ran_script)?;
        one(Claim::Compares(
            Source::Result,
            Comparison::Number(quantity.bound),
            Text { quoted: true, ..quantity.number },
        ))
    }),
    ("[marked [as]] {a} [{p}]", |s, m| placed(state(s, m.get('a')?)?, m.get('p'))),
    ("on a c=_ background", |s, m| styled(s, Style::Background(value::colour(m.get('c')?)?))),
    ("(equal to|set to|exactly|equals) {v}", |s, m| compares(s, Comparison::Equals, value::value(m.get('v')?)?)),
    ("{b} v=_", |s, m| {
        let amount = m.get('v').filter(|amount| {
            amount[0].text.contains(|c: char| c.is_ascii_digit() || c == '{') || amount[0].number().is_some()
        })?;
        let amount =
            value::whole::<u32>(amount).map_or_else(|| amount.literal(), |number| Text::quoted(number.to_string()));
        let bound = BOUNDS.get(m.get('b')?).filter(|_| {
            !m.get('v').is_some_and(Words::has_quote) || !m.words.starts(pattern!("above|below|under|over"))
        })?;
        compares(s, Comparison::Number(bound), amount)
    }),
    ("between l=_ and h=_", |s, m| {
        let ends = [(Bound::AtLeast, m.get('l')?), (Bound::AtMost, m.get('h')?)];
        let check = |(bound, end): (_, Words<'_>)| {
            end[0].number().and_then(|_| compares(s, Comparison::Number(bound), end.literal()))
        };
        Some(ends.into_iter().map(check).collect::<Option<Vec<_>>>().filter(|_| !s.negated)?.concat())
    }),
    ("(the same as|equal to) v=_|(filled [in]|prefilled|pre-filled|populated) with {v}", |s, m| {
        compares(s, Comparison::Equals, value::explicit(m.get('v')?)?)
    }),
    ("{p}", |s, m| {
        let place = m.get('p').filter(|place| !place.has_capital() && super::spatial(Some(*place)).is_some())?;
        present(s.words, Some(place), Tense::Present)
    }),
]);

static IS_VALUE: Predicates =
    Table::new(&[("v=([the] [<text>] [:] _) p=((in|on|under|inside) (the|\") [*])|[:] {v}", |s, m| {
        let words = m.get('v')?;
        let is_element = matches!(source(s.words)?, Source::Element(_));
        let is_number = words.len() == 1 && words[0].number().is_some();
        let is_data = is_number || value::is_data(words) && !words.iter().any(|token| token.key.ends_with("'s"));
        if is_element && !is_data && value::explicit(words).is_none() {
            return words.refuse("is a judgement, or a value that needs quotes", "Verify the Status is \"paid\"");
        }
        if words.find(pattern!("or")).is_some() {
            return None;
        }
        // `100px wide` is a measure of the element, not its text.
        if words.len() > 1 && words.before(pattern!("wide|broad|tall|high|long|characters")).is_some()
            || !is_element
                && words.is(pattern!(
                    "~ (correct|right|valid|updated|unchanged|changed|different|set|ready|loaded|ok|fine)"
                ))
        {
            return None;
        }
        let text = value::whole::<u32>(words)
            .filter(|_| !value::is_data(words))
            .map(|number| Text::quoted(number.to_string()));
        placed(
            compares(
                s,
                Comparison::Equals,
                text.or_else(|| {
                    value::value(words)
                        .filter(|_| is_element || words.len() == 1 || value::is_data(words) || words.has_quote())
                })?,
            )?,
            m.get('p'),
        )
    })]);

static VERBS: Predicates = Table::new(&[
    ("(appear|appears|appeared|occur|occurs) n=([_ [_]] (# (times|time)|once|twice)) [{p}]", |s, m| {
        appears_times(s, m, Tense::Appears)
    }),
    ("(appear|appears|appeared|(show|shows|showed|pop|pops|come|comes|turn|turns) up) [{p}]", |s, m| {
        present(s.words, m.get('p'), Tense::Appears)
    }),
    (
        "(exist|exists|shows|show|displays|display|renders|render|reappears|reappear|l=(load|loads|loaded)) [{p}]",
        |s, m| {
            let loads_page = m.has('l')
                && (s.words.is(pattern!("<screen>|it"))
                    || !s.words.has_quote() && matches!(target::trailing_noun(s.words), None | Some((Noun::Image, _))));
            present(s.words, m.get('p'), Tense::Present).filter(|_| !loads_page && !s.words.is(pattern!("<screen>")))
        },
    ),
    (
        "(disappear|disappears|disappeared|vanish|vanishes|vanished|(go|goes|went|gone) away|hide|hides|gone) [from (view|<screen>)|from f=*]",
        |s, m| Some(negate_if(true, present_in(s, m.get('f'))?)),
    ),
    ("(comes|come) p=((before|after) *)|(opens|open) p=((with|saying|containing|showing) *)", |s, m| {
        present(s.words, m.get('p'), Tense::Present)
    }),
    ("o=(open|opens|opened|expand|expands)|close|closes|closed|collapse|collapses", |s, m| {
        Some(negate_if(!m.has('o'), in_state(s, State::Open)?))
    }),
    ("(has|have|gets|receives|receive|get) [the] [keyboard|input] focus", |s, _| in_state(s, State::Focused)),
    (
        "(has|have) [a|an|the] (c=_ (b=background|text|font|color|colour) [color|colour]|(b=background [color|colour]|[text|font] (color|colour)) [of] c=_)",
        |s, m| {
            let colour = value::colour(m.get('c')?)?;
            styled(s, if m.has('b') { Style::Background(colour) } else { Style::Colour(colour) })
        },
    ),
    ("(has|have) [a] a=(strikethrough|line-through|underline)|(has|have) a=(bold|italic) text", |s, m| {
        styled(s, style(m.get('a')?)?)
    }),
    ("(has|have|shows|show) {v} selected", |s, m| {
        compares(s, Comparison::Equals, value::value(m.get('v')?)?)
            .filter(|_| counted(m.get('v').unwrap_or(m.words)).is_none())
    }),
    ("(has|have|contains|contain) (n=no|any|a|some) (text|value|content)", |s, m| {
        Some(negate_if(!m.has('n'), in_state(s, State::Empty)?))
    }),
    (
        "(has|have) [the|a] [exact] (value|text) [of|:] {v}|(equals|equal|=|==|reads|read|(changes|change|updates|update|changed) to|(says|say|shows|show|contains|contain) exactly) [to] [:] {v}",
        |s, m| {
            let words = m.get('v').filter(|words| {
                words.has_quote() || !words.starts(pattern!("<finite>|<be>")) && !value::has_lines(*words)
            })?;
            if source(s.words)? == Source::Screen {
                return object::said(&Source::Screen, words, s.negated);
            }
            compares(s, Comparison::Equals, value::value(words)?)
        },
    ),
    ("(has|have) [the|a] (title|<url>) [of] v=\"", |s, m| {
        let source = if m.words.find(pattern!("title")).is_some() { Source::Title } else { Source::Url };
        s.words
            .is(pattern!("<screen>"))
            .then(|| m.get('v').map(|text| vec![holds(Claim::Compares(source, Comparison::Equals, text.literal()))]))?
    }),
    (
        "(has|have) [the|a|an] ([css] c=class v=_|n=(placeholder|href|src|alt) [text] [of] v=\"|(attribute n=_|n=_ attribute) (of|with [the] value|set to|equal to|=) v=_)",
        |s, m| {
            let text = m.get('v')?.literal();
            let (name, comparison, text) = match m.get('n') {
                Some(name) => (name.literal(), Comparison::Equals, text),
                // A class is a whole word of the attribute, and "btn" is not "btn-primary".
                None if text.plain().chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_')) => {
                    (Text::quoted("class"), Comparison::Matches, Text::quoted(format!(r"(^|\s){}(\s|$)", text.plain())))
                }
                None => return None,
            };
            one(Claim::Compares(Source::Attribute(target(s.words)?, name), comparison, text))
        },
    ),
    ("(links|link|points|point) to v=_", |s, m| {
        one(Claim::Compares(
            Source::Attribute(target(s.words)?, Text::quoted("href")),
            Comparison::Equals,
            value::address(m.get('v')?)?,
        ))
    }),
    ("(b=(starts|start|begins|begin)|ends|end) (with|in) {v}", |s, m| {
        compares(s, if m.has('b') { Comparison::StartsWith } else { Comparison::EndsWith }, value::value(m.get('v')?)?)
    }),
    ("(matches|match) [the] [r=(regex|regexp|pattern|regular expression)] {v}", |s, m| {
        let words = m.get('v')?;
        // Without a sign of a regex, `matches "Total (2)"` means the very text.
        let regex = pattern_text(words)
            .filter(|regex| m.has('r') || !words.has_quote() || regex.plain().contains(['\\', '^', '[', '*', '|']));
        match regex {
            Some(regex) => compares(s, Comparison::Matches, regex),
            None if source(s.words)? == Source::Screen => compares(s, Comparison::Matches, words.quoted()?),
            None => compares(s, Comparison::Equals, value::explicit(words)?),
        }
    }),
    ("((redirects|redirect|redirected|navigates|navigate|goes) to|at|on) {p}", |s, m| {
        arrived(m.get('p')?).filter(|_| s.words.is(pattern!("<screen>|it|[the] browser")))
    }),
    ("(has|have|contains|contain|shows|show|lists|list) only v=\"", |s, m| {
        let list = target(s.words).filter(|list| {
            matches!(target::noun(list), Some(Noun::List | Noun::Column | Noun::Dropdown | Noun::Menu))
        })?;
        one(Claim::Sequence(list, vec![m.get('v')?.literal()]))
    }),
    (
        "(says|say|saying|warns|warn|states|state|mentions|mention|prints|print|printed|outputs|output|asks|ask|reports|report) [:] {o}",
        |s, m| object::said(&source(s.words)?, m.get('o')?, s.negated),
    ),
    (
        "(h=(has|have)|l=(lists|list|listing)|contains|contain|containing|includes|include|including|shows|show|showing|displays|display|displaying|holds|hold|offers|offer) {o}",
        |s, m| match counted(s.words) {
            Some((quantity, items)) => {
                let mut items = target(items).filter(|_| !s.negated)?;
                Place::by(RelationKind::With, target(m.get('o')?)?).narrow(&mut items);
                one(Claim::Count(items, quantity))
            }
            None if s.denied && !s.words.has_quote() => {
                let mut items = target(s.words)?;
                Place::by(RelationKind::With, target(m.get('o')?)?).narrow(&mut items);
                one(Claim::Exists(items))
            }
            None => object::held(s, m),
        },
    ),
]);

fn present_in(s: Subject<'_>, container: Option<Words<'_>>) -> Option<Vec<Check>> {
    let place = container.map(|container| [&[container[0].implied("in")], container.tokens].concat());
    present(s.words, place.as_ref().map(|tokens| s.words.with(tokens)), Tense::Present)
}

fn is_control(words: Words<'_>) -> bool {
    matches!(
        target::trailing_noun(words),
        Some((Noun::Button | Noun::Link | Noun::Option | Noun::Field | Noun::Tab | Noun::MenuItem, _))
    )
}

fn appears_times(s: Subject<'_>, m: &Match<'_>, tense: Tense) -> Option<Vec<Check>> {
    let words = m.get('n')?;
    let (bound, count) = BOUNDS.leading(words).unwrap_or((Bound::Exactly, words));
    let quantity = Quantity { bound, number: Text::words(value::times(count)?.to_string()) };
    let is_listed = m.words.starts(pattern!("listed"));
    let [check] = present(s.words, m.get('p'), tense)?.try_into().ok()?;
    match check {
        Check { claim: Claim::Exists(thing), .. } => one(Claim::Count(thing, quantity)),
        check => with_text(vec![check], |listed, times| (*listed, *times) = (is_listed, Some(quantity.clone()))),
    }
}

fn state(s: Subject<'_>, words: Words<'_>) -> Option<Vec<Check>> {
    let (state, on) = STATES.get(words)?;
    // A mode that is enabled is on, while a switch that is enabled may well be off.
    let is_setting = s.words.before(pattern!("mode|theme|setting|feature")).is_some();
    let state = if state == State::Enabled && is_setting { State::Checked } else { state };
    if let Some(items) = s.words.after(pattern!("all [of] [the]|every|each")).filter(|items| {
        !s.negated && counted(s.words).is_none() && target::trailing_noun(target::head_words(*items)).is_some()
    }) {
        return every(target(items)?, Look::State(state, !on));
    }
    // An active button may be pressed, or merely enabled.
    if words.is(pattern!("active")) && matches!(target::trailing_noun(s.words), Some((Noun::Button | Noun::Field, _))) {
        return None;
    }
    let thing = source(s.words)?; // In `the Status is Closed`, the capital makes a value; a checkbox has no such text.
    let has_states = matches!(&thing, Source::Element(thing) if target::noun(thing).is_some_and(|noun| !matches!(noun, Noun::Label | Noun::Cell | Noun::Column | Noun::Text | Noun::Heading | Noun::Title)));
    let is_status = target::head_words(s.words).before(pattern!("status|state")).is_some() && !s.words.has_quote();
    if (words.has_capital() || is_status) && !has_states && state != State::Empty {
        return if is_status { compares(s, Comparison::Equals, words.literal()) } else { None };
    }
    if s.denied && !s.words.has_quote() {
        let mut items = target(s.words)?;
        Place { looks: vec![Look::State(state, on)], ..Place::default() }.narrow(&mut items);
        return one(Claim::Exists(items));
    }
    if let Some((quantity, items)) = counted(s.words) {
        let mut items = target(items).filter(|_| !s.negated)?;
        Place { looks: vec![Look::State(state, on)], ..Place::default() }.narrow(&mut items);
        return one(Claim::Count(items, quantity));
    }
    if words.is(pattern!("valid|invalid|optional|required"))
        && !has_states
        && !s.words.has_quote()
        && !s.words.has_capital()
    {
        return None;
    }
    Some(negate_if(!on, in_state(s, state)?))
}

/// There are some items, and none looks otherwise.
fn every(items: Target, otherwise: Look) -> Option<Vec<Check>> {
    let mut others = items.clone();
    Place { looks: vec![otherwise], ..Place::default() }.narrow(&mut others);
    let count = |items, bound, number| holds(Claim::Count(items, Quantity { bound, number: Text::words(number) }));
    Some(vec![count(items, Bound::AtLeast, "1"), count(others, Bound::Exactly, "0")])
}

fn in_state(s: Subject<'_>, state: State) -> Option<Vec<Check>> {
    if s.words.is(pattern!("it")) {
        return one(Claim::Is(target(s.words)?, state));
    }
    match source(s.words)? {
        Source::Element(thing) => one(Claim::Is(thing, state)),
        Source::Value(_) if state != State::Empty => one(Claim::Is(target(s.words)?, state)),
        Source::Title if s.words.is(pattern!("[the] title")) => one(Claim::Is(target(s.words)?, state)),
        Source::Screen => None,
        other => {
            (state == State::Empty).then(|| vec![holds(Claim::Compares(other, Comparison::Equals, Text::quoted("")))])
        }
    }
}

fn style(words: Words<'_>) -> Option<Style> {
    STYLES
        .get(words)
        .or_else(|| value::colour(words).filter(|_| !words.has_capital() && !words.has_quote()).map(Style::Colour))
}

fn styled(s: Subject<'_>, style: Style) -> Option<Vec<Check>> {
    let of = pattern!("[the] (b=background [color|colour]|[text|font] ~ (color|colour)) of {t}");
    let (thing, behind) = s.words.read(of, |m| Some((m.get('t')?, m.has('b')))).unwrap_or((s.words, false));
    let style = match style {
        Style::Colour(colour) if behind => Style::Background(colour),
        style => style,
    };
    one(Claim::Styled(target(thing).filter(|_| counted(thing).is_none())?, style))
}

fn compares(s: Subject<'_>, comparison: Comparison, text: Text) -> Option<Vec<Check>> {
    let counts = pattern!("[the] [total] ~ (number|count) of {t}|[the] t=(row|item|result|column|option|card) count");
    if let Some(items) = s.words.read(counts, |m| {
        target(m.get('t').filter(|items| target::is_plural(target::head_words(*items)) || items.len() == 1)?)
    }) {
        let bound = match comparison {
            Comparison::Equals => Bound::Exactly,
            Comparison::Number(bound) => bound,
            _ => return None,
        };
        return one(Claim::Count(items, Quantity { bound, number: Text { quoted: false, ..text } }));
    }
    if counted(s.words).is_some() {
        return None;
    }
    let source = source(s.words).filter(|source| *source != Source::Screen || comparison != Comparison::Equals)?;
    one(Claim::Compares(source, comparison, text))
}
