// Traces the shape of a vector icon, which may be all that a page says about it.

import { styleOf } from './natives.js';

const GRID = 20;
/** Off the middle of a cell, so that no sample lies on an edge that was drawn along the pixels. */
const WITHIN_CELL = 0.47;
const MOST_SHAPES = 24;

/**
 * Which cells of a square grid over the picture hold ink, row by row, as it is turned on the screen.
 * @param {Element} svg
 * @returns {string | null} The cells as bits, in base64.
 */
export function silhouette(svg) {
  if (!(svg instanceof SVGSVGElement)) return null;
  const shapes = [...svg.querySelectorAll('*')].filter((part) => part instanceof SVGGeometryElement);
  const toScreen = svg.getScreenCTM();
  if (!toScreen || shapes.length > MOST_SHAPES) return null;
  const view = svg.viewBox.baseVal?.width ? svg.viewBox.baseVal : new DOMRect(0, 0, svg.clientWidth, svg.clientHeight);
  const middle = new DOMPoint(view.x + view.width / 2, view.y + view.height / 2).matrixTransform(toScreen);
  const side = Math.max(view.width, view.height) * Math.hypot(toScreen.a, toScreen.b);
  /** @param {number} cell */
  const offset = (cell) => ((cell + WITHIN_CELL) / GRID - 0.5) * side;
  const bytes = new Uint8Array((GRID * GRID) / 8);
  for (const shape of shapes.filter((drawn) => !drawn.closest('defs, clipPath, mask'))) {
    const { fill, stroke } = styleOf(shape);
    const fromScreen = DOMMatrix.fromMatrix(shape.getScreenCTM() ?? undefined).inverse();
    if (Number.isNaN(fromScreen.a)) return null;
    const { a, b, c, d, e, f } = fromScreen;
    const [fills, strokes] = [fill !== 'none', stroke !== 'none'];
    for (let cell = 0; cell < GRID * GRID; cell++) {
      const x = middle.x + offset(cell % GRID);
      const y = middle.y + offset(Math.floor(cell / GRID));
      const point = { x: a * x + c * y + e, y: b * x + d * y + f };
      if ((fills && shape.isPointInFill(point)) || (strokes && shape.isPointInStroke(point)))
        bytes[cell >> 3] |= 1 << (cell & 7);
    }
  }
  return btoa(String.fromCharCode(...bytes));
}
