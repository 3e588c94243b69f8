// Remembers text that was drawn for a moment, between two looks.

import { composedChildren, composedParent, lineage, rangeOver, tidy } from './dom.js';
import { nextTask, onNextFrame, styleOf } from './natives.js';
import { opacityOf } from './paint.js';
import { meets } from './reach.js';
import { shownEntry, tree } from './records.js';

const MOST_GLIMPSES = 40;
const LONGEST_MESSAGE = 400;

/** @type {Set<Node>} What has changed since the last frame. */
const changedSinceFrame = new Set();
/** @type {{ text: string, runs: [Text, string][] }[]} */
let glimpses = [];
let followsInput = false;

/** A visitor's browser draws what input has changed before it runs anything else. */
export function glimpseAfterInput() {
  if (followsInput) return;
  followsInput = true;
  nextTask().then(() => {
    followsInput = false;
    takeGlimpses();
  });
}

/** @param {Node} node One that was added or changed. */
export function noteGlimpse(node) {
  if (!tree.root || changedSinceFrame.size >= MOST_GLIMPSES) return;
  if (!changedSinceFrame.size) onNextFrame(takeGlimpses);
  changedSinceFrame.add(node);
}

/** @type {(run: [Text, string]) => boolean} */
function isInTree([node, text]) {
  /** @type {Node | null} */
  let first = node;
  while (first && first.nodeType !== Node.ELEMENT_NODE && !shownEntry(first)) first = first.previousSibling;
  return Boolean(first && shownEntry(first)?.text.includes(text.replace(/[ \t\n\r]+/g, ' ').trim()));
}

/** @param {Text} node */
function isDrawn(node) {
  const box = rangeOver(node).getBoundingClientRect();
  const elements = lineage(composedParent(node));
  const view = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  if (!meets(box, view) || styleOf(elements[0]).visibility !== 'visible') return false;
  let escaped = false;
  return elements.every((element) => {
    const style = styleOf(element);
    const clipped =
      !escaped &&
      style.overflow !== 'visible' &&
      !element.matches('html, body') &&
      !meets(box, element.getBoundingClientRect());
    escaped ||= style.position === 'fixed';
    const fadingIn = style.opacity === '0' && element.getAnimations().length > 0;
    const shaped = style.clipPath !== 'none' || style.getPropertyValue('clip') !== 'auto';
    const typed = element.matches('textarea, [contenteditable]');
    return (
      !clipped &&
      !shaped &&
      !typed &&
      (opacityOf(style) > 0 || fadingIn) &&
      (style.display === 'contents' || element.checkVisibility())
    );
  });
}

/**
 * @param {Node} node
 * @returns {(Text | undefined)[]} The text inside, with a gap wherever words are parted.
 */
function runsIn(node) {
  if (node instanceof Text) return [node];
  if (!(node instanceof Element)) return [];
  const display = styleOf(node).display;
  if (display === 'none') return [];
  const runs = [...composedChildren(node)].flatMap(runsIn);
  return /^(inline|contents)$/.test(display) && node.localName !== 'br' ? runs : [undefined, ...runs, undefined];
}

export function takeGlimpses() {
  const places = new Set();
  for (const node of changedSinceFrame) {
    // Part of a line, such as a number within a sentence, is read with the rest of it.
    const block = lineage(node instanceof Element ? node : composedParent(node)).find(
      (at) => !/^(inline|contents)$/.test(styleOf(at).display),
    );
    if (node.isConnected && block && block.childElementCount < MOST_GLIMPSES) places.add(block);
  }
  changedSinceFrame.clear();
  for (const place of places) {
    if (place.getElementsByTagName('*')[MOST_GLIMPSES] || place.textContent.length > LONGEST_MESSAGE) continue;
    const parts = runsIn(place);
    const words = parts.flatMap((node) =>
      node?.data.trim() ? [/** @type {[Text, string]} */ ([node, node.data])] : [],
    );
    if (words.every(isInTree)) continue;
    const runs = words.filter(([node]) => isDrawn(node));
    const text = tidy(parts.map((node) => (runs.some(([drawn]) => drawn === node) ? node?.data : ' ')).join(''));
    if (!runs.every(isInTree) && !glimpses.some((glimpse) => glimpse.text === text)) glimpses.push({ text, runs });
  }
  glimpses = glimpses.slice(-MOST_GLIMPSES);
}

export function forgetGlimpses() {
  glimpses = [];
}

/** The text that was glimpsed since the last tree, and is not in the present one. */
export function takeFlashes() {
  const flashes = glimpses.filter(({ runs }) => !runs.every(isInTree)).map(({ text }) => text);
  forgetGlimpses();
  changedSinceFrame.clear();
  return flashes;
}
