//! Everything that a description could mean, before relations and looks narrow it.

use flow_syntax::{Description, Handle, Noun, Relation, RelationKind, Text};

use super::layout::row_of;
use super::name::{Name, Tier};
use super::relation::Anchor;
use super::role::{Fit, Want, is_control};
use super::table::header_of;
use super::vocabulary::{ANY_KIND, KIND_WORDS, VERBS};
use super::{Candidate, Miss, Rank, Resolver};
use crate::query::{Query, Reply};
use crate::screen::{Element, Place, States};

impl<'s> Resolver<'s> {
    pub(super) fn candidates(
        &self,
        description: &Description,
        want: Want,
        anchors: &[Anchor<'s>],
    ) -> Result<Vec<Candidate<'s>>, Miss<'s>> {
        if let Some(handle) = &description.handle {
            return self.by_handle(handle, want);
        }
        let Some(name) = description.name.as_ref().map(Name::new) else {
            return Ok(self.nameless(description, want, anchors));
        };
        let placed = |candidates| anchors.iter().fold(candidates, |candidates, anchor| anchor.keep(candidates));
        let mut found = placed(self.named(&name, description.noun, want, !anchors.is_empty()));
        let counted = description.ordinal.is_some() || want == Want::Items;
        let may_be_a_kind = !name.quoted
            && !matches!(want, Want::Fill | Want::Tick | Want::File | Want::Chooser)
            && description.noun.is_none_or(|noun| matches!(noun, Noun::Item | Noun::Row | Noun::Card));
        if may_be_a_kind && (counted || found.iter().all(|candidate| !candidate.rank.tier.is_literal())) {
            let items = self.of_kind(&name, description, anchors, counted);
            if !items.is_empty() {
                found.retain(|candidate| is_control(candidate.element()) && want == Want::Press && counted);
            }
            let fit = if want == Want::Press { Fit::Good } else { Fit::Best };
            found.extend(placed(
                items
                    .into_iter()
                    .map(|item| Candidate::new(item, fit, if counted { Tier::Exact } else { Tier::Subject }))
                    .collect(),
            ));
        }
        if found.iter().all(|candidate| candidate.rank.tier == Tier::Hint) {
            found.extend(placed(self.by_container_and_name(&name, description.noun, want)));
        }
        if found.is_empty() && !counted {
            found = placed(self.without_kind_word(&name, description.noun, want, !anchors.is_empty()));
        }
        Ok(found)
    }

    /// The items that the words are a kind of. `the mail from Ann` is the record that holds `Ann`, whatever its kind.
    fn of_kind(
        &self,
        kind: &Name,
        description: &Description,
        anchors: &[Anchor<'s>],
        counted: bool,
    ) -> Vec<Element<'s>> {
        let held = anchors.iter().find(|anchor| anchor.kind == RelationKind::With).filter(|_| kind.stems.len() <= 2);
        match held {
            Some(held) => {
                held.found.places.iter().filter_map(|place| super::container::card_of(place.element)).collect()
            }
            None if kind.stems.iter().all(|stem| ANY_KIND.contains(&stem.as_str())) && counted => {
                let own = self.items_of_kind(kind, anchors, false);
                if own.is_empty() { self.items_in_scope(description.noun.or(Some(Noun::Item)), anchors) } else { own }
            }
            None => self.items_of_kind(kind, anchors, counted),
        }
    }

    fn by_handle(&self, handle: &Handle, want: Want) -> Result<Vec<Candidate<'s>>, Miss<'s>> {
        let selected = |query: Query| match self.evidence.ask(query).map_err(Miss::Needs)? {
            Reply::Nodes(ids) => Ok(ids.iter().filter_map(|&id| self.screen.tree.get(id)).map(Place::from).collect()),
            _ => Ok(Vec::new()),
        };
        let places: Vec<Place> = match handle {
            Handle::It => match &self.recent.target {
                Some(target) => self.find(target, want)?.places,
                None => Vec::new(),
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

    /// `the billing address city field` is the city field in the billing address; `code 404` is 404 under Code.
    fn by_container_and_name(&self, name: &Name, noun: Option<Noun>, want: Want) -> Vec<Candidate<'s>> {
        let split = |(outer, inner): (&str, &str)| {
            let mut found = self.named(&Name::of(inner, false), noun.filter(|&noun| noun != Noun::Row), want, false);
            found.retain(|candidate| candidate.rank.tier.is_literal());
            found.first()?;
            let container = Description { name: Some(Text::words(outer)), ..Description::default() };
            let relation = [Relation { kind: RelationKind::In, anchor: container.into() }];
            let around = self.anchors(&relation).unwrap_or_default().pop().filter(|anchor| anchor.found.literal);
            let (outer, places) =
                (Name::of(outer, false), around.map(|anchor| anchor.found.places).unwrap_or_default());
            found.retain(|candidate| {
                let element = candidate.element();
                places.iter().any(|place| place.contains(element))
                    || header_of(element).is_some_and(|header| outer.names(header).is_some())
            });
            for candidate in &mut found {
                candidate.rank.tier = Tier::Subject;
                if noun == Some(Noun::Row) {
                    candidate.place = row_of(candidate.element()).into();
                }
            }
            Some(found).filter(|found| !found.is_empty())
        };
        name.splits().filter(|(outer, _)| !starts_with_a_verb(outer)).find_map(split).unwrap_or_default()
    }

    /// `the docs folder` and `order 1041` say what kind of thing a label is, in a word that the screen needn't show.
    fn without_kind_word(&self, name: &Name, noun: Option<Noun>, want: Want, placed: bool) -> Vec<Candidate<'s>> {
        let is_kind = |word: &str| {
            super::stems(word)
                .first()
                .is_some_and(|stem| KIND_WORDS.contains(&stem.as_str()) || stem == "page" && want == Want::Press)
        };
        let is_subject_of_page = |word: &str| self.is_about(&Name::of(word, false));
        let trailing = name
            .text
            .rsplit_once(' ')
            .filter(|(label, kind)| is_kind(kind) && *kind == kind.to_lowercase() && !starts_with_a_verb(label))
            .map(|(label, _)| label);
        let leading = name
            .text
            .split_once(' ')
            .filter(|(kind, _)| !starts_with_a_verb(kind) && (is_kind(kind) || is_subject_of_page(kind)))
            .map(|(_, label)| label);
        let named = |label: &str| {
            let mut found = self.named(&Name::of(label, false), noun, want, placed);
            found.retain(|candidate| {
                candidate.rank.tier <= Tier::Synonym || candidate.rank.tier == Tier::Hint && want != Want::Press
            });
            found.iter_mut().for_each(|candidate| candidate.rank.tier = candidate.rank.tier.max(Tier::Subject));
            Some(found).filter(|found| !found.is_empty())
        };
        trailing.into_iter().chain(leading).filter(|_| !name.quoted).find_map(named).unwrap_or_default()
    }
}

fn starts_with_a_verb(words: &str) -> bool {
    words.split(' ').next().is_some_and(|word| VERBS.contains(&word.to_lowercase().as_str()))
}
