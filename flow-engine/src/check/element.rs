//! Checks on the state of an element.

use flow_syntax::{Noun, State, Target};

use super::opener::drop_openers;
use super::{Checker, Doubt, Finding, unproved};
use crate::describe::{excerpt, mention};
use crate::fault::{FailureKind, Fault};
use crate::resolve::{Found, Miss, Want, is_control, is_popup, is_pressable, is_tickable, state_of, value_of};
use crate::screen::phrase::Phrase;
use crate::screen::{Element, Place, Role, Showing, States};

impl<'s> Checker<'s> {
    /// What the words mean, where the screen proves all of them.
    pub(super) fn subjects(&self, target: &Target, want: Want) -> Result<Found<'s>, Doubt> {
        let found = self.resolver.some(target, want).map_err(|miss| self.missed(miss))?;
        found.unproved.as_deref().map_or(Ok(()), |words| Err(unproved(words)))?;
        Ok(found)
    }

    /// Several things that fit the words give a verdict only if they agree.
    pub(super) fn agreed(
        &self,
        target: &Target,
        want: Want,
        places: &[Place<'s>],
        judge: impl Fn(Place<'s>) -> Result<Finding, Doubt>,
    ) -> Result<Finding, Doubt> {
        let mut findings = places.iter().map(|&place| judge(place)).collect::<Result<Vec<_>, _>>()?;
        if findings.windows(2).any(|pair| pair[0].holds != pair[1].holds) {
            return Err(self.missed(Miss::Ambiguous(Box::new(target.clone()), want, places.to_vec())));
        }
        findings.truncate(1);
        findings.pop().ok_or_else(|| self.missed(Miss::Missing(Box::new(target.clone()), want)))
    }

    pub(super) fn is_in_state(&self, target: &Target, state: State) -> Result<Finding, Doubt> {
        if let Some(finding) = self.stated_status(target, state) {
            return Ok(finding);
        }
        if state == State::Selected && self.has_drawn_status(target) {
            return Err(unproved(&format!("that {target} is active")));
        }
        let noun = target.readings.first().and_then(|reading| reading.noun);
        let comes_and_goes = state == State::Open
            && matches!(
                noun,
                Some(
                    Noun::Dialog
                        | Noun::Menu
                        | Noun::Tooltip
                        | Noun::Banner
                        | Noun::Alert
                        | Noun::Sidebar
                        | Noun::Keyboard
                        | Noun::Page
                        | Noun::Card
                        | Noun::Form
                        | Noun::Article
                        | Noun::Editor
                )
            );
        // A panel with no toggle of its own is open if it is there.
        let has_toggle = || {
            self.resolver
                .find(target, Want::Press)
                .is_ok_and(|found| found.places.iter().any(|place| state_of(place.element, state).is_some()))
        };
        let comes_and_goes = comes_and_goes || state == State::Open && noun == Some(Noun::Section) && !has_toggle();
        let want = match state {
            _ if comes_and_goes && noun == Some(Noun::Section) => Want::Container,
            _ if comes_and_goes => Want::Sight,
            State::Checked | State::Enabled | State::Focused | State::Required | State::Editable | State::Invalid => {
                Want::Control
            }
            State::Selected => Want::Choice,
            State::Open => Want::Press,
            State::Empty => Want::Value,
        };
        if comes_and_goes && self.resolver.find(target, want).map_err(|miss| self.missed(miss))?.places.is_empty() {
            return Ok(Finding::new(false, [format!("could not find {target}")]));
        }
        let mut places = self.subjects(target, want)?.places;
        if comes_and_goes {
            drop_openers(target, &mut places)?;
        }
        self.agreed(target, want, &places, |place| {
            let element = place.element;
            if comes_and_goes && noun == Some(Noun::Menu) && self.may_be_shut(place) {
                return Err(unproved(&format!("that {target} is open")));
            }
            // Of a switch, "enabled" may mean usable or on, so it is judged only where the two agree.
            if state == State::Enabled
                && noun.is_none_or(|noun| noun == Noun::Switch)
                && is_tickable(element)
                && !element.is(States::DISABLED)
                && !element.is(States::CHECKED)
            {
                let fault = Fault::new(
                    FailureKind::Target,
                    format!(
                        "{} is off but can be used, so it is neither plainly enabled nor disabled",
                        mention(element)
                    ),
                );
                return Err(fault
                    .at(target.span)
                    .help("say `is off`, or name the control: `the \"…\" checkbox is enabled`")
                    .into());
            }
            let known = if state == State::Empty && !place.is_one_element() {
                Some(place.text().is_empty())
            } else if comes_and_goes && noun != Some(Noun::Menu) {
                Some(
                    noun != Some(Noun::Section)
                        || place
                            .elements()
                            .filter(|run| run.role == Role::Text && !run.content().is_empty())
                            .nth(1)
                            .is_some(),
                )
            } else {
                state_of(element, state).or_else(|| (state == State::Open && titles_a_layer(element)).then_some(true))
            };
            let Some(holds) = known.or(comes_and_goes.then_some(true)) else {
                let fault = Fault::new(FailureKind::Target, format!("{} can't be {state}", mention(element)));
                return Err(fault.at(target.span).open().into());
            };
            let seen = match state {
                State::Empty if !holds && !element.is(States::PASSWORD) => {
                    format!("it holds {}", excerpt(&value_of(place).concat()))
                }
                _ => format!("{} is {}{state}", mention(element), if holds { "" } else { "not " }),
            };
            Ok(Finding::new(holds, [seen]))
        })
    }

    /// An entry that says "Disabled" is so, though its name is a link that can be used.
    fn stated_status(&self, target: &Target, state: State) -> Option<Finding> {
        let words = match state {
            State::Enabled => ["enabled", "disabled"],
            State::Selected => ["active", "inactive"],
            State::Open => ["open", "closed"],
            State::Required => ["required", "optional"],
            _ => return None,
        };
        let entry = self.entry_named(target)?;
        let keys = self.resolver.find(target, Want::Sight).ok()?.places;
        let is_a_key =
            |key: &Place| key.element.lineage().take(4).all(|holder| holder.role == Role::Link || !is_control(holder));
        let says = |word: &&str| {
            let is_a_status = |showing: &Showing| {
                showing.whole
                    && !showing.first.lineage().take(4).any(is_pressable)
                    && !keys.iter().any(|key| key.contains(showing.first))
            };
            entry.showings(&Phrase::new(word)).iter().any(is_a_status)
        };
        let [status] = words.into_iter().filter(says).collect::<Vec<_>>()[..] else { return None };
        keys.iter()
            .all(is_a_key)
            .then(|| Finding::new(status == words[0], [format!("its entry says that it is {status}")]))
    }

    /// Whether all that shows of a menu is its button, which doesn't say whether it is open.
    fn may_be_shut(&self, menu: Place) -> bool {
        state_of(menu.element, State::Open).is_none()
            && menu.elements().filter(|run| run.role == Role::Text && run.content().len() > 3).nth(1).is_none()
            && !self.screen().tree.iter().any(is_popup)
    }

    /// Whether a row tells with a picture alone whether it is active, which is not whether it is selected.
    fn has_drawn_status(&self, target: &Target) -> bool {
        let Some(row) = self.entry_named(target).filter(|row| row.element.role == Role::Row) else { return false };
        let mut cells = ["status", "active"].into_iter().flat_map(|label| self.resolver.labelled_in(row, label));
        cells.any(|cell| cell.text().is_empty() && cell.elements().any(|part| part.role == Role::Image))
    }

    /// A terminal has text alone, so finding no error or dialog among its roles would prove nothing.
    pub(super) fn refuse_roles_in_a_terminal(&self, target: &Target) -> Result<(), Doubt> {
        let has_role =
            target.readings[0].noun.is_some_and(|noun| noun != Noun::Text) || target.readings[0].name.is_none();
        if self.screen().terminal.is_some() && has_role { Err(unproved(&target.to_string())) } else { Ok(()) }
    }
}

/// Whether it is the first words of something that lies over the page.
fn titles_a_layer(words: Element) -> bool {
    let opens = |layer: &Element| layer.runs().next().is_some_and(|first| words.contains(first));
    let is_a_layer =
        |layer: Element| layer.is(States::FLOATING) && layer.bounds.height > 120.0 && !layer.is(States::BEHIND);
    !words.lineage().take(4).any(is_pressable) && words.lineage().take_while(opens).any(is_a_layer)
}

/// Whether an item, or one whole cell or line of it, is this text.
pub(super) fn has_whole(item: Place, phrase: &Phrase) -> bool {
    item.showings(phrase).iter().any(|showing| showing.whole)
        || value_of(item).iter().any(|value| phrase.is_all_of(value))
}
