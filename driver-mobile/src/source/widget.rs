//! One element of a page source, once its platform's attributes are understood.

use flow_engine::screen::{Names, Rect, Role, States};

#[derive(Clone, Debug, Default)]
pub(super) struct Widget {
    pub role: Role,
    /// The words that it draws itself.
    pub text: String,
    pub names: Names,
    pub value: String,
    pub states: States,
    /// The part of it that is in view.
    pub bounds: Rect,
    pub origin: Origin,
    pub children: Vec<Widget>,
}

/// What input needs to know of an element, beyond what the engine is told.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// As the source has them.
    pub attributes: Vec<(String, String)>,
    /// Its box as the source has it, which on iOS may reach out of view.
    pub frame: Rect,
    /// The part that takes a touch, where that is not all of it.
    pub handle: Option<Rect>,
    /// It scrolls across rather than down.
    pub sideways: bool,
}

impl Origin {
    pub(super) fn new(element: roxmltree::Node, frame: Rect) -> Self {
        let attributes = element.attributes().map(|each| (each.name().to_owned(), each.value().to_owned())).collect();
        Self { attributes, frame, ..Self::default() }
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(each, _)| each == name).map(|(_, value)| value.as_str())
    }

    /// An XPath expression for this element. With its box in it, it matches nothing once the screen has moved on.
    pub fn xpath(&self) -> String {
        let known = ["class", "type", "bounds", "x", "y", "width", "height", "visible"];
        let facts =
            self.attributes.iter().filter(|(name, value)| known.contains(&name.as_str()) && !value.contains('"'));
        facts.fold("//*".to_owned(), |path, (name, value)| format!("{path}[@{name}=\"{value}\"]"))
    }
}

impl Widget {
    /// The first widget, from this one down, that passes the test.
    pub fn find(&self, test: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if test(self) { Some(self) } else { self.find_inside(test) }
    }

    pub fn find_inside(&self, test: &impl Fn(&Self) -> bool) -> Option<&Self> {
        self.children.iter().find_map(|child| child.find(test))
    }

    pub fn first_text(&self) -> Option<&str> {
        self.find(&|widget| !widget.text.is_empty()).map(|widget| widget.text.as_str())
    }

    /// Whether its children stand in one row.
    pub fn is_row(&self) -> bool {
        let beside = |pair: &[Self]| {
            pair[0].bounds.is_level_with(&pair[1].bounds) && !pair[0].bounds.is_plumb_with(&pair[1].bounds)
        };
        self.children.len() > 1 && self.children.windows(2).all(beside)
    }

    /// Marks the first words that aren't part of a control as the heading of a bar or dialog.
    pub fn mark_title(&mut self) -> bool {
        if is_control(self.role, self.states) {
            return false;
        }
        if self.text.is_empty() {
            return self.children.iter_mut().any(Self::mark_title);
        }
        self.role = Role::Heading;
        true
    }
}

/// Whether a touch on it does something.
pub(crate) fn is_control(role: Role, states: States) -> bool {
    use Role::*;
    states.intersects(States::CLICKABLE | States::EDITABLE)
        || matches!(role, Button | Link | Checkbox | Radio | Switch | ComboBox | Slider | Tab | MenuItem)
}
