//! Repeats something until a claim holds, where the grammar could not read one of the two.

use flow_syntax::Clause;

use super::ask::Setback;
use super::label::is_vague;
use super::trail::Trail;
use crate::fault::{FailureKind, Fault};
use crate::planner::Aim;
use crate::step::{Stage, StepOutcome};

const MOST_ROUNDS: u32 = 30;

impl Stage {
    pub(super) async fn repeat_until(
        &mut self,
        body: &str,
        end: &str,
        limit: Option<u32>,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Result<(), Setback> {
        let exact = self
            .plain_clause(&format!("Verify {end}"))
            .filter(|clause| matches!(clause, Clause::Check(check) if !is_vague(check)));
        let mut plain = self.plain_clause(body);
        let mut rounds: Vec<Trail> = Vec::new();
        let mut proof = Trail::default();
        while let Err(why) = self.has_ended(exact.as_ref(), end, &mut proof, outcome).await? {
            if rounds.len() >= limit.unwrap_or(MOST_ROUNDS) as usize {
                return Err(Fault::new(
                    FailureKind::Check,
                    format!("after {} rounds, this does not hold: {end}", rounds.len()),
                )
                .note(why)
                .into());
            }
            let mut round = Trail { drift: trail.drift.take(), ..Trail::default() };
            if let Some(clause) = &plain {
                match self.clause(clause, false, outcome).await {
                    Ok(()) => round.steps.push(clause.clone().into()),
                    Err(fault) => {
                        let task =
                            super::Task::of_clause(clause, &fault, false, false).filter(|task| !task.is_repair());
                        plain = task.map(|_| None).ok_or(Fault { span: None, ..fault })?;
                    }
                }
            }
            if plain.is_none() {
                self.reach(body, Aim::Goal, false, &mut round, outcome).await?;
            }
            rounds.push(round);
        }
        let same_each_round = match &rounds[..] {
            [] => plain,
            [first, ..] => first.steps.first().map(|step| step.clause.clone()).filter(|clause| {
                rounds.iter().all(|round| matches!(&round.steps[..], [only] if only.clause == *clause))
            }),
        };
        rounds
            .iter()
            .chain([&proof])
            .filter_map(|part| part.unlockable.as_ref())
            .for_each(|why| trail.cannot_lock(why));
        match (same_each_round, &proof.steps[..]) {
            (Some(Clause::Do(command)), [last]) if let Clause::Check(check) = &last.clause => {
                trail.steps.push(Clause::Until { command, check: Box::new(check.clone()), limit }.into());
            }
            _ if rounds.is_empty() => trail.cannot_lock("it needed no round"),
            _ => trail.steps.extend(rounds.into_iter().chain([proof]).flat_map(|part| part.steps)),
        }
        Ok(())
    }

    async fn has_ended(
        &mut self,
        exact: Option<&Clause>,
        end: &str,
        proof: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Result<Result<(), String>, Setback> {
        if let Some(check) = exact {
            match self.clause(check, true, outcome).await {
                Ok(()) => {
                    proof.steps.push(check.clone().into());
                    return Ok(Ok(()));
                }
                Err(fault) if fault.kind == FailureKind::Check => return Ok(Err(fault.message)),
                Err(fault) if !fault.open => return Err(Fault { span: None, ..fault }.into()),
                Err(_) => {}
            }
        }
        self.judge(end, proof, outcome).await
    }
}
