//! Judges a budget, such as `LCP is under 2.5 seconds`.

use flow_syntax::{Bound, Metric};

use super::Metrics;
use crate::check::is_bounded;
use crate::fault::{FailureKind, Fault};

/// Whether the measure is within the bound, and what it is. One that isn't known proves nothing either way.
pub(crate) fn judge_budget(
    metrics: &Metrics,
    metric: Metric,
    bound: Bound,
    limit: f64,
) -> Result<(bool, String), Fault> {
    let Some((value, shown)) = metrics.get(metric).zip(metrics.show(metric)) else {
        let why = match metric {
            Metric::Inp => "it needs a click or a key on this page, in a session that was opened to be measured",
            Metric::Fcp | Metric::Lcp => "the page has painted no content, or this browser does not time that",
            _ => "this browser does not measure it here",
        };
        return Err(Fault::new(FailureKind::Check, format!("there is no measure of {metric}")).note(why));
    };
    match metrics.unweighed_note().filter(|_| metric == Metric::Weight && value <= limit) {
        Some(note) => Err(Fault::new(FailureKind::Check, "the page's weight can't be proved")
            .note(format!("measured: {shown}"))
            .note(note)
            .help("have those origins send Timing-Allow-Origin, or load from them with CORS")),
        None => Ok((is_bounded(value, bound, limit), format!("measured: {shown}"))),
    }
}
