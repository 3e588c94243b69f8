//! Where the words of a target part into a head and its places.

use super::{fact, head, is_control, is_plural, place, trailing_noun};
use crate::RelationKind;
use crate::words::vocabulary::RELATIONS;
use crate::words::{Words, pattern};

/// Where a preposition starts, and how much reason there is to doubt that it is one.
pub(super) fn cuts(words: Words<'_>) -> Vec<(usize, u8)> {
    let mut cuts = Vec::new();
    let mut at = 1;
    while at < words.len() {
        let rest = words.part(at..);
        let Some(anchor) = place::after_preposition(rest) else {
            at += 1;
            continue;
        };
        let (head, follows_name) = (words.part(..at), words[at - 1].is_quoted());
        let phrasal = words.part(at - 1..).starts(pattern!("<phrasal>|# of #"));
        let in_label = !is_firm(words, at) && !follows_name && trailing_noun(head).is_none() && {
            let ends_in_control = trailing_noun(head_of(anchor)).is_some_and(|(noun, _)| is_control(noun));
            let loose = matches!(RELATIONS.leading(rest), Some((RelationKind::After | RelationKind::Before, _)))
                || rest.starts(pattern!("with|on|over|from|for|about|by"))
                    && !(rest.starts(pattern!("for"))
                        && head.starts(pattern!("~ the"))
                        && head.ends_in_lower_case()
                        && anchor.has_capital());
            // Were Ghent the row, `the Hotel in Ghent row` would have a second article.
            let is_title = head.starts(pattern!("~ the ^"))
                && anchor.has_capital()
                && head_of(anchor).before(pattern!("~ <noun>")).is_some();
            ends_in_control
                || loose
                || is_title
                || rest.has_capital()
                || head.before(pattern!("<called> ^ %")).is_some()
        };
        // Only a kind of thing is tied to a value: not so `Sort by Name` or `Learn about Tea`.
        let is_stray = (fact::tie(rest).is_some() || rest.starts(pattern!("about|tagged")))
            && !rest.starts(pattern!(","))
            && (!head.ends_in_lower_case()
                || head.end().is(pattern!("<verb>|more|<be>")) && !head.end().is(pattern!("<record>")));
        let is_stray = is_stray
            || rest.starts(pattern!("marked")) && !head.end().is(pattern!("~ (<record>|one|row|card|item|entry)"))
            || words[at - 1].key.ends_with("'s");
        let counts_from =
            head.skip(pattern!("the")).is(pattern!("first|second|third|last")) && rest.starts(pattern!("of the"));
        let is_record = head.end().is(pattern!("~ (<record>|one|calendar|preview|chart|graph)"))
            || is_plural(head) && head.ends_in_lower_case() && fact::tie(rest).is_some();
        let in_label = in_label && !is_record;
        if !is_stray
            && !counts_from
            && !head.is(pattern!("<the>"))
            && !head::gives_name(head, rest)
            && (!phrasal || is_firm(words, at))
        {
            cuts.push((at, if phrasal || in_label { 4 } else { 0 }));
        }
        at = (words.len() - anchor.len()).max(at + 1);
    }
    cuts
}

/// The words up to the next firm preposition.
pub(super) fn head_of(words: Words<'_>) -> Words<'_> {
    let firm = (1..words.len()).find(|&at| is_firm(words, at));
    words.part(..firm.unwrap_or(words.len()))
}

/// An article, a quote, an owner or a second word shows that a preposition is syntax.
pub(super) fn is_firm(words: Words<'_>, at: usize) -> bool {
    let rest = words.part(at..);
    let is_owned = |anchor: Words<'_>| {
        let mut pairs = anchor.windows(2).take(3);
        pairs.any(|pair| pair[0].key.ends_with("'s") && !pair[1].capital)
    };
    place::after_preposition(rest).is_some_and(|anchor| {
        rest.len() - anchor.len() > 1 || anchor.starts(pattern!("\"|~ (the|this|that|its|it)")) || is_owned(anchor)
    })
}
