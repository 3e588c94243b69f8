//! Claims on what is not on the screen: logs, requests, cookies, files, tabs and the program in a terminal.

use super::predicate::Predicates;
use super::{Subject, holds, negate_if, one};
use crate::read::value;
use crate::words::{Match, Rules, Table, Words, pattern};
use crate::{Check, Claim, Comparison, LogLevel, Source, Status, Text};

/// Things whose being there is the claim: `a console error`, `a cookie named id`.
pub(super) fn exists(words: Words<'_>) -> Option<Vec<Check>> {
    THINGS.read(words).or_else(|| super::budget::long_tasks(words))
}

static THINGS: Rules<Vec<Check>> = Rules::new(&[
    (
        "[a|an|any|the] ([browser] console|javascript|js|uncaught) {m} [(in|on) <console>]|{m} (in|on|to) <console>",
        |m| message(m.get('m')?).filter(|_| !m.words.story().in_terminal),
    ),
    ("{m}", |m| message(m.words).filter(|_| m.words.story().reads_console)),
    ("[a|an|the] cookie [<named>] n=_|[a|an|the] n=_ ~ cookie", |m| {
        let name = m.get('n').filter(|name| {
            !name.is(pattern!(
                "<the>|<vague>|banner|popup|pop-up|notice|dialog|bar|message|prompt|modal|consent|button|link"
            ))
        })?;
        one(Claim::Cookie(
            name.quoted().unwrap_or_else(|| Text { quoted: m.words.starts(pattern!("[_] cookie")), ..name.text() }),
        ))
    }),
    ("[a|the] (file [<named>] n=_|n=_ file) [d=(on disk|in the working (folder|directory))]", |m| {
        let name = m.get('n').filter(|name| !name.is(pattern!("<the>")) && (m.has('d') || name.story().in_terminal))?;
        one(Claim::File(name.literal()))
    }),
    ("[any] f=failed [network] (request|requests)|[any] f=network (errors|failures)", |_| {
        one(Claim::Request { method: None, url: None, status: Some(Status::Failed) })
    }),
    ("{r}", |m| {
        request(m.get('r').filter(|words| words.find(pattern!("request|requests|call|calls")).is_some())?, None)
            .filter(|_| m.words.iter().any(|token| token.text.contains('/')))
    }),
    ("{n} (browser (tab|tabs)|[browser] (window|windows)|open tabs|tabs open) [open]", |m| tabs(m.get('n')?)),
]);

/// `errors`, `a warning containing "x"`, or the text of a message.
fn message(words: Words<'_>) -> Option<Vec<Check>> {
    let wording = pattern!(
        "[a|an|any|the] [javascript|js|uncaught] \
         [e=(error|errors|exception|exceptions)|w=(warning|warnings)|i=info] \
         [m=(message|messages|log|logs|entry|entries)] [(or|and) o=(warning|warnings)] \
         [[containing|with|about|mentioning|<saying>|that contains] v=\"]"
    );
    words.read(wording, |m| {
        let levels =
            [('e', LogLevel::Error), ('w', LogLevel::Warning), ('o', LogLevel::Warning), ('i', LogLevel::Info)];
        let mut levels: Vec<_> = levels.into_iter().filter(|level| m.has(level.0)).map(|level| Some(level.1)).collect();
        if levels.is_empty() && (m.has('m') || m.has('v')) {
            levels.push(None);
        }
        let check = |level| holds(Claim::Console { level, containing: m.get('v').map(Words::literal) });
        (!levels.is_empty()).then(|| levels.into_iter().map(check).collect())
    })
}

/// What the console has: `the console shows no errors`.
pub(super) fn logged(s: Subject<'_>, words: Words<'_>) -> Option<Vec<Check>> {
    if !s.words.is(pattern!("<console>")) || s.words.story().in_terminal {
        return None;
    }
    let denied = words.after(pattern!("no"));
    Some(negate_if(denied.is_some(), message(denied.unwrap_or(words))?))
}

fn request(words: Words<'_>, status: Option<Status>) -> Option<Vec<Check>> {
    let wording = pattern!(
        "[a|an|the|any] [network|api|http] [m=<method>] [r=(request|requests|call|calls|response)] [to|for|on|\
         from] [u=_] [r=(request|call|endpoint)]"
    );
    words.read(wording, |m| {
        let url = m.maybe('u', |url| url.quoted().or_else(|| value::address(url)))?;
        let method = m.get('m').map(|method| method[0].key.to_uppercase());
        let is_request = m.has('r') && (url.is_some() || method.is_some() || !m.words.starts(pattern!("the")))
            || url.as_ref().is_some_and(|url| method.is_some() || url.plain().starts_with('/'));
        is_request.then(|| vec![holds(Claim::Request { method, url, status })])
    })
}

fn tabs(words: Words<'_>) -> Option<Vec<Check>> {
    let (quantity, _) = value::quantity(words).filter(|(_, rest)| rest.is_empty())?;
    one(Claim::Tabs(quantity))
}

/// Any short subject that exits is the program, but `the build` may finish while the program goes on.
fn is_program(s: Subject<'_>, m: &Match<'_>) -> bool {
    let exits = m.words.starts(pattern!("exit|exits|exited|quit|quits")) && s.words.len() <= 2;
    s.words.is(pattern!("[the] (command|program|process)"))
        || s.words.story().in_terminal && (exits || s.words.is(pattern!("it|<app>|the (server|shell)")))
}

pub(super) static PREDICATES: Predicates = Table::new(&[
    (
        "(returns|return|returned|responds|respond|responded|answers|answered|gives|gave|has|have|had|got|gets|\
         (fails|fail|failed|succeeds|succeeded) with) [with] [a|an] [http] [status] [code] [of] c=# [ok|created|\
         status [code]|response]",
        |s, m| {
            request(s.words, Some(Status::Code(value::whole(m.get('c')?).filter(|code| (100..600).contains(code))?)))
        },
    ),
    ("y=(succeeds|succeed|succeeded|successful|(completes|completed) successfully)|fails|fail|failed", |s, m| {
        request(s.words, Some(if m.has('y') { Status::Succeeded } else { Status::Failed }))
            .or_else(|| is_program(s, m).then(|| exit_code(Text::quoted("0"), !m.has('y')))?)
    }),
    ("(made|sent|fired|called|requested|issued|complete|completes|finish|finishes) [to u=_]", |s, m| {
        let whole = [s.words.tokens, if m.has('u') { &m.words[1..] } else { &[] }].concat();
        request(s.words.with(&whole), None)
    }),
    ("[<named>] n=\"", |s, m| {
        s.words
            .is(pattern!("the (download|downloaded file) [name]"))
            .then(|| vec![holds(Claim::Download(m.get('n').map(Words::literal)))])
    }),
    ("logged [(in|to) <console>]", |s, _| {
        message(s.words.skip(pattern!("[a|an] console"))).filter(|_| !s.words.story().in_terminal)
    }),
    ("set|stored|saved|d=(deleted|cleared)", |s, m| {
        Some(negate_if(m.has('d'), exists(s.words).filter(|checks| matches!(checks[0].claim, Claim::Cookie(_)))?))
    }),
    ("empty|free (of|from) {m}", |s, m| {
        let logged = m.get('m').map_or_else(|| one(Claim::Console { level: None, containing: None }), message)?;
        (s.words.is(pattern!("<console>")) && !s.words.story().in_terminal).then(|| negate_if(true, logged))
    }),
    ("created|written|saved", |s, _| exists(s.words).filter(|checks| matches!(checks[0].claim, Claim::File(_)))),
    (
        "downloaded|downloads|download|d=(starts|started|begins|completes|completed|complete|finishes|finished|finish)",
        |s, m| {
            let file = pattern!("[a|an|the] (file|d=download)|[a|the] [file|d=download of] [<named>] n=_ [file]");
            s.words.read(file, |file| {
                let name = file.maybe('n', |name| {
                    Some(name.literal()).filter(|text| name.has_quote() || text.plain().contains(['.', '{']))
                })?;
                (m.has('d') == file.has('d')).then(|| vec![holds(Claim::Download(name))])
            })
        },
    ),
    ("open|opened|opens", |s, _| {
        let new = s.words.is(pattern!("a new <tab>|a (popup|pop-up) window"));
        if new { one(Claim::TabOpened) } else { tabs(s.words.before(pattern!("[browser] (tab|tabs|window|windows)"))?) }
    }),
    ("close|closes|closed|gone", |s, _| {
        s.words
            .is(pattern!("[the|this] [new|current] ((popup|pop-up|browser) (window|tab)|window|tab)"))
            .then(|| vec![holds(Claim::TabClosed)])
    }),
    (
        "(exit|exits|exited|quit|quits|finish|finishes|finished|end|ends|ended|terminate|terminates|terminated|stop|\
         stops|stopped|done|r=(fail|fails|failed|return|returns|returned)) \
         [z=(successfully|cleanly|normally|without (error|errors))|[with] [an|a|the] [exit|status|return] [code|\
         status] [of] c=_|with [a|an] n=(error|(non-zero|nonzero) [exit] (code|status))]",
        |s, m| {
            let code = m.maybe('c', |code| {
                value::whole::<u8>(code).map(|code| Text::quoted(code.to_string())).or_else(|| value::variable(code))
            })?;
            match code.or_else(|| (m.has('z') || m.has('n')).then(|| Text::quoted("0"))) {
                _ if !is_program(s, m) => None,
                Some(code) => exit_code(code, m.has('n')),
                None => one(Claim::Exited).filter(|_| !m.has('r')),
            }
        },
    ),
    ("running|alive", |s, m| is_program(s, m).then(|| negate_if(true, vec![holds(Claim::Exited)]))),
    ("(at|on|in) [(row|line) r=#] [,|and] [(column|col) c=#] [[,|and|of] (row|line) r=#]", |s, m| {
        let (row, column) = (m.maybe('r', value::whole)?, m.maybe('c', value::whole)?);
        (s.words.is(pattern!("[the] (cursor|caret)")) && row.or(column).is_some())
            .then(|| vec![holds(Claim::Cursor { row, column })])
    }),
]);

/// The program exits with this code, or with any `other`.
fn exit_code(code: Text, other: bool) -> Option<Vec<Check>> {
    Some(negate_if(other, one(Claim::Compares(Source::ExitCode, Comparison::Equals, code))?))
}
