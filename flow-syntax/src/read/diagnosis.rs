//! Says which words of a sentence were not understood, and offers a wording that would work.

use std::cmp::Reverse;
use std::ops::Range;

use super::{rival, value};
use crate::line::Line;
use crate::words::{Context, Kind, Table, Words, pattern};
use crate::{NotUnderstood, Span, limits};

const ANY_STEP: &str = "Click \"Save\"";
const ANY_CHECK: &str = "Verify \"Saved\" is visible";

/// A wording that works, for each way in which a clause may start.
static EXAMPLES: Table<&str> = Table::new(&[
    ("<click>|double|right|double-click|right-click", "Click the \"Edit\" button in the row for \"Ann\""),
    ("<press>|send", "Press Control+a"),
    ("<type>|paste|append", "Type \"Ann\" into the Name field"),
    ("<fill>|<set>|replace", "Fill the Name field with \"Ann\""),
    ("<select>", "Select \"Large\" from the Size dropdown"),
    ("<go>|visit|open", "Go to /settings"),
    ("close|dismiss", "Close the \"Share\" dialog"),
    ("clear|empty|erase", "Clear the Name field"),
    ("tick|untick|uncheck|toggle|turn|enable|disable", "Tick the \"Remember me\" checkbox"),
    ("wait|pause|sleep", "Wait for \"Saved\" to appear"),
    ("scroll", "Scroll down until \"Imprint\" is visible"),
    ("swipe", "Swipe left on \"Tea\""),
    ("hover", "Hover over \"Account\""),
    ("drag|drop|move", "Drag \"Tea\" to the \"Done\" column"),
    ("upload|attach", "Upload \"photo.png\" to the Avatar field"),
    ("search|find|locate", "Search for \"tea\""),
    ("<save>", "Save the text of the Total field as total"),
    ("<run>", "Run `ls -l` in a terminal"),
    ("<log-in>", "Log in with username \"ann\" and password \"s3cret\""),
    ("switch", "Switch to the new browser tab"),
]);

pub(super) fn size(words: Words<'_>, span: Span) -> NotUnderstood {
    let reason = match words.len() {
        0 => "the step is empty".into(),
        _ => format!("the step has more than {} words on a line", limits::LINE_WORDS),
    };
    NotUnderstood { span, reason, suggestion: ANY_STEP.into() }
}

pub(super) fn explain(words: Words<'_>) -> NotUnderstood {
    let fault = |span, reason: String, suggestion: &str| NotUnderstood { span, reason, suggestion: suggestion.into() };
    if let Some(quote) = words.iter().find(|token| token.kind == Kind::Unclosed) {
        return fault(quote.span, "this quote is never closed".into(), ANY_STEP);
    }
    if words.context.is_spent() {
        return fault(
            words.span(),
            "the step can be read in too many ways; split it, and quote its names".into(),
            ANY_STEP,
        );
    }

    let clause = first_failure(words);
    let span = clause.span();
    let bare = clause.skip(pattern!("<opener>|<actor>"));
    let is_check = bare.starts(pattern!("<verify>"))
        || !bare.starts(pattern!("<verb>")) && bare.find(pattern!("<finite>|<be>|see")).is_some();
    let complaints = words.context.complaints.borrow();
    // The last and shortest complaint comes from the reading that took in the most.
    let inside =
        complaints.iter().filter(|complaint| span.start < complaint.span.start && complaint.span.end <= span.end);
    let complaint = inside.max_by_key(|complaint| (complaint.span.start, Reverse(complaint.span.end)));
    if let Some(complaint) = complaint.filter(|_| is_check || bare.starts(pattern!("<command-verb>"))) {
        let start = clause.partition_point(|token| token.span.start < complaint.span.start);
        let end = clause.partition_point(|token| token.span.end <= complaint.span.end).max(start);
        let reason = format!("{} {}", cite(clause.part(start..end)), complaint.reason);
        let own = with_quotes(clause, start..end).filter(|_| complaint.reason.ends_with("needs quotes"));
        return fault(complaint.span, reason, own.as_deref().unwrap_or(complaint.suggestion));
    }
    match EXAMPLES.leading(bare) {
        _ if is_check => fault(span, format!("{} is not a claim that the screen can prove", cite(clause)), ANY_CHECK),
        Some((example, _)) => {
            fault(span, format!("{} doesn't say exactly what to act on, or how", cite(clause)), example)
        }
        None if bare.starts(pattern!("<verb>")) => {
            fault(span, format!("{} names an aim, not a click or a key to press", cite(clause)), ANY_STEP)
        }
        None => fault(span, format!("{} is neither a known action nor a check", cite(clause)), ANY_STEP),
    }
}

/// The words after the longest start of the sentence that is understood, up to the next action.
fn first_failure(words: Words<'_>) -> Words<'_> {
    let context = Context::new(words.story(), words.len());
    let fresh = Words { tokens: words.tokens, context: &context };
    let seams = (1..words.len()).rev().filter(|_| !value::has_lines(words));
    let understood = |&at: &usize| starts_clause(words.part(at..)) && rival::readings(fresh.part(..at)).is_some();
    let rest = seams
        .into_iter()
        .find(understood)
        .and_then(|at| words.part(at..).after(pattern!("<seam>")))
        .filter(|rest| !rest.is_empty())
        .unwrap_or(words);
    let end = rest.part(1..).find(pattern!("<seam> <plain-verb>")).map_or(rest.len(), |at| at + 1);
    rest.part(..end)
}

/// Not so the "and" of `Milk and Eggs`.
fn starts_clause(words: Words<'_>) -> bool {
    words.after(pattern!("<seam>")).is_some_and(|rest| {
        !rest.is_empty() && !rest.has_capital()
            || rest.starts(pattern!("<verb>"))
            || rest.find(pattern!("<finite>")).is_some()
    })
}

/// The writer's own clause with some words in quotes, if that is understood.
fn with_quotes(clause: Words<'_>, words: Range<usize>) -> Option<String> {
    let quoted = format!("\"{}\"", clause.part(words.clone()).written());
    let text = [clause.part(..words.start).written(), quoted, clause.part(words.end..).written()].join(" ");
    let line = Line::parse(&text, 1, 0);
    let context = Context::new(clause.story(), line.tokens.len());
    rival::readings(Words { tokens: &line.tokens, context: &context })?;
    Some(text.trim().into())
}

fn cite(words: Words<'_>) -> String {
    const LONGEST: usize = 60;
    let written = words.written();
    let line = written.lines().next().unwrap_or_default();
    let short: String = line.chars().take(LONGEST).collect();
    format!("`{short}{}`", if short.len() < written.len() { "…" } else { "" })
}
