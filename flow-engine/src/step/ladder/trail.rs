//! The plain steps that carried a part: played from its lock entry, or gathered for a new one.

use std::fmt;

use flow_syntax::{Clause, Command, Part, Text};

use super::identity::Lost;
use super::point::want_of;
use super::wording::{Wording, substitute};
use super::{Mode, phrasing};
use crate::clause::{likeliest, targets_of};
use crate::fault::{FailureKind, Fault, flow_fault};
use crate::lock::{Entry, Line, Surroundings, secret_name};
use crate::resolve::Want;
use crate::step::references::filled;
use crate::step::{Stage, StepOutcome};

const OPTIONAL: &str = "[Optional] ";

#[derive(Default)]
pub(super) struct Trail {
    pub steps: Vec<Footstep>,
    /// Where the lock's entry stopped working, if it did.
    pub drift: Option<Drift>,
    /// The element that it had lost has been found again, and acted on.
    pub is_made_good: bool,
    /// Why these steps would not do another time.
    pub unlockable: Option<String>,
}

/// One plain step that worked, with its references.
#[derive(Clone)]
pub(super) struct Footstep {
    pub clause: Clause,
    pub optional: bool,
    pub on: Option<Surroundings>,
}

pub(super) struct Drift {
    pub fault: Fault,
    /// `None` where the entry was the evidence for a condition, whose absence proves nothing.
    pub lost: Option<Lost>,
}

impl From<Clause> for Footstep {
    fn from(clause: Clause) -> Self {
        Self { clause, optional: false, on: None }
    }
}

impl fmt::Display for Footstep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.optional { OPTIONAL } else { "" }, self.clause)
    }
}

impl Trail {
    pub fn cannot_lock(&mut self, why: impl Into<String>) {
        self.unlockable.get_or_insert(why.into());
    }

    /// What the lock has lost, until it is found again.
    pub fn lost(&self) -> Option<&Lost> {
        self.drift.as_ref()?.lost.as_ref().filter(|_| !self.is_made_good)
    }
}

impl Stage {
    /// The one clause of a plain step.
    pub(super) fn plain_clause(&self, line: &str) -> Option<Clause> {
        match &likeliest(&self.read_again(line)?)?.clauses[..] {
            [only] => Some(only.value.clone()),
            _ => None,
        }
    }

    /// Plays an entry, up to where it drifts. A check of its own is final, as any exact check is.
    pub(super) async fn replay(
        &mut self,
        entry: &Entry,
        secrets: &[String],
        hasty: bool,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Result<Option<Drift>, Fault> {
        secrets.iter().for_each(|secret| self.setup.secrets.remember(secret));
        for line in &entry.steps {
            let (optional, words) =
                line.step.strip_prefix(OPTIONAL).map_or((false, line.step.as_str()), |words| (true, words));
            let in_lock = |fault: Fault| {
                let fault = Fault { span: None, ..fault }.note(format!("the lock has, for this step: {}", line.step));
                fault.help("if the app has changed on purpose, delete the step's entry from the lock")
            };
            let mut clause = self
                .plain_clause(words)
                .ok_or_else(|| in_lock(flow_fault("the lock holds a step that is not plain")))?;
            clause.texts_mut(&mut |text| reveal(text, secrets));
            match self.clause(&clause, hasty || optional, outcome).await.map_err(in_lock) {
                Err(fault) if !optional || fault.kind != FailureKind::Target => {
                    return self.drift(&clause, line, fault, hasty && trail.steps.is_empty()).map(Some);
                }
                _ => trail.steps.push(Footstep { clause, optional, on: line.on.clone() }),
            }
        }
        Ok(None)
    }

    fn drift(&self, clause: &Clause, line: &Line, fault: Fault, may_be_absent: bool) -> Result<Drift, Fault> {
        if self.setup.ladder.in_condition && matches!(fault.kind, FailureKind::Check | FailureKind::Target) {
            return Ok(Drift { fault, lost: None });
        }
        let is_tie = fault.kind == FailureKind::Target && !fault.candidates.is_empty();
        let is_gone = fault.kind == FailureKind::Target && fault.open;
        let target = targets_of(&filled(clause, &self.setup)?).pop();
        match (clause, target) {
            (Clause::Do(command), Some(target)) if (is_gone || is_tie) && !may_be_absent => {
                let want = if matches!(command, Command::Select { from: Some(_), .. }) {
                    Some(Want::Chooser)
                } else {
                    want_of(command)
                };
                let lost = Lost { target, want: want.unwrap_or(Want::Sight), stood: line.on.clone() };
                Ok(Drift { fault, lost: Some(lost) })
            }
            _ => Err(fault),
        }
    }

    /// The lines of an entry for this trail, or none, with the reason in the log.
    pub(super) fn lines_of(&self, trail: &Trail, words: &str, outcome: &mut StepOutcome) -> Vec<Line> {
        let ladder = &self.setup.ladder;
        if !ladder.lock.is_kept() || ladder.mode != Mode::Hybrid {
            return Vec::new();
        }
        let hidden = ladder.lock.concealed_step(&self.setup.secrets).1;
        let lines = self.plain_lines(trail, &hidden, |index| Part::Variable(secret_name(index))).and_then(|lines| {
            // With another value, steps that don't follow it would do the wrong thing and pass.
            let references = Wording::new(words, &self.setup).map(|wording| wording.references).unwrap_or_default();
            let used: Vec<_> =
                lines.iter().flat_map(|line| phrasing::references_in(&line.step)).map(|(_, part)| part).collect();
            match references.iter().find(|(part, _)| !used.contains(part)) {
                Some((part, _)) => Err(format!("what was done depends on {part} in a way that plain steps can't say")),
                None => Ok(lines),
            }
        });
        lines.unwrap_or_else(|why| {
            outcome.log.push(format!("Not locked, so a model is asked on each run: {why}"));
            Vec::new()
        })
    }

    /// The trail as lines that parse back to it, with a reference for each of these secrets and no other secret.
    pub(super) fn plain_lines(
        &self,
        trail: &Trail,
        hidden: &[String],
        reference: fn(usize) -> Part,
    ) -> Result<Vec<Line>, String> {
        if let Some(why) = &trail.unlockable {
            return Err(why.clone());
        }
        let secrets = &self.setup.secrets;
        let line = |step: &Footstep| {
            let mut step = step.clone();
            step.clause.texts_mut(&mut |text| {
                hidden.iter().enumerate().for_each(|(index, secret)| substitute(text, secret, &reference(index)))
            });
            let words = step.clause.to_string();
            if secrets.mask(&words) != words {
                return Err("it would hold a secret that the step does not give".to_owned());
            }
            if self.plain_clause(&words).is_none_or(|read| read.to_string() != words) {
                return Err(format!("this would not be read back the same: {words}"));
            }
            let is_public = |name: &String| secrets.mask(name) == *name;
            let on = step.on.take().filter(|on| on.after.iter().chain(&on.before).all(is_public));
            Ok(Line { step: step.to_string(), on })
        };
        trail.steps.iter().map(line).collect()
    }
}

fn reveal(text: &mut Text, secrets: &[String]) {
    for (index, secret) in secrets.iter().enumerate() {
        let reference = Part::Variable(secret_name(index));
        text.parts.iter_mut().filter(|part| **part == reference).for_each(|part| *part = Part::Literal(secret.clone()));
    }
}
