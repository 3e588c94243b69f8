//! What a session needs of a browser, and how that can fail.

use std::ops::Deref;
use std::sync::Arc;

use flow_engine::action::Click;
use flow_engine::driver::SessionOptions;
use flow_engine::network::Stubs;
use flow_engine::query::StoredCookie;
use flow_engine::{DriverError, Viewport, async_trait};
use serde_json::Value;

use super::acting::TabHandle;
use super::tracker::Tracker;
use crate::keyboard::Stroke;
use crate::page::{Place, Point};
use crate::settings::Settings;

const DEFAULT_LOCALE: &str = "en-US";
const DEFAULT_TIME_ZONE: &str = "UTC";

/// What is done in one way over the DevTools protocol, and in one other over both kinds of WebDriver.
#[async_trait]
pub(crate) trait Basics: Deref<Target = Tracker> + Send + Sync {
    /// Whether shortcuts are made with the Command key.
    fn is_on_mac(&self) -> bool {
        cfg!(target_os = "macos")
    }

    /// The browser, its version and its system.
    async fn product(&self) -> Result<String, Failure>;

    /// The page script.
    fn script(&self) -> &'static str;

    /// Runs a flow's script in the top frame, and gives its value as JSON.
    async fn run_script(&self, tab: &TabHandle, source: &str) -> Evaluated<Value>;

    /// Comes before a drag with `true`, and after it with `false`.
    async fn expect_drag(&self, _tab: &TabHandle, _expected: bool) -> Result<(), Failure> {
        Ok(())
    }

    /// Comes before a click that is to open a file chooser.
    async fn expect_chooser(&self, _tab: &TabHandle) {
        self.state().chooser = None;
    }

    /// Waits until a page asks for files, and says whether it takes several.
    async fn chooser(&self, tab: &TabHandle) -> Result<(FileField, bool), Failure>;

    async fn title(&self, tab: &TabHandle) -> Result<String, Failure>;
}

/// One browser context. Waits on a page end with [`Failure::Interrupted`] when that is blocked.
#[async_trait]
pub(crate) trait Protocol: Basics {
    /// Brings the tracker up to date, where no events do.
    async fn catch_up(&self, _tab: &TabHandle) -> Result<(), Failure> {
        Ok(())
    }

    /// Waits until the revision is past `since`.
    async fn changes(&self, _tab: &TabHandle, since: u64) -> Result<(), Failure> {
        self.until(|state| (state.revision > since).then_some(())).await
    }

    /// Fails where the tracker is not told of console messages, requests and downloads.
    fn require_events(&self, _of: &str) -> Result<(), Failure> {
        Ok(())
    }

    /// From now on, does with each request what the stubs rule.
    async fn intercept(&self, _stubs: &Stubs) -> Result<(), Failure> {
        Err(Failure::Unsupported("this protocol can't stub requests".into()))
    }

    /// Comes first where the bodies of requests may be asked for.
    async fn keep_bodies(&self) {}

    /// `None` if the browser has not kept it.
    async fn request_body(&self, _tab: &TabHandle, _id: &str) -> Result<Option<String>, Failure> {
        Ok(None)
    }

    /// Awaits JavaScript whose value is a string, in a frame's document. Any other value counts as thrown.
    async fn evaluate(&self, tab: &TabHandle, frame: &str, source: &str, as_user: bool) -> Evaluated<String>;

    /// The frame that an element shows.
    async fn frame_of(&self, tab: &TabHandle, element: &Place) -> Option<String>;

    /// Returns once the page has handled these inputs.
    async fn send(&self, tab: &TabHandle, inputs: &[Input<'_>]) -> Result<(), Failure>;

    /// The page has begun a drag of the browser's own.
    async fn drag_begun(&self, _tab: &TabHandle, _at: Point) -> Result<(), Failure> {
        Ok(())
    }

    /// Says whether the field was still there.
    async fn give_files(&self, tab: &TabHandle, field: &FileField, paths: &[String]) -> Result<bool, Failure>;

    async fn navigate(&self, tab: &TabHandle, url: &str) -> Result<(), DriverError>;

    /// Says whether there was a page to go to.
    async fn traverse(&self, tab: &TabHandle, step: isize) -> Result<bool, Failure>;

    async fn reload(&self, tab: &TabHandle) -> Result<(), Failure>;

    async fn url(&self, tab: &TabHandle) -> Result<String, Failure>;

    async fn answer(&self, tab: &TabHandle, accept: bool, text: &str) -> Result<(), Failure>;

    /// Opens a blank tab, and gives its id.
    async fn new_tab(&self) -> Result<u64, Failure>;

    async fn show_tab(&self, tab: &TabHandle) -> Result<(), Failure>;

    async fn close_tab(&self, tab: &TabHandle) -> Result<(), Failure>;

    /// Changes every tab, and each that opens later.
    async fn emulate(&self, emulation: &Emulation) -> Result<(), Failure>;

    async fn set_permission(&self, tab: &TabHandle, name: &str, granted: bool) -> Result<(), Failure>;

    async fn reset_permissions(&self) -> Result<(), Failure>;

    /// Those that the tab's page would be sent, or else all.
    async fn cookies(&self, tab: Option<&TabHandle>) -> Result<Vec<StoredCookie>, Failure>;

    /// Takes cookies as Playwright spells them.
    async fn add_cookies(&self, cookies: Value) -> Result<(), Failure>;

    /// Deletes the page's cookies of this name, or else all cookies.
    async fn delete_cookies(&self, tab: &TabHandle, name: Option<&str>) -> Result<(), Failure>;

    /// The viewport as a PNG, or as a JPEG of this quality, in Base64.
    async fn picture(&self, tab: &TabHandle, jpeg: Option<u8>) -> Result<String, Failure>;
}

/// The use of a context for one session. Dropping it gives the context back.
#[async_trait]
pub(crate) trait Lease: Send + Sync {
    fn context(&self) -> Arc<dyn Protocol>;

    /// Swaps the context for a new one with the same setup.
    async fn renew(&mut self) -> Result<(), DriverError>;
}

/// What all tabs of a context are told about their surroundings.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    pub viewport: Viewport,
    pub locale: String,
    pub time_zone: String,
    /// Nobody is watching the window.
    pub unseen: bool,
    /// Its pages' speed is measured, so they are loaded as a visitor's are.
    pub measured: bool,
    /// No timer is run early.
    pub real_time: bool,
}

impl Setup {
    pub fn new(settings: &Settings, options: &SessionOptions) -> Self {
        Self {
            viewport: options.viewport.unwrap_or(settings.viewport),
            unseen: !settings.headed,
            measured: options.preload.is_some(),
            real_time: settings.real_time,
            locale: options.locale.as_deref().unwrap_or(DEFAULT_LOCALE).to_owned(),
            time_zone: options.time_zone.as_deref().unwrap_or(DEFAULT_TIME_ZONE).to_owned(),
        }
    }

    /// Whether the flow has asked for no locale or time zone of its own.
    #[cfg(feature = "webdriver")]
    pub fn has_usual_surroundings(&self) -> bool {
        self.locale == DEFAULT_LOCALE && self.time_zone == DEFAULT_TIME_ZONE
    }
}

/// One thing that a person does with the mouse or the keyboard.
pub(crate) enum Input<'t> {
    Move(Point),
    /// Presses a button for the `count`th time in a row.
    Down(Point, Click),
    Up(Point, Click),
    /// Moves with the left button held.
    Carry(Point),
    /// Lets go of what is carried.
    Drop(Point),
    KeyDown(Stroke),
    KeyUp(Stroke),
    /// Puts text in as an input method would.
    Insert(&'t str),
}

/// Something that pages are told, or made to do.
#[derive(Clone, Debug)]
pub(crate) enum Emulation {
    Viewport(Viewport),
    /// A media feature, or `media` for the type, and its value; an empty one unsets it.
    Media(&'static str, String),
    /// `latitude`, `longitude` and `accuracy`.
    Location(Value),
    Offline(bool),
    Headers(Value),
    InitScript(String),
}

pub(crate) enum FileField {
    Node(Place),
    /// The one whose chooser has opened, as its protocol names it.
    Asking(Value),
}

/// Why a command has no result.
#[derive(Clone, Debug)]
pub(crate) enum Failure {
    /// The browser refused it, in these words.
    Refused(String),
    /// The browser or the tab has ended, as these words say.
    Ended(String),
    /// The page can't answer for now: it shows a dialog, or is being left.
    Interrupted,
    /// This browser or protocol can't do it, as these words say.
    Unsupported(String),
}

impl From<Failure> for DriverError {
    fn from(failure: Failure) -> Self {
        Self::Failed(match failure {
            Failure::Refused(words) => format!("the browser refused a command: {words}"),
            Failure::Ended(words) => words,
            Failure::Unsupported(words) => return Self::Unsupported(words),
            Failure::Interrupted => "the page can't answer while it shows a dialog or is being left".into(),
        })
    }
}

pub(crate) type Outcome = Result<Value, Failure>;

/// The value of a script, or what it threw.
pub(crate) type Evaluated<T> = Result<Result<T, String>, Failure>;
