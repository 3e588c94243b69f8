// Tells whether the browser has begun a drag of its own.

import { listen, nextFrame } from './natives.js';
import { dropGuard } from './pointer.js';

/** @type {DragEvent | undefined} */
let dragStart;

export function expectDrag() {
  dropGuard();
  dragStart = undefined;
  listen(window, 'dragstart', noteDragStart);
}

/** @param {DragEvent} event */
function noteDragStart(event) {
  dragStart = event;
}

/** Waits a frame, and says whether the browser has begun a drag of its own. */
export async function dragBegun() {
  await nextFrame();
  return Boolean(dragStart?.isTrusted && !dragStart.defaultPrevented);
}
