//! Reads the `<hierarchy>` of UiAutomator2. It lists only what is in view, and only the top window.

use flow_engine::screen::{Names, Rect, Role, States};
use roxmltree::Node as Xml;

use super::widget::{Origin, Widget, is_control};
use super::{Page, attribute, elements, flag, number};
use crate::area::Area;

/// The packages whose windows ask on the system's behalf.
const ASKING_PACKAGES: [&str; 2] = ["permissioncontroller", "packageinstaller"];
/// Ids that only the framework's alert dialogs have.
const ALERT_PARTS: [&str; 4] = ["alertTitle", "button1", "button2", "aerr_close"];

/// By how a class's name ends, so that subclasses such as `MaterialButton` count. The first match wins.
const ROLES: [(&str, Role); 25] = [
    ("SearchAutoComplete", Role::SearchField),
    ("AutoCompleteTextView", Role::TextField),
    ("EditText", Role::TextField),
    ("CheckBox", Role::Checkbox),
    ("RadioButton", Role::Radio),
    ("RadioGroup", Role::RadioGroup),
    ("Switch", Role::Switch),
    ("SwitchCompat", Role::Switch),
    ("SwitchMaterial", Role::Switch),
    ("ToggleButton", Role::Switch),
    ("Button", Role::Button),
    ("SeekBar", Role::Slider),
    ("RatingBar", Role::Slider),
    ("Slider", Role::Slider),
    ("ProgressBar", Role::Progress),
    ("ProgressIndicator", Role::Progress),
    ("Spinner", Role::ComboBox),
    ("ImageView", Role::Image),
    ("Image", Role::Image),
    ("RecyclerView", Role::List),
    ("ListView", Role::List),
    ("GridView", Role::List),
    ("Toolbar", Role::Header),
    ("$Tab", Role::Tab),
    ("WebView", Role::Frame),
];

pub(super) fn read(hierarchy: Xml) -> Page {
    // The root's size leaves out the system's bars, under which a window may reach.
    let size = (number(hierarchy, "width"), number(hierarchy, "height"));
    let (width, height) =
        elements(hierarchy).map(bounds_of).fold(size, |(w, h), window| (w.max(window.right()), h.max(window.bottom())));
    let viewport = Rect::new(0.0, 0.0, width, height);
    let owner = elements(hierarchy).next().map(|window| attribute(window, "package")).unwrap_or_default().to_owned();
    let mut children: Vec<_> = elements(hierarchy).filter_map(|window| widget(window, viewport)).collect();

    let mut asks = false;
    if let Some(window) = children.first_mut() {
        asks = ASKING_PACKAGES.iter().any(|package| owner.ends_with(package))
            || window
                .find(&|part| ALERT_PARTS.contains(&part.names.test_id.as_str()))
                .is_some_and(|part| part.names.test_id == "alertTitle" || part.names.hints.starts_with("android:"));
        let floats = window.bounds.x > 0.0 && window.bounds.y > 0.0 && window.bounds.bottom() < height;
        if asks || floats {
            window.role = Role::Dialog;
            window.states |= States::FLOATING;
        }
    }
    Page { root: Widget { bounds: viewport, children, ..Widget::default() }, owner, asks }
}

fn bounds_of(element: Xml) -> Rect {
    let mut edges = attribute(element, "bounds").split(['[', ']', ',']).filter_map(|edge| edge.parse::<f32>().ok());
    let [left, top, right, bottom] = std::array::from_fn(|_| edges.next().unwrap_or_default());
    Rect::new(left, top, right - left, bottom - top)
}

fn widget(element: Xml, viewport: Rect) -> Option<Widget> {
    let class = element.attribute("class").unwrap_or(element.tag_name().name());
    let frame = bounds_of(element);
    // A toast is a window of its own, which the server lists without a box.
    let is_toast = class == "android.widget.Toast";
    let bounds = match is_toast {
        true => Rect::new(0.0, viewport.height * 0.8, viewport.width, 1.0),
        false => frame.overlap(&viewport).filter(|_| attribute(element, "displayed") != "false")?,
    };
    let resource = attribute(element, "resource-id");
    let mut widget = Widget {
        role: if is_toast { Role::Status } else { role_of(element, class) },
        text: attribute(element, "text").to_owned(),
        names: Names {
            label: attribute(element, "content-desc").trim().to_owned(),
            tooltip: attribute(element, "tooltip-text").to_owned(),
            test_id: resource.rsplit(":id/").next().unwrap_or_default().to_owned(),
            tag: class.to_owned(),
            hints: resource.to_owned(),
            ..Names::default()
        },
        states: states_of(element),
        bounds,
        origin: Origin::new(element, frame),
        children: elements(element).filter_map(|child| widget(child, viewport)).collect(),
        ..Widget::default()
    };
    widget.origin.sideways = class.contains("Pager") || class.contains("Horizontal") || widget.is_row();
    adopt_markers(&mut widget);
    sort_text(&mut widget, element);
    find_structure(&mut widget);
    Some(widget)
}

fn role_of(element: Xml, class: &str) -> Role {
    match ROLES.iter().find(|(ending, _)| class.ends_with(ending)) {
        Some(&(_, role)) => role,
        None if flag(element, "checkable") => Role::Checkbox,
        None if flag(element, "heading") => Role::Heading,
        None => Role::Generic,
    }
}

fn states_of(element: Xml) -> States {
    let mut states = States::empty();
    for (name, state) in [
        ("checked", States::CHECKED),
        ("selected", States::SELECTED),
        ("focused", States::FOCUSED),
        ("password", States::PASSWORD),
        ("clickable", States::CLICKABLE),
        ("scrollable", States::SCROLLABLE),
        ("multiline", States::MULTIPLE),
        ("content-invalid", States::INVALID),
    ] {
        states.set(state, flag(element, name));
    }
    states.set(States::DISABLED, attribute(element, "enabled") == "false");
    states
}

/// Jetpack Compose gives a control's role and description as empty children of it.
fn adopt_markers(widget: &mut Widget) {
    if !widget.states.contains(States::CLICKABLE) || widget.names.tag != "android.view.View" {
        return;
    }
    let is_inert = |child: &Widget| {
        child.children.is_empty() && child.text.is_empty() && !child.states.contains(States::CLICKABLE)
    };
    let gives_role =
        |child: &Widget| is_inert(child) && is_control(child.role, child.states) && child.names.label.is_empty();
    if let Some(index) = widget.children.iter().position(gives_role) {
        widget.role = widget.children.remove(index).role;
    }
    let describes = |child: &Widget| is_inert(child) && !child.names.label.is_empty();
    if widget.names.label.is_empty()
        && widget.first_text().is_none()
        && let Some(index) = widget.children.iter().position(describes)
    {
        widget.names.label = widget.children.remove(index).names.label;
    }
}

/// `text` may be words on the screen, a value, a hint or a description.
fn sort_text(widget: &mut Widget, element: Xml) {
    match widget.role {
        Role::TextField | Role::SearchField => {
            let (text, hint) = (std::mem::take(&mut widget.text), attribute(element, "hint"));
            // Older servers don't say whether the hint shows.
            let is_hint = element.attribute("showing-hint").map_or(text == hint, |showing| showing == "true");
            widget.states |= States::EDITABLE;
            widget.names.placeholder = if is_hint && hint.is_empty() { &text } else { hint }.to_owned();
            widget.value = if is_hint { String::new() } else { text };
            let caption = widget.children.iter().find(|child| !child.text.is_empty());
            if let Some(caption) = caption.filter(|_| widget.names.label.is_empty()) {
                widget.names.label = caption.text.clone();
            }
        }
        Role::Slider | Role::Progress => {
            let text = std::mem::take(&mut widget.text);
            widget.value = text.strip_suffix(".0").unwrap_or(&text).to_owned();
            widget.states.set(States::BUSY, widget.role == Role::Progress && text.is_empty());
        }
        Role::ComboBox => widget.value = widget.first_text().unwrap_or_default().to_owned(),
        Role::Image | Role::Frame if widget.names.label.is_empty() => {
            widget.names.label = std::mem::take(&mut widget.text);
        }
        // A switch reports its state as text that is not drawn.
        Role::Switch if matches!(widget.text.as_str(), "ON" | "OFF") && widget.names.tag.contains("Switch") => {
            widget.text.clear();
        }
        _ => {}
    }
    // Web views and React Native repeat a child's words in its parent.
    if widget.find_inside(&|inner| inner.text == widget.text).is_some() {
        widget.text.clear();
    }
    if widget.text.trim().is_empty() {
        widget.text.clear();
    }
    if widget.names.label == "Navigate up" {
        widget.names.icon = "back".into();
    }
}

/// Bars, tabs and rows, which Android has no classes for in the source.
fn find_structure(widget: &mut Widget) {
    let id = widget.names.test_id.to_lowercase();
    if widget.role == Role::Generic && (id.ends_with("toolbar") || id == "action_bar") {
        widget.role = Role::Header;
    }
    match widget.role {
        // A collapsing bar draws its title itself, and gives it as its description.
        Role::Header if id.contains("collapsing") && widget.first_text().is_none() => {
            let (text, bounds) = (std::mem::take(&mut widget.names.label), widget.bounds);
            widget.children.extend((!text.is_empty()).then(|| Widget {
                role: Role::Heading,
                text,
                bounds,
                ..Widget::default()
            }));
        }
        Role::Header => _ = widget.mark_title(),
        Role::List => {
            for item in widget.children.iter_mut().filter(|item| item.role == Role::Generic) {
                item.role = Role::ListItem;
            }
        }
        Role::Generic => {
            let says_tabs = id.split(['_', '-']).any(|word| matches!(word, "tab" | "tabs" | "tablayout" | "tabbar"))
                || id.starts_with("bottom_nav");
            let strip = match widget.children.as_mut_slice() {
                [only] if says_tabs => only,
                _ => widget,
            };
            find_tabs(strip, says_tabs);
        }
        _ => {}
    }
}

/// A row of like things that can be tapped, of which one is selected.
fn find_tabs(strip: &mut Widget, says_tabs: bool) {
    let is_tab = |tab: &Widget| {
        tab.states.intersects(States::CLICKABLE | States::SELECTED) && matches!(tab.role, Role::Generic | Role::Tab)
    };
    let selected = strip.children.iter().filter(|tab| tab.states.contains(States::SELECTED)).count();
    let is_strip = strip.role == Role::Generic && !strip.states.contains(States::SELECTED) && strip.is_row();
    if is_strip && strip.children.iter().all(is_tab) && (says_tabs || selected == 1) {
        strip.role = Role::TabList;
        strip.children.iter_mut().for_each(|tab| tab.role = Role::Tab);
    }
}
