//! What a browser asks in windows of its own, which its pictures don't show: options, dates, files and alerts.

use std::path::Path;

use flow_syntax::{Command, Platform, Text};
use serde::{Deserialize, Serialize};

use super::Monitor;
use super::typing::takes_a_picker;
use crate::action::Action;
use crate::author::record::{Entry, Gesture, aim};
use crate::fault::{Fault, flow_fault};
use crate::files::write_whole;
use crate::live::Point;
use crate::screen::{Element, NodeId, Role, Screen, States};

/// How much of a date field's right end is the button that opens its picker.
const PICKER_BUTTON: f32 = 28.0;

/// Something for the host to ask the person. An `area` is in fractions of the picture.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Question {
    /// Which of a dropdown's options.
    Options {
        /// Where the dropdown is.
        area: [f32; 4],
        /// Each option's name, and whether it is chosen.
        options: Vec<(String, bool)>,
        /// Several may be chosen.
        multiple: bool,
    },
    /// Which date, time or colour.
    Value {
        /// Where the field is.
        area: [f32; 4],
        /// The type of the `<input>`.
        input: String,
        /// What it holds.
        value: String,
    },
    /// Which files.
    Files,
    /// Whether to accept an alert, a confirmation or a prompt.
    Dialog {
        /// What it says.
        message: String,
    },
}

/// The answer to a [`Question`].
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Answer {
    /// These options, counted from 0.
    Options(Vec<usize>),
    /// This value, or this text for a prompt. An empty one accepts a dialog.
    Value(String),
    /// Each file's name and bytes.
    #[serde(skip)]
    Files(Vec<(String, Vec<u8>)>),
    /// None; a dialog is dismissed.
    Cancel,
}

/// An open question, and the node that it is about.
pub(crate) struct Asked {
    question: Question,
    node: NodeId,
    screen: Screen,
}

impl Monitor<'_> {
    /// Answers the question that [`super::Sight`] holds.
    pub async fn answer(&mut self, answer: Answer) -> Result<(), Fault> {
        if self.trace.screen.dialog.is_some() {
            let command = match answer {
                Answer::Value(text) => Command::Answer(true, (!text.is_empty()).then(|| Text::quoted(text))),
                _ => Command::Answer(false, None),
            };
            return self.run_step(&command.to_string(), None).await.map_err(|failure| flow_fault(failure.message));
        }
        let Asked { node, screen, .. } = self.trace.asked.take().ok_or_else(|| flow_fault("nothing is being asked"))?;
        let (action, gesture) = match answer {
            Answer::Cancel => return Ok(()),
            Answer::Value(value) => (Action::Fill(node, value.clone()), Gesture::Set(node, value)),
            Answer::Options(chosen) => {
                let all: Vec<_> = screen.tree.get(node).into_iter().flat_map(options).collect();
                let chosen: Vec<_> = chosen.iter().filter_map(|&index| Some(all.get(index)?.id)).collect();
                (Action::Choose(node, chosen.clone()), Gesture::Choose(node, chosen))
            }
            Answer::Files(files) => {
                let paths = files.iter().map(|(name, bytes)| self.keep_file(name, bytes)).collect::<Result<_, _>>()?;
                (Action::Upload(node, paths), Gesture::Upload(node, files.into_iter().map(|file| file.0).collect()))
            }
        };
        self.stage.perform_live(action).await?;
        self.trace.add(gesture, screen);
        Ok(())
    }

    fn keep_file(&mut self, name: &str, bytes: &[u8]) -> Result<std::path::PathBuf, Fault> {
        if Path::new(name).file_name().is_none_or(|plain| plain != name) {
            return Err(flow_fault(format!("{name:?} is not the name of a file")));
        }
        let path = self.trace.folder()?.join(name);
        write_whole(&path, bytes).map_err(|error| flow_fault(error.to_string()))?;
        Ok(path)
    }

    /// Whether a press here opens a window of the browser's, so that a question takes its place.
    pub(super) fn ask_about(&mut self, screen: &Screen, node: Option<NodeId>, (x, _): Point) -> bool {
        let holders = node.and_then(|node| screen.tree.get(node)).into_iter().flat_map(Element::lineage);
        let is_list = |list: &Element| list.is(States::NATIVE) && matches!(list.role, Role::ComboBox | Role::ListBox);
        let Some(field) = holders.take(4).find(|field| is_list(field) || takes_a_picker(*field)) else { return false };
        let (area, input) = (aim::area(screen, field), field.names.tag.trim_start_matches("input ").to_owned());
        let question = if field.is(States::DISABLED) {
            return false;
        } else if is_list(&field) {
            let told = |option: Element| (aim::option_name(option), option.is(States::SELECTED));
            Question::Options {
                area,
                options: options(field).map(told).collect(),
                multiple: field.is(States::MULTIPLE),
            }
        } else if input == "color" || x + screen.viewport.x > field.bounds.right() - PICKER_BUTTON {
            Question::Value { area, input, value: field.value.clone() }
        } else {
            return false;
        };
        self.trace.asked = Some(Asked { question, node: field.id, screen: screen.clone() });
        true
    }

    pub(super) fn question(&mut self, screen: &Screen) -> Option<Question> {
        if self.platform() != Platform::Web {
            return None;
        }
        if self.stage.live().is_ok_and(|live| live.take_file_request())
            && let Some((node, before)) = self.trace.last_clicked.take()
        {
            // The upload takes the place of the click that asked for it.
            self.trace.entries.pop_if(|last: &mut Entry| matches!(last.gesture, Gesture::Click(on, _) if on == node));
            self.trace.asked = Some(Asked { question: Question::Files, node, screen: before });
        }
        let dialog = screen.dialog.as_ref().map(|dialog| Question::Dialog { message: dialog.message.clone() });
        self.trace.asked.take_if(|asked| asked.screen.pulse.document != screen.pulse.document);
        dialog.or_else(|| self.trace.asked.as_ref().map(|asked| asked.question.clone()))
    }
}

fn options(list: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    list.subtree().filter(|option| option.role == Role::Option && !option.is(States::DISABLED))
}
