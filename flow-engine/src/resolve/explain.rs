//! Says why words gave no single place: what was sought, what was there, and what would work.

use flow_syntax::Target;

use super::name::labels;
use super::role::{Want, is_control, is_field, is_tickable};
use super::words::stems;
use super::{Miss, Resolver};
use crate::describe::{describe, excerpt, mention, whereabouts};
use crate::fault::{FailureKind, Fault};
use crate::screen::{Element, Place, Role, States};

/// More of them than this would bury the message.
const MOST_SHOWN: usize = 5;

impl<'s> Resolver<'s> {
    /// `clause` is the step's clause in canonical words, which the help rewrites.
    pub fn explain(&self, miss: &Miss<'s>, clause: &str) -> Fault {
        match miss {
            Miss::Missing(target, want) => self.explain_missing(target, *want),
            Miss::Ambiguous(target, want, places) => self.explain_tie(target, *want, places, clause),
            Miss::Needs(query) => Fault::new(FailureKind::Driver, format!("the driver did not answer {query:?}")),
        }
    }

    fn explain_missing(&self, target: &Target, want: Want) -> Fault {
        let mut fault = Fault::new(FailureKind::Target, format!("could not find {target}")).at(target.span).open();
        let near = self.near_misses(target, want);
        fault.candidates = near.iter().map(|element| element.id).collect();
        if !near.is_empty() {
            fault = fault.note(format!("the nearest: {}", listed(near.into_iter().map(mention).collect())));
        }
        if let Some(dialog) = &self.screen.dialog {
            fault = fault.note(format!("a dialog is open: {}", excerpt(&dialog.message)));
        }
        let hides_some = self.screen.url.is_empty() && self.elements().any(|pane| pane.is(States::SCROLLABLE));
        if hides_some {
            fault = fault.help(format!("if it is out of view, scroll to it first: `Find {target} on the page`"));
        }
        if !self.screen.url.is_empty() {
            fault = fault.note(format!("the page is {}", self.screen.url));
        }
        fault
    }

    fn explain_tie(&self, target: &Target, want: Want, places: &[Place<'s>], clause: &str) -> Fault {
        let mut fault =
            Fault::new(FailureKind::Target, format!("{} things fit {target}", places.len())).at(target.span);
        for place in places.iter().take(MOST_SHOWN) {
            fault.candidates.push(place.element.id);
            fault = fault.note(format!("found {}{}", mention(place.element), whereabouts(place.element)));
        }
        match describe(self, places[0].element, want).map(|words| words.to_string()) {
            Some(words) if clause.contains(&target.to_string()) => {
                fault.help(format!("say which: {}", clause.replacen(&target.to_string(), &words, 1)))
            }
            Some(words) => fault.help(format!("say which: {words}")),
            None => fault.help("say which, as in `the second …` or `… next to \"…\"`"),
        }
    }

    /// Things with a similar name. They are only ever shown, never used.
    fn near_misses(&self, target: &Target, want: Want) -> Vec<Element<'s>> {
        let name =
            target.readings.iter().find_map(|reading| reading.name.as_ref()).map(|name| name.plain().to_lowercase());
        let is_that_kind = |element: Element| match want {
            Want::Fill | Want::Chooser | Want::File => is_field(element),
            Want::Tick => is_tickable(element),
            _ => false,
        };
        let likeness = |element: Element<'s>| {
            let is_bare_text = element.role == Role::Text && !element.lineage().take(4).any(is_control);
            let names = labels(element).chain([element.content()]).filter(|text| !text.is_empty() && text.len() < 120);
            let score = names
                .filter(|_| is_bare_text || is_control(element))
                .map(|text| name.as_ref().map_or(0.0, |name| likeness(name, text)))
                .fold(0.0, f64::max);
            let score = score + if is_that_kind(element) { 0.5 } else { 0.0 };
            (score >= 0.5).then_some((score, element))
        };
        let mut near: Vec<_> = self.elements().take(20_000).filter_map(likeness).collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        near.into_iter().map(|(_, element)| element).take(MOST_SHOWN).collect()
    }
}

/// From 0 to 1, by shared words or by spelling.
pub(crate) fn likeness(wanted: &str, seen: &str) -> f64 {
    let seen = seen.to_lowercase();
    let (ours, theirs) = (stems(wanted), stems(&seen));
    let shared = ours.iter().filter(|word| theirs.contains(word)).count();
    let by_words = if shared == 0 { 0.0 } else { 0.3 + 0.6 * shared as f64 / ours.len().max(theirs.len()) as f64 };
    by_words.max(strsim::sorensen_dice(&wanted.to_lowercase(), &seen))
}

fn listed(mut items: Vec<String>) -> String {
    items.dedup();
    items.join(", ")
}
