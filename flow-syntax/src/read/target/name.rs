//! Which unquoted words can be a name, rather than prose that describes something.

use super::{is_plural, trailing_noun};
use crate::Text;
use crate::read::value;
use crate::words::vocabulary::RELATIONS;
use crate::words::{Words, pattern};

const NAME_WORDS: usize = 9;
const QUALIFIER_WORDS: usize = 3;
const QUOTE_IT: &str = "Click the \"Save\" button";

/// Refuses `any product` and `the cheapest plan`.
pub(super) fn definite(words: Words<'_>) -> Option<()> {
    let vague = pattern!(
        "~ ((first|last|top) # _|<vague> _|something|anything|everything|nothing|how many|(most|least|larger|\
         smaller|bigger|higher|lower) _)"
    );
    let is_label = words.starts(pattern!("all|last #"))
        && words.len() <= 3
        && trailing_noun(words).is_some_and(|(noun, _)| super::is_control(noun))
        && !is_plural(words);
    if words.starts(vague) && !is_label && !words.starts(pattern!("lower (left|right|[_] <noun>)")) {
        return words.refuse("doesn't say which one", QUOTE_IT);
    }
    Some(())
}

pub(super) fn name(words: Words<'_>) -> Option<Text> {
    if let Some(variable) = value::variable(words) {
        return Some(variable);
    }
    if !value::is_plain(words) || words.is(pattern!("~ (the|an|it|them|this|that|there|i|you|we|one)")) {
        return None;
    }
    let dangles = words.len() > 1
        && words.before(pattern!("~ (the|and|or|next to|of|is|are|be|into|equal|set|greater|not)")).is_some()
        || !words.has_capital() && words.before(pattern!("only")).is_some();
    if words.len() > NAME_WORDS || dangles || words.last().is_some_and(|last| !last.is_word()) {
        return None;
    }

    // A label such as `Save and continue` has no article after its second verb.
    let runs_on = pattern!(
        "(,|;|.) (~ <verb>|<actor> <verb>|and|<the>)|;|~ to ~ <verb> (the|a|an|it|its|their)|instead of|rather than|via the|(button|link|icon) to ~ (<verb>|get)|<where> (each|every) _|for (each|every) _|\
         and (<plain-verb>|~ <verb> (<the>|it|to|if|for|_ _)|<actor>|~ the)"
    );
    let inner = words.part(1..);
    let joins_verb = !words.has_capital() && inner.find(pattern!("and ~ <verb>")).is_some();
    let has_aside =
        words.iter().any(|token| matches!(&*token.key, "(the" | "(a" | "(it" | "(which" | "(or" | "(not" | "(if"));
    let is_recalled = (1..words.len()).any(|at| words.part(at..).starts(pattern!("<actor> [just|have|had] <did>")));
    let is_unfinished = !words.has_capital()
        && words.before(pattern!("~ (starting|beginning|ending|finishes|completes|loads|opens|closes)")).is_some();
    if is_recalled || is_unfinished || words.starts(pattern!("~ one (for|of|<where>|with|from|marked)")) {
        return None;
    }
    let is_answer = words.has_capital() && words.len() <= 5 && words.starts(pattern!("(yes|no|ok) , ~ _"));
    if is_answer {
        return Some(words.text());
    }
    let is_claim = !words.has_capital()
        && !words.starts(pattern!("what|where|who|how|why|i|yes|no"))
        && inner.find(pattern!("<finite>")).is_some();
    if joins_verb
        || has_aside
        || is_claim
        || inner.find(runs_on).is_some()
        || words.starts(pattern!(
            "~ (and|or|but|to|of|with|that|if|into|(in|on) (the|a)|for|from|as|than|there|clicking|tapping|\
             pressing|hovering|typing|entering|selecting|scrolling|outside|anywhere|somewhere|away|elsewhere)"
        ))
    {
        return None;
    }
    // In a short label that starts with a capital, these are just words: `Do not disturb`.
    let subordinate = if words.has_capital() && words.starts(pattern!("_ me (when|if)")) {
        None
    } else if words.has_capital() && words.len() <= 5 {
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
        "<called>|<subordinate>|<finite>|<vague>|<the>|<plain-verb>|and|to|of|in|on|for|with|from|as|at|by|into|under|above|\
         below|next|near|no|be|it|i|again|only|just|first|last|top|bottom|instead|rather|opens|closes|changed|changes|works|loads|visible|\
         hidden|see|contain|show"
    );
    let plain = value::is_plain(words)
        && words.iter().all(|token| {
            token.is_word() && token.text.starts_with(char::is_alphanumeric) && !token.key.ends_with("'s")
        });
    let places = (0..words.len()).any(|at| RELATIONS.leading(words.part(at..)).is_some());
    (plain
        && !places
        && words.len() <= QUALIFIER_WORDS
        && (words.trim(pattern!("type")).find(is_grammar).is_none() || words.is(pattern!("type"))))
    .then(|| words.written())
}
