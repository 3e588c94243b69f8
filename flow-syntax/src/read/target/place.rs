//! The words that place a target: `in the row for "Ann"`, `at the top right`.

use super::{cuts, fact, of_kind, prefix, target};
use crate::read::value;
use crate::words::vocabulary::{COLOURS, EDGES, RELATIONS, STATES, STYLES};
use crate::words::{Words, pattern};
use crate::{Description, Edge, Look, Noun, Relation, RelationKind, Target};

#[derive(Clone, Default, PartialEq)]
pub(in crate::read) struct Place {
    pub relations: Vec<Relation>,
    pub looks: Vec<Look>,
}

impl Place {
    pub fn by(kind: RelationKind, anchor: Target) -> Self {
        Self { relations: vec![Relation { kind, anchor }], looks: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.relations.is_empty() && self.looks.is_empty()
    }

    /// Adds the place to every reading. The phrase goes, as a label that matched it could be anywhere.
    pub fn narrow(&self, target: &mut Target) {
        if !self.is_empty() {
            target.phrase = None;
            target.readings.iter_mut().for_each(|reading| self.describe(reading));
        }
    }

    /// Puts readings with the place before those without it.
    pub fn prefer(&self, target: &mut Target) {
        let anywhere = target.readings.clone();
        self.narrow(target);
        target.readings.extend(anywhere.into_iter().filter(|_| !self.is_empty()));
    }

    pub(super) fn describe(&self, description: &mut Description) {
        description.relations.extend_from_slice(&self.relations);
        description.looks.extend_from_slice(&self.looks);
    }

    fn and(mut self, more: Self) -> Self {
        self.relations.extend(more.relations);
        self.looks.extend(more.looks);
        self
    }
}

/// The likeliest reading of words that start with a preposition.
pub(in crate::read) fn place(words: Words<'_>) -> Option<Place> {
    saying(words).or_else(|| side_by_side(words)).or_else(|| single(words))
}

/// In `X in A in B`, B may place X or A.
pub(super) fn readings(words: Words<'_>) -> Vec<Place> {
    saying(words).into_iter().chain(side_by_side(words)).chain(single(words)).collect()
}

/// What follows "saying" is text to its end, unless a part of the page is named there.
fn saying(words: Words<'_>) -> Option<Place> {
    let text = words.after(pattern!("<saying>")).filter(|text| value::is_data(*text) && !cuts(*text).is_empty())?;
    let is_placed = text.before(pattern!("(in|on|at|under|above|below|near) the _ [_]")).is_some();
    let text = super::named(value::unquoted(text).filter(|_| !is_placed)?, None, text);
    Some(Place::by(RelationKind::With, text))
}

/// What follows the words that open a place.
pub(super) fn after_preposition(words: Words<'_>) -> Option<Words<'_>> {
    if let Some((_, rest)) = position(words).or_else(|| state(words)) {
        return Some(rest);
    }
    if let Some(rest) =
        words.after(pattern!("~ (where|whose|about|tagged [with]|marked [as] ?^)")).filter(|rest| !rest.is_empty())
    {
        return Some(rest);
    }
    if let Some((_, rest)) = fact::tie(words) {
        return Some(rest);
    }
    RELATIONS.leading(words.skip(pattern!("<lying>"))).map(|(_, rest)| rest).filter(|rest| !rest.is_empty())
}

/// Two places or more. "Of", "with" and "on the left" stay with the nearest anchor.
fn side_by_side(words: Words<'_>) -> Option<Place> {
    let anchor = after_preposition(words)?;
    let start = words.len() - anchor.len();
    let whole_already = (position(words).is_some() || state(words).is_some()) && !anchor.is_empty();
    let apart = cuts(anchor).into_iter().filter(|&(at, doubt)| {
        let next = anchor.part(at..);
        let binds = matches!(RELATIONS.leading(next), Some((RelationKind::Of | RelationKind::With, _)));
        let is_nameless = super::trailing_noun(anchor.part(..at)).is_none_or(|(noun, _)| noun == Noun::Field);
        let says = is_nameless && next.starts(pattern!("saying|stating|reading|(that|which) (says|reads)"));
        // A name holds nothing, so in `the row for Ann with the role Admin` it is the row that does.
        let holds = is_nameless && (doubt == 0 || anchor.has_capital()) && next.starts(pattern!("[,] with|containing"));
        let is_record =
            matches!(super::trailing_noun(anchor.part(..at)), Some((Noun::Row | Noun::Item | Noun::Card, _)))
                || anchor.part(..at).end().is(pattern!("~ <record>"));
        let is_tied = fact::tie(next).is_some() && !is_record || next.starts(pattern!(", (at|in|on)"));
        // In `with Oslo in the City column`, the column places the value.
        let is_labelled = RELATIONS.leading(words).is_some_and(|(kind, _)| kind == RelationKind::With)
            && next.starts(pattern!("in (the _ [_] column|its)"));
        says || holds
            || is_tied
            || doubt == 0
                && !is_labelled
                && !binds
                && !next.starts(pattern!("where|whose|that|which"))
                && position(next).is_none()
    });
    let mut ends = whole_already.then_some(0).into_iter().chain(apart.map(|(at, _)| at));
    ends.find_map(|at| {
        let rest = anchor.part(at..);
        if at == 0 && rest.starts(pattern!("of")) {
            return None;
        }
        Some(single(words.part(..start + at))?.and(place(rest)?))
    })
}

fn single(words: Words<'_>) -> Option<Place> {
    if words.is(pattern!("<on-screen>")) {
        return Some(Place::default());
    }
    if let Some((looks, rest)) = position(words).or_else(|| state(words)) {
        let within = match rest.after(pattern!("of")) {
            Some(container) if !container.is(pattern!("<screen>")) => Place::by(RelationKind::In, target(container)?),
            None if !rest.is_empty() => return None,
            None if words.find(pattern!("its")).is_some() => Place::by(RelationKind::In, super::it(words)),
            _ => Place::default(),
        };
        return Some(Place { looks, ..within });
    }
    if let Some(conditions) = words.after(pattern!("where|whose")) {
        let condition = |words: Words<'_>| {
            words.read(pattern!("[whose] [the] {k} (is|equals|=) {v}"), |m| {
                let key = m.get('k')?;
                let quoted = key.quoted().map(|key| key.plain().into_owned());
                let key = quoted.or_else(|| value::is_plain(key).then(|| key.written()))?;
                Some(fact::labelled(key, value::value(m.get('v')?)?, words))
            })
        };
        let each = value::items(conditions).and_then(|items| {
            items.into_iter().try_fold(Place::default(), |all, item| Some(all.and(condition(item)?)))
        });
        return each.or_else(|| condition(conditions));
    }
    if let Some((owner, part)) = words.after(pattern!("in|at|on")).and_then(super::possessive)
        && let Some((looks, rest)) =
            position(part.with(&part.between(&["in"], &[]))).map(|(looks, rest)| (looks, rest.len()))
        && rest == 0
    {
        return Some(Place { looks, ..Place::by(RelationKind::In, target(words.with(&owner))?) });
    }
    if let Some((labels, given)) = fact::tie(words) {
        return Some(fact::labelled(labels[0].into(), value::value(given)?, given));
    }
    if let Some(topic) = words.after(pattern!("~ (about|tagged [with]|marked [as])")) {
        return fact::holding(topic).filter(|_| !topic.starts(pattern!("#")));
    }
    let (kind, anchor) = RELATIONS.leading(words.skip(pattern!("<lying>")))?;
    if anchor.is_empty()
        || !anchor.has_capital() && (STYLES.get(anchor).is_some() || COLOURS.get(anchor).is_some())
        || value::duration(anchor).is_some()
        || anchor.starts(pattern!("<in-order>|~ (order|total|no _)")) && anchor.len() == 1
    {
        return None;
    }
    if let Some(neighbour) = anchor.after(pattern!("the same (row|line) as")) {
        let mut row = of_kind(Noun::Row, words);
        Place::by(RelationKind::Of, target(neighbour)?).narrow(&mut row);
        return Some(Place::by(kind, row));
    }
    if kind == RelationKind::With { fact::holding(anchor) } else { Some(Place::by(kind, super::owner(anchor)?)) }
}

/// `in the top right corner`; "to the left of" is a relation instead.
fn position(words: Words<'_>) -> Option<(Vec<Look>, Words<'_>)> {
    if let Some(rest) = words.after(pattern!("(at|on) the [very|far] ~ (start|beginning|end)")) {
        let is_start = words.part(..words.len() - rest.len()).before(pattern!("end")).is_none();
        let runs_across = rest.before(pattern!("row|line|bar|toolbar|box|field|header")).is_some()
            || rest.find(pattern!("row")).is_some();
        let edges = if runs_across { [Edge::Right, Edge::Left] } else { [Edge::Bottom, Edge::Top] };
        return rest.starts(pattern!("of")).then(|| (vec![Look::At(edges[usize::from(is_start)])], rest));
    }
    let bare = words.starts(pattern!("[,] ~ (top|bottom|upper|lower) (left|right)")).then(|| words.skip(pattern!(",")));
    let bare = bare.or_else(|| words.after(pattern!("~ up !(top _) ?top")));
    let mut rest = words
        .after(pattern!(
            "[,] [<lying>|~ over ?on|~ down ?(at the bottom)] (at|in|on|near|towards) [the|its] [very|far]"
        ))
        .or(bare)?;
    let mut looks = Vec::new();
    while let Some((edges, after)) = prefix::edges(rest).filter(|_| !rest.has_capital()) {
        looks.extend(edges);
        rest = after;
    }
    let beside = words.starts(pattern!("on [the] _ of"))
        && EDGES.get(words.part(2.min(words.len())..3.min(words.len()))).is_some();
    let is_corner = rest.starts(pattern!("~ corner"));
    let rest = rest.after(pattern!("[hand] [corner|side|edge|part|end]"))?;
    let ends = rest.is_empty() || rest.starts(pattern!(",")) || RELATIONS.leading(rest).is_some();
    ((is_corner || !looks.is_empty()) && ends && !(beside && words.starts(pattern!("on the (left|right)"))))
        .then_some((looks, rest))
}

/// `that is disabled`
fn state(words: Words<'_>) -> Option<(Vec<Look>, Words<'_>)> {
    let rest = words.after(pattern!("(that|which) (is|are)"))?;
    let negated = rest.after(pattern!("not"));
    let ((state, holds), rest) = STATES.leading(negated.unwrap_or(rest))?;
    rest.is_empty().then(|| (vec![Look::State(state, holds == negated.is_none())], rest))
}
