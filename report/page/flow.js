// One flow: its attempts, and for each the failure, the timeline, the steps and the logs.

import { arrows, clamp, counted, el, makeCurrent, sign, time } from './dom.js';
import { failureCard } from './failure.js';
import { logs } from './logs.js';
import { performancePanel } from './performance.js';
import { attemptsOf, modelUse, report, stateOf, titleOf } from './results.js';
import { stepPane, stepRow } from './step.js';

/** @import { Attempt, Flow } from './results.js' */

/**
 * @param {Attempt} attempt
 * @param {(index: number) => void} choose
 */
function timeline({ steps }, choose) {
  const end = Math.max(1, ...steps.map((step) => step.offset_ms + step.duration_ms));
  const bars = steps.map((step, index) => {
    const title = `${step.text} (${time(step.duration_ms)})`;
    const bar = el(`span.bar.${step.status}.${step.rung}`, { title, click: () => choose(index) });
    bar.style.flexGrow = `${(100 * step.duration_ms) / end + 0.01}`;
    return bar;
  });
  // The list of steps says the same to a screen reader and to the keyboard.
  return { bars, element: el('div.timeline', { 'aria-hidden': true }, el('div.bars', {}, bars), el('span.time', {}, time(end))) };
}

/**
 * @param {Attempt} attempt
 * @param {string} command
 */
function attemptView(attempt, command) {
  const { steps, failure } = attempt;
  const failedAt = steps.findIndex((step) => step.status === 'failed');
  const pane = el('section.pane', { 'aria-label': 'The chosen step' });
  let chosen = 0;
  const choose = (/** @type {number} */ index) => {
    if (steps.length === 0) return;
    chosen = clamp(index, steps.length);
    makeCurrent(rows, rows[chosen]);
    bars.forEach((bar, at) => bar.classList.toggle('chosen', at === chosen));
    pane.replaceChildren(el('div', {}, stepPane(steps[chosen])));
  };
  const moveStep = (/** @type {number} */ by) => choose(chosen + by);
  const rows = steps.map((step, index) => stepRow(step, () => choose(index)));
  const { bars, element: line } = timeline(attempt, choose);
  choose(failedAt < 0 ? Infinity : failedAt);

  const element = el('div', {},
    steps.length > 0 && line,
    el('div.columns', {},
      el('div.story', {},
        failure && failureCard(failure, steps[failedAt]?.view?.marks ?? [], command),
        steps.length > 0 && el('ol.steps', { 'aria-label': 'Steps', keydown: arrows(moveStep) }, rows.map((row) => el('li', {}, row)))),
      pane),
    logs(attempt.sessions ?? []),
    attempt.performance && performancePanel(attempt.performance));
  return { element, moveStep };
}

/** @param {Flow} flow */
export function flowView(flow) {
  const attempts = attemptsOf(flow);
  const command = report.reruns[report.suite.flows.indexOf(flow)];
  const body = el('div');
  /** @type {{ element: HTMLElement, moveStep?: (by: number) => void }} */
  const view = { element: el('article') };
  const open = (/** @type {number} */ index) => {
    const shown = attemptView(attempts[index], command);
    body.replaceChildren(shown.element);
    view.moveStep = shown.moveStep;
    tabs.forEach((tab, at) => tab.setAttribute('aria-pressed', `${at === index}`));
  };
  const tabs = attempts.map((attempt, index) =>
    el('button.chip', { click: () => open(index) }, sign(attempt.failure ? 'failed' : 'passed'), `Attempt ${index + 1}`));
  // What a reader wants to know of a flaky flow is how it failed.
  open(flow.flaky ? 0 : attempts.length - 1);

  const facts = [
    flow.path,
    counted(flow.steps.length, 'step'),
    time(flow.duration_ms),
    ...new Set(attempts.flatMap((attempt) => attempt.sessions ?? []).map((session) => session.environment)),
    modelUse(attempts.flatMap((attempt) => attempt.steps)),
  ];
  const remark = flow.expected_failure ? `It failed, as expected${flow.reason ? `: ${flow.reason}` : '.'}` : flow.reason;
  view.element.append(
    el('header.heading', {},
      el('div', {},
        el('h2', {}, sign(stateOf(flow)), titleOf(flow), flow.tags?.map((tag) => el('span.badge', {}, tag))),
        el('p.about', {}, facts.map((fact) => fact && el('span', {}, fact))),
        flow.description && el('p', {}, flow.description),
        remark && el('p.remark', {}, remark)),
      attempts.length > 1 && el('div.chips', { role: 'group', 'aria-label': 'Attempts' }, tabs)),
    body);
  return view;
}
