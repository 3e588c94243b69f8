//! Reads the `<AppiumAUT>` of XCUITest. It also lists what is hidden, covered or scrolled out of view.

use flow_engine::screen::{Names, Rect, Role, States};
use roxmltree::Node as Xml;

use super::widget::{Origin, Widget, is_control};
use super::{Page, attribute, elements, flag, number};
use crate::area::Area;

const SCROLLING: [&str; 4] = ["Table", "CollectionView", "ScrollView", "WebView"];
/// In points, as all sizes here.
const WIDEST_ICON: f32 = 100.0;
const SWITCH_WIDTH: f32 = 51.0;
const SCROLL_BAR_WIDTH: f32 = 30.0;

/// What an element takes from around it.
#[derive(Clone, Copy)]
struct Surroundings {
    /// The screen, cut down by each scrolling ancestor.
    clip: Rect,
    keyboard: Option<Rect>,
    in_link: bool,
    in_tab_bar: bool,
}

pub(super) fn read(root: Xml) -> Page {
    let app = elements(root).next().unwrap_or(root);
    let viewport = frame_of(app);
    let keyboard = app.descendants().find(|&element| kind_of(element) == "Keyboard" && is_visible(element));
    let around = Surroundings { clip: viewport, keyboard: keyboard.map(frame_of), in_link: false, in_tab_bar: false };
    let children = elements(app).flat_map(|window| widgets(window, around)).collect();
    let root = Widget { bounds: viewport, children, ..Widget::default() };
    let asks = root.find(&|widget| widget.names.tag == "Alert").is_some();
    Page { root, owner: app.attribute("bundleId").unwrap_or(attribute(app, "name")).to_owned(), asks }
}

fn kind_of<'x>(element: Xml<'x, '_>) -> &'x str {
    element.tag_name().name().trim_start_matches("XCUIElementType")
}

fn is_visible(element: Xml) -> bool {
    attribute(element, "visible") != "false"
}

fn frame_of(element: Xml) -> Rect {
    Rect::new(number(element, "x"), number(element, "y"), number(element, "width"), number(element, "height"))
}

/// The element's widget. A hidden container may have visible children, which then stand in its place.
fn widgets(element: Xml, around: Surroundings) -> Vec<Widget> {
    let (kind, frame) = (kind_of(element), frame_of(element));
    if kind == "StatusBar" || kind == "Key" || is_scroll_bar(element) {
        return Vec::new();
    }
    let bounds = frame.overlap(&around.clip);
    let scrolls = SCROLLING.contains(&kind);
    let clip = if scrolls { bounds.unwrap_or_default() } else { around.clip };
    let (in_link, in_tab_bar) = (around.in_link || kind == "Link", around.in_tab_bar || kind == "TabBar");
    let within = Surroundings { clip, in_link, in_tab_bar, ..around };
    let children: Vec<_> = elements(element).flat_map(|child| widgets(child, within)).collect();
    let role = role_of(element, around);
    let Some(bounds) = bounds else { return children };
    let under_keyboard = around.keyboard.is_some_and(|keyboard| keyboard.holds(bounds.centre()));
    let takes_taps = is_control(role, States::empty()) || matches!(role, Role::TextField | Role::ListItem);
    if !(is_visible(element) || under_keyboard && takes_taps) {
        return children;
    }

    let (name, label) = (attribute(element, "name"), attribute(element, "label").trim());
    let mut widget = Widget {
        role,
        names: Names {
            label: label.to_owned(),
            // Without an identifier, the name repeats the label.
            test_id: if name.trim() == label { "" } else { name }.to_owned(),
            icon: if role == Role::Image { name } else { "" }.to_owned(),
            tag: kind.to_owned(),
            ..Names::default()
        },
        bounds,
        origin: Origin::new(element, frame),
        children,
        ..Widget::default()
    };
    let traits = attribute(element, "traits");
    widget.states.set(States::DISABLED, attribute(element, "enabled") == "false");
    widget.states.set(States::SELECTED, flag(element, "selected") || traits.contains("Selected"));
    widget.states.set(States::FOCUSED, flag(element, "focused"));
    widget.states.set(States::COVERED, !is_visible(element));
    widget.states.set(States::SCROLLABLE, scrolls);
    widget.origin.sideways = widget.is_row();
    read_value(&mut widget, element);
    read_words(&mut widget, element, around);
    find_structure(&mut widget);
    vec![widget]
}

fn is_scroll_bar(element: Xml) -> bool {
    let frame = frame_of(element);
    kind_of(element) == "Other"
        && attribute(element, "value").ends_with('%')
        && frame.width.min(frame.height) <= SCROLL_BAR_WIDTH
        && element.parent().is_some_and(|parent| SCROLLING.contains(&kind_of(parent)) || kind_of(parent) == "TextView")
}

fn role_of(element: Xml, around: Surroundings) -> Role {
    match kind_of(element) {
        "Button" | "Icon" => Role::Button,
        "Link" if !around.in_link => Role::Link,
        // A text view that only shows words lists them as its children.
        "TextView" if around.in_link || element.descendants().any(|inner| kind_of(inner) == "Link") => Role::Generic,
        "TextField" | "SecureTextField" | "TextView" => Role::TextField,
        "SearchField" => Role::SearchField,
        "Switch" | "Toggle" => Role::Switch,
        "CheckBox" => Role::Checkbox,
        "RadioButton" => Role::Radio,
        "Slider" => Role::Slider,
        "PickerWheel" | "PopUpButton" | "ComboBox" => Role::ComboBox,
        "TabBar" | "SegmentedControl" => Role::TabList,
        "Menu" => Role::Menu,
        "MenuItem" => Role::MenuItem,
        "Image" => Role::Image,
        "Table" | "CollectionView" => Role::List,
        "Cell" => Role::ListItem,
        "Alert" | "Sheet" | "Dialog" | "Popover" => Role::Dialog,
        "ActivityIndicator" | "ProgressIndicator" => Role::Progress,
        "NavigationBar" => Role::Header,
        "Toolbar" => Role::Toolbar,
        "WebView" => Role::Frame,
        "Keyboard" => Role::Keyboard,
        "StaticText" if attribute(element, "traits").contains("Header") => Role::Heading,
        _ => Role::Generic,
    }
}

fn read_value(widget: &mut Widget, element: Xml) {
    let value = attribute(element, "value");
    match widget.role {
        Role::TextField | Role::SearchField => {
            let placeholder = attribute(element, "placeholderValue");
            widget.names.placeholder = placeholder.to_owned();
            widget.value = if value == placeholder { "" } else { value }.to_owned();
            widget.states |= States::EDITABLE;
            widget.states.set(States::PASSWORD, widget.names.tag == "SecureTextField");
            widget.states.set(States::MULTIPLE, widget.names.tag == "TextView");
        }
        Role::Switch | Role::Checkbox | Role::Radio => widget.states.set(States::CHECKED, value == "1"),
        Role::Button if value == "1" => widget.states |= States::SELECTED,
        Role::Slider | Role::Progress if widget.names.tag != "ActivityIndicator" => {
            widget.value = value.trim_end_matches('%').trim().to_owned();
        }
        // One that has stopped, yet shows, has the value 0.
        Role::Progress => widget.states.set(States::BUSY, value != "0"),
        Role::ComboBox => {
            widget.value = value.to_owned();
            widget.states.set(States::EDITABLE, widget.names.tag == "PickerWheel");
        }
        _ => {}
    }
}

/// The source doesn't say whether a label is drawn. It is taken to be, on the innermost element that has room for it.
fn read_words(widget: &mut Widget, element: Xml, around: Surroundings) {
    let label = widget.names.label.clone();
    let labelled = |inner: &Xml| !attribute(*inner, "label").trim().is_empty();
    let inner_label = element.descendants().skip(1).find(labelled).map(|inner| attribute(inner, "label").trim());
    let has_words_inside = widget.find_inside(&|inner| !inner.text.is_empty()).is_some();
    let is_squarish = widget.origin.frame.width < 1.5 * widget.origin.frame.height;
    let has_picture = widget.find_inside(&|inner| inner.role == Role::Image).is_some();
    // A tab draws its label under its picture.
    let may_be_icon = is_squarish || has_picture && widget.origin.frame.width <= WIDEST_ICON && !around.in_tab_bar;
    let draws_label = match (widget.names.tag.as_str(), widget.role) {
        ("StaticText", _) => true,
        ("Button" | "Icon" | "Link" | "MenuItem" | "Cell" | "Other" | "TextView", role) if role != Role::TextField => {
            let fits = widget.origin.frame.width >= narrowest(&label).min(WIDEST_ICON);
            let only_icon = is_squarish && has_picture;
            // A container's label is made up of those inside it, hidden ones too.
            let is_container = role == Role::Generic && inner_label.is_some();
            fits && !only_icon && !is_container
        }
        _ => false,
    };
    if widget.states.contains(States::COVERED) {
        widget.names.label = if label.is_empty() { inner_label.unwrap_or_default().to_owned() } else { label };
    } else if draws_label && !has_words_inside {
        let is_static = widget.names.tag == "StaticText";
        // A bar's "Edit" and its magnifier called "Search" are listed alike. No icon is described by digits alone.
        if !is_static && may_be_icon && label.contains(char::is_alphabetic) {
            widget.states |= States::UNSURE_LABEL;
            return;
        }
        widget.text = if label.is_empty() && is_static { attribute(element, "value").to_owned() } else { label };
        widget.names.label.clear();
    } else if matches!(widget.role, Role::Generic | Role::ListItem)
        && inner_label.is_some_and(|inner| label.contains(inner))
    {
        widget.names.label.clear();
    }
}

/// The width of words in the smallest legible type. A label that can't fit its button describes an icon.
fn narrowest(words: &str) -> f32 {
    const FIRST_IDEOGRAPH: char = '\u{2e80}';
    words.chars().map(|character| if character < FIRST_IDEOGRAPH { 4.0 } else { 10.0 }).sum()
}

fn find_structure(widget: &mut Widget) {
    match widget.role {
        Role::Header => {
            // Its name is the title, or else the class of a view controller.
            widget.names.test_id.clear();
            let edge = widget.bounds.x;
            // A back button is labelled with the previous title. Only it reaches the edge of the bar.
            let goes_back = |button: &&mut Widget| {
                button.role == Role::Button
                    && (button.bounds.x == edge
                        || button.names.test_id == "BackButton"
                        || [&button.text, &button.names.label].iter().any(|words| *words == "Back"))
            };
            if let Some(button) = widget.children.iter_mut().find(goes_back) {
                button.names.icon = "back".into();
            }
            widget.mark_title();
        }
        Role::TabList => mark_tabs(&mut widget.children),
        Role::Dialog => widget.states |= States::FLOATING,
        Role::Keyboard => keep_named_keys(&mut widget.children),
        // SwiftUI lists the whole row as the switch, though only its end takes a tap.
        Role::Switch => {
            let (bounds, inner) = (widget.bounds, widget.children.iter().position(|child| child.role == Role::Switch));
            widget.origin.handle = match inner {
                Some(index) => Some(widget.children.remove(index).bounds),
                None => (bounds.width > 2.0 * SWITCH_WIDTH)
                    .then(|| Rect::new(bounds.right() - SWITCH_WIDTH, bounds.y, SWITCH_WIDTH, bounds.height)),
            };
        }
        _ => {}
    }
}

fn mark_tabs(widgets: &mut [Widget]) {
    for widget in widgets {
        match widget.role {
            Role::Button => widget.role = Role::Tab,
            _ => mark_tabs(&mut widget.children),
        }
    }
}

/// Keys such as "search" can be tapped, but are not the app's words.
fn keep_named_keys(widgets: &mut [Widget]) {
    for widget in widgets {
        widget.states -= States::UNSURE_LABEL;
        if !widget.text.is_empty() {
            widget.names.label = std::mem::take(&mut widget.text);
        }
        keep_named_keys(&mut widget.children);
    }
}
