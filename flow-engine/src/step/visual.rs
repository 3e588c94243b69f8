//! Compares the pixels of the screen, or of an element, with a stored baseline.

use std::time::Duration;

use flow_syntax::{Mask, Platform, Target};

use super::baseline::{HOW_TO_ACCEPT, Likeness};
use super::snapshot::showing_secrets;
use super::turn::Turn;
use super::wait::Deadline;
use crate::action::Action;
use crate::baseline::{Baseline, file_fault};
use crate::check::{Checker, Doubt};
use crate::event::{Artifact, Comparison, Picture, View};
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::pattern::Pattern;
use crate::query::{Query, Reply};
use crate::resolve::{Miss, Want};
use crate::screen::{NodeId, Rect};
use crate::visual::{Difference, Raster};

/// Pixels change without a change to the tree, as when an image arrives or a canvas is drawn.
const CAPTURE_PERIOD: Duration = Duration::from_millis(100);
/// Even past its deadline, a screen gets so many captures to show that it is still.
const LEAST_CAPTURES: usize = 3;

/// Where things are on one screen.
#[derive(PartialEq)]
struct Framing {
    viewport: Rect,
    element: Option<(NodeId, Rect)>,
    masks: Vec<Rect>,
}

impl Turn<'_> {
    pub async fn match_picture(&mut self, likeness: &Likeness<'_>, mut deadline: Deadline) -> Result<(), Fault> {
        let viewport = self.seat.settled_screen(&mut deadline).await?.viewport;
        self.refuse_under_dialog()?;
        let baseline = Baseline::new(&self.setup.file, likeness.name, self.seat.platform, viewport, "png");
        let stored = match baseline.load(|path| Raster::decode(&std::fs::read(path)?)) {
            Err(_) if self.setup.update_baselines => None,
            stored => stored?,
        };
        let (mut previous, mut captures) = (None, 0);
        let (actual, is_still) = loop {
            let actual = self.capture(likeness, &mut deadline).await?;
            if stored.as_ref().is_some_and(|stored| Difference::between(stored, &actual).is_within(likeness.tolerance))
            {
                baseline.withdraw_candidate();
                return Ok(());
            }
            captures += 1;
            let is_still =
                previous.is_some_and(|last| Difference::between(&last, &actual).is_within(likeness.tolerance));
            let is_first_baseline = is_still && stored.is_none();
            let had_its_chance = is_still || captures >= LEAST_CAPTURES;
            if is_first_baseline || had_its_chance && self.gives_up(&deadline) {
                break (actual, is_still);
            }
            previous = Some(actual);
            tokio::time::sleep(CAPTURE_PERIOD).await;
            self.seat.settled_screen(&mut deadline).await?;
        };

        let file = actual.encode().map_err(file_fault)?;
        if self.setup.update_baselines && is_still {
            baseline.accept(&file)?;
            self.outcome.artifacts.push(Artifact { path: baseline.path, intent: "the new baseline".into() });
            return Ok(());
        }
        baseline.propose(&file)?;
        let subject = likeness.of.map_or("the screen".into(), Target::to_string);
        let mut fault = Fault::new(
            FailureKind::Check,
            format!("expected that {subject} looks like the baseline {:?}", likeness.name),
        );
        let mut comparison = Comparison { baseline: None, actual: Picture::new(file, "png"), diff: None };
        if let Some(stored) = stored {
            let difference = Difference::between(&stored, &actual);
            let picture = |raster: &Raster| raster.encode().ok().map(|file| Picture::new(file, "png"));
            (comparison.baseline, comparison.diff) = (picture(&stored), picture(&difference.picture(&actual)));
            fault = fault.note(difference.to_string());
        } else {
            fault = fault.note(format!("there is no baseline {}", baseline.path.display()));
        }
        fault = fault.note(format!("the capture is saved as {}", baseline.candidate.display()));
        self.outcome.view = Some(View { comparison: Some(comparison), ..View::default() });
        self.outcome.artifacts.push(Artifact { path: baseline.candidate, intent: "a candidate baseline".into() });
        Err(match is_still {
            true => fault.help(HOW_TO_ACCEPT),
            false => fault.note("it never held still").help("leave out what moves, as in `…, ignoring the clock`"),
        })
    }

    /// The pixels to compare, from a moment at which the element and the masks stayed where they were.
    async fn capture(&mut self, likeness: &Likeness<'_>, deadline: &mut Deadline) -> Result<Raster, Fault> {
        let mut framing = self.frame_in_view(likeness, deadline).await?;
        for _ in 0..LEAST_CAPTURES * 2 {
            let Reply::Png(file) = self.seat.query(Query::Screenshot).await? else { break };
            self.seat.observe().await?;
            let after = self.frame_in_view(likeness, deadline).await?;
            if (after.viewport, after.element) == (framing.viewport, framing.element) {
                // A mask covers both of its places, as the picture may show either.
                framing.masks.extend(after.masks);
                return framing.cut(&file);
            }
            framing = after;
        }
        Err(Fault::new(FailureKind::Check, "no picture could be taken with the screen at rest"))
    }

    /// Waits for the element, and scrolls to it. A part of it would prove nothing about the rest.
    async fn frame_in_view(&mut self, likeness: &Likeness<'_>, deadline: &mut Deadline) -> Result<Framing, Fault> {
        let mut has_scrolled = false;
        loop {
            match self.seat.decide(|checker| frame(checker, likeness)).await? {
                Ok(mut framing) => match framing.element.filter(|element| !holds(framing.viewport, element.1)) {
                    None => {
                        let secrets = showing_secrets(&self.seat.screen, &self.setup.secrets);
                        framing
                            .masks
                            .extend(secrets.iter().filter_map(|&id| Some(self.seat.screen.tree.get(id)?.bounds)));
                        // Glyphs reach a little past their boxes, except in a terminal.
                        let margin = if self.seat.platform == Platform::Terminal { 0.0 } else { 1.0 };
                        framing.masks.iter_mut().for_each(|mask| *mask = grown(*mask, margin));
                        return Ok(framing);
                    }
                    Some((node, _)) if !has_scrolled => {
                        has_scrolled = true;
                        self.send_now(Action::Reveal(node)).await?;
                    }
                    Some((_, Rect { width, height, .. })) => {
                        let message =
                            format!("the element is {width:.0}x{height:.0}, and not all of it comes into view");
                        return Err(Fault::new(FailureKind::Target, message)
                            .help("compare its parts, or set a larger @viewport"));
                    }
                },
                Err(fault) if fault.kind == FailureKind::Flow || self.gives_up(deadline) => return Err(fault),
                Err(_) => self.seat.await_change(deadline, None).await?,
            }
            self.seat.settled_screen(deadline).await?;
        }
    }
}

impl Framing {
    fn cut(&self, screenshot: &[u8]) -> Result<Raster, Fault> {
        let mut picture = Raster::decode(screenshot).map_err(|error| {
            Fault::new(FailureKind::Driver, format!("the driver's screenshot is not a PNG: {error}"))
        })?;
        for &mask in &self.masks {
            picture.mask(&picture.area_of(mask, self.viewport));
        }
        if let Some((_, bounds)) = self.element {
            picture = picture.crop(&picture.area_of(bounds, self.viewport));
        }
        if picture.is_all_masked() {
            return Err(flow_fault("nothing is left to compare: it is all masked, or has no size"));
        }
        Ok(picture)
    }
}

fn frame(checker: Checker, likeness: &Likeness) -> Result<Framing, Doubt> {
    let (resolver, screen) = (checker.resolver, checker.resolver.screen);
    // What is compared is never left to a model's choice.
    let exact = |doubt| match doubt {
        Doubt::Fails(fault) => Doubt::Fails(Fault { open: false, ..fault }),
        needs => needs,
    };
    let place = likeness.of.map(|target| resolver.aim(target, Want::Sight, "")).transpose().map_err(exact)?;
    let mut masks = Vec::new();
    for mask in likeness.masks {
        match mask {
            Mask::Pattern(pattern) => {
                let page = &screen.tree.page_text().written;
                for range in Pattern::new(&pattern.plain())?.ranges(&page.text)? {
                    masks.extend(page.runs_in(&screen.tree, range).iter().map(|run| run.bounds));
                }
            }
            Mask::Element(target) => match resolver.find(target, Want::Sight) {
                Ok(found) => masks.extend(found.places.iter().map(|place| place.bounds())),
                Err(Miss::Needs(query)) => return Err(query.into()),
                Err(_) => {}
            },
        }
    }
    Ok(Framing { viewport: screen.viewport, element: place.map(|place| (place.element.id, place.bounds())), masks })
}

fn grown(bounds: Rect, by: f32) -> Rect {
    Rect::new(bounds.x - by, bounds.y - by, bounds.width + 2.0 * by, bounds.height + 2.0 * by)
}

fn holds(viewport: Rect, inner: Rect) -> bool {
    let outer = grown(viewport, 0.9);
    outer.x <= inner.x && outer.y <= inner.y && inner.right() <= outer.right() && inner.bottom() <= outer.bottom()
}
