//! Reads part of a [`Document`] into a type, with `${NAME}` filled in from the environment.

use std::cell::RefCell;
use std::fmt::Display;
use std::str::FromStr;

use flow_syntax::Span;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_json::{Value, json};

use super::document::{Document, Kind, Node, expand};
use crate::event::Failure;
use crate::fault::{FailureKind, Fault};

/// A text of the settings, for where an unset `${NAME}` matters only once the text is used, or means something else.
#[derive(Clone, Default, Deserialize)]
#[serde(rename = "$Scalar")]
pub struct Scalar {
    pub(crate) written: String,
    text: String,
    unset: Option<String>,
    start: usize,
    end: usize,
}

impl Scalar {
    /// The text with each `${NAME}` filled in, or else the name that is not set.
    pub fn get(&self) -> Result<&str, &str> {
        self.unset.as_deref().map_or(Ok(&self.text), Err)
    }

    pub(crate) fn span(&self) -> Span {
        Span { start: self.start, end: self.end }
    }
}

impl From<&str> for Scalar {
    fn from(text: &str) -> Self {
        Self { written: text.to_owned(), text: text.to_owned(), ..Self::default() }
    }
}

/// A setting that is read as its flag is.
#[derive(Clone, Copy)]
pub(crate) struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(ParsedVisitor(std::marker::PhantomData))
    }
}

struct ParsedVisitor<T>(std::marker::PhantomData<T>);

impl<T: FromStr<Err: Display>> Visitor<'_> for ParsedVisitor<T> {
    type Value = Parsed<T>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a text")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Parsed<T>, E> {
        text.parse().map(Parsed).map_err(E::custom)
    }
}

impl Document {
    /// Reads a node, and gives the unknown keys that a lenient file was forgiven.
    pub fn read_node<T: DeserializeOwned>(&self, node: &Node) -> Result<(T, Vec<Failure>), Box<Failure>> {
        let forgiven = RefCell::default();
        let failure = |Misread(fault)| self.failure(fault.span.unwrap_or(node.span), fault);
        let value = T::deserialize(Reader { node, forgiven: self.lenient.then_some(&forgiven) }).map_err(failure)?;
        Ok((value, forgiven.into_inner().into_iter().map(|misread| *failure(misread)).collect()))
    }
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Misread(Fault);

impl de::Error for Misread {
    fn custom<T: Display>(message: T) -> Self {
        Self(Fault::new(FailureKind::Flow, message.to_string()))
    }

    /// The value is left out, as it may be a secret.
    fn invalid_type(_: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let expected = expected.to_string();
        Self::custom(match expected.as_str() {
            "u16" | "u32" | "u64" | "usize" | "a nonzero usize" => "expected a whole number".to_owned(),
            "a boolean" => "expected true or false".to_owned(),
            _ if expected.starts_with("struct ") => "expected keys and values".to_owned(),
            _ => format!("expected {expected}"),
        })
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    forgiven: Option<&'a RefCell<Vec<Misread>>>,
}

impl<'a> Reader<'a> {
    fn of(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    fn here<T>(self, result: Result<T, Misread>) -> Result<T, Misread> {
        result.map_err(|Misread(fault)| Misread(fault.at(self.node.span)))
    }

    fn text(self, written: &str) -> Result<String, Misread> {
        match expand(written, |name| std::env::var(name).ok()) {
            (_, Some(name)) if self.forgiven.is_none() => {
                self.here(Err(de::Error::custom(format!("the environment variable {name} is not set"))))
            }
            (text, _) => Ok(text),
        }
    }

    fn list<'de, V: Visitor<'de>>(self, items: &'a [Node], visitor: V) -> Result<V::Value, Misread> {
        self.here(visitor.visit_seq(SeqDeserializer::new(items.iter().map(|item| self.of(item)))))
    }

    fn map<'de, V: Visitor<'de>>(
        self,
        entries: impl Iterator<Item = (&'a str, &'a Node)>,
        visitor: V,
    ) -> Result<V::Value, Misread> {
        let entries = entries.map(|(key, value)| (key, self.of(value)));
        self.here(visitor.visit_map(MapDeserializer::new(entries)))
    }

    /// A number or a boolean, which may come from the environment as text.
    fn typed<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        let Kind::Scalar(written, Value::String(_)) = &self.node.kind else { return self.deserialize_any(visitor) };
        let text = self.text(written)?;
        let kind = Kind::Scalar(text.clone(), serde_json::from_str(&text).unwrap_or(Value::String(text)));
        self.of(&Node { span: self.node.span, kind }).deserialize_any(visitor)
    }
}

macro_rules! typed {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
            self.typed(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        self.here(match &self.node.kind {
            Kind::Null => visitor.visit_unit(),
            Kind::Scalar(_, Value::Bool(value)) => visitor.visit_bool(*value),
            Kind::Scalar(_, Value::Number(number)) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(negative)) => visitor.visit_i64(negative),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Kind::Scalar(written, _) => visitor.visit_string(self.text(written)?),
            Kind::List(items) => self.list(items, visitor),
            Kind::Map(entries) => {
                self.map(entries.iter().map(|(key, value)| (key.written().unwrap_or_default(), value)), visitor)
            }
        })
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        match self.node.written() {
            Some(written) => self.here(visitor.visit_string(self.text(written)?)),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        if matches!(self.node.kind, Kind::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    /// One item needs no brackets.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        match &self.node.kind {
            Kind::Null => self.list(&[], visitor),
            Kind::List(items) => self.list(items, visitor),
            _ => self.list(std::slice::from_ref(self.node), visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        match self.node.kind {
            Kind::Null => self.map(std::iter::empty(), visitor),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misread> {
        match (&self.node.kind, name) {
            (Kind::Scalar(..) | Kind::Null, "$Scalar") => {
                let (written, Span { start, end }) = (self.node.written().unwrap_or_default(), self.node.span);
                let (text, unset) = expand(written, |name| std::env::var(name).ok());
                let scalar = json!({ "written": written, "text": text, "unset": unset, "start": start, "end": end });
                return scalar.deserialize_any(visitor).map_err(de::Error::custom);
            }
            (_, "$Scalar") => return self.here(Err(de::Error::custom("expected a text"))),
            (Kind::Scalar(..) | Kind::List(_), _) => {
                return self.here(Err(de::Error::custom("expected keys and values")));
            }
            _ => {}
        }
        let field_of = |key: &Node| fields.iter().copied().find(|field| key.is_key(field));
        for (key, _) in self.node.entries().iter().filter(|entry| field_of(&entry.0).is_none()) {
            let message = format!("\"{}\" is not a setting", key.written().unwrap_or_default());
            let fault = Fault::new(FailureKind::Flow, message).help(format!("the keys here are {}", fields.join(", ")));
            match self.forgiven {
                Some(forgiven) => forgiven.borrow_mut().push(Misread(fault.at(key.span))),
                None => return Err(Misread(fault.at(key.span))),
            }
        }
        self.map(self.node.entries().iter().filter_map(|(key, value)| Some((field_of(key)?, value))), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misread> {
        let Some(written) = self.node.written() else { return self.deserialize_any(visitor) };
        let text = self.text(written)?;
        let variant = variants.iter().copied().find(|variant| flow_syntax::is_yaml_key(&text, variant));
        self.here(visitor.visit_enum(variant.unwrap_or(&text).into_deserializer()))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_unit()
    }

    typed!(deserialize_bool deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_i32);
    typed!(deserialize_i64 deserialize_f32 deserialize_f64);

    forward_to_deserialize_any!(i8 i16 char bytes byte_buf unit unit_struct tuple tuple_struct identifier);
}

impl IntoDeserializer<'_, Misread> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
