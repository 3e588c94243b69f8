//! The link or button that would bring something up has its name, and is no proof that it is there.

use flow_syntax::{Noun, Target};

use super::{Doubt, unproved};
use crate::resolve::{is_field, is_pressable, titles_what_is_shown};
use crate::screen::{Place, Role};

/// Drops the places that only offer what the words name, and fails if no other is left.
pub(super) fn drop_openers(target: &Target, places: &mut Vec<Place>) -> Result<(), Doubt> {
    use Noun::{Alert, Dialog, Form, List, Section, Table, Text};
    let reading = &target.readings[0];
    let Some(name) = reading.name.as_ref().filter(|_| !places.is_empty()) else { return Ok(()) };
    let is_brought_up = match reading.noun {
        Some(Form | Table | List | Section | Dialog | Alert) => true,
        Some(Text) => !name.quoted,
        _ => false,
    };
    if is_brought_up {
        places.retain(|&place| !is_mere_offer(place, &name.plain().to_lowercase()));
    }
    if places.is_empty() { Err(unproved(&target.to_string())) } else { Ok(()) }
}

/// Whether the place is a control, or has the name only from one that it starts with.
fn is_mere_offer(place: Place, name: &str) -> bool {
    let Some(first) = place.elements().find(|run| run.role == Role::Text && !run.content().is_empty()) else {
        return false;
    };
    let Some(control) = first.lineage().take(5).find(|&holder| is_pressable(holder)) else { return false };
    let is_all_of_it = control.content().len() >= place.text().len();
    let is_its_title = control.content().to_lowercase().contains(name) && !titles_what_is_shown(control);
    let sends_it = control.role == Role::Button && place.elements().any(|part| is_field(part) && part < control);
    is_all_of_it || is_its_title && !sends_it && !place.element.names.label.to_lowercase().contains(name)
}
