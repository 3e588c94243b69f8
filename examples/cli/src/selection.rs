//! The flags that choose among flows, for `flow run` and `flow list`.

use clap::Args;
use flow_engine::{Options, Shard};

#[derive(Args)]
#[command(next_help_heading = "Selection")]
pub struct SelectionFlags {
    /// The flows of this suite (repeatable)
    #[arg(short, long = "suite", value_name = "NAME", value_delimiter = ',')]
    suites: Vec<String>,
    /// Flows with this tag, or without it if it starts with ! (repeatable)
    #[arg(short, long = "tag", value_name = "TAG", value_delimiter = ',')]
    tags: Vec<String>,
    /// Flows whose name, path or variant holds this text (repeatable)
    #[arg(short, long = "name", value_name = "TEXT")]
    names: Vec<String>,
    /// Flows that failed when they were last run
    #[arg(long)]
    last_failed: bool,
    /// Part K of N equal parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

impl SelectionFlags {
    pub fn options(&self) -> Options {
        Options {
            suites: self.suites.clone(),
            tags: self.tags.clone(),
            names: self.names.clone(),
            last_failed: self.last_failed.then_some(true),
            shard: self.shard,
            ..Options::default()
        }
    }
}
