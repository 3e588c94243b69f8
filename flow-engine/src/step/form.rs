//! Gives values to fields, and sends forms.

use flow_syntax::{Click, Description, Handle, Key, Noun, Platform, State, Target, Text};

use super::target::Move;
use super::turn::Turn;
use super::wait::{Calm, Deadline};
use crate::action::Action;
use crate::check::{Checker, Doubt};
use crate::describe::{excerpt, mention};
use crate::fault::{FailureKind, Fault};
use crate::resolve::{Want, is_editor, is_field, is_tickable, is_typable, state_of};
use crate::screen::{Element, NodeId, Place, Role, States};

pub(super) fn named(words: &str, noun: Option<Noun>) -> Target {
    Description { name: Some(Text::words(words)), noun, ..Description::default() }.into()
}

pub(super) fn option_named(value: &str) -> Target {
    Description { name: Some(Text::quoted(value)), ..Description::default() }.into()
}

impl Turn<'_> {
    /// Gives a value to whatever kind of control the words name.
    pub async fn fill(&mut self, field: &Target, value: &str) -> Result<(), Fault> {
        if field.readings.first().is_some_and(|reading| reading.noun == Some(Noun::Dialog) && reading.name.is_none())
            && self.seat.calm_screen(Calm::Whole, &mut Deadline::for_input()).await?.dialog.is_some()
        {
            self.seat.prompt_text = Some(value.to_owned());
            return Ok(());
        }
        let choice = || [option_named(value)];
        if field.readings[0].noun == Some(Noun::Dropdown) {
            return self.select(&choice(), Some(field)).await;
        }
        let secrets = self.setup.secrets.clone();

        let typed = |place: Place| {
            let element = input_of(place);
            if element.is(States::PASSWORD) {
                secrets.remember(value);
            }
            match element.role {
                // The field that is meant may have yet to come.
                Role::Checkbox | Role::Switch if let Err(fault) = on_or_off(value) => Err(fault.into()),
                _ if is_tickable(element) => Ok(Move::nothing(element)),
                Role::ComboBox | Role::ListBox | Role::RadioGroup if !element.is(States::EDITABLE) => {
                    Ok(Move::nothing(element))
                }
                Role::FileField => Ok(Move::nothing(element)),
                // A code editor may show its input only once it has the focus.
                _ if !is_field(element) && is_editor(element) => Move::click(element, Click::default()),
                _ => Move::with(writable(element)?, Action::Fill(element.id, value.to_owned())),
            }
        };
        let made = self.act_on(field, Want::Fill, typed).await?;
        if matches!(made.action, Some(Action::Click(..))) {
            return Box::pin(
                self.fill(&Description { handle: Some(Handle::Focused), ..Description::default() }.into(), value),
            )
            .await;
        }
        self.seat.recent.field = Some(made.node);
        let role = self.seat.screen.tree.get(made.node).map(|element| element.role);
        match role.filter(|_| made.action.is_none()) {
            None => Ok(()),
            Some(Role::FileField) => self.upload(&[Text::quoted(value)], Some(field)).await,
            Some(Role::Checkbox | Role::Switch | Role::Radio) => self.tick(field, Some(on_or_off(value)?)).await,
            Some(_) => self.select(&choice(), Some(field)).await,
        }
    }

    pub async fn append(&mut self, field: &Target, value: &str) -> Result<(), Fault> {
        let typed =
            |place: Place| Move::with(writable(input_of(place))?, Action::Append(input_of(place).id, value.to_owned()));
        self.seat.recent.field = Some(self.act_on(field, Want::Fill, typed).await?.node);
        Ok(())
    }

    /// Types where the focus is. With no focus, the only field on the screen is meant.
    pub async fn type_here(&mut self, text: &str) -> Result<(), Fault> {
        if self.seat.platform != Platform::Web {
            return self.send(Action::Type(text.to_owned()), Calm::Whole).await.map(drop);
        }
        let secrets = self.setup.secrets.clone();
        let typed = |checker: Checker| {
            let tree = &checker.resolver.screen.tree;
            let focused = tree.iter().rfind(|element| {
                element.is(States::FOCUSED) && element.parent().is_some() && element.names.tag != "body"
            });
            let mut fields = tree
                .iter()
                .filter(|&field| is_typable(field) && !field.is(States::BEHIND | States::DISABLED | States::UNDRAWN));
            let (element, action) =
                match (focused.filter(|&element| !crate::resolve::is_pressable(element)), fields.next(), fields.next())
                {
                    (Some(focused), ..) => (focused, Action::Type(text.to_owned())),
                    (None, Some(only), None) => (only, Action::Append(only.id, text.to_owned())),
                    _ => {
                        return Err(Fault::new(FailureKind::Target, "no field has the focus")
                            .help("name the field: `Type \"…\" into Email`")
                            .open()
                            .into());
                    }
                };
            if element.is(States::PASSWORD) {
                secrets.remember(text);
            }
            Move::with(element, action)
        };
        self.seat.recent.field = Some(self.act(Calm::Whole, None, typed).await?.node);
        Ok(())
    }

    /// Brings a checkbox or switch to a state, or flips it, and makes sure that it went there.
    pub async fn tick(&mut self, target: &Target, wanted: Option<bool>) -> Result<(), Fault> {
        let words = self.words.clone();
        let flip = |checker: Checker| {
            let as_toggle_button = |doubt| {
                checker
                    .resolver
                    .one(target, Want::Press)
                    .ok()
                    .filter(|place| wanted.is_none() || state_of(place.element, State::Checked).is_some())
                    .ok_or(doubt)
            };
            let place = checker.resolver.aim(target, Want::Tick, &words).or_else(|doubt| match &doubt {
                Doubt::Fails(fault) if fault.open => as_toggle_button(doubt),
                _ => Err(doubt),
            })?;
            let is_so = wanted.is_some()
                && state_of(place.element, State::Checked) == wanted
                && !place.element.is(States::MIXED);
            if is_so { Ok(Move::nothing(place.element)) } else { Move::click(place, Click::default()) }
        };
        let made = self.act(Calm::Whole, Some(target), flip).await.map_err(|fault| fault.at(target.span))?;
        self.remember(target);
        match wanted.filter(|_| made.action.is_some()) {
            Some(wanted) => self.await_ticked(made.node, wanted).await.map_err(|fault| fault.at(target.span)),
            None => Ok(()),
        }
    }

    /// A click that the app ignores or undoes must not pass. One that removes the box, or opens a dialog, may.
    async fn await_ticked(&mut self, node: NodeId, wanted: bool) -> Result<(), Fault> {
        let label = |screen: &crate::screen::Screen| {
            screen.tree.get(node).map(|element| crate::resolve::row_of(element).content().to_owned())
        };
        let before = label(&self.seat.screen);
        let mut deadline = self.deadline();
        loop {
            let screen = self.seat.calm_screen(Calm::ButTimers, &mut Deadline::for_input()).await?;
            // A list that reuses its elements may have given this one to another row.
            let unchanged = screen
                .tree
                .get(node)
                .filter(|element| !element.is(States::BEHIND) && screen.dialog.is_none() && label(&screen) == before);
            let Some(element) = unchanged.filter(|&element| state_of(element, State::Checked) != Some(wanted)) else {
                return Ok(());
            };
            if self.gives_up(&deadline) {
                let state = if wanted { "ticked" } else { "unticked" };
                return Err(Fault::new(
                    FailureKind::Target,
                    format!("{} was clicked, but is not {state}", mention(element)),
                ));
            }
            self.seat.await_change(&mut deadline, None).await?;
        }
    }

    pub async fn search(&mut self, words: &str, field: Option<&Target>) -> Result<(), Fault> {
        self.fill(field.unwrap_or(&named("search", Some(Noun::Field))), words).await?;
        self.send(Action::Press(Key::Enter.into()), Calm::Whole).await.map(drop)
    }

    /// Clicks the form's one submit button, or else presses Enter in the field that was last filled.
    pub async fn submit(&mut self, form: Option<&Target>) -> Result<(), Fault> {
        let (words, field) = (self.words.clone(), self.seat.recent.field);
        let send = |checker: Checker| {
            let tree = &checker.resolver.screen.tree;
            let field = field.and_then(|id| tree.get(id));
            let around_field =
                field.and_then(|field| field.lineage().find(|holder| matches!(holder.role, Role::Form | Role::Dialog)));
            let named_form = form
                .filter(|form| form.readings.iter().any(|reading| reading.name.is_some()) || around_field.is_none());
            let scope = match named_form {
                Some(form) => Some(checker.resolver.aim(form, Want::Container, &words)?),
                None => around_field.map(Place::from),
            };
            let submits = |button: &Element| button.role == Role::Button && button.names.tag.ends_with(" submit");
            let buttons: Vec<_> = scope.iter().flat_map(|scope| scope.elements()).filter(submits).collect();
            let labelled = checker
                .resolver
                .one(&named("submit", None), Want::Press)
                .ok()
                .filter(|button| scope.is_none_or(|scope| scope.covers(*button)));
            match (labelled, &buttons[..], field) {
                (Some(button), ..) => Move::click(button, Click::default()),
                (None, [only], _) => Move::click(*only, Click::default()),
                (None, _, Some(field))
                    if field.is(States::FOCUSED) && !field.is(States::MULTIPLE) || field.names.tag.is_empty() =>
                {
                    Move::with(field, Action::Press(Key::Enter.into()))
                }
                _ => Err(Fault::new(FailureKind::Target, "could not tell which button submits the form")
                    .help("name it: `Click \"Save\"`")
                    .open()
                    .into()),
            }
        };
        self.act(Calm::Whole, None, send).await.map(drop)
    }

    pub async fn upload(&mut self, files: &[Text], field: Option<&Target>) -> Result<(), Fault> {
        let paths = files
            .iter()
            .map(|file| super::references::attachment(&file.plain(), self.setup))
            .collect::<Result<Vec<_>, _>>()?;
        if self.seat.is_phone() {
            for path in paths {
                self.send_now(Action::PushFile(path)).await?;
            }
            return Ok(());
        }
        let any_field = Description::default().into();
        let words = self.words.clone();
        let give = |checker: Checker| {
            let mut file_fields = checker.resolver.screen.tree.iter().filter(|element| element.role == Role::FileField);
            let element = match (field, file_fields.next(), file_fields.next()) {
                (None, Some(only), None) => only,
                _ => {
                    let field = field.unwrap_or(&any_field);
                    let as_area = |doubt| {
                        checker
                            .resolver
                            .one(field, Want::Container)
                            .ok()
                            .and_then(|area| area.elements().find(|part| part.role == Role::FileField))
                            .ok_or(doubt)
                    };
                    checker.resolver.aim(field, Want::File, &words).map(|place| place.element).or_else(as_area)?
                }
            };
            Move::with(element, Action::Upload(element.id, paths.clone()))
        };
        self.act(Calm::Whole, None, give).await.map(drop)
    }
}

/// The control that takes the typing for a place, which may be an editor's frame or a selector's wrapper.
fn input_of(place: Place) -> Element {
    let element = place.element;
    if crate::resolve::is_control(element) {
        element
    } else {
        place.elements().find(|&part| is_typable(part)).unwrap_or(element)
    }
}

fn writable(field: Element) -> Result<Element, Doubt> {
    let takes_a_value = field.is(States::EDITABLE | States::DISABLED) || field.role == Role::Slider;
    takes_a_value
        .then_some(field)
        .ok_or_else(|| Fault::new(FailureKind::Target, format!("{} can't be typed in", mention(field))).into())
}

fn on_or_off(value: &str) -> Result<bool, Fault> {
    match value.to_lowercase().as_str() {
        "on" | "yes" | "true" | "checked" | "ticked" | "enabled" => Ok(true),
        "off" | "no" | "false" | "unchecked" | "unticked" | "disabled" | "" => Ok(false),
        _ => Err(Fault::new(FailureKind::Target, format!("a checkbox is on or off, not {}", excerpt(value)))),
    }
}
