// Exported from a flow. The test is at the end; above it is how a flow matches text and waits.
/* global document, getComputedStyle, Node */
import { expect, test } from '@playwright/test';

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {import('@playwright/test').Locator} Locator */

const STEP_MS = 5000;
const LOAD_MS = 30000;
/** A timer of up to this long belongs to the action that set it. */
const TIMERS_MS = 1000;
const TICKABLE = ['checkbox', 'radio', 'switch'];
const PRESSABLE = ['button', 'link', 'tab', 'menuitem', 'option', 'treeitem'];
const FIELD = ['textbox', 'searchbox', 'spinbutton', 'combobox', 'listbox'];
/** @type {Record<string, string[]>} */
const ROLES = {
  tickable: TICKABLE,
  pressable: [...PRESSABLE, ...TICKABLE],
  field: FIELD,
  // Of a switch, "enabled" may mean usable or on, so a step must give its noun.
  control: [...PRESSABLE, ...FIELD],
};
const WORD = '[[\\p{L}\\p{N}\\p{M}_]--[\\u0e00-\\u0eff\\u3040-\\u30ff\\u3400-\\u9fff]]';
const IN_NUMBER = '(?<=\\d)[.,]\\d|(?<=\\d[.,])\\d';
const AFTER_MINUS = '(?<=(?<![\\p{L}\\p{N}\\-])[\\-−])[^\\p{L}\\p{N} ]?\\d';
const BOUNDARY = `(?!(?<=${WORD})${WORD}|${IN_NUMBER}|${AFTER_MINUS})`;

/** @param {string} text */
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
/** @param {string} name */
const named = (name) => new RegExp(`^\\s*${escaped(name).replace(/\s+/g, '\\s+')}[\\s:*]*$`, 'i');
/** @param {string} text */
const folded = (text) =>
  text
    .normalize()
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\u2066-\u2069\ufeff]|\ufe0f/g, '')
    .replace(/[‘’‚ʼ]/g, "'")
    .replace(/[“”„]/g, '"')
    .replaceAll('…', '...')
    .replaceAll('\u2011', '-')
    .replace(/\s+/g, ' ')
    .trim();

/**
 * Matches at word and number boundaries. Case counts unless it is all lower case; a space beside a mark doesn't.
 * @param {string} text
 */
function phrase(text, before = BOUNDARY, after = BOUNDARY) {
  const pieces = folded(text).match(new RegExp(`(?:[.,\\-](?=\\d))?${WORD}+(?:[.,\\-]\\d${WORD}*)*|\\S`, 'gv'));
  if (!pieces) throw new Error('there is no text to look for');
  const joins = new RegExp(`^${WORD}{2}$`, 'v');
  const gap = (/** @type {number} */ at) => (joins.test(pieces[at - 1].slice(-1) + pieces[at][0]) ? ' ' : ' ?');
  const source = pieces.map((piece, at) => (at ? gap(at) : '') + escaped(piece)).join('');
  return new RegExp(before + source + after, text === text.toLowerCase() ? 'iv' : 'v');
}

/**
 * Runs in the page. The text that a person can read in an element: as written, and as drawn.
 * @param {Element} root
 */
function readable(root) {
  const spellings = ['', ''];
  const add = (/** @type {string} */ written, drawn = written) => {
    spellings[0] += written;
    spellings[1] += drawn;
  };
  const isCovered = (/** @type {Element} */ holder, /** @type {DOMRect} */ box) => {
    const stack = document.elementsFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const hides = (/** @type {Element} */ cover) => {
      const { backgroundColor, opacity, position } = getComputedStyle(cover);
      const scrollsClear =
        position === 'sticky' || (position === 'fixed' && cover.clientHeight < globalThis.innerHeight / 2);
      return backgroundColor.startsWith('rgb(') && opacity === '1' && !scrollsClear;
    };
    return stack.slice(0, Math.max(0, stack.indexOf(holder))).some(hides);
  };
  const visit = (/** @type {Element} */ element) => {
    const style = getComputedStyle(element);
    if (style.display === 'none' || style.opacity === '0' || element.matches('select, textarea, noscript')) return;
    const isClipped = style.overflow !== 'visible' && Math.min(element.clientWidth, element.clientHeight) <= 1;
    if (isClipped && !/inline$|contents/.test(style.display) && !element.matches('html, body')) return;
    if (element.matches('[contenteditable]:not([contenteditable=false])')) return;
    const edge = /^(inline|contents)$/.test(style.display) && !element.matches('br') ? '' : ' ';
    const slotted = /** @type {HTMLSlotElement} */ (element).assignedNodes?.({ flatten: true });
    const folds = element.matches('details:not([open])') ? element.querySelectorAll(':scope > summary') : undefined;
    add(edge);
    for (const node of folds ?? slotted ?? (element.shadowRoot ?? element).childNodes) {
      if (node.nodeType === Node.ELEMENT_NODE) visit(/** @type {Element} */ (node));
      if (node.nodeType !== Node.TEXT_NODE || style.visibility !== 'visible') continue;
      const [text, range] = [node.textContent ?? '', document.createRange()];
      range.selectNodeContents(node);
      const box = range.getBoundingClientRect();
      const isReachable = box.width > 0 && box.right + globalThis.scrollX > 0;
      const capitals = { uppercase: /.+/gs, capitalize: /(?<!\S)\S/g }[style.textTransform];
      if (!text.trim()) add(' ');
      else if (isReachable && !isCovered(element, box))
        add(text, capitals && text.replace(capitals, (it) => it.toUpperCase()));
    }
    add(edge);
  };
  if (root.checkVisibility({ opacityProperty: true })) visit(root);
  return spellings;
}

export class Flow {
  /**
   * @param {Page} page
   * @param {string | undefined} baseURL
   */
  constructor(page, baseURL) {
    this.page = page;
    this.baseURL = baseURL;
    this.requests = new Set();
    this.busyAt = 0;
    /** @type {string[] | undefined} */
    this.before = undefined;
    // Each step has a deadline of its own.
    test.setTimeout(0);
    page.setDefaultTimeout(STEP_MS);
    page.setDefaultNavigationTimeout(LOAD_MS);
    const end = (/** @type {unknown} */ request) => this.requests.delete(request) && (this.busyAt = Date.now());
    page.on('request', (request) => request.resourceType() === 'eventsource' || this.requests.add(request));
    page.on('requestfinished', end).on('requestfailed', end);
    page.on('dialog', async (dialog) => {
      expect.soft(dialog.message(), 'no step answers this dialog').toBeUndefined();
      await dialog.dismiss();
    });
  }

  /** @param {string} name */
  env(name) {
    const value = process.env[name];
    if (value === undefined) throw new Error(`the environment variable ${name} is not set`);
    return value;
  }

  /**
   * @param {Page | Locator} scope
   * @param {string} kind
   * @param {string} [words]
   */
  find(scope, kind, words) {
    const name = words === undefined ? undefined : named(words);
    const ways = (ROLES[kind] ?? [kind]).map((role) => scope.getByRole(/** @type {'button'} */ (role), { name }));
    if (name && kind === 'field')
      ways.push(scope.getByLabel(name).and(scope.locator('input')), scope.getByPlaceholder(name));
    return ways.reduce((all, way) => all.or(way)).filter({ visible: true });
  }

  /** @param {string} words */
  row(words) {
    return this.page.getByRole('row').filter({ has: this.page.getByText(named(words)) });
  }

  /** @param {() => Promise<unknown>} action */
  async act(action) {
    await this.wait(() => this.requests.size === 0, 2000);
    this.before = await this.texts().catch(() => undefined);
    await action();
    this.busyAt = Date.now();
  }

  /** @param {string} address */
  async goTo(address) {
    const host = address.split(/[/?#]/)[0].replace(/:\d+$/, '');
    const isLocal = /^(localhost|\d+(\.\d+){3})$/.test(host);
    const isHost = /^[^.:]+\.[^:]+$/.test(host) && !/\.(html?|php|aspx|jsp)$/.test(host);
    const whole = isLocal || isHost ? `${isLocal ? 'http' : 'https'}://${address}` : address;
    const base = this.baseURL ?? this.page.url();
    if (!URL.canParse(whole, base))
      throw new Error("the flow needs a base URL: set baseURL in Playwright's configuration");
    await this.act(() => this.page.goto(new URL(whole, base).href));
    this.before = undefined;
  }

  /**
   * @param {Locator} field
   * @param {string} text
   */
  async fill(field, text) {
    await ((await field.evaluate((it) => it.matches('select')))
      ? field.selectOption({ label: text })
      : field.fill(text));
  }

  /**
   * @param {Locator} dropdown
   * @param {string} option
   */
  async select(dropdown, option) {
    if (await dropdown.evaluate((it) => it.matches('select'))) return this.fill(dropdown, option);
    await dropdown.click();
    await this.find(this.page, 'option', option).click();
  }

  /** @param {string} text */
  async type(text) {
    await expect(this.page.locator(':focus:read-write'), 'a field has the focus').toHaveCount(1);
    await this.page.keyboard.type(text);
  }

  /**
   * @param {() => boolean | Promise<boolean>} isOver
   * @param {number} timeout
   */
  async wait(isOver, timeout) {
    for (const deadline = Date.now() + timeout; !(await isOver()); await new Promise((wake) => setTimeout(wake, 25))) {
      if (Date.now() >= deadline) return false;
    }
    return true;
  }

  /** Whether the last action's requests and short timers are over. */
  isSettled() {
    return this.requests.size === 0 && Date.now() - this.busyAt > TIMERS_MS;
  }

  settle(timeout = STEP_MS) {
    return this.wait(() => this.isSettled(), timeout);
  }

  /**
   * @param {() => boolean | Promise<boolean>} question
   * @param {boolean} answer
   * @param {number} timeout
   */
  async verify(question, answer, timeout) {
    const deadline = Date.now() + timeout;
    await this.settle(timeout);
    if (!answer) expect(this.requests.size, 'an absence needs a page with no request under way').toBe(0);
    const assertion = async () => expect(await question(), String(question)).toBe(answer);
    await expect(assertion).toPass({ timeout: Math.max(deadline - Date.now(), 250), intervals: [50] });
  }

  /**
   * Text that the last action brought counts at once, even if it soon goes.
   * @param {string} text
   * @param {number} timeout
   */
  async appears(text, timeout) {
    const isNew = this.before?.every((spelling) => !phrase(text).test(spelling));
    if (!isNew) return this.verify(() => this.shows(text), true, timeout);
    await expect(async () => expect(await this.shows(text), `${text} appears`).toBe(true)).toPass({
      timeout,
      intervals: [25],
    });
  }

  /** @param {Locator} [within] */
  async texts(within) {
    const roots = within ? [within] : [];
    for (const frame of within ? [] : this.page.frames()) {
      if (!frame.parentFrame() || (await (await frame.frameElement()).isVisible())) roots.push(frame.locator(':root'));
    }
    return (await Promise.all(roots.map((root) => root.evaluate(readable)))).flat().map(folded);
  }

  /**
   * @param {string} text
   * @param {Locator} [within]
   */
  async shows(text, within) {
    return (await this.texts(within)).some((spelling) => phrase(text).test(spelling));
  }

  /**
   * @param {Locator} element
   * @param {string} text
   */
  async reads(element, text) {
    return (await this.texts(element)).some((spelling) => phrase(text, '^', '$').test(spelling));
  }

  /** @param {Locator} elements */
  exists(elements) {
    return elements.evaluateAll((all) =>
      all.some((it) => it.checkVisibility({ opacityProperty: true, visibilityProperty: true })),
    );
  }

  /**
   * @param {Locator} field
   * @param {string} text
   */
  async holds(field, text) {
    const chosen = await field.evaluate((it) => /** @type {HTMLSelectElement} */ (it).selectedOptions?.[0]?.label);
    return folded(chosen ?? (await field.inputValue())) === folded(text);
  }

  /** @param {string} text */
  async titleIs(text) {
    return phrase(text, '^', '$').test(folded(await this.page.title()));
  }

  /** @param {string} text */
  async titleContains(text) {
    return phrase(text).test(folded(await this.page.title()));
  }

  /**
   * The page's address and the expected one, ready to be compared.
   * @param {string} expected
   */
  urls(expected) {
    const decoded = (/** @type {string} */ url) =>
      url.replace(/(%[\da-f]{2})+/gi, (it) => Buffer.from(it.replaceAll('%', ''), 'hex').toString());
    const [seen, wanted] = [decoded(this.page.url()), decoded(expected)];
    return [wanted === wanted.toLowerCase() ? seen.toLowerCase() : seen, wanted];
  }

  /** @param {string} expected */
  urlContains(expected, end = '(?!(?<=\\d)\\d)') {
    const [seen, wanted] = this.urls(expected);
    return new RegExp(`(?!(?<=\\d)\\d)${escaped(wanted)}${end}`).test(seen);
  }

  /** @param {string} expected */
  urlEndsWith(expected) {
    return this.urlContains(expected.replace(/(?<=.)\/+$/, ''), '/*$');
  }

  /** @param {string} expected */
  urlIs(expected) {
    const [url, wanted] = this.urls(expected).map((it) => it.replace(/\/+$/, ''));
    const afterScheme = url.replace(/^.*?:\/\//, '');
    const whole = afterScheme.replace(/^[^/?#]*/, '');
    const path = expected.includes('#') ? whole : whole.replace(/^.*?#\//, '/');
    const paths = expected.startsWith('/') ? [path, path.split(/[?#]/)[0].replace(/\/+$/, '')] : [];
    return [url, afterScheme, ...paths].includes(wanted);
  }
}
