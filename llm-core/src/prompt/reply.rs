//! Reads a model's reply into the engine's types. What is not plainly one of them is an error.

use flow_engine::planner::{Act, Answer, Judgement, Next, Value};
use flow_engine::syntax::{Chord, Direction, Key, Modifiers};
use serde_json::{Deserializer, Map, Value as Json};

const KEYS: [(&str, Key); 14] = [
    ("enter", Key::Enter),
    ("tab", Key::Tab),
    ("escape", Key::Escape),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("space", Key::Char(' ')),
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("home", Key::Home),
    ("end", Key::End),
    ("pageup", Key::PageUp),
    ("pagedown", Key::PageDown),
];

pub(crate) struct Reply(Map<String, Json>);

impl Reply {
    /// The one JSON object in a text, whatever fence, prose or thinking is around it.
    pub fn within(text: &str) -> Result<Self, String> {
        let mut rest = text.rsplit("</think>").next().unwrap_or(text);
        let mut objects = Vec::new();
        while let Some(start) = rest.find('{') {
            let mut stream = Deserializer::from_str(&rest[start..]).into_iter::<Map<String, Json>>();
            let object = stream.next().and_then(Result::ok);
            rest = &rest[start + if object.is_some() { stream.byte_offset() } else { 1 }..];
            objects.extend(object.filter(|object| !objects.contains(object)));
        }
        match <[_; 1]>::try_from(objects) {
            Ok([only]) => Ok(Self(only)),
            Err(_) => Err("the reply is not one JSON object".into()),
        }
    }

    fn field(&self, name: &str) -> String {
        match self.0.get(name) {
            Some(Json::String(text)) => text.clone(),
            None | Some(Json::Null) => String::new(),
            Some(other) => other.to_string(),
        }
    }

    fn word(&self, name: &str) -> String {
        self.field(name).trim().to_lowercase()
    }

    fn number(&self, name: &str) -> Result<usize, String> {
        let text = self.field(name);
        let digits = text.rsplit('#').next().unwrap_or_default().split_whitespace().next();
        digits
            .and_then(|digits| digits.parse().ok())
            .ok_or_else(|| format!("\"{name}\" must end in the #number of an element"))
    }

    fn evidence(&self) -> Vec<String> {
        let quotes = match self.0.get("evidence") {
            Some(Json::Array(quotes)) => &quotes[..],
            Some(one) => std::slice::from_ref(one),
            None => &[],
        };
        let bare =
            |quote: &str| quote.strip_prefix('"').and_then(|quote| quote.strip_suffix('"')).unwrap_or(quote).to_owned();
        quotes.iter().filter_map(Json::as_str).map(str::trim).filter(|quote| !quote.is_empty()).map(bare).collect()
    }

    /// The answers that every kind of question has.
    fn aside<T>(&self, field: &str) -> Result<Answer<T>, String> {
        match self.word(field).as_str() {
            "unable" | "unsure" | "missing" => Ok(Answer::Unable(self.field("_reason"))),
            "need_image" => Ok(Answer::NeedsImage),
            "search" => Ok(Answer::Search(self.field("text"))),
            _ => Err(format!("\"{field}\" is none of the words on offer")),
        }
    }

    pub fn into_next(self) -> Result<Answer<Next>, String> {
        let (element, text) = (|| self.number("element"), self.field("text"));
        let act = match self.word("action").as_str() {
            "done" => {
                return Ok(Answer::Given(Next::Done { summary: self.field("_reason"), evidence: self.evidence() }));
            }
            "claim" => return Ok(Answer::Given(Next::Claim)),
            "click" => Act::Click(element()?),
            "double_click" => Act::DoubleClick(element()?),
            "right_click" => Act::ContextClick(element()?),
            "hover" => Act::Hover(element()?),
            "check" => Act::Tick(element()?, true),
            "uncheck" => Act::Tick(element()?, false),
            "fill" => Act::Fill(element()?, text),
            "select" => Act::Select(element()?, text),
            "drag" => Act::Drag(element()?, self.number("text")?),
            "click_at" => Act::ClickAt(element()?, point(&text).ok_or("\"text\" must be x,y in percent")?),
            "press" => Act::Press(chord(&text).ok_or("\"text\" must name a key")?),
            "type" | "go_to" if text.is_empty() => return Err("\"text\" is empty".into()),
            // Models often say `type` for a field that they name.
            "type" => element().map_or(Act::Type(text.clone()), |element| Act::Fill(element, text)),
            "scroll" => Act::Scroll(
                element().ok(),
                direction(&self.word("text")).ok_or("\"text\" must be up, down, left or right")?,
            ),
            "go_to" => Act::GoTo(text),
            "hide_keyboard" => Act::HideKeyboard,
            "back" => Act::Back,
            "new_tab" => Act::NewTab,
            "wait" => Act::Wait,
            "accept_dialog" => Act::Answer(true, Some(text).filter(|text| !text.is_empty())),
            "dismiss_dialog" => Act::Answer(false, None),
            _ => return self.aside("action"),
        };
        Ok(Answer::Given(Next::Act(act)))
    }

    pub fn into_judgement(self) -> Result<Answer<Judgement>, String> {
        let Ok(holds) = self.word("verdict").parse() else { return self.aside("verdict") };
        let conclusive = self.word("conclusive") == "true";
        Ok(Answer::Given(Judgement { holds, reason: self.field("_reason"), evidence: self.evidence(), conclusive }))
    }

    pub fn into_value(self) -> Result<Answer<Value>, String> {
        match self.word("answer").as_str() {
            "found" => Ok(Answer::Given(Value { item: self.number("element")?, text: self.field("text") })),
            _ => self.aside("answer"),
        }
    }
}

fn point(text: &str) -> Option<(f32, f32)> {
    let fraction = |percent: &str| Some(percent.trim().trim_end_matches('%').parse::<f32>().ok()? / 100.0);
    let (x, y) = text.split_once(',')?;
    fraction(x).zip(fraction(y))
}

fn direction(word: &str) -> Option<Direction> {
    let all =
        [("up", Direction::Up), ("down", Direction::Down), ("left", Direction::Left), ("right", Direction::Right)];
    all.into_iter().find(|known| known.0 == word).map(|known| known.1)
}

fn chord(text: &str) -> Option<Chord> {
    let (held, name) = text.trim().rsplit_once('+').filter(|(_, name)| !name.is_empty()).unwrap_or(("", text.trim()));
    let mut modifiers = Modifiers::default();
    for modifier in held.to_lowercase().split('+').filter(|modifier| !modifier.is_empty()) {
        *match modifier {
            "control" | "ctrl" => &mut modifiers.control,
            "alt" => &mut modifiers.alt,
            "shift" => &mut modifiers.shift,
            _ => return None,
        } = true;
    }
    let lower = name.to_lowercase();
    let named = KEYS.into_iter().find(|known| known.0 == lower.trim_start_matches("arrow")).map(|known| known.1);
    let function =
        || lower.strip_prefix('f')?.parse().ok().filter(|number| (1..=12).contains(number)).map(Key::Function);
    let letter = || if modifiers.control || modifiers.alt { &lower } else { name }.parse().ok().map(Key::Char);
    named.or_else(function).or_else(letter).map(|key| Chord { modifiers, key })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next(text: &str) -> Result<Answer<Next>, String> {
        Reply::within(text)?.into_next()
    }

    #[test]
    fn a_reply_is_found_in_any_wrapping() {
        let object = r#"{"action":"click","element":"button \"Bed #2 {a}\" #7"}"#;
        for text in [
            object.to_owned(),
            format!("```json\n{object}\n```"),
            format!("Sure {{so}}:\n{object} Bye"),
            format!("<think>{{\"action\":\"done\"}}</think>{object}"),
        ] {
            assert_eq!(next(&text), Ok(Answer::Given(Next::Act(Act::Click(7)))), "{text}");
        }
    }

    #[test]
    fn what_is_not_one_plain_answer_is_an_error() {
        for text in [
            "",
            "Yes",
            "{}",
            r#"{"action":"done""#,
            r#"{"action":"done"} {"action":"unable"}"#,
            r#"{"action":"click","element":"Save"}"#,
            r#"{"action":"script","text":"1"}"#,
        ] {
            assert!(next(text).is_err(), "{text}");
        }
        for text in [r#"{"verdict":"probably true"}"#, r#"{"verdict":null}"#, r#"{"evidence":["a"]}"#] {
            assert!(Reply::within(text).and_then(Reply::into_judgement).is_err(), "{text}");
        }
    }
}
