// Works out the part of the page in which a box can be seen, at once or by scrolling.

import { styleOf } from './natives.js';

/**
 * @import { Box, Scroller } from './records.js'
 * @typedef {{ clip: Box, scroller: Scroller | null }} Reach
 */

/** @type {Box} */
export const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };

/** @type {(a: Box, b: Box) => Box} */
export function overlap(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** @type {(a: Box, b: Box) => boolean} Whether they share more than a line of one pixel. */
export function meets(a, b) {
  return (
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1
  );
}

/** @type {(outer: Box, inner: Box) => boolean} */
export function encloses(outer, inner) {
  return (
    inner.left >= outer.left - 1 &&
    inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 1 &&
    inner.bottom <= outer.bottom + 1
  );
}

/** @param {Box} box */
export function areaOf(box) {
  return Math.max(0, box.right - box.left) * Math.max(0, box.bottom - box.top);
}

/** @type {(inner: Scroller | null, outer: Scroller) => boolean} */
export function isWithin(inner, outer) {
  return inner !== null && (inner === outer || isWithin(inner.outer, outer));
}

/**
 * The part of a box that shows outside the panes that hold it, up to those that hold the viewer too.
 * @param {Scroller | null} viewer
 * @param {Box} box
 * @param {Scroller | null} holder
 * @returns {Box}
 */
export function seenFrom(viewer, box, holder) {
  return !holder || isWithin(viewer, holder) ? box : seenFrom(viewer, overlap(box, holder.box), holder.outer);
}

/** @param {string} overflow */
export function scrolls(overflow) {
  return overflow === 'auto' || overflow === 'scroll';
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {boolean} across
 * @param {boolean} down
 * @returns {Box}
 */
function roomToScroll(element, style, across, down) {
  const width = across ? element.scrollWidth - element.clientWidth : 0;
  const height = down ? element.scrollHeight - element.clientHeight : 0;
  // Where content starts at the far end, offsets count back from there.
  const left = width && element.scrollLeft + (style.direction === 'rtl' || element.scrollLeft < 0 ? width : 0);
  const reversed =
    height && (element.scrollTop < 0 || (style.flexDirection === 'column-reverse' && style.display.includes('flex')));
  const top = height && element.scrollTop + (reversed ? height : 0);
  return { left, top, right: width - left, bottom: height - top };
}

/** @type {(box: Box, room: Box) => Box} */
function widen(box, room) {
  return {
    left: box.left - room.left,
    top: box.top - room.top,
    right: box.right + room.right,
    bottom: box.bottom + room.bottom,
  };
}

/** The viewport, and what scrolling the page brings into it. */
export function pageReach() {
  const root = document.documentElement;
  const source = styleOf(root).overflow === 'visible' && document.body ? document.body : root;
  const style = styleOf(source);
  const view = { left: scrollX, top: scrollY, right: scrollX + innerWidth, bottom: scrollY + innerHeight };
  const room = roomToScroll(document.scrollingElement ?? root, style, !/hidden|clip/.test(style.overflowX), true);
  return {
    view,
    /** The element whose overflow is the viewport's. */
    source,
    /** Pages lock their scrolling while a dialog is open, so what is out of view stays in the tree. */
    locked: /hidden|clip/.test(style.overflowY),
    reach: { clip: widen(view, room), scroller: { box: view, room, outer: null } },
  };
}

/**
 * The reach of what is inside an element whose overflow is not visible.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Box} box
 * @param {Reach} outer
 * @returns {Reach}
 */
export function innerReach(element, style, box, outer) {
  const { overflowX, overflowY } = style;
  const edges = { ...outer.clip };
  if (overflowX !== 'visible') Object.assign(edges, { left: box.left, right: box.right });
  if (overflowY !== 'visible') Object.assign(edges, { top: box.top, bottom: box.bottom });
  const clip = overlap(edges, outer.clip);
  if (!meets(clip, clip)) return { clip: NOWHERE, scroller: outer.scroller };
  // Script-drawn scrollbars move a pane whose overflow is hidden, and say so in its class.
  const scripted = overflowY === 'hidden' && /scroll|virtual|\bps\b/i.test(element.getAttribute('class') ?? '');
  const room = roomToScroll(element, style, scrolls(overflowX), scrolls(overflowY) || scripted);
  if (room.left + room.right < 2 && room.top + room.bottom < 2) return { clip, scroller: outer.scroller };
  return { clip: widen(clip, room), scroller: { box: clip, room, outer: outer.scroller } };
}

/**
 * What `clip` and `clip-path` leave of a box; nothing where neither is set, or the shape is not understood.
 * @param {CSSStyleDeclaration} style
 * @param {Box} box
 * @param {boolean} floating
 * @returns {Box | undefined}
 */
export function ownClip(style, box, floating) {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const clip = floating ? style.getPropertyValue('clip') : 'auto';
  if (clip.startsWith('rect')) {
    const [top, right, bottom, left] = clip
      .slice(5)
      .split(',')
      .map((edge, side) => {
        const length = parseFloat(edge);
        return Number.isNaN(length) ? [0, width, height, 0][side] : length;
      });
    return { left: box.left + left, top: box.top + top, right: box.left + right, bottom: box.top + bottom };
  }
  const path = style.clipPath;
  if (path === 'none') return undefined;
  if (/^(circle|ellipse)\(0(px|%)/.test(path)) return NOWHERE;
  /** @type {(length: string, whole: number) => number} */
  const pixels = (length, whole) => parseFloat(length) * (length.endsWith('%') ? whole / 100 : 1);
  const inset = /^inset\(([-\d.px% ]+?)(?: round.*)?\)/.exec(path)?.[1].split(' ');
  if (inset) {
    const [top, right = top, bottom = top, left = right] = inset;
    return widen(box, {
      left: -pixels(left, width),
      top: -pixels(top, height),
      right: -pixels(right, width),
      bottom: -pixels(bottom, height),
    });
  }
  const corners = /^polygon\(([-\d.px%, ]+)\)/
    .exec(path)?.[1]
    .split(', ')
    .map((corner) => corner.split(' '));
  if (!corners) return undefined;
  const xs = corners.map(([x]) => box.left + pixels(x, width));
  const ys = corners.map(([, y]) => box.top + pixels(y, height));
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}
