//! Checks and saves that need no session: those on variables, and on the reply to the flow's own request.

use std::sync::atomic::Ordering;

use flow_syntax::{Claim, Clause, Command, Figure, Operand, Payload, Piece, Source};

use super::Stage;
use crate::check::{Checker, Doubt, Memory, Notation};
use crate::fault::{Fault, flow_fault};
use crate::resolve::Resolver;
use crate::screen::Screen;

/// The sources that a clause reads in the end, where it reads nothing else.
fn sources_of(clause: &Clause) -> Option<Vec<Source>> {
    match clause {
        Clause::Do(Command::Save(source, _)) => Some(roots(source)),
        Clause::Check(check) => match &check.claim {
            Claim::Compares(source, ..) => Some(roots(source)),
            Claim::Carries(payload, piece) => Some(vec![Source::Payload(payload.clone(), piece.clone())]),
            Claim::Relates(sides, _) => Some(sides.iter().flat_map(operands).collect()),
            Claim::Stays(checks, _) => {
                let each = checks.iter().map(|check| sources_of(&Clause::Check(check.clone())).unwrap_or_default());
                Some(each.flatten().chain([Source::Screen]).collect())
            }
            _ => None,
        },
        _ => None,
    }
}

fn roots(source: &Source) -> Vec<Source> {
    match source {
        Source::NumberAfter(_, within) | Source::WordAfter(_, within) | Source::Match(_, within) => roots(within),
        Source::Figure(figure) => operands(figure),
        root => vec![root.clone()],
    }
}

fn operands(figure: &Figure) -> Vec<Source> {
    let all = std::iter::once(&figure.first).chain(figure.rest.iter().map(|(_, operand)| operand));
    all.flat_map(|operand| if let Operand::Value(source) = operand { roots(source) } else { vec![Source::Screen] })
        .collect()
}

/// Whether the stage itself holds all that a clause reads.
pub(super) fn is_at_hand(clause: &Clause) -> bool {
    let is_held = |source: &Source| matches!(source, Source::Value(_) | Source::Payload(Payload::Response, _));
    sources_of(clause).is_some_and(|sources| sources.iter().all(is_held))
}

pub(crate) fn reads_a_body(clause: &Clause) -> bool {
    sources_of(clause)
        .unwrap_or_default()
        .iter()
        .any(|source| matches!(source, Source::Payload(Payload::Request(_), _)))
}

/// Whether a text of the clause that looks like JSON is meant as JSON.
pub(super) fn speaks_json(clause: &Clause) -> bool {
    matches!(clause, Clause::Do(Command::Network(_)))
        || sources_of(clause).unwrap_or_default().iter().any(|source| matches!(source, Source::Payload(..)))
}

impl Stage {
    /// Plays a clause that [`is_at_hand`].
    pub(super) fn play_values(&mut self, clause: &Clause) -> Result<(), Fault> {
        if sources_of(clause).unwrap_or_default().contains(&Source::Payload(Payload::Response, Piece::Status)) {
            self.status_seen.store(true, Ordering::Relaxed);
        }
        let (screen, evidence, recent) = (Screen::default(), Default::default(), Default::default());
        let mut memory = Memory::default();
        (memory.answer, memory.notation) = (self.answer.clone(), Notation::of(self.setup.session.locale.as_deref()));
        let resolver = Resolver { screen: &screen, evidence: &evidence, recent: &recent, among: None };
        let checker = Checker { resolver, memory: &memory };
        let played = match clause {
            Clause::Check(check) => checker.judge(check),
            Clause::Do(Command::Save(source, name)) => checker.read(source).map(|value| self.setup.save(name, value)),
            _ => Ok(()),
        };
        played.map_err(|doubt| match doubt {
            Doubt::Fails(fault) => fault,
            Doubt::Needs(_) => flow_fault("this check needs a session"),
        })
    }
}
