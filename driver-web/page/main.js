// What the driver can ask of a document. It calls `__flow.call(name, document, args)`, and gets JSON back.

import { activity, calm } from './activity.js';
import { armBell } from './bell.js';
import { expectFrame, takeMutations, touch, watchChanges } from './changes.js';
import { beginClipboardRead, endClipboardRead, interceptClipboard, writeClipboard } from './clipboard.js';
import { installClock } from './clock.js';
import { limitConsole } from './console.js';
import { delta, quote } from './delta.js';
import { dragBegun, expectDrag } from './drags.js';
import { choose, offerPaste, readyField, takeFocus } from './fields.js';
import { forgetGlimpses, takeFlashes } from './flashes.js';
import { Obstacle } from './hits.js';
import { nodeAt } from './live.js';
import { hurry, skip } from './hurry.js';
import { listen, stringify, styleOf } from './natives.js';
import { paceNavigations, skippable } from './pace.js';
import { disguise, undisguise } from './pictures.js';
import { afterHover, afterPress, aim, beforePress, guardPresses, locate, throughFrame } from './pointer.js';
import { elementOf, tree } from './records.js';
import { trackRequests } from './requests.js';
import { scrollPane } from './scroll.js';
import { matchCss, matchXPath } from './selectors.js';
import { silhouette } from './silhouettes.js';
import { trackTimers } from './timers.js';
import { changeClock, planClock, setClock } from './travel.js';
import { stir, tally } from './work.js';

/** Tells this document from all others, so that an id of an earlier one is never taken for one of its own. */
const token = crypto.getRandomValues(new Uint32Array(2)).join('-');
let inputsAtLook = 0;

/** @param {number} id */
function entryById(id) {
  const entry = tree.all.find((candidate) => candidate.id === id);
  if (!entry?.node.isConnected) throw new Obstacle('gone');
  return entry;
}

/**
 * The state of the document, and what has changed in its tree.
 * @param {string} knownToken
 * @param {number} knownSerial
 * @param {'now' | 'if settled' | 'no'} wanted Whether the tree is.
 * @param {'none' | 'input' | 'anything'} since What the driver has done since its last look.
 */
async function look(knownToken, knownSerial, wanted, since) {
  undisguise();
  if (since !== 'none') stir();
  if (since === 'anything') {
    touch(undefined);
    expectFrame();
  }
  if (inputsAtLook !== tally.actions) [inputsAtLook, tree.serialAtInput] = [tally.actions, tree.serial];
  await calm();
  let facts = '';
  if (wanted === 'now' || (wanted === 'if settled' && activity() === 'settled')) {
    takeMutations();
    facts = `,"tree":${delta(knownToken === token ? knownSerial : 0)},"flashes":[${takeFlashes().map(quote)}]`;
  }
  armBell();
  return (
    `{"token":"${token}","activity":${stringify(activity())},"url":${quote(location.href)},"title":${quote(document.title)}` +
    `,"unwatched":${tally.late && !tally.actions}` +
    `,"real_time":${!skippable()},"view":[${scrollX},${scrollY},${innerWidth},${innerHeight}]${facts}}`
  );
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const COMMANDS = {
  aim: (id, at) => aim(entryById(id), at),
  locate: (id, at, scroll) => locate(entryById(id), at, scroll),
  throughFrame: (id, point, pressing) => throughFrame(entryById(id), point, pressing),
  nodeAt,
  hurry,
  skip,
  planClock,
  setClock,
  changeClock,
  afterHover,
  beforePress,
  afterPress,
  expectDrag,
  dragBegun,
  readyField: (id, text, append) => readyField(entryById(id), text, append),
  choose: (id, options) => choose(entryById(id), options.map(entryById)),
  offerPaste,
  scroll: (id, ...how) => scrollPane(id === null ? undefined : entryById(id), how[0], how[1], how[2], how[3]),
  focus: async (id) => void (await takeFocus(entryById(id))),
  sliderValue: async (id) => {
    await calm();
    return parseFloat(elementOf(entryById(id)).getAttribute('aria-valuenow') ?? '');
  },
  css: matchCss,
  xpath: matchXPath,
  attribute: (id, name) => elementOf(entryById(id)).getAttribute(name),
  style: (id, name) => styleOf(elementOf(entryById(id))).getPropertyValue(name) || null,
  silhouette: (id) => silhouette(elementOf(entryById(id))),
  disguise: (ids) => disguise(ids.map(entryById).map(elementOf)),
  undisguise,
  writeClipboard,
  beginClipboardRead,
  endClipboardRead,
};

/**
 * @param {string} name
 * @param {string | null} meantFor The token of the document whose ids the arguments hold.
 * @param {any[]} args
 */
async function call(name, meantFor, args) {
  try {
    if (name === 'look') return `{"ok":${await look(args[0], args[1], args[2], args[3])}}`;
    if (meantFor !== null && meantFor !== token) throw new Obstacle('gone');
    const result = (await COMMANDS[name](...args)) ?? null;
    return `{"ok":${Array.isArray(result) ? `[${result}]` : typeof result === 'string' ? quote(result) : stringify(result)}}`;
  } catch (error) {
    if (error instanceof Obstacle) return stringify({ obstacle: error.reason });
    return `{"error":${quote(error instanceof Error ? error.message : String(error))}}`;
  }
}

Object.defineProperty(window, '__flow', {
  configurable: true,
  value: { document, call, element: (/** @type {number} */ id) => elementOf(entryById(id)) },
});
interceptClipboard();
guardPresses();
watchChanges();
installClock();
trackTimers();
trackRequests();
paceNavigations();
limitConsole();
listen(window, 'pointerdown keydown', forgetGlimpses);
