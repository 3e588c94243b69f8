//! Times a goal that is replayed from its lock against the same steps written out, and fails if it is much slower.

use std::error::Error;
use std::fs;
use std::time::Instant;

use driver_web::Web;
use flow_engine::{Engine, Settings};
use flow_llm::{Endpoint, Models, OpenAi};

const ROUNDS: usize = 41;
const HIGHEST_RATIO: f64 = 1.2;
const LOCK: &str = include_str!("../tests/it/order.flow.lock");
const CHECK: &str = "Verify \"Mira gets a Juniper\" is visible";

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let file = |name: &str, text: &str| fs::write(folder.path().join(name), text).map(|()| folder.path().join(name));
    let lines = |key: &str| {
        LOCK.lines().filter_map(|line| line.trim().strip_prefix(key)).chain([CHECK]).collect::<Vec<_>>().join("\n")
    };
    file("goal.flow.lock", LOCK)?;
    let flows = [file("goal.flow", &lines("- step: "))?, file("written.flow", &lines("- do: "))?];
    let page = file("nursery.html", include_str!("../tests/it/pages/nursery.html"))?;
    // A model is configured, as it would be, but has no address: a call would fail the run.
    let engine = Engine::builder().driver(Web::chromium()).planner(Models::new(OpenAi::new(Endpoint::new("", ""))));
    let engine = engine
        .settings(Settings::default().rooted_at(folder.path()))
        .base_url(format!("file://{}", page.display()))
        .build();
    let mut times = [Vec::new(), Vec::new()];
    for round in 0..ROUNDS {
        for which in [round % 2, 1 - round % 2] {
            let began = Instant::now();
            engine.run_flow(&flows[which]).await.assert_passed();
            times[which].push(began.elapsed());
        }
    }
    engine.shut_down().await;
    let [goal, written] = times.map(|mut times| *times.select_nth_unstable(ROUNDS / 2).1);
    let ratio = goal.div_duration_f64(written);
    println!("from the lock {goal:.1?}, written out {written:.1?}: {ratio:.2}x (medians of {ROUNDS})");
    if ratio > HIGHEST_RATIO { Err(format!("that is over {HIGHEST_RATIO}x").into()) } else { Ok(()) }
}
