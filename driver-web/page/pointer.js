// Finds the point at which the pointer reaches a node, and keeps a press from landing on anything else.

import { calm } from './activity.js';
import { animated } from './animations.js';
import { changes, takeMutations } from './changes.js';
import { frameInset } from './delta.js';
import { elementAt, lineage, rangeOver, tidy } from './dom.js';
import { labelsOf } from './names.js';
import { listen, nextFrame, now, styleOf } from './natives.js';
import { areaOf, overlap } from './reach.js';
import { State, elementOf, shownEntry, subtree } from './records.js';
import { CONTROLS } from './roles.js';
import { bringIntoView } from './scroll.js';

/**
 * @import { Box, Entry } from './records.js'
 * @import { Point } from './scroll.js'
 * @typedef {[number, number] | null} Fractions
 */

/** Points to try within a box, the middle first. */
const PROBES = [[0.5, 0.5], [0.25, 0.5], [0.75, 0.5], [0.5, 0.2], [0.5, 0.8], [0.05, 0.5], [0.95, 0.5], [0.1, 0.1], [0.9, 0.9], [0.9, 0.1], [0.1, 0.9]];
/** Where to scroll a node to, as shares of the height, to get it out from under sticky bars. */
const HEIGHTS = [0.5, 0.2, 0.8];
const RECENT = 120;
const SMALL_WIDGET = 80;

/** Why input can't be sent. It is thrown, and reaches the driver as an answer. */
export class Obstacle {
  /** @param {'gone' | 'moving' | { covered: number | null } | { unusable: string }} reason */
  constructor(reason) {
    this.reason = reason;
  }
}

/** @param {Element | null} cover */
export function coveredBy(cover) {
  return new Obstacle({ covered: lineage(cover).map(shownEntry).find(Boolean)?.id ?? null });
}

/** @param {Entry} entry Its boxes as they are now, in the viewport's coordinates. */
function boxesOf(entry) {
  /** @param {Entry} of */
  const own = ({ node, lastNode }) => [...(node instanceof Element ? node : rangeOver(node, lastNode)).getClientRects()].filter(areaOf);
  const boxes = own(entry);
  return boxes.length ? boxes : subtree(entry).slice(1, 20).flatMap(own);
}

/** @param {Entry} entry */
function boundsOf({ node, lastNode }) {
  return (node instanceof Element ? node : rangeOver(node, lastNode)).getBoundingClientRect();
}

/** @type {(box: Box, at: number[]) => Point} */
function pointIn(box, [across, down]) {
  return { x: box.left + (box.right - box.left) * across, y: box.top + (box.bottom - box.top) * down };
}

/** @param {Point} point */
function isInView({ x, y }) {
  return x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
}

/**
 * The entries on which a press operates `entry`, the best first.
 * @param {Entry} entry
 */
function surfacesOf(entry) {
  const labels = labelsOf(elementOf(entry)).flatMap((label) => shownEntry(label) ?? []);
  if (!(entry.states & State.UNDRAWN)) return [entry, ...labels];
  const box = boundsOf(entry);
  const surfaces = box.width > 2 && box.height > 2 ? [entry, ...labels] : labels;
  // With no label, the small widget that is drawn in its place takes the press.
  const widget = entry.parent;
  if (widget && /** @type {any} */ (entry.node).editContext) return [widget];
  if (/Field|ComboBox/.test(entry.role) && entry.role !== 'FileField') {
    const drawn = lineage(elementOf(entry)).slice(1, 4).flatMap((holder) => shownEntry(holder) ?? []).find(areaOf);
    if (drawn && drawn.bottom - drawn.top <= 2 * SMALL_WIDGET) return [...new Set([...surfaces.filter((own) => own === entry), drawn, ...labels])];
  }
  return !labels.length && widget && widget.bottom - widget.top <= SMALL_WIDGET && widget.right - widget.left <= SMALL_WIDGET ? [...surfaces, widget] : surfaces;
}

/**
 * How well a press on `hit` operates `entry`.
 * @param {Entry} entry
 * @param {Element | null} hit
 * @returns {'yes' | 'inner' | 'no'} `inner`: it lands on another control inside.
 */
function lands(entry, hit) {
  const path = lineage(hit);
  /** @param {Element} element */
  const isControl = (element) => CONTROLS.has(shownEntry(element)?.role ?? '');
  const element = elementOf(entry);
  for (const surface of surfacesOf(entry)) {
    const depth = path.indexOf(elementOf(surface));
    if (depth < 0) continue;
    const inner = path.slice(0, depth).find((at) => at !== element && isControl(at));
    if (!inner) return 'yes';
    if (surface !== entry) return 'no';
    return tidy(inner.textContent) === tidy(element.textContent) ? 'yes' : 'inner';
  }
  if (!hit) return 'no';
  const holders = lineage(element);
  if (!CONTROLS.has(entry.role) && styleOf(element).pointerEvents === 'none') {
    const holder = holders.find((at) => styleOf(at).pointerEvents !== 'none' && !at.matches('html, body'));
    if (holder && path.includes(holder) && (hit === holder || isControl(holder) || !path.slice(0, path.indexOf(holder)).some(isControl) && holder.clientHeight <= SMALL_WIDGET)) return 'yes';
    // A label that floats over its field lets the pointer through to it.
    if (holders.slice(0, 3).some((at) => at instanceof HTMLLabelElement && at.control === hit)) return 'yes';
  }
  // A widget may draw its placeholder or value over its field, or lay a clear field over its own drawing.
  const shared = holders.slice(1, 4).find((at) => path.includes(at));
  if (!shared || shared.getBoundingClientRect().height > SMALL_WIDGET) return 'no';
  const over = path.slice(0, path.indexOf(shared));
  if (/Field|ComboBox/.test(entry.role)) return over.some(isControl) || !over.length ? 'no' : 'yes';
  return !CONTROLS.has(entry.role) && (shownEntry(hit)?.states ?? 0) & State.UNDRAWN ? 'yes' : 'no';
}

/**
 * @param {Entry} entry
 * @param {Fractions} at
 * @param {boolean} strict Only a box whose middle is in view will do.
 * @returns {{ point?: Point, cover?: Element | null }}
 */
function probe(entry, at, strict) {
  if (at) {
    const point = pointIn(boundsOf(entry), at);
    if (!isInView(point)) return {};
    const hit = elementAt(point.x, point.y);
    return at.some((share) => share < 0 || share > 1) || lands(entry, hit) !== 'no' ? { point } : { cover: hit };
  }
  const view = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  let [cover, fallback] = /** @type {[Element | null | undefined, Point | undefined]} */ ([undefined, undefined]);
  for (const box of surfacesOf(entry).flatMap(boxesOf)) {
    const shown = overlap(box, view);
    if (!areaOf(shown) || (strict && !isInView(pointIn(box, PROBES[0])))) continue;
    for (const share of PROBES) {
      const point = pointIn(shown, share);
      const hit = elementAt(point.x, point.y);
      const landing = lands(entry, hit);
      if (landing === 'yes') return { point };
      if (landing === 'inner') fallback ??= point;
      else cover ??= hit;
      if (strict && landing === 'no' && share === PROBES[0]) break;
    }
  }
  return { point: fallback, cover };
}

/** @type {(a: Box, b: Box) => boolean} */
function isSameBox(a, b) {
  return Math.abs(a.left - b.left) + Math.abs(a.top - b.top) + Math.abs(a.right - b.right) + Math.abs(a.bottom - b.bottom) < 1;
}

/** @param {Entry} entry Frames are awaited only where something could be moving it. */
async function requireStill(entry) {
  const mayMove = now() - changes.lastInBackground < RECENT || (animated.size && lineage(elementOf(entry)).some((at) => animated.has(at)));
  if (!mayMove) return;
  const before = pointIn(boundsOf(entry), PROBES[0]);
  await nextFrame();
  await nextFrame();
  const after = pointIn(boundsOf(entry), PROBES[0]);
  if (Math.hypot(after.x - before.x, after.y - before.y) > 1) throw new Obstacle('moving');
}

/**
 * Scrolls to a node, or to its middle if it is in view nowhere.
 * @param {Entry} entry
 * @param {Fractions} at
 * @param {number} height
 */
function scrollToEntry(entry, at, height = HEIGHTS[0]) {
  const surface = surfacesOf(entry)[0] ?? entry.parent ?? entry;
  const holder = surface.role === 'Text' ? elementOf(surface) : lineage(elementOf(surface))[1] ?? elementOf(surface);
  bringIntoView(holder, () => pointIn((!at && boxesOf(surface)[0]) || boundsOf(surface), at ?? PROBES[0]), height);
}

/**
 * Scrolls a node into view if it isn't, and finds a point that hits it.
 * @param {Entry} entry
 * @param {Fractions} at
 */
export async function aim(entry, at) {
  await requireStill(entry);
  takeMutations();
  if (!entry.node.isConnected) throw new Obstacle('gone');
  let found = probe(entry, at, true);
  for (const height of HEIGHTS) {
    if (found.point) break;
    scrollToEntry(entry, at, height);
    await changes.frame;
    found = probe(entry, at, false);
  }
  if (!entry.node.isConnected) throw new Obstacle('gone');
  if (found.point) {
    aimedAt = { entry, box: boundsOf(entry), point: found.point, free: Boolean(at?.some((share) => share < 0 || share > 1)) };
    return found.point;
  }
  if (found.cover) throw coveredBy(found.cover);
  const drawn = surfacesOf(entry).some((surface) => boxesOf(surface).length);
  throw new Obstacle({ unusable: drawn ? "it can't be scrolled into view" : 'nothing on the page takes the pointer for it' });
}

/**
 * Where a spot is, whatever covers it.
 * @param {Entry} entry
 * @param {Fractions} at
 * @param {boolean} scroll
 */
export async function locate(entry, at, scroll) {
  const spot = () => pointIn((!at && boxesOf(entry)[0]) || boundsOf(entry), at ?? PROBES[0]);
  const isShown = () => {
    const point = spot();
    const panes = lineage(elementOf(entry)).slice(1).filter((pane) => (shownEntry(pane)?.states ?? 0) & State.SCROLLABLE);
    return isInView(point) && panes.map((pane) => pane.getBoundingClientRect()).every((box) => point.y >= box.top && point.y <= box.bottom && point.x >= box.left && point.x <= box.right);
  };
  if (scroll && !isShown()) {
    scrollToEntry(entry, at);
    await changes.frame;
  }
  return scroll || isShown() ? spot() : null;
}

/**
 * Turns a point in a frame's viewport into one in this viewport.
 * @param {Entry} frame
 * @param {Point} inner
 * @param {boolean} pressing The point must be in view, and the frame uncovered there.
 */
export async function throughFrame(frame, inner, pressing) {
  const element = /** @type {HTMLElement} */ (frame.node);
  const [left, top] = frameInset(element);
  /** @type {Fractions} */
  const at = [(left + inner.x) / element.offsetWidth, (top + inner.y) / element.offsetHeight];
  return pressing ? aim(frame, at) : locate(frame, at, true);
}

/** @type {{ entry: Entry, box: Box, point: Point, free: boolean, text?: string | null } | undefined} */
let aimedAt;
/** @type {{ refusal?: Obstacle, pressed?: boolean } | undefined} Set while a press is expected. */
let guard;

/** @returns {Obstacle | undefined} What a press at the point that was aimed at would meet instead. */
function obstacleToPress() {
  if (!aimedAt?.entry.node.isConnected) return new Obstacle('gone');
  const { entry, point, free, text } = aimedAt;
  // A list may give the same element another row's content.
  if (text !== undefined && entry.size < 50 && text !== entry.node.textContent) return new Obstacle('gone');
  const hit = elementAt(point.x, point.y);
  return free || lands(entry, hit) !== 'no' ? undefined : coveredBy(hit);
}

/** @returns {Promise<boolean>} Whether the page is no longer as last walked, now that the pointer is there. */
export async function afterHover() {
  await calm();
  takeMutations();
  if (!aimedAt) return true;
  aimedAt.text = aimedAt.entry.node.textContent;
  guard = {};
  return changes.mutated || !isSameBox(aimedAt.box, boundsOf(aimedAt.entry));
}

/** Checks ahead of a press, for pages on which it could land in another frame. */
export function beforePress() {
  const obstacle = obstacleToPress();
  if (obstacle) throw obstacle;
}

/** Ends the guard, and throws what made it refuse the press. */
export function afterPress() {
  const refusal = guard?.refusal;
  guard = undefined;
  if (refusal) throw refusal;
}

/** @param {Event} event */
function guardPress(event) {
  if (!guard || !event.isTrusted) return;
  if (event.type === 'pointerdown' && !guard.pressed) guard = { pressed: true, refusal: obstacleToPress() };
  if (!guard.refusal) return;
  event.stopImmediatePropagation();
  // Cancelling `pointerdown` would suppress `mousedown`, whose own default action moves the focus.
  if (event.type !== 'pointerdown') event.preventDefault();
}

/** @param {KeyboardEvent} event The driver follows a move with an empty key, so that it isn't held until the next frame. */
function swallowEmptyKey(event) {
  if (!event.isTrusted || event.key || event.charCode) return;
  event.stopImmediatePropagation();
  event.preventDefault();
}

export function guardPresses() {
  listen(window, 'keypress', swallowEmptyKey);
  listen(window, 'pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu', guardPress);
}

/** @type {DragEvent | undefined} */
let dragStart;

export function expectDrag() {
  guard = dragStart = undefined;
  listen(window, 'dragstart', noteDragStart);
}

/** @param {DragEvent} event */
function noteDragStart(event) {
  dragStart = event;
}

/** Waits a frame, and says whether the browser has begun a drag of its own. */
export async function dragBegun() {
  await nextFrame();
  return Boolean(dragStart?.isTrusted && !dragStart.defaultPrevented);
}
