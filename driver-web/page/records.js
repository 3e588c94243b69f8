// What is known of each node that is in the tree, kept from one walk to the next.

/** The bits of the engine's `States`. */
export const State = {
  BLOCK: 1,
  DISABLED: 1 << 1,
  CHECKED: 1 << 2,
  MIXED: 1 << 3,
  SELECTED: 1 << 4,
  EXPANDED: 1 << 5,
  COLLAPSED: 1 << 6,
  FOCUSED: 1 << 7,
  EDITABLE: 1 << 8,
  REQUIRED: 1 << 9,
  INVALID: 1 << 10,
  PASSWORD: 1 << 11,
  CLICKABLE: 1 << 12,
  DRAGGABLE: 1 << 13,
  SCROLLABLE: 1 << 14,
  UNDRAWN: 1 << 15,
  COVERED: 1 << 16,
  BEHIND: 1 << 17,
  FLOATING: 1 << 18,
  NATIVE: 1 << 19,
  MULTIPLE: 1 << 20,
  BUSY: 1 << 21,
  BOLD: 1 << 22,
  ITALIC: 1 << 23,
  UNDERLINED: 1 << 24,
  STRUCK: 1 << 25,
  FIXED: 1 << 28,
};

/**
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Box In the document's coordinates.
 *
 * @typedef {object} Scroller Something that a user can scroll.
 * @property {Box} box
 * @property {Box} room How far it can still scroll towards each side.
 * @property {Scroller | null} outer
 *
 * @typedef {object} Layer How an element that is painted out of the flow's order is stacked.
 * @property {number | undefined} z
 * @property {boolean} isolates It is a stacking context.
 * @property {Box} [cover] The part that it hides from view.
 * @property {boolean} [veil] It takes the pointer all over the viewport.
 */

/** `serial` counts the walks, and `serialAtInput` is the last before the latest input. */
export const tree = {
  root: /** @type {Entry | undefined} */ (undefined),
  /** @type {Entry[]} In reading order, as of the last walk. */
  all: [],
  serial: 0,
  serialAtInput: 0,
};

let lastId = 0;

/** One node of the tree. */
export class Entry {
  /** @param {Node} node For text that the DOM doesn't hold, its element. */
  constructor(node) {
    this.id = ++lastId;
    this.node = node;
    /** The last of a run of neighbouring text nodes. */
    this.lastNode = node;
    /** @type {Entry | undefined} */
    this.parent = undefined;
    /** @type {Entry[]} */
    this.children = [];
    this.role = '';
    this.states = 0;
    /** The states that come from what lies over it. */
    this.overlaid = 0;
    this.left = this.top = this.right = this.bottom = 0.5;
    this.text = this.rendered = this.icon = '';
    /** Text inside it that is kept for screen readers. */
    this.spoken = '';
    this.colour = this.background = -1;
    /** @type {Layer | undefined} */
    this.layer = undefined;
    /** @type {Scroller | null} What moves it when scrolled. */
    this.scroller = null;
    /** Itself and its descendants. */
    this.size = 1;
    /** It lay wholly in reach, and nothing inside it can change without a mutation there. */
    this.reusable = false;
    /** The walks that last read it, that last had it in the tree, and that it has been there since. */
    this.readIn = this.seenIn = this.seenSince = -1;
    /** Its place in reading order. */
    this.order = 0;
    /** Its facts as the driver has them. */
    this.sentDetails = '';
    this.sentChildren = this.children;
    this.sentStates = this.sentX = this.sentY = this.sentWidth = this.sentHeight = 0;
    /** @type {Record<string, Entry> | undefined} Its text that the DOM doesn't hold. */
    this.generated = undefined;
  }
}

/** @type {WeakMap<Node, Entry>} */
const entries = new WeakMap();

/** @param {Node} node */
export function entryFor(node) {
  let entry = entries.get(node);
  if (!entry) entries.set(node, (entry = new Entry(node)));
  return entry;
}

/**
 * The node's entry, if it is in the tree.
 * @param {Node} node
 */
export function shownEntry(node) {
  const entry = entries.get(node);
  return entry?.seenIn === tree.serial ? entry : undefined;
}

/**
 * Lets a text node stand for the equal one that it has replaced.
 * @param {Node} old
 * @param {Node} node
 */
export function handOver(old, node) {
  const entry = entries.get(old);
  if (!entry) return;
  entries.delete(old);
  entries.set(node, entry);
  entry.node = entry.lastNode = node;
}

/** @param {Node} node */
export function wasSeenBeforeInput(node) {
  return (shownEntry(node)?.seenSince ?? Infinity) <= tree.serialAtInput;
}

/**
 * An entry and its descendants, in reading order.
 * @param {Entry | undefined} root
 */
export function subtree(root) {
  const all = [];
  for (const waiting = root ? [root] : []; waiting.length;) {
    const entry = /** @type {Entry} */ (waiting.pop());
    all.push(entry);
    for (let index = entry.children.length; index--;) waiting.push(entry.children[index]);
  }
  return all;
}

/**
 * The element of an entry; for text, the one that it is drawn in.
 * @param {Entry} entry
 */
export function elementOf(entry) {
  return /** @type {Element} */ (entry.node instanceof Element ? entry.node : entry.parent?.node);
}
