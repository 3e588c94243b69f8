//! Has a model judge a claim that no exact check states.

use flow_syntax::{Clause, Patience};

use super::ask::{Setback, model_fault};
use super::phrasing;
use super::proof::{self, Proof};
use super::trail::Trail;
use super::view::WHOLE_TOKENS;
use crate::check::Checker;
use crate::describe::excerpt;
use crate::fault::{FailureKind, Fault};
use crate::planner::{Aim, Usage};
use crate::step::wait::Deadline;
use crate::step::{Stage, StepOutcome};

impl Stage {
    /// A wait is judged again on each change, until its deadline.
    pub(super) async fn verify_claim(
        &mut self,
        words: &str,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Result<(), Setback> {
        let waits = phrasing::is_wait(words);
        let mut deadline = Deadline::after(self.setup.timeouts.wait);
        // What a drifted entry had proved is of no use to a new one.
        trail.steps.clear();
        while let Err(why) = self.judge(words, trail, outcome).await? {
            let seat = self.seat().await?.0;
            let seen = seat.screen.tree.clone();
            while waits && !deadline.has_passed() && std::sync::Arc::ptr_eq(&seen, &seat.observe().await?.tree) {
                seat.await_change(&mut deadline, None).await?;
            }
            if !waits || deadline.has_passed() {
                return Err(Fault::new(FailureKind::Check, format!("this does not hold: {words}")).note(why).into());
            }
        }
        for step in &mut trail.steps {
            if let (Clause::Check(check), true) = (&mut step.clause, waits) {
                check.patience = Patience::Wait;
            }
        }
        Ok(())
    }

    /// Whether a claim holds now, or why not. If it does, the trail gains the checks that prove it.
    pub(super) async fn judge(
        &mut self,
        words: &str,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Result<Result<(), String>, Setback> {
        let mut inquiry = self.inquire(Aim::Claim, words)?;
        let claim = inquiry.wording.shown.clone();
        let screen = self.look(outcome).await?;
        if let Some(literal) = proof::missing_literal(&screen, &claim) {
            return Ok(Err(format!("{} is not on the screen", excerpt(literal))));
        }
        let is_sweeping = proof::is_sweeping(&claim);
        if is_sweeping {
            inquiry.budget = WHOLE_TOKENS;
        }
        let is_plain_check =
            phrasing::asks_to_verify(words) && !phrasing::is_wait(words) && !self.setup.ladder.in_condition;
        let is_about_text = !proof::is_about_looks(&claim) && inquiry.wording.files.is_empty();
        if let Some(planner) = self.setup.ladder.planner().filter(|_| is_plain_check && is_about_text) {
            let (text, mut usage) =
                (self.setup.secrets.mask(screen.tree.root().map_or("", |root| root.content())), Usage::default());
            let holds = planner.surely_holds(&claim, &text, is_sweeping, &mut usage).await;
            self.spend(usage, outcome);
            if holds {
                trail.cannot_lock("the decision model passed it, and quotes no evidence");
                return Ok(Ok(()));
            }
        }
        loop {
            let (sight, judgement) = self
                .ask(
                    &mut inquiry,
                    &Trail::default(),
                    |planner, question, usage| planner.judge(question, usage),
                    outcome,
                )
                .await?;
            let judgement = judgement.map_err(|why| model_fault(format!("the model could not tell: {why}")))?;
            if !judgement.holds {
                return Ok(Err(format!("the model says: {}", excerpt(&judgement.reason))));
            }
            if is_sweeping && sight.view.pruned {
                let fault =
                    model_fault("the screen is too large to be shown whole, and the rest of it could undo the claim");
                return Err(fault.help("make it an exact check, such as: Verify \"…\" is not visible").into());
            }
            let is_pictured = inquiry.is_pictured;
            match self
                .decide(|checker: Checker| Ok(proof::weigh(checker, &claim, &judgement.evidence, is_pictured)))
                .await?
            {
                Proof::False(why) => {
                    inquiry.object(why)?;
                    continue;
                }
                Proof::Passing(why) => trail.cannot_lock(why),
                Proof::Lasting(_) if !judgement.conclusive => {
                    trail.cannot_lock("the model says that its evidence alone does not prove it")
                }
                Proof::Lasting(checks) => {
                    for mut check in checks.into_iter().map(Clause::Check) {
                        inquiry.wording.refer(&mut check, &self.setup);
                        trail.steps.push(check.into());
                    }
                }
            }
            let quotes: String =
                judgement.evidence.iter().map(|quote| format!("; it shows {}", excerpt(quote))).collect();
            outcome.log.push(format!("The model says: {}{quotes}", excerpt(&judgement.reason)));
            return Ok(Ok(()));
        }
    }
}
