//! Typing into fields, and submitting them.

use super::{control_in, each, it, object, one};
use crate::read::target::{self, Place};
use crate::read::{form, value};
use crate::words::{Match, Rules, Words, pattern};
use crate::{Command, Description, Noun, RelationKind, Target, Text, key};

pub(super) static RULES: Rules<Vec<Command>> = Rules::new(&[
    (
        "(<fill>|<type>|<set>) [in|out] [[the] [following] [fields|values|information|info|details|data]|these \
         [fields|values]] : {p}",
        |m| fill_all(m, None),
    ),
    ("<fill> [in|out] {t} [with [<following>] [fields|values|information|info|details|data]|as follows] : {p}", |m| {
        let words = m.get('t').filter(|words| words.before(pattern!("with|follows")).is_none())?;
        if words.is(pattern!("[the|this] form")) { fill_all(m, None) } else { fill_all(m, Some(object(words)?)) }
    }),
    ("<fill> [in|out] [the|this] form with {p}|<fill> [in] p=(* $ , ~ * $)", |m| fill_all(m, None)),
    (
        "<fill> [in|out] t=(* (form|dialog|section)) with {p}|(<type>|<fill>) [in] <following> [_] (in|into) {t} : {p}",
        |m| fill_all(m, Some(it(m)?)),
    ),
    ("(<type>|paste) {v} (into|in) t=(~ the *)", |m| {
        let code = m.get('v')?.literal();
        let is_json = [("[{", "}]"), ("{\"", "}")]
            .iter()
            .any(|(open, close)| code.plain().starts_with(open) && code.plain().ends_with(close));
        one(Command::Fill(it(m).filter(|_| is_json)?, code))
    }),
    ("<type> v=\" at the end of {t}", |m| one(Command::Append(it(m)?, m.get('v')?.literal()))),
    ("<type> {v} (followed by|+|then|and) [the] k=(enter|return|tab|escape) [key]", |m| {
        let typed = RULES.read(m.words.part(..m.words.len().min(m.get('v')?.len() + 1)))?;
        Some([typed, vec![Command::Press(key::chord(&m.get('k')?.written())?)]].concat())
    }),
    (
        "(<type>|<fill>) v=# (in|into) {t}|use v=\" as {t}|set {t} as v=(\"|#)|switch t=(the _) to {v}|\
         <fill> {t} by v=\"",
        fill,
    ),
    ("(<type>|<fill>) [in|out] t=([the] [_ [_]] <field-word>) (as v=*|v=_)|(<type>|<fill>) [in] {t} as v=\"", |m| {
        let names_field = !m.get('t')?.has_quote()
            && !m.get('v')?[0].text.starts_with('(')
            && m.get('v')?.before(pattern!("<field-word>|fields|boxes|inputs")).is_none();
        let is_value =
            m.words.find(pattern!("as")).is_some() || !m.words.starts(pattern!("type")) || m.get('v')?.has_quote();
        fill(m).filter(|_| {
            names_field
                && is_value
                && m.get('t').is_some_and(|field| field.find(pattern!("in|into|as|for|with")).is_none())
        })
    }),
    ("<fill> [in|out] {t} as {v}", |m| {
        fill(m).filter(|_| {
            m.get('t').is_some_and(Words::has_capital)
                && m.get('v').is_some_and(|given| {
                    !given.starts(pattern!("~ the")) && given.before(pattern!("<field-word>|<attribute>")).is_none()
                })
        })
    }),
    ("((name|call) it|give it the (name|title)) {v}", |m| {
        let named = |name| Description { name: Some(Text::words(name)), ..Description::default() };
        let field = Target { span: m.words.span(), phrase: None, readings: vec![named("name"), named("title")] };
        one(Command::Fill(field, value::value(m.get('v')?)?))
    }),
    ("leave {t} (empty|blank)", |m| Some(each(m)?.into_iter().map(Command::Clear).collect())),
    ("(change|update) {t} from _ to {v}", fill),
    ("get v=([the] variable _) and <type> it (in|into) {t}", fill),
    ("<type> [the|a|an] k=(_ [_ [_]]) [:] v=\" (in|into) {t}", |m| {
        // `the wrong password "x"` says what the value is, and then gives it.
        let is_kind = m.get('k')?.find(pattern!("\"|in|into|as|for|variable|value|and")).is_none();
        fill(m).filter(|_| is_kind)
    }),
    ("(<type>|<fill>|paste) [~ in] [:] {v} (into|onto) {t}", fill),
    ("(<type>|<fill>|paste) [~ in] [:] v=([the] [<text>] \") (in|on|to|as|for|inside|under|at) {t}", fill),
    ("(<type>|paste) [~ in] {v} (in|on|as|for|inside) t=((~ the|\") [*])", fill),
    ("<fill> [in|out] {t} with {v}", fill),
    ("(<type>|<fill>|paste) [~ in] {v} (in|as|for|inside|under) {t}", |m| {
        // `Type log in failed` is all one value.
        let runs_on = m.words.part(m.words.len() - m.get('t')?.len() - 2..).starts(pattern!("<phrasal>"));
        if runs_on { None } else { fill(m) }
    }),
    ("(<type>|<fill>) (in|into) {t} [,|:] v=([the] [<text>] \")", fill),
    ("set v=\" to t=(~ the *)", fill),
    (
        "(replace|overwrite) [the (text|value|content|contents) (in|of)|(what|whatever) is in|what's in|everything in] {t} (with|by) {v}",
        fill,
    ),
    (
        "<set> [the (text|value) (of|in)] {t} (to|=) v=([the] [<text>] \")|\
         <set> [the (text|value) (of|in)] {t} (to be|to|=) {v}",
        |m| {
            let field = m.get('t').filter(|field| field.find(pattern!("from")).is_none())?;
            match m
                .get('v')
                .and_then(|state| state.read(pattern!("~ (y=(on|checked)|off|unchecked)"), |m| Some(m.has('y'))))
            {
                Some(on) => one(Command::Tick(object(field)?, on)),
                None => fill(m),
            }
        },
    ),
    ("(append|add) v=\" to [the end of] {t}|append {v} to [the end of] {t}", |m| {
        let field = it(m).filter(|field| {
            m.words.starts(pattern!("append")) || matches!(target::noun(field), Some(Noun::Field | Noun::Editor))
        });
        one(Command::Append(field?, value::value(m.get('v')?)?))
    }),
    ("(<type>|send [the] (keys|text)) [in] [:] {v}", |m| one(Command::Type(typed(m)?))),
    ("paste {v}", |m| one(Command::Paste(value::explicit(m.get('v')?)?))),
    ("(<type>|<fill>) [in] {p}", |m| fill_all(m, None)),
    ("(<type>|<fill>) [in] f=(~ (the|a|an) *)", |m| {
        let (label, text) =
            target::fact(m.get('f')?).filter(|_| m.words.part(2..).find(pattern!("in|into")).is_none())?;
        let is_given =
            m.words.end().has_quote() || m.words.iter().any(|word| word.capital) || value::is_data(m.words.end());
        one(Command::Fill(target::label(label).filter(|_| is_given)?, text))
    }),
    ("<type> (a|an|the) {t} of v=_", |m| m.get('v').filter(|amount| value::is_data(*amount)).and_then(|_| fill(m))),
    ("(clear|empty|erase|delete|remove) [out] [all] [the] (text|value|content|contents) (from|in|of) {t}", |m| {
        one(Command::Clear(it(m)?))
    }),
    ("(clear|empty|erase|wipe|blank) [out] {t}", |m| {
        let (words, field) = (m.get('t')?, it(m)?);
        // `Clear the cart` and `Clear completed tasks` are aims.
        let is_field = match target::noun(&field) {
            Some(noun) => matches!(
                noun,
                Noun::Field
                    | Noun::Box
                    | Noun::Editor
                    | Noun::Dropdown
                    | Noun::Title
                    | Noun::Number
                    | Noun::Element
                    | Noun::Text
            ),
            None => {
                words.has_quote()
                    || (!target::is_plural(words) || words.has_capital())
                        && words
                            .before(pattern!("cart|basket|cache|history|storage|data|all|selection|completed"))
                            .is_none()
            }
        };
        Some(each(m).filter(|_| is_field)?.into_iter().map(Command::Clear).collect())
    }),
    (
        "((perform|do|run) a [_] search for|search (for|by)) [:] {v} [(in|using|with|via) t=((~ the|\") [*])]|\
         search [in|through] {t} for {v}|use {t} to search for {v}|l=(look up) {v} (in|using|with) t=(~ the *)|\
         search [:] {v} [(in|using|with|via) t=((~ the|\") [*])]",
        |m| {
            let words = m.get('v').filter(|words| {
                words.has_quote()
                    || words.find(pattern!("(in|on|using|with|via) (the|\")")).is_none()
                        && (words.find(pattern!("for")).is_none() || m.words.starts(pattern!("search for ^")))
            })?;
            let field = m.maybe('t', object)?;
            let is_field = |field: &Target| match target::noun(field) {
                Some(noun) => matches!(noun, Noun::Field | Noun::Box),
                None => m.get('t').is_some_and(Words::has_quote),
            };
            // What is searched, as in `Search the mailbox for …`, names no field.
            let is_searched = |place: Words<'_>| {
                !m.has('l')
                    && !place.has_quote()
                    && !place.end().is(pattern!("<screen>"))
                    && place.len() <= 3
                    && (place.starts(pattern!("~ the")) || target::is_plural(place))
            };
            let field = match field {
                Some(field) if is_field(&field) => Some(field),
                Some(_) if !m.get('t').is_some_and(is_searched) => return None,
                _ => None,
            };
            one(Command::Search(value::value(words)?, field))
        },
    ),
    ("submit [it|[the|this] [empty|blank] (form|search)]", |_| one(Command::Submit(None))),
    ("submit {t}", |m| {
        one(Command::Submit(Some(it(m).filter(|form| {
            matches!(target::noun(form), Some(Noun::Form | Noun::Dialog | Noun::Element)) || m.words.has_quote()
        })?)))
    }),
]);

fn fill(m: &Match<'_>) -> Option<Vec<Command>> {
    let (given, field) = (m.get('v')?, m.get('t')?);
    // `Enter password in the password field` doesn't say which password.
    let repeats_label = !value::is_data(given)
        && !given.has_quote()
        && given.iter().all(|word| field.iter().any(|label| label.key == word.key));
    if repeats_label || given.is(pattern!("~ enter")) {
        return given.refuse("describes a value, but doesn't give it", "Type \"s3cret\" into the Password field");
    }
    let takes_text = |field: &Target| match target::noun(field) {
        Some(Noun::Page) => m.words.find(pattern!("per page")).is_some(),
        Some(Noun::Form | Noun::Dialog | Noun::Section) => {
            given.has_quote()
                || value::is_data(given)
                || field.readings[0].name.is_some() && !m.words.starts(pattern!("<fill>"))
        }
        _ => true,
    };
    let fields: Vec<_> = each(m)?.into_iter().map(|it| control_in(it, Noun::Field, field)).collect();
    let text = value::value(given).filter(|_| fields.iter().all(takes_text))?;
    let command = if m.words.starts(pattern!("<set>|switch|use")) { Command::Set } else { Command::Fill };
    Some(fields.into_iter().map(|field| command(field, text.clone())).collect())
}

fn fill_all(m: &Match<'_>, form: Option<Target>) -> Option<Vec<Command>> {
    let place = form.map(|form| Place::by(RelationKind::In, form)).unwrap_or_default();
    let fill = |(mut field, text)| {
        place.narrow(&mut field);
        Command::Set(field, text)
    };
    Some(form::pairs(m.get('p')?)?.into_iter().map(fill).collect())
}

/// With no field named, unquoted words are typed only where they can't be a description.
fn typed(m: &Match<'_>) -> Option<Text> {
    let words = m.get('v')?;
    if value::has_lines(words) {
        let words =
            words.after(pattern!("[<following> [text|lines]] [:]")).filter(|lines| lines.starts(pattern!("↵")))?;
        let lines: Vec<_> = value::items(words)?.into_iter().map(|line| line.literal().plain().into_owned()).collect();
        return Some(Text::parse(&lines.join("\n")));
    }
    value::explicit(words).or_else(|| {
        let names_field = pattern!("<field-word>|credentials|details|text|characters");
        let is_prose = words.before(names_field).is_some() || words.find(pattern!("into|:|in the")).is_some();
        let is_value = if m.words.starts(pattern!("type")) {
            !is_prose
        } else {
            words.len() == 1 && value::is_data(words) && !words.has_capital()
        };
        if is_value || words.find(pattern!("in|into")).is_some() {
            value::value(words).filter(|_| is_value)
        } else {
            words.refuse("doesn't give both a value and a field", "Type \"Ann\" into the Name field")
        }
    })
}
