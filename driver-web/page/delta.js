// Writes what has changed in the tree since the driver last had it, as JSON.
//
// The nodes are one list of numbers: for each its id, states, x, y, width and height, and then -1 if that is all.
// Otherwise there follow the place of its details in a list of their own, which nodes share, and the count and the
// ids of its children.

import { changes, forgetChanges } from './changes.js';
import { markOverlaid } from './covers.js';
import { attributeNames, forgetLabels, labelOf, labelsOf, referredTo } from './names.js';
import { now, runsScripts, stringify, styleOf } from './natives.js';
import { State, shownEntry, tree } from './records.js';
import { heldValue } from './states.js';
import { walk } from './walk.js';

/** @import { Entry } from './records.js' */

/** A change that nothing announces is found by walking anyway once this many milliseconds have passed. */
const TRUSTED_FOR = 500;
const HAS_VALUE = new Set(['TextField', 'SearchField', 'FileField', 'ComboBox', 'ListBox', 'Slider', 'Progress']);

let trustedUntil = 0;

/** @param {string} text */
export function quote(text) {
  return stringify(text.toWellFormed());
}

/** @type {(key: string, text: string) => string} */
function textField(key, text) {
  return text ? `,"${key}":${quote(text)}` : '';
}

/** @type {(key: string, elements: Element[]) => string} */
function nodesField(key, elements) {
  const ids = elements.flatMap((element) => shownEntry(element)?.id ?? []);
  return ids.length ? `,"${key}":[${ids}]` : '';
}

/**
 * Where a frame's own viewport starts within its box.
 * @param {Element} frame
 */
export function frameInset(frame) {
  const style = styleOf(frame);
  return [frame.clientLeft + parseFloat(style.paddingLeft), frame.clientTop + parseFloat(style.paddingTop)];
}

/**
 * @param {Entry} entry
 * @param {Element} element
 */
function elementDetails(entry, element) {
  const { role } = entry;
  const tag = element.localName;
  const names = attributeNames(element);
  const labels = role ? labelsOf(element) : [];
  const labellers = names.refers ? referredTo(element, 'aria-labelledby') : [];
  const typed =
    element instanceof HTMLInputElement ||
    (element instanceof HTMLButtonElement && element.type === 'submit' && element.form !== null);
  let details =
    textField('tag', typed ? `${tag} ${element.type}` : tag) +
    textField('hints', names.hints) +
    textField('link', names.link) +
    textField('test_id', names.testId) +
    textField('placeholder', names.placeholder) +
    textField('tooltip', names.tooltip) +
    textField('icon', entry.icon);
  if (role || entry.spoken || element.hasAttributes())
    details += textField('label', labelOf(entry, element, labels, labellers));
  if (HAS_VALUE.has(role) || entry.states & State.EDITABLE) details += textField('value', heldValue(element, role));
  if (role === 'Heading')
    details += `,"level":${Math.min(9, Math.abs(parseInt(element.getAttribute('aria-level') ?? tag[1])) || 2)}`;
  if (role === 'Frame') details += `,"inset":[${frameInset(element)}]`;
  if (labels.length || names.refers) {
    details +=
      nodesField('labelled_by', [...labellers, ...labels]) +
      nodesField('described_by', referredTo(element, 'aria-describedby', 'aria-errormessage')) +
      nodesField('controls', referredTo(element, 'aria-controls', 'aria-owns'));
    // What it refers to can change without it.
    if (names.refers)
      for (let at = /** @type {Entry | undefined} */ (entry); at?.reusable; at = at.parent) at.reusable = false;
  }
  return details;
}

/** @param {Entry} entry */
function detailsOf(entry) {
  let details = `{"role":"${entry.role || 'Generic'}"`;
  if (entry.role === 'Text') details += textField('text', entry.text) + textField('rendered', entry.rendered);
  else if (entry.node instanceof Element) details += elementDetails(entry, entry.node);
  if (entry.colour >= 0) details += `,"colour":${entry.colour}`;
  if (entry.background >= 0) details += `,"background":${entry.background}`;
  return `${details}}`;
}

/**
 * Notes an entry's states and box as sent.
 * @param {Entry} entry
 * @returns {boolean} Whether they have changed.
 */
function updatePlace(entry) {
  const { round } = Math;
  const states = entry.states | entry.overlaid;
  const x = round(entry.left) | 0;
  const y = round(entry.top) | 0;
  const width = round(entry.right - entry.left) | 0;
  const height = round(entry.bottom - entry.top) | 0;
  const same =
    states === entry.sentStates &&
    x === entry.sentX &&
    y === entry.sentY &&
    width === entry.sentWidth &&
    height === entry.sentHeight;
  if (same) return false;
  entry.sentStates = states;
  entry.sentX = x;
  entry.sentY = y;
  entry.sentWidth = width;
  entry.sentHeight = height;
  return true;
}

/** Nodes as the driver is sent them. */
class Batch {
  /** @type {number[]} */
  numbers = [];
  /** @type {Map<string, number>} */
  details = new Map();

  /**
   * @param {Entry} entry
   * @param {boolean} whole Not only its states and box.
   */
  add(entry, whole) {
    const { numbers, details } = this;
    numbers.push(entry.id, entry.sentStates, entry.sentX, entry.sentY, entry.sentWidth, entry.sentHeight);
    if (!whole) return void numbers.push(-1);
    let index = details.get(entry.sentDetails);
    if (index === undefined) details.set(entry.sentDetails, (index = details.size));
    const children = entry.sentChildren;
    numbers.push(index, children.length);
    for (let at = 0; at < children.length; at++) numbers.push(children[at].id);
  }
}

/**
 * Notes an entry's details and children as sent.
 * @param {Entry} entry
 * @returns {boolean} Whether they have changed.
 */
function updateDetails(entry) {
  const { children, sentChildren, sentDetails } = entry;
  entry.sentDetails = detailsOf(entry);
  entry.sentChildren = children;
  let same = entry.sentDetails === sentDetails && children.length === sentChildren.length;
  for (let at = 0; same && at < children.length; at++) same = children[at] === sentChildren[at];
  return !same;
}

/** Lists the tree in reading order, and gives each entry its place and its size. */
function listTree() {
  const { all, serial } = tree;
  let count = 0;
  /** @param {Entry} entry */
  const list = (entry) => {
    if (entry.seenIn !== serial - 1) {
      entry.sentDetails = '';
      entry.seenSince = serial;
    }
    entry.seenIn = serial;
    all[(entry.order = count++)] = entry;
    const { children } = entry;
    for (let at = 0; at < children.length; at++) list(children[at]);
    entry.size = count - entry.order;
  };
  list(/** @type {Entry} */ (tree.root));
  all.length = count;
}

/** @param {Batch} batch Gets the nodes that a walk of the page finds changed. */
function addChanged(batch) {
  const started = now();
  forgetLabels();
  const page = walk();
  forgetChanges();
  listTree();
  const { all, serial } = tree;
  markOverlaid(all, page);
  for (let index = 0; index < all.length; index++) {
    const entry = all[index];
    const moved = updatePlace(entry);
    const changed = entry.readIn === serial && updateDetails(entry);
    if (changed || moved) batch.add(entry, changed);
  }
  trustedUntil = now() + Math.max(TRUSTED_FOR, 20 * (now() - started));
}

/** @param {number} known The serial of the tree that the driver has. */
export function delta(known) {
  if (!document.documentElement) return 'null';
  const whole = known !== tree.serial || !known;
  if (!runsScripts || now() > trustedUntil || document.readyState === 'loading')
    changes.dirty = changes.everything = true;
  const isFirst = !tree.serial;
  let batch = new Batch();
  if (changes.dirty) addChanged(batch);
  if (whole && !isFirst) {
    batch = new Batch();
    for (const entry of tree.all) batch.add(entry, true);
  }
  return (
    `{"serial":${tree.serial},"root":${tree.root?.id},"size":${tree.all.length}` +
    `,"details":[${[...batch.details.keys()]}],"nodes":[${batch.numbers}]}`
  );
}
