//! Starting a program in a terminal, resizing it, and capturing the screen.

use super::one;
use crate::read::value;
use crate::words::{Match, Rules, Words, pattern};
use crate::{Command, Snapshot, Spawn, Text};

pub(super) static RULES: Rules<Vec<Command>> = Rules::new(&[
    ("<run> [the] [k=(command|program|server)] [:] c=\" [{o}]", |m| {
        let spawn = spawn(m, m.get('c')?.literal())?;
        // `Start "Tour"` and `Launch "Maps"` are not shell commands unless the step shows it.
        let in_shell = m.words.starts(pattern!("run|execute|spawn|exec"))
            || m.has('k')
            || m.has('o')
            || m.get('c')?[0].text.starts_with('`');
        let is_hook = matches!(spawn.command.parts[..], [crate::Part::Hook(_)]);
        (in_shell && !is_hook).then(|| vec![Command::Spawn(spawn)])
    }),
    ("<run> [the command] {c} o=(in (a|the) [new] terminal [*])", |m| {
        let command = m.get('c').filter(|command| !command.starts(pattern!("\"|<the>|js|javascript")))?;
        one(Command::Spawn(spawn(m, command.literal())?))
    }),
    ("(resize|<set>) [the] terminal [size|window] to {s}", |m| {
        let (columns, rows) = size(m.get('s')?)?;
        one(Command::Resize(columns, rows))
    }),
    (
        "(take|save|capture|write) [a|an|the] [t=text|i=(png|image)] (snapshot|i=screenshot) [of <screen>] \
         [(as|to|in|<named>|and save it (as|to)) p=_] [showing n=\"]",
        |m| {
            let path = m.get('p').map(Words::literal);
            let image = m.has('i') || !m.has('t') && path.as_ref().is_some_and(|path| path.plain().ends_with(".png"));
            let path = path
                .unwrap_or_else(|| Text::quoted(if image { "screenshot-{hash}.png" } else { "snapshot-{hash}.txt" }));
            let intent = m.get('n').map(|intent| intent.literal().plain().into()).unwrap_or_default();
            one(Command::Snapshot(Snapshot { path, image, intent }))
        },
    ),
]);

fn size(words: Words<'_>) -> Option<(u16, u16)> {
    let (columns, rows) = value::size(words)?;
    Some((columns.try_into().ok()?, rows.try_into().ok()?))
}

/// Reads the options that follow a command, in any order.
fn spawn(m: &Match<'_>, command: Text) -> Option<Spawn> {
    type Set = fn(&Match<'_>, &mut Spawn) -> Option<()>;
    static OPTIONS: crate::words::Table<Set> = crate::words::Table::new(&[
        (
            "in [a|an|the] [new] [s=_] terminal [(of|sized|at) [size] s=(_|# [_] _ # [_])] [{r}]|\
             [with|at] [a|the] [terminal] size [of] s=(_|# [_] _ # [_]) [{r}]|[with|at] s=(_|# [_] _ # [_]) [{r}]",
            |m, spawn| {
                spawn.size = m.maybe('s', size)?.or(spawn.size);
                Some(())
            },
        ),
        (
            "[with|in|using] [a] (temporary|temp|fresh|clean|empty) (home [folder|directory] [and working \
             (folder|directory)]|[working] (folder|directory)) [{r}]",
            |_, spawn| {
                spawn.temporary_home = true;
                Some(())
            },
        ),
        ("in a shell [that stays open] [{r}]", |m, spawn| {
            spawn.keep_shell = m.words.starts(pattern!("in a shell that"));
            Some(())
        }),
        ("(in|from) [the] ([working] (folder|directory|dir) f=_|f=_ (folder|directory)|p=_) [{r}]", |m, spawn| {
            let path = m.get('p').filter(|path| path.has_quote() || path[0].text.contains(['/', '{']));
            spawn.folder = Some(m.get('f').or(path)?.literal());
            Some(())
        }),
        ("[with] [the] [env|environment] [variable|variables|var] (n=_ (set to|=) v=_|a=_) [{r}]", |m, spawn| {
            let (name, value) = match m.get('a') {
                Some(assignment) => {
                    let written = assignment.literal().plain().into_owned();
                    let (name, value) = written.split_once('=')?;
                    let closed =
                        value.strip_prefix(['"', '\'']).map_or(Some(value), |rest| rest.strip_suffix(['"', '\'']))?;
                    (name.to_owned(), Text::parse(closed))
                }
                None => (m.get('n')?.literal().plain().into(), m.get('v')?.literal()),
            };
            (!name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
                .then(|| spawn.env.push((name, value)))
        }),
    ]);

    let mut spawn = Spawn { command, ..Spawn::default() };
    let mut rest = m.get('o');
    while let Some(options) = rest {
        let options = options.skip(pattern!("<and>"));
        rest = OPTIONS
            .rows()
            .find_map(|(wording, set)| options.read(wording, |m| set(m, &mut spawn).map(|()| m.get('r'))))?;
    }
    Some(spawn)
}
