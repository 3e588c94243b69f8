//! Which elements a noun, or the verb before it, can mean.

use flow_syntax::{Colour, Noun};

use super::colour::is_colour;
use super::icon::is_icon;
use super::layout::is_collection;
use super::region::{is_button_strip, is_side_strip};
use super::table::{is_header_row, is_layout};
use super::words::mentions;
use crate::screen::{Element, Role, States};

/// What a step needs a target for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    /// To click it.
    Press,
    /// To give it a value.
    Fill,
    /// To tick it, or ask whether it is ticked.
    Tick,
    /// To open it and choose from it.
    Chooser,
    /// To choose it.
    Choice,
    /// To give it files.
    File,
    /// To ask about the state of a control.
    Control,
    /// To look inside it, scroll it or drop on it.
    Container,
    /// To read its value.
    Value,
    /// To count it with its like.
    Items,
    /// To see it, or to find something else by it.
    Sight,
}

impl Want {
    pub fn is_for_input(self) -> bool {
        matches!(self, Self::Press | Self::Fill | Self::Tick | Self::Chooser | Self::Choice | Self::File)
    }
}

/// How well an element's role suits, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// It is that kind of thing.
    Best,
    /// It is made or used like one.
    Good,
    /// Nothing says that it isn't.
    Weak,
}

pub(crate) fn is_pressable(element: Element) -> bool {
    use Role::*;
    matches!(element.role, Button | Link | Tab | MenuItem | Option | TreeItem) || is_tickable(element)
}

pub(crate) fn is_tickable(element: Element) -> bool {
    matches!(element.role, Role::Checkbox | Role::Radio | Role::Switch)
}

pub(crate) fn is_typable(element: Element) -> bool {
    matches!(element.role, Role::TextField | Role::SearchField) || element.is(States::EDITABLE)
}

/// Whether it takes several lines of typing, or is the frame of an editor that hides its input.
pub(crate) fn is_editor(element: Element) -> bool {
    suits_noun(Noun::Editor, element).is_some()
}

/// Whether it holds a value other than on or off.
pub(crate) fn is_field(element: Element) -> bool {
    is_typable(element) || matches!(element.role, Role::ComboBox | Role::ListBox | Role::Slider | Role::FileField)
}

pub(crate) fn is_control(element: Element) -> bool {
    is_pressable(element) || is_field(element)
}

/// Whether it, or something close around it, shows that it takes a click.
fn takes_clicks(element: Element) -> bool {
    element
        .lineage()
        .take(4)
        .any(|holder| holder.is(States::CLICKABLE) || is_pressable(holder) || holder.role == Role::ComboBox)
}

/// Whether developers call it by one of these stems.
pub(crate) fn is_called(element: Element, stems: &[&str]) -> bool {
    let names = &element.names;
    [&names.hints, &names.test_id, &names.tag].into_iter().any(|hints| mentions(hints, stems))
}

fn grade(best: bool, good: impl FnOnce() -> bool) -> Option<Fit> {
    if best { Some(Fit::Best) } else { good().then_some(Fit::Good) }
}

/// For a target with no noun.
pub(super) fn suits_verb(want: Want, element: Element) -> Option<Fit> {
    let role = element.role;
    let undrawn = element.is(States::UNDRAWN);
    match want {
        Want::Press | Want::Choice if role == Role::Option && undrawn => (want == Want::Choice).then_some(Fit::Best),
        Want::Press => grade(is_pressable(element), || is_field(element) || takes_clicks(element)).or(Some(Fit::Weak)),
        Want::Choice => {
            let offered = matches!(role, Role::Option | Role::MenuItem | Role::TreeItem) || is_tickable(element);
            grade(offered, || takes_clicks(element) && !is_field(element)).or((!is_field(element)).then_some(Fit::Weak))
        }
        Want::Fill if undrawn && is_typable(element) => Some(Fit::Weak),
        Want::Fill => {
            grade(is_typable(element), || is_field(element) || is_tickable(element) || role == Role::RadioGroup)
        }
        Want::Tick => grade(is_tickable(element), || false),
        Want::Chooser => {
            grade(matches!(role, Role::ComboBox | Role::ListBox | Role::RadioGroup | Role::Menu | Role::Tree), || {
                is_control(element) || takes_clicks(element)
            })
        }
        Want::File => grade(role == Role::FileField, || takes_clicks(element)),
        Want::Control => grade(is_control(element), || takes_clicks(element)),
        Want::Value => grade(is_field(element) || role == Role::RadioGroup, || false).or(Some(Fit::Weak)),
        Want::Container | Want::Items | Want::Sight => (!undrawn || role != Role::Option).then_some(Fit::Good),
    }
}

/// For a target with a noun.
pub(super) fn suits_noun(noun: Noun, element: Element) -> Option<Fit> {
    let role = element.role;
    let called = |stems: &[&str]| role != Role::Text && is_called(element, stems);
    let floats = || element.lineage().take(3).any(|holder| holder.is(States::FLOATING));
    let has_text = || !element.content().is_empty();
    let is_painted_message = || {
        element.background.is_some()
            && element.bounds.height < 100.0
            && called(&["message", "msg", "flash"])
            && !super::layout::is_record(element)
    };
    match noun {
        Noun::Button => grade(role == Role::Button, || takes_clicks(element) || called(&["button", "btn"])),
        Noun::Link => grade(role == Role::Link, || takes_clicks(element) && !is_tickable(element)),
        Noun::Field if element.is(States::UNDRAWN) && is_typable(element) => Some(Fit::Weak),
        Noun::Field => grade(is_typable(element), || is_field(element) || is_tickable(element)),
        Noun::Box => suits_noun(Noun::Field, element)
            .or_else(|| suits_noun(Noun::Section, element).filter(|_| role != Role::Heading).map(|_| Fit::Weak)),
        Noun::Editor => {
            let is_plain = element.names.tag == "textarea";
            let takes_lines = is_typable(element)
                && element.is(States::MULTIPLE)
                && !element.is(States::UNDRAWN)
                && element.bounds.height > 8.0
                && element.bounds.width > 8.0;
            let is_frame = || {
                called(&["editor", "mirror"])
                    && element.bounds.height > 40.0
                    && element.subtree().all(|part| {
                        !is_control(part) || is_typable(part) && (part.is(States::UNDRAWN) || part.bounds.width < 20.0)
                    })
            };
            grade(takes_lines && !is_plain || !is_typable(element) && is_frame(), || takes_lines)
        }
        Noun::Checkbox => grade(role == Role::Checkbox, || role == Role::Switch),
        Noun::Radio => grade(role == Role::Radio, || false),
        Noun::Switch => grade(role == Role::Switch, || {
            matches!(role, Role::Checkbox | Role::Button) || called(&["switch", "toggle"])
        }),
        Noun::Dropdown => grade(role == Role::ComboBox, || {
            matches!(role, Role::ListBox | Role::Menu)
                || element.is(States::EXPANDED | States::COLLAPSED)
                || called(&["dropdown", "select", "picker"])
        }),
        Noun::Option => grade(matches!(role, Role::Option | Role::Radio), || {
            matches!(role, Role::MenuItem | Role::Checkbox) || called(&["option"])
        }),
        Noun::Slider => grade(role == Role::Slider, || false),
        Noun::Tab => grade(role == Role::Tab, || {
            called(&["tab"])
                && element.bounds.height < 80.0
                && element
                    .runs()
                    .next()
                    .is_some_and(|words| takes_clicks(words) && words.content() == element.content())
        }),
        Noun::Menu => grade(role == Role::Menu, || {
            matches!(role, Role::ListBox | Role::Navigation | Role::ComboBox) || called(&["menu", "dropdown"])
        }),
        Noun::MenuItem => grade(role == Role::MenuItem, || role == Role::Option),
        Noun::Heading | Noun::Title => {
            grade(role == Role::Heading, || called(&["title", "heading", "headline"]) && has_text())
        }
        Noun::Image => grade(role == Role::Image, || false),
        Noun::Icon => grade(is_icon(element), || false),
        Noun::List => grade(matches!(role, Role::List | Role::ListBox | Role::Tree), || {
            matches!(role, Role::Table | Role::Menu)
                || role == Role::TabList && element.bounds.height > 80.0
                || (called(&["list"]) && (is_collection(element) || !has_text()))
        }),
        Noun::Item => grade(matches!(role, Role::ListItem | Role::Option | Role::MenuItem | Role::TreeItem), || false),
        Noun::Table | Noun::Row if is_layout(element) => None,
        Noun::Table => grade(role == Role::Table, || called(&["table", "grid"]) && !is_control(element)),
        Noun::Row => grade(role == Role::Row && !is_header_row(element), || false),
        Noun::Column => grade(false, || called(&["column", "lane"])),
        Noun::ColumnHeader => grade(role == Role::ColumnHeader, || false),
        Noun::Cell => grade(matches!(role, Role::Cell | Role::RowHeader), || false),
        Noun::Card => grade(false, || called(&["card", "tile"])),
        Noun::Article => grade(role == Role::Article, || called(&["article"])),
        Noun::Section => grade(matches!(role, Role::Region | Role::TabPanel | Role::RadioGroup), || {
            role != Role::Text && !is_pressable(element)
        }),
        // A search box that is idle in a bar may have the role of what it will open.
        Noun::Dialog if role == Role::Dialog && element.bounds.height <= 56.0 && !has_text() => None,
        Noun::Dialog => grade(role == Role::Dialog, || {
            called(&["dialog", "modal", "popup", "popover", "drawer", "offcanvas"])
                && floats()
                && (has_text() || element.subtree().any(is_field))
        }),
        Noun::Banner => grade(false, || {
            has_text()
                && (matches!(role, Role::Alert | Role::Dialog)
                    || element.is(States::FIXED)
                    || called(&["banner", "notice", "alert"])
                    || is_painted_message())
        }),
        Noun::Alert => grade(role == Role::Alert && has_text(), || {
            has_text()
                && (role == Role::Status
                    || called(&["toast", "alert", "snackbar", "notification", "flash", "notice"])
                    || called(&["message"]) && element.is(States::FIXED))
        })
        .map(|_| Fit::Best),
        Noun::Error => grade(has_text() && !is_control(element) && is_error(element), || false),
        Noun::Text => {
            grade(false, || suits_noun(Noun::Alert, element).is_some() || (called(&["message", "msg"]) && has_text()))
        }
        Noun::Label => grade(has_text() && called(&["badge", "tag", "chip", "pill"]), || {
            has_text() && (role == Role::Label || called(&["label"]))
        }),
        Noun::Tooltip => {
            grade(role == Role::Tooltip, || called(&["tooltip", "tippy", "popover"]) && floats() && has_text())
        }
        Noun::Form => grade(role == Role::Form, || called(&["form"]) && element.subtree().any(is_field)),
        Noun::Header => grade(role == Role::Header || is_header_row(element), || {
            role == Role::Heading || called(&["header", "topbar", "navbar", "appbar", "masthead"])
        }),
        Noun::Footer => grade(role == Role::Footer, || called(&["footer"]))
            .or_else(|| called(&["pagination", "paginator"]).then_some(Fit::Weak)),
        Noun::Sidebar => grade(
            role == Role::Sidebar || called(&["sidebar", "sidenav", "aside", "sider"]) && is_side_strip(element),
            || is_side_strip(element),
        ),
        Noun::Navigation => grade(role == Role::Navigation, || {
            role == Role::TabList
                || called(&["nav", "navbar", "navigation", "menubar", "tabbar"])
                || element.names.hints.contains("tabs")
        }),
        Noun::Toolbar => grade(role == Role::Toolbar, || {
            role == Role::Header || called(&["toolbar", "tool"]) || mentions(&element.names.label, &["tool"])
        })
        .or_else(|| is_button_strip(element).then_some(Fit::Weak)),
        Noun::Breadcrumbs => {
            grade(called(&["breadcrumb", "crumb"]) || mentions(&element.names.label, &["breadcrumb"]), || false)
        }
        Noun::Frame => grade(role == Role::Frame, || false),
        Noun::Spinner => grade(role == Role::Progress || element.is(States::BUSY), || {
            (called(&["spinner", "loader", "loading", "skeleton"]) && element.content().len() < 60)
                || (role == Role::Text && element.content().len() < 40 && element.content().starts_with("Loading"))
        }),
        Noun::Number => {
            grade(called(&["count", "counter"]) && element.content().contains(|c: char| c.is_ascii_digit()), || {
                element.content().len() < 24
                    && element.content().contains(|c: char| c.is_ascii_digit())
                    && element.content().matches(char::is_alphabetic).count() <= 2
            })
        }
        Noun::Keyboard => grade(role == Role::Keyboard, || false),
        Noun::Page => grade(element.parent().is_none(), || false),
        Noun::Element => Some(Fit::Good),
    }
}

/// For a target with a noun and a name, where the name is proof enough of what poor markup doesn't say.
pub(super) fn suits_named(noun: Noun, element: Element) -> Option<Fit> {
    let plain = !is_field(element);
    let weak = match noun {
        Noun::Label | Noun::Text | Noun::Item | Noun::Cell | Noun::Number => plain,
        Noun::Card => plain && element.lineage().take(4).any(|holder| holder.is(States::DRAGGABLE)),
        Noun::Tab if super::table::header_of(element).is_some() => false,
        Noun::Option | Noun::MenuItem | Noun::Tab | Noun::Menu | Noun::Page => plain && takes_clicks(element),
        Noun::Dropdown => is_control(element) || takes_clicks(element),
        Noun::Icon => is_pressable(element) && element.subtree().any(is_icon),
        Noun::Heading | Noun::Title | Noun::Header => {
            element.role == Role::ColumnHeader || element.role == Role::Text && stands_out(element)
        }
        Noun::ColumnHeader => {
            element.lineage().any(|holder| holder.role == Role::Table || is_called(holder, &["header", "head"]))
        }
        Noun::Radio => element.role == Role::Button,
        _ => false,
    };
    let is_a_tab = || {
        let is_a_bar = |bar: Element| bar.role == Role::Navigation && bar.bounds.height < 80.0;
        element.role == Role::Link && !element.content().is_empty() && element.lineage().take(6).any(is_a_bar)
    };
    suits_noun(noun, element).or((noun == Noun::Tab && is_a_tab()).then_some(Fit::Good)).or(weak.then_some(Fit::Weak))
}

/// Text that is set as a title would be, on a line of its own.
pub(super) fn stands_out(run: Element) -> bool {
    const TALLER_THAN_BODY_TEXT: f32 = 24.0;
    let in_bar = run.lineage().any(|holder| holder.role == Role::Header);
    let is_called_one = run
        .lineage()
        .take(3)
        .any(|holder| is_called(holder, &["header", "heading"]) || holder.names.hints.to_lowercase().contains("title"));
    is_called_one
        || run.is(States::BOLD) && run.bounds.height >= TALLER_THAN_BODY_TEXT
        || !takes_clicks(run) && (run.is(States::BOLD) || run.bounds.height >= TALLER_THAN_BODY_TEXT || in_bar)
}

fn is_error(element: Element) -> bool {
    let marked = element.role != Role::Text
        && is_called(element, &["error", "errorlist", "errornote", "danger", "invalid", "negative"])
        && !element.subtree().any(is_field);
    let red_words = element.role == Role::Text
        && element.colour.is_some_and(|colour| is_colour(colour, Colour::Red))
        && element.content().contains(' ')
        && !takes_clicks(element);
    marked || red_words
}

pub(super) fn is_number(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && text.chars().filter(|c| c.is_alphabetic()).count() <= 1
}
