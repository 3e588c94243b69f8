// The ledger of what the page has started and not finished, and of what started it.
//
// Work counts unless it is known to be background: wherever the cause is lost, the page is taken to be busy.

import { ring } from './bell.js';
import { pageNow } from './clock.js';
import { microtask, now } from './natives.js';

/**
 * @typedef {object} Cause
 * @property {boolean} background
 * @property {Map<string, { rounds: number, since: number }>} chain How often, and since when, each piece of work
 * occurs among those that led here.
 *
 * @typedef {object} Kind
 * @property {boolean} [timer] It is a timer, and not something awaited.
 * @property {boolean} [brief] It takes a frame at most.
 * @property {boolean} [paced] A loop of it may be an animation or a countdown, and counts for as long as a timer.
 * @property {boolean} [idle] It is put off, but not by a time that the page's clock knows.
 * @property {boolean} [progress] The first of its key shows that a chain is getting somewhere.
 * @property {number} [rounds] How often it may occur in a chain before that is background.
 * @property {number} [limit] How many milliseconds it counts for.
 *
 * @typedef {Cause & { label: string, kind: Kind, since: number }} Work
 */

export const LONGEST_TIMER = 1000;
const ROUNDS = 3;
const LONGEST_CHAIN = 24;
/** How many turns of the microtask queue a cause lasts, to reach through `await` and `then`. */
const MICROTASK_REACH = 32;
/** An action disowns what has been awaited for this long, such as a long poll. */
const DISOWN_AFTER = 1500;
const BRIEF_MARK = '~';

/** @type {Cause} */
export const UNKNOWN = { background: false, chain: new Map() };
/** @type {Cause} */
export const BACKGROUND = { background: true, chain: new Map() };

/** @type {Set<Work>} */
const unfinished = new Set();
let taskCause = UNKNOWN;
let taskTurn = 0;
/** @type {{ event: Event, cause: Cause } | undefined} */
let dispatching;

/**
 * `stirs` counts all that happens in the foreground; `turns` counts actions and finished work.
 * `late`: the page's own scripts ran before this one.
 */
export const tally = { stirs: 0, turns: 0, actions: 0, late: false };

export function currentCause() {
  return dispatching?.event.eventPhase ? dispatching.cause : taskCause;
}

/** Notes that something happened whose effects may still be queued. */
export function stir() {
  if (!currentCause().background) tally.stirs++;
}

/**
 * Makes `cause` the cause of the rest of this task.
 * @param {Cause} cause
 */
export function enter(cause) {
  const turn = ++taskTurn;
  let reach = MICROTASK_REACH;
  const step = () => {
    if (turn !== taskTurn) return;
    if (--reach) microtask(step);
    else taskCause = UNKNOWN;
  };
  taskCause = cause;
  microtask(step);
  stir();
}

/**
 * Makes `cause` the cause of all that the listeners of `event` do.
 * @param {Event} event
 * @param {Cause} cause
 */
export function enterEvent(event, cause) {
  dispatching = { event, cause };
  stir();
}

/**
 * Describes a piece of work that the current cause starts, without counting it.
 * @param {string} label Names it to the user.
 * @param {string} key The same for each round of a loop.
 * @param {Kind} kind
 * @returns {Work}
 */
export function derive(label, key, kind) {
  const cause = currentCause();
  if (cause.background) return { ...BACKGROUND, label, kind, since: 0 };
  const link = kind.brief ? BRIEF_MARK + key : key;
  const { rounds, since } = cause.chain.get(link) ?? { rounds: 0, since: pageNow() };
  const chain = new Map(cause.chain);
  for (const old of chain.keys()) {
    // A scheduler that runs once for each of several different requests is not looping.
    if (chain.size > LONGEST_CHAIN || (kind.progress && !rounds && old[0] === BRIEF_MARK)) chain.delete(old);
  }
  chain.delete(link);
  chain.set(link, { rounds: rounds + 1, since });
  if (rounds < (kind.rounds ?? ROUNDS)) return { background: false, chain, label, kind, since: now() };
  const background = !kind.paced || pageNow() - since >= LONGEST_TIMER;
  return { background, chain, label, kind: { timer: true, limit: kind.limit }, since: now() };
}

/** @type {typeof derive} Counts a piece of work until it is finished or dropped. */
export function begin(label, key, kind) {
  const work = derive(label, key, kind);
  if (work.background) return work;
  if (!unfinished.size || !kind.timer) ring();
  unfinished.add(work);
  tally.stirs++;
  return work;
}

/** @param {Work | undefined} work */
export function drop(work) {
  if (!work || !unfinished.delete(work)) return;
  tally.turns++;
  tally.stirs++;
  if (!unfinished.size || !work.kind.timer) ring();
}

/**
 * Ends a piece of work, as the cause of the rest of this task.
 * @param {Work} work
 */
export function finish(work) {
  drop(work);
  enter(work);
}

export function beginAction() {
  tally.actions++;
  tally.turns++;
  tally.stirs++;
  for (const work of unfinished) if (now() - work.since > DISOWN_AFTER) drop(work);
}

/** @returns {{ awaited?: Work, timers: boolean, idle: boolean, brief: boolean, expires: number }} `brief`: all of it is. */
export function outstanding() {
  let [timers, idle, brief, expires] = [false, false, true, Infinity];
  let awaited;
  const time = now();
  for (const work of unfinished) {
    const left = work.since + (work.kind.limit ?? Infinity) - time;
    if (left <= 0) {
      unfinished.delete(work);
      continue;
    }
    expires = Math.min(expires, left);
    brief &&= Boolean(work.kind.brief);
    idle ||= Boolean(work.kind.idle);
    if (work.kind.timer) timers = true;
    else awaited ??= work;
  }
  return { awaited, timers, idle, brief: brief && unfinished.size > 0, expires };
}
