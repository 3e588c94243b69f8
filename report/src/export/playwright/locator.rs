//! Targets as locators. Playwright's are strict, so a tie fails there as it does in a flow.

use flow_engine::syntax::{Description, Handle, Noun, Relation, RelationKind, Target};

use super::{Code, string, value};

/// What a name with no noun stands for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usual {
    Pressable,
    Field,
    Tickable,
    Control,
    /// The target needs a noun.
    Nothing,
}

pub(super) fn code(target: &Target, usual: Usual) -> Code {
    let refusal = || format!("the target `{target}`");
    let Some(Description { handle, ordinal: None, name, qualifier: None, noun, looks, relations }) =
        target.readings.first()
    else {
        return Err(refusal());
    };
    if !looks.is_empty() || handle.is_some() && name.is_some() {
        return Err(refusal());
    }
    if let (Some(Noun::Row), None, None, [Relation { kind: RelationKind::Of | RelationKind::With, anchor }]) =
        (noun, name, handle, &relations[..])
    {
        return Ok(format!("flow.row({})", bare_name(anchor).ok_or_else(refusal)??));
    }
    let scope = scope(relations)?;
    let kind = match (handle, noun, usual) {
        (Some(Handle::TestId(id)), None, _) => return Ok(format!("{scope}.getByTestId({})", value(id)?)),
        (Some(Handle::Css(css)), None, _) => return Ok(format!("{scope}.locator(\"css=\" + {})", value(css)?)),
        (Some(_), ..) | (None, None, Usual::Nothing) => return Err(refusal()),
        (None, Some(noun), _) => kind(*noun).ok_or_else(refusal)?,
        (None, None, Usual::Pressable) => "pressable",
        (None, None, Usual::Field) => "field",
        (None, None, Usual::Tickable) => "tickable",
        (None, None, Usual::Control) => "control",
    };
    let name = name.as_ref().map(value).transpose()?.map(|name| format!(", {name}")).unwrap_or_default();
    Ok(format!("flow.find({scope}, {}{name})", string(kind)))
}

/// The page, or the one thing that something is in.
pub(super) fn scope(relations: &[Relation]) -> Code {
    match relations {
        [] => Ok("page".into()),
        [Relation { kind: RelationKind::In, anchor }] if !has_items(anchor) => code(anchor, Usual::Nothing),
        [.., last] => Err(format!("this way of placing something by `{}`", last.anchor)),
    }
}

/// Text is in one of these as an option, an item or a value, which is not the same as being shown there.
pub(super) fn has_items(target: &Target) -> bool {
    let noun = target.readings.first().and_then(|reading| reading.noun);
    matches!(noun, Some(Noun::Dropdown | Noun::Field | Noun::Menu | Noun::Table))
}

/// The words of a target that is nothing but a name.
pub(super) fn bare_name(target: &Target) -> Option<Code> {
    let reading = target.readings.first()?;
    let name = reading.name.as_ref()?;
    (*reading == Description { name: Some(name.clone()), ..Description::default() }).then(|| value(name))
}

/// An ARIA role, or one of the runtime's sets of them.
fn kind(noun: Noun) -> Option<&'static str> {
    Some(match noun {
        Noun::Button => "button",
        Noun::Link => "link",
        Noun::Field => "field",
        Noun::Checkbox => "checkbox",
        Noun::Radio => "radio",
        Noun::Switch => "switch",
        Noun::Dropdown => "combobox",
        Noun::Option => "option",
        Noun::Tab => "tab",
        Noun::Menu => "menu",
        Noun::MenuItem => "menuitem",
        Noun::Heading => "heading",
        Noun::Image => "img",
        Noun::Table => "table",
        Noun::Dialog => "dialog",
        Noun::Alert => "alert",
        Noun::Header => "banner",
        Noun::Footer => "contentinfo",
        Noun::Sidebar => "complementary",
        Noun::Navigation => "navigation",
        _ => return None,
    })
}
