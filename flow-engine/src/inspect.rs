//! What a screen offers a user, each thing with the step that would hit it.
//!
//! ```no_run
//! # async fn example(engine: flow_engine::Engine) -> Result<(), flow_engine::Fault> {
//! let mut journey = engine.journey();
//! journey.run_text("Go to /basket").await.assert_passed();
//! println!("{}", journey.inspect().await?.matching("remove"));
//! # Ok(()) }
//! ```

use std::fmt;

use flow_syntax::{Claim, Clause, Click, Command, State, Target, Text};

use crate::clause::{called, check, showing};
use crate::describe::{describe, mention};
use crate::resolve::{Resolver, Want, is_control, is_field, is_tickable, value_of};
use crate::screen::{Element, Role, States, fold};
use crate::secret::{Secrets, names_a_secret};

/// Stands in a step for a value that its author will choose.
pub(crate) const BLANK: &str = "…";
const MOST_OPTIONS: usize = 12;
const TOLD_STATES: [(States, &str); 8] = [
    (States::DISABLED, "disabled"),
    (States::CHECKED, "checked"),
    (States::SELECTED, "selected"),
    (States::EXPANDED, "open"),
    (States::FOCUSED, "focused"),
    (States::REQUIRED, "required"),
    (States::INVALID, "invalid"),
    (States::BEHIND, "behind another layer"),
];

/// One look at a screen, with its secrets masked. It displays as a list, one thing to a line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inspection {
    /// The screen's title and address, or how a terminal's program has ended.
    pub heading: String,
    /// What a user can act on or read, in reading order.
    pub things: Vec<Thing>,
    /// Every node, as indented text.
    pub tree: String,
}

/// A control, a picture or a line of text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Thing {
    /// What it is, such as `button` or `text`.
    pub kind: &'static str,
    /// The step that acts on it, or checks it. There is none if no words mean it alone.
    pub step: Option<String>,
    /// Its value, its options and its states.
    pub facts: Vec<String>,
}

impl Inspection {
    pub(crate) fn of(resolver: &Resolver, secrets: &Secrets) -> Self {
        let (screen, secrets) = (resolver.screen, secrets.fork());
        let secret_fields = screen.tree.iter().filter(|&element| holds_a_secret(element));
        secret_fields.for_each(|field| secrets.remember(&field.value));

        let mut things: Vec<_> = match &screen.dialog {
            Some(dialog) => {
                let answer = |accept| Some(Clause::Do(Command::Answer(accept, None)));
                [true, false]
                    .map(|accept| Thing::new("alert", answer(accept), vec![format!("says {:?}", dialog.message)]))
                    .into()
            }
            None => screen.tree.iter().filter_map(|element| thing(resolver, element)).collect(),
        };
        for text in things.iter_mut().flat_map(|thing| thing.step.iter_mut().chain(&mut thing.facts)) {
            *text = secrets.mask(text);
        }
        let heading = match screen.terminal.as_ref().map(|terminal| &terminal.exit) {
            Some(Some(exit)) => format!("A terminal, whose program {exit}"),
            Some(None) => "A terminal".to_owned(),
            None if screen.url.is_empty() => format!("{:?}", screen.title),
            None => format!("{:?} at {}", screen.title, screen.url),
        };
        Self { heading: secrets.mask(&heading), things, tree: secrets.mask(&screen.tree.to_string()) }
    }

    /// Keeps the things, and the lines of the tree, that hold this text in any case.
    #[must_use]
    pub fn matching(mut self, text: &str) -> Self {
        let sought = fold(text).to_lowercase();
        let holds = |line: &str| fold(line).to_lowercase().contains(&sought);
        self.things.retain(|thing| holds(&thing.to_string()));
        self.tree = self.tree.split_inclusive('\n').filter(|line| holds(line)).collect();
        self
    }
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.heading)?;
        self.things.iter().try_for_each(|thing| write!(f, "\n  {thing}"))
    }
}

impl Thing {
    fn new(kind: &'static str, step: Option<Clause>, facts: Vec<String>) -> Self {
        Self { kind, step: step.map(|step| step.to_string()), facts }
    }
}

impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<9} {}", self.kind, self.step.as_deref().unwrap_or("(no words mean it alone)"))?;
        if self.facts.is_empty() { Ok(()) } else { write!(f, "  [{}]", self.facts.join("; ")) }
    }
}

fn thing(resolver: &Resolver, element: Element) -> Option<Thing> {
    let holders = || element.lineage().skip(1);
    if element.is(States::COVERED) || holders().any(|holder| holder.is(States::NATIVE)) {
        return None;
    }
    if is_operable(element) {
        return Some(control(resolver, element));
    }
    if holders().any(is_operable) {
        return None;
    }
    if element.role == Role::Image && !element.names.label.is_empty() {
        let step =
            describe(resolver, element, Want::Sight).map(|image| Clause::Check(check(Claim::Exists(image), false)));
        return Some(Thing::new("image", step, Vec::new()));
    }
    let shown = Clause::Check(showing(line_begun_by(element)?, None));
    let kind = if holders().any(|holder| holder.role == Role::Heading) { "heading" } else { "text" };
    Some(Thing::new(kind, Some(shown), Vec::new()))
}

/// A handler on something that holds controls is most likely theirs.
pub(crate) fn is_operable(element: Element) -> bool {
    is_control(element)
        || element.is(States::CLICKABLE)
            && element.role != Role::Label
            && !element.subtree().chain(element.lineage()).any(is_control)
}

/// The line whose first words of its own are this run. Beside other blocks, a run is a line by itself.
fn line_begun_by<'t>(run: Element<'t>) -> Option<&'t str> {
    if run.role != Role::Text || !stands_alone(run) {
        return None;
    }
    let block = run.lineage().find(|holder| holder.is(States::BLOCK)).unwrap_or(run);
    if block.subtree().skip(1).any(|part| part.is(States::BLOCK) && !part.content().is_empty()) {
        return Some(run.content());
    }
    (block.runs().find(|&run| stands_alone(run)) == Some(run)).then(|| block.content())
}

/// Whether a run has words that are neither a control's nor its label's.
fn stands_alone(run: Element) -> bool {
    let labels_a_control = |holder: Element| {
        holder.role == Role::Label
            && holder.tree().iter().any(|other| is_control(other) && other.labelled_by.contains(&holder.id))
    };
    run.content().contains(char::is_alphanumeric)
        && !run.lineage().any(|holder| is_operable(holder) || labels_a_control(holder))
}

/// The command that a control is made for, with a blank for any value.
pub(crate) fn command_for(element: Element, words: impl Fn(Want) -> Option<Target>) -> Option<Command> {
    let blank = || Text::quoted(BLANK);
    Some(match element.role {
        Role::FileField => Command::Upload(vec![blank()], Some(words(Want::File)?)),
        Role::ComboBox | Role::ListBox if !element.is(States::EDITABLE) => {
            Command::Select { options: vec![called(blank())], from: Some(words(Want::Chooser)?) }
        }
        _ if is_tickable(element) => {
            Command::Tick(words(Want::Tick)?, element.role == Role::Radio || !element.is(States::CHECKED))
        }
        _ if is_field(element) => Command::Fill(words(Want::Fill)?, blank()),
        _ => Command::Click(words(Want::Press)?, Click::default()),
    })
}

fn control(resolver: &Resolver, element: Element) -> Thing {
    let words = |want| describe(resolver, element, want);
    let step = match element.is(States::DISABLED) {
        true => words(Want::Control).map(|control| Clause::Check(check(Claim::Is(control, State::Enabled), true))),
        false => command_for(element, words).map(Clause::Do),
    };
    let mut facts = facts(element);
    if step.is_none() {
        facts.insert(0, mention(element).replace(char::is_control, " "));
    }
    Thing::new(kind_of(element), step, facts)
}

fn facts(element: Element) -> Vec<String> {
    let mut facts = Vec::new();
    if is_field(element) && !element.is(States::PASSWORD) {
        let value = value_of(element.into()).into_iter().next().filter(|value| !value.is_empty());
        facts.extend(value.map(|value| format!("holds {value:?}")));
    }
    if element.is(States::NATIVE) {
        let options = element.subtree().filter(|part| part.role == Role::Option);
        let name = |option: Element| format!("{:?}", fold(&option.names.label));
        let mut names: Vec<_> = options.clone().take(MOST_OPTIONS).map(name).collect();
        names.extend(
            Some(options.skip(MOST_OPTIONS).count()).filter(|&more| more > 0).map(|more| format!("{more} more")),
        );
        facts.extend((!names.is_empty()).then(|| format!("offers {}", names.join(", "))));
    }
    facts.extend(TOLD_STATES.iter().filter(|(state, _)| element.is(*state)).map(|(_, word)| (*word).to_owned()));
    facts
}

fn kind_of(control: Element) -> &'static str {
    match control.role {
        Role::Button => "button",
        Role::Link => "link",
        Role::Checkbox => "checkbox",
        Role::Radio => "radio",
        Role::Switch => "switch",
        Role::ComboBox | Role::ListBox => "dropdown",
        Role::Option => "option",
        Role::Slider => "slider",
        Role::Tab => "tab",
        Role::MenuItem | Role::TreeItem => "item",
        _ if is_field(control) => "field",
        _ => "clickable",
    }
}

pub(crate) fn holds_a_secret(element: Element) -> bool {
    let is_named_so =
        || [&element.names.label, &element.names.placeholder].into_iter().any(|name| names_a_secret(name));
    element.is(States::PASSWORD) || element.role == Role::TextField && is_named_so()
}
