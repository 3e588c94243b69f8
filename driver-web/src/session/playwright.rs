//! The Playwright commands that `run_playwright_command` can carry. The manual has their table.

use std::time::Duration;

use flow_engine::action::{Action, ActionError, Click, DeviceState, Obstacle};
use flow_engine::query::{Query, Reply};
use flow_engine::screen::{Activity, Element, NodeId, Role, States};
use flow_engine::{DriverError, Screen, Viewport};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::acting::Session;
use super::protocol::Emulation;
use crate::json::{list, text};
use crate::keyboard::parse_chord;

const PAGE_COMMANDS: &str = "add_init_script, content, emulate_media, evaluate, go_back, go_forward, goto, keyboard.insert_text, \
    keyboard.press, keyboard.type, reload, set_extra_http_headers, set_viewport_size, title, url, wait_for_function, \
    wait_for_load_state, wait_for_selector, wait_for_timeout, wait_for_url";
const LOCATOR_COMMANDS: &str = "check, clear, click, count, dblclick, fill, focus, get_attribute, hover, inner_text, input_value, \
    is_checked, is_enabled, is_visible, press, scroll_into_view_if_needed, select_option, set_input_files, text_content, type, uncheck";
const CONTEXT_COMMANDS: &str = "add_cookies, add_init_script, clear_cookies, clear_permissions, cookies, grant_permissions, \
    set_extra_http_headers, set_geolocation, set_offline";

/// A condition that no event announces is tested this often.
const POLL: Duration = Duration::from_millis(50);
const MEDIA_OPTIONS: [(&str, &str); 5] = [
    ("media", "media"),
    ("color_scheme", "prefers-color-scheme"),
    ("reduced_motion", "prefers-reduced-motion"),
    ("forced_colors", "forced-colors"),
    ("contrast", "prefers-contrast"),
];

/// One command, with the names of its arguments in snake case.
struct Call {
    name: String,
    args: Map<String, Value>,
}

fn invalid(words: impl Into<String>) -> ActionError {
    DriverError::Invalid(words.into()).into()
}

fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut after_lower = false;
    let mut characters = name.chars().peekable();
    while let Some(character) = characters.next() {
        let starts_word = after_lower || (!snake.is_empty() && characters.peek().is_some_and(char::is_ascii_lowercase));
        if character.is_ascii_uppercase() && starts_word {
            snake.push('_');
        }
        after_lower = character.is_ascii_lowercase();
        snake.push(character.to_ascii_lowercase());
    }
    snake
}

impl Call {
    /// Takes an argument that may be left out.
    fn optional<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>, ActionError> {
        let value = self.args.remove(key).map(serde_json::from_value).transpose();
        value.map_err(|error| invalid(format!("the argument \"{key}\" of {} is wrong: {error}", self.name)))
    }

    fn required<T: DeserializeOwned>(&mut self, key: &str) -> Result<T, ActionError> {
        self.optional(key)?.ok_or_else(|| invalid(format!("{} needs the argument \"{key}\"", self.name)))
    }

    /// Lets the members of an object argument stand as arguments, as both spellings are in use.
    fn spread(&mut self, key: &str) {
        if let Some(Value::Object(members)) = self.args.remove(key) {
            self.args.extend(members);
        }
    }

    /// An argument that nothing took would be ignored, and the flow would not do what it says.
    fn finish(&self) -> Result<(), ActionError> {
        match self.args.keys().find(|key| !matches!(key.as_str(), "timeout" | "wait_until")) {
            Some(key) => Err(invalid(format!("{} takes no argument \"{key}\" here", self.name))),
            None => Ok(()),
        }
    }
}

impl Session {
    pub(super) async fn playwright(&mut self, command: &Value) -> Result<Value, ActionError> {
        let args = match &command["args"] {
            Value::Null => Map::new(),
            Value::Object(args) => args.iter().map(|(key, value)| (snake_case(key), value.clone())).collect(),
            _ => return Err(invalid("\"args\" must be an object of named arguments")),
        };
        let mut call = Call { name: snake_case(text(&command["command"])), args };
        call.args.extend(command.get("selector").map(|selector| ("selector".to_owned(), selector.clone())));
        let target = command["target"].as_str().unwrap_or("page");
        if target == "keyboard" {
            call.name = format!("keyboard.{}", call.name);
        }
        let among = |commands: &str| commands.split(", ").any(|known| known == call.name);
        let value = match target {
            "page" | "keyboard" if among(PAGE_COMMANDS) => self.page_command(&mut call).await?,
            "page" | "locator" if among(LOCATOR_COMMANDS) => self.locator_command(&mut call).await?,
            "context" if among(CONTEXT_COMMANDS) => self.context_command(&mut call).await?,
            _ => {
                return Err(invalid(format!(
                    "there is no Playwright command \"{}\" for \"{target}\" here. For \"page\": {PAGE_COMMANDS}. \
                     For \"page\" or \"locator\", with a selector: {LOCATOR_COMMANDS}. For \"context\": {CONTEXT_COMMANDS}",
                    call.name
                )));
            }
        };
        call.finish().map(|()| value)
    }

    async fn page_command(&mut self, call: &mut Call) -> Result<Value, ActionError> {
        let action = match call.name.clone().as_str() {
            "goto" => Action::Navigate(self.absolute(&call.required::<String>("url")?).await?),
            "go_back" => Action::Back,
            "go_forward" => Action::Forward,
            "reload" => Action::Reload,
            "keyboard.type" | "keyboard.insert_text" => Action::Type(call.required("text")?),
            "keyboard.press" => press(call)?,
            "set_viewport_size" => {
                call.spread("viewport_size");
                Action::Device(DeviceState::Viewport(Viewport {
                    width: call.required("width")?,
                    height: call.required("height")?,
                }))
            }
            "emulate_media" => {
                for (key, feature) in MEDIA_OPTIONS {
                    if let Some(value) = call.optional::<Option<String>>(key)? {
                        let value = value.filter(|value| value != "null").unwrap_or_default();
                        self.emulate(Emulation::Media(feature, value)).await?;
                    }
                }
                return Ok(Value::Null);
            }
            "evaluate" => return Ok(self.run_script(&function_call(call)?).await?),
            "content" => return Ok(self.run_script("document.documentElement.outerHTML").await?),
            "title" => return Ok(self.screen().await?.title.into()),
            "url" => return Ok(self.screen().await?.url.into()),
            name if name.starts_with("wait_for") => return self.wait_command(call).await.map(|()| Value::Null),
            _ => return self.context_command(call).await,
        };
        call.finish()?;
        self.act(action).await.map(|_| Value::Null)
    }

    async fn absolute(&mut self, address: &str) -> Result<String, ActionError> {
        let base = url::Url::parse(&self.tab()?.url().await?).ok();
        let url = url::Url::options().base_url(base.as_ref()).parse(address);
        url.map(String::from).map_err(|_| invalid(format!("\"{address}\" is not an address")))
    }

    /// Waits without a limit of its own: the step has one.
    async fn wait_command(&mut self, call: &mut Call) -> Result<(), ActionError> {
        let state: Option<String> = call.optional("state")?;
        match call.name.as_str() {
            "wait_for_timeout" => tokio::time::sleep(Duration::from_millis(call.required("timeout")?)).await,
            "wait_for_load_state" if state.as_deref() == Some("networkidle") => {
                self.watch(|screen| matches!(screen.pulse.activity, Activity::Settled | Activity::Timers)).await?;
            }
            "wait_for_load_state" => {
                self.watch(|screen| !matches!(screen.pulse.activity, Activity::Loading(_))).await?
            }
            "wait_for_url" => {
                let pattern: String = call.required("url")?;
                let pattern = if pattern.starts_with('/') { self.absolute(&pattern).await? } else { pattern };
                self.watch(|screen| matches_glob(&pattern, &screen.url)).await?;
            }
            "wait_for_function" => {
                let test = format!("Boolean(await {})", function_call(call)?);
                while self.run_script(&test).await? != true {
                    tokio::time::sleep(POLL).await;
                }
            }
            _ => {
                let selector: String = call.required("selector")?;
                let wanted = match state.as_deref() {
                    None | Some("visible" | "attached") => true,
                    Some("hidden" | "detached") => false,
                    Some(other) => return Err(invalid(format!("there is no state \"{other}\" to wait for"))),
                };
                while self.locate_all(&selector).await?.is_empty() == wanted {
                    tokio::time::sleep(POLL).await;
                }
            }
        }
        Ok(())
    }

    async fn watch(&mut self, done: impl Fn(&Screen) -> bool) -> Result<(), ActionError> {
        loop {
            let screen = self.screen().await?;
            if done(&screen) {
                return Ok(());
            }
            self.changes(screen.pulse.revision).await?;
        }
    }

    async fn context_command(&mut self, call: &mut Call) -> Result<Value, ActionError> {
        match call.name.clone().as_str() {
            "add_cookies" => self.add_cookies(call.required("cookies")?).await?,
            "clear_cookies" => self.delete_cookie(call.optional::<String>("name")?.as_deref()).await?,
            "cookies" => {
                let Reply::StoredCookies(cookies) = self.reply_to(Query::AllCookies).await? else {
                    return Ok(Value::Null);
                };
                return Ok(json!(cookies));
            }
            "add_init_script" => self.emulate(Emulation::InitScript(call.required("script")?)).await?,
            "set_extra_http_headers" => self.emulate(Emulation::Headers(call.required("headers")?)).await?,
            "set_offline" => self.set_device(DeviceState::Offline(call.required("offline")?)).await?,
            "set_geolocation" => {
                call.spread("geolocation");
                let (latitude, longitude): (f64, f64) = (call.required("latitude")?, call.required("longitude")?);
                let accuracy: f64 = call.optional("accuracy")?.unwrap_or_default();
                self.emulate(Emulation::Location(
                    json!({"latitude": latitude, "longitude": longitude, "accuracy": accuracy}),
                ))
                .await?;
            }
            "grant_permissions" => {
                for permission in call.required::<Vec<String>>("permissions")? {
                    self.set_permission(&permission, true).await?;
                }
            }
            _ => {
                self.context.state().traces.doubt = true;
                self.context.reset_permissions().await?;
            }
        }
        Ok(Value::Null)
    }

    /// The visible nodes that a Playwright selector matches.
    async fn locate_all(&mut self, selector: &str) -> Result<Vec<NodeId>, ActionError> {
        let (engine, body) = selector.split_once('=').unwrap_or_default();
        Ok(match engine {
            "css" | "xpath" => self.select(engine, body).await?,
            "id" | "data-testid" => self.select("css", &format!("[{engine}={}]", Value::from(body))).await?,
            "text" => {
                let exact = body.strip_prefix(['"', '\'']).and_then(|rest| rest.strip_suffix(['"', '\'']));
                let fits = |element: Element| match exact {
                    Some(exact) => element.content() == exact,
                    None => element.content().to_lowercase().contains(&body.to_lowercase()),
                };
                let holds = |element: &Element| element.role != Role::Text && fits(*element);
                let tree = self.screen().await?.tree;
                tree.iter()
                    .filter(holds)
                    .filter(|element| !element.children().any(|child| holds(&child)))
                    .map(|element| element.id)
                    .collect()
            }
            _ => self.select(if selector.starts_with("//") { "xpath" } else { "css" }, selector).await?,
        })
    }

    async fn locator_command(&mut self, call: &mut Call) -> Result<Value, ActionError> {
        let selector: String = call.required("selector")?;
        let nodes = self.locate_all(&selector).await?;
        let tree = self.screen().await?.tree;
        let found = match (call.name.as_str(), nodes.as_slice()) {
            ("count", _) => return Ok(nodes.len().into()),
            ("is_visible", [] | [_]) => return Ok((!nodes.is_empty()).into()),
            (_, []) => return Err(Obstacle::Unusable(format!("nothing visible matches `{selector}`")).into()),
            (_, [node]) => tree.get(*node).ok_or(Obstacle::Gone)?,
            _ => return Err(invalid(format!("{} elements match `{selector}`", nodes.len()))),
        };
        let node = found.id;
        let actions = match call.name.clone().as_str() {
            "text_content" | "inner_text" => return Ok(found.content().into()),
            "input_value" => return Ok(found.value.as_str().into()),
            "is_checked" => return Ok(found.is(States::CHECKED).into()),
            "is_enabled" => return Ok((!found.is(States::DISABLED)).into()),
            "get_attribute" => {
                return Ok(self.read(node, "attribute", &call.required::<String>("name")?).await?.into());
            }
            "hover" => vec![Action::Aim(node.into())],
            "scroll_into_view_if_needed" => vec![Action::Reveal(node)],
            _ if found.is(States::DISABLED) => {
                return Err(Obstacle::Unusable(format!("`{selector}` is disabled")).into());
            }
            name @ ("check" | "uncheck") if found.is(States::CHECKED) == (name == "check") => Vec::new(),
            "click" | "check" | "uncheck" => vec![Action::Click(node.into(), Click::default())],
            "dblclick" => vec![Action::Click(node.into(), Click { count: 2, ..Click::default() })],
            "fill" => vec![Action::Fill(node, call.required("value")?)],
            "clear" => vec![Action::Fill(node, String::new())],
            "type" => vec![Action::Append(node, call.required("text")?)],
            "set_input_files" => {
                vec![Action::Upload(node, one_or_many(&call.required("files")?).map(Into::into).collect())]
            }
            "select_option" => vec![Action::Choose(node, self.options_named(found, call).await?)],
            name => {
                let actions = if name == "press" { vec![press(call)?] } else { Vec::new() };
                let place = self.mirror.place_of(node)?;
                self.command::<()>(&place, "focus", json!([place.id])).await?;
                actions
            }
        };
        call.finish()?;
        for action in actions {
            self.act(action).await?;
        }
        Ok(Value::Null)
    }

    async fn options_named(&mut self, select: Element<'_>, call: &mut Call) -> Result<Vec<NodeId>, ActionError> {
        let wanted: Value = call.optional("label")?.map_or_else(|| call.required("value"), Ok)?;
        let mut chosen = Vec::new();
        let options: Vec<Element> = select.subtree().filter(|element| element.role == Role::Option).collect();
        'names: for name in one_or_many(&wanted) {
            for option in &options {
                if option.names.label == name
                    || option.content() == name
                    || self.read(option.id, "attribute", "value").await?.as_deref() == Some(name)
                {
                    chosen.push(option.id);
                    continue 'names;
                }
            }
            return Err(Obstacle::Unusable(format!("it has no option \"{name}\"")).into());
        }
        Ok(chosen)
    }
}

fn one_or_many(value: &Value) -> impl Iterator<Item = &str> {
    value.as_str().into_iter().chain(list(value).iter().map(text))
}

fn press(call: &mut Call) -> Result<Action, ActionError> {
    let key: String = call.required("key")?;
    parse_chord(&key).map(Action::Press).ok_or_else(|| invalid(format!("there is no key \"{key}\"")))
}

/// Playwright calls an expression with its argument if that is a function.
fn function_call(call: &mut Call) -> Result<String, ActionError> {
    let expression: String = call.required("expression")?;
    let argument = call.optional::<Value>("arg")?.unwrap_or_default();
    Ok(format!(
        "((value) => typeof value === 'function' ? value({argument}) : value)(\n{}\n)",
        expression.trim().trim_end_matches(';')
    ))
}

/// `**` stands for anything, and `*` for anything but a slash.
fn matches_glob(pattern: &str, url: &str) -> bool {
    let Some((literal, rest)) = pattern.split_once('*') else { return pattern == url };
    let Some(url) = url.strip_prefix(literal) else { return false };
    let reach = if rest.starts_with('*') { url.len() } else { url.find('/').unwrap_or(url.len()) };
    (0..=reach).filter_map(|taken| url.get(taken..)).any(|left| matches_glob(rest.trim_start_matches('*'), left))
}
