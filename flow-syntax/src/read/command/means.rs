//! Sentences that give an aim beside the input that reaches it. The input is the action.

use super::{object, one, plain, stem_of_gerund};
use crate::read::target::{self, Place};
use crate::words::{Token, Words, pattern};
use crate::{Click, Command, Description, Noun, RelationKind, Target, key};

/// `Close the dialog by pressing Escape`, `Do a right click on …`: the means is the action.
pub(super) fn by_means(words: Words<'_>) -> Option<Vec<Command>> {
    let wording = pattern!(
        "[(<aim>|search|<go>|<select>|<set>|enable|disable|turn|switch|agree|narrow|find|get|move) [{a}] by|after] \
         g=<gerund> {r}|\
         (close|dismiss) {a} (v=with|v=using) r=([the] (escape|esc) [key])|\
         (do|perform|make) a r=([_] (click|tap) on *)"
    );
    words.read(wording, |m| {
        let rest = m.get('r').filter(|_| m.get('a').is_none_or(|aim| aim.find(pattern!("<seam>")).is_none()))?;
        let stem = m.maybe('g', stem_of_gerund)?.or_else(|| m.has('v').then(|| "press".into()));
        // With nothing before it, `Closing date` or `Setting` is no verb.
        if m.get('g').is_some_and(|verb| verb.has_capital())
            || words.starts(pattern!("<gerund>")) && !words.starts(pattern!("clicking|tapping|pressing|typing"))
        {
            return None;
        }
        let verb = stem.map(|stem| Token { key: stem.into(), ..rest[0].implied("") });
        let mut commands = plain(words.with(&[verb.as_slice(), rest.tokens].concat()))?;
        if let ([Command::Click(control, _)], true) = (&mut commands[..], rest.find(pattern!("its|it")).is_some()) {
            *control = owned(control.clone(), m.get('a'));
        }
        // In `Open the folder by double-clicking it`, "it" is the folder.
        if let Some(aim) = m.get('a').filter(|aim| rest.is(pattern!("[on] it")) && !aim.is(pattern!("it"))) {
            let aim = object(aim.skip(pattern!("to")))?;
            commands.iter_mut().for_each(|command| command.targets_mut(&mut |it| it.clone_from(&aim)));
        }
        Some(commands)
    })
}

/// `Click the Title field to close the menu`: the aim adds nothing to the action.
pub(super) fn without_purpose(words: Words<'_>) -> Option<Words<'_>> {
    let remark = pattern!(
        "c=((<click>|<press>|hover|open|close) *) [,] \
         ~ (so [that] (it|they|the) *|when (the|a) _ [_] (appears|opens|shows [up]|pops up))|\
         c=((<click>|<press>|hover|open|<type>|<select>) _ * ) ~ (below|above|between the two _)|\
         c=(<set> * to *) [,] (using|with|via|by (dragging|moving|sliding|typing in)) (the|its) [_ [_]] \
         (dropdown|slider|picker|select|stepper|box|field|input|calendar|handle) [<where> (the|its) %]|\
         c=(wait * (second|seconds)) (for|so|to let) *|c=(submit the form) without *"
    );
    if let Some(action) = words.read(remark, |m| m.get('c')) {
        return Some(action).filter(|_| words.part(action.len()..).find(pattern!("<seam> <verb>")).is_none());
    }
    words.read(pattern!("{c} [a=(again|once more)] [,] [in order] ~ to ~ p=((<verb>|<aim>|<result-verb>|narrow|advance|step|jump|say|indicate|agree) [*]|_ (it|them) [*])"), |m| {
        let (action, purpose) = (m.get('c')?, m.get('p')?);
        let object = action.after(pattern!("_ [on] [<the>]"))?;
        let named = target::trailing_noun(object).is_some_and(|(_, name)| !name.is_empty());
        let is_whole = named
            || m.has('a')
            || action.starts(pattern!("<click>"))
                && !object.starts(pattern!("<verb>|back|how|link"))
                && (object.len() > 1 || action.find(pattern!("the")).is_some())
                && !object.has_capital()
            || action.last().is_some_and(|last| last.is_quoted())
            || action.starts(pattern!("swipe|scroll|refresh|reload"))
            || purpose.starts(pattern!("_ (it|them)"))
            // `Add to order in the first row` is a label and its place.
            || action.starts(pattern!("<click>|<press>"))
                && if object.starts(pattern!("!(right|double|long) <verb>|back|how|link")) {
                    purpose.len() > 2 && object.has_capital() && !purpose.starts(pattern!("_ (<where>|for|of)"))
                        || purpose.len() > 2 && !object.starts(pattern!("back|how|link")) && purpose.starts(pattern!("_ <the>"))
                } else {
                    purpose.len() > 2 && !purpose.starts(pattern!("_ (<where>|for|of) the")) || object.has_capital() && purpose.is(pattern!("sort|edit|expand|collapse|open|<select>|continue"))
                }
            || action.starts(pattern!("<press>")) && key::chord(&object.trim(pattern!("key")).written()).is_some()
            || object.has_capital()
                && purpose.starts(pattern!(
                    "confirm|submit|save|proceed|close|finish|dismiss|cancel|apply|(log|sign) in|login"
                ))
            || purpose.starts(pattern!("_ [!(<where>|from|into|for|of|to) _] (the|it|a|an|its|their)")) && target::trailing_noun(object).is_none()
            || action.starts(pattern!("tick|check")) && purpose.starts(pattern!("say|indicate|agree|accept|confirm"));
        let takes_to = action
            .starts(pattern!("<set>|<go>|wait|drag|move|switch|pinch|append|add|upload|attach|slide|send"))
            || action.is(pattern!("scroll [_]"));
        // To get to a figure may take any number of clicks.
        let has_more = purpose.find(pattern!("<seam>|:|until|if|when|unless")).is_some()
            || purpose.find(pattern!("<finite>")).is_some() && !purpose.starts(pattern!("say|indicate"))
            || purpose.starts(pattern!("(get to|reach) #|_ [!<the> _] (button|link|tab|option|checkbox) (<where>|for|of)"));
        (is_whole && !takes_to && !has_more && !object.is_empty()).then_some(action)
    })
}

/// `Close the dialog with its x`, `Confirm with OK`, `Save using the button at the top`
pub(super) fn with_control(words: Words<'_>) -> Option<Vec<Command>> {
    let wording = pattern!(
        "(c=(close|dismiss)|v=<aim>|g=(<go> to)) [{a}] (with|u=(using|via)) {t}|\
         open {a} u=from t=(the % (icon|button) [*])|use {t} to (c=(close|dismiss)|!(open|<go>) <aim>) [{a}]"
    );
    words.read(wording, |m| {
        let (aim, control) = (m.get('a'), m.get('t')?);
        // Which of its arrows leads to a page, only the aim says.
        let is_pager = m.has('g') && control.starts(pattern!("the (arrow|arrows|buttons|links)"));
        if is_pager || aim.is_some_and(|aim| aim.find(pattern!("<seam>")).is_some()) {
            return None;
        }
        let is_cross =
            target::head_words(control).is(pattern!("[the|its] [little|small] (x|×|cross|close) [button|icon]"));
        if let Some(closed) = aim.filter(|aim| m.has('c') && is_cross && !aim.is(pattern!("it"))) {
            return one(Command::Close(object(closed)?));
        }
        let mut pressed = object(control)?;
        // In `Log out using the link in the header`, the aim is the link's name.
        if let Description { name: None, noun: Some(Noun::Button | Noun::Link), ordinal: None, .. } =
            pressed.readings[0]
        {
            let name = match aim {
                Some(aim) if m.has('g') => object(aim)?.readings.remove(0).name,
                _ => m.get('v').map(Words::text),
            };
            let named = name.map(|name| Description { name: Some(name), ..pressed.readings[0].clone() });
            pressed.readings.splice(..0, named);
        }
        // `Open the row with the red icon` says which row.
        let is_means = m.has('u')
            || !words.starts(pattern!("open|expand|collapse|add|create|view|show|<go> to !(the _ page)"))
            || control.starts(pattern!("its"))
            || control.find(pattern!("its|it")).is_some_and(|at| !control.part(at - 1..).is(pattern!("(in|on) it")))
            || words.starts(pattern!("open|expand|collapse|show"))
                && aim.is_some_and(|aim| {
                    aim.before(pattern!(
                        "menu|sidebar|navigation|nav|drawer|panel|dialog|picker|calendar|search|settings|filters|form"
                    ))
                    .is_some()
                });
        let is_button = matches!(target::noun(&pressed), Some(Noun::Button | Noun::Link | Noun::Icon))
            || is_cross
            || target::head_words(control)
                .end()
                .is(pattern!("~ (arrow|pencil|bin|can|tick|chevron|cog|gear|plus|logo)"))
            || words.starts(pattern!("(confirm|answer|accept) [it|the _] with"))
                && target::noun(&pressed).is_none()
                && (control.has_capital() || control.has_quote());
        let clicked = Command::Click(owned(pressed, aim), Click::default());
        (is_button && is_means).then(|| vec![clicked])
    })
}

/// In `Remove the chip with its x`, "its" is the chip's. `Delete Ann with the bin icon` also says whose icon.
fn owned(mut control: Target, aim: Option<Words<'_>>) -> Target {
    let Some((aim, owner)) = aim.and_then(|aim| Some((aim, object(aim.skip(pattern!("by")))?))) else { return control };
    let is_owned = target::bind(&mut control, &owner);
    let is_named = aim.has_quote() || aim.iter().any(|word| word.capital);
    if !is_owned && is_named && control.readings[0].relations.is_empty() {
        Place::by(RelationKind::Of, owner).prefer(&mut control);
    }
    control
}

/// `Use the Status dropdown to choose Open`, `Use the pager to go to page 2`
pub(super) fn by_use(words: Words<'_>) -> Option<Vec<Command>> {
    words.read(
        pattern!("use t=(!(* (key|keys|keyboard) to) *) to c=((s=<select>|g=(<go>|open)|f=(find|look (for|up))) {r})"),
        |m| {
            let (action, means) = (m.get('c')?, m.get('t')?);
            let action = if m.has('f') { m.get('r')?.between(&["search", "for"], &[]) } else { action.to_vec() };
            plain(words.with(&[action, means.between(&[if m.has('s') { "from" } else { "using" }], &[])].concat()))
        },
    )
}
