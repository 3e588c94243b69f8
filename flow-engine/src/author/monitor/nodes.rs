//! The inspector: the tree of a live screen, and all that can be said and done about one of its nodes.

use flow_syntax::{Check, Claim, Clause, Command, Comparison, Platform, RelationKind, Source, State, Target, Text};
use serde::Serialize;

use super::input::point_in;
use super::{Monitor, Offer};
use crate::author::record::aim;
use crate::author::worded_for;
use crate::check::{Checker, Memory};
use crate::clause::{check, first_clause, showing};
use crate::describe::{mention, relations};
use crate::fault::{Fault, flow_fault};
use crate::inspect::{BLANK, command_for, holds_a_secret, is_operable};
use crate::resolve::{Want, is_control, is_field, is_tickable, value_of};
use crate::screen::{Element, NodeId, Role, Screen, States, fold};

const LONGEST_TEXT: usize = 160;

/// One row of the tree.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outline {
    /// The node's id, in digits, since JavaScript's numbers are too short for it.
    pub id: String,
    /// How many listed nodes hold it.
    pub depth: usize,
    /// What it is.
    pub role: String,
    /// What it is called, or says.
    pub name: String,
    /// Left, top, width and height, as fractions of the picture.
    pub area: [f32; 4],
    /// A pointer there would reach it.
    pub hittable: bool,
}

/// All about one node.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// As [`Outline::id`].
    pub id: String,
    /// It, in words.
    pub title: String,
    /// As [`Outline::area`].
    pub area: [f32; 4],
    /// The names and values of its attributes.
    pub attributes: Vec<(&'static str, String)>,
    /// The steps that would hit it.
    pub actions: Vec<Offer>,
    /// The checks about it that hold now.
    pub checks: Vec<Offer>,
    /// The check that compares its pixels with a baseline.
    pub likeness: Option<Offer>,
}

impl Monitor<'_> {
    /// The tree at the last look, without the nodes that only wrap others.
    pub fn outline(&self) -> Vec<Outline> {
        let screen = &self.trace.screen;
        let is_listed = |element: &Element| is_listed(screen, *element);
        let row = |element: Element| Outline {
            id: element.id.0.to_string(),
            depth: element.lineage().skip(1).filter(is_listed).count(),
            role: role_of(screen, element),
            name: self.stage.setup.secrets.mask(&name_of(screen, element)).chars().take(LONGEST_TEXT).collect(),
            area: aim::area(screen, element),
            hittable: is_hittable(screen, element),
        };
        screen.tree.iter().filter(is_listed).map(row).collect()
    }

    /// Explains what is at a place, given in fractions of the picture.
    pub async fn explain_at(&mut self, at: (f32, f32)) -> Result<Explanation, Fault> {
        let screen = self.observe().await?;
        let point = point_in(screen.viewport, at);
        let pressed = self.subject_at(&screen, point).await?.and_then(|node| screen.tree.get(node));
        // Words are read through a clear layer that would take a press.
        let read = aim::hit(&screen, point).filter(|hit| hit.role == Role::Text && !hit.lineage().any(is_control));
        let node = pressed
            .filter(|&it| is_control(it) || screen.terminal.is_some())
            .or(read)
            .or(pressed)
            .map(|element| element.id);
        self.explain(node.ok_or_else(|| flow_fault("nothing is there"))?)
    }

    /// Explains a node of the last look.
    pub fn explain(&self, node: NodeId) -> Result<Explanation, Fault> {
        let screen = &self.trace.screen;
        let element = screen.tree.get(node).ok_or_else(|| flow_fault("it is no longer on the screen"))?;
        let (secrets, platform) = (&self.stage.setup.secrets, self.platform());
        let offer = |clause: Clause| Offer::of(worded_for(platform, &clause));
        let words = |want| aim::words(screen, element, want);
        let action = command_for(element, words).filter(|_| !element.is(States::DISABLED));
        let hover = words(Want::Press).filter(|_| platform == Platform::Web).map(Command::Hover);
        let likeness = words(Want::Sight).map(|of| {
            let name = Text::quoted(BLANK);
            check(Claim::Baseline { name, of: Some(of), masks: Vec::new(), picture: true, tolerance: None }, false)
        });
        let mut checks: Vec<_> = checks(screen, element).into_iter().map(Clause::Check).map(offer).collect();
        checks.retain(|offer| holds(screen, &offer.step));
        checks.dedup();
        Ok(Explanation {
            id: node.0.to_string(),
            title: secrets.mask(&mention(element)),
            area: aim::area(screen, element),
            attributes: attributes(screen, element).map(|(name, value)| (name, secrets.mask(&value))).collect(),
            actions: action.into_iter().chain(hover).map(Clause::Do).map(offer).collect(),
            checks,
            likeness: likeness.map(Clause::Check).map(offer),
        })
    }
}

fn is_listed(screen: &Screen, element: Element) -> bool {
    if screen.terminal.is_some() {
        return element.lineage().count() == 3 && element.content().contains(char::is_alphanumeric);
    }
    match element.role {
        Role::Text => !element.content().is_empty() && !element.lineage().skip(1).any(is_named_by_content),
        Role::Generic | Role::Paragraph | Role::Label => {
            is_operable(element) || !element.names.label.is_empty() || !element.names.test_id.is_empty()
        }
        _ => true,
    }
}

fn is_named_by_content(element: Element) -> bool {
    let is_cell = matches!(element.role, Role::Cell | Role::ColumnHeader | Role::RowHeader | Role::ListItem);
    is_cell && element.runs().nth(1).is_none() && !element.subtree().any(is_control)
        || element.role == Role::Heading
        || is_control(element) && !is_field(element) && element.runs().nth(1).is_none()
}

fn role_of(screen: &Screen, element: Element) -> String {
    match element.role {
        Role::Generic if screen.terminal.is_some() => "text".into(),
        Role::Generic => "group".into(),
        role => format!("{role:?}").to_lowercase(),
    }
}

fn name_of(screen: &Screen, element: Element) -> String {
    let names = &element.names;
    let says = screen.terminal.is_some() || element.role == Role::Text || is_named_by_content(element);
    let content = if says { element.content() } else { "" };
    let all = [&names.label, content, &names.placeholder, &names.tooltip, &names.test_id];
    all.into_iter().map(fold).find(|name| !name.is_empty()).unwrap_or_default()
}

fn is_hittable(screen: &Screen, element: Element) -> bool {
    element.bounds.intersects(&screen.viewport) && !element.is(States::BEHIND | States::COVERED | States::UNDRAWN)
}

fn attributes(screen: &Screen, element: Element) -> impl Iterator<Item = (&'static str, String)> {
    let (names, bounds) = (&element.names, element.bounds);
    let states: Vec<_> = (element.states - States::BLOCK).iter_names().map(|state| state.0.to_lowercase()).collect();
    let all = [
        ("role", role_of(screen, element)),
        ("text", element.content().chars().take(4 * LONGEST_TEXT).collect()),
        ("label", names.label.clone()),
        ("placeholder", names.placeholder.clone()),
        ("tooltip", names.tooltip.clone()),
        ("value", if holds_a_secret(element) { String::new() } else { element.value.clone() }),
        ("test id", names.test_id.clone()),
        ("link", names.link.clone()),
        ("icon", names.icon.clone()),
        ("tag", names.tag.clone()),
        ("id and classes", names.hints.clone()),
        ("states", states.join(", ")),
        ("box", format!("{:.0}, {:.0}, {:.0}×{:.0}", bounds.x, bounds.y, bounds.width, bounds.height)),
        ("hittable", if is_hittable(screen, element) { "yes" } else { "no" }.into()),
    ];
    all.into_iter().filter(|(_, value)| !value.is_empty())
}

/// Checks that may hold, the most telling first.
fn checks(screen: &Screen, element: Element) -> Vec<Check> {
    let words = |want| aim::words(screen, element, want);
    let either = |target: Option<Target>, state| {
        target.into_iter().flat_map(move |target| [false, true].map(|not| check(Claim::Is(target.clone(), state), not)))
    };
    let mut checks = Vec::new();
    if is_tickable(element) {
        checks.extend(either(words(Want::Tick), State::Checked));
    } else if is_field(element) && !holds_a_secret(element) {
        let value = value_of(element.into()).into_iter().next().unwrap_or_default();
        checks.extend(aim::words_with_noun(screen, element, Want::Value).map(|field| match value.is_empty() {
            true => check(Claim::Is(field, State::Empty), false),
            false => check(Claim::Compares(Source::Element(field), Comparison::Equals, Text::quoted(value)), false),
        }));
    } else if !is_field(element) {
        let line = element.lineage().find(|holder| holder.is(States::BLOCK)).filter(|_| !is_control(element));
        let line = line.filter(|line| line.subtree().skip(1).all(|part| !part.is(States::BLOCK) && !is_control(part)));
        let texts = line.into_iter().chain([element]).map(Element::content);
        for text in texts.filter(|text| (1..=LONGEST_TEXT).contains(&text.chars().count())) {
            let mut places = relations(element).into_iter().filter(|place| place.kind == RelationKind::In);
            checks.push(showing(text, None));
            checks.extend(places.next().map(|place| showing(text, Some(place))));
            if line.is_some_and(|line| line.content() == element.content()) {
                break;
            }
        }
    }
    if is_control(element) {
        let control = words(Want::Control);
        let told = [(States::SELECTED, State::Selected), (States::EXPANDED | States::COLLAPSED, State::Open)];
        for (_, state) in told.into_iter().filter(|(states, _)| element.is(*states)) {
            checks.extend(either(control.clone(), state));
        }
        checks.extend(either(control, State::Enabled));
    }
    let element = element.lineage().take(3).find(|holder| holder.role == Role::Heading).unwrap_or(element);
    if element.role != Role::Text && screen.terminal.is_none() {
        checks
            .extend(aim::words_with_noun(screen, element, Want::Sight).map(|thing| check(Claim::Exists(thing), false)));
    }
    checks
}

/// Whether a check holds as it will be read from its words.
fn holds(screen: &Screen, step: &str) -> bool {
    match first_clause(step) {
        Some(Clause::Check(check)) => aim::with_resolver(screen, |resolver| {
            Checker { resolver, memory: &Memory::default() }.judge(&check).is_ok()
        }),
        _ => false,
    }
}
