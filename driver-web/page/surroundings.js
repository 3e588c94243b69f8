// What an element hands down to its children during a walk, and how an entry is begun from that.

import { tree } from './records.js';

/**
 * @import { Box, Entry } from './records.js'
 * @import { Reach } from './reach.js'
 *
 * @typedef {object} Surroundings What an element hands down to its children.
 * @property {Entry} parent
 * @property {CSSStyleDeclaration} style
 * @property {boolean} visible
 * @property {string} display
 * @property {string} cursor
 * @property {number} states
 * @property {number} opacity
 * @property {number} under The colour behind.
 * @property {Reach} flow The reach of children in the flow.
 * @property {Reach} absolute
 * @property {Reach} fixed
 * @property {boolean} fresh Nothing inside may be taken from the last walk.
 * @property {ReturnType<typeof import('./paint.js').inkOf>} [ink]
 */

/** The facts that hold for the whole of the present walk. */
export const walking = {
  /** @type {ReturnType<typeof import('./reach.js').pageReach>} */
  page: /** @type {any} */ (undefined),
  /** @type {Element | null} */
  focused: null,
};

/**
 * @param {Box} entry
 * @param {Box} rect In the viewport's coordinates.
 */
export function place(entry, rect) {
  entry.left = rect.left + walking.page.view.left;
  entry.top = rect.top + walking.page.view.top;
  entry.right = rect.right + walking.page.view.left;
  entry.bottom = rect.bottom + walking.page.view.top;
}

/** @type {(entry: Box, box: Box) => void} */
export function copyBox(entry, { left, top, right, bottom }) {
  entry.left = left;
  entry.top = top;
  entry.right = right;
  entry.bottom = bottom;
}

/**
 * Clears an entry for reading anew.
 * @param {Entry} entry
 * @param {string} role
 * @param {number} states
 * @param {Surroundings} around
 */
export function reset(entry, role, states, around) {
  entry.parent = around.parent;
  entry.children = [];
  entry.role = role;
  entry.states = states | around.states;
  entry.icon = entry.spoken = '';
  entry.colour = entry.background = -1;
  entry.layer = undefined;
  entry.scroller = around.flow.scroller;
  entry.readIn = tree.serial;
  entry.reusable = true;
  return entry;
}
