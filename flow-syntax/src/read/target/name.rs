//! Which unquoted words can be a name, rather than prose that describes something.

use crate::Text;
use crate::read::value;
use crate::words::{Words, pattern};

const NAME_WORDS: usize = 9;
const QUALIFIER_WORDS: usize = 3;
const QUOTE_IT: &str = "Click the \"Save\" button";

pub(super) fn name(words: Words<'_>) -> Option<Text> {
    if let Some(variable) = value::variable(words) {
        return Some(variable);
    }
    if !value::is_plain(words) || words.is(pattern!("~ (the|an|it|them|this|that|there|i|you|we|one)")) {
        return None;
    }
    if words.len() > NAME_WORDS || words.last().is_some_and(|last| !last.is_word()) {
        return None;
    }
    if words.len() > 1 && words.starts(pattern!("~ <vague>"))
        || words.is(pattern!("~ (something|anything|everything|nothing)"))
    {
        return words.refuse("doesn't say which one", QUOTE_IT);
    }
    // A label such as `Save and continue` has no article after its second verb.
    let runs_on = pattern!(
        "(,|;|.) (~ <verb>|<actor> <verb>|and|<the>)|;|and (<plain-verb>|~ <verb> (<the>|it|to|if|for|_ _)|<actor>|~ the)"
    );
    let inner = words.part(1..);
    let joins_verb = !words.has_capital() && inner.find(pattern!("and ~ <verb>")).is_some();
    if joins_verb
        || inner.find(runs_on).is_some()
        || words.starts(pattern!("~ (and|or|but|to|of|with|that|if|into|for|from|as)"))
    {
        return None;
    }
    // In a short label that starts with a capital, these are just words: `Do not disturb`.
    let subordinate = if words.has_capital() && words.len() <= 5 {
        inner.find(pattern!("when|if|unless|until|then|which|than|equal to|twice|# times|but"))
    } else {
        inner.find(pattern!("<subordinate>"))
    };
    if let Some(at) = subordinate {
        return inner.part(at..).refuse("can't be checked against the screen without a model", QUOTE_IT);
    }
    Some(words.text())
}

/// The words beside a quoted name, which say what kind of thing it is.
pub(super) fn qualifier(words: Words<'_>) -> Option<String> {
    let is_grammar = pattern!(
        "<subordinate>|<finite>|<vague>|<the>|<plain-verb>|and|to|of|in|on|for|with|from|as|at|by|into|under|above|below|\
         next|near|no|be|it|i|again|visible|hidden|see|contain|show"
    );
    let plain = value::is_plain(words) && words.iter().all(|token| token.is_word() && !token.text.contains('{'));
    (plain && words.len() <= QUALIFIER_WORDS && words.find(is_grammar).is_none()).then(|| words.written())
}
