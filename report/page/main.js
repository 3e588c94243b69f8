// Puts the page together. The address names the open flow, so that a link leads to it.

import { el } from './dom.js';
import { flowView } from './flow.js';
import { report } from './results.js';
import { flowList, summary } from './suite.js';

/** @import { Flow } from './results.js' */

const main = el('main');
/** @type {ReturnType<typeof flowView> | undefined} */
let openFlow;

const list = flowList((flow) => {
  openFlow = flow && flowView(flow);
  main.replaceChildren(openFlow?.element ?? el('p.blank', {}, 'There is no flow to show.'));
  main.scrollTop = 0;
  if (flow) history.replaceState(null, '', anchorOf(flow));
});

/** @param {Flow} flow */
function anchorOf(flow) {
  return `#${encodeURIComponent([flow.path, ...(flow.variant ?? [])].join(',')).replaceAll('%2F', '/')}`;
}

function followAddress() {
  const named = report.suite.flows.find((flow) => anchorOf(flow) === location.hash);
  if (named) list.choose(named);
  else list.move(0);
}

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
  '/': () => list.search.select(),
  j: () => list.move(1),
  k: () => list.move(-1),
  ArrowLeft: () => openFlow?.moveStep?.(-1),
  ArrowRight: () => openFlow?.moveStep?.(1),
};

addEventListener('keydown', (event) => {
  const hasOwnKeys = event.target instanceof Element && event.target.closest('input, dialog, pre');
  if (hasOwnKeys || event.ctrlKey || event.metaKey || event.altKey || !(event.key in SHORTCUTS)) return;
  event.preventDefault();
  SHORTCUTS[event.key]();
});
addEventListener('hashchange', followAddress);

document.body.append(summary(), list.element, main);
followAddress();
