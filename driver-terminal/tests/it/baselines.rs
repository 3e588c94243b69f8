//! The screen's text against a stored baseline.

use std::fs;
use std::path::Path;

use flow_engine::FailureKind::{Check, Flow};
use flow_engine::{FlowResult, FlowSource, Options};

use crate::{assert_failed, engine};

const BASELINE: &str = "job.flow.baselines/summary.terminal-40x10.txt";
const CANDIDATE: &str = "job.flow.baselines/summary.terminal-40x10.candidate.txt";

async fn compare(folder: &Path, command: &str, update_baselines: bool) -> FlowResult {
    let flow = format!(
        "Run `{command}` in a 40x10 terminal\nVerify the screen matches the baseline \"summary\", ignoring /\\d+ ms/"
    );
    let engine = engine().options(Options { update_baselines, ..Options::default() }).build();
    engine.run_flow(FlowSource::text(flow).named(folder.join("job.flow"))).await
}

#[tokio::test]
async fn a_baseline_is_accepted_only_on_request_and_then_holds_the_screen_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, command) = (folder.path(), "echo took $RANDOM ms; echo 3 built");
    for _ in 0..2 {
        assert_failed(&compare(folder, command, false).await, 2, Check, &["no baseline", "--update-baselines"]);
        assert!(folder.join(CANDIDATE).exists() && !folder.join(BASELINE).exists());
    }

    compare(folder, command, true).await.assert_passed();
    let stored = "# flow text baseline, version 1\ntook ‹masked›\n3 built\n";
    assert_eq!(fs::read_to_string(folder.join(BASELINE)).unwrap(), stored);
    assert!(!folder.join(CANDIDATE).exists());

    let changed = compare(folder, "echo took 1 ms; echo 2 built", false).await;
    assert_failed(&changed, 2, Check, &["  1   took ‹masked›\n  2 - 3 built\n  2 + 2 built"]);
    assert_eq!(fs::read_to_string(folder.join(BASELINE)).unwrap(), stored);

    fs::write(folder.join(BASELINE), format!("\u{feff}{}", stored.replace('\n', "\r\n"))).unwrap();
    compare(folder, command, false).await.assert_passed();
    assert!(!folder.join(CANDIDATE).exists());

    fs::write(folder.join(BASELINE), stored.replace("version 1", "version 2")).unwrap();
    assert_failed(&compare(folder, command, false).await, 2, Flow, &["first line"]);
}

#[tokio::test]
async fn a_baseline_waits_for_a_late_screen_and_not_for_a_masked_timer() {
    let folder = tempfile::tempdir().unwrap();
    compare(folder.path(), "echo ready in 5 ms", true).await.assert_passed();
    let late = r"sleep 0.6; while :; do printf '\rready in %s ms\e[K' $RANDOM; sleep 0.05; done";
    let result = compare(folder.path(), late, false).await;
    assert!(result.assert_passed().duration.as_secs() < 5, "it waited for its deadline");
}
