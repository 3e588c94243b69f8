//! Finds the element for an action whose verb and value are known, and clears what covers one.

use flow_syntax::{Clause, Click, Command, Target, Text};

use super::ask::Setback;
use super::identity::{may_be, surroundings};
use super::label::{Grade, is_same_name, name_of};
use super::outline::name;
use super::trail::{Footstep, Trail};
use super::view::{USUAL_TOKENS, sight};
use crate::check::Checker;
use crate::clause::{called, targets_of};
use crate::describe::{excerpt, mention};
use crate::planner::{Act, Aim, Next, Usage};
use crate::resolve::{Want, is_field};
use crate::screen::{Element, Role, States};
use crate::step::capture::Focus;
use crate::step::references::filled;
use crate::step::{Stage, StepOutcome};

/// What a command needs its target for, if it is one act on one element.
pub(super) fn want_of(command: &Command) -> Option<Want> {
    Some(match command {
        Command::Click(..) | Command::Open(_) | Command::Expand(..) | Command::LongPress(..) | Command::Hover(_) => {
            Want::Press
        }
        Command::Fill(..)
        | Command::Set(..)
        | Command::Append(..)
        | Command::Clear(_)
        | Command::Search(_, Some(_)) => Want::Fill,
        Command::Tick(..) | Command::Toggle(_) => Want::Tick,
        Command::Select { options, .. } if options.len() == 1 => Want::Choice,
        Command::Upload(_, Some(_)) => Want::File,
        Command::Drag(..) | Command::Find(_) => Want::Sight,
        _ => return None,
    })
}

/// The clause with another target in place of this one.
pub(super) fn retargeted(clause: &Clause, old: &Target, new: &Target) -> Clause {
    let mut clause = clause.clone();
    clause.targets_mut(&mut |target| {
        if target == old {
            target.clone_from(new);
        }
    });
    clause
}

/// A target of a clause, with its references filled in.
pub(super) fn filled_target(target: &Target, stage: &Stage) -> Result<Target, crate::Fault> {
    Ok(targets_of(&filled(&Clause::Do(Command::Hover(target.clone())), &stage.setup)?).swap_remove(0))
}

impl Stage {
    /// The model picks the element, or brings it into sight. What is done to it is what the step says.
    pub(super) async fn point(
        &mut self,
        clause: &Clause,
        missing: &Target,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Result<(), Setback> {
        let Clause::Do(command) = clause else { return Err(Setback::Declined("it is no action".into())) };
        let mut inquiry = self.inquire(Aim::Target, &clause.to_string())?;
        loop {
            let (sight, next) = self
                .ask(&mut inquiry, trail, |planner, question, usage| planner.next(question, usage), outcome)
                .await?;
            let Next::Act(act) =
                next.map_err(|why| Setback::Declined(format!("the model did not find it either: {why}")))?
            else {
                inquiry.object("the action has not been done yet")?;
                continue;
            };
            let screen = self.screen().await?;
            let element = act.item().and_then(|(number, _)| screen.tree.get(sight.node(number).ok()?));
            let is_hover = matches!(command, Command::Hover(_));
            let is_pick = !matches!(act, Act::Scroll(..) | Act::Hover(_)) || is_hover && matches!(act, Act::Hover(_));
            let pick = match element.filter(|_| is_pick) {
                Some(element) => Some((element, self.picked(command, missing, &act, element).await?)),
                None => None,
            };
            let taken = match pick {
                Some((element, Ok(chosen))) => {
                    if !self.guard_repair(&act, &sight, trail).await? && trail.lost().is_some() && !is_hover {
                        return Err(Setback::Declined(format!(
                            "the model chose {}, which is not the same control",
                            mention(element)
                        )));
                    }
                    self.permit(Some(element).filter(|_| !is_hover), &screen)?;
                    let taken = match chosen {
                        Some(chosen) => {
                            self.tread(
                                Footstep { on: Some(surroundings(element)), ..chosen.into() },
                                &inquiry,
                                trail,
                                outcome,
                            )
                            .await?
                        }
                        None => self.click_unnamed(&act, element, &screen, trail, outcome).await?,
                    };
                    return taken
                        .map_err(|why| Setback::Declined(format!("the model chose {}, but {why}", mention(element))));
                }
                _ if act.only_reveals(element) => self.perform(&act, &sight, &inquiry, trail, outcome).await?,
                Some((_, Err(why))) => return Err(Setback::Declined(why)),
                None => Err("answer with the element of this action, or bring it into sight".to_owned()),
            };
            match taken {
                Ok(()) => inquiry.advance(),
                Err(why) => inquiry.object(why)?,
            }
        }
    }

    /// The step's own command on this element, `None` for a click that has no words, or why it can't be meant.
    async fn picked(
        &mut self,
        command: &Command,
        missing: &Target,
        act: &Act,
        element: Element<'_>,
    ) -> Result<Result<Option<Clause>, String>, Setback> {
        let refused = |what: String| Ok(Err(format!("the model chose {what}, which is not what the step names")));
        let (clause, mut want) = (Clause::Do(command.clone()), want_of(command).unwrap_or(Want::Press));
        let (mut sought, mut option) = (Some(missing), None);
        if let Command::Select { options, from } = command {
            let text = if let Act::Select(_, text) = act { text.clone() } else { name(element) };
            let wanted = filled_target(&options[0], self)?;
            let is_meant = Grade::of_name(&wanted) <= Grade::Description
                || name_of(&wanted).is_some_and(|name| is_same_name(name, &text));
            match (act, from) {
                _ if !is_meant => return refused(excerpt(&text)),
                (Act::Select(..), _) => (sought, want, option) = (from.as_ref(), Want::Chooser, Some(text)),
                (_, Some(from)) => return Ok(Ok(Some(selecting(text, from.clone())))),
                (_, None) => sought = Some(&options[0]),
            }
        }
        let sought_now = sought.map(|target| filled_target(target, self)).transpose()?;
        let node = element.id;
        let fits = self.decide(|checker: Checker| {
            let element = checker.resolver.screen.tree.get(node);
            Ok(sought_now
                .iter()
                .all(|target| element.is_some_and(|element| may_be(&checker.resolver, target, element, want))))
        });
        // Filling a file field would upload the file that the value names.
        if !fits.await? || want == Want::Fill && (!is_field(element) || element.role == Role::FileField) {
            return refused(mention(element));
        }
        let is_plain_click = matches!(command, Command::Click(_, click) if *click == Click::default());
        Ok(match (self.describe_node(node, want).await?, option) {
            _ if is_plain_click && matches!(act, Act::ClickAt(..)) => Ok(None),
            (Some(list), Some(option)) => Ok(Some(selecting(option, list))),
            (Some(target), None) => Ok(Some(retargeted(&clause, sought.unwrap_or(missing), &target))),
            (None, _) if is_plain_click => Ok(None),
            (None, _) => Err(format!("the model chose {}, which can't be told from others like it", mention(element))),
        })
    }

    /// Closes a consent, newsletter or chat overlay that the engine's own rules did not know for one.
    pub(super) async fn unblock(
        &mut self,
        clause: &Clause,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Result<(), Setback> {
        let stays = |why: &str| Setback::Declined(format!("what covers it was left open: {why}"));
        let (Focus::Node(covered), Some(planner)) = (outcome.focus.clone(), self.setup.ladder.planner()) else {
            return Err(stays("it is not known"));
        };
        let screen = self.look(outcome).await?;
        let (view, mut usage) =
            (sight(&screen, self.seat_name().0, "", USUAL_TOKENS, &self.setup.secrets).view, Usage::default());
        let is_clear = planner.surely_no_popup(&view, &mut usage).await;
        self.spend(usage, outcome);
        if is_clear {
            return Err(stays("the decision model sees no popup"));
        }
        let mut inquiry = self.inquire(Aim::Popup, &clause.to_string())?;
        let (sight, next) =
            self.ask(&mut inquiry, trail, |planner, question, usage| planner.next(question, usage), outcome).await?;
        let Ok(Next::Act(act @ Act::Click(number))) = next else {
            return Err(stays("the model takes it for a part of the app"));
        };
        let node = sight.node(number).map_err(|why| stays(&why))?;
        let closer = self.decide(|checker: Checker| {
            let (now, memory) = (checker.resolver.screen, checker.memory);
            let is_overlay = |holder: Element| {
                holder.is(States::FLOATING) && now.tree.get(covered).is_none_or(|covered| !holder.contains(covered))
            };
            let came_with_input =
                memory.stayed(now) && memory.before.as_ref().is_some_and(|before| before.tree.get(node).is_none());
            Ok(now.tree.get(node).filter(|button| button.lineage().any(is_overlay) && !came_with_input).map(mention))
        });
        let closer =
            closer.await?.ok_or_else(|| stays("the flow opened it, or the model's choice is no part of it"))?;
        self.perform(&act, &sight, &inquiry, trail, outcome).await?.map_err(|why| stays(&why))?;
        trail.steps.iter_mut().for_each(|step| step.optional = true);
        outcome.popups.push(format!("closed a popup that was in the way, with {closer}"));
        self.clause(clause, false, outcome).await?;
        trail.steps.push(clause.clone().into());
        Ok(())
    }
}

fn selecting(option: String, from: Target) -> Clause {
    Clause::Do(Command::Select { options: vec![called(Text::quoted(option))], from: Some(from) })
}
