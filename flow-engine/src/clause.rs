//! Builds plain clauses, and takes steps apart into theirs.

use flow_syntax::{
    Check, Claim, Clause, Command, Description, Patience, Reading, Relation, Sentence, Step, Target, Tense, Text,
};

/// A check with a step's usual patience.
pub(crate) fn check(claim: Claim, negated: bool) -> Check {
    Check { claim, negated, patience: Patience::Step }
}

/// The check that a text is visible in a place, or with none, anywhere.
pub(crate) fn showing(text: &str, place: Option<Relation>) -> Check {
    let (text, place) = (Text::quoted(text), place.into_iter().collect());
    check(Claim::Shows { text, place, tense: Tense::Present, listed: false, times: None, in_viewport: false }, false)
}

/// The target that is nothing but a name.
pub(crate) fn called(name: Text) -> Target {
    Description { name: Some(name), ..Description::default() }.into()
}

/// The step that a text is, unless it has several, or a header.
pub(crate) fn only_step(text: &str) -> Option<Step> {
    let mut flow = flow_syntax::parse(text).ok()?;
    flow.steps.pop().filter(|_| flow.steps.is_empty() && flow.headers.is_empty())
}

/// The clause that a step of one line begins with.
pub(crate) fn first_clause(text: &str) -> Option<Clause> {
    clauses(&only_step(text)?).next().cloned()
}

/// The reading to go by where there is no screen to choose.
pub(crate) fn likeliest(sentence: &Sentence) -> Option<&Reading> {
    let readings = sentence.readings.as_ref().ok()?;
    readings.iter().find(|reading| !reading.as_label).or(readings.first())
}

/// The clauses of every reading of a step, and then those of its condition.
pub(crate) fn clauses(step: &Step) -> impl Iterator<Item = &Clause> {
    let readings = [&step.body].into_iter().chain(&step.condition).flat_map(|it| it.readings.iter().flatten());
    readings.flat_map(|reading| &reading.clauses).map(|clause| &clause.value)
}

/// As [`clauses`].
pub(crate) fn clauses_mut(step: &mut Step) -> impl Iterator<Item = &mut Clause> {
    let readings = [&mut step.body].into_iter().chain(&mut step.condition).flat_map(|it| it.readings.iter_mut());
    readings.flatten().flat_map(|reading| &mut reading.clauses).map(|clause| &mut clause.value)
}

/// What a clause does, once or again and again.
pub(crate) fn command_of(clause: &Clause) -> Option<&Command> {
    match clause {
        Clause::Do(command) | Clause::Until { command, .. } => Some(command),
        Clause::Check(_) => None,
    }
}

pub(crate) fn targets_of(clause: &Clause) -> Vec<Target> {
    let mut targets = Vec::new();
    clause.clone().targets_mut(&mut |target| targets.push(target.clone()));
    targets
}

/// The text that a step begins by expecting to see.
pub(crate) fn awaited_text(step: &Step) -> Option<String> {
    let first = likeliest(&step.body)?.clauses.first().filter(|_| !step.optional && step.condition.is_none())?;
    let Clause::Check(Check { claim, negated: false, .. }) = &first.value else { return None };
    let text = match claim {
        Claim::Shows { text, .. } | Claim::Compares(_, _, text) => text,
        Claim::Exists(target) => target.readings[0].name.as_ref()?,
        _ => return None,
    };
    Some(text.plain().into_owned())
}
