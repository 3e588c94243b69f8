//! The `flow` command. It holds flags and prompts; all that it does, the libraries do.

mod author;
mod browser;
mod debug;
mod drivers;
mod export;
mod inspect;
#[cfg(feature = "mobile")]
mod phones;
mod place;
mod project;
mod record;
mod reports;
mod run;

mod selection;
mod signals;
mod studio;
mod validate;
#[cfg(feature = "webdriver")]
mod webdriver;

use std::error::Error;
use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use flow_engine::event::Failure;

/// Whether a command succeeded, or why it could not do its work.
type Outcome = Result<bool, Box<dyn Error>>;

/// Runs end-to-end tests written in plain English against browsers, phones and terminals.
#[derive(Parser)]
#[command(name = "flow", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run flows
    Run(Box<run::Flags>),
    /// Check flows without running them, and show how each step is read
    Validate(validate::ValidateFlags),
    /// List flows
    List(validate::ListFlags),
    /// Write a flow by using the app, in a page that turns what you do into steps
    Record(Box<record::RecordFlags>),
    /// Show what is on a screen, each thing with the step that would hit it
    Inspect(Box<inspect::InspectFlags>),
    /// Print a flow as English, as JSON or as a Playwright test
    Export(export::ExportFlags),
    /// Merge the JSON reports of runs or shards, and write them as any report
    Report(reports::MergeFlags),
    /// Write starter settings and a first flow
    Init,
    /// Write a new flow, from steps that you type
    Create(project::CreateFlags),
    /// Have a model reach a goal, and save the steps that worked as a flow
    #[command(visible_alias = "gen")]
    Generate(Box<author::GenerateFlags>),
    /// Have a model reach a goal
    Task(Box<author::TaskFlags>),
    /// Have a model propose edits to a flow that fails
    Fix(Box<author::FixFlags>),
    /// List the stored logins
    Credentials,
    /// Repair captured sessions whose storage was saved as JSON text
    FixCredentials(project::RepairFlags),
}

fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => match cli.command {
            Command::Run(flags) => run::run(*flags),
            Command::Validate(flags) => validate::validate(flags),
            Command::List(flags) => validate::list(flags),
            Command::Record(flags) => record::record(*flags),
            Command::Inspect(flags) => inspect::inspect(*flags),
            Command::Export(flags) => export::export(flags),
            Command::Report(flags) => reports::merge(flags),
            Command::Init => project::init(),
            Command::Create(flags) => project::create(flags),
            Command::Generate(flags) => author::generate(*flags),
            Command::Task(flags) => author::task(*flags),
            Command::Fix(flags) => author::fix(*flags),
            Command::Credentials => project::credentials(),
            Command::FixCredentials(flags) => project::fix_credentials(flags),
        },
        Err(usage) => usage.print().map(|()| !usage.use_stderr()).map_err(Into::into),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            explain(&*error);
            ExitCode::FAILURE
        }
    }
}

fn explain(error: &(dyn Error + 'static)) {
    if let Some(failure) = error.downcast_ref::<Box<Failure>>() {
        eprintln!("{failure}");
    } else if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        eprintln!("error: {error}");
    }
}
