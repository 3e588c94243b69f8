//! Puts a wording into plainer words that mean the same, so that the grammar needs to know only those.
//!
//! The tables are the text files beside this one. A rule is `PATTERN => WORDS`, and indented lines continue it. It is
//! tried before the wording is read as it stands; one with `~>` is tried only where that fails. In the words, `{t}` is
//! what the pattern kept as `t`, `"{t}"` is the same in quotes, and a lone `!` refuses the wording. `‖` joins
//! two names for one target.
//!
//! A word with a capital may be a label, so a rule rewords only if its pattern keeps every such word.

use std::sync::LazyLock;

use crate::words::{Cues, Kind, Match, Pattern, Token, Words, pattern};

/// What is said around a clause, and what stands for several clauses.
pub(super) static FRAMES: LazyLock<Paraphrases> = LazyLock::new(|| Paraphrases::new(include_str!("frames.txt")));
/// Commands, with no actor and the verb in its plain form.
pub(super) static COMMANDS: LazyLock<Paraphrases> = LazyLock::new(|| Paraphrases::new(include_str!("commands.txt")));
/// Claims, with no "Verify" and no deadline.
pub(super) static CLAIMS: LazyLock<Paraphrases> = LazyLock::new(|| Paraphrases::new(include_str!("claims.txt")));
/// Clauses with a remark in brackets, which stands between the marks `⟨` and `⟩`.
static ASIDES: LazyLock<Paraphrases> = LazyLock::new(|| Paraphrases::new(include_str!("asides.txt")));
/// What else the target of an action may go by.
pub(super) static TARGETS: LazyLock<Paraphrases> = LazyLock::new(|| Paraphrases::new(include_str!("targets.txt")));

/// How many times over some words may be reworded.
const DEEPEST: u8 = 3;

pub(super) struct Paraphrases {
    early: Vec<Rule>,
    late: Vec<Rule>,
}

struct Rule {
    wording: Pattern,
    plainer: &'static str,
}

impl Paraphrases {
    fn new(table: &'static str) -> Self {
        let starts = table.match_indices('\n').map(|(at, _)| at + 1).filter(|&at| !table[at..].starts_with(' '));
        let mut paraphrases = Self { early: Vec::new(), late: Vec::new() };
        let mut start = 0;
        for end in starts {
            let entry = Some(&table[start..end]).filter(|entry| !entry.starts_with("//")).unwrap_or_default();
            for (arrow, rules) in [(" => ", &mut paraphrases.early), (" ~> ", &mut paraphrases.late)] {
                let rule = entry.split_once(arrow);
                rules.extend(rule.map(|(wording, plainer)| Rule { wording: Pattern::new(wording), plainer }));
            }
            start = end;
        }
        paraphrases
    }

    /// Reads the words `directly`, or else reads a paraphrase of them `anew`.
    pub fn read<'a, T>(
        &self,
        words: Words<'a>,
        directly: impl FnOnce() -> Option<T>,
        mut anew: impl FnMut(Vec<Token<'a>>) -> Option<T>,
    ) -> Option<T> {
        let (depth, cues) = (&words.context.rewordings, Cues::of(words));
        // The outer option is whether a rule has settled the matter, which a refusal does too.
        let mut by = |rules: &[Rule]| {
            let usable = rules.iter().take_while(|_| depth.get() < DEEPEST);
            usable.filter(|rule| rule.wording.may_match(cues)).find_map(|rule| {
                words.read(&rule.wording, |m| {
                    if rule.plainer.trim() == "!" {
                        return Some(None);
                    }
                    if m.dropped().any(|token| token.capital && !is_always_capital(token)) {
                        return None;
                    }
                    depth.set(depth.get() + 1);
                    let read = anew(rule.reword(m));
                    depth.set(depth.get() - 1);
                    read.map(Some)
                })
            })
        };
        by(&self.early).unwrap_or_else(|| directly().or_else(|| by(&self.late)?))
    }
}

/// Reads `anew` a clause whose first brackets hold a remark rather than a part of a label.
pub(super) fn without_brackets<T>(words: Words<'_>, mut anew: impl FnMut(Words<'_>) -> Option<T>) -> Option<T> {
    let start = words.iter().position(|word| word.is_word() && word.text.starts_with('('))?;
    let end = start + words[start..].iter().position(|word| word.is_word() && word.text.ends_with(')'))?;
    let mark = |mark, at: usize| [Token::new(Kind::Mark, mark, " ", words[at].span)];
    let inner = words[start..=end].iter().filter_map(|word| match word.text.trim_matches(['(', ')']) {
        _ if !word.is_word() => Some(word.clone()),
        "" => None,
        bare => Some(Token { capital: bare.starts_with(char::is_uppercase), ..word.implied(bare) }),
    });
    let marked =
        [&words[..start], &mark("⟨", start), &inner.collect::<Vec<_>>(), &mark("⟩", end), &words[end + 1..]].concat();
    ASIDES.read(words.with(&marked), || None, |plainer| anew(words.with(&plainer)))
}

fn is_always_capital(token: &Token<'_>) -> bool {
    matches!(token.key.split('\'').next(), Some("i" | "url" | "ok"))
}

impl Rule {
    fn reword<'a>(&self, m: &Match<'a>) -> Vec<Token<'a>> {
        let mut tokens: Vec<Token<'a>> = Vec::new();
        for word in self.plainer.split_whitespace() {
            let (at, name) = (tokens.last().unwrap_or(&m.words[0]).clone(), word.trim_matches('"'));
            let kept = match name.as_bytes() {
                &[b'{', name, b'}'] => m.get(name.into()),
                [b',' | b':'] => {
                    tokens.push(Token::new(Kind::Mark, word, "", at.span));
                    continue;
                }
                _ => {
                    tokens.push(Token { capital: word.starts_with(char::is_uppercase), ..at.implied(word) });
                    continue;
                }
            };
            let Some(kept) = kept else { continue };
            if name != word {
                tokens.push(Token::new(Kind::Quoted(kept.literal().parts.into()), "", " ", kept.span()));
                continue;
            }
            let first = tokens.len();
            tokens.extend_from_slice(&kept);
            // A name that opened the sentence keeps its capital where it no longer does.
            tokens[first].capital |= first > 0 && kept[0].is_upper() && kept.starts(pattern!("^ !(<verb>|<gerund>) _"));
        }
        tokens
    }
}
