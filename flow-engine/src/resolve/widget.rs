//! Widgets that have no role in the markup, but a make that gives them away: a calendar, a chart, a pager.

use flow_syntax::{Noun, Target};

use super::items::is_chrome;
use super::layout::is_day;
use super::name::Name;
use super::overlay::is_popup;
use super::region::is_top_bar;
use super::role::{is_called, is_control, is_field, is_pressable, suits_noun};
use super::{Resolver, stems};
use crate::screen::{Element, Role, States};

/// Words for a widget's frame, which say no more than its name does.
const FRAMES: &[&str] = &["bar", "box", "control", "list", "panel", "popup", "row", "strip", "widget"];

impl<'s> Resolver<'s> {
    /// The widgets that words such as `date picker` or `page links` mean.
    pub(super) fn widgets(&self, name: &Name, noun: Option<Noun>) -> Vec<Element<'s>> {
        let Some(page) = self.screen.tree.root().filter(|_| !name.quoted) else { return Vec::new() };
        let choices: Vec<_> = choices_in(&name.text).into_iter().map(|choice| Name::of(choice, true)).collect();
        let mut words: Vec<_> = name.stems.iter().map(String::as_str).collect();
        words.pop_if(|last| FRAMES.contains(last));
        let is_it: &dyn Fn(Element) -> bool = match (&words[..], noun) {
            _ if !choices.is_empty() => &|group| offers_just(group, &choices),
            (["date" | "day"], Some(Noun::Dropdown)) => &is_calendar,
            (["page"], Some(Noun::Link | Noun::Button | Noun::Number)) => &is_pager,
            (["code"], Some(Noun::Section | Noun::Box)) => &is_code,
            (["numbered" | "ordered"], Some(Noun::List)) => &|list| is_list_in_content(list, "ol", page),
            (["bullet" | "bulleted"], Some(Noun::List)) => &|list| is_list_in_content(list, "ul", page),
            (["logo"] | ["site" | "app", "logo"], None | Some(Noun::Image | Noun::Icon)) => {
                &|picture| is_logo(picture, page)
            }
            (_, Some(noun)) if !is_a_frame(noun) => return Vec::new(),
            (["calendar" | "datepicker"] | ["date", "picker"], _) => &is_calendar_with_title,
            ([.., "chart" | "graph" | "plot"], _) if words.len() == 1 => &is_chart,
            (["pager" | "pagination" | "paginator" | "paging"], _) => &is_pager,
            (["suggestion" | "autocomplete"] | ["search" | "autocomplete", "suggestion"], _) => &is_popup,
            (["tab"], _) if name.text != "tab" || noun.is_some() => &is_tab_strip,
            (
                ["code" | "source" | "file"]
                | ["file", "content"]
                | ["source", "code"]
                | ["code", "sample" | "example" | "snippet"],
                None,
            ) => &is_code,
            _ => return Vec::new(),
        };
        let is_in_front = |element: &Element| element.role != Role::Text && !element.is(States::BEHIND);
        let mut found: Vec<_> = self.elements().filter(is_in_front).filter(|&element| is_it(element)).collect();
        found.dedup_by(|inner, outer| outer.contains(*inner));
        found
    }

    /// Under the title "Map", the map itself is the one large thing with no text that is called so.
    pub fn picture_called(&self, target: &Target) -> Option<Element<'s>> {
        let name = stems(&target.readings[0].name.as_ref()?.plain());
        let is_so_called = |part: &Element| {
            let called = stems(&format!("{} {}", part.names.label, part.names.test_id));
            !name.is_empty() && name.iter().all(|word| called.contains(word))
        };
        let is_large = |part: &Element| 6.0 * part.bounds.area() > self.screen.viewport.area();
        let mut pictures =
            self.elements().filter(|part| is_large(part) && part.content().is_empty()).filter(is_so_called);
        pictures.next().filter(|_| pictures.next().is_none())
    }
}

fn is_a_frame(noun: Noun) -> bool {
    use Noun::*;
    matches!(noun, Box | Dialog | Dropdown | Element | List | Menu | Navigation | Row | Section | Switch | Toolbar)
}

/// `All / Open / Closed switcher` names a group by its choices.
fn choices_in(words: &str) -> Vec<&str> {
    const GROUPS: &[&str] = &[" switcher", " filter", " filters", " selector", " buttons", " tabs"];
    let choices = GROUPS.iter().find_map(|group| words.strip_suffix(group)).unwrap_or(words);
    if choices.contains(" / ") { choices.split(" / ").collect() } else { Vec::new() }
}

fn offers_just(group: Element, choices: &[Name]) -> bool {
    group.bounds.height < 120.0
        && group.runs().count() == choices.len()
        && group.runs().zip(choices).all(|(run, choice)| choice.names_text(run.content()).is_some())
}

/// The days of a month in order, with few other words: the month's name, and those of the weekdays.
fn is_calendar(element: Element) -> bool {
    const MOST_OTHER_RUNS: usize = 24;
    if !(50..600).contains(&element.content().len()) || element.bounds.width < 150.0 {
        return false;
    }
    let day = |run: Element| run.content().parse::<u8>().ok();
    let next_day = element.runs().filter_map(day).fold(1, |next, day| if day == next { next + 1 } else { next });
    let grid = element.runs().filter(|&run| day(run).is_some()).map(|run| run.bounds);
    let (left, right) = grid.fold((f32::MAX, 0.0), |(left, right), day| (day.x.min(left), day.right().max(right)));
    next_day > 28
        && element.runs().filter(|&run| day(run).is_none()).count() <= MOST_OTHER_RUNS
        && element.bounds.width <= right - left + 160.0
}

/// A large calendar has too many words on it to be told by their count, and its month's name over it.
fn is_calendar_with_title(element: Element) -> bool {
    let is_month = |grid: Element| {
        grid.role == Role::Table
            && grid.bounds.width + 32.0 >= element.bounds.width
            && grid.bounds.height + 100.0 >= element.bounds.height
            && grid.subtree().filter(|&square| square.role == Role::Cell && is_day(square)).count() >= 20
    };
    is_calendar(element) || element.bounds.height > 200.0 && element.subtree().take(60).any(is_month)
}

/// A large drawing, with the layers of the same size that it is made of.
fn is_chart(element: Element) -> bool {
    let is_drawing = |part: Element| {
        matches!(part.names.tag.as_str(), "svg" | "canvas") && part.bounds.area() > 0.8 * element.bounds.area()
    };
    element.bounds.width >= 200.0 && element.bounds.height >= 120.0 && element.subtree().take(12).any(is_drawing)
}

fn is_pager(element: Element) -> bool {
    const CALLED: &[&str] = &["pager", "pagination", "paginator", "paging", "paginate"];
    let is_labelled = || super::mentions(&element.names.label, CALLED);
    let counts_pages = || {
        let mut numbers = element.runs().filter_map(|run| run.content().parse::<u32>().ok());
        element.runs().all(|run| run.content().len() <= 10)
            && (numbers.next(), numbers.next()) == (Some(1), Some(2))
            && element.subtree().any(is_pressable)
            && !element.lineage().any(|holder| holder.role == Role::Table)
    };
    element.bounds.height < 100.0
        && (element.subtree().skip(1).any(is_control) && (is_called(element, CALLED) || is_labelled())
            || element.content().len() < 80 && counts_pages())
}

fn is_tab_strip(element: Element) -> bool {
    let is_tab = |child: &Element| suits_noun(Noun::Tab, *child).is_some();
    let is_called_so = || is_called(element, &["tabbar", "tablist"]) || element.names.hints.contains("tabs");
    element.role == Role::TabList
        || element.bounds.height < 80.0
            && element.runs().nth(1).is_some()
            && (is_called_so() || element.children().filter(is_tab).nth(1).is_some())
}

fn is_list_in_content<'t>(list: Element<'t>, tag: &str, page: Element<'t>) -> bool {
    list.names.tag == tag && list.role == Role::List && !is_chrome(list, page.into())
}

fn is_code(element: Element) -> bool {
    element.names.tag == "pre" && !element.content().is_empty() && !element.subtree().any(is_field)
}

/// A picture that is called so, or the one that opens the page's top bar and leads somewhere.
fn is_logo(picture: Element, page: Element) -> bool {
    let is_called_so = |holder: Element| {
        is_called(holder, &["logo", "brand"])
            || [&holder.names.icon, &holder.names.label].iter().any(|name| super::mentions(name, &["logo"]))
    };
    let leads_home = || picture.lineage().take(4).any(|link| link.role == Role::Link && link.names.link == "/");
    let is_on_top = || picture.bounds.x < 320.0 && picture.lineage().any(|bar| is_top_bar(bar, page.bounds));
    picture.role == Role::Image && (picture.lineage().take(3).any(is_called_so) || leads_home() && is_on_top())
}
