//! Counts the requests that a tap costs: `cargo bench -p driver-mobile`. It fails if they are over budget.

#![allow(dead_code, reason = "the tests use more of their rig than this does")]

#[path = "../tests/it/proxy.rs"]
mod proxy;
#[path = "../tests/it/rig.rs"]
mod rig;
#[path = "../tests/it/tally.rs"]
mod tally;

use std::process::ExitCode;

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    println!("| Platform | Journey | Sources a tap | Other requests a tap | Reset between flows | Sessions |");
    println!("|---|---|---|---|---|---|");
    let mut within_budget = true;
    for platform in rig::BOTH {
        for (name, flow) in tally::JOURNEYS {
            let tally::Tally { sources, others, reset, sessions } = tally::count(platform, flow).await;
            println!("| {platform} | {name} | {sources:.2} | {others:.2} | {reset} | {sessions} |");
            within_budget &= sources <= 3.0 && others <= 2.0 && sessions == 1;
        }
    }
    if within_budget { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
