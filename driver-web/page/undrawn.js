// Adds the controls that a user operates though they are not drawn.

import { labelsOf } from './names.js';
import { styleOf } from './natives.js';
import { encloses, meets } from './reach.js';
import { State, entryFor } from './records.js';
import { roleOf } from './roles.js';
import { statesOf } from './states.js';
import { copyBox, place, reset, walking } from './surroundings.js';

/** @import { Surroundings } from './surroundings.js' */

/**
 * Keeps a field that isn't drawn, where a user can still operate it.
 * @param {Element} element The field, or a wrapper that holds only that.
 * @param {Surroundings} around
 */
export function visitUndrawn(element, around) {
  const field = element.childElementCount === 1 && element.localName !== 'select' ? element.firstElementChild : element;
  if (!(
    field instanceof HTMLInputElement ||
    field instanceof HTMLSelectElement ||
    field instanceof HTMLTextAreaElement
  ))
    return;
  if (!around.visible || field.type === 'hidden' || (field !== element && element.textContent?.trim())) return;
  const kind = /^(checkbox|radio|range|file)$/.test(field.type)
    ? 'toggled'
    : field instanceof HTMLSelectElement
      ? 'chosen'
      : 'typed';
  // Widgets keep such a field only so that their form has a value.
  if (kind === 'typed' && field !== walking.focused && field.tabIndex < 0 && field.ariaHidden === 'true') return;
  const style = styleOf(field);
  const entry = entryFor(field);
  place(entry, field.getBoundingClientRect());
  const { clip } = around.flow;
  const takesPointer = meets(entry, clip) && style.pointerEvents !== 'none' && style.visibility === 'visible';
  if (!takesPointer) {
    const labelled = () =>
      labelsOf(field).some((label) => label.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
    const boxed = style.display !== 'none' && style.visibility === 'visible' && field.getClientRects().length > 0;
    const operable =
      field.type === 'file' ||
      field === walking.focused ||
      (kind === 'toggled' ? boxed || labelled() : boxed && field.role === 'combobox');
    // An editor may keep the field that takes its typing in a box of no height.
    const needsReach = field.type !== 'file' && !(field === walking.focused && field instanceof HTMLTextAreaElement);
    const inReach = meets(clip, clip) && (meets(around.parent, clip) || encloses(clip, around.parent));
    if (!operable || (needsReach && !inReach)) return;
    if (!encloses(clip, entry) || !boxed)
      copyBox(entry, { ...around.parent, right: around.parent.left, bottom: around.parent.top });
  }
  const states =
    statesOf(field, field.localName) | State.UNDRAWN | State.BLOCK | (field === walking.focused ? State.FOCUSED : 0);
  reset(entry, roleOf(field, field.localName), states, around);
  if (field instanceof HTMLSelectElement) addClosedOptions(field, { ...around, parent: entry });
  around.parent.children.push(entry);
}

/**
 * Keeps the element that takes an editor's typing, with the box of the editor that draws the text.
 * @param {Element} element
 * @param {Surroundings} around
 */
export function visitHiddenEditor(element, around) {
  if (!around.visible || !meets(around.parent, around.flow.clip)) return;
  const states =
    State.UNDRAWN | State.BLOCK | State.EDITABLE | State.MULTIPLE | (element === walking.focused ? State.FOCUSED : 0);
  const entry = reset(entryFor(element), 'TextField', states, around);
  copyBox(entry, around.parent);
  around.parent.children.push(entry);
}

/**
 * @param {HTMLSelectElement} select
 * @param {Surroundings} around
 */
export function addClosedOptions(select, around) {
  for (const option of select.options) {
    if (option.hidden || option.style.display === 'none') continue;
    const entry = reset(entryFor(option), 'Option', statesOf(option, 'option') | State.UNDRAWN | State.BLOCK, around);
    copyBox(entry, around.parent);
    around.parent.children.push(entry);
  }
}
