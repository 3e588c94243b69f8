//! Targets that need no name: "it", the focused field, and selectors.

use crate::read::value;
use crate::words::Rules;
use crate::{Handle, Text};

pub(super) static HANDLES: Rules<Handle> = Rules::new(&[
    ("~ (it|itself|that|this|there)", |_| Some(Handle::It)),
    (
        "[the] [currently] (focused|focussed) (field|input|element|box|control)|\
         the (current|active) (field|input|element)|the (text|field) being edited",
        |_| Some(Handle::Focused),
    ),
    ("[the|an] [element [with|by|at|matching] [the]] (css [selector]|selector) [:] v=_ [element]", |m| {
        Some(Handle::Css(m.get('v').filter(|v| v.has_quote() || value::is_data(*v))?.literal()))
    }),
    ("[the|an] [element [with|by|at|matching] [the]] xpath [:] v=_ [element]", |m| {
        Some(Handle::XPath(m.get('v')?.literal()))
    }),
    ("[the|an] [element [with|by] [the|a]] (test id|test-id|testid|data-testid|data-test-id) [:] v=_ [element]", |m| {
        Some(Handle::TestId(m.get('v')?.literal()))
    }),
    ("[the|a|an] (element|button|link|field|input|checkbox|div) (with|by) [the] (id|c=class) v=_", |m| {
        let id = m.get('v')?.literal().plain().replace('\\', "\\\\").replace('\'', "\\'");
        (!id.contains('{'))
            .then(|| Handle::Css(Text::quoted(format!("[{}='{id}']", if m.has('c') { "class~" } else { "id" }))))
    }),
    ("[the|an] (element v=\"|v=\" element)", |m| selector(m.get('v')?.literal())),
]);

pub(super) fn selector(text: Text) -> Option<Handle> {
    const TAGS: &str = "a body button div footer form h1 h2 h3 h4 h5 h6 header img input li main nav ol p section \
                        select span table td textarea th tr ul";
    let plain = text.plain();
    if plain.starts_with("//") || plain.starts_with("(//") || plain.starts_with("/html") {
        return Some(Handle::XPath(text));
    }
    let tag = plain.split(['#', '.', '[', ':', '>']).next().unwrap_or_default();
    let is_css = plain.len() > 1 && tag.is_empty() || TAGS.split(' ').any(|known| known == tag.trim_end());
    is_css.then_some(Handle::Css(text))
}
