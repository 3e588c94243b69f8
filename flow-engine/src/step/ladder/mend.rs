//! What the ladder does for an author: writes down the steps of a goal, and finds steps for those that fail.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use flow_syntax::{Check, Claim, Clause, Command, Part, Platform, Span, Spanned, Step, Text};

use super::ask::Setback;
use super::proof::is_page_text;
use super::trail::Trail;
use super::wording::{Wording, referring_as};
use crate::clause::{showing, targets_of};
use crate::event::Rung;
use crate::fault::{FailureKind, Fault};
use crate::planner::Aim;
use crate::secret::Secrets;
use crate::step::{Stage, StepOutcome};

/// Why a flow is run, where it is not to test.
#[derive(Clone)]
pub(crate) struct Authoring {
    pub purpose: Purpose,
    findings: Arc<Mutex<Findings>>,
}

#[derive(Clone)]
pub(crate) enum Purpose {
    /// To find steps for those of this file that fail.
    Mend(PathBuf),
    /// To reach this goal, which is the whole flow, and write down what worked.
    WriteDown(String),
}

#[derive(Clone, Default)]
pub(crate) struct Findings {
    /// What the model said of its goal.
    pub summary: String,
    /// The steps of the goal, or why they would not do again.
    pub steps: Option<Result<Vec<String>, String>>,
    /// The values of the `{{env.…}}` that stand for the goal's secrets.
    pub secrets: Vec<(String, String)>,
    /// What a diff of the file must not show.
    pub masked: Secrets,
    /// Words of the file, the steps that worked in their place, and why the words did not.
    pub replacements: Vec<(Span, Vec<String>, String)>,
}

impl Authoring {
    pub fn new(purpose: Purpose) -> Self {
        Self { purpose, findings: Arc::default() }
    }

    pub fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn secret_variable(index: usize) -> String {
    format!("FLOW_SECRET_{}", index + 1)
}

impl Stage {
    /// Carries out the step as a goal, whatever the grammar makes of it, if it is the one to be written down.
    pub(in crate::step) async fn undertake(
        &mut self,
        step: &Step,
        outcome: &mut StepOutcome,
    ) -> Option<Result<(), Fault>> {
        let is_the_goal = |it: &Authoring| matches!(&it.purpose, Purpose::WriteDown(goal) if *goal == step.text);
        let authoring = self.setup.ladder.authoring.clone().filter(is_the_goal)?;
        Some(
            Box::pin(self.write_down(&step.text, &authoring, outcome))
                .await
                .map_err(|setback| setback.into_fault(None)),
        )
    }

    async fn write_down(
        &mut self,
        goal: &str,
        authoring: &Authoring,
        outcome: &mut StepOutcome,
    ) -> Result<(), Setback> {
        self.supply(&referring_as(goal), outcome).await?;
        let (first, mut trail) = (self.look(outcome).await?, Trail::default());
        let arrival = self.reach(goal, Aim::Goal, true, &mut trail, outcome).await?;
        outcome.rung = Rung::Model;
        let (last, wording) = (self.screen().await?, Wording::new(goal, &self.setup)?);
        // A check that held before anything was done could not fail.
        let is_proof = |quote: &&String| {
            is_page_text(&last, quote) && !is_page_text(&first, quote) && quote.contains(char::is_alphanumeric)
        };
        let checks: Vec<_> =
            arrival.evidence.iter().filter(is_proof).map(|quote| Clause::Check(showing(quote, None))).collect();
        if checks.is_empty() {
            trail.cannot_lock("the model quoted no new text of the screen that shows the goal to be reached");
        }
        for mut check in checks {
            wording.refer(&mut check, &self.setup);
            trail.steps.push(check.into());
        }
        let hidden = self.setup.ladder.lock.concealed_step(&self.setup.secrets).1;
        let lines = self.plain_lines(&trail, &hidden, |index| Part::Env(secret_variable(index)));
        let platform = Some(self.seat_name().0)
            .filter(|platform| *platform != Platform::Web)
            .map(|platform| format!("@platform {platform}"));
        let mut findings = authoring.findings();
        findings.summary = self.setup.secrets.mask(&arrival.summary);
        findings.steps =
            Some(lines.map(|lines| platform.into_iter().chain(lines.into_iter().map(|line| line.step)).collect()));
        findings.masked = self.setup.secrets.clone();
        findings.secrets =
            hidden.into_iter().enumerate().map(|(index, secret)| (secret_variable(index), secret)).collect();
        Ok(())
    }

    pub(super) fn may_mend(&self, fault: &Fault) -> bool {
        let purpose = self.setup.ladder.authoring.as_ref().map(|authoring| &authoring.purpose);
        matches!(fault.kind, FailureKind::Target | FailureKind::Check)
            && matches!(purpose, Some(Purpose::Mend(file)) if *file == self.setup.file)
    }

    /// Finds what works in place of a clause, so that the flow can go on. No guard on names applies: a person decides.
    pub(super) async fn mend(
        &mut self,
        clause: &Spanned<Clause>,
        fault: Fault,
        outcome: &mut StepOutcome,
    ) -> Result<(), Fault> {
        let mut trail = Trail::default();
        let mended = match &clause.value {
            Clause::Do(Command::Save(..)) | Clause::Until { .. } => return Err(fault),
            Clause::Do(_) if targets_of(&clause.value).is_empty() => return Err(fault),
            Clause::Do(_) => {
                self.reach(&clause.value.to_string(), Aim::Mend, false, &mut trail, outcome).await.map(drop)
            }
            Clause::Check(check) => self.restate(check, &mut trail, outcome).await,
        };
        mended.map_err(|setback| setback.into_fault(Some(fault.clone())))?;
        // The flow's own words may spell out a password, and then go on doing so.
        let hidden = self.setup.ladder.lock.concealed_step(&self.setup.secrets).1;
        self.plain_lines(&trail, &hidden, |index| Part::Env(secret_variable(index)))
            .map_err(|why| fault.clone().note(why))?;
        let steps = trail.steps.iter().map(ToString::to_string).collect();
        let reason = self.setup.secrets.mask(&fault.message);
        if let Some(authoring) = &self.setup.ladder.authoring {
            let mut findings = authoring.findings();
            findings.replacements.push((clause.span, steps, reason));
            findings.masked = self.setup.secrets.clone();
        }
        outcome.rung = Rung::Model;
        Ok(())
    }

    /// The same check, with what the screen now shows in place of what it expected.
    async fn restate(&mut self, check: &Check, trail: &mut Trail, outcome: &mut StepOutcome) -> Result<(), Setback> {
        let mut restated = check.clone();
        let (Claim::Shows { text: expected, .. } | Claim::Compares(_, _, expected), false) =
            (&mut restated.claim, check.negated)
        else {
            return Err(Setback::Declined("only a person can reword this check".into()));
        };
        let what = format!(
            "what the screen now shows in the place of {expected}, where it was expected that {}",
            check.statement()
        );
        *expected = Text::quoted(self.locate(&what, trail, outcome).await?.1);
        let restated = Clause::Check(restated);
        self.clause(&restated, true, outcome)
            .await
            .map_err(|_| Setback::Declined("what the model read does not fit the check either".into()))?;
        trail.steps.push(restated.into());
        Ok(())
    }
}
