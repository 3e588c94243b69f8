//! Puts a question to the planner: looks, shows it the screen, and keeps to the budget.

use flow_syntax::{Clause, Command, Platform};
use futures::future::BoxFuture;
use url::Url;

use super::trail::Trail;
use super::view::{Sight, USUAL_TOKENS, sight};
use super::wording::Wording;
use crate::check::{Checker, Doubt};
use crate::describe::excerpt;
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::planner::{Aim, Answer, Image, Planner, PlannerError, Question, Usage};
use crate::screen::{NodeId, Screen};
use crate::step::{Stage, StepOutcome};

/// So many answers in a row may be of no use.
const MOST_SETBACKS: usize = 3;

/// Why a model did not carry a part.
pub(super) enum Setback {
    /// The part is as the grammar or the lock left it, and this is to be added.
    Declined(String),
    /// The model can't be asked.
    Unavailable(String),
    Failed(Fault),
}

impl From<Fault> for Setback {
    fn from(fault: Fault) -> Self {
        Self::Failed(fault)
    }
}

impl Setback {
    /// `own` is the fault that made the part climb.
    pub fn into_fault(self, own: Option<Fault>) -> Fault {
        match (self, own.filter(|fault| fault.kind != FailureKind::NeedsModel)) {
            (Self::Declined(why) | Self::Unavailable(why), Some(own)) => Fault { open: false, ..own.note(why) },
            (Self::Declined(why), None) => Fault::new(FailureKind::Target, why),
            (Self::Unavailable(why), None) => model_fault(why),
            (Self::Failed(fault), Some(own)) if fault.kind == FailureKind::Model => {
                fault.note(format!("it was asked because: {}", own.message))
            }
            (Self::Failed(fault), _) => fault,
        }
    }
}

pub(super) fn model_fault(message: impl Into<String>) -> Fault {
    Fault::new(FailureKind::Model, message)
}

/// The questions about one part, and what has come of them so far.
pub(super) struct Inquiry {
    pub aim: Aim,
    pub wording: Wording,
    pub remark: Option<String>,
    pub budget: usize,
    /// The last question had a screenshot.
    pub is_pictured: bool,
    wants_picture: bool,
    sought: String,
    setbacks: usize,
}

impl Inquiry {
    /// Has the question asked again, with the reason, unless that has happened too often.
    pub fn object(&mut self, why: impl Into<String>) -> Result<(), Fault> {
        let why = why.into();
        self.setbacks += 1;
        self.remark = Some(format!("Your last answer was not taken: {why}."));
        if self.setbacks < MOST_SETBACKS {
            Ok(())
        } else {
            Err(model_fault(format!("the model gave no answer that could be used: {why}")))
        }
    }

    /// An answer was of use, and the next question is a new one.
    pub fn advance(&mut self) {
        (self.remark, self.setbacks, self.wants_picture) = (None, 0, false);
    }
}

impl Sight {
    pub fn node(&self, number: usize) -> Result<NodeId, String> {
        let node = number.checked_sub(1).and_then(|index| self.nodes.get(index));
        node.copied().ok_or_else(|| format!("there is no element #{number}"))
    }
}

type Method<T> =
    for<'a> fn(&'a dyn Planner, &'a Question, &'a mut Usage) -> BoxFuture<'a, Result<Answer<T>, PlannerError>>;

impl Stage {
    pub(super) fn inquire(&mut self, aim: Aim, words: &str) -> Result<Inquiry, Fault> {
        let wording = Wording::new(words, &self.setup)?;
        let origins = &mut self.setup.ladder.origins;
        origins.allow_named(&wording.shown);
        self.setup.base_url.iter().chain(&self.setup.visited).for_each(|url| origins.allow(url));
        let (remark, sought) = (None, String::new());
        Ok(Inquiry {
            aim,
            wording,
            remark,
            budget: USUAL_TOKENS,
            is_pictured: false,
            wants_picture: false,
            sought,
            setbacks: 0,
        })
    }

    /// The settled screen.
    pub(super) async fn look(&mut self, outcome: &mut StepOutcome) -> Result<Screen, Fault> {
        let turn = self.turn(&Clause::Do(Command::Settle), false, outcome).await?;
        let mut deadline = turn.deadline();
        turn.seat.settled_screen(&mut deadline).await
    }

    /// Makes a pure decision about the screen that was last looked at.
    pub(super) async fn decide<T: Send>(
        &mut self,
        decision: impl Fn(Checker) -> Result<T, Doubt> + Send,
    ) -> Result<T, Fault> {
        self.seat().await?.0.decide(decision).await?
    }

    /// Looks, and fails if an act of the model has led to a site that the flow has neither named nor visited.
    pub(super) async fn look_after_act(&mut self, outcome: &mut StepOutcome) -> Result<Screen, Fault> {
        let screen = self.look(outcome).await?;
        let url =
            Url::parse(&screen.url).ok().filter(|url| self.seat_name().0 == Platform::Web && url.scheme() != "about");
        match url.filter(|url| !self.setup.ladder.origins.allows(url)) {
            Some(url) => Err(super::act::off_limits(&url)),
            None => Ok(screen),
        }
    }

    /// Counts what the planner has cost, for the step and for the run.
    pub(super) fn spend(&self, usage: Usage, outcome: &mut StepOutcome) {
        outcome.usage += usage;
        *self.setup.ladder.spent() += usage;
    }

    fn begin_call(&self, planner: &dyn Planner, outcome: &mut StepOutcome) -> Result<(), Fault> {
        let mut run = self.setup.ladder.spent();
        if let Some((cap, most)) = planner.limits().reached(&outcome.usage, &run) {
            let fault = model_fault(format!("the model's budget is spent: {cap} is {most}"));
            return Err(fault.help("split the step into smaller ones, or raise the limit"));
        }
        // Counted at once, so that flows side by side can't pass the cap together.
        run.calls += 1;
        outcome.usage.calls += 1;
        Ok(())
    }

    /// Asks until there is an answer, or the reason why there is none. The screen stays the one that it is about.
    pub(super) async fn ask<T: Send>(
        &mut self,
        inquiry: &mut Inquiry,
        trail: &Trail,
        method: Method<T>,
        outcome: &mut StepOutcome,
    ) -> Result<(Sight, Result<T, String>), Setback> {
        let planner = self.setup.ladder.planner().ok_or_else(|| self.without_model(None))?;
        loop {
            let (sight, question) = self.question(inquiry, trail, outcome).await?;
            self.begin_call(&*planner, outcome)?;
            let mut usage = Usage::default();
            let answer = method(&*planner, &question, &mut usage).await;
            self.spend(Usage { calls: 0, ..usage }, outcome);
            match answer {
                Ok(Answer::Given(given)) => return Ok((sight, Ok(given))),
                Ok(Answer::Unable(why)) => return Ok((sight, Err(excerpt(&why)))),
                Ok(Answer::NeedsImage) if inquiry.is_pictured => {
                    inquiry.object("the screenshot is attached already")?
                }
                Ok(Answer::NeedsImage) => inquiry.wants_picture = true,
                Ok(Answer::Search(words)) if sight.view.pruned && words != inquiry.sought => inquiry.sought = words,
                Ok(Answer::Search(_)) => inquiry.object("a search would show nothing more")?,
                Err(PlannerError::Malformed(why)) => inquiry.object(why)?,
                Err(PlannerError::Unavailable(why)) => {
                    outcome.usage.calls -= 1;
                    self.setup.ladder.spent().calls -= 1;
                    return Err(Setback::Unavailable(why));
                }
                Err(PlannerError::Failed(why)) => return Err(model_fault(why).into()),
            }
        }
    }

    async fn question(
        &mut self,
        inquiry: &mut Inquiry,
        trail: &Trail,
        outcome: &mut StepOutcome,
    ) -> Result<(Sight, Question), Fault> {
        let screen =
            if outcome.usage.calls == 0 { self.look(outcome).await? } else { self.look_after_act(outcome).await? };
        self.setup.ladder.origins.allow(&screen.url);
        let (wording, secrets) = (&inquiry.wording, &self.setup.secrets);
        let sought = format!("{0} {0} {1}", inquiry.sought, wording.shown);
        let sight = sight(&screen, self.seat_name().0, &sought, inquiry.budget, secrets);
        let mut question = Question {
            words: wording.shown.clone(),
            aim: inquiry.aim,
            done: trail.steps.iter().map(|step| wording.veiled(&step.clause, &self.setup)).collect(),
            remark: inquiry.remark.as_ref().map(|remark| secrets.mask(remark)),
            view: sight.view.clone(),
            images: wording
                .files
                .iter()
                .filter_map(|path| reference_image(path).transpose())
                .collect::<Result<_, _>>()?,
        };
        inquiry.is_pictured =
            screen.dialog.is_none() && (inquiry.wants_picture || sight.says_too_little || !question.images.is_empty());
        if inquiry.is_pictured {
            let bytes = self.turn(&Clause::Do(Command::Settle), false, outcome).await?.screenshot().await?;
            question.images.push(Image { name: None, media_type: "image/png", bytes });
        }
        Ok((sight, question))
    }
}

/// Only pictures are sent: of any other file, a model learns the name alone.
fn reference_image(path: &std::path::Path) -> Result<Option<Image>, Fault> {
    let media_type = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => "image/png",
        Some("jpg" | "jpeg") => "image/jpeg",
        Some("gif") => "image/gif",
        Some("webp") => "image/webp",
        _ => return Ok(None),
    };
    let bytes = std::fs::read(path).map_err(|error| flow_fault(format!("can't read {}: {error}", path.display())))?;
    Ok(Some(Image { name: path.file_name().map(|name| name.to_string_lossy().into()), media_type, bytes }))
}
