// Finds the point at which the pointer reaches a node.

import { elementAt, lineage, rangeOver, tidy } from './dom.js';
import { labelsOf } from './names.js';
import { styleOf } from './natives.js';
import { areaOf, overlap } from './reach.js';
import { State, elementOf, shownEntry, subtree } from './records.js';
import { CONTROLS } from './roles.js';

/**
 * @import { Box, Entry } from './records.js'
 * @import { Point } from './scroll.js'
 * @typedef {[number, number] | null} Fractions
 */

/** Points to try within a box, the middle first. */
export const PROBES = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.05, 0.5],
  [0.95, 0.5],
  [0.1, 0.1],
  [0.9, 0.9],
  [0.9, 0.1],
  [0.1, 0.9],
];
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
export function boxesOf(entry) {
  /** @param {Entry} of */
  const own = ({ node, lastNode }) =>
    [...(node instanceof Element ? node : rangeOver(node, lastNode)).getClientRects()].filter(areaOf);
  const boxes = own(entry);
  return boxes.length ? boxes : subtree(entry).slice(1, 20).flatMap(own);
}

/** @param {Entry} entry */
export function boundsOf({ node, lastNode }) {
  return (node instanceof Element ? node : rangeOver(node, lastNode)).getBoundingClientRect();
}

/** @type {(box: Box, at: number[]) => Point} */
export function pointIn(box, [across, down]) {
  return { x: box.left + (box.right - box.left) * across, y: box.top + (box.bottom - box.top) * down };
}

/** @param {Point} point */
export function isInView({ x, y }) {
  return x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
}

/**
 * The entries on which a press operates `entry`, the best first.
 * @param {Entry} entry
 */
export function surfacesOf(entry) {
  const labels = labelsOf(elementOf(entry)).flatMap((label) => shownEntry(label) ?? []);
  if (!(entry.states & State.UNDRAWN)) return [entry, ...labels];
  const box = boundsOf(entry);
  const surfaces = box.width > 2 && box.height > 2 ? [entry, ...labels] : labels;
  // With no label, the small widget that is drawn in its place takes the press.
  const widget = entry.parent;
  if (widget && /** @type {any} */ (entry.node).editContext) return [widget];
  if (/Field|ComboBox/.test(entry.role) && entry.role !== 'FileField') {
    const drawn = lineage(elementOf(entry))
      .slice(1, 4)
      .flatMap((holder) => shownEntry(holder) ?? [])
      .find(areaOf);
    if (drawn && drawn.bottom - drawn.top <= 2 * SMALL_WIDGET)
      return [...new Set([...surfaces.filter((own) => own === entry), drawn, ...labels])];
  }
  return !labels.length &&
    widget &&
    widget.bottom - widget.top <= SMALL_WIDGET &&
    widget.right - widget.left <= SMALL_WIDGET
    ? [...surfaces, widget]
    : surfaces;
}

/**
 * How well a press on `hit` operates `entry`.
 * @param {Entry} entry
 * @param {Element | null} hit
 * @returns {'yes' | 'inner' | 'no'} `inner`: it lands on another control inside.
 */
export function lands(entry, hit) {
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
  // A component may take the press for the control that it hides inside.
  const { host } = /** @type {ShadowRoot} */ (element.getRootNode());
  if (path.includes(host) && host.clientHeight <= SMALL_WIDGET && !path.slice(0, path.indexOf(host)).some(isControl))
    return 'yes';
  const holders = lineage(element);
  if (!CONTROLS.has(entry.role) && styleOf(element).pointerEvents === 'none') {
    const holder = holders.find(
      (at) => styleOf(at).pointerEvents !== 'none' && styleOf(at).display !== 'contents' && !at.matches('html, body'),
    );
    if (
      holder &&
      path.includes(holder) &&
      (hit === holder ||
        isControl(holder) ||
        (!path.slice(0, path.indexOf(holder)).some(isControl) && holder.clientHeight <= SMALL_WIDGET))
    )
      return 'yes';
    // A label that floats over its field lets the pointer through to it.
    if (holders.slice(0, 3).some((at) => at instanceof HTMLLabelElement && at.control === hit)) return 'yes';
  }
  // A widget may draw its placeholder or value over its field, or lay a clear field over its own drawing.
  const shared = holders.slice(1, 4).find((at) => path.includes(at));
  if (!shared || shared.getBoundingClientRect().height > SMALL_WIDGET) return 'no';
  const over = path.slice(0, path.indexOf(shared));
  const letsThrough = styleOf(element).pointerEvents === 'none';
  if (/Field|ComboBox/.test(entry.role)) return over.some(isControl) || (!over.length && !letsThrough) ? 'no' : 'yes';
  return !CONTROLS.has(entry.role) && (shownEntry(hit)?.states ?? 0) & State.UNDRAWN ? 'yes' : 'no';
}

/**
 * @param {Entry} entry
 * @param {Fractions} at
 * @param {boolean} strict Only a box whose middle is in view will do.
 * @returns {{ point?: Point, cover?: Element | null }}
 */
export function probe(entry, at, strict) {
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
