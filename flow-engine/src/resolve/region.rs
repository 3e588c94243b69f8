//! The parts of a page that people name by where they are: the side menu, the top bar, the main area.

use flow_syntax::Noun;

use super::Resolver;
use super::layout::neighbours;
use super::name::Name;
use super::overlay::{is_popup, overlay};
use super::role::{is_called, is_pressable};
use crate::screen::{Element, Rect, Role, States};

/// Words for a part of the page that say nothing of what is in it.
const SHAPES: &[&str] =
    &["area", "bar", "column", "hand", "list", "menu", "nav", "navigation", "pane", "panel", "rail", "strip", "drawer"];

impl<'s> Resolver<'s> {
    /// What words such as `left panel` mean, if all of them are about the layout.
    pub(super) fn regions(&self, name: &Name, noun: Option<Noun>) -> Vec<Element<'s>> {
        use Noun::{Box, Column, List, Menu, Navigation, Section, Sidebar, Toolbar};
        let is_shape = |noun| matches!(noun, Menu | Navigation | Section | Box | List | Column | Toolbar | Sidebar);
        let Some(page) = self.screen.tree.root().map(|root| root.bounds) else { return Vec::new() };
        let words: Vec<_> = name.stems.iter().map(String::as_str).filter(|word| !SHAPES.contains(word)).collect();
        if name.quoted || !noun.is_none_or(is_shape) {
            return Vec::new();
        }
        let side = |element: Element| side_of(element, page);
        let is_it: &dyn Fn(Element) -> bool = match words[..] {
            ["side"] => &is_side_strip,
            ["left"] | ["left", "side"] => &|element| side(element) == Some(Side::Left),
            ["right"] | ["right", "side"] => &|element| side(element) == Some(Side::Right),
            ["slide", "out" | "in"]
            | ["fly", "out"]
            | ["pop", "up"]
            | ["flyout" | "popup" | "floating" | "dropdown"] => {
                let front = overlay(&self.screen.tree);
                &move |element| element.role == Role::Dialog || is_popup(element) || front == Some(element)
            }
            ["top" | "upper"] => &|element| is_top_bar(element, page),
            ["bottom" | "lower"] => &|element| is_bottom_bar(element, page, self.screen.viewport),
            ["main" | "content"] | ["main" | "page", "content"] if noun.is_none_or(|noun| noun == Section) => &is_main,
            _ => return Vec::new(),
        };
        let is_in_front = |element: &Element| !element.is(States::BEHIND) && element.role != Role::Text;
        let mut found: Vec<_> = self.elements().filter(is_in_front).filter(|&element| is_it(element)).collect();
        found.dedup_by(|inner, outer| outer.contains(*inner));
        found
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

/// The side of the page that a tall column keeps to.
fn side_of(element: Element, page: Rect) -> Option<Side> {
    let column = element.bounds;
    let has_neighbour = || siblings_beside(element).any(|other| other.bounds.width > 200.0);
    let is_column = is_side_strip(element) || column.height >= 200.0 && column.width >= 120.0 && has_neighbour();
    let middle = page.centre().0;
    match () {
        _ if !is_column => None,
        _ if column.right() <= middle + 40.0 => Some(Side::Left),
        _ => (column.x >= middle - 40.0 || column.x > 120.0 && column.right() > page.right() - 80.0)
            .then_some(Side::Right),
    }
}

fn siblings_beside(element: Element) -> impl Iterator<Item = Element> {
    neighbours(element).filter(move |other| other.bounds.is_level_with(&element.bounds))
}

/// A tall, narrow column with wider content beside it.
pub(super) fn is_side_strip(element: Element) -> bool {
    let strip = element.bounds;
    if is_rail(element) {
        return true;
    }
    if element.content().is_empty() || strip.width >= 640.0 {
        return false;
    }
    let is_named_one =
        strip.width < 500.0 && strip.height >= 80.0 && is_called(element, &["sidebar", "sidenav", "aside", "sider"]);
    let is_pinned = element.is(States::FIXED) && strip.height > 1.5 * strip.width;
    let hugs_the_edge = strip.x < 8.0 && strip.width <= 320.0 && element.is(States::FLOATING);
    let flanks_content = || {
        siblings_beside(element)
            .any(|other| other.bounds.width > 1.8 * strip.width || hugs_the_edge && other.bounds.x >= strip.right())
    };
    let is_tall_enough =
        strip.height >= if matches!(element.role, Role::Navigation | Role::Sidebar) { 80.0 } else { 200.0 };
    is_named_one || strip.width >= 120.0 && is_tall_enough && (is_pinned || flanks_content())
}

/// A column of icons down the side of the page.
fn is_rail(element: Element) -> bool {
    let (rail, page) = (element.bounds, element.tree().root().unwrap_or(element).bounds);
    (32.0..120.0).contains(&rail.width)
        && rail.height >= 400.0
        && (rail.x < 16.0 || rail.right() > page.right() - 32.0)
        && element.subtree().filter(|&part| is_pressable(part)).nth(1).is_some()
}

pub(super) fn is_top_bar(element: Element, page: Rect) -> bool {
    element.bounds.y < 120.0 && element.bounds.width > page.width / 2.0 && element.bounds.height < 200.0
}

/// The bar at the very top that holds a site's name.
pub(super) fn is_masthead(element: Element, page: Rect) -> bool {
    element.bounds.y < 8.0
        && is_top_bar(element, page)
        && (is_called(element, &["header", "masthead", "navbar", "topbar"])
            || element.bounds.height <= 80.0
                && (element.is(States::FIXED) && element.is(States::FLOATING) || is_button_strip(element)))
}

fn is_bottom_bar(element: Element, page: Rect, view: Rect) -> bool {
    let bar = element.bounds;
    let (frame, share) = if element.is(States::FIXED) { (view, 3.0) } else { (page, 2.0) };
    element.role == Role::Footer
        || bar.bottom() > frame.bottom() - 40.0 && bar.width > frame.width / share && bar.height < 200.0
}

fn is_main(element: Element) -> bool {
    let is_narrow_strip = |other: Element| is_side_strip(other) && 1.8 * other.bounds.width < element.bounds.width;
    element.role == Role::Main || siblings_beside(element).any(is_narrow_strip)
}

/// A row or column of buttons, with no other words among them.
pub(super) fn is_button_strip(element: Element) -> bool {
    let is_thin = element.bounds.width.min(element.bounds.height) < 64.0;
    let is_on_a_button = |run: Element| run.lineage().take(5).any(is_pressable);
    is_thin
        && !matches!(element.role, Role::Cell | Role::TabList)
        && element.subtree().skip(1).filter(|&part| is_pressable(part)).nth(1).is_some()
        && element.runs().all(is_on_a_button)
}
