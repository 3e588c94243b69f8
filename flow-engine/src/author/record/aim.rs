//! From a point to the thing that a person means by it, and from that thing to words that will outlast today's data.

use flow_syntax::{Clause, Command, Description, Direction, Noun, Ordinal, Relation, RelationKind, Target, Text};

use crate::clause::{called, first_clause};
use crate::describe::{describe_from, heads, relations};
use crate::live::Point;
use crate::resolve::{Resolver, Want, is_control, is_tickable, record_of};
use crate::screen::{Element, Rect, Role, Screen, States, fold};

const CURRENCIES: [char; 10] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺', '¢', '%'];
/// What icon sets put in a class beside the picture's name.
const ICON_AFFIXES: [&str; 14] = [
    "icon", "icons", "svg", "png", "img", "solid", "regular", "outline", "outlined", "fill", "mdi", "fas", "far",
    "lucide",
];
/// A styled switch, or a line of text, is no larger than this.
const SMALL_WIDGET: f32 = 80.0;

pub(crate) fn with_resolver<T>(screen: &Screen, decide: impl FnOnce(Resolver) -> T) -> T {
    decide(Resolver { screen, evidence: &Default::default(), recent: &Default::default(), among: None })
}

fn holds(screen: &Screen, bounds: Rect, (x, y): Point) -> bool {
    let (x, y) = (x + screen.viewport.x, y + screen.viewport.y);
    (bounds.x..bounds.right()).contains(&x) && (bounds.y..bounds.bottom()).contains(&y)
}

/// The smallest thing at a point, going by the boxes alone.
pub(crate) fn hit(screen: &Screen, point: Point) -> Option<Element<'_>> {
    let there = screen.tree.iter().rev().filter(|element| holds(screen, element.bounds, point));
    let keyboard = there.clone().find(|element| element.role == Role::Keyboard);
    let reachable = there.filter(|element| !element.is(States::BEHIND | States::COVERED | States::UNDRAWN));
    keyboard.or(reachable.min_by(|one, other| one.bounds.area().total_cmp(&other.bounds.area())))
}

/// The control that a hit operates, or else the words under the pointer.
pub(crate) fn subject<'s>(screen: &'s Screen, hit: Element<'s>, point: Point) -> Element<'s> {
    if screen.terminal.is_some() {
        return hit.parent().filter(|_| hit.role == Role::Text).unwrap_or(hit);
    }
    let labelled = |label: Element<'s>| {
        let mut controls = screen.tree.iter().filter(|&control| is_control(control));
        controls.find(|control| control.labelled_by.contains(&label.id) || label.contains(*control))
    };
    let hidden_switch = |widget: Element<'s>| {
        let is_small = widget.bounds.width.max(widget.bounds.height) <= SMALL_WIDGET;
        widget.subtree().take(8).find(|&part| is_small && is_tickable(part) && part.is(States::UNDRAWN))
    };
    let control = hit.lineage().find_map(|holder| match holder.role {
        Role::Label => labelled(holder),
        _ if is_control(holder) => Some(holder),
        _ => hidden_switch(holder),
    });
    let words = || hit.runs().find(|run| holds(screen, run.bounds, point) && !run.lineage().any(is_control));
    let only_words = || {
        let is_line = hit.bounds.height <= SMALL_WIDGET && hit.runs().nth(1).is_none();
        hit.runs().next().filter(|run| is_line && !run.lineage().any(is_control))
    };
    // The blank part of a row or card stands for its first words.
    let title = || {
        let is_thing = |holder: &Element| holder.is(States::CLICKABLE | States::DRAGGABLE);
        let thing = hit.lineage().take(4).find(is_thing).or(record_of(hit)).filter(|_| hit.role != Role::Image)?;
        thing.runs().find(|run| !run.lineage().take_while(|&holder| holder != thing).any(is_control))
    };
    control.or_else(words).or_else(only_words).or_else(title).unwrap_or(hit)
}

/// Left, top, width and height, as fractions of the viewport.
pub(crate) fn area(screen: &Screen, element: Element) -> [f32; 4] {
    let (bounds, view) = (element.bounds, screen.viewport);
    let (width, height) = (view.width.max(1.0), view.height.max(1.0));
    [(bounds.x - view.x) / width, (bounds.y - view.y) / height, bounds.width / width, bounds.height / height]
}

pub(crate) fn direction((across, down): Point) -> Direction {
    match across.abs() > down.abs() {
        true if across > 0.0 => Direction::Right,
        true => Direction::Left,
        false if down > 0.0 => Direction::Down,
        false => Direction::Up,
    }
}

pub(crate) fn option_name(option: Element) -> String {
    Some(fold(&option.names.label)).filter(|name| !name.is_empty()).unwrap_or_else(|| option.content().to_owned())
}

/// The shortest words that mean this element alone, with no amount in them unless nothing else tells it apart.
pub(crate) fn words(screen: &Screen, element: Element, want: Want) -> Option<Target> {
    if screen.terminal.is_some() {
        return words_in_terminal(screen, element);
    }
    let (mut heads, mut relations) = (heads(element), relations(element));
    relations.sort_by_key(|relation: &Relation| relation.anchor.to_string().contains(CURRENCIES));
    let name = heads.first().and_then(|head| head.name.as_ref()).map(|name| name.plain().into_owned());
    if name.is_none() {
        heads.splice(..0, icons(element));
    }
    let without_amounts = name.filter(|name| name.split(' ').any(is_amount)).and_then(|name| {
        let (subject, noun) = (subject_of(&name)?, heads.iter().find_map(|head| head.noun));
        let kind = Description { noun: Some(noun?), ..Description::default() };
        let named = Some(Description { name: Some(Text::words(&subject)), ..kind.clone() }).filter(reads_back);
        let anchor = called(Text::quoted(subject));
        let holding = Description { relations: vec![Relation { kind: RelationKind::With, anchor }], ..kind };
        // In "Step 2" the number may be what tells it apart tomorrow, so only a price is left out so loosely.
        let heads = named.into_iter().chain(name.contains(CURRENCIES).then_some(holding)).collect();
        let found = with_resolver(screen, |resolver| describe_from(&resolver, element, want, heads, Vec::new()));
        found.filter(|found| found.readings[0].ordinal.is_none())
    });
    without_amounts.or_else(|| with_resolver(screen, |it| describe_from(&it, element, want, heads, relations)))
}

/// Words that also say what kind of thing it is.
pub(crate) fn words_with_noun(screen: &Screen, element: Element, want: Want) -> Option<Target> {
    let heads = heads(element).into_iter().filter(|head| head.noun.is_some()).collect();
    with_resolver(screen, |resolver| describe_from(&resolver, element, want, heads, relations(element)))
}

fn is_amount(word: &str) -> bool {
    word.contains(CURRENCIES) || word.contains(|c: char| c.is_ascii_digit()) && !word.contains(char::is_alphabetic)
}

/// The longest stretch of a name that has no amount: `Pay` of `Pay $50.00`.
fn subject_of(name: &str) -> Option<String> {
    let words: Vec<_> = name.split(' ').collect();
    let stretches = words.split(|word| is_amount(word)).rev().map(|stretch| stretch.join(" "));
    let subject = stretches.max_by_key(String::len)?;
    Some(subject.trim_matches(|c: char| !c.is_alphanumeric()).to_owned()).filter(|subject| !subject.is_empty())
}

fn icons(element: Element) -> Vec<Description> {
    let hints = element.subtree().take(4).map(|part| part.node().names.icon.as_str());
    let words = hints.flat_map(|hint| hint.split(|c: char| !c.is_ascii_alphabetic()));
    let icon = |word| Description { name: Some(Text::words(word)), noun: Some(Noun::Icon), ..Description::default() };
    words.filter(|word| word.len() > 2 && !ICON_AFFIXES.contains(word)).take(3).map(icon).filter(reads_back).collect()
}

/// Whether unquoted words are read as one name again.
fn reads_back(head: &Description) -> bool {
    let clause = first_clause(&format!("Click {}", Target::from(head.clone())));
    matches!(clause, Some(Clause::Do(Command::Click(target, _))) if target.readings[0] == *head)
}

fn words_in_terminal(screen: &Screen, phrase: Element) -> Option<Target> {
    const MOST_TWINS: usize = 20;
    let name = Some(Text::quoted(phrase.content())).filter(|_| phrase.parent().is_some());
    let ordinals = std::iter::once(None).chain((1..=MOST_TWINS).map(|n| Some(Ordinal::Nth(n))));
    let mut targets =
        ordinals.map(|ordinal| Description { name: name.clone(), ordinal, ..Description::default() }.into());
    name.as_ref()?;
    with_resolver(screen, |resolver| {
        targets.find(|target| resolver.words_on_screen(target, "").is_ok_and(|found| phrase.contains(found)))
    })
}

#[cfg(test)]
mod tests {

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::screen::{Node, NodeId, Tree};

    const LABELS: [&str; 11] = [
        "Pay",
        "Pay $50.00",
        "Pay later",
        "€5",
        "€10",
        "Inbox (3)",
        "Step 2",
        "Add to cart – 4 €",
        "Don't \"save\"",
        "首页",
        "",
    ];
    const ROLES: [Role; 4] = [Role::Button, Role::Link, Role::Tab, Role::Checkbox];

    /// Lines of a title and some controls, each 100 by 40.
    fn screen(lines: &[(&str, Vec<(Role, &str)>)]) -> Screen {
        let viewport = Rect::new(0.0, 0.0, 500.0, 400.0);
        let mut nodes = vec![Node { role: Role::List, states: States::BLOCK, bounds: viewport, ..Node::default() }];
        let mut add = |parent: usize, role, text: &str, bounds| {
            let id = NodeId(nodes.len() as u64);
            nodes[parent].children.push(id);
            nodes.push(Node { id, role, text: text.into(), bounds, states: States::BLOCK, ..Node::default() });
            nodes.len() - 1
        };
        for (y, (title, controls)) in (0..).step_by(40).zip(lines) {
            let cell = |column: usize| Rect::new(100.0 * column as f32, y as f32, 95.0, 35.0);
            let line = add(0, Role::ListItem, "", Rect { width: 500.0, ..cell(0) });
            add(line, Role::Text, title, cell(0));
            for (column, (role, label)) in (1..).zip(controls) {
                let control = add(line, *role, "", cell(column));
                add(control, Role::Text, label, cell(column));
            }
        }
        Screen { viewport, tree: Tree::from_nodes(NodeId(0), nodes).into(), ..Screen::default() }
    }

    fn words_at(screen: &Screen, point: Point) -> (Element<'_>, String) {
        let element = subject(screen, hit(screen, point).unwrap(), point);
        (element, words(screen, element, Want::Press).unwrap().to_string())
    }

    #[test]
    fn an_amount_is_left_out_unless_it_tells_the_target_apart() {
        let pay = screen(&[("Total", vec![(Role::Button, "Pay $50.00"), (Role::Button, "Cancel")])]);
        assert_eq!(words_at(&pay, (150.0, 10.0)).1, "the Pay button");
        let gifts = screen(&[("Give", vec![(Role::Button, "€5"), (Role::Button, "€10")])]);
        assert_eq!(words_at(&gifts, (250.0, 10.0)).1, "\"€10\"");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_click_on_any_control_is_read_back_as_that_control_in_the_fewest_words(
            lines in prop::collection::vec(
                (prop::sample::select(&LABELS[..]), prop::collection::vec((prop::sample::select(&ROLES[..]), prop::sample::select(&LABELS[..])), 1..4)),
                1..4,
            ),
        ) {
            let screen = screen(&lines);
            let means = |words: &str, control: Element| {
                let clause = first_clause(&format!("Click {words}"));
                let Some(Clause::Do(Command::Click(target, _))) = clause else { return false };
                with_resolver(&screen, |it| it.one(&target, Want::Press).is_ok_and(|place| place.element.lineage().any(|holder| holder.id == control.id)))
            };
            for control in screen.tree.iter().filter(|&element| is_control(element)) {
                let (element, words) = words_at(&screen, control.bounds.centre());
                prop_assert!(element == control && means(&words, control), "{words} on\n{}", screen.tree);
                let name = Text::quoted(control.content()).to_string();
                if !control.content().is_empty() && !control.content().split(' ').any(is_amount) && means(&name, control) {
                    prop_assert_eq!(words, name);
                }
            }
        }
    }
}
