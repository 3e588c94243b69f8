// A phone that runs the test app: its state, its windows, and what touches and keys do to them.

import { APP_ID, draw, freshMemory, holds } from './app.js';

const KEYBOARD_SHARE = 0.4;
const TOUCH_SLOP = 8;
const HOLD_MS = 500;

/** @typedef {import('./app.js').Widget} Widget */

/** @type {(widget: Widget) => Widget[]} */
export const flatten = (widget) => [widget, ...(widget.children ?? []).flatMap(flatten)];

export class Phone {
  system = {
    dark: false,
    landscape: false,
    clipboard: '',
    location: null,
    airplaneMode: false,
    wifi: true,
    data: true,
  };
  /** @type {'absent' | 'stopped' | 'behind' | 'front'} */
  app = 'stopped';
  memory = freshMemory();
  disk = {};
  camera = 'unset';
  keyboard = false;
  alert = null;
  /** What tests ask about afterwards. */
  record = { installs: 0, files: {}, strayTouches: 0 };
  log = ['system: booted'];

  /** @param {boolean} isIos */
  constructor(isIos) {
    this.isIos = isIos;
  }

  get screen() {
    return { x: 0, y: 0, ...(this.system.landscape ? { width: 720, height: 360 } : { width: 360, height: 720 }) };
  }

  launch(greeting) {
    if (this.app === 'absent') throw new Error(`${APP_ID} is not installed`);
    if (this.app === 'stopped') this.memory = { ...freshMemory(), greeting };
    this.app = 'front';
    if (greeting === 'boom') this.crash();
  }

  leave(state) {
    if (this.app === 'front' || this.app === 'behind') this.app = state;
    Object.assign(this, { keyboard: false, alert: null });
  }

  crash() {
    this.log.push('FATAL EXCEPTION: main', `Process: ${APP_ID}`, 'IllegalStateException: asked to crash');
    // From the second time, Android keeps the process and shows a dialog.
    if (!this.hasCrashed || this.isIos) this.leave('stopped');
    else
      this.alert = {
        title: 'Fixture keeps stopping',
        choices: { 'Close app': () => this.leave('stopped') },
        bySystem: true,
      };
    this.hasCrashed = true;
  }

  back() {
    if (this.keyboard) this.keyboard = false;
    else if (this.memory.detailsSince) this.memory.detailsSince = null;
    else this.leave('behind');
  }

  // The refusal comes last, where Appium looks for the button that accepts.
  askForCamera() {
    const choices = { Allow: () => (this.camera = 'yes'), 'Don’t Allow': () => (this.camera = 'no') };
    if (this.camera === 'unset')
      this.alert = { title: 'Fixture would like to use the camera', choices, bySystem: true };
  }

  /** @returns {Widget[]} From the back to the front. */
  windows() {
    const { screen } = this;
    if (this.app !== 'front') return [{ kind: 'group', box: screen, isHome: true }];
    const windows = [draw(this)];
    if (this.keyboard) {
      const height = screen.height * KEYBOARD_SHARE;
      const box = { ...screen, y: screen.height - height, height };
      windows.push({ kind: 'keyboard', box, onTap: () => this.record.strayTouches++ });
    }
    if (this.alert) {
      const line = (index) => ({ x: 40, y: 100 + index * 44, width: 280, height: 44 });
      const buttons = Object.entries(this.alert.choices).map(([words, choose], index) => {
        const onTap = () => {
          this.alert = null;
          choose();
        };
        return { kind: 'button', id: words === 'Close app' ? 'aerr_close' : null, words, onTap, box: line(index + 1) };
      });
      const title = {
        kind: 'label',
        id: this.alert.bySystem ? null : 'alertTitle',
        words: this.alert.title,
        box: line(0),
      };
      windows.push({ kind: 'alert', box: { ...line(0), height: 132 }, children: [title, ...buttons] });
    }
    return windows;
  }

  fields() {
    return flatten(this.windows()[0]).filter(({ kind }) => kind === 'field');
  }

  focus(field) {
    this.memory.focus = field.name;
    this.keyboard = true;
  }

  type(text) {
    const field = this.fields().find(({ name }) => name === this.memory.focus);
    for (const key of field ? text : '') {
      const held = [...this.memory[field.name]];
      if (key === '\n') field.onEnter?.();
      else this.memory[field.name] = (key === '\b' ? held.slice(0, -1) : [...held, key]).join('');
    }
  }

  /** The innermost widget at a point that passes the test, in the window that is on top there. */
  widgetAt(point, test) {
    const window = this.windows().findLast(({ box, kind }) => kind === 'alert' || holds(box, point));
    const search = (widget) => {
      if (widget.hidden || !holds(widget.box, point)) return undefined;
      return widget.children?.map(search).findLast(Boolean) ?? (test(widget) ? widget : undefined);
    };
    return search(window);
  }

  /** Plays the W3C actions of one or two fingers, whose coordinates are in points. */
  touch(fingers) {
    const strokes = fingers.map(strokesOf);
    if (strokes.length === 2) {
      const [[one], [other]] = strokes;
      const span = (end) => Math.hypot(one[end].x - other[end].x, one[end].y - other[end].y);
      this.widgetAt(one.from, ({ onPinch }) => onPinch)?.onPinch(span('to') / span('from'));
      return;
    }
    for (const stroke of strokes[0]) {
      const { from, to, heldMs } = stroke;
      if (Math.hypot(to.x - from.x, to.y - from.y) > TOUCH_SLOP) {
        this.widgetAt(from, ({ onDrag }) => onDrag)?.onDrag(stroke);
        continue;
      }
      const widget = this.widgetAt(from, ({ onTap, kind }) => onTap || kind === 'field');
      if (widget?.kind === 'field') this.focus(widget);
      else if (widget) ((heldMs >= HOLD_MS && widget.onHold) || widget.onTap)();
      else this.record.strayTouches++;
    }
  }
}

/** A finger that lifts while it still moves flings. */
function strokesOf(actions) {
  const strokes = [];
  let at, stroke;
  for (const action of actions) {
    if (action.type === 'pointerDown') {
      stroke = { from: at, to: at, heldMs: 0 };
    } else if (action.type === 'pointerUp') {
      strokes.push(stroke);
      stroke = undefined;
    } else if (action.type === 'pointerMove') {
      at = { x: action.x, y: action.y };
      if (stroke) Object.assign(stroke, { to: at, isFling: true });
    } else if (stroke) {
      if (stroke.to === stroke.from) stroke.heldMs += action.duration;
      stroke.isFling = false;
    }
  }
  return strokes;
}
