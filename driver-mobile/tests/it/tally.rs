//! Counts what flows ask of the server, since each request costs a device 50 to 1000 ms.

use flow_engine::Platform;

use crate::proxy::Proxy;
use crate::rig::engine;

/// Taps high and low on the screen, by what follows them.
pub const JOURNEYS: [(&str, &str); 3] = [
    ("taps alone", "Tap \"Rows\"\nTap \"Crate 1\"\nTap \"Crate 11\"\nTap \"Controls\"\nTap \"Lights\"\nTap \"Echo\""),
    (
        "each tap checked for new text",
        "Tap \"Rows\"\nVerify \"No choice\" appears\nTap \"Crate 1\"\nVerify \"Opened number 1\" appears\n\
         Tap \"Crate 11\"\nVerify \"Opened number 11\" appears\nTap \"Echo\"\nVerify \"Nothing yet\" appears",
    ),
    (
        "each tap checked for absence",
        "Tap \"Rows\"\nVerify \"Nothing yet\" is gone\nTap \"Crate 1\"\nVerify \"No choice\" is gone\n\
         Tap \"Crate 11\"\nVerify \"Opened number 1\" is gone\nTap \"Echo\"\nVerify \"Crate 1\" is gone",
    ),
];

#[derive(Debug)]
pub struct Tally {
    /// For each tap, with its check.
    pub sources: f64,
    pub others: f64,
    /// For each flow, before its first look at the screen.
    pub reset: usize,
    /// For both flows.
    pub sessions: usize,
}

/// Runs a flow twice, and counts the second time.
pub async fn count(platform: Platform, flow: &str) -> Tally {
    let proxy = Proxy::start();
    let engine = engine(platform, proxy.settings());
    engine.run_text(flow).await.assert_passed();
    let before = proxy.requests().len();
    engine.run_text(flow).await.assert_passed();
    let is_source: Vec<_> =
        proxy.requests()[before..].iter().map(|request| request.line.ends_with("/source")).collect();
    let reset = is_source.iter().take_while(|&&is_source| !is_source).count();
    let taps = flow.matches("Tap ").count() as f64;
    let each = |kind: bool| is_source[reset..].iter().filter(|&&is_source| is_source == kind).count() as f64 / taps;
    Tally { sources: each(true), others: each(false), reset, sessions: proxy.sessions().0 }
}
