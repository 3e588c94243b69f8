//! What a flow will need, worked out from its words before anything starts.

use std::collections::BTreeSet;
use std::sync::Arc;

use flow_syntax::{Claim, Clause, Command, DeviceState, Part, Platform, Reading, Source, Step, Target};

use super::script::Script;
use crate::check::Interest;
use crate::clause::{clauses, command_of, likeliest};
use crate::event::Failure;
use crate::fault::Fault;
use crate::step::{Cast, StageSetup, driver_for, needs_session, nobody_to_wait_for, platform_of, reads_a_body};

/// The sessions that a flow will open.
#[derive(Clone, Debug, Default)]
pub(crate) struct Needs {
    /// Each session's platform and actor.
    sessions: BTreeSet<(Platform, Option<String>)>,
    pub clipboard: bool,
    /// It reads the body of a request.
    pub bodies: bool,
    /// It has a performance budget.
    pub measures: bool,
    /// What its checks may look back on.
    pub hindsight: Interest,
}

impl Needs {
    /// Follows a flow from platform to platform, and refuses it if a step that must run never could.
    pub fn of(scripts: &[Arc<Script>], setup: &StageSetup) -> Result<Self, Box<Failure>> {
        let (mut needs, mut cast, first) = (Self::default(), Cast::default(), setup.platform.unwrap_or(Platform::Web));
        let mut platform = first;
        needs.hindsight = Interest::Outcome;
        for (file, step) in scripts.iter().flat_map(|script| script.all_steps()) {
            let is_hosts = setup.host_steps.matching(&step.body.text).is_some();
            needs.hindsight = needs.hindsight.max(if is_hosts { Interest::Everything } else { hindsight_of(step) });
            if is_hosts {
                continue;
            }
            if let Some(fault) = unknown_names(step, setup).filter(|_| step.condition.is_none()) {
                return Err(file.failure(step.span, fault));
            }
            if let Some(session) = &step.session {
                platform = cast.turn_to(session, Some(platform)).unwrap_or(first);
            }
            needs.clipboard |= clauses(step).any(touches_clipboard);
            needs.bodies |= clauses(step).any(reads_a_body);
            needs.measures |= clauses(step)
                .any(|clause| matches!(clause, Clause::Check(check) if matches!(check.claim, Claim::Budget { .. })));
            let readings = step.body.readings.as_deref().unwrap_or_default();
            let Some(likeliest) = likeliest(&step.body) else { continue };
            let before = platform;
            for clause in &likeliest.clauses {
                platform = platform_of(&clause.value, platform);
                if needs_session(&clause.value) {
                    needs.sessions.insert((platform, cast.actor.clone()));
                }
            }
            let mut faults = readings.iter().map(|reading| obstacle(reading, setup, before));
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

fn hindsight_of(step: &Step) -> Interest {
    if [&step.body].into_iter().chain(&step.condition).any(|sentence| sentence.readings.is_err()) {
        return Interest::Everything;
    }
    let of = |clause: &Clause| match clause {
        Clause::Check(check) => Interest::in_the_past(check),
        Clause::Until { check, .. } => Interest::in_the_past(check),
        Clause::Do(_) => Interest::Outcome,
    };
    clauses(step).map(of).max().unwrap_or(Interest::Outcome)
}

/// Why a reading can never run.
fn obstacle(reading: &Reading, setup: &StageSetup, mut platform: Platform) -> Option<Fault> {
    reading.clauses.iter().filter(|clause| needs_session(&clause.value)).find_map(|clause| {
        platform = platform_of(&clause.value, platform);
        let fault = match driver_for(&setup.drivers, platform) {
            Ok(driver) => driver.supports(command_of(&clause.value)?).err()?.into(),
            Err(fault) => fault,
        };
        Some(fault.at(clause.span))
    })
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

pub(super) fn mentions(target: &Target, word: &str) -> bool {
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
    use Command::{Append, Fill, LogIn, Network, Paste, Set, Type};
    step.body.readings.is_err()
        || clauses(step).filter_map(command_of).any(|command| {
            matches!(command, Fill(..) | Set(..) | Append(..) | Type(_) | Paste(_) | LogIn { .. } | Network(_))
        })
}

/// A hook, a profile or a person that a step needs and that isn't there.
fn unknown_names(step: &Step, setup: &StageSetup) -> Option<Fault> {
    let services = &setup.services;
    let likeliest = step.body.readings.iter().flatten().find(|reading| !reading.as_label)?;
    likeliest.clauses.iter().find_map(|clause| {
        let mut hooks = Vec::new();
        clause.value.clone().texts_mut(&mut |text| {
            hooks.extend(
                text.parts
                    .iter()
                    .filter_map(|part| if let Part::Hook(name) = part { Some(name.clone()) } else { None }),
            );
        });
        match command_of(&clause.value) {
            Some(Command::Hook(name)) => hooks.push(name.clone()),
            Some(Command::LogInWithProfile(Some(name))) => return services.credentials.named(name).err(),
            Some(Command::CaptureSession(_)) if services.pause.is_none() => return Some(nobody_to_wait_for()),
            _ => {}
        }
        hooks.iter().find_map(|name| services.hook(name).err())
    })
}
