//! Joins the pieces of a flow's JavaScript so that a value is only ever data.

use std::fmt::Write;

use flow_engine::action::Fragment;

/// A function that gives its `this` as JSON text, as far as it can be told in JSON.
pub(crate) const TO_JSON: &str = "async function () { 'use strict'; return JSON.stringify(await this, (_, value) =>
    typeof value === 'bigint' || value instanceof Error ? String(value)
    : value instanceof Node ? value.outerHTML ?? value.textContent
    : value instanceof Set || value instanceof NodeList || value instanceof HTMLCollection ? [...value]
    : value instanceof Map ? Object.fromEntries(value) : value) }";

/// The source of a script. Each value becomes part of the string that it stands in, or else a string of its own.
///
/// Every character of a value is escaped, so even if the quotes around it are misread it can't become code.
pub(crate) fn source(fragments: &[Fragment]) -> String {
    let mut source = String::new();
    let mut open = Vec::new();
    for fragment in fragments {
        match fragment {
            Fragment::Code(code) => {
                follow_quotes(code, &mut open);
                source.push_str(code);
            }
            Fragment::Value(value) => {
                let quote = if open.last().is_some_and(|&last| last != '{') { "" } else { "\"" };
                source.push_str(quote);
                for unit in value.encode_utf16() {
                    // `\x` is an error outside a string, where `\u` could spell a name.
                    let _ = if unit < 256 { write!(source, "\\x{unit:02x}") } else { write!(source, "\\u{unit:04x}") };
                }
                source.push_str(quote);
            }
        }
    }
    let trimmed = source.trim();
    let object = trimmed.starts_with('{') && trimmed.ends_with('}') && !trimmed.contains(';');
    if object { format!("({trimmed})") } else { source }
}

/// Keeps the stack of quotes and braces that are open.
fn follow_quotes(code: &str, open: &mut Vec<char>) {
    let mut characters = code.chars().peekable();
    while let Some(character) = characters.next() {
        match (open.last().copied().unwrap_or('{'), character) {
            (_, '\\') => drop(characters.next()),
            ('{', '/') if characters.peek() == Some(&'/') => drop(characters.find(|&next| next == '\n')),
            ('{', '"' | '\'' | '`' | '{') => open.push(character),
            ('{', '}') => drop(open.pop()),
            ('`', '$') if characters.next_if_eq(&'{').is_some() => open.push('{'),
            (quote, _) if quote == character => drop(open.pop()),
            _ => {}
        }
    }
}

/// The same statements as a function's body, for a script that uses `return`.
pub(crate) fn as_body(source: &str) -> String {
    format!("(async () => {{\n{source}\n}})()")
}
