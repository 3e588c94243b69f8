//! How a step points at something on the screen.

use crate::{Span, State, Text};

/// Words that point at something. Equality ignores the span and the phrase.
#[derive(Clone, Debug)]
pub struct Target {
    /// Where the words are.
    pub span: Span,
    /// All the words as written, where none is quoted. A label that is exactly this wins over every reading.
    pub phrase: Option<Text>,
    /// At least one way to take the words apart, the most plausible first.
    pub readings: Vec<Description>,
}

impl PartialEq for Target {
    fn eq(&self, other: &Self) -> bool {
        self.readings == other.readings
    }
}

impl From<Description> for Target {
    fn from(description: Description) -> Self {
        Self { span: Span::default(), phrase: None, readings: vec![description] }
    }
}

/// One way to read a [`Target`]: `the 2nd red "Ship" button next to "Order 7"`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    /// Picks the element without words; `it`, or a selector.
    pub handle: Option<Handle>,
    /// Which of several.
    pub ordinal: Option<Ordinal>,
    /// The quoted text, or else the unquoted words that no other part took, less articles.
    /// Unquoted words may also be a kind of item that only the app knows: `the last invoice`.
    pub name: Option<Text>,
    /// Unquoted words that stand beside a quoted name: `invoice` in `the "March" invoice`.
    pub qualifier: Option<String>,
    /// The role noun, singular or plural.
    pub noun: Option<Noun>,
    /// Words about looks, state and position.
    pub looks: Vec<Look>,
    /// Where it is, relative to other things. All must hold.
    pub relations: Vec<Relation>,
}

/// A way to point that needs no name.
#[derive(Clone, Debug, PartialEq)]
pub enum Handle {
    /// `it`: what the last clause pointed at. `its X` is `X` in `it`.
    It,
    /// `the focused field`, `the text being edited`.
    Focused,
    /// A CSS selector.
    Css(Text),
    /// An XPath expression.
    XPath(Text),
    /// A test id.
    TestId(Text),
}

/// A position among several matches, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ordinal {
    /// `first` is `Nth(1)`.
    Nth(usize),
    /// `last` is `FromEnd(1)`.
    FromEnd(usize),
}

/// What kind of thing a target is, in a user's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "most variants are the noun itself")]
pub enum Noun {
    Button,
    Link,
    /// Field, input, text box, text area.
    Field,
    /// A field, a checkbox or a region: `the search box`, `the Notes box`.
    Box,
    /// A rich-text or code editor.
    Editor,
    /// Checkbox, check mark, tick box.
    Checkbox,
    Radio,
    /// Switch, toggle.
    Switch,
    /// Dropdown, select, combo box, picker.
    Dropdown,
    /// Option, choice, suggestion.
    Option,
    Slider,
    Tab,
    Menu,
    MenuItem,
    Heading,
    /// A heading or a field called "title"; never the page title, which is a [`crate::Source`].
    Title,
    /// Image, picture, photo.
    Image,
    Icon,
    List,
    /// Item, entry, result.
    Item,
    /// Table, grid.
    Table,
    Row,
    Column,
    ColumnHeader,
    Cell,
    /// Card, tile.
    Card,
    Article,
    /// Section, area, panel, pane, region, group.
    Section,
    /// Dialog, modal, drawer, popup, overlay, confirmation.
    Dialog,
    Banner,
    /// Alert, toast, notification, snackbar.
    Alert,
    /// Error, error message, validation message.
    Error,
    /// Text, message, word.
    Text,
    /// Label, badge, tag, chip.
    Label,
    Tooltip,
    Form,
    /// The header or top bar of the page, or of what it is in.
    Header,
    Footer,
    Sidebar,
    /// Navigation, navbar, menu bar.
    Navigation,
    Toolbar,
    Breadcrumbs,
    Frame,
    /// Spinner, loading indicator, progress bar.
    Spinner,
    /// Number, count, counter.
    Number,
    /// The on-screen keyboard.
    Keyboard,
    /// Page, screen, view.
    Page,
    /// Element, control: any role.
    Element,
}

/// A word about how a target looks. In an action it only narrows; in a check it must be proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// `red`
    Colour(Colour),
    /// `big`, `large`
    Big,
    /// `small`, `little`
    Small,
    /// `main`, `primary`
    Main,
    /// `disabled`, `selected`, `unchecked`: the state, and whether it holds.
    State(State, bool),
    /// `at the top`; `top right` is two looks. `at the bottom of the form` adds [`RelationKind::In`].
    At(Edge),
}

/// A side or the middle of the screen or of a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is its word")]
pub enum Edge {
    Top,
    Bottom,
    Left,
    Right,
    Middle,
}

/// A colour word, or an exact colour such as `#0a84ff`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant is its word")]
pub enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Purple,
    Pink,
    Brown,
    Black,
    Grey,
    White,
    Exact([u8; 3]),
}

/// Places a target relative to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Relation {
    /// How the two are related.
    pub kind: RelationKind,
    /// The other thing.
    pub anchor: Target,
}

/// The preposition of a [`Relation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RelationKind {
    /// In, inside, within, on, from.
    In,
    /// `not in`
    NotIn,
    /// Of, for: `the row for "Ann"`, `the Price of Tea`, `the checkbox of the first task`.
    Of,
    /// With, containing, that has: the target holds the anchor.
    With,
    /// Next to, beside, near.
    NextTo,
    /// Under, below, beneath.
    Under,
    /// Above, over.
    Above,
    /// To the left of.
    LeftOf,
    /// To the right of.
    RightOf,
    /// After, in reading order.
    After,
    /// Before, in reading order.
    Before,
}
