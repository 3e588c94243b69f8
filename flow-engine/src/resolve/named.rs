//! What a name means: an element by its own words, or a field, cell, value or container by the words beside it.

use std::cell::LazyCell;

use flow_syntax::Noun;

use super::beside::{controls_beside, is_plainly_its_label};
use super::compound::text_area_under;
use super::container::is_container;
use super::icon::{IconName, is_icon};
use super::layout::frame_of;
use super::name::{Name, Tier};
use super::nameless::row_candidate;
use super::role::{
    Fit, Want, is_called, is_control, is_field, is_pressable, is_tickable, suits_named, suits_noun, suits_verb,
};
use super::table::{column, drawn_column};
use super::vocabulary::COMPLAINTS;
use super::{Candidate, Resolver, mentions};
use crate::screen::phrase::Phrase;
use crate::screen::{Element, Place, Role, Showing, States};

impl<'s> Resolver<'s> {
    /// Everything that the words name, by any route. `placed` says that the step also says where it is.
    pub(super) fn named(&self, name: &Name, noun: Option<Noun>, want: Want, placed: bool) -> Vec<Candidate<'s>> {
        use Noun::{
            Alert, Banner, Box, Button, Cell, Checkbox, Column, Dropdown, Editor, Error, Field, Form, Header, Icon,
        };
        use Noun::{Image, Item, Label, Link, Number, Page, Radio, Row, Section, Slider, Switch, Text, Title, Tooltip};
        let sets_a_value = matches!(want, Want::Fill | Want::Tick | Want::File);
        let noun = noun.filter(|noun| {
            !sets_a_value
                || !matches!(
                    noun,
                    Form | Text | Title | Item | Noun::Option | Section | Button | Number | Column | Cell
                )
        });
        let mut found = self.directly_named(name, noun, want, placed);
        match noun {
            Some(Row) => {
                let keys = self
                    .directly_named(name, None, Want::Sight, false)
                    .into_iter()
                    .filter(|key| key.rank.tier.is_literal());
                let mut rows: Vec<_> = keys.map(|key| row_candidate(key.element(), key.rank.tier)).collect();
                if rows.is_empty() {
                    rows.extend(self.set_off(name).into_iter().map(|key| row_candidate(key, Tier::Subject)));
                }
                return rows;
            }
            Some(Page) if want != Want::Press => return self.page_named(name),
            Some(Text) if want == Want::Container => {}
            Some(noun @ (Error | Alert | Text | Tooltip | Banner)) => {
                let messages = self.messages_saying(name, noun, want);
                if matches!(want, Want::Container | Want::Value)
                    && messages.iter().any(|message| message.rank.fit == Fit::Best)
                {
                    return messages;
                }
                found.extend(messages);
            }
            _ => {}
        }
        let texts = LazyCell::new(|| self.texts(name));
        let wants_field = sets_a_value
            || matches!(want, Want::Chooser | Want::Control | Want::Value)
            || matches!(noun, Some(Field | Box | Checkbox | Radio | Switch | Dropdown | Slider | Editor));
        let suits_field =
            |element: Element| suits(noun, want, element, false).filter(|_| is_field(element) || is_tickable(element));
        if wants_field {
            let mut controls = controls_beside(&texts, suits_field);
            if want == Want::Value && noun.is_none() {
                controls
                    .retain(|control| texts.iter().any(|&(label, _)| is_plainly_its_label(label, control.element())));
            }
            // The words over a field title the whole box that it is in.
            if noun == Some(Box) && matches!(want, Want::Container | Want::Sight) {
                controls.iter_mut().for_each(|field| field.rank.fit = Fit::Weak);
            }
            found.extend(controls);
        }
        if want == Want::Fill && found.iter().all(|field| !field.rank.tier.is_literal()) {
            found.extend(self.fields_of_groups(name, noun));
        }
        if want == Want::Fill && found.iter().all(|field| field.rank.tier == Tier::Hint) {
            found.extend(texts.iter().filter_map(text_area_under));
            let is_prompt = |run: &Element| {
                run.role == Role::Text && run.content().ends_with(':') && name.names_subject_of(run.content(), false)
            };
            let prompts: Vec<_> = self.elements().filter(is_prompt).map(|prompt| (prompt, Tier::Subject)).collect();
            found.extend(controls_beside(&prompts, suits_field));
        }
        let is_a_value = noun.is_none_or(|noun| matches!(noun, Number | Text | Box | Field | Label | Section | Header));
        if want == Want::Value && is_a_value {
            found.extend(self.values_labelled(name, &texts));
        }
        if want == Want::Value && noun == Some(Number) {
            let name = Name::of(&format!("{} number", name.text), false);
            found.extend(self.values_labelled(&name, &self.texts(&name)));
        }
        if want == Want::Value && noun == Some(Dropdown) {
            // A dropdown made of plain elements draws its label inside itself, before its choice.
            let choice = |(label, tier): (Element<'s>, Tier)| {
                let frame = label.lineage().take(8).find(|&frame| {
                    suits_noun(Dropdown, frame).is_some()
                        && frame.content().len() > label.content().len()
                        && frame.bounds.height < 100.0
                })?;
                Some(Candidate::new(Place::from(frame).after(label), Fit::Good, tier))
            };
            found.extend(texts.iter().copied().filter_map(choice));
        }
        let wants_cells = matches!(noun, Some(Column | Cell)) && (want != Want::Press || placed)
            || is_a_value && (placed || matches!(want, Want::Value | Want::Items));
        let wants_part =
            placed && (wants_field || want == Want::Choice || matches!(noun, Some(Link | Button | Icon | Image)));
        let suits_part = |part: Element| match want {
            _ if wants_field => suits_field(part),
            Want::Choice => is_tickable(part).then_some(Fit::Best),
            _ => suits(noun, want, part, false).filter(|&fit| fit == Fit::Best),
        };
        let cells = if wants_cells || wants_part { self.cells_under(name, &texts) } else { Vec::new() };
        for cell in cells {
            let parts =
                cell.element().subtree().filter_map(|part| Some(Candidate::new(part, suits_part(part)?, Tier::Beside)));
            let parts: Vec<_> = parts.filter(|_| wants_field || wants_part).collect();
            let is_only_a_frame = sets_a_value || want == Want::Choice && !parts.is_empty();
            found.extend(parts.into_iter().chain((wants_cells && !is_only_a_frame).then_some(cell)));
        }
        let holds_things =
            noun.map_or(want == Want::Container, |noun| is_container(noun) || want == Want::Container && noun == Text);
        if !sets_a_value && holds_things && (want != Want::Press || found.is_empty()) {
            found.extend(self.containers_titled(name, &texts, noun));
        }
        found
    }

    /// The cells of the columns that the words head. `texts` are the pieces of page text that are just those words.
    pub(super) fn cells_under(&self, name: &Name, texts: &[(Element<'s>, Tier)]) -> Vec<Candidate<'s>> {
        let named = |header: Element<'s>| {
            let words = header.content();
            let by_subject = || (name.may_be_in(words) && name.names_subject_of(words, false)).then_some(Tier::Subject);
            let tier = name.names(header).or_else(by_subject)?;
            Some((column(header), tier))
        };
        let headers = self.elements().filter(|header| header.role == Role::ColumnHeader);
        let mut columns: Vec<_> = headers.filter_map(named).collect();
        if columns.is_empty() {
            columns.extend(texts.iter().take(8).map(|&(title, tier)| (drawn_column(title), tier)));
        }
        let part = |cell, tier| Candidate { part: true, ..Candidate::new(cell, Fit::Best, tier) };
        columns.into_iter().flat_map(|(cells, tier)| cells.into_iter().map(move |cell| part(cell, tier))).collect()
    }

    fn directly_named(&self, name: &Name, noun: Option<Noun>, want: Want, placed: bool) -> Vec<Candidate<'s>> {
        let icon = IconName::new(name);
        let looks_for_icons = noun
            .is_none_or(|noun| matches!(noun, Noun::Icon | Noun::Image | Noun::Button | Noun::Link | Noun::Menu))
            && !matches!(want, Want::Fill | Want::Tick | Want::Value | Want::Container);
        let holds_things = noun.map_or(want == Want::Container, |noun| is_container(noun) && want != Want::Press);
        let rank = |element: Element<'s>| {
            let by_words = name.names(element).filter(|_| !holds_things || !is_only_a_title(element, name, noun));
            let is_pictured =
                || is_icon(element) && (noun.is_some() || placed || want != Want::Sight || element.role == Role::Image);
            let by_icon = || (looks_for_icons && is_pictured()).then(|| icon.names(element)).flatten();
            // What a label says is its name, never the value that it labels.
            let is_mere_label = want == Want::Value
                && noun.is_none_or(|noun| noun == Noun::Header)
                && !name.quoted
                && !is_field(element)
                && name.names_text(element.content()).is_some_and(|tier| tier <= Tier::Loose);
            let tier = by_words
                .filter(|_| !is_mere_label)
                .or_else(by_icon)
                .or_else(|| loosely_named(name, noun, want, element))?;
            let is_glyph = by_words.is_some() && noun == Some(Noun::Icon) && is_pressable(element);
            let fit = suits(noun, want, element, tier.is_literal()).or(is_glyph.then_some(Fit::Weak))?;
            // A picture is as good a target as the button that it is on, whichever of the two the words name.
            let on_a_button =
                want == Want::Press && element.role == Role::Image && element.lineage().take(6).any(is_pressable);
            // A header or heading may hold other controls, so a click goes to the words that were named.
            let words = || element.runs().find(|&run| name.names_text(run.content()).is_some());
            let element = Some(element)
                .filter(|&element| want == Want::Press && !is_control(element))
                .and_then(|_| words())
                .unwrap_or(element);
            Some(Candidate::new(element, if on_a_button && !tier.is_literal() { Fit::Best } else { fit }, tier))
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

    /// The runs of text in which quotes or brackets part the words from the rest, as in `job="web"`.
    pub(super) fn set_off(&self, name: &Name) -> Vec<Element<'s>> {
        let has_it =
            |text: &str| text.split(['"', '\'', '(', ')', '[', ']', '{', '}', '<', '>']).any(|part| part == name.text);
        self.elements().filter(|run| run.role == Role::Text && has_it(run.content())).collect()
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
        let is_start = !name.quoted && matches!(name.text.as_str(), "home" | "start" | "front" | "landing" | "main");
        let proved = is_start && path.trim_end_matches("index").trim_end_matches(['#', '/']).matches('/').count() == 2
            || self.screen.title.split(['|', '·', '•', '—', '–']).flat_map(|part| part.split(" - ")).any(is_it)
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

    fn messages_saying(&self, name: &Name, noun: Noun, want: Want) -> Vec<Candidate<'s>> {
        let Some(root) = self.screen.tree.root() else { return Vec::new() };
        let phrase = if name.quoted { Phrase::new(&name.text) } else { Phrase::ignoring_case(&name.text) };
        let message = |showing: Showing<'s>| {
            let holder = showing.holder();
            let marked = holder.lineage().take(8).filter(|&around| suits_noun(noun, around).is_some());
            let is_whole_box =
                noun == Noun::Banner || want == Want::Container || want == Want::Value && noun == Noun::Alert;
            let outermost = || marked.clone().filter(|around| around.bounds.height < 300.0).last();
            match is_whole_box
                .then(outermost)
                .flatten()
                .or_else(|| marked.clone().min_by_key(|around| around.content().len()))
            {
                Some(message) => Some(Candidate::new(message, Fit::Best, Tier::Trimmed)),
                None if noun == Noun::Error && !(showing.whole && mentions(showing.place().text(), COMPLAINTS)) => None,
                // Quoted words are proof enough; a word that only describes a message is not.
                None => (name.quoted || noun == Noun::Text).then(|| Candidate::new(holder, Fit::Weak, Tier::Trimmed)),
            }
        };
        Place::from(root).showings(&phrase).into_iter().filter_map(message).collect()
    }
}

/// How well an element suits both the noun and the verb.
pub(super) fn suits(noun: Option<Noun>, want: Want, element: Element, named: bool) -> Option<Fit> {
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
    let is_one_itself = noun.is_some_and(|noun| {
        matches!(noun, Noun::Menu | Noun::Editor)
            || noun == Noun::Item && element.is(States::CLICKABLE) && is_called(element, &["item"])
            || noun == Noun::Card && suits_noun(noun, element).is_some()
    });
    let by_label =
        super::name::labels(element).any(|label| name.names_text(label).is_some()) && element.bounds.height > 80.0;
    !is_one_itself
        && !by_label
        && !is_field(element)
        && (is_pressable(element) || name.names_text(element.content()).is_some())
}

/// By the subject of a longer label, or by what developers call it. Neither may outweigh words that say otherwise.
fn loosely_named(name: &Name, noun: Option<Noun>, want: Want, element: Element) -> Option<Tier> {
    let pressed = is_pressable(element) && !is_field(element);
    if element.role == Role::Text || name.quoted && !is_field(element) {
        return None;
    }
    // `Replace "Untitled" with …` names a field by what it holds.
    if name.quoted && want == Want::Fill && element.value == name.text && !element.is(States::PASSWORD) {
        return Some(Tier::Hint);
    }
    // Such a frame is more of a preview than the link of that name is.
    if element.role == Role::Frame && want == Want::Container && name.names_hint(element) {
        return Some(Tier::Beside);
    }
    let is_counted_by_it =
        want == Want::Items && noun.is_some() && pressed && name.names_subject_of(element.content(), false);
    if is_counted_by_it || (noun.is_some() || !pressed && want != Want::Sight) && name.names_subject(element) {
        return Some(Tier::Subject);
    }
    let has_words = || !element.content().is_empty() || !element.names.label.is_empty();
    let may_be_hinted = match want {
        _ if is_field(element) => !name.quoted || element.labelled_by.is_empty(),
        _ if pressed => !has_words() || is_tickable(element) && element.labelled_by.is_empty(),
        Want::Press | Want::Choice => {
            noun.is_some_and(|noun| !matches!(noun, Noun::Button | Noun::Link))
                || element.is(States::CLICKABLE) && !has_words()
        }
        // An id on an element that shows nothing proves nothing.
        _ => {
            element.parent().is_some()
                && !matches!(element.names.tag.as_str(), "html" | "body")
                && element.bounds.area() > 0.0
                && (noun.is_some()
                    || want == Want::Container
                    || !element.content().is_empty()
                    || element.subtree().any(|part| is_control(part) || part.role == Role::Image))
        }
    };
    let wrapped = || is_field(element) && wrappers_of(element).any(|wrapper| name.names_hint(wrapper));
    let by_role = match element.role {
        Role::SearchField => name.stems == ["search"],
        Role::TextField => {
            name.stems == ["search"]
                && frame_of(element).subtree().any(|part| mentions(&part.names.icon, &["search", "magnify"]))
        }
        Role::Image => {
            name.text.eq_ignore_ascii_case("canvas")
                && element.bounds.height > 200.0
                && ["canvas", "svg"].contains(&element.names.tag.as_str())
        }
        Role::Frame => name.stems.last().is_some_and(|word| matches!(word.as_str(), "body" | "content" | "preview")),
        _ => false,
    };
    (may_be_hinted && (by_role || name.names_hint(element) || wrapped())).then_some(Tier::Hint)
}

pub(super) fn wrappers_of(field: Element) -> impl Iterator<Item = Element> {
    field.lineage().skip(1).take(3).take_while(move |wrapper| {
        wrapper.subtree().take(60).all(|part| part == field || !is_field(part) || part.is(States::UNDRAWN))
    })
}
