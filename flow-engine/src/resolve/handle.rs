//! Targets that need no name: `it`, `that field`, the focus, and selectors.

use flow_syntax::{Description, Handle, Noun};

use super::anchor::Anchor;
use super::layout::row_of;
use super::name::Tier;
use super::overlay::is_popup;
use super::role::{Fit, Want, suits_named};
use super::{Candidate, Miss, Rank, Resolver, Usage};
use crate::query::{Query, Reply};
use crate::screen::{Element, Place, States};

impl<'s> Resolver<'s> {
    pub(super) fn by_handle(&self, handle: &Handle, want: Want) -> Result<Vec<Candidate<'s>>, Miss<'s>> {
        let selected = |query: Query| match self.evidence.ask(query).map_err(Miss::Needs)? {
            Reply::Nodes(ids) => Ok(ids.iter().filter_map(|&id| self.screen.tree.get(id)).map(Place::from).collect()),
            _ => Ok(Vec::new()),
        };
        let places: Vec<Place> = match handle {
            Handle::It => match (&self.recent.target, self.recent.usage) {
                (None, _) => Vec::new(),
                (_, Usage::Changed(id)) if let Some(field) = self.screen.tree.get(id) => vec![field.into()],
                (Some(kind), Usage::Counted) => self.find(kind, Want::Items)?.places,
                (Some(target), _) => self.find(target, want)?.places,
            },
            Handle::Focused => {
                self.elements().rfind(|element| element.is(States::FOCUSED)).map(Place::from).into_iter().collect()
            }
            Handle::Css(selector) => selected(Query::Css(selector.plain().into_owned()))?,
            Handle::XPath(path) => selected(Query::XPath(path.plain().into_owned()))?,
            Handle::TestId(id) => {
                self.elements().filter(|element| element.names.test_id == id.plain()).map(Place::from).collect()
            }
        };
        Ok(places.into_iter().map(|place| Candidate { place, rank: Rank::BEST, part: false }).collect())
    }

    /// `that field` is the last one that the flow used; with none, it is just `the field`.
    pub(super) fn that(
        &self,
        noun: Noun,
        description: &Description,
        want: Want,
        anchors: &[Anchor<'s>],
    ) -> Vec<Candidate<'s>> {
        // After a click on its button, `that menu` is what opened.
        if matches!(noun, Noun::Menu | Noun::Dropdown) && want == Want::Container && self.elements().any(is_popup) {
            return self.nameless(description, want, anchors);
        }
        let mut found = self.by_handle(&Handle::It, want).unwrap_or_default();
        if matches!(noun, Noun::Row | Noun::Card | Noun::Item) {
            found.iter_mut().for_each(|candidate| candidate.place = row_of(candidate.element()).into());
        } else {
            let fit = |element: Element| element.lineage().take(3).filter_map(|holder| suits_named(noun, holder)).min();
            let best = found.iter().filter_map(|last| fit(last.element())).min();
            let field = self.recent.field.and_then(|id| self.screen.tree.get(id));
            match field.filter(|&field| fit(field).is_some_and(|own| best.is_none_or(|best| own < best))) {
                Some(field) => found = vec![Candidate::new(field, Fit::Best, Tier::Exact)],
                None => found.retain(|last| fit(last.element()).is_some()),
            }
        }
        if found.is_empty() { self.nameless(description, want, anchors) } else { found }
    }
}
