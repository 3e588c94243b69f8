//! Everything that a description could mean, before relations and looks narrow it.

use flow_syntax::{Description, Handle, Look, Noun, RelationKind};

use super::anchor::Anchor;
use super::items::{Proof, edge_of_list, identifiers, is_chrome, main_collection};
use super::look::prefer;
use super::name::{Name, Tier, labels};
use super::named::wrappers_of;
use super::role::{Fit, Want, is_control, is_field, is_typable};
use super::vocabulary::{ANY_KIND, ATTRIBUTES, PARTS};
use super::{Candidate, Miss, Resolver};
use crate::screen::{Element, Place, Role, States};

impl<'s> Resolver<'s> {
    pub(super) fn candidates(
        &self,
        description: &Description,
        want: Want,
        anchors: &[Anchor<'s>],
    ) -> Result<Vec<Candidate<'s>>, Miss<'s>> {
        match (&description.handle, description.noun) {
            (Some(Handle::It), Some(noun)) => return Ok(self.that(noun, description, want, anchors)),
            (Some(handle), _) => return self.by_handle(handle, want),
            _ => {}
        }
        let Some(name) = description.name.as_ref().map(Name::new) else {
            return Ok(self.nameless(description, want, anchors));
        };
        let (noun, is_placed) = (description.noun, !anchors.is_empty());
        let placed = |candidates| anchors.iter().fold(candidates, |candidates, anchor| anchor.keep(candidates));
        let counted = description.ordinal.is_some() || want == Want::Items;
        let is_unshown = |found: &[Candidate]| found.iter().all(|candidate| !candidate.rank.tier.is_literal());
        let is_hint = |candidate: &Candidate| candidate.rank.tier == Tier::Hint;

        let mut found = placed(self.named(&name, noun, want, is_placed));
        if may_be_a_kind(&name, noun, want) && (counted || is_unshown(&found)) {
            let items = self.of_kind(&name, description, anchors, want, counted);
            if !items.is_empty() {
                found.retain(|candidate| is_control(candidate.element()) && want == Want::Press && counted);
            }
            let fit = if want == Want::Press { Fit::Good } else { Fit::Best };
            let tier = if counted { Tier::Exact } else { Tier::Subject };
            found.extend(placed(items.into_iter().map(|item| Candidate::new(item, fit, tier)).collect()));
        }
        if is_unshown(&found) && want != Want::Press {
            found.extend(placed(self.parts_of_the_page(&name, noun, want, &found)));
        }
        if is_unshown(&found) && matches!(want, Want::Container | Want::Sight | Want::Value | Want::Press) && !counted {
            let mut widgets = self.widgets(&name, noun);
            widgets.retain(|&widget| want != Want::Press || widget.role == Role::Image);
            found.extend(placed(widgets.into_iter().map(|it| Candidate::new(it, Fit::Best, Tier::Synonym)).collect()));
        }
        if matches!(want, Want::Value | Want::Container) && found.iter().any(is_hint) {
            self.keep_likeliest_hints(&mut found, &name);
        }
        if found.iter().all(is_hint) {
            // `the query box` is the one that is called so, before it is one that is called by a synonym.
            prefer(&mut found, |field| want == Want::Fill && is_called_just(field.element(), &name));
            found.extend(placed(self.by_container_and_name(&name, noun, want)));
        }
        if want == Want::Fill && !found.iter().any(|field| is_field(field.element()) && field.rank.tier.is_literal()) {
            found.extend(placed(self.edited_in_place(&name).into_iter().collect()));
        }
        if found.is_empty() && !counted {
            found = placed(self.without_kind_word(&name, noun, want, is_placed));
        }
        if found.is_empty() && !name.quoted {
            found = placed(self.by_noun_alone(&name, description, want, anchors));
        }
        if found.is_empty() && is_placed && want == Want::Press && noun.is_none_or(|noun| noun == Noun::Link) {
            found = placed(self.links_called(&name));
        }
        if found.is_empty() && may_be_an_icon(&name, noun, want) {
            found = self.by_silhouette(&name, placed)?;
        }
        Ok(found)
    }

    /// What is being renamed turns into a field, which has the focus and no label.
    fn edited_in_place(&self, name: &Name) -> Option<Candidate<'s>> {
        let is_its_words = !name.quoted && matches!(name.text.as_str(), "name" | "title" | "text");
        let field = self.elements().rfind(|field| is_its_words && field.is(States::FOCUSED) && is_typable(*field))?;
        let is_new = self.recent.field != Some(field.id) && !field.value.is_empty() && labels(field).next().is_none();
        is_new.then(|| Candidate::new(field, Fit::Best, Tier::Beside))
    }

    /// `the order ID` is a link whose words are data, so that only what developers call it can name it.
    fn links_called(&self, name: &Name) -> Vec<Candidate<'s>> {
        let is_data = name.stems.last().is_some_and(|last| ["id", "name", "title", "subject"].contains(&last.as_str()));
        let is_so_called = |link: &Element| {
            let mut wrappers = link.lineage().take(3).take_while(|wrapper| wrapper.content() == link.content());
            link.role == Role::Link && wrappers.any(|wrapper| name.names_hint(wrapper))
        };
        let links = self.elements().filter(|_| is_data && !name.quoted).filter(is_so_called);
        links.map(|link| Candidate::new(link, Fit::Best, Tier::Hint)).collect()
    }

    /// Regions; and for `the results`, the page's main list, unless a list that is called so was `found`.
    fn parts_of_the_page(
        &self,
        name: &Name,
        noun: Option<Noun>,
        want: Want,
        found: &[Candidate<'s>],
    ) -> Vec<Candidate<'s>> {
        let mut parts = self.regions(name, noun);
        let is_any_list = want == Want::Container && noun.is_none() && name.text.ends_with('s') && is_any_kind(name);
        let lists_things =
            |called: &Candidate| called.rank.tier == Tier::Hint && called.place.elements().any(is_control);
        if is_any_list && !found.iter().any(lists_things) {
            parts.extend(self.screen.tree.root().and_then(|page| main_collection(page.into())));
        }
        if let (Some(edge @ (Noun::Header | Noun::Footer)), "list" | "table") = (noun, name.text.as_str()) {
            let lists = self.nameless(&Description { noun: Some(Noun::List), ..Description::default() }, want, &[]);
            parts.extend(lists.iter().filter_map(|list| edge_of_list(list.element(), edge)));
        }
        parts.into_iter().map(|part| Candidate::new(part, Fit::Best, Tier::Synonym)).collect()
    }

    /// Where a word adds nothing to its noun, as in `the results table`, or describes a control that nothing else names.
    fn by_noun_alone(
        &self,
        name: &Name,
        description: &Description,
        want: Want,
        anchors: &[Anchor<'s>],
    ) -> Vec<Candidate<'s>> {
        let is_for_finding = matches!(name.text.as_str(), "search" | "filter");
        let is_pointed_at = anchors.iter().any(|anchor| match anchor.kind {
            RelationKind::NextTo | RelationKind::LeftOf | RelationKind::RightOf => true,
            // Any field of a form is under its title, so there the words must leave no doubt of its purpose.
            RelationKind::Under | RelationKind::Above => is_for_finding,
            _ => false,
        });
        let mut found = match description.noun {
            Some(Noun::Table | Noun::List) if is_any_kind(name) => return self.nameless(description, want, anchors),
            Some(Noun::Menu) if want == Want::Press && is_any_menu(name) => {
                let mut buttons = self.menu_buttons();
                buttons.retain(|button| button.rank.fit != Fit::Weak);
                return buttons;
            }
            Some(Noun::Editor) => self.nameless(description, want, anchors),
            _ if want == Want::Fill && (name.text == "editor" || description.looks.contains(&Look::Big)) => {
                self.nameless(&Description { noun: Some(Noun::Editor), ..description.clone() }, want, anchors)
            }
            Some(Noun::Field | Noun::Box | Noun::Dropdown)
                if is_pointed_at && matches!(want, Want::Fill | Want::Chooser) =>
            {
                self.nameless(description, want, anchors)
            }
            _ => Vec::new(),
        };
        found.retain(|control| labels(control.element()).next().is_none());
        found.iter_mut().for_each(|control| control.rank.tier = Tier::Hint);
        found
    }

    /// The items that the words are a kind of. `the mail from Ann` is the record that holds `Ann`, whatever its kind.
    fn of_kind(
        &self,
        kind: &Name,
        description: &Description,
        anchors: &[Anchor<'s>],
        want: Want,
        counted: bool,
    ) -> Vec<Element<'s>> {
        let is_owner = |anchor: &Anchor| {
            anchor.kind == RelationKind::Of
                && !counted
                && want == Want::Sight
                && self.is_kind(kind)
                && !is_among(kind, ATTRIBUTES)
        };
        let held = anchors
            .iter()
            .find(|anchor| anchor.kind == RelationKind::With || is_owner(anchor))
            .filter(|_| kind.stems.len() <= 2);
        match held {
            Some(held) => {
                held.found.places.iter().filter_map(|place| super::container::card_of(place.element)).collect()
            }
            None if is_any_kind(kind) && counted => {
                let own = self.items_of_kind(kind, anchors, Proof::Markup);
                // One line that is called "results" is more often their count than one of them.
                let is_a_count = matches!(own[..], [only] if kind.is_counted_in(only.content()));
                if own.is_empty() || is_a_count {
                    self.items_in_scope(description.noun.or(Some(Noun::Item)), anchors)
                } else {
                    own
                }
            }
            // The things in a list are of whatever kind a step says, but are not all `overdue` ones for that.
            None if counted && (description.noun.is_some() || kind.stems.len() > 1) && !self.is_about(kind) => {
                self.items_of_kind(kind, anchors, Proof::Title)
            }
            // The rows of a table are not its buttons or columns, though nothing else in it is.
            None if counted && is_among(kind, PARTS) => self.items_of_kind(kind, anchors, Proof::Title),
            None => self.items_of_kind(kind, anchors, if counted { Proof::Place } else { Proof::Markup }),
        }
    }

    /// `mail-body` is the body where `body-toolbar` is only by it, and a pager is more than the dropdown in it.
    fn keep_likeliest_hints(&self, found: &mut Vec<Candidate<'s>>, name: &Name) {
        let is_hint = |candidate: &Candidate| candidate.rank.tier == Tier::Hint;
        let is_widget = |outer: &Element| {
            outer.bounds.height < 100.0 && outer.subtree().skip(1).filter(|&part| is_control(part)).nth(2).is_some()
        };
        let widgets: Vec<_> =
            found.iter().filter(|outer| is_hint(outer)).map(Candidate::element).filter(is_widget).collect();
        let is_a_part = |part: Element| widgets.iter().any(|&widget| widget != part && widget.contains(part));
        found.retain(|candidate| candidate.rank.tier.is_literal() || !is_a_part(candidate.element()));
        if found.iter().all(|candidate| is_hint(candidate) && !is_control(candidate.element())) && widgets.is_empty() {
            prefer(found, |candidate| identifiers(candidate.element()).any(|identifier| name.ends(identifier)));
            let page = self.screen.tree.root().map(Place::from);
            prefer(found, |candidate| page.is_none_or(|page| !is_chrome(candidate.element(), page)));
        }
    }
}

fn is_called_just(field: Element, name: &Name) -> bool {
    wrappers_of(field)
        .chain([field])
        .any(|holder| name.is_among(&holder.names.hints) || name.is_among(&holder.names.test_id))
}

fn is_among(name: &Name, words: &[&str]) -> bool {
    name.stems.last().is_some_and(|last| words.contains(&last.as_str()))
}

fn is_any_kind(name: &Name) -> bool {
    name.stems.iter().all(|stem| ANY_KIND.contains(&stem.as_str()))
}

fn is_any_menu(name: &Name) -> bool {
    name.stems.iter().all(|word| ["row", "card", "action", "option", "more", "overflow"].contains(&word.as_str()))
}

fn may_be_a_kind(name: &Name, noun: Option<Noun>, want: Want) -> bool {
    !name.quoted
        && !matches!(want, Want::Fill | Want::Tick | Want::File | Want::Chooser)
        && noun.is_none_or(|noun| matches!(noun, Noun::Item | Noun::Row | Noun::Card))
}

fn may_be_an_icon(name: &Name, noun: Option<Noun>, want: Want) -> bool {
    matches!(want, Want::Press | Want::Sight | Want::Control | Want::Items)
        && noun.map_or(!name.quoted, |noun| matches!(noun, Noun::Icon | Noun::Button | Noun::Link | Noun::Menu))
}
