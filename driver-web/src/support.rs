//! What a browser can't do, and why.

use flow_engine::DriverError;
use flow_engine::syntax::{AppCommand, Command, DeviceState, Dialect, HardwareButton};

/// Refuses the commands that can never work in a browser.
pub(crate) fn check(command: &Command) -> Result<(), DriverError> {
    match command {
        Command::Pinch(..) => Err(pinch()),
        Command::Hardware(button) if *button != HardwareButton::Back => Err(lacks("buttons of a phone")),
        Command::Native(Dialect::Appium, _) => Err(appium()),
        Command::Spawn(_) | Command::Resize(..) => Err(lacks("terminal")),
        Command::Device(DeviceState::AirplaneMode(_) | DeviceState::Wifi(_)) => Err(radio()),
        Command::App(AppCommand::Terminate | AppCommand::Background | AppCommand::Launch(Some(_))) => Err(apps()),
        _ => Ok(()),
    }
}

pub(crate) fn lacks(what: &str) -> DriverError {
    DriverError::Unsupported(format!("a browser has no {what}"))
}

pub(crate) fn pinch() -> DriverError {
    lacks("touch screen to pinch")
}

pub(crate) fn appium() -> DriverError {
    lacks("Appium commands; use `run_playwright_command`")
}

pub(crate) fn radio() -> DriverError {
    lacks("airplane mode or Wi-Fi; use `Go offline`")
}

pub(crate) fn apps() -> DriverError {
    lacks("apps to start, stop or send to the background")
}
