//! Keeps the best candidates, and merges those that are one thing to a user. It never picks between equals.

use flow_syntax::Noun;

use super::look::prefer;
use super::overlay::{is_popup, overlay};
use super::role::{Want, is_control, is_pressable, suits_noun};
use super::table::is_repeated_header;
use super::{Candidate, Resolver};
use crate::screen::{Element, Role, States};

pub(super) fn keep_best(candidates: &mut Vec<Candidate>, want: Want) {
    // What is behind a modal dialog is out of reach, however well it is named.
    let best_in_front = candidates
        .iter()
        .filter(|candidate| !candidate.element().is(States::BEHIND | States::COVERED))
        .map(|candidate| candidate.rank)
        .min_by_key(|rank| rank.order());
    let best = candidates.iter().map(|candidate| candidate.rank).min_by_key(|rank| rank.order());
    if let (Some(front), Some(best)) = (best_in_front, best)
        && front.tier.is_literal() == best.tier.is_literal()
        && (front.fit <= best.fit || want != Want::Press)
    {
        candidates.retain(|candidate| !candidate.element().is(States::BEHIND | States::COVERED));
    }
    let best = candidates.iter().map(|candidate| candidate.rank.order()).min();
    candidates.retain(|candidate| Some(candidate.rank.order()) == best);
    candidates.sort_by_key(|candidate| candidate.place);
    drop_labels(candidates);
    merge_nested(candidates, want);
}

/// A control and its label are one thing.
fn drop_labels(candidates: &mut Vec<Candidate>) {
    let labels: Vec<_> = candidates
        .iter()
        .map(Candidate::element)
        .filter(|element| is_control(*element) || element.role == Role::RadioGroup)
        .flat_map(|control| control.lookup(&control.node().labelled_by))
        .collect();
    candidates.retain(|candidate| {
        is_control(candidate.element())
            || !labels.iter().any(|label| {
                label.contains(candidate.element())
                    || candidate.place.contains(*label) && candidate.place.text().len() == label.content().len()
            })
    });
}

/// Of things inside each other, a container is the outer one, and anything else the control or the inner one.
fn merge_nested(candidates: &mut Vec<Candidate>, want: Want) {
    candidates.dedup_by(|inner, outer| {
        let nested = outer.place.covers(inner.place);
        let holds_more = outer.place.text().len() > inner.place.text().len();
        let keeps_outer = match want {
            Want::Container | Want::Items | Want::Value => true,
            _ => {
                is_control(outer.element()) && !is_control(inner.element())
                    || holds_more && !is_control(inner.element())
            }
        };
        if nested && !keeps_outer {
            *outer = *inner;
        }
        nested
    });
}

impl<'s> Resolver<'s> {
    /// Drops candidates that a user could not have meant to act on.
    pub(super) fn break_ties(&self, candidates: &mut Vec<Candidate<'s>>, want: Want) {
        if candidates.len() < 2 || matches!(want, Want::Items | Want::Sight | Want::Container) {
            return;
        }
        if matches!(want, Want::Press | Want::Choice | Want::Fill | Want::Chooser) {
            prefer(candidates, |candidate| is_in_open_popup(candidate.element()));
            prefer(candidates, |candidate| !candidate.element().is(States::UNDRAWN));
            if let Some(layer) = Some(&self.screen.tree).filter(|_| candidates.len() > 1).and_then(|tree| overlay(tree))
                && layer.subtree().any(|part| part.is(States::FOCUSED))
            {
                prefer(candidates, |candidate| layer.contains(candidate.element()));
            }
        }
        if want == Want::Value && !candidates.iter().any(|candidate| is_control(candidate.element()) || candidate.part)
        {
            prefer(candidates, |candidate| !candidate.place.text().is_empty());
        }
        if want == Want::Press {
            candidates.dedup_by(|second, first| {
                pressed_as(first.element()).is_some_and(|control| pressed_as(second.element()) == Some(control))
            });
            // A table may repeat its headers at its foot.
            prefer(candidates, |candidate| !is_repeated_header(candidate.element()));
            // A row's checkbox may borrow the words of its link, which are still the link's.
            let words: Vec<_> =
                candidates.iter().map(Candidate::element).filter(|link| link.role == Role::Link).collect();
            candidates.retain(|candidate| {
                let control = candidate.element();
                !control.lookup(&control.node().labelled_by).any(|label| words.iter().any(|&link| label.contains(link)))
            });
            // Having filled in a form, `Sign in` is its button and not the link in the page's header.
            let form = self
                .recent
                .field
                .and_then(|id| self.screen.tree.get(id))
                .and_then(|field| field.lineage().find(|holder| holder.role == Role::Form));
            prefer(candidates, |candidate| {
                candidate.element().role == Role::Button && form.is_some_and(|form| form.contains(candidate.element()))
            });
            let link = destination(candidates[0].element());
            if link.is_some() && candidates.iter().all(|candidate| destination(candidate.element()) == link) {
                prefer(candidates, |candidate| candidate.element().bounds.intersects(&self.screen.viewport));
                candidates.truncate(1);
            }
        }
    }
}

/// The small control that takes a click on a part of it, such as its icon or its words.
fn pressed_as(part: Element) -> Option<Element> {
    let control = part.lineage().take(4).find(|&holder| is_pressable(holder) || holder.is(States::CLICKABLE))?;
    (control.bounds.height <= 64.0 && control.role != Role::Row && control.runs().nth(1).is_none()).then_some(control)
}

fn is_in_open_popup(element: Element) -> bool {
    let is_drawn_dialog = |holder: Element| {
        suits_noun(Noun::Dialog, holder).is_some() && holder.lineage().any(|around| around.is(States::FLOATING))
    };
    !element.is(States::UNDRAWN) && element.lineage().skip(1).any(|holder| is_popup(holder) || is_drawn_dialog(holder))
}

/// Links that lead to the same address do the same thing.
fn destination<'t>(element: Element<'t>) -> Option<&'t str> {
    let link = element.lineage().take(4).find(|&holder| is_pressable(holder))?.node().names.link.as_str();
    (!matches!(link, "" | "#" | "#!" | "#/") && !link.starts_with("javascript:")).then_some(link)
}
