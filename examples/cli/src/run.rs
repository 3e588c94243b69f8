//! `flow run`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};
use flow_engine::{DEFAULT_WORKERS, Engine, MAX_RETRIES, Options, Platform};

use crate::Outcome;
use crate::drivers::DriverFlags;
use crate::reports::ReportFlags;
use crate::signals::cancel_on_signal;

#[derive(Args)]
pub struct Flags {
    /// Flow files, and folders to search [default: tests]
    paths: Vec<PathBuf>,
    /// Opened when the browser is first needed, and the base of relative addresses
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// The platform of flows that name none: web, android, ios or terminal
    #[arg(long)]
    platform: Option<Platform>,
    /// When a model may be asked
    #[arg(long, value_enum)]
    mode: Option<Mode>,
    /// How often a failed flow is run again [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MAX_RETRIES)))]
    retries: Option<u32>,
    /// How long a step waits for its target or its check [default: 5000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    timeout: Option<u32>,
    /// Run flows side by side, four at a time
    #[arg(short, long)]
    parallel: bool,
    /// Run so many flows side by side
    #[arg(short, long, value_name = "N")]
    workers: Option<NonZeroUsize>,
    /// Accept each screen as its baseline, where it has none or differs
    #[arg(long)]
    update_baselines: bool,
    #[command(flatten)]
    drivers: DriverFlags,
    #[command(flatten)]
    reports: ReportFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    /// Never
    Replay,
    /// For steps that the grammar and the lock can't carry
    Hybrid,
    /// For every action
    Ai,
}

impl Flags {
    fn options(&self) -> Options {
        Options {
            base_url: self.base_url.clone(),
            platform: self.platform,
            timeout: self.timeout.map(|milliseconds| Duration::from_millis(milliseconds.into())),
            retries: self.retries,
            workers: self.workers.map(usize::from).or(self.parallel.then_some(DEFAULT_WORKERS)),
            update_baselines: self.update_baselines,
        }
    }
}

#[tokio::main]
pub async fn run(flags: Flags) -> Outcome {
    let engine = Engine::builder().options(flags.options());
    let engine = flags.reports.add_to(flags.drivers.add_to(engine)?).build();
    cancel_on_signal(engine.clone())?;
    let suite = engine.run_suite(&flags.paths).await;
    engine.shut_down().await;
    // The console has shown the others; these came with or after its last event.
    for error in suite.errors.iter().filter(|error| error.starts_with("a reporter")) {
        eprintln!("error: {error}");
    }
    Ok(suite.passed())
}
