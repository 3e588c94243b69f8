// Writes a phone's windows as UiAutomator2 or XCUITest would, with each one's quirks.

import { APP_ID, holds } from './app.js';

/** Android counts pixels. */
export const DENSITY = 3;

/** @typedef {{tag: string, attributes: Record<string, unknown>, children: Tag[], widget?: object}} Tag */

const ANDROID_CLASSES = {
  alert: 'android.widget.FrameLayout',
  back: 'android.widget.ImageButton',
  button: 'android.widget.Button',
  field: 'android.widget.EditText',
  label: 'android.widget.TextView',
  list: 'android.widget.ListView',
  slider: 'android.widget.SeekBar',
  spinner: 'android.widget.ProgressBar',
  switch: 'android.widget.Switch',
  tab: 'android.widget.TextView',
};
const IOS_TYPES = {
  alert: 'Alert',
  back: 'Button',
  bar: 'NavigationBar',
  button: 'Button',
  field: 'TextField',
  keyboard: 'Keyboard',
  label: 'StaticText',
  list: 'Table',
  row: 'Cell',
  slider: 'Slider',
  spinner: 'ActivityIndicator',
  switch: 'Switch',
  tab: 'Button',
  tabs: 'TabBar',
};

function clip(box, to) {
  const [x, y] = [Math.max(box.x, to.x), Math.max(box.y, to.y)];
  const width = Math.min(box.x + box.width, to.x + to.width) - x;
  const height = Math.min(box.y + box.height, to.y + to.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

/** An empty field reports its hint. */
const shownIn = ({ content, hint, masked }) => (masked ? content.replace(/./gu, '•') : content) || hint;

/** Only the top window, only what is in view, and never the keyboard. */
function android(phone) {
  const window = phone.windows().findLast(({ kind }) => kind !== 'keyboard');
  const system = window.isHome ? 'com.android.launcher' : phone.alert?.bySystem && 'com.android.permissioncontroller';
  const tagsOf = (widget, within) => {
    const box = !widget.hidden && clip(widget.box, within);
    if (!box) return [];
    const [left, top, right, bottom] = [box.x, box.y, box.x + box.width, box.y + box.height].map((edge) =>
      Math.round(edge * DENSITY),
    );
    const isField = widget.kind === 'field';
    const attributes = {
      package: system || APP_ID,
      class: ANDROID_CLASSES[widget.kind] ?? 'android.view.ViewGroup',
      text: isField ? shownIn(widget) : (widget.percent?.toFixed(1) ?? widget.words ?? ''),
      'content-desc': widget.kind === 'back' ? 'Navigate up' : widget.description,
      'resource-id': widget.id && `${APP_ID}:id/${widget.id}`,
      checkable: widget.kind === 'switch',
      checked: Boolean(widget.on),
      clickable: isField || Boolean(widget.onTap),
      enabled: true,
      focused: isField && phone.memory.focus === widget.name,
      password: Boolean(widget.masked),
      scrollable: widget.kind === 'list',
      selected: Boolean(widget.selected),
      bounds: `[${left},${top}][${right},${bottom}]`,
      displayed: true,
      hint: widget.hint,
      'showing-hint': isField && !widget.content,
    };
    const children = (widget.children ?? []).flatMap((child) => tagsOf(child, box));
    return [{ tag: attributes.class, attributes, children, widget }];
  };
  const size = { width: phone.screen.width * DENSITY, height: phone.screen.height * DENSITY };
  return { tag: 'hierarchy', attributes: size, children: tagsOf(window, phone.screen) };
}

/** Every window and widget, with those that can't be seen marked as such. */
function ios(phone) {
  const windows = phone.windows();
  const tag = (type, box, attributes, children, widget) => {
    const frame = Object.fromEntries(Object.entries(box).map(([name, length]) => [name, Math.round(length)]));
    const name = `XCUIElementType${type}`;
    return { tag: name, attributes: { type: name, enabled: true, ...attributes, ...frame }, children, widget };
  };
  const tagOf = (widget, within, above) => {
    const box = within && !widget.hidden && clip(widget.box, within);
    const middle = box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const visible = Boolean(box) && !above.some((cover) => cover.kind === 'alert' || holds(cover.box, middle));
    const label = widget.kind === 'back' ? 'Controls' : (widget.words ?? widget.description);
    const values = {
      field: () => shownIn(widget),
      label: () => widget.words,
      slider: () => `${widget.percent}%`,
      switch: () => Number(widget.on),
      tab: () => (widget.selected ? 1 : undefined),
    };
    const value = values[widget.kind]?.();
    const attributes = { name: widget.id ?? label, label, value, placeholderValue: widget.hint, visible };
    const children = (widget.children ?? []).map((child) => tagOf(child, box, above));
    return tag(
      widget.masked ? 'SecureTextField' : (IOS_TYPES[widget.kind] ?? 'Other'),
      widget.box,
      attributes,
      children,
      widget,
    );
  };
  const children = windows.map((window, index) => tagOf(window, phone.screen, windows.slice(index + 1)));
  const name = windows[0].isHome || phone.alert?.bySystem ? 'SpringBoard' : 'Fixture';
  return { tag: 'AppiumAUT', attributes: {}, children: [tag('Application', phone.screen, { name }, children)] };
}

/** @type {(phone: import('./phone.js').Phone) => Tag} */
export const tagsOf = (phone) => (phone.isIos ? ios(phone) : android(phone));

/** @type {(tag: Tag) => string} */
export function toXml({ tag, attributes, children }) {
  const escape = (value) => String(value).replace(/[&<>"\n]/g, (character) => `&#${character.charCodeAt(0)};`);
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== null);
  const pairs = given.map(([name, value]) => ` ${name}="${escape(value)}"`);
  return `<${tag}${pairs.join('')}>${children.map(toXml).join('\n')}</${tag}>`;
}
