//! What a model would have to do for a part that the grammar could not carry, if it may do anything.

use flow_syntax::{Check, Claim, Clause, Command, Platform, Source, Target};

use super::ask::Setback;
use super::label::{Grade, firmest, is_vague};
use super::point::want_of;
use super::trail::Trail;
use super::{Mode, phrasing};
use crate::check::Checker;
use crate::clause::targets_of;
use crate::fault::{FailureKind, Fault};
use crate::planner::Aim;
use crate::resolve::Miss;
use crate::step::references::filled;
use crate::step::{Stage, StepOutcome};

pub(super) enum Task {
    /// Words to carry out. True if they may turn out to need no act.
    Goal(String, bool),
    /// An action that lacks only this target.
    Point(Clause, Target),
    /// A check or a reading that lacks only this subject.
    Subject(Clause, Target),
    /// An action whose target is covered.
    Unblock(Clause),
    Claim(String),
    /// What to read, and the variable that keeps it.
    Read(String, Option<String>),
    /// What is repeated, what ends it, and the most rounds.
    Until(String, String, Option<u32>),
}

impl Task {
    pub fn of_words(words: &str, is_condition: bool) -> Self {
        match (phrasing::reading(words), phrasing::until(words)) {
            _ if is_condition || phrasing::asks_to_verify(words) => Self::Claim(words.into()),
            (Some((what, name)), _) => Self::Read(what.into(), name.map(str::to_owned)),
            (_, Some((body, end))) => Self::Until(body.into(), end.into(), None),
            _ if phrasing::is_claim(words) => Self::Claim(words.into()),
            _ => Self::Goal(words.into(), true),
        }
    }

    /// `None` where the fault is final. An optional step whose target is missing has its answer already.
    pub fn of_clause(clause: &Clause, fault: &Fault, has_sent: bool, is_optional: bool) -> Option<Self> {
        let is_answered = is_optional && fault.kind != FailureKind::NeedsModel;
        let is_only_covered = fault.covered && !has_sent;
        if is_answered || !(fault.open || is_only_covered) {
            return None;
        }
        let targets = targets_of(clause);
        let blames =
            |target: &&Target| fault.span.is_some_and(|at| target.span.start <= at.start && at.end <= target.span.end);
        let missing = targets.iter().find(blames).or(targets.first()).cloned();
        let is_named = firmest(&targets) >= Grade::Label;
        match (clause, missing) {
            (Clause::Do(_), _) if !fault.open => Some(Self::Unblock(clause.clone())),
            (Clause::Do(Command::Save(Source::Element(_), _)), Some(target)) => {
                Some(Self::Subject(clause.clone(), target))
            }
            (Clause::Do(Command::Save(..)), _) => None,
            (Clause::Do(Command::Open(_)), _) if !is_named => Some(Self::Goal(clause.to_string(), false)),
            (Clause::Do(command), Some(target)) if want_of(command).is_some() => {
                Some(Self::Point(clause.clone(), target))
            }
            (Clause::Do(_), _) => (!is_named).then(|| Self::Goal(clause.to_string(), false)),
            (Clause::Check(check), missing) => Self::of_check(check, fault, missing),
            (Clause::Until { command, check, limit }, _) => {
                (fault.kind == FailureKind::NeedsModel).then(|| Self::until(command, check, *limit))
            }
        }
    }

    fn of_check(check: &Check, fault: &Fault, missing: Option<Target>) -> Option<Self> {
        let clause = Clause::Check(check.clone());
        let is_unproved = fault.kind == FailureKind::NeedsModel;
        let mut subjects = targets_of(&clause);
        if let Claim::Shows { place, .. } = &check.claim {
            subjects.extend(place.iter().map(|relation| relation.anchor.clone()));
        }
        match (&check.claim, missing) {
            _ if check.is_prose() => Some(Self::Claim(clause.to_string())),
            // The model finds the subject, and never learns what is expected of it.
            (Claim::Compares(Source::Element(_), ..), Some(target)) => Some(Self::Subject(clause, target)),
            (Claim::Is(..) | Claim::Styled(..), Some(target)) if !is_unproved => Some(Self::Subject(clause, target)),
            _ if is_unproved => Some(Self::Claim(clause.to_string())),
            _ => {
                let is_vague = firmest(&subjects) < if check.negated { Grade::Short } else { Grade::Label };
                is_vague.then(|| Self::Claim(clause.to_string()))
            }
        }
    }

    fn until(command: &Command, check: &Check, limit: Option<u32>) -> Self {
        Self::Until(Clause::Do(command.clone()).to_string(), check.statement(), limit)
    }

    /// Whether the step named something outright, so that a model's answer changes what it says.
    pub fn is_repair(&self) -> bool {
        matches!(self, Self::Point(_, target) | Self::Subject(_, target) if Grade::of_name(target) >= Grade::Label)
    }
}

impl Stage {
    /// The task of a clause that the grammar should not try first.
    pub(super) async fn task_before_grammar(
        &mut self,
        clause: &Clause,
        hasty: bool,
        outcome: &mut StepOutcome,
    ) -> Result<Option<Task>, Fault> {
        let ladder = &self.setup.ladder;
        match clause {
            // The grammar would go through all its rounds before it found that it can't see the end.
            Clause::Until { command, check, limit } if ladder.planner().is_some() => {
                Ok(is_vague(check).then(|| Task::until(command, check, *limit)))
            }
            Clause::Do(command) if ladder.mode == Mode::Ai && self.seat_name().0 != Platform::Terminal => {
                let (Some(want), [target]) = (want_of(command), &targets_of(clause)[..]) else {
                    let first = targets_of(clause).into_iter().next().filter(|_| want_of(command).is_some());
                    return Ok(first.map(|target| Task::Point(clause.clone(), target)));
                };
                let sought = targets_of(&filled(clause, &self.setup)?).swap_remove(0);
                if self.look(outcome).await?.dialog.is_some() {
                    return Ok(None);
                }
                let is_final = |checker: Checker| match checker.resolver.one(&sought, want) {
                    Err(Miss::Needs(query)) => Err(query.into()),
                    Err(Miss::Missing(..)) => Ok(hasty),
                    found => Ok(found.is_err()),
                };
                Ok((!self.decide(is_final).await?).then(|| Task::Point(clause.clone(), target.clone())))
            }
            _ => Ok(None),
        }
    }

    pub(super) async fn carry_out(
        &mut self,
        task: &Task,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Result<(), Setback> {
        match task {
            Task::Goal(words, may_be_idle) => {
                self.reach(words, Aim::Goal, *may_be_idle, trail, outcome).await.map(drop)
            }
            Task::Point(clause, target) => self.point(clause, target, trail, outcome).await,
            Task::Subject(clause, target) => self.find_subject(clause, target, trail, outcome).await,
            Task::Unblock(clause) => self.unblock(clause, trail, outcome).await,
            Task::Claim(words) => self.verify_claim(words, trail, outcome).await,
            Task::Read(what, name) => self.read_value(what, name.as_deref(), trail, outcome).await,
            Task::Until(body, end, limit) => self.repeat_until(body, end, *limit, trail, outcome).await,
        }
    }
}
