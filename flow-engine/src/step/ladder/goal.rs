//! Reaches a goal, an act at a time, with a fresh look after each.

use flow_syntax::{Clause, Command};

use super::ask::{Inquiry, Setback, model_fault};
use super::proof::{self, Proof};
use super::trail::Trail;
use super::view::Sight;
use crate::check::Checker;
use crate::describe::{excerpt, mention};
use crate::fault::Fault;
use crate::planner::{Act, Aim, Next};
use crate::resolve::Want;
use crate::screen::fold;
use crate::screen::phrase::Phrase;
use crate::step::{Stage, StepOutcome};

/// The same act on the same screen this often is a circle.
const MOST_REPEATS: usize = 3;

/// How a goal ended.
#[derive(Default)]
pub(super) struct Arrival {
    pub summary: String,
    pub evidence: Vec<String>,
}

impl Stage {
    /// A goal that `may_be_idle` can be reached with no act, and is then a claim, which needs its evidence.
    pub(super) async fn reach(
        &mut self,
        words: &str,
        aim: Aim,
        may_be_idle: bool,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Result<Arrival, Setback> {
        let mut inquiry = self.inquire(aim, words)?;
        inquiry.remark =
            trail.drift.as_ref().map(|drift| format!("An earlier plan stopped here: {}.", drift.fault.message));
        let (mut tried, mut unfinished) = (Vec::<(Act, String)>::new(), None);
        loop {
            let (sight, next) = self
                .ask(&mut inquiry, trail, |planner, question, usage| planner.next(question, usage), outcome)
                .await?;
            let act = match next.map_err(|why| Setback::Declined(format!("the model could not do it: {why}")))? {
                Next::Act(act) => act,
                Next::Claim if may_be_idle && trail.steps.is_empty() && trail.drift.is_none() => {
                    return Box::pin(self.verify_claim(words, trail, outcome)).await.map(|()| Arrival::default());
                }
                Next::Claim => {
                    inquiry.object("the step is an order")?;
                    continue;
                }
                Next::Done { .. } if trail.lost().is_some() => {
                    return Err(Setback::Declined("the model found nothing that has taken its place".into()));
                }
                Next::Done { summary, evidence } => {
                    let seen = tried.iter().map(|(_, outline)| outline).chain([&sight.view.outline]);
                    if let Some(literal) = self.unmet_literal(&inquiry, seen, trail).filter(|_| aim == Aim::Goal) {
                        return Err(Setback::Declined(format!(
                            "the model says that it is done, but {literal} was never on the screen, nor typed"
                        )));
                    }
                    let objection = match unfinished.clone() {
                        Some(why) => Some(format!("it is not done, as the last act failed: {why}")),
                        None => self.doubt_arrival(&inquiry, &evidence, may_be_idle, trail).await?,
                    };
                    match objection {
                        Some(why) => inquiry.object(why)?,
                        None => return Ok(Arrival { summary, evidence }),
                    }
                    continue;
                }
            };
            let attempt = (act.clone(), sight.view.outline.clone());
            if act != Act::Wait && tried.iter().filter(|&earlier| *earlier == attempt).count() + 1 == MOST_REPEATS {
                return Err(model_fault("the model keeps doing the same thing, to no effect").into());
            }
            tried.push(attempt);
            let finds_the_lost = self.guard_repair(&act, &sight, trail).await?;
            unfinished = self.perform(&act, &sight, &inquiry, trail, outcome).await?.err();
            match &unfinished {
                Some(why) => inquiry.object(why)?,
                None => {
                    inquiry.advance();
                    trail.is_made_good |= finds_the_lost;
                }
            }
        }
    }

    /// Text that a goal quotes is literal, so a goal that never met it was reached on something else.
    fn unmet_literal<'a>(
        &self,
        inquiry: &Inquiry,
        outlines: impl Iterator<Item = &'a String>,
        trail: &Trail,
    ) -> Option<String> {
        let steps = trail.steps.iter().map(|step| inquiry.wording.veiled(&step.clause, &self.setup));
        let met: Vec<_> = outlines.cloned().chain(steps).map(|text| fold(&text)).collect();
        let is_met = |literal: &str| {
            [literal.to_owned(), literal.escape_debug().to_string()]
                .iter()
                .any(|form| met.iter().any(|text| Phrase::ignoring_case(form).is_in(text)))
        };
        proof::literals(&inquiry.wording.shown).find(|literal| !is_met(literal)).map(excerpt)
    }

    async fn doubt_arrival(
        &mut self,
        inquiry: &Inquiry,
        evidence: &[String],
        may_be_idle: bool,
        trail: &mut Trail,
    ) -> Result<Option<String>, Fault> {
        let is_idle =
            trail.steps.iter().all(|step| matches!(step.clause, Clause::Do(Command::Sleep(_) | Command::Settle)));
        if !is_idle {
            return Ok(None);
        }
        if !may_be_idle {
            return Ok(Some("nothing has been done yet".into()));
        }
        // Next time it may well need acts, and a step that does nothing must not be what is remembered.
        trail.cannot_lock("it needed no act");
        let verdict =
            self.decide(|checker: Checker| Ok(proof::weigh(checker, &inquiry.wording.shown, evidence, false))).await?;
        Ok(if let Proof::False(why) = verdict { Some(format!("nothing has been done, and {why}")) } else { None })
    }

    /// While a lock's element is lost, refuses to press anything in its stead. True if this act is on that element.
    pub(super) async fn guard_repair(&mut self, act: &Act, sight: &Sight, trail: &Trail) -> Result<bool, Setback> {
        let Some(lost) = trail.lost() else { return Ok(false) };
        let node = act.item().and_then(|(number, _)| sight.node(number).ok());
        let verdict = self.decide(|checker: Checker| {
            let element = node.and_then(|node| checker.resolver.screen.tree.get(node));
            Ok(match element {
                Some(element) if lost.is(&checker.resolver, element) => {
                    Ok(!matches!(act, Act::Hover(_) | Act::Scroll(..)) || lost.want == Want::Container)
                }
                _ if act.only_reveals(element) => Ok(false),
                // A form may have gained a field on the way to its button.
                Some(_)
                    if lost.want == Want::Press && matches!(act, Act::Fill(..) | Act::Select(..) | Act::Tick(..)) =>
                {
                    Ok(false)
                }
                Some(element) if lost.is_mistaken_for(element) => {
                    Err(format!("the model chose {}, which is not the same control", mention(element)))
                }
                None if matches!(act, Act::Press(_) | Act::GoTo(_)) => {
                    Err("the model would have gone round it, which is no repair".into())
                }
                _ => Ok(false),
            })
        });
        verdict.await?.map_err(Setback::Declined)
    }
}
