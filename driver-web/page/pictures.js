// Hides the caret and secrets while a picture is taken. Animations do it, which no mutation observer sees.

import { focusedElement } from './dom.js';

const animate = Element.prototype.animate;

/** @type {Animation[]} */
const disguises = [];

/** @param {Element[]} secrets */
export function disguise(secrets) {
  /** @type {(element: Element, style: Keyframe) => void} */
  const restyle = (element, style) => {
    disguises.push(animate.call(element, [style, style], { fill: 'forwards' }));
  };
  const focused = focusedElement();
  if (focused) restyle(focused, { caretColor: 'transparent' });
  for (const secret of secrets) restyle(secret, { opacity: 0 });
}

export function undisguise() {
  for (const animation of disguises.splice(0)) animation.cancel();
}
