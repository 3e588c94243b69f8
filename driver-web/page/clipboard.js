// Reads and writes the clipboard on any origin, without the page noticing.

import { listen } from './natives.js';

/** @type {string | undefined} */
let textToCopy;
/** @type {{ text: string | null } | undefined} Set while the driver pastes in order to read. */
let reading;

/** @param {ClipboardEvent | KeyboardEvent} event */
function intercept(event) {
  if (event.type === 'copy' ? textToCopy === undefined : !reading) return;
  event.stopImmediatePropagation();
  if (!(event instanceof ClipboardEvent)) return;
  event.preventDefault();
  if (reading) reading.text = event.clipboardData?.getData('text/plain') ?? '';
  else event.clipboardData?.setData('text/plain', textToCopy ?? '');
}

export function interceptClipboard() {
  listen(window, 'copy paste keydown keyup', intercept);
}

/** @param {string} text */
export function writeClipboard(text) {
  textToCopy = text;
  const copied = document.execCommand('copy');
  textToCopy = undefined;
  return copied;
}

export function beginClipboardRead() {
  reading = { text: null };
}

export function endClipboardRead() {
  const text = reading?.text ?? null;
  reading = undefined;
  return text;
}
