// Reads colours, the style of text, and what icons are made from.

import { State } from './records.js';

/** @typedef {{ rgb: number, alpha: number }} Colour */

const ICON_FONT = /icon|symbols|awesome|glyph/i;

/** @type {Map<string, Colour>} */
const colours = new Map();
/** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
let palette;

/** @param {string} css A computed colour, in any colour space. */
export function parseColour(css) {
  let colour = colours.get(css);
  if (colour) return colour;
  let channels = css.startsWith('rgb') ? css.match(/[\d.]+/g)?.map(Number) : undefined;
  if (!channels) {
    palette ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    if (!palette) return { rgb: 0, alpha: 1 };
    palette.clearRect(0, 0, 1, 1);
    palette.fillStyle = css;
    palette.fillRect(0, 0, 1, 1);
    channels = [...palette.getImageData(0, 0, 1, 1).data];
    channels[3] /= 255;
  }
  colour = { rgb: (channels[0] << 16) | (channels[1] << 8) | channels[2], alpha: channels[3] ?? 1 };
  colours.set(css, colour);
  return colour;
}

/**
 * @param {Colour} colour
 * @param {number} under
 */
export function blend({ rgb, alpha }, under) {
  if (alpha === 1) return rgb;
  /** @param {number} shift */
  const mix = (shift) => Math.round(((rgb >> shift) & 255) * alpha + ((under >> shift) & 255) * (1 - alpha)) << shift;
  return mix(16) | mix(8) | mix(0);
}

/** @param {CSSStyleDeclaration} style */
export function opacityOf(style) {
  const filter = style.filter;
  return Number(style.opacity) * (filter === 'none' ? 1 : Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1));
}

/** @param {CSSStyleDeclaration} style Lines are drawn through all that is inside, though the property is not inherited. */
export function decorationOf(style) {
  const lines = style.textDecorationLine;
  if (lines === 'none') return 0;
  return (lines.includes('underline') ? State.UNDERLINED : 0) | (lines.includes('line-through') ? State.STRUCK : 0);
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {number} under The colour behind the text.
 */
export function inkOf(style, under) {
  const colour = parseColour(style.color);
  return {
    colour: blend(colour, under),
    clear: colour.alpha === 0 && !style.backgroundClip.includes('text') && style.textShadow === 'none',
    states: (Number(style.fontWeight) >= 600 ? State.BOLD : 0) | (style.fontStyle === 'normal' ? 0 : State.ITALIC),
    transform: style.textTransform,
  };
}

/**
 * The text as drawn, or nothing if that is as it is written.
 * @param {string} text
 * @param {string} transform
 */
export function asRendered(text, transform) {
  let drawn = text;
  if (transform === 'uppercase') drawn = text.toUpperCase();
  else if (transform === 'lowercase') drawn = text.toLowerCase();
  else if (transform === 'capitalize')
    drawn = text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (letter) => letter.toUpperCase());
  return drawn === text ? '' : drawn;
}

/** @param {string} url */
export function fileName(url) {
  return url.startsWith('data:') ? '' : (url.replace(/\?.*/s, '').split('/').pop() ?? '').slice(0, 100);
}

/**
 * The file name of a background image or mask; nothing where there is none.
 * @param {CSSStyleDeclaration} style
 */
export function pictureOf(style) {
  const image = style.backgroundImage;
  const url = /url\("(.{0,500}?)("|$)/s.exec((image.includes('url(') ? image : (style.maskImage ?? '')).slice(0, 505));
  return url ? fileName(url[1]) : undefined;
}

/**
 * Whether an icon font draws this text as a picture.
 * @param {string} text
 * @param {CSSStyleDeclaration} style
 */
export function isGlyph(text, style) {
  return /^\s*([a-z][a-z\d_]*|\S)\s*$/u.test(text) && ICON_FONT.test(style.fontFamily.split(',')[0]);
}

/**
 * What a pseudo-element draws: words, or an icon.
 * @param {CSSStyleDeclaration} style
 * @returns {{ words?: string, icon?: string } | undefined}
 */
export function generatedContent(style) {
  const content = style.content;
  if (content === 'none' || content === 'normal' || !content) return undefined;
  if (style.display === 'none' || style.visibility !== 'visible' || !opacityOf(style)) return undefined;
  if (/^matrix\(0, 0|^matrix\([^,]+, 0, 0, 0,/.test(style.transform)) return undefined;
  if (content.startsWith('url(')) return { icon: fileName(content.slice(5).split('"')[0]) };
  let text = '';
  for (const [token, quoted] of content.matchAll(/"((?:[^"\\]|\\.)*)"|\/|\w+\([^)]*\)/gs)) {
    if (token === '/') break;
    text += (quoted ?? '').replace(
      /\\([\da-f]{1,6}) ?|\\(.)/gis,
      (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16)),
    );
  }
  if (/[\p{L}\p{N}]/u.test(text) && !isGlyph(text, style)) return { words: text };
  const icon = text.trim() || pictureOf(style);
  return icon === undefined ? undefined : { icon };
}

/** @param {Element} svg */
export function svgIcon(svg) {
  const use = svg.querySelector('use');
  const symbol = use?.getAttribute('href') ?? use?.getAttribute('xlink:href') ?? '';
  const named = ['data-icon', 'data-lucide', 'data-testid', 'name'].map((name) => svg.getAttribute(name) ?? '');
  return [symbol.split('#').pop(), ...named].join(' ');
}
