//! Works the fixture through a session's own calls, with none of the engine's resolving or waiting.

use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::{Fixture, Outcome};
use crate::action::{Action, ActionError, Click, Done, Key};
use crate::driver::{Driver, Session, SessionOptions};
use crate::screen::{Element, NodeId, Screen, States};

/// How long the fixture may take to show something.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub driver: &'a dyn Driver,
    pub fixture: &'a Fixture,
}

pub(super) struct Visit<'a> {
    pub session: Box<dyn Session>,
    pub fixture: &'a Fixture,
}

impl<'a> Subject<'a> {
    /// A new session in which the fixture shows that it is vacant.
    pub async fn visit(self) -> Outcome<Visit<'a>> {
        let mut visit = Visit { session: self.driver.open(&SessionOptions::default()).await?, fixture: self.fixture };
        for action in &self.fixture.start {
            visit.session.perform(action.clone()).await?;
        }
        visit.find(&self.fixture.vacant).await?;
        Ok(visit)
    }
}

impl Visit<'_> {
    /// Waits for the innermost node that has these words as its text or label.
    pub async fn find(&mut self, words: &str) -> Outcome<NodeId> {
        self.wait_for(&format!("{words:?}"), |node| node.content().contains(words) || node.names.label == words).await
    }

    pub async fn enter(&mut self, text: &str) -> Outcome {
        let typing = match &self.fixture.field {
            Some(label) => Action::Fill(self.wait_for("the field", |node| is_field(node, label)).await?, text.into()),
            None => Action::Type(text.into()),
        };
        self.session.perform(typing).await?;
        match &self.fixture.button {
            Some(words) => self.click(words).await,
            None => Ok(self.session.perform(Action::Press(Key::Enter.into())).await.map(drop)?),
        }
    }

    /// Enters a text, and waits until the fixture shows exactly that.
    pub async fn echo(&mut self, text: &str) -> Outcome {
        self.enter(text).await?;
        let line = format!("{}{text}", self.fixture.entered);
        self.wait_for(&format!("{line:?}"), |node| node.content() == line).await.map(drop)
    }

    async fn click(&mut self, words: &str) -> Outcome {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let spot = self.find(words).await?.into();
            let sent = match self.session.perform(Action::Aim(spot)).await {
                Ok(Done::Changed) if Instant::now() < deadline => continue,
                Ok(_) => self.session.perform(Action::Click(spot, Click::default())).await,
                refused => refused,
            };
            if !matches!(sent, Err(ActionError::NotSent(_))) || Instant::now() > deadline {
                return Ok(sent.map(drop)?);
            }
        }
    }

    /// Looks again only when `changed` returns, so a driver that fails to wake fails here.
    async fn wait_for(&mut self, what: &str, is_it: impl Fn(Element) -> bool) -> Outcome<NodeId> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let screen = self.session.observe().await?;
            if let Some(found) = screen.tree.iter().rfind(|&node| is_it(node)) {
                return Ok(found.id);
            }
            match timeout_at(deadline, self.session.changed(screen.pulse.revision)).await {
                Ok(pulse) if Instant::now() < deadline => drop(pulse?),
                _ => return Err(format!("{what} did not come; the screen shows {:?}", text_of(&screen)).into()),
            }
        }
    }
}

pub(super) fn is_field(node: Element, label: &str) -> bool {
    let mut labels = node.labelled_by.iter().filter_map(|&id| node.tree().get(id));
    node.is(States::EDITABLE)
        && (node.names.label == label || node.names.placeholder == label || labels.any(|by| by.content() == label))
}

pub(super) fn text_of(screen: &Screen) -> &str {
    screen.tree.root().map_or("", |root| root.content())
}
