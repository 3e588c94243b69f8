//! What is on a screen, in the same terms on every platform.
//!
//! Drivers collect these facts and decide nothing: the engine alone finds targets and judges checks.
//!
//! ```
//! use flow_engine::screen::{Node, NodeId, Role, Tree};
//!
//! let button = Node { id: NodeId(1), role: Role::Button, children: vec![NodeId(2)], ..Node::default() };
//! let words = Node { id: NodeId(2), role: Role::Text, text: "Sign up".into(), ..Node::default() };
//! let tree = Tree::from_nodes(NodeId(1), [button, words]);
//! assert_eq!(tree.root().map(|root| root.content()), Some("Sign up"));
//! ```

mod element;
mod fold;
mod geometry;
mod node;
mod outline;
mod page_text;
pub(crate) mod phrase;
mod place;
mod tree;
mod unspaced;

use std::fmt;
use std::sync::Arc;

pub use element::Element;
pub(crate) use fold::{DIGIT_GAP, fold};
pub use geometry::{Rect, Rgb};
pub use node::{Names, Node, NodeId, Role, States};
pub(crate) use place::{Place, Showing};
pub use tree::Tree;

/// One look at a session. Cloning it is cheap.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    /// When it was taken, and what was under way then.
    pub pulse: Pulse,
    /// The address of the page.
    pub url: String,
    /// The title of the page or window.
    pub title: String,
    /// The part of the nodes' coordinates that is in view.
    pub viewport: Rect,
    /// The nodes. A driver hands out the same `Arc` for as long as none has changed.
    pub tree: Arc<Tree>,
    /// Text that was drawn for a moment since the last input and is in no tree that was observed.
    pub flashes: Vec<String>,
    /// The driver came too late to see what the page asked for as it loaded, so more may be on its way.
    pub unwatched: bool,
    /// A dialog of the browser or system that waits for an answer. The tree may be as it last was.
    pub dialog: Option<NativeDialog>,
    /// The facts that only a terminal has.
    pub terminal: Option<TerminalFacts>,
}

/// Counts the changes of a session: to its tree, its logs or its [`Activity`]. Each action is one too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Revision(pub u64);

/// A session's state without its tree.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pulse {
    /// The latest change.
    pub revision: Revision,
    /// What is under way.
    pub activity: Activity,
    /// Changes whenever a navigation or a change of tab replaces the whole document.
    pub document: u64,
}

/// Whether what the last action set off is over.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    /// It is over. Intervals, streams, endless animations and chains on their third repeat don't count.
    Settled,
    /// Only short timers are left.
    Timers,
    /// A request, socket reply or animation is awaited; the words name it, as in `POST /api/pay`.
    Pending(String),
    /// The page itself is loading; the words are its address.
    Loading(String),
    /// The driver can't know, so the engine waits for a quiet spell.
    #[default]
    Unknown,
}

/// An alert, confirmation or prompt that is not part of the tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NativeDialog {
    /// What it says.
    pub message: String,
}

/// The state of a terminal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TerminalFacts {
    /// The visible rows without trailing spaces, joined by line feeds, less trailing blank rows.
    pub text: String,
    /// The lines that the last key was sent to. The driver waits for the program, so only it knows them.
    pub before_input: String,
    /// Since then, more lines have gone by than [`Screen::flashes`] can hold.
    pub overflowed: bool,
    /// The cursor's row and column, counted from 1.
    pub cursor: (u16, u16),
    /// How the program ended, once it has and all its output is on the screen. Nothing changes after that.
    pub exit: Option<Exit>,
}

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// With an exit code.
    Code(i32),
    /// By a signal: its number and its name.
    Signal(i32, String),
}

impl Exit {
    /// The exit code; for a signal, 128 more than its number, as shells have it.
    pub fn code(&self) -> i32 {
        match self {
            Self::Code(code) => *code,
            Self::Signal(number, _) => 128 + number,
        }
    }

    /// Whether the program was not found, could not be run, or died of a fault of its own.
    pub fn is_crash(&self) -> bool {
        matches!(self.code(), 126 | 127 | 132..=136 | 139)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(code) => write!(f, "exited with code {code}"),
            Self::Signal(_, name) => write!(f, "was ended by {name}"),
        }
    }
}
