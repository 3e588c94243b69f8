//! A session as a person sees and uses it, while recording or while a run is halted. All that they do is traced.

mod identity;
mod input;
mod nodes;
mod offers;
mod pointer;
mod question;
mod typing;

use std::time::Duration;

use flow_syntax::{Check, Claim, Clause, Command, Direction, Distance, Platform, Step, TabName, Text};
use serde::Serialize;
use tokio::time::timeout;

pub use identity::{Identity, Letter, Mailbox};
pub use input::{Input, Press};
pub use nodes::{Explanation, Outline};
pub use offers::{Facet, Offer};
pub(crate) use question::Asked;
pub use question::{Answer, Question};

use super::giveaway::note_spelt_out;
use super::record::{Gesture, Line, Trace};
use crate::clause::{clauses, clauses_mut, only_step};
use crate::event::Failure;
use crate::fault::{Fault, flow_fault};
use crate::inspect::BLANK;
use crate::live::{Frame, Pointer};
use crate::panic::contain;
use crate::query::{Query, Reply};
use crate::screen::{Activity, Screen};
use crate::step::{Mode, Stage, Verdict};

/// A page that is being left gives no picture, and must not hold up input.
const FRAME_PATIENCE: Duration = Duration::from_secs(3);
const PHONE_FRAME_PATIENCE: Duration = Duration::from_secs(20);

/// A live session and the trace of what a person does in it. Each call is safe to drop.
pub struct Monitor<'m> {
    pub(crate) stage: &'m mut Stage,
    pub(crate) trace: &'m mut Trace,
}

/// What there is to say about a session beside its picture.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sight {
    /// `web`, `android`, `ios` or `terminal`.
    pub platform: String,
    /// The address of the page.
    pub url: String,
    /// The width and height of the viewport.
    pub size: (f32, f32),
    /// A page is on its way.
    pub loading: bool,
    /// Why it takes no input, such as how a terminal's program has ended.
    pub ended: Option<String>,
    /// Each tab's title, with the step that turns to it. The current one has none.
    pub tabs: Vec<(String, Option<String>)>,
    /// What the browser asks in a window of its own, which no picture shows.
    pub question: Option<Question>,
    /// It changes whenever the tree may have.
    pub revision: u64,
}

impl Monitor<'_> {
    /// A picture of the screen, unless it has none to give just now.
    pub async fn frame(&mut self) -> Option<Frame> {
        if self.platform() == Platform::Web && self.trace.screen.dialog.is_some() {
            return None;
        }
        let patience = if self.is_phone() { PHONE_FRAME_PATIENCE } else { FRAME_PATIENCE };
        let frame = timeout(patience, self.stage.live().ok()?.frame()).await.ok()?.ok()?;
        self.trace.frame = Some(frame.clone());
        Some(frame)
    }

    /// Returns once the screen may be other than it was at the last [`Self::look`].
    pub async fn changed(&mut self) {
        self.stage.session_changed().await;
    }

    /// Looks at the session, and follows it into a tab that has just opened.
    pub async fn look(&mut self) -> Result<Sight, Fault> {
        if self.stage.session().is_none() {
            let ended = Some("Nothing is open yet: the first step opens it".to_owned());
            return Ok(Sight { platform: self.platform().to_string(), ended, ..Sight::default() });
        }
        let mut tabs = Vec::new();
        if self.platform() == Platform::Web {
            if let Reply::Tabs(open) = self.stage.query(Query::Tabs).await? {
                tabs = open;
            }
            let newest = tabs.last().map(|tab| tab.id);
            let known = self.trace.newest_tab;
            self.trace.newest_tab = newest.max(known);
            if known.is_some() && newest > known && tabs.last().is_some_and(|tab| !tab.current) {
                // It may have closed again by now.
                let _ = self.run_step(&Command::SwitchTab(TabName::New).to_string(), None).await;
            }
        }
        let screen = self.observe().await?;
        let mask = |text: &str| self.stage.setup.secrets.mask(text);
        let turn_to = |index| Command::SwitchTab(TabName::At(flow_syntax::Ordinal::Nth(index + 1))).to_string();
        Ok(Sight {
            platform: self.platform().to_string(),
            url: mask(&screen.url),
            size: (screen.viewport.width, screen.viewport.height),
            loading: matches!(screen.pulse.activity, Activity::Loading(_)),
            ended: screen.terminal.as_ref().and_then(|it| it.exit.as_ref()).map(|exit| format!("The program {exit}")),
            tabs: (tabs.iter().enumerate())
                .map(|(index, tab)| (mask(&tab.title), (!tab.current).then(|| turn_to(index))))
                .collect(),
            revision: screen.pulse.revision.0,
            question: self.question(&screen),
        })
    }

    /// Runs one step with no model, and traces it if it passes. A `value` takes the place of the `"…"` in an [`Offer`]'s step.
    pub async fn run_step(&mut self, text: &str, value: Option<&str>) -> Result<(), Box<Failure>> {
        let step = self.read_step(text, value)?;
        let takes_baseline = self.trace.owns_baselines && has_baseline(&step);
        if takes_baseline {
            self.fix_the_view().await?;
        }
        let before = self.observe().await.unwrap_or_default();
        self.trace.secret_values().iter().for_each(|value| self.stage.setup.secrets.remember(value));
        let updates = std::mem::replace(&mut self.stage.setup.update_baselines, takes_baseline);
        let mode = std::mem::replace(&mut self.stage.setup.ladder.mode, Mode::Replay);
        let outcome = contain(self.stage.run(&step)).await;
        self.stage.setup.ladder.mode = mode;
        self.stage.setup.update_baselines = updates;
        let fault = match outcome.map(|outcome| outcome.verdict) {
            Ok(Verdict::Failed(fault)) => fault,
            Ok(_) => {
                self.trace.add(Gesture::Step(Box::new(step)), before);
                return Ok(());
            }
            Err(panic) => flow_fault(format!("the step panicked: {panic}")),
        };
        let mut failure = Failure::in_source("step".as_ref(), &step.text, step.span, fault);
        failure.mask(&self.stage.setup.secrets);
        Err(failure.into())
    }

    /// Traces a step without running it, such as a check that the app does not meet yet.
    pub fn keep_step(&mut self, text: &str, value: Option<&str>) -> Result<(), Box<Failure>> {
        let step = self.read_step(text, value)?;
        self.trace.add(Gesture::Step(Box::new(step)), self.trace.screen.clone());
        Ok(())
    }

    /// Adds a note, which becomes a comment.
    pub fn note(&mut self, text: &str) {
        self.trace.add(Gesture::Note(text.to_owned()), self.trace.screen.clone());
    }

    /// While paused, input reaches the app and is not traced. Checks and notes still are.
    pub fn pause(&mut self, paused: bool) {
        self.trace.is_paused = paused;
    }

    /// The steps that the trace comes to so far.
    pub fn lines(&self) -> Vec<Line> {
        self.trace.synthesize().0
    }

    /// Whether anything was done that may have changed the app.
    pub fn has_input(&self) -> bool {
        self.trace.has_input()
    }

    fn read_step(&mut self, text: &str, value: Option<&str>) -> Result<Step, Box<Failure>> {
        let read = |text: &str| {
            only_step(text.trim()).ok_or_else(|| Failure::of_file("step", flow_fault("give one step, with no header")))
        };
        let mut step = read(text)?;
        if let Some(value) = value {
            for clause in clauses_mut(&mut step) {
                clause.texts_mut(&mut |text| {
                    if text.plain() == BLANK {
                        *text = Text::quoted(value);
                    }
                });
            }
            step = read(&step.to_string())?;
        }
        note_spelt_out(&step, &self.stage.setup.secrets);
        Ok(step)
    }

    /// A baseline must show what a replay will: the pointer where it last pressed, and the page scrolled as steps say.
    async fn fix_the_view(&mut self) -> Result<(), Box<Failure>> {
        if self.platform() != Platform::Web {
            return Ok(());
        }
        if let Ok(screen) = self.observe().await
            && self.trace.has_scrolled(&screen)
        {
            let top = Command::Scroll(None, Direction::Up, Distance::End);
            let down = Some(screen.viewport.y as u32).filter(|&pixels| pixels > 0);
            let down = down.map(|pixels| Command::Scroll(None, Direction::Down, Distance::Pixels(pixels)));
            for command in std::iter::once(top).chain(down) {
                Box::pin(self.run_step(&command.to_string(), None)).await?;
            }
        }
        let _ = self.stage.point_live(Pointer::Move(self.trace.last_press.unwrap_or((-1.0, -1.0)))).await;
        Ok(())
    }

    async fn observe(&mut self) -> Result<Screen, Fault> {
        let screen = self.stage.observe().await?;
        self.trace.see(&screen);
        Ok(screen)
    }

    fn platform(&self) -> Platform {
        self.stage.current_platform()
    }

    fn is_phone(&self) -> bool {
        matches!(self.platform(), Platform::Android | Platform::Ios)
    }
}

fn has_baseline(step: &Step) -> bool {
    clauses(step).any(|clause| matches!(clause, Clause::Check(Check { claim: Claim::Baseline { .. }, .. })))
}
