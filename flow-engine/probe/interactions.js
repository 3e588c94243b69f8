// Times each click and key, from the input to the end of the next frame.
//
// The browser's own event entries end when that frame is presented, which a headless browser may put off until the
// next screenshot: they would then come seconds late, and be seconds too long.

const BEGINNINGS = ['pointerdown', 'keydown'];
const CONTINUATIONS = ['pointerup', 'click', 'keyup'];

/** @returns {Promise<void>} */
export function afterNextFrame() {
  return new Promise((drawn) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => drawn();
    requestAnimationFrame(() => port2.postMessage(0));
  });
}

/** Gives the function that reads INP: the slowest interaction, passing over one in each fifty. */
export function watchInteractions() {
  // Having missed some, it could not tell the slowest.
  if (document.readyState !== 'loading') return () => undefined;
  /** @type {number[]} */
  const durations = [];
  const time = async (/** @type {Event} */ { isTrusted, type, timeStamp }) => {
    if (!isTrusted) return;
    if (BEGINNINGS.includes(type) || durations.length === 0) durations.push(0);
    const index = durations.length - 1;
    await afterNextFrame();
    durations[index] = Math.max(durations[index], performance.now() - timeStamp);
  };
  for (const type of [...BEGINNINGS, ...CONTINUATIONS]) addEventListener(type, time, { capture: true, passive: true });
  return () => durations.toSorted((a, b) => b - a).at(Math.floor(durations.length / 50));
}
