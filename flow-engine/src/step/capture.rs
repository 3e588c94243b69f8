//! Captures the screen at a step, for reports.
//!
//! A capture that goes wrong is left out. It never changes a verdict.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use flow_syntax::{Platform, Target};
use tokio::time::{Instant, timeout};

use super::seat::Seat;
use super::snapshot::showing_secrets;
use super::turn::Turn;
use super::wait::Deadline;
use super::{Stage, StepOutcome, Verdict};
use crate::describe::{mention, whereabouts};
use crate::driver::DriverError;
use crate::event::{Detail, Mark, Picture, View};
use crate::fault::{FailureKind, Fault};
use crate::panic::contain;
use crate::query::{Query, Reply};
use crate::screen::{Element, NodeId, Rect, Role, Screen, Tree};
use crate::secret::Secrets;

/// An app that hangs holds up the report of its failure no longer than this.
const PATIENCE: Duration = Duration::from_secs(3);
const PHONE_PATIENCE: Duration = Duration::from_secs(20);
const MOST_NEWS: usize = 5;

/// What a step was about.
#[derive(Clone, Debug, Default)]
pub(crate) enum Focus {
    #[default]
    Screen,
    Node(NodeId),
    /// The subject of a check, which is only looked for if a report will show it.
    Words(Box<Target>),
}

/// A picture, which serves again until input is sent or the screen changes.
pub(super) struct Still {
    picture: Picture,
    tree: Arc<Tree>,
    viewport: Rect,
    acted_at: Instant,
    hidden: Vec<NodeId>,
}

impl Stage {
    /// Completes the view of a step that has just ended, if a reporter wants it.
    pub(crate) async fn view(&mut self, outcome: &mut StepOutcome) -> Option<View> {
        let failed = matches!(outcome.verdict, Verdict::Failed(_));
        let is_wanted = self.wants(failed);
        let seat = self.seats.get_mut(&self.seat_name()).filter(|seat| is_wanted && (failed || !seat.is_blank()))?;
        let taken = outcome.view.take();
        if !failed && taken.as_ref().is_some_and(|view| view.before) {
            return taken;
        }
        if failed {
            seat.still = None;
        }
        let (limit, secrets) = (seat.patience(), &self.setup.secrets);
        let view = guarded(limit, seat.view_now(outcome, secrets)).await;
        Some(View { comparison: taken.and_then(|view| view.comparison), ..view })
    }

    pub(super) fn wants(&self, failed: bool) -> bool {
        self.setup.detail >= if failed { Detail::Failures } else { Detail::Steps }
    }
}

impl Turn<'_> {
    /// Takes the picture now, since a press may take its target away.
    pub async fn view_before_press(&mut self, node: NodeId) {
        if self.setup.detail == Detail::Steps {
            let view = guarded(self.seat.patience(), self.seat.view(Some(node), &[], &self.setup.secrets)).await;
            self.outcome.view = Some(View { before: true, ..view });
        }
    }
}

impl Seat {
    pub fn patience(&self) -> Duration {
        if self.is_phone() { PHONE_PATIENCE } else { PATIENCE }
    }

    pub fn is_blank(&self) -> bool {
        self.fresh && self.platform == Platform::Web && self.screen.url.is_empty()
    }

    async fn view_now(&mut self, outcome: &StepOutcome, secrets: &Secrets) -> Result<View, Fault> {
        let candidates = match &outcome.verdict {
            Verdict::Failed(fault) => self.observe().await.map(|_| &fault.candidates[..])?,
            _ => self.loaded_screen(&mut Deadline::after(PATIENCE)).await.map(|_| &[])?,
        };
        let target = match &outcome.focus {
            Focus::Node(node) => Some(*node),
            Focus::Words(words) if candidates.is_empty() => {
                self.decide(|checker| Ok(checker.resolver.sighting(words))).await?.unwrap_or_default()
            }
            _ => None,
        };
        let mut view = self.view(target.filter(|_| candidates.is_empty()), candidates, secrets).await?;
        if view.marks.is_empty()
            && matches!(outcome.focus, Focus::Words(_))
            && matches!(&outcome.verdict, Verdict::Failed(fault) if fault.kind == FailureKind::Check)
        {
            let news = self.news().into_iter().filter_map(|node| mark(&self.screen, node, true, secrets));
            view.marks
                .extend(news.map(|mark| Mark { label: format!("{}, new since the last action", mark.label), ..mark }));
        }
        Ok(view)
    }

    /// The text that the last action brought, if it is little: often an error in place of what was expected.
    fn news(&self) -> Vec<NodeId> {
        let now = &self.screen;
        let Some(before) = self.memory.before.as_ref().filter(|_| now.terminal.is_none() && self.memory.stayed(now))
        else {
            return Vec::new();
        };
        let old: HashSet<_> = before.tree.iter().filter(is_words).map(Element::content).collect();
        let news: Vec<_> = now.tree.iter().filter(|run| is_words(run) && !old.contains(run.content())).collect();
        if news.len() > MOST_NEWS { Vec::new() } else { news.iter().map(|run| run.id).collect() }
    }

    async fn view(&mut self, target: Option<NodeId>, candidates: &[NodeId], secrets: &Secrets) -> Result<View, Fault> {
        let picture = self.picture(secrets).await;
        let screen = &self.screen;
        let marks = target.iter().map(|&node| (node, false)).chain(candidates.iter().map(|&node| (node, true)));
        Ok(View {
            url: without_password(&screen.url),
            problem: picture.as_ref().err().map(|fault| fault.message.clone()),
            picture: picture.ok(),
            marks: marks.filter_map(|(node, candidate)| mark(screen, node, candidate, secrets)).collect(),
            text: screen.terminal.as_ref().map(|terminal| terminal.text.clone()),
            ..View::default()
        })
    }

    /// A picture of the latest screen. If a secret came into view meanwhile, it is taken again.
    async fn picture(&mut self, secrets: &Secrets) -> Result<Picture, Fault> {
        if self.platform == Platform::Web && self.screen.dialog.is_some() {
            return Err(Fault::new(FailureKind::Driver, "a dialog of the browser holds the page"));
        }
        let find_secrets =
            |screen: &Screen| if secrets.is_empty() { Vec::new() } else { showing_secrets(screen, secrets) };
        let mut hidden = find_secrets(&self.screen);
        if let Some(still) = self.still.as_ref().filter(|still| still.shows(self, &hidden)) {
            return Ok(still.picture.clone());
        }
        for _ in 0..3 {
            let (tree, viewport) = (self.screen.tree.clone(), self.screen.viewport);
            let picture = self.take_picture(&hidden).await?;
            let showing = if secrets.is_empty() { Vec::new() } else { find_secrets(&self.observe().await?) };
            if showing == hidden {
                self.still = Some(Still { picture: picture.clone(), tree, viewport, acted_at: self.acted_at, hidden });
                return Ok(picture);
            }
            hidden = showing;
        }
        Err(Fault::new(FailureKind::Driver, "a secret kept moving on the screen"))
    }

    async fn take_picture(&mut self, hidden: &[NodeId]) -> Result<Picture, Fault> {
        if self.platform == Platform::Web {
            match self.session.query(Query::Glimpse(hidden.to_vec())).await {
                Ok(Reply::Jpeg(bytes)) => return Ok(Picture::new(bytes, "jpg")),
                Ok(_) | Err(DriverError::Unsupported(_)) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(Picture::new(self.png(hidden).await?, "png"))
    }

    /// The viewport, with these nodes of the latest screen blanked.
    pub async fn png(&mut self, hidden: &[NodeId]) -> Result<Vec<u8>, Fault> {
        // A phone's driver only passes the device's picture on.
        let blanks_here = cfg!(feature = "visual") && self.is_phone() && !hidden.is_empty();
        let query =
            if hidden.is_empty() || blanks_here { Query::Screenshot } else { Query::ScreenshotHiding(hidden.to_vec()) };
        match self.query(query).await? {
            #[cfg(feature = "visual")]
            Reply::Png(file) if blanks_here => crate::visual::blank(&file, &self.screen, hidden)
                .map_err(|error| Fault::new(FailureKind::Driver, format!("can't blank the screenshot: {error}"))),
            Reply::Png(file) => Ok(file),
            _ => Err(Fault::new(FailureKind::Driver, "the driver's screenshot is not a PNG")),
        }
    }
}

impl Still {
    fn shows(&self, seat: &Seat, hidden: &[NodeId]) -> bool {
        Arc::ptr_eq(&self.tree, &seat.screen.tree)
            && self.viewport == seat.screen.viewport
            && self.acted_at == seat.acted_at
            && self.hidden == hidden
    }
}

async fn guarded(limit: Duration, capture: impl Future<Output = Result<View, Fault>>) -> View {
    let problem = match timeout(limit, contain(capture)).await {
        Ok(Ok(Ok(view))) => return view,
        Ok(Ok(Err(fault))) => fault.message,
        Ok(Err(panic)) => format!("the driver panicked: {panic}"),
        Err(_) => format!("the app did not respond for {limit:?}"),
    };
    View { problem: Some(problem), ..View::default() }
}

pub(super) fn without_password(address: &str) -> String {
    match url::Url::parse(address) {
        Ok(mut url) if url.password().is_some() => url.set_password(None).map_or(String::new(), |()| url.into()),
        _ => address.to_owned(),
    }
}

fn is_words(element: &Element) -> bool {
    element.role == Role::Text && !element.content().is_empty()
}

fn mark(screen: &Screen, node: NodeId, candidate: bool, secrets: &Secrets) -> Option<Mark> {
    let element = screen.tree.get(node)?;
    let (bounds, view) = (element.bounds, Some(screen.viewport).filter(|view| view.area() > 0.0)?);
    let across = |length: f32| length / view.width;
    let down = |length: f32| length / view.height;
    let area = [across(bounds.x - view.x), down(bounds.y - view.y), across(bounds.width), down(bounds.height)];
    // A mention shortens what it quotes, and half a secret would not be masked.
    let label = match [element.content(), &element.value].iter().any(|text| secrets.mask(text) != *text) {
        true => "something that shows a secret".to_owned(),
        false if candidate && element.role != Role::Text => format!("{}{}", mention(element), whereabouts(element)),
        false => mention(element),
    };
    Some(Mark { area: area.map(|fraction| (fraction * 1e4).round() / 1e4), label, candidate })
}
