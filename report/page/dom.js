// Builds elements. Strings only ever become text nodes and attribute values.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Shows each control character but the line feed and the tab as its symbol.
 * @param {string} text
 */
export function printable(text) {
  return text.replace(/[^\P{Cc}\n\t]/gu, (c) => (c < ' ' ? String.fromCharCode(0x2400 + c.charCodeAt(0)) : '\ufffd'));
}

/**
 * @param {string} name A tag and its classes, as in `div.card.wide`.
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => void)>} attributes
 *   A function listens for the event of that name.
 * @param {...(Child | Child[])} children
 */
export function el(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split('.');
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(' ');
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(key, value);
    else if (value !== undefined && (value !== false || key.startsWith('aria-'))) element.setAttribute(key, `${value}`);
  }
  for (const child of children.flat()) {
    if (child instanceof Node) element.append(child);
    else if (child) element.append(printable(`${child}`));
  }
  return element;
}

/** @param {string} state A flow's or a step's. Each has a shape as well as a colour. */
export function sign(state) {
  return el(`span.sign.${state}`, { role: 'img', 'aria-label': state });
}

/** @param {number} ms */
export function time(ms) {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.floor(ms / 60_000)} min ${Math.floor((ms % 60_000) / 1000)} s`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * Makes one of a list's items its current one, and its only stop for the Tab key.
 * @param {HTMLElement[]} items
 * @param {HTMLElement | undefined} current
 */
export function makeCurrent(items, current) {
  const hadFocus = items.some((item) => item === document.activeElement);
  for (const item of items) {
    if (item.tabIndex === 0) item.tabIndex = -1;
    item.removeAttribute('aria-current');
  }
  if (!current) return;
  current.tabIndex = 0;
  current.setAttribute('aria-current', 'true');
  if (hadFocus) current.focus();
}

/**
 * A listener that moves through a list with the arrow keys, Home and End.
 * @param {(by: number) => void} move
 */
export function arrows(move) {
  /** @type {Record<string, number>} */
  const moves = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity };
  return (/** @type {KeyboardEvent} */ event) => {
    if (!(event.key in moves)) return;
    event.preventDefault();
    move(moves[event.key]);
  };
}

/**
 * @param {number} index
 * @param {number} length
 */
export function clamp(index, length) {
  return Math.max(0, Math.min(index, length - 1));
}

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
export function table(headings, rows) {
  const head = el('tr', {}, headings.map((heading) => el('th', { scope: 'col' }, heading)));
  return el('table', {}, el('thead', {}, head), el('tbody', {}, rows));
}
