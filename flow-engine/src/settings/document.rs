//! A YAML file kept with its spans, so that any part can be read into a type later and a fault still has its line.

use std::fmt;
use std::path::Path;

use flow_syntax::Span;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_saphyr::Spanned;

use crate::event::Failure;
use crate::fault::{FailureKind, Fault};
use crate::files::read_written;
use crate::secret::{Secrets, names_a_secret};

/// A parsed file.
#[derive(Clone, Default)]
pub(crate) struct Document {
    pub path: std::path::PathBuf,
    pub text: String,
    pub root: Node,
    /// Unknown keys and unset variables pass, as they do in slapify.
    pub lenient: bool,
    /// Its lines are never quoted, as any of them may hold a password.
    pub private: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Node {
    pub span: Span,
    pub kind: Kind,
}

#[derive(Clone, Default)]
pub(crate) enum Kind {
    #[default]
    Null,
    /// As written, since `012345` is a fine password; and as YAML types it.
    Scalar(String, Value),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

impl Document {
    pub fn read(path: &Path, lenient: bool, private: bool) -> Result<Self, Box<Failure>> {
        let text = read_written(path).map_err(|error| {
            Failure::of_file(path, Fault::new(FailureKind::Flow, format!("can't read {}: {error}", path.display())))
        })?;
        Self { path: path.to_owned(), text, root: Node::default(), lenient, private }.parsed()
    }

    pub fn parsed(mut self) -> Result<Self, Box<Failure>> {
        match flow_syntax::read_yaml::<Option<Spanned<Yaml>>>(&self.text) {
            Ok((root, text)) => {
                self.root = root.map(|root| Node::new(root, &text)).unwrap_or_default();
                self.text = text.into_owned();
            }
            Err(error) => {
                // Nothing is known yet of which values are secret.
                self.private = true;
                return Err(self.failure(error.span, Fault::new(FailureKind::Flow, error.message)));
            }
        }
        Ok(self)
    }

    pub fn failure(&self, span: Span, fault: Fault) -> Box<Failure> {
        let mut failure = Failure::in_source(&self.path, &self.text, span, fault);
        let secrets = Secrets::default();
        self.root.note_secrets(false, &secrets);
        failure.mask(&secrets);
        failure.excerpt.take_if(|excerpt| self.private || names_a_secret(&excerpt.text));
        failure.into()
    }
}

impl Node {
    fn new(yaml: Spanned<Yaml>, source: &str) -> Self {
        let place = yaml.defined.span();
        let start = place.byte_offset().unwrap_or(0) as usize;
        let span = Span { start, end: start + place.byte_len().unwrap_or(0) as usize };
        let node = |yaml| Self::new(yaml, source);
        let kind = match yaml.value {
            Yaml::Scalar(Value::Null) => Kind::Null,
            Yaml::Scalar(Value::String(text)) => Kind::Scalar(text.clone(), text.into()),
            Yaml::Scalar(typed) => {
                let written = source.get(span.start..span.end).filter(|written| !written.is_empty());
                Kind::Scalar(written.map_or_else(|| typed.to_string(), str::to_owned), typed)
            }
            Yaml::List(items) => Kind::List(items.into_iter().map(node).collect()),
            Yaml::Map(entries) => Kind::Map(entries.into_iter().map(|(key, value)| (node(key), node(value))).collect()),
        };
        // The parser gives a map or a list no extent, so its first line stands for it.
        let first = match &kind {
            Kind::Map(entries) => entries.first().map(|entry| entry.0.span),
            Kind::List(items) => items.first().map(|item| item.span),
            _ => None,
        };
        Self { span: first.unwrap_or(span), kind }
    }

    /// A scalar as it was written.
    pub fn written(&self) -> Option<&str> {
        if let Kind::Scalar(written, _) = &self.kind { Some(written) } else { None }
    }

    pub fn entries(&self) -> &[(Self, Self)] {
        if let Kind::Map(entries) = &self.kind { entries } else { &[] }
    }

    /// The value of a key of the schema, in whatever case it is written.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let fitting = self.entries().iter().filter(|entry| entry.0.is_key(name));
        fitting.min_by_key(|entry| entry.0.written() != Some(name)).map(|entry| &entry.1)
    }

    pub fn is_key(&self, name: &str) -> bool {
        self.written().is_some_and(|key| flow_syntax::is_yaml_key(key, name))
    }

    /// Remembers each value whose key, or whose environment variable, is named like a secret.
    pub fn note_secrets(&self, is_secret: bool, secrets: &Secrets) {
        match &self.kind {
            Kind::Null => {}
            Kind::Scalar(written, _) => {
                let expansion = expand(written, |name| {
                    std::env::var(name).ok().inspect(|value| {
                        if names_a_secret(name) {
                            secrets.remember(value);
                        }
                    })
                });
                if is_secret {
                    secrets.remember(&expansion.0);
                }
            }
            Kind::List(items) => items.iter().for_each(|item| item.note_secrets(is_secret, secrets)),
            Kind::Map(entries) => {
                for (key, value) in entries {
                    value.note_secrets(key.written().is_some_and(names_a_secret), secrets);
                }
            }
        }
    }
}

/// Replaces each `${NAME}` in one pass. An unset one gives nothing, and the first such is named.
pub(super) fn expand(written: &str, lookup: impl Fn(&str) -> Option<String>) -> (String, Option<String>) {
    let (mut text, mut unset, mut rest) = (String::new(), None, written);
    while let Some((before, after)) = rest.split_once("${") {
        text += before;
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let Some((name, after)) = after.split_once('}').filter(|(name, _)| is_name(name)) else {
            text += "${";
            rest = after;
            continue;
        };
        match lookup(name) {
            Some(value) => text += &value,
            None => unset = unset.or(Some(name.to_owned())),
        }
        rest = after;
    }
    (text + rest, unset)
}

enum Yaml {
    Scalar(Value),
    List(Vec<Spanned<Yaml>>),
    Map(Vec<(Spanned<Yaml>, Spanned<Yaml>)>),
}

impl<'de> Deserialize<'de> for Yaml {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Yaml, E> {
            Ok(Yaml::Scalar(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Yaml;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_str: &str);

    /// JSON has no number for `12e3456`, but a scalar is kept as it was written too.
    fn visit_f64<E>(self, value: f64) -> Result<Yaml, E> {
        Ok(Yaml::Scalar(if value.is_finite() { value } else { f64::MAX }.into()))
    }

    fn visit_unit<E>(self) -> Result<Yaml, E> {
        Ok(Yaml::Scalar(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Yaml, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>().map(Yaml::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Yaml, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Yaml::Map)
    }
}
