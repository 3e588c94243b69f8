//! The facts that the page script reports, as it spells them.

use flow_engine::screen::{Activity, Names, Node, NodeId, Rect, Rgb, Role, States};
use serde::{Deserialize, Serialize};

/// The state of one document.
#[derive(Debug, Deserialize)]
pub(crate) struct Look {
    pub token: String,
    #[serde(with = "PageActivity")]
    pub activity: Activity,
    pub url: String,
    pub title: String,
    /// None of its time may be skipped for now.
    pub real_time: bool,
    /// Its scripts ran before the page script, and no input has come since.
    pub unwatched: bool,
    /// The scroll offsets, the width and the height.
    pub view: [f32; 4],
    pub tree: Option<Delta>,
    #[serde(default)]
    pub flashes: Vec<String>,
}

#[derive(Deserialize)]
#[serde(remote = "Activity", rename_all = "snake_case")]
enum PageActivity {
    Settled,
    Timers,
    Pending(String),
    Loading(String),
}

/// The nodes that are new or changed. Those that are gone are just no longer anyone's children.
#[derive(Debug, Deserialize)]
pub(crate) struct Delta {
    pub serial: u64,
    pub root: u32,
    /// How many nodes the tree has now.
    pub size: usize,
    /// The nodes' details, each only once.
    details: Vec<Details>,
    /// For each node its id, states and box, and -1 or else the place of its details and its counted children.
    nodes: Vec<i32>,
}

/// A node's id, states and box, and its other facts if they changed too.
pub(crate) struct Change<'d> {
    pub id: u32,
    states: States,
    bounds: Rect,
    pub details: Option<&'d Details>,
    children: &'d [i32],
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Details {
    #[serde(with = "PageRole")]
    role: Role,
    text: String,
    rendered: String,
    label: String,
    placeholder: String,
    tooltip: String,
    test_id: String,
    icon: String,
    tag: String,
    hints: String,
    link: String,
    value: String,
    colour: Option<u32>,
    background: Option<u32>,
    level: u8,
    labelled_by: Vec<u32>,
    described_by: Vec<u32>,
    controls: Vec<u32>,
    /// Where a frame's viewport starts within its box.
    pub inset: Option<(f32, f32)>,
}

#[derive(Deserialize)]
#[serde(remote = "Role")]
#[rustfmt::skip]
enum PageRole {
    Generic, Text, Button, Link, TextField, SearchField, FileField, Checkbox, Radio, RadioGroup, Switch, ComboBox,
    ListBox, Option, Slider, Tab, TabList, TabPanel, Menu, MenuItem, Tree, TreeItem, Heading, Paragraph, Label, Image,
    List, ListItem, Table, Row, Cell, ColumnHeader, RowHeader, Article, Region, Form, Dialog, Alert, Status, Tooltip,
    Progress, Header, Footer, Main, Sidebar, Navigation, Toolbar, Frame,
}

impl Delta {
    pub fn changes(&self) -> impl Iterator<Item = Change<'_>> {
        let mut rest = self.nodes.as_slice();
        std::iter::from_fn(move || {
            let &[id, states, x, y, width, height, place] = rest.split_off(..7)?.first_chunk()?;
            let details = usize::try_from(place).ok().and_then(|place| self.details.get(place));
            let count = if details.is_some() { usize::try_from(*rest.split_off_first()?).ok()? } else { 0 };
            Some(Change {
                id: id.cast_unsigned(),
                states: States::from_bits_truncate(states.cast_unsigned()),
                bounds: Rect::new(x as f32, y as f32, width as f32, height as f32),
                details,
                children: rest.split_off(..count)?,
            })
        })
    }
}

impl Change<'_> {
    /// The node after this change. `id_of` turns the document's own ids into the session's.
    pub fn apply(self, before: Option<&Node>, id_of: impl Fn(u32) -> NodeId) -> Option<Node> {
        let node = match self.details {
            Some(details) => {
                let children = self.children.iter().map(|child| id_of(child.cast_unsigned())).collect();
                Node { children, ..details.clone().into_node(&id_of) }
            }
            None => before?.clone(),
        };
        Some(Node { id: id_of(self.id), states: self.states, bounds: self.bounds, ..node })
    }
}

impl Details {
    fn into_node(self, id_of: impl Fn(u32) -> NodeId) -> Node {
        let Self { label, placeholder, tooltip, test_id, icon, tag, hints, link, .. } = self;
        let ids = |ids: Vec<u32>| ids.into_iter().map(&id_of).collect();
        Node {
            role: self.role,
            text: self.text,
            rendered: self.rendered,
            names: Names { label, placeholder, tooltip, test_id, icon, tag, hints, link },
            value: self.value,
            colour: self.colour.map(rgb),
            background: self.background.map(rgb),
            level: self.level,
            labelled_by: ids(self.labelled_by),
            described_by: ids(self.described_by),
            controls: ids(self.controls),
            ..Node::default()
        }
    }
}

fn rgb(packed: u32) -> Rgb {
    let [_, red, green, blue] = packed.to_be_bytes();
    [red, green, blue]
}

/// A point in a viewport.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// The point so far along the way to another.
    pub fn towards(self, end: Self, share: f64) -> Self {
        Self { x: self.x + (end.x - self.x) * share, y: self.y + (end.y - self.y) * share }
    }
}

/// Why the page can't take an input.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Refusal {
    Gone,
    Moving,
    Covered(Option<u32>),
    Unusable(String),
}
