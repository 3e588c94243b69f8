//! What a step does.

use std::time::Duration;

use crate::{AppCommand, Chord, Clock, DeviceState, HardwareButton, Modifiers, Network, Source, Target, Text};

/// An action in a user's terms. `Press Tab twice` is two commands, and so is `Click File > Save`.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Loads a URL, or a path under the base URL. `the home page` is `/`.
    GoTo(Text),
    /// Goes back.
    Back,
    /// Goes forward.
    Forward,
    /// Reloads the page.
    Refresh,
    /// Clicks or taps.
    Click(Target, Click),
    /// `Open the Sort menu`, `Go to Billing`, `Switch to the Preview tab`: a click, unless it is open already.
    Open(Target),
    /// Closes or dismisses a dialog, banner or menu by its own control.
    Close(Target),
    /// `Expand` (true) or `Collapse`.
    Expand(Target, bool),
    /// Presses and holds, for the given time or a usual one.
    LongPress(Target, Option<Duration>),
    /// Moves the pointer onto something.
    Hover(Target),
    /// Gives any control a value, in place of what it held: `Type "x" into Name`, `Fill Volume with 5`.
    Fill(Target, Text),
    /// The same, but where typing offers options, that one is then chosen: `Set Country to Peru`, `Size: Large`.
    Set(Target, Text),
    /// Adds to the end of what a field holds.
    Append(Target, Text),
    /// Empties a field.
    Clear(Target),
    /// Types where the focus is. In a terminal, each line break presses Enter.
    Type(Text),
    /// Pastes text where the focus is.
    Paste(Text),
    /// Presses a key.
    Press(Chord),
    /// Ticks or turns on (true); unticks or turns off.
    Tick(Target, bool),
    /// Flips a checkbox or a switch.
    Toggle(Target),
    /// Chooses options, from a dropdown, list, menu or group where one is named.
    Select {
        /// The options.
        options: Vec<Target>,
        /// What offers them.
        from: Option<Target>,
    },
    /// Types into the search field, or the named one, and presses Enter.
    Search(Text, Option<Target>),
    /// Submits the named form, or the one last filled in.
    Submit(Option<Target>),
    /// Fills in the login form and submits it.
    LogIn {
        /// The user name or address.
        username: Text,
        /// The password.
        password: Text,
    },
    /// Logs in with a stored profile: the named one, or the one for this site.
    LogInWithProfile(Option<String>),
    /// `@debug_wait NAME`: waits for a person to log in, then stores the session as a profile of this name.
    CaptureSession(String),
    /// Gives files to a file field, or to the button that asks for them.
    Upload(Vec<Text>, Option<Target>),
    /// Drags something.
    Drag(Target, DragEnd),
    /// Scrolls the page, or a named pane.
    Scroll(Option<Target>, Direction, Distance),
    /// `Scroll to …`, `Find … on the page`.
    Find(Target),
    /// Swipes on the screen or on something. The direction is the finger's.
    Swipe(Option<Target>, Direction),
    /// Pinches on the screen or on something.
    Pinch(Option<Target>, Zoom),
    /// Accepts (true) or dismisses an alert, confirmation or prompt, with the text to give a prompt.
    Answer(bool, Option<Text>),
    /// Clicks the checkbox of a CAPTCHA, once.
    Captcha,
    /// Turns to another browser tab or window.
    SwitchTab(TabName),
    /// Opens a browser tab, at a URL or blank.
    NewTab(Option<Text>),
    /// Closes the current browser tab.
    CloseTab,
    /// Sets a cookie: its name and value.
    SetCookie(Text, Text),
    /// Deletes a cookie, or all of them.
    DeleteCookie(Option<Text>),
    /// Waits for a fixed time.
    Sleep(Duration),
    /// `Wait`, `Wait for the page to load`: waits until the screen has settled.
    Settle,
    /// Saves a value under a variable's name.
    Save(Source, String),
    /// Runs JavaScript in the page. References in it are passed as values, never as code.
    Script(Text),
    /// `run_playwright_command {…}` or `run_appium_script {…}`, with its JSON.
    Native(Dialect, Text),
    /// `Run ${hooks:Name}`
    Hook(String),
    /// Stubs the page's requests, or sends one.
    Network(Network),
    /// Changes the browser's clock.
    Clock(Clock<Text>),
    /// `Immediately`: the next clause doesn't wait for the screen to settle.
    Hurry,
    /// Changes the state of the device or browser.
    Device(DeviceState<Text>),
    /// Starts, stops or resets the app.
    App(AppCommand<Text>),
    /// Presses a button of the phone.
    Hardware(HardwareButton),
    /// Hides the on-screen keyboard.
    HideKeyboard,
    /// Starts a command in a terminal.
    Spawn(Spawn),
    /// Resizes the terminal to columns and rows.
    Resize(u16, u16),
    /// Writes the screen to a file.
    Snapshot(Snapshot),
}

/// The manner of a click.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Click {
    /// Which button.
    pub button: MouseButton,
    /// 1, or 2 for a double click, or 3.
    pub count: u8,
    /// Keys held meanwhile.
    pub modifiers: Modifiers,
}

impl Default for Click {
    fn default() -> Self {
        Self { button: MouseButton::Left, count: 1, modifiers: Modifiers::default() }
    }
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is its word")]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}

/// A direction on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is its word")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// One step this way: across, and down.
    pub fn unit(self) -> (f32, f32) {
        match self {
            Self::Up => (0.0, -1.0),
            Self::Down => (0.0, 1.0),
            Self::Left => (-1.0, 0.0),
            Self::Right => (1.0, 0.0),
        }
    }

    /// Whether it is left or right.
    pub fn is_sideways(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// How far to scroll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distance {
    /// So many screens; a bare `Scroll down` is one.
    Screens(f32),
    /// So many pixels.
    Pixels(u32),
    /// This percentage of the whole length.
    Percent(u8),
    /// All the way.
    End,
}

/// Where a drag ends.
#[derive(Clone, Debug, PartialEq)]
pub enum DragEnd {
    /// On something. For a slider, unquoted digits are the value to reach.
    On(Target),
    /// Just before something: `above "B"`.
    Before(Target),
    /// Just after something: `below "B"`.
    After(Target),
    /// `all the way to the left`
    Edge(Direction),
    /// `40 pixels to the right`
    By(Direction, u32),
}

/// The way of a pinch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is its word")]
pub enum Zoom {
    In,
    Out,
}

/// Names a browser tab or window.
#[derive(Clone, Debug, PartialEq)]
pub enum TabName {
    /// `the new tab`, `the popup window`: the latest that the flow has not left.
    New,
    /// The one that the flow was in before.
    Previous,
    /// The one opened after this one.
    Next,
    /// By the order of opening; `the original tab` is the first.
    At(crate::Ordinal),
    /// By its title.
    Titled(Text),
}

/// Whose commands a native step is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is its word")]
pub enum Dialect {
    Playwright,
    Appium,
}

/// A command to start in a terminal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spawn {
    /// A shell command line. References in it are passed as values, never as shell syntax.
    pub command: Text,
    /// The working folder.
    pub folder: Option<Text>,
    /// Environment variables to add.
    pub env: Vec<(String, Text)>,
    /// Columns and rows.
    pub size: Option<(u16, u16)>,
    /// Use a temporary home and working folder.
    pub temporary_home: bool,
    /// A shell outlives the command, as terminal YAML has it.
    pub keep_shell: bool,
}

/// A capture of the screen to write to a file.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    /// Where to write it. Each `{hash}` becomes an id that is the same for the whole run.
    pub path: Text,
    /// A PNG, or else text.
    pub image: bool,
    /// What a reader should look for in it.
    pub intent: String,
}
