//! What lies over the page: open menus, and dialogs that no markup calls one.

use super::role::is_called;
use crate::screen::{Element, Role, States, Tree};

/// An open menu or list of suggestions.
pub(crate) fn is_popup(element: Element) -> bool {
    const CALLED: &[&str] = &["menu", "dropdown", "popover", "suggestion", "autocomplete", "popup"];
    if element.is(States::UNDRAWN | States::BEHIND) || element.content().is_empty() {
        return false;
    }
    let is_list = match element.role {
        Role::Menu | Role::ListBox => true,
        Role::Text => false,
        Role::List => element.lineage().take(3).any(|holder| is_called(holder, CALLED)),
        _ => is_called(element, CALLED),
    };
    let floats = |around: Element| {
        around.is(States::FLOATING)
            && !matches!(around.role, Role::Navigation | Role::Sidebar | Role::Header)
            && around.bounds.height < 640.0
            && around.bounds.width < 900.0
    };
    let holds_choices = || {
        element.runs().nth(1).is_some()
            || element.subtree().any(|part| matches!(part.role, Role::Option | Role::MenuItem | Role::Link))
    };
    is_list && element.lineage().take(4).any(floats) && holds_choices() && !is_of_a_menu_bar(element)
}

/// Whether it is a menu of one line, or an entry or a wrapper of one.
fn is_of_a_menu_bar(element: Element) -> bool {
    let line = element.lineage().take(4).take_while(|holder| holder.bounds.height < 48.0).last();
    line.is_some_and(|line| line.subtree().filter(|entry| entry.role == Role::MenuItem).nth(2).is_some())
}

/// The frontmost box that floats over words of the page and hides or dims them.
pub(super) fn overlay(tree: &Tree) -> Option<Element<'_>> {
    let page = tree.root()?.bounds;
    let is_hidden = |element: Element| element.is(States::COVERED | States::BEHIND);
    let is_a_box = |layer: &Element| {
        layer.is(States::FLOATING)
            && !is_hidden(*layer)
            && !matches!(layer.role, Role::Header | Role::Navigation | Role::Sidebar | Role::Footer)
            && layer.bounds.width >= 200.0
            && layer.bounds.height >= 100.0
            && !layer.content().is_empty()
    };
    let lies_over_words = |layer: &Element| {
        // What could be scrolled out from under a fixed box does not count as covered.
        let is_sheet = layer.is(States::FIXED) && layer.background.is_some() && layer.bounds.width < 0.9 * page.width;
        let is_under =
            |part: Element| is_hidden(part) || is_sheet && part.role == Role::Text && !part.is(States::FIXED);
        let holds_the_page =
            layer.subtree().any(|part| is_hidden(part) && 4.0 * part.bounds.area() > layer.bounds.area());
        !holds_the_page
            && tree.iter().any(|part| is_under(part) && !layer.contains(part) && layer.bounds.intersects(&part.bounds))
    };
    const MOST_LAYERS: usize = 50;
    let mut layers: Vec<_> = tree.iter().rev().filter(is_a_box).take(MOST_LAYERS).filter(lies_over_words).collect();
    layers.reverse();
    layers.dedup_by(|inner, outer| outer.contains(*inner));
    layers.pop()
}
