//! Several fields in one step: `key: value` lines, and the same written along a line.

use super::{target, value};
use crate::words::{Context, Story, Token, Words, pattern};
use crate::{Command, Target, Text};

const KEY_WORDS: usize = 8;

fn with_words<T>(tokens: &[Token<'_>], ask: impl FnOnce(Words<'_>) -> T) -> T {
    ask(Words { tokens, context: &Context::new(Story::default(), tokens.len()) })
}

/// Whether a line is `key: value`, rather than a step that happens to hold a colon.
pub(crate) fn is_pair(tokens: &[Token<'_>]) -> bool {
    with_words(tokens, |words| {
        let is_step = pattern!(
            "verify|assert|ensure|expect|expected|wait|<click>|then|and|when|if|step|\
             (run|execute|evaluate) (js|javascript|:)|(check|confirm) (that|:)|\
             <command-verb> (the|a|an|\"|with|to|for|following)|<log-in> with|<fill> (in|out)"
        );
        let Some(colon) = words.iter().position(|token| token.key == ":") else { return false };
        let key = words.part(..colon);
        (1..=KEY_WORDS).contains(&colon)
            && (colon + 1 < words.len() || !key.starts(pattern!("<verb>|in|on|as")))
            && (key.len() == 1 || !key.has_quote())
            && !words.starts(is_step)
    })
}

/// Whether a step that is whole by itself would also take the lines below: `Log in`.
pub(crate) fn may_open_list(tokens: &[Token<'_>]) -> bool {
    with_words(tokens, |words| {
        words.before(pattern!("(<log-in> [with [the|these] credentials]|<following> [_]) [.]")).is_some()
    })
}

/// `Size: Large` as a step of its own.
pub(super) fn lone_pair(words: Words<'_>) -> Option<Command> {
    let is_remark =
        words.starts(pattern!("(note|todo|scenario|feature|background|given|result|test|goal|precondition) :"));
    if is_remark || words.starts(pattern!("<plain-verb> ~ _ [_] :")) || !is_pair(&words) || value::has_lines(words) {
        return None;
    }
    let (key, text) = words.read(pattern!("{k} : {v}"), |m| Some((m.get('k')?, value::value(m.get('v')?)?)))?;
    let is_claim = key.find(pattern!("<finite>")).is_some() && !key.starts(pattern!("what|where|who|how|i !<modal>"));
    Some(Command::Set(target::label(key).filter(|_| !is_claim)?, text))
}

/// Each field with its value.
pub(super) fn pairs(words: Words<'_>) -> Option<Vec<(Target, Text)>> {
    let lines = value::has_lines(words);
    let items = if lines { value::items(words)? } else { words.skip(pattern!(":")).split(pattern!(", [and]|;|and")) };
    let is_list = items.len() > 1;
    let pair = |item: Words<'_>| {
        let read = item.read(pattern!("{k} (:|=|-|–|—|->|→) [{v}]"), |m| {
            if lines && !m.has('v') {
                return Some((target::label(m.get('k')?)?, Text::quoted("")));
            }
            let text = m.get('v').filter(|text| lines || !text.iter().any(|token| token.key == ":"))?;
            Some((target::label(m.get('k')?)?, if lines { text.literal() } else { value::value(text)? }))
        });
        let quoted = || {
            let ends_in_value = pattern!("{k} [as|to|is|with|of] v=\"");
            item.read(ends_in_value, |m| {
                let key = m.get('k').filter(|key| key.find(pattern!("with|by|form|into")).is_none())?;
                Some((target::label(key)?, m.get('v')?.literal()))
            })
        };
        // Among other pairs, `CVC 123` is one too.
        let numbered = || {
            item.read(pattern!("k=(!$ !<the> _) v=$"), |m| Some((m.get('k')?, m.get('v')?.literal())))
                .filter(|_| is_list)
        };
        let unquoted = || {
            target::fact(item)
                .or_else(numbered)
                .filter(|_| !lines)
                .and_then(|(key, text)| Some((target::label(key)?, text)))
        };
        read.or_else(quoted)
            .or_else(unquoted)
            .or_else(|| if lines { item.refuse("is not a field and its value", "Name: Ann") } else { None })
    };
    items.into_iter().map(pair).collect()
}

/// A login from a user name and a password, in either order.
pub(super) fn credentials(words: Words<'_>) -> Option<Command> {
    let is_password = |field: &Target| {
        field
            .readings
            .iter()
            .filter_map(|reading| reading.name.as_ref())
            .any(|name| matches!(name.plain().to_lowercase().as_str(), "password" | "pass" | "pwd" | "passphrase"))
    };
    let [first, second] = pairs(words)?.try_into().ok()?;
    let (username, password) = match (is_password(&first.0), is_password(&second.0)) {
        (false, true) => (first.1, second.1),
        (true, false) => (second.1, first.1),
        _ => return None,
    };
    Some(Command::LogIn { username, password })
}
