// The console and the network of each session.

import { counted, el, table } from './dom.js';

/** @import { SessionLog } from './results.js' */

/**
 * @param {string} title
 * @param {string[]} headings
 * @param {{ bad: boolean, cells: (string | number)[] }[]} lines
 * @param {string} trouble What a bad line is called.
 */
function log(title, headings, lines, trouble) {
  const bad = lines.filter((line) => line.bad).length;
  const rows = lines.map((line) => el(line.bad ? 'tr.bad' : 'tr', {}, line.cells.map((cell) => el('td', {}, cell))));
  return el('details.log', { open: bad > 0 },
    el('summary', {}, title, el('span.count', {}, `${lines.length}`), bad > 0 && el('span.badge.failed', {}, counted(bad, trouble))),
    lines.length > 0 ? table(headings, rows) : el('p.muted', {}, 'Nothing was logged.'));
}

/** @param {SessionLog[]} sessions */
export function logs(sessions) {
  return sessions.flatMap(({ name, console: messages = [], requests = [], left_out: leftOut }) => {
    if (messages.length + requests.length === 0) return [];
    const of = sessions.length > 1 ? ` (${name})` : '';
    const said = messages.map(({ level, text }) => ({ bad: level === 'error', cells: [level, text] }));
    const asked = requests.map(({ method, url, status, error }) => ({
      bad: Boolean(error) || (status ?? 0) >= 400,
      cells: [status ?? error ?? 'no reply yet', method, url],
    }));
    return [
      log(`Console${of}`, ['Level', 'Message'], said, 'error'),
      log(`Network${of}`, ['Status', 'Method', 'Address'], asked, 'failed request'),
      leftOut > 0 && el('p.muted', {}, `Left out: ${counted(leftOut, 'earlier line')}.`),
    ];
  });
}
