//! What "the" picks out: the table that the page is about, the menu that is open, the button that was just pressed.

use flow_syntax::{Noun, State};

use super::items::{identifiers, is_chrome, main_collection};
use super::look::{prefer, state_of};
use super::name::Tier;
use super::overlay::{is_popup, overlay};
use super::region::{is_button_strip, is_top_bar};
use super::role::{Fit, Want, is_called, is_field, is_tickable, stands_out, suits_noun};
use super::{Candidate, Recent};
use crate::screen::{Element, Place, Role, States};

/// Narrows the things of one noun in a place to those that a reader would take for granted.
pub(super) struct Obvious<'s> {
    pub scope: Place<'s>,
    pub want: Want,
    pub recent: &'s Recent,
}

fn sure(element: Element) -> Candidate {
    Candidate::new(element, Fit::Best, Tier::Exact)
}

impl<'s> Obvious<'s> {
    pub fn keep(&self, found: &mut Vec<Candidate<'s>>, noun: Noun) {
        match self.stand_in(found, noun) {
            Some(element) => *found = vec![sure(element)],
            None => self.narrow(found, noun),
        }
    }

    /// The one thing that the noun means here, whatever the markup calls it.
    fn stand_in(&self, found: &[Candidate<'s>], noun: Noun) -> Option<Element<'s>> {
        let (want, tree) = (self.want, self.scope.element.tree());
        let is_unmarked = found.iter().all(|thing| thing.rank.fit != Fit::Best);
        match noun {
            Noun::Menu if want != Want::Press => self.open_popup(),
            Noun::Dropdown if !matches!(want, Want::Press | Want::Value) => self.open_popup(),
            Noun::Option if want == Want::Container => self.open_popup(),
            Noun::List => self.open_popup().or_else(|| main_collection(self.scope)),
            // Nothing but a dialog is one by its markup, so only words that lean on it take a bare layer for one.
            Noun::Dialog if found.is_empty() && want != Want::Sight => self.open_popup().or_else(|| overlay(tree)),
            Noun::Section if self.is_whole_page() => overlay(tree),
            Noun::Heading | Noun::Title if is_unmarked && !self.is_whole_page() => self.first_words(),
            Noun::Heading | Noun::Title if found.is_empty() => self.largest_words(),
            Noun::Article if found.is_empty() && want != Want::Sight => {
                self.scope.elements().find(|main| main.role == Role::Main)
            }
            Noun::Form if found.iter().all(|form| form.rank.fit != Fit::Best || form.element().is(States::BEHIND)) => {
                self.around_the_fields()
            }
            _ => None,
        }
    }

    fn narrow(&self, found: &mut Vec<Candidate<'s>>, noun: Noun) {
        let page = self.scope.element.bounds;
        match noun {
            Noun::Menu | Noun::Navigation if found.is_empty() && self.want == Want::Container => {
                let is_row_of_links =
                    |bar: &Element| is_top_bar(*bar, page) && is_button_strip(*bar) && bar.runs().nth(2).is_some();
                found.extend(self.scope.elements().filter(is_row_of_links).map(sure));
            }
            Noun::Header | Noun::Navigation | Noun::Toolbar if self.is_whole_page() => self.top_bars(found, noun),
            Noun::Heading | Noun::Title => {
                self.main_headings(found);
                let is_unmarked = |words: &Element| words.lineage().all(|holder| holder.role != Role::Heading);
                found.extend(self.largest_words().filter(is_unmarked).filter(|_| self.want == Want::Value).map(sure));
            }
            Noun::List => {
                let largest = found.iter().map(|list| list.element().bounds.area()).fold(0.0, f32::max);
                found.retain(|list| 4.0 * list.element().bounds.area() >= largest);
            }
            Noun::Table => {
                prefer(found, |table| table.rank.fit == Fit::Best);
                prefer(found, |table| self.is_in_content(table));
                let main = main_collection(self.scope);
                prefer(found, |table| main == Some(table.element()));
            }
            Noun::Article => {
                let is_called_just_so =
                    |article: &Candidate| identifiers(article.element()).any(|name| name.ends_with("article"));
                prefer(found, is_called_just_so);
            }
            Noun::Form => {
                prefer(found, |form| self.is_in_content(form));
                prefer(found, |form| self.last_touched().is_some_and(|touched| form.place.contains(touched)));
            }
            Noun::Tab if self.want == Want::Value => {
                prefer(found, |tab| state_of(tab.element(), State::Selected) == Some(true));
            }
            Noun::Button
            | Noun::Link
            | Noun::Field
            | Noun::Box
            | Noun::Checkbox
            | Noun::Switch
            | Noun::Dropdown
            | Noun::Slider
                if matches!(self.want, Want::Value | Want::Control) =>
            {
                let touched = self.last_touched().filter(|&touched| suits_noun(noun, touched).is_some());
                if prefer(found, |control| Some(control.element()) == touched) {
                    found[0].rank.fit = Fit::Best;
                }
            }
            _ => {}
        }
    }

    fn is_whole_page(&self) -> bool {
        self.scope.element.parent().is_none()
    }

    fn is_in_content(&self, candidate: &Candidate<'s>) -> bool {
        !is_chrome(candidate.element(), self.scope)
    }

    fn last_touched(&self) -> Option<Element<'s>> {
        self.scope.element.tree().get(self.recent.touched?)
    }

    fn open_popup(&self) -> Option<Element<'s>> {
        let mut popups: Vec<_> = self.scope.elements().filter(|&element| is_popup(element)).collect();
        popups.dedup_by(|inner, outer| outer.contains(*inner));
        popups.pop()
    }

    fn first_words(&self) -> Option<Element<'s>> {
        let is_words = |run: &Element| run.role == Role::Text && run.content().contains(char::is_alphanumeric);
        self.scope.elements().find(is_words).filter(|&run| stands_out(run) || run.is(States::BOLD))
    }

    /// The one line that is set much larger than any other but the site's name.
    fn largest_words(&self) -> Option<Element<'s>> {
        let size = |run: &Element| run.bounds.height.min(2.8 * run.bounds.width / run.content().chars().count() as f32);
        let is_no_title = |holder: Element| holder.role == Role::Button || is_called(holder, &["brand", "logo"]);
        let mut runs: Vec<_> =
            self.scope.element.runs().filter(|run| run.content().len() > 2 && !run.is(States::BEHIND)).collect();
        runs.retain(|run| size(run) < 20.0 || !run.lineage().take(4).any(is_no_title));
        runs.sort_by(|a, b| size(b).total_cmp(&size(a)));
        let [first, second, ..] = runs[..] else { return None };
        (size(&first) >= 24.0 && size(&first) >= 1.3 * size(&second)).then_some(first)
    }

    /// A form that no markup marks is the dialog that its fields are in, or else the least that holds them and a button.
    fn around_the_fields(&self) -> Option<Element<'s>> {
        let is_one = |part: &Element<'s>| (is_field(*part) || is_tickable(*part)) && !is_chrome(*part, self.scope);
        let fields: Vec<_> = self.scope.elements().filter(is_one).collect();
        let [first, .., last] = fields[..] else { return None };
        let around = first.common_ancestor(last);
        let has_button = |holder: &Element| holder.subtree().any(|part| part > last && part.role == Role::Button);
        let form = around
            .lineage()
            .find(|holder| holder.role == Role::Dialog)
            .or(around.lineage().take(3).find(has_button))?;
        let holds_a_table = form.subtree().any(|part| part.role == Role::ColumnHeader);
        (self.scope.contains(form) && !holds_a_table).then_some(form)
    }

    /// Bars of one page are often made of parts with different roles.
    fn top_bars(&self, found: &mut Vec<Candidate<'s>>, noun: Noun) {
        let is_on_top = |element: Element| is_top_bar(element, self.scope.element.bounds);
        if noun == Noun::Header {
            if !prefer(found, |header| is_on_top(header.element()) && header.element().role != Role::Heading) {
                let is_topmost = |bar: &Element| is_on_top(*bar) && bar.bounds.y < 8.0 && bar.runs().next().is_some();
                found.extend(self.scope.elements().find(is_topmost).map(sure));
            }
            if self.want == Want::Container {
                let is_under_it =
                    |bar: &Element| bar.role == Role::Navigation && is_on_top(*bar) && bar.bounds.y < 80.0;
                found.extend(self.scope.elements().filter(is_under_it).map(sure));
            }
        }
        for bar in found.iter_mut().filter(|bar| noun != Noun::Toolbar && is_on_top(bar.element())) {
            bar.rank.fit = Fit::Best;
        }
    }

    fn main_headings(&self, found: &mut Vec<Candidate<'s>>) {
        let level = |candidate: &Candidate| {
            let element = candidate.element();
            (element.role == Role::Heading && !element.is(States::BEHIND) && !element.content().is_empty())
                .then_some(element.level)
        };
        let Some(top) = found.iter().filter_map(level).min() else { return };
        // A site's name may take the top level, outside its content.
        let is_in_main = |candidate: &Candidate| {
            level(candidate) == Some(top) && candidate.element().lineage().any(|holder| holder.role == Role::Main)
        };
        let in_content = found.iter().filter(|heading| self.is_in_content(heading));
        let top_in_content =
            in_content.filter_map(level).min().filter(|_| self.want == Want::Value && !found.iter().any(is_in_main));
        found.retain(|heading| {
            level(heading) == Some(top)
                || top_in_content.is_some() && level(heading) == top_in_content && self.is_in_content(heading)
        });
    }
}
