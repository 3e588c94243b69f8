//! Checks on the things in a list: how many there are, and in what order.

use flow_syntax::{Bound, Description, Noun, Quantity, Target, Text};

use super::compare::{is_within, number_in};
use super::element::has_whole;
use super::{Checker, Doubt, Finding, unproved};
use crate::describe::excerpt;
use crate::fault::{FailureKind, Fault};
use crate::resolve::{Found, Miss, Want, value_of};
use crate::screen::phrase::Phrase;
use crate::screen::{Place, Role};

impl<'s> Checker<'s> {
    pub(super) fn items(&self, target: &Target) -> Result<Vec<Place<'s>>, Doubt> {
        self.refuse_roles_in_a_terminal(target)?;
        let found = match self.resolver.find(target, Want::Items) {
            // An app may drop a list with its last item.
            Err(Miss::Missing(..)) if self.was_there(target, Want::Items) && !self.resolver.lists_anything() => {
                Found::default()
            }
            found => found.map_err(|miss| self.missed(miss))?,
        };
        found.unproved.as_deref().map_or(Ok(found.places), |words| Err(unproved(words)))
    }

    /// The things that words name; or, where they name one list, the things in it.
    pub(super) fn entries(&self, target: &Target) -> Result<Vec<Place<'s>>, Doubt> {
        let names_a_list = matches!(target.readings[0].noun, Some(Noun::List | Noun::Menu | Noun::Dropdown));
        Ok(match &self.items(target)?[..] {
            [list] if names_a_list && !matches!(list.element.role, Role::ListItem | Role::MenuItem | Role::Option) => {
                crate::resolve::members(list.element).into_iter().map(Place::from).collect()
            }
            items => items.to_vec(),
        })
    }

    pub(super) fn counts(&self, target: &Target, quantity: &Quantity) -> Result<Finding, Doubt> {
        let by_figure = |figure: f64| {
            Ok(Finding::new(is_within(figure, quantity)?, [format!("the screen gives the number as {figure}")]))
        };
        if let Some(figure) = self.figure_for(target) {
            return by_figure(figure);
        }
        let items = self.items(target)?;
        let holds = is_within(items.len() as f64, quantity)?;
        let reading = target.readings.first();
        let is_apps_own_kind = reading.is_some_and(|reading| {
            reading.handle.is_none()
                && reading.name.as_ref().is_none_or(|name| !name.quoted)
                && reading.noun.is_none_or(|noun| matches!(noun, Noun::Item | Noun::Card | Noun::Row))
        });
        if let Some(figure) =
            reading.filter(|_| items.is_empty() && is_apps_own_kind).and_then(|kind| self.stated_figure(kind))
        {
            return by_figure(figure);
        }
        if items.is_empty()
            && let Some(entries) = reading.and_then(|kind| self.unnamed_entries(kind, quantity))
        {
            return Ok(Finding::new(true, [format!("found {}{}", entries.len(), listing(&entries))]));
        }
        if items.is_empty() && is_apps_own_kind && !self.was_there(target, Want::Items) && self.may_list(reading) {
            let fault =
                Fault::new(FailureKind::Target, format!("could not tell which things on the screen are {target}"));
            return Err(fault
                .at(target.span)
                .help("name their list or table, as in `the Orders table has 3 rows`")
                .open()
                .into());
        }
        Ok(Finding::new(holds, [format!("found {}{}", items.len(), listing(&items))]))
    }

    /// A page may list files and never say so. Its only list is theirs if it is exactly as long as the step says.
    fn unnamed_entries(&self, kind: &Description, quantity: &Quantity) -> Option<Vec<Place<'s>>> {
        let is_bare = *kind == Description { name: kind.name.clone(), ..Description::default() };
        let entries =
            self.resolver.only_entries(kind.name.as_ref().filter(|_| is_bare && quantity.bound == Bound::Exactly)?);
        (entries.len() > 1 && is_within(entries.len() as f64, quantity).ok()?)
            .then(|| entries.into_iter().map(Place::from).collect())
    }

    /// `the Tea row has 8 sales` is about the figure in its Sales column.
    fn figure_for(&self, target: &Target) -> Option<f64> {
        let reading = target
            .readings
            .iter()
            .find(|reading| reading.noun.is_none() && reading.name.is_some() && !reading.relations.is_empty())?;
        self.stated_figure(reading)
    }

    /// The number that the screen gives for a kind of thing, in a cell or as in `12 results`.
    fn stated_figure(&self, reading: &Description) -> Option<f64> {
        let value = self.resolver.one(&reading.clone().into(), Want::Value).ok()?;
        let is_stated = value.element.role == Role::Cell || !value.is_one_element();
        let is_figure = is_stated && !value.text().contains(char::is_alphabetic);
        number_in(value.text()).filter(|_| is_figure)
    }

    /// Finding none proves nothing while the place holds things of a kind that we can't name.
    fn may_list(&self, reading: Option<&Description>) -> bool {
        let scope = reading
            .and_then(|reading| reading.relations.first())
            .and_then(|relation| self.resolver.find(&relation.anchor, Want::Container).ok());
        match scope.filter(|scope| !scope.places.is_empty()) {
            // A row names its record, and does not list all that the record has.
            Some(scope) => scope
                .places
                .iter()
                .any(|&place| self.resolver.lists_anything_in(place) || place.element.role == Role::Row),
            None => self.resolver.lists_anything(),
        }
    }

    pub(super) fn are_in_order(&self, target: &Target, expected: &[Text]) -> Result<Finding, Doubt> {
        let items = self.entries(target)?;
        if items.is_empty() {
            return Err(self.missed(Miss::Missing(Box::new(target.clone()), Want::Items)));
        }
        let holds = items.len() == expected.len()
            && items.iter().zip(expected).all(|(&item, text)| has_whole(item, &Phrase::new(&text.plain())));
        Ok(Finding::new(holds, [format!("found {}{}", items.len(), listing(&items))]))
    }
}

pub(super) fn listing(items: &[Place]) -> String {
    const MOST_LISTED: usize = 8;
    let texts: Vec<_> = items
        .iter()
        .take(MOST_LISTED)
        .map(|&item| excerpt(value_of(item).first().map_or("", String::as_str)))
        .collect();
    match items.len() {
        0 => String::new(),
        count => format!(": {}{}", texts.join(", "), if count > MOST_LISTED { ", …" } else { "" }),
    }
}
