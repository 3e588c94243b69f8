//! Finds words as a reader's eye does, anywhere in the text, where they need not be a whole label.

use flow_syntax::Target;

use super::{Miss, Resolver, Want};
use crate::check::Doubt;
use crate::screen::phrase::Phrase;
use crate::screen::{Element, NodeId, Place, Showing};

impl<'s> Resolver<'s> {
    /// The first thing that the words name, or else the first text that holds them.
    pub fn sighting(&self, target: &Target) -> Option<NodeId> {
        let named =
            self.find(target, Want::Sight).ok().and_then(|found| found.places.first().map(|place| place.element));
        named.or_else(|| Some(self.showings_of(target).first()?.first)).map(|element| element.id)
    }

    /// The middle of the one showing of some words, as a click in a terminal needs.
    pub fn words_on_screen(&self, target: &Target, clause: &str) -> Result<Element<'s>, Doubt> {
        let mut places: Vec<_> = self.showings_of(target).iter().map(Showing::place).collect();
        if let Some(ordinal) = target.readings.first().and_then(|reading| reading.ordinal) {
            places = super::pick(places, ordinal).into_iter().collect();
        }
        let found = super::Found { places, ..Default::default() };
        let place = found.only(target, Want::Press).map_err(|miss: Miss| self.explain(&miss, clause))?;
        let runs: Vec<_> =
            place.elements().filter(|run| run.children().next().is_none() && !run.content().is_empty()).collect();
        Ok(runs.get(runs.len() / 2).copied().unwrap_or(place.element))
    }

    fn showings_of(&self, target: &Target) -> Vec<Showing<'s>> {
        let of_reading = |reading: &flow_syntax::Description| {
            let phrase = Phrase::new(&reading.name.as_ref()?.plain());
            self.placed(Place::from(self.screen.tree.root()?).showings(&phrase), &reading.relations).ok()
        };
        target.readings.iter().filter_map(of_reading).find(|showings| !showings.is_empty()).unwrap_or_default()
    }
}
