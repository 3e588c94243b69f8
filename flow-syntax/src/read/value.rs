//! Values in steps: text, addresses, numbers, times and lists.

use std::time::Duration;

use crate::words::vocabulary::{BOUNDS, COLOURS, PROVIDED};
use crate::words::{Kind, Words, pattern};
use crate::{Bound, Colour, Part, Quantity, Text};

/// Text that is marked as a value: by quotes, or as a variable.
pub(super) fn explicit(words: Words<'_>) -> Option<Text> {
    let quoted = pattern!("[[the|a] [exact|following] (<text>|number) [:]|string with parameters|:] v=\" [~ <text>]");
    words.read(quoted, |m| m.get('v')?.quoted()).or_else(|| variable(words)).or_else(|| provided(words))
}

/// A value that the engine provides, such as `a random email`.
pub(super) fn provided(words: Words<'_>) -> Option<Text> {
    PROVIDED.get(words).map(|name| reference(name.into()))
}

/// `${name}`, or `the variable name`.
pub(super) fn variable(words: Words<'_>) -> Option<Text> {
    let spelt_out =
        pattern!("[the] [value of [the]] (variable|(stored|saved) (value|variable) [from|of]) v=_ [itself]");
    let hinted = words.read(pattern!("[the] (saved|stored|value of) v=_|the v=_"), |m| {
        m.get('v')
            .filter(|name| name[0].text.contains(if words.len() == 2 && words[0].key == "the" { "${" } else { "_" }))
    });
    if let Some(name) = hinted.filter(|name| !name.has_quote()) {
        return if name[0].text.contains('{') { variable(name) } else { variable_name(name).map(reference) };
    }
    if let Some(name) = words.read(spelt_out, |m| variable_name(m.get('v')?)) {
        return Some(reference(name));
    }
    let text = matches!(words.tokens, [word] if word.is_word() && word.text.ends_with('}')).then(|| words.literal())?;
    (!matches!(text.parts[..], [Part::Literal(_)] | [_, _, ..])).then_some(text)
}

pub(super) fn reference(name: String) -> Text {
    Text { parts: vec![Part::Variable(name)], quoted: true }
}

pub(super) fn variable_name(words: Words<'_>) -> Option<String> {
    let name = match &words.literal().parts[..] {
        [Part::Variable(name)] => name.clone(),
        [Part::Literal(name)] => name.trim_start_matches('$').to_owned(),
        _ => return None,
    };
    let is_name = matches!(&crate::line::parts(&format!("${{{name}}}"))[..], [Part::Variable(_)]);
    if !is_name || name.contains(' ') {
        return words.refuse("is not a name for a variable, which is one word", "Save the total as order_total");
    }
    Some(name)
}

/// A value, quoted or not. Unquoted words that describe a value rather than give it are refused.
pub(super) fn value(words: Words<'_>) -> Option<Text> {
    explicit(words).or_else(|| {
        let words = words
            .read(pattern!("the ~ (text|word|words|value|number|k=<field-word>) {v}"), |m| {
                m.get('v').filter(|given| !m.has('k') || is_data(*given))
            })
            .unwrap_or(words);
        let describes =
            pattern!("~ (<the> _|(my|your|his|her|their|its|our|new|<vague>) _|of|in|into|for|to|with|from)");
        // `my first note` is a text, where `my name` and `new password` are not.
        let is_text = words.starts(pattern!("(my|new) _"))
            && words.end().is(pattern!("note|idea|task|todo|item|post|page|project|list"));
        if words.starts(describes) && !is_text
            || words.is(pattern!("~ (it|them|something|anything|nothing|everything|text|that)"))
        {
            return words
                .refuse("describes a value, but doesn't give it", "Type \"ann@example.com\" into the Email field");
        }
        unquoted(words)
    })
}

/// The name of a record where it is the subject, and so may owe its first capital to the sentence.
pub(super) fn proper(words: Words<'_>) -> Option<Text> {
    // `Ann's row` is the one for Ann.
    let record = words.trim(pattern!("~ (row|item|entry|card)"));
    if let Some(owner) = record.written().replace('’', "'").strip_suffix("'s")
        && record.len() < words.len()
        && record[0].is_upper()
    {
        return Some(Text::parse(owner));
    }
    explicit(words).or_else(|| {
        let describes = pattern!("~ (it|they|there|one|no|only|<actor>|(<vague>|its|#) _)");
        if words.starts(pattern!("~ <the> _")) {
            let is_title = words[1].capital && !words.ends_in_lower_case();
            return unquoted(words.part(usize::from(!words[0].is_upper())..)).filter(|_| is_title);
        }
        unquoted(words).filter(|_| !words.starts(describes))
    })
}

/// The names in `Ann, Bo and Cy`. One comma alone is more often part of a name or a date.
pub(super) fn names(words: Words<'_>) -> Option<Vec<Words<'_>>> {
    let items =
        items(words).filter(|items| items.len() > 2 || items.len() == 2 && words.find(pattern!("and")).is_some())?;
    let is_name = |item: &Words<'_>| item.has_quote() || item[0].is_upper() || is_data(*item);
    let is_term = |item: &Words<'_>| item.len() == 1 && !item.is(pattern!("<verb>|<judgement>|<visible>|it"));
    (items.iter().all(|item| is_name(item) || is_term(item)) && !has_lines(words)).then_some(items)
}

/// Words taken as they stand, unless they hold quotes or run on into another clause.
pub(super) fn unquoted(words: Words<'_>) -> Option<Text> {
    let runs_on = pattern!(
        "<seam> (~ <verb>|<plain-verb>|<actor>)|then|;|when|unless|until|if|instead of|rather than|\
    (using|via) (the|its)|by <gerund> (the|its|it|on)"
    );
    (is_plain(words) && words.find(runs_on).is_none()).then(|| words.literal())
}

/// Nothing but words and marks, on one line.
pub(super) fn is_plain(words: Words<'_>) -> bool {
    let stray_quote =
        |text: &str| !text.starts_with('{') && !text.contains("(\"") && text.contains(['"', '“', '”', '`']);
    words.first().is_some_and(|first| first.is_word())
        && words.iter().all(|token| matches!(token.kind, Kind::Word | Kind::Mark) && !stray_quote(token.text))
}

/// Unquoted words that look like data rather than prose: a capital first, or digits or symbols within.
pub(super) fn is_data(words: Words<'_>) -> bool {
    let is_symbol = |c: char| !c.is_lowercase() && !matches!(c, '-' | '\'' | '’' | ',');
    words.has_capital() || words.first().is_some_and(|first| first.is_word() && first.key.contains(is_symbol))
}

/// Whether text is plainly a URL, a path or a host name, rather than a label or a file name.
pub(crate) fn is_address(text: &str) -> bool {
    const ENDINGS: &str = "com org net io dev app gov edu co uk de fr nl eu us ca au jp in ai me info test local \
                           localhost example internal html htm php aspx";
    let text = text.to_lowercase();
    let host = text.split(['/', '?', '#']).next().unwrap_or_default();
    let (name, port) = host.split_once(':').unwrap_or((host, ""));
    let known_ending = name.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.split(' ').any(|known| known == ending));
    text.contains("://") && !host.contains(' ')
        || ["/", "./", "../", "#/", "?", "www.", "about:", "data:"].iter().any(|start| text.starts_with(start))
        || !text.contains(char::is_whitespace)
            && !host.contains('@')
            && (known_ending
                || name == "localhost"
                || name.parse::<std::net::Ipv4Addr>().is_ok()
                || port.parse::<u16>().is_ok() && name.contains(char::is_alphabetic))
}

/// One token that is an address, or starts with a reference that may be one.
pub(super) fn address(words: Words<'_>) -> Option<Text> {
    let text = (words.len() == 1).then(|| words.literal())?;
    let by_reference = !matches!(text.parts.first(), Some(Part::Literal(_)));
    (by_reference || is_address(&text.plain())).then_some(text)
}

/// The items of a list: its lines if it has any, or else what commas and "and" part.
pub(super) fn items(words: Words<'_>) -> Option<Vec<Words<'_>>> {
    let items = match words.after(pattern!("[:] ↵")) {
        Some(lines) => lines.split(pattern!("↵")),
        None => words.skip(pattern!(":")).split(pattern!("<and>")),
    };
    items.iter().all(|item| !item.is_empty()).then_some(items)
}

pub(super) fn has_lines(words: Words<'_>) -> bool {
    words.iter().any(|token| token.kind == Kind::Break)
}

/// A whole number that fits the type.
pub(super) fn whole<T: TryFrom<u64>>(words: Words<'_>) -> Option<T> {
    let [token] = words.tokens else { return None };
    T::try_from(token.number().filter(|number| *number >= 0.0 && number.fract() == 0.0)? as u64).ok()
}

/// `twice`, `3 times`
pub(super) fn times(words: Words<'_>) -> Option<u32> {
    let spelt = ["once", "twice", "thrice"].iter().position(|word| matches!(words.tokens, [only] if only.key == *word));
    spelt
        .map(|index| index as u32 + 1)
        .or_else(|| words.read(pattern!("n=# [more] (times|time|x)"), |m| whole(m.get('n')?)))
}

/// A number and its unit, with or without a space between.
pub(super) fn measure(words: Words<'_>) -> Option<(f64, &str)> {
    let (number, unit) = match words.tokens {
        [only] => {
            let (digits, unit) = only.key.split_at(only.key.find(|c: char| !c.is_ascii_digit() && c != '.')?);
            (digits.parse().ok()?, unit)
        }
        [article, unit] if matches!(&*article.key, "a" | "an") => (1.0, &*unit.key),
        [number, unit] => (number.number()?, &*unit.key),
        [half, article, unit] if half.key == "half" && article.key == "a" => (0.5, &*unit.key),
        _ => return None,
    };
    (number >= 0.0).then_some((number, unit))
}

pub(super) fn duration(words: Words<'_>) -> Option<Duration> {
    let (number, unit) = measure(words.skip(pattern!("about|around|another")))?;
    let milliseconds = match unit {
        "ms" | "msec" | "millis" | "millisecond" | "milliseconds" => number,
        "s" | "sec" | "secs" | "second" | "seconds" => number * 1000.0,
        "min" | "mins" | "minute" | "minutes" => number * 60_000.0,
        _ => return None,
    };
    crate::limits::time(milliseconds)
}

/// `1280x720`, `80 by 24`
pub(super) fn size(words: Words<'_>) -> Option<(u32, u32)> {
    let spelt = pattern!("w=# [columns|cols|px|pixels] [wide] (by|x|×|and|,) h=# [rows|lines|px|pixels] [high|tall]");
    let size = words.read(spelt, |m| Some((whole(m.get('w')?)?, whole(m.get('h')?)?))).or_else(|| {
        let viewport: crate::Viewport = words.trim(pattern!("px|pixels")).literal().plain().parse().ok()?;
        Some((viewport.width, viewport.height))
    });
    size.filter(|&(width, height)| width > 0 && height > 0)
}

/// A leading number of things, and the words after it: `at least 3 rows`.
pub(super) fn quantity(words: Words<'_>) -> Option<(Quantity, Words<'_>)> {
    let (mut bound, words) = BOUNDS.leading(words).unwrap_or((Bound::Exactly, words));
    let (number, mut rest) = match words.after(pattern!("[a] single|the one ?(~ (<noun>|<record>))")) {
        Some(rest) => (Text::words("1"), rest),
        None if words.is_empty() => return None,
        None => {
            let digits = whole::<u32>(words.part(..1)).map(|number| Text::words(number.to_string()));
            (digits.or_else(|| Some(Text { quoted: false, ..variable(words.part(..1))? }))?, words.part(1..))
        }
    };
    for (wording, meaning) in [(pattern!("or more"), Bound::AtLeast), (pattern!("or (fewer|less)"), Bound::AtMost)] {
        if let Some(after) = rest.after(wording) {
            (bound, rest) = (meaning, after);
        }
    }
    Some((Quantity { bound, number }, rest))
}

/// A colour word, `#0a84ff` or `#08f`.
pub(super) fn colour(words: Words<'_>) -> Option<Colour> {
    COLOURS.get(words).or_else(|| {
        let text = (words.len() == 1).then(|| words.literal())?;
        let digits: Option<Vec<_>> =
            text.plain().strip_prefix('#')?.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
        match digits?[..] {
            [red, green, blue] => Some(Colour::Exact([red * 17, green * 17, blue * 17])),
            [a, b, c, d, e, f] => Some(Colour::Exact([a * 16 + b, c * 16 + d, e * 16 + f])),
            _ => None,
        }
    })
}
