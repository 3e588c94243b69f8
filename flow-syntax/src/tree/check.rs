//! What a step expects.

use std::time::Duration;

use crate::{Colour, Figure, Order, Payload, Piece, Relation, Route, Target, Text};

/// One expectation. `"A" appears but not "B"` is two checks.
#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    /// What is claimed.
    pub claim: Claim,
    /// The claim must not hold.
    pub negated: bool,
    /// How long it may take to come true.
    pub patience: Patience,
}

impl Check {
    /// Whether what is expected is unquoted and in lower case, as in `the tone is friendly`. Those very words on the screen prove
    /// the claim, but their absence doesn't disprove it, as they may be a judgement. Such a check is never negated.
    pub fn is_prose(&self) -> bool {
        let (Claim::Shows { text, .. } | Claim::Compares(_, _, text)) = &self.claim else { return false };
        !text.quoted && text.is_plain_words()
    }
}

/// How long a check waits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Patience {
    /// A plain check: the deadline of a step.
    #[default]
    Step,
    /// `Wait for …`: the deadline of an explicit wait.
    Wait,
    /// `… within 8 seconds`
    Within(Duration),
}

/// Whether a check on text looks back to the last action, or only at the present.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tense {
    /// `appears`, `does not appear`, `never appears`: a brief showing counts.
    Appears,
    /// `is visible`, `is gone`, `disappears`, and every other wording.
    Present,
}

/// The claim of a [`Check`].
#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    /// Text is shown: `"Saved" appears`, `the page says Saved`, `I see "Ann" in the sidebar`.
    Shows {
        /// The text.
        text: Text,
        /// Where; empty for anywhere.
        place: Vec<Relation>,
        /// Whether a brief showing counts.
        tense: Tense,
        /// `is listed`: the text must be a whole item or cell.
        listed: bool,
        /// `appears 3 times`
        times: Option<Quantity>,
        /// `without scrolling`
        in_viewport: bool,
    },
    /// Something is shown: `the Save button is visible`, `there is no dialog`, `Dashboard is visible`.
    Exists(Target),
    /// Something is in a state: `"Terms" is checked`. `disabled` is `Enabled`, negated.
    Is(Target, State),
    /// Text or an element is drawn in some way: `"Overdue" is red`.
    Styled(Target, Style),
    /// A value compares with another: `the URL ends with /done`, `the Price of Tea is 4`.
    Compares(Source, Comparison, Text),
    /// There are so many: `there are 3 rows in the table`; `the list has 2 tasks`.
    Count(Target, Quantity),
    /// The items are exactly these, in order: `the tasks are, in order: …`; `"Tea" is the only task`.
    Sequence(Target, Vec<Text>),
    /// The console has a message: `there are no console errors` is this, negated.
    Console {
        /// Its level; `None` for any.
        level: Option<LogLevel>,
        /// Text that it holds.
        containing: Option<Text>,
    },
    /// A request was made: `the POST to /api/pay returned 200`.
    Request {
        /// In upper case; `None` for any.
        method: Option<String>,
        /// A path or a whole URL; `None` for any.
        url: Option<Text>,
        /// How it ended; `None` for any.
        status: Option<Status>,
    },
    /// So many requests were made: `POST /api/pay was sent once`.
    Requests(Route, Quantity),
    /// A field or a header is there: `the response has a field "id"`.
    Carries(Payload, Piece),
    /// One number relates to another: `the Total is ${price} times 2`.
    Relates(Box<[Figure; 2]>, Bound),
    /// Things are sorted: `the Price column is in ascending order`.
    Sorted(Target, Order),
    /// Checks all keep holding for a time: `"Saved" stays visible for 3 seconds`.
    Stays(Vec<Check>, Duration),
    /// A cookie exists. A quoted name is exact; an unquoted one (`a session cookie`) is part of the name.
    Cookie(Text),
    /// A file was downloaded; `None` for any file.
    Download(Option<Text>),
    /// So many browser tabs are open.
    Tabs(Quantity),
    /// The last action opened a tab or popup window.
    TabOpened,
    /// The tab or popup window that the flow was in has closed.
    TabClosed,
    /// The program in the terminal has exited, with any code.
    Exited,
    /// The terminal's cursor is at a row and a column, counted from 1.
    Cursor {
        /// The row, if named.
        row: Option<u16>,
        /// The column, if named.
        column: Option<u16>,
    },
    /// A file exists in the terminal's working folder.
    File(Text),
    /// The screen, or an element, matches a stored baseline.
    Baseline {
        /// The baseline's name.
        name: Text,
        /// The element; `None` for the whole screen.
        of: Option<Target>,
        /// Patterns of text, or regions, that are left out.
        masks: Vec<Mask>,
        /// `looks like`, or `the screenshot`: pixels are compared even in a terminal.
        picture: bool,
        /// The percentage of pixels that may differ, where the step says so.
        tolerance: Option<f64>,
    },
    /// A measure of the page's performance is within a limit: `LCP is under 2.5 seconds`.
    Budget {
        /// What is measured.
        metric: Metric,
        /// How it relates to the limit.
        bound: Bound,
        /// In milliseconds for a time, and in bytes for the weight.
        limit: f64,
    },
}

/// A measure of a page's performance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// First contentful paint.
    Fcp,
    /// Largest contentful paint.
    Lcp,
    /// Cumulative layout shift.
    Cls,
    /// Interaction to next paint.
    Inp,
    /// Time to first byte.
    Ttfb,
    /// The number of long tasks.
    LongTasks,
    /// The bytes that were transferred.
    Weight,
}

/// A part of the screen that a baseline ignores.
#[derive(Clone, Debug, PartialEq)]
pub enum Mask {
    /// Text that matches a JavaScript regex.
    Pattern(Text),
    /// An element.
    Element(Target),
}

/// A state of a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Negated: disabled, greyed out.
    Enabled,
    /// Checked, ticked, on.
    Checked,
    /// Selected, active, current, pressed.
    Selected,
    /// Open, expanded. Negated: closed, collapsed.
    Open,
    /// Has the focus.
    Focused,
    /// Holds no value, text or items.
    Empty,
    /// Must be filled in.
    Required,
    /// Negated: read-only.
    Editable,
    /// Marked as wrong.
    Invalid,
}

/// How text or an element is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `is red`
    Colour(Colour),
    /// `has a red background`
    Background(Colour),
    /// `is bold`
    Bold,
    /// `is italic`
    Italic,
    /// `is underlined`
    Underlined,
    /// `is crossed out`
    Struck,
    /// `is dim`, in a terminal.
    Dim,
    /// `is inverted`, in a terminal.
    Inverse,
}

/// Where a value is read, to compare it or to save it.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// A field's value, a dropdown's choice, or any other element's text.
    Element(Target),
    /// An attribute of an element, by name.
    Attribute(Target, Text),
    /// A computed CSS property of an element, by name.
    Css(Target, Text),
    /// All text on the screen.
    Screen,
    /// The address of the page. A path such as `/cart` equals an address that has that path.
    Url,
    /// The page title.
    Title,
    /// The value of a cookie.
    Cookie(Text),
    /// A value in the step itself, such as `${total}`.
    Value(Text),
    /// The result of the last script or native command.
    Result,
    /// The clipboard.
    Clipboard,
    /// The exit code of the program in the terminal.
    ExitCode,
    /// The contents of a file in the terminal's working folder.
    File(Text),
    /// A part of a request, a reply or a download.
    Payload(Payload, Piece),
    /// The result of a calculation.
    Figure(Box<Figure>),
    /// `the number after "id:" in the Response`
    NumberAfter(Text, Box<Source>),
    /// `the word after "token" in the output`
    WordAfter(Text, Box<Source>),
    /// The first group, or else all, of the first match of a JavaScript regex.
    Match(Text, Box<Source>),
}

/// How two values are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// Is, equals, reads, has the value.
    Equals,
    /// Contains, says, shows, includes.
    Contains,
    /// Starts with.
    StartsWith,
    /// Ends with.
    EndsWith,
    /// Matches a JavaScript regex.
    Matches,
    /// Compares as numbers.
    Number(Bound),
}

/// How a number relates to the expected one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is its words")]
pub enum Bound {
    Exactly,
    AtLeast,
    AtMost,
    MoreThan,
    LessThan,
}

/// An expected number of things: `at least 3`.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    /// How the count relates to the number.
    pub bound: Bound,
    /// Digits (`two` is lowered to `2`), or a reference.
    pub number: Text,
}

/// The level of a console message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is its word")]
pub enum LogLevel {
    Error,
    Warning,
    Info,
}

/// How a request ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// With this HTTP status.
    Code(u16),
    /// With a status below 400.
    Succeeded,
    /// With a status of 400 or more, or with no reply.
    Failed,
}
