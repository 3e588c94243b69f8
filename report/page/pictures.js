// Screenshots with their outlines, and the three pictures of a visual compare.

import { el } from './dom.js';
import { report } from './results.js';

/** @import { Comparison, Mark } from './results.js' */

/** @param {Mark} mark */
export function isInView({ area: [x, y, width, height] }) {
  return x < 1 && y < 1 && x + width > 0 && y + height > 0;
}

/**
 * @param {Mark} mark
 * @param {number} index
 */
function outline(mark, index) {
  const [left, top, width, height] = mark.area.map((fraction) => `${fraction * 100}%`);
  const box = el(`span.outline.${mark.candidate ? 'candidate' : 'target'}`, { title: mark.label });
  Object.assign(box.style, { left, top, width, height });
  box.append(el('span.number', { hidden: !mark.candidate, 'aria-hidden': true }, index + 1));
  return box;
}

/**
 * @param {string} name
 * @param {string} title
 * @param {Mark[]} marks
 */
function marked(name, title, marks) {
  const src = `${report.pictures}/${encodeURIComponent(name)}`;
  const error = () => frame.replaceWith(el('p.blank', {}, `${src} is not beside this report.`));
  const frame = el('span.marked', {}, el('img', { src, alt: title, error }), marks.map(outline));
  return frame;
}

/**
 * A picture that opens at full size when pressed.
 * @param {string} name
 * @param {string} title
 * @param {Mark[]} marks
 */
export function picture(name, title, marks = []) {
  const click = () => {
    const close = () => dialog.remove();
    const dialog = /** @type {HTMLDialogElement} */ (
      el('dialog', { 'aria-label': title, close, click: () => dialog.close() },
        el('header', {}, title, el('button.quiet', {}, 'Close')),
        marked(name, title, marks))
    );
    document.body.append(dialog);
    dialog.showModal();
  };
  return el('button.picture', { click, 'aria-label': `Enlarge: ${title}` }, marked(name, title, marks));
}

/** @param {Comparison} comparison */
export function compared({ baseline, actual, diff }) {
  const figure = (/** @type {string} */ title, /** @type {string | undefined} */ name) =>
    el('figure', {}, el('figcaption', {}, title), name ? picture(name, title) : el('p.blank', {}, 'There is none yet.'));
  return el('div.compared', {}, figure('Baseline', baseline), figure('Actual', actual), diff && figure('Diff', diff));
}
