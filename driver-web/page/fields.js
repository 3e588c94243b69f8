// Readies fields for typing, and sets those that the browser draws itself.

import { isTypingHeard, touch } from './changes.js';
import { elementAt, focusedElement, lineage } from './dom.js';
import { Obstacle, coveredBy } from './hits.js';
import { locate } from './pointer.js';
import { State, elementOf } from './records.js';
import { isTextInput } from './roles.js';
import { heldValue } from './states.js';
import { beginAction } from './work.js';

/** @import { Entry } from './records.js' */

const FORMATS = new Map([
  ['date', 'a date such as 2031-03-15'],
  ['time', 'a time such as 14:30'],
  ['month', 'a month such as 2031-03'],
  ['datetime-local', 'a date and time such as 2031-03-15T14:30'],
  ['week', 'a week such as 2031-W11'],
  ['color', 'a colour such as #ff8800'],
  ['range', 'a number'],
]);
const inputValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value');

/** @param {string} reason */
function unusable(reason) {
  return new Obstacle({ unusable: reason });
}

/**
 * Brings a control into view and focuses it.
 * @param {Entry} entry
 */
export async function takeFocus(entry) {
  const element = /** @type {HTMLElement} */ (elementOf(entry));
  if (element.matches(':disabled')) throw unusable('it is disabled');
  const point = await locate(entry, null, true);
  if (!element.isConnected) throw new Obstacle('gone');
  if (entry.overlaid & State.BEHIND && point) {
    const hit = elementAt(point.x, point.y);
    if (!lineage(hit).includes(element)) throw coveredBy(hit);
  }
  beginAction();
  if (window.top !== window && !document.hasFocus()) window.focus();
  element.focus({ preventScroll: true });
  touch(element);
  return element;
}

/** @param {Element} element */
function announceChange(element) {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

/**
 * Writes a date or time as its field holds it, where the text can be read in only one way.
 * @param {string} type
 * @param {string} text
 */
function inFieldFormat(type, text) {
  /** @param {number} number */
  const two = (number) => String(number).padStart(2, '0');
  const clock = /^(\d{1,2})(?::(\d\d))?\s*(?:([ap])\.?m\.?)?$/i.exec(text);
  if (type === 'time' && clock && (clock[2] || clock[3])) {
    const hours = clock[3] ? (Number(clock[1]) % 12) + (/p/i.test(clock[3]) ? 12 : 0) : Number(clock[1]);
    return `${two(hours)}:${clock[2] ?? '00'}`;
  }
  if (type === 'color') return text.toLowerCase();
  const spelt =
    /[a-z]{3}.*\d{4}|\d{4}.*[a-z]{3}/i.test(text) ||
    (navigator.language === 'en-US' && /^\d\d?\/\d\d?\/\d{4}/.test(text));
  const date = new Date(text.replace(/(\d)(st|nd|rd|th)\b/, '$1'));
  // The browser's parser rolls 31 February over into March.
  const exact = type === 'month' || new RegExp(`\\b0?${date.getDate()}(?!\\d)`).test(text);
  if (!spelt || !exact || !/^(date|month)/.test(type)) return text.replace(/^(\d{4}-\d\d-\d\d) /, '$1T');
  const whole = `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}T${two(date.getHours())}:${two(date.getMinutes())}`;
  return whole.slice(0, { month: 7, date: 10 }[type]);
}

/**
 * @param {Entry} entry
 * @param {HTMLInputElement} input
 * @param {string} text
 */
async function setValue(entry, input, text) {
  const wanted = inFieldFormat(input.type, text.trim());
  const trial = /** @type {HTMLInputElement} */ (input.cloneNode());
  trial.value = wanted;
  if (input.type === 'range' && (!wanted || Number(trial.value) !== Number(wanted))) {
    throw unusable(`it goes from ${input.min || 0} to ${input.max || 100} in steps of ${input.step || 1}`);
  }
  if (input.type === 'color' ? trial.value !== wanted : wanted && !trial.value)
    throw unusable(`it takes ${FORMATS.get(input.type)}`);
  await takeFocus(entry);
  // Frameworks ignore an event whose value was set through their own copy of the property.
  inputValue?.set?.call(input, wanted);
  announceChange(input);
}

/**
 * Focuses a field, and says how the text is to be put in.
 * @param {Entry} entry
 * @param {string} text
 * @param {boolean} append
 * @returns {Promise<'set' | 'slider' | { typed: { filled: boolean, editor: boolean, selected: boolean, heard: boolean } }>}
 */
export async function readyField(entry, text, append) {
  const target = elementOf(entry);
  if (/** @type {HTMLInputElement} */ (target).readOnly === true) throw unusable('it is read-only');
  if (target instanceof HTMLInputElement && FORMATS.has(target.type)) {
    await setValue(entry, target, text);
    return 'set';
  }
  if (target instanceof HTMLInputElement && target.type === 'number' && !append && Number.isNaN(Number(text)))
    throw unusable('it takes a number');
  // A code editor draws its text itself, and takes typing through a hidden, empty text area.
  const standsIn = target instanceof HTMLTextAreaElement && Boolean(entry.states & State.UNDRAWN);
  const editor =
    standsIn ||
    /** @type {HTMLElement} */ (target).isContentEditable ||
    Boolean(/** @type {any} */ (target).editContext);
  if (!editor && !isTextInput(target) && !/Slider|Field/.test(entry.role)) throw unusable("it doesn't take typing");
  await takeFocus(entry);
  const active = focusedElement();
  if (!lineage(active).includes(target)) throw unusable("it doesn't keep the focus");
  if (entry.role === 'Slider') return 'slider';
  const input = active instanceof HTMLInputElement ? active : undefined;
  const filled = input
    ? input.value !== '' || input.validity.badInput
    : editor || Boolean(heldValue(target, entry.role));
  if (!append) input?.select();
  // A field for numbers sifts each key by what it holds already.
  const heard = !active || !isTextInput(active) || input?.type === 'number' || isTypingHeard(active);
  return { typed: { filled, editor, selected: Boolean(input), heard } };
}

/**
 * @param {Entry} entry
 * @param {Entry[]} wanted
 */
export async function choose(entry, wanted) {
  const select = entry.node;
  const options = wanted.map(elementOf);
  if (!(select instanceof HTMLSelectElement)) throw unusable('it is not a list that the browser draws');
  if (!options.every((option) => select.contains(option))) throw new Obstacle('gone');
  if (options.some((option) => option.matches(':disabled'))) throw unusable('the option is disabled');
  if (options.length > 1 && !select.multiple) throw unusable('it takes only one option');
  await takeFocus(entry);
  const changed = [...select.options].filter((option) => option.selected !== options.includes(option));
  for (const option of changed) option.selected = options.includes(option);
  if (changed.length) announceChange(select);
}

/**
 * Offers text to the page's own paste handlers.
 * @param {string} text
 * @returns {'elsewhere' | 'taken' | 'insert'} `elsewhere`: the focus is in another frame.
 */
export function offerPaste(text) {
  const target = focusedElement();
  if (!target || !document.hasFocus() || target.matches('iframe, frame')) return 'elsewhere';
  beginAction();
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const paste = new ClipboardEvent('paste', { bubbles: true, cancelable: true, composed: true });
  // Firefox's constructor ignores the data.
  Object.defineProperty(paste, 'clipboardData', { value: clipboardData });
  return target.dispatchEvent(paste) ? 'insert' : 'taken';
}
