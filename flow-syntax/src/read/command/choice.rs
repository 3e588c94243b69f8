//! Ticking, selecting and choosing files.

use super::{control_in, each, it, object, one, path};
use crate::read::target::{self, Place, target};
use crate::read::{scope, value};
use crate::words::{Match, Rules, Words, pattern};
use crate::{Click, Command, Noun, RelationKind, Target, Text};

pub(super) static RULES: Rules<Vec<Command>> = Rules::new(&[
    (
        "(y=(tick|enable|check off|tick off|(turn|switch|toggle) on)|uncheck|untick|deselect|unselect|disable|\
         (turn|switch|toggle) off) {t}",
        tick,
    ),
    ("(turn|switch|toggle|flip) {t} [to|back] (y=on|off)|mark {t} as (y=checked|unchecked)", tick),
    ("y=check {t}", |m| {
        let (words, control) = (m.get('t')?, it(m)?);
        let is_prose = words.starts(pattern!("that|if|whether|for|out"))
            || words.find(pattern!("(page|screen) !(checkbox|box|switch|toggle|option)")).is_some_and(|at| {
                at > 0 && words[at - 1].capital && words.part(at + 1..).starts(pattern!("!_|from|in|on|via"))
            })
            || words
                .before(pattern!("~ (visibility|availability|layout|status|value|content|contents|works|loads)"))
                .is_some();
        let tickable = match target::noun(&control) {
            Some(noun) => {
                matches!(noun, Noun::Checkbox | Noun::Box | Noun::Radio | Noun::Switch | Noun::Option | Noun::Element)
                    || words.has_capital() && !words.has_quote() && noun != Noun::Page
                    || words.is(pattern!("the confirmation box"))
            }
            None => {
                !is_prose
                    && (words.has_quote()
                        || words.has_capital()
                        || words.skip(pattern!("the")).has_capital()
                        || words.len() <= 3 && !words.starts(pattern!("off|the"))
                        || words.find(pattern!("terms|agree|accept|remember")).is_some())
            }
        };
        tick(m).filter(|_| tickable)
    }),
    ("(y=activate|deactivate) t=(* (switch|toggle|checkbox))", tick),
    (
        "y=mark t=([the] (checkbox|check box) *|* (checkbox|check box))|unmark {t}|remove the (mark|tick|check) from {t}",
        tick,
    ),
    ("(toggle|flip) {t}", |m| one(Command::Toggle(it(m)?))),
    (
        "(upload|attach|<select> [the] (file|files)) [the] [file|files|image|photo|document] {f} [(to|into|in|\
         using|via|with|as|on|for|through) {t}]",
        |m| {
            let files = value::items(m.get('f')?)?.into_iter().map(file_name).collect::<Option<_>>()?;
            one(Command::Upload(files, m.maybe('t', object)?))
        },
    ),
    ("<select> {o} (f=from|in|on|for|as|inside) t=((~ the|\") [*])", select),
    ("<select> {o} (f=from|in|for|as) {t}", select),
    ("<select> {o}", select),
]);

fn tick(m: &Match<'_>) -> Option<Vec<Command>> {
    let words = m.get('t')?;
    Some(each(m)?.into_iter().map(|it| Command::Tick(control_in(it, Noun::Checkbox, words), m.has('y'))).collect())
}

fn file_name(words: Words<'_>) -> Option<Text> {
    let words = words.trim(pattern!("file"));
    value::explicit(words).or_else(|| {
        matches!(words.tokens, [name] if name.is_word() && name.text.contains('.')).then(|| words.literal())
    })
}

fn select(m: &Match<'_>) -> Option<Vec<Command>> {
    let chosen = m.get('o').filter(|chosen| !chosen.starts(pattern!("~ (a|an) _")))?;
    let chosen = chosen.after(pattern!("both ?\"")).unwrap_or(chosen);
    if m.has('t') && m.words.is(pattern!("* (with|has) * in it")) {
        return None;
    }
    if m.get('t').is_some_and(|list| list.len() == 1 && list.has_quote())
        && target::trailing_noun(chosen).is_some_and(|(noun, _)| noun == Noun::Dropdown)
    {
        return one(Command::Select { options: vec![it(m)?], from: Some(object(chosen)?) });
    }
    let mut from = m.maybe('t', object)?.filter(|_| {
        !m.get('t')
            .is_some_and(|list| list.is(pattern!("[the] [list of] ~ (suggestions|options|choices|results|matches)")))
    });
    // Neither `the checkbox for Ann` nor `Pick up in store` names a list.
    let is_owned = target::trailing_noun(chosen)
        .is_some_and(|(noun, _)| matches!(noun, Noun::Checkbox | Noun::Row | Noun::Tab | Noun::Radio));
    let runs_on = chosen.has_capital()
        && m.get('t').is_some_and(|list| {
            list.len() == 1 && !list.has_quote() && !list.has_capital() && target::trailing_noun(list).is_none()
        });
    if from.is_some() && !m.has('f') && (is_owned || runs_on) {
        return None;
    }
    if from.as_ref().is_some_and(|from| {
        !m.has('f') && !scope::offers_options(target::noun(from)) && target::noun(from) != Some(Noun::Element)
    }) {
        return None;
    }
    if let Some(mut stops) = path(chosen) {
        // A bar stands open, and a click on its middle would hit any of its entries.
        let is_bar = |bar: &mut Target| {
            matches!(target::noun(bar), Some(Noun::Navigation | Noun::Sidebar | Noun::Toolbar | Noun::Header))
        };
        if let Some(bar) = from.take_if(is_bar) {
            Place::by(RelationKind::In, bar).narrow(&mut stops[0]);
        }
        let stops = from
            .into_iter()
            .filter(|_| !m.words.end().is(pattern!("menu")) || m.get('t').is_some_and(|menu| menu.len() > 2))
            .chain(stops);
        return Some(stops.map(|stop| Command::Click(stop, Click::default())).collect());
    }
    let listed =
        value::items(chosen).filter(|items| items.iter().all(|item| item.has_quote()) || value::has_lines(chosen));
    let takes_several =
        m.get('t').is_some_and(|list| target::is_plural(target::trailing_noun(list).map_or(list, |(_, name)| name)));
    let names = value::names(chosen)
        .filter(|_| listed.is_none() && (takes_several || from.is_none() && chosen.story().is_rival));
    let options: Vec<_> = match names {
        Some(names) => names.into_iter().map(|name| target::named(name.literal(), None, name)).collect(),
        None => listed.unwrap_or_else(|| vec![chosen]).into_iter().map(target).collect::<Option<_>>()?,
    };
    match (&options[..], &from) {
        ([only], None) if target::noun(only) == Some(Noun::Checkbox) => one(Command::Tick(only.clone(), true)),
        ([only], None) if target::noun(only) == Some(Noun::Tab) => one(Command::Open(only.clone())),
        ([only], None) if matches!(target::noun(only), Some(Noun::Button | Noun::Link)) => {
            one(Command::Click(only.clone(), Click::default()))
        }
        _ => one(Command::Select { options, from }),
    }
}
