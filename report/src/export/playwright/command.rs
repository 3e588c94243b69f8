//! Commands as calls of Playwright.

use flow_engine::syntax::{
    AppCommand, Chord, Click, Command, DeviceState, Direction, Distance, DragEnd, HardwareButton, Key, MouseButton,
    Reset, TabName, Target, Text,
};

use super::locator::{self, Usual};
use super::{Code, string, value};

const LONG_PRESS_MS: u128 = 800;
/// Further than any page scrolls.
const ALL_THE_WAY: f64 = 1e7;

pub(super) fn code(command: &Command) -> Code {
    let refusal = || format!("the action `{command}`");
    let field = |target| locator::code(target, Usual::Field);
    let pressable = |target| locator::code(target, Usual::Pressable);
    let action = match command {
        Command::GoTo(address) => return Ok(format!("flow.goTo({})", value(address)?)),
        Command::App(AppCommand::Launch(None)) => return Ok("flow.goTo(\"\")".into()),
        Command::Settle | Command::HideKeyboard => return Ok("flow.settle()".into()),
        Command::Sleep(time) => return Ok(format!("flow.page.waitForTimeout({})", time.as_millis())),
        Command::Answer(accept, None) => return Ok(format!("flow.answer({accept})")),
        Command::Answer(accept, Some(text)) => return Ok(format!("flow.answer({accept}, {})", value(text)?)),
        Command::SwitchTab(TabName::New) => return Ok("flow.switchTab()".into()),
        Command::SwitchTab(TabName::At(ordinal)) => return Ok(format!("flow.switchTab({})", locator::index(*ordinal))),
        Command::CloseTab => "flow.page.close()".into(),
        Command::Back | Command::Hardware(HardwareButton::Back) => "flow.page.goBack()".into(),
        Command::Forward => "flow.page.goForward()".into(),
        Command::Refresh | Command::App(AppCommand::Reset(Reset::Relaunch)) => "flow.page.reload()".into(),
        Command::App(AppCommand::Reset(_)) => "flow.clearData()".into(),
        Command::Click(target, click) => format!("{}.click({})", pressable(target)?, manner(*click)),
        Command::LongPress(target, time) => {
            format!("{}.click({{ delay: {} }})", pressable(target)?, time.map_or(LONG_PRESS_MS, |it| it.as_millis()))
        }
        Command::Hover(target) => format!("{}.hover()", pressable(target)?),
        Command::Fill(target, text) | Command::Set(target, text) => {
            format!("flow.fill({}, {})", field(target)?, value(text)?)
        }
        Command::Clear(target) => format!("{}.clear()", field(target)?),
        Command::Type(text) => format!("flow.type({})", value(text)?),
        Command::Paste(text) => format!("flow.page.keyboard.insertText({})", value(text)?),
        Command::Press(chord) => format!("flow.page.keyboard.press({})", string(&keys(*chord))),
        Command::Tick(target, on) => format!("flow.tick({}, {on})", locator::code(target, Usual::Tickable)?),
        Command::Select { options, from: Some(from) } => {
            let names = options.iter().map(|option| locator::bare_name(option).ok_or_else(refusal)?);
            format!("flow.select({}, {})", field(from)?, list(names)?)
        }
        Command::Upload(files, target) => {
            let only_field = || Ok("flow.page.locator(\"input[type=file]\")".to_owned());
            let control = target.as_ref().map_or_else(only_field, pressable)?;
            format!("flow.upload({control}, {})", list(files.iter().map(value))?)
        }
        Command::Drag(target, end) => format!("flow.drag({}, {})", thing(target)?, drag_end(end).ok_or_else(refusal)??),
        Command::Scroll(pane, direction, distance) => {
            let pane = pane.as_ref().map_or(Ok("null".into()), thing)?;
            format!("flow.scroll({pane}, {})", scroll(*direction, *distance).ok_or_else(refusal)?)
        }
        Command::Find(target) => format!("{}.scrollIntoViewIfNeeded()", thing(target)?),
        Command::LogIn { username, password } => format!("flow.logIn({}, {})", value(username)?, value(password)?),
        Command::LogInWithProfile(Some(profile)) => {
            let stem = profile.to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            format!("flow.logIn(flow.env(\"{stem}_USERNAME\"), flow.env(\"{stem}_PASSWORD\"))")
        }
        Command::Device(state) => device(state).ok_or_else(refusal)??,
        _ => return Err(refusal()),
    };
    Ok(format!("flow.act(async () => {action})"))
}

fn thing(target: &Target) -> Code {
    locator::code(target, Usual::Thing)
}

fn list(items: impl Iterator<Item = Code>) -> Code {
    Ok(items.collect::<Result<Vec<_>, _>>()?.join(", "))
}

fn manner(click: Click) -> String {
    let button = match click.button {
        _ if click == Click::default() => return String::new(),
        MouseButton::Left => "left",
        MouseButton::Middle => "middle",
        MouseButton::Right => "right",
    };
    let held: Vec<_> = click.modifiers.to_string().split_terminator('+').map(string).collect();
    format!("{{ button: \"{button}\", clickCount: {}, modifiers: [{}] }}", click.count, held.join(", "))
}

fn sign(direction: Direction) -> f64 {
    if matches!(direction, Direction::Up | Direction::Left) { -1.0 } else { 1.0 }
}

fn drag_end(end: &DragEnd) -> Option<Code> {
    let (target, along) = match end {
        DragEnd::On(target) => (target, 0.5),
        DragEnd::Before(target) => (target, 0.15),
        DragEnd::After(target) => (target, 0.85),
        DragEnd::By(direction, pixels) => {
            let way = sign(*direction) * f64::from(*pixels);
            return Some(Ok(if direction.is_sideways() {
                format!("null, {way}, 0")
            } else {
                format!("null, 0, {way}")
            }));
        }
        DragEnd::Edge(_) => return None,
    };
    Some(thing(target).map(|onto| format!("{onto}, {along}")))
}

fn scroll(direction: Direction, distance: Distance) -> Option<String> {
    let (screens, pixels) = match distance {
        Distance::Screens(screens) => (f64::from(screens), 0.0),
        Distance::Pixels(pixels) => (0.0, f64::from(pixels)),
        Distance::End => (0.0, ALL_THE_WAY),
        Distance::Percent(_) => return None,
    };
    let side = if direction.is_sideways() { "left" } else { "top" };
    Some(format!("\"{side}\", {}, {}", sign(direction) * screens + 0.0, sign(direction) * pixels + 0.0))
}

fn device(state: &DeviceState<Text>) -> Option<Code> {
    Some(Ok(match state {
        DeviceState::DarkMode(is_dark) => {
            format!("flow.page.emulateMedia({{ colorScheme: \"{}\" }})", if *is_dark { "dark" } else { "light" })
        }
        DeviceState::Location { latitude, longitude } => format!(
            "flow.permit(\"geolocation\", true).then(() => flow.context.setGeolocation({{ latitude: {latitude}, longitude: {longitude} }}))"
        ),
        DeviceState::Permission(name, is_granted) => {
            let name = match &*name.plain().to_lowercase() {
                "location" | "geolocation" => "geolocation",
                "camera" => "camera",
                "microphone" => "microphone",
                "notification" | "notifications" => "notifications",
                _ => return None,
            };
            format!("flow.permit(\"{name}\", {is_granted})")
        }
        DeviceState::Clipboard(text) => return Some(value(text).map(|text| format!("flow.copy({text})"))),
        DeviceState::Offline(is_offline) => format!("flow.context.setOffline({is_offline})"),
        DeviceState::Landscape(is_wide) => format!("flow.rotate({is_wide})"),
        DeviceState::Viewport(size) => {
            format!("flow.page.setViewportSize({{ width: {}, height: {} }})", size.width, size.height)
        }
        DeviceState::AirplaneMode(_) | DeviceState::Wifi(_) => return None,
    }))
}

fn keys(Chord { modifiers, key }: Chord) -> String {
    match key {
        Key::Char(letter) => format!("{modifiers}{letter}"),
        Key::Function(number) => format!("{modifiers}F{number}"),
        Key::Up | Key::Down | Key::Left | Key::Right => format!("{modifiers}Arrow{key:?}"),
        _ => format!("{modifiers}{key:?}"),
    }
}
