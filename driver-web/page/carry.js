// Carries an HTML drag to its end. WebDriver's pointer begins one, but browsers don't let it go on.

import { elementAt } from './dom.js';
import { listen } from './natives.js';

let expected = false;
let strayed = false;
/** @type {{ source: EventTarget, data: DataTransfer, over?: Element | null, accepted?: boolean } | undefined} */
let carried;

/**
 * @param {EventTarget | null | undefined} target
 * @param {string} type
 * @param {MouseEvent} pointer
 * @param {EventTarget | null} [relatedTarget]
 * @returns {boolean} Whether the page cancelled the event, which is how it accepts a drop.
 */
function fire(target, type, { clientX, clientY, screenX, screenY }, relatedTarget) {
  const init = {
    clientX,
    clientY,
    screenX,
    screenY,
    relatedTarget,
    view: window,
    bubbles: true,
    cancelable: true,
    composed: true,
  };
  // Firefox would give each event a copy of the data.
  const event = Object.defineProperty(new DragEvent(type, init), 'dataTransfer', { value: carried?.data });
  return target ? !target.dispatchEvent(event) : false;
}

/** @param {DragEvent} event */
function takeOver(event) {
  if (!expected || !event.isTrusted) return;
  event.stopImmediatePropagation();
  event.preventDefault();
  if (carried) return;
  const data = new DataTransfer();
  for (const type of event.dataTransfer?.types ?? [])
    if (type.startsWith('text/')) data.setData(type, event.dataTransfer?.getData(type) ?? '');
  // The data of a drag that is not the browser's would ignore these.
  Object.defineProperties(data, {
    effectAllowed: { value: 'all', writable: true },
    dropEffect: { value: 'move', writable: true },
  });
  carried = { source: event.composedPath()[0], data };
  if (fire(carried.source, 'dragstart', event)) carried = undefined;
}

/** @param {MouseEvent} event A page gets drag events in the place of the pointer's. */
function follow(event) {
  if (!carried || !event.isTrusted) return;
  event.stopImmediatePropagation();
  const { source, over } = carried;
  if (event.type === 'mousemove') {
    fire(source, 'drag', event);
    const hit = (carried.over = elementAt(event.clientX, event.clientY));
    if (hit !== over) {
      fire(hit, 'dragenter', event, over);
      fire(over, 'dragleave', event, hit);
    }
    carried.accepted = fire(hit, 'dragover', event) && carried.data.dropEffect !== 'none';
  } else if (event.type === 'mouseup') {
    strayed = !over || over.matches('iframe, frame');
    if (!carried.accepted) carried.data.dropEffect = 'none';
    fire(over, carried.accepted ? 'drop' : 'dragleave', event);
    fire(source, 'dragend', event);
  } else if (event.type === 'click') {
    event.preventDefault();
  }
}

/**
 * @param {boolean} coming
 * @returns {boolean} Whether the last drag was let go outside this document.
 */
export function expectCarry(coming) {
  const outcome = strayed;
  [expected, strayed, carried] = [coming, false, undefined];
  return outcome;
}

export function carryDrags() {
  listen(window, 'dragstart', takeOver);
  listen(window, 'pointermove mousemove pointerup mouseup click', follow);
}
