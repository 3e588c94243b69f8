//! Values in steps. References are filled in after parsing, so a value is never read as syntax.

use std::borrow::Cow;
use std::fmt;

/// A value or a name, quoted or not, that may refer to variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    /// The pieces, in order.
    pub parts: Vec<Part>,
    /// Quoted text is literal: no word of it may be dropped or replaced by a synonym. A value counts as quoted,
    /// unless it is what a check expects and is [prose](crate::Check::is_prose) or several words.
    pub quoted: bool,
}

/// A piece of a [`Text`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Characters that stand for themselves.
    Literal(String),
    /// `${name}`
    Variable(String),
    /// `{{env.NAME}}`
    Env(String),
    /// `${file:path}`
    File(String),
    /// `${hooks:Name}`
    Hook(String),
}

impl Text {
    /// Literal text, as if written in quotes.
    pub fn quoted(text: impl Into<String>) -> Self {
        Self { parts: vec![Part::Literal(text.into())], quoted: true }
    }

    /// Words written without quotes.
    pub fn words(text: impl Into<String>) -> Self {
        Self { quoted: false, ..Self::quoted(text) }
    }

    /// Has no capital, digit or symbol, which would make it a name or a number.
    pub fn is_plain_words(&self) -> bool {
        let plain = self.plain();
        !plain.is_empty() && plain.chars().all(|c| c.is_lowercase() || " -,'’".contains(c))
    }

    /// The characters without quotes, with any references as they were written.
    pub fn plain(&self) -> Cow<'_, str> {
        match self.parts.as_slice() {
            [Part::Literal(text)] => Cow::Borrowed(text),
            parts => Cow::Owned(parts.iter().map(Part::to_string).collect()),
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Literal(text) => f.write_str(text),
            Self::Variable(name) => write!(f, "${{{name}}}"),
            Self::Env(name) => write!(f, "{{{{env.{name}}}}}"),
            Self::File(path) => write!(f, "${{file:{path}}}"),
            Self::Hook(name) => write!(f, "${{hooks:{name}}}"),
        }
    }
}
