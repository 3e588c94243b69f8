//! Values that must appear in no output.

use std::sync::{Arc, Mutex, PoisonError};

const MASK: &str = "••••••";

/// The secrets met so far. Clones share them.
#[derive(Clone, Default)]
pub struct Secrets {
    values: Arc<Mutex<Vec<String>>>,
}

impl Secrets {
    /// Masks this value from now on.
    pub fn remember(&self, value: &str) {
        if !value.is_empty() {
            self.values.lock().unwrap_or_else(PoisonError::into_inner).push(value.to_owned());
        }
    }

    /// The text with every secret hidden.
    pub fn mask(&self, text: &str) -> String {
        let values = self.values.lock().unwrap_or_else(PoisonError::into_inner);
        values.iter().fold(text.to_owned(), |text, value| text.replace(value, MASK))
    }
}
