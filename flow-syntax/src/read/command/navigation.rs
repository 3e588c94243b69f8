//! Going to pages, tabs and parts of an app, and waiting.

use super::{it, object, one, path};
use crate::read::target::{self, target};
use crate::read::value;
use crate::words::{Rules, Words, pattern};
use crate::{Click, Command, Direction, Distance, Noun, Ordinal, RelationKind, TabName, Text};

pub(super) static RULES: Rules<Vec<Command>> = Rules::new(&[
    (
        "[<go>|move] back [one page|[to] the (previous|last) (page|screen)] [in the browser]|\
         <go> to [the] previous (page|screen)|([<go> back] (using|with|via)|<click>|<press>|use) [on] the (browser|browser's) back button",
        |_| one(Command::Back),
    ),
    (
        "[<go>|move] forward [one page|to the next (page|screen)]|\
         (<click>|<press>|use) [on] the (browser|browser's) forward button",
        |_| one(Command::Forward),
    ),
    ("(<go>|<click>|<select>|move|switch|jump|open|turn) [back|on] [to] {t}", |m| {
        one(Command::Click(target::page(m.get('t').filter(|page| !page.has_capital())?)?, Click::default()))
    }),
    ("(refresh|reload|hard refresh) [[the|this] [current] (page|browser|screen|tab|window|site)]", |_| {
        one(Command::Refresh)
    }),
    (
        "(<go> [back] to|visit|open|load|(start|begin) (at|on|from)) [the] ~ (homepage|home page|start page|base \
         url|site|website|root [url]|(app|application) url)",
        |_| one(Command::GoTo(Text::quoted("/"))),
    ),
    (
        "open [a] new [browser|blank|empty] ~ (tab|window) [(at|with|to|on|for) [the] [url] u=_]|\
         open u=_ in a new <tab>",
        |m| one(Command::NewTab(m.maybe('u', value::address)?)),
    ),
    ("(<go> [back] to|visit|open|load) [the] (url|address|path|route) [:] u=_", |m| {
        let url = m.get('u').filter(|url| url.has_quote() || value::address(*url).is_some())?;
        one(Command::GoTo(url.literal()))
    }),
    (
        "(<go> [back] [to]|goto|visit|o=open|load|access|launch|(start|begin) (at|on|from)) [:] [[the] (page|\
         site|website|link)|~ the * (at|on)] [:] u=_ [page] [in (a|the) browser]",
        |m| {
            let url = value::address(m.get('u')?)?;
            // `Open ${name}` is more often a click than an address.
            let plain = url.plain().to_lowercase();
            let names_url = ["url", "link", "address", "/"].iter().any(|hint| plain.contains(hint));
            (!m.has('o') || names_url || value::is_address(&plain)).then(|| vec![Command::GoTo(url)])
        },
    ),
    ("(<go> to|visit|open|follow|<click> [on]) u=(the * <mail>)", |m| {
        one(Command::GoTo(value::provided(m.get('u')?)?))
    }),
    ("(switch|<go>|move|change|focus) [back|over] [to] [the] {n}", |m| one(Command::SwitchTab(tab_name(m.get('n')?)?))),
    ("close [the|this] [current|new|active|popup|pop-up] ~ (browser (tab|window)|tab|window)", |_| {
        one(Command::CloseTab)
    }),
    ("(wait|pause|sleep|delay) [for] {d}", |m| one(Command::Sleep(value::duration(m.get('d')?)?))),
    (
        "(wait|pause) [[for] a (moment|bit|while|(few|couple of) seconds|little [bit|while])|briefly]|\
         wait (for|until|till) (<screen>|it|everything|[the] network|navigation|loading) [to|is|has] [be] \
         [fully|completely] (load|loads|loaded|reload|reloads|settle|settles|settled|idle|ready|(finish|finishes|\
         finished) [loading]) [fully|completely]|wait for (navigation|[the] page [load])|\
         switch [back] to [the] (main|default|parent|top) (content|frame|document)",
        |_| one(Command::Settle),
    ),
    ("switch (to|into) {t}", |m| one(Command::Find(it(m).filter(|frame| target::noun(frame) == Some(Noun::Frame))?))),
    ("<go> [back] to the (u=top|bottom) [of the page]", |m| {
        one(Command::Scroll(None, if m.has('u') { Direction::Up } else { Direction::Down }, Distance::End))
    }),
    ("(<go> [back] to|open) * (using|via|through|with) t=(the ^ % breadcrumb [link])", |m| {
        one(Command::Click(it(m)?, Click::default()))
    }),
    ("(<go> [back] to|open) {t} (using|via|through) p=(the *)", |m| {
        let (mut item, menu) = (
            it(m)?,
            object(m.get('p')?).filter(|menu| {
                matches!(
                    target::noun(menu),
                    Some(
                        Noun::Menu | Noun::Sidebar | Noun::Navigation | Noun::Header | Noun::Footer | Noun::Breadcrumbs
                    )
                )
            })?,
        );
        target::Place::by(RelationKind::In, menu).narrow(&mut item);
        one(Command::Open(item))
    }),
    (
        "(<go> [back] (to|into)|go on ?the|pop open|goto|visit|switch [back|over] to|open [up]|<click> to open) {t}",
        |m| {
            let words = m.get('t')?;
            let stops = path(words).or_else(|| Some(vec![it(m).filter(|_| !words.starts(pattern!("~ (a|an) _")))?]))?;
            Some(stops.into_iter().map(Command::Open).collect())
        },
    ),
    ("[<click> to] (e=(expand|unfold)|collapse|fold [away|up]) {t}", |m| one(Command::Expand(it(m)?, m.has('e')))),
    ("(y=(accept|confirm|ok|approve|allow|agree to)|dismiss|cancel|decline|reject|deny) <prompt>", |m| {
        one(Command::Answer(m.has('y'), None))
    }),
    (
        "(y=(accept|confirm) [in (<prompt>|the dialog)])|(y=(accept|confirm)|cancel [out of]) [the] (dialog|popup|it)|\
         y=confirm [the] (deletion|delete|removal) [in (<prompt>|the (dialog|popup))]|\
         (<click>|<press>) (y=ok|cancel) (in|on) [the] (browser|browser's|native|js|javascript) _ [dialog]",
        |m| one(Command::Answer(m.has('y'), None)),
    ),
    (
        "(accept|answer|confirm|respond to|reply to) <prompt> with {v}|answer {v} (to|in) <prompt>|\
         <type> {v} (in|into) <prompt> and (accept|confirm) [it]",
        |m| one(Command::Answer(true, Some(value::value(m.get('v')?)?))),
    ),
    ("close|dismiss", |m| one(Command::Close(target::of_kind(Noun::Dialog, m.words)))),
    ("(close|dismiss) [out of] [any] {t}", |m| {
        let words = m.get('t')?;
        let closed = object(words)?;
        // `Close the issue` changes the app's data, which is for a planner.
        let has_frame = target::noun(&closed).is_some()
            || words.has_quote()
            || words.has_capital()
            || words
                .before(pattern!("it|notice|chat|tour|preview|window|ad|announcement|consent|calendar|search|filters"))
                .is_some();
        has_frame.then(|| vec![Command::Close(closed)])
    }),
]);

/// Names a tab of the browser, as against a tab within the page.
fn tab_name(words: Words<'_>) -> Option<TabName> {
    static NAMES: Rules<TabName> = Rules::new(&[
        ("~ (new|newly opened|opened|latest|newest|popup|pop-up) <tab>|~ (popup|pop-up)", |_| Some(TabName::New)),
        ("~ (previous|prior|parent|opener|other) <tab>", |_| Some(TabName::Previous)),
        ("~ next <tab>", |_| Some(TabName::Next)),
        ("~ (original|main|initial) <tab>", |_| Some(TabName::At(Ordinal::Nth(1)))),
        ("(browser tab|[browser] window|tab) n=#", |m| {
            Some(TabName::At(Ordinal::Nth(value::whole(m.get('n')?).filter(|n| *n > 0)?)))
        }),
        (
            "(browser tab|[browser] window) <named> {n}|tab (titled|with [the] title) {n}|\
             n=\" (browser tab|[browser] window)",
            |m| Some(TabName::Titled(value::value(m.get('n')?)?)),
        ),
        ("{o} (browser tab|[browser] window)|~ o=first tab", |m| {
            let ordinal = m.get('o')?;
            let counted = [ordinal.tokens, &[ordinal[0].implied("one")]].concat();
            let reading =
                target(ordinal.with(&counted))?.readings.into_iter().find(|reading| reading.name.is_none())?;
            Some(TabName::At(reading.ordinal.filter(|_| reading.looks.is_empty())?))
        }),
    ]);
    NAMES.read(words)
}
