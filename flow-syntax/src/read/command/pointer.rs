//! Clicks, hovers, drags, scrolls and gestures.

use super::{it, object, one, pane, path, pointed_at};
use crate::read::target::{self, target};
use crate::read::value;
use crate::words::vocabulary::DIRECTIONS;
use crate::words::{Match, Rules, Words, pattern};
use crate::{Click, Command, Direction, Distance, DragEnd, Modifiers, MouseButton, Noun, Target, Zoom, key};

pub(super) static RULES: Rules<Vec<Command>> = Rules::new(&[
    (
        "(long-press|longpress|long-tap|long-click|long (press|tap|click)|(<press>|<click>) (and|&) hold|hold \
         [down]) [on] {t} [for d=(_ [_])]",
        |m| {
            let held = m.get('t').filter(|held| {
                held.before(pattern!("for _ [_]"))
                    .is_none_or(|head| value::duration(held.part(head.len() + 1..)).is_none())
            })?;
            let is_key = key::modifiers(&held.written()).is_some();
            (!is_key).then_some(vec![Command::LongPress(it(m)?, m.maybe('d', value::duration)?)])
        },
    ),
    (
        "<click> [on] {t} (while holding [down]|holding [down]|with) [the] {k} [key] [held [down]|pressed]|\
         hold [down] [the] {k} [key] and <click> [on] {t}",
        |m| {
            let modifiers = key::modifiers(&m.get('k')?.literal().plain())?;
            one(Command::Click(it(m)?, Click { modifiers, ..Click::default() }))
        },
    ),
    ("<click> [on] v=\" as {t}", |m| one(Command::Select { options: vec![target(m.get('v')?)?], from: Some(it(m)?) })),
    ("k=(_ [_ [_]]) [on|at|in|into|inside|onto] [:] {t}", |m| {
        let click = manner(m.get('k')?)?;
        let words = m.get('t')?;
        // The preposition belongs to the verb, unless it starts a label: `Click On hold`.
        let dropped = m.words.part(m.get('k')?.len()..m.words.len() - words.len());
        if dropped.has_capital() && !words.has_capital() && !words.starts(pattern!("\"|the")) {
            return None;
        }
        if m.words.starts(pattern!("<press> [the] (enter|return|space|tab|escape|esc|backspace) (on|in|while|at)")) {
            return None;
        }
        let question = words.starts(pattern!("what|where|who|how|why|i|yes|no")) || words.has_capital();
        let targets = path(words).or_else(|| Some(vec![if question { pointed_at(words) } else { object(words) }?]))?;
        // Only the first stop of a path is clicked in that manner.
        let manners = std::iter::once(click).chain(std::iter::repeat(Click::default()));
        Some(targets.into_iter().zip(manners).map(|(target, click)| Command::Click(target, click)).collect())
    }),
    ("save|apply|cancel|continue|checkout|next|(log|sign) (out|off)|logout", |m| {
        one(Command::Click(target::label(m.words)?, Click::default()))
    }),
    ("v=(save|apply) (it|[the|your|my] ~ (changes|form|filter|filters|settings))", |m| {
        let button = |name: Words<'_>| target::named(name.text(), Some(Noun::Button), m.words).readings;
        let whole = [&m.words[..1], m.words.end().tokens].concat();
        let readings = [button(m.get('v')?), button(m.words.with(&whole))].concat();
        one(Command::Click(Target { span: m.words.span(), phrase: None, readings }, Click::default()))
    }),
    ("(set|move|slide) t=(* slider) to (v=#|[the|its] e=(minimum|maximum|min|max))", |m| match m.get('v') {
        Some(number) => one(Command::Fill(it(m)?, number.literal())),
        None => to_edge(m),
    }),
    ("follow t=\"|answer t=(yes|no|ok|\")", |m| one(Command::Click(it(m)?, Click::default()))),
    ("follow {t}|(focus|activate) [on] {t}", |m| {
        let fits = |noun| matches!(noun, Noun::Link | Noun::Field | Noun::Box | Noun::Editor | Noun::Tab);
        let clicked = it(m).filter(|clicked| {
            target::noun(clicked).is_some_and(fits)
                && !(m.words.starts(pattern!("focus")) && matches!(target::noun(clicked), Some(Noun::Link | Noun::Tab)))
        });
        one(Command::Click(clicked?, Click::default()))
    }),
    (
        "(hover|mouseover|mouse-over|mouse over|point) [[with] the (mouse|cursor|pointer)] [over|on|onto|at|to] \
         {t}|(move|rest|put|place|hold) [the] (mouse [cursor|pointer]|cursor|pointer) (over|to|onto|on) {t}|move to t=([the] element *)",
        |m| one(Command::Hover(it(m)?)),
    ),
    (
        "(drag|move|slide) {t} all the way [to the] d=_|\
         (drag|move|slide) {t} to (the far d=_|[the|its] e=(minimum|maximum|min|max))",
        to_edge,
    ),
    ("(drag|move|slide) {t} ([by] n=(_ [_]) [to the] d=_|[to the] d=_ [by] n=(_ [_]))", |m| {
        let Distance::Pixels(pixels) = distance(m.get('n')?)? else { return None };
        one(Command::Drag(it(m)?, DragEnd::By(direction(m)?, pixels)))
    }),
    ("(drag [(and|&) drop]|drag-and-drop|m=move|slide) {t} [[,] and drop [it]] k=(to|onto|into) {e}", drag),
    (
        "(drag [(and|&) drop]|drag-and-drop|m=move) {t} [[,] and drop [it]] [to|up|down] [just|right|directly] k=(above|before|below|\
         after|under|beneath) {e}",
        drag,
    ),
    ("(drag [(and|&) drop]|drag-and-drop|drop) {t} [[,] and drop [it]] k=(on [top of]|over|in) {e}", drag),
    ("scroll [back] [{t}] [up|down] (all the way [to the]|to [the] [very|far]) d=_ [of {t}]", |m| {
        let scrolled = m.get('t').is_none_or(|pane| !pane.is(pattern!("up|down|back")));
        scrolled.then_some(vec![Command::Scroll(pane(m)?, direction(m)?, Distance::End)])
    }),
    ("scroll [back] [the page] [up|down] to [find|see] {t}|scroll {t} into view", |m| one(Command::Find(it(m)?))),
    (
        "scroll [back] ([[by] n=(_ [_])] [to the] d=_ [[by|for] n=(_ [_])] [[in|on|inside|within|through] {t}] [[by|\
         for] n=(_ [_])]|[in|on|inside|within] {t} [to the] d=_ [[by|for] n=(_ [_])]|[[in|inside|within|through] \
         {t}])",
        |m| {
            let way = m.maybe('d', |way| DIRECTIONS.get(way).filter(|_| !way.is(pattern!("top|bottom|start|end"))))?;
            let far = m.maybe('n', distance)?.unwrap_or(Distance::Screens(1.0));
            let runs_on = |pane: Words<'_>| {
                pane.starts(pattern!("to|by|for|a|#"))
                    || pane.before(pattern!("up|down|px|pixels|(by|for) _")).is_some()
            };
            let pane = pane(m).filter(|_| !m.get('t').is_some_and(runs_on))?;
            one(Command::Scroll(pane, way.unwrap_or(Direction::Down), far))
        },
    ),
    ("(find|locate|look for) ({t} <on-screen>|t=\"|l={t})", |m| {
        let found = it(m)?;
        (!m.has('l') || target::noun(&found).is_some()).then(|| vec![Command::Find(found)])
    }),
    ("(swipe|flick|fling) ([from _ to|to the] d=_ [(on|in|over|across) {t}]|[on] {t} [from _ to|to the] d=_)", |m| {
        one(Command::Swipe(pane(m)?, direction(m)?))
    }),
    ("pull [down] to refresh [the (page|screen|list)]", |_| one(Command::Swipe(None, Direction::Down))),
    (
        "([pinch to] zoom (i=in|out)|pinch (i=(open|out)|close|closed|in)) [(on|of) {t}]|pinch {t} to zoom (i=in|out)",
        |m| one(Command::Pinch(pane(m)?, if m.has('i') { Zoom::In } else { Zoom::Out })),
    ),
]);

/// `double-click`, `right click`, `Control+click`
fn manner(words: Words<'_>) -> Option<Click> {
    if words.is(pattern!("<click>|<press>")) {
        return Some(Click::default());
    }
    if words.has_quote() {
        return None;
    }
    let written = words.iter().map(|token| &*token.key).collect::<Vec<_>>().join(" ");
    let before = ["click", "tap"].iter().find_map(|verb| written.strip_suffix(verb))?.trim_end_matches(['-', '+', ' ']);
    let kinds = [
        ("double", MouseButton::Left, 2),
        ("dbl", MouseButton::Left, 2),
        ("triple", MouseButton::Left, 3),
        ("right", MouseButton::Right, 1),
        ("context", MouseButton::Right, 1),
        ("middle", MouseButton::Middle, 1),
        ("", MouseButton::Left, 1),
    ];
    let (held, button, count) =
        kinds.into_iter().find_map(|(word, button, count)| Some((before.strip_suffix(word)?, button, count)))?;
    let modifiers = if held.is_empty() { Modifiers::default() } else { key::modifiers(held)? };
    Some(Click { button, count, modifiers })
}

fn direction(m: &Match<'_>) -> Option<Direction> {
    DIRECTIONS.get(m.get('d')?)
}

fn distance(words: Words<'_>) -> Option<Distance> {
    if words.is(pattern!("a (bit|little)|slightly")) {
        return Some(Distance::Screens(0.5));
    }
    match value::measure(words)? {
        (pixels, "px" | "pixel" | "pixels") => Some(Distance::Pixels(pixels as u32)),
        (share @ ..=100.0, "%" | "percent") => Some(Distance::Percent(share as u8)),
        (screens @ ..1000.0, "screen" | "screens" | "page" | "pages" | "chunk" | "chunks") => {
            Some(Distance::Screens(screens as f32))
        }
        _ => None,
    }
}

fn drag(m: &Match<'_>) -> Option<Vec<Command>> {
    let (way, end) = (m.get('k')?, m.get('e')?);
    let dragged = m.get('t').filter(|dragged| {
        !dragged.starts(pattern!("~ (from|each|all)")) && dragged.before(pattern!("drop [it]")).is_none()
    })?;
    // `Move the task to Done` names an aim; only names on both sides make it a drag.
    let is_named =
        |words: Words<'_>| words.has_quote() || words.iter().any(|token| token.capital || token.number().is_some());
    if m.has('m') && !(is_named(dragged) && is_named(end)) {
        return None;
    }
    if let Some(edge) = end.read(pattern!("the d=(left|right|top|bottom)"), direction) {
        return one(Command::Drag(it(m)?, DragEnd::Edge(edge)));
    }
    let end = object(end)?;
    let end = match () {
        () if way.is(pattern!("above|before")) => DragEnd::Before(end),
        () if way.is(pattern!("below|after|under|beneath")) => DragEnd::After(end),
        () => DragEnd::On(end),
    };
    one(Command::Drag(it(m)?, end))
}

fn to_edge(m: &Match<'_>) -> Option<Vec<Command>> {
    let end = m.get('e').map(|end| if end[0].key.starts_with("min") { Direction::Left } else { Direction::Right });
    one(Command::Drag(it(m)?, DragEnd::Edge(end.or_else(|| direction(m))?)))
}
