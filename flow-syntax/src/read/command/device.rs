//! The device, the browser's emulation of one, and the app as a whole.

use super::one;
use crate::read::value;
use crate::words::{Match, Rules, Words, pattern};
use crate::{AppCommand, Command, DeviceState, HardwareButton, Reset, Text, Viewport};

pub(super) static RULES: Rules<Vec<Command>> = Rules::new(&[
    (
        "(open|launch|start|load|resume|foreground|reopen) <app>|(open|launch|start) [the|a] ~ browser|\
         bring <app> (to the (front|foreground)|back)|(return|<go> back|switch back) to <app>",
        |_| app(AppCommand::Launch(None)),
    ),
    ("(open|launch|start|switch to) [the] (~ (app|application) n=_|{n} ~ (app|application))", |m| {
        let name = m
            .get('n')
            .filter(|name| {
                name.len() <= 3 && !name.is(pattern!("<url>|<screen>|menu|settings|switcher|drawer"))
                    || m.words.before(pattern!("app|application")).is_some() && name.len() <= 3
            })
            .filter(|name| name.find(pattern!("in|on|the|a|and")).is_none())?;
        app(AppCommand::Launch(Some(value::value(name)?)))
    }),
    ("(close|quit|kill|terminate|stop|exit|force-stop|force (stop|quit|close)) <app>", |_| app(AppCommand::Terminate)),
    ("(send|put|move) <app> (to|in|into) [the] background|(background|minimize|minimise) <app>", |_| {
        app(AppCommand::Background)
    }),
    ("(relaunch|restart) [<app>]|(close|kill|quit) and (reopen|relaunch|restart) <app>", |m| {
        (m.words.len() > 1 || m.words.is(pattern!("relaunch")))
            .then(|| vec![Command::App(AppCommand::Reset(Reset::Relaunch))])
    }),
    (
        "(clear|reset|wipe|delete) [the|all] (app|app's|application|browser|site) (data|state|storage) [and \
         (restart|relaunch) [<app>|it]]|reset <app>",
        |_| app(AppCommand::Reset(Reset::ClearData)),
    ),
    ("(reinstall|re-install) [<app>]", |_| app(AppCommand::Reset(Reset::Reinstall))),
    ("(open|follow|launch|<go> to) [the|a] (deeplink|deep link|deep-link) [:] u=_", |m| {
        app(AppCommand::Deeplink(m.get('u')?.literal()))
    }),
    ("(hide|dismiss|close) [the] [on-screen|soft|virtual] keyboard", |_| one(Command::HideKeyboard)),
    (
        "(<press>|<click>|use) [on] [the] (hardware|device|device's|android|ios|system|phone|phone's|physical) \
         b=(back|home) [button|key]|<press> [the] b=(back|home) button|<press> b=back [key]|go b=home",
        |m| {
            one(Command::Hardware(if m.get('b')?.is(pattern!("back")) {
                HardwareButton::Back
            } else {
                HardwareButton::Home
            }))
        },
    ),
    ("(<press>|<click>|open) [the] [hardware] (app switcher|recent apps|recents) [button|key]", |_| {
        one(Command::Hardware(HardwareButton::AppSwitcher))
    }),
    ("<press> [the] [hardware] volume (u=up|down) [button|key]", |m| {
        one(Command::Hardware(if m.has('u') { HardwareButton::VolumeUp } else { HardwareButton::VolumeDown }))
    }),
    (
        "(switch|change|set) [<device>] [back] to ~ (d=dark|light) (mode|appearance)|\
         (use|emulate) [the] (d=dark|light) (mode|appearance|color scheme|colour scheme)|\
         <set> [the] (device|system) (appearance|theme) to (d=dark|light)",
        |m| state(DeviceState::DarkMode(m.has('d'))),
    ),
    (
        "((turn|switch|toggle) (y=on|off)|y=enable|disable) [the] {f}|\
         (turn|switch|toggle|set) [the] {f} [to|back] (y=on|off)",
        |m| facet(m.get('f')?, m.has('y')),
    ),
    (
        "(go|switch|set <device>|take <device>) [back] (y=offline|online)|\
         (y=(disconnect|cut)|reconnect|restore) [from|to] the (network|internet) [connection]",
        |m| state(DeviceState::Offline(m.has('y'))),
    ),
    (
        "(rotate|flip|turn|switch|<set>) [<device>] [[the] [device|screen] ~ orientation] [back] (to|into) \
         (l=landscape|portrait) [mode|orientation]",
        |m| state(DeviceState::Landscape(m.has('l'))),
    ),
    (
        "(<set>|mock|simulate) [the|my] [device|device's|gps|current] (location|geolocation|position) to \
         ((latitude|lat) [:] a=# [,] [and] (longitude|lon|lng|long) [:] o=#|(longitude|lon|lng|long) [:] o=# [,] \
         [and] (latitude|lat) [:] a=#|a=# , o=#)",
        location,
    ),
    (
        "(y=(grant|allow|give)|deny|revoke|block|refuse) [<app>] [the] (p=(_ [_]) ~ (permission|permissions|\
         access)|(permission|access) (to|for) [use] [the] p=(_ [_]))",
        |m| {
            let name = m.get('p').filter(|name| !name.starts(pattern!("the|<vague>")))?.literal();
            let name = if m.get('p')?.has_quote() { name } else { Text::quoted(name.plain().to_lowercase()) };
            state(DeviceState::Permission(name, m.has('y')))
        },
    ),
    ("set [the] clipboard [text] to {v}|(copy|put) v=\" (to|on|onto|in|into) [the] clipboard", |m| {
        state(DeviceState::Clipboard(value::value(m.get('v')?)?))
    }),
    (
        "(<set>|resize) [the] (viewport|window|browser [window]|screen) [size] to {s}|\
         use [a|an|the] {s} viewport|i have a screen that is {s}",
        |m| {
            let (width, height) = value::size(m.get('s')?)?;
            if m.words.story().in_terminal && m.words.find(pattern!("viewport|browser")).is_none() {
                return one(Command::Resize(width.try_into().ok()?, height.try_into().ok()?));
            }
            state(DeviceState::Viewport(Viewport { width, height }))
        },
    ),
]);

fn app(command: AppCommand<Text>) -> Option<Vec<Command>> {
    one(Command::App(command))
}

fn state(state: DeviceState<Text>) -> Option<Vec<Command>> {
    one(Command::Device(state))
}

/// `Turn on dark mode` is left to mean the app's own switch; `Switch to dark mode` means the device.
fn facet(words: Words<'_>, on: bool) -> Option<Vec<Command>> {
    match () {
        () if words.is(pattern!("(airplane|aeroplane|flight) mode")) => state(DeviceState::AirplaneMode(on)),
        () if words.is(pattern!("[device|device's] (wifi|wi-fi)")) => state(DeviceState::Wifi(on)),
        () if words.is(pattern!("(device|device's|system) dark mode")) => state(DeviceState::DarkMode(on)),
        () if words.is(pattern!("~ (network|internet) [connection]")) => state(DeviceState::Offline(!on)),
        () => None,
    }
}

fn location(m: &Match<'_>) -> Option<Vec<Command>> {
    let (latitude, longitude) = (m.get('a')?[0].number()?, m.get('o')?[0].number()?);
    if latitude.abs() > 90.0 || longitude.abs() > 180.0 {
        return m.words.refuse("is no place on Earth", "Set the location to latitude 48.85, longitude 2.35");
    }
    state(DeviceState::Location { latitude, longitude })
}
