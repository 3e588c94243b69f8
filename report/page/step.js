// One step: its row in the list, and the pane with its screen and its log.

import { el, sign, time } from './dom.js';
import { compared, picture } from './pictures.js';
import { modelUse } from './results.js';

/** @import { Child } from './dom.js' */
/** @import { Repair, Step, View } from './results.js' */

/** @type {Record<string, string>} */
const RUNGS = { grammar: 'The grammar, with no model', lock: 'The lock, with no model', model: 'A model' };

/**
 * @param {Step} step
 * @param {() => void} click
 */
export function stepRow(step, click) {
  const badges = [
    step.phase !== 'body' && step.phase,
    step.popups && 'popup',
    step.repair ? 'repaired' : step.rung !== 'grammar' && step.rung,
  ];
  const row = el('button.step', { click, tabindex: -1 },
    sign(step.status),
    el('span.words', {}, step.text),
    badges.map((badge) => badge && el(`span.badge.${badge}`, {}, badge)),
    el('span.time', {}, time(step.duration_ms)));
  row.style.setProperty('--depth', `${step.callers?.length ?? 0}`);
  return row;
}

/**
 * @param {Step} step
 * @param {View} view
 */
function screenOf(step, view) {
  if (view.comparison) return compared(view.comparison);
  if (view.picture) return picture(view.picture, `The screen at line ${step.line}`, view.marks);
  return el('p.blank', {}, view.problem ? `No picture: ${view.problem}.` : 'No picture was taken of this step.');
}

/** @param {Repair} repair */
function lockDiff({ reason, diff }) {
  const lines = diff.map((line) => el({ '-': 'del', '+': 'ins' }[line[0]] ?? 'span', {}, line));
  return [el('div', {}, reason), el('pre.diff', {}, lines)];
}

/** @param {Step} step */
export function stepPane(step) {
  const view = step.view ?? {};
  const lines = (/** @type {string[] | undefined} */ texts) => texts?.map((text) => el('div', {}, text));
  /** @type {[string, Child | Child[]][]} */
  const facts = [
    ['Step', `${step.path}:${step.line}`],
    ['Skipped', step.reason],
    ['Failed', step.failure?.message],
    ['Target', view.marks?.find((mark) => !mark.candidate)?.label],
    ['Actions', lines(step.log)],
    ['Popups', lines(step.popups)],
    [step.status === 'passed' ? 'Carried by' : 'Tried by', RUNGS[step.rung] ?? step.rung],
    ['Model', modelUse([step])],
    ['Repair', step.repair && lockDiff(step.repair)],
    ['Files', lines(step.artifacts?.map(({ path, intent }) => (intent ? `${path} (${intent})` : path)))],
  ];
  const moment = step.status === 'failed' ? 'when it failed' : view.before ? 'just before the press' : 'after the step';
  return [
    el(`div.window.${step.status}`, {},
      el('div.address', {}, el('span.url', { title: view.url }, view.url), view.picture && el('span', {}, moment)),
      screenOf(step, view)),
    el('dl.facts', {}, facts.flatMap(([term, value]) => (value ? [el('dt', {}, term), el('dd', {}, value)] : []))),
    view.text && el('details', { open: !view.picture },
      el('summary', {}, 'The screen as text'),
      el('pre.screen', { tabindex: 0 }, view.text)),
  ];
}
