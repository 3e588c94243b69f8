// Reads what an element is called, and which others label or describe it.

import { composedChildren, tidy } from './dom.js';
import { styleOf } from './natives.js';
import { CONTROLS } from './roles.js';

/** @import { Entry } from './records.js' */

const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa', 'data-automation-id'];
const TOOLTIP =
  /^(title|data-(.+-)?(tooltip|tip|tippy|balloon)(-(content|text|title))?|data-(bs-)?(original-)?title|(mat|p|ngb|uk-)?tooltip)$/;
const CAPTIONS = new Map([
  ['fieldset', 'legend'],
  ['table', 'caption'],
  ['figure', 'figcaption'],
  ['svg', 'title'],
]);
const NO_WORDS = /^(select|textarea|input|script|style|template|datalist)$/;

/** @type {Map<Node, Map<Element, HTMLLabelElement[]>>} For each root, the labels of its fields. */
const labelsByRoot = new Map();

export function forgetLabels() {
  labelsByRoot.clear();
}

/**
 * The browser's own `labels` searches the whole document for each field.
 * @param {Element} field
 * @returns {HTMLLabelElement[]}
 */
export function labelsOf(field) {
  if (!('labels' in field)) return [];
  const root = /** @type {Document} */ (field.getRootNode());
  let labels = labelsByRoot.get(root);
  if (!labels) {
    labelsByRoot.set(root, (labels = new Map()));
    for (const label of root.querySelectorAll('label')) {
      if (label.control) labels.set(label.control, [...(labels.get(label.control) ?? []), label]);
    }
  }
  return labels.get(field) ?? [];
}

/**
 * The elements whose ids these attributes list.
 * @param {Element} element
 * @param {string[]} attributes
 */
export function referredTo(element, ...attributes) {
  const ids = attributes.flatMap((name) => element.getAttribute(name)?.split(/\s+/) ?? []);
  return ids.flatMap((id) => /** @type {Document} */ (element.getRootNode()).getElementById(id) ?? []);
}

/**
 * The words that a screen reader finds inside an element.
 * @param {Element} element
 * @param {Element} [named] The element being named, which is no part of its own name.
 * @returns {string}
 */
export function wordsIn(element, named) {
  let words = '';
  for (const child of composedChildren(element)) {
    if (child instanceof Text) words += child.data;
    if (!(child instanceof Element) || child === named || NO_WORDS.test(child.localName)) continue;
    const { display, visibility } = styleOf(child);
    if (display === 'none' || visibility !== 'visible') continue;
    const own = child.getAttribute('alt') ?? (child.textContent?.trim() ? null : child.getAttribute('aria-label'));
    const inner = own ?? wordsIn(child, named);
    words += own === null && child.localName !== 'br' && /^(inline|contents)$/.test(display) ? inner : ` ${inner} `;
  }
  return words;
}

/**
 * @param {Entry} entry
 * @param {Element} element
 * @param {Element[]} labels Its `<label>` elements.
 * @param {Element[]} labellers Those that its `aria-labelledby` lists.
 */
export function labelOf(entry, element, labels, labellers) {
  /** @param {Element[]} sources */
  const joined = (sources) =>
    tidy(sources.map((source) => source.getAttribute('aria-label') ?? wordsIn(source, element)).join(' '));
  const stated =
    (labellers.length && joined(labellers)) ||
    tidy(element.getAttribute('aria-label')) ||
    (labels.length && joined(labels));
  if (stated) return stated;
  if (element instanceof HTMLOptionElement) return entry.children.length ? '' : element.label;
  const caption = CAPTIONS.get(element.localName);
  const captions = caption ? [...element.querySelectorAll(`:scope > ${caption}`)] : [];
  const own = joined(captions) || tidy(element.getAttribute(element instanceof HTMLOptGroupElement ? 'label' : 'alt'));
  return own || tidy(entry.spoken && CONTROLS.has(entry.role) ? wordsIn(element) : entry.spoken);
}

/**
 * The names that stand in an element's attributes.
 * @param {Element} element
 */
export function attributeNames(element) {
  const names = { placeholder: '', tooltip: '', testId: '', hints: '', link: '', refers: false };
  if (!element.hasAttributes()) return names;
  const custom = element.localName.includes('-');
  for (const name of element.getAttributeNames()) {
    if (name === 'class' || name === 'id' || name === 'name' || (custom && (name === 'icon' || name === 'data-icon'))) {
      names.hints += ` ${element.getAttribute(name)}`;
    } else if (name === 'href') {
      if (element.localName === 'a') names.link = element.getAttribute(name)?.slice(0, 2000) ?? '';
    } else if (name === 'aria-haspopup') {
      if (element.getAttribute(name) !== 'false') names.hints += ' opener';
    } else if (name.startsWith('aria-') && name !== 'aria-placeholder') {
      names.refers ||= /by$|controls|owns|errormessage/.test(name);
    } else if (name.endsWith('placeholder')) {
      // A custom element hands its placeholder to the field inside it.
      if (!element.shadowRoot) names.placeholder ||= tidy(element.getAttribute(name));
    } else if (TEST_IDS.includes(name)) {
      names.testId ||= element.getAttribute(name) ?? '';
    } else if (TOOLTIP.test(name)) {
      names.tooltip ||= tidy(element.getAttribute(name));
    }
  }
  names.hints = tidy(names.hints);
  return names;
}
