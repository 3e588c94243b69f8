//! Notes the secrets that a flow's words give away, so that they are masked even if it fails before typing them.

use flow_syntax::{Command, Part, Text};

use super::needs::mentions;
use super::script::Script;
use crate::clause::{clauses, command_of};
use crate::secret::names_a_secret;
use crate::step::{StageSetup, passwords_in};

pub(crate) fn foresee_secrets(script: &Script, setup: &StageSetup) {
    let value_of = |part: &Part| match part {
        Part::Literal(text) => Some(text.clone()),
        Part::Variable(name) => setup.variables.get(name).cloned(),
        Part::Env(name) => setup.environment.get(name).cloned().or_else(|| std::env::var(name).ok()),
        _ => None,
    };
    let filled = |text: &Text| text.parts.iter().map(value_of).collect::<Option<String>>().unwrap_or_default();
    let remember = |text: &Text| setup.secrets.remember(&filled(text));
    let arguments = script.family().into_iter().flat_map(Script::calls).flat_map(|call| &call.arguments);
    arguments.filter(|(name, _)| names_a_secret(name)).for_each(|(_, text)| remember(text));
    setup
        .variables
        .iter()
        .filter(|(name, _)| names_a_secret(name))
        .for_each(|(_, value)| setup.secrets.remember(value));
    let unread = script.all_steps().into_iter().map(|(_, step)| &step.body).filter(|body| body.readings.is_err());
    unread.flat_map(|body| passwords_in(&body.text)).for_each(|password| setup.secrets.remember(password));
    for clause in script.all_steps().into_iter().flat_map(|(_, step)| clauses(step)) {
        match command_of(clause) {
            Some(Command::LogIn { password, .. }) => remember(password),
            Some(Command::GoTo(address) | Command::NewTab(Some(address))) => {
                setup.secrets.remember_in_url(&filled(address))
            }
            Some(Command::Fill(field, text) | Command::Set(field, text)) if mentions(field, "password") => {
                remember(text)
            }
            Some(Command::Save(flow_syntax::Source::Value(text), name)) if names_a_secret(name) => remember(text),
            _ => {}
        }
        clause.clone().texts_mut(&mut |text| {
            let secret = text.parts.iter().filter(|part| matches!(part, Part::Env(name) if names_a_secret(name)));
            secret.filter_map(value_of).for_each(|value| setup.secrets.remember(&value));
        });
    }
}
