//! Flattens a tree into lines of controls and text.

use rustc_hash::FxHashSet;

use crate::resolve::{is_control, is_field, is_tickable, members, value_of};
use crate::screen::{Element, Role, Screen, States, fold};

/// A row with more text than this is laid out in lines of its own.
const LONGEST_ROW: usize = 300;
/// A line of more pieces than this could not be kept or left out as one.
const MOST_PIECES: usize = 16;
const MOST_HINTS: usize = 3;

/// What stands on one line of the screen, or the opening of a container.
pub(super) struct Line<'t> {
    pub depth: usize,
    /// The line that opens its container.
    pub parent: Option<usize>,
    pub opening: Option<String>,
    pub pieces: Vec<Element<'t>>,
}

/// The lines of all that is in front. A label that only repeats the name of its field is left out, and may leave
/// its line empty.
pub(super) fn lines(screen: &Screen) -> Vec<Line<'_>> {
    let mut walk = Walk { lines: Vec::new(), is_open: false, by_line: screen.terminal.is_some() };
    screen.tree.root().into_iter().flat_map(Element::children).for_each(|child| walk.visit(child, None, false));
    let pieces: Vec<_> = walk.lines.iter().flat_map(|line| line.pieces.iter().copied()).collect();
    let labels = |text: Element, control: Element| {
        !is_control(text) && (is_field(control) || is_tickable(control)) && text.content() == name(control)
    };
    let pairs = pieces.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]);
    let repeated: FxHashSet<_> =
        pairs.filter(|&(text, control)| labels(text, control)).map(|(text, _)| text.id).collect();
    walk.lines.iter_mut().for_each(|line| line.pieces.retain(|piece| !repeated.contains(&piece.id)));
    walk.lines
}

struct Walk<'t> {
    lines: Vec<Line<'t>>,
    /// The last line takes more pieces.
    is_open: bool,
    /// Each child of the root is a row of a terminal.
    by_line: bool,
}

fn is_operated(element: Element) -> bool {
    is_control(element)
        || element.is(States::CLICKABLE | States::DRAGGABLE)
        || element.role == Role::Progress
        || is_drawing(element)
}

pub(super) fn is_drawing(element: Element) -> bool {
    element.names.tag == "canvas"
        || element.role == Role::Image && !(element.names.label.is_empty() && element.names.tooltip.is_empty())
}

impl<'t> Walk<'t> {
    fn visit(&mut self, element: Element<'t>, parent: Option<usize>, in_row: bool) {
        let holds_controls =
            || element.subtree().skip(1).any(|part| is_control(part) && !part.is(States::UNDRAWN) || is_tickable(part));
        if element.role == Role::Keyboard || element.subtree().all(|part| part.is(States::BEHIND | States::COVERED)) {
            return;
        }
        let breaks = self.by_line || element.is(States::BLOCK) && !in_row;
        self.is_open &= !breaks;
        let is_plain = || {
            element.subtree().skip(1).all(|part| {
                !is_operated(part)
                    && (!part.is(States::BLOCK) || part.content().is_empty() || part.content() == element.content())
            })
        };
        let is_card = element.content().len() > LONGEST_ROW && !is_field(element);
        let is_one_piece = is_operated(element) && !is_card && (element.is(States::NATIVE) || !holds_controls());
        if self.by_line || is_one_piece {
            self.add(element, parent);
        } else if is_control(element) {
            self.add(element, parent);
            element.children().for_each(|child| self.visit(child, parent, in_row));
        } else if let Some(opening) = opening(element).filter(|_| !in_row) {
            self.begin(parent).opening = Some(opening);
            let own = self.lines.len() - 1;
            element.children().for_each(|child| self.visit(child, Some(own), false));
            self.lines.truncate(if self.lines.len() == own + 1 { own } else { usize::MAX });
            self.is_open = false;
        } else if is_plain() {
            if !element.content().is_empty() {
                self.add(element, parent);
            }
        } else {
            let is_row = matches!(element.role, Role::Row | Role::ListItem | Role::Label)
                && element.content().len() <= LONGEST_ROW;
            self.is_open &= in_row || element.role != Role::Row;
            element.children().for_each(|child| self.visit(child, parent, in_row || is_row));
        }
        self.is_open &= !breaks;
    }

    fn begin(&mut self, parent: Option<usize>) -> &mut Line<'t> {
        let depth = parent.map_or(0, |parent| self.lines[parent].depth + 1);
        self.is_open = false;
        self.lines.push_mut(Line { depth, parent, opening: None, pieces: Vec::new() })
    }

    fn add(&mut self, element: Element<'t>, parent: Option<usize>) {
        match self.lines.last_mut().filter(|line| self.is_open && line.pieces.len() < MOST_PIECES) {
            Some(line) => line.pieces.push(element),
            None => self.begin(parent).pieces.push(element),
        }
        self.is_open = true;
    }
}

fn opening(element: Element) -> Option<String> {
    use Role::*;
    let label = fold(&element.names.label);
    let is_container =
        matches!(element.role, Dialog | Form | Table | Navigation | Footer | Sidebar | Menu | Alert | Frame | Article)
            || matches!(element.role, Region | RadioGroup | List | TabPanel) && !label.is_empty();
    is_container.then(|| if label.is_empty() { kind_of(element) } else { format!("{} {label:?}", kind_of(element)) })
}

pub(super) fn kind_of(element: Element) -> String {
    match element.role {
        _ if element.names.tag == "canvas" => "canvas".into(),
        Role::TextField | Role::SearchField if element.is(States::PASSWORD) => "password".into(),
        Role::TextField | Role::SearchField => "field".into(),
        Role::ComboBox => "dropdown".into(),
        Role::Generic | Role::Text | Role::Paragraph | Role::Label | Role::Cell | Role::ListItem | Role::Row => {
            if element.is(States::CLICKABLE) { "clickable" } else { "text" }.into()
        }
        role => format!("{role:?}").to_lowercase(),
    }
}

/// What a user would call it. An icon has the name of its picture.
pub(super) fn name(element: Element) -> String {
    let names = &element.names;
    let content = if is_field(element) { "" } else { element.content() };
    let worded = if content.contains(char::is_alphanumeric) { content } else { "" };
    let pictured = element
        .subtree()
        .take(6)
        .map(|part| part.node().names.label.as_str())
        .find(|label| !label.is_empty() && !is_field(element));
    let all = [worded, &names.label, &names.placeholder, &names.tooltip, pictured.unwrap_or_default(), content];
    all.into_iter().find(|name| !name.trim().is_empty()).map(|name| fold(name).trim().to_owned()).unwrap_or_default()
}

/// What developers call a control that users have no name for.
pub(super) fn hint(element: Element) -> Option<String> {
    let parts = || element.subtree().take(4).map(|part| &part.node().names);
    let hints = parts().map(|names| &names.icon).chain(parts().flat_map(|names| [&names.test_id, &names.hints]));
    hints
        .into_iter()
        .find(|hint| !hint.is_empty())
        .map(|hint| hint.split(' ').take(MOST_HINTS).collect::<Vec<_>>().join(" "))
}

/// What a field holds, unless that is a password.
pub(super) fn value(element: Element) -> Option<String> {
    let value = (is_field(element) || element.role == Role::Progress)
        .then(|| value_of(element.into()).into_iter().next())??;
    (!value.is_empty() && !element.is(States::PASSWORD)).then_some(value)
}

pub(super) fn options(element: Element) -> Vec<String> {
    if element.is(States::NATIVE) { members(element).into_iter().map(name).collect() } else { Vec::new() }
}

pub(super) fn states(element: Element) -> Vec<&'static str> {
    let own = [
        (States::CHECKED, "checked"),
        (States::MIXED, "mixed"),
        (States::SELECTED, "selected"),
        (States::EXPANDED, "expanded"),
        (States::COLLAPSED, "collapsed"),
        (States::DISABLED, "disabled"),
        (States::FOCUSED, "focused"),
        (States::REQUIRED, "required"),
        (States::INVALID, "invalid"),
    ];
    let mut states: Vec<_> = own.into_iter().filter(|(state, _)| element.is(*state)).map(|(_, word)| word).collect();
    let drawn = |state| element.runs().any(|run| run.is(state));
    let others = [
        (is_tickable(element) && !element.is(States::CHECKED | States::MIXED), "unchecked"),
        (element.is(States::PASSWORD) && !element.value.is_empty(), "filled"),
        (drawn(States::STRUCK), "struck"),
        (drawn(States::INVERSE), "highlighted"),
    ];
    states.extend(others.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word));
    states
}
