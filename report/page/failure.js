// The card that explains a failure: its line, what was expected beside what was seen, and how to run it again.

import { el } from './dom.js';
import { isInView } from './pictures.js';

/** @import { Failure, Mark } from './results.js' */

/** @type {Record<string, string>} */
const KINDS = {
  check: 'A check did not hold',
  target: 'No single usable target',
  needs_model: 'The step needs a model',
  flow: 'The flow could not run',
  driver: 'The driver failed',
  model: 'The model failed',
};

/**
 * The text before the blamed words, those words, and the rest. The mark counts bytes of UTF-8.
 * @param {NonNullable<Failure['excerpt']>} excerpt
 */
function splitAtMark({ text, mark }) {
  const bytes = new TextEncoder().encode(text);
  const parts = [bytes.slice(0, mark.start), bytes.slice(mark.start, mark.end), bytes.slice(mark.end)];
  return parts.map((part) => new TextDecoder().decode(part));
}

/**
 * @param {Failure} failure
 * @param {string | undefined} blamed
 */
function expectation({ kind, message }, blamed) {
  if (kind !== 'check' && kind !== 'target') return undefined;
  const tied = /^\d+ things fit (.*)/s.exec(message);
  return tied ? `just one thing that fits ${tied[1]}` : (/^(?:expected that|could not find) (.*)/s.exec(message)?.[1] ?? blamed);
}

/**
 * A note of several lines is a heading and a screen or a diff.
 * @param {string} text
 */
function note(text) {
  const [first, ...rest] = text.split('\n');
  return el('li', {}, first, rest.length > 0 && el('pre.screen', { tabindex: 0 }, rest.join('\n')));
}

/** @param {string} command */
function rerun(command) {
  // A line must not break between the dashes and the name of a flag.
  const code = el('code', {}, command.split(/( )/).map((word) => (word.startsWith('-') ? el('span.flag', {}, word) : word)));
  const click = async () => {
    getSelection()?.selectAllChildren(code);
    copy.textContent = await navigator.clipboard?.writeText(command).then(() => 'Copied', () => 'Selected') ?? 'Selected';
  };
  const copy = el('button.quiet', { click, 'aria-live': 'polite' }, 'Copy');
  return el('div.rerun', { role: 'group', 'aria-label': 'Run it again' }, code, copy);
}

/**
 * @param {Failure} failure
 * @param {Mark[]} marks Those of the step that failed.
 * @param {string} command
 */
export function failureCard(failure, marks, command) {
  const [before, blamed, after] = failure.excerpt ? splitAtMark(failure.excerpt) : [];
  const expected = expectation(failure, blamed);
  const candidates = marks.filter((mark) => mark.candidate);
  const isListed = (/** @type {string} */ text) => candidates.length > 0 && /^(the nearest:|found) /.test(text);
  const notes = (failure.notes ?? []).filter((text) => !isListed(text));
  const seen = [
    candidates.length > 0 && el('ol.candidates', { 'aria-label': 'Candidates' }, candidates.map((mark, index) =>
      el('li', {}, el('span.number', {}, index + 1), el('span', {}, mark.label, !isInView(mark) && ' (out of view)')))),
    notes.length > 0 && el('ul.notes', {}, notes.map(note)),
  ];
  const isMissing = failure.message.startsWith('could not find');
  const seenTitle = isMissing && candidates.length > 0 ? 'Seen instead' : 'Seen';
  const places = [failure, ...(failure.callers ?? []).toReversed()].map(({ path, line }) => `${path}:${line}`);

  return el('section.failure', { 'aria-label': 'Failure' },
    el('p.kind', {}, KINDS[failure.kind] ?? failure.kind),
    el('h3', {}, failure.message),
    el('div.source', {},
      el('div.place', {}, places.join(', used by ')),
      blamed !== undefined && el('pre', {}, before, el('mark', {}, blamed), after)),
    expected
      ? el('div.versus', {},
        el('div.expected', {}, el('h4', {}, 'Expected'), el('p', {}, expected)),
        el('div.seen', {}, el('h4', {}, seenTitle), seen.some(Boolean) ? seen : el('p', {}, 'Only what the screen shows.')))
      : seen,
    failure.help && el('p.help', {}, el('b', {}, 'Help: '), failure.help),
    rerun(command));
}
