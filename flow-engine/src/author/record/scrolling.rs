//! Keeps of a person's scrolling only what a replay needs, and says what it was for.
//!
//! A step scrolls to its own target, so scrolling matters only where it brings things into being: in a list that loads
//! more, and on a phone, which lists only what is in view.

use flow_syntax::{Check, Claim, Clause, Command, Direction, Distance, Platform, Source, Target};

use super::aim;
use super::synthesis::{Item, LineKind, Said};
use super::trace::{Entry, Gesture};
use crate::clause::{called, check, clauses, targets_of};
use crate::resolve::Want;
use crate::screen::{Element, States};

pub(super) fn pane_of(element: Element) -> Option<Element> {
    element.lineage().find(|pane| pane.is(States::SCROLLABLE))
}

pub(super) fn needed(items: Vec<Item>, platform: Platform) -> Vec<Item> {
    let (mut kept, mut scrolls) = (Vec::new(), Vec::new());
    for item in items {
        if is_scroll(item.entry) {
            scrolls.push(item);
            continue;
        }
        if !matches!(item.said, Said::Written(_, LineKind::Note)) {
            kept.extend(leading_to(std::mem::take(&mut scrolls), Some(&item), platform));
        }
        kept.push(item);
    }
    kept.extend(leading_to(scrolls, None, platform));
    kept
}

fn is_scroll(entry: &Entry) -> bool {
    match entry.gesture {
        Gesture::Scroll(..) => true,
        // A pull at the end of a list moves nothing, and is a gesture of its own.
        Gesture::Swipe(_, Direction::Up | Direction::Down) => {
            entry.element().and_then(pane_of).is_some() && !entry.changed_nothing()
        }
        _ => false,
    }
}

fn leading_to<'t>(mut scrolls: Vec<Item<'t>>, next: Option<&Item>, platform: Platform) -> Vec<Item<'t>> {
    let (Some(first), Some(last)) = (scrolls.first(), scrolls.last()) else { return scrolls };
    let (start, last) = (&first.entry.before, last.entry);
    let said = match (next.and_then(target_of), &last.gesture) {
        (Some(target), _) if platform != Platform::Web => Clause::Do(Command::Find(target)),
        (None, _) if platform != Platform::Web => return scrolls,
        (Some(target), Gesture::Scroll(_, direction)) => {
            let was_there = aim::with_resolver(start, |it| it.some(&target, Want::Sight).is_ok());
            if was_there {
                return Vec::new();
            }
            let pane = last.element().and_then(pane_of).filter(|pane| pane.lineage().nth(2).is_some());
            let pane = pane.and_then(|pane| aim::words(&last.before, pane, Want::Container));

            let command = Command::Scroll(pane, *direction, Distance::Screens(1.0));
            Clause::Until { command, check: check(Claim::Exists(target), false).into(), limit: None }
        }
        _ => {
            let text = |screen: &crate::Screen| screen.tree.root().map(|root| root.content().to_owned());
            let brought_text = last.after.as_ref().is_some_and(|after| text(after) != text(start));
            return if brought_text { scrolls } else { Vec::new() };
        }
    };
    scrolls.truncate(1);
    scrolls[0].said = Said::Clause(said);
    scrolls
}

/// What an item needs to have on the screen.
fn target_of(item: &Item) -> Option<Target> {
    let clause = match (&item.said, &item.entry.gesture) {
        (Said::Clause(clause), _) => clause.clone(),
        (_, Gesture::Step(step)) => clauses(step).next()?.clone(),
        _ => return None,
    };
    match clause {
        Clause::Check(Check { claim: Claim::Shows { text, .. }, negated: false, .. }) => Some(called(text)),
        Clause::Check(Check { claim: Claim::Is(target, _) | Claim::Compares(Source::Element(target), ..), .. }) => {
            Some(target)
        }
        Clause::Check(Check { negated: true, .. }) => None,
        _ => {
            // A target is visited with those that place it, and is the longest of them.
            targets_of(&clause).into_iter().max_by_key(|target| target.to_string().len())
        }
    }
}
