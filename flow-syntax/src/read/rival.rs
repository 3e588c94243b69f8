//! The readings of a sentence that the screen chooses among: the likeliest, and those that take syntax for a label.

use std::ops::Range;

use super::sentence::{Segment, cut};
use super::target;
use crate::words::{Context, Kind, Story, Token, Words, pattern};
use crate::{Check, Claim, Clause, Click, Command, Noun, Reading, Spanned};

pub(super) fn readings(words: Words<'_>) -> Option<Vec<Reading>> {
    let Some(segments) = cut(words) else { return last_resort(words).map(|only| vec![only]) };
    let mut plain = reading(&segments, false);
    // To leave something alone is to do nothing.
    if plain.clauses.is_empty() {
        plain.clauses.push(Spanned { span: words.span(), value: Clause::Do(Command::Settle) });
    }
    if let Some(of_page) = address_reading(words) {
        return Some(vec![of_page, Reading { as_label: true, ..plain }]);
    }
    if let Some(rival) = rival_reading(words, &plain) {
        return Some(vec![plain, rival]);
    }
    let label = label_reading(words, &segments).or_else(|| button_reading(words.story(), &segments));
    Some(match label.or_else(|| whole_label_reading(words, &plain)) {
        Some(label)
            if words
                .before(pattern!("try again|(and|&) (close|continue|submit|save|confirm|accept|checkout|next)"))
                .is_some() =>
        {
            vec![label, plain]
        }
        label => [plain].into_iter().chain(label).collect(),
    })
}

/// `Salt and Pepper should be ticked` may be about one thing, and `Tick Salt and Pepper` about two.
/// `The number of users` may be a label rather than a count.
fn rival_reading(words: Words<'_>, plain: &Reading) -> Option<Reading> {
    words.find(pattern!("and|(number|count) of")).filter(|_| !words.has_quote())?;
    let story = words.story();
    let context = Context::new(Story { is_rival: true, ..story }, words.len());
    let segments = cut(Words { tokens: words.tokens, context: &context }).filter(|_| !context.is_spent())?;
    let rival = reading(&segments, false);
    let (differing, likelier) =
        rival.clauses.iter().zip(&plain.clauses).find(|(ours, theirs)| ours.value != theirs.value)?;
    match &differing.value {
        Clause::Check(Check { claim: Claim::Exists(_) | Claim::Is(..) | Claim::Styled(..), .. }) => {
            Some(reading(&segments, true))
        }
        Clause::Check(_) if matches!(likelier.value, Clause::Check(Check { claim: Claim::Count(..), .. })) => {
            Some(reading(&segments, true))
        }
        Clause::Do(_) => Some(rival),
        _ => None,
    }
}

/// `The address contains /cart` is about the URL, unless the screen has something of that name.
fn address_reading(words: Words<'_>) -> Option<Reading> {
    let at = words.find(pattern!("the ~ address [<adverb>|no longer] (<finite>|<modal>|ends|to)"))? + 1;
    let is_coded = |word: &str| word.contains(['/', '=', '?', '#']) || word.contains(".htm");
    words[at..].iter().find(|token| is_coded(token.text) && !token.text.contains(' '))?;
    let mut tokens = words.to_vec();
    tokens[at] = tokens[at].implied("url");
    let of_page = reading(&cut(words.with(&tokens))?, false);
    matches!(of_page.clauses[0].value, Clause::Check(_)).then_some(of_page)
}

fn reading(segments: &[Segment<'_>], as_label: bool) -> Reading {
    let spanned = |segment: &Segment<'_>| {
        let span = segment.words.span();
        segment.clauses.clone().into_iter().map(move |value| Spanned { span, value })
    };
    Reading { clauses: segments.iter().flat_map(spanned).collect(), as_label }
}

/// `Click Save and close` may name one button, and so may `Click Send again` and `Press the Back button`.
fn label_reading(words: Words<'_>, segments: &[Segment<'_>]) -> Option<Reading> {
    let taken = match (&segments[0].clauses[..], segments.get(1)) {
        ([Clause::Do(Command::Click(..))], Some(next)) if matches!(next.clauses[..], [Clause::Do(_)]) => 2,
        ([Clause::Do(Command::Hardware(_))], _) => 1,
        ([Clause::Do(Command::Click(target, _))], _) if target.span.end < segments[0].words.span().end => 1,
        ([Clause::Do(Command::Click(..)), _, ..], _) if segments[0].words.find(pattern!("<path-step>")).is_some() => 1,
        _ => return None,
    };
    let end = segments[taken - 1].words.span().end;
    let words = words.part(..words.iter().take_while(|token| token.span.end <= end).count());
    let label = words.after(pattern!("[<actor>] (<click>|<press>) [on]"))?;
    let joined = taken == 1 || label.find(pattern!(", |then|;|.")).is_none();
    if label.has_quote()
        || !joined
        || taken == 2 && label.len() > 5
        || label.find(pattern!("hardware|device|android|system")).is_some()
    {
        return None;
    }
    let click = Command::Click(target::label(label)?, Click::default());
    let first = Segment { words, whole: Vec::new(), clauses: vec![Clause::Do(click)] };
    Some(reading(&[&[first], &segments[taken..]].concat(), true))
}

/// Away from a field, `Press Delete` is about the button of that name if there is one.
fn button_reading(mut story: Story, segments: &[Segment<'_>]) -> Option<Reading> {
    let mut segments = segments.to_vec();
    let key = segments.iter_mut().find(|segment| {
        let is_button =
            !story.is_typing && !story.in_terminal && segment.words.is(pattern!("[<actor>] <press> ^ delete"));
        segment.clauses.iter().for_each(|clause| story.note_clause(clause));
        is_button
    })?;
    let button = target::named(key.words.end().text(), Some(Noun::Button), key.words.end());
    key.clauses = vec![Clause::Do(Command::Click(button, Click::default()))];
    Some(reading(&segments, true))
}

/// The runs of a few words that start with a capital and may be labels, whatever else their words could be.
fn likely_labels(words: Words<'_>) -> Vec<Range<usize>> {
    const LONGEST: usize = 5;
    let ends = pattern!(
        "!do (<finite>|<modal>|<be>)|(<where>|from|for|of|into|with|to|as|by) (~ (the|its|this|that)|^)|\
         and (<plain-verb>|<verb> (the|\")|<actor>|the|it|there|\")|<subordinate> _|now|still|no longer|(appear|show) ~ _"
    );
    let label = |start: usize| {
        let is_end = |&at: &usize| !words[at].is_word() || !words[at].capital && words.part(at..).starts(ends);
        let mut end = (start + 1..words.len()).find(is_end).unwrap_or(words.len());
        let is_subject = words[start].is_upper()
            && words.part(end..).starts(pattern!("[<adverb>] (<finite>|<modal>)"))
            && words.starts(pattern!("!(<the>|<plain-verb>|<verify>|<actor>|<opener>|it|there) _|check (in|out)"));
        if words.part(..start).end().is(pattern!("<the>")) {
            end = words.part(start + 1..end).before(pattern!("~ <noun>")).map_or(end, |name| start + 1 + name.len());
        }
        let has_syntax = words[start + 1..end].iter().any(|word| !word.starts_name());
        (if start == 0 { is_subject } else { words[start].capital && words[start].key != "i" }
            && has_syntax
            && end - start <= LONGEST)
            .then_some(start..end)
    };
    let mut labels: Vec<_> = (0..words.len()).filter_map(label).collect();
    labels.dedup_by(|inner, outer| inner.start < outer.end);
    labels
}

/// Reads a run of the words as one name, where that is what some clause must first find. Gives that clause's index too.
fn with_label(words: Words<'_>, run: Range<usize>) -> Option<(Reading, usize)> {
    let label = words.part(run.clone());
    let text = label.written();
    let name = Token { capital: true, ..Token::new(Kind::Word, &text, label[0].gap, label.span()) };
    let tokens = [&words[..run.start], &[name], &words[run.end..]].concat();
    let context = Context::new(words.story(), tokens.len());
    let mut read = reading(&cut(Words { tokens: &tokens, context: &context }).filter(|_| !context.is_spent())?, true);
    let at = read.clauses.iter_mut().position(|clause| {
        let mut targets = Vec::new();
        clause.value.targets_mut(&mut |target| targets.push(target.clone()));
        let first = if let Clause::Do(Command::Select { from: Some(list), .. }) = &clause.value {
            Some(list)
        } else {
            targets.first()
        };
        first.is_some_and(|first| first.to_string().contains(&text))
    })?;
    Some((read, at))
}

/// `Select Low from the Shipping costs dropdown` and `To do is visible` hold labels that the likeliest reading takes apart.
fn whole_label_reading(words: Words<'_>, plain: &Reading) -> Option<Reading> {
    let mut texts = Vec::new();
    for clause in &mut plain.clauses.clone() {
        clause.value.texts_mut(&mut |text| texts.push(text.plain().into_owned()));
    }
    let is_parted = |run: &Range<usize>| !texts.iter().any(|text| text.contains(&words.part(run.clone()).written()));
    let readings = likely_labels(words).into_iter().filter(is_parted).filter_map(|run| with_label(words, run));
    readings.into_iter().find(|(read, at)| plain.clauses.starts_with(&read.clauses[..*at])).map(|(read, _)| read)
}

/// Where nothing else makes sense of the words, a label may: `Add to order is listed`.
fn last_resort(words: Words<'_>) -> Option<Reading> {
    // These say how many, or which, and a name that nothing has is absent from every screen.
    let prose = pattern!("<vague>|<judgement>|<subordinate>|<actor>|it|them|what|how|whether|and <verb> (a|an)");
    let is_name = |run: &Range<usize>| {
        let label = words.part(run.clone());
        !label.starts(pattern!("<vague>|no|none|only|just|never|not|neither|url|<gerund>"))
            && !label.end().is(pattern!("#|~ (page|screen)"))
            && label.find(pattern!("~ (button|link|icon) to")).is_none()
            && label.part(1..).find(prose).is_none()
    };
    let (read, _) = likely_labels(words).into_iter().filter(is_name).find_map(|run| with_label(words, run))?;
    Some(Reading { as_label: false, ..read })
}
