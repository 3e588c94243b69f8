//! Limits on a page's performance: `LCP is under 2.5 seconds`.

use super::one;
use crate::read::value;
use crate::words::vocabulary::{BOUNDS, METRICS};
use crate::words::{Words, pattern};
use crate::{Bound, Check, Claim, Metric};

/// The measure that a subject names, unless the words are more likely a control on the page.
pub(super) fn metric(subject: Words<'_>, predicate: Words<'_>) -> Option<Metric> {
    if subject.is(pattern!("<screen>")) && predicate.starts(pattern!("weighs|weigh")) {
        return Some(Metric::Weight);
    }
    let metric = METRICS.get(subject.skip(pattern!("the|page's")))?;
    // A page size with no unit is how many rows a page has.
    let is_rows = subject.find(pattern!("weight")).is_none() && read(Metric::Weight, predicate).is_none();
    (metric != Metric::Weight || !is_rows).then_some(metric)
}

pub(super) fn read(metric: Metric, predicate: Words<'_>) -> Option<Vec<Check>> {
    let words = predicate.skip(pattern!("weighs|weigh"));
    let (bound, amount) = BOUNDS.leading(words).unwrap_or((Bound::Exactly, words));
    let limit = match metric {
        Metric::Cls | Metric::LongTasks => amount.first().filter(|_| amount.len() == 1).and_then(|only| only.number()),
        Metric::Weight => bytes(amount),
        _ => value::duration(amount).map(|time| time.as_millis() as f64),
    };
    let limit = limit.or_else(|| amount.refuse("is not a limit with its unit", "Verify LCP is under 2.5 seconds"))?;
    one(Claim::Budget { metric, bound, limit })
}

/// `long tasks`, or so many of them.
pub(super) fn long_tasks(words: Words<'_>) -> Option<Vec<Check>> {
    let number = words.before(pattern!("long (task|tasks)"))?;
    if number.is(pattern!("[a|any]")) {
        return one(Claim::Budget { metric: Metric::LongTasks, bound: Bound::AtLeast, limit: 1.0 });
    }
    read(Metric::LongTasks, number)
}

fn bytes(words: Words<'_>) -> Option<f64> {
    let (number, unit) = value::measure(words)?;
    let size = match unit {
        "b" | "byte" | "bytes" => 1.0,
        "kb" | "kilobyte" | "kilobytes" => 1e3,
        "mb" | "megabyte" | "megabytes" => 1e6,
        "kib" => 1024.0,
        "mib" => 1024.0 * 1024.0,
        _ => return None,
    };
    Some((number * size).round())
}
