//! `flow export`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use flow_engine::files::read_written;
use flow_report::Export;

use crate::Outcome;

#[derive(Args)]
pub struct ExportFlags {
    /// The flow
    file: PathBuf,
    /// flow, json or playwright
    #[arg(long, value_name = "NAME")]
    format: Export,
}

pub fn export(flags: ExportFlags) -> Outcome {
    let text = read_written(&flags.file).map_err(|error| format!("can't read {}: {error}", flags.file.display()))?;
    let exported = flags.format.render(&flags.file, &text);
    match &exported {
        Ok(exported) => io::stdout().write_all(exported.as_bytes())?,
        Err(failures) => failures.iter().for_each(|failure| eprintln!("{failure}\n")),
    }
    Ok(exported.is_ok())
}
