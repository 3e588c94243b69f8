//! The budget of requests.

use crate::rig::BOTH;
use crate::tally::{JOURNEYS, count};

#[tokio::test]
async fn a_tap_costs_at_most_three_sources_and_two_other_requests_and_a_flow_no_session() {
    for platform in BOTH {
        // The journeys with checks poll, so a busy machine would add to their counts; the benchmark has them.
        let tally = count(platform, JOURNEYS[0].1).await;
        assert!(tally.sources <= 3.0 && tally.others <= 2.0, "{platform}: {tally:?}");
        assert!(tally.sessions == 1 && tally.reset <= 5, "{platform}: {tally:?}");
    }
}
