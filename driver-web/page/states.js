// Reads the states and the value of an element.

import { spinning } from './animations.js';
import { State } from './records.js';
import { isEditor, isTextInput } from './roles.js';

/** @type {Record<string, Record<string, number>>} The state for each value of an attribute; `*` is any other. */
const STATED = {
  'aria-checked': { true: State.CHECKED, mixed: State.MIXED },
  'aria-selected': { true: State.SELECTED },
  'aria-pressed': { true: State.SELECTED, mixed: State.MIXED },
  'aria-current': { false: 0, '': 0, '*': State.SELECTED },
  'aria-expanded': { true: State.EXPANDED, false: State.COLLAPSED },
  'aria-disabled': { true: State.DISABLED },
  'aria-required': { true: State.REQUIRED },
  'aria-invalid': { false: 0, '': 0, '*': State.INVALID },
  'aria-busy': { true: State.BUSY },
  'aria-multiselectable': { true: State.MULTIPLE },
  'aria-multiline': { true: State.MULTIPLE },
  draggable: { true: State.DRAGGABLE },
  inert: { '*': State.BEHIND },
};
const STATE_ATTRIBUTES = new Map(
  Object.entries(STATED).map(([name, values]) => [name, new Map(Object.entries(values))]),
);

/** @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} field */
function fieldStates(field) {
  let states = field.required ? State.REQUIRED : 0;
  if (field.matches(':user-invalid')) states |= State.INVALID;
  if (field instanceof HTMLSelectElement) return states | State.NATIVE | (field.multiple ? State.MULTIPLE : 0);
  if (isTextInput(field) && !field.readOnly) states |= State.EDITABLE;
  if (field instanceof HTMLTextAreaElement) return states | State.MULTIPLE;
  if (field.type === 'password') states |= State.PASSWORD;
  if (field.type === 'file' && field.multiple) states |= State.MULTIPLE;
  if (field.type === 'checkbox' && field.indeterminate) return states | State.MIXED;
  return states | (field.checked ? State.CHECKED : 0);
}

/**
 * The states that come from the element itself, and not from its style.
 * @param {Element} element
 * @param {string} tag
 */
export function statesOf(element, tag) {
  let states = spinning.size && spinning.has(element) ? State.BUSY : 0;
  if (element.hasAttributes()) {
    for (const name of element.getAttributeNames()) {
      const values = STATE_ATTRIBUTES.get(name);
      if (values) states |= values.get(element.getAttribute(name) ?? '') ?? values.get('*') ?? 0;
      else if (name === 'disabled' && (tag === 'a' || tag.includes('-')) && element.getAttribute(name) !== 'false')
        states |= State.DISABLED;
    }
  }
  switch (tag) {
    case 'input':
    case 'textarea':
    case 'select':
      // The browser's own state of a checkbox is the true one.
      if (/^(checkbox|radio)$/.test(/** @type {HTMLInputElement} */ (element).type))
        states &= ~(State.CHECKED | State.MIXED);
      states |= fieldStates(/** @type {HTMLInputElement} */ (element));
      break;
    case 'option':
      if (/** @type {HTMLOptionElement} */ (element).selected) states |= State.SELECTED;
      break;
    case 'summary':
      return (
        states |
        (element.parentElement?.hasAttribute('open') && !(states & State.COLLAPSED)
          ? State.EXPANDED
          : states & State.EXPANDED || State.COLLAPSED)
      );
    case 'progress':
      return states | (element.hasAttribute('value') ? 0 : State.BUSY);
    case 'button':
    case 'fieldset':
    case 'optgroup':
      break;
    default:
      return states | (isEditor(element) ? State.EDITABLE | State.MULTIPLE : 0);
  }
  return states | (element.matches(':disabled') ? State.DISABLED : 0);
}

/**
 * @param {Element} element
 * @param {string} role
 */
export function heldValue(element, role) {
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((option) => option.label).join(', ');
  if (element instanceof HTMLInputElement && element.files)
    return [...element.files].map((file) => file.name).join(', ');
  if (element.matches('progress[value], meter, input[type=range]') || isTextInput(element)) {
    return String(/** @type {HTMLInputElement} */ (element).value);
  }
  const { editContext } = /** @type {any} */ (element);
  if (editContext) return editContext.text;
  if (role !== 'Slider' && role !== 'Progress' && isEditor(element)) {
    return /** @type {HTMLElement} */ (element).innerText
      .replace(/\u00a0/g, ' ')
      .replace(/[\u200b\ufeff]/g, '')
      .replace(/\n+$/, '');
  }
  return element.getAttribute('aria-valuenow') ?? element.getAttribute('aria-valuetext') ?? '';
}
