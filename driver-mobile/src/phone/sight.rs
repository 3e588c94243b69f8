//! Looks at the screen as seldom as is safe: each page source costs a device 50 to 1000 ms.

use std::sync::Arc;
use std::time::Duration;

use flow_engine::screen::{NodeId, Pulse, Revision, Tree};
use flow_engine::{DriverError, Screen};
use serde_json::json;
use tokio::time::{Instant, sleep_until};

use super::Phone;
use super::app::is_home_screen;
use crate::Os;
use crate::source::{Page, View};

/// A look this young, with no action since, stands for the present.
const FRESH: Duration = Duration::from_millis(150);
/// Just under the engine's quiet window, so that one look proves the window quiet.
const POLL_INTERVAL: Duration = Duration::from_millis(280);
/// Two looks must be a few frames apart to show that nothing moves.
const FRAMES: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Sight {
    pub view: Arc<View>,
    source: String,
    page: Option<Page>,
    /// When the last look ended; `None` once an action has followed it.
    taken: Option<Instant>,
    /// The look before it, unless an action came between.
    earlier: Option<Arc<Tree>>,
    /// Whether Android's keyboard showed when last asked.
    pub keyboard: bool,
    /// That answer is younger than the last look.
    pub keyboard_is_current: bool,
    revision: Revision,
    /// The tree that the engine last had.
    observed: Arc<Tree>,
    pub document: u64,
}

impl Sight {
    pub fn note_action(&mut self) {
        self.revision.0 += 1;
        (self.taken, self.earlier, self.keyboard_is_current) = (None, None, false);
    }

    fn is_fresh(&self) -> bool {
        self.taken.is_some_and(|taken| taken.elapsed() < FRESH)
    }

    /// Whether the last two looks show the node in one place.
    pub fn is_still(&self, node: NodeId) -> bool {
        let place = |tree: &Tree| tree.get(node).map(|element| element.bounds);
        self.is_fresh() && self.earlier.as_ref().is_some_and(|earlier| place(earlier) == place(&self.view.screen.tree))
    }

    pub fn differs_from_observed(&self) -> bool {
        !Arc::ptr_eq(&self.observed, &self.view.screen.tree)
    }

    fn pulse(&self) -> Pulse {
        Pulse { revision: self.revision, document: self.document, ..Pulse::default() }
    }

    /// A source can differ in ways that the engine is not told of, and that is no change.
    fn redraw(&mut self) {
        let Some(page) = &self.page else { return };
        let mut view = page.view(self.keyboard);
        let (old, new) = (&self.view.screen, &view.screen);
        if old.tree.iter().map(|each| each.node()).eq(new.tree.iter().map(|each| each.node())) {
            view.screen.tree = old.tree.clone();
        } else {
            self.revision.0 += 1;
        }
        self.view = Arc::new(view);
    }
}

impl Phone {
    pub async fn observe(&mut self) -> Result<Screen, DriverError> {
        let view = self.present().await?;
        self.sight.observed = view.screen.tree.clone();
        Ok(Screen { pulse: self.sight.pulse(), ..view.screen.clone() })
    }

    /// Looks if that is due, and says when the next look is.
    pub async fn poll(&mut self, since: Revision) -> Result<(Pulse, Instant), DriverError> {
        let due = |sight: &Sight| sight.taken.map_or_else(Instant::now, |taken| taken + POLL_INTERVAL);
        if self.sight.revision <= since && due(&self.sight) <= Instant::now() {
            self.look(true).await?;
        }
        Ok((self.sight.pulse(), due(&self.sight)))
    }

    /// The screen as it is.
    pub(super) async fn present(&mut self) -> Result<Arc<View>, DriverError> {
        if !self.sight.is_fresh() {
            self.look(true).await?;
        }
        Ok(self.sight.view.clone())
    }

    /// One more look, to compare with the last.
    pub(super) async fn look_again(&mut self) -> Result<(), DriverError> {
        let Some(taken) = self.sight.taken else { return self.look(true).await };
        sleep_until(taken + FRAMES).await;
        self.look(false).await
    }

    async fn look(&mut self, with_keyboard: bool) -> Result<(), DriverError> {
        let source = match self.appium.get("source").await {
            Ok(source) => source,
            Err(refusal) if refusal.is_fatal() => return Err(refusal.into()),
            Err(refusal) => {
                self.check_running().await?;
                return Err(refusal.context("the screen can't be read").into());
            }
        };
        let source = source.as_str().unwrap_or_default();
        let earlier = self.sight.taken.map(|_| self.sight.view.screen.tree.clone());
        if self.sight.page.is_none() || source != self.sight.source {
            let page = Page::read(source)?;
            self.note_owner(&page).await?;
            (self.sight.source, self.sight.page) = (source.to_owned(), Some(page));
            self.sight.redraw();
            if let Some(dialog) = &self.sight.view.screen.dialog {
                self.changes.note_alert(self.os, &dialog.message);
            }
        } else if self.sight.page.as_ref().is_some_and(|page| is_home_screen(&page.owner)) {
            // A crashed app may leave the screen before its process has gone.
            self.check_running().await?;
        }
        self.sight.keyboard_is_current = false;
        if with_keyboard && (self.sight.keyboard || self.sight.page.as_ref().is_some_and(Page::takes_typing)) {
            self.ask_about_keyboard().await?;
        }
        (self.sight.taken, self.sight.earlier) = (Some(Instant::now()), earlier);
        Ok(())
    }

    /// Android's source leaves the keyboard out.
    pub(super) async fn ask_about_keyboard(&mut self) -> Result<(), DriverError> {
        if self.os == Os::Android && !self.sight.keyboard_is_current {
            let shown = self.appium.mobile("isKeyboardShown", json!({})).await? == true;
            self.sight.keyboard_is_current = true;
            // However long the answer took, the look that it goes with is not taken again for that.
            self.sight.taken = self.sight.taken.map(|_| Instant::now());
            if std::mem::replace(&mut self.sight.keyboard, shown) != shown {
                self.sight.redraw();
            }
        }
        Ok(())
    }

    /// After the app has been started anew, nothing that was seen holds.
    pub(super) fn forget_screen(&mut self) {
        self.sight.note_action();
        self.sight.document += 1;
        (self.sight.page, self.sight.keyboard) = (None, false);
    }
}
