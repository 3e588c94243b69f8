// Keeps a page that floods its console from flooding the browser, which other flows share.

import { proceed, wrap } from './natives.js';

const MOST_MESSAGES = 5000;

export function limitConsole() {
  for (const method of ['log', 'info', 'debug', 'warn', 'error', 'trace', 'dir', 'table']) {
    let count = 0;
    wrap(console, method, (original, self, args) => {
      if (++count > MOST_MESSAGES + 1) return undefined;
      return proceed(
        original,
        self,
        count > MOST_MESSAGES ? [`(more than ${MOST_MESSAGES} messages; the rest are left out)`] : args,
      );
    });
  }
}
