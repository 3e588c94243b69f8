//! The device and the app as a whole. `T` is [`crate::Text`] in a step, and a string once filled in.

/// A change to the state of a phone or browser.
#[derive(Clone, Debug, PartialEq)]
pub enum DeviceState<T> {
    /// Dark (true) or light appearance.
    DarkMode(bool),
    /// The position that the app is told.
    Location {
        /// Degrees north.
        latitude: f64,
        /// Degrees east.
        longitude: f64,
    },
    /// Grants (true) or denies a permission, such as `camera`.
    Permission(T, bool),
    /// Puts text on the clipboard.
    Clipboard(T),
    /// Cuts (true) or restores the network.
    Offline(bool),
    /// Turns airplane mode on or off.
    AirplaneMode(bool),
    /// Turns Wi-Fi on or off.
    Wifi(bool),
    /// Landscape (true) or portrait.
    Landscape(bool),
    /// The size of the browser's viewport.
    Viewport(Viewport),
}

/// A size in CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Viewport {
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

/// A change to the app under test as a whole.
#[derive(Clone, Debug, PartialEq)]
pub enum AppCommand<T> {
    /// Brings the app under test, or the one with this id, to the front. On the web, loads the base URL.
    Launch(Option<T>),
    /// Stops the app.
    Terminate,
    /// Sends the app to the background.
    Background,
    /// Starts the app again, keeping as much as the reset says.
    Reset(Reset),
    /// Opens a deep link.
    Deeplink(T),
}

/// How much of an app's state is thrown away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reset {
    /// Stops and starts it; stored data stays.
    Relaunch,
    /// Also clears its stored data.
    ClearData,
    /// Removes and installs it.
    Reinstall,
}

/// A button of a phone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is its word")]
pub enum HardwareButton {
    Back,
    Home,
    AppSwitcher,
    VolumeUp,
    VolumeDown,
}
