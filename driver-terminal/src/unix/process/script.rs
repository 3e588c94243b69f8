//! Joins code and values into a shell script.
//!
//! A value travels in the environment, and the script only names it, so no shell parses it. The author's quotes
//! are followed just to make the reference stand for the whole value wherever it is.

use flow_engine::DriverError;
use flow_engine::action::Fragment;

const SHELLS: [&str; 6] = ["sh", "bash", "dash", "zsh", "ksh", "ash"];

pub(super) struct Script {
    pub text: String,
    /// The variables that it refers to.
    pub values: Vec<(String, String)>,
}

impl Script {
    pub fn new(fragments: &[Fragment]) -> Result<Self, DriverError> {
        let mut script = Self { text: String::new(), values: Vec::new() };
        for fragment in fragments {
            match fragment {
                Fragment::Code(code) => script.text.push_str(code),
                Fragment::Value(value) => {
                    let name = format!("FLOW_VALUE_{}", script.values.len() + 1);
                    script.text.push_str(&reference(&script.text, &name, value)?);
                    script.values.push((name, value.clone()));
                }
            }
        }
        Ok(script)
    }

    /// The program that it runs, if it is one plain command.
    pub fn sole_program(&self) -> Option<String> {
        let first = self.text.split_whitespace().next()?;
        let plain = first.chars().all(|c| c.is_alphanumeric() || "_-+./".contains(c));
        (plain && !Place::after(&self.text).compound).then(|| first.to_owned())
    }
}

/// What to write after `code` so that the variable's value stands there.
fn reference(code: &str, name: &str, value: &str) -> Result<String, DriverError> {
    let Place { level, dangling, .. } = Place::after(code);
    let expansion = format!("${{{name}?}}");
    // Arithmetic evaluates what it is given, commands and all.
    if level.arithmetic {
        let refusal = || DriverError::Invalid("a value in shell arithmetic must be a whole number".into());
        return value.parse::<i64>().map(|_| expansion).map_err(|_| refusal());
    }
    // The word is itself a script, so the shell that runs it must be the one to expand the variable.
    if level.is_script() {
        let inner = reference(&level.word, name, value)?;
        let quoted = format!("'{}'", inner.replace('\'', r"'\''"));
        return Ok(level.quote.interrupt(dangling, &quoted));
    }
    Ok(level.quote.interrupt(dangling, &format!("\"{expansion}\"")))
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Quote {
    #[default]
    None,
    Single,
    Double,
    /// `$'…'`
    Escapes,
}

impl Quote {
    /// Closes these quotes, adds a piece to the word, and opens them again.
    fn interrupt(self, dangling: Option<char>, piece: &str) -> String {
        // A `\` or `$` at the end of the code would take hold of what follows.
        let guard = match dangling {
            Some('\\') => "\\",
            Some(_) => "``",
            None => "",
        };
        let (close, open) = match self {
            Self::None => ("", ""),
            Self::Single => ("'", "'"),
            Self::Double => ("\"", "\""),
            Self::Escapes => ("'", "$'"),
        };
        [guard, close, piece, open].concat()
    }
}

/// One command, at the top or inside brackets or back quotes.
#[derive(Default)]
struct Level {
    quote: Quote,
    in_back_quotes: bool,
    arithmetic: bool,
    /// The finished words, without their quotes.
    words: Vec<String>,
    word: String,
}

impl Level {
    /// Whether the unfinished word follows `eval`, or `sh -c` or its like.
    fn is_script(&self) -> bool {
        let is_shell = |word: &String| word.rsplit('/').next().is_some_and(|name| SHELLS.contains(&name));
        let is_flag = |word: &String| word.starts_with('-') && !word.starts_with("--") && word.contains('c');
        self.words.first().is_some_and(|word| word == "eval")
            || self.words.last().is_some_and(is_flag) && self.words.iter().any(is_shell)
    }
}

/// Where the shell's parser is at the end of some code.
#[derive(Default)]
struct Place {
    level: Level,
    outer: Vec<Level>,
    dangling: Option<char>,
    compound: bool,
}

impl Place {
    fn after(code: &str) -> Self {
        let mut place = Self::default();
        let mut chars = code.chars().peekable();
        while let Some(c) = chars.next() {
            let level = &mut place.level;
            match (level.quote, c, chars.peek().copied()) {
                (Quote::Single | Quote::Escapes, '\'', _) | (Quote::Double, '"', _) => level.quote = Quote::None,
                (Quote::Single, ..) => level.word.push(c),
                (_, '\\', None) | (Quote::None | Quote::Double, '$', None) => place.dangling = Some(c),
                (Quote::Double, '\\', Some(next)) if !"$`\"\\".contains(next) => level.word.push(c),
                (_, '\\', _) => level.word.extend(chars.next()),
                (Quote::Escapes, ..) => level.word.push(c),
                (_, '$', Some('$')) => level.word.extend([c].into_iter().chain(chars.next())),
                (Quote::None, '`', _) if level.in_back_quotes => place.leave(),
                (_, '`', _) => place.enter(Level { in_back_quotes: true, ..Level::default() }),
                (_, '$', Some('(')) => {
                    chars.next();
                    place.enter(Level { arithmetic: chars.peek() == Some(&'('), ..Level::default() });
                }
                (Quote::Double, ..) => level.word.push(c),
                (_, '(', next) => {
                    let arithmetic = level.arithmetic || next == Some('(');
                    place.enter(Level { arithmetic, ..Level::default() });
                }
                (_, ')', _) => place.leave(),
                (_, '$', Some('\'')) => {
                    chars.next();
                    level.quote = Quote::Escapes;
                }
                (_, '\'', _) => level.quote = Quote::Single,
                (_, '"', _) => level.quote = Quote::Double,
                (_, ';' | '|' | '&' | '\n', _) => {
                    level.words.clear();
                    level.word.clear();
                    place.compound = true;
                }
                (_, ' ' | '\t', _) if level.word.is_empty() => {}
                (_, ' ' | '\t', _) => level.words.push(std::mem::take(&mut level.word)),
                _ => level.word.push(c),
            }
        }
        place
    }

    fn enter(&mut self, level: Level) {
        self.compound = true;
        self.outer.push(std::mem::replace(&mut self.level, level));
    }

    fn leave(&mut self) {
        self.level = self.outer.pop().unwrap_or_default();
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn script(template: &str, value: &str) -> Result<Script, DriverError> {
        let pieces = template.split('@').flat_map(|code| [Fragment::Value(value.into()), Fragment::Code(code.into())]);
        Script::new(&pieces.skip(1).collect::<Vec<_>>())
    }

    fn output(template: &str, value: &str) -> String {
        let script = script(template, value).unwrap();
        let bash = Command::new("bash").args(["-c", &script.text]).envs(script.values).output().unwrap();
        String::from_utf8(bash.stdout).unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

        #[test]
        fn a_value_arrives_whole_in_any_quotes(value in r#"([ '"`$\\;*&|<#!()é]|\$\(echo x\)|\na){0,12}"#) {
            for (template, expected) in [
                ("printf '[%s]' @", "[@]"),
                ("printf '[%s]' 'a @ b' \"c @ d\" $'e @\\t'", "[a @ b][c @ d][e @\t]"),
                ("printf '[%s]' \"it's @\" '\"@' \\'@", "[it's @][\"@]['@]"),
                ("printf '[%s]' \"$(printf %s. '@')\" \"`printf %s. @`@\"", "[@.][@.@]"),
                ("printf '[%s]' $@ \"$@\" \\@ \"\\@\"", "[$@][$@][\\@][\\@]"),
                ("bash -c 'printf \"[%s]\" @ \"@\"'", "[@][@]"),
                ("env A=1 /bin/sh -ec \"printf '[%s]' '@' @\"", "[@][@]"),
                ("sh -c 'printf \"[%s]\" \"$0\"' @", "[@]"),
                ("sh -c \"sh -c 'printf \\\"[%s]\\\" @'\"", "[@]"),
                ("true; eval \"printf '[%s]' @\"", "[@]"),
            ] {
                prop_assert_eq!(output(template, &value), expected.replace('@', &value), "{}", template);
            }
        }
    }

    #[test]
    fn arithmetic_takes_only_numbers() {
        assert_eq!(output("echo $((@ * (2 + @))) @", "3"), "15 3\n");
        assert!(script("echo $((1 + @))", "a[$(echo 1)]").is_err());
        assert!(script("bash -c '((@))'", "a[$(echo 1)]").is_err());
    }

    #[test]
    fn only_a_plain_command_has_a_sole_program() {
        let program = |code| script(code, "").unwrap().sole_program();
        assert_eq!(program("./tool -c 'a; b'").as_deref(), Some("./tool"));
        assert_eq!([program("A=1 tool"), program("tool || true"), program("f () { :; }")], [None, None, None]);
    }
}
