// Finds what lies under an opaque cover, or behind a layer that takes the pointer all over the viewport.

import { styleOf } from './natives.js';
import { areaOf, encloses, isWithin, meets, overlap, seenFrom } from './reach.js';
import { State, subtree } from './records.js';

/**
 * @import { Box, Entry, Scroller } from './records.js'
 * @typedef {number[]} Height The z-index and order of each layer, from the root's down. Greater is painted later.
 */

/** Only the largest covers count, which keeps the work linear. */
const MOST_COVERS = 40;
/** Content in the flow is painted above negative layers, and below all others. */
const IN_FLOW = [0, -1];

/** @type {Map<Entry, Height>} */
const heights = new Map();
/** @type {Map<Entry, Height>} */
const contexts = new Map();

/** @param {Entry} entry */
function isolates(entry) {
  if (entry.layer?.isolates) return true;
  if (!(entry.node instanceof Element)) return false;
  const style = styleOf(entry.node);
  const effects = [style.filter, style.backdropFilter, style.perspective, style.clipPath, style.translate, style.scale];
  return (
    style.isolation === 'isolate' ||
    effects.some((effect) => effect && effect !== 'none') ||
    /paint|layout|strict|content|transform|opacity/.test(style.contain + style.willChange)
  );
}

/**
 * The height of the stacking context that the layers inside an entry belong to.
 * @param {Entry | undefined} entry
 * @returns {Height}
 */
function contextOf(entry) {
  if (!entry) return [];
  let context = contexts.get(entry);
  if (!context) contexts.set(entry, (context = isolates(entry) ? layerHeight(entry) : contextOf(entry.parent)));
  return context;
}

/** @param {Entry} entry */
function layerHeight(entry) {
  const z = entry.layer?.z ?? 0;
  return [...(z === Infinity ? [] : contextOf(entry.parent)), z, entry.order];
}

/**
 * The height of what an entry paints itself.
 * @param {Entry | undefined} entry
 * @returns {Height}
 */
function heightOf(entry) {
  if (!entry) return IN_FLOW;
  if (!entry.layer && !entry.children.length) return heightOf(entry.parent);
  let height = heights.get(entry);
  if (!height)
    heights.set(entry, (height = entry.layer ? [...layerHeight(entry), ...IN_FLOW] : heightOf(entry.parent)));
  return height;
}

/** @type {(entry: Entry, layer: Entry) => boolean} */
function isBelow(entry, layer) {
  const [low, high] = [heightOf(entry), heightOf(layer)];
  const index = low.findIndex((level, at) => level !== high[at]);
  return index >= 0 && low[index] < high[index];
}

/** @type {(outer: Entry, inner: Entry) => boolean} */
function holds(outer, inner) {
  return inner.order >= outer.order && inner.order < outer.order + outer.size;
}

/** @type {(entry: Entry, layer: Entry) => boolean} */
function liesUnder(entry, layer) {
  return !holds(layer, entry) && !holds(entry, layer) && isBelow(entry, layer);
}

/**
 * All the places to which scrolling can take an entry, without moving the cover.
 * @param {Entry} entry
 * @param {Entry} cover
 * @param {Scroller | null} stuck A scroller that is locked.
 */
function sweep(entry, cover, stuck) {
  /** @type {Box} */
  let box = entry;
  for (let scroller = entry.scroller; scroller; scroller = scroller.outer) {
    if (isWithin(cover.scroller, scroller)) return box;
    const { left, top, right, bottom } = scroller.room;
    if (scroller === stuck && meets(box, scroller.box)) return overlap(box, scroller.box);
    box = overlap(
      { left: box.left - right, top: box.top - bottom, right: box.right + left, bottom: box.bottom + top },
      scroller.box,
    );
  }
  return box;
}

/**
 * The topmost layer that keeps the pointer from the rest of the page.
 * @param {Entry[]} layers
 */
function topVeil(layers) {
  const veils = layers.filter(
    ({ layer, node }) => layer?.veil || (layer?.z === Infinity && /** @type {Element} */ (node).matches(':modal')),
  );
  return veils.reduce(
    (/** @type {Entry | undefined} */ top, veil) => (top && isBelow(veil, top) ? top : veil),
    undefined,
  );
}

/**
 * Sets what lies over each entry.
 * @param {Entry[]} all In reading order.
 * @param {ReturnType<typeof import('./reach.js').pageReach>} page
 */
export function markOverlaid(all, page) {
  heights.clear();
  contexts.clear();
  const layers = all.filter((entry) => entry.layer);
  const covers = layers.flatMap((entry) => (entry.layer?.cover ? [{ entry, box: entry.layer.cover }] : []));
  covers.sort((a, b) => areaOf(b.box) - areaOf(a.box)).splice(MOST_COVERS);
  const veil = topVeil(layers);
  // Some dialogs and menus have no veil, and turn the pointer off for all but themselves.
  const disarmed = document.body && styleOf(document.body).pointerEvents === 'none';
  const armed = new Set(
    disarmed
      ? layers.filter(({ node }) => styleOf(/** @type {Element} */ (node)).pointerEvents !== 'none').flatMap(subtree)
      : [],
  );
  const stuck = page.locked && !veil && !disarmed ? page.reach.scroller : null;
  if (!veil && !armed.size && !stuck && !covers.length) {
    for (let index = 0; index < all.length; index++) all[index].overlaid = 0;
    return;
  }
  for (const entry of all) {
    let states = 0;
    if (veil && liesUnder(entry, veil) && (entry.states & State.FIXED || veil.scroller === null || meets(entry, veil)))
      states = State.BEHIND;
    else if (armed.size && !armed.has(entry) && !layers.some((layer) => armed.has(layer) && holds(entry, layer)))
      states = State.BEHIND;
    if (areaOf(entry)) {
      if (stuck && entry.scroller === stuck && !meets(entry, page.view)) states |= State.COVERED;
      for (const { entry: cover, box } of covers) {
        if (entry.scroller === cover.scroller && !encloses(box, entry)) continue;
        const swept = sweep(entry, cover, stuck);
        if (areaOf(swept) && encloses(seenFrom(entry.scroller, box, cover.scroller), swept) && liesUnder(entry, cover))
          states |= State.COVERED;
      }
    }
    entry.overlaid = states;
  }
  // What holds something that is out in the open is not itself hidden.
  for (let index = all.length; index--;) {
    const { parent, overlaid } = all[index];
    if (parent?.overlaid && areaOf(all[index])) parent.overlaid &= overlaid;
  }
}
