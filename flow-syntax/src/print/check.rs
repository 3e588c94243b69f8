//! Prints checks, and the places that values are read from.

use std::fmt::{self, Display, Formatter};

use super::network::piece_of;
use super::target::{counted, is_container};
use super::text::{address, quoted};
use super::{before, capitalised, join, time};
use crate::words::vocabulary::{BOUNDS, METRICS};
use crate::{
    Bound, Check, Claim, Clause, Comparison, LogLevel, Mask, Metric, Patience, Quantity, Source, State, Status, Tense,
};

impl Display for Check {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&capitalised(&words(self)))
    }
}

impl Check {
    /// The expectation alone, as it would follow "expected that": `"Saved" is visible`.
    pub fn statement(&self) -> String {
        statement(self)
    }
}

pub(super) fn words(check: &Check) -> String {
    match check.patience {
        Patience::Step => format!("verify {}", statement(check)),
        Patience::Wait => format!("wait until {}", statement(check)),
        Patience::Within(limit) => format!("verify {} within {}", statement(check), time(limit)),
    }
}

pub(super) fn statement_of(clause: &Clause) -> String {
    if let Clause::Check(check) = clause { statement(check) } else { super::words(clause) }
}

pub(super) fn statement(check: &Check) -> String {
    let either = |yes, no| if check.negated { no } else { yes };
    let (is, are, was) = (either("is", "is not"), either("are", "are not"), either("was", "was not"));
    let does =
        |verb: &str, ending: &str| if check.negated { format!("does not {verb}") } else { format!("{verb}{ending}") };
    match &check.claim {
        Claim::Shows { text, place, .. } if check.is_prose() && place.is_empty() => format!("the screen says {text}"),
        Claim::Compares(source, Comparison::Equals, text) if check.is_prose() => format!("{source} is {text}"),
        Claim::Compares(source, Comparison::Contains, text) if check.is_prose() => format!("{source} says {text}"),
        Claim::Shows { text, place, tense, listed, times, in_viewport } => {
            let verb = match (listed, tense) {
                (true, _) => format!("{is} listed"),
                (false, Tense::Appears) => does("appear", "s"),
                (false, Tense::Present) => format!("{is} visible"),
            };
            let times = before(
                " ",
                times.as_ref().map(|times| format!("{times} {}", if is_one(times) { "time" } else { "times" })),
            );
            let place: String = place.iter().map(|relation| format!(" {relation}")).collect();
            format!("{} {verb}{times}{place}{}", quoted(text), if *in_viewport { " without scrolling" } else { "" })
        }
        Claim::Exists(target) => format!("{target} {is} visible"),
        Claim::Is(target, State::Enabled) => format!("{target} is {}", either("enabled", "disabled")),
        Claim::Is(target, state) => format!("{target} {is} {state}"),
        Claim::Styled(target, style) => format!("{target} {is} {style}"),
        Claim::Compares(source, comparison, text) => {
            let verb = match comparison {
                Comparison::Equals if *source == Source::Screen => {
                    return format!("the terminal output {is} {}", quoted(text));
                }
                Comparison::Equals => is.into(),
                Comparison::Contains => does("contain", "s"),
                Comparison::StartsWith => does("start", "s") + " with",
                Comparison::EndsWith => does("end", "s") + " with",
                Comparison::Matches => does("match", "es") + " the pattern",
                Comparison::Number(bound) => {
                    return format!("{source} {is} {} {}", BOUNDS.wording(*bound), text.plain());
                }
            };
            // A list that starts with something has that as its first item.
            let is_list = matches!(source, Source::Element(list) if is_container(list));
            let has_end = matches!(comparison, Comparison::StartsWith | Comparison::EndsWith);
            format!("{}{source} {verb} {}", if is_list && has_end { "the text of " } else { "" }, quoted(text))
        }
        Claim::Count(items, quantity) => {
            format!(
                "there {} {quantity} {}",
                if is_one(quantity) { is } else { are },
                counted(items, !is_one(quantity))
            )
        }
        Claim::Sequence(items, texts) => match &texts[..] {
            [only] if check.negated || !is_container(items) => {
                format!("{} {is} the only {}", quoted(only), counted(items, false))
            }
            _ => format!("{items} {}, in order: {}", does("read", "s"), join(texts.iter().map(quoted), ", ")),
        },
        Claim::Console { level, containing } => {
            let kind = match level {
                Some(LogLevel::Error) => "error",
                Some(LogLevel::Warning) => "warning",
                Some(LogLevel::Info) => "info message",
                None => "message",
            };
            format!(
                "there is {} console {kind}{}",
                either("a", "no"),
                before(" containing ", containing.as_ref().map(quoted))
            )
        }
        Claim::Request { method, url, status } => {
            let url = before(" to ", url.as_ref().map(|url| address(url).unwrap_or_else(|| quoted(url))));
            let outcome = match status {
                Some(Status::Code(code)) => format!("returned {code}"),
                Some(Status::Succeeded) => "succeeded".into(),
                Some(Status::Failed) => "failed".into(),
                None => "was made".into(),
            };
            format!("{}{} request{url} {outcome}", either("a", "no"), before(" ", method.as_ref()))
        }
        Claim::Requests(route, quantity) => {
            let times = if is_one(quantity) { "time" } else { "times" };
            format!("{} {was} made {quantity} {times}", crate::Payload::Request(route.clone()))
        }
        Claim::Carries(payload, piece) => format!("{} {}", piece_of(payload, piece), does("exist", "s")),
        Claim::Relates(sides, Bound::Exactly) => format!("{} {} {}", sides[0], does("equal", "s"), sides[1]),
        Claim::Relates(sides, bound) => format!("{} {is} {} {}", sides[0], BOUNDS.wording(*bound), sides[1]),
        Claim::Sorted(things, order) => {
            let subject = super::figure::several(things);
            format!(
                "{subject} {} sorted{}",
                if subject == things.to_string() { is } else { are },
                before(" ", order.descending.and(Some(order)))
            )
        }
        Claim::Stays(checks, length) => {
            let held = join(checks.iter().map(statement), " and ");
            format!("{}for {}, {held}", either("", "it is not so that "), time(*length))
        }
        Claim::Cookie(name) if name.quoted => format!("the cookie {name} {}", does("exist", "s")),
        Claim::Cookie(name) => format!("a {name} cookie {}", does("exist", "s")),
        Claim::Download(name) => format!("a file{} {was} downloaded", before(" named ", name.as_ref().map(quoted))),
        Claim::Tabs(quantity) if is_one(quantity) => format!("{quantity} browser tab {is} open"),
        Claim::Tabs(quantity) => format!("{quantity} browser tabs {are} open"),
        Claim::TabOpened => format!("a new browser tab {is} open"),
        Claim::TabClosed => format!("the browser tab {is} closed"),
        Claim::Exited => format!("the command {} exited", either("has", "has not")),
        Claim::Cursor { row, column } => {
            format!("the cursor {is} at{}{}", before(" row ", *row), before(" column ", *column))
        }
        Claim::File(name) => format!("the file {} {} in the working folder", quoted(name), does("exist", "s")),
        Claim::Budget { metric, bound, limit } => {
            let limit = match metric {
                Metric::Cls | Metric::LongTasks => limit.to_string(),
                Metric::Weight if limit % 1000.0 == 0.0 => format!("{} kB", limit / 1000.0),
                Metric::Weight => format!("{limit} bytes"),
                _ => format!("{limit} ms"),
            };
            format!("the {metric} {is} {} {limit}", BOUNDS.wording(*bound))
        }
        Claim::Baseline { name, of, masks, picture, tolerance } => {
            let tolerance = before(" within ", tolerance.map(|share| format!("{share}%")));
            let kind = if *picture { "screenshot" } else { "baseline" };
            let masks = before(", ignoring ", (!masks.is_empty()).then(|| join(masks, " and ")));
            let subject = of.as_ref().map_or("the screen".into(), ToString::to_string);
            format!("{subject} {} the {kind} {}{tolerance}{masks}", does("match", "es"), quoted(name))
        }
    }
}

fn is_one(quantity: &Quantity) -> bool {
    quantity.number.plain() == "1"
}

impl Display for Quantity {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.bound {
            Bound::Exactly => f.write_str(&self.number.plain()),
            bound => write!(f, "{} {}", BOUNDS.wording(bound), self.number.plain()),
        }
    }
}

impl Display for Metric {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(METRICS.wording(*self))
    }
}

impl Display for Mask {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pattern(regex) => write!(f, "the pattern {}", quoted(regex)),
            Self::Element(target) => target.fmt(f),
        }
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            // Alone, quoted text would be a value, and "the title" that of the page.
            Self::Element(target) => match target.to_string() {
                words
                    if words == "the title"
                        || !words.starts_with("the ")
                            && words.ends_with(['"', '\'', '`'])
                            && target.readings[0].relations.is_empty() =>
                {
                    write!(f, "the text of {words}")
                }
                words if words == "it" => f.write_str("its text"),
                words => f.write_str(&words),
            },
            Self::Attribute(target, name) => write!(f, "the attribute {} of {target}", quoted(name)),
            Self::Css(target, name) => write!(f, "the CSS property {} of {target}", quoted(name)),
            Self::Screen => f.write_str("the screen"),
            Self::Url => f.write_str("the URL"),
            Self::Title => f.write_str("the page title"),
            Self::Cookie(name) => write!(f, "the cookie {}", quoted(name)),
            Self::Value(text) => write!(f, "the value {}", quoted(text)),
            Self::Result => f.write_str("the script result"),
            Self::Clipboard => f.write_str("the clipboard"),
            Self::ExitCode => f.write_str("the exit code"),
            Self::File(name) => write!(f, "the content of the file {}", quoted(name)),
            Self::Payload(payload, piece) => f.write_str(&piece_of(payload, piece)),
            Self::Figure(figure) => figure.fmt(f),
            Self::NumberAfter(mark, source) => write!(f, "the number after {} in {source}", quoted(mark)),
            Self::WordAfter(mark, source) => write!(f, "the word after {} in {source}", quoted(mark)),
            Self::Match(regex, source) => write!(f, "the match of {} in {source}", quoted(regex)),
        }
    }
}
