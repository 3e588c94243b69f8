//! `flow inspect`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use flow_engine::syntax::{Command, Text};
use flow_engine::{Engine, FlowSource, Journey, Options, Settings};

use crate::Outcome;
use crate::drivers::DriverFlags;
use crate::place::PlaceFlags;
use crate::signals::Signals;

#[derive(Args)]
pub struct InspectFlags {
    /// The address to open first [default: the base URL, or the app]
    url: Option<String>,
    /// A flow to run before looking
    #[arg(long, value_name = "FILE")]
    flow: Option<PathBuf>,
    /// A step to run before looking, after any flow (repeatable)
    #[arg(long = "step", value_name = "STEP")]
    steps: Vec<String>,
    /// Show only the lines that hold this text, in any case
    #[arg(short, long, value_name = "TEXT")]
    search: Option<String>,
    /// Show every node, with its names, states and box
    #[arg(long)]
    tree: bool,
    #[command(flatten)]
    place: PlaceFlags,
    #[command(flatten)]
    drivers: DriverFlags,
}

#[tokio::main]
pub async fn inspect(flags: InspectFlags) -> Outcome {
    let (settings, mut signals) = (Settings::discover()?, Signals::listen()?);
    let options = flags.place.over(Options::default());
    let engine = flags.drivers.add_to(Engine::builder().options(options), &settings)?.settings(settings).try_build()?;
    let mut journey = engine.journey();
    let outcome = tokio::select! {
        outcome = flags.show(&mut journey) => outcome,
        () = signals.next() => Ok(false),
    };
    let closed = journey.close().await;
    engine.shut_down().await;
    closed.map_err(|fault| fault.message)?;
    outcome
}

impl InspectFlags {
    /// The screen is shown after a failure too, since that is when it is most wanted.
    async fn show(&self, journey: &mut Journey) -> Outcome {
        let mut passed = true;
        for source in self.preparations() {
            if let Some(failure) = journey.run_flow(source).await.failure {
                eprintln!("{failure}\n");
                passed = false;
                break;
            }
        }
        if !passed && journey.session().is_none() {
            return Ok(false);
        }
        let inspection = journey.inspect().await.map_err(|fault| fault.message)?;
        let inspection = inspection.matching(self.search.as_deref().unwrap_or_default());
        let is_empty = if self.tree { inspection.tree.is_empty() } else { inspection.things.is_empty() };
        match &self.search {
            Some(text) if is_empty => return Err(format!("nothing on the screen holds {text:?}").into()),
            _ if self.tree => write!(io::stdout(), "{}\n{}", inspection.heading, inspection.tree)?,
            _ => writeln!(io::stdout(), "{inspection}")?,
        }
        Ok(passed)
    }

    fn preparations(&self) -> Vec<FlowSource> {
        let opening = self.url.iter().map(|url| FlowSource::text(Command::GoTo(Text::quoted(url)).to_string()));
        let steps = self.steps.iter().map(FlowSource::text);
        let all: Vec<_> = opening.chain(self.flow.iter().map(FlowSource::file)).chain(steps).collect();
        // Any step opens the base URL or the app.
        if all.is_empty() { vec![FlowSource::text(Command::Settle.to_string())] } else { all }
    }
}
