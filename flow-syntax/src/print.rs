//! Prints the tree.

use std::fmt;

use crate::*;

macro_rules! debug_words {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Debug::fmt(self, f)
            }
        }
    )*};
}

debug_words!(Step, Reading, Clause, Command, Check, Source, Target, Description, Noun, State, Style, Colour, Chord, Text, Relation, Key, Look, Ordinal, Quantity);
