//! Names a control that has no label of its own by the text that stands beside it.

use super::Candidate;
use super::layout::record_of;
use super::name::Tier;
use super::role::{Fit, is_field, is_pressable, is_tickable};
use crate::screen::{Element, Place, States};

/// A field further than this from some text, in bytes of other text, is not labelled by it.
const FURTHEST_FIELD: usize = 160;

/// For each text, the control that a reader would take it to label.
pub(super) fn controls_beside<'s>(
    texts: &[(Element<'s>, Tier)],
    suits: impl Fn(Element) -> Option<Fit>,
) -> Vec<Candidate<'s>> {
    let control = |&(text, tier): &(Element<'s>, Tier)| {
        let is_free = |element: &Element| {
            element.lookup(&element.node().labelled_by).all(|label| label.content().is_empty() || label.contains(text))
        };
        let record = record_of(text);
        for holder in text.lineage().take(9) {
            let mut near: Vec<_> = holder
                .subtree()
                .take(400)
                .filter(is_free)
                .filter_map(|element| Some((suits(element)?, element)))
                .filter(|&(_, element)| labels(text, element))
                .collect();
            near.sort_by(|a, b| {
                a.0.cmp(&b.0).then(text.bounds.gap(&a.1.bounds).total_cmp(&text.bounds.gap(&b.1.bounds)))
            });
            if let Some(&(fit, element)) = near.first() {
                let in_another_record = record_of(element).is_some_and(|own| !own.contains(text) && record.is_some());
                return (!in_another_record).then(|| Candidate::new(element, fit, tier.max(Tier::Beside)));
            }
            let has_its_own = holder
                .subtree()
                .take(400)
                .any(|element| element.lookup(&element.node().labelled_by).any(|label| label.contains(text)));
            if has_its_own {
                return None;
            }
        }
        None
    };
    texts.iter().take(64).filter_map(control).collect()
}

fn labels(text: Element, control: Element) -> bool {
    if is_tickable(control) {
        let (first, last) = (text.min(control), text.max(control));
        let adjacent = text.bounds.is_level_with(&control.bounds)
            || control.is(States::UNDRAWN) && text.bounds.gap(&control.bounds) < 40.0;
        return adjacent
            && (record_of(text).is_some_and(|record| record.contains(control))
                || Place::between(first, last).text().len() <= text.content().len() + FURTHEST_FIELD);
    }
    // A floating label follows its field, and lies over it.
    if control < text {
        return control.contains(text) || control.bounds.intersects(&text.bounds);
    }
    let between = Place::between(text, control);
    let is_rival = |other: Element| {
        other != control
            && is_field(other)
            && other.role == control.role
            && !other.is(States::UNDRAWN)
            && !other.contains(control)
            && !control.contains(other)
    };
    !text.lineage().any(is_pressable)
        && between.text().len() <= text.content().len() + control.content().len() + FURTHEST_FIELD
        && !between.elements().any(is_rival)
}
