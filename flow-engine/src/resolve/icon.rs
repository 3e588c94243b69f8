//! Names icons, and controls that show nothing else, by their picture or their purpose.

use super::arrow::Arrow;
use super::layout::record_of;
use super::name::{Name, Tier, labels};
use super::role::{is_called, is_field, is_pressable, is_tickable};
use super::vocabulary::{ICON_FILLERS, ICONS, Icon};
use super::words::{holds_stretch, stems};
use crate::screen::{Element, Role, States, fold};

/// What a step calls an icon.
pub(super) struct IconName {
    words: Vec<String>,
    /// The pictures that the words describe.
    pictures: Vec<&'static Icon>,
    /// The pictures that stand for what the words say.
    purposes: Vec<&'static Icon>,
}

impl IconName {
    pub fn new(name: &Name) -> Self {
        let mut words = name.stems.clone();
        if words.len() > 1 {
            words.retain(|word| !ICON_FILLERS.contains(&word.as_str()));
        }
        let joined = words.concat();
        let depicts = |icon: &&Icon| icon.picture.contains(&joined.as_str());
        let mut pictures: Vec<_> = ICONS.iter().filter(depicts).collect();
        pictures.extend(ICONS.iter().find(|icon| is_drawn_by(icon, &name.text)));
        let purposes = ICONS.iter().filter(|icon| icon.purposes.contains(&joined.as_str())).collect();
        Self { words, pictures, purposes }
    }

    /// Whether the words are for a picture, or a purpose, that has a drawing we know.
    pub fn is_known(&self) -> bool {
        !self.pictures.is_empty() || !self.purposes.is_empty() || Arrow::in_words(&self.words).is_some()
    }

    pub fn names(&self, element: Element) -> Option<Tier> {
        self.names_drawn(element, &element.names.icon)
    }

    /// `picture` says what the element draws.
    pub fn names_drawn(&self, element: Element, picture: &str) -> Option<Tier> {
        let glyph = element.content();
        // An icon font may draw a word as a picture.
        let ligature = if is_ligature(element) { glyph } else { "" };
        let drawn = [stems(picture), stems(ligature)].concat();
        let called: Vec<_> = labels(element).flat_map(stems).collect();
        let hinted = [stems(&element.names.hints), stems(&element.names.test_id)].concat();
        let any =
            |words: &[String], wanted: &[&str]| wanted.iter().any(|word| holds_stretch(words, &[(*word).to_owned()]));
        let alt = fold(&element.names.label);
        let shows = |icon: &&Icon| {
            any(&drawn, icon.picture)
                || [glyph, picture].iter().any(|text| is_drawn_by(icon, text))
                || !alt.is_ascii() && is_drawn_by(icon, &alt)
        };
        if let Some(wanted) = Arrow::in_words(&self.words)
            && let Some(seen) = Arrow::drawn(element, &drawn)
        {
            return wanted.admits(seen).then_some(Tier::Synonym);
        }
        let said = |words: &[String]| !self.words.is_empty() && holds_stretch(words, &self.words);
        // A picture stands for a purpose only where the element gives no other purpose for it.
        let unexplained =
            || element.lineage().take(3).all(|holder| !is_icon(holder) || labels(holder).next().is_none());
        if said(&drawn) || self.pictures.iter().any(shows) {
            Some(Tier::Synonym)
        } else if said(&called) || said(&hinted) || self.pictures.iter().any(|icon| any(&called, icon.picture)) {
            Some(Tier::Subject)
        } else {
            let serves = |icon: &&Icon| {
                [&called, &drawn].iter().any(|words| any(words, icon.purposes))
                    || unexplained() && any(&hinted, &icon.purposes[..icon.purposes.len().min(1)])
            };
            let stands_for_it = |chiefly: bool| {
                self.purposes.iter().any(|icon| shows(icon) && (!chiefly || icon.purposes[0] == self.words.concat()))
                    && unexplained()
                    && is_all_of_a_control(element)
            };
            // An X on a row, chip or field may remove or clear it, but on a dialog it only closes.
            let is_on_a_record = || {
                let is_chip_or_field = |holder: Element| {
                    holder.subtree().any(is_field) || !holder.content().is_empty() && holder.bounds.width < 240.0
                };
                record_of(element).is_some()
                    || element.lineage().take_while(|holder| holder.bounds.height < 64.0).any(is_chip_or_field)
            };
            let is_a_twisty = || {
                self.pictures.iter().any(|icon| icon.picture[0] == "arrow")
                    && is_pressable(element)
                    && element.is(States::EXPANDED | States::COLLAPSED)
                    && !is_called(element, &["opener"])
            };
            // A style sheet may draw the cross on a chip, with no picture to name it.
            let is_a_bare_cross = || {
                let is_bare = is_pressable(element) && element.children().next().is_none() && picture.is_empty();
                self.pictures.iter().any(|icon| icon.picture[0] == "x" && any(&hinted, icon.purposes))
                    && is_bare
                    && element.bounds.width <= 24.0
            };
            if is_a_twisty() || is_a_bare_cross() {
                Some(Tier::Hint)
            } else if stands_for_it(true) {
                Some(Tier::Subject)
            } else {
                (self.pictures.iter().any(serves) || is_on_a_record() && stands_for_it(false)).then_some(Tier::Hint)
            }
        }
    }
}

/// A bin means "delete" on a button that says nothing else, and not as the ornament of a dialog or a labelled button.
fn is_all_of_a_control(icon: Element) -> bool {
    let mut wordless = icon.lineage().take(6).take_while(|holder| holder.content().len() <= icon.content().len());
    wordless.any(|holder| is_pressable(holder) || holder.is(States::CLICKABLE))
}

/// A picture, a lone glyph, or a control that has no words on it.
pub(super) fn is_icon(element: Element) -> bool {
    let content = element.content();
    let lone_glyph =
        content.chars().nth(1).is_none() && !content.starts_with(|c: char| c.is_alphanumeric() && c != 'x' && c != 'X');
    element.role == Role::Image
        || is_ligature(element)
        || !element.names.icon.is_empty()
        || (lone_glyph
            && (is_pressable(element) && !is_plain_box(element) || (element.role == Role::Text && !content.is_empty())))
}

/// A checkbox or radio button as the browser draws it shows no picture, whatever its field is called.
fn is_plain_box(element: Element) -> bool {
    is_tickable(element) && element.names.tag.starts_with("input") && !element.is(States::UNDRAWN)
}

fn is_drawn_by(icon: &Icon, text: &str) -> bool {
    text.split(' ').any(|word| {
        let mut chars = if word == "..." { "…" } else { word }.chars();
        let single = chars.next().filter(|_| chars.next().is_none());
        single.is_some_and(|glyph| {
            icon.glyphs.contains(glyph) || (glyph == 'X' || glyph == 'x') && icon.picture[0] == "x"
        })
    })
}

fn is_ligature(element: Element) -> bool {
    !element.content().is_empty()
        && element
            .names
            .hints
            .split(' ')
            .any(|class| class.starts_with("material-icons") || class.starts_with("material-symbols"))
}
