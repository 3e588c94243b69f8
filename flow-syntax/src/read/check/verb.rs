//! Predicates with a verb of their own: `appears`, `contains …`, `ends with …`.

use super::claim::{appears_times, compares, in_state, is_output, present_in, style, styled};
use super::predicate::{Predicates, arrived};
use super::presence::{counted, present, shows};
use super::{fact, held, holds, negate_if, object, one, order};
use crate::read::source::{pattern_text, source};
use crate::read::target::{self, target};
use crate::read::value;
use crate::words::{Table, Words, pattern};
use crate::{Claim, Comparison, Noun, Source, State, Style, Target, Tense, Text};

pub(super) static VERBS: Predicates = Table::new(&[
    ("(appear|appears|appeared|occur|occurs) n=([_ [_]] (# (times|time)|once|twice)) [{p}]", |s, m| {
        appears_times(s, m, Tense::Appears)
    }),
    (
        "(comes|come|appears|appear|(moves|move|moved|goes|go|jumps) to) \
         ([the] o=(first|last|second|third) [{p}]|[at] the o=(top|bottom) of {l})|\
         (moves|move|moved|jumps) to the o=(top|bottom)",
        order::ranked,
    ),
    ("(appear|appears|show|shows|open|opens) [up] [p=((in|on) *)] [,] (with|as) {o}", fact::listed_with),
    ("k=(costs|cost|(belongs|belong) to) {v} [p=(in the *)]", fact::tied),
    ("(remain|remains) [{p}]|(moves|move|moved) (to|into) {t}", |s, m| match m.get('t') {
        Some(place) => present_in(s, Some(place)),
        None => present(s.words, m.get('p'), Tense::Present),
    }),
    ("(finds|find|found|returns|return|returned|gives|give|yields|brings up|matches) {o}", |s, m| {
        let found = m.get('o').filter(|_| s.words.is(pattern!("[the|this] (search|query|filter)")))?;
        object::seen(found, s.negated)
    }),
    ("(expands|expand|opens|open|unfolds) [up] to (show|reveal|list) {o}", |s, m| {
        Some([in_state(s, State::Open).filter(|_| !s.negated)?, object::seen(m.get('o')?, false)?].concat())
    }),
    ("(narrows|narrow|shrinks|filters|drops|grows) [down] to {o}", |s, m| {
        held::held_by(s, m.get('o').filter(|items| counted(*items).is_some())?, held::Verb::Has)
    }),
    ("(reads|read) {o}", |s, m| {
        let is_row = matches!(target::trailing_noun(target::head_words(s.words)), Some((Noun::Row, _)));
        held::held_by(s, m.get('o')?, held::Verb::Shows).filter(|cells| is_row && cells.len() > 1)
    }),
    ("(slides|slide) (in|out|open) [from the (left|right|top|bottom)]", |s, m| {
        present(s.words, None, Tense::Present).filter(|_| !m.words.starts(pattern!("_ out")))
    }),
    (
        "(appear|appears|appeared|(show|shows|showed|pop|pops|come|comes|turn|turns|flashes) up) [briefly] [{p}]",
        |s, m| present(s.words, m.get('p'), Tense::Appears),
    ),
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
        "(disappear|disappears|disappeared|vanish|vanishes|vanished|(go|goes|went|gone) away|hide|hides|gone) \
         [from (view|<screen>)|from f=(!(* to ^) *)]",
        |s, m| Some(negate_if(true, present_in(s, m.get('f'))?)),
    ),
    (
        "(comes|come) p=((before|after) *)|(opens|open) p=((with|saying|asking|containing|showing|on|at|in the|next to|beside|under|below|above) *)",
        |s, m| present(s.words, m.get('p'), Tense::Present),
    ),
    ("o=(open|opens|opened|expand|expands)|close|closes|closed|collapse|collapses", |s, m| {
        Some(negate_if(!m.has('o'), in_state(s, State::Open)?))
    }),
    ("(has|have|gets|receives|receive|get) [the] [keyboard|input] focus", |s, _| in_state(s, State::Focused)),
    (
        "(has|have) [a|an|the] (c=_ (b=background|text|font|color|colour) [color|colour]|(b=background [color|\
         colour]|[text|font] (color|colour)) [of] c=_)",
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
    ("((changes|change|changed|turns) (to|into)|replaced (by|with)) v=\"", |s, m| {
        let (old, new) = (s.words.quoted().filter(|_| !s.negated)?, m.get('v')?.literal());
        Some([negate_if(true, one(shows(old, Tense::Present))?), one(shows(new, Tense::Present))?].concat())
    }),
    ("(differs|differ|different) from {v}", |s, m| {
        Some(negate_if(true, compares(s, Comparison::Equals, value::explicit(m.get('v')?)?)?))
    }),
    (
        "(has|have|keeps|keep|kept) [the|a|its] [exact] (value|text) [of|:] {v}|\
         (equals|equal|=|==|reads|read|(changes|change|updates|update|changed|(goes|go|went) [up|down]|increases|\
         decreases|increments|defaults|resets|switches|drops|drop|rises|rise|falls|comes|come|(goes|go) back|returns|\
         return|(adds|add) up) [from _] to|reaches|(says|say|shows|show|contains|contain) \
         exactly) [to] [:] {v}",
        |s, m| {
            let words = m.get('v').filter(|words| {
                words.has_quote() || !words.starts(pattern!("<finite>|<be>")) && !value::has_lines(*words)
            })?;
            if m.words.find(pattern!("exactly")).is_some() && counted(words).is_some() {
                return None;
            }
            if source(s.words)? == Source::Screen && !is_output(s) {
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
        "(has|have) [the|a|an] ([css] c=class v=_|n=(placeholder|href|src|alt) [text] [of] v=\"|(attribute n=_|n=_ \
         attribute) (of|with [the] value|set to|equal to|=) v=_)",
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
        let link = target(s.words).filter(|link| target::noun(link) != Some(Noun::Row))?;
        one(Claim::Compares(
            Source::Attribute(link, Text::quoted("href")),
            Comparison::Equals,
            value::address(m.get('v')?)?,
        ))
    }),
    ("(b=(starts|start|begins|begin)|ends|end) (with|in) {v}", |s, m| {
        let (comparison, words) = (if m.has('b') { Comparison::StartsWith } else { Comparison::EndsWith }, m.get('v')?);
        order::opens_with(s, words, m.has('b')).or_else(|| compares(s, comparison, value::value(words)?))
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
    ("((has|have|contains|contain|shows|show|lists|list) only|only (has|contains|shows|lists)) v=\"", |s, m| {
        let list = target(s.words).filter(|list| {
            matches!(target::noun(list), Some(Noun::List | Noun::Column | Noun::Dropdown | Noun::Menu))
        })?;
        // A dropdown shows its choice, but contains its options.
        if target::noun(&list) == Some(Noun::Dropdown) && m.words.find(pattern!("show|shows")).is_some() {
            return compares(s, Comparison::Equals, m.get('v')?.literal());
        }
        one(Claim::Sequence(list, vec![m.get('v')?.literal()]))
    }),
    (
        "((has|have|contains|contain|shows|show|lists|list) ~ (only|just)|only (has|have|contains|contain|shows|show|lists|list)) {v}",
        |s, m| {
            let (held, place) = (m.get('v').filter(|_| !s.negated)?, s.words.between(&["in"], &[]));
            match counted(held) {
                Some(_) => held::held_by(s, held, held::Verb::Has),
                None => order::only(held, Some(s.words.with(&place))).filter(|_| order::is_list(s.words)),
            }
        },
    ),
    (
        "(says|say|saying|warns|warn|states|state|mentions|mention|prints|print|printed|outputs|output|asks|ask|\
         reports|report|confirms|confirm|complains|complain|announces|announce|(tells|tell) (me|you|us|the user)) [:] {o}",
        |s, m| {
            if s.denied
                && !s.words.has_quote()
                && target::trailing_noun(s.words)
                    .is_some_and(|(noun, _)| matches!(noun, Noun::Row | Noun::Item | Noun::Card))
            {
                return holding(s.words, m.get('o')?).and_then(|items| one(Claim::Exists(items)));
            }
            let is_row = target::target(s.words).is_some_and(|row| target::noun(&row) == Some(Noun::Row));
            let cells = || held::held_by(s, m.get('o')?, held::Verb::Shows).filter(|checks| checks.len() > 1);
            is_row.then(cells).flatten().or_else(|| object::said(&source(s.words)?, m.get('o')?, s.negated))
        },
    ),
    (
        "(h=(has|have)|l=(lists|list|listing)|contains|contain|containing|includes|include|including|s=(shows|show|\
         showing|displays|display|displaying)|holds|hold|offers|offer|gives|give|reveals|reveal) {o}",
        |s, m| match counted(s.words) {
            Some((quantity, items)) => one(Claim::Count(holding(items, m.get('o')?).filter(|_| !s.negated)?, quantity)),
            None if s.denied && !s.words.has_quote() => one(Claim::Exists(holding(s.words, m.get('o')?)?)),
            None => held::held(s, m),
        },
    ),
]);

/// The items that hold something.
fn holding(items: Words<'_>, held: Words<'_>) -> Option<Target> {
    let (mut items, place) = (target(items)?, held.between(&["containing"], &[]));
    target::place(held.with(&place))?.narrow(&mut items);
    Some(items)
}
