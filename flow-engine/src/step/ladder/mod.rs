//! Takes each part of a step up the ladder: its lock entry if it has one, else the grammar, and then a model.

mod act;
mod ask;
mod goal;
mod identity;
mod judge;
mod label;
mod mend;
mod origin;
mod outline;
mod phrasing;
mod point;
mod proof;
mod read;
mod repeat;
mod task;
mod trail;
mod view;
mod wording;

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use flow_syntax::{Clause, Command, Platform, Sentence, Spanned, Step, UnknownName};
use futures::future::BoxFuture;
pub(crate) use mend::{Authoring, Findings, Purpose};
use origin::Origins;
pub(crate) use phrasing::passwords_in;
pub(super) use phrasing::references_in;

use task::Task;
use trail::{Drift, Trail};

use super::{Stage, StepOutcome};
use crate::clause::targets_of;
use crate::event::{Repair, Rung};
use crate::fault::{FailureKind, Fault};
use crate::lock::{Lock, Slot, would_change};
use crate::planner::{Planner, Usage};

/// When a model may be asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Never. A step that neither the grammar nor the lock can carry fails.
    Replay,
    /// For what neither the grammar nor the lock can carry. Its decisions go into the lock.
    #[default]
    Hybrid,
    /// For the element of every action. Exact checks stay exact, and the lock is neither read nor written.
    Ai,
}

impl FromStr for Mode {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        match text.to_lowercase().as_str() {
            "replay" => Ok(Self::Replay),
            "hybrid" => Ok(Self::Hybrid),
            "ai" => Ok(Self::Ai),
            _ => Err(UnknownName { found: text.to_owned(), expected: "a mode: replay, hybrid or ai" }),
        }
    }
}

/// The upper rungs, and what one flow has learnt on them.
#[derive(Clone, Default)]
pub(crate) struct Ladder {
    pub mode: Mode,
    /// A change to the lock is a failure.
    pub locked: bool,
    pub planner: Option<Arc<dyn Planner>>,
    /// The flow whose lock is read.
    pub flow: Option<PathBuf>,
    /// The lock is not written.
    pub is_trial: bool,
    /// That of the file that is being played.
    pub lock: Lock,
    /// One for each use of a sub-flow, with the sub-flow's steps. While it plays, its caller's lock waits in its place.
    pub sub_flow_locks: Vec<(Lock, Vec<String>)>,
    pub authoring: Option<Authoring>,
    /// By all flows of the engine.
    spent: Arc<Mutex<Usage>>,
    origins: Origins,
    /// The sentence that is being played is a condition.
    pub(super) in_condition: bool,
}

impl Ladder {
    fn spent(&self) -> MutexGuard<'_, Usage> {
        self.spent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn planner(&self) -> Option<Arc<dyn Planner>> {
        self.planner.clone().filter(|_| self.mode != Mode::Replay)
    }
}

/// What climbs as one: a clause, or words that the grammar refused.
#[derive(Clone, Copy)]
enum Part<'a> {
    /// With its words as they are written, where it is all of its sentence.
    Clause(&'a Clause, Option<&'a str>),
    Words(&'a str, &'a Fault),
}

impl Stage {
    pub(super) fn begin_step(&mut self, step: &Step) {
        let platform = self.seat_name().0;
        let ladder = &mut self.setup.ladder;
        ladder.in_condition = false;
        ladder.lock.begin_step(platform, &step.text);
        if ladder.planner.is_some() {
            self.seats.values().for_each(|seat| ladder.origins.allow(&seat.screen.url));
        }
    }

    /// Whether the lock settles that this reading is the one that was meant.
    pub(super) fn is_locked(&self, clause: &Clause) -> bool {
        let lock = &self.setup.ladder.lock;
        !lock.is_empty() && lock.knows(self.seat_name().0, &clause.to_string())
    }

    pub(super) async fn climb_clause(
        &mut self,
        clause: &Spanned<Clause>,
        sentence: &Sentence,
        hasty: bool,
        outcome: &mut StepOutcome,
    ) -> Result<(), Fault> {
        let ladder = &self.setup.ladder;
        if ladder.planner.is_none() && ladder.lock.is_empty() && ladder.mode != Mode::Ai {
            return self.clause(&clause.value, hasty, outcome).await;
        }
        let written = (clause.span == sentence.span).then_some(sentence.text.as_str());
        match Box::pin(self.climb(Part::Clause(&clause.value, written), hasty, outcome)).await {
            Err(fault) if !hasty && self.may_mend(&fault) => Box::pin(self.mend(clause, fault, outcome)).await,
            climbed => climbed,
        }
    }

    /// Checks and plain steps within the words are taken out, so that what can be exact stays exact.
    pub(super) fn climb_words<'a>(
        &'a mut self,
        sentence: &'a Sentence,
        refusal: Fault,
        hasty: bool,
        outcome: &'a mut StepOutcome,
    ) -> BoxFuture<'a, Result<(), Fault>> {
        Box::pin(async move {
            let ladder = &self.setup.ladder;
            let is_plain = |words: &str| {
                !phrasing::quotations(words).is_empty()
                    && self.read_again(words).is_some_and(|read| read.readings.is_ok())
            };
            let pieces = phrasing::pieces(&sentence.text, is_plain);
            if pieces.len() < 2 || ladder.in_condition || ladder.planner().is_none() && ladder.lock.is_empty() {
                return self.climb(Part::Words(&sentence.text, &refusal), hasty, outcome).await;
            }
            let in_place = self.setup.ladder.authoring.take();
            let mut played = Ok(());
            for piece in pieces {
                played = match self.read_again(piece) {
                    Some(piece) => self.sentence(&piece, hasty, outcome).await,
                    None => self.climb(Part::Words(piece, &refusal), hasty, outcome).await,
                };
                if played.is_err() {
                    break;
                }
            }
            self.setup.ladder.authoring = in_place;
            played.map_err(|fault| Fault { span: Some(sentence.span), ..fault })
        })
    }

    /// Parses words of the flow, or of its lock, as a sentence for the current platform.
    fn read_again(&self, words: &str) -> Option<Sentence> {
        let opening = if self.seat_name().0 == Platform::Terminal { "In the terminal, " } else { "" };
        let [step] = <[Step; 1]>::try_from(flow_syntax::parse(&format!("{opening}{words}")).ok()?.steps).ok()?;
        step.condition.is_none().then_some(step.body)
    }

    async fn climb(&mut self, part: Part<'_>, hasty: bool, outcome: &mut StepOutcome) -> Result<(), Fault> {
        let words = match part {
            Part::Clause(clause, _) => clause.to_string(),
            Part::Words(words, _) => words.to_owned(),
        };
        if let Part::Words(..) = part {
            self.supply(&wording::referring_as(&words), outcome).await?;
        }
        let platform = self.seat_name().0;
        let slot = self.setup.ladder.lock.begin_part(platform, &words);
        let mut trail = Trail::default();
        if let Some((entry, secrets)) = &slot.held {
            outcome.rung = outcome.rung.max(Rung::Lock);
            match self.replay(entry, secrets, hasty, &mut trail, outcome).await? {
                None => return Ok(()),
                drift => trail.drift = drift,
            }
        }
        let (task, fault) = match self.try_grammar(part, hasty, &mut trail, outcome).await {
            Ok(()) => {
                let reason = trail.drift.map(|drift| drift.fault.message);
                return self.relock(slot, Vec::new(), reason, outcome);
            }
            Err(refused) => refused,
        };
        let fault = match &trail.drift {
            Some(Drift { fault, lost: Some(_) }) => Some(fault.clone()),
            _ => fault,
        };
        let Some(task) = task.filter(|_| self.setup.ladder.planner().is_some()) else {
            return Err(self.without_model(fault));
        };
        let reason = match &trail.drift {
            Some(drift) => drift.lost.as_ref().map(|_| drift.fault.message.clone()),
            None => fault.as_ref().filter(|_| task.is_repair()).map(|fault| fault.message.clone()),
        };
        self.carry_out(&task, &mut trail, outcome).await.map_err(|setback| setback.into_fault(fault))?;
        outcome.rung = Rung::Model;
        let lines = self.lines_of(&trail, &words, outcome);
        if let Some(reason) = reason.clone().filter(|_| slot.held.is_none()) {
            let done: Vec<_> = trail.steps.iter().map(|step| step.to_string()).collect();
            note_repair(outcome, reason, crate::lock::difference(&[words], &done));
            return self.relock(slot, lines, None, outcome);
        }
        self.relock(slot, lines, reason, outcome)
    }

    /// Plays a part as it is written. Where that fails or is passed over, says what a model would have to do.
    async fn try_grammar(
        &mut self,
        part: Part<'_>,
        hasty: bool,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Result<(), (Option<Task>, Option<Fault>)> {
        let (clause, written) = match part {
            Part::Clause(clause, written) => (clause, written),
            Part::Words(words, refusal) => {
                return Err((Some(Task::of_words(words, self.setup.ladder.in_condition)), Some(refusal.clone())));
            }
        };
        if let Some(task) =
            self.task_before_grammar(clause, hasty, outcome).await.map_err(|fault| (None, Some(fault)))?
        {
            return Err((Some(task), None));
        }
        let acted_at = |stage: &Self| stage.seats.get(&stage.seat_name()).map(|seat| seat.acted_at);
        self.turn_if_needed(clause, outcome).await.map_err(|fault| (None, Some(fault)))?;
        let before = acted_at(self);
        let Err(fault) = self.clause(clause, hasty || trail.drift.is_some(), outcome).await else { return Ok(()) };
        let has_sent = acted_at(self) != before;
        let task = match (Task::of_clause(clause, &fault, has_sent, hasty && !self.setup.ladder.in_condition), written)
        {
            (Some(Task::Point(Clause::Do(Command::Fill(..) | Command::Set(..)), _)), Some(words))
                if phrasing::sets_the_scene(words) =>
            {
                Some(Task::Goal(words.to_owned(), false))
            }
            (task, _) => task,
        };
        if has_sent && matches!(task, Some(Task::Goal(..))) {
            trail.cannot_lock("the grammar had done some of it before the model was asked");
        }
        Err((task.filter(|task| !(task.is_repair() && self.may_mend(&fault))), Some(fault)))
    }

    /// Opens the first page, so that loading it does not count as input of the clause.
    async fn turn_if_needed(&mut self, clause: &Clause, outcome: &mut StepOutcome) -> Result<(), Fault> {
        if self.seat_name().0 == Platform::Web && !targets_of(clause).is_empty() {
            self.turn(clause, true, outcome).await?;
        }
        Ok(())
    }

    fn without_model(&self, fault: Option<Fault>) -> Fault {
        let ladder = &self.setup.ladder;
        let fault =
            fault.unwrap_or_else(|| Fault::new(FailureKind::NeedsModel, "in ai mode, a model chooses each action"));
        match ladder.mode {
            _ if fault.kind != FailureKind::NeedsModel || ladder.planner().is_some() => fault,
            Mode::Replay => fault.note("only a model could carry it, and replay mode asks none"),
            _ => fault.note("only a model could carry it, and none is configured"),
        }
    }

    /// Puts a decision into the lock, and reports it as a repair if there is a reason for one.
    fn relock(
        &mut self,
        slot: Slot,
        lines: Vec<crate::lock::Line>,
        reason: Option<String>,
        outcome: &mut StepOutcome,
    ) -> Result<(), Fault> {
        // A condition that the model answered without evidence may well have it again next time.
        if lines.is_empty() && (slot.held.is_none() || self.setup.ladder.in_condition) {
            return Ok(());
        }
        let ladder = &mut self.setup.ladder;
        let diff = ladder.lock.set(slot, lines, &self.setup.secrets);
        if let Some(diff) = diff.clone().filter(|_| ladder.locked && ladder.lock.is_kept()) {
            return Err(would_change(reason.into_iter().chain([diff.join("\n")]).collect()));
        }
        if let Some(reason) = reason {
            note_repair(outcome, reason, diff.unwrap_or_default());
        }
        Ok(())
    }
}

fn note_repair(outcome: &mut StepOutcome, reason: String, diff: Vec<String>) {
    outcome.repair.get_or_insert(Repair { reason, diff: Vec::new() }).diff.extend(diff);
}
