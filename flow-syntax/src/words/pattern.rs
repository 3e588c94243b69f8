//! The notation in which wordings are written, and its matcher.
//!
//! | Notation | Matches |
//! |---|---|
//! | `click` | That word or mark, in any case, outside quotes |
//! | `(a b\|c)`, `[a\|b]` | One of the choices; at most one of them |
//! | `<click>` | One of the [classes] |
//! | `_`, `"`, `#`, `$` | Any one token; quoted text; a number; digits, with any sign or unit |
//! | `*`, `{t}` | One token or more, as few as will do; the same, kept as `t` |
//! | `t=(…)` | Keeps what follows as `t` |
//! | `%` | Like `*`, but within a noun phrase: no helping verb, comma or word that starts a clause |
//! | `~`, `^` | Nothing, where the next word has no capital; where it starts a name, a number or quoted text |
//! | `!(…)`, `?(…)` | Nothing, where what follows doesn't match; where it does |

use std::collections::HashSet;
use std::sync::OnceLock;

use super::{Cues, Token, Words, classes};

/// A pattern that is compiled when first used.
macro_rules! pattern {
    ($notation:expr) => {{
        static PATTERN: std::sync::LazyLock<$crate::words::Pattern> =
            std::sync::LazyLock::new(|| $crate::words::Pattern::new($notation));
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// A choice of wordings. Those of one word are looked up rather than tried in turn.
#[derive(Default)]
pub(crate) struct Pattern {
    phrases: Vec<Vec<Node>>,
    words: HashSet<&'static str>,
    optional: bool,
    needs: OnceLock<Vec<Cues>>,
}

enum Node {
    Word(&'static str),
    Choice(Pattern),
    Class(&'static Pattern),
    Any,
    Quoted,
    Number,
    Amount,
    Run,
    Phrase,
    NoCapital,
    Name,
    Not(Box<Node>),
    Keep(char, Box<Node>),
}

/// Where a pattern matched, and the parts that it kept.
pub(crate) struct Match<'a> {
    pub words: Words<'a>,
    pub(super) end: usize,
    kept: Vec<(char, usize, usize)>,
}

impl<'a> Match<'a> {
    pub fn get(&self, name: char) -> Option<Words<'a>> {
        let (_, start, end) = *self.kept.iter().rfind(|&&(kept, start, end)| kept == name && start < end)?;
        Some(self.words.part(start..end))
    }

    pub fn has(&self, name: char) -> bool {
        self.get(name).is_some()
    }

    /// The tokens that are in no kept part.
    pub fn dropped(&self) -> impl Iterator<Item = &Token<'a>> {
        let is_kept = |at: &usize| self.kept.iter().any(|&(_, start, end)| (start..end).contains(at));
        (0..self.end).filter(move |at| !is_kept(at)).map(|at| &self.words[at])
    }

    /// Reads a part that may be absent. Fails only if it is there and can't be read.
    pub fn maybe<T>(&self, name: char, read: impl FnOnce(Words<'a>) -> Option<T>) -> Option<Option<T>> {
        self.get(name).map_or(Some(None), |words| read(words).map(Some))
    }
}

/// The rest of a match, from a position on. True ends the search.
type Then<'t, 'a> = &'t mut dyn FnMut(&mut Match<'a>, usize) -> bool;

impl Pattern {
    pub fn new(mut notation: &'static str) -> Self {
        let pattern = Self::compile(&mut notation);
        debug_assert!(notation.is_empty(), "a bracket is closed twice before: {notation}");
        pattern
    }

    /// Any of several wordings.
    pub(super) fn any_of(notations: impl Iterator<Item = &'static str>) -> Self {
        let mut all = Self::default();
        for Self { phrases, words, .. } in notations.map(Self::new) {
            all.phrases.extend(phrases);
            all.words.extend(words);
        }
        all
    }

    /// Whether this one word is a whole choice.
    pub(super) fn has_word(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// False only if it can't match in a sentence that has these words.
    pub fn may_match(&self, sentence: Cues) -> bool {
        self.needs().iter().all(|needed| needed.meets(sentence))
    }

    /// Sets of words, of each of which any match has one.
    fn needs(&self) -> &[Cues] {
        let of_phrase = |phrase: &Vec<Node>| phrase.iter().flat_map(Node::needs).collect::<Vec<_>>();
        self.needs.get_or_init(|| match &self.phrases[..] {
            _ if self.optional => Vec::new(),
            [only] if self.words.is_empty() => of_phrase(only),
            phrases => {
                let rarest = phrases.iter().map(|phrase| of_phrase(phrase).into_iter().min_by_key(|cues| cues.count()));
                let mut choices = rarest.chain(self.words.iter().map(|word| Some(Cues::word(word))));
                choices.try_fold(Cues::default(), |all, cues| Some(all | cues?)).into_iter().collect()
            }
        })
    }

    /// Compiles up to the next closing bracket, and consumes it.
    fn compile(rest: &mut &'static str) -> Self {
        let mut pattern = Self::default();
        loop {
            let phrase: Vec<_> = std::iter::from_fn(|| Node::compile(rest)).collect();
            match phrase[..] {
                [Node::Word(word)] => drop(pattern.words.insert(word)),
                _ => pattern.phrases.push(phrase),
            }
            let more = rest.starts_with('|');
            *rest = rest.get(1..).unwrap_or_default();
            if !more {
                return pattern;
            }
        }
    }

    /// Offers `build` each way to match a start of the words, until it accepts one.
    pub(super) fn search<'a, T>(&self, words: Words<'a>, mut build: impl FnMut(&Match<'a>) -> Option<T>) -> Option<T> {
        let mut built = None;
        if words.context.spend(1) {
            self.walk(&mut Match { words, end: 0, kept: Vec::new() }, 0, &mut |found, end| {
                found.end = end;
                built = build(found);
                built.is_some()
            });
        }
        built
    }

    fn walk<'a>(&self, found: &mut Match<'a>, at: usize, then: Then<'_, 'a>) -> bool {
        let tokens = found.words.tokens;
        self.phrases.iter().any(|phrase| walk_phrase(phrase, found, at, then))
            || tokens.get(at).is_some_and(|token| self.words.contains(&*token.key)) && then(found, at + 1)
            || self.optional && then(found, at)
    }
}

fn walk_phrase<'a>(nodes: &[Node], found: &mut Match<'a>, at: usize, then: Then<'_, 'a>) -> bool {
    match nodes.split_first() {
        Some((node, rest)) => node.walk(found, at, &mut |found, at| walk_phrase(rest, found, at, then)),
        None => then(found, at),
    }
}

impl Node {
    fn compile(rest: &mut &'static str) -> Option<Self> {
        *rest = rest.trim_start();
        let atom = &rest[..rest.find([' ', '\n', '|', '(', ')', '[', ']']).unwrap_or(rest.len())];
        let (node, length) = match *rest.as_bytes() {
            [] | [b'|' | b')' | b']', ..] => return None,
            [bracket @ (b'(' | b'['), ..] => {
                *rest = &rest[1..];
                return Some(Self::Choice(Pattern { optional: bracket == b'[', ..Pattern::compile(rest) }));
            }
            [name @ b'a'..=b'z', b'=', ..] => {
                *rest = &rest[2..];
                return Some(Self::Keep(name.into(), Box::new(Self::compile(rest)?)));
            }
            [b'!', ..] => {
                *rest = &rest[1..];
                return Some(Self::Not(Box::new(Self::compile(rest)?)));
            }
            [b'?', ..] => {
                *rest = &rest[1..];
                return Some(Self::Not(Box::new(Self::Not(Box::new(Self::compile(rest)?)))));
            }
            [b'~', ..] => (Self::NoCapital, 1),
            [b'^', ..] => (Self::Name, 1),
            [b'{', name, b'}', ..] => (Self::Keep(name.into(), Box::new(Self::Run)), 3),
            [b'<', b'a'..=b'z', ..] => (Self::Class(classes::class(&atom[1..atom.len() - 1])), atom.len()),
            _ => match atom {
                "_" => (Self::Any, 1),
                "\"" => (Self::Quoted, 1),
                "#" => (Self::Number, 1),
                "$" => (Self::Amount, 1),
                "*" => (Self::Run, 1),
                "%" => (Self::Phrase, 1),
                word => (Self::Word(word), word.len()),
            },
        };
        *rest = &rest[length..];
        Some(node)
    }

    fn needs(&self) -> Vec<Cues> {
        match self {
            Self::Word(word) => vec![Cues::word(word)],
            Self::Choice(pattern) => pattern.needs().to_vec(),
            Self::Class(pattern) => pattern.needs().to_vec(),
            Self::Keep(_, node) => node.needs(),
            _ => Vec::new(),
        }
    }

    fn walk<'a>(&self, found: &mut Match<'a>, at: usize, then: Then<'_, 'a>) -> bool {
        let words = found.words;
        let token = words.tokens.get(at);
        match self {
            Self::Word(word) => token.is_some_and(|token| token.key == *word) && then(found, at + 1),
            Self::Any => token.is_some() && then(found, at + 1),
            Self::Quoted => token.is_some_and(|token| token.is_quoted()) && then(found, at + 1),
            Self::Amount => token.is_some_and(Token::is_amount) && then(found, at + 1),
            Self::Number => token.is_some_and(|token| token.number().is_some()) && then(found, at + 1),
            Self::NoCapital => !token.is_some_and(|token| token.capital) && then(found, at),
            Self::Name => token.is_some_and(Token::starts_name) && then(found, at),
            Self::Not(node) => !node.walk(found, at, &mut |_, _| true) && then(found, at),
            Self::Phrase => (at..words.len())
                .take_while(|&next| !words[next].ends_phrase() && words.context.spend(1))
                .any(|next| then(found, next + 1)),
            Self::Choice(pattern) => pattern.walk(found, at, then),
            Self::Class(pattern) => pattern.walk(found, at, then),
            Self::Run => (at + 1..=words.len()).take_while(|_| words.context.spend(1)).any(|end| then(found, end)),
            Self::Keep(name, node) => node.walk(found, at, &mut |found, end| {
                // To keep two parts under one name would lose the words of one.
                if at < end && found.has(*name) {
                    return false;
                }
                found.kept.push((*name, at, end));
                let done = then(found, end);
                found.kept.pop();
                done
            }),
        }
    }
}

/// Wordings, each with what it means.
pub(crate) struct Table<T: 'static> {
    rows: &'static [(&'static str, T)],
    patterns: OnceLock<Vec<Pattern>>,
}

/// Wordings, each with the function that builds its meaning. The first to accept the words wins.
pub(crate) type Rules<T> = Table<fn(&Match<'_>) -> Option<T>>;

impl<T: Copy> Table<T> {
    pub const fn new(rows: &'static [(&'static str, T)]) -> Self {
        Self { rows, patterns: OnceLock::new() }
    }

    pub fn rows(&self) -> impl Iterator<Item = (&Pattern, T)> {
        let patterns = self.patterns.get_or_init(|| self.rows.iter().map(|row| Pattern::new(row.0)).collect());
        patterns.iter().zip(self.rows.iter().map(|row| row.1))
    }

    pub(super) fn notations(&self) -> impl Iterator<Item = &'static str> {
        self.rows.iter().map(|row| row.0)
    }

    /// What all of the words mean.
    pub fn get(&self, words: Words<'_>) -> Option<T> {
        self.rows().find(|(pattern, _)| words.is(pattern)).map(|(_, meaning)| meaning)
    }

    /// What the longest known start of the words means, and the words after it.
    pub fn leading<'a>(&self, words: Words<'a>) -> Option<(T, Words<'a>)> {
        let matches = self.rows().filter_map(|(pattern, meaning)| Some((meaning, words.after(pattern)?)));
        matches.min_by_key(|(_, rest)| rest.len())
    }

    /// The first wording of a meaning, which is the canonical one.
    pub fn wording(&self, meaning: T) -> &'static str
    where
        T: PartialEq,
    {
        let row = self.rows.iter().find(|row| row.1 == meaning);
        row.and_then(|row| row.0.split('|').next()).unwrap_or_default()
    }
}

impl<T> Rules<T> {
    pub fn read(&self, words: Words<'_>) -> Option<T> {
        let cues = Cues::of(words);
        self.rows()
            .filter(|(pattern, _)| pattern.may_match(cues))
            .find_map(|(pattern, build)| words.read(pattern, build))
    }
}
