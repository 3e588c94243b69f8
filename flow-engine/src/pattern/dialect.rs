//! Respells a JavaScript regex for fancy-regex, which can bound its work as no JavaScript engine for Rust does.
//!
//! JavaScript's classes are ASCII, and it takes much for plain text that is syntax or an error elsewhere.

const WORD: &str = "[0-9A-Za-z_]";
const SPACES: &str = r"\t-\r \xA0\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}";
const ANYTHING: &str = r"[\x00-\x{10FFFF}]";
const NOTHING: &str = r"[^\x00-\x{10FFFF}]";

/// The source must be valid, and have no flags.
pub(super) fn from_javascript(source: &str) -> String {
    // A reference may come before its group.
    let groups = Respeller { rest: source, known: &[], groups: Vec::new() }.respell().1;
    Respeller { rest: source, known: &groups, groups: Vec::new() }.respell().0
}

struct Respeller<'s> {
    rest: &'s str,
    /// The name of each group, if it has one: all of them, and those so far.
    known: &'s [Option<&'s str>],
    groups: Vec<Option<&'s str>>,
}

enum Atom {
    Char(char),
    Class(String),
}

impl Atom {
    fn spelled(self) -> String {
        match self {
            Self::Char(c) => format!(r"\x{{{:X}}}", u32::from(c)),
            Self::Class(class) => class,
        }
    }
}

impl<'s> Respeller<'s> {
    fn respell(mut self) -> (String, Vec<Option<&'s str>>) {
        // For each open group, whether a dot in it takes a line break.
        let (mut text, mut dot_takes_all) = (String::new(), vec![false]);
        while let Some(c) = self.next() {
            let takes_all = dot_takes_all.last() == Some(&true);
            text += &match c {
                '(' => {
                    let opening = self.opening();
                    let (on, off) = opening.split_once('-').unwrap_or((opening, ""));
                    dot_takes_all.push(on.contains('s') || takes_all && !off.contains('s'));
                    // Flag R makes CR a line break too.
                    format!("({}", opening.replace('m', "mR"))
                }
                ')' => dot_takes_all.pop().map(|_| c).into_iter().collect(),
                '.' => if takes_all { ANYTHING } else { r"[^\n\r\x{2028}\x{2029}]" }.into(),
                '[' => self.class(),
                '\\' => self.assertion_or_reference().unwrap_or_else(|| self.escape(false).spelled()),
                '{' => self.repeats().unwrap_or_else(|| Atom::Char(c).spelled()),
                '^' | '$' | '|' | '*' | '+' | '?' => c.into(),
                _ => Atom::Char(c).spelled(),
            };
        }
        (text, self.groups)
    }

    /// What says the kind of a group. Groups are known by number, so a name is left out.
    fn opening(&mut self) -> &'s str {
        if let Some(look) = ["?=", "?!", "?<=", "?<!"].into_iter().find(|look| self.skip(look)) {
            return look;
        }
        if self.rest.starts_with('?') && !self.rest.starts_with("?<") {
            return self.through(':');
        }
        let name = self.skip("?<").then(|| self.through('>'));
        self.groups.push(name);
        ""
    }

    fn repeats(&mut self) -> Option<String> {
        let (bounds, rest) = self.rest.split_once('}')?;
        let (least, most) = bounds.split_once(',').unwrap_or((bounds, ""));
        let is_number = |digits: &str| digits.bytes().all(|digit| digit.is_ascii_digit());
        (!least.is_empty() && is_number(least) && is_number(most)).then(|| {
            self.rest = rest;
            format!("{{{bounds}}}")
        })
    }

    fn assertion_or_reference(&mut self) -> Option<String> {
        if self.skip("b") {
            return Some(format!("(?:(?<={WORD})(?!{WORD})|(?<!{WORD})(?={WORD}))"));
        }
        if self.skip("B") {
            return Some(format!("(?:(?<={WORD})(?={WORD})|(?<!{WORD})(?!{WORD}))"));
        }
        let group = if self.known.iter().any(Option::is_some) && self.skip("k<") {
            let name = self.through('>');
            self.known.iter().position(|known| *known == Some(name))? + 1
        } else {
            let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &self.rest[..self.rest.len() - rest.len()];
            let group = digits.parse().ok().filter(|&group| !digits.starts_with('0') && group <= self.known.len())?;
            self.rest = rest;
            group
        };
        // A group that has matched nothing is empty.
        Some(format!(r"(?({group})\{group}|)"))
    }

    fn class(&mut self) -> String {
        let (is_negated, mut members) = (self.skip("^"), String::new());
        while let Some(first) = self.member() {
            let is_range = !self.rest.starts_with("-]") && self.skip("-");
            members += &match (first, is_range.then(|| self.member()).flatten()) {
                (first @ Atom::Char(_), Some(last @ Atom::Char(_))) => first.spelled() + "-" + &last.spelled(),
                (first, Some(last)) => first.spelled() + r"\-" + &last.spelled(),
                (only, None) => only.spelled(),
            };
        }
        match (members.is_empty(), is_negated) {
            (true, true) => ANYTHING.into(),
            (true, false) => NOTHING.into(),
            (false, true) => format!("[^{members}]"),
            (false, false) => format!("[{members}]"),
        }
    }

    fn member(&mut self) -> Option<Atom> {
        match self.next()? {
            ']' => None,
            '\\' => Some(self.escape(true)),
            c => Some(Atom::Char(c)),
        }
    }

    fn escape(&mut self, in_class: bool) -> Atom {
        let start = self.rest;
        let letter = self.next().unwrap_or('\\');
        let class = |members| Atom::Class(format!("[{}{members}]", if letter.is_uppercase() { "^" } else { "" }));
        let code = match letter {
            'd' | 'D' => return class("0-9"),
            'w' | 'W' => return class("0-9A-Za-z_"),
            's' | 'S' => return class(SPACES),
            'b' | 't' | 'n' | 'v' | 'f' | 'r' => "btnvfr".find(letter).map(|index| 8 + index as u32),
            'x' => self.number(2, 16),
            'u' => self.code_point(),
            '0'..='7' => {
                self.rest = start;
                (1..=if letter < '4' { 3 } else { 2 }).rev().find_map(|digits| self.number(digits, 8))
            }
            'c' => match self.next() {
                Some(c) if c.is_ascii_alphabetic() || in_class && (c.is_ascii_digit() || c == '_') => {
                    Some(c as u32 % 32)
                }
                _ => {
                    self.rest = start;
                    Some('\\'.into())
                }
            },
            _ => None,
        };
        // Half of a surrogate pair is in no text.
        Atom::Char(code.map_or(letter, |code| char::from_u32(code).unwrap_or('\u{d7ff}')))
    }

    fn code_point(&mut self) -> Option<u32> {
        if let Some((digits, rest)) = self.rest.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
            return u32::from_str_radix(digits, 16).ok().inspect(|_| self.rest = rest);
        }
        let (high, rest) = (self.number(4, 16)?, self.rest);
        let low = if (0xD800..0xDC00).contains(&high) && self.skip(r"\u") { self.number(4, 16) } else { None };
        match low {
            Some(low @ 0xDC00..0xE000) => Some(0x10000 + ((high - 0xD800) << 10) + low - 0xDC00),
            _ => {
                self.rest = rest;
                Some(high)
            }
        }
    }

    fn number(&mut self, digits: usize, radix: u32) -> Option<u32> {
        let (digits, rest) = self.rest.split_at_checked(digits).filter(|_| !self.rest.starts_with('+'))?;
        u32::from_str_radix(digits, radix).ok().inspect(|_| self.rest = rest)
    }

    fn next(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|c| self.rest = &self.rest[c.len_utf8()..])
    }

    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).inspect(|rest| self.rest = rest).is_some()
    }

    fn through(&mut self, end: char) -> &'s str {
        let (taken, rest) = self.rest.split_at(self.rest.find(end).map_or(0, |at| at + 1));
        self.rest = rest;
        taken
    }
}
