//! Builds a claim about a subject, once its predicate is known.

use super::presence::{counted, present, with_text};
use super::{Subject, holds, negate_if, one};
use crate::read::source::source;
use crate::read::target::{self, Place, target};
use crate::read::value;
use crate::words::vocabulary::{BOUNDS, STATES, STYLES};
use crate::words::{Match, Words, pattern};
use crate::{Bound, Check, Claim, Comparison, Look, Noun, Quantity, Source, State, Style, Target, Tense, Text};

pub(super) fn present_in(s: Subject<'_>, container: Option<Words<'_>>) -> Option<Vec<Check>> {
    let place = container.map(|container| [&[container[0].implied("in")], container.tokens].concat());
    present(s.words, place.as_ref().map(|tokens| s.words.with(tokens)), Tense::Present)
}

pub(super) fn is_control(words: Words<'_>) -> bool {
    matches!(
        target::trailing_noun(words),
        Some((Noun::Button | Noun::Link | Noun::Option | Noun::Field | Noun::Tab | Noun::MenuItem, _))
    )
}

pub(super) fn appears_times(s: Subject<'_>, m: &Match<'_>, tense: Tense) -> Option<Vec<Check>> {
    let words = m.get('n')?;
    let (bound, count) = BOUNDS.leading(words).unwrap_or((Bound::Exactly, words));
    let quantity = Quantity { bound, number: Text::words(value::times(count)?.to_string()) };
    let is_listed = m.words.starts(pattern!("listed"));
    let [check] = present(s.words, m.get('p'), tense)?.try_into().ok()?;
    match check {
        Check { claim: Claim::Exists(thing), .. } => one(Claim::Count(thing, quantity)),
        check => with_text(vec![check], |listed, times| (*listed, *times) = (is_listed, Some(quantity.clone()))),
    }
}

pub(super) fn state(s: Subject<'_>, words: Words<'_>) -> Option<Vec<Check>> {
    let (state, on) = STATES.get(words)?;
    // A mode that is enabled is on, while a switch that is enabled may well be off.
    let is_setting = s.words.before(pattern!("mode|theme|setting|feature")).is_some();
    let state = if state == State::Enabled && is_setting { State::Checked } else { state };
    if let Some(items) = s.words.after(pattern!("all [of] [the]|every|each")).filter(|items| {
        !s.negated && counted(s.words).is_none() && target::trailing_noun(target::head_words(*items)).is_some()
    }) {
        // In `all rows are Active`, the capital makes a value.
        let items = target(items).filter(|_| !words.has_capital())?;
        let is_cleared = state == State::Empty && target::noun(&items) == Some(Noun::Checkbox);
        return every(items, if is_cleared { Look::State(State::Checked, on) } else { Look::State(state, !on) });
    }
    if let Some((quantity, items)) = counted(s.words).filter(|_| !words.has_capital()) {
        let mut items = target(items).filter(|_| !s.negated)?;
        Place { looks: vec![Look::State(state, on)], ..Place::default() }.narrow(&mut items);
        return one(Claim::Count(items, quantity));
    }
    // An active button may be pressed, or merely enabled.
    if words.is(pattern!("active")) && matches!(target::noun(&target(s.words)?), Some(Noun::Button | Noun::Field)) {
        let is_one_off =
            s.words.starts(pattern!("[the] (save|submit|next|continue|send|apply|delete|finish|confirm) button"));
        return in_state(s, State::Enabled).filter(|_| is_one_off);
    }
    // `Card is selected` is about a choice with that label.
    if matches!(state, State::Selected | State::Checked)
        && matches!(s.words.tokens, [only] if only.is_upper())
        && s.words.is(pattern!("card|table|list|grid|image|text|page|link|menu|number|email"))
    {
        return Some(negate_if(!on, one(Claim::Is(target::label(s.words)?, state))?));
    }
    let thing = source(s.words)?; // In `the Status is Closed`, the capital makes a value; a checkbox has no such text.
    let noun = if let Source::Element(thing) = &thing { target::noun(thing) } else { None };
    let has_states = !matches!(
        noun,
        None | Some(Noun::Label | Noun::Cell | Noun::Column | Noun::Text | Noun::Heading | Noun::Title)
    );
    // So it does of what is known by its place or its choice, as in `the selected option is Open`.
    let is_chosen = noun == Some(Noun::Dropdown) || s.words.starts(pattern!("the (selected|chosen|active|current)"));
    if is_chosen && words.has_capital() && words[0].text.contains(char::is_lowercase) {
        return None;
    }
    let (state, on) =
        if state == State::Empty && noun == Some(Noun::Checkbox) { (State::Checked, !on) } else { (state, on) };
    let is_status = target::head_words(s.words).before(pattern!("status|state")).is_some() && !s.words.has_quote();
    if (words.has_capital() || is_status) && !has_states && state != State::Empty {
        return if is_status { compares(s, Comparison::Equals, words.literal()) } else { None };
    }
    if s.denied && !s.words.has_quote() {
        let mut items = target(s.words)?;
        Place { looks: vec![Look::State(state, on)], ..Place::default() }.narrow(&mut items);
        return one(Claim::Exists(items));
    }
    if words.is(pattern!("valid|invalid|optional|required"))
        && !has_states
        && !s.words.has_quote()
        && !s.words.has_capital()
    {
        return None;
    }
    Some(negate_if(!on, in_state(s, state)?))
}

/// There are some items, and none looks otherwise.
fn every(items: Target, otherwise: Look) -> Option<Vec<Check>> {
    let mut others = items.clone();
    Place { looks: vec![otherwise], ..Place::default() }.narrow(&mut others);
    let count = |items, bound, number| holds(Claim::Count(items, Quantity { bound, number: Text::words(number) }));
    Some(vec![count(items, Bound::AtLeast, "1"), count(others, Bound::Exactly, "0")])
}

pub(super) fn in_state(s: Subject<'_>, state: State) -> Option<Vec<Check>> {
    if s.words.is(pattern!("it")) {
        return one(Claim::Is(target(s.words)?, state));
    }
    match source(s.words)? {
        Source::Element(thing)
            if state == State::Open
                && match target::noun(&thing) {
                    Some(noun) => matches!(noun, Noun::Page | Noun::Form),
                    None => s.words.starts(pattern!("a|an")) && !thing.readings[0].relations.is_empty(),
                } =>
        {
            one(Claim::Exists(thing))
        }
        Source::Element(mut thing) => {
            // What opens is more likely of the kind that ends `the Markdown Editor` than called so.
            thing.readings.sort_by_key(|reading| state == State::Open && reading.noun != Some(Noun::Editor));
            // `Active tab is selected` would always hold of the active tab, so the word is its label.
            thing.readings.retain(|reading| !reading.looks.contains(&Look::State(state, true)) || s.negated);
            one(Claim::Is(Some(thing).filter(|thing| !thing.readings.is_empty())?, state))
        }
        Source::Value(_) if state != State::Empty => one(Claim::Is(target(s.words)?, state)),
        Source::Title if s.words.is(pattern!("[the] title")) => one(Claim::Is(target(s.words)?, state)),
        Source::Screen if !is_output(s) => None,
        other => {
            (state == State::Empty).then(|| vec![holds(Claim::Compares(other, Comparison::Equals, Text::quoted("")))])
        }
    }
}

pub(super) fn style(words: Words<'_>) -> Option<Style> {
    STYLES
        .get(words)
        .or_else(|| value::colour(words).filter(|_| !words.has_capital() && !words.has_quote()).map(Style::Colour))
}

pub(super) fn styled(s: Subject<'_>, style: Style) -> Option<Vec<Check>> {
    let of = pattern!("[the] (b=background [color|colour]|[text|font] ~ (color|colour)) of {t}");
    let (thing, behind) = s.words.read(of, |m| Some((m.get('t')?, m.has('b')))).unwrap_or((s.words, false));
    let style = match style {
        Style::Colour(colour) if behind => Style::Background(colour),
        style => style,
    };
    one(Claim::Styled(target(thing).filter(|_| counted(thing).is_none())?, style))
}

pub(super) fn compares(s: Subject<'_>, comparison: Comparison, text: Text) -> Option<Vec<Check>> {
    let counts = pattern!("[the] [total] ~ (number|count) of {t}|[the] t=(row|item|result|column|option|card) count");
    if let Some(label) = s.words.after(pattern!("[the]")).filter(|label| label.story().is_rival && label.is(counts)) {
        return one(Claim::Compares(Source::Element(target::label(label)?), comparison, text));
    }
    if let Some(items) = s.words.read(counts, |m| {
        target(m.get('t').filter(|items| target::is_plural(target::head_words(*items)) || items.len() == 1)?)
    }) {
        let bound = match comparison {
            Comparison::Equals => Bound::Exactly,
            Comparison::Number(bound) => bound,
            _ => return None,
        };
        return one(Claim::Count(items, Quantity { bound, number: Text { quoted: false, ..text } }));
    }
    if counted(s.words).is_some() {
        return None;
    }
    let source = source(s.words)
        .filter(|source| *source != Source::Screen || comparison != Comparison::Equals || is_output(s))?;
    one(Claim::Compares(source, comparison, text))
}

/// A program's output can be compared whole, which nobody means of a page.
pub(super) fn is_output(s: Subject<'_>) -> bool {
    s.words.before(pattern!("output|stdout|stderr")).is_some()
}
