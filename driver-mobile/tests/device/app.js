// The test app, as a function from a phone's state to widgets. ../android-app is the same app for a real device.

export const APP_ID = 'com.example.fixture';
export const CAMERA = 'android.permission.CAMERA';

const LINE = 36;
const BAR = 56;
const ROW = 48;
const ROWS = 60;
const LOAD_MS = 900;
const SLIDE_MS = 600;

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box In points.
 * @typedef {{kind: string, box?: Box, children?: Widget[], [fact: string]: any}} Widget
 * @typedef {import('./phone.js').Phone} Phone
 */

/** @type {(words: string, more?: object) => Widget} */
const label = (words, more) => ({ kind: 'label', words, ...more });
/** @type {(words: string, onTap: () => void, more?: object) => Widget} */
const button = (words, onTap, more) => ({ kind: 'button', words, onTap, ...more });

/** What the app holds in memory, as it is at each start. */
export function freshMemory() {
  return { tab: 'Echo', message: '', secret: '', scrolled: 0, level: 5, lights: false, said: {} };
}

/** @type {Record<string, (phone: Phone, area: Box) => Widget[]>} */
const PAGES = {
  Echo({ memory, disk }, area) {
    const send = () => (disk.entered = memory.message);
    const field = (name, hint, more) => ({ kind: 'field', name, hint, content: memory[name], ...more });
    const bottom = { ...area, y: area.y + area.height - LINE, height: LINE };
    return [
      field('message', 'Message', { onEnter: send }),
      button('Send', send),
      label(disk.entered === undefined ? 'Nothing yet' : `You entered: ${disk.entered}`),
      field('secret', 'Passcode', { masked: true }),
      label(`Revealed: ${memory.said.revealed ?? 'nothing'}`),
      label('Something went wrong', { hidden: true }),
      { kind: 'group', id: 'Jackpot' },
      button('Reveal', () => (memory.said.revealed = memory.secret), { box: bottom }),
    ];
  },

  Rows({ memory }, area) {
    const box = { ...area, y: area.y + LINE, height: area.height - LINE };
    const rows = Array.from({ length: ROWS }, (_, index) => {
      const [name, y] = [`Crate ${index + 1}`, box.y + index * ROW - memory.scrolled];
      const say = (verb) => () => (memory.said.row = `${verb} number ${index + 1}`);
      const children = [
        label(name, { box: { x: 8, y, width: 120, height: ROW } }),
        // It lies over the middle of the row.
        button('Pick', say('Picked'), { box: { x: box.width / 2 - 40, y, width: 80, height: ROW } }),
      ];
      return { kind: 'row', box: { ...box, y, height: ROW }, children, onTap: say('Opened'), onHold: say('Held') };
    });
    const onDrag = ({ from, to, isFling }) => {
      const distance = (from.y - to.y) * (isFling ? 4 : 1);
      memory.scrolled = Math.round(Math.max(0, Math.min(ROWS * ROW - box.height, memory.scrolled + distance)));
    };
    return [label(memory.said.row ?? 'No choice'), { kind: 'list', id: 'crates', box, children: rows, onDrag }];
  },

  Controls(phone, area) {
    const { memory } = phone;
    const say = (what) => (memory.said.last = what);
    const setLevel = (share) => (memory.level = Math.round(Math.max(0, Math.min(1, share)) * 100));
    const basket = label('Basket');
    const swiped = ({ from, to }) => {
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      say(`swiped ${Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? 'right' : 'left') : dy > 0 ? 'down' : 'up'}`);
    };
    const load = () => {
      memory.loading = true;
      setTimeout(() => Object.assign(memory, { loading: false, said: { last: 'loaded' } }), LOAD_MS);
    };
    const erase = { Cancel: () => say('kept'), OK: () => say('erased') };
    return [
      memory.loading ? { kind: 'spinner' } : label(`Last: ${memory.said.last ?? 'nothing'}`),
      { kind: 'switch', words: 'Lights', on: memory.lights, onTap: () => (memory.lights = !memory.lights) },
      label(`Level is ${memory.level}`),
      {
        kind: 'slider',
        description: 'Level',
        percent: memory.level,
        setShare: setLevel,
        onDrag({ from, to }) {
          const thumb = LINE / 2 + ((area.width - LINE) * memory.level) / 100;
          if (!phone.isIos || Math.abs(from.x - thumb) < LINE / 2) setLevel((to.x - LINE / 2) / (area.width - LINE));
        },
      },
      {
        kind: 'group',
        description: 'Pad',
        lines: 3,
        onDrag: swiped,
        onPinch: (s) => say(s > 1 ? 'enlarged' : 'shrunk'),
      },
      label('Token', { onDrag: ({ to, heldMs }) => heldMs >= 500 && holds(basket.box, to) && say('dropped') }),
      basket,
      button('Load', load),
      button('Erase', () => (phone.alert = { title: 'Erase everything?', choices: erase })),
      button('Details', () => (memory.detailsSince = Date.now())),
      button('Crash', () => phone.crash()),
    ];
  },

  Device(phone) {
    const { system, memory } = phone;
    const place = system.location?.map((degrees) => degrees.toFixed(2)).join(' ');
    return [
      label(`Theme: ${system.dark ? 'dark' : 'light'}`),
      label(`Held: ${system.landscape ? 'sideways' : 'upright'}`),
      label(`Copied: ${system.clipboard || 'nothing'}`),
      label(`Place: ${place ?? 'unknown'}`),
      label(`Radios: airplane ${system.airplaneMode ? 'on' : 'off'}, wifi ${system.wifi ? 'on' : 'off'}`),
      label(`Camera: ${phone.camera === 'yes' ? 'granted' : 'withheld'}`),
      label(`Link: ${memory.link ?? 'none'}`),
      label(`Greeting: ${memory.greeting ?? 'none'}`),
      button('Use camera', () => phone.askForCamera()),
    ];
  },

  // It slides in, so that a tap sent too early misses.
  Details({ memory }, area) {
    const left = Math.max(0, 1 - (Date.now() - memory.detailsSince) / SLIDE_MS);
    const box = { x: 0, y: Math.round(area.y + LINE + left * 300), width: area.width, height: LINE };
    return [
      label(memory.said.agreed ?? 'Small print'),
      button('Agree', () => (memory.said.agreed = 'Agreed'), { box }),
    ];
  },
};

/** @type {(box: Box, point: {x: number, y: number}) => boolean} */
export const holds = (box, { x, y }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

/**
 * The app's window.
 * @param {Phone} phone
 * @returns {Widget}
 */
export function draw(phone) {
  const { memory, screen } = phone;
  const page = memory.detailsSince ? 'Details' : memory.tab;
  const area = { x: 0, y: BAR, width: screen.width, height: screen.height - 2 * BAR };
  const content = PAGES[page](phone, area);
  let y = area.y;
  for (const widget of content.filter(({ box }) => !box)) {
    widget.box = { ...area, y, height: Math.min(LINE, area.height / content.length) * (widget.lines ?? 1) };
    y += widget.box.height;
  }

  const bar = { kind: 'bar', id: 'toolbar', box: { ...screen, height: BAR }, children: [] };
  if (page === 'Details') {
    bar.children.push({ kind: 'back', box: { x: 0, y: 0, width: 90, height: BAR }, onTap: () => phone.back() });
  } else {
    bar.children.push(button('Wipe', () => delete phone.disk.entered, { box: { x: 8, y: 0, width: 70, height: BAR } }));
  }
  bar.children.push(label('Fixture', { box: { x: 120, y: 0, width: 120, height: BAR } }));

  const strip = { ...screen, y: screen.height - BAR, height: BAR };
  const tabs = ['Echo', 'Rows', 'Controls', 'Device'].map((tab, index) => ({
    kind: 'tab',
    words: tab,
    selected: tab === memory.tab,
    box: { ...strip, x: (index * strip.width) / 4, width: strip.width / 4 },
    onTap: () => Object.assign(memory, { tab, focus: null, detailsSince: null }),
  }));
  return { kind: 'group', box: screen, children: [bar, ...content, { kind: 'tabs', box: strip, children: tabs }] };
}
