// The composed tree: what is drawn, with shadow roots opened and slots filled.

import { firstChildOf, nextSiblingOf, parentOf } from './natives.js';

/**
 * @param {Element} element
 * @returns {Node[]}
 */
export function composedChildren(element) {
  if (element.shadowRoot) return childrenOf(element.shadowRoot);
  const assigned = element instanceof HTMLSlotElement && element.assignedNodes();
  return assigned && assigned.length ? assigned : childrenOf(element);
}

/** @param {Node} parent Faster than its live list. */
function childrenOf(parent) {
  const children = [];
  for (let child = firstChildOf(parent); child; child = nextSiblingOf(child)) children.push(child);
  return children;
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
export function composedParent(node) {
  const parent = /** @type {Element} */ (node).assignedSlot ?? parentOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/**
 * The element itself, its parent, and so on.
 * @param {Element | null} element
 */
export function lineage(element) {
  const elements = [];
  for (let at = element; at; at = composedParent(at)) elements.push(at);
  return elements;
}

export function focusedElement() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

const measuringRange = document.createRange();

/**
 * A range over a run of text, good until the next call.
 * @param {Node} first
 * @param {Node} last
 */
export function rangeOver(first, last = first) {
  measuringRange.selectNodeContents(first);
  if (last !== first) measuringRange.setEnd(last, /** @type {Text} */ (last).length);
  return measuringRange;
}

/**
 * The innermost element that takes the pointer at a point of the viewport.
 * @param {number} x
 * @param {number} y
 */
export function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  while (element?.shadowRoot) {
    const inner = element.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === element) return slotAt(element, x, y) ?? element;
    element = inner;
  }
  return element;
}

/**
 * The browser names the host for a point on slotted text, though the text is drawn where its slot is.
 * @param {Element} host
 * @param {number} x
 * @param {number} y
 */
function slotAt(host, x, y) {
  for (const child of host.childNodes) {
    if (!(child instanceof Text) || !child.assignedSlot) continue;
    const box = rangeOver(child).getBoundingClientRect();
    const slack = box.height / 2;
    const inside = x >= box.left - 1 && x <= box.right + 1 && y >= box.top - slack && y <= box.bottom + slack;
    if (inside) return child.assignedSlot;
  }
  return null;
}

/** @param {string | null | undefined} text */
export function tidy(text) {
  return text ? text.replace(/\s+/g, ' ').trim() : '';
}
