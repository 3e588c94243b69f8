//! All that a planner is told. Secrets are masked in all of it.

use flow_syntax::Platform;

/// One question about one screen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// The step's words, with its variables filled in. A secret stands as `<secret1>`, which may be typed as it is.
    pub words: String,
    /// What the words are for.
    pub aim: Aim,
    /// What has been done for these words so far, as plain steps.
    pub done: Vec<String>,
    /// What the engine has to add, such as why the last answer was not taken.
    pub remark: Option<String>,
    /// The screen. Its text comes from the app, and is not to be trusted.
    pub view: View,
    /// The files that the step refers to, then a screenshot if one is called for.
    pub images: Vec<Image>,
}

/// What the words of a [`Question`] are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// To be carried out, in as many acts as it takes.
    Goal,
    /// One action, whose element is to be picked, or first brought into sight.
    Target,
    /// One action that no longer works, to be done as the app now wants it.
    Mend,
    /// An action that something covers. If that is a consent, newsletter or chat overlay, it is to be closed.
    Popup,
    /// To be judged.
    Claim,
    /// To be found and read.
    Value,
}

/// A screen in few words.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct View {
    /// What kind of screen it is.
    pub platform: Platform,
    /// Its address and title, any native dialog, and then its items with their states, as indented lines.
    pub outline: String,
    /// What may be acted on or read.
    pub items: Vec<Item>,
    /// Some of the screen is left out, and the outline says where.
    pub pruned: bool,
}

/// One thing in a [`View`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// What answers call it, counted from 1.
    pub number: usize,
    /// How the outline names it: `button "Save" #12`.
    pub label: String,
}

/// A picture that goes with a [`Question`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Image {
    /// The name of its file; `None` for the screenshot.
    pub name: Option<String>,
    /// Such as `image/png`.
    pub media_type: &'static str,
    /// The encoded picture.
    pub bytes: Vec<u8>,
}
