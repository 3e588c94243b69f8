//! Everything that a description could mean, before relations and looks narrow it.

use flow_syntax::{Description, Handle, Noun, Relation, RelationKind, Text};

use super::icon::{IconName, is_icon};
use super::layout::{is_collection, members, record_of, row_of, section_of};
use super::name::{Name, Tier};
use super::relation::Anchor;
use super::role::{Fit, Want, is_control, is_field, is_pressable, suits_named, suits_noun, suits_verb};
use super::table::{column, header_of};
use super::vocabulary::VERBS;
use super::words::stems;
use super::{Candidate, Miss, Rank, Resolver};
use crate::query::{Query, Reply};
use crate::screen::phrase::Phrase;
use crate::screen::{Element, Place, Role, States};

/// Nouns for things that are known by a title inside or above them.
fn is_container(noun: Noun) -> bool {
    use Noun::*;
    matches!(
        noun,
        Section
            | Box
            | Column
            | Card
            | Article
            | List
            | Table
            | Form
            | Dialog
            | Menu
            | Sidebar
            | Navigation
            | Toolbar
            | Frame
            | Banner
            | Editor
    )
}

/// Nouns for things that are known by what they say.
fn is_message(noun: Noun) -> bool {
    matches!(noun, Noun::Error | Noun::Alert | Noun::Text | Noun::Tooltip | Noun::Banner)
}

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
        let mut found = self.named(&name, description.noun, want);
        let counted = description.ordinal.is_some() || want == Want::Items;
        if !name.quoted
            && (counted || found.is_empty())
            && description.noun.is_none_or(|noun| matches!(noun, Noun::Item | Noun::Row | Noun::Card))
        {
            let fit = if want == Want::Press { Fit::Good } else { Fit::Best };
            let tier = if counted { Tier::Exact } else { Tier::Hint };
            let items = self.items_of_kind(&name, anchors, counted);
            if counted && !items.is_empty() {
                found.retain(|candidate| is_control(candidate.element()) && want == Want::Press);
            }
            if !matches!(want, Want::Fill | Want::Tick | Want::File | Want::Chooser) {
                found.extend(items.into_iter().map(|item| Candidate::new(item, fit, tier)));
            }
        }
        if found.is_empty() {
            found = self.by_container_and_name(&name, description, want)?;
        }
        Ok(found)
    }

    fn by_handle(&self, handle: &Handle, want: Want) -> Result<Vec<Candidate<'s>>, Miss<'s>> {
        let selected = |query: Query| match self.evidence.ask(query).map_err(Miss::Needs)? {
            Reply::Nodes(ids) => Ok(ids.iter().filter_map(|&id| self.screen.tree.get(id)).map(Place::from).collect()),
            _ => Ok(Vec::new()),
        };
        let places: Vec<Place> = match handle {
            Handle::It => match &self.recent.target {
                Some(target) => Resolver { recent: &Default::default(), ..*self }
                    .ids_of(target, want)?
                    .into_iter()
                    .filter_map(|id| self.screen.tree.get(id))
                    .map(Place::from)
                    .collect(),
                None => Vec::new(),
            },
            Handle::Focused => self
                .elements()
                .filter(|element| element.is(States::FOCUSED))
                .last()
                .map(Place::from)
                .into_iter()
                .collect(),
            Handle::Css(selector) => selected(Query::Css(selector.plain().into_owned()))?,
            Handle::XPath(path) => selected(Query::XPath(path.plain().into_owned()))?,
            Handle::TestId(id) => {
                self.elements().filter(|element| element.names.test_id == id.plain()).map(Place::from).collect()
            }
        };
        Ok(places.into_iter().map(|place| Candidate { place, rank: Rank::BEST, part: false }).collect())
    }

    fn nameless(&self, description: &Description, want: Want, anchors: &[Anchor<'s>]) -> Vec<Candidate<'s>> {
        let owners = || anchors.iter().filter(|anchor| matches!(anchor.kind, RelationKind::Of | RelationKind::With));
        let noun = description.noun;
        if matches!(noun, Some(Noun::Row | Noun::Item | Noun::Card)) && owners().next().is_some() {
            let holder = |place: &Place<'s>| {
                if noun == Some(Noun::Row) { Some(row_of(place.element)) } else { self.card_of(place.element) }
            };
            let rows = owners().take(1).flat_map(|anchor| &anchor.found.places).filter_map(holder);
            return rows.map(|row| Candidate::new(row, Fit::Best, Tier::Exact)).collect();
        }
        if let (Some(noun @ (Noun::Title | Noun::Number | Noun::Text | Noun::Label)), Want::Fill) = (noun, want) {
            return self.named(&Name::of(&noun.to_string(), false), None, want);
        }
        if matches!(noun, Some(Noun::Item | Noun::Row | Noun::Option | Noun::Card)) {
            let items = self.items_in_scope(noun, anchors);
            if !items.is_empty() {
                return items.into_iter().map(|item| Candidate::new(item, Fit::Best, Tier::Exact)).collect();
            }
        }
        let mut found: Vec<_> = self
            .elements()
            .filter_map(|element| Some(Candidate::new(element, suits(noun, want, element, false)?, Tier::Exact)))
            .collect();
        // "The heading" of a page is its main one, and "the header" is the page's before it is a card's.
        let is_alone = description.ordinal.is_none() && want != Want::Items && anchors.is_empty();
        if is_alone && matches!(noun, Some(Noun::Heading | Noun::Title)) {
            let heading = |candidate: &Candidate| {
                Some(candidate.element())
                    .filter(|element| {
                        element.role == Role::Heading && !element.is(States::BEHIND) && !element.content().is_empty()
                    })
                    .map(|element| element.level)
            };
            let in_content = |candidate: &&Candidate| {
                !candidate
                    .element()
                    .lineage()
                    .any(|holder| matches!(holder.role, Role::Header | Role::Navigation | Role::Sidebar))
            };
            let top = found.iter().filter_map(heading).min();
            let top_in_content =
                found.iter().filter(in_content).filter_map(heading).min().filter(|_| want == Want::Value);
            let has_one_in_main = found.iter().any(|candidate| {
                heading(candidate) == top && candidate.element().lineage().any(|holder| holder.role == Role::Main)
            });
            found.retain(|candidate| {
                top.is_none()
                    || heading(candidate) == top
                    || !has_one_in_main
                        && in_content(&candidate)
                        && heading(candidate).is_some_and(|level| Some(level) == top_in_content)
            });
        }
        found
    }

    fn card_of(&self, element: Element<'s>) -> Option<Element<'s>> {
        let record = record_of(element);
        let cards = element.lineage().filter(|&holder| {
            suits_noun(Noun::Card, holder).is_some() && record.is_none_or(|record| record.contains(holder))
        });
        record.or(cards.last())
    }

    /// Everything that the words name, by any route.
    pub(super) fn named(&self, name: &Name, noun: Option<Noun>, want: Want) -> Vec<Candidate<'s>> {
        let sets_a_value = matches!(want, Want::Fill | Want::Tick | Want::File);
        let noun = noun.filter(|noun| {
            !sets_a_value
                || !matches!(noun, Noun::Form | Noun::Text | Noun::Item | Noun::Option | Noun::Section | Noun::Button)
        });
        let mut found = self.directly_named(name, noun, want);
        let titles = || self.texts(name);
        match noun {
            Some(Noun::Row) => return self.rows_named(name),
            Some(Noun::Page) if want != Want::Press => return self.page_named(name),
            Some(Noun::Card | Noun::Item) => {
                let cards = titles()
                    .into_iter()
                    .filter_map(|(text, tier)| Some(Candidate::new(self.card_of(text)?, Fit::Best, tier)));
                found.extend(cards.filter(|_| want != Want::Press));
            }
            Some(noun) if is_message(noun) => found.extend(self.messages_saying(name, noun)),
            _ => {}
        }
        if matches!(noun, Some(Noun::Column | Noun::Cell)) && want != Want::Press
            || noun.is_none() && matches!(want, Want::Value | Want::Items)
        {
            let headers = self
                .directly_named(name, Some(Noun::ColumnHeader), Want::Sight)
                .into_iter()
                .filter(|header| header.rank.fit == Fit::Best);
            let cells = headers.flat_map(|header| {
                column(header.element())
                    .into_iter()
                    .map(move |cell| Candidate { part: true, ..Candidate::new(cell, Fit::Best, header.rank.tier) })
            });
            found.extend(cells);
        }
        let wants_field = sets_a_value
            || matches!(want, Want::Chooser | Want::Control | Want::Value)
            || matches!(
                noun,
                Some(
                    Noun::Field
                        | Noun::Box
                        | Noun::Checkbox
                        | Noun::Radio
                        | Noun::Switch
                        | Noun::Dropdown
                        | Noun::Slider
                        | Noun::Editor
                )
            );
        if wants_field {
            found.extend(super::beside::controls_beside(&titles(), |element| {
                is_control(element)
                    .then(|| suits(noun, want, element, false))
                    .flatten()
                    .filter(|_| is_field(element) || super::is_tickable(element))
            }));
        }
        if want == Want::Value
            && noun.is_none_or(|noun| {
                matches!(noun, Noun::Number | Noun::Text | Noun::Box | Noun::Field | Noun::Label | Noun::Section)
            })
        {
            found.extend(self.values_labelled(name, noun));
        }
        if !sets_a_value
            && (noun.is_some_and(is_container) && (want != Want::Press || found.is_empty())
                || noun.is_none() && want == Want::Container)
        {
            found.extend(titles().into_iter().filter_map(|(title, tier)| titled(title, tier, noun)));
        }
        found
    }

    fn directly_named(&self, name: &Name, noun: Option<Noun>, want: Want) -> Vec<Candidate<'s>> {
        let icon = IconName::new(name);
        let looks_for_icons = noun
            .is_none_or(|noun| matches!(noun, Noun::Icon | Noun::Image | Noun::Button | Noun::Link | Noun::Menu))
            && !matches!(want, Want::Fill | Want::Tick | Want::Value | Want::Container);
        let holds_things = want == Want::Container || noun.is_some_and(is_container);
        let rank = |element: Element<'s>| {
            let by_words = name.names(element).filter(|_| !holds_things || !is_only_a_title(element, name, noun));
            let by_icon = || {
                (looks_for_icons
                    && is_icon(element)
                    && (noun.is_some() || want != Want::Sight || element.role == Role::Image))
                    .then(|| icon.names(element))
                    .flatten()
            };
            let tier = by_words.or_else(by_icon).or_else(|| loosely_named(name, noun, want, element))?;
            let is_glyph = by_words.is_some() && noun == Some(Noun::Icon) && is_pressable(element);
            let fit = suits(noun, want, element, tier.is_literal()).or(is_glyph.then_some(Fit::Weak))?;
            Some(Candidate::new(element, fit, tier))
        };
        self.elements().filter_map(rank).collect()
    }

    /// The innermost pieces of page text that are these words.
    pub(super) fn texts(&self, name: &Name) -> Vec<(Element<'s>, Tier)> {
        let is_innermost =
            |element: Element| element.children().all(|child| child.content().len() < element.content().len());
        let tier = |element: Element<'s>| {
            name.names_text(element.content()).filter(|_| is_innermost(element))?;
            Some((element, name.names(element)?))
        };
        self.elements().filter_map(tier).collect()
    }

    fn rows_named(&self, name: &Name) -> Vec<Candidate<'s>> {
        let keys = self.directly_named(name, None, Want::Sight).into_iter().filter(|key| key.rank.tier.is_literal());
        keys.map(|key| Candidate::new(row_of(key.element()), Fit::Best, key.rank.tier)).collect()
    }

    /// A page is known by its title, a main heading or the end of its address; a link to it proves nothing.
    fn page_named(&self, name: &Name) -> Vec<Candidate<'s>> {
        let is_it = |text: &str| name.names_text(text.trim()).is_some();
        let path =
            self.screen.url.split('?').next().unwrap_or_default().trim_end_matches('/').trim_end_matches(".html");
        let headed = |(text, _): &(Element, Tier)| {
            text.lineage()
                .any(|holder| holder.role == Role::Heading && holder.level <= 2 && !text.lineage().any(is_pressable))
                || self.screen.url.is_empty()
                    && text.lineage().any(|holder| holder.role == Role::Header)
                    && !text.lineage().any(is_pressable)
        };
        let proved = self.screen.title.split(['|', '·', '•', '—', '–']).flat_map(|part| part.split(" - ")).any(is_it)
            || path.matches('/').count() > 2 && path.rsplit('/').next().is_some_and(is_it)
            || self.texts(name).iter().any(headed);
        self.screen
            .tree
            .root()
            .filter(|_| proved)
            .map(|root| Candidate::new(root, Fit::Best, Tier::Loose))
            .into_iter()
            .collect()
    }

    fn messages_saying(&self, name: &Name, noun: Noun) -> Vec<Candidate<'s>> {
        let Some(root) = self.screen.tree.root() else { return Vec::new() };
        let phrase = if name.quoted { Phrase::new(&name.text) } else { Phrase::ignoring_case(&name.text) };
        let message = |showing: crate::screen::Showing<'s>| {
            let holder = showing.holder();
            let marked = holder.lineage().take(8).filter(|&around| suits_noun(noun, around).is_some());
            match if noun == Noun::Banner { marked.last() } else { marked.min_by_key(|around| around.content().len()) }
            {
                Some(message) => Some(Candidate::new(message, Fit::Best, Tier::Trimmed)),
                // Quoted words are proof enough; a word that only describes a message is not.
                None => (name.quoted || noun == Noun::Text).then(|| Candidate::new(holder, Fit::Weak, Tier::Trimmed)),
            }
        };
        Place::from(root).showings(&phrase).into_iter().filter_map(message).collect()
    }

    /// `the billing address city field` is the city field in the billing address; `code 404` is 404 under Code.
    fn by_container_and_name(
        &self,
        name: &Name,
        description: &Description,
        want: Want,
    ) -> Result<Vec<Candidate<'s>>, Miss<'s>> {
        for (outer, inner) in name.splits().filter(|(outer, _)| !VERBS.contains(&outer.to_lowercase().as_str())) {
            let (outer_name, inner_name) = (Name::of(outer, false), Name::of(inner, false));
            let mut found = self.named(&inner_name, description.noun.filter(|&noun| noun != Noun::Row), want);
            found.retain(|candidate| candidate.rank.tier.is_literal());
            if found.is_empty() {
                continue;
            }
            let container = Description { name: Some(Text::words(outer)), ..Description::default() };
            let relation = [Relation { kind: RelationKind::In, anchor: container.into() }];
            let around = self.anchors(&relation).unwrap_or_default().pop().filter(|anchor| anchor.found.literal);
            found.retain(|candidate| {
                let element = candidate.element();
                let in_column = || header_of(element).is_some_and(|header| outer_name.names(header).is_some());
                around.iter().flat_map(|anchor| &anchor.found.places).any(|place| place.contains(element))
                    || in_column()
            });
            for candidate in &mut found {
                candidate.rank.tier = Tier::Subject;
                if description.noun == Some(Noun::Row) {
                    candidate.place = row_of(candidate.element()).into();
                }
            }
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    fn ids_of(&self, target: &flow_syntax::Target, want: Want) -> Result<Vec<crate::screen::NodeId>, Miss<'static>> {
        match self.find(target, want) {
            Ok(found) => Ok(found.places.iter().map(|place| place.element.id).collect()),
            Err(Miss::Needs(query)) => Err(Miss::Needs(query)),
            Err(_) => Ok(Vec::new()),
        }
    }
}

/// How well an element suits both the noun and the verb.
fn suits(noun: Option<Noun>, want: Want, element: Element, named: bool) -> Option<Fit> {
    let by_verb = suits_verb(want, element);
    let Some(noun) = noun.filter(|&noun| noun != Noun::Element) else { return by_verb };
    let by_noun = if named { suits_named(noun, element) } else { suits_noun(noun, element) }?;
    match want {
        Want::Fill | Want::Tick if noun != Noun::Editor => Some(by_noun.max(by_verb?)),
        Want::Press if element.role == Role::Option => by_verb.and(Some(by_noun)),
        _ => Some(by_noun),
    }
}

/// The words of a heading name the section under it, not the heading itself.
fn is_only_a_title(element: Element, name: &Name, noun: Option<Noun>) -> bool {
    let holds_a_list = matches!(noun, Some(Noun::Menu | Noun::Card | Noun::Editor));
    !holds_a_list && !is_field(element) && name.names_text(element.content()).is_some()
}

/// By the subject of a longer label, or by what developers call it. Neither may outweigh words that say otherwise.
fn loosely_named(name: &Name, noun: Option<Noun>, want: Want, element: Element) -> Option<Tier> {
    let pressed = is_pressable(element) && !is_field(element);
    if element.role == Role::Text || name.quoted && !is_field(element) {
        return None;
    }
    if (noun.is_some() || !pressed && want != Want::Sight) && name.names_subject(element) {
        return Some(Tier::Subject);
    }
    let has_words = || !element.content().is_empty() || !element.names.label.is_empty();
    let may_be_hinted = match want {
        _ if is_field(element) => !name.quoted || element.labelled_by.is_empty(),
        _ if pressed => !has_words() || super::is_tickable(element) && element.labelled_by.is_empty(),
        Want::Container | Want::Value => element.parent().is_some(),
        Want::Press | Want::Choice => {
            noun.is_some_and(|noun| !matches!(noun, Noun::Button | Noun::Link))
                || element.is(States::CLICKABLE) && !has_words()
        }
        // An id on an element that shows nothing proves nothing.
        _ => {
            noun.is_some()
                || element.subtree().any(|part| is_control(part) || part.role == Role::Image)
                || !element.content().is_empty()
        }
    };
    let wrapped = || is_field(element) && wrappers_of(element).any(|wrapper| name.names_hint(wrapper));
    let searches = element.role == Role::SearchField && name.stems == ["search"];
    (may_be_hinted && (name.names_hint(element) || searches || wrapped())).then_some(Tier::Hint)
}

fn wrappers_of(field: Element) -> impl Iterator<Item = Element> {
    field.lineage().skip(1).take(3).take_while(move |wrapper| {
        wrapper.subtree().take(60).all(|part| part == field || !is_field(part) || part.is(States::UNDRAWN))
    })
}

/// The container of this kind that a title belongs to.
fn titled<'s>(title: Element<'s>, tier: Tier, noun: Option<Noun>) -> Option<Candidate<'s>> {
    let tier = tier.max(Tier::Trimmed);
    let is_heading = title.lineage().take(4).any(|holder| matches!(holder.role, Role::Heading | Role::Label))
        || title.is(States::BOLD);
    let fit = if is_heading { Fit::Good } else { Fit::Weak };
    let section = || section_of(title);
    let place = match noun {
        None => section().or_else(|| record_of(title).map(Place::from))?,
        Some(Noun::Section | Noun::Box | Noun::Column) => section()?,
        Some(Noun::Card) => return None,
        Some(noun) => {
            let opens = |holder: &Element| {
                holder.runs().take(3).any(|run| title.contains(run))
                    && stems(holder.content()).len() > stems(title.content()).len()
            };
            let around = title
                .lineage()
                .filter(|&holder| suits_noun(noun, holder).is_some())
                .find(opens)
                .filter(|_| !matches!(noun, Noun::List | Noun::Table | Noun::Menu) || is_heading);
            let inside =
                || section()?.elements().find(|&part| !part.contains(title) && suits_noun(noun, part).is_some());
            let plain_list = || {
                section().filter(|section| {
                    noun == Noun::List
                        && (is_heading || section.elements().any(|part| is_collection(part) && members(part).len() > 1))
                })
            };
            around.or_else(inside).map(Place::from).or_else(plain_list)?
        }
    };
    Some(Candidate::new(place, fit, tier))
}
