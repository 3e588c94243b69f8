// Finds from the style sheets which elements can have `::before` or `::after` content. On a large page that is
// quicker than to ask each element, which makes the browser work out two more styles.

import { changes, shadowRoots } from './changes.js';

const FEWEST_ELEMENTS = 300;
const RULES_PER_ELEMENT = 1;
/** With more selectors than this, matching them costs as much as asking. */
const MOST_SELECTORS = 100;

/** @type {Set<Element> | undefined} Nothing where any element may. */
let bearers;
/** @type {CSSStyleSheet[]} */
let sheets = [];
/** @type {string | undefined} They hold until the sheets may have changed. */
let selectors;
/** How many elements have been read since then, and how many had been at the last try. */
let [asked, triedAt] = [0, 0];

/**
 * @param {number} mostRules
 * @returns {string[] | undefined} The selectors of the rules that set `content`, in whatever state or medium.
 */
function contentSelectors(mostRules) {
  const found = ['q'];
  /** @type {(rules: CSSRuleList, nested: boolean) => boolean} Says whether all of them were understood. */
  const read = (rules, nested) =>
    (mostRules -= rules.length) > 0 &&
    [...rules].every((/** @type {any} */ rule) => {
      const { style, selectorText } = rule;
      if (style?.content || style?.all) {
        if (nested || !(rule instanceof CSSStyleRule)) return false;
        found.push(selectorText.replace(/::(before|after)(?=,|$)/g, ':where(*)'));
      }
      const inner = (rule.styleSheet ?? rule).cssRules;
      return !inner?.length || read(inner, nested || Boolean(style) || 'start' in rule);
    });
  const understood = sheets.every((sheet) => read(sheet.cssRules, false));
  return understood && found.length <= MOST_SELECTORS ? found : undefined;
}

/** @param {number} elements How many the coming walk will read. */
export function planPseudos(elements) {
  const present = [...document.styleSheets, ...document.adoptedStyleSheets];
  const areSame = present.length === sheets.length && present.every((sheet, at) => sheet === sheets[at]);
  if (changes.everything || !areSame) [sheets, selectors, asked, triedAt] = [present, undefined, 0, 0];
  bearers = undefined;
  asked += elements;
  if (shadowRoots.size) return;
  try {
    // Reading the rules may cost as much as has been spent on asking.
    if (!selectors && asked >= Math.max(FEWEST_ELEMENTS, 2 * triedAt)) {
      triedAt = asked;
      selectors = contentSelectors(RULES_PER_ELEMENT * asked)?.join();
    }
    if (selectors) bearers = new Set(document.querySelectorAll(selectors));
  } catch {
    // A sheet of another origin can't be read.
  }
}

/** @param {Element} element A shadow root that the walk comes upon has sheets of its own. */
export function mayHavePseudos(element) {
  return !bearers || bearers.has(element) || shadowRoots.size > 0 || Boolean(element.shadowRoot);
}
