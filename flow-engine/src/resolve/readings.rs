//! Chooses among the readings of a target, by what the screen has for each.

use flow_syntax::{Description, Handle, Noun, Relation, RelationKind, Target};

use super::container::is_container;
use super::name::{Name, Tier};
use super::role::{Fit, Want, is_pressable};
use super::{Found, Miss, Resolver, Usage};
use crate::query::Query;

/// How well a reading names what it found. The least is the best.
type Strength = (bool, bool, Tier);
const STRONGEST: Strength = (false, false, Tier::Loose);

impl<'s> Resolver<'s> {
    /// Every place that the words mean. Finding none is an error only where they lean on something that is missing.
    pub fn find(&self, target: &Target, want: Want) -> Result<Found<'s>, Miss<'s>> {
        if let Some(found) = self.by_whole_phrase(target, want)? {
            return Ok(found);
        }
        let mut best: Option<Found> = None;
        let mut first_miss = None;
        let is_noun_alone =
            want == Want::Sight && target.readings[0].name.is_none() && target.readings[0].noun.is_some();
        let mut readings: Vec<_> = target.readings.iter().enumerate().collect();
        readings.sort_by_key(|(_, reading)| owns_a_whole_phrase(target, reading));
        for (index, reading) in readings {
            if best.as_ref().is_some_and(|best| best.strength() == Some(STRONGEST)) {
                break;
            }
            match self.read(reading, want) {
                // Where "the dialog" is a noun, a class called dialog is no second chance.
                Ok(found) if index > 0 && is_noun_alone && !found.literal => {}
                // Having no name, it can't name anything better.
                Ok(_)
                    if best.is_some()
                        && reading.name.is_none()
                        && reading.handle.is_none()
                        && !reading.relations.is_empty() => {}
                Ok(found) if index > 0 && want == Want::Sight && is_opener(target, &found) => {}
                Ok(found) if found.is_better_than(best.as_ref()) => best = Some(found),
                Ok(_) => {}
                // No drawing names anything better than words or a picture's name do.
                Err(Miss::Needs(Query::Silhouettes(_)))
                    if best.as_ref().and_then(|best| best.rank).is_some_and(|rank| rank.tier <= Tier::Synonym) => {}
                Err(Miss::Needs(query)) => return Err(Miss::Needs(query)),
                Err(miss) if index == 0 => first_miss = Some(miss),
                Err(_) => {}
            }
        }
        for reading in &target.readings {
            if best.is_none() {
                best = self.without_owner(reading, want)?;
            }
        }
        if best.is_none() && first_miss.is_none() && matches!(want, Want::Press | Want::Choice) {
            best = self.with_noun_as_kind(&target.readings[0], want)?;
        }
        for reading in target.readings.iter().filter(|_| want.is_for_input()) {
            if best.is_none() {
                best = self.by_surroundings(reading, want)?;
            }
        }
        match (best, first_miss) {
            (None, Some(miss)) => Err(miss),
            (best, _) => Ok(best.unwrap_or_default()),
        }
    }

    /// `the sender's address` is what stands after "Sender". Once a click has opened something, `its status` is the page's.
    fn without_owner(&self, reading: &Description, want: Want) -> Result<Option<Found<'s>>, Miss<'s>> {
        let [Relation { kind: RelationKind::Of | RelationKind::In, anchor: owner }] = &reading.relations[..] else {
            return Ok(None);
        };
        let is_its_value =
            reading.name.as_ref().is_some_and(|name| matches!(&*name.plain(), "address" | "name" | "value"));
        let found = match &owner.readings[0] {
            Description { handle: Some(Handle::It), .. }
                if self.recent.usage == Usage::Opened && want != Want::Sight =>
            {
                self.read(&Description { relations: Vec::new(), ..reading.clone() }, want)?
            }
            _ if want == Want::Value && reading.name.is_some() && self.subject_of_page(owner).is_some() => {
                Some(self.read(&Description { relations: Vec::new(), ..reading.clone() }, want)?)
                    .filter(|found| found.literal && !found.is_column)
                    .unwrap_or_default()
            }
            _ if want == Want::Value && reading.name.as_ref().is_some_and(|name| name.plain() == "count") => {
                self.read(&Description { name: None, noun: Some(Noun::Number), ..reading.clone() }, want)?
            }
            Description { name: Some(label), noun: None, .. }
                if is_its_value && want == Want::Value && label.plain().starts_with(char::is_lowercase) =>
            {
                self.find(owner, want)?
            }
            _ => return Ok(None),
        };
        Ok((found.places.len() == 1).then_some(found))
    }

    /// `Add to cart` and `First name` are labels before they are anything else, where the screen has them.
    fn by_whole_phrase(&self, target: &Target, want: Want) -> Result<Option<Found<'s>>, Miss<'s>> {
        let whole = Description { name: target.phrase.clone(), ..Description::default() };
        let is_bare = |reading: &Description| reading.name.is_none() && reading.ordinal.is_none();
        let first = target.readings.first();
        if whole.name.is_none()
            || want == Want::Items
            || first.is_some_and(|first| *first == whole || is_bare(first) && first.relations.is_empty())
        {
            return Ok(None);
        }
        if whole.name.as_ref().map(Name::new).is_some_and(|name| self.elements().all(|any| name.names(any).is_none())) {
            return Ok(None);
        }
        let found = self.read(&whole, want)?;
        let is_opener = want == Want::Sight && is_opener(target, &found);
        let worst = if want == Want::Container { Tier::Trimmed } else { Tier::Loose };
        Ok((found.rank.is_some_and(|rank| rank.tier <= worst) && !is_opener).then_some(found))
    }
}

impl Found<'_> {
    /// A later reading wins only by naming something better, never by being less ambiguous.
    fn is_better_than(&self, other: Option<&Self>) -> bool {
        match (self.strength(), other.and_then(Self::strength)) {
            (Some(ours), Some(theirs)) => ours < theirs,
            (ours, _) => ours.is_some(),
        }
    }

    fn strength(&self) -> Option<Strength> {
        self.rank.map(|rank| (!rank.tier.is_literal(), rank.fit == Fit::Weak, rank.tier.max(Tier::Loose)))
    }
}

/// `the bin on Ann's row` is the bin, however poorly marked, before it is the row of `the bin on Ann`.
fn owns_a_whole_phrase(target: &Target, reading: &Description) -> bool {
    let is_placed = |owner: &Relation| {
        owner.kind == RelationKind::Of && owner.anchor.readings.iter().any(|owner| !owner.relations.is_empty())
    };
    target.phrase.as_ref().is_none_or(|words| words.plain().contains(['\'', '’']))
        && reading.name.is_none()
        && reading.relations.iter().any(is_placed)
}

/// The button that opens `the control panel` has those words for a label, but is no panel.
fn is_opener(target: &Target, found: &Found) -> bool {
    target.readings[0].noun.is_some_and(is_container)
        && found.places.iter().all(|place| is_pressable(place.element) && place.text().is_empty())
}
