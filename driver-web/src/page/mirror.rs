//! The driver's copy of each document's tree, and the one tree that joins a page with its frames.

use std::sync::Arc;

use flow_engine::action::Obstacle;
use flow_engine::screen::{Activity, Node, NodeId, Rect, States, Tree};
use rustc_hash::FxHashMap;

use super::facts::{Delta, Look, Refusal};

/// The states that a frame's content has if the frame does.
const HANDED_DOWN: States = States::COVERED.union(States::BEHIND).union(States::FIXED);

/// The documents of a session, by the frames that show them.
#[derive(Debug, Default)]
pub(crate) struct Mirror {
    documents: FxHashMap<String, Document>,
    documents_seen: u32,
    /// The latest tree and its top frame, until a document changes.
    joined: Option<(String, Arc<Tree>)>,
}

/// One document, as it was last looked at.
#[derive(Debug, Default)]
pub(crate) struct Document {
    /// The upper half of its nodes' ids.
    pub number: u32,
    pub token: String,
    /// Which of its trees `nodes` holds.
    pub serial: u64,
    pub activity: Activity,
    pub real_time: bool,
    pub unwatched: bool,
    pub url: String,
    pub title: String,
    pub view: Rect,
    root: u32,
    nodes: FxHashMap<u32, Arc<Node>>,
    frames: FxHashMap<u32, FrameSlot>,
}

/// An element that shows another document.
#[derive(Debug, Default)]
struct FrameSlot {
    inset: (f32, f32),
    frame: Option<String>,
}

/// Where a node is: its frame, and its id within that frame's document.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub frame: String,
    pub token: String,
    pub id: u32,
}

/// How a document's nodes are changed to fit into the top document.
#[derive(Clone, Copy, Default, PartialEq)]
struct Fit {
    offset: (f32, f32),
    states: States,
}

impl Mirror {
    pub fn document(&self, frame: &str) -> Option<&Document> {
        self.documents.get(frame)
    }

    /// Takes in a look at a frame.
    pub fn update(&mut self, frame: &str, look: Look) {
        let document = self.documents.entry(frame.to_owned()).or_default();
        let view = Rect::new(look.view[0], look.view[1], look.view[2], look.view[3]);
        if document.token != look.token {
            self.documents_seen += 1;
            *document = Document { number: self.documents_seen, token: look.token, ..Document::default() };
            self.joined = None;
        }
        // Scrolling the page moves no node, but scrolling a frame does.
        if view != document.view && self.joined.as_ref().is_some_and(|(top, _)| top != frame) {
            self.joined = None;
        }
        (document.activity, document.url, document.title, document.view) = (look.activity, look.url, look.title, view);
        (document.real_time, document.unwatched) = (look.real_time, look.unwatched);
        if look.tree.is_some_and(|delta| document.apply(delta)) {
            self.joined = None;
        }
    }

    /// Forgets the frames that no longer exist.
    pub fn retain(&mut self, exists: impl Fn(&str) -> bool) {
        let before = self.documents.len();
        self.documents.retain(|frame, _| exists(frame));
        for slot in self.documents.values_mut().flat_map(|document| document.frames.values_mut()) {
            // An element that is moved gets a new frame.
            slot.frame.take_if(|frame| !exists(frame));
        }
        if self.documents.len() != before {
            self.joined = None;
        }
    }

    /// The frames whose content is in the tree, the top one first.
    pub fn shown_frames(&self, top: &str) -> Vec<String> {
        let mut frames = vec![top.to_owned()];
        let mut next = 0;
        while let Some(frame) = frames.get(next) {
            let slots = self.documents.get(frame).into_iter().flat_map(|document| document.frames.values());
            frames.extend(slots.filter_map(|slot| slot.frame.clone()));
            next += 1;
        }
        frames
    }

    /// Whether any document in the tree may be waiting for something that nothing tells of.
    pub fn is_unwatched(&self, top: &str) -> bool {
        self.shown_frames(top).iter().filter_map(|frame| self.document(frame)).any(|document| document.unwatched)
    }

    /// The frame elements in the tree whose frames are not known.
    pub fn unlinked_frames(&self, top: &str) -> Vec<Place> {
        let mut places = Vec::new();
        for frame in self.shown_frames(top) {
            let Some(document) = self.documents.get(&frame) else { continue };
            let unlinked = document.frames.iter().filter(|(_, slot)| slot.frame.is_none());
            places.extend(unlinked.map(|(&id, _)| document.place(&frame, id)));
        }
        places
    }

    /// Notes which frame an element shows.
    pub fn link(&mut self, element: &Place, frame: String) {
        let document = self.documents.get_mut(&element.frame).filter(|document| document.token == element.token);
        if let Some(slot) = document.and_then(|document| document.frames.get_mut(&element.id)) {
            slot.frame = Some(frame);
            self.joined = None;
        }
    }

    /// The frame that an element shows.
    pub fn frame_in(&self, element: &Place) -> Option<&str> {
        self.documents.get(&element.frame)?.frames.get(&element.id)?.frame.as_deref()
    }

    /// The element that shows a frame.
    pub fn owner_of(&self, frame: &str) -> Option<Place> {
        self.documents.iter().find_map(|(parent, document)| {
            let (&id, _) = document.frames.iter().find(|(_, slot)| slot.frame.as_deref() == Some(frame))?;
            Some(document.place(parent, id))
        })
    }

    pub fn place_of(&self, node: NodeId) -> Result<Place, Obstacle> {
        let (number, id) = split(node);
        let found = self.documents.iter().find(|(_, document)| document.number == number);
        found.map(|(frame, document)| document.place(frame, id)).ok_or(Obstacle::Gone)
    }

    /// A node as its own document has it.
    pub fn node(&self, place: &Place) -> Option<&Node> {
        self.documents.get(&place.frame)?.nodes.get(&place.id).map(Arc::as_ref)
    }

    /// What a frame's refusal means to the engine.
    pub fn obstacle(&self, frame: &str, refusal: Refusal) -> Obstacle {
        match refusal {
            Refusal::Gone => Obstacle::Gone,
            Refusal::Moving => Obstacle::Moving,
            Refusal::Unusable(reason) => Obstacle::Unusable(reason),
            Refusal::Covered(id) => Obstacle::Covered(id.zip(self.document(frame)).map(|(id, cover)| cover.id_of(id))),
        }
    }

    /// The tree of a top frame, with the content of its frames. It is the same `Arc` until something changes.
    pub fn tree(&mut self, top: &str) -> Arc<Tree> {
        if let Some((_, tree)) = self.joined.as_ref().filter(|(frame, _)| frame == top) {
            return tree.clone();
        }
        let tree = Arc::new(self.documents.get(top).map(|document| self.join(document)).unwrap_or_default());
        self.joined = Some((top.to_owned(), tree.clone()));
        tree
    }

    fn join(&self, top: &Document) -> Tree {
        let mut fits = FxHashMap::from_iter([(top.number, (top, Fit::default()))]);
        Tree::new(top.id_of(top.root), |node| {
            let (number, id) = split(node);
            let (document, fit) = *fits.get(&number)?;
            let mut node = document.nodes.get(&id)?.clone();
            if fit != Fit::default() {
                let node = Arc::make_mut(&mut node);
                node.bounds.x += fit.offset.0;
                node.bounds.y += fit.offset.1;
                node.states |= fit.states;
            }
            if let Some(slot) = document.frames.get(&id)
                && let Some(inner) = slot.frame.as_ref().and_then(|frame| self.documents.get(frame))
            {
                let offset = (node.bounds.x + slot.inset.0 - inner.view.x, node.bounds.y + slot.inset.1 - inner.view.y);
                fits.insert(inner.number, (inner, Fit { offset, states: node.states & HANDED_DOWN }));
                Arc::make_mut(&mut node).children = vec![inner.id_of(inner.root)];
            }
            Some(node)
        })
    }
}

fn split(node: NodeId) -> (u32, u32) {
    ((node.0 >> 32) as u32, node.0 as u32)
}

fn combine(number: u32, id: u32) -> NodeId {
    NodeId(u64::from(number) << 32 | u64::from(id))
}

impl Document {
    pub fn id_of(&self, id: u32) -> NodeId {
        combine(self.number, id)
    }

    fn place(&self, frame: &str, id: u32) -> Place {
        Place { frame: frame.to_owned(), token: self.token.clone(), id }
    }

    /// Says whether anything changed.
    fn apply(&mut self, delta: Delta) -> bool {
        let changed = delta.changes().next().is_some();
        self.nodes.reserve(delta.size.saturating_sub(self.nodes.len()));
        (self.serial, self.root) = (delta.serial, delta.root);
        for change in delta.changes() {
            let id = change.id;
            if let Some(inset) = change.details.and_then(|details| details.inset) {
                self.frames.entry(id).or_default().inset = inset;
            }
            if let Some(node) = change.apply(self.nodes.get(&id).map(Arc::as_ref), |id| combine(self.number, id)) {
                self.nodes.insert(id, Arc::new(node));
            }
        }
        if self.nodes.len() > delta.size {
            self.drop_unreachable();
        }
        changed
    }

    fn drop_unreachable(&mut self) {
        let mut old = std::mem::take(&mut self.nodes);
        let mut waiting = vec![self.root];
        while let Some(id) = waiting.pop() {
            if let Some(node) = old.remove(&id) {
                waiting.extend(node.children.iter().map(|&child| split(child).1));
                self.nodes.insert(id, node);
            }
        }
        self.frames.retain(|id, _| self.nodes.contains_key(id));
    }
}
