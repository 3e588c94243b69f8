//! Names that say where a thing is as well as what it is: `the billing address city field`, `the TSV format`.

use flow_syntax::{Description, Noun, Text};

use super::layout::{row_of, whole_section_of};
use super::name::{Name, Tier};
use super::role::{Fit, Want, is_control, is_editor, is_typable};
use super::table::{header_of, outermost};
use super::vocabulary::starts_with_a_verb;
use super::{Candidate, Resolver};
use crate::screen::{Element, Role, States, fold};

impl<'s> Resolver<'s> {
    /// The thing that part of the words name, in the place that the rest of them title. `code 404` is 404 under Code.
    pub(super) fn by_container_and_name(&self, name: &Name, noun: Option<Noun>, want: Want) -> Vec<Candidate<'s>> {
        let place_first = name.splits().filter(|(outer, _)| !starts_with_a_verb(outer));
        let is_choosing = matches!(want, Want::Choice | Want::Tick | Want::Press);
        let place_last = name.splits().filter(|(choice, _)| is_choosing && !starts_with_a_verb(choice));
        let mut found = place_first.map(|(outer, inner)| self.named_under(outer, inner, noun, want)).chain(
            place_last.map(|(inner, outer)| {
                let mut choices = self.named_under(outer, inner, noun, want);
                choices.retain(|choice| is_control(choice.element()));
                choices
            }),
        );
        found.find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The one field or editor in a group that has the words for its label.
    pub(super) fn fields_of_groups(&self, name: &Name, noun: Option<Noun>) -> Vec<Candidate<'s>> {
        let in_full = noun.map(|noun| Name::of(&format!("{} {noun}", name.text), name.quoted));
        let field_of = |group: Element<'s>| {
            let label = Some(fold(&group.names.label)).filter(|label| !label.is_empty() && !is_control(group))?;
            let tier = name.names_text(&label).or_else(|| in_full.as_ref()?.names_text(&label))?;
            let takes_typing = |part: Element| is_typable(part) && !part.is(States::UNDRAWN) || is_editor(part);
            let mut fields = outermost(group, takes_typing);
            fields
                .next()
                .filter(|_| fields.next().is_none())
                .map(|field| Candidate::new(field, Fit::Best, tier.max(Tier::Beside)))
        };
        self.elements().filter(|group| !group.names.label.is_empty()).filter_map(field_of).collect()
    }

    fn named_under(&self, outer: &str, inner: &str, noun: Option<Noun>, want: Want) -> Vec<Candidate<'s>> {
        let mut found = self.named(&Name::of(inner, false), noun.filter(|&noun| noun != Noun::Row), want, false);
        found.retain(|candidate| candidate.rank.tier.is_literal());
        if found.is_empty() {
            return found;
        }
        let container = Description { name: Some(Text::words(outer)), ..Description::default() };
        let places =
            self.read(&container, Want::Container).ok().filter(|around| around.literal).unwrap_or_default().places;
        let outer = Name::of(outer, false);
        let titles = self.texts(&outer);
        found.retain(|candidate| {
            let element = candidate.element();
            // A title comes before what it titles.
            let is_inside = |place: &crate::screen::Place<'s>| {
                place.contains(element) && !titles.iter().any(|&(title, _)| place.contains(title) && title > element)
            };
            let shares_its_row =
                || noun == Some(Noun::Row) && titles.iter().any(|&(key, _)| row_of(element).contains(key));
            places.iter().any(is_inside)
                || shares_its_row()
                || header_of(element).is_some_and(|header| outer.names(header).is_some())
        });
        for candidate in &mut found {
            candidate.rank.tier = Tier::Subject;
            if noun == Some(Noun::Row) {
                candidate.place = row_of(candidate.element()).into();
            }
        }
        found
    }
}

/// Under the heading "Add comment", `the Add comment box` is the one field that takes several lines.
pub(super) fn text_area_under<'s>(&(title, _): &(Element<'s>, Tier)) -> Option<Candidate<'s>> {
    title.lineage().take(4).find(|holder| holder.role == Role::Heading)?;
    let is_area = |field: &Element| is_typable(*field) && field.is(States::MULTIPLE) && !field.is(States::UNDRAWN);
    let mut areas = whole_section_of(title)?.elements().filter(is_area);
    areas.next().filter(|_| areas.next().is_none()).map(|area| Candidate::new(area, Fit::Best, Tier::Subject))
}
