//! What a flow will need, worked out from its words before anything starts.

use std::collections::BTreeSet;

use flow_syntax::{Check, Claim, Clause, Command, DeviceState, Part, Platform, Reading, Source, Step, Target, Text};

use super::script::Script;
use crate::driver::Driver;
use crate::engine::Engine;
use crate::event::Failure;
use crate::fault::{FailureKind, Fault};
use crate::secret::names_a_secret;
use crate::step::StageSetup;

/// The sessions that a flow will open.
#[derive(Clone, Debug, Default)]
pub(crate) struct Needs {
    /// Each session's platform and actor.
    sessions: BTreeSet<(Platform, Option<String>)>,
    pub clipboard: bool,
}

impl Needs {
    /// Follows a flow from platform to platform, and refuses it if a step that must run never could.
    pub fn of(script: &Script, engine: &Engine, start: Platform) -> Result<Self, Box<Failure>> {
        let (mut needs, mut platform, mut actor) = (Self::default(), start, None);
        for (file, step) in script.all_steps() {
            if let Some(session) = &step.session {
                platform = session.platform.unwrap_or(platform);
                actor = session.actor.clone().or(actor);
            }
            needs.clipboard |= clauses(step).any(touches_clipboard);
            let readings = step.body.readings.as_deref().unwrap_or_default();
            let Some(likeliest) = readings.iter().find(|reading| !reading.as_label).or(readings.first()) else {
                continue;
            };
            let before = platform;
            for clause in &likeliest.clauses {
                platform = platform_of(&clause.value, platform);
                if needs_session(&clause.value) {
                    needs.sessions.insert((platform, actor.clone()));
                }
            }
            let mut faults = readings.iter().map(|reading| obstacle(reading, engine, before));
            if let Some(Some(fault)) = faults.next()
                && faults.all(|fault| fault.is_some())
                && step.condition.is_none()
                && !step.optional
            {
                return Err(file.failure(step.span, fault));
            }
        }
        Ok(needs)
    }

    /// Each platform, with the number of sessions on it.
    pub fn platforms(&self) -> Vec<(Platform, usize)> {
        let all: Vec<_> = self.sessions.iter().map(|session| session.0).collect();
        all.chunk_by(PartialEq::eq).map(|same| (same[0], same.len())).collect()
    }
}

fn command_of(clause: &Clause) -> Option<&Command> {
    match clause {
        Clause::Do(command) | Clause::Until { command, .. } => Some(command),
        Clause::Check(_) => None,
    }
}

fn platform_of(clause: &Clause, current: Platform) -> Platform {
    match command_of(clause) {
        Some(Command::Spawn(_)) => Platform::Terminal,
        Some(Command::GoTo(_)) if current == Platform::Terminal => Platform::Web,
        _ => current,
    }
}

fn needs_session(clause: &Clause) -> bool {
    !matches!(
        clause,
        Clause::Do(Command::Sleep(_) | Command::Hook(_) | Command::Save(Source::Value(_), _))
            | Clause::Check(Check { claim: Claim::Compares(Source::Value(_), ..), .. })
    )
}

/// Why a reading can never run.
fn obstacle(reading: &Reading, engine: &Engine, mut platform: Platform) -> Option<Fault> {
    reading.clauses.iter().filter(|clause| needs_session(&clause.value)).find_map(|clause| {
        platform = platform_of(&clause.value, platform);
        let fault = match engine.driver(platform) {
            Some(driver) => Driver::supports(&**driver, command_of(&clause.value)?).err()?.into(),
            None => Fault::new(FailureKind::Driver, format!("there is no driver for the {platform} platform"))
                .help("a host adds one with Engine::builder().driver(…)"),
        };
        Some(fault.at(clause.span))
    })
}

/// The clauses of every reading of a step.
pub(crate) fn clauses(step: &Step) -> impl Iterator<Item = &Clause> {
    let sentences = step.condition.iter().chain([&step.body]);
    let readings = sentences.flat_map(|sentence| sentence.readings.iter().flatten());
    readings.flat_map(|reading| &reading.clauses).map(|clause| &clause.value)
}

fn touches_clipboard(clause: &Clause) -> bool {
    match clause {
        Clause::Check(check) => matches!(&check.claim, Claim::Compares(source, ..) if reads_clipboard(source)),
        Clause::Do(command) | Clause::Until { command, .. } => match command {
            Command::Device(DeviceState::Clipboard(_)) | Command::Paste(_) => true,
            Command::Save(source, _) => reads_clipboard(source),
            Command::Press(chord) => chord.key == flow_syntax::Key::Char('v') && chord.modifiers != Default::default(),
            Command::Script(code) | Command::Native(_, code) => code.plain().contains("clipboard"),
            Command::Click(target, _) => mentions(target, "paste"),
            _ => false,
        },
    }
}

fn mentions(target: &Target, word: &str) -> bool {
    let names = target.readings.iter().filter_map(|reading| reading.name.as_ref());
    target.phrase.iter().chain(names).any(|words| words.plain().to_lowercase().contains(word))
}

fn reads_clipboard(source: &Source) -> bool {
    match source {
        Source::NumberAfter(_, inner) | Source::WordAfter(_, inner) | Source::Match(_, inner) => reads_clipboard(inner),
        other => matches!(other, Source::Clipboard),
    }
}

/// Whether a step may type something, which could turn out to be a password.
pub(crate) fn may_type(step: &Step) -> bool {
    use Command::{Append, Fill, LogIn, Paste, Type};
    step.body.readings.is_err()
        || clauses(step)
            .filter_map(command_of)
            .any(|command| matches!(command, Fill(..) | Append(..) | Type(_) | Paste(_) | LogIn { .. }))
}

/// Notes the secrets that a flow's words give away, so that they are masked even if it fails before typing them.
pub(crate) fn foresee_secrets(script: &Script, setup: &StageSetup) {
    let value_of = |part: &Part| match part {
        Part::Literal(text) => Some(text.clone()),
        Part::Variable(name) => setup.variables.get(name).cloned(),
        Part::Env(name) => setup.environment.get(name).cloned().or_else(|| std::env::var(name).ok()),
        _ => None,
    };
    let remember = |text: &Text| {
        let value: Option<String> = text.parts.iter().map(value_of).collect();
        setup.secrets.remember(&value.unwrap_or_default());
    };
    for clause in script.all_steps().into_iter().flat_map(|(_, step)| clauses(step)) {
        match command_of(clause) {
            Some(Command::LogIn { password, .. }) => remember(password),
            Some(Command::Fill(field, text)) if mentions(field, "password") => remember(text),
            _ => {}
        }
        clause.clone().texts_mut(&mut |text| {
            for part in &text.parts {
                if matches!(part, Part::Variable(name) | Part::Env(name) if names_a_secret(name)) {
                    setup.secrets.remember(&value_of(part).unwrap_or_default());
                }
            }
        });
    }
}
