//! Measures a live page, for `--performance` and for budgets. The page's half is the script in `probe/`.

mod audit;
mod budget;
mod lighthouse;

use std::sync::LazyLock;

pub use audit::{Audit, Metrics, Renders, Scores};
pub(crate) use budget::judge_budget;
pub(crate) use lighthouse::Lighthouse;

use crate::action::Fragment;
use crate::fault::{FailureKind, Fault};
use crate::query::{Query, Reply};

/// Each comes after those that it imports.
const MODULES: [&str; 5] = [
    include_str!("../../probe/vitals.js"),
    include_str!("../../probe/interactions.js"),
    include_str!("../../probe/react.js"),
    include_str!("../../probe/frameworks.js"),
    include_str!("../../probe/main.js"),
];

/// An expression that starts the probe, unless the document has it already.
pub(crate) static PROBE: LazyLock<String> = LazyLock::new(|| {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    let code = lines.filter(|line| !line.starts_with("import ")).map(|line| line.trim_start_matches("export "));
    format!("(() => {{\n{}}})()", code.collect::<String>())
});

/// Asks the page for its measures. A probe that starts only now sees what the browser has kept.
pub(crate) fn measure() -> Query {
    Query::Script(vec![Fragment::Code(format!("({}, window[Symbol.for('flow.probe')]())", *PROBE))])
}

/// The reply to [`measure`].
pub(crate) fn audit_in(reply: &Reply) -> Result<Audit, Fault> {
    let Reply::Json(json) = reply else { return Err(Fault::new(FailureKind::Driver, "the page gave no measures")) };
    serde::Deserialize::deserialize(json)
        .map_err(|error| Fault::new(FailureKind::Driver, format!("the page's measures can't be read: {error}")))
}
