// Finds the nodes of the tree that a CSS selector or an XPath expression matches.

import { shadowRoots } from './changes.js';
import { composedParent } from './dom.js';
import { shownEntry } from './records.js';

/** @param {Node[]} nodes */
function idsInOrder(nodes) {
  // The tree has no nodes for the parts of a drawing or an editor, so those stand for the whole.
  const wholes = nodes.map((node) =>
    node instanceof SVGElement && !shownEntry(node) && node.checkVisibility()
      ? (node.ownerSVGElement ?? composedParent(node) ?? node)
      : node,
  );
  const entries = new Set(wholes.flatMap((node) => shownEntry(node) ?? []));
  return [...entries].sort((a, b) => a.order - b.order).map((entry) => entry.id);
}

/** @param {string} selector */
export function matchCss(selector) {
  return idsInOrder([document, ...shadowRoots].flatMap((root) => [...root.querySelectorAll(selector)]));
}

/** @param {string} expression */
export function matchXPath(expression) {
  const found = document.evaluate(expression, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return idsInOrder(
    Array.from({ length: found.snapshotLength }, (_, index) => /** @type {Node} */ (found.snapshotItem(index))),
  );
}
