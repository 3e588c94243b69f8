//! `flow run`

use std::error::Error;
use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use flow_engine::{DEFAULT_WORKERS, Engine, MAX_RETRIES, Mode, Options, Settings};
use flow_report::Reports;

use crate::Outcome;
use crate::drivers::DriverFlags;
use crate::place::PlaceFlags;
use crate::reports::{ReportFlags, name_files};
use crate::selection::SelectionFlags;
use crate::signals::Signals;

#[derive(Args)]
pub struct Flags {
    /// Flow files, and folders to search [default: tests]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    place: PlaceFlags,
    /// A variable for every flow (repeatable)
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = variable)]
    variables: Vec<(String, String)>,
    /// The profile that a bare `Log in` prefers
    #[arg(long, value_name = "PROFILE")]
    credentials: Option<String>,
    /// The locale of flows that name none [default: en-US]
    #[arg(long, value_name = "TAG")]
    locale: Option<String>,
    /// The time zone of flows that name none [default: UTC]
    #[arg(long, value_name = "ZONE")]
    timezone: Option<String>,
    /// When a model is asked: replay (never), hybrid (where the grammar and the lock fall short) or ai (for every action) [default: hybrid]
    #[arg(long)]
    mode: Option<Mode>,
    /// Fail a flow whose lock would change
    #[arg(long)]
    locked: bool,
    /// How long a step waits for its target or its check [default: 5000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    timeout: Option<u32>,
    /// How often a failed flow is run again [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MAX_RETRIES)))]
    retries: Option<u32>,
    /// Also retry flows that failed their last three runs
    #[arg(long)]
    no_intelligent_retries: bool,
    /// Fail a flow that passes only on a retry
    #[arg(long)]
    fail_on_flaky: bool,
    /// Start no flow after one has failed
    #[arg(long)]
    fail_fast: bool,
    /// Run each flow so many times
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    repeat: Option<u32>,
    /// Run flows side by side, four at a time
    #[arg(short, long)]
    parallel: bool,
    /// Run so many flows side by side
    #[arg(short, long, value_name = "N")]
    workers: Option<NonZeroUsize>,
    /// Make up the same random values as the run that had this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep going, and run a flow again whenever it changes
    #[arg(long)]
    watch: bool,
    /// Accept each screen as its baseline, where it has none or differs
    #[arg(long)]
    update_baselines: bool,
    /// Audit the page that each flow ends on
    #[arg(long)]
    performance: bool,
    #[command(flatten)]
    selection: SelectionFlags,
    #[command(flatten)]
    drivers: DriverFlags,
    #[command(flatten)]
    reports: ReportFlags,
    #[command(flatten)]
    debug: crate::debug::DebugFlags,
}

pub fn variable(pair: &str) -> Result<(String, String), &'static str> {
    pair.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("write it as NAME=VALUE")
}

impl Flags {
    fn options(&self) -> Options {
        let options = Options {
            credentials: self.credentials.clone(),

            locale: self.locale.clone(),
            time_zone: self.timezone.clone(),
            timeout: self.timeout.map(|milliseconds| Duration::from_millis(milliseconds.into())),
            retries: self.retries,
            intelligent_retries: self.no_intelligent_retries.then_some(false),
            fail_on_flaky: self.fail_on_flaky.then_some(true),
            fail_fast: self.fail_fast.then_some(true),
            repeat: self.repeat,
            workers: self.workers.map(usize::from).or(self.parallel.then_some(DEFAULT_WORKERS)),
            seed: self.seed,
            mode: self.mode,
            locked: self.locked.then_some(true),
            update_baselines: self.update_baselines,
            performance: self.performance,
            ..self.selection.options()
        };
        self.place.over(options)
    }

    fn engine(&self) -> Result<(Engine, Reports), Box<dyn Error>> {
        let settings = Settings::discover()?;
        let engine = self.drivers.add_to(Engine::builder().options(self.debug.over(self.options())), &settings)?;
        let (mut engine, reports) = self.reports.add_to(engine, &settings)?;
        if let Some(models) = flow_llm::Models::from_settings(&settings)? {
            engine = engine.planner(models);
        }
        for (name, value) in &self.variables {
            engine = engine.variable(name, value);
        }
        if std::io::stdin().is_terminal() && self.drivers.browser.is_headed(&settings) {
            engine = engine.pause(wait_for_enter);
        }
        Ok((engine.settings(settings).try_build()?, reports))
    }
}

#[tokio::main]
pub async fn run(flags: Flags) -> Outcome {
    let mut signals = Signals::listen()?;
    let (engine, reports) = flags.engine()?;
    let (engine, debugger) = flags.debug.attach(engine).await?;
    let watcher = flags.watch.then(|| engine.watch(&flags.paths));
    let mut passed = run_once(&engine, &reports, &flags.paths, &mut signals).await;
    if let Some(debugger) = debugger {
        debugger.end(passed).await;
    }
    let Some(mut watcher) = watcher else { return Ok(passed) };
    while !signals.any_came() {
        eprintln!("\nWatching for changes. Ctrl-C ends it.");
        let changed = tokio::select! {
            changed = watcher.changed() => changed,
            () = signals.next() => break,
        };
        passed = match flags.engine() {
            Ok((engine, reports)) => run_once(&engine, &reports, &changed, &mut signals).await,
            Err(error) => {
                crate::explain(&*error);
                false
            }
        };
    }
    Ok(passed)
}

async fn run_once(engine: &Engine, reports: &Reports, paths: &[PathBuf], signals: &mut Signals) -> bool {
    let suite = signals.oversee(engine, engine.run_suite(paths)).await;
    if let Some(error) = &suite.unreported {
        eprintln!("error: {error}");
    }
    name_files(reports, &suite);
    suite.passed()
}

async fn wait_for_enter(message: String) {
    eprintln!("\n{message}\nPress Enter when you are done.\n");
    let (entered, enter) = tokio::sync::oneshot::channel();
    // A thread of its own, as the runtime would wait for one of its own after Ctrl-C.
    std::thread::spawn(move || entered.send(std::io::stdin().read_line(&mut String::new())));
    let _ = enter.await;
}
