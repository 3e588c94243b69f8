// Notices all that can change what is on the screen, so that an unchanged page is never walked.

import { ring, tellDriver } from './bell.js';
import { lineage } from './dom.js';
import { glimpseAfterInput, noteGlimpse } from './flashes.js';
import { afterUse, listen, nextFrame, now, proceed, styleOf, wrap } from './natives.js';
import { handOver, shownEntry } from './records.js';
import { noteRefresh, noteSubmit, trackUntil } from './requests.js';
import { begin, beginAction, currentCause, stir, tally } from './work.js';

/** More changed places than this count as a change of everything. */
const MOST_TOUCHED = 2000;
/** How many frames in a row are awaited for observers, so that a stream of changes can't keep the page busy. */
const FRAMES_PER_TURN = 3;

export const changes = {
  /** Something may look different than at the last walk. */
  dirty: true,
  /** How often something has changed that could show or hide a message. */
  count: 0,
  /** Any part may. */
  everything: true,
  /** The DOM has changed since the last walk. */
  mutated: false,
  /** When background work last changed the DOM. */
  lastInBackground: -Infinity,
  /** @type {Map<Node, boolean>} The changed nodes, and whether all that is inside them may have changed too. */
  touched: new Map(),
  /** @type {Promise<void> | undefined} A frame that must be drawn before the page has had its say. */
  frame: undefined,
};

/** @type {Set<ShadowRoot>} */
export const shadowRoots = new Set();
/** @type {WeakSet<EventTarget>} */
export const takesClicks = new WeakSet();

/** @type {WeakSet<EventTarget>} */
const hearsTyping = new WeakSet();
/** @type {WeakSet<EventTarget>} */
const hearsTransitions = new WeakSet();
const TYPING_EVENTS = 'keydown keypress keyup beforeinput input textInput select selectionchange'.split(' ');

const mutations = new MutationObserver(noteMutations);
const EVERY_MUTATION = {
  subtree: true,
  childList: true,
  attributes: true,
  attributeOldValue: true,
  characterData: true,
};
let watchingDocument = false;
let observesLayout = false;
let afterInput = { action: 0, scrollX: 0, scrollY: 0 };
let framesAwaited = { turn: 0, count: 0 };

/**
 * @param {unknown} node Anything but a node stands for the whole page.
 * @param {boolean} deep
 */
export function touch(node, deep = true) {
  changes.count++;
  brush(node, deep);
}

/** @type {typeof touch} For what only moves things, or tints them. */
export function brush(node, deep = true) {
  changes.dirty = true;
  if (!(node instanceof Node) || changes.touched.size > MOST_TOUCHED) changes.everything = true;
  else if (deep || !changes.touched.has(node)) changes.touched.set(node, deep);
  ring();
}

export function forgetChanges() {
  changes.dirty = changes.everything = changes.mutated = false;
  changes.touched.clear();
}

/** Scroll events, observers and the ends of animations reach the page only with a frame. */
export function expectFrame() {
  if (changes.frame || currentCause().background) return;
  if (framesAwaited.turn !== tally.turns) framesAwaited = { turn: tally.turns, count: 0 };
  if (++framesAwaited.count > FRAMES_PER_TURN) return;
  changes.frame = nextFrame().then(() => {
    changes.frame = undefined;
    stir();
  });
}

/** Input can scroll the page, and move or resize what is observed, without a mutation or a call. */
export function expectFrameAfterInput() {
  if (afterInput.action === tally.actions) return;
  if (observesLayout || scrollX !== afterInput.scrollX || scrollY !== afterInput.scrollY) expectFrame();
  afterInput = { action: tally.actions, scrollX, scrollY };
}

/** The page lays itself out by what is in view, or by the size of things. */
export function noteLayoutObserver() {
  if (!observesLayout) expectFrame();
  observesLayout = true;
}

/** @param {Node} node */
function isSheet(node) {
  return node instanceof HTMLStyleElement || node instanceof HTMLLinkElement;
}

/** @param {Node} node A countdown may tick in text that is never drawn. */
function staysHidden(node) {
  return node instanceof Element && !shownEntry(node) && styleOf(node).display === 'none';
}

/** @param {MutationRecord} record Pages often write what is there already, as a clock that shows minutes does. */
function changesNothing({ type, target, attributeName, oldValue, addedNodes, removedNodes }) {
  if (type === 'attributes')
    return oldValue !== null && oldValue === /** @type {Element} */ (target).getAttribute(attributeName ?? '');
  if (removedNodes.length !== 1 || addedNodes.length !== 1) return false;
  const [old, text] = [removedNodes[0], addedNodes[0]];
  const same = old instanceof Text && text instanceof Text && old.data === text.data && !old.parentNode;
  if (!same || target.firstChild !== text || text.nextSibling || isSheet(target)) return false;
  handOver(old, text);
  return true;
}

/** @param {MutationRecord[]} all */
function noteMutations(all) {
  const records = all.filter((record) => !changesNothing(record));
  if (!records.length) return;
  changes.mutated = true;
  if (currentCause().background) changes.lastInBackground = now();
  for (const { type, target, attributeName, oldValue, addedNodes, removedNodes } of records) {
    if (target === document) listenToWindow();
    // A dialog tells that it has closed with a frame.
    if (attributeName === 'open' && oldValue !== null && target instanceof HTMLDialogElement) expectFrame();
    const place = type === 'characterData' ? (target.parentNode ?? target) : target;
    const isInHead = target === document.head && type === 'childList';
    if (isInHead) ring();
    else if (isSheet(place)) touch(undefined);
    else if (type === 'characterData' && staysHidden(place)) brush(place, false);
    else touch(place, type === 'attributes');
    if (type !== 'childList') noteGlimpse(place);
    for (const node of addedNodes) {
      if (isSheet(node)) touch(undefined);
      else if (!isInHead) touch(node);
      noteGlimpse(node);
      if (node instanceof HTMLScriptElement && node.src && !node.noModule && /^$|module|script$/.test(node.type)) {
        trackUntil(node, begin(`GET ${node.src}`, node.src, { limit: 2000 }), 'load error');
      }
    }
    if (!changes.everything) for (const node of removedNodes) if (isSheet(node)) touch(undefined);
  }
  stir();
  if (observesLayout) expectFrame();
}

export function takeMutations() {
  // The parser's own mutations would cost much and say nothing.
  if (!watchingDocument) {
    watchingDocument = true;
    mutations.observe(document, EVERY_MUTATION);
  }
  noteMutations(mutations.takeRecords());
}

/** @param {ShadowRoot} root */
export function watchShadowRoot(root) {
  if (shadowRoots.has(root)) return;
  shadowRoots.add(root);
  mutations.observe(root, EVERY_MUTATION);
  listenToRoot(root);
}

/** @param {Event} event */
function noteEffect(event) {
  const target = event.composedPath()[0];
  touch(target instanceof Element && !isSheet(target) ? target : undefined);
  stir();
}

/** @param {Event} event Whatever set it off has been counted. */
function noteTransition(event) {
  brush(event.composedPath()[0]);
  stir();
}

/** @param {Event} event */
function noteScroll(event) {
  brush(event.target, false);
  stir();
}

/** @param {Event} event Hover and focus restyle each ancestor that they enter or leave. */
function noteCrossing(event) {
  const other = /** @type {FocusEvent} */ (event).relatedTarget;
  for (const node of event.composedPath()) {
    if (!(node instanceof Element) || (other instanceof Node && node.contains(other))) continue;
    brush(node, node.childElementCount < 50 && node.getElementsByTagName('*')[200] === undefined);
  }
  stir();
  if (observesLayout && event.type.startsWith('focus')) expectFrame();
}

/** @param {Event} event */
function noteInput(event) {
  if (!event.isTrusted) return;
  if (event.type === 'pointerdown' || event.type === 'keydown') beginAction();
  if (event instanceof KeyboardEvent && /^(Page|Arrow|Home|End|Tab)/.test(event.key)) expectFrame();
  glimpseAfterInput();
  noteScroll(event);
}

function noteLoad() {
  if (document.readyState !== 'loading') takeMutations();
  if (document.readyState === 'complete') noteRefresh();
  // The browser focuses a field of its own accord only with a frame.
  if (document.readyState === 'complete' && document.querySelector('[autofocus]:not(:focus)')) expectFrame();
  noteRestyle();
}

function noteRestyle() {
  touch(undefined);
  stir();
}

/** @param {EventTarget} root These events don't all leave a shadow root. */
function listenToRoot(root) {
  listen(root, 'input change toggle beforetoggle reset invalid load error slotchange close', noteEffect);
  listen(root, 'animationstart animationend animationcancel', noteEffect);
  listen(root, 'transitionrun transitionend', noteTransition);
  listen(root, 'pointerover pointerout focusin focusout', noteCrossing);
  listen(root, 'scroll', noteScroll);
  listen(root, 'submit', noteSubmit);
}

function noteCopy() {
  tellDriver('copied');
}

/** `document.open` removes all listeners, so this is run again after it. */
function listenToWindow() {
  listenToRoot(window);
  listen(document, 'load', noteEffect);
  listen(document, 'readystatechange', noteLoad);
  listen(window, 'pointerdown pointerup keydown keyup', noteInput);
  listen(window, 'resize hashchange popstate online offline', noteRestyle);
  listen(window, 'message', stir);
  listen(window, 'copy cut', noteCopy);
}

/** @param {Element} field Whether any script could tell one key that is typed into it from the next. */
export function isTypingHeard(field) {
  /** @param {any} target A custom element may listen within a shadow root that is closed. */
  const hears = (target) =>
    hearsTyping.has(target) || target.localName?.includes('-') || TYPING_EVENTS.some((type) => target[`on${type}`]);
  return field.getRootNode() !== document || [...lineage(field), document, window].some(hears);
}

/** @param {Element} element */
export function isTransitionHeard(element) {
  return [...lineage(element), document, window].some(
    (target) => hearsTransitions.has(target) || /** @type {HTMLElement} */ (target).ontransitionend,
  );
}

export function watchChanges() {
  listenToWindow();
  listen(document.fonts, 'loadingdone', noteRestyle);
  /** @param {Element} field */
  const noteValue = (field) => field.isConnected && touch(field.closest('select') ?? field);
  afterUse(
    HTMLInputElement.prototype,
    'value valueAsNumber valueAsDate checked indeterminate setCustomValidity',
    noteValue,
  );
  afterUse(HTMLTextAreaElement.prototype, 'value setRangeText', noteValue);
  afterUse(HTMLSelectElement.prototype, 'value selectedIndex', noteValue);
  afterUse(HTMLOptionElement.prototype, 'selected', noteValue);
  afterUse(Element.prototype, 'animate', noteValue);
  afterUse(CSSStyleSheet.prototype, 'insertRule deleteRule replace replaceSync', noteRestyle);
  afterUse(CustomElementRegistry.prototype, 'define', noteRestyle);
  afterUse(History.prototype, 'pushState replaceState', ring);
  afterUse(Element.prototype, 'scroll scrollTo scrollBy scrollIntoView scrollTop scrollLeft', expectFrame);
  afterUse(window, 'scroll scrollTo scrollBy', expectFrame);
  afterUse(IntersectionObserver.prototype, 'observe', noteLayoutObserver);
  afterUse(ResizeObserver.prototype, 'observe', noteLayoutObserver);
  afterUse(window.Clipboard?.prototype, 'write writeText', noteCopy);
  wrap(Element.prototype, 'attachShadow', (original, host, args) => {
    const root = proceed(original, host, args);
    watchShadowRoot(root);
    hearsTyping.add(host);
    touch(host);
    return root;
  });
  wrap(EventTarget.prototype, 'addEventListener', (original, target, args) => {
    if (target && (args[0] === 'click' || args[0] === 'mousedown' || args[0] === 'pointerdown'))
      takesClicks.add(target);
    else if (TYPING_EVENTS.includes(args[0])) hearsTyping.add(target ?? window);
    else if (args[0] === 'transitionend') hearsTransitions.add(target ?? window);
    return proceed(original, target, args);
  });
}
