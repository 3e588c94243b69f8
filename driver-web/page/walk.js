// Walks the composed tree, and keeps what a user can see or operate.

import { changes, noteLayoutObserver, takesClicks, watchShadowRoot } from './changes.js';
import { composedChildren, focusedElement, tidy } from './dom.js';
import { wordsIn } from './names.js';
import { isTop, styleOf } from './natives.js';
import { blend, decorationOf, fileName, opacityOf, parseColour, pictureOf, svgIcon } from './paint.js';
import { mayHavePseudos, planPseudos } from './pseudos.js';
import { NOWHERE, areaOf, encloses, innerReach, meets, overlap, ownClip, pageReach, seenFrom } from './reach.js';
import { State, entryFor, tree } from './records.js';
import { Repeats, planReuse } from './reuse.js';
import { CONTROLS, isTextInput, roleOf } from './roles.js';
import { statesOf } from './states.js';
import { copyBox, place, reset, walking } from './surroundings.js';
import { FAR_OFF, addGeneratedText, addSpoken, visitPseudo, visitText } from './text.js';
import { addClosedOptions, visitHiddenEditor, visitUndrawn } from './undrawn.js';

/**
 * @import { Box, Entry } from './records.js'
 * @import { Surroundings } from './surroundings.js'
 */

const INHERITED = State.DISABLED | State.BEHIND | State.FIXED | State.UNDERLINED | State.STRUCK;
const NEVER_DRAWN = new Set(['head', 'script', 'style', 'template', 'noscript', 'link', 'meta', 'title', 'datalist']);
/** Elements that draw themselves, whatever is inside them. */
const REPLACED = new Set([
  'img',
  'svg',
  'canvas',
  'video',
  'audio',
  'iframe',
  'frame',
  'input',
  'textarea',
  'select',
  'option',
  'br',
  'progress',
  'meter',
  'object',
]);
const { ELEMENT_NODE, TEXT_NODE } = Node;
const OPAQUE = 0.95;
const FAINTEST = 0.02;
const WIDEST = 100000;
/** An element with a listener and more than this inside it is listening for its descendants. */
const LARGEST_CLICKABLE = 40;
const MOST_ELEMENTS = 250000;
/** The walk recurses. Browsers' own parsers nest no deeper than this. */
const DEEPEST_ELEMENT = 512;

let nesting = 0;
let elementsAtWalk = 0;

/**
 * @param {Element} element
 * @param {Surroundings} around
 */
function visitChildren(element, around) {
  if (++nesting > DEEPEST_ELEMENT) throw new Error(`the page's elements are nested more than ${DEEPEST_ELEMENT} deep`);
  if (element.shadowRoot) watchShadowRoot(element.shadowRoot);
  const repeats = around.fresh ? undefined : new Repeats(around.parent);
  /** @type {Text | undefined} */
  let first;
  let last = first;
  let text = '';
  const children = composedChildren(element);
  for (let index = 0; index < children.length; index++) {
    const child = children[index];
    const { nodeType } = child;
    if (nodeType === TEXT_NODE) {
      last = /** @type {Text} */ (child);
      first ??= last;
      text += last.data;
    } else if (nodeType === ELEMENT_NODE) {
      if (first && last) visitText(first, last, text, around);
      first = undefined;
      text = '';
      const next = /** @type {Element} */ (child);
      if (!repeats?.offers(next) || !reuse(next, around)) visitElement(next, around);
    }
  }
  if (first && last) visitText(first, last, text, around);
  nesting--;
}

/**
 * Takes an element as the last walk found it, if at most it has moved.
 * @param {Element} element
 * @param {Surroundings} around
 */
function reuse(element, around) {
  const entry = entryFor(element);
  const box = { ...NOWHERE };
  place(box, element.getBoundingClientRect());
  const across = box.left - entry.left;
  const down = box.top - entry.top;
  const resized = Math.abs(box.right - entry.right - across) + Math.abs(box.bottom - entry.bottom - down) > 0.1;
  if (resized || !encloses(around.flow.clip, box)) return false;
  for (let index = entry.order, end = index + entry.size; index < end; index++) {
    const inner = tree.all[index];
    inner.left += across;
    inner.top += down;
    inner.right += across;
    inner.bottom += down;
    inner.scroller = around.flow.scroller;
  }
  around.parent.children.push(entry);
  return true;
}

/**
 * Reads the content of an element that draws itself.
 * @param {Element} element
 * @param {Surroundings} inside
 */
function visitReplaced(element, inside) {
  const entry = inside.parent;
  if (element instanceof HTMLSelectElement) {
    if (entry.role === 'ComboBox') addClosedOptions(element, inside);
    else visitChildren(element, inside);
  } else if (element instanceof HTMLOptionElement) {
    addGeneratedText('label', element.label, inside);
  } else if (element instanceof HTMLInputElement) {
    const unnamed = element.hasAttribute('value') ? '' : { submit: 'Submit', reset: 'Reset' }[element.type];
    if (/^(submit|reset|button)$/.test(element.type)) addGeneratedText('value', element.value || unnamed || '', inside);
    else if (element.type === 'image') entry.icon = ` ${fileName(element.src)}`;
    else if (!isTextInput(element) && mayHavePseudos(element))
      for (const pseudo of /** @type {const} */ (['::before', '::after'])) visitPseudo(element, pseudo, inside);
  } else if (element instanceof HTMLImageElement) {
    entry.icon = ` ${fileName(element.currentSrc || element.src)}`;
  } else if (element instanceof SVGElement) {
    entry.icon = ` ${svgIcon(element)}`;
    const fill = styleOf(element.querySelector('path, circle, rect, polygon, use') ?? element).fill;
    entry.colour = parseColour(/^(none|url|context)/.test(fill) ? inside.style.color : fill).rgb;
    for (const words of element.querySelectorAll('text, foreignObject')) {
      if (words.closest('defs, symbol, mask, clipPath, pattern, marker')) continue;
      if (words.checkVisibility({ opacityProperty: true, visibilityProperty: true })) visitElement(words, inside);
    }
  } else if (entry.role === 'Frame') {
    entry.reusable = false;
    if (element.getAttribute('loading') === 'lazy') noteLayoutObserver();
  }
}

/**
 * @param {Element} element
 * @param {string} tag
 * @param {Surroundings} inside
 */
function visitContent(element, tag, inside) {
  const entry = inside.parent;
  if (REPLACED.has(tag)) return inside.visible && visitReplaced(element, inside);
  if (entry.states & State.EDITABLE) return;
  const pseudos = mayHavePseudos(element);
  if (pseudos) visitPseudo(element, '::before', inside);
  if (tag === 'details' && !element.hasAttribute('open')) {
    const summary = element.querySelector(':scope > summary');
    if (summary) visitElement(summary, inside);
  } else if (inside.display === 'inline' || inside.style.contentVisibility !== 'hidden') {
    visitChildren(element, inside);
  }
  if (pseudos) visitPseudo(element, '::after', inside);
  const wordless = entry.children.every((child) => child.text === ' ');
  if (!inside.visible || (!wordless && !CONTROLS.has(entry.role))) return;
  const picture = pictureOf(inside.style);
  if (picture !== undefined) entry.icon += ` ${picture}`;
  if (!entry.role && wordless && (entry.icon || (tag === 'i' && areaOf(entry)))) {
    entry.role = 'Image';
    entry.icon += ' ';
    if (entry.colour < 0) entry.colour = parseColour(inside.style.color).rgb;
  }
}

/**
 * Notes how an element is stacked, if it is painted out of the flow's order.
 * @param {Entry} entry
 * @param {string} position
 * @param {{ raised: boolean, effects: boolean, opaque: boolean, clip: Box }} facts
 * @param {Surroundings} inside
 */
function stack(entry, position, { raised, effects, opaque, clip }, inside) {
  const z = raised ? Infinity : parseInt(inside.style.zIndex);
  const pinned = position === 'fixed' || position === 'sticky';
  if (position === 'static' && !effects && Number.isNaN(z)) return;
  entry.layer = { z: Number.isNaN(z) ? undefined : z, isolates: pinned || effects || !Number.isNaN(z) };
  if (pinned) entry.reusable = false;
  if (!inside.visible || position === 'sticky' || !(entry.states & State.FLOATING || z > 0)) return;
  const shown = overlap(entry, clip);
  if (opaque && inside.style.clipPath === 'none' && inside.style.mixBlendMode === 'normal') entry.layer.cover = shown;
  entry.layer.veil =
    areaOf(overlap(seenFrom(null, shown, entry.scroller), walking.page.view)) > 0.97 * areaOf(walking.page.view) &&
    inside.style.pointerEvents !== 'none';
  if (entry.layer.cover || entry.layer.veil) entry.reusable = false;
}

/**
 * @param {Element} element
 * @param {Surroundings} around
 */
function visitElement(element, around) {
  const tag = element.localName;
  if (NEVER_DRAWN.has(tag)) return;
  const style = styleOf(element);
  const display = style.display;
  if (display === 'none') return visitUndrawn(element, around);
  if (/** @type {any} */ (element).editContext && !element.childElementCount) return visitHiddenEditor(element, around);
  const fresh = around.fresh || changes.touched.get(element) === true;
  const visible = style.visibility === 'visible';
  const boxless = display === 'contents';
  if (boxless && tag === 'slot' && !element.hasAttribute('role')) {
    return visitChildren(element, { ...around, style, visible, fresh, ink: undefined });
  }
  const ownOpacity = boxless ? 1 : opacityOf(style);
  const opacity = around.opacity * ownOpacity;
  if (opacity < FAINTEST) return visitUndrawn(element, around);

  const entry = entryFor(element);
  const replaced = REPLACED.has(tag);
  const inline = boxless || (display === 'inline' && !replaced && tag !== 'text');
  const position = boxless ? 'static' : style.position;
  const floating = position === 'absolute' || position === 'fixed';
  const raised =
    floating && (tag === 'dialog' || element.hasAttribute('popover')) && element.matches(':modal, :popover-open');
  const viewReach = () => ({ clip: walking.page.view, scroller: null });
  let reach = position === 'fixed' ? around.fixed : floating ? around.absolute : around.flow;
  if (raised) reach = position === 'fixed' ? viewReach() : walking.page.reach;
  place(entry, element.getBoundingClientRect());

  const cut = inline ? undefined : ownClip(style, entry, floating);
  const clips = !inline && element !== walking.page.source && tag !== 'html' && style.overflow !== 'visible';
  const tiny = (clips || replaced) && entry.right - entry.left <= 2 && entry.bottom - entry.top <= 2;
  if (
    tag !== 'br' &&
    (tiny || (cut && !meets(cut, cut)) || (floating && (entry.right < FAR_OFF || entry.bottom < FAR_OFF)))
  ) {
    const forReaders =
      visible &&
      !replaced &&
      tag !== 'label' &&
      (floating || entry.right > entry.left) &&
      entry.bottom - entry.top < 50;
    if (forReaders && meets(reach.clip, reach.clip) && !element.matches('a, button'))
      addSpoken(wordsIn(element), around);
    // A box of no size still lets out what is positioned against something further up.
    if (!tiny || floating || replaced || !element.childElementCount || entry.right > entry.left)
      return visitUndrawn(element, around);
  }

  const pinned = position === 'fixed' && !reach.scroller;
  let states =
    statesOf(element, tag) | (inline ? 0 : State.BLOCK) | (floating ? State.FLOATING : 0) | (pinned ? State.FIXED : 0);
  if (element === walking.focused) states |= State.FOCUSED;
  reset(entry, roleOf(element, tag), states, around);
  // Lines don't reach into boxes that stand apart from the text, and the top layer escapes what is inert.
  if (floating || display.startsWith('inline-')) entry.states &= ~(State.UNDERLINED | State.STRUCK);
  if (raised && !(states & State.BEHIND) && tag === 'dialog') entry.states &= ~State.BEHIND;
  entry.states |= decorationOf(style);
  entry.scroller = reach.scroller;

  const paint = parseColour(style.backgroundColor);
  if (paint.alpha && visible) entry.background = blend(paint, around.under);
  const transformed = !inline && style.transform !== 'none';
  if (cut) reach = { ...reach, clip: overlap(reach.clip, cut) };
  const flow = clips && (!replaced || tag === 'select') ? innerReach(element, style, entry, reach) : reach;
  /** @type {Surroundings} */
  const inside = {
    parent: entry,
    style,
    visible,
    display,
    opacity,
    flow,
    fresh,
    cursor: style.cursor,
    states: entry.states & INHERITED,
    under: entry.background < 0 ? around.under : entry.background,
    absolute: position !== 'static' || transformed ? flow : around.absolute,
    fixed: transformed ? flow : raised ? viewReach() : around.fixed,
    ink: undefined,
  };
  if (flow.scroller !== reach.scroller) {
    entry.states |= State.SCROLLABLE;
    entry.reusable = false;
  }
  const effects = transformed || ownOpacity < 1;
  if (position !== 'static' || effects || /flex|grid/.test(around.display)) {
    const opaque = paint.alpha * opacity >= OPAQUE;
    stack(entry, position, { raised, effects, opaque, clip: reach.clip }, inside);
  }

  visitContent(element, tag, inside);
  if (finishElement(entry, element, reach.clip, inside, around)) around.parent.children.push(entry);
  else if (visible && (tag === 'input' || tag === 'textarea')) visitUndrawn(element, around);
  else if (!visible && tag === 'input' && /** @type {HTMLInputElement} */ (element).type !== 'text')
    visitUndrawn(element, around);
}

/**
 * Adds the facts that depend on an element's children.
 * @param {Entry} entry
 * @param {Element} element
 * @param {Box} clip
 * @param {Surroundings} inside
 * @param {Surroundings} around
 * @returns {boolean} Whether it belongs in the tree.
 */
function finishElement(entry, element, clip, inside, around) {
  const { children } = entry;
  if (entry.states & State.BLOCK && children.at(-1)?.text === ' ') children.pop();
  let size = 1;
  let filled = false;
  for (const child of children) {
    size += child.size;
    entry.reusable &&= child.reusable;
    filled ||=
      child.text !== ' ' && (child.children.length > 0 || areaOf(child) > 0 || Boolean(child.states & State.UNDRAWN));
  }
  entry.size = size;
  entry.reusable &&= encloses(clip, entry);
  const handled = takesClicks.has(element) || /** @type {HTMLElement} */ (element).onclick;
  const pointed = inside.cursor === 'pointer' && around.cursor !== 'pointer';
  if (pointed || (handled && size <= LARGEST_CLICKABLE && entry.parent !== tree.root && element !== document.body))
    entry.states |= State.CLICKABLE;
  if (inside.cursor.includes('grab') && inside.cursor !== around.cursor) entry.states |= State.DRAGGABLE;
  if (entry.icon)
    entry.icon = tidy(`${entry.icon} ${entry.role === 'Image' ? (element.getAttribute('class') ?? '') : ''}`);

  // Editors lay their lines on a sheet of millions of pixels.
  if (entry.right - entry.left > WIDEST)
    copyBox(entry, seenFrom(walking.page.reach.scroller, overlap(entry, clip), entry.scroller));

  const drawn = inside.visible && meets(entry, clip);
  if (REPLACED.has(element.localName) && element.localName !== 'br') return drawn;
  if (filled && !areaOf(entry)) spanChildren(entry);
  if (filled || drawn) return true;
  // What has no size may still part the words on either side of it, or be an empty list or cell.
  const inReach = inside.visible && meets(clip, clip) && encloses(clip, entry);
  const before = around.parent.children.at(-1);
  const afterWords = before && !(before.states & State.BLOCK) && before.text !== ' ';
  if (afterWords && children.length && !(entry.states & State.BLOCK)) {
    children[0].parent = around.parent;
    around.parent.children.push(children[0]);
  }
  const parts = afterWords && entry.states & State.BLOCK && !(entry.states & State.FLOATING);
  return (
    inReach &&
    Boolean(
      parts ||
      (/^(List|ListBox|Table|Cell|ColumnHeader)$/.test(entry.role) &&
        entry.right - entry.left + entry.bottom - entry.top > 0),
    )
  );
}

/** @param {Entry} entry One with no box of its own gets the box around its children. */
function spanChildren(entry) {
  const boxes = entry.children.filter(areaOf);
  if (!boxes.length) return;
  copyBox(
    entry,
    boxes.reduce(
      (all, box) => ({
        left: Math.min(all.left, box.left),
        top: Math.min(all.top, box.top),
        right: Math.max(all.right, box.right),
        bottom: Math.max(all.bottom, box.bottom),
      }),
      /** @type {Box} */ (boxes[0]),
    ),
  );
}

/** Reads the page into `tree`, and gives the facts of its viewport. */
export function walk() {
  const elements = document.getElementsByTagName('*').length;
  if (elements > MOST_ELEMENTS) throw new Error(`the page has more than ${MOST_ELEMENTS} elements`);
  nesting = 0;
  walking.page = pageReach();
  walking.focused = isTop || document.hasFocus() ? focusedElement() : null;
  if (walking.focused === document.body && !document.body?.isContentEditable) walking.focused = null;
  const fresh = !planReuse();
  planPseudos(fresh ? elements : Math.max(0, elements - elementsAtWalk));
  elementsAtWalk = elements;
  tree.serial++;
  const root = (tree.root = entryFor(document));
  /** @type {Surroundings} */
  const around = {
    parent: root,
    style: styleOf(document.documentElement),
    visible: true,
    display: 'block',
    cursor: 'auto',
    states: 0,
    opacity: 1,
    under: 0xffffff,
    flow: walking.page.reach,
    absolute: walking.page.reach,
    fixed: { clip: walking.page.view, scroller: null },
    fresh,
    ink: undefined,
  };
  const { room } = walking.page.reach.scroller;
  reset(root, '', State.BLOCK | (room.left + room.right + room.top + room.bottom ? State.SCROLLABLE : 0), around);
  root.parent = undefined;
  copyBox(root, walking.page.reach.clip);
  visitElement(document.documentElement, around);
  return walking.page;
}
