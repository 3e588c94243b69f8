//! A tree as indented text, for a person who wants to know what the engine sees.

use std::fmt;

use super::{Element, Role, States, Tree};

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for element in self.iter().filter(|element| element.role != Role::Text || !element.text.trim().is_empty()) {
            writeln!(f, "{:indent$}{element}", "", indent = element.lineage().count() - 1)?;
        }
        Ok(())
    }
}

impl fmt::Display for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = &self.names;
        let value = if self.is(States::PASSWORD) { "" } else { &self.value };
        match self.role {
            Role::Text => write!(f, "{:?}", self.text.trim())?,
            role => write!(f, "{role:?} <{}>", format!("{} {}", names.tag, names.hints).trim())?,
        }
        let facts = [
            ("label", names.label.as_str()),
            ("placeholder", &names.placeholder),
            ("tooltip", &names.tooltip),
            ("test-id", &names.test_id),
            ("icon", &names.icon),
            ("value", value),
        ];
        for (fact, text) in facts.into_iter().filter(|(_, text)| !text.is_empty()) {
            write!(f, " {fact}={text:?}")?;
        }
        for (state, _) in (self.states - States::BLOCK).iter_names() {
            write!(f, " {}", state.to_lowercase())?;
        }
        let bounds = self.bounds;
        write!(f, " [{:.0},{:.0} {:.0}x{:.0}]", bounds.x, bounds.y, bounds.width, bounds.height)
    }
}
