//! Nodes in reading order, indexed for walking and for searching their text.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::page_text::PageText;
use super::{Element, Node, NodeId};

/// The nodes of a screen. What is hidden is left out, but for what [`super::States::UNDRAWN`] lists.
#[derive(Debug, Default)]
pub struct Tree {
    pub(super) entries: Vec<Entry>,
    by_id: OnceLock<FxHashMap<NodeId, usize>>,
    text: OnceLock<PageText>,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub node: Arc<Node>,
    pub parent: Option<usize>,
    /// One past its last descendant.
    pub end: usize,
}

impl Tree {
    /// Walks from `root` through each node's children. A driver that keeps its nodes in a map, and applies
    /// deltas to it, shares the unchanged ones between trees. An id that `lookup` doesn't know is left out.
    pub fn new(root: NodeId, mut lookup: impl FnMut(NodeId) -> Option<Arc<Node>>) -> Self {
        let mut entries: Vec<Entry> = Vec::new();
        let mut waiting = vec![(root, None)];
        while let Some((id, parent)) = waiting.pop() {
            let Some(node) = lookup(id) else { continue };
            let index = entries.len();
            waiting.extend(node.children.iter().rev().map(|&child| (child, Some(index))));
            entries.push(Entry { node, parent, end: index + 1 });
        }
        for index in (0..entries.len()).rev() {
            if let Some(parent) = entries[index].parent {
                entries[parent].end = entries[parent].end.max(entries[index].end);
            }
        }
        Self { entries, ..Self::default() }
    }

    /// A tree of these nodes, in any order.
    pub fn from_nodes(root: NodeId, nodes: impl IntoIterator<Item = Node>) -> Self {
        let mut nodes: FxHashMap<_, _> = nodes.into_iter().map(|node| (node.id, Arc::new(node))).collect();
        Self::new(root, |id| nodes.remove(&id))
    }

    /// The root, unless the tree is empty.
    pub fn root(&self) -> Option<Element<'_>> {
        self.iter().next()
    }

    /// Every node, in reading order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Element<'_>> + Clone {
        self.range(0..self.entries.len())
    }

    /// The node with this id.
    pub fn get(&self, id: NodeId) -> Option<Element<'_>> {
        let by_id = self.by_id.get_or_init(|| self.iter().map(|element| (element.id, element.index)).collect());
        by_id.get(&id).map(|&index| Element { tree: self, index })
    }

    pub(super) fn range(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Element<'_>> + Clone {
        range.map(|index| Element { tree: self, index })
    }

    pub(crate) fn page_text(&self) -> &PageText {
        self.text.get_or_init(|| PageText::new(self))
    }
}
