//! Has a model find a value on the screen. The value itself is always the screen's.

use flow_syntax::{Claim, Clause, Command, Description, Handle, Noun, Relation, RelationKind, Source, Target, Text};

use super::ask::Setback;
use super::identity::{is_in_place, may_be, surroundings};
use super::label::{Grade, is_same_name, name_of};
use super::outline;
use super::point::{filled_target, retargeted};
use super::trail::{Footstep, Trail};
use crate::check::Checker;
use crate::clause::called;
use crate::describe::{describe, excerpt, mention};
use crate::fault::{FailureKind, Fault};
use crate::planner::Aim;
use crate::resolve::{Want, is_field, record_of};
use crate::screen::phrase::Phrase;
use crate::screen::{Element, NodeId, Role, fold};
use crate::step::{Stage, StepOutcome};

/// So many runs of text before a value may be its label.
const NEAREST_LABELS: usize = 2;

fn shown_by(element: Element) -> String {
    if is_field(element) { outline::value(element).unwrap_or_default() } else { outline::name(element) }
}

impl Stage {
    /// The element that shows something, and the words of it that are the value.
    pub(super) async fn locate(
        &mut self,
        what: &str,
        trail: &Trail,
        outcome: &mut StepOutcome,
    ) -> Result<(NodeId, String), Setback> {
        let mut inquiry = self.inquire(Aim::Value, what)?;
        loop {
            let (sight, value) = self
                .ask(&mut inquiry, trail, |planner, question, usage| planner.read(question, usage), outcome)
                .await?;
            let value = value.map_err(|why| Setback::Declined(format!("the model did not find it: {why}")))?;
            let screen = self.screen().await?;
            let found = sight.node(value.item).and_then(|node| {
                let (shown, phrase) =
                    (fold(&screen.tree.get(node).map(shown_by).unwrap_or_default()), Phrase::new(&value.text));
                let words = if phrase.is_empty() { Some(0..shown.len()) } else { phrase.find_in(&shown).next() };
                words
                    .map(|words| (node, shown[words].to_owned()))
                    .ok_or_else(|| format!("that element does not show {}", excerpt(&value.text)))
            });
            match found {
                Ok(found) => return Ok(found),
                Err(why) => inquiry.object(why)?,
            }
        }
    }

    pub(super) async fn read_value(
        &mut self,
        what: &str,
        name: Option<&str>,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Result<(), Setback> {
        let (node, value) = self.locate(what, trail, outcome).await?;
        self.keep_value(node, value, name, trail, outcome).await
    }

    async fn keep_value(
        &mut self,
        node: NodeId,
        value: String,
        name: Option<&str>,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Result<(), Setback> {
        let source = self.decide(|checker: Checker| Ok(source_of(checker, node, &value))).await?;
        outcome.log.push(format!("The model read {}", excerpt(&value)));
        match name.zip(source) {
            Some((name, source)) => trail.steps.push(Clause::Do(Command::Save(source, name.to_owned())).into()),
            None => trail.cannot_lock("no plain step finds that value without naming it"),
        }
        if let Some(name) = name {
            self.setup.save(name, value);
        }
        Ok(())
    }

    /// The model finds the subject of a check or a reading, and the grammar does the rest.
    pub(super) async fn find_subject(
        &mut self,
        clause: &Clause,
        missing: &Target,
        trail: &mut Trail,
        outcome: &mut StepOutcome,
    ) -> Result<(), Setback> {
        let is_value =
            !matches!(clause, Clause::Check(check) if matches!(check.claim, Claim::Is(..) | Claim::Styled(..)));
        let (node, value) = self.locate(&missing.to_string(), trail, outcome).await?;
        let (sought, screen) = (filled_target(missing, self)?, self.screen().await?);
        let Some(element) = screen.tree.get(node) else {
            return Err(Setback::Declined("what the model chose is gone".into()));
        };
        let found = self.decide(|checker: Checker| {
            let resolver = &checker.resolver;
            let Some(element) = resolver.screen.tree.get(node) else { return Ok(None) };
            let want = if is_value { Want::Value } else { Want::Control };
            let is_labelled = |name: &Text| labels_of(element).any(|label| is_same_name(name, label.content()));
            let is_figure = is_value
                && !is_field(element)
                && (Grade::of_name(&sought) <= Grade::Short || name_of(&sought).is_some_and(is_labelled));
            let fits =
                may_be(resolver, &sought, element, want) || is_figure && is_in_place(resolver, &sought, element, want);
            Ok(fits.then(|| if is_value { holder_of(checker, element) } else { describe(resolver, element, want) }))
        });
        let refused =
            || Setback::Declined(format!("the model chose {}, which is not what the step names", mention(element)));
        let found = found.await?.ok_or_else(refused)?;
        if let Clause::Do(Command::Save(_, name)) = clause {
            return self.keep_value(node, value, Some(name), trail, outcome).await;
        }
        let exact = match (found, clause) {
            (Some(target), _) => retargeted(clause, missing, &target),
            (None, Clause::Check(check)) if let Claim::Compares(_, comparison, expected) = &check.claim => {
                trail.cannot_lock("no plain step finds that value without naming it");
                let claim =
                    Claim::Compares(Source::Value(Text::quoted(shown_by(element))), *comparison, expected.clone());
                Clause::Check(flow_syntax::Check { claim, ..check.clone() })
            }
            (None, _) => return Err(refused()),
        };
        let by_model = |fault: Fault| {
            Fault { span: None, kind: if fault.open { FailureKind::Check } else { fault.kind }, ..fault }
                .note(format!("a model took {missing} to be {}", mention(element)))
        };
        self.clause(&exact, true, outcome).await.map_err(by_model)?;
        trail.steps.push(Footstep { on: Some(surroundings(element)).filter(|_| !is_value), ..exact.into() });
        Ok(())
    }
}

/// The texts that may say what a value is: those just before it, and the first of its row.
fn labels_of(element: Element) -> impl Iterator<Item = Element> {
    let before = element
        .tree()
        .iter()
        .rev()
        .filter(move |run| *run < element && run.role == Role::Text && !run.content().is_empty());
    let key = record_of(element).and_then(|record| record.runs().next()).filter(|key| !element.contains(*key));
    before.take(NEAREST_LABELS).chain(key)
}

/// Words for an element that will still find it when it shows another value.
fn holder_of(checker: Checker, element: Element) -> Option<Target> {
    let resolver = &checker.resolver;
    if is_field(element) {
        return describe(resolver, element, Want::Value);
    }
    let by_id = element
        .lineage()
        .take_while(|holder| holder.content() == element.content())
        .map(|holder| &holder.node().names.test_id)
        .filter(|id| !id.is_empty());
    let by_id =
        by_id.map(|id| Description { handle: Some(Handle::TestId(Text::quoted(id))), ..Description::default() });
    let labels = labels_of(element).filter(|label| !label.content().contains(char::is_numeric)).flat_map(|label| {
        let name = Text::quoted(label.content().trim_end_matches(':'));
        let beside = Relation { kind: RelationKind::NextTo, anchor: called(name.clone()) };
        [
            Description { name: Some(name), ..Description::default() },
            Description { noun: Some(Noun::Text), relations: vec![beside], ..Description::default() },
        ]
    });
    let means_it = |target: &Target| {
        resolver.one(target, Want::Value).is_ok_and(|place| {
            place.text() == element.content() && (place.contains(element) || element.contains(place.element))
        })
    };
    labels.chain(by_id).map(Target::from).find(means_it)
}

/// Where a plain step can read this value: an element, or the word or number after some words.
fn source_of(checker: Checker, node: NodeId, value: &str) -> Option<Source> {
    let element = checker.resolver.screen.tree.get(node)?;
    let holder = holder_of(checker, element).map(Source::Element);
    let shown = shown_by(element);
    let lead = shown
        .split_once(value)
        .map(|(lead, _)| lead.trim())
        .filter(|lead| !lead.is_empty() && !lead.contains(char::is_numeric));
    let after = lead.into_iter().flat_map(|lead| {
        [Source::NumberAfter, Source::WordAfter]
            .map(|kind| kind(Text::quoted(lead), Box::new(holder.clone().unwrap_or(Source::Screen))))
    });
    holder.clone().into_iter().chain(after).find(|source| checker.read(source).is_ok_and(|read| read == value))
}
