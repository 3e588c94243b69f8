//! Applies a place, such as `In the dialog, …`, to clauses that were read without it.

use super::target::{self, Place};
use crate::{Check, Claim, Clause, Command, Noun, RelationKind};

/// Fails where the place would be lost: on a check that can't hold it, or if no clause takes it.
pub(super) fn place_all<'c>(clauses: impl Iterator<Item = &'c mut Clause>, place: &Place) -> Option<()> {
    let (mut used, mut has_clicked) = (place.is_empty(), false);
    for clause in clauses {
        used |= match clause {
            // A click may well take the place away, and anything is absent from a place that is gone.
            Clause::Check(check)
                if has_clicked && check.negated && matches!(check.claim, Claim::Shows { .. } | Claim::Exists(_)) =>
            {
                false
            }
            Clause::Check(check) => place_check(check, place).map(|()| true)?,
            // It may also open a menu or a dialog somewhere else.
            Clause::Do(command) if has_clicked && !matches!(command, Command::Type(_)) => {
                command.targets_mut(&mut |target| place.prefer(target));
                false
            }
            Clause::Do(Command::Type(_)) if has_clicked => false,
            Clause::Do(command) => {
                let is_menu = place.relations.iter().any(|near| target::noun(&near.anchor) == Some(Noun::Menu));
                has_clicked = matches!(command, Command::Click(..) | Command::Open(_) | Command::Clear(_))
                    || is_menu && matches!(command, Command::Select { .. });
                place_command(command, place)
            }
            Clause::Until { command, check, .. } => {
                place_command(command, place);
                place_check(check, place).map(|()| true)?
            }
        };
    }
    used.then_some(())
}

/// After `Find the row for Ann`, `click Edit` is more likely hers than any other.
pub(super) fn follow(earlier: &Command, later: &mut Command) {
    let (record, is_found) = match earlier {
        Command::Find(record) => (record, true),
        Command::Hover(record) => (record, false),
        _ => return,
    };
    let is_record = target::noun(record).map_or(is_found, |noun| matches!(noun, Noun::Row | Noun::Card | Noun::Item));
    if let Command::Click(control, _) | Command::Tick(control, _) = later
        && is_record
        && control.readings[0].relations.is_empty()
        && control.readings[0].handle.is_none()
    {
        Place::by(RelationKind::Of, record.clone()).prefer(control);
    }
}

pub(super) fn place_check(check: &mut Check, place: &Place) -> Option<()> {
    let mut placed = place.is_empty();
    if let Claim::Stays(checks, _) = &mut check.claim {
        return checks.iter_mut().try_for_each(|check| place_check(check, place));
    }
    if let Claim::Shows { place: relations, .. } = &mut check.claim {
        relations.extend_from_slice(&place.relations);
        return place.looks.is_empty().then_some(());
    }
    check.targets_mut(&mut |target| {
        place.narrow(target);
        placed = true;
    });
    placed.then_some(())
}

/// A command that names no target takes the place itself as one: `In the Name field, type "Ann"`.
fn place_command(command: &mut Command, place: &Place) -> bool {
    let container = match &place.relations[..] {
        [only] if matches!(only.kind, RelationKind::In | RelationKind::Of) => Some(only.anchor.clone()),
        _ => None,
    };
    match (&mut *command, container) {
        (Command::Type(text), Some(field)) => *command = Command::Fill(field, text.clone()),
        (Command::Select { from: from @ None, .. }, Some(list)) if offers_options(list.readings[0].noun) => {
            *from = Some(list);
        }
        (Command::Select { from: Some(from), .. }, _) => place.narrow(from),
        (
            Command::Scroll(pane @ None, ..) | Command::Swipe(pane @ None, _) | Command::Submit(pane @ None),
            Some(it),
        )
        | (Command::Search(_, pane @ None) | Command::Upload(_, pane @ None), Some(it)) => *pane = Some(it),
        _ => {
            let mut placed = false;
            command.targets_mut(&mut |target| {
                place.narrow(target);
                placed = true;
            });
            return placed;
        }
    }
    true
}

pub(super) fn offers_options(noun: Option<Noun>) -> bool {
    matches!(noun, None | Some(Noun::Dropdown | Noun::List | Noun::Menu | Noun::Field | Noun::Box))
}
