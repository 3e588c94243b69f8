//! How well a step's words name an element.

use flow_syntax::Text;

use super::role::{is_control, is_field, is_pressable, is_tickable};
use super::vocabulary::{CONTRASTS, SYNONYMS, VERBS, starts_with_a_verb};
use super::words::{holds_ignoring_case, holds_stretch, key, may_hold_key, mentions, stems};
use crate::screen::{Element, Place, Role, States, fold};

/// The ways in which words can name something, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    /// To the letter.
    Exact,
    /// But for case, spacing and punctuation.
    Loose,
    /// But for a count, a parenthesis or a note after a dash; or as whole runs of its text.
    Trimmed,
    /// By the text that stands beside it.
    Beside,
    /// By a curated synonym.
    Synonym,
    /// By the subject of a longer label.
    Subject,
    /// By what developers call it.
    Hint,
}

impl Tier {
    /// Whether the screen shows these very words.
    pub fn is_literal(self) -> bool {
        self <= Self::Beside
    }
}

/// Longer text is content, not a name.
const LONGEST_NAME: usize = 400;

/// The words that a step calls something by.
#[derive(Clone, Debug)]
pub(super) struct Name {
    pub text: String,
    pub quoted: bool,
    pub stems: Vec<String>,
    key: String,
    synonyms: &'static [&'static str],
}

impl Name {
    pub fn new(text: &Text) -> Self {
        Self::of(&text.plain(), text.quoted)
    }

    pub fn of(text: &str, quoted: bool) -> Self {
        let text = fold(text);
        let key: String = key(&text).collect();
        let synonyms = SYNONYMS.iter().find(|row| !quoted && row.contains(&key.as_str())).copied().unwrap_or_default();
        Self { stems: stems(&text), text, quoted, key, synonyms }
    }

    /// By the words that a user meets on the element or inside it.
    pub fn names(&self, element: Element) -> Option<Tier> {
        // The tooltip of mere text is not on the screen.
        let is_mere_text = || {
            !is_pressable(element)
                && !element.is(States::CLICKABLE)
                && element.content().contains(char::is_alphanumeric)
        };
        let by_label = |label: &str| match self.names_text(&fold(label))? {
            tier if !std::ptr::eq(label, element.names.tooltip.as_str()) => Some(tier),
            _ if is_mere_text() => None,
            // Words that a control shows count for more than another's tooltip.
            tier => Some(if element.content().contains(char::is_alphanumeric) { tier.max(Tier::Beside) } else { tier }),
        };
        let by_label =
            labels(element).chain(tooltip_around(element)).filter(|label| self.may_name(label)).filter_map(by_label);
        let shown = (element.role == Role::ComboBox && !element.is(States::EDITABLE))
            .then(|| self.names_text(&fold(&element.value)))
            .flatten();
        by_label.chain(self.names_content(element)).chain(shown.map(|tier| tier.max(Tier::Beside))).min()
    }

    /// By one string, which is already folded.
    pub fn names_text(&self, text: &str) -> Option<Tier> {
        if text.is_empty() || text.len() > self.text.len() + LONGEST_NAME || !self.may_name(text) {
            None
        } else if text == self.text {
            Some(Tier::Exact)
        } else if self.is_loosely(text) {
            Some(Tier::Loose)
        } else if self.is_loosely(without_aside(text)) {
            Some(Tier::Trimmed)
        } else {
            self.synonyms.iter().any(|synonym| key(text).eq(synonym.chars())).then_some(Tier::Synonym)
        }
    }

    fn may_name(&self, text: &str) -> bool {
        may_hold_key(text, &self.key) || self.synonyms.iter().any(|synonym| may_hold_key(text, synonym))
    }

    fn is_loosely(&self, text: &str) -> bool {
        !self.key.is_empty() && key(text).eq(self.key.chars())
    }

    fn names_content(&self, element: Element) -> Option<Tier> {
        let content = element.content();
        if element.labelled_by.is_empty() && (content.len() > self.text.len() + LONGEST_NAME || !self.may_name(content))
        {
            return None;
        }
        // What a dropdown shows is its value, which names it only for want of anything better.
        let worst_of = |tier: Tier| if is_field(element) { tier.max(Tier::Trimmed) } else { tier };
        if let Some(tier) = self.names_text(content) {
            let as_drawn = || Place::from(element).spellings().any(|spelling| spelling == self.text);
            let tier = if tier == Tier::Loose && as_drawn() { Tier::Exact } else { tier };
            return if is_part_of_a_line(element) {
                (!opens_a_longer_label(element)).then_some(tier.max(Tier::Trimmed))
            } else {
                Some(worst_of(tier))
            };
        }
        let has_parts = is_pressable(element) || matches!(element.role, Role::Heading | Role::ColumnHeader);
        // `Pay $5` is `Pay`.
        let is_priced =
            || content.rsplit_once(' ').is_some_and(|(label, last)| is_price(last) && self.is_loosely(label));
        if has_parts && self.is_whole_runs_of(element) || element.role == Role::Button && is_priced() {
            return Some(Tier::Trimmed);
        }
        let is_its_path = || {
            self.text.starts_with('/') && content.contains("://") && content.splitn(4, '/').nth(3) == self.text.get(1..)
        };
        if is_pressable(element) && content.len() < LONGEST_NAME && (self.is_segment_of(content) || is_its_path()) {
            return Some(Tier::Subject);
        }
        let mut labels = element.lookup(&element.node().labelled_by);
        labels.any(|label| self.is_whole_runs_of(label) && !has_choices(label)).then_some(Tier::Trimmed)
    }

    fn is_whole_runs_of(&self, element: Element) -> bool {
        if self.key.is_empty() || element.content().len() > self.text.len() + LONGEST_NAME {
            return false;
        }
        let runs: Vec<_> = element.runs().collect();
        (0..runs.len()).any(|first| {
            let mut rest = self.key.clone();
            for (index, run) in runs.iter().enumerate().skip(first) {
                let Some(left) = rest.strip_prefix(&key(run.content()).collect::<String>()) else { return false };
                if left.is_empty() {
                    let runs_on = |next: &Element| continues_sentence(*run, *next);
                    let runs_in = first.checked_sub(1).is_some_and(|at| continues_sentence(runs[at], runs[first]));
                    return !runs_in && !runs.get(index + 1).is_some_and(runs_on);
                }
                rest = left.to_owned();
            }
            false
        })
    }

    /// By part of a longer label: any stretch of a field's or region's, and only the end of a button's.
    pub fn names_subject(&self, element: Element) -> bool {
        let pressed = is_pressable(element) && !is_field(element) && !is_tickable(element);
        let own_text = Some(element.content()).filter(|text| is_pressable(element) && text.len() < LONGEST_NAME);
        // The tooltip of a row tells of all its values.
        let is_a_name = |label: &&str| {
            is_control(element) || !std::ptr::eq(*label, element.names.tooltip.as_str()) || !label.contains(": ")
        };
        labels(element).filter(is_a_name).chain(own_text).any(|label| self.names_subject_of(label, pressed))
    }

    pub fn names_subject_of(&self, label: &str, pressed: bool) -> bool {
        if self.quoted || self.stems.is_empty() || !may_hold_key(label, self.stems[0].trim_end_matches('y')) {
            return false;
        }
        let words = stems(without_aside(label));
        let contrasts = words.iter().any(|word| CONTRASTS.contains(&word.as_str()) && !self.stems.contains(word));
        let fits = if pressed {
            words.ends_with(&self.stems) && !VERBS.contains(&self.stems[0].as_str())
        } else {
            holds_stretch(&words, &self.stems)
        };
        fits && !contrasts
    }

    /// Whether a value's label is these words and more of the same: `Order total` or `Total number of parts` for `total`.
    pub fn is_subject_of_label(&self, label: &str) -> bool {
        const MEASURES: &[&str] = &["number", "count", "amount", "name", "address", "id", "value", "no"];
        let words = stems(without_aside(label));
        let heads = |part: &[String]| {
            let measured = part.split_last().filter(|(last, _)| MEASURES.contains(&last.as_str()));
            part.ends_with(&self.stems) || measured.is_some_and(|(_, rest)| rest.ends_with(&self.stems))
        };
        let contrasts = words.iter().any(|word| CONTRASTS.contains(&word.as_str()) && !self.stems.contains(word));
        let counts_them = words.starts_with(&self.stems) && words[self.stems.len()..] == ["total"];
        !self.quoted
            && !self.stems.is_empty()
            && !contrasts
            && (words.split(|word| word == "of").any(heads) || counts_them)
    }

    /// Whether a label lists these words among others that say something else: `#6: Fix the footer`, `react: ^19`.
    fn is_segment_of(&self, label: &str) -> bool {
        let mut segments = without_aside(label).split(": ").flat_map(|part| part.split(" | "));
        label.contains([':', '|'])
            && !starts_with_a_verb(&self.text)
            && !starts_with_a_verb(label)
            && segments.any(|segment| self.is_loosely(segment))
    }

    /// Whether a text gives a figure for these things, as `12 results` does.
    pub fn is_counted_in(&self, text: &str) -> bool {
        stems(text).windows(2).any(|pair| pair[0].parse::<u64>().is_ok() && self.stems.last() == Some(&pair[1]))
    }

    /// A quick test that most text which doesn't hold the words fails.
    pub fn may_be_in(&self, text: &str) -> bool {
        let holds = |word: &str| holds_ignoring_case(text, &word[..word.ceil_char_boundary(2)]);
        self.stems.iter().all(|stem| holds_ignoring_case(text, stem.strip_suffix('y').unwrap_or(stem)))
            || self.synonyms.iter().copied().any(holds)
    }

    /// By its id, classes, test id or type.
    pub fn names_hint(&self, element: Element) -> bool {
        let names = &element.names;
        [&names.hints, &names.test_id, &names.tag].into_iter().any(|hints| self.is_among(hints))
            || mentions(&names.hints, self.synonyms)
            || is_field(element)
                && self.synonyms.iter().any(|&synonym| holds_stretch(&stems(&names.hints), &[synonym.to_owned()]))
    }

    /// Whether an identifier ends in the words, or a synonym.
    pub fn ends(&self, identifier: &str) -> bool {
        let words = stems(identifier);
        words.ends_with(&self.stems) || words.last().is_some_and(|last| self.synonyms.contains(&last.as_str()))
    }

    /// Whether some identifier in the list holds all the words.
    pub fn is_among(&self, identifiers: &str) -> bool {
        // A number in a class is a size or a margin.
        let is_a_number = self.text.bytes().all(|byte| byte.is_ascii_digit());
        let Some(first) = self.stems.first().filter(|_| !is_a_number) else { return false };
        holds_ignoring_case(identifiers, first.strip_suffix('y').unwrap_or(first))
            && identifiers.split(' ').any(|identifier| {
                holds_stretch(&stems(identifier).into_iter().map(without_widget).collect::<Vec<_>>(), &self.stems)
            })
    }

    /// Every way to read the words as a container's name and then a name within it.
    pub fn splits(&self) -> impl Iterator<Item = (&str, &str)> {
        let spaces = self.text.match_indices(' ').filter(|_| !self.quoted).take(5);
        spaces.map(|(at, _)| (&self.text[..at], &self.text[at + 1..]))
    }
}

/// The names of an element, other than its content, that a user meets.
pub(super) fn labels<'t>(element: Element<'t>) -> impl Iterator<Item = &'t str> {
    let names = &element.node().names;
    [&names.label, &names.placeholder, &names.tooltip].into_iter().map(String::as_str).filter(|name| !name.is_empty())
}

/// A library may put the tooltip of a button with no words on a wrapper.
fn tooltip_around<'t>(button: Element<'t>) -> Option<&'t str> {
    let wrapper = button.parent().filter(|_| button.role == Role::Button && button.content().is_empty())?;
    Some(wrapper.node().names.tooltip.as_str()).filter(|words| !words.is_empty() && wrapper.children().nth(1).is_none())
}

/// A switch's label may hold a Yes and a No, each to be clicked by itself.
fn has_choices(label: Element) -> bool {
    let is_a_choice = |part: &Element| part.is(States::CLICKABLE) && !part.content().is_empty();
    label.children().filter(is_a_choice).nth(1).is_some()
}

fn is_price(word: &str) -> bool {
    word.strip_prefix(['$', '€', '£', '¥']).is_some_and(|amount| amount.starts_with(|c: char| c.is_ascii_digit()))
}

fn is_enumerator(word: &str) -> bool {
    let number = word.strip_suffix(['.', ')']).map(|number| number.trim_start_matches('('));
    number.is_some_and(|number| {
        number.starts_with(|c: char| c.is_ascii_digit()) && number.chars().all(|c| c.is_ascii_digit() || c == '.')
    })
}

/// `Inbox (3)`, `Inbox — 3 unread` and `2. Inbox` are all `Inbox`.
fn without_aside(text: &str) -> &str {
    let text = text.trim_end_matches(['*', ':', ' ']);
    let bracket = text.ends_with([')', ']']).then(|| text.rfind(['(', '['])).flatten();
    let dashes: &[_] = if text.is_ascii() { &[] } else { &[" — ", " – ", " · "] };
    let dash = dashes.iter().filter_map(|dash| text.find(dash)).min();
    let text = bracket.into_iter().chain(dash).min().map_or(text, |end| &text[..end]);
    text.split_once(' ').filter(|(first, _)| is_enumerator(first)).map_or(text, |(_, rest)| rest)
}

fn line_of(element: Element) -> Element {
    element.lineage().find(|holder| holder.is(States::BLOCK) || holder.role == Role::Link).unwrap_or(element)
}

fn is_part_of_a_line(element: Element) -> bool {
    !is_pressable(element) && line_of(element).content().len() > element.content().len()
}

/// `Save <b>as draft</b>` is one label, where `Inbox <b>3</b>` is a label and a note.
fn continues_sentence(run: Element, next: Element) -> bool {
    line_of(run) == line_of(next)
        && run.content().ends_with(char::is_alphabetic)
        && next.content().starts_with(char::is_lowercase)
        && !matches!(next.content(), "required" | "optional")
}

/// The first words of a button, or the highlighted start of a line.
fn opens_a_longer_label(element: Element) -> bool {
    let line = line_of(element);
    let mut runs = line.runs().peekable();
    let last = std::iter::from_fn(|| runs.next_if(|&run| element.contains(run))).last();
    let is_one_label = |last: Element, next: Element| {
        line.lineage().take(3).any(is_pressable) || next.parent() == Some(line) && last.parent() != Some(line)
    };
    last.zip(runs.next()).is_some_and(|(last, next)| continues_sentence(last, next) && is_one_label(last, next))
}

/// `searchbar` is about search.
fn without_widget(mut word: String) -> String {
    let ending = ["bar", "box", "input", "field"]
        .into_iter()
        .find(|ending| word.len() > ending.len() + 4 && word.ends_with(ending) && word != "checkbox");
    word.truncate(word.len() - ending.map_or(0, str::len));
    word
}
