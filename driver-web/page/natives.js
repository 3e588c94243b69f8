// The browser's own functions, taken before the page can replace them, and the means to wrap them.

export const startTimer = window.setTimeout.bind(window);
export const stopTimer = window.clearTimeout.bind(window);
export const onNextFrame = window.requestAnimationFrame.bind(window);
export const now = performance.now.bind(performance);
export const styleOf = window.getComputedStyle.bind(window);
export const stringify = JSON.stringify;
export const NativePromise = Promise;
export const isTop = window.top === window;
/** A frame that is sandboxed without scripts can be read, but runs no callback. */
export const runsScripts = !matchMedia('(scripting: none)').matches;

const addListener = EventTarget.prototype.addEventListener;
const postToPort = MessagePort.prototype.postMessage;
const sourceOf = Function.prototype.toString;
const resolved = Promise.resolve();
const then = Promise.prototype.then;

/**
 * Components that imitate slots replace these getters on their nodes, to hide what they draw.
 * @param {string} name
 * @returns {(node: Node) => Node | null}
 */
function treeGetter(name) {
  return Function.prototype.call.bind(
    /** @type {Function} */ (Object.getOwnPropertyDescriptor(Node.prototype, name)?.get),
  );
}
export const [firstChildOf, nextSiblingOf, parentOf] = ['firstChild', 'nextSibling', 'parentNode'].map(treeGetter);

/** @param {() => void} callback */
export function microtask(callback) {
  then.call(resolved, callback);
}

/** @param {Function} callback */
export function sourceLength(callback) {
  return sourceOf.call(callback).length;
}

/**
 * Listens ahead of the page's own listeners.
 * @param {EventTarget} target
 * @param {string} types Separated by spaces.
 * @param {(event: any) => void} listener
 */
export function listen(target, types, listener) {
  for (const type of types.split(' ')) addListener.call(target, type, listener, true);
}

/** @type {(() => void)[]} */
const awaitingTask = [];
const taskChannel = new MessageChannel();
taskChannel.port1.onmessage = () => awaitingTask.shift()?.();

/** @returns {Promise<void>} Resolves after the tasks that are already queued. */
export function nextTask() {
  return new NativePromise((resolve) => {
    if (!runsScripts) return resolve();
    awaitingTask.push(resolve);
    postToPort.call(taskChannel.port2, 0);
  });
}

/** How long a frame may take. A frame of another origin gets none while it is out of view. */
export const FRAME_LIMIT = isTop ? 2000 : 150;

/** @returns {Promise<void>} Resolves once the next frame is drawn, and its observers have been told. */
export async function nextFrame() {
  if (!runsScripts) return;
  await new NativePromise((resolve) => {
    const timer = startTimer(resolve, FRAME_LIMIT);
    onNextFrame(() => resolve(stopTimer(timer)));
  });
  await nextTask();
  await nextTask();
}

/**
 * Puts `around` in the place of a method, where the browser has it.
 * @param {any} owner
 * @param {string} names Separated by spaces.
 * @param {(original: Function, self: any, args: any[]) => any} around
 */
export function wrap(owner, names, around) {
  for (const name of names.split(' ')) {
    if (typeof owner?.[name] === 'function') owner[name] = new Proxy(owner[name], { apply: around });
  }
}

/** Calls the method that was wrapped. */
export const proceed = Reflect.apply;

/**
 * Runs `after` on the object whenever one of these methods has been called, or properties set.
 * @param {any} owner
 * @param {string} names Separated by spaces.
 * @param {(self: any) => void} after
 */
export function afterUse(owner, names, after) {
  /** @type {(original: Function, self: any, args: any[]) => any} */
  const apply = (original, self, args) => {
    const result = proceed(original, self, args);
    after(self);
    return result;
  };
  for (const name of names.split(' ')) {
    const set = owner && Object.getOwnPropertyDescriptor(owner, name)?.set;
    if (set) Object.defineProperty(owner, name, { set: new Proxy(set, { apply }) });
    else wrap(owner, name, apply);
  }
}

/**
 * Runs `after` on each new instance of a global class.
 * @param {string} name
 * @param {(instance: any) => void} after
 */
export function afterNew(name, after) {
  const globals = /** @type {any} */ (window);
  if (!globals[name]) return;
  const watched = new Proxy(globals[name], {
    construct(original, args, target) {
      const instance = Reflect.construct(original, args, target);
      after(instance);
      return instance;
    },
  });
  globals[name] = watched.prototype.constructor = watched;
}
