// Counts what a script waits for: requests, socket replies, files, databases and navigations about to begin.

import {
  NativePromise,
  afterNew,
  afterUse,
  listen,
  microtask,
  nextTask,
  now,
  proceed,
  startTimer,
  wrap,
} from './natives.js';
import { keepRealTime, paceRequest } from './pace.js';
import { BACKGROUND, begin, drop, enterEvent, finish, tally } from './work.js';

/** @import { Kind, Work } from './work.js' */

/** A message need not have a reply, so one is awaited only so long. */
const REPLY = { limit: 2000 };
/** The browser's own services answer soon, and an app may use one many times in a row. */
const SERVICE = { limit: 2000, rounds: 50 };
/** A response that is read in pieces is a stream once it pauses. */
const PIECE = { limit: 500, rounds: 20 };
/** Bridges the moment until the browser reports the navigation itself. */
const DEPARTURE = { limit: 250 };
const LONGEST_REFRESH = 1;

/** @type {WeakMap<object, Work>} The request that a response answers. */
const requestOf = new WeakMap();

/**
 * @param {unknown} method
 * @param {unknown} address
 * @param {unknown} body
 */
function beginRequest(method, address, body) {
  const url = String(address).slice(0, 500);
  const label = `${String(method).toUpperCase()} ${url.replace(location.origin, '').replace(/[?#].*/s, '')}`;
  // Time stamps and random numbers don't make a poll a new request.
  const key = `${method} ${url} ${typeof body === 'string' ? body.slice(0, 2000) : ''}`.replace(/\d{8,}/g, '');
  return begin(label, key, { progress: true });
}

/**
 * Counts the promises that these methods return until they settle.
 * @param {any} owner
 * @param {string} names
 * @param {(self: any, args: any[]) => Work} describe
 */
function trackPromises(owner, names, describe) {
  wrap(owner, names, (original, self, args) => {
    const promise = proceed(original, self, args);
    const work = describe(self, args);
    return promise.then(
      (/** @type {unknown} */ value) => {
        if (value instanceof Response) requestOf.set(value, work);
        finish(work);
        return value;
      },
      (/** @type {unknown} */ error) => {
        finish(work);
        throw error;
      },
    );
  });
}

/**
 * Counts `work` until `target` fires one of the events in `ends`.
 * @param {EventTarget} target
 * @param {Work} work
 * @param {string} ends
 * @param {string} [others] More events whose listeners carry the work on.
 */
export function trackUntil(target, work, ends, others = ends) {
  let over = false;
  listen(target, `${ends} ${others}`, (event) => {
    if (over) return;
    over = ends.split(' ').includes(event.type);
    if (over) drop(work);
    enterEvent(event, work);
  });
}

function trackHttp() {
  wrap(window, 'fetch', (original, self, args) => {
    const send = () => proceed(original, self, args);
    const held = paceRequest(args[1]?.method ?? args[0]?.method ?? 'GET');
    return held ? new NativePromise((resolve) => startTimer(resolve, held)).then(send) : send();
  });
  trackPromises(window, 'fetch', (_, [input, init]) =>
    beginRequest(init?.method ?? input?.method ?? 'GET', input?.url ?? input, init?.body),
  );
  trackPromises(Response.prototype, 'arrayBuffer blob bytes formData json text', (response) => {
    const request = requestOf.get(response);
    const label = request?.label ?? 'a response';
    return request?.background ? { ...request, ...BACKGROUND } : begin(label, 'body', { rounds: Infinity });
  });
  trackPromises(ReadableStreamDefaultReader.prototype, 'read', () => begin('a response', 'piece', PIECE));

  /** @type {WeakMap<XMLHttpRequest, unknown[]>} */
  const opened = new WeakMap();
  wrap(XMLHttpRequest.prototype, 'open', (original, request, args) => {
    // Opening it again ends a request without an event.
    drop(requestOf.get(request));
    opened.set(request, args);
    return proceed(original, request, args);
  });
  wrap(XMLHttpRequest.prototype, 'send', (original, request, args) => {
    const opening = opened.get(request) ?? [];
    const [method, url, asynchronous = true] = opening;
    const held = paceRequest(method);
    const send = () => proceed(original, request, args);
    if (held && asynchronous) startTimer(() => opened.get(request) === opening && send(), held);
    else send();
    if (request.readyState !== XMLHttpRequest.DONE) requestOf.set(request, beginRequest(method, url, args[0]));
  });
  afterUse(XMLHttpRequest.prototype, 'abort', (request) => {
    // One that is being held ends without an event.
    if (request.readyState === XMLHttpRequest.OPENED && opened.delete(request)) drop(requestOf.get(request));
  });
  afterNew('XMLHttpRequest', (request) =>
    listen(request, 'readystatechange load error abort timeout loadend', (event) => {
      const work = requestOf.get(request);
      if (!work || request.readyState < XMLHttpRequest.HEADERS_RECEIVED) return;
      if (request.readyState === XMLHttpRequest.DONE) drop(work);
      enterEvent(event, work);
    }),
  );
}

/** Counts each message that is sent to a server or a worker until one comes back. */
function trackReplies() {
  /** @type {WeakMap<object, { label: string, awaited: Work[] }>} */
  const peers = new WeakMap();
  /** @type {(peer: EventTarget, label: string) => void} */
  const follow = (peer, label) => {
    /** @type {Work[]} */
    const awaited = [];
    peers.set(peer, { label, awaited });
    listen(peer, 'close error', () => awaited.splice(0).forEach(drop));
    listen(peer, 'message', (event) => {
      const work = awaited.shift();
      // A page that is starting sends many messages that have no reply.
      if (!tally.actions) awaited.splice(0).forEach(drop);
      drop(work);
      if (work) enterEvent(event, work);
    });
  };
  /** @param {object} peer */
  const sent = (peer) => {
    const { label, awaited } = peers.get(peer) ?? {};
    if (!label || !awaited) return;
    keepRealTime();
    // A message that got no reply must not claim that of a later one.
    while (awaited.length && now() - awaited[0].since > REPLY.limit) drop(awaited.shift());
    const work = begin(label, label, { ...REPLY, rounds: 10 });
    if (!work.background) awaited.push(work);
  };
  afterNew('WebSocket', (socket) => follow(socket, 'a reply on a WebSocket'));
  afterNew('Worker', (worker) => follow(worker, 'a reply from a worker'));
  afterNew('SharedWorker', (worker) => follow(worker.port, 'a reply from a worker'));
  afterUse(WebSocket.prototype, 'send', sent);
  afterUse(Worker.prototype, 'postMessage', sent);
  // What a page tells a shared worker as it starts is a subscription, which has no reply.
  afterUse(MessagePort.prototype, 'postMessage', (port) => tally.actions && sent(port));
}

function trackServices() {
  const globals = /** @type {any} */ (window);
  /** @type {(label: string, kind?: Kind) => () => Work} */
  const service =
    (label, kind = SERVICE) =>
    () =>
      begin(label, label, kind);
  trackPromises(Blob.prototype, 'arrayBuffer bytes text', service('a file'));
  trackPromises(globals.Clipboard?.prototype, 'read readText write writeText', service('the clipboard'));
  trackPromises(
    globals.SubtleCrypto?.prototype,
    'decrypt deriveBits deriveKey digest encrypt generateKey importKey sign verify',
    service('a computation'),
  );
  trackPromises(
    globals.Scheduler?.prototype,
    'postTask yield',
    service('a task', { ...SERVICE, timer: true, idle: true, limit: 1000 }),
  );
  trackPromises(HTMLImageElement.prototype, 'decode', service('a picture'));
  wrap(Document.prototype, 'startViewTransition', (original, self, args) => {
    const [transition, work] = [proceed(original, self, args), service('a view transition')()];
    const end = () => drop(work);
    transition.ready.then(end, end);
    return transition;
  });
  trackPromises(globals.Permissions?.prototype, 'query', service('a permission'));
  trackPromises(globals.Notification, 'requestPermission', service('a permission'));
  afterUse(FileReader.prototype, 'readAsArrayBuffer readAsBinaryString readAsDataURL readAsText', (reader) =>
    trackUntil(reader, service('a file')(), 'loadend', 'load'),
  );
  for (const [owner, name, ends] of [
    [IDBFactory.prototype, 'open', 'success error blocked'],
    [IDBDatabase.prototype, 'transaction', 'complete abort'],
  ]) {
    wrap(owner, String(name), (original, self, args) => {
      const request = proceed(original, self, args);
      trackUntil(request, service('the database')(), String(ends));
      return request;
    });
  }
  wrap(globals.Geolocation?.prototype, 'getCurrentPosition', (original, self, [found, failed, options]) => {
    const work = service('the location')();
    /** @type {(callback?: Function) => (result: unknown) => void} */
    const ending = (callback) => (result) => {
      finish(work);
      callback?.(result);
    };
    return proceed(original, self, [ending(found), ending(failed), options]);
  });
}

function beginDeparture() {
  return begin('a navigation', 'navigation', DEPARTURE);
}

/** @param {SubmitEvent} event */
export function noteSubmit(event) {
  const work = beginDeparture();
  const inDialog = /** @type {Element} */ (event.target).getAttribute('method') === 'dialog';
  microtask(() => nextTask().then(() => (event.defaultPrevented || inDialog) && drop(work)));
}

export function noteRefresh() {
  const seconds = parseFloat(document.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content') ?? '');
  if (seconds <= LONGEST_REFRESH) begin('a navigation', 'refresh', { limit: seconds * 1000 + DEPARTURE.limit });
}

export function trackRequests() {
  trackHttp();
  trackReplies();
  afterNew('WebSocket', (socket) => trackUntil(socket, begin('a WebSocket', 'connect', REPLY), 'open close'));
  afterNew('WebSocket', keepRealTime);
  afterNew('EventSource', keepRealTime);
  afterUse(Navigator.prototype, 'sendBeacon', keepRealTime);
  trackServices();
  afterUse(HTMLFormElement.prototype, 'submit', beginDeparture);
  afterUse(History.prototype, 'back forward go', () => trackUntil(window, beginDeparture(), 'popstate'));
}
