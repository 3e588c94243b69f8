// Counts timers, frames and the other ways in which a script puts work off.

import { FRAME_LIMIT, afterNew, afterUse, listen, proceed, sourceLength, wrap } from './natives.js';
import {
  BACKGROUND,
  UNKNOWN,
  begin,
  currentCause,
  derive,
  drop,
  enter,
  enterEvent,
  finish,
  stir,
  tally,
} from './work.js';

/** @import { Cause, Kind, Work } from './work.js' */

const LONGEST_TIMER = 1000;
const LONGEST_BRIEF_TIMER = 20;
/** Promise libraries yield with timers of no length, many times over, and are not looping. */
const YIELD = { timer: true, brief: true, rounds: 50 };
const LONGEST_YIELD = 4;

/**
 * Counts the callbacks that `start` schedules until they run, or one of `cancel` is called.
 * @param {string} start
 * @param {string} cancel
 * @param {(key: string, option: any) => Work} describe
 */
function trackCallbacks(start, cancel, describe) {
  /** @type {Map<number, Work>} */
  const scheduled = new Map();
  wrap(window, start, (original, self, [callback, ...rest]) => {
    if (typeof callback !== 'function') return proceed(original, self, [callback, ...rest]);
    const work = describe(`${start} ${sourceLength(callback)}`, rest[0]);
    /** @type {(this: unknown, ...args: unknown[]) => unknown} */
    const run = function (...args) {
      scheduled.delete(id);
      finish(work);
      return proceed(callback, this, args);
    };
    const id = proceed(original, self, [run, ...rest]);
    scheduled.set(id, work);
    return id;
  });
  wrap(window, cancel, (original, self, args) => {
    drop(scheduled.get(Number(args[0])));
    scheduled.delete(Number(args[0]));
    return proceed(original, self, args);
  });
}

/** @type {(key: string, option: any) => Work} */
function describeTimeout(key, option) {
  const delay = Number(option) || 0;
  /** @type {Kind} */
  const kind = delay <= LONGEST_YIELD ? YIELD : { timer: true, brief: delay <= LONGEST_BRIEF_TIMER };
  // A loop may work out a new delay each time, so only its rough length tells it apart.
  return (delay <= LONGEST_TIMER ? begin : derive)('a timer', `${key} ${Math.clz32(delay)}`, kind);
}

/** Frameworks render in a task that they post to themselves, which carries on the cause that posted it. */
function trackChannels() {
  /** @type {WeakMap<MessagePort, { cause: Cause, turns: number }>} */
  const posted = new WeakMap();
  afterUse(MessagePort.prototype, 'postMessage', (port) => {
    posted.set(port, { cause: currentCause(), turns: tally.turns });
    stir();
  });
  afterNew('MessageChannel', ({ port1, port2 }) => {
    for (const [from, to] of [
      [port1, port2],
      [port2, port1],
    ]) {
      listen(to, 'message', (event) => {
        const post = posted.get(from);
        posted.delete(from);
        // What happened in the foreground meanwhile may be rendered in the same task.
        enterEvent(event, post?.turns === tally.turns ? post.cause : UNKNOWN);
      });
    }
  });
}

export function trackTimers() {
  trackCallbacks('setTimeout', 'clearTimeout clearInterval', describeTimeout);
  trackCallbacks('requestAnimationFrame', 'cancelAnimationFrame', (key) =>
    begin('the next frame', key, { brief: true, limit: FRAME_LIMIT }),
  );
  trackCallbacks('requestIdleCallback', 'cancelIdleCallback', (key) =>
    begin('a timer', key, { timer: true, limit: LONGEST_TIMER }),
  );
  wrap(window, 'setInterval', (original, self, [callback, ...rest]) => {
    /** @type {(this: unknown, ...args: unknown[]) => unknown} */
    const tick = function (...args) {
      enter(BACKGROUND);
      return proceed(callback, this, args);
    };
    return proceed(original, self, [typeof callback === 'function' ? tick : callback, ...rest]);
  });
  trackChannels();
}
