//! Turns a trace into steps, with no model: words for each gesture, and then less of what only led up to another.

use flow_syntax::{Check, Clause, Click, Command, Direction, Distance, DragEnd, Key, Patience, Platform, Text};
use serde::Serialize;

use super::trace::{Entry, Gesture, Trace};
use super::{aim, login, scrolling};
use crate::author::stand_ins::{Credential, StandIns};
use crate::author::worded_for;
use crate::clause::{called, clauses, showing};
use crate::describe::mention;
use crate::resolve::{Want, is_control, is_tickable, is_typable, record_of};
use crate::screen::{Element, Role, States};

/// One line of a recorded flow.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// A step, or a comment.
    pub text: String,
    /// What sort of line it is.
    pub kind: LineKind,
    /// Names the picture that was shown when it was made.
    pub moment: usize,
    /// Where its target is in that picture: left, top, width and height, as fractions.
    pub area: Option<[f32; 4]>,
}

/// What sort of line a [`Line`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LineKind {
    /// A step that does something.
    Action,
    /// A step that checks something.
    Check,
    /// A note, as a comment.
    Note,
    /// A comment in place of a gesture that no words can say.
    Problem,
}

/// A line before its values are concealed, and the entry that it came from.
pub(super) struct Item<'t> {
    pub moment: usize,
    pub entry: &'t Entry,
    pub said: Said,
}

pub(super) enum Said {
    Clause(Clause),
    /// As the person wrote it.
    Written(String, LineKind),
}

impl Item<'_> {
    pub fn command(&self) -> Option<&Command> {
        if let Said::Clause(Clause::Do(command)) = &self.said { Some(command) } else { None }
    }

    fn is_note(&self) -> bool {
        matches!(self.said, Said::Written(_, LineKind::Note))
    }
}

impl Trace {
    pub fn synthesize(&self) -> (Vec<Line>, StandIns) {
        let platform = self.platform.unwrap_or(Platform::Web);
        let mut items: Vec<Item> = Vec::new();
        for (moment, entry) in self.entries.iter().enumerate() {
            for said in say(entry) {
                let mut item = Item { moment, entry, said };
                if self.absorb(&mut items, &mut item) {
                    items.push(item);
                }
            }
        }
        let mut items = login::by_profile(scrolling::needed(items, platform), &self.sources);
        let mut stand_ins = StandIns::new(&self.sources.secrets, &self.sources.environment);
        for Item { entry, said, .. } in &mut items {
            if let Said::Clause(Clause::Do(Command::Fill(_, text) | Command::Type(text) | Command::Paste(text))) = said
            {
                stand_ins.typed(text, Credential::of(entry), &self.sources.given);
            }
        }
        let line = |item: &Item| {
            let (text, kind) = match &item.said {
                Said::Clause(clause @ Clause::Check(_)) => (worded_for(platform, clause), LineKind::Check),
                Said::Clause(clause) => (worded_for(platform, clause), LineKind::Action),
                Said::Written(text, kind) => (text.clone(), *kind),
            };
            let area = item.entry.element().map(|element| aim::area(&item.entry.before, element));
            Line { text: stand_ins.conceal(&text, platform), kind, moment: item.moment, area }
        };
        (items.iter().map(line).collect(), stand_ins)
    }

    /// The passwords and their like that have been typed.
    pub fn secret_values(&self) -> Vec<String> {
        self.synthesize().1.secret_values().map(str::to_owned).collect()
    }

    /// Takes away the earlier items that this one makes needless, and says whether it is needed itself.
    fn absorb<'t>(&self, items: &mut Vec<Item<'t>>, item: &mut Item<'t>) -> bool {
        let (entry, node) = (item.entry, item.entry.node());
        if let Some(navigation) = self.navigation(item) {
            let earlier = items.iter().rfind(|earlier| !earlier.is_note()).and_then(|it| self.navigation(it));
            if earlier.is_some_and(|earlier| earlier == navigation || navigation == Command::Refresh) {
                return false;
            }
            item.said = Said::Clause(Clause::Do(navigation));
        }
        match &mut item.said {
            Said::Clause(Clause::Do(Command::Fill(target, _) | Command::Clear(target))) => {
                let only_led_here = |earlier: &mut Item| match earlier.command() {
                    Some(Command::Press(chord)) => chord.key == Key::Tab && !chord.modifiers.control,
                    Some(Command::Click(..) | Command::Fill(..) | Command::Clear(_)) => earlier.entry.node() == node,
                    _ => false,
                };
                while let Some(earlier) = items.pop_if(only_led_here) {
                    // A field may lose its name once it holds something.
                    if let Some(Command::Fill(first, _)) = earlier.command() {
                        *target = first.clone();
                    }
                }
            }
            Said::Clause(Clause::Do(Command::Click(target, click))) if click.count > 1 => {
                // Two quick clicks on a button are two uses of it.
                let count = std::mem::replace(&mut click.count, 1);
                let is_first = |earlier: &mut Item| {
                    matches!(earlier.entry.gesture, Gesture::Click(_, first) if first.count + 1 == count)
                        && earlier.entry.element().is_some_and(|it| it.role != Role::Button && !is_tickable(it))
                        && earlier.entry.node() == node
                };
                if let Some(Command::Click(first, _)) = items.pop_if(is_first).as_ref().and_then(Item::command) {
                    *target = first.clone();
                    click.count = count.min(3);
                } else if entry.element().is_some_and(|it| it.role != Role::Button) {
                    click.count = count.min(3);
                }
            }
            _ => {}
        }
        true
    }

    /// The item as a navigation, if it is nothing else.
    fn navigation(&self, item: &Item) -> Option<Command> {
        let Gesture::Step(step) = &item.entry.gesture else { return None };
        let is_plain = !step.optional && step.condition.is_none() && step.session.is_none();
        let [only] = &step.body.readings.as_ref().ok()?.first().filter(|_| is_plain)?.clauses[..] else { return None };
        match &only.value {
            Clause::Do(Command::GoTo(address)) => {
                let path = self.sources.under_base(address).map(Text::quoted);
                Some(Command::GoTo(path.unwrap_or(Text { quoted: true, ..address.clone() })))
            }
            Clause::Do(Command::Refresh) => Some(Command::Refresh),
            _ => None,
        }
    }
}

fn say(entry: &Entry) -> Vec<Said> {
    let doing = |command| Said::Clause(Clause::Do(command));
    match &entry.gesture {
        Gesture::Note(note) => {
            note.trim().lines().map(|line| Said::Written(format!("# {}", line.trim()), LineKind::Note)).collect()
        }
        Gesture::Step(step) => {
            let checks = clauses(step).any(|clause| matches!(clause, Clause::Check(_)));
            vec![Said::Written(step.text.clone(), if checks { LineKind::Check } else { LineKind::Action })]
        }
        Gesture::Key(chord) => vec![doing(Command::Press(*chord))],
        Gesture::Type(text) if text.is_empty() => Vec::new(),
        Gesture::Type(text) => {
            awaited_prompt(entry).into_iter().chain([doing(Command::Type(Text::quoted(text)))]).collect()
        }
        Gesture::Paste(text) => {
            awaited_prompt(entry).into_iter().chain([doing(Command::Paste(Text::quoted(text)))]).collect()
        }
        _ if is_idle(entry) => Vec::new(),
        _ => vec![entry.element().and_then(|element| command(entry, element)).map_or_else(|| problem(entry), doing)],
    }
}

fn problem(entry: &Entry) -> Said {
    let what = entry.element().map_or("nothing that the screen lists".to_owned(), mention);
    let what: Vec<_> = what.split_whitespace().collect();
    Said::Written(
        format!("# Not recorded, as no words mean it alone: a gesture on {}", what.join(" ")),
        LineKind::Problem,
    )
}

/// A program's question is waited for before it is answered. A shell's prompt names a machine and a folder, so it isn't.
fn awaited_prompt(entry: &Entry) -> Option<Said> {
    let prompt = entry.prompt()?.trim();
    let is_plain = prompt.chars().all(|c| c.is_alphabetic() || " :?'/[]()".contains(c));
    let is_question = is_plain && prompt.ends_with([':', '?']) && prompt.contains(char::is_alphabetic);
    is_question.then(|| Said::Clause(Clause::Check(Check { patience: Patience::Wait, ..showing(prompt, None) })))
}

/// Whether a gesture was on nothing that takes it, and did nothing: a click beside things, or a selection of text.
fn is_idle(entry: &Entry) -> bool {
    let Some(element) = entry.element() else { return entry.changed_nothing() };
    let takes_it = |holder: Element| {
        is_control(holder) || holder.is(States::CLICKABLE | States::DRAGGABLE) || holder.names.tag == "canvas"
    };
    match &entry.gesture {
        Gesture::Fill(typing) => typing.text() == element.value,
        Gesture::Drag { .. } => is_typable(element) || entry.changed_nothing() && element.names.tag != "canvas",
        Gesture::Click(..) | Gesture::LongPress(..) => {
            (element.is(States::DISABLED) || !element.lineage().any(takes_it)) && entry.changed_nothing()
        }
        _ => false,
    }
}

fn command(entry: &Entry, element: Element) -> Option<Command> {
    Some(match &entry.gesture {
        Gesture::Click(_, click) if is_tickable(element) && Click { count: 1, ..*click } == Click::default() => {
            let on = element.role == Role::Radio || !element.is(States::CHECKED);
            // `Tick` insists that it worked, so it would fail where the app refuses.
            let now = entry.after.as_ref().and_then(|after| after.tree.get(element.id));
            let words = entry.words(Want::Tick)?;
            match now.is_some_and(|now| now.is(States::CHECKED) != on && now.bounds == element.bounds) {
                true => Command::Click(words, Click::default()),
                false => Command::Tick(words, on),
            }
        }
        Gesture::Click(_, click) => Command::Click(entry.words(Want::Press)?, *click),
        Gesture::LongPress(_, time) => {
            let seconds = Some(time.as_secs_f32().round() as u64).filter(|_| time.as_secs() > 0);
            Command::LongPress(entry.words(Want::Press)?, seconds.map(std::time::Duration::from_secs))
        }
        Gesture::Hover(_) => Command::Hover(entry.words(Want::Press)?),
        Gesture::Fill(typing) if typing.text().is_empty() => Command::Clear(entry.words(Want::Fill)?),
        Gesture::Fill(typing) => Command::Fill(entry.words(Want::Fill)?, Text::quoted(typing.text())),
        Gesture::Set(_, value) => Command::Fill(entry.words(Want::Fill)?, Text::quoted(value)),
        Gesture::Choose(_, options) => {
            let options = options.iter().filter_map(|&option| entry.before.tree.get(option));
            let options: Vec<_> = options.map(|option| called(Text::quoted(aim::option_name(option)))).collect();
            Command::Select { from: Some(entry.words(Want::Chooser).filter(|_| !options.is_empty())?), options }
        }
        Gesture::Upload(_, files) => Command::Upload(files.iter().map(Text::quoted).collect(), entry.words(Want::File)),
        Gesture::Drag { onto, by, .. } => {
            let onto = onto.and_then(|onto| entry.before.tree.get(onto)).filter(|onto| !onto.contains(element));
            let direction = aim::direction(*by);
            let end = onto.and_then(|onto| drag_end(entry, element, onto, direction));
            let pixels = by.0.abs().max(by.1.abs()).round() as u32;
            Command::Drag(entry.words(Want::Sight)?, end.unwrap_or(DragEnd::By(direction, pixels)))
        }
        Gesture::Swipe(_, direction) => {
            let is_screen = 2.0 * element.bounds.area() > entry.before.viewport.area();
            let is_list = !direction.is_sideways() && scrolling::pane_of(element).is_some();
            Command::Swipe(if is_screen || is_list { None } else { entry.words(Want::Sight) }, *direction)
        }
        Gesture::Scroll(_, direction) => Command::Scroll(None, *direction, Distance::Screens(1.0)),
        Gesture::Type(_) | Gesture::Paste(_) | Gesture::Key(_) | Gesture::Step(_) | Gesture::Note(_) => return None,
    })
}

/// Within a list, a drag puts one item past another.
fn drag_end(entry: &Entry, dragged: Element, onto: Element, direction: Direction) -> Option<DragEnd> {
    let list_of = |element| record_of(element).and_then(Element::parent);
    let is_reorder = list_of(dragged).is_some() && list_of(dragged) == list_of(onto);
    let title = || onto.runs().next().filter(|_| 2.0 * onto.bounds.area() < entry.before.viewport.area());
    let words = |element| aim::words(&entry.before, element, Want::Sight);
    let target = words(onto).or_else(|| words(title()?))?;
    Some(match direction {
        _ if !is_reorder => DragEnd::On(target),
        Direction::Up | Direction::Left => DragEnd::Before(target),
        Direction::Down | Direction::Right => DragEnd::After(target),
    })
}
