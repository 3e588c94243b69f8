// Says whether what the last action set off is over.

import { settleAnimations } from './animations.js';
import { ring } from './bell.js';
import { changes, expectFrame, expectFrameAfterInput, takeMutations } from './changes.js';
import { NativePromise, nextTask, now, runsScripts, startTimer, stopTimer } from './natives.js';
import { outstanding, tally } from './work.js';

/** How long a look waits for work of a frame or less, which spares a walk of a page that is half drawn. */
const LINGER = 50;
/** How long images and frames may hold up a document that has been parsed. */
const LONGEST_LOAD = 10000;
const ANIMATION_CHECK = 50;

let calmAt = -1;
let awaitsAnimation = false;
let parsedAt = Infinity;
let reminder = 0;

function isLoading() {
  if (document.readyState !== 'loading') parsedAt = Math.min(parsedAt, now());
  return document.readyState !== 'complete' && now() - parsedAt < LONGEST_LOAD;
}

/** Lets the tasks run that are already queued, and those that they queue, until the page is still. */
export async function calm() {
  if (isLoading()) return;
  const deadline = now() + LINGER;
  expectFrameAfterInput();
  do {
    takeMutations();
    const stirs = tally.stirs;
    const awaited = awaitsAnimation;
    if (stirs !== calmAt || awaited || changes.dirty) awaitsAnimation = settleAnimations();
    // The page hears of an animation's end only with a frame.
    if (awaited && !awaitsAnimation) expectFrame();
    if (changes.frame) await changes.frame;
    else if (stirs !== calmAt) await nextTask();
    else if (outstanding().brief) await new NativePromise((resolve) => startTimer(resolve, 2));
    else return;
    calmAt = stirs;
  } while (now() < deadline);
}

/** @returns {'settled' | 'timers' | { pending: string } | { loading: string }} */
export function activity() {
  if (!runsScripts) return document.readyState === 'complete' ? 'settled' : { loading: location.href };
  const { awaited, timers, expires } = outstanding();
  const loading = isLoading();
  const stirring = !loading && (tally.stirs !== calmAt || changes.frame);
  const wait = stirring
    ? 0
    : Math.min(expires, awaitsAnimation ? ANIMATION_CHECK : Infinity, loading ? 1000 : Infinity);
  stopTimer(reminder);
  if (wait < Infinity) reminder = startTimer(ring, wait + 1);
  if (loading) return { loading: location.href };
  if (awaited) return { pending: awaited.label };
  if (awaitsAnimation) return { pending: 'an animation' };
  if (stirring) return { pending: "the page's scripts" };
  return timers ? 'timers' : 'settled';
}
