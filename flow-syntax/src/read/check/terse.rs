//! Notes that leave out their verb: `3 books listed`, `Save disabled`, `status Running`.

use super::presence::counted;
use super::{Lead, read};
use crate::read::{target, value};
use crate::words::vocabulary::STATES;
use crate::words::{Token, Words, pattern};
use crate::{Check, Noun, Patience};

/// Tried when nothing else fits. Words that are not `alone` may be the tail of a list, so they need an adjective.
pub(in crate::read) fn terse(words: Words<'_>, alone: bool) -> Option<Vec<Check>> {
    let is_led = words.starts(pattern!("<verify> _"));
    let words = if is_led { words.skip(pattern!("<verify> [that]")) } else { words };
    let check = |tokens: Vec<Token<'_>>| read(words.with(&tokens), Lead::Stated(Patience::Step), true);
    let with_is = |at: usize| check([words.part(..at).between(&[], &["is"]), words[at..].to_vec()].concat());
    if words.find(pattern!("<finite>")).is_some()
        || value::has_lines(words)
        || words.starts(pattern!("<actor> _")) && !words.starts(pattern!("user|customer"))
    {
        return None;
    }
    let is_order = words.starts(pattern!("<verb>|answer")) && !words.has_capital();

    let by_adjective = (1..words.len()).find_map(|at| {
        let said = words.part(at..).skip(pattern!("still|now|not|no longer"));
        let rest = said.after(pattern!("<shown>|<hidden>")).or_else(|| Some(STATES.leading(said)?.1))?;
        let is_there = said.is(pattern!("there")) && said.len() < words.len() - at;
        let is_plain =
            is_there || !said.has_capital() && !said.starts(pattern!("on _|off _|back|there|found|in focus|current"));
        // `Save disabled` is a note, but `Leave it empty` and `Keep the menu open` are orders.
        let is_note = !is_order
            || at == 1 && words[0].is_upper() && said.starts(pattern!("enabled|disabled|greyed|grayed|visible|gone"));
        let is_note = is_note && words.part(..at).before(pattern!("the|top|bottom|upper|lower|far")).is_none();
        let ends = rest.is_empty() || rest.starts(pattern!("again|in|on|under|above|below"));
        (is_plain && is_note && ends).then(|| with_is(at))?
    });
    if by_adjective.is_some() || !alone || is_order {
        return by_adjective;
    }
    let head = target::head_words(words);
    let is_notice = words.read(pattern!("{k} [:|<saying>|<called>] {v}"), |m| {
        let (noun, _) = target::trailing_noun(m.get('k')?)?;
        let is_message = matches!(
            noun,
            Noun::Alert | Noun::Error | Noun::Heading | Noun::Dialog | Noun::Banner | Noun::Tooltip | Noun::Text
        );
        (is_message && m.get('v')?.starts(pattern!("\""))).then_some(())
    });
    let denies = words.starts(pattern!("no _")) && (target::trailing_noun(head).is_some() || head.len() < words.len());
    if counted(words.skip(pattern!("still|now|back to"))).is_some() || denies || is_notice.is_some() {
        return check(words.skip(pattern!("still|now|back to")).between(&["there", "is"], &[]));
    }
    let by_place = (1..words.len()).find_map(|at| {
        let is_place = words
            .part(at..)
            .starts(pattern!("[still|now|not|no longer|back] (in|on|at) the|[now] (first|last) [in the]"));
        // Any unknown first word may be a verb, as in `Earn points in the game`.
        let subject = words.part(..at);
        let is_name = subject.quoted().is_some() || at > 1 && subject.iter().all(Token::is_upper);
        let is_claim = is_name && !is_led || words.part(at..).starts(pattern!("still|now|not|no longer"));
        (is_place && is_claim && !words[at].capital).then(|| with_is(at))?
    });
    by_place.or_else(|| {
        words.read(pattern!("k=([_] <attribute>|(first|last|top) (row|item|result)) [still|now] {v}"), |m| {
            m.get('v').filter(|given| {
                given.quoted().is_some()
                    || value::is_data(*given) && value::is_plain(*given) && !given.starts(pattern!("="))
            })?;
            check([m.get('k')?.between(&[], &["is"]), m.get('v')?.to_vec()].concat())
        })
    })
}
