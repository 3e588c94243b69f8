// The suite: its summary, and the list of flows with its search and filters.

import { arrows, clamp, counted, el, makeCurrent, sign, time } from './dom.js';
import { STATES, attemptsOf, isRepaired, modelUse, report, stateOf, titleOf } from './results.js';

/** @import { Flow } from './results.js' */

/** @type {Record<string, (flow: Flow) => boolean>} */
const FILTERS = {
  All: () => true,
  Failed: (flow) => stateOf(flow) === 'failed',
  Flaky: (flow) => stateOf(flow) === 'flaky',
  Repaired: isRepaired,
  Passed: (flow) => stateOf(flow) === 'passed',
  Skipped: (flow) => stateOf(flow) === 'skipped',
};

function themeButton() {
  const click = () => {
    const { style } = document.documentElement;
    const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    style.colorScheme = isDark ? 'light' : 'dark';
  };
  return el('button.quiet.theme', { click, 'aria-label': 'Switch between light and dark', title: 'Light or dark' });
}

export function summary() {
  const { flows, errors = [], started_ms: started, duration_ms: duration } = report.suite;
  const counts = STATES.map((state) => ({ state, count: flows.filter((flow) => stateOf(flow) === state).length }))
    .filter(({ count }) => count > 0);
  const words = counts.map(({ state, count }) => `${count.toLocaleString('en')} ${state}`);
  const verdict = errors.length > 0 || counts[0]?.state === 'failed' ? 'failed' : 'passed';
  document.title = `${words.join(', ') || 'No flows'} · flow report`;
  const steps = flows.flatMap(attemptsOf).flatMap((attempt) => attempt.steps);
  const facts = [
    new Date(started).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
    `${counted(flows.length, 'flow')} in ${time(duration)}`,
    modelUse(steps) || 'no model calls',
  ];
  const shares = counts.map(({ state, count }) => {
    const share = el(`span.${state}`);
    share.style.flexGrow = `${count}`;
    return share;
  });
  return el('header.summary', {},
    el('div.top', {},
      el('span.brand', {}, 'flow'),
      el('h1', {}, sign(verdict), counts.map(({ state }, index) => el(`span.${state}`, {}, `${words[index]} `)), !flows.length && 'No flows'),
      el('p.about', {}, facts.map((fact) => el('span', {}, fact))),
      themeButton()),
    el('div.shares', {}, shares),
    errors.map((error) => el('p.trouble', { role: 'alert' }, `Error: ${error}`)));
}

/** @param {Flow} flow */
function searchText(flow) {
  const failures = attemptsOf(flow).map((attempt) => attempt.failure?.message);
  const tags = (flow.tags ?? []).map((tag) => `@${tag}`);
  return [titleOf(flow), flow.path, ...tags, ...failures, ...flow.steps.map((step) => step.text)].join('\n').toLowerCase();
}

/**
 * @param {Flow} flow
 * @param {() => void} click
 */
function flowRow(flow, click) {
  const trouble = (flow.failure ?? flow.earlier_attempts?.[0]?.failure)?.message;
  return el('button.flow', { click, tabindex: -1 },
    sign(stateOf(flow)),
    el('span.name', {}, titleOf(flow), isRepaired(flow) && el('span.badge.repaired', {}, 'repaired')),
    el('span.time', {}, flow.status !== 'skipped' && time(flow.duration_ms)),
    el('span.detail', {}, trouble ?? flow.path));
}

/** @param {(flow: Flow | undefined) => void} show */
export function flowList(show) {
  const rank = (/** @type {Flow} */ flow) => STATES.indexOf(stateOf(flow));
  const entries = report.suite.flows.toSorted((a, b) => rank(a) - rank(b)).map((flow) => {
    const row = flowRow(flow, () => choose(flow));
    return { flow, row, item: el('li', {}, row), text: '' };
  });
  let listed = entries;
  let filter = 'All';
  /** @type {Flow | undefined} */
  let chosen;

  const choose = (/** @type {Flow | undefined} */ flow) => {
    const row = entries.find((entry) => entry.flow === flow)?.row;
    makeCurrent(entries.map((entry) => entry.row), row);
    if (flow !== chosen || !flow) show((chosen = flow));
    row?.scrollIntoView({ block: 'nearest' });
  };
  const move = (/** @type {number} */ by) =>
    choose(listed[clamp(listed.findIndex((entry) => entry.flow === chosen) + by, listed.length)]?.flow);
  const narrow = () => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    listed = entries.filter((entry) => {
      const fits = FILTERS[filter](entry.flow) && words.every((word) => (entry.text ||= searchText(entry.flow)).includes(word));
      entry.item.hidden = !fits;
      return fits;
    });
    for (const [name, chip] of chips) chip.setAttribute('aria-pressed', `${name === filter}`);
    status.textContent = listed.length < entries.length ? `${listed.length} of ${counted(entries.length, 'flow')}` : '';
    choose((listed.find((entry) => entry.flow === chosen) ?? listed[0])?.flow);
  };

  const keydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
    event.preventDefault();
    listed.find((entry) => entry.flow === chosen)?.row.focus();
  };
  const search = /** @type {HTMLInputElement} */ (
    el('input', { type: 'search', 'aria-label': 'Search', placeholder: 'Search flows, steps, errors, @tags', input: narrow, keydown })
  );
  const chips = new Map(Object.entries(FILTERS).flatMap(([name, fits]) => {
    const count = report.suite.flows.filter(fits).length;
    const click = () => {
      filter = name;
      narrow();
    };
    const chip = el('button.chip', { click, disabled: count === 0, 'aria-pressed': name === filter }, `${name} `, el('span.count', {}, `${count}`));
    return count > 0 || name !== 'Skipped' ? [[name, chip]] : [];
  }));
  const status = el('p.status', { role: 'status' });
  const hint = (/** @type {string[]} */ keys, /** @type {string} */ what) => el('span', {}, keys.map((key) => el('kbd', {}, key)), what);
  const element = el('nav', { 'aria-label': 'Flows' },
    el('div.controls', {}, search, el('div.chips', { role: 'group', 'aria-label': 'Filters' }, [...chips.values()]), status),
    el('ul.flows', { keydown: arrows(move) }, entries.map((entry) => entry.item)),
    el('p.keys', {}, hint(['/'], 'search'), hint(['j', 'k'], 'flows'), hint(['←', '→'], 'steps')));
  return { element, search, choose, move };
}
