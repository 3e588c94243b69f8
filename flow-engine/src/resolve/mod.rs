//! From a step's words to the place on the screen that they mean.
//!
//! Each reading of a target gives candidates, ranked by how well the words name them and how well their role
//! suits. Relations and looks narrow them. Two that are equally good are both returned, and never chosen between.

mod anchor;
mod arrow;
mod beside;
mod candidates;
mod colour;
mod compound;
mod container;
mod explain;
mod handle;
mod icon;
mod items;
mod kind;
mod labelled;
mod layout;
mod look;
mod name;
mod named;
mod nameless;
mod obvious;
mod overlay;
mod readings;
mod region;
mod relation;
mod role;
mod sighting;
mod silhouette;
mod surroundings;
mod table;
mod tie;
mod value;
mod vocabulary;
mod widget;
mod words;

use flow_syntax::{Description, Ordinal, RelationKind, Target};

pub(crate) use colour::{colour_words, is_colour};
pub(crate) use container::titles_what_is_shown;
pub(crate) use explain::likeness;
pub(crate) use layout::{entry_of, members, record_of, row_of};
pub(crate) use look::{background_of, state_of};
use name::Tier;
pub(crate) use overlay::is_popup;
pub(crate) use relation::is_in_footer_of;
use role::Fit;
pub(crate) use role::{Want, is_called, is_control, is_editor, is_field, is_pressable, is_tickable, is_typable};
pub(crate) use silhouette::is_drawing;
pub(crate) use value::value_of;
pub(crate) use vocabulary::{CONTRASTS, SYNONYMS, VERBS, is_kind_word};
pub(crate) use words::{mentions, stems};

use crate::evidence::Evidence;
use crate::query::Query;
use crate::screen::{Element, NodeId, Place, Screen};

/// What earlier clauses did, which later words may lean on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recent {
    /// What `it` stands for.
    pub target: Option<Target>,
    pub usage: Usage,
    /// The element that input last went to.
    pub touched: Option<NodeId>,
    /// The field that was last given a value.
    pub field: Option<NodeId>,
}

/// What was done with `it`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Usage {
    #[default]
    Named,
    /// It is this field, and its new value may have changed the words that named it.
    Changed(NodeId),
    /// It was clicked, so the page may now be about it.
    Opened,
    /// It is the things of a kind.
    Counted,
}

/// Finds targets on one screen.
#[derive(Clone, Copy)]
pub(crate) struct Resolver<'s> {
    pub screen: &'s Screen,
    pub evidence: &'s Evidence,
    pub recent: &'s Recent,
    /// Limits what a target may be, but not what it is placed by.
    pub among: Option<&'s dyn Fn(NodeId) -> bool>,
}

/// All the places that fit some words equally well, in reading order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Found<'s> {
    pub places: Vec<Place<'s>>,
    /// The places are the parts of one thing, as the cells of a column are.
    pub collective: bool,
    /// The words head a column, and the places are its cells, however few.
    is_column: bool,
    /// Words that the screen neither proves nor disproves.
    pub unproved: Option<String>,
    /// The screen shows these very words, or the words are no name at all.
    pub literal: bool,
    /// Only what developers call the places, and no noun, speaks for them.
    pub hinted: bool,
    rank: Option<Rank>,
}

/// Why words gave no single place.
#[derive(Clone, Debug)]
pub(crate) enum Miss<'s> {
    /// Nothing fits this target, which may be one that the step's own is placed by.
    Missing(Box<Target>, Want),
    /// All of these fit.
    Ambiguous(Box<Target>, Want, Vec<Place<'s>>),
    /// The session must answer this first.
    Needs(Query),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Rank {
    fit: Fit,
    tier: Tier,
}

impl Rank {
    const BEST: Self = Self { fit: Fit::Best, tier: Tier::Exact };

    /// Words on the screen beat a likelier role; among those, a button beats a heading of the same name.
    fn order(self) -> impl Ord + Copy {
        (!self.tier.is_literal(), self.fit, self.tier)
    }
}

#[derive(Clone, Copy, Debug)]
struct Candidate<'s> {
    place: Place<'s>,
    rank: Rank,
    /// It is one cell of a column.
    part: bool,
}

impl<'s> Candidate<'s> {
    fn new(place: impl Into<Place<'s>>, fit: Fit, tier: Tier) -> Self {
        Self { place: place.into(), rank: Rank { fit, tier }, part: false }
    }

    fn element(&self) -> Element<'s> {
        self.place.element
    }
}

impl<'s> Resolver<'s> {
    /// The one place that the words mean.
    pub fn one(&self, target: &Target, want: Want) -> Result<Place<'s>, Miss<'s>> {
        self.some(target, want)?.only(target, want)
    }

    /// At least one place that the words mean.
    pub fn some(&self, target: &Target, want: Want) -> Result<Found<'s>, Miss<'s>> {
        let found = self.find(target, want)?;
        if found.places.is_empty() { Err(Miss::Missing(Box::new(target.clone()), want)) } else { Ok(found) }
    }

    fn read(&self, description: &Description, want: Want) -> Result<Found<'s>, Miss<'s>> {
        let anywhere = Self { among: None, ..*self };
        let anchors = anywhere.anchors(&description.relations)?;
        let mut candidates = anywhere.candidates(description, want, &anchors)?;
        candidates.retain(|candidate| self.among.is_none_or(|among| among(candidate.element().id)));
        for anchor in &anchors {
            candidates = anchor.keep(candidates);
        }
        for owner in anchors.iter().filter(|_| want == Want::Value) {
            owner.cut_to_record(&mut candidates);
        }
        let mut unproved = anchors.iter().find_map(|anchor| anchor.found.unproved.clone());
        unproved = self.narrow_by_looks(&mut candidates, description).or(unproved);
        tie::keep_best(&mut candidates, want);
        if !matches!(want, Want::Items) {
            for anchor in &anchors {
                anchor.keep_nearest(&mut candidates);
            }
        }
        for anchor in &anchors {
            anchor.agrees_on(candidates.iter().map(|candidate| candidate.place))?;
        }
        self.narrow_by_extremes(&mut candidates, description);
        match description.ordinal {
            Some(ordinal) => {
                let groups = match anchors.first() {
                    Some(container) => container.groups(candidates),
                    None => vec![candidates],
                };
                candidates = groups.into_iter().filter_map(|group| pick(group, ordinal)).collect();
            }
            None => self.break_ties(&mut candidates, want),
        }
        let mut rank = candidates.first().map(|candidate| candidate.rank);
        // `Ann's row` has no name of its own, and is no better named than Ann is.
        let owners = anchors.iter().filter(|anchor| description.name.is_none() && anchor.kind == RelationKind::Of);
        for owner in owners.filter_map(|anchor| anchor.found.rank) {
            rank = rank.map(|own| Rank { tier: own.tier.max(owner.tier), ..own });
        }
        let is_column = !candidates.is_empty() && candidates.iter().all(|candidate| candidate.part);
        Ok(Found {
            collective: is_column && candidates.len() > 1,
            is_column,
            places: candidates.into_iter().map(|candidate| candidate.place).collect(),
            literal: rank.is_some_and(|rank| rank.tier.is_literal()),
            hinted: description.noun.is_none() && rank.is_some_and(|rank| rank.tier == Tier::Hint),
            unproved,
            rank,
        })
    }

    fn elements(&self) -> impl DoubleEndedIterator<Item = Element<'s>> + use<'s> {
        self.screen.tree.iter()
    }
}

impl<'s> Found<'s> {
    /// The place, if there is just one.
    pub fn only(self, target: &Target, want: Want) -> Result<Place<'s>, Miss<'s>> {
        match self.places[..] {
            [place] => Ok(place),
            [] => Err(Miss::Missing(Box::new(target.clone()), want)),
            _ => Err(Miss::Ambiguous(Box::new(target.clone()), want, self.places)),
        }
    }
}

fn pick<T>(items: Vec<T>, ordinal: Ordinal) -> Option<T> {
    match ordinal {
        Ordinal::Nth(n) => items.into_iter().nth(n.checked_sub(1)?),
        Ordinal::FromEnd(n) => items.into_iter().nth_back(n.checked_sub(1)?),
    }
}
