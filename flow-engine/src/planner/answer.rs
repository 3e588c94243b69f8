//! All that a planner can say. There is no way to name a script, a command, a hook or a file.

use flow_syntax::{Chord, Direction};

/// An answer, or what stands in its way.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer<T> {
    /// The answer.
    Given(T),
    /// Ask again with a screenshot.
    NeedsImage,
    /// Ask again with those parts of a pruned screen that have these words.
    Search(String),
    /// It can't be done, or can't be told, for this reason.
    Unable(String),
}

/// What to do next.
#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    /// One act, after which the planner gets a fresh look.
    Act(Act),
    /// The words are no order but a claim, which is to be judged and not brought about.
    Claim,
    /// The goal is reached.
    Done {
        /// What came of it, in a sentence.
        summary: String,
        /// Text on the screen that shows it, word for word.
        evidence: Vec<String>,
    },
}

/// Something that a user could do on the screen. A number is an [`super::Item::number`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Act {
    /// Clicks or taps.
    Click(usize),
    /// Clicks twice.
    DoubleClick(usize),
    /// Clicks with the right button, or presses and holds on a phone.
    ContextClick(usize),
    /// Clicks a point of a canvas or picture, given as fractions of the screenshot's width and height.
    ClickAt(usize, (f32, f32)),
    /// Moves the pointer onto it.
    Hover(usize),
    /// Gives a field this text, in place of what it held.
    Fill(usize, String),
    /// Chooses the option with this text from a dropdown.
    Select(usize, String),
    /// Ticks (true) or unticks.
    Tick(usize, bool),
    /// Drags the first onto the second.
    Drag(usize, usize),
    /// Types where the focus is.
    Type(String),
    /// Presses a key.
    Press(Chord),
    /// Scrolls an item, or the screen, by one screenful.
    Scroll(Option<usize>, Direction),
    /// Loads an address.
    GoTo(String),
    /// Goes back.
    Back,
    /// Hides a phone's keyboard.
    HideKeyboard,
    /// Turns to the tab that has just opened.
    NewTab,
    /// Accepts (true) or dismisses a native dialog, with the text for a prompt.
    Answer(bool, Option<String>),
    /// Lets the app finish what it is doing.
    Wait,
}

/// A verdict on a claim.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Judgement {
    /// Whether the claim is true.
    pub holds: bool,
    /// Why, in a sentence.
    pub reason: String,
    /// Text on the screen that shows it to be true, word for word.
    pub evidence: Vec<String>,
    /// The claim would be true of any screen that shows the evidence.
    pub conclusive: bool,
}

/// Something read from the screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    /// The [`super::Item::number`] of what shows it.
    pub item: usize,
    /// The value, word for word: all of the item's text, or some of it.
    pub text: String,
}
