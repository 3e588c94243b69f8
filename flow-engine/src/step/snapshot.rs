//! Writes the screen to a file, as text or as a picture, with its secrets hidden.

use std::path::PathBuf;
use std::time::Duration;

use flow_syntax::{Platform, Snapshot};

use super::turn::Turn;
use super::wait::Deadline;
use crate::event::Artifact;
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::files::write_whole;
use crate::screen::{NodeId, Screen, States};
use crate::secret::Secrets;

/// A terminal gets this long to finish drawing. One that animates is captured as it stands.
const DRAWING_TIME: Duration = Duration::from_millis(500);

impl Turn<'_> {
    pub async fn snapshot(&mut self, snapshot: &Snapshot) -> Result<(), Fault> {
        let in_terminal = self.seat.platform == Platform::Terminal;
        let mut deadline = if in_terminal { Deadline::after(DRAWING_TIME) } else { self.deadline() };
        let screen = self.seat.settled_screen(&mut deadline).await?;
        let capture = if snapshot.image { self.screenshot().await? } else { self.screen_text().into_bytes() };

        let hash = self.setup.hash.get_or_insert_with(random_id);
        let path = PathBuf::from(snapshot.path.plain().replace("{hash}", hash));
        write_whole(&path, &capture).map_err(|error| flow_fault(error.to_string()))?;
        self.outcome.artifacts.push(Artifact { path, intent: snapshot.intent.clone() });

        // A flow of nothing but sleeps and snapshots would else pass on a program that never ran.
        match screen.terminal.and_then(|terminal| terminal.exit).filter(|exit| exit.is_crash()) {
            Some(_) => {
                Err(self.with_terminal(Fault::new(FailureKind::Check, "the program crashed or could not start")))
            }
            None => Ok(()),
        }
    }

    /// The text of the latest screen.
    pub fn screen_text(&self) -> String {
        let screen = &self.seat.screen;
        let page = || screen.tree.root().map_or("", |root| root.content());
        self.setup.secrets.mask(screen.terminal.as_ref().map_or_else(page, |terminal| &terminal.text))
    }

    /// A PNG of the latest screen.
    pub async fn screenshot(&mut self) -> Result<Vec<u8>, Fault> {
        let hidden = showing_secrets(&self.seat.screen, &self.setup.secrets);
        self.seat.png(&hidden).await
    }
}

pub(super) fn showing_secrets(screen: &Screen, secrets: &Secrets) -> Vec<NodeId> {
    let page = &screen.tree.page_text().written;
    let runs = secrets.find(&page.text).into_iter().flat_map(|secret| page.runs_in(&screen.tree, secret));
    let fields = screen.tree.iter().filter(|node| !node.is(States::PASSWORD) && !secrets.find(&node.value).is_empty());
    runs.chain(fields).map(|node| node.id).collect()
}

/// Eight characters that are safe in a file name.
fn random_id() -> String {
    std::iter::repeat_with(fastrand::alphanumeric).take(8).collect()
}
