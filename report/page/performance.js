// The audit of the page that a flow ended on.

import { el, table, time } from './dom.js';

/** @import { Audit } from './results.js' */

/** @param {number} count */
function size(count) {
  return count < 1e6 ? `${(count / 1e3).toFixed(1)} kB` : `${(count / 1e6).toFixed(2)} MB`;
}

/**
 * Each with the limits of "good" and of "fair" that Core Web Vitals set, where there are any.
 * @type {[string, string, (value: number) => string, number[]?][]}
 */
const METRICS = [
  ['ttfb_ms', 'TTFB', time, [800, 1800]],
  ['fcp_ms', 'FCP', time, [1800, 3000]],
  ['lcp_ms', 'LCP', time, [2500, 4000]],
  ['cls', 'CLS', (value) => value.toFixed(3), [0.1, 0.25]],
  ['inp_ms', 'INP', time, [200, 500]],
  ['long_tasks', 'Long tasks', String],
  ['weight_bytes', 'Weight', size],
];
const SCORES = { performance: 'Performance', accessibility: 'Accessibility', best_practices: 'Best practices', seo: 'SEO' };
const GRADES = ['good', 'fair', 'poor'];

/**
 * @param {string} name
 * @param {string} value
 * @param {string} [grade]
 */
function tile(name, value, grade) {
  return el('div.tile', {}, el('dt', {}, name), el('dd', {}, value), grade && el(`dd.grade.${grade}`, {}, grade));
}

/** @param {Audit} audit */
export function performancePanel({ url, metrics, frameworks, renders, lighthouse, notes = [] }) {
  const vitals = METRICS.map(([key, name, show, limits]) => {
    const value = metrics[key];
    if (value === null) return tile(name, '–');
    return tile(name, show(value), limits && GRADES[limits.filter((limit) => value > limit).length]);
  });
  const scores = lighthouse && Object.entries(SCORES).map(([key, name]) => {
    const score = lighthouse[key];
    return score === null ? tile(name, '–') : tile(name, `${score}`, GRADES[[90, 50].filter((limit) => score < limit).length]);
  });
  const rows = renders?.map(({ component, count }) => el('tr', {}, el('td', {}, count), el('td', {}, component)));
  return el('details.log', { open: true },
    el('summary', {}, 'Performance', el('span.count', {}, url)),
    el('dl.tiles', {}, vitals),
    scores && [el('h4', {}, 'Lighthouse'), el('dl.tiles', {}, scores)],
    el('p', {}, frameworks ? `Built with ${frameworks.join(', ')}.` : 'No known framework was found.'),
    rows && table(['Re-renders', 'React component'], rows),
    notes.map((note) => el('p.muted', {}, note)));
}
