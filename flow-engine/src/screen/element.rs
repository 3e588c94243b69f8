//! A node together with its place in the tree.

use std::fmt;
use std::ops::Deref;

use super::{Node, NodeId, Role, States, Tree};

/// A [`Node`] in a [`Tree`]. Elements order as they are read.
#[derive(Clone, Copy)]
pub struct Element<'t> {
    pub(super) tree: &'t Tree,
    pub(super) index: usize,
}

impl<'t> Element<'t> {
    /// The node, for as long as the tree lives.
    pub fn node(self) -> &'t Node {
        &self.tree.entries[self.index].node
    }

    /// The tree that it is in.
    pub fn tree(self) -> &'t Tree {
        self.tree
    }

    /// Whether it has any of these states.
    pub fn is(self, states: States) -> bool {
        self.states.intersects(states)
    }

    /// The visible text inside it, with spaces folded.
    pub fn content(self) -> &'t str {
        self.tree.page_text().of(self.index)
    }

    /// Its parent.
    pub fn parent(self) -> Option<Self> {
        self.tree.entries[self.index].parent.map(|index| Self { index, ..self })
    }

    /// Itself, its parent, and so on up to the root.
    pub fn lineage(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(Some(self), |element| element.parent())
    }

    /// Its children.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let end = self.end();
        let at = move |index| (index < end).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.end()))
    }

    /// Itself and everything inside it, in reading order.
    pub fn subtree(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.tree.range(self.index..self.end())
    }

    /// Whether `other` is this element or is inside it.
    pub fn contains(self, other: Self) -> bool {
        (self.index..self.end()).contains(&other.index)
    }

    /// The sibling after it.
    pub fn next_sibling(self) -> Option<Self> {
        (self.end() < self.parent()?.end()).then_some(Self { index: self.end(), ..self })
    }

    /// The sibling before it.
    pub fn previous_sibling(self) -> Option<Self> {
        let before = Self { index: self.index.checked_sub(1)?, ..self };
        before.lineage().find(|element| element.parent() == self.parent())
    }

    /// The runs of page text inside it that are more than space.
    pub fn runs(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.subtree().filter(|element| element.role == Role::Text && !element.content().is_empty())
    }

    /// The innermost element that holds both.
    pub fn common_ancestor(self, other: Self) -> Self {
        self.lineage().find(|ancestor| ancestor.contains(other)).unwrap_or(self)
    }

    /// The elements of the same tree that have these ids.
    pub fn lookup(self, ids: &'t [NodeId]) -> impl Iterator<Item = Self> {
        ids.iter().filter_map(move |&id| self.tree.get(id))
    }

    fn end(self) -> usize {
        self.tree.entries[self.index].end
    }
}

impl Deref for Element<'_> {
    type Target = Node;

    fn deref(&self) -> &Node {
        self.node()
    }
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for Element<'_> {}

impl PartialOrd for Element<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Element<'_> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.index.cmp(&other.index)
    }
}

impl std::hash::Hash for Element<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}#{}", self.role, self.id.0)
    }
}
