// Adds text to the tree: that of the DOM, of pseudo-elements, and for screen readers.

import { rangeOver } from './dom.js';
import { styleOf } from './natives.js';
import { asRendered, generatedContent, inkOf, isGlyph, parseColour } from './paint.js';
import { NOWHERE, meets } from './reach.js';
import { Entry, State, entryFor } from './records.js';
import { CONTROLS } from './roles.js';
import { copyBox, place, reset } from './surroundings.js';

/** @import { Surroundings } from './surroundings.js' */

export const FAR_OFF = -900;
const LONGEST_SPOKEN = 200;
const LARGEST_ICON = 64;

/**
 * @param {Entry} entry
 * @param {string} text
 * @param {Surroundings} around
 */
function addText(entry, text, around) {
  const ink = (around.ink ??= inkOf(around.style, around.under));
  reset(entry, 'Text', ink.states, around);
  entry.text = text.replace(/[ \t\n\r]{2,}|[\t\n\r]/g, ' ');
  entry.rendered = asRendered(entry.text, ink.transform);
  entry.colour = ink.colour;
  around.parent.children.push(entry);
}

/**
 * Adds text that the DOM doesn't hold, in the box of its element.
 * @param {string} source
 * @param {string} text
 * @param {Surroundings} around
 */
export function addGeneratedText(source, text, around) {
  const entry = ((around.parent.generated ??= {})[source] ??= new Entry(around.parent.node));
  addText(entry, text, around);
  copyBox(entry, around.parent);
  return entry;
}

/**
 * Gives text that only a screen reader meets to the nearest control, or else to its parent.
 * @param {string} words
 * @param {Surroundings} around
 */
export function addSpoken(words, around) {
  if (words.length > LONGEST_SPOKEN || !words.trim()) return;
  /** @type {Entry | undefined} */
  let owner = around.parent;
  while (owner && !CONTROLS.has(owner.role)) owner = owner.parent;
  (owner ?? around.parent).spoken += ` ${words}`;
}

/**
 * @param {Text} first
 * @param {Text} last
 * @param {string} text
 * @param {Surroundings} around
 */
export function visitText(first, last, text, around) {
  if (!around.visible) return;
  const { parent } = around;
  if (!/[^ \t\n\r\f]/.test(text)) {
    // A space matters only where it may part two words.
    const before = parent.children.at(-1) ?? parent;
    if (!text || before.states & State.BLOCK || before.text === ' ') return;
    const space = entryFor(first);
    addText(space, ' ', around);
    return copyBox(space, { ...NOWHERE, left: before.right, right: before.right, top: before.top, bottom: before.top });
  }
  const entry = entryFor(first);
  entry.lastNode = last;
  place(entry, rangeOver(first, last).getBoundingClientRect());
  const { clip } = around.flow;
  if (!meets(entry, clip) || (around.ink ??= inkOf(around.style, around.under)).clear) {
    if ((meets(parent, clip) && CONTROLS.has(parent.role)) || (entry.right < FAR_OFF && parent.right > 0))
      addSpoken(text, around);
  } else if (
    text.length < 40 &&
    !CONTROLS.has(parent.role) &&
    parent.right - parent.left <= LARGEST_ICON &&
    isGlyph(text, around.style)
  ) {
    parent.icon += ` ${text}`;
  } else {
    addText(entry, text, around);
  }
}

/**
 * @param {Element} element
 * @param {'::before' | '::after'} pseudo
 * @param {Surroundings} inside
 */
export function visitPseudo(element, pseudo, inside) {
  const style = styleOf(element, pseudo);
  const content = generatedContent(style);
  if (!content || !meets(inside.flow.clip, inside.flow.clip)) return;
  if (content.words) {
    const entry = addGeneratedText(pseudo, content.words, { ...inside, style, ink: undefined });
    if (style.display !== 'inline' || parseFloat(style.marginLeft) || parseFloat(style.marginRight))
      entry.states |= State.BLOCK;
  } else {
    inside.parent.icon += ` ${content.icon}`;
    inside.parent.colour = parseColour(style.color).rgb;
  }
}
