// What each `mobile:` script does to a phone. The real drivers' tables decide which exist, and their arguments.

import { errors } from 'appium/driver.js';
import { APP_ID, CAMERA } from './app.js';

const STATES = { absent: 0, stopped: 1, behind: 3, front: 4 };

const fromBase64 = (content) => Buffer.from(content, 'base64').toString();

/** Runs a script that names an app, which must be the one that there is. */
const onApp = (script) => (phone, args) => {
  const id = args.appId ?? args.bundleId ?? args.package ?? args.appPackage;
  if (id !== APP_ID || phone.app === 'absent') throw new Error(`No app ${id} is installed`);
  return script(phone, args);
};

function wipe(phone) {
  phone.leave('stopped');
  phone.disk = {};
  if (!phone.isIos) phone.camera = 'unset';
}

function locate({ system }, { latitude, longitude }) {
  system.location = [latitude, longitude];
}

/** Both systems stop an app that loses a permission. */
function permit(phone, status) {
  if (phone.camera === 'yes' && status !== 'yes') phone.leave('stopped');
  phone.camera = status;
}

/** @type {Record<string, (phone: import('./phone.js').Phone, args: any) => unknown>} */
export const SCRIPTS = {
  isAppInstalled: (phone, { appId, bundleId }) => (appId ?? bundleId) === APP_ID && phone.app !== 'absent',
  queryAppState: (phone) => STATES[phone.app],
  activateApp: onApp((phone) => phone.launch()),
  launchApp: onApp((phone, { arguments: list }) => phone.launch(list[list.indexOf('-greeting') + 1])),
  startActivity: onApp((phone, { extras }) => {
    // The device's shell reads these words.
    const unquote = (word) => word.replace(/'([^']*)'|\\(.)|\s.*/g, '$1$2');
    phone.launch(extras.map((extra) => extra.map(unquote)).find(([, name]) => name === 'greeting')?.[2]);
  }),
  terminateApp: onApp((phone) => phone.leave('stopped')),
  backgroundApp: (phone) => phone.leave('behind'),
  clearApp: onApp((phone) => {
    if (phone.isRealIphone) throw new errors.NotImplementedError('This extension is only supported on simulators');
    wipe(phone);
  }),
  removeApp: onApp((phone) => {
    wipe(phone);
    phone.app = 'absent';
  }),
  installApp: (phone) => {
    phone.app = 'stopped';
    phone.record.installs++;
  },
  getCurrentPackage: () => APP_ID,
  activeAppInfo: () => ({ bundleId: APP_ID }),
  deepLink: onApp((phone, { url }) => {
    if (!url.startsWith('fixture://')) throw new Error('No activity takes this link');
    phone.launch();
    Object.assign(phone.memory, { tab: 'Device', link: url });
  }),

  isKeyboardShown: (phone) => phone.keyboard,
  hideKeyboard: (phone) => void (phone.keyboard = false),
  type: (phone, { text }) => phone.type(text),
  pressKey: (phone, { keycode }) => {
    if (keycode === 3 || keycode === 187) phone.leave('behind');
    else phone.type({ 66: '\n', 67: '\b' }[keycode] ?? '');
  },
  pressButton: (phone, { name }) => name === 'home' && phone.leave('behind'),

  getUiMode: ({ system }) => (system.dark ? 'yes' : 'no'),
  setUiMode: ({ system }, { value }) => void (system.dark = value === 'yes'),
  getAppearance: ({ system }) => ({ style: system.dark ? 'dark' : 'light' }),
  setAppearance: ({ system }, { style }) => void (system.dark = style === 'dark'),
  getClipboard: ({ system }) => Buffer.from(system.clipboard).toString('base64'),
  setClipboard: ({ system }, { content }) => void (system.clipboard = fromBase64(content)),
  setGeolocation: locate,
  setSimulatedLocation: locate,
  resetGeolocation: ({ system }) => void (system.location = null),
  resetSimulatedLocation: ({ system }) => void (system.location = null),
  getConnectivity: ({ system: { airplaneMode, wifi, data } }) => ({ airplaneMode, wifi, data }),
  setConnectivity: (phone, services) => void (phone.isStubborn || Object.assign(phone.system, services)),
  getPermissions: onApp(() => [CAMERA]),
  changePermissions: onApp((phone, { action }) => permit(phone, action === 'grant' ? 'yes' : 'unset')),
  setPermission: onApp((phone, { access }) => permit(phone, access.camera ?? access.all ?? phone.camera)),
  pushFile: ({ record }, { remotePath, payload }) => void (record.files[remotePath] = fromBase64(payload)),
};
