// Sets the probe up once in a document. It only observes: it sends no input and changes nothing on the page.

import { frameworksInUse } from './frameworks.js';
import { afterNextFrame, watchInteractions } from './interactions.js';
import { watchReact } from './react.js';
import { watchVitals } from './vitals.js';

/** An entry arrives only after the frame that it is about has been shown. */
const DELIVERY_TIME = 100;
/** A tab in the background draws no frames. */
const LONGEST_FRAME_WAIT = 1000;

function startProbe() {
  const [vitals, inp, react] = [watchVitals(), watchInteractions(), watchReact()];
  // The driver would take a timer for the page's own, and wait for it.
  const pause = (/** @type {number} */ ms) => new Promise((over) => AbortSignal.timeout(ms).addEventListener('abort', over));
  return async () => {
    await Promise.race([afterNextFrame().then(afterNextFrame), pause(LONGEST_FRAME_WAIT)]);
    await pause(DELIVERY_TIME);
    const { version, renders } = react();
    return { url: location.href, metrics: { ...vitals(), inp_ms: inp() }, frameworks: frameworksInUse(version), renders };
  };
}

/** @type {any} */ (window)[Symbol.for('flow.probe')] ??= startProbe();
