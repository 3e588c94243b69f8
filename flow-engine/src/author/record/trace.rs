//! What a person did, each gesture with the screen that it was made on.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use flow_syntax::{Chord, Clause, Click, Command, Direction, Platform, Step, Target};
use tempfile::TempDir;

use super::aim;
use super::sources::Sources;
use crate::author::monitor::Asked;
use crate::clause::{clauses, command_of};
use crate::fault::{Fault, flow_fault};
use crate::live::{Frame, Point};
use crate::resolve::Want;
use crate::screen::{Element, NodeId, Screen, States};
use crate::secret::names_a_secret;
use crate::step::StageSetup;

/// The gestures so far, and what is known of the one that is under way.
#[derive(Default)]
pub(crate) struct Trace {
    pub entries: Vec<Entry>,
    pub platform: Option<Platform>,
    pub sources: Sources,
    pub is_paused: bool,
    /// A visual check takes its baseline, and does not compare with one.
    pub owns_baselines: bool,
    /// The latest look and picture.
    pub screen: Screen,
    pub frame: Option<Frame>,
    /// The press that has not ended yet.
    pub pressed: Option<Entry>,
    pub last_press: Option<Point>,
    pub last_clicked: Option<(NodeId, Screen)>,
    /// What the pointer has been over since the last gesture.
    pub hovers: Vec<Entry>,
    pub asked: Option<Asked>,
    pub newest_tab: Option<u64>,
    /// Holds baselines and uploaded files until the flow is saved.
    pub folder: Option<TempDir>,
}

pub(crate) struct Entry {
    pub gesture: Gesture,
    pub before: Screen,
    /// The last screen that was seen before the next gesture.
    pub after: Option<Screen>,
    pub frame: Option<Frame>,
    words: OnceLock<Option<Target>>,
}

pub(crate) enum Gesture {
    Click(NodeId, Click),
    LongPress(NodeId, Duration),
    Hover(NodeId),
    Drag {
        node: NodeId,
        onto: Option<NodeId>,
        by: Point,
    },
    /// The direction is the finger's.
    Swipe(NodeId, Direction),
    Scroll(NodeId, Direction),
    Fill(Typing),
    /// A slider or a picker was given a value.
    Set(NodeId, String),
    Choose(NodeId, Vec<NodeId>),
    Upload(NodeId, Vec<String>),
    /// Text that went to no field.
    Type(String),
    Paste(String),
    Key(Chord),
    Step(Box<Step>),
    Note(String),
}

/// The keys that went to one field in a row.
#[derive(Default)]
pub(crate) struct Typing {
    pub field: NodeId,
    /// What was typed, less what was rubbed out.
    pub keys: String,
    /// What the field held after the last key.
    pub value: String,
    /// The keys are all that it was given, so a replay types them and lets the field format them again.
    pub keys_tell: bool,
    /// The keys went on into further fields by themselves.
    pub is_spread: bool,
}

impl Typing {
    pub fn text(&self) -> &str {
        if self.keys_tell { &self.keys } else { &self.value }
    }
}

impl Trace {
    pub fn new(setup: &StageSetup, platform: Platform) -> Self {
        Self { platform: Some(platform), sources: Sources::of(setup), ..Self::default() }
    }

    pub fn add(&mut self, gesture: Gesture, before: Screen) {
        self.push(Entry::new(gesture, before, self.frame.clone()));
    }

    pub fn push(&mut self, entry: Entry) {
        self.hovers.clear();
        if let Gesture::Click(node, _) = entry.gesture {
            self.last_clicked = Some((node, entry.before.clone()));
        }
        let is_always_kept = match &entry.gesture {
            Gesture::Step(step) => clauses(step).any(|clause| matches!(clause, Clause::Check(_))),
            gesture => matches!(gesture, Gesture::Note(_)),
        };
        if !self.is_paused || is_always_kept {
            self.entries.push(entry);
        }
    }

    pub fn see(&mut self, screen: &Screen) {
        self.screen = screen.clone();
        if let Some(last) = self.entries.last_mut().filter(|_| !self.is_paused) {
            last.after = Some(screen.clone());
        }
    }

    /// The last gesture, if more keys may still be part of it.
    pub fn open_gesture(&mut self) -> Option<&mut Gesture> {
        self.entries.last_mut().filter(|_| !self.is_paused).map(|entry| &mut entry.gesture)
    }

    pub fn open_typing(&mut self) -> Option<&mut Typing> {
        if let Some(Gesture::Fill(typing)) = self.open_gesture() { Some(typing) } else { None }
    }

    /// Whether the person has turned the wheel on this page since a step last said where it is scrolled to.
    pub fn has_scrolled(&self, screen: &Screen) -> bool {
        let here = self.entries.iter().rev().take_while(|entry| entry.before.pulse.document == screen.pulse.document);
        let scrolls = |clause: &Clause| matches!(command_of(clause), Some(Command::Scroll(..) | Command::Find(_)));
        let is_placing = |entry: &&Entry| matches!(&entry.gesture, Gesture::Step(step) if clauses(step).any(scrolls));
        here.take_while(|entry| !is_placing(entry)).any(|entry| matches!(entry.gesture, Gesture::Scroll(..)))
    }

    /// Whether anything was done that may have changed the app.
    pub fn has_input(&self) -> bool {
        self.synthesize().0.iter().any(|line| matches!(line.kind, super::LineKind::Action | super::LineKind::Problem))
    }

    pub fn folder(&mut self) -> Result<&Path, Fault> {
        let folder = self.folder.take().map_or_else(TempDir::new, Ok);
        let folder = folder.map_err(|error| flow_fault(format!("can't make a temporary folder: {error}")))?;
        Ok(self.folder.insert(folder).path())
    }
}

impl Entry {
    pub fn new(gesture: Gesture, before: Screen, frame: Option<Frame>) -> Self {
        Self { gesture, before, after: None, frame, words: OnceLock::new() }
    }

    /// What the gesture was made on.
    pub fn node(&self) -> Option<NodeId> {
        use Gesture::*;
        match self.gesture {
            Click(node, _) | LongPress(node, _) | Hover(node) | Swipe(node, _) | Scroll(node, _) => Some(node),
            Drag { node, .. } | Set(node, _) | Choose(node, _) | Upload(node, _) => Some(node),
            Fill(ref typing) => Some(typing.field),
            Type(_) | Paste(_) | Key(_) | Step(_) | Note(_) => None,
        }
    }

    pub fn element(&self) -> Option<Element<'_>> {
        self.before.tree.get(self.node()?)
    }

    /// Words for its element. They are sought once, and only when wanted, so that no picture waits for them.
    pub fn words(&self, want: Want) -> Option<Target> {
        self.words.get_or_init(|| aim::words(&self.before, self.element()?, want)).clone()
    }

    /// Whether the screen stayed as it was, but for the focus.
    pub fn changed_nothing(&self) -> bool {
        let Some(after) = self.after.as_ref() else { return false };
        let (old, new) = (&self.before.tree, &after.tree);
        let alike = |(old, new): (Element, Element)| {
            (old.states ^ new.states) - States::FOCUSED == States::empty()
                && (old.id, old.bounds, &old.text, &old.value, &old.names)
                    == (new.id, new.bounds, &new.text, &new.value, &new.names)
        };
        (&self.before.url, &after.dialog) == (&after.url, &None)
            && old.iter().count() == new.iter().count()
            && old.iter().zip(new.iter()).all(alike)
    }

    /// The line of a terminal that the gesture began on.
    pub fn prompt(&self) -> Option<&str> {
        cursor_line(&self.before)
    }

    /// Whether a terminal asked for a secret: in so many words, or by showing nothing of the answer to a question.
    pub fn answers_secretly(&self) -> bool {
        let (Some(prompt), Gesture::Type(text) | Gesture::Paste(text)) = (self.prompt(), &self.gesture) else {
            return false;
        };
        let prompt = prompt.trim_end_matches(['*', '•', ' ']);
        let is_question = prompt.ends_with(':') && prompt.contains(char::is_alphabetic);
        let is_hidden = !prompt.is_empty()
            && self.after.as_ref().and_then(cursor_line).is_some_and(|line| {
                line.strip_prefix(prompt).is_some_and(|echo| !echo.contains(char::is_alphanumeric))
                    && text.chars().count() > 1
            });
        let asks = is_question || is_hidden || prompt.ends_with(['?', '›', '>']);
        asks && names_a_secret(prompt) || is_question && is_hidden
    }

    /// Whether Backspace would take back its last character. In a full-screen program it may be a command.
    pub fn is_typed_at_a_prompt(&self, now: &Screen) -> bool {
        matches!(self.gesture, Gesture::Type(_)) && (self.answers_secretly() || !self.awaits_echo(now))
    }

    /// Whether it typed text that a terminal does not show before its cursor.
    pub fn awaits_echo(&self, now: &Screen) -> bool {
        let Gesture::Type(typed) = &self.gesture else { return false };
        cursor_line(now).is_some_and(|line| !line.ends_with(typed.trim_end()))
    }
}

/// The line of a terminal that its cursor is on.
pub(crate) fn cursor_line(screen: &Screen) -> Option<&str> {
    let terminal = screen.terminal.as_ref()?;
    Some(terminal.text.lines().nth(usize::from(terminal.cursor.0).saturating_sub(1)).unwrap_or_default())
}
