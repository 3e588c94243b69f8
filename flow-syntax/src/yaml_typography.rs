//! Respells the tabs, no-break spaces and curly quotes that stand where YAML has its own syntax.
//!
//! Those inside a value are the writer's text, and stay. So do the lines.

use std::fmt::Write;

const DOUBLE_QUOTES: [char; 3] = ['“', '”', '„'];
/// Left around a file that was copied from Markdown.
const FENCE: &str = "```";
const SINGLE_QUOTES: [char; 2] = ['‘', '’'];

/// A line that can't be respelled, and why.
pub(crate) type Doubt = (usize, &'static str);

/// Whether there is anything that might be respelled.
pub(crate) fn has_look_alikes(source: &str) -> bool {
    source.contains(|c| is_space(c) && c != ' ' || DOUBLE_QUOTES.contains(&c) || SINGLE_QUOTES.contains(&c))
        || source.contains(FENCE)
}

/// The source in YAML's own syntax, with a tab stop at every `tab` columns.
pub(crate) fn respell(source: &str, tab: usize) -> Result<String, Doubt> {
    let mut respeller = Respeller { tab, text: String::new(), line_start: 0, open: None, parent: None, depth: 0 };
    for (index, line) in source.split_inclusive('\n').enumerate() {
        let content = line.trim_end_matches(['\r', '\n']);
        respeller.line(content).map_err(|cause| (index + 1, cause))?;
        respeller.text += &line[content.len()..];
    }
    Ok(respeller.text)
}

struct Respeller {
    tab: usize,
    text: String,
    line_start: usize,
    open: Option<Open>,
    /// The column of the key or the dash that the next value belongs to.
    parent: Option<usize>,
    /// How many brackets are open.
    depth: usize,
}

/// A value that may go on below.
#[derive(Clone, Copy)]
enum Open {
    Plain,
    Quoted(char),
    /// After `|` or `>`. `indent` is known from its first line on; `spaced` if the key was indented with spaces.
    Block {
        indent: Option<usize>,
        spaced: bool,
    },
}

impl Respeller {
    fn line(&mut self, mut line: &str) -> Result<(), &'static str> {
        if let Some(rest) = line.strip_prefix('\u{feff}') {
            self.text.push('\u{feff}');
            line = rest;
        }
        if line.starts_with(FENCE) && !matches!(self.open, Some(Open::Quoted(_))) {
            self.text += "#";
            return Ok(());
        }
        self.line_start = self.text.len();
        let (indentation, mut rest) = split_spaces(line);
        let width = indentation.chars().fold(0, |column, c| self.after(column, c));
        let is_deeper = rest.is_empty() || self.parent.is_none_or(|parent| width > parent);
        if let Some(Open::Block { indent, spaced }) = self.open.filter(|_| is_deeper) {
            let spaces = line.len() - line.trim_start_matches(' ').len();
            let own = if spaced && self.parent.is_none_or(|parent| spaces > parent) { spaces } else { width };
            let indent = indent.or(Some(own).filter(|_| !rest.is_empty()));
            self.open = Some(Open::Block { indent, spaced });
            let text = self.spaces(line, indent.unwrap_or(own));
            self.text += text;
            return Ok(());
        }
        self.spaces(indentation, usize::MAX);
        match self.open.take() {
            Some(Open::Quoted(quote)) => rest = self.quoted(rest, quote),
            Some(Open::Plain) if self.depth == 0 && self.parent.is_some() && is_deeper && !rest.starts_with('#') => {
                self.open = Some(Open::Plain);
                self.text += rest.trim_end_matches(is_space);
                return Ok(());
            }
            _ => {}
        }
        self.nodes(rest, !indentation.contains(|c| c != ' '))
    }

    fn nodes(&mut self, mut rest: &str, spaced: bool) -> Result<(), &'static str> {
        // Where the latest node began, and the sign before it.
        let (mut start, mut sign) = (self.column(), None);
        let mut has_properties = false;
        loop {
            rest = self.spaces(rest, usize::MAX);
            let Some(first) = rest.chars().next() else { return Ok(()) };
            let after = &rest[first.len_utf8()..];
            let stands_alone = after.is_empty() || after.starts_with(is_space);
            if first != ':' && !std::mem::take(&mut has_properties) && self.depth == 0 {
                start = self.column();
            }
            self.open = self.open.filter(|open| matches!(open, Open::Block { .. }));
            rest = match first {
                '#' => self.copy(rest, rest.len()),
                '-' | '?' | ':' if stands_alone || first == ':' && self.depth > 0 => {
                    self.parent = if self.depth == 0 { Some(start) } else { self.parent };
                    sign = Some(first);
                    self.copy(rest, 1)
                }
                '[' | '{' => {
                    (self.depth, sign) = (self.depth + 1, Some(first));
                    self.copy(rest, 1)
                }
                ']' | '}' | ',' if self.depth > 0 => {
                    (self.depth, sign) = (self.depth - usize::from(first != ','), Some(first));
                    self.copy(rest, 1)
                }
                '&' | '!' | '*' | '|' | '>' => {
                    has_properties = matches!(first, '&' | '!');
                    self.open = matches!(first, '|' | '>').then_some(Open::Block { indent: None, spaced });
                    let ends = |c| is_space(c) || self.depth > 0 && ",]}".contains(c);
                    self.copy(rest, rest.find(ends).unwrap_or(rest.len()))
                }
                '"' | '\'' => {
                    self.text.push(first);
                    self.quoted(after, first)
                }
                _ => match self.curly(rest)? {
                    Some(rest) => rest,
                    None => self.plain(rest, sign),
                },
            };
        }
    }

    /// Copies the rest of a value in straight quotes.
    fn quoted<'t>(&mut self, text: &'t str, quote: char) -> &'t str {
        let mut chars = text.char_indices().peekable();
        while let Some((at, c)) = chars.next() {
            if quote == '"' && c == '\\' {
                chars.next();
            } else if c == quote && chars.next_if(|next| quote == '\'' && next.1 == quote).is_none() {
                return self.copy(text, at + 1);
            }
        }
        self.open = Some(Open::Quoted(quote));
        self.copy(text, text.len())
    }

    /// Respells a value that is wholly in curly quotes. `None` for other text, such as `“Save” or “Cancel”`.
    fn curly<'t>(&mut self, text: &'t str) -> Result<Option<&'t str>, &'static str> {
        let families = [(&DOUBLE_QUOTES[..], '"'), (&SINGLE_QUOTES[..], '\'')];
        let family =
            families.into_iter().find_map(|(curls, straight)| Some((text.strip_prefix(curls)?, curls, straight)));
        let Some((inside, curls, straight)) = family.filter(|_| !text.starts_with('’')) else { return Ok(None) };
        let (mut nested, mut before) = (0, None);
        for (at, c) in inside.char_indices() {
            let (is_escaped, rest) = (straight == '"' && before == Some('\\'), &inside[at + c.len_utf8()..]);
            let follows_space = before.is_none_or(|before| is_space(before) || "([=".contains(before));
            let is_apostrophe = straight == '\'' && rest.starts_with(char::is_alphanumeric);
            before = Some(if is_escaped { '_' } else { c });
            if is_escaped || c != straight && !curls.contains(&c) {
                continue;
            }
            if nested == 0 && self.ends_value(rest) {
                self.text += &straightened(&inside[..at], straight);
                return Ok(Some(rest));
            } else if follows_space {
                nested += 1;
            } else if nested > 0 && !is_apostrophe {
                nested -= 1;
            } else if !is_apostrophe && c != straight {
                return Ok(None);
            }
        }
        Err("a curly quote opens this value, and none closes it on the line; close it, or put it in straight quotes")
    }

    fn ends_value(&self, rest: &str) -> bool {
        let (gap, next) = split_spaces(rest);
        let ends_key = next.strip_prefix(':').is_some_and(|value| value.is_empty() || value.starts_with(is_space));
        next.is_empty()
            || ends_key
            || !gap.is_empty() && next.starts_with('#')
            || self.depth > 0 && next.starts_with([',', ']', '}', ':'])
    }

    /// Copies a key or a value that has no quotes. `sign` is what came before it on the line.
    fn plain<'t>(&mut self, text: &'t str, sign: Option<char>) -> &'t str {
        let ends_key = |at: usize| match text[at + 1..].chars().next() {
            None | Some(' ' | '\t') => true,
            // An item may be a sentence, where a no-break space is text.
            Some(next) => is_space(next) && sign.is_none_or(|sign| sign != ':' && !text[..at].contains([' ', '"'])),
        };
        let end = text.char_indices().skip(1).find(|&(at, c)| match c {
            ':' => ends_key(at),
            '#' => text[..at].ends_with([' ', '\t']) || text[..at].ends_with(is_space) && text[at..].starts_with("# "),
            _ => self.depth > 0 && ",[]{}".contains(c),
        });
        let value = text[..end.map_or(text.len(), |end| end.0)].trim_end_matches(is_space);
        self.open = end.is_none().then_some(Open::Plain);
        self.copy(text, value.len())
    }

    /// Writes the leading spaces of a text as plain ones, up to a column, and gives the rest.
    fn spaces<'t>(&mut self, mut text: &'t str, limit: usize) -> &'t str {
        while let Some(c) = text.chars().next().filter(|&c| is_space(c) && self.column() < limit) {
            let _ = write!(self.text, "{:1$}", "", self.after(self.column(), c) - self.column());
            text = &text[c.len_utf8()..];
        }
        text
    }

    fn copy<'t>(&mut self, text: &'t str, bytes: usize) -> &'t str {
        self.text += &text[..bytes];
        &text[bytes..]
    }

    /// It counts only where all before it is ASCII.
    fn column(&self) -> usize {
        self.text.len() - self.line_start
    }

    fn after(&self, column: usize, space: char) -> usize {
        if space == '\t' { (column + 1).next_multiple_of(self.tab) } else { column + 1 }
    }
}

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{a0}' | '\u{2007}' | '\u{202f}')
}

fn split_spaces(text: &str) -> (&str, &str) {
    text.split_at(text.len() - text.trim_start_matches(is_space).len())
}

/// What was between curly quotes, between straight ones.
fn straightened(inside: &str, quote: char) -> String {
    if quote == '\'' {
        return format!("'{}'", inside.replace("''", "'").replace('\'', "''"));
    }
    let (mut text, mut is_escaped) = (String::from('"'), false);
    for c in inside.chars() {
        match c {
            '"' if !is_escaped => text += "\\\"",
            _ if is_escaped && DOUBLE_QUOTES.contains(&c) => text.push('"'),
            _ => text.push(c),
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    text + "\""
}
