// What the DevTools protocol does or tells by itself, and WebDriver doesn't.

import { tellDriver } from './bell.js';
import { carryDrags, expectCarry } from './carry.js';
import { focusedElement } from './dom.js';
import { listen, proceed, wrap } from './natives.js';
import { begin, beginAction, drop, tally } from './work.js';

/** The browser reports a navigation some time after the page has asked for it. */
const UNREPORTED = { limit: 1000 };
/** Outlasts any timer that counts, and as long as a reply is awaited elsewhere. */
const UNWATCHED = { limit: 2000 };
const evaluate = window.eval;
const AsyncFunction = /** @type {FunctionConstructor} */ ((async () => {}).constructor);

/** @type {import('./work.js').Work | undefined} */
let departure;
/** @type {HTMLInputElement | undefined} The file field whose chooser would be open. */
let asking;

function noteDeparture() {
  drop(departure);
  departure = begin('a navigation', 'navigation', UNREPORTED);
}

function watchDepartures() {
  const { navigation } = /** @type {any} */ (window);
  listen(window, 'beforeunload', noteDeparture);
  if (navigation) {
    listen(
      navigation,
      'navigate',
      (event) => event.destination.sameDocument || event.downloadRequest !== null || noteDeparture(),
    );
    listen(navigation, 'navigatesuccess', () => drop(departure));
  }
  wrap(window, 'open', (original, self, args) => {
    if (!/^_(self|top|parent)$/.test(args[1])) tellDriver('opening');
    return proceed(original, self, args);
  });
  window.addEventListener('click', (event) => {
    const link = event.composedPath().find((at) => at instanceof HTMLAnchorElement);
    if (link?.target === '_blank' && !event.defaultPrevented) tellDriver('opening');
  });
}

/** Keeps the system's file chooser shut, and notes which field wanted it. */
function interceptChoosers() {
  /** @type {(field: unknown) => field is HTMLInputElement} */
  const takesFiles = (field) => field instanceof HTMLInputElement && field.type === 'file' && !field.disabled;
  listen(window, 'click', (event) => {
    const [field] = event.composedPath();
    if (!takesFiles(field)) return;
    asking = field;
    event.preventDefault();
  });
  // The window hears nothing of a field that is not in the document.
  /** @type {(original: Function, self: any, args: any[]) => any} */
  const unheard = (original, self, args) => {
    if (!takesFiles(self) || (self.isConnected && original.name !== 'showPicker')) return proceed(original, self, args);
    asking = self;
    return true;
  };
  wrap(HTMLInputElement.prototype, 'click showPicker', unheard);
  wrap(HTMLInputElement.prototype, 'dispatchEvent', (original, self, args) =>
    (args[0]?.type === 'click' ? unheard : proceed)(original, self, args),
  );
}

/**
 * Puts text in where the focus is, with no key.
 * @param {string} data
 * @returns {'elsewhere' | 'done' | 'refused'} `elsewhere`: the focus is in another frame.
 */
function insertText(data) {
  const target = focusedElement();
  if (!target || target.matches('iframe, frame') || (window.top !== window && !document.hasFocus())) return 'elsewhere';
  beginAction();
  const { editContext } = /** @type {any} */ (target);
  if (editContext) return 'refused';
  // Editors keep their own model of the text, and change it on this event, which a command doesn't always fire.
  const intent = new InputEvent('beforeinput', {
    inputType: 'insertText',
    data,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  if (/** @type {HTMLElement} */ (target).isContentEditable && !target.dispatchEvent(intent)) return 'done';
  return document.execCommand('insertText', false, data) ? 'done' : 'refused';
}

/** @param {string} body */
function compileAsync(body) {
  try {
    return new AsyncFunction(body);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** @param {string} source */
function isPlainScript(source) {
  try {
    evaluate(`throw null;${source}`);
  } catch (error) {
    return error === null && !/\bawait\b/.test(source);
  }
  return false;
}

/**
 * Runs code as a console would: `await` and `return` work, and the last statement gives the value.
 * @param {string} source
 */
function runScript(source) {
  if (isPlainScript(source)) return evaluate(source);
  const whole = new AsyncFunction(source);
  const code = source.replace(/[\s;]+$/, '');
  const ends = [...code.matchAll(/;|[\n}](?!\s*[-+*/([`.,])/g)].map((end) => end.index + 1);
  for (const end of [0, ...ends]) {
    // A declaration can't be the body of a loop, so this compiles only where a statement ends.
    const valued = compileAsync(`${code.slice(0, end)}\nconst __value = (${code.slice(end)}\n); return __value`);
    if (valued) return valued();
  }
  return whole();
}

Object.assign(/** @type {any} */ (window).__flow, {
  expectCarry,
  insertText,
  runScript,
  asking: () => asking,
  forgetAsking: () => void (asking = undefined),
});
if (document.readyState !== 'loading' && location.protocol !== 'about:' && location.protocol !== 'data:') {
  begin('what the page began before it could be watched', 'unwatched', UNWATCHED);
  tally.late = Boolean(document.querySelector('script, [onload]'));
}
watchDepartures();
interceptChoosers();
carryDrags();
// Half of a surrogate pair in a message would end chromedriver's BiDi. It also drops a message whose format
// doesn't fit its arguments, so an empty string goes first, which is no format.
wrap(console, 'log info debug warn error', (original, self, args) => {
  const whole = args.map((part) => (typeof part === 'string' ? part.toWellFormed() : part));
  return proceed(original, self, typeof whole[0] === 'string' && whole[0].includes('%') ? ['', ...whole] : whole);
});
