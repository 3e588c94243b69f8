// Appium drivers for fake phones. They check capabilities and scripts by the real drivers' own tables.
//
// A phone is known by its udid and outlasts its sessions. Words in the udid give it a character:
// "iphone" can't clear an app's data, and "stubborn" ignores changes to its radios.

import { BaseDriver, errors, W3C_ELEMENT_KEY } from 'appium/driver.js';
import { AndroidUiautomator2Driver } from 'appium-uiautomator2-driver';
import { XCUITestDriver } from 'appium-xcuitest-driver';
import { DENSITY, tagsOf, toXml } from './page-source.js';
import { flatten, Phone } from './phone.js';
import { SCRIPTS } from './scripts.js';

const ONE_PIXEL_PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==';

/** @type {Map<string, Phone>} */
const phones = new Map();

class FakeDriver extends BaseDriver {
  locatorStrategies = ['xpath'];
  /** The widgets that were found, by element id. */
  found = [];

  async createSession(...args) {
    const [id, capabilities] = await super.createSession(...args);
    const { udid = id, app } = capabilities;
    const phone = phones.get(udid) ?? new Phone(this instanceof FakeIos);
    if (phone.hasSession) throw new errors.SessionNotCreatedError(`${udid} is in another session`);
    const character = { isRealIphone: udid.includes('iphone'), isStubborn: udid.includes('stubborn') };
    phones.set(udid, Object.assign(phone, character, { hasSession: true, isLost: false }));
    this.connected = phone;
    if (app) {
      SCRIPTS.installApp(phone);
      phone.launch();
    }
    return [id, { ...capabilities, platformVersion: '1.0' }];
  }

  async deleteSession(...args) {
    if (this.connected) this.connected.hasSession = false;
    await super.deleteSession(...args);
  }

  get phone() {
    if (this.connected.isLost) throw new Error('Could not proxy command to the remote server: socket hang up');
    return this.connected;
  }

  async execute(script, [args = {}]) {
    const { phone } = this;
    if (script === 'fake: inspect') return { ...phone.record, ...phone.system, capabilities: this.caps };
    if (script === 'fake: unplug') return void (phone.isLost = true);
    const { required = [], optional = [] } = this.Real.executeMethodMap[script]?.params ?? {};
    const name = script.replace('mobile: ', '');
    if (!this.Real.executeMethodMap[script]) throw new errors.NotImplementedError(`There is no script ${script}`);
    // A real driver drops an unknown argument in silence.
    const strays = Object.keys(args).filter((key) => !required.includes(key) && !optional.includes(key));
    const faults = [...required.filter((key) => !(key in args)), ...strays];
    if (faults.length > 0)
      throw new errors.InvalidArgumentError(`${script} has missing or unknown arguments: ${faults}`);
    if (name === 'replaceElementValue') return this.setText(args.elementId, args.text);
    if (!SCRIPTS[name]) throw new errors.NotImplementedError(`The fake phone has no ${script}`);
    return SCRIPTS[name](phone, args) ?? null;
  }

  async getPageSource() {
    return toXml(tagsOf(this.phone));
  }

  async getScreenshot() {
    return ONE_PIXEL_PNG;
  }

  async getLog() {
    return this.phone.log.splice(0).map((message) => ({ message }));
  }

  async getOrientation() {
    return this.phone.system.landscape ? 'LANDSCAPE' : 'PORTRAIT';
  }

  async setOrientation(orientation) {
    this.phone.system.landscape = orientation === 'LANDSCAPE';
  }

  async postAcceptAlert() {
    throw new errors.NoAlertOpenError();
  }

  async back() {
    const { phone } = this;
    // XCUITest taps the bar's first button, whatever it is.
    if (phone.isIos)
      flatten(phone.windows()[0])
        .find(({ kind }) => kind === 'bar')
        ?.children[0].onTap();
    else phone.back();
  }

  async performActions(sources) {
    const { phone } = this;
    const unit = phone.isIos ? 1 : DENSITY;
    const inPoints = (action) => {
      const [x, y] = [action.x / unit, action.y / unit];
      if (x < 0 || y < 0 || x >= phone.screen.width || y >= phone.screen.height) {
        throw new errors.MoveTargetOutOfBoundsError();
      }
      return { ...action, x, y };
    };
    phone.touch(sources.map(({ actions }) => actions.map(inPoints)));
  }

  /** Of XPath it knows only `//*[@a="b"]…`. */
  async findElOrEls(_strategy, xpath) {
    if (!/^\/\/\*(\[@[\w-]+="[^"]*"\])+$/.test(xpath)) throw new errors.InvalidSelectorError(xpath);
    const wanted = [...xpath.matchAll(/@([\w-]+)="([^"]*)"/g)];
    const matches = ({ attributes }) => wanted.every(([, name, value]) => String(attributes[name]) === value);
    return flatten(tagsOf(this.phone))
      .filter(matches)
      .map(({ widget }) => this.reference(widget));
  }

  async active() {
    const field = this.phone.fields().find(({ name }) => name === this.phone.memory.focus);
    if (!field) throw new errors.NoSuchElementError();
    return this.reference(field);
  }

  reference(widget) {
    return { [W3C_ELEMENT_KEY]: String(this.found.push(widget) - 1) };
  }

  async getElementRect(id) {
    const unit = this.phone.isIos ? 1 : DENSITY;
    return Object.fromEntries(
      Object.entries(this.found[id].box).map(([name, length]) => [name, Math.round(length * unit)]),
    );
  }

  async clear(id) {
    this.phone.focus(this.found[id]);
    this.phone.memory[this.found[id].name] = '';
  }

  async setValue(text, id) {
    const [{ phone }, widget] = [this, this.found[id]];
    if (widget.setShare) {
      widget.setShare(phone.isIos ? Number(text) : text / 100);
    } else if (phone.isIos) {
      phone.focus(widget);
      phone.type(text);
    } else {
      // UiAutomator2 appends to what it can read.
      const held = phone.memory[widget.name];
      this.setText(id, (widget.masked ? held.replace(/./gu, '•') : held) + text);
    }
  }

  /** UiAutomator2 sets text without the focus, and takes a closing backslash and n for the Enter key. */
  setText(id, text) {
    this.phone.memory[this.found[id].name] = text.replace(/\\n$/, '');
    if (text.endsWith('\\n')) this.phone.type('\n');
  }
}

export class FakeAndroid extends FakeDriver {
  static newMethodMap = AndroidUiautomator2Driver.newMethodMap;
  Real = AndroidUiautomator2Driver;
  desiredCapConstraints = new AndroidUiautomator2Driver().desiredCapConstraints;
}

export class FakeIos extends FakeDriver {
  static newMethodMap = XCUITestDriver.newMethodMap;
  Real = XCUITestDriver;
  desiredCapConstraints = new XCUITestDriver({}).desiredCapConstraints;
}
