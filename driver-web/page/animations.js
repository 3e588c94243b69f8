// Finishes the animations that only move or reveal, and says which of the others are worth waiting for.

import { brush, changes, expectFrame, isTransitionHeard, shadowRoots, touch } from './changes.js';
import { wasSeenBeforeInput } from './records.js';
import { tally } from './work.js';

/** An animation that ends within this many milliseconds belongs to the action that started it. */
const SHORT = 1000;
const LONGEST_MOVE = 3000;
const SHORTEST_COUNTDOWN = 500;
/** An element that is animated more often than this for one input is in a loop. */
const MOST_RESTARTS = 12;
const ONLY_PAINT = /color|shadow|outline|background|fill|stroke|filter/;

/** @type {Set<Element>} The elements that spin or pulse without end. */
export const spinning = new Set();
/** @type {Set<Element>} The elements whose animations are left to run. */
export const animated = new Set();
/** @type {WeakMap<Element, { input: number, count: number }>} */
const restarts = new WeakMap();

function runningAnimations() {
  const all = document.getAnimations();
  for (const root of shadowRoots) {
    if (root.host.isConnected) all.push(...root.getAnimations());
    // The next walk finds it again if it comes back.
    else shadowRoots.delete(root);
  }
  return all.filter((animation) => animation.playState === 'running' && animation.timeline instanceof DocumentTimeline);
}

/**
 * @param {KeyframeEffect} effect
 * @param {Element} target
 * @returns {'finish' | 'await' | 'ignore'}
 */
function treatment(effect, target) {
  const { endTime, delay = 0, direction } = effect.getComputedTiming();
  const frames = effect.getKeyframes();
  if (direction === 'reverse') frames.reverse();
  /** @type {Keyframe[]} */
  const [first, last] = [frames[0] ?? {}, frames.at(-1) ?? {}];
  const hides =
    Number(last.opacity ?? 1) === 0 ||
    last.visibility === 'hidden' ||
    parseFloat(`${last.height ?? last.maxHeight}`) === 0;
  const hasText = Boolean(target.textContent?.trim() || target.querySelector('slot'));
  const length = Number(endTime);
  if (length > SHORT) {
    if (Number(first.opacity) < Number(last.opacity)) return delay <= SHORT ? 'finish' : 'ignore';
    return hasText && !hides && length <= LONGEST_MOVE ? 'await' : 'ignore';
  }
  const returns = frames.length > 2 && first.transform !== undefined && first.transform === last.transform;
  if (hasText) return (hides || returns) && !wasSeenBeforeInput(target) ? 'await' : 'finish';
  const countsDown =
    length >= SHORTEST_COUNTDOWN && /width|scale|matrix/.test(`${Object.keys(last)} ${last.transform}`);
  return countsDown && first.easing === 'linear' && effect.getTiming().easing === 'linear' ? 'await' : 'finish';
}

/** @param {Element} target */
function isLooping(target) {
  const earlier = restarts.get(target);
  const count = earlier?.input === tally.actions ? earlier.count + 1 : 1;
  restarts.set(target, { input: tally.actions, count });
  return count > MOST_RESTARTS;
}

/** @param {number} time Milliseconds that are skipped. */
export function moveAnimations(time) {
  if (!animated.size) return;
  for (const animation of runningAnimations()) {
    const end = Number(animation.effect?.getComputedTiming().endTime);
    if (end < Infinity)
      animation.currentTime = Math.min(end, Number(animation.currentTime) + time * animation.playbackRate);
  }
}

/** @returns {boolean} Whether an animation is still awaited. */
export function settleAnimations() {
  let awaited = false;
  spinning.clear();
  animated.clear();
  for (const animation of runningAnimations()) {
    const effect = animation.effect;
    if (!(effect instanceof KeyframeEffect) || !effect.target) continue;
    const target = effect.target;
    const endless = effect.getComputedTiming().endTime === Infinity || !animation.playbackRate;
    const onlyPaint = animation instanceof CSSTransition && ONLY_PAINT.test(animation.transitionProperty);
    const verdict = endless ? 'ignore' : onlyPaint ? 'finish' : treatment(effect, target);
    if (verdict === 'finish' && (onlyPaint || !isLooping(target))) {
      animation.finish();
      if (!onlyPaint || isTransitionHeard(target)) expectFrame();
      (onlyPaint ? brush : touch)(target);
      continue;
    }
    if (endless) spinning.add(target);
    else changes.dirty = true;
    if (!endless) changes.touched.set(target, true);
    animated.add(target);
    awaited ||= verdict === 'await';
  }
  return awaited;
}
