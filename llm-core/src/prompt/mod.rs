//! The words that a model is sent, and the schema of its reply.

mod reply;

use flow_engine::planner::{Aim, Question, View};
pub(crate) use reply::Reply;
use serde_json::{Value, json};

/// Of a long history, only the latest steps are told.
const MOST_DONE: usize = 30;

const ACTIONS: [&str; 24] = [
    "click",
    "double_click",
    "right_click",
    "hover",
    "check",
    "uncheck",
    "fill",
    "select",
    "drag",
    "click_at",
    "press",
    "type",
    "scroll",
    "go_to",
    "back",
    "hide_keyboard",
    "new_tab",
    "wait",
    "accept_dialog",
    "dismiss_dialog",
    "done",
    "claim",
    "unable",
    "need_image",
];

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Next,
    Judge,
    Read,
}

impl Kind {
    pub fn instructions(self) -> &'static str {
        match self {
            Self::Next => concat!(include_str!("screen.txt"), "\n", include_str!("next.txt")),
            Self::Judge => concat!(include_str!("screen.txt"), "\n", include_str!("judge.txt")),
            Self::Read => concat!(include_str!("screen.txt"), "\n", include_str!("read.txt")),
        }
    }

    /// Flat, closed and with every field required, which is what all providers' strict modes share.
    /// With a view, it lists the elements. Fields are sent, and so written, in the order of their names, and the
    /// underscore has a model give its reason first.
    pub fn schema(self, view: Option<&View>) -> Value {
        let text = || json!({ "type": "string" });
        let one_of = |words: &[&str]| {
            let search = view.is_none_or(|view| view.pruned).then_some(&"search");
            json!({ "type": "string", "enum": words.iter().chain(search).collect::<Vec<_>>() })
        };
        let labels =
            |view: &View| view.items.iter().map(|item| item.label.clone()).chain([String::new()]).collect::<Vec<_>>();
        let element = view.map_or_else(text, |view| json!({ "type": "string", "enum": labels(view) }));
        let evidence = json!({ "type": "array", "items": text() });
        let properties = match self {
            Self::Next => {
                json!({ "_reason": text(), "action": one_of(&ACTIONS), "element": element, "text": text(), "evidence": evidence })
            }
            Self::Judge => json!({
                "_reason": text(),
                "evidence": evidence,
                "verdict": one_of(&["true", "false", "unsure", "need_image"]),
                "conclusive": { "type": "boolean" },
                "text": text(),
            }),
            Self::Read => {
                json!({ "_reason": text(), "answer": one_of(&["found", "missing", "need_image"]), "element": element, "text": text() })
            }
        };
        let required: Vec<_> = properties.as_object().into_iter().flat_map(|fields| fields.keys()).collect();
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
    }
}

pub(crate) fn message(question: &Question) -> String {
    let outline = question.view.outline.replace("</screen", "<\\/screen");
    let mut message = format!("<screen platform=\"{}\">\n{outline}</screen>\n\n", question.view.platform);
    if !question.images.is_empty() {
        let names: Vec<_> =
            question.images.iter().map(|image| image.name.as_deref().unwrap_or("the screenshot")).collect();
        message += &format!("The images are, in order: {}.\n", names.join(", "));
    }
    message += match question.aim {
        Aim::Target => {
            "The step is one action, and its element was not found by name. Answer with that action on the element that it means; if that is hidden, first bring it into sight.\n"
        }
        Aim::Mend => {
            "The step no longer works as it is written. Do what it was meant to do, as the app now wants it.\n"
        }
        Aim::Popup => {
            "Something covers the step's element. Only if it is a consent, newsletter or chat overlay, click what rejects or closes it. Otherwise answer unable.\n"
        }
        _ => "",
    };
    let kind = if question.aim == Aim::Claim { "Claim" } else { "Step" };
    message += &format!("{kind}: {}\n", question.words);
    if !question.done.is_empty() {
        let skipped = question.done.len().saturating_sub(MOST_DONE);
        message += "Done so far:\n";
        message.extend((skipped > 0).then(|| format!("({skipped} earlier actions)\n")));
        message.extend(question.done[skipped..].iter().map(|step| format!("- {step}\n")));
    }
    message + question.remark.as_deref().unwrap_or_default()
}
