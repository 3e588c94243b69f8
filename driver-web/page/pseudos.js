// Finds from the style sheets which elements can have `::before` or `::after` content. On a large page that is
// quicker than to ask each element, which makes the browser work out two more styles.

import { shadowRoots } from './changes.js';

const FEWEST_ELEMENTS = 500;
/** With more selectors than this, matching them costs as much as asking. */
const MOST_SELECTORS = 100;

/** @type {Set<Element> | undefined} Nothing where any element may. */
let bearers;

/**
 * @param {number} mostRules
 * @returns {string[] | undefined} The selectors of the rules that set `content`, in whatever state or medium.
 */
function contentSelectors(mostRules) {
  const selectors = ['q'];
  /** @type {(rules: CSSRuleList, nested: boolean) => boolean} Says whether all of them were understood. */
  const read = (rules, nested) =>
    (mostRules -= rules.length) > 0 &&
    [...rules].every((/** @type {any} */ rule) => {
      const { style, selectorText } = rule;
      if (style?.content || style?.all) {
        if (nested || !(rule instanceof CSSStyleRule)) return false;
        selectors.push(selectorText.replace(/::(before|after)(?=,|$)/g, ':where(*)'));
      }
      const inner = (rule.styleSheet ?? rule).cssRules;
      return !inner?.length || read(inner, nested || Boolean(style) || 'start' in rule);
    });
  const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
  const understood = sheets.every((sheet) => read(sheet.cssRules, false));
  return understood && selectors.length <= MOST_SELECTORS ? selectors : undefined;
}

/** @param {number} elements How many the coming walk will read. */
export function planPseudos(elements) {
  bearers = undefined;
  if (elements < FEWEST_ELEMENTS || shadowRoots.size) return;
  try {
    const selectors = contentSelectors(elements);
    if (selectors) bearers = new Set(document.querySelectorAll(selectors.join()));
  } catch {
    // A sheet of another origin can't be read.
  }
}

/** @param {Element} element A shadow root that the walk comes upon has sheets of its own. */
export function mayHavePseudos(element) {
  return !bearers || bearers.has(element) || shadowRoots.size > 0 || Boolean(element.shadowRoot);
}
