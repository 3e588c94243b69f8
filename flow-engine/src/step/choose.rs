//! Chooses options from native selects, custom dropdowns, menus and groups.

use std::sync::atomic::{AtomicBool, Ordering};

use flow_syntax::{Click, Noun, Relation, RelationKind, State, Target};

use super::target::{Move, usable};
use super::turn::Turn;
use super::wait::{Calm, Deadline};
use crate::action::Action;
use crate::check::{Checker, Doubt};
use crate::describe::{excerpt, mention};
use crate::fault::{FailureKind, Fault};
use crate::resolve::{Miss, Resolver, Usage, Want, is_control, is_tickable, members, state_of};
use crate::screen::{Element, NodeId, Place, Role, Screen, States};

impl Turn<'_> {
    pub async fn select(&mut self, options: &[Target], from: Option<&Target>) -> Result<(), Fault> {
        let mut chosen = Vec::new();
        for option in options {
            match from {
                Some(from) => self.choose_from(option, from, &mut chosen).await,
                None => self.choose_anywhere(option, &mut chosen).await,
            }
            .map_err(|fault| fault.at(option.span))?;
        }
        Ok(())
    }

    /// Gives a field a value. A dropdown that takes typing keeps it only once the option that it offers is chosen.
    pub async fn set(&mut self, field: &Target, value: &str) -> Result<(), Fault> {
        let option = super::form::option_named(value);
        self.seat.calm_screen(Calm::ButTimers, &mut Deadline::for_input()).await?;
        if self.seat.decide(|checker| Ok(is_group_of_choices(checker.resolver, field, &option))).await?? {
            return self.select(&[option], Some(field)).await;
        }
        self.fill(field, value).await?;
        let typed_in = self.seat.recent.field.and_then(|id| self.seat.screen.tree.get(id));
        let Some(list) =
            typed_in.filter(|list| list.role == Role::ComboBox && list.is(States::EDITABLE)).map(|list| list.id)
        else {
            return Ok(());
        };
        let words = self.words.clone();
        let before = self.seat.screen.clone();
        let pick = |checker: Checker| {
            let list = checker
                .resolver
                .screen
                .tree
                .get(list)
                .ok_or_else(|| Fault::new(FailureKind::Target, "the field is gone"))?;
            choose(offered(checker.resolver, &option, list.into(), Some(&before), &words)?, &[])
        };
        let screen = self.seat.settled_screen(&mut Deadline::for_input()).await?;
        let is_option = |made: Move| {
            screen
                .tree
                .get(made.node)
                .is_some_and(|option| option.lineage().take(4).any(|holder| holder.role == Role::Option))
        };
        if self.seat.decide(pick).await?.is_ok_and(is_option) {
            self.act(Calm::Whole, None, pick).await?;
        }
        Ok(())
    }

    async fn choose_anywhere(&mut self, option: &Target, chosen: &mut Vec<NodeId>) -> Result<(), Fault> {
        let made = self.act_on(option, Want::Choice, |place| choose(place, chosen)).await?;
        chosen.push(made.node);
        Ok(())
    }

    /// Chooses at once where the option is on offer; otherwise opens the list, and types to narrow it if it can.
    async fn choose_from(&mut self, option: &Target, from: &Target, chosen: &mut Vec<NodeId>) -> Result<(), Fault> {
        let words = self.words.clone();
        let open = |checker: Checker| {
            let resolver = checker.resolver;
            if let Some(entry) = in_open_menu(resolver, option, from) {
                return choose(entry, chosen).map(|made| (true, made));
            }
            let list = resolver.aim(from, Want::Chooser, &words).or_else(|doubt| {
                resolver.one(from, Want::Container).ok().or_else(|| unnamed_list(resolver, option, from)).ok_or(doubt)
            });
            if list.is_err()
                && let Some(entry) = in_some_list(resolver, option, from)
            {
                return choose(entry, chosen).map(|made| (true, made));
            }
            let list = widget_of(list?);
            let element = list.element;
            match offered(resolver, option, list, None, &words) {
                Ok(place) if state_of(element, State::Open) != Some(false) || element.is(States::NATIVE) => {
                    choose(place, chosen).map(|made| (true, made))
                }
                Err(doubt)
                    if element.is(States::NATIVE)
                        || matches!(element.role, Role::RadioGroup | Role::ListBox) && !members(element).is_empty() =>
                {
                    Err(doubt)
                }
                _ if state_of(element, State::Open) == Some(true) => Ok((false, Move::nothing(element))),
                _ => Move::click(list, Click::default()).map(|made| (false, made)),
            }
        };
        let was_offered = AtomicBool::new(false);
        let first = self.act(Calm::Whole, Some(from), |checker| {
            let (offered, made) = open(checker)?;
            was_offered.store(offered, Ordering::Relaxed);
            Ok(made)
        });
        let first = first.await?;
        self.remember(from);
        let made = if was_offered.into_inner() {
            first
        } else {
            self.seat.recent.usage = Usage::Changed(first.node);
            self.choose_once_open(option, first.node, chosen).await?
        };
        chosen.push(made.node);
        Ok(())
    }

    async fn choose_once_open(&mut self, option: &Target, list: NodeId, chosen: &[NodeId]) -> Result<Move, Fault> {
        let (words, closed) = (self.words.clone(), self.seat.screen.clone());
        let pick = |checker: Checker| {
            let tree = &checker.resolver.screen.tree;
            let list =
                tree.get(list).or(tree.root()).ok_or_else(|| Fault::new(FailureKind::Target, "the screen is empty"))?;
            let is_lost = list.parent().is_none();
            choose(
                offered(
                    checker.resolver,
                    option,
                    if is_lost { list.children().next().unwrap_or(list) } else { list }.into(),
                    Some(&closed),
                    &words,
                )?,
                chosen,
            )
        };
        let screen = self.seat.settled_screen(&mut Deadline::for_input()).await?;
        let filter = screen.tree.iter().find(|field| field.is(States::FOCUSED) && field.is(States::EDITABLE));
        let name = option.readings.first().and_then(|reading| reading.name.as_ref());
        if let (Some(filter), Some(name), Err(Fault { open: true, .. })) = (filter, name, self.seat.decide(pick).await?)
        {
            self.send_now(Action::Fill(filter.id, name.plain().into())).await?;
        }
        self.act(Calm::Whole, None, pick).await
    }
}

/// Whether the words are for no field, but for a dropdown of plain elements, or a group that offers the option.
fn is_group_of_choices(resolver: Resolver, field: &Target, option: &Target) -> bool {
    let offers_it = |group: Place| {
        let mut choices = resolver.find(option, Want::Choice).map(|found| found.places).unwrap_or_default();
        choices.retain(|&choice| group.covers(choice) && choice.element.lineage().take(3).any(is_control));
        !choices.is_empty()
    };
    let opens = |list: Place| state_of(list.element, State::Open).is_some();
    resolver.find(field, Want::Fill).is_ok_and(|found| found.places.iter().all(|near| near.element.role == Role::Radio))
        && (resolver.one(field, Want::Container).is_ok_and(offers_it)
            || resolver.one(field, Want::Chooser).is_ok_and(opens))
}

/// A dropdown with no label of any kind is known by what it offers, where the step only describes it.
fn unnamed_list<'s>(resolver: Resolver<'s>, option: &Target, list: &Target) -> Option<Place<'s>> {
    let reading = &list.readings[0];
    let is_described = reading.name.as_ref().is_some_and(|name| !name.quoted && name.is_plain_words());
    let is_missing = resolver.find(list, Want::Chooser).is_ok_and(|found| found.places.is_empty());
    let option = resolver
        .one(option, Want::Choice)
        .ok()
        .filter(|_| is_described && is_missing && reading.relations.is_empty())?;
    let list = option.element.lineage().find(|list| list.is(States::NATIVE) && list.role == Role::ComboBox)?;
    let before = list
        .tree()
        .iter()
        .take_while(|&other| other < list)
        .filter(|run| run.role == Role::Text && !run.content().is_empty())
        .last();
    let has_a_label =
        !list.names.label.is_empty() || before.is_some_and(|words| words.bounds.gap(&list.bounds) < 120.0);
    (!has_a_label).then(|| list.into())
}

/// The entry of a menu that stands open, as the one at the side of a page does, and needs no button pressed.
fn in_open_menu<'s>(resolver: Resolver<'s>, option: &Target, menu: &Target) -> Option<Place<'s>> {
    if !matches!(menu.readings[0].noun, Some(Noun::Menu | Noun::Navigation | Noun::Sidebar)) {
        return None;
    }
    let menus = resolver.find(menu, Want::Container).ok()?.places;
    let mut entries = resolver.find(option, Want::Choice).ok()?.places;
    entries.retain(|&entry| menus.iter().any(|menu| menu.covers(entry) && !is_control(menu.element)));
    entries.pop().filter(|_| entries.is_empty())
}

/// Where `the list` could be any of several, it is the one that has the option.
fn in_some_list<'s>(resolver: Resolver<'s>, option: &Target, list: &Target) -> Option<Place<'s>> {
    let mut option = option.clone();
    for reading in &mut option.readings {
        reading.relations.push(Relation { kind: RelationKind::In, anchor: list.clone() });
    }
    option.phrase = None;
    resolver.one(&option, Want::Choice).ok().filter(|_| list.readings[0].name.is_none())
}

/// The option among those of this list: inside it, in what it controls, or in what has appeared since it was `closed`.
fn offered<'s>(
    resolver: Resolver<'s>,
    option: &Target,
    list: Place<'s>,
    closed: Option<&Screen>,
    clause: &str,
) -> Result<Place<'s>, Doubt> {
    let element = list.element;
    let is_choice = |candidate: Element<'s>| {
        candidate
            .lineage()
            .take(4)
            .any(|holder| matches!(holder.role, Role::Option | Role::MenuItem | Role::TreeItem) || is_tickable(holder))
    };
    let is_offered = |candidate: Element<'s>| {
        // What a closed dropdown shows is its value, not an option.
        let inside = list.contains(candidate)
            && candidate != element
            && (is_choice(candidate) || !matches!(element.role, Role::ComboBox | Role::Button));
        let controlled = element.lookup(&element.node().controls).any(|popup| popup.contains(candidate));
        let is_new = closed
            .is_some_and(|closed| closed.tree.get(candidate.id).is_none_or(|old| old.content() != candidate.content()));
        let in_open_list = closed.is_some()
            && is_choice(candidate)
            && !candidate.is(States::UNDRAWN)
            && candidate.lineage().any(|holder| holder.is(States::FLOATING));
        inside || controlled || is_new || in_open_list
    };
    let by_id = |id| resolver.screen.tree.get(id).is_some_and(is_offered);
    let among = Resolver { among: Some(&by_id), ..resolver };
    match among
        .one(option, Want::Choice)
        .map(|place| place.element.id)
        .map_err(|miss| (matches!(miss, Miss::Missing(..)), among.explain(&miss, clause)))
    {
        Ok(id) => Ok(resolver.screen.tree.get(id).unwrap_or(element).into()),
        Err((true, mut fault)) => {
            let options = resolver.screen.tree.iter().filter(|&other| {
                matches!(other.role, Role::Option | Role::MenuItem | Role::Radio) && is_offered(other)
            });
            let names: Vec<_> = options
                .take(12)
                .map(|other| {
                    excerpt(Some(other.content()).filter(|text| !text.is_empty()).unwrap_or(&other.names.label))
                })
                .collect();
            if !names.is_empty() {
                fault.message = format!("{} has no option {option}", mention(element));
                fault.notes = vec![format!("its options are {}", names.join(", "))];
            }
            Err(fault.into())
        }
        Err((false, fault)) => Err(fault.into()),
    }
}

/// `already` are the options that this step has chosen, which a native list would otherwise forget.
fn choose(option: Place, already: &[NodeId]) -> Result<Move, Doubt> {
    let element = option.element.lineage().take(3).find(|holder| holder.role == Role::Option).unwrap_or(option.element);
    let list = element.lineage().find(|holder| matches!(holder.role, Role::ComboBox | Role::ListBox));
    match list {
        Some(list) if list.is(States::NATIVE) => {
            usable(list)?;
            let options = already.iter().copied().filter(|_| list.is(States::MULTIPLE)).chain([element.id]).collect();
            Move::with(element, Action::Choose(list.id, options))
        }
        // A second click would take it back.
        _ if (is_tickable(element) || list.is_some_and(|list| list.is(States::MULTIPLE)))
            && state_of(element, State::Selected) == Some(true) =>
        {
            Ok(Move::nothing(element))
        }
        _ => Move::click(option, Click::default()),
    }
}

/// A label that is tied to no control stands for the box that follows it, and a radio button for its group.
fn widget_of<'s>(list: Place<'s>) -> Place<'s> {
    let has_others = |group: &Element| group.subtree().filter(|part| part.role == Role::Radio).nth(1).is_some();
    if list.element.role == Role::Radio
        && let Some(group) = list.element.lineage().take(6).find(has_others)
    {
        return group.into();
    }
    let words = list.element.runs().next().filter(|_| !is_control(list.element));
    let label = words.and_then(|words| {
        words.lineage().take(4).find(|holder| holder.role == Role::Label && !holder.subtree().any(is_control))
    });
    let labelled = |label: Element<'s>| if label.names.tag == "legend" { label.parent() } else { label.next_sibling() };
    label.and_then(labelled).map_or(list, Place::from)
}
