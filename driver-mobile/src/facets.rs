//! What each system can't do, and why. The same reasons serve before a flow starts and while it runs.

use flow_engine::DriverError;
use flow_engine::action::{
    AppCommand, Click, DeviceState, Dialect, Distance, HardwareButton, Modifiers, MouseButton, Reset,
};
use flow_engine::syntax::{Command, Part};

use crate::Os;

pub(crate) const NO_UPLOAD: &str =
    "a phone has no file fields: name the file as ${file:…} to put it on the device, then pick it in the app";
pub(crate) const NO_BUILD: &str =
    "reinstalling needs a build: give its path as `app` (--app), in place of the app's id";
pub(crate) const NO_LENGTH: &str = "a phone doesn't tell how long a list is, so it can't scroll by a percentage";

/// The name that flows use, the service on iOS, and Android's permissions, of which an app asks for some.
const PERMISSIONS: [(&str, Option<&str>, &[&str]); 14] = [
    ("camera", Some("camera"), &["CAMERA"]),
    ("microphone", Some("microphone"), &["RECORD_AUDIO"]),
    ("location", Some("location"), &["ACCESS_COARSE_LOCATION", "ACCESS_FINE_LOCATION"]),
    ("geolocation", Some("location"), &["ACCESS_COARSE_LOCATION", "ACCESS_FINE_LOCATION"]),
    ("contact", Some("contacts"), &["READ_CONTACTS", "WRITE_CONTACTS"]),
    ("calendar", Some("calendar"), &["READ_CALENDAR", "WRITE_CALENDAR"]),
    ("photo", Some("photos"), &["READ_MEDIA_IMAGES", "READ_MEDIA_VIDEO", "READ_EXTERNAL_STORAGE"]),
    ("notification", Some("notifications"), &["POST_NOTIFICATIONS"]),
    ("motion", Some("motion"), &["ACTIVITY_RECOGNITION"]),
    ("reminder", Some("reminders"), &[]),
    ("tracking", Some("usertracking"), &[]),
    ("storage", None, &["READ_EXTERNAL_STORAGE", "WRITE_EXTERNAL_STORAGE"]),
    ("bluetooth", None, &["BLUETOOTH_CONNECT", "BLUETOOTH_SCAN"]),
    ("phone", None, &["CALL_PHONE", "READ_PHONE_STATE"]),
];

pub(crate) fn lacks<T>(reason: impl Into<String>) -> Result<T, DriverError> {
    Err(DriverError::Unsupported(reason.into()))
}

pub(crate) fn check_command(os: Os, command: &Command, has_build: bool) -> Result<(), DriverError> {
    match command {
        Command::Click(_, click) => check_click(*click),
        Command::Hover(_) => lacks("a touch screen has no pointer to hover with"),
        Command::Forward | Command::Refresh | Command::SwitchTab(_) | Command::NewTab(_) | Command::CloseTab => {
            lacks("an app has no browser's history or tabs")
        }
        Command::SetCookie(..) | Command::DeleteCookie(_) => lacks("an app has no cookies"),
        Command::Script(_) => lacks("an app runs no JavaScript; use run_appium_script"),
        Command::Native(Dialect::Playwright, _) => lacks("a phone takes no Playwright command; use run_appium_script"),
        Command::Scroll(_, _, Distance::Percent(1..100)) => lacks(NO_LENGTH),
        Command::App(AppCommand::Reset(Reset::Reinstall)) if !has_build => lacks(NO_BUILD),
        Command::Hardware(button) => check_button(os, *button),
        Command::Device(DeviceState::Permission(name, _)) => match name.parts.as_slice() {
            [Part::Literal(name)] => permission_names(os, name).map(drop),
            _ => Ok(()),
        },
        Command::Device(state) => check_state(os, state),
        _ => Ok(()),
    }
}

pub(crate) fn check_click(click: Click) -> Result<(), DriverError> {
    if click.button != MouseButton::Left || click.modifiers != Modifiers::default() {
        return lacks("a touch screen has no mouse buttons or modifier keys; try a long press");
    }
    Ok(())
}

pub(crate) fn check_button(os: Os, button: HardwareButton) -> Result<(), DriverError> {
    match (os, button) {
        (Os::Ios, HardwareButton::AppSwitcher) => lacks("Appium has no way to open the app switcher on iOS"),
        _ => Ok(()),
    }
}

pub(crate) fn check_state<T>(os: Os, state: &DeviceState<T>) -> Result<(), DriverError> {
    match (os, state) {
        (_, DeviceState::Viewport(_)) => lacks("a phone's screen has a fixed size"),
        (Os::Ios, DeviceState::AirplaneMode(_)) => lacks("Appium has no way to set airplane mode on iOS"),
        (Os::Ios, DeviceState::Wifi(_)) => lacks("Appium has no way to switch Wi-Fi on iOS"),
        (Os::Ios, DeviceState::Offline(_)) => lacks("Appium has no way to cut the network on iOS"),
        _ => Ok(()),
    }
}

/// What the system calls a permission. Android's own names, which have dots, pass as they are.
pub(crate) fn permission_names(os: Os, name: &str) -> Result<Vec<String>, DriverError> {
    if os == Os::Android && name.contains('.') {
        return Ok(vec![name.to_owned()]);
    }
    let names_of = |&(_, service, android): &(&str, Option<&str>, &[&str])| -> Vec<String> {
        match os {
            Os::Android => android.iter().map(|each| format!("android.permission.{each}")).collect(),
            Os::Ios => service.map(String::from).into_iter().collect(),
        }
    };
    let words = name.to_lowercase();
    let is_meant = |known: &str| words.split_whitespace().any(|word| word.trim_end_matches('s') == known);
    match PERMISSIONS.iter().find(|row| is_meant(row.0)).map(names_of) {
        Some(names) if !names.is_empty() => Ok(names),
        _ => {
            let known: Vec<_> = PERMISSIONS.iter().filter(|row| !names_of(row).is_empty()).map(|row| row.0).collect();
            lacks(format!("{os} has no permission {name:?} that can be set; it has {}", known.join(", ")))
        }
    }
}
